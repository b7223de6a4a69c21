// Builds TF ops on tensors whose sizes may be known only at run time. Where
// they are static, each function builds a constant in place of a computation.
#pragma once

#include "dagmatch/rules/hlo_to_tf/slice_and_pad.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// A scalar zero of any type.
inline Value zeroOf(Builder &b, mlir::Type element) {
  mlir::Attribute zero = b.getZeroAttr(partOf(element));
  if (isIn(element, Complex))
    zero = b.getArrayAttr({zero, zero});
  return constant(b, mlir::DenseElementsAttr::get(
                         mlir::RankedTensorType::get({}, element), zero));
}

/// A constant of i32 or i64.
inline Value integers(Builder &b, mlir::Type element, DimsRef values,
                      DimsRef shape) {
  if (element.isInteger(64))
    return indices(b, values, shape);
  return constant(b, mlir::DenseElementsAttr::get(
                         mlir::RankedTensorType::get(shape, element),
                         llvm::ArrayRef(llvm::to_vector_of<int>(values))));
}

/// Indices into `x` as i32 or i64, with each that is out of range still so.
inline Value asIndices(Builder &b, Value starts, Value x) {
  if (elementOf(starts).isSignlessInteger(32) &&
      llvm::all_of(shapeOf(x), [](std::int64_t size) {
        return size != dynamicSize && llvm::isInt<31>(size);
      }))
    return starts;
  if (elementOf(starts).isUnsignedInteger(64))
    starts =
        apply(b, "tf.Minimum", {starts, integer(b, starts, llvm::maxIntN(64))});
  return castTo(b, starts, b.getI64Type());
}

/// Picks `positions` along `axis`. The first `batchRank` axes of both pair up.
inline Value gatherAlong(Builder &b, Value x, Value positions,
                         std::int64_t axis, std::int64_t batchRank = 0) {
  DimsRef shape = shapeOf(x);
  return shaped(
      b, "tf.GatherV2", {x, positions, index(b, axis)},
      join({shape.take_front(axis), shapeOf(positions).drop_front(batchRank),
            shape.drop_front(axis + 1)}),
      b.getNamedAttr("batch_dims", b.getI64IntegerAttr(batchRank)));
}

/// The shape of `x`, as a vector of i64.
inline Value shapeVector(Builder &b, Value x) {
  if (isStatic(shapeOf(x)))
    return indices(b, shapeOf(x));
  return build(b, "tf.Shape", x,
               mlir::RankedTensorType::get(rankOf(x), b.getI64Type()));
}

/// The sizes of `x` along `axes`, as a vector of i64.
inline Value sizesAlong(Builder &b, Value x, DimsRef axes) {
  if (Dims sizes = pick(shapeOf(x), axes); isStatic(sizes))
    return indices(b, sizes);
  return gatherAlong(b, shapeVector(b, x), indices(b, axes), 0);
}

/// One size of `x`, as a scalar of i32 or i64.
inline Value sizeAlong(Builder &b, Value x, std::int64_t axis,
                       mlir::Type element) {
  if (std::int64_t size = shapeOf(x)[axis]; size != dynamicSize)
    return integers(b, element, size, {});
  Value shape =
      build(b, "tf.Shape", x, mlir::RankedTensorType::get(rankOf(x), element));
  return gatherAlong(b, shape, index(b, axis), 0);
}

/// 0, 1, and so on below the scalar `limit`, whose value `size` may tell.
inline Value countTo(Builder &b, Value limit, std::int64_t size) {
  return shaped(b, "tf.Range",
                {integer(b, limit, 0), limit, integer(b, limit, 1)}, size);
}

/// As `reshape`, where one size may be dynamic if no other is 0.
inline Value reshapeAround(Builder &b, Value x, DimsRef shape) {
  if (shapeOf(x) == shape)
    return x;
  Dims sizes(shape);
  std::replace(sizes.begin(), sizes.end(), dynamicSize, std::int64_t(-1));
  return shaped(b, "tf.Reshape", {x, indices(b, sizes)}, shape);
}

/// Removes axes of size 1.
inline Value dropAxes(Builder &b, Value x, DimsRef axes) {
  if (axes.empty())
    return x;
  return shaped(b, "tf.Squeeze", x,
                pick(shapeOf(x), otherAxes(rankOf(x), axes)),
                b.getNamedAttr("squeeze_dims", b.getI64ArrayAttr(axes)));
}

/// `scalar` in the shape of `model`.
inline Value spreadLike(Builder &b, Value scalar, Value model) {
  if (rankOf(model) == 0)
    return scalar;
  return shaped(b, "tf.BroadcastTo", {scalar, shapeVector(b, model)},
                shapeOf(model));
}

/// Every `stride`th element along an axis, but for some at each end.
inline Value trimAlong(Builder &b, Value x, std::int64_t axis,
                       std::int64_t front, std::int64_t back,
                       std::int64_t stride = 1) {
  if (front == 0 && back == 0 && stride == 1)
    return x;
  std::int64_t rank = rankOf(x);
  Slice slice{Dims(rank, 0), Dims(rank, 0), Dims(rank, 1), Dims(shapeOf(x)),
              ((1 << rank) - 1) & ~(int(back != 0) << axis)};
  slice.begin[axis] = front;
  slice.end[axis] = -back;
  slice.strides[axis] = stride;
  if (std::int64_t &size = slice.shape[axis]; size != dynamicSize)
    size = llvm::divideCeilSigned(
        std::max<std::int64_t>(size - front - back, 0), stride);
  return emitSlice(b, x, slice);
}

/// As `emitPad`, with interior padding of dynamic shapes too. For those the
/// rank must be below tf.PadV2's limit.
inline Value padAround(Builder &b, Value x, Value fill, Padding padding) {
  if (isStatic(shapeOf(x)))
    return emitPad(b, x, fill, padding);
  for (auto [axis, gap] : llvm::enumerate(padding.interior)) {
    if (gap == 0)
      continue;
    Dims shape(shapeOf(x)), scale(shape.size(), 1);
    Dims none(shape.size() + 1, 0), after = none;
    after[axis + 1] = gap;
    scale[axis] = gap + 1;
    shape[axis] *= shape[axis] == dynamicSize ? 1 : gap + 1;
    Value spaced = padEdges(b, insertAxis(b, x, axis + 1), fill, none, after);
    Value sizes = apply(b, "tf.Mul", {shapeVector(b, x), indices(b, scale)});
    x = trimAlong(b, shaped(b, "tf.Reshape", {spaced, sizes}, shape), axis, 0,
                  std::exchange(gap, 0));
  }
  return emitPad(b, x, fill, padding);
}

/// Pads the edges by a vector of amounts for each, which crop if negative.
inline Value padByVectors(Builder &b, Value x, Value fill, Value low,
                          Value high, DimsRef shape) {
  Value zero = index(b, 0);
  Value pairs = shaped(b, "tf.Pack", {low, high}, {rankOf(x), 2},
                       b.getNamedAttr("axis", b.getI64IntegerAttr(1)));
  Value padded =
      shaped(b, "tf.PadV2", {x, apply(b, "tf.Maximum", {pairs, zero}), fill},
             Dims(rankOf(x), dynamicSize));
  Value first = apply(b, "tf.Maximum", {apply(b, "tf.Neg", low), zero});
  Value sizes = apply(b, "tf.AddV2",
                      {shapeVector(b, x), apply(b, "tf.AddV2", {low, high})});
  return shaped(b, "tf.Slice", {padded, first, sizes}, shape);
}

} // namespace dagmatch::packs::hlo_to_tf
