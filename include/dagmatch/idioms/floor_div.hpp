// Division that rounds down, spelled out.
#pragma once

#include "dagmatch/idioms/division.hpp"

namespace dagmatch {
namespace packs::division {

/// `condition ? quotient - 1 : kept`, where `kept` is the quotient too.
constexpr auto decrementIf(auto condition, auto quotient, auto kept) {
  return m_Select(
      condition,
      m_AnyOf(m_Sub(quotient, m_Splat<1>), m_Add(quotient, m_Splat<-1>)), kept);
}

/// The quotient of what is left once `remainder` is taken off.
template <class P>
constexpr auto wholeQuotient(auto remainder) {
  const auto multiple = m_Sub(P::x, remainder);
  const auto numerator =
      m_AnyOf(multiple, m_Select(m_Eq(P::y, zero), P::x, multiple));
  return m_AnyOf(m_Div(numerator, P::y),
                 m_Mul(numerator, m_ReciprocalOf(P::y)));
}

template <class X, class Y>
constexpr auto ofFloats(const X &dividend, const Y &divisor) {
  using P = Parts<"float", X, Y>;
  const auto quotient = wholeQuotient<P>(P::placed(m_Rem, dividend, divisor));
  return m_RoundAway(decrementIf(P::needsFixing(), quotient, quotient));
}

template <class X, class Y>
constexpr auto ofIntegers(const X &dividend, const Y &divisor, auto sign) {
  using P = Parts<"integer", X, Y>;
  constexpr auto quotient = m_Div(P::x, P::y);
  constexpr auto leavesRemainder =
      m_AnyOf(m_Ne(P::rem, zero), m_Ne(P::x, m_Mul(quotient, P::y)));
  const auto signsDiffer = P::opposesY(m_AnyOf(P::x, P::rem), sign);
  return decrementIf(m_And(leavesRemainder, signsDiffer), quotient,
                     P::placed(m_Div, dividend, divisor));
}

constexpr auto onSignedIntegers(auto idiom) {
  return m_Signed(m_Elementwise(idiom))
      .ofType(m_ElementType(m_Isa<mlir::IntegerType, mlir::IndexType>));
}

} // namespace packs::division

namespace idioms {

/// NumPy's `x // y` on floats, which takes the remainder off first. It gives 9
/// for `1.0 // 0.1`, where `floor(x / y)` gives 10.
constexpr auto floatFloorDivOf(const PatternLike auto &dividend,
                               const PatternLike auto &divisor) {
  return m_Elementwise(packs::division::ofFloats(dividend, divisor));
}

/// `x // y` on signed integers, as JAX and `--arith-expand` write it.
constexpr auto integerFloorDivOf(const PatternLike auto &dividend,
                                 const PatternLike auto &divisor) {
  return packs::division::onSignedIntegers(
      packs::division::ofIntegers(dividend, divisor, m_Sign));
}

/// Either of those, or `floor(x / y)` on floats.
constexpr auto floorDivOf(const PatternLike auto &dividend,
                          const PatternLike auto &divisor) {
  return m_AnyOf(m_Elementwise(m_Floor(m_Div(dividend, divisor))),
                 floatFloorDivOf(dividend, divisor),
                 integerFloorDivOf(dividend, divisor));
}

/// `floor(x / y)`, and the three patterns above on `x` and `y`.
inline constexpr auto floorOfQuotient = m_Elementwise(m_Floor(m_Div(x, y)));
inline constexpr auto floatFloorDiv = floatFloorDivOf(x, y);
inline constexpr auto integerFloorDiv = integerFloorDivOf(x, y);
inline constexpr auto floorDiv = floorDivOf(x, y);

} // namespace idioms
} // namespace dagmatch
