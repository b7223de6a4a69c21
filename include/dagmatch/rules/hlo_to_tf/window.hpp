// The sliding window that convolution, reduce_window and select_and_scatter
// share.
#pragma once

#include "dagmatch/rules/hlo_to_tf/tf_sizes.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// How a window slides along one axis. By default it leaves the axis as it is.
struct Slide {
  /// The size of the input along the axis, which may be dynamic.
  std::int64_t input = 1;
  std::int64_t size = 1, stride = 1, low = 0, high = 0;
  std::int64_t inputDilation = 1, dilation = 1;

  /// How far the window reaches.
  std::int64_t span() const { return size ? (size - 1) * dilation + 1 : 0; }

  std::int64_t paddedInput() const {
    return (input ? (input - 1) * inputDilation + 1 : 0) + low + high;
  }

  /// How many places the window has.
  std::int64_t count() const {
    if (input == dynamicSize)
      return dynamicSize;
    std::int64_t room = paddedInput();
    return room <= 0 || room < span() ? 0 : (room - span()) / stride + 1;
  }

  bool pads() const { return low != 0 || high != 0 || inputDilation != 1; }
  bool isIdle() const { return size == 1 && stride == 1 && !pads(); }

  /// Whether the input only gains elements, and only at its edges.
  bool padsOutwards() const {
    return low >= 0 && high >= 0 && inputDilation == 1;
  }

  /// Whether it pads as TensorFlow's "SAME" does.
  bool padsSame() const {
    if (!padsOutwards() || (input == dynamicSize && stride != 1))
      return false;
    std::int64_t last = stride == 1 ? 1 : (input - 1) % stride + 1;
    std::int64_t total = std::max<std::int64_t>(span() - last, 0);
    return low == total / 2 && high == total - low;
  }
};

using Window = llvm::SmallVector<Slide, 4>;

template <auto member>
Dims each(llvm::ArrayRef<Slide> window) {
  Dims values;
  for (const Slide &slide : window)
    values.push_back(std::invoke(member, slide));
  return values;
}

template <auto member>
bool holdsForAll(llvm::ArrayRef<Slide> window) {
  return llvm::all_of(window, std::mem_fn(member));
}

inline bool pads(llvm::ArrayRef<Slide> window) {
  return llvm::any_of(window, std::mem_fn(&Slide::pads));
}

/// Reads the strides, padding and dilations of a window of `sizes` that slides
/// over axes of the sizes `input`. Nothing that `Slide` computes can overflow.
template <Name InputDilation, Name Dilation>
Window readWindow(OpReader &reader, DimsRef input, DimsRef sizes) {
  std::size_t rank = input.size();
  Dims edges(2 * rank, 0);
  if (mlir::Attribute stated = reader.attribute("padding")) {
    auto pairs = llvm::dyn_cast<mlir::DenseIntElementsAttr>(stated);
    if (reader.require(pairs && pairs.getElementType().isSignlessInteger(64) &&
                           pairs.getType().getShape() ==
                               DimsRef({std::int64_t(rank), 2}),
                       "padding needs two i64 for each dimension"))
      llvm::copy(pairs.getValues<std::int64_t>(), edges.begin());
  }
  Dims strides = reader.factors<"window_strides">(rank);
  Dims inputDilations = reader.factors<InputDilation>(rank);
  Dims dilations = reader.factors<Dilation>(rank);

  Window window;
  for (std::size_t i = 0; i < rank; ++i) {
    Slide slide{input[i],         sizes[i],          strides[i],  edges[2 * i],
                edges[2 * i + 1], inputDilations[i], dilations[i]};

    bool fits = reader.require(
        llvm::isInt<32>(slide.size) && llvm::isInt<32>(slide.low) &&
            llvm::isInt<32>(slide.high) && llvm::isInt<32>(slide.span()) &&
            double(slide.input) * slide.inputDilation < 0x1p60,
        "the window is too large for TensorFlow");
    window.push_back(fits ? slide : Slide());
  }
  return window;
}

/// Checks that `padFor` can pad `x`, with `window` for some of its axes.
inline void requirePaddable(OpReader &reader, Value x, const Window &window) {
  if (!pads(window))
    return;
  double elements = 1;
  for (std::int64_t size : shapeOf(x))
    elements *= std::max<std::int64_t>(size, 1);
  for (const Slide &slide : window)
    elements *= slide.inputDilation +
                double(std::abs(slide.low) + std::abs(slide.high)) /
                    std::max<std::int64_t>(slide.input, 1);
  reader.require(elements < 0x1p62, "the shape is too large for TensorFlow");
  bool addsAxis =
      !isStatic(shapeOf(x)) && !allAre(each<&Slide::inputDilation>(window), 1);
  reader.requireKernelRank<"tf.PadV2">(rankOf(x) + addsAxis, 6);
}

/// Dilates and pads the axes of `x` from `first` on. `window` is left to slide
/// over the result, with no padding of its own.
inline Value padFor(Builder &b, Value x, Value fill, Window &window,
                    std::int64_t first = 0) {
  Dims none(rankOf(x), 0);
  Padding padding{none, none, none};
  for (auto [i, slide] : llvm::enumerate(window)) {
    if (slide.input != dynamicSize)
      slide.input = slide.paddedInput();
    padding.low[first + i] = std::exchange(slide.low, 0);
    padding.high[first + i] = std::exchange(slide.high, 0);
    padding.interior[first + i] = std::exchange(slide.inputDilation, 1) - 1;
  }
  return padAround(b, x, fill, padding);
}

/// A list for a TF op on images, with 1 for the batch and for the features.
inline mlir::NamedAttribute imageList(Builder &b, llvm::StringRef name,
                                      DimsRef spatial) {
  return b.getNamedAttr(name, b.getI64ArrayAttr(join({1, spatial, 1})));
}

/// The attributes that tell a TF op on images how `window` strides and pads.
inline llvm::SmallVector<mlir::NamedAttribute>
slidingAttributes(Builder &b, const Window &window) {
  llvm::StringRef padding = !pads(window) ? "VALID"
                            : holdsForAll<&Slide::padsSame>(window)
                                ? "SAME"
                                : "EXPLICIT";
  llvm::SmallVector<mlir::NamedAttribute> attributes = {
      imageList(b, "strides", each<&Slide::stride>(window)),
      b.getNamedAttr("padding", b.getStringAttr(padding))};
  if (padding == "EXPLICIT") {
    Dims edges;
    for (const Slide &slide : window)
      edges.append({slide.low, slide.high});
    attributes.push_back(b.getNamedAttr(
        "explicit_paddings", b.getI64ArrayAttr(join({0, 0, edges, 0, 0}))));
  }
  return attributes;
}

} // namespace dagmatch::packs::hlo_to_tf
