// Layer norm and RMS norm. Both bind `x` and `axes`, and may bind `epsilon`,
// and a `scale` and a `bias` that run along just those axes.
#pragma once

#include "dagmatch/idioms/ml_names.hpp"

namespace dagmatch::idioms::ml {

/// For use inside a formula: `value / sqrt(spread + pad) * scale + bias`,
/// grouped in any way.
constexpr auto normOf(const PatternLike auto &value,
                      const PatternLike auto &spread,
                      const PatternLike auto &pad) {
  constexpr auto gain = m_Along(scale, axes);
  const auto padded = m_Optional(m_Add, spread, pad);
  const auto scaled = m_AnyOf(
      m_Optional(m_Mul, m_OverRoot(value, padded), gain),
      value * m_OverRoot(gain, padded), m_OverRoot(value * gain, padded));
  return m_Optional(m_Add, scaled, m_Along(bias, axes));
}

/// `x` less its mean, over the root of its variance. `pad` matches what is
/// added to that.
constexpr auto layerNormWith(const PatternLike auto &pad) {
  constexpr auto mean = m_Mean(x, axes);
  constexpr auto variance = m_Variance(x, axes);
  // TensorFlow and Keras multiply the difference out.
  constexpr auto factor = var<"normFactor">;
  constexpr auto offset = m_Along(bias, axes);
  const auto inverse =
      m_Optional(m_Mul, m_Rsqrt(variance + pad), m_Along(scale, axes));
  constexpr auto shift = m_AnyOf(offset - mean * factor,
                                 m_Optional(m_Add, -mean * factor, offset));
  return m_AnyPrecision(x, m_AnyOf(normOf(x - mean, variance, pad),
                                   x * inverse.as(factor) + shift));
}
inline constexpr auto layerNorm = layerNormWith(m_Computed(epsilon));

/// A layer norm with a scale or a bias, made of a batch norm. Its `x` may have
/// another shape than the result.
inline constexpr auto layerNormByBatchNorm = [] {
  constexpr auto rows = m_Standardized(x, axes, epsilon);
  constexpr auto offset = m_Along(bias, axes);
  return m_AnyPrecision(
      x, m_AnyOf(m_Optional(m_Add, rows * m_Along(scale, axes), offset),
                 rows + offset));
}();

/// `x` over the root of its mean square.
constexpr auto rmsNormWith(const PatternLike auto &pad) {
  return m_AnyPrecision(
      x, normOf(m_AllOf(x, unshifted), m_Mean(m_Squared(x), axes), pad));
}
inline constexpr auto rmsNorm = rmsNormWith(m_Computed(epsilon));

} // namespace dagmatch::idioms::ml
