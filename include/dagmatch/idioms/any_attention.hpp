// Attention with all that exporters add to it: reshapes, steps in another
// order, and zeros for empty rows. It binds the names of attention.hpp too,
// each list in the axes of its own step.
#pragma once

#include "dagmatch/idioms/attention.hpp"

namespace dagmatch::idioms::ml {

/// The axes of the first product along which only the keys run, and those that
/// the second product sums.
inline constexpr auto keyOnlyAxes = axisList<"keyOnlyAxes">;
inline constexpr auto weighedAxes = axisList<"weighedAxes">;

/// The scores may be reshaped between any two steps. These have their shapes in
/// the first product, the softmax and the second product.
inline constexpr auto productShape = axisList<"productShape">;
inline constexpr auto scoreShape = axisList<"scoreShape">;
inline constexpr auto weightShape = axisList<"weightShape">;

/// Read these and all below with `maybe`. The masked scores are set to `fill`.
inline constexpr auto fill = var<"fill", mlir::FloatAttr>;
inline constexpr auto keyFactor = var<"keyFactor", mlir::FloatAttr>;
inline constexpr auto biasShape = axisList<"biasShape">;
inline constexpr auto maskShape = axisList<"maskShape">;

/// Bound if the `bias` is taken off, and not added.
inline constexpr auto biasIsSubtracted = axisList<"biasIsSubtracted">;

/// A factor, and then a bias, that follow the mask or the first bias.
inline constexpr auto lateFactor = var<"lateFactor", mlir::FloatAttr>;
inline constexpr auto lateBias = var<"lateBias">;
inline constexpr auto lateBiasAxes = axisList<"lateBiasAxes">;
inline constexpr auto lateBiasShape = axisList<"lateBiasShape">;

/// Bound if the weights are 0 in a row of which all is masked, or in one whose
/// scores are all minus infinity.
inline constexpr auto zeroIfMasked = var<"zeroIfMasked">;
inline constexpr auto zeroIfInfinite = var<"zeroIfInfinite">;

} // namespace dagmatch::idioms::ml

namespace dagmatch::packs::attending {

using namespace idioms::ml;
using AxisList = mlir::DenseI64ArrayAttr;

/// The axes that all shapes of the scores have in common.
inline std::optional<CommonAxes>
commonAxesOf(AxisList weighing, AxisList product, AxisList scores,
             std::optional<AxisList> biased, std::optional<AxisList> masked,
             std::optional<AxisList> biasedLate) {
  return CommonAxes::of({weighing, product, scores, biased.value_or(scores),
                         masked.value_or(scores), biasedLate.value_or(scores)});
}

/// Both products and the softmax must mean the same by a key.
inline Verdict agreeOnKeys(AxisList ofSoftmax, AxisList ofKeys,
                           AxisList ofValues, AxisList weighing,
                           AxisList product, AxisList scores,
                           std::optional<AxisList> biased,
                           std::optional<AxisList> masked,
                           std::optional<AxisList> biasedLate) {
  const std::optional<CommonAxes> common =
      commonAxesOf(weighing, product, scores, biased, masked, biasedLate);
  if (!common)
    return decline("a reshape of the scores mixes their axes");
  if (!llvm::all_equal({common->renumber(ofSoftmax, scores),
                        common->renumber(ofKeys, product),
                        common->renumber(ofValues, weighing)}))
    return decline("the softmax does not run over the keys");
  return true;
}

inline Verdict hidesWhatIsMasked(std::optional<AxisList> keeps,
                                 std::optional<AxisList> drops,
                                 std::optional<mlir::FloatAttr> filled,
                                 std::optional<mlir::FloatAttr> factor) {
  const bool turnsSign = factor && !(factor->getValueAsDouble() > 0);
  if ((keeps || drops) && (!filled || turnsSign || (keeps && drops)))
    return decline("the masked scores still count in the softmax");
  return true;
}

inline constexpr auto kept =
    m_AllOf(m_Along(mask, keepAxes), m_FormulaShape(maskShape));
inline constexpr auto dropped =
    m_AllOf(m_Along(mask, dropAxes), m_FormulaShape(maskShape));

/// `query . key * factor + bias`
inline constexpr auto biasedScores = [] {
  // The factor must not be what gives the product its shape.
  constexpr auto scaledOrNot = [](auto tensor, auto factor, auto type) {
    const auto scaled = m_Scaled(tensor.ofType(type), factor).ofType(type);
    return m_First(m_AnyOf(m_Unmerged(m_OneUse(scaled)), tensor));
  };
  constexpr auto products = m_Reshaped(m_AllOf(
      m_DotOf(scaledOrNot(query, queryFactor, var<"queryType", mlir::Type>),
              scaledOrNot(key, keyFactor, var<"keyType", mlir::Type>),
              keyOnlyAxes, queryAxes, keyAxes),
      m_FormulaShape(productShape)));
  constexpr auto scaled =
      m_Reshaped(m_AnyOf(m_Scaled(products, scoreFactor), products));
  constexpr auto term =
      m_AllOf(m_Along(bias, biasAxes), m_FormulaShape(biasShape));
  return m_Reshaped(m_AnyOf(
      scaled + term, scaled - m_AllOf(term, m_FormulaShape(biasIsSubtracted)),
      scaled));
}();

/// `where(mask, biasedScores, fill) * lateFactor + lateBias`
inline constexpr auto maskedScores = [] {
  constexpr auto never = m_AllOf(m_AtMost<-1e4>, m_Computed(fill));
  constexpr auto biased = m_Named<biasedScores>;
  constexpr auto masked = m_Reshaped(m_AnyOf(
      m_Select(kept, biased, never), m_Select(dropped, never, biased), biased));
  constexpr auto scaled =
      m_Reshaped(m_AnyOf(masked, m_Scaled(masked, lateFactor)));
  constexpr auto term =
      m_AllOf(m_Along(lateBias, lateBiasAxes), m_FormulaShape(lateBiasShape));
  return m_Reshaped(m_AnyOf(scaled, scaled + term));
}();

/// Whether some, or none, of a row is `in`, of which `out` is the negation.
constexpr auto someOf(const PatternLike auto &in, const PatternLike auto &out) {
  return m_AnyOf(m_ReduceAny(in, axes), !m_ReduceAll(out, axes));
}
constexpr auto noneOf(const PatternLike auto &in, const PatternLike auto &out) {
  return m_AnyOf(m_ReduceAll(out, axes), !m_ReduceAny(in, axes));
}

/// The softmax of `maskedScores`, perhaps set to 0 where it has no meaning.
inline constexpr auto attentionWeights = [] {
  constexpr auto infinite = m_About<-HUGE_VAL>;
  constexpr auto shaped = m_FormulaShape(scoreShape);
  constexpr auto plain =
      softmaxOf(m_AllOf(m_Named<maskedScores>.as(x), shaped));
  constexpr auto own =
      softmaxWhere(kept, m_AllOf(m_Named<biasedScores>.as(x), shaped),
                   m_AllOf(infinite, m_Computed(fill)));

  constexpr auto seen = m_AnyOf(x != infinite, x > infinite, !(x == infinite));
  constexpr auto top = m_ReduceMax(x, axes);
  constexpr auto unseen = m_AnyOf(x == infinite, !(x != infinite));
  constexpr auto open = m_AnyOf(kept, !dropped);
  constexpr auto shut = m_AnyOf(dropped, !kept);
  constexpr auto counts =
      m_AnyOf(m_AnyOf(someOf(seen, unseen), top > infinite, top != infinite)
                  .as(zeroIfInfinite),
              m_AnyOf(open, someOf(open, shut)).as(zeroIfMasked));
  constexpr auto isVoid =
      m_AnyOf(m_AnyOf(noneOf(seen, unseen), top == infinite).as(zeroIfInfinite),
              m_AnyOf(shut, noneOf(open, shut)).as(zeroIfMasked));
  return m_Reshaped(m_AnyOf(plain, m_Select(m_First(counts), plain, m_About<0>),
                            m_Select(m_First(isVoid), m_About<0>, plain),
                            own.as(zeroIfMasked)));
}();

} // namespace dagmatch::packs::attending

namespace dagmatch::idioms::ml {

/// `softmax(where(mask, query . key * factor + bias, fill) * lateFactor +
/// lateBias) . value`, where `axes` are those of the keys. It matches all that
/// `attention` does.
inline constexpr auto anyAttention = [] {
  using namespace packs::attending;
  return m_WeightedSum(
             m_AllOf(m_Named<attentionWeights>, m_FormulaShape(weightShape)),
             value, weighedAxes, valueAxes, resultAxes)
      .where<"one mask">(hidesWhatIsMasked, maybe(keepAxes), maybe(dropAxes),
                         maybe(fill), maybe(lateFactor))
      .where<"over the keys">(agreeOnKeys, axes, keyOnlyAxes, weighedAxes,
                              weightShape, productShape, scoreShape,
                              maybe(biasShape), maybe(maskShape),
                              maybe(lateBiasShape));
}();

} // namespace dagmatch::idioms::ml
