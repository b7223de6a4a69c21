// A walk that can be resumed from any op, which `Operation::walk` cannot.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"

#include "mlir/IR/Operation.h"

namespace dagmatch::detail {

DAGMATCH_NOINLINE inline mlir::Operation *
firstOpIn(mlir::Region::iterator block, mlir::Region::iterator end) {
  for (; block != end; ++block)
    if (!block->empty())
      return &block->front();
  return nullptr;
}

inline mlir::Operation *firstOpIn(llvm::MutableArrayRef<mlir::Region> regions) {
  for (mlir::Region &region : regions)
    if (mlir::Operation *op = firstOpIn(region.begin(), region.end()))
      return op;
  return nullptr;
}

/// The op after `op` in a pre-order walk of `top`, or null.
inline mlir::Operation *nextInPreorder(mlir::Operation *op,
                                       mlir::Operation *top) {
  mlir::Operation *next = firstOpIn(op->getRegions());
  for (; !next && op != top; op = op->getParentOp()) {
    mlir::Region *region = op->getParentRegion();
    next = op->getNextNode();
    if (!next)
      next = firstOpIn(++op->getBlock()->getIterator(), region->end());
    if (!next)
      next = firstOpIn(op->getParentOp()->getRegions().drop_front(
          region->getRegionNumber() + 1));
  }
  return next;
}

} // namespace dagmatch::detail
