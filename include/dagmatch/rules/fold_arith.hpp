// What the folders of arith do, as rules that are proved. MLIR's own run only
// on constants, since some of them add poison or never end on other operands.
#pragma once

#include "dagmatch/rules/arith/constant_folding.hpp"
#include "dagmatch/rules/simplify_arith.hpp"

#include <limits>

namespace dagmatch {
namespace packs::simplify_arith {

inline constexpr auto integer = x.ofType(integers);
inline constexpr auto infinity = std::numeric_limits<double>::infinity();
// They wrap round. The 1 of an i1 is -1 to a signed op.
inline constexpr auto isGreatest = widthOf(c0) > 1_c && c0 + 1_c < c0;
inline constexpr auto isLeast = widthOf(c0) > 1_c && c0 - 1_c > c0;

// clang-format off
inline constexpr auto neutralOperands = rules(
    rule<"add-zero">(m_AnyOf(integer + 0_c, x + -0.0_c), x),
    rule<"sub-zero">(x - 0_c, x),
    rule<"mul-one">(x * 1_c, x),
    rule<"div-one">(x / 1_c, x),
    rule<"rounded-div-one">(m_AnyOf(m_Op<FloorDivSIOp>(x, 1_c), m_Op<CeilDivSIOp>(x, 1_c), m_Op<CeilDivUIOp>(x, 1_c)), x),
    rule<"bits-unchanged">(m_AnyOf(x & m_AllOnes, x | 0_c, x ^ 0_c), x),
    rule<"shift-zero">(m_AnyOf(x << 0_c, x >> 0_c, m_LShr(x, 0_c)), x),
    rule<"max-least">(m_Max(integer, c0), x).where(isLeast),
    rule<"min-greatest">(m_Min(integer, c0), x).where(isGreatest),
    rule<"extreme-infinite">(m_AnyOf(m_Max(x, m_Splat<-infinity>), m_Min(x, m_Splat<infinity>)), x),
    rule<"add-wide-zero">(m_Op<AddUIExtendedOp>(x, 0_c), b_Values(x, 0_c)),
    rule<"mul-wide-one">(m_Op<MulUIExtendedOp>(x, 1_c), b_Values(x, 0_c)));

inline constexpr auto absorbingOperands = rules(
    rule<"mul-zero">(_.ofType(integers) * (0_c).as(y), y),
    rule<"rem-one">(_.ofType(integers) % 1_c, 0_c),
    rule<"bits-fixed">(m_AnyOf(_ & (0_c).as(y), _ | m_AllOnes.as(y)), y),
    rule<"max-greatest">(m_Max(_.ofType(integers), c0), c0).where(isGreatest),
    rule<"min-least">(m_Min(_.ofType(integers), c0), c0).where(isLeast),
    rule<"mul-wide-zero">(m_AnyOf(m_Op<MulSIExtendedOp>(_, (0_c).as(y)), m_Op<MulUIExtendedOp>(_, (0_c).as(y))), b_Values(y, y)));

inline constexpr auto repeatedOperands = rules(
    rule<"with-itself">(m_AnyOf(x & x, x | x, m_Max(x, x), m_Min(x, x), m_Op<MaxNumFOp>(x, x), m_Op<MinNumFOp>(x, x)), x),
    rule<"cancel-itself">(m_AnyOf(integer - x, x ^ x, x & (x ^ m_AllOnes)), 0_c),
    rule<"or-complement">(x | (x ^ m_AllOnes.as(y)), y),
    rule<"and-again">(x & (x & _).as(y), y),
    rule<"undo-sum">(m_AnyOf((integer - y) + y, (integer + y) - y, y - (y - integer), (x ^ y) ^ y), x),
    rule<"undo-product">(m_AnyOf(m_Op<DivSIOp>(m_Op<MulIOp>(x, y, m_Nsw), y), m_Op<DivUIOp>(m_Op<MulIOp>(x, y, m_Nuw), y)), x),
    rule<"negate-twice">(-(-x), x),
    rule<"always-true">(m_AnyOf(integer == x, integer <= x), m_AllOnes),
    rule<"always-false">(m_AnyOf(integer != x, integer < x), 0_c));

inline constexpr auto knownChoices = rules(
    rule<"select-known">(m_AnyOf(m_Select(_, x, x), m_Select(1_c, x, _), m_Select(0_c, _, x)), x),
    rule<"select-equal">(m_AnyOf(m_Select(integer == y, y, x), m_Select(integer != y, x, y)), x),
    rule<"extended-truth">(m_AnyOf(m_SExt(p), m_ZExt(p)) != 0_c, p));

/// A rule declines if its replacement has another type, which these rely on.
inline constexpr auto extended = m_AnyOf(m_SExt(x), m_ZExt(x));
inline constexpr auto needlessCasts = rules(
    rule<"cast-and-back">(m_AnyOf(m_Trunc(extended), m_Op<TruncFOp>(m_Op<ExtFOp>(x), m_NoAttr<"roundingmode">()), m_Op<BitcastOp>(x)), x),
    rule<"truncate-extended">(m_Trunc(extended), m_Trunc(x)).where(widthOf(rootValue) < widthOf(x)),
    // The flags of the outer op say nothing of the bits that the inner one drops.
    rule<"truncate-twice">(m_Trunc(m_Trunc(x)), m_Trunc(x, b_SharedFlags)),
    rule<"signed-twice">(m_SExt(m_SExt(x)), m_SExt(x)),
    rule<"unsigned-twice">(m_ZExt(m_ZExt(x)), m_ZExt(x)));
// clang-format on

} // namespace packs::simplify_arith

/// For `dialects::Arith`. Merged before `simplifyArith`, it takes the place of
/// the folders under `applyToFixpoint`.
inline constexpr auto foldArith = [] {
  using namespace packs::simplify_arith;
  return rules(constantFolding, neutralOperands, absorbingOperands,
               repeatedOperands, knownChoices, needlessCasts);
}();

} // namespace dagmatch
