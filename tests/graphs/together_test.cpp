// Rules with several roots.
#include "support/diagnostics.hpp"
#include "support/greedy.hpp"
#include "support/ir.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/driver/conversion.hpp>
#include <dagmatch/graphs.hpp>
#include <dagmatch/graphs/outliner.hpp>

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Support/FormatVariadic.h>
#include <mlir/Rewrite/PatternApplicator.h>

#include <random>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::infix;
using test::contains;
using test::Diagnostics;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto z = var<"z">;

constexpr auto fusions =
    rules(
        rule<"divmod">(m_Together(x / y, x % y), b_Op<"my.divmod">(x, y)),
        rule<"products">(m_Together(x *y, x *z), b_Op<"my.products">(x, y, z)),
        rule<"reads">(m_Together(m_Op<"my.read">(x), m_Op<"my.peek">(x)),
                      b_Op<"my.read_and_peek">(x)))
        .in(dialects::Arith);

std::string function(const std::string &body, const char *results = "%q, %r") {
  return "func.func @f(%a: i32, %b: i32, %c: i32) -> (i32, i32) {\n" + body +
         "\nreturn " + results + " : i32, i32\n}";
}

const std::string divmod =
    function("%q = arith.divsi %a, %b : i32\n%r = arith.remsi %a, %b : i32");

void applyGreedily(Ir &ir) {
  RewritePatternSet patterns(&ir.context);
  fusions.populate(patterns);
  static_cast<void>(test::applyGreedily(*ir.module, std::move(patterns)));
}

/// What a function returns, and then what it reads and writes, in order.
std::vector<uint32_t> behaviourOf(Ir &ir) {
  Block &body = ir.all("func.func").front()->getRegion(0).front();
  DenseMap<Value, uint32_t> known;
  for (const BlockArgument argument : body.getArguments())
    known[argument] = 1000003 * (argument.getArgNumber() + 7);
  std::vector<uint32_t> seen;
  uint32_t memory = 1;
  for (Operation &op : body) {
    const auto in = llvm::map_to_vector(op.getOperands(),
                                        [&](Value v) { return known.at(v); });
    const StringRef name = op.getName().stripDialect();
    const uint32_t divisor = in.empty() ? 1 : in.back() % 1000 + 1;
    SmallVector<uint32_t> out;
    if (name == "divsi" || name == "divmod")
      out.push_back(in[0] / divisor);
    if (name == "remsi" || name == "divmod")
      out.push_back(in[0] % divisor);
    if (name == "muli" || name == "products")
      for (const uint32_t factor : llvm::drop_begin(in))
        out.push_back(in[0] * factor);
    if (name == "addi")
      out.push_back(in[0] + in[1]);
    if (name.starts_with("read"))
      out.push_back(in[0] + memory);
    if (name.ends_with("peek"))
      out.push_back(in[0] ^ memory);
    if (name == "write" || name == "return")
      for (const uint32_t value : in)
        seen.push_back(memory = memory * 31 + value);
    for (const auto [result, value] : llvm::zip_equal(op.getResults(), out))
      known[result] = value;
  }
  return seen;
}

TEST_CASE("random programs stay valid and do the same under each driver") {
  std::mt19937 random(3);
  size_t fired = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<std::string> values = {"%a", "%b", "%c"};
    const auto any = [&] {
      return values[random() % (random() % 2 ? 2 : values.size())];
    };
    std::string body, all;
    for (int i = 0; i < 14; ++i) {
      const char *const ops[] = {"divsi", "remsi", "muli", "addi",
                                 "read",  "peek",  "write"};
      const size_t kind = random() % std::size(ops);
      const std::string name = "%v" + std::to_string(i), first = any(),
                        second = any();
      if (kind == 6) {
        body += "\"my.write\"(" + first + ") : (i32) -> ()\n";
        continue;
      }
      // The greedy driver would fold x / x and x % x.
      if (kind < 2 && first == second)
        continue;
      body += kind < 4 ? llvm::formatv("{0} = arith.{1} {2}, {3} : i32\n", name,
                                       ops[kind], first, second)
                             .str()
                       : llvm::formatv("{0} = \"my.{1}\"({2}) : (i32) -> i32\n",
                                       name, ops[kind], first)
                             .str();
      all += "\"my.write\"(" + name + ") : (i32) -> ()\n";
      values.push_back(name);
    }
    Ir ir(function(body + all, "%a, %b"));
    INFO(body);
    const auto before = behaviourOf(ir);
    if (round % 3 == 0)
      fired += ir.rewrite(fusions);
    else if (round % 3 == 1)
      fired +=
          fusions.bind(&ir.context).applyToFixpoint(*ir.module).value_or(0);
    else
      applyGreedily(ir);
    REQUIRE(succeeded(verify(*ir.module)));
    CHECK(behaviourOf(ir) == before);
  }
  CHECK(fired > 100);
}

TEST_CASE("the new op goes where its operands exist and the users follow") {
  const char *const late = "%q = arith.muli %a, %b : i32\n%s = arith.addi {0}, "
                           "%c : i32\n%r = arith.muli %a, %s : i32";
  Ir free(function(llvm::formatv(late, "%c")));
  CHECK(free.rewrite(fusions) == 1);
  CHECK(free.all("my.products").front()->getPrevNode() == free["s"]);

  Ir cycle(function(llvm::formatv(late, "%q")));
  CHECK(contains(
      fusions.explained().bind(&cycle.context).explain(cycle["q"])->message(),
      "a root is used before"));
  CHECK(cycle.rewrite(fusions) == 0);
}

TEST_CASE("a graph region closes no cycle") {
  Ir ir(R"(%a = "my.input"() : () -> i32
           %s = arith.addi %t, %a : i32
           %q = arith.muli %a, %a : i32
           %r = arith.muli %a, %s : i32
           %t = arith.addi %q, %a : i32)");
  CHECK(ir.rewrite(fusions) == 0);
}

TEST_CASE("the greedy driver allows several roots") {
  Ir ir(divmod);
  applyGreedily(ir);
  CHECK(ir.all("my.divmod").size() == 1);
  CHECK(ir.all("arith.divsi").size() + ir.all("arith.remsi").size() == 0);
}

TEST_CASE("a driver with no listener, and dialect conversion, refuse them") {
  Ir ir(divmod);
  const std::string before = ir.print();
  const Diagnostics diagnostics(&ir.context);
  RewritePatternSet patterns(&ir.context);
  SUBCASE("no listener") {
    fusions.populate(patterns);
    const FrozenRewritePatternSet frozen(std::move(patterns));
    PatternApplicator applicator(frozen);
    applicator.applyDefaultCostModel();
    struct Plain : PatternRewriter {
      explicit Plain(MLIRContext *context) : PatternRewriter(context) {}
    } rewriter(&ir.context);
    CHECK(failed(applicator.matchAndRewrite(ir["q"], rewriter)));
  }
  SUBCASE("conversion") {
    TypeConverter converter;
    converter.addConversion([](Type type) { return type; });
    populateConversion(fusions.bind(&ir.context), converter, patterns);
    ConversionTarget target(ir.context);
    target.addIllegalOp<arith::DivSIOp>();
    target.addLegalOp(OperationName("my.divmod", &ir.context));
    CHECK(failed(
        applyPartialConversion(*ir.module, target, std::move(patterns))));
  }
  CHECK(diagnostics.count("rule 'divmod' has several roots") == 1);
  CHECK(ir.print() == before);
}

TEST_CASE("the roots are found among very many users of one value") {
  constexpr size_t pairs = 2000;
  std::string divisions, remainders, products;
  for (size_t i = 0; i < pairs; ++i) {
    divisions += llvm::formatv("%d{0} = \"my.input\"() : () -> i32\n%q{0} = "
                               "arith.divsi %a, %d{0} : i32\n",
                               i);
    remainders += llvm::formatv("%r{0} = arith.remsi %a, %d{0} : i32\n", i);
    products += llvm::formatv("%p{0} = arith.muli %c, %d{0} : i32\n", i);
  }
  Ir far(function(divisions + remainders, "%a, %b"));
  CHECK(far.rewrite(fusions) == pairs);
  Ir oneName(function(divisions + products, "%a, %b"));
  CHECK(fusions.bind(&oneName.context)
            .applyToFixpoint(*oneName.module)
            .value_or(0) == pairs / 2);
}

TEST_CASE(
    "equal matches share an outlined function, and none is outlined twice") {
  Outliner outliner;
  const auto outline =
      rules(rule<"outline">(x * y + 1_c,
                            b_Op<func::CallOp>(
                                x, y, b_Outline<"callee">(outliner, "fused"))))
          .in(dialects::Arith);
  Ir ir("func.func private @fused.0()\n" +
        function(R"(%one = arith.constant 1 : i32
    %ab = arith.muli %a, %b : i32
    %q = arith.addi %ab, %one : i32
    %qc = arith.muli %q, %c : i32
    %r = arith.addi %qc, %one : i32)"));
  CHECK(outline.bind(&ir.context).applyToFixpoint(*ir.module).value_or(0) == 2);
  CHECK(succeeded(verify(*ir.module)));
  CHECK(ir.all("func.func").size() == 3);
  CHECK(contains(ir.print(), "call @fused.1(%arg0, %arg1)"));
  CHECK(ir.all("arith.constant").size() == 1);
}

TEST_CASE("a rule that declines outlines nothing") {
  Outliner outliner;
  Ir ir(R"(func.func @f(%a: f32, %b: f32) -> f32 {
    %p = arith.mulf %a, %b : f32
    return %p : f32
  })");
  const std::string before = ir.print();
  constexpr auto wrongType = b_Type(b_Compute(
      [](Value v) -> Type { return IndexType::get(v.getContext()); }, x));
  CHECK(
      ir.rewrite(
          rules(rule<"lacks-an-operand">(
                    x * _,
                    b_Op<"my.call">(x, b_Outline<"callee">(outliner, "a"))),
                rule<"does-not-fit">(
                    x * y, b_Op<"my.call">(x, y, wrongType,
                                           b_Outline<"callee">(outliner, "b"))))
              .in(dialects::Arith)) == 0);
  CHECK(ir.print() == before);
}

} // namespace

TEST_CASE("an outlined function uses each argument in its own role") {
  // What the function computes, for `(x - y) * z + 1` on these operands.
  const auto outlined = [](const char *a, const char *b, const char *c) {
    Ir ir(function(llvm::formatv(R"(%one = arith.constant 1 : i32
      %d = arith.subi {0}, {1} : i32
      %p = arith.muli %d, {2} : i32
      %q = arith.addi %p, %one : i32)",
                                 a, b, c),
                   "%q, %q"));
    Outliner outliner;
    const auto fuse = rule<"fuse">(
        (x - y) * z + 1_c,
        b_Op<func::CallOp>(x, y, z, b_Outline<"callee">(outliner, "fused")));
    REQUIRE(ir.rewrite(rules(fuse).in(dialects::Arith)) == 1);
    const auto found = ((x - y) * z + 1_c)
                           .in(dialects::Arith)
                           .match(ir.all("arith.addi").back());
    REQUIRE(found);
    return llvm::map_to_vector(
        std::array{found[x], found[y], found[z]}, [](Value value) {
          auto argument = dyn_cast<BlockArgument>(value);
          return argument ? int(argument.getArgNumber()) : -1;
        });
  };
  const llvm::SmallVector<int> inOrder = {0, 1, 2};
  CHECK(outlined("%a", "%b", "%a") == inOrder);
  CHECK(outlined("%a", "%b", "%b") == inOrder);
  CHECK(outlined("%a", "%a", "%a") == inOrder);
  CHECK(outlined("%a", "%one", "%c") == inOrder);
  CHECK(outlined("%one", "%one", "%one") == inOrder);
}
