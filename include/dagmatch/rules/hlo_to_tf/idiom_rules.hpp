// The idioms, each to one TF op.
#pragma once

#include "dagmatch/idioms/floor_div.hpp"
#include "dagmatch/idioms/floor_mod.hpp"
#include "dagmatch/idioms/round.hpp"
#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"

namespace dagmatch::detail::hlo_to_tf {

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

template <Name RuleName, Name TfOp, Types types>
constexpr auto division(auto idiom, auto... marks) {
  return rule<RuleName>(idiom, b_Op<TfOp>(x, y), marks...)
      .template where<describe<types>>(spans<types>, rootOp, x, y);
}

inline constexpr auto idiomRules = rules(
    // Old versions of JAX write a whole divmod for `//`, and use half of it.
    rule<"unused-select">(m_AllOf(m_Select(_, _, _), m_Uses<0>), b_Unused)
        .where<describe<AnyType>>(takes<AnyType>, rootOp),
    rule<"round-idiom">(idioms::roundToEven, b_Op<"tf.Round">(x), withinUlps<0>)
        .where<"float">(spans<Float>, rootOp, x, x),
    division<"floor-mod", "tf.FloorMod", Signed | Float>(idioms::floorMod),
    division<"floor-div-integer", "tf.FloorDiv", Signed>(
        idioms::integerFloorDiv),
    division<"floor-div-float", "tf.FloorDiv", Float>(idioms::floatFloorDiv,
                                                      inexact),
    division<"floor-of-quotient", "tf.FloorDiv", Float>(
        idioms::floorOfQuotient),
    rule<"needless-zero-guard">(idioms::needlessZeroGuard, y)
        .where<"integer">(takes<Integer>, rootOp));

} // namespace dagmatch::detail::hlo_to_tf
