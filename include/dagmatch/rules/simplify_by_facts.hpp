// The simplifications of arith that hold where something is known of a value.
#pragma once

#include "dagmatch/facts.hpp"
#include "dagmatch/rules/simplify_arith.hpp"

namespace dagmatch {
namespace packs::simplify_arith {

// clang-format off
inline constexpr auto withoutSigns = rules(
    rule<"div-unsigned">(m_AnyOf(m_Op<DivSIOp>(x, y), m_Op<FloorDivSIOp>(x, y)), b_Op<DivUIOp>(x, y))
        .where(isNonNegative(x) && isNonNegative(y)),
    rule<"rem-unsigned">(m_Op<RemSIOp>(x, y), b_Op<RemUIOp>(x, y)).where(isNonNegative(x) && isNonNegative(y)),
    rule<"shift-unsigned">(x >> y, m_LShr(x, y)).where(isNonNegative(x)),
    rule<"extend-unsigned">(m_SExt(x), m_ZExt(x)).where(isNonNegative(x)),
    rule<"abs-of-non-negative">(m_Abs(x), x).where(isNonNegative(x)));

inline constexpr auto divisions = rules(
    rule<"floor-div-by-power">(m_Op<FloorDivSIOp>(x, c0), x >> log2(c0)).where(isPowerOf2(c0)),
    rule<"div-of-less">(m_Op<DivUIOp>(x, c0), 0_c).where(c0 != 0_c && isAtMost(x, asUnsigned(c0 - 1_c))),
    rule<"div-by-power">(m_Op<DivUIOp>(x, c0), m_LShr(x, log2(asUnsigned(c0)))).where(isPowerOf2(asUnsigned(c0))),
    rule<"rem-of-less">(m_Op<RemUIOp>(x, c0), x).where(c0 != 0_c && isAtMost(x, asUnsigned(c0 - 1_c))),
    rule<"rem-by-power">(m_Op<RemUIOp>(x, y), x & (y + m_AllOnes)).where(hasAtMostOneBit(y)),
    rule<"undo-signed-product">(m_Op<DivSIOp>(x * y, y), x).where(cannotOverflowSigned(x * y)),
    rule<"undo-unsigned-product">(m_Op<DivUIOp>(x * y, y), x).where(cannotOverflowUnsigned(x * y)));

inline constexpr auto knownBits = rules(
    rule<"mask-keeps-all">(x & c0, x).where(maskedIsZero(x, ~c0)),
    rule<"mask-keeps-none">(x & y, 0_c).where(noCommonBits(x, y)),
    rule<"narrow-signed-sum">(m_OneUse(m_SExt(x.ofType(narrow))) + m_OneUse(m_SExt(y.ofType(narrow))), m_SExt((x + y).with(b_Nsw)))
        .where(cannotOverflowSigned(x + y)),
    rule<"narrow-unsigned-sum">(m_OneUse(m_ZExt(x.ofType(narrow))) + m_OneUse(m_ZExt(y.ofType(narrow))), m_ZExt((x + y).with(b_Nuw)))
        .where(cannotOverflowUnsigned(x + y)),
    rule<"sign-restored">(m_SExt(m_Trunc(x).ofType(narrow)), x)
        .where(hasSignBits(x, widthOf(x) - widthOf(narrow) + 1_c)),
    rule<"zeros-restored">(m_ZExt(m_Trunc(x).ofType(narrow)), x)
        .where(maskedIsZero(x, truncate(-1_c, x) << widthOf(narrow))));

inline constexpr auto knownOrders = rules(
    rule<"max-below">(m_Max(x, c0), x).where(isAtLeast(x, c0)),
    rule<"min-above">(m_Min(x, c0), x).where(isAtMost(x, c0)),
    rule<"known-at-least">(x >= c0, m_AllOnes).where(isAtLeast(x, c0)),
    rule<"known-at-most">(x <= c0, m_AllOnes).where(isAtMost(x, c0)),
    rule<"known-not-less">(x < c0, 0_c).where(isAtLeast(x, c0)),
    rule<"known-not-greater">(x > c0, 0_c).where(isAtMost(x, c0)),
    rule<"known-less">(x < c0, m_AllOnes).where(c0 - 1_c < c0 && isAtMost(x, c0 - 1_c)),
    rule<"known-greater">(x > c0, m_AllOnes).where(c0 + 1_c > c0 && isAtLeast(x, c0 + 1_c)),
    rule<"known-nonzero">(x != 0_c, m_AllOnes).where(isNonZero(x)),
    rule<"known-not-zero">(x == 0_c, 0_c).where(isNonZero(x)));

inline constexpr auto knownFloats = rules(
    rule<"add-positive-zero">(x + 0_c, x).where(isNeverNegativeZero(x)),
    rule<"cancel-finite">(x - x, 0_c).where(isNeverNaN(x) && isNeverInfinite(x)),
    rule<"equals-itself">(x == x, m_AllOnes).where(isNeverNaN(x)),
    rule<"differs-from-itself">(x != x, 0_c).where(isNeverNaN(x)));
// clang-format on

} // namespace packs::simplify_arith

/// For `dialects::Arith`, merged after `foldArith` and `simplifyArith`.
inline constexpr auto simplifyByFacts = [] {
  using namespace packs::simplify_arith;
  return rules(divisions, withoutSigns, knownBits, knownOrders, knownFloats);
}();

} // namespace dagmatch
