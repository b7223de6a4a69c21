// Softmax and its logarithm. Both bind `x` and `axes`.
#pragma once

#include "dagmatch/idioms/ml_names.hpp"

namespace dagmatch::idioms::ml {

/// For use inside a formula. `input` must bind `x`.
constexpr auto logSoftmaxOf(const PatternLike auto &input) {
  constexpr auto z = var<"shifted">;
  constexpr auto top = var<"top">;
  constexpr auto largest = m_ReduceMax(x, axes);
  // `logsumexp` takes an infinite maximum for 0, and the modulus of its sum.
  constexpr auto finite = m_Select(m_IsFinite(largest), largest, m_About<0>);
  constexpr auto sum =
      m_ReduceSum(m_Exp(x - m_AnyOf(largest, finite).as(top)), axes);
  const auto shifted = m_AnyOf(input - largest, m_AllOf(input, unshifted));
  return m_AnyOf(shifted.as(z) - m_Log(m_ReduceSum(m_Exp(z), axes)),
                 input - (m_Log(m_Optional(m_Abs, sum)) + top));
}

/// For use inside a formula. `input` must bind `x`.
constexpr auto softmaxOf(const PatternLike auto &input) {
  constexpr auto e = var<"exponential">;
  const auto shifted =
      m_AnyOf(input - m_ReduceMax(x, axes), m_AllOf(input, unshifted));
  return m_AnyOf(m_Over(m_Exp(shifted).as(e), m_ReduceSum(e, axes)),
                 m_Exp(logSoftmaxOf(input)));
}

/// With a `mask`, it runs over the elements where that is true, and gives 0 for
/// the others.
inline constexpr auto softmax = [] {
  constexpr auto e = var<"exponential">;
  constexpr auto kept = m_Select(mask, x, m_About<-HUGE_VAL>);
  constexpr auto total = m_ReduceSum(m_Select(mask, e, m_About<0>), axes);
  constexpr auto share = m_Exp(kept - m_ReduceMax(kept, axes)).as(e) / total;
  return m_AnyPrecision(
      x, m_AnyOf(softmaxOf(x), m_Select(mask, share, m_About<0>)));
}();

/// The logarithm of a softmax of `x` over `axes`.
inline constexpr auto logSoftmax =
    m_AnyPrecision(x, m_AnyOf(logSoftmaxOf(x), m_Log(softmaxOf(x))));

} // namespace dagmatch::idioms::ml
