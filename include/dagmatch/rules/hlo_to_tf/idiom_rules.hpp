// The idioms, each to one TF op and what it takes to make that exact.
#pragma once

#include "dagmatch/idioms/floor_div.hpp"
#include "dagmatch/idioms/floor_mod.hpp"
#include "dagmatch/idioms/round.hpp"
#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/divisions.hpp"
#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// Whether one TF op on `first` and `second` can stand for the whole idiom. In
/// CHLO its constants could broadcast them to a larger shape.
template <Types types>
Verdict spans(mlir::Operation *root, Value first, Value second) {
  for (Verdict verdict : {hasTfTensors(root), isTfTensor(first.getType()),
                          isTfTensor(second.getType())})
    if (!verdict)
      return verdict;
  OpReader reader(root);
  for (Value operand : {first, second})
    reader.require(isIn(operand, types) &&
                       elementOf(operand) == elementOf(reader.result()),
                   "the idiom is not defined on this element type");
  reader.require(broadcastShapes(shapeOf(first), shapeOf(second)) ==
                     Dims(shapeOf(reader.result())),
                 "the idiom's operands do not have the result's shape");
  requireBroadcast(reader, {first, second});
  return reader.verdict();
}

template <Name RuleName, Types types>
constexpr auto dividing(auto idiom, auto replacement, auto... marks) {
  return rule<RuleName>(idiom, replacement, marks...)
      .template where<describe<types>>(spans<types>, rootOp, x, y);
}

inline constexpr auto sign = var<"sign">;
inline constexpr auto quotient = var<"quotient">;
inline constexpr auto rest = var<"rest">;

inline constexpr auto integerFloorDiv =
    division::onSignedIntegers(division::ofIntegers(
        x, y, [](auto value) { return m_Sign(value).as(sign); }));

/// The idiom, with a name for the two results that its exact form keeps. It
/// must not spell its quotient in two ways, which round differently.
inline constexpr auto floatFloorDiv = [] {
  using P = division::Parts<"float", std::decay_t<decltype(x)>,
                            std::decay_t<decltype(y)>>;
  constexpr auto whole = division::wholeQuotient<P>(P::rem.as(rest));
  return m_Elementwise(m_RoundAway(
      division::decrementIf(P::needsFixing(), quotient, whole.as(quotient))));
}();

inline constexpr auto idiomRules = rules(
    // Old versions of JAX write a whole divmod for `//`, and use half of it.
    rule<"unused-select">(m_AllOf(m_Select(_, _, _), m_Uses<0>), b_Unused)
        .where<describe<AnyType>>(takes<AnyType>, rootOp),
    rule<"round-idiom-inexact">(idioms::roundToEven, b_Op<"tf.Round">(x),
                                withinUlps<0>, onRequest)
        .where<"float">(spans<Float>, rootOp, x, x),
    rule<"round-idiom">(
        idioms::roundToEven,
        emit<"tf.Round, but 0.0 for a small negative number", emitRoundIdiom>(
            x))
        .where<"float">(spans<Float>, rootOp, x, x),
    dividing<"floor-mod", Signed | Float>(
        idioms::floorMod,
        emit<"tf.FloorMod, but x for an integer divisor of zero", emitFloorMod>(
            x, y)),
    dividing<"floor-div-integer", Signed>(
        integerFloorDiv, emit<"tf.FloorDiv, but -1 or -2 for a zero divisor",
                              emitIntegerFloorDiv>(x, y, maybe(sign))),
    dividing<"floor-div-float-inexact", Float>(
        idioms::floatFloorDiv, b_Op<"tf.FloorDiv">(x, y), onRequest),
    dividing<"floor-div-float", Float>(
        floatFloorDiv, emit<"the quotient, less 1 where tf.FloorMod changes "
                            "the remainder, rounded",
                            emitFloatFloorDiv>(quotient, rest, y)),
    dividing<"floor-of-quotient", Float>(idioms::floorOfQuotient,
                                         b_Op<"tf.FloorDiv">(x, y)),
    rule<"needless-zero-guard">(idioms::needlessZeroGuard.ofType(
                                    m_ElementType(m_Isa<mlir::IntegerType>)),
                                y));

} // namespace dagmatch::packs::hlo_to_tf
