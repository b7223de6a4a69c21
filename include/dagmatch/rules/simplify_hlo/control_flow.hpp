// Identities of reduce, sort and while.
#pragma once

#include "dagmatch/rules/simplify_hlo/idle_operands.hpp"
#include "dagmatch/rules/simplify_hlo/words.hpp"

namespace dagmatch::packs::simplify_hlo {

inline constexpr auto results = var<"results", mlir::ValueRange>;
inline constexpr auto yielded = var<"yielded", mlir::ValueRange>;
inline constexpr auto inputs = indices(lengthOf(results));

// clang-format off
inline constexpr auto regionRules = rules(
    rule<"reduce-nothing">(op<"reduce">(parts, m_Results(results), m_Attr<"dimensions">(dims)), b_Pick(parts, inputs)).where(isEmpty(dims)),
    rule<"reduce-empty">(op<"reduce">(m_AllOf(parts, m_Values(_.ofType(empty), m_Rest)), m_Results(m_AllOf(results, m_Values(y, m_Rest)))),
                         b_Map(item, b_Pick(parts, inputs + lengthOf(results)), broadcast(item, listOf(), b_Type(b_Shaped(sizesOf(y), item))))),
    rule<"reduce-to-outer-value">(op<"reduce">(x, m_Rest, m_Region(m_Yields(m_AllOf(yielded, m_EveryValue(m_DefinedOutside(rootOp)))))), yielded)
        .where(countOf(x) > 0_c),
    rule<"reduce-idle">(op<"reduce">(), b_Rewrite(dropIdleOfReduce, rootOp)).where<"some operand idle">(hasSomeButNotAll<idleInReduce>, rootOp),
    rule<"sort-from-end">(op<"sort">(x, m_Rest, m_Attr<"dimension">(m_Negative, axis)), b_Update(b_Attr<"dimension">(fold(axis + rankOf(x)))))
        .where(axis + rankOf(x) >= 0_c),
    rule<"sort-idle">(op<"sort">(), b_Rewrite(dropIdleOfSort, rootOp)).where<"some operand idle">(hasSomeButNotAll<idleInSort>, rootOp),
    rule<"while-invariant">(m_Op<"stablehlo.while">(), b_Rewrite(captureInvariants, rootOp))
        .where<"some value invariant">(hasSomeButNotAll<invariantInLoop>, rootOp));
// clang-format on

} // namespace dagmatch::packs::simplify_hlo
