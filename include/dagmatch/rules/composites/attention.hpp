// The composite of an attention. docs/ml-idioms.md defines its attributes.
#pragma once

#include "dagmatch/idioms/any_attention.hpp"
#include "dagmatch/rules/composites/composite.hpp"

namespace dagmatch::packs::composites {

using attending::AxisList;
using Factor = std::optional<mlir::FloatAttr>;
using Common = std::optional<CommonAxes>;

inline constexpr auto productOf = [](std::same_as<Factor> auto... factors) {
  return (... * (factors ? factors->getValueAsDouble() : 1.0));
};

/// The `number` of a step that a `late` factor follows, times that.
inline std::optional<double> scaledLate(Factor number, Factor late) {
  return number && late ? std::optional(productOf(number, late)) : std::nullopt;
}

inline std::optional<double> biasScaleOf(std::optional<mlir::Value> bias,
                                         std::optional<AxisList> subtracted,
                                         Factor late) {
  if (!bias || !(subtracted || late))
    return std::nullopt;
  return (subtracted ? -1 : 1) * productOf(late);
}

inline constexpr auto ifAll = [](const auto &...given) {
  return (given && ...) ? std::optional(true) : std::nullopt;
};

inline std::int64_t commonRank(const Common &common) {
  return std::ssize(common->sizes());
}

inline std::optional<CommonAxes::List>
renumbered(const Common &common, std::optional<AxisList> axes,
           std::optional<AxisList> shape) {
  return axes ? std::optional(common->renumber(*axes, *shape)) : std::nullopt;
}

/// The sizes of the axes, unless each tensor has one dimension for each of its
/// own.
inline std::optional<CommonAxes::List>
sizesIfRegrouped(const Common &common, mlir::Value query, AxisList queryAxes,
                 mlir::Value key, AxisList keyAxes) {
  const auto fits = [](mlir::Value tensor, AxisList axes) {
    const auto shape = helpers::shapeOf(tensor.getType());
    return shape && std::ssize(*shape) - llvm::count(*shape, 1) == axes.size();
  };
  if (!common->areNew() && fits(query, queryAxes) && fits(key, keyAxes))
    return std::nullopt;
  return CommonAxes::List(common->sizes());
}

// A late bias is the `bias` of the composite, unless that has two.
inline constexpr auto firstOf = [](const auto &early, const auto &late) {
  return early ? early : late;
};
inline constexpr auto secondOf = [](const auto &early, const auto &late) {
  return early ? late : early;
};

constexpr auto attentionComposite(Outliner &outliner) {
  using namespace idioms::ml;
  constexpr auto common =
      b_Compute(attending::commonAxesOf, weightShape, productShape, scoreShape,
                maybe(biasShape), maybe(maskShape), maybe(lateBiasShape));
  constexpr auto in = [=](auto shape, auto list) {
    return b_Compute(renumbered, common, list, shape);
  };
  constexpr auto early = in(maybe(biasShape), maybe(biasAxes));
  constexpr auto late = in(maybe(lateBiasShape), maybe(lateBiasAxes));
  // clang-format off
  return composite(outliner, "dagmatch.attention", query, key, value, maybe(bias), maybe(lateBias), maybe(mask),
      attributes<"rank", "shape", "axes", "scale",
                 "query_axes", "key_axes",
                 "value_axes", "result_axes",
                 "bias_axes", "second_bias_axes", "bias_scale",
                 "keep_axes", "drop_axes", "mask_value", "bias_after_mask",
                 "zero_if_masked", "zero_if_infinite">(
          b_Compute(commonRank, common), b_Compute(sizesIfRegrouped, common, query, queryAxes, key, keyAxes), in(scoreShape, axes),
          b_Compute(productOf, maybe(queryFactor), maybe(keyFactor), maybe(scoreFactor), maybe(lateFactor)),
          in(productShape, queryAxes), in(productShape, keyAxes),
          in(weightShape, valueAxes), in(weightShape, resultAxes),
          b_Compute(firstOf, early, late), b_Compute(secondOf, early, late), b_Compute(biasScaleOf, maybe(bias), maybe(biasIsSubtracted), maybe(lateFactor)),
          in(maybe(maskShape), maybe(keepAxes)), in(maybe(maskShape), maybe(dropAxes)),
          b_Compute(scaledLate, maybe(fill), maybe(lateFactor)), b_Compute(ifAll, maybe(mask), maybe(lateBias)),
          b_Compute(ifAll, maybe(zeroIfMasked)), b_Compute(ifAll, maybe(zeroIfInfinite))));
  // clang-format on
}

} // namespace dagmatch::packs::composites
