// The remainder that has the sign of its divisor, spelled out.
#pragma once

#include "dagmatch/idioms/division.hpp"

namespace dagmatch::idioms {

/// On floats or signed integers. If the divisor is guarded against zero,
/// `divisor` matches the guarded one.
template <PatternLike X, PatternLike Y>
constexpr auto floorModOf(const X &dividend, const Y &divisor) {
  using P = packs::division::Parts<"mod", X, Y>;
  return m_Signed(m_Elementwise(m_Select(P::needsFixing(), m_Add(P::rem, P::y),
                                         P::placed(m_Rem, dividend, divisor))));
}

/// Binds `x` and `y`.
inline constexpr auto floorMod = floorModOf(x, y);

/// `y == 0 ? 1 : y`, where `y` is a constant with no zero in it. Binds `y`.
inline constexpr auto needlessZeroGuard =
    m_Elementwise(m_Select(m_Eq(y, m_AnyZero), m_Splat<1>, m_NeverZero.as(y)));

} // namespace dagmatch::idioms
