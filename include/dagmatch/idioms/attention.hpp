// Scaled dot-product attention.
#pragma once

#include "dagmatch/idioms/softmax.hpp"

namespace dagmatch::idioms::ml {

/// The three inputs of an attention.
inline constexpr auto query = var<"query">;
inline constexpr auto key = var<"key">;
inline constexpr auto value = var<"value">;

/// How each tensor lies along the axes of the scores, as `m_DotOf` tells it.
inline constexpr auto queryAxes = axisList<"queryAxes">;
inline constexpr auto keyAxes = axisList<"keyAxes">;
inline constexpr auto valueAxes = axisList<"valueAxes">;
inline constexpr auto resultAxes = axisList<"resultAxes">;

// Read these with `maybe`. A `mask` has `keepAxes` if it is true for the scores
// that count, and `dropAxes` if it is true for the others.
inline constexpr auto biasAxes = axisList<"biasAxes">;
inline constexpr auto keepAxes = axisList<"keepAxes">;
inline constexpr auto dropAxes = axisList<"dropAxes">;
inline constexpr auto queryFactor = var<"queryFactor", mlir::FloatAttr>;
inline constexpr auto scoreFactor = var<"scoreFactor", mlir::FloatAttr>;

/// `softmax(where(mask, query . key * factor + bias, -inf)) . value`, where
/// `axes` are those of the keys.
inline constexpr auto attention = [] {
  constexpr auto queries =
      m_AnyOf(m_OneUse(m_Scaled(query, queryFactor)), query);
  constexpr auto products = m_DotOf(queries, key, axes, queryAxes, keyAxes);
  constexpr auto scaled = m_AnyOf(m_Scaled(products, scoreFactor), products);
  constexpr auto biased = m_Optional(m_Add, scaled, m_Along(bias, biasAxes));
  constexpr auto never = m_AtMost<-1e4>;
  constexpr auto scores =
      m_AnyOf(m_Select(m_Along(mask, keepAxes), biased, never),
              m_Select(m_Along(mask, dropAxes), never, biased), biased);
  return m_WeightedSum(softmaxOf(scores.as(x)), value, axes, valueAxes,
                       resultAxes);
}();

} // namespace dagmatch::idioms::ml
