// Replacements, rule sets and what a rewrite leaves behind.
#include "support/diagnostics.hpp"
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/rule/print.hpp>

#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Rewrite/PatternApplicator.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

using namespace mlir;
using namespace dagmatch;
using test::contains;
using test::Diagnostics;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

const char *const negations = R"(
  %a = "test.in"() : () -> f32
  %inner = "test.neg"(%a) : (f32) -> f32
  %outer = "test.neg"(%inner) {axis = 2, note = "kept", mhlo.sharding = "s"} : (f32) -> f32
  "test.out"(%outer) : (f32) -> ()
)";

constexpr auto doubleNeg = m_Op<"test.neg">(m_Op<"test.neg">(x, m_Pure));

constexpr auto ranked =
    rules(rule<"single">(m_Op<"test.neg">(x), b_Op<"test.single">(x)),
          rules(rule<"double">(doubleNeg, b_Op<"test.double">(x), priority<1>,
                               inexact)));

/// Applies patterns to one op, and keeps what they say of a failure.
struct Driver : PatternRewriter, RewriterBase::Listener {
  explicit Driver(MLIRContext *context) : PatternRewriter(context) {
    setListener(this);
  }
  void notifyMatchFailure(Location location,
                          function_ref<void(Diagnostic &)> describe) override {
    Diagnostic diagnostic(location, DiagnosticSeverity::Remark);
    describe(diagnostic);
    log += diagnostic.str();
  }
  bool apply(const FrozenRewritePatternSet &patterns, Operation *op) {
    PatternApplicator applicator(patterns);
    applicator.applyDefaultCostModel();
    return succeeded(applicator.matchAndRewrite(op, *this));
  }
  std::string log;
};

} // namespace

TEST_CASE("dead producers are erased if they are known to be pure") {
  Ir pure(negations);
  CHECK(pure.rewrite(rules(rule<"cancel">(doubleNeg, x)).in()) == 1);
  CHECK(pure.all("test.neg").empty());
  CHECK(pure.all("test.out")[0]->getOperand(0) == pure.value("a"));

  Ir unknown(negations);
  unknown.rewrite(
      rules(rule<"cancel">(m_Op<"test.neg">(m_Op<"test.neg">(x)), x)).in());
  CHECK(unknown.all("test.neg").size() == 1);

  Ir shared(negations + std::string(R"("test.out"(%inner) : (f32) -> ())"));
  shared.rewrite(rules(rule<"cancel">(doubleNeg, x)).in());
  CHECK(shared.all("test.neg").size() == 1);
}

TEST_CASE("a nested replacement infers, copies and computes") {
  constexpr auto axis = var<"axis", int64_t>;
  constexpr auto note = var<"note", StringAttr>;
  constexpr auto expand = rule<"expand">(
      doubleNeg.as(m_Attr<"axis">(axis)).as(m_Attr<"note">(note)),
      b_Op<"test.pack">(
          b_Op<arith::CmpFOp>(x, x,
                              b_Attr<"predicate">(arith::CmpFPredicate::UNE)),
          b_Op<"test.copy">(x, b_Type(x)),
          b_Op<"test.widen">(x, b_Type(b_Compute(
                                    [](Value v) -> Type {
                                      return Float64Type::get(v.getContext());
                                    },
                                    x))),
          b_Attr<"label">(note), b_Property<"flag">(true),
          b_Attr<"next">(b_Compute([](int64_t n) { return n + 1; }, axis))));
  Ir ir(negations);
  const Location fused = FusedLoc::get(
      &ir.context, {ir["outer"]->getLoc(), ir["inner"]->getLoc()});
  REQUIRE(ir.rewrite(rules(expand).in()) == 1);
  CHECK(contains(ir.print(), "arith.cmpf une"));
  CHECK(contains(ir.print(),
                 R"(<{flag = true}> {label = "kept", mhlo.sharding = "s", )"
                 "next = 3 : i64} : (i1, f32, f64) -> f32"));
  CHECK(ir.all("test.pack")[0]->getLoc() == fused);
  CHECK(ir.all("test.copy")[0]->getAttrs().empty());
}

TEST_CASE("flags are carried over only where the rule says so") {
  constexpr auto flags = var<"flags", Attribute>;
  const char *text = R"(
    %a = "test.in"() : () -> i32
    %sum = arith.addi %a, %a overflow<nsw> : i32
    %difference = arith.subi %sum, %a overflow<nuw> : i32
  )";
  Ir ir(text);
  ir.rewrite(
      rules(rule<"drops">(m_Op<arith::AddIOp>(x, y), b_Op<arith::MulIOp>(x, y)),
            rule<"keeps">(
                m_Op<arith::SubIOp>(x, y, m_Attr<"overflowFlags">(flags)),
                b_Op<arith::ShLIOp>(x, y, b_Attr<"overflowFlags">(flags))))
          .in());
  CHECK_FALSE(contains(ir.print(), "nsw"));
  CHECK(contains(ir.print(), "arith.shli %1, %0 overflow<nuw>"));
}

TEST_CASE("a replacement that declines leaves the IR as it was") {
  constexpr auto built = b_Op<"test.copy">(x, b_Type(x));
  constexpr auto set =
      rules(rule<"refuses">(
                doubleNeg,
                b_Op<"test.new">(built, b_Compute([]() -> Declinable<Value> {
                                   return decline("not today");
                                 }))),
            rule<"wrong-type">(
                m_Op<"test.in">().as(x).where([] { return true; }),
                b_Op<arith::CmpFOp>(built, built, b_Attr<"predicate">(1))));
  Ir ir(negations);
  const std::string before = ir.print();
  CHECK(ir.rewrite(set.in()) == 0);
  CHECK(ir.print() == before);
  CHECK(ir.value("a").hasOneUse());
  CHECK(set.in().explain(ir["outer"])->message() ==
        "rule 'refuses': not today");
  CHECK(contains(set.in().explain(ir["a"])->reason, "another type"));
}

TEST_CASE("C++ functions build values or take over the rewrite") {
  Ir called(negations);
  called.rewrite(
      rules(rule<"call">(doubleNeg,
                         b_Call(
                             [](ImplicitLocOpBuilder &b, Value v) -> Value {
                               return b.createOrFold<math::AbsFOp>(v);
                             },
                             x)))
          .in());
  CHECK(called.all("math.absf").size() == 1);

  Ir rewritten(negations);
  rewritten.rewrite(
      rules(
          rule<"rewrite">(doubleNeg,
                          b_Rewrite([](PatternRewriter &rewriter, Operation *op,
                                       Value v) { rewriter.replaceOp(op, v); },
                                    rootOp, x)))
          .in());
  CHECK(rewritten.all("test.neg").empty());
}

TEST_CASE("priority beats order, and options leave rules out") {
  Ir all(negations), exact(negations), without(negations);
  const BoundRules bound = ranked.in().bind(&all.context);
  CHECK(bound.applyOnce(*all.module) == 1);
  CHECK(bound.hits()[0].rule == "double");
  CHECK(bound.hits()[0].count == 1);
  CHECK(bound.hits()[1].count == 0);
  CHECK(exact.rewrite(ranked.in(), {.exact = true}) == 2);
  CHECK(without.rewrite(ranked.in(), {.disabled = {"double"}}) == 2);
  CHECK(without.all("test.double").empty());
}

TEST_CASE("merged sets keep their priorities") {
  Ir ir(negations);
  const auto urgent = rules(rule<"cancel">(doubleNeg, x, priority<5>));
  const BoundRules both =
      ranked.in().bind(&ir.context).merge(urgent.in().bind(&ir.context));
  CHECK(both.applyOnce(*ir.module) == 1);
  CHECK(ir.all("test.out")[0]->getOperand(0) == ir.value("a"));
}

TEST_CASE("rules fill a pattern set, whole or a pattern each") {
  for (const bool patternPerRule : {false, true}) {
    Ir ir(negations);
    RewritePatternSet patterns(&ir.context);
    ranked.in().populate(patterns, {.patternPerRule = patternPerRule});
    CHECK(patterns.getNativePatterns().size() == (patternPerRule ? 2 : 1));
    const std::string filtered[] = {"double"};
    Driver driver(&ir.context);
    CHECK(driver.apply({std::move(patterns), filtered}, ir["outer"]));
    CHECK(ir.all("test.double").size() == (patternPerRule ? 0 : 1));
  }
}

TEST_CASE("a miss goes to notifyMatchFailure") {
  constexpr auto set = rules(rule<"cancel">(doubleNeg, x)).in();
  Ir ir(negations);
  RewritePatternSet plain(&ir.context), explained(&ir.context);
  set.populate(plain);
  set.explained().populate(explained);
  Driver first(&ir.context), second(&ir.context);
  CHECK_FALSE(first.apply(std::move(plain), ir["inner"]));
  CHECK(first.log == "no rule applies, of: 'cancel'");
  CHECK_FALSE(second.apply(std::move(explained), ir["inner"]));
  CHECK(second.log == "rule 'cancel': expected test.neg with 1 operand(s), "
                      "found 'test.in' (at test.neg[0])");
}

TEST_CASE("binding reports each misspelt name once, with its rule") {
  constexpr auto set = rules(
      rule<"bad-op">(m_Op<"arith.addd">(x, _), x),
      rule<"bad-attribute">(m_Op<arith::AddIOp>(x, _, m_Attr<"overflow">()), x),
      rule<"bad-result">(m_Op<"test.a">(x), b_Op<"math.flor">(x)),
      rule<"fine">(m_Op<arith::AddIOp>(x, _, m_Attr<"my.note">()), x));
  Ir ir("");
  const Diagnostics diagnostics(&ir.context);
  const BoundRules bound = set.in().bind(&ir.context, {.disabled = {"absent"}});
  CHECK(failed(bound.status()));
  CHECK(bound.hits().size() == 1);
  REQUIRE(diagnostics.messages.size() == 4);
  CHECK(contains(diagnostics.messages[0],
                 "'bad-op': dialect 'arith' has no op 'arith.addd'"));
  CHECK(contains(diagnostics.messages[1],
                 "'arith.addi' has no attribute 'overflow'"));
  CHECK(contains(diagnostics.messages[2], "'bad-result'"));
  CHECK(contains(diagnostics.messages[3], "no rule 'absent'"));
}

TEST_CASE(
    "an integer takes the width that ODS asks for, or the rule declines") {
  auto ir = Ir::with<memref::MemRefDialect>(R"(
    %m = "t.buffer"() : () -> memref<f32>
    "t.touch"(%m) : (memref<f32>) -> ())");
  auto prefetchWith = [&](int locality) {
    return ir.rewrite(rules(rule<"r">(m_Op<"t.touch">(x),
                                      b_Op<memref::PrefetchOp>(
                                          x, b_Attr<"localityHint">(locality),
                                          b_Attr<"isWrite">(false),
                                          b_Attr<"isDataCache">(true))))
                          .in());
  };
  CHECK(prefetchWith(4) == 0); // The op takes an i32 from 0 to 3.
  CHECK(prefetchWith(3) == 1);
  CHECK(contains(ir.print(), "locality<3>"));
}

TEST_CASE("a rule prints as text and as a graph") {
  constexpr auto floor = m_Floor(x);
  constexpr auto quoted = rule<"a \"b\" \\N">(
      m_Sub(floor, m_Mul(floor, m_Splat<0.5>)), b_Op<"my.op">(x));
  CHECK(toText(quoted) == "a \"b\" \\N: %0 = m_Floor(x); "
                          "m_Sub(%0, m_Mul(%0, 0.5)) => my.op(x)");
  const std::string graph = toGraphviz(quoted);
  CHECK(StringRef(graph).count("m_Floor") == 1);
  CHECK(StringRef(graph).count("label=\"x\"") == 1);
  CHECK(contains(graph, R"(digraph "a \"b\" \\N")"));
}

TEST_CASE("a function may erase the op that holds the root") {
  Ir ir(R"(
    %a = "test.in"() : () -> f32
    %unused = arith.negf %a : f32
    "test.scope"() ({ "test.never"(%unused) : (f32) -> () }) : () -> ())");
  constexpr auto eraseParent = [](PatternRewriter &rewriter, Operation *op) {
    rewriter.eraseOp(op->getParentOp());
  };
  CHECK(ir.rewrite(rules(rule<"r">(m_Op<"test.never">(),
                                   b_Rewrite(eraseParent, rootOp)))
                       .in()) == 1);
  CHECK(ir.module->getBody()->getOperations().size() == 1);
}

TEST_CASE("a rule that declines by type does not shadow its fallback") {
  constexpr auto cast = m_Op<"test.cast">(x);
  constexpr auto set =
      rules(rule<"drop">(cast, x), rule<"keep">(cast, b_Op<"test.convert">(x)));
  Ir ir(R"(
    %a = "test.in"() : () -> f32
    %same = "test.cast"(%a) : (f32) -> f32
    %other = "test.cast"(%same) : (f32) -> f16)");
  CHECK(ir.rewrite(set.in()) == 2);
  CHECK(ir.all("test.convert").size() == 1);
}

TEST_CASE("a name that only ties the two operands of an op counts as used") {
  Ir ir(R"(
    %a = "test.in"() : () -> f32
    %b = "test.in"() : () -> f32
    %negA = arith.negf %a : f32
    %again = arith.negf %a : f32
    %negB = arith.negf %b : f32
    %same = arith.subf %negA, %again : f32
    %differs = arith.subf %negA, %negB : f32)");
  constexpr auto set =
      rules(rule<"same">(m_Sub(m_Neg(x), m_Neg(x)), b_Op<"test.zero">()));
  CHECK(ir.rewrite(set.in(dialects::Arith)) == 1);
  CHECK(ir["differs"]->getName().getStringRef() == "arith.subf");
}
