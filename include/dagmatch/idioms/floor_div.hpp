// Division that rounds down, spelled out. Each pattern binds `x` and `y`.
#pragma once

#include "dagmatch/idioms/division.hpp"

namespace dagmatch {
namespace detail::division {

/// `condition ? quotient - 1 : quotient`
constexpr auto decrementIf(auto condition, auto quotient) {
  return m_Select(
      condition,
      m_AnyOf(m_Sub(quotient, m_Splat<1>), m_Add(quotient, m_Splat<-1>)),
      quotient);
}

// [floor-div]
inline constexpr auto multiple = m_Sub(x, rem);
inline constexpr auto numerator =
    m_AnyOf(multiple, m_Select(m_Eq(y, zero), x, multiple));
inline constexpr auto exactQuotient =
    m_AnyOf(m_Div(numerator, y), m_Mul(numerator, m_ReciprocalOf(y)));
inline constexpr auto ofFloats =
    m_RoundAway(decrementIf(needsFixing, exactQuotient));

inline constexpr auto quotient = m_Div(x, y);
inline constexpr auto leavesRemainder =
    m_AnyOf(m_Ne(rem, zero), m_Ne(x, m_Mul(quotient, y)));
inline constexpr auto ofIntegers =
    decrementIf(m_And(leavesRemainder, opposesY(m_AnyOf(x, rem))), quotient);
// [/floor-div]

} // namespace detail::division

namespace idioms {

/// `floor(x / y)`, on floats.
inline constexpr auto floorOfQuotient = m_Elementwise(m_Floor(m_Div(x, y)));

/// NumPy's `x // y` on floats, which takes the remainder off first. It gives 9
/// for `1.0 // 0.1`, where `floorOfQuotient` gives 10.
inline constexpr auto floatFloorDiv = m_Elementwise(detail::division::ofFloats);

/// `x // y` on signed integers, as JAX and `--arith-expand` write it.
inline constexpr auto integerFloorDiv =
    m_Signed(m_Elementwise(detail::division::ofIntegers))
        .ofType(m_ElementType(m_Isa<mlir::IntegerType, mlir::IndexType>));

/// Any of the three.
inline constexpr auto floorDiv =
    m_AnyOf(floorOfQuotient, floatFloorDiv, integerFloorDiv);

} // namespace idioms
} // namespace dagmatch
