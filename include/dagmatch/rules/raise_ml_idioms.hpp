// Wraps each idiom of machine learning in a `stablehlo.composite`, whose
// decomposition holds the matched ops. docs/ml-idioms.md lists the attributes.
#pragma once

#include "dagmatch/dialects/chlo.hpp"
#include "dagmatch/dialects/sharding.hpp"
#include "dagmatch/dialects/stablehlo.hpp"
#include "dagmatch/idioms/activations.hpp"
#include "dagmatch/idioms/norms.hpp"
#include "dagmatch/rules/composites/attention.hpp"

namespace dagmatch {
namespace packs::composites {

struct MlBinding
    : decltype(dialects::StableHlo | dialects::Chlo | dialects::Sharding) {};

inline constexpr auto isGiven = [](std::optional<mlir::Value> value) {
  return value.has_value();
};

/// Nothing if the epsilon is an operand.
inline constexpr auto epsilonOf =
    [](std::optional<mlir::FloatAttr> number,
       std::optional<mlir::Value> operand = {}) -> std::optional<double> {
  if (operand)
    return std::nullopt;
  return number ? number->getValueAsDouble() : 0.0;
};

/// `input`, reshaped if it has another shape than `result`.
inline mlir::Value inShapeOf(mlir::ImplicitLocOpBuilder &builder,
                             mlir::Value input, mlir::Value result) {
  const mlir::Type type = llvm::cast<mlir::ShapedType>(result.getType())
                              .clone(helpers::elementTypeOf(input.getType()));
  if (type == input.getType())
    return input;
  const mlir::OperationState state(builder.getLoc(), "stablehlo.reshape", input,
                                   type);
  return builder.mlir::OpBuilder::create(state)->getResult(0);
}

constexpr auto norm(Outliner &outliner, const char *name, auto input,
                    auto... epsilonOperand) {
  using namespace idioms::ml;
  return composite(
      outliner, name, input, maybe(scale), maybe(bias), epsilonOperand...,
      attributes<"axes", "epsilon", "has_scale", "has_bias">(
          axes, b_Compute(epsilonOf, maybe(epsilon), epsilonOperand...),
          b_Compute(isGiven, maybe(scale)), b_Compute(isGiven, maybe(bias))));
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
  constexpr auto over = attributes<"axes">(axes);
  constexpr auto moved = m_Transpose(x, b_Property<"permutation">(permutation),
                                     b_Type(b_Shaped(sizesOf(rootValue), x)));
  return rules(
      rule<"attention">(m_Exclusive(anyAttention),
                        attentionComposite(outliner)),
      rule<"softmax">(
          m_Exclusive(softmax),
          composite(outliner, "dagmatch.softmax", x, maybe(mask), over)),
      rule<"softmax-transposed">(
          m_Exclusive(transposedSoftmax),
          composite(outliner, "dagmatch.softmax", moved, over)),
      rule<"log-softmax">(m_Exclusive(logSoftmax),
                          composite(outliner, "dagmatch.log_softmax", x, over)),
      rule<"log-softmax-masked">(
          m_Exclusive(maskedLogSoftmax),
          composite(outliner, "dagmatch.log_softmax", x, mask, over)));
}

constexpr auto norms(Outliner &outliner) {
  using namespace idioms::ml;
  constexpr auto mean = m_Mean(m_Optional(m_Convert, x), axes);
  constexpr auto epsilonValue = var<"epsilonValue">;
  constexpr auto pad = m_AnyOf(m_Computed(epsilon), m_Uniform(epsilonValue));
  constexpr auto centred = layerNormWith(pad);
  constexpr const char *layer = "dagmatch.layer_norm";
  return rules(
      rule<"layer-norm">(m_Exclusive(centred),
                         norm(outliner, layer, x, maybe(epsilonValue))),
      rule<"layer-norm-and-mean">(
          m_Exclusive(m_Together(centred, mean)),
          norm(outliner, layer, x, maybe(epsilonValue))),
      rule<"layer-norm-by-batch-norm">(
          m_Exclusive(layerNormByBatchNorm),
          norm(outliner, layer, b_Call(inShapeOf, x, rootValue))),
      rule<"rms-norm">(
          m_Exclusive(rmsNormWith(pad)),
          norm(outliner, "dagmatch.rms_norm", x, maybe(epsilonValue))));
}

} // namespace packs::composites

/// The rules, in the binding of StableHLO, CHLO and sharding constraints. Apply
/// them with `applyOnce`, which meets the root of a large idiom before that of
/// one inside it, after `inlinePrivateFunctions` and `eraseUnusedOps`.
constexpr auto raiseMlIdioms(Outliner &outliner) {
  using namespace packs::composites;
  return rules(softmaxes(outliner), norms(outliner), activations(outliner))
      .in(MlBinding());
}

} // namespace dagmatch
