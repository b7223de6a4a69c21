// Ops that reorder, join or pick elements. Each `read` function checks an op
// against the StableHLO specification; its `emit` function then cannot fail.
#pragma once

#include "dagmatch/rules/hlo_to_tf/compositions.hpp"
#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_sizes.hpp"

namespace dagmatch::packs::hlo_to_tf {

inline Verdict isConstantOf(mlir::Attribute value, Value result) {
  auto elements = llvm::dyn_cast<mlir::ElementsAttr>(value);
  if (!elements || elements.getShapedType() != result.getType())
    return decline("value is not a tensor of the result's type");
  return true;
}

inline Declinable<Dims> readReshape(mlir::Operation *op, Value x) {
  OpReader reader(op);
  DimsRef shape = reader.staticResultShape();
  if (reader.verdict() && tensorOf(x).hasRank()) {
    Dims known(shapeOf(x));
    llvm::erase(known, dynamicSize);
    std::int64_t size = product(shape), factor = product(known);
    reader.require(isStatic(shapeOf(x)) || factor == 0 ? size == factor
                                                       : size % factor == 0,
                   "it changes the number of elements");
  }
  reader.requireOneElementType();
  return reader.give(Dims(shape));
}

inline Declinable<Dims> readPermutation(mlir::Operation *op, Value x) {
  OpReader reader(op);
  DimsRef shape = reader.shape(x);
  Dims permutation = reader.perAxis<"permutation">(x);
  if (reader.areAxes<"permutation">(permutation, x))
    reader.requireResultShape(pick(shape, permutation));
  reader.requireOneElementType();
  return reader.give(permutation);
}

inline Declinable<Dims> readReversedAxes(mlir::Operation *op, Value x) {
  OpReader reader(op);
  reader.requireResultShape(reader.shape(x));
  Dims axes = reader.axes<"dimensions">(x);
  reader.requireOneElementType();
  reader.requireKernelRank<"tf.ReverseV2">(rankOf(x), 8);
  return reader.give(axes);
}

inline Value emitReverse(Builder &b, Value x, const Dims &axes) {
  return axes.empty()
             ? x
             : shaped(b, "tf.ReverseV2", {x, indices(b, axes)}, shapeOf(x));
}

inline Declinable<std::int64_t> readConcatenationAxis(mlir::Operation *op) {
  OpReader reader(op);
  if (op->getNumOperands() == 0)
    return decline("it has no operands");
  Dims shape(reader.shape(op->getOperand(0)));
  auto axis = reader.axis<"dimension">(op->getOperand(0));
  for (Value part : op->getOperands().drop_front()) {
    DimsRef sizes = reader.shape(part);
    reader.require(sizes.size() == shape.size(), "its operands differ in rank");
    for (auto [i, size, total] :
         llvm::zip(llvm::seq<std::int64_t>(0, maxRank), sizes, shape)) {
      if (i != axis) {
        reader.require(mayEqual(size, total), "its operands differ in shape");
        total = size == dynamicSize ? total : size;
      } else if (size == dynamicSize || total == dynamicSize) {
        total = dynamicSize;
      } else {
        reader.require(!llvm::AddOverflow(total, size, total),
                       "the shape is too large for TensorFlow");
      }
    }
  }
  reader.requireResultShape(shape);
  reader.requireOneElementType();
  return reader.give(axis.value_or(0));
}

inline Value emitConcatenate(Builder &b, Value result, mlir::ValueRange parts,
                             std::int64_t axis) {
  // tf.ConcatV2 needs two.
  if (parts.size() == 1)
    return parts.front();
  llvm::SmallVector<Value> operands(parts);
  operands.push_back(index(b, axis));
  return build(b, "tf.ConcatV2", operands, result.getType());
}

struct Gather {
  std::int64_t axis, batchRank;
};

inline Declinable<Gather> readIndexSelect(mlir::Operation *op, Value x,
                                          Value positions) {
  OpReader reader(op);
  DimsRef shape = reader.shape(x), picked = reader.shape(positions);
  std::int64_t axis = reader.axis<"dim">(x).value_or(0);
  std::int64_t batch = reader.integer<"batch_dims">();
  reader.require(batch >= 0 && batch <= std::min(axis, rankOf(positions)),
                 "batch_dims is out of range");
  if (reader.verdict()) {
    reader.require(mayEqual(shape.take_front(batch), picked.take_front(batch)),
                   "its operands differ in their batch sizes");
    reader.requireResultShape(
        join({shape.take_front(axis), picked.drop_front(batch),
              shape.drop_front(axis + 1)}));
  }
  reader.require(isIn(positions, Integer), "the indices must be integers");
  reader.require(elementOf(x) == elementOf(reader.result()),
                 "its operand and result differ in element type");
  return reader.give(Gather{axis, batch});
}

/// XLA clamps an index that is out of range, where tf.GatherV2 fails.
inline Value emitIndexSelect(Builder &b, Value result, Value x, Value positions,
                             const Known &known, Gather gather) {
  positions = asIndices(b, positions, x);
  if (!isBelow(known, shapeOf(x)[gather.axis])) {
    Value size = sizeAlong(b, x, gather.axis, elementOf(positions));
    Value last = apply(b, "tf.Sub", {size, integer(b, size, 1)});
    positions = apply(b, "tf.Minimum", {positions, last});
    positions = apply(b, "tf.Maximum", {positions, integer(b, size, 0)});
  }
  return build(
      b, "tf.GatherV2", {x, positions, index(b, gather.axis)}, result.getType(),
      b.getNamedAttr("batch_dims", b.getI64IntegerAttr(gather.batchRank)));
}

} // namespace dagmatch::packs::hlo_to_tf
