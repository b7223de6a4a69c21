// Every driver ends, and none stops a long run that makes progress.
#include "support/diagnostics.hpp"
#include "support/greedy.hpp"
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>

#include <llvm/Support/FormatVariadic.h>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;
using test::contains;
using test::Diagnostics;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto a = var<"a", int64_t>;
constexpr auto b = var<"b", int64_t>;

constexpr auto down = rule<"down">(m_Op<"my.up">(x), b_Op<"my.down">(x));
constexpr auto up = rule<"up">(m_Op<"my.down">(x), b_Op<"my.up">(x));
constexpr auto idle = rule<"idle">(m_Op<"my.idle">(x), x);

const char *const oneUp = R"(func.func @f(%a: i32) -> i32 {
  %idle = "my.idle"(%a) : (i32) -> i32
  %up = "my.up"(%idle) : (i32) -> i32
  return %up : i32
})";

constexpr auto addAdd =
    rule<"add-add">(m_Op<AddIOp>(m_Op<AddIOp>(x, a), b),
                    b_Op<AddIOp>(x, b_Op<ConstantOp>(b_Attr<"value">(b_Compute(
                                        std::plus<int64_t>(), a, b)))));

/// MLIR's greedy driver, with each of `sets` populated by itself.
void applyGreedily(Ir &ir, RewritePatternSet patterns, const auto &...sets) {
  (sets.in().populate(patterns), ...);
  static_cast<void>(test::applyGreedily(*ir.module, std::move(patterns)));
  CHECK(succeeded(verify(*ir.module)));
}

/// `link` defines `%v{1}` from `%v{0}`.
std::string chain(int length, const char *link) {
  std::string text = "func.func @f(%v0: i64) -> i64 {\n"
                     "%one = arith.constant 1 : i64\n";
  for (int i = 0; i < length; ++i)
    text += llvm::formatv(link, i, i + 1).str() + "\n";
  return text + llvm::formatv("return %v{0} : i64 }", length).str();
}

/// Adds in a ring of this many, and one that hangs from it.
std::string ring(int length) {
  std::string text = "%c = arith.constant 1 : i64\n";
  for (int i = 0; i < length; ++i)
    text += llvm::formatv("%v{0} = arith.addi %v{1}, %c : i64\n"
                          "\"my.use\"(%v{0}) : (i64) -> ()\n",
                          i, (i + 1) % length);
  return text + "%out = arith.addi %v0, %c : i64\n"
                "\"my.use\"(%out) : (i64) -> ()";
}

} // namespace

TEST_CASE("rules that undo each other are stopped, and named") {
  Ir together(oneUp), apart(oneUp);
  const Diagnostics first(&together.context), second(&apart.context);
  applyGreedily(together, &together.context, rules(idle, down, up));
  applyGreedily(apart, &apart.context, rules(down), rules(up));
  for (const Diagnostics *said : {&first, &second}) {
    REQUIRE(said->messages.size() == 1);
    CHECK(said->count("'up'") + said->count("'down'") == 2);
    CHECK(said->count("'idle'") == 0);
  }
}

TEST_CASE("a rule is stopped if a pattern of another kind undoes it") {
  struct Up : RewritePattern {
    explicit Up(MLIRContext *context) : RewritePattern("my.down", 1, context) {}
    LogicalResult matchAndRewrite(Operation *op,
                                  PatternRewriter &rewriter) const override {
      rewriter.replaceOp(
          op, rewriter.create(op->getLoc(), rewriter.getStringAttr("my.up"),
                              op->getOperands(), op->getResultTypes()));
      return success();
    }
  };
  Ir ir(oneUp);
  const Diagnostics said(&ir.context);
  applyGreedily(ir, {&ir.context, std::make_unique<Up>(&ir.context)},
                rules(down));
  CHECK(said.count("kept firing: 'down'") == 1);
}

TEST_CASE("a rule that grows the IR without end is stopped") {
  Ir ir(oneUp);
  const Diagnostics said(&ir.context);
  applyGreedily(
      ir, &ir.context,
      rules(rule<"grow">(m_Op<"my.up">(x),
                         b_Op<"my.wrap">(b_Op<"my.up">(x, b_Type(x))))));
  CHECK(said.count("kept firing: 'grow'") == 1);
}

TEST_CASE("a long run that makes progress is not stopped") {
  Ir adds(chain(30000, "%v{1} = arith.addi %v{0}, %one : i64"));
  const Diagnostics said(&adds.context);
  applyGreedily(adds, &adds.context, rules(addAdd));
  CHECK(said.messages.empty());
  CHECK(contains(adds.print(), "arith.constant 30000 : i64"));

  Ir counter(R"("my.count"() {left = 30000} : () -> ())");
  constexpr auto less = [](int64_t n) { return n - 1; };
  applyGreedily(counter, &counter.context,
                rules(rule<"count">(
                    m_Op<"my.count">(m_Attr<"left">(a, m_Positive)),
                    b_Op<"my.count">(b_Attr<"left">(b_Compute(less, a))))));
  CHECK(contains(counter.print(), "left = 0"));
}

TEST_CASE("no rule goes round a use cycle") {
  for (const int length : {1, 2, 7}) {
    Ir ir(ring(length));
    const BoundRules bound = rules(addAdd).in().bind(&ir.context);
    CHECK(bound.applyOnce(*ir.module) == 0);
    CHECK(bound.applyToFixpoint(*ir.module) == 0U);
    const Diagnostics said(&ir.context);
    applyGreedily(ir, &ir.context, rules(addAdd));
    CHECK(said.messages.empty());
  }
  Ir tooLongToSee(ring(500));
  CHECK(succeeded(rules(addAdd)
                      .in()
                      .bind(&tooLongToSee.context)
                      .applyToFixpoint(*tooLongToSee.module)));
}

TEST_CASE("a rule fires inside a feedback loop that it cannot go round") {
  Ir ir(R"(%c = arith.constant 1 : i64
           %state = "my.register"(%next) : (i64) -> i64
           %half = arith.addi %state, %c : i64
           %next = arith.addi %half, %c : i64)");
  CHECK(ir.rewrite(rules(addAdd).in()) == 1);
}

TEST_CASE("the fixpoint driver visits new ops and users, and folds nothing") {
  Ir ir(R"(func.func @f(%a: i64) -> (i64, i64) {
    %zero = arith.constant 0 : i64
    %kept = arith.addi %a, %zero : i64
    %up = "my.up"(%a) : (i64) -> i64
    %twice = "my.twice"(%up) : (i64) -> i64
    return %kept, %twice : i64, i64
  })");
  constexpr auto set =
      rules(down, rule<"done">(m_Op<"my.down">(x), b_Op<"my.done">(x)),
            rule<"user">(m_Op<"my.twice">(m_Op<"my.done">(x, m_Pure)), x));
  CHECK(set.in().bind(&ir.context).applyToFixpoint(*ir.module) == 3U);
  CHECK(ir.all("arith.addi").size() == 1);
  CHECK(ir.all("my.done").empty());
}

TEST_CASE("the fixpoint driver fails at its limit, and names the rules") {
  Ir ir(oneUp), enough(oneUp);
  const Diagnostics said(&ir.context);
  const BoundRules bound = rules(idle, down, up).in().bind(&ir.context);
  CHECK(failed(bound.applyToFixpoint(*ir.module, 20)));
  CHECK(said.messages == std::vector<std::string>{
                             "dagmatch: no fixpoint after 20 rewrites; these "
                             "rules kept firing: 'down', 'up'"});
  CHECK(succeeded(verify(*ir.module)));
  CHECK(rules(idle, down)
            .in()
            .bind(&enough.context)
            .applyToFixpoint(*enough.module, 2) == 2U);
}

TEST_CASE("the fixpoint driver stays under its top") {
  Ir ir(R"(%outer = "my.up"(%outer) : (i32) -> i32
           %top = "my.scope"() ({
             %inner = "my.up"(%outer) : (i32) -> i32
           }) : () -> i32)");
  CHECK(rules(down).in().bind(&ir.context).applyToFixpoint(ir["top"]) == 1U);
  CHECK(ir.all("my.up").size() == 1);
}

TEST_CASE("one pass forwards a long chain whose links have other users") {
  Ir ir(chain(1000, "%v{1} = \"my.idle\"(%v{0}) : (i64) -> i64\n"
                    "\"my.use\"(%v{1}) : (i64) -> ()"));
  constexpr auto slow = rule<"slow">(m_Op<"my.idle">(x), b_Op<"my.slow">(x));
  CHECK(ir.rewrite(rules(idle, slow).in()) == 1000);
  for (Operation *use : ir.all("my.use"))
    CHECK(isa<BlockArgument>(use->getOperand(0)));
}

TEST_CASE("a profile counts attempts and hits by rule") {
  Ir ir(oneUp);
  const BoundRules bound = rules(down, up, idle.where([] { return false; }))
                               .in()
                               .bind(&ir.context, {.profile = true});
  bound.applyOnce(*ir.module);
  for (const RuleCost &cost : bound.costs()) {
    CHECK(cost.attempts == (cost.rule == "up" ? 0 : 1));
    CHECK(cost.hits == (cost.rule == "down" ? 1 : 0));
  }
}
