// The names of graphs.hpp, and the idioms of machine learning.
#include "support/hlo.hpp"
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/dialects/hlo.hpp>
#include <dagmatch/rules/raise_ml_idioms.hpp>

#include <llvm/Support/TypeName.h>

using namespace mlir;
using namespace dagmatch;
using test::contains;
using test::ranked;

namespace {

namespace ml = idioms::ml;
using ml::axes;
using ml::x;

/// A sum over the last axis, its mean, and x times its logistic in f32.
std::string program() {
  test::Hlo h;
  h.op("wide", "convert", {h.input("x", ranked({2, 4}, "bf16"))},
       ranked({2, 4}));
  h.reduce("sum", "wide", "add", "0.0", {1}, ranked({2}));
  h.same("mean", "divide", {"sum", h.constant("four", "4.0", ranked({2}))});
  h.broadcast("spread", "mean", {0}, ranked({2, 4}));
  h.same("gated", "multiply", {"wide", h.same("gate", "logistic", {"wide"})});
  h.op("silu", "convert", {"gated"}, ranked({2, 4}, "bf16"));
  return h.text;
}

TEST_CASE("api: reductions and numbers") {
  test::Ir ir(program());
  const auto matches = [&](auto pattern, const char *name) {
    return bool(pattern.in(dialects::Hlo).match(ir[name]));
  };
  CHECK(matches(m_Spread(m_Mean(m_Optional(m_Convert, x), axes)), "spread"));
  CHECK(matches(m_Div(m_ReduceSum(x, axes), m_SizeOf(x, axes)), "mean"));
  CHECK(!matches(m_AnyOf(m_ReduceMax(x, axes), m_ReduceMin(x, axes)), "sum"));
  CHECK(matches(m_AllOf(m_Scaled(x, _), m_Times<0.25>(m_SameAs(x))), "mean"));
  CHECK(matches(m_AllOf(m_About<4>, m_AtMost<5>, m_Computed(ml::epsilon)),
                "four"));
  CHECK(matches(m_Along(x.ofType(m_Shape(dim<"rows">)), ml::axisList<"along">),
                "spread"));
  CHECK(matches(m_Exclusive(m_Together(m_Logistic(x), m_Mul(x, _))), "gate"));
  eraseUnusedOps(*ir.module, dialects::Hlo);
  CHECK(ir.module->getBody()->getOperations().size() == 1);
}

TEST_CASE("api: functions and spellings by meaning") {
  CHECK(contains(
      toText(m_AnyOf(m_Square(x), m_Erf(x), m_Erfc(x), m_ErfInv(x), m_Tan(x),
                     m_Asin(x), m_Acos(x), m_Atan(x), m_Sinh(x), m_Cosh(x),
                     m_Asinh(x), m_Acosh(x), m_Atanh(x), m_Lgamma(x),
                     m_Digamma(x), m_DynamicBroadcastInDim(x, _),
                     m_DynamicReshape(x, _))),
      "m_Digamma(x)"));
  CHECK(contains(
      toText(m_AnyPrecision(
          x, m_Over(m_Squared(x), m_OverRoot(x, m_Variance(x, axes))))),
      "m_Rsqrt"));
  CHECK(contains(
      toText(m_WeightedSum(
          m_DotOf(ml::query, ml::key, axes, ml::queryAxes, ml::keyAxes),
          ml::value, axes, ml::valueAxes, ml::resultAxes)),
      "m_DotOf"));
}

TEST_CASE("api: reshapes, and truths") {
  test::Hlo h;
  h.same("exp", "exponential", {h.input("x", ranked({6, 5}))});
  h.op("split", "reshape", {"exp"}, ranked({2, 3, 5}));
  h.broadcast("all", h.input("one", ranked({})), {}, ranked({2, 3, 5}));
  h.same("sum", "add",
         {h.same("held", "sdy.sharding_constraint", {"split"}), "all"});
  h.op("back", "reshape", {h.same("log", "log", {"sum"})}, ranked({6, 5}));
  h.input("truths", ranked({2, 3}, "i1"));
  h.reduce("any", "truths", "or", "false", {1}, ranked({2}, "i1"), "i1");
  h.reduce("never", "truths", "and", "false", {1}, ranked({2}, "i1"), "i1");
  test::Ir ir(h.text);
  const auto match = [&](auto pattern, const char *name) {
    return pattern.in(dialects::StableHlo | dialects::Sharding).match(ir[name]);
  };
  constexpr auto y = var<"y">;
  constexpr auto sizes = ml::axisList<"sizes">;
  constexpr auto term = m_Reshaped(m_AllOf(m_Exp(x), m_FormulaShape(sizes)));
  const auto found = match(m_Elementwise(m_Add(term, m_Uniform(y))), "sum");
  REQUIRE(found);
  CHECK(found[sizes].asArrayRef() == ArrayRef<int64_t>{6, 5});
  CHECK(found[y] == ir.value("one"));
  CHECK(!match(m_Elementwise(m_Add(m_Exp(x), _)), "sum"));
  CHECK(match(m_Identity(x), "held"));
  CHECK(match(m_Unmerged(m_Log(x)), "back"));
  CHECK(!match(m_Unmerged(m_Exp(x)), "split"));
  CHECK(match(m_ReduceAny(x, m_AllOf(axes, m_Within(axes))), "any"));
  CHECK(!match(m_ReduceAll(x, axes), "never"));
  CHECK(!match(m_Standardized(x, axes, ml::epsilon), "sum"));
  CHECK(
      !match(m_AnyOf(m_DimensionSize(x), m_BatchNormTraining(x, _, _)), "sum"));
}

TEST_CASE("api: the axes that reshapes have in common") {
  using List = CommonAxes::List;
  const List rows = {6, 5}, columns = {2, 15};
  const std::optional<CommonAxes> common = CommonAxes::of({rows, columns});
  REQUIRE(common);
  CHECK(common->areNew());
  CHECK(common->sizes() == CommonAxes::Shape{2, 3, 5});
  CHECK(common->renumber({1, 0, 2}, columns) == List{1, 2, 0, 3});
  CHECK(!CommonAxes::of({{2, 3}, {3, 2}}));
  CHECK(!CommonAxes::of({{2, 3}, {4, 3}}));
}

double softsign(double x) { return x / (1 + std::abs(x)); }

TEST_CASE("api: a function by its values, on arith") {
  test::Ir ir(R"(
    %x = "test.input"() : () -> f32
    %one = arith.constant 1.0 : f32
    %two = arith.constant 2.0 : f32
    %minus = arith.negf %x : f32
    %size = arith.maximumf %x, %minus : f32
    %sum = arith.addf %size, %one : f32
    %share = arith.divf %one, %sum : f32
    %right = arith.mulf %share, %x : f32
    %modulus = math.absf %x : f32
    %more = arith.addf %modulus, %two : f32
    %wrong = arith.divf %x, %more : f32)");
  constexpr auto any = m_Computes<softsign>(x).in(dialects::Arith);
  REQUIRE(any.match(ir["right"]));
  CHECK(any.match(ir["right"])[x] == ir.value("x"));
  CHECK(any.match(ir["right"]).ops().size() == 5);
  CHECK(!any.match(ir["wrong"]));

  // The product matches in either order, and only the second fits the rest.
  constexpr auto either = m_Mul(x, _);
  constexpr auto rest = m_Mul(m_Div(), x);
  CHECK(m_AllOf(either, rest).in(dialects::Arith).match(ir["right"]));
  CHECK(!m_AllOf(m_First(either), rest).in(dialects::Arith).match(ir["right"]));
}

TEST_CASE("api: the idioms of machine learning") {
  test::Ir ir(program());
  CHECK(ml::silu.in(dialects::Hlo).match(ir["silu"])[x] == ir.value("x"));

  const auto mentions = [](auto idiom, auto... parts) {
    return (contains(toText(idiom), toText(parts)) && ...);
  };
  CHECK(mentions(ml::gelu, x));
  CHECK(mentions(ml::tanhGelu, x));
  CHECK(mentions(ml::softmax, axes, ml::mask));
  CHECK(mentions(ml::logSoftmax, axes));
  CHECK(mentions(m_AllOf(ml::softmaxOf(x), ml::logSoftmaxOf(x), ml::unshifted),
                 axes));
  CHECK(mentions(ml::layerNorm, ml::scale, ml::bias, ml::epsilon));
  CHECK(mentions(m_AllOf(ml::rmsNorm, ml::normOf(x, _, _)), ml::scale));
  CHECK(mentions(ml::attention, ml::biasAxes, ml::keepAxes, ml::dropAxes,
                 ml::queryFactor, ml::scoreFactor));
  CHECK(mentions(ml::anyAttention, ml::keyOnlyAxes, ml::weighedAxes, ml::fill));
  CHECK(mentions(ml::anyAttention, ml::productShape, ml::scoreShape,
                 ml::weightShape));
  CHECK(
      mentions(ml::anyAttention, ml::keyFactor, ml::biasShape, ml::maskShape));
  CHECK(mentions(ml::anyAttention, ml::lateFactor, ml::lateBias,
                 ml::lateBiasAxes, ml::lateBiasShape));
  CHECK(mentions(ml::anyAttention, ml::zeroIfMasked, ml::zeroIfInfinite,
                 ml::biasIsSubtracted));
  CHECK(mentions(m_Named<ml::maskedLogSoftmax>, ml::mask));
  CHECK(mentions(ml::transposedSoftmax, ml::permutation));
  CHECK(mentions(ml::summedAxes, ml::shiftAxes));
  CHECK(mentions(ml::softmaxWhere(ml::mask, x, _), axes));
  CHECK(mentions(ml::shiftedWhere(ml::mask, x, _), axes));
  CHECK(mentions(m_AllOf(ml::layerNormWith(_), ml::rmsNormWith(_)), ml::bias));
  CHECK(mentions(ml::layerNormByBatchNorm, ml::epsilon));

  Outliner outliner;
  CHECK(ir.rewrite(
            rules(rule<"outline">(m_Logistic(x),
                                  b_Op<func::CallOp>(x, b_Outline<"callee">(
                                                            outliner, "gate"))))
                .in(dialects::Hlo)) == 1);
  CHECK(ir.all("func.func").front()->hasAttr(Outliner::mark));
  CHECK(Miss::progressOfOp > 1);
}

TEST_CASE("the pack is ready to bind") {
  Outliner outliner;
  // Compiling its code once, in dagmatch-opt, is enough.
  using Pack = decltype(raiseMlIdioms(outliner));
  static_assert(requires(Pack pack, MLIRContext *context) {
    { pack.bind(context) } -> std::same_as<BoundRules>;
  });
  // Written out, this name would take megabytes of debug information.
  CHECK(llvm::getTypeName<decltype(ml::layerNorm)>().size() < 20'000);
  CHECK(llvm::getTypeName<decltype(ml::anyAttention)>().size() < 20'000);
}

} // namespace
