// gather and dynamic_slice, which move each slice to lie within the operand.
#pragma once

#include "dagmatch/rules/hlo_to_tf/index_map.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// Whether `vector` is a list of this many integers.
inline bool isIndexVector(Value vector, std::int64_t size) {
  return isIn(vector, Integer) && shapeOf(vector) == DimsRef(size);
}

struct Gathering {
  IndexMap map;
  /// The size of a slice along each axis of the operand, and the result's
  /// shape.
  Dims sizes, shape;
};

/// `sizeVector` is the operand of a dynamic_gather, and null for a gather.
inline Declinable<Gathering> readGather(mlir::Operation *op, Value x,
                                        Value starts,
                                        std::optional<Value> sizeVector) {
  OpReader reader(op);
  IndexMap map = readIndexMap<"dimension_numbers">(
      reader,
      {"gather", "offset_dims", "collapsed_slice_dims", "operand_batching_dims",
       "start_indices_batching_dims", "start_index_map"},
      x, starts, reader.result());
  reader.require(elementOf(x) == elementOf(reader.result()),
                 "its operand and result differ in element type");
  Dims sizes =
      sizeVector ? Dims(rankOf(x), 1) : reader.perAxis<"slice_sizes">(x);
  if (sizeVector)
    reader.require(isIndexVector(*sizeVector, rankOf(x)),
                   "slice_sizes needs one entry for each dimension");
  if (!reader.verdict())
    return reader.verdict();

  Dims shape(shapeOf(reader.result()));
  for (auto [size, limit, window] :
       llvm::zip(sizes, shapeOf(x), map.windowAxisOf)) {
    if (window == IndexMap::none) {
      reader.require(isEmpty(reader.result()) || (size == 1 && limit != 0),
                     "a collapsed dimension must have a slice of one element");
    } else if (sizeVector) {
      size = shape[window];
    } else {
      reader.require(size >= 0 && mayEqual(size, shape[window]) &&
                         (size <= limit || limit == dynamicSize),
                     "slice_sizes does not fit the operand or the result");
      shape[window] = size;
    }
  }
  if (llvm::is_contained(shape, 0))
    reader.requireStaticResult();
  requireCoordinates(reader, starts, map);
  return reader.give(Gathering{map, sizes, shape});
}

/// Puts in order the axes of `x`, which belong at `targets`.
inline Value arrange(Builder &b, Value x, DimsRef targets) {
  return transpose(b, x, sortingOrder(targets));
}

/// For one start along an axis that is collapsed, with all others whole.
inline Value gatherOneAxis(Builder &b, Value x, Value starts,
                           const IndexMap &map) {
  if (map.vectorAxis < rankOf(starts))
    starts = dropAxes(b, starts, map.vectorAxis);
  starts = clampStarts(b, starts, x, map.startAxes, 1);
  Dims points = otherAxes(rankOf(starts), map.batchPoints);
  Dims rest = otherAxes(rankOf(x), map.batchAxes);
  std::int64_t at = llvm::find(rest, map.startAxes.front()) - rest.begin();
  std::int64_t batchRank = std::ssize(map.batchAxes);
  Value gathered =
      gatherAlong(b, transpose(b, x, join({map.batchAxes, rest})),
                  transpose(b, starts, join({map.batchPoints, points})),
                  batchRank + at, batchRank);
  return arrange(b, gathered,
                 join({pick(map.pointAxes, map.batchPoints),
                       map.windowAxesOf(DimsRef(rest).take_front(at)),
                       pick(map.pointAxes, points),
                       map.windowAxesOf(DimsRef(rest).drop_front(at))}));
}

inline Value emitGather(Builder &b, Value result, Value x, Value starts,
                        std::optional<Value> sizeVector,
                        const Gathering &gather) {
  const IndexMap &map = gather.map;
  if (llvm::is_contained(gather.shape, 0))
    return spreadLike(b, zeroOf(b, elementOf(x)), result);
  starts = asIndices(b, starts, x);
  if (map.startAxes.size() == 1 && map.partAxes.empty() &&
      map.windowAxesOf(map.startAxes).empty())
    return gatherOneAxis(b, x, starts, map);

  auto sizesAt = [&](Value positions) {
    return gatherAlong(b, castTo(b, *sizeVector, b.getI64Type()), positions, 0);
  };
  starts = startsLast(b, starts, map);
  if (!map.startAxes.empty())
    starts = clampStarts(b, starts, x, map.startAxes,
                         pick(gather.sizes, map.startAxes),
                         [&] { return sizesAt(indices(b, map.startAxes)); });
  Value coordinates =
      coordinatesOf(b, starts, map, gather.shape,
                    [&](std::int64_t axis) { return sizesAt(index(b, axis)); });
  return arrange(b,
                 gatherAt(b, transpose(b, x, map.operandOrder()), coordinates),
                 map.sliceOrder());
}

/// Checks one scalar start for each axis, for a slice of `sizes`.
inline void requireStarts(OpReader &reader, Value x, mlir::ValueRange starts,
                          DimsRef sizes) {
  reader.require(starts.size() == reader.shape(x).size() &&
                     sizes.size() == starts.size(),
                 "it needs a start and a size for each dimension");
  for (Value start : starts)
    reader.require(isIn(start, Integer) && reader.shape(start).empty() &&
                       start.getType() == starts.front().getType(),
                   "the starts must be integer scalars of one type");
  for (auto [size, limit] : llvm::zip(sizes, shapeOf(x)))
    reader.require(limit == dynamicSize || size <= limit,
                   "a slice is larger than the operand");
  reader.require(elementOf(x) == elementOf(reader.result()),
                 "its operand and result differ in element type");
}

inline Declinable<Dims> readDynamicSlice(mlir::Operation *op, Value x,
                                         mlir::ValueRange starts) {
  OpReader reader(op);
  Dims sizes = reader.perAxis<"slice_sizes">(x);
  reader.require(llvm::all_of(sizes, [](std::int64_t n) { return n >= 0; }),
                 "slice_sizes has a negative entry");
  requireStarts(reader, x, starts, sizes);
  reader.requireResultShape(sizes);
  reader.requireKernelRank<"tf.Slice">(rankOf(x), 8);
  return reader.give(sizes);
}

inline Value pack(Builder &b, mlir::ValueRange scalars) {
  return shaped(b, "tf.Pack", scalars, std::int64_t(scalars.size()),
                b.getNamedAttr("axis", b.getI64IntegerAttr(0)));
}

inline Value emitDynamicSlice(Builder &b, Value x, mlir::ValueRange starts,
                              const Dims &sizes) {
  if (shapeOf(x) == DimsRef(sizes))
    return x;
  Value first = clampStarts(b, asIndices(b, pack(b, starts), x), x,
                            otherAxes(rankOf(x)), sizes);
  return shaped(b, "tf.Slice",
                {x, first, integers(b, elementOf(first), sizes, rankOf(x))},
                sizes);
}

} // namespace dagmatch::packs::hlo_to_tf
