// Whether an op can lose some of its results and keep its attributes.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"

namespace dagmatch::packs {

/// Whether an attribute of `op` may have an entry for each result, as a
/// sharding or a layout has. Only a flag and those named `harmless` cannot.
inline bool mayDescribeResults(mlir::Operation *op,
                               llvm::ArrayRef<llvm::StringRef> harmless) {
  const auto mayDescribe = [&](mlir::NamedAttribute named) {
    return !llvm::isa<mlir::UnitAttr, mlir::BoolAttr>(named.getValue()) &&
           !llvm::is_contained(harmless, named.getName().getValue());
  };
  return llvm::any_of(op->getRawDictionaryAttrs(), mayDescribe);
}

} // namespace dagmatch::packs
