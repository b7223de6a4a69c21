// The parts that floor-div and floor-mod share.
#pragma once

#include "dagmatch/idioms/operands.hpp"
#include "dagmatch/pattern/constants.hpp"
#include "dagmatch/pattern/logic.hpp"
#include "dagmatch/pattern/meanings.hpp"
#include "dagmatch/pattern/rearranged.hpp"
#include "dagmatch/pattern/repeated.hpp"
#include "dagmatch/pattern/types.hpp"

namespace dagmatch::packs::division {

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

/// For the operand patterns `X` and `Y` of the idiom named `Idiom`.
template <Name Idiom, class X, class Y>
struct Parts {
  using Dividend = Repeated<Idiom + " dividend", X, Y>;
  using Divisor = Repeated<Idiom + " divisor", Y, X>;
  static constexpr auto x = Dividend::name;
  static constexpr auto y = Divisor::name;
  static constexpr auto rem = m_Rem(x, y);

  /// `op(x, y)`, in the one place where the operand patterns are matched.
  static constexpr auto placed(auto op, const X &dividend, const Y &divisor) {
    return op(Dividend::placed(dividend), Divisor::placed(divisor));
  }

  /// Whether `value`, if it is not zero, has the other sign than `y`. `sign`
  /// stands for `m_Sign` of it.
  static constexpr auto opposesY(auto value, auto sign) {
    // Tests on a constant divisor are often folded.
    constexpr auto signOfY = m_AnyOf(m_Sign(y), m_SignOf(y));
    constexpr auto yIsNegative = m_AnyOf(
        m_Lt(y, zero), m_Related<"true if negative", tellsIfNegative>(y));
    constexpr auto zeroBelowY = m_Related<"zero, below", isZeroBelow>(y);
    constexpr auto zeroAboveY = m_Related<"zero, above", isZeroAbove>(y);
    return m_AnyOf(m_Ne(m_Lt(value, zero), yIsNegative),
                   m_Ne(sign(value), signOfY), m_Lt(value, zeroBelowY),
                   m_Gt(value, zeroAboveY), m_Ge(value, zeroAboveY));
  }

  /// Where truncating and flooring differ.
  static constexpr auto needsFixing() {
    return m_And(m_Ne(rem, zero), opposesY(rem, m_Sign));
  }
};

} // namespace dagmatch::packs::division
