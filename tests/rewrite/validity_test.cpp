// Valid IR stays valid, whatever a rule would build.
#include "support/diagnostics.hpp"
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>

#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;
using test::contains;
using test::Diagnostics;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto body = var<"body", Block *>;
constexpr auto region = var<"region", Region *>;

/// Checks that `each` declines on `text`, and changes nothing.
void checkDeclines(const std::string &text, const auto &each) {
  auto ir = Ir::with<scf::SCFDialect>(text);
  const std::string before = ir.print();
  CHECK(ir.rewrite(rules(each).in(), {.verify = false}) == 0);
  CHECK(ir.print() == before);
}

const char *const branch = R"(func.func @f(%p: i1, %a: f32) -> f32 {
  %if = scf.if %p -> f32 {
    %inside = math.exp %a : f32
    scf.yield %inside : f32
  } else {
    scf.yield %a : f32
  }
  %negated = arith.negf %if : f32
  return %negated : f32
})";

const char *const scope = R"(func.func @f(%a: f32) -> f32 {
  %scope = scf.execute_region -> f32 {
    %inside = math.exp %a : f32
    scf.yield %inside : f32
  }
  return %scope : f32
})";

const char *const unorderedGraph = R"(func.func @f(%a: f32) -> f32 {
  %graph = "my.graph"() ({
    %1 = math.exp %2 : f32
    %2 = math.sin %a : f32
    scf.yield %1 : f32
  }) : () -> f32
  return %graph : f32
})";

} // namespace

TEST_CASE("a value from inside a producer's region does not come out") {
  constexpr auto yielded = [](auto which) {
    return m_Op<NegFOp>(m_Op<scf::IfOp>(m_Region<which()>(m_Yields(x))));
  };
  constexpr auto inside = yielded(std::integral_constant<unsigned, 0>());
  checkDeclines(branch, rule<"built">(inside, b_Op<NegFOp>(x)));
  checkDeclines(branch, rule<"forwarded">(inside, x));
  constexpr auto dig = [](Value result) {
    return result.getDefiningOp()->getRegion(0).front().back().getOperand(0);
  };
  checkDeclines(branch, rule<"computed">(m_Op<NegFOp>(x), b_Compute(dig, x)));

  auto ir = Ir::with<scf::SCFDialect>(branch);
  constexpr auto above = yielded(std::integral_constant<unsigned, 1>());
  CHECK(ir.rewrite(rules(rule<"from-above">(above, x)).in()) == 1);
}

TEST_CASE("a user of a capture must come before the root") {
  constexpr auto reuse = rule<"reuse">(
      m_Op<math::SinOp>(m_SomeUser(m_Op<math::CosOp>().as(y))), y);
  checkDeclines(R"(func.func @f(%a: f32) -> (f32, f32) {
    %sin = math.sin %a : f32
    %use = arith.negf %sin : f32
    %cos = math.cos %a : f32
    return %use, %cos : f32, f32
  })",
                reuse);
  Ir ir(R"(func.func @f(%a: f32) -> f32 {
    %cos = math.cos %a : f32
    %sin = math.sin %a : f32
    return %sin : f32
  })");
  CHECK(ir.rewrite(rules(reuse).in()) == 1);
}

TEST_CASE("a value of the function around an isolated op stays outside") {
  checkDeclines(R"(%outer = "my.input"() : () -> f32
    func.func @f(%a: f32) -> f32 {
      %sin = math.sin %a : f32
      return %sin : f32
    })",
                rule<"r">(m_Op<math::SinOp>(m_Ancestor(
                              m_Region(m_SomeOp(m_Op<"my.input">().as(y))))),
                          y));
}

TEST_CASE("an inlined value is used only after its block, and in its scope") {
  constexpr auto pattern =
      m_Op<scf::ExecuteRegionOp>(m_Region(body, m_Yields(x)));
  checkDeclines(scope, rule<"before">(pattern, b_Op<AddFOp>(b_Op<NegFOp>(x),
                                                            b_Inline(body))));
  constexpr auto nested = b_Op<"my.nest">(
      b_Type(rootValue), b_Region(b_Values(), b_Op<"my.end">(b_Inline(body))));
  checkDeclines(scope, rule<"outside">(pattern, b_Op<AddFOp>(nested, x)));

  auto ir = Ir::with<scf::SCFDialect>(scope);
  CHECK(ir.rewrite(rules(rule<"after">(pattern, b_Op<AddFOp>(b_Inline(body),
                                                             b_Op<NegFOp>(x))))
                       .in()) == 1);
}

TEST_CASE("the ops of a graph region move only if they are in order") {
  std::string text = unorderedGraph;
  text.replace(text.find("scf.yield %1 : f32"), 18,
               R"("my.yield"(%1) : (f32) -> ())");
  checkDeclines(
      text, rule<"inline">(m_Op<"my.graph">(m_Region(body)), b_Inline(body)));
  checkDeclines(text, rule<"move">(m_Op<"my.graph">(m_Region(region)),
                                   b_Op<scf::ExecuteRegionOp>(b_Move(region))));
}

TEST_CASE("an op that does not verify is reported with its rule") {
  Ir ir(R"(func.func @f(%a: i32, %b: i64) -> i32 {
    %mixed = "my.add"(%a, %b) : (i32, i64) -> i32
    %again = arith.addi %mixed, %a : i32
    return %again : i32
  })");
  constexpr auto set =
      rules(rule<"new">(m_Op<"my.add">(x, y), b_Op<AddIOp>(x, y)),
            rule<"in-place">(m_Op<AddIOp>(m_Op<"my.add">(x, y), _),
                             b_Op<AddIOp>(x, y)));
  const std::string before = ir.print();
  const Diagnostics said(&ir.context);
  CHECK(ir.rewrite(set.in(), {.verify = true}) == 0);
  CHECK(ir.print() == before);
  CHECK(said.count("requires the same type") == 2);
  CHECK(said.count("rule 'new' built a 'arith.addi' that does not") == 1);
  CHECK(said.count("rule 'in-place' built") == 1);
}

TEST_CASE("a verdict is remembered only for the same types and attributes") {
  Ir ir(R"(func.func @f(%p: i1, %v: vector<4xi1>) {
    "my.use"(%p) : (i1) -> ()
    %a = "my.mask"(%p) : (i1) -> vector<4xi32>
    %b = "my.mask"(%v) : (vector<4xi1>) -> vector<4xi32>
    %c = "my.mask"(%p) : (i1) -> i32
    %d = "my.mask"(%p) : (i1) -> vector<4xi32>
    %e = "my.mask"(%v) : (vector<4xi1>) -> vector<4xi32>
    %f = "my.number"() {n = 1 : i8} : () -> i32
    %g = "my.number"() {n = 1 : i32} : () -> i32
    return
  })");
  constexpr auto n = var<"n", Attribute>;
  constexpr auto set =
      rules(rule<"extend">(m_Op<"my.mask">(x), b_Op<ExtSIOp>(x)),
            rule<"number">(m_Op<"my.number">(m_Attr<"n">(n)),
                           b_Op<"arith.constant">(b_Attr<"value">(n))));
  const Diagnostics said(&ir.context);
  CHECK(set.in().bind(&ir.context).applyOnce(*ir.module) == 4);
  CHECK(succeeded(verify(*ir.module)));
  CHECK(said.count("rule 'extend' built") == 2);
  CHECK(said.count("rule 'number' built") == 1);
}

TEST_CASE("what a function or a region builds is verified too") {
  constexpr auto widen = [](ImplicitLocOpBuilder &b, Value a) -> Value {
    OperationState state(b.getLoc(), "arith.extsi", a, a.getType());
    return b.OpBuilder::create(state)->getResult(0);
  };
  constexpr auto inRegion = [](auto... statements) {
    return b_Op<scf::ExecuteRegionOp>(b_Region(b_Values(), statements...));
  };
  const auto checkRefused = [](const auto &replacement) {
    auto ir = Ir::with<scf::SCFDialect>(R"(
      %a = "my.input"() : () -> f32
      %r = "my.old"(%a) : (f32) -> f32)");
    const Diagnostics said(&ir.context);
    CHECK(ir.rewrite(rules(rule<"r">(m_Op<"my.old">(x), replacement)).in()) ==
          0);
    CHECK(said.count("rule 'r' built") == 1);
  };
  checkRefused(b_Call(widen, x));
  checkRefused(inRegion(b_Op<scf::YieldOp>(b_Op<AddIOp>(x, x))));
  checkRefused(inRegion(b_Op<NegFOp>(x)));
}

TEST_CASE("a block keeps a terminator") {
  const char *const text = "func.func @f(%a: f32) -> f32 { return %a : f32 }";
  checkDeclines(text, rule<"erase">(m_Op<func::ReturnOp>(_), b_Values()));
}

TEST_CASE("a new terminator is verified in its parent") {
  Ir ir(R"(func.func @f(%a: f32, %b: i1) -> f32 {
    %negated = arith.negf %a : f32
    return %negated : f32
  })");
  constexpr auto returned = m_Op<func::ReturnOp>(m_Op<NegFOp>(x));
  const Diagnostics said(&ir.context);
  CHECK(
      ir.rewrite(rules(rule<"two">(returned, b_Op<func::ReturnOp>(x, x))).in(),
                 {.verify = true}) == 0);
  CHECK(said.count("rule 'two' built") == 1);
  CHECK(ir.rewrite(rules(rule<"one">(returned, b_Op<func::ReturnOp>(x))).in(),
                   {.verify = true}) == 1);
}

TEST_CASE("no constant has a dynamic shape") {
  constexpr auto zero = [](Value like) {
    return Builder(like.getContext()).getZeroAttr(like.getType());
  };
  checkDeclines(
      R"(func.func @f(%a: tensor<?xi32>) -> tensor<?xi32> {
        %0 = arith.subi %a, %a : tensor<?xi32>
        return %0 : tensor<?xi32>
      })",
      rule<"r">(m_Op<SubIOp>(x, x),
                b_Op<ConstantOp>(b_Attr<"value">(b_Compute(zero, x)))));
}

TEST_CASE("an enum of a dialect is matched and built") {
  using enum IntegerOverflowFlags;
  Ir ir(R"(
    %a = "my.input"() : () -> i32
    %plain = arith.addi %a, %a : i32
    %flagged = arith.addi %a, %a overflow<nsw> : i32)");
  constexpr auto set = rules(
      rule<"r">(m_Op<AddIOp>(x, y, m_Attr<"overflowFlags">(m_Enum<nsw>())),
                b_Op<MulIOp>(x, y, b_Attr<"overflowFlags">(nsw | nuw))));
  CHECK(ir.rewrite(set.in()) == 1);
  CHECK(contains(ir.print(), "arith.muli %0, %0 overflow<nsw, nuw>"));
}

TEST_CASE("a rule that can never fire is reported when it is bound") {
  constexpr auto set =
      rules(rule<"count">(m_Op<"arith.negf">(x, _), x),
            rule<"no-result">(m_Op<"my.a">(m_Op<"memref.store">(), x), x),
            rule<"region">(m_Op<"arith.negf">(x, m_Region(_)), x),
            rule<"keyword">(
                m_Op<CmpIOp>(x, _, m_Attr<"predicate">(m_Enum<"eq">())), x),
            rule<"number">(
                m_Op<MulIOp>(x, _, m_Attr<"overflowFlags">(m_Splat<1>)), x),
            rule<"enum">(
                m_Op<"my.b">(x),
                b_Op<"arith.subi">(
                    x, x, b_Attr<"overflowFlags">(IntegerOverflowFlags::nsw))));
  auto ir = Ir::with<memref::MemRefDialect>("");
  const Diagnostics said(&ir.context);
  CHECK(set.in().bind(&ir.context).hits().empty());
  for (const char *message :
       {"'count': 'arith.negf' takes 1", "'no-result': 'memref.store' has no",
        "'region': 'arith.negf' has no region",
        "'keyword': 'arith.cmpi' stores",
        "'number': 'arith.muli' does not store", "'enum': 'arith.subi' has an"})
    CHECK_MESSAGE(said.count(message) == 1, std::string(message));
}

TEST_CASE("a wrong operand count is reported, whichever compiler built MLIR") {
  constexpr auto set =
      rules(rule<"two">(m_Op<"arith.addi">(x), x),
            rule<"three">(m_Op<"arith.select">(x, _), x),
            rule<"results">(m_Op<"arith.addui_extended">(x), b_Values(x, x)),
            rule<"built">(m_Op<"my.a">(x), b_Op<"arith.subi">(x, x, x)),
            rule<"or-more">(m_Op<"memref.load">(_, x, _), x));
  auto ir = Ir::with<memref::MemRefDialect>("");
  const Diagnostics said(&ir.context);
  CHECK(set.in().bind(&ir.context).hits().size() == 1);
  for (const char *message :
       {"'arith.addi' takes 2", "'arith.select' takes 3",
        "'arith.addui_extended' takes 2", "'arith.subi' takes 2"})
    CHECK_MESSAGE(said.count(message) == 1, std::string(message));
  CHECK(said.messages.size() == 4);
}

TEST_CASE("a root that is updated in place keeps nothing of its old self") {
  Ir ir(R"(
    %a = "my.input"() : () -> i32
    %inner = arith.addi %a, %a : i32
    %outer = arith.addi %inner, %a overflow<nsw> {note, my.place = 1} : i32
    %old = "my.op"(%outer) <{stale = 1}> {gone} : (i32) -> i32
    %top = "my.op"(%old) <{stale = 2}> {gone} : (i32) -> i32)");
  Operation *outer = ir["outer"], *top = ir["top"];
  constexpr auto set = rules(
      rule<"add">(m_Op<AddIOp>(m_Op<AddIOp>(x, _), y), b_Op<AddIOp>(x, y)),
      rule<"op">(m_Op<"my.op">(m_Op<"my.op">(x, m_Pure)),
                 b_Op<"my.op">(x, b_Attr<"fresh">(true))));
  CHECK(ir.rewrite(set.in()) == 2);
  CHECK(ir.all("arith.addi") == std::vector{outer});
  CHECK(ir.all("my.op") == std::vector{top});
  CHECK(contains(ir.print(), "arith.addi %0, %0 {my.place = 1 : i64} : i32"));
  CHECK(contains(ir.print(), R"("my.op"(%1) {fresh = true} :)"));
}

TEST_CASE("an op is built by name after its dialect is loaded") {
  Ir ir(R"(%m = "my.old"() : () -> index)");
  const BoundRules bound =
      rules(rule<"r">(m_Op<"my.old">(),
                      b_Op<"memref.rank">(b_Op<"my.buffer">(b_Type(
                          MemRefType::get({}, IndexType::get(&ir.context)))))))
          .in()
          .bind(&ir.context);
  ir.context.loadDialect<memref::MemRefDialect>();
  CHECK(bound.applyOnce(*ir.module) == 1);
  CHECK(isa<memref::RankOp>(ir.all("memref.rank").at(0)));
}

TEST_CASE("a rule that can fire is not taken for shadowed") {
  constexpr auto c = var<"c", Constant>;
  Ir ir(R"(
    %a = "my.input"() : () -> f32
    %wide = "my.negate"(%a) : (f32) -> f64
    %three = arith.constant 3 : i32
    %again = arith.constant 3 : i32
    "my.pair"(%three, %again) : (i32, i32) -> ()
    %less = arith.cmpi slt, %three, %again : i32)");
  constexpr auto set =
      rules(rule<"same-type">(m_Op<"my.negate">(x), b_Op<NegFOp>(x)),
            rule<"any-type">(m_Op<"my.negate">(x), b_Op<"my.slow">(x)),
            rule<"same">(m_Op<"my.pair">(x, x), b_Op<"my.same">(x)),
            rule<"equal">(m_Op<"my.pair">(c, c), b_Op<"my.equal">(c)),
            rule<"booleans">(m_Lt(x, _), x),
            rule<"others">(m_Lt(x, _), b_Op<"my.less">(x)));
  CHECK(ir.rewrite(set.in(dialects::Arith)) == 3);
  for (const char *name : {"my.slow", "my.equal", "my.less"})
    CHECK(ir.all(name).size() == 1);
}
