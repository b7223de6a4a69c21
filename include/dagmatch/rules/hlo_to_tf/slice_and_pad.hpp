// Slicing, and padding, which may also crop and so ends in a slice.
#pragma once

#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"

namespace dagmatch::packs::hlo_to_tf {

struct Slice {
  Dims begin, end, strides, shape;
  /// A bit for each axis that runs to its end, whatever `end` says.
  std::int64_t openEnds = 0;
};

inline Declinable<Slice> readSlice(mlir::Operation *op, Value x) {
  OpReader reader(op);
  DimsRef sizes = reader.shape(x);
  Slice slice{reader.perAxis<"start_indices">(x),
              reader.perAxis<"limit_indices">(x),
              reader.perAxis<"strides">(x),
              {}};
  for (auto [size, begin, end, stride] :
       llvm::zip(sizes, slice.begin, slice.end, slice.strides))
    if (reader.require(stride > 0, "strides must be positive") &&
        reader.require(0 <= begin && begin <= end &&
                           (end <= size || size == dynamicSize),
                       "its bounds are out of range")) {
      slice.shape.push_back(llvm::divideCeilSigned(end - begin, stride));
      // A longer stride picks the same, but overflows in TensorFlow.
      stride = std::min(stride, std::max<std::int64_t>(end - begin, 1));
    }
  reader.requireResultShape(slice.shape);
  reader.requireOneElementType();
  reader.requireKernelRank<"tf.StridedSlice">(rankOf(x), 8);
  return reader.give(slice);
}

inline Value emitSlice(Builder &b, Value x, const Slice &slice) {
  if (rankOf(x) == 0)
    return x;
  return shaped(
      b, "tf.StridedSlice",
      {x, indices(b, slice.begin), indices(b, slice.end),
       indices(b, slice.strides)},
      slice.shape,
      b.getNamedAttr("end_mask", b.getI64IntegerAttr(slice.openEnds)));
}

struct Padding {
  Dims low, high, interior;
};

inline Declinable<Padding> readPadding(mlir::Operation *op, Value x,
                                       Value fill) {
  OpReader reader(op);
  Dims shape(reader.shape(x));
  Padding padding{reader.perAxis<"edge_padding_low">(x),
                  reader.perAxis<"edge_padding_high">(x),
                  reader.perAxis<"interior_padding">(x)};
  reader.require(reader.shape(fill).empty(), "the padding must be a scalar");
  // Bounds every size on the way to the result, so that none can overflow.
  double elements = 1;
  for (auto [size, low, high, gap] :
       llvm::zip(shape, padding.low, padding.high, padding.interior)) {
    reader.require(gap >= 0, "interior_padding has a negative entry");
    reader.require(gap == 0 || isStatic(shapeOf(x)),
                   "interior padding needs a static shape");
    elements *= std::max<std::int64_t>(size, 1) * (double(gap) + 1) +
                std::abs(double(low)) + std::abs(double(high));
    reader.require(elements < 0x1p62, "the shape is too large for TensorFlow");
    if (!reader.verdict() || size == dynamicSize)
      continue;
    size += low + std::max<std::int64_t>(size - 1, 0) * gap + high;
    reader.require(size >= 0, "it crops more than there is");
  }
  reader.requireResultShape(shape);
  reader.requireOneElementType();
  reader.requireKernelRank<"tf.PadV2">(rankOf(x), 6);
  return reader.give(padding);
}

/// Adds the positive amounts in `low` and `high` to the edges.
inline Value padEdges(Builder &b, Value x, Value fill, DimsRef low,
                      DimsRef high) {
  Dims shape(shapeOf(x)), pairs;
  for (auto [size, before, after] : llvm::zip(shape, low, high))
    for (std::int64_t amount : {before, after}) {
      pairs.push_back(std::max<std::int64_t>(amount, 0));
      size += size == dynamicSize ? 0 : pairs.back();
    }
  if (llvm::count(pairs, 0) == std::ssize(pairs))
    return x;
  return shaped(b, "tf.PadV2", {x, indices(b, pairs, {rankOf(x), 2}), fill},
                shape);
}

/// Removes the negative amounts in `low` and `high` from the edges.
inline Value cropEdges(Builder &b, Value x, DimsRef low, DimsRef high) {
  Slice slice{{}, {}, Dims(low.size(), 1), Dims(shapeOf(x))};
  bool crops = false;
  for (auto [axis, size] : llvm::enumerate(slice.shape)) {
    slice.begin.push_back(std::max<std::int64_t>(-low[axis], 0));
    slice.end.push_back(std::min<std::int64_t>(high[axis], 0));
    slice.openEnds |= std::int64_t(high[axis] >= 0) << axis;
    size += size == dynamicSize ? 0 : slice.end.back() - slice.begin.back();
    crops |= low[axis] < 0 || high[axis] < 0;
  }
  return crops ? emitSlice(b, x, slice) : x;
}

inline Value emitPad(Builder &b, Value x, Value fill, Padding padding) {
  for (auto [axis, gap] : llvm::enumerate(padding.interior)) {
    Dims shape(shapeOf(x));
    if (gap == 0 || shape[axis] <= 1)
      continue;
    // Put a gap after each element along the axis, and later crop the last.
    std::int64_t inner = product(DimsRef(shape).drop_front(axis + 1));
    std::int64_t outer = product(DimsRef(shape).take_front(axis + 1));
    x = padEdges(b, reshape(b, x, {outer, 1, inner}), fill, {0, 0, 0},
                 {0, gap, 0});
    shape[axis] *= gap + 1;
    x = reshape(b, x, shape);
    padding.high[axis] -= gap;
  }
  // Padding comes first, since one edge may crop what the other adds.
  x = padEdges(b, x, fill, padding.low, padding.high);
  return cropEdges(b, x, padding.low, padding.high);
}

} // namespace dagmatch::packs::hlo_to_tf
