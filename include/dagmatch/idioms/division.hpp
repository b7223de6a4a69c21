// The parts that floor-div and floor-mod share.
#pragma once

#include "dagmatch/idioms/operands.hpp"
#include "dagmatch/pattern/constants.hpp"
#include "dagmatch/pattern/logic.hpp"
#include "dagmatch/pattern/meanings.hpp"
#include "dagmatch/pattern/rearranged.hpp"
#include "dagmatch/pattern/types.hpp"

namespace dagmatch::detail::division {

using idioms::x, idioms::y;

inline constexpr auto isZeroBelow = [](Number n, Number y) {
  return n.isZero() && y.isPositive();
};
inline constexpr auto isZeroAbove = [](Number n, Number y) {
  return n.isZero() && y.isNegative();
};
inline constexpr auto tellsIfNegative = [](Number n, Number y) {
  return n.isZero() != y.isNegative();
};

inline constexpr auto zero = m_AnyZero;
inline constexpr auto rem = m_Rem(x, y);

// Tests on a constant divisor are often folded.
inline constexpr auto signOfY = m_AnyOf(m_Sign(y), m_SignOf(y));
inline constexpr auto yIsNegative =
    m_AnyOf(m_Lt(y, zero), m_Related<"true if negative", tellsIfNegative>(y));
inline constexpr auto zeroBelowY = m_Related<"zero, below", isZeroBelow>(y);
inline constexpr auto zeroAboveY = m_Related<"zero, above", isZeroAbove>(y);

/// Whether `value`, if it is not zero, has the other sign than `y`.
constexpr auto opposesY(auto value) {
  return m_AnyOf(m_Ne(m_Lt(value, zero), yIsNegative),
                 m_Ne(m_Sign(value), signOfY), m_Lt(value, zeroBelowY),
                 m_Gt(value, zeroAboveY), m_Ge(value, zeroAboveY));
}

/// Where truncating and flooring differ.
inline constexpr auto needsFixing = m_And(m_Ne(rem, zero), opposesY(rem));

} // namespace dagmatch::detail::division
