// Softmax and its logarithm. Both bind `x` and `axes`.
#pragma once

#include "dagmatch/idioms/ml_names.hpp"

namespace dagmatch::idioms::ml {

/// The maximum that is taken off may run over more axes than the sum does.
inline constexpr auto shiftAxes = axisList<"shiftAxes">;
inline constexpr auto summedAxes = m_AllOf(axes, m_Within(maybe(shiftAxes)));

/// For use inside a formula. `input` must bind `x`.
constexpr auto logSoftmaxOf(const PatternLike auto &input) {
  constexpr auto z = var<"shifted">;
  constexpr auto top = var<"top">;
  constexpr auto largest = m_ReduceMax(x, shiftAxes);
  // `logsumexp` takes an infinite maximum for 0, and the modulus of its sum.
  constexpr auto finite = m_Select(m_IsFinite(largest), largest, m_About<0>);
  constexpr auto sum =
      m_ReduceSum(m_Exp(x - m_AnyOf(largest, finite).as(top)), summedAxes);
  const auto shifted = m_AnyOf(input - largest, m_AllOf(input, unshifted));
  return m_AnyOf(shifted.as(z) - m_Log(m_ReduceSum(m_Exp(z), summedAxes)),
                 input - (m_Log(m_Optional(m_Abs, sum)) + top));
}

/// For use inside a formula. `input` must bind `x`.
constexpr auto softmaxOf(const PatternLike auto &input) {
  constexpr auto e = var<"exponential">;
  const auto shifted =
      m_AnyOf(input - m_ReduceMax(x, shiftAxes), m_AllOf(input, unshifted));
  return m_AnyOf(m_Over(m_Exp(shifted).as(e), m_ReduceSum(e, summedAxes)),
                 m_Exp(logSoftmaxOf(input)));
}

/// `input`, which must bind `x`, less its maximum where `keep` is true.
/// `never` matches the minus infinity that stands for the other elements.
constexpr auto shiftedWhere(const PatternLike auto &keep,
                            const PatternLike auto &input,
                            const PatternLike auto &never) {
  return m_AnyOf(m_Select(keep, x, never), x) -
         m_ReduceMax(m_Select(keep, input, never), axes);
}

/// For use inside a formula: `softmax(input, where=keep)`, which gives 0 where
/// `keep` is false.
constexpr auto softmaxWhere(const PatternLike auto &keep,
                            const PatternLike auto &input,
                            const PatternLike auto &never) {
  constexpr auto e = var<"exponential">;
  const auto total = m_ReduceSum(m_Select(keep, e, m_About<0>), axes);
  return m_Select(keep, m_Exp(shiftedWhere(keep, input, never)).as(e) / total,
                  m_About<0>);
}

/// With a `mask`, it runs over the elements where that is true, and gives 0 for
/// the others.
inline constexpr auto softmax = m_AnyPrecision(
    x, m_AnyOf(softmaxOf(x), softmaxWhere(mask, x, m_About<-HUGE_VAL>)));

/// The order in which `transposedSoftmax` has the dimensions of `x`.
inline constexpr auto permutation = var<"permutation", mlir::Attribute>;

/// A softmax with no maximum, as `vmap` leaves it: of the transpose of `x`,
/// which no op computes.
inline constexpr auto transposedSoftmax = [] {
  constexpr auto e = var<"exponential">;
  constexpr auto moved = m_Transpose(m_Exp(m_AllOf(x, unshifted)),
                                     m_Attr<"permutation">(permutation));
  return m_AnyPrecision(x, m_Over(moved.as(e), m_ReduceSum(e, axes)));
}();

/// The logarithm of a softmax of `x` over `axes`.
inline constexpr auto logSoftmax =
    m_AnyPrecision(x, m_AnyOf(logSoftmaxOf(x), m_Log(softmaxOf(x))));

/// The same over the elements where `mask` is true. It gives minus infinity for
/// the others.
inline constexpr auto maskedLogSoftmax = [] {
  constexpr auto z = var<"shifted">;
  constexpr auto never = m_About<-HUGE_VAL>;
  constexpr auto total =
      m_ReduceSum(m_Select(mask, m_Exp(z), m_About<0>), axes);
  return m_AnyPrecision(
      x,
      m_Select(mask, shiftedWhere(mask, x, never).as(z) - m_Log(total), never));
}();

} // namespace dagmatch::idioms::ml
