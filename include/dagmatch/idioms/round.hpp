// Rounding to the nearest whole number with ties to even, spelled out.
#pragma once

#include "dagmatch/idioms/operands.hpp"
#include "dagmatch/pattern/constants.hpp"
#include "dagmatch/pattern/meanings.hpp"
#include "dagmatch/pattern/rearranged.hpp"
#include "dagmatch/pattern/repeated.hpp"

namespace dagmatch::idioms {

/// It differs from IEEE 754's rounding in one way: from -0.5 up to
/// just below zero it gives 0.0, not -0.0.
// [round]
template <PatternLike P>
constexpr auto roundToEvenOf(const P &number) {
  using Operand = Repeated<"round", P>;
  constexpr auto x = Operand::name;
  constexpr auto half = m_Splat<0.5>;
  constexpr auto one = m_Splat<1>;
  constexpr auto floor = m_Floor(x);
  constexpr auto fraction = m_Sub(x, floor);
  constexpr auto parity =
      m_Sub(floor, m_Mul(m_Splat<2>, m_Floor(m_Mul(half, x))));
  constexpr auto up = m_Or(m_Gt(fraction, half),
                           m_And(m_Eq(fraction, half), m_Eq(parity, one)));
  return m_Elementwise(
      m_Select(up, m_Add(floor, one), m_Floor(Operand::placed(number))));
}
// [/round]

/// Binds `x`.
inline constexpr auto roundToEven = roundToEvenOf(x);

} // namespace dagmatch::idioms
