// The identities of MLIR's ArithCanonicalization.td, on scalars, vectors and
// tensors. One rule serves both orders of a commutative op.
#pragma once

#include "dagmatch/algebra.hpp"
#include "dagmatch/dialects/arith_flags.hpp"

namespace dagmatch {
namespace packs::simplify_arith {

using namespace infix;
using namespace mlir::arith;
using infix::operator|;

inline constexpr auto x = var<"x">;
inline constexpr auto y = var<"y">;
inline constexpr auto p = var<"p">;
inline constexpr auto c0 = var<"c0", Constant>;
inline constexpr auto c1 = var<"c1", Constant>;
inline constexpr auto narrow = var<"narrow", mlir::Type>;
inline constexpr auto wide = var<"wide", mlir::Type>;
inline constexpr auto shift = var<"shift", mlir::Operation *>;
inline constexpr auto order = var<"order", CmpIPredicateAttr>;
inline constexpr auto integers =
    m_ElementType(m_Isa<mlir::IntegerType, mlir::IndexType>);

// clang-format off
template <Name RuleName>
constexpr auto regroup(auto from, auto to) {
  return rule<RuleName>(from.ofType(integers), to.with(b_SharedFlags));
}

inline constexpr auto sums = rules(
    regroup<"add-add">((x + c0) + c1, x + fold(c0 + c1)),
    regroup<"add-sub">((x - c0) + c1, x + fold(c1 - c0)),
    regroup<"add-sub-from">((c0 - x) + c1, fold(c0 + c1) - x),
    regroup<"sub-add">((x + c0) - c1, x + fold(c0 - c1)),
    regroup<"sub-sub">((x - c0) - c1, x - fold(c0 + c1)),
    regroup<"sub-sub-from">((c0 - x) - c1, fold(c0 - c1) - x),
    regroup<"from-add">(c1 - (x + c0), fold(c1 - c0) - x),
    regroup<"from-sub">(c1 - (x - c0), fold(c0 + c1) - x),
    regroup<"from-sub-from">(c1 - (c0 - x), x + fold(c1 - c0)),
    regroup<"sub-sub-same">((x - y) - x, 0_c - y),
    regroup<"mul-mul">((x * c0) * c1, x * fold(c0 * c1)),
    rule<"add-negated">(x + y * m_AllOnes, x - y));

inline constexpr auto extendedResults = rules(
    rule<"add-low">(m_Op<AddUIExtendedOp>(x, y), b_Values(x + y, b_Unused)),
    rule<"mul-signed-low">(m_Op<MulSIExtendedOp>(x, y), b_Values(x * y, b_Unused)),
    rule<"mul-unsigned-low">(m_Op<MulUIExtendedOp>(x, y), b_Values(x * y, b_Unused)),
    // The 1 of an i1 is -1 when signed, and no op extends to an index.
    rule<"mul-signed-one">(m_Op<MulSIExtendedOp>(x.ofType(m_ElementType(m_Isa<mlir::IntegerType>)), 1_c),
                           b_Values(x, b_Op<ExtSIOp>(x < 0_c, b_Type(x)))).where(widthOf(x) > 1_c));

inline constexpr auto opposite = [](CmpIPredicateAttr given) { return invertPredicate(given.getValue()); };

inline constexpr auto conditions = rules(
    rule<"not-compare">(m_Op<CmpIOp>(x, y, m_Attr<"predicate">(order)) ^ m_AllOnes,
                        b_Op<CmpIOp>(x, y, b_Attr<"predicate">(b_Compute(opposite, order)))),
    rule<"select-not">(m_Select(p ^ m_AllOnes, x, y), m_Select(p, y, x)),
    rule<"select-in-true">(m_Select(p, m_Select(p, x, _), y), m_Select(p, x, y)),
    rule<"select-in-false">(m_Select(p, x, m_Select(p, _, y)), m_Select(p, x, y)),
    rule<"select-is-not">(m_Select(p, 0_c, 1_c).ofType(m_Width(1_c)), p ^ m_AllOnes),
    // The folder of select does this only for scalars.
    rule<"select-is-itself">(m_Select(p, 1_c, 0_c).ofType(m_Width(1_c)), p));

/// What holds of either extension, and of the casts of the same signedness.
template <Name Prefix, auto Extend, class ToIndex, class ToFloat>
constexpr auto extensions(auto signBits) {
  constexpr auto a = Extend(x.ofType(narrow));
  constexpr auto b = Extend(y.ofType(narrow));
  return rules(
      rule<Prefix + "and">(a & b, Extend(x & y)),
      rule<Prefix + "or">(a | b, Extend(x | y)),
      rule<Prefix + "xor">(a ^ b, Extend(x ^ y)),
      rule<Prefix + "equal">(m_AnyOf(m_Eq(a, b, m_InOrder), m_Ne(a, b, m_InOrder)), b_Update(b_Operands(x, y))),
      rule<Prefix + "truncated">(m_Trunc(Extend(x)), Extend(x)).where(widthOf(rootValue) > widthOf(x)),
      rule<Prefix + "index">(m_Op<ToIndex>(Extend(x)), b_Op<ToIndex>(x)),
      rule<Prefix + "index-and-back">(m_Op<ToIndex>(m_Op<ToIndex>(x).ofType(wide)), x).where(widthOf(wide) >= widthOf(x)),
      // Rounding twice can differ from rounding once.
      rule<Prefix + "float">(m_Op<TruncFOp>(m_Op<ToFloat>(x).ofType(wide), m_NoAttr<"roundingmode">()), b_Op<ToFloat>(x))
          .where(widthOf(x) - signBits <= precisionOf(wide)));
}

inline constexpr auto casts = rules(
    extensions<"signed-", m_SExt, IndexCastOp, SIToFPOp>(1_c),
    extensions<"unsigned-", m_ZExt, IndexCastUIOp, UIToFPOp>(0_c),
    rule<"extend-extended">(m_SExt(m_ZExt(x)), m_ZExt(x)),
    rule<"bitcast-twice">(m_Op<BitcastOp>(m_Op<BitcastOp>(x)), b_Op<BitcastOp>(x)),
    rule<"high-bits">(m_Trunc((x >> c0).as(shift)), m_Trunc(m_LShr(x, c0, b_FlagsOf(shift))))
        .where(c0 == widthOf(x) - widthOf(rootValue)));

inline constexpr auto signs = rules(
    rule<"mul-negated">(-x * -y, b_Update(b_Operands(x, y))),
    rule<"div-negated">((-x / -y).ofType(m_ElementType(m_Isa<mlir::FloatType>)), b_Update(b_Operands(x, y))));
// clang-format on

inline constexpr auto all =
    rules(sums, extendedResults, conditions, casts, signs);

} // namespace packs::simplify_arith

/// For `dialects::Arith`, or for another binding through `spelledBy`. Run it
/// with `foldArith`, or with the ops' folders as the greedy driver does: they
/// finish such results as `x + 0`.
inline constexpr auto simplifyArith = packs::simplify_arith::all;

} // namespace dagmatch
