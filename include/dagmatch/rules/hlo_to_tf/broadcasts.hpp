// Broadcasts and iota. Each `read` function checks an op against the StableHLO
// specification; its `emit` function then cannot fail.
#pragma once

#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"

namespace dagmatch::packs::hlo_to_tf {

inline Declinable<Dims> readBroadcastSizes(mlir::Operation *op, Value x) {
  OpReader reader(op);
  Dims sizes = reader.list<"broadcast_sizes">();
  reader.require(llvm::all_of(sizes, [](std::int64_t n) { return n >= 0; }),
                 "broadcast_sizes has a negative entry");
  reader.requireOneElementType();
  reader.requireRanked(reader.result());
  reader.requireResultShape(join({sizes, reader.shape(x)}));
  return reader.give(sizes);
}

/// The sizes are those of new leading axes.
inline Value emitBroadcast(Builder &b, Value x, const Dims &sizes) {
  Dims shape = join({sizes, shapeOf(x)});
  if (isStatic(shape))
    return broadcastTo(b, x, shape);
  Value own = build(b, "tf.Shape", x,
                    mlir::RankedTensorType::get(rankOf(x), b.getI64Type()));
  Value whole = shaped(b, "tf.ConcatV2", {indices(b, sizes), own, index(b, 0)},
                       std::ssize(shape));
  return shaped(b, "tf.BroadcastTo", {x, whole}, shape);
}

struct Broadcast {
  /// The axis of the result that each axis of the operand becomes.
  Dims axes;
  Dims shape;
};

inline Declinable<Broadcast> readBroadcastInDim(mlir::Operation *op, Value x) {
  OpReader reader(op);
  DimsRef from = reader.shape(x), to = reader.staticResultShape();
  Dims axes = reader.perAxis<"broadcast_dimensions">(x);
  if (reader.areAxes<"broadcast_dimensions">(axes, reader.result()))
    for (auto [size, axis] : llvm::zip(from, axes))
      reader.require(size == 1 || mayEqual(size, to[axis]),
                     "the result's shape does not follow from the operands");
  reader.requireOneElementType();
  if (!isStatic(from))
    reader.requireKernelRank<"tf.BroadcastTo">(std::ssize(to),
                                               maxBroadcastRank);
  return reader.give(Broadcast{axes, Dims(to)});
}

inline Value emitBroadcastInDim(Builder &b, Value x,
                                const Broadcast &broadcast) {
  const auto &[axes, shape] = broadcast;
  if (axes.empty())
    return broadcastTo(b, x, shape);

  // TensorFlow aligns axes from the right and keeps their order.
  Dims order = sortingOrder(axes);
  Dims aligned(shape.size(), 1);
  for (auto [size, axis] : llvm::zip(shapeOf(x), axes))
    aligned[axis] = size;
  x = transpose(b, x, order);
  std::int64_t first = axes[order.front()];
  if (isStatic(aligned))
    x = reshape(b, x,
                DimsRef(aligned).drop_front(aligned == shape ? 0 : first));
  else
    for (std::int64_t axis : otherAxes(std::ssize(shape), axes))
      if (axis > first)
        x = insertAxis(b, x, axis - first);

  // Past the kernel's limit, expand one axis at a time.
  if (std::ssize(shape) > maxBroadcastRank)
    for (std::int64_t axis = std::ssize(shape) - 1; axis > first; --axis)
      if (std::exchange(aligned[axis], shape[axis]) != shape[axis])
        x = broadcastTo(b, x, DimsRef(aligned).drop_front(first));
  return broadcastTo(b, x, shape);
}

inline Declinable<Broadcast> readIota(mlir::Operation *op) {
  OpReader reader(op);
  DimsRef shape = reader.staticResultShape();
  auto axis = reader.axis<"iota_dimension">(reader.result());
  reader.require(isIn(reader.result(), Numeric), "it cannot count in i1");
  return reader.give(Broadcast{{axis.value_or(0)}, Dims(shape)});
}

/// tf.Range lacks most types, and in a float type it would add up errors.
inline Value emitIota(Builder &b, Value result, const Broadcast &broadcast) {
  std::int64_t size = broadcast.shape[broadcast.axes.front()];
  Value range =
      shaped(b, "tf.Range", {index(b, 0), index(b, size), index(b, 1)}, size);
  return emitBroadcastInDim(b, castTo(b, range, elementOf(result)), broadcast);
}

} // namespace dagmatch::packs::hlo_to_tf
