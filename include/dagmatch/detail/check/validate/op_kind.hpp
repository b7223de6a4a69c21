// All that an op says of itself, but for its operands and its regions' ops.
#pragma once

#include "dagmatch/check/semantics.hpp"

#include <mlir/Interfaces/SideEffectInterfaces.h>

namespace dagmatch::check::detail {

/// Each part is uniqued by the context.
using OpKind = std::array<const void *, 4>;

inline OpKind kindOf(mlir::Operation *op) {
  return {op->getName().getAsOpaquePointer(),
          op->getRawDictionaryAttrs().getAsOpaquePointer(),
          op->getPropertiesAsAttribute().getAsOpaquePointer(),
          mlir::FunctionType::get(op->getContext(), op->getOperandTypes(),
                                  op->getResultTypes())
              .getAsOpaquePointer()};
}

inline llvm::StringRef nameOf(mlir::Operation *op) {
  return op->getName().getStringRef();
}

inline std::string quotedName(mlir::Operation *op) {
  return "'" + nameOf(op).str() + "'";
}

inline bool isConstantOp(mlir::Operation *op) {
  return op && op->hasTrait<mlir::OpTrait::ConstantLike>();
}

inline bool haveSameBlocks(mlir::Region &a, mlir::Region &b) {
  return std::ranges::equal(a, b, [](mlir::Block &x, mlir::Block &y) {
    return x.getArgumentTypes() == y.getArgumentTypes();
  });
}

/// Whether two ops can differ only in their operands, and in the ops of their
/// regions.
inline bool areOfOneKind(mlir::Operation *a, mlir::Operation *b) {
  const auto placeOf = [](mlir::Block *block) {
    return std::distance(block->getParent()->begin(), block->getIterator());
  };
  return a->getName() == b->getName() && kindOf(a) == kindOf(b) &&
         llvm::equal(llvm::map_range(a->getSuccessors(), placeOf),
                     llvm::map_range(b->getSuccessors(), placeOf)) &&
         std::ranges::equal(a->getRegions(), b->getRegions(), haveSameBlocks);
}

inline bool areEqualConstants(mlir::Value a, mlir::Value b) {
  return isConstantOp(a.getDefiningOp()) && isConstantOp(b.getDefiningOp()) &&
         areOfOneKind(a.getDefiningOp(), b.getDefiningOp());
}

/// Whether all that it does is to compute results from its operands.
inline bool onlyComputes(mlir::Operation *op, const Semantics &semantics) {
  return op != &op->getBlock()->back() &&
         (semantics.defines(nameOf(op)) ||
          (op->getNumRegions() == 0 && mlir::isMemoryEffectFree(op)));
}

} // namespace dagmatch::check::detail
