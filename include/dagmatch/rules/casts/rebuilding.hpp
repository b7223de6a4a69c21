// Rebuilds the op beside a cast with another type, if it will still verify.
#pragma once

#include "dagmatch/dagmatch.hpp"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/CheckedArithmetic.h"

namespace dagmatch::packs::casts {

inline bool canCast(mlir::Type from, mlir::Type to) {
  return from == to || mlir::tensor::CastOp::areCastCompatible(from, to) ||
         mlir::memref::CastOp::areCastCompatible(from, to);
}

inline mlir::Value castTo(mlir::ImplicitLocOpBuilder &builder,
                          mlir::Value value, mlir::Type type) {
  if (value.getType() == type)
    return value;
  const mlir::StringAttr name = builder.getStringAttr(
      llvm::isa<mlir::TensorType>(type) ? "tensor.cast" : "memref.cast");
  return static_cast<mlir::OpBuilder &>(builder)
      .create(builder.getLoc(), name, value, type)
      ->getResult(0);
}

inline mlir::Operation *cloneWith(mlir::OpBuilder &builder, mlir::Operation *op,
                                  mlir::Value operand,
                                  mlir::Value replacement) {
  mlir::Operation *clone = builder.clone(*op);
  clone->replaceUsesOfWith(operand, replacement);
  return clone;
}

/// An op that verifies on a destination of any shape, and returns that type.
template <PatternLike Destination>
constexpr auto writesInto(const Destination &destination) {
  return m_AnyOf(m_Op<mlir::tensor::InsertOp>(_, destination, m_Rest),
                 m_Op<"linalg.fill">(_, destination));
}

/// A copy of an op that `writesInto` matches.
inline mlir::Value cloneOnto(mlir::OpBuilder &builder, mlir::Operation *op,
                             mlir::Value destination) {
  mlir::Operation *clone = builder.clone(*op);
  clone->setOperand(1, destination);
  clone->getResult(0).setType(destination.getType());
  return clone->getResult(0);
}

/// Whether nothing static puts `slice`, with these sizes, outside `source`.
inline bool isInBounds(mlir::tensor::ExtractSliceOp slice,
                       llvm::ArrayRef<int64_t> sizes, mlir::Type source) {
  constexpr auto isDynamic = mlir::ShapedType::isDynamic;
  for (const auto [extent, offset, size, stride] : llvm::zip_equal(
           llvm::cast<mlir::ShapedType>(source).getShape(),
           slice.getStaticOffsets(), sizes, slice.getStaticStrides())) {
    if (isDynamic(extent))
      continue;
    // kDynamic is negative, so it passes this test.
    if (offset >= extent || size > extent)
      return false;
    if (isDynamic(offset) || isDynamic(size) || isDynamic(stride))
      continue;
    const auto last = llvm::checkedMulAdd(size - 1, stride, offset);
    if (!last || *last < 0 || *last >= extent)
      return false;
  }
  return true;
}

// A tensor.empty or tensor.extract_slice has one size operand for each dynamic
// dimension of its result, in order.

inline mlir::MutableOperandRange sizeOperands(mlir::Operation *op) {
  if (auto slice = llvm::dyn_cast<mlir::tensor::ExtractSliceOp>(op))
    return slice.getSizesMutable();
  return mlir::MutableOperandRange(op);
}

/// For each size operand of `op`, what `type` states in its place.
inline llvm::SmallVector<int64_t> statedSizes(mlir::Operation *op,
                                              mlir::Type type) {
  llvm::SmallVector<int64_t> stated;
  for (const auto [before, after] : llvm::zip_equal(
           llvm::cast<mlir::ShapedType>(op->getResult(0).getType()).getShape(),
           llvm::cast<mlir::ShapedType>(type).getShape()))
    if (mlir::ShapedType::isDynamic(before))
      stated.push_back(after);
  return stated;
}

inline llvm::SmallVector<int64_t>
staticSizesAs(mlir::tensor::ExtractSliceOp slice, mlir::Type type) {
  const llvm::SmallVector<int64_t> stated = statedSizes(slice, type);
  llvm::SmallVector<int64_t> sizes(slice.getStaticSizes());
  const int64_t *next = stated.begin();
  for (int64_t &size : sizes)
    if (mlir::ShapedType::isDynamic(size))
      size = *next++;
  return sizes;
}

/// Whether the size operands of `op` are the constants that `type` states.
inline Verdict hasSizesOf(mlir::Operation *op, mlir::Type type) {
  for (const auto [operand, stated] : llvm::zip_equal(
           mlir::OperandRange(sizeOperands(op)), statedSizes(op, type)))
    if (!mlir::ShapedType::isDynamic(stated) &&
        !mlir::isConstantIntValue(operand, stated))
      return decline("only the cast checks one of the sizes");
  if (auto slice = llvm::dyn_cast<mlir::tensor::ExtractSliceOp>(op);
      slice &&
      !isInBounds(slice, staticSizesAs(slice, type), slice.getSourceType()))
    return decline("the slice is out of bounds");
  return true;
}

/// A copy of an op that `hasSizesOf(type)`, with those sizes static.
inline mlir::Value cloneAs(mlir::OpBuilder &builder, mlir::Operation *op,
                           mlir::Type type) {
  llvm::SmallVector<mlir::Value> dynamic;
  for (const auto [operand, stated] : llvm::zip_equal(
           mlir::OperandRange(sizeOperands(op)), statedSizes(op, type)))
    if (mlir::ShapedType::isDynamic(stated))
      dynamic.push_back(operand);
  mlir::Operation *clone = builder.clone(*op);
  sizeOperands(clone).assign(dynamic);
  if (auto slice = llvm::dyn_cast<mlir::tensor::ExtractSliceOp>(clone))
    slice.setStaticSizes(staticSizesAs(slice, type));
  clone->getResult(0).setType(type);
  return clone->getResult(0);
}

} // namespace dagmatch::packs::casts
