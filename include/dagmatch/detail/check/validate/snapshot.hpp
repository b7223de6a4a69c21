// A function as it was before some step.
#pragma once

#include "dagmatch/detail/check/validate/op_kind.hpp"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/OwningOpRef.h>

namespace dagmatch::check::detail {

struct Snapshot {
  explicit Snapshot(mlir::Operation *function)
      : copy(function->clone(copies)), fingerprint(function) {}

  mlir::Region &body() const { return copy.get()->getRegion(0); }

  /// What `op` was, if it was there. An address may have been used again, so
  /// this is only a hint.
  mlir::Operation *copyOf(mlir::Operation *op) const {
    mlir::Operation *old = copies.lookupOrNull(op);
    return old && old->getName() == op->getName() ? old : nullptr;
  }

  mlir::IRMapping copies;
  mlir::OwningOpRef<mlir::Operation *> copy;
  mlir::OperationFingerPrint fingerprint;
};

} // namespace dagmatch::check::detail
