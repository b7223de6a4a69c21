// Builds TF ops by name, with their result types worked out, for the mappings
// that take more than one op. A step that would change nothing builds nothing.
#pragma once

#include "dagmatch/rules/hlo_to_tf/tf_types.hpp"

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace dagmatch::packs::hlo_to_tf {

using Builder = mlir::ImplicitLocOpBuilder;
using mlir::Value;
using Values = llvm::SmallVector<Value>;

/// The highest rank at which TensorFlow's kernels broadcast any way they are
/// asked. Past it, only a few runs of axes may be expanded or kept.
inline constexpr std::int64_t maxBroadcastRank = 5;
inline constexpr std::int64_t maxSelectRank = 8;

inline Value build(Builder &b, llvm::StringRef name, mlir::ValueRange operands,
                   mlir::Type type,
                   llvm::ArrayRef<mlir::NamedAttribute> attributes = {}) {
  mlir::OperationState state(b.getLoc(), name, operands, type, attributes);
  return static_cast<mlir::OpBuilder &>(b).create(state)->getResult(0);
}

/// An op that gives elements like those of its first operand, in a new shape.
inline Value shaped(Builder &b, llvm::StringRef name, mlir::ValueRange operands,
                    DimsRef shape,
                    llvm::ArrayRef<mlir::NamedAttribute> attributes = {}) {
  return build(b, name, operands,
               mlir::RankedTensorType::get(shape, elementOf(operands[0])),
               attributes);
}

/// An op that broadcasts its operands. By default it gives the element type of
/// the last one.
inline Value apply(Builder &b, llvm::StringRef name, mlir::ValueRange operands,
                   mlir::Type element = {}) {
  if (!element)
    element = elementOf(operands.back());
  std::optional<Dims> shape = Dims();
  for (Value operand : operands)
    shape = shape && tensorOf(operand).hasRank()
                ? broadcastShapes(*shape, shapeOf(operand))
                : std::nullopt;
  if (!shape)
    return build(b, name, operands, mlir::UnrankedTensorType::get(element));
  return build(b, name, operands, mlir::RankedTensorType::get(*shape, element));
}

inline Value test(Builder &b, llvm::StringRef name, Value x, Value y) {
  return apply(b, name, {x, y}, b.getI1Type());
}

/// Past tf.SelectV2's rank, the operands must be scalars or have one shape.
inline Value select(Builder &b, Value condition, Value ifTrue, Value ifFalse) {
  Values operands = {condition, ifTrue, ifFalse};
  Value model = *llvm::max_element(
      operands, [](Value p, Value q) { return rankOf(p) < rankOf(q); });
  if (rankOf(model) <= maxSelectRank)
    return apply(b, "tf.SelectV2", operands);
  auto sizes = mlir::RankedTensorType::get(rankOf(model), b.getI64Type());
  for (Value &operand : operands)
    if (tensorOf(operand).hasRank() && rankOf(operand) == 0)
      operand =
          shaped(b, "tf.BroadcastTo",
                 {operand, build(b, "tf.Shape", model, sizes)}, shapeOf(model));
  return apply(b, "tf.Select", operands);
}

inline Value constant(Builder &b, mlir::DenseElementsAttr value) {
  return build(b, "tf.Const", {}, value.getType(),
               b.getNamedAttr("value", value));
}

/// A scalar of the integer type of `like`.
inline Value integer(Builder &b, Value like, std::uint64_t value) {
  auto type = mlir::RankedTensorType::get({}, elementOf(like));
  return constant(b, mlir::DenseElementsAttr::get(
                         type, llvm::APInt(widthOf(elementOf(like)), value)));
}

/// A scalar of the float type of `like`.
inline Value real(Builder &b, Value like, double value) {
  auto type = mlir::RankedTensorType::get({}, elementOf(like));
  return constant(b, mlir::DenseElementsAttr::get(
                         type, b.getFloatAttr(elementOf(like), value)));
}

inline Value indices(Builder &b, DimsRef values, DimsRef shape) {
  return constant(
      b, mlir::DenseElementsAttr::get(
             mlir::RankedTensorType::get(shape, b.getI64Type()), values));
}

inline Value indices(Builder &b, DimsRef values) {
  return indices(b, values, {std::ssize(values)});
}

inline Value index(Builder &b, std::int64_t value) {
  return indices(b, value, {});
}

/// `x` with the type of `model`, whose shape may be more or less precise.
inline Value castLike(Builder &b, Value x, Value model) {
  return x.getType() == model.getType()
             ? x
             : build(b, "tf.Cast", x, model.getType());
}

/// Between integer types this keeps the low bits, as in C++.
inline Value castTo(Builder &b, Value x, mlir::Type element) {
  return elementOf(x) == element ? x : apply(b, "tf.Cast", x, element);
}

/// Several kernels lack the 16-bit floats, and others round each step to them.
inline Value inWideFloat(Builder &b, Value x) {
  return isIn(x, NarrowFloat) ? castTo(b, x, b.getF32Type()) : x;
}

inline Value bitcastTo(Builder &b, Value x, mlir::Type element) {
  return apply(b, "tf.Bitcast", x, element);
}

inline Value reshape(Builder &b, Value x, DimsRef shape) {
  if (tensorOf(x).hasRank() && shapeOf(x) == shape)
    return x;
  return shaped(b, "tf.Reshape", {x, indices(b, shape)}, shape);
}

inline Value insertAxis(Builder &b, Value x, std::int64_t axis) {
  DimsRef shape = shapeOf(x);
  return shaped(b, "tf.ExpandDims", {x, index(b, axis)},
                join({shape.take_front(axis), 1, shape.drop_front(axis)}));
}

inline Value transpose(Builder &b, Value x, DimsRef permutation) {
  if (llvm::is_sorted(permutation))
    return x;
  return shaped(b, "tf.Transpose", {x, indices(b, permutation)},
                pick(shapeOf(x), permutation));
}

inline Value broadcastTo(Builder &b, Value x, DimsRef shape) {
  if (shapeOf(x) == shape)
    return x;
  return shaped(b, "tf.BroadcastTo", {x, indices(b, shape)}, shape);
}

} // namespace dagmatch::packs::hlo_to_tf
