// Wraps each idiom of machine learning in a `stablehlo.composite`, whose
// decomposition holds the matched ops. docs/idioms.md lists the attributes.
#pragma once

#include "dagmatch/dialects/chlo.hpp"
#include "dagmatch/dialects/stablehlo.hpp"
#include "dagmatch/graphs/outliner.hpp"
#include "dagmatch/idioms/activations.hpp"
#include "dagmatch/idioms/attention.hpp"
#include "dagmatch/idioms/norms.hpp"

namespace dagmatch {
namespace packs::composites {

struct MlBinding : decltype(dialects::StableHlo | dialects::Chlo) {};

/// StableHLO's portable format has no dense arrays inside a dictionary.
inline mlir::Attribute portable(mlir::Builder &builder,
                                mlir::Attribute attribute) {
  auto list = llvm::dyn_cast<mlir::DenseI64ArrayAttr>(attribute);
  return list ? builder.getI64TensorAttr(list) : attribute;
}
inline mlir::Attribute portable(mlir::Builder &builder, bool flag) {
  return builder.getBoolAttr(flag);
}
inline mlir::Attribute portable(mlir::Builder &builder, double number) {
  return builder.getF64FloatAttr(number);
}
template <class T>
mlir::Attribute portable(mlir::Builder &builder,
                         const std::optional<T> &given) {
  return given ? portable(builder, mlir::Attribute(*given)) : nullptr;
}

/// Makes a dictionary, without the entries that the match lacks.
template <Name... Names>
struct MakeDictionary {
  mlir::DictionaryAttr operator()(mlir::Operation *root,
                                  const auto &...values) const {
    mlir::Builder builder(root->getContext());
    mlir::NamedAttrList entries;
    const auto add = [&](llvm::StringRef name, mlir::Attribute value) {
      if (value)
        entries.append(name, value);
    };
    (add(textOf<Names>, portable(builder, values)), ...);
    return entries.getDictionary(builder.getContext());
  }

  template <Name Entry>
  static constexpr const char *textOf = Entry.text;
};

template <Name... Names>
constexpr auto attributes(const auto &...values) {
  return b_Property<"composite_attributes">(
      b_Compute(MakeDictionary<Names...>(), rootOp, values...));
}

using Factor = std::optional<mlir::FloatAttr>;

inline constexpr auto rankOf = [](mlir::Value scores) {
  return mlir::Builder(scores.getContext())
      .getI64IntegerAttr(
          llvm::cast<mlir::ShapedType>(scores.getType()).getRank());
};
inline constexpr auto isGiven = [](std::optional<mlir::Value> value) {
  return value.has_value();
};
inline constexpr auto orZero = [](Factor number) {
  return number ? number->getValueAsDouble() : 0.0;
};
inline constexpr auto productOf = [](Factor a, Factor b) {
  return (a ? a->getValueAsDouble() : 1.0) * (b ? b->getValueAsDouble() : 1.0);
};

constexpr auto composite(Outliner &outliner, const char *name,
                         const auto &...arguments) {
  return b_Op<"stablehlo.composite">(
      arguments..., b_Property<"name">(name),
      b_Outline<"decomposition">(outliner, name));
}

constexpr auto norm(Outliner &outliner, const char *name) {
  using namespace idioms::ml;
  return composite(outliner, name, x, maybe(scale), maybe(bias),
                   attributes<"axes", "epsilon", "has_scale", "has_bias">(
                       axes, b_Compute(orZero, maybe(epsilon)),
                       b_Compute(isGiven, maybe(scale)),
                       b_Compute(isGiven, maybe(bias))));
}

constexpr auto activations(Outliner &outliner) {
  using namespace idioms::ml;
  return rules(
      rule<"gelu">(m_Exclusive(gelu),
                   composite(outliner, "dagmatch.gelu", x,
                             attributes<"approximate">(false))),
      rule<"tanh-gelu">(m_Exclusive(tanhGelu),
                        composite(outliner, "dagmatch.gelu", x,
                                  attributes<"approximate">(true))),
      rule<"silu">(m_Exclusive(silu), composite(outliner, "dagmatch.silu", x)));
}

constexpr auto softmaxes(Outliner &outliner) {
  using namespace idioms::ml;
  constexpr auto factor =
      b_Compute(productOf, maybe(queryFactor), maybe(scoreFactor));
  return rules(
      rule<"attention">(
          m_Exclusive(attention),
          composite(outliner, "dagmatch.attention", query, key, value,
                    maybe(bias), maybe(mask),
                    attributes<"rank", "axes", "scale", "query_axes",
                               "key_axes", "value_axes", "result_axes",
                               "bias_axes", "keep_axes", "drop_axes">(
                        b_Compute(rankOf, x), axes, factor, queryAxes, keyAxes,
                        valueAxes, resultAxes, maybe(biasAxes), maybe(keepAxes),
                        maybe(dropAxes)))),
      rule<"softmax">(m_Exclusive(softmax),
                      composite(outliner, "dagmatch.softmax", x, maybe(mask),
                                attributes<"axes">(axes))),
      rule<"log-softmax">(m_Exclusive(logSoftmax),
                          composite(outliner, "dagmatch.log_softmax", x,
                                    attributes<"axes">(axes))));
}

constexpr auto norms(Outliner &outliner) {
  using namespace idioms::ml;
  constexpr auto mean = m_Mean(m_Optional(m_Convert, x), axes);
  return rules(
      rule<"layer-norm">(m_Exclusive(layerNorm),
                         norm(outliner, "dagmatch.layer_norm")),
      rule<"layer-norm-and-mean">(m_Exclusive(m_Together(layerNorm, mean)),
                                  norm(outliner, "dagmatch.layer_norm")),
      rule<"rms-norm">(m_Exclusive(rmsNorm),
                       norm(outliner, "dagmatch.rms_norm")));
}

} // namespace packs::composites

/// The rules, in the binding of StableHLO and CHLO. Apply them with
/// `applyOnce`, which meets the root of a large idiom before that of one inside
/// it, after `inlinePrivateFunctions` and `eraseUnusedOps`.
constexpr auto raiseMlIdioms(Outliner &outliner) {
  using namespace packs::composites;
  return rules(softmaxes(outliner), norms(outliner), activations(outliner))
      .in(MlBinding());
}

} // namespace dagmatch
