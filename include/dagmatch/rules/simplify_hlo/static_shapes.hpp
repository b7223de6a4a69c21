// Identities of the ops that move elements about. A rule whose replacement has
// another type than its root declines, which many of these rely on.
#pragma once

#include "dagmatch/rules/simplify_hlo/sliced_parts.hpp"

namespace dagmatch::packs::simplify_hlo {

inline constexpr auto before = var<"before", mlir::ValueRange>;
inline constexpr auto after = var<"after", mlir::ValueRange>;
inline constexpr auto along = m_Attr<"dimension">(axis);
inline constexpr auto keepsCount =
    countOf(x) == countOf(rootValue) && countOf(x) > 0_c;

constexpr auto permuting(auto list) { return m_Attr<"permutation">(list); }
constexpr auto isFlat(auto value) { return holds(sizesOf(value, axis) == 0_c); }

constexpr auto areFew(auto count) {
  return count > 0_c && count <= m_Splat<maxParts>;
}

// clang-format off
// [lists]
inline constexpr auto layoutRules = rules(
    rule<"transpose-nothing">(m_Transpose(x, permuting(dims)), x).where(isIdentity(dims)),
    rule<"transpose-twice">(m_Transpose(m_Transpose(x, permuting(inner)), permuting(dims)),
                            b_Update(b_Operands(x), b_Attr<"permutation">(pick(inner, dims)))),
    rule<"transpose-ones">(m_Transpose(x, permuting(dims)).ofType(m_StaticShape), m_Reshape(x))
        .where(isSorted(keep(dims, sizesOf(x, dims) != 1_c))),
// [/lists]
    rule<"broadcast-nothing">(m_BroadcastInDim(x, broadcasting(dims)), x).where(isIdentity(dims)),
    rule<"broadcast-twice">(m_BroadcastInDim(m_BroadcastInDim(x, broadcasting(inner)), broadcasting(dims)),
                            broadcast(x, pick(dims, inner))),
    rule<"broadcast-is-reshape">(m_BroadcastInDim(x, broadcasting(dims)), m_Reshape(x)).where(keepsCount && isSorted(dims)),
    rule<"broadcast-is-transpose">(m_BroadcastInDim(x, broadcasting(dims)), m_Transpose(x, b_Property<"permutation">(inverse(dims))))
        .where(keepsCount && rankOf(x) == rankOf(rootValue)),
    rule<"reshape-nothing">(m_Reshape(x), x),
    rule<"reshape-twice">(m_Reshape(m_Reshape(x)), m_Reshape(x)),
    rule<"reverse-ones">(m_Reverse(x, m_Attr<"dimensions">(dims)), x).where(sizesOf(x, dims) == 1_c),
    rule<"reverse-splat">(m_Reverse(m_AnySplat.as(x)), x),
    rule<"iota-of-one">(m_Iota(m_Attr<"iota_dimension">(axis)), 0_c).where(sizesOf(rootValue, axis) == 1_c),
    rule<"iota-of-rows">(m_Iota(m_Attr<"iota_dimension">(axis)),
                         broadcast(m_Iota(b_Property<"iota_dimension">(0), b_Type(b_Shaped(sizesOf(rootValue, axis), rootValue))), listOf(axis)))
        .where(rankOf(rootValue) > 1_c),
    rule<"known-size">(op<"get_dimension_size">(x, along), sizesOf(x, axis)));

inline constexpr auto pieceRules = rules(
    rule<"concatenate-one">(m_Concatenate(x), x),
    rule<"concatenate-empty">(m_Concatenate(m_AllOf(parts, m_SomeValue(y)), along),
                              b_Update(b_Operands(b_Filter(item, parts, !isFlat(item))))).where(!isFlat(y)),
    rule<"concatenate-twice">(m_Concatenate(m_Splice(before, m_OneUse(m_Concatenate(parts, along)), after), along),
                              b_Update(b_Operands(before, parts, after)))
        .where(areFew(lengthOf(before) + lengthOf(parts) + lengthOf(after))),
    rule<"slices-of-parts">(m_Concatenate(parts, along),
                            b_Rewrite(narrowSlices, rootOp, axis, b_Compute(findNarrowings, rootValue, parts, axis))),
    rule<"slice-all">(m_Slice(x.ofType(m_StaticShape)), x),
    rule<"pad-nothing">(m_Pad(x, _, m_Attr<"edge_padding_low">(low), m_Attr<"edge_padding_high">(high), m_Attr<"interior_padding">(inner)), x)
        .where(listOf(low, high, inner) == 0_c),
    rule<"pad-empty">(m_Pad(_.ofType(empty), y).ofType(m_StaticShape), broadcast(y, listOf())),
    rule<"update-nothing">(op<"dynamic_update_slice">(x, _.ofType(empty), m_Rest), x),
    // The start is clamped, so it does not matter.
    rule<"update-all">(op<"dynamic_update_slice">(_, y.ofType(m_StaticShape), m_Rest), y),
    rule<"gather-is-slice">(
        op<"gather">(x, c0, m_Attr<"slice_sizes">(sizes),
                     m_Attr<"dimension_numbers">(m_ListField<"start_index_map">(dims), m_IntegerField<"index_vector_dim">(0_c))),
        m_Reshape(clampedSlice(x, put(sizes * 0_c, dims, c0), listOf(sizes), b_Type(b_Shaped(sizes, x)))))
        .where(rankOf(c0) <= 1_c && countOf(rootValue) > 0_c));

inline constexpr auto emptyResult = rule<"empty-result">(
    m_AnyOf(m_Add(), m_Sub(), m_Mul(), m_Div(), m_Max(), m_Min(), m_Neg(), m_Abs(), m_Exp(), m_Compare(), m_Select(), m_Convert(),
            m_Reshape(), m_Transpose(), m_Reverse(), m_BroadcastInDim(), m_Concatenate(), m_Slice(), m_Pad(), m_Iota(),
            m_DotGeneral(), op<"dynamic_slice">(), op<"gather">()).ofType(empty), 0_c, priority<1>);
// clang-format on

} // namespace dagmatch::packs::simplify_hlo
