// Layer norm and RMS norm. Both bind `x` and `axes`, and may bind `epsilon`,
// and a `scale` and a `bias` that run along just those axes.
#pragma once

#include "dagmatch/idioms/ml_names.hpp"

namespace dagmatch::idioms::ml {

/// `value / sqrt(spread + epsilon) * scale + bias`, grouped in any way.
constexpr auto normOf(const PatternLike auto &value,
                      const PatternLike auto &spread) {
  constexpr auto gain = m_Along(scale, axes);
  const auto padded = m_Optional(m_Add, spread, m_Computed(epsilon));
  const auto scaled = m_AnyOf(
      m_Optional(m_Mul, m_OverRoot(value, padded), gain),
      value * m_OverRoot(gain, padded), m_OverRoot(value * gain, padded));
  return m_AnyPrecision(x, m_Optional(m_Add, scaled, m_Along(bias, axes)));
}

/// `x` less its mean, over the root of its variance.
inline constexpr auto layerNorm =
    normOf(x - m_Mean(x, axes), m_Variance(x, axes));

/// `x` over the root of its mean square.
inline constexpr auto rmsNorm =
    normOf(m_AllOf(x, unshifted), m_Mean(m_Squared(x), axes));

} // namespace dagmatch::idioms::ml
