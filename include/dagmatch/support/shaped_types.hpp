// Quick questions about a type that may be a tensor or a vector.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"

namespace dagmatch::helpers {

/// The element type of a shaped type, or the type itself.
inline mlir::Type elementTypeOf(mlir::Type type) {
  // The class is five times quicker to ask than the interface.
  if (llvm::isa<mlir::RankedTensorType>(type))
    return llvm::cast<mlir::RankedTensorType>(type).getElementType();
  return llvm::isa<mlir::IntegerType>(type) ? type
                                            : mlir::getElementTypeOrSelf(type);
}

/// The dimensions of a ranked tensor or a vector.
inline std::optional<llvm::ArrayRef<std::int64_t>> shapeOf(mlir::Type type) {
  if (llvm::isa<mlir::RankedTensorType>(type))
    return llvm::cast<mlir::RankedTensorType>(type).getShape();
  if (auto vector = llvm::dyn_cast<mlir::VectorType>(type))
    return vector.getShape();
  return std::nullopt;
}

/// Nothing unless `type` is a tensor or vector that states its sizes, or has
/// one of zero.
inline std::optional<std::int64_t> elementCountOf(mlir::Type type) {
  const auto shape = shapeOf(type);
  if (shape && llvm::is_contained(*shape, 0))
    return 0;
  auto vector = llvm::dyn_cast<mlir::VectorType>(type);
  if (!shape || (vector && vector.isScalable()))
    return std::nullopt;
  std::int64_t count = 1;
  for (const std::int64_t size : *shape)
    if (size < 0 || llvm::MulOverflow(count, size, count))
      return std::nullopt;
  return count;
}

} // namespace dagmatch::helpers
