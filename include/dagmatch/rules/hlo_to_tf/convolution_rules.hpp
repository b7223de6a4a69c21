// convolution and dynamic_conv. Each function that convolves takes its tensors
// in TensorFlow's layout.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/convolution_reader.hpp"
#include "dagmatch/rules/hlo_to_tf/data_movement.hpp"

namespace dagmatch {
namespace packs::hlo_to_tf {

inline Dims convolvedShape(Value x, const Window &window,
                           std::int64_t features) {
  return join({shapeOf(x).front(), each<&Slide::count>(window), features});
}

/// Moves the groups of the batch to the features, which is where TensorFlow
/// has groups.
inline Value groupByFeature(Builder &b, Value x, std::int64_t groups) {
  DimsRef shape = shapeOf(x), space = shape.drop_front().drop_back();
  std::int64_t rank = rankOf(x), batch = shape.front() / groups;
  x = reshape(b, x, join({groups, batch, shape.drop_front()}));
  x = transpose(b, x, join({otherAxes(rank, 0), 0, rank}));
  return reshape(b, x, join({batch, space, groups * shape.back()}));
}

/// Gathers each window and contracts it with the kernel. That serves any type,
/// at the cost of a copy of the input for each element of the window.
inline Value convolveByPatches(Builder &b, Value x, Value kernel,
                               const Window &window, std::int64_t groups) {
  DimsRef filter = shapeOf(kernel);
  Dims shape = convolvedShape(x, window, filter.back());
  std::int64_t rank = std::ssize(window), perGroup = filter.back() / groups;
  x = reshapeAround(b, x, join({shapeOf(x).drop_back(), groups, filter[rank]}));
  kernel = reshape(b, kernel, join({filter.drop_back(), groups, perGroup}));

  auto steps = [&](std::int64_t count, std::int64_t step) {
    return shaped(b, "tf.Range",
                  {index(b, 0), index(b, count * step), index(b, step)}, count);
  };
  std::string patches = "b", places, taps;
  for (auto [i, slide] : llvm::enumerate(window)) {
    Value starts = insertAxis(b, steps(slide.count(), slide.stride), 1);
    Value offsets = steps(slide.size, slide.dilation);
    x = gatherAlong(b, x, apply(b, "tf.AddV2", {starts, offsets}), 1 + 2 * i);
    patches += {"xyz"[i], "uvw"[i]};
    places += "xyz"[i];
    taps += "uvw"[i];
  }
  std::string equation = patches + "gi," + taps + "igo->b" + places + "go";
  Value product = shaped(b, "tf.Einsum", {x, kernel},
                         join({DimsRef(shape).drop_back(), groups, perGroup}),
                         b.getNamedAttr("equation", b.getStringAttr(equation)));
  return reshapeAround(b, product, shape);
}

/// Whether this is the gradient of some tf.Conv2D with respect to its input.
inline bool isTransposed(Value x, const Convolution &conv) {
  return conv.window.size() == 2 && conv.groups() == 1 &&
         isIn(conv.element, Float) && isStatic(shapeOf(x)) &&
         !allAre(each<&Slide::inputDilation>(conv.window), 1) &&
         llvm::all_of(conv.window, [](const Slide &slide) {
           return slide.stride == 1 && slide.dilation == 1 && slide.low >= 0 &&
                  slide.low < slide.size && slide.high >= 0 &&
                  slide.high < slide.size + slide.inputDilation - 1 &&
                  llvm::isInt<32>(slide.count());
         });
}

/// `kernel` is that of the forward convolution.
inline Value convolveTransposed(Builder &b, Value x, Value kernel,
                                const Window &window) {
  Window forward;
  for (const Slide &slide : window)
    forward.push_back({slide.count(), slide.size, slide.inputDilation,
                       slide.size - 1 - slide.low,
                       std::max<std::int64_t>(slide.size - 1 - slide.high, 0)});
  Dims shape = convolvedShape(x, window, shapeOf(kernel)[2]);
  return build(b, "tf.Conv2DBackpropInput",
               {integers(b, b.getI32Type(), shape, 4), kernel, x},
               mlir::RankedTensorType::get(shape, elementOf(x)),
               slidingAttributes(b, forward));
}

/// For two or three spatial axes.
inline Value convolveByKernel(Builder &b, Value x, Value kernel,
                              const Window &window, std::int64_t groups) {
  DimsRef filter = shapeOf(kernel);
  Dims shape = convolvedShape(x, window, filter.back());
  auto attributes = slidingAttributes(b, window);
  if (window.size() == 3)
    return shaped(b, "tf.Conv3D", {x, kernel}, shape, attributes);
  Dims dilations = each<&Slide::dilation>(window);
  // The depthwise kernel has one stride for both axes, and no dilation.
  if (groups > 1 && filter[2] == 1 && isIn(x, Float) && allAre(dilations, 1) &&
      window[0].stride == window[1].stride) {
    kernel = reshape(b, kernel,
                     {filter[0], filter[1], groups, filter.back() / groups});
    return shaped(b, "tf.DepthwiseConv2dNative", {x, kernel}, shape,
                  attributes);
  }
  attributes.push_back(imageList(b, "dilations", dilations));
  return shaped(b, "tf.Conv2D", {x, kernel}, shape, attributes);
}

/// Pads the spatial axes by the rows of the matrix `padding`.
inline Value padSpace(Builder &b, Value x, Value padding, Window &window) {
  Value zero = zeroOf(b, elementOf(x));
  x = padFor(b, x, zero, window, 1);
  padding = padEdges(b, castTo(b, padding, b.getI64Type()), index(b, 0), {1, 0},
                     {1, 0});
  for (Slide &slide : window)
    slide.input = dynamicSize;
  return padByVectors(b, x, zero, gatherAlong(b, padding, index(b, 0), 1),
                      gatherAlong(b, padding, index(b, 1), 1),
                      convolvedShape(x, window, shapeOf(x).back()));
}

/// TensorFlow fails where a dynamic size is two or more short of its window. At
/// one short it gives an empty tensor, as HLO does for all of those.
inline Value padTooSmall(Builder &b, Value x, const Window &window) {
  Dims least(rankOf(x), 0);
  for (auto [i, slide] : llvm::enumerate(window))
    if (slide.input == dynamicSize)
      least[i + 1] =
          std::max<std::int64_t>(slide.span() - 1 - slide.low - slide.high, 0);
  if (allAre(least, 0))
    return x;
  Value lack = apply(b, "tf.Sub", {indices(b, least), shapeVector(b, x)});
  lack = insertAxis(b, apply(b, "tf.Maximum", {lack, index(b, 0)}), 1);
  Value edges = apply(b, "tf.Mul", {lack, indices(b, {0, 1})});
  return shaped(b, "tf.Pad", {x, edges}, shapeOf(x));
}

inline Value emitConvolution(Builder &b, Value result, Value x, Value kernel,
                             std::optional<Value> padding, Convolution conv) {
  Window &window = conv.window;
  if (isEmpty(x) || isEmpty(kernel) ||
      (isEmpty(result) && isStatic(shapeOf(result))))
    return spreadLike(b, zeroOf(b, elementOf(result)), result);
  x = transpose(b, castTo(b, x, conv.element), conv.layout.input);
  if (conv.batchGroups > 1)
    x = groupByFeature(b, x, conv.batchGroups);
  if (padding)
    x = padSpace(b, x, *padding, window);

  // A gradient has its kernel's features swapped, and its window reversed.
  bool transposed = isTransposed(x, conv) && isStatic(shapeOf(kernel));
  if (transposed)
    std::swap(conv.layout.kernel[2], conv.layout.kernel[3]);
  Dims reversed;
  for (auto [axis, slide] : llvm::enumerate(window))
    if (conv.reversed[axis] != transposed && slide.size > 1)
      reversed.push_back(axis);
  kernel = transpose(b, castTo(b, kernel, conv.element), conv.layout.kernel);
  kernel = emitReverse(b, kernel, reversed);
  Dims order = sortingOrder(conv.layout.output);
  if (transposed)
    return transpose(b, convolveTransposed(b, x, kernel, window), order);

  bool kernelPads =
      conv.hasKernel() &&
      (window.size() < 3 ? holdsForAll<&Slide::padsOutwards>(window)
                         : holdsForAll<&Slide::padsSame>(window));
  if (pads(window) && !kernelPads)
    x = padFor(b, x, zeroOf(b, conv.element), window, 1);
  if (!conv.hasKernel())
    return transpose(b, convolveByPatches(b, x, kernel, window, conv.groups()),
                     order);

  x = padTooSmall(b, x, window);
  Dims added;
  while (window.size() < 2) {
    window.insert(window.begin(), Slide());
    x = insertAxis(b, x, 1);
    kernel = insertAxis(b, kernel, 0);
    added.push_back(std::ssize(added) + 1);
  }
  Value convolved = convolveByKernel(b, x, kernel, window, conv.groups());
  return transpose(b, dropAxes(b, convolved, added), order);
}

inline constexpr auto convolutionRules = [] {
  constexpr auto kernel = var<"kernel">;
  constexpr auto padding = var<"padding">;
  return rules(mapping<"convolution">(
      m_AnyOf(hlo<"convolution">(x, kernel),
              hlo<"dynamic_conv">(x, kernel, padding)),
      emit<"tf.Conv2D, tf.Conv3D, tf.DepthwiseConv2dNative, "
           "tf.Conv2DBackpropInput or tf.Einsum",
           emitConvolution>(rootValue, x, kernel, maybe(padding),
                            read(readConvolution, x, kernel, maybe(padding)))));
}();

} // namespace packs::hlo_to_tf

/// Convolutions of up to three spatial dimensions.
inline constexpr auto mapHloConvolutions = packs::hlo_to_tf::convolutionRules;

} // namespace dagmatch
