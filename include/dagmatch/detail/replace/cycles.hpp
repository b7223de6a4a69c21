// Graph regions and unreachable blocks allow use cycles. A rule that looks
// through a producer would move its operand round one for ever.
#pragma once

#include "dagmatch/detail/replace/attempt.hpp"

#include "mlir/IR/RegionKindInterface.h"

namespace dagmatch::detail {

/// Looks for a cycle above the matched producers, among ops of the kinds that
/// were matched. Any other op, such as a register in a feedback loop, would
/// stop the rule.
class CycleSearch {
public:
  DAGMATCH_NOINLINE static bool findsCycle(const Attempt &attempt) {
    mlir::Block *block = attempt.root->getBlock();
    mlir::Region *region = block ? block->getParent() : nullptr;
    mlir::Operation *parent = region ? region->getParentOp() : nullptr;
    if (!parent)
      return false;
    const bool isKnownOrdered =
        block == &region->front() &&
        attempt.rule.orderedParent.load(std::memory_order_relaxed) ==
            parent->getName().getAsOpaquePointer();
    return !isKnownOrdered && searchIn(*region, attempt);
  }

private:
  /// The drivers' own limits end a rule that goes round a longer cycle.
  static constexpr int maxSteps = 32;

  explicit CycleSearch(llvm::ArrayRef<mlir::Operation *> matched)
      : matched(matched) {}

  DAGMATCH_NOINLINE static bool searchIn(mlir::Region &region,
                                         const Attempt &attempt) {
    mlir::Operation *parent = region.getParentOp();
    if (attempt.root->getBlock() == &region.front() &&
        !mlir::mayBeGraphRegion(region)) {
      // With the interface, the kind may differ from region to region.
      if (!parent->getName().hasInterface<mlir::RegionKindInterface>())
        attempt.rule.orderedParent = parent->getName().getAsOpaquePointer();
      return false;
    }
    CycleSearch search(attempt.matched);
    for (mlir::Operation *op : attempt.matched)
      if (op != attempt.root && search.visit(op, 0))
        return true;
    return false;
  }

  DAGMATCH_NOINLINE bool visit(mlir::Operation *op, int depth) {
    if (isListed(llvm::ArrayRef(path, depth), op))
      return true;
    if (++steps > maxSteps)
      return false;
    path[depth] = op;
    for (mlir::OpOperand &operand : op->getOpOperands()) {
      mlir::Operation *producer =
          operand.get() ? operand.get().getDefiningOp() : nullptr;
      if (producer && producer->getNumOperands() > 0 &&
          isOfMatchedKind(producer) && visit(producer, depth + 1))
        return true;
    }
    return false;
  }

  bool isOfMatchedKind(mlir::Operation *op) const {
    for (mlir::Operation *each : matched)
      if (each->getName() == op->getName())
        return true;
    return false;
  }

  llvm::ArrayRef<mlir::Operation *> matched;
  mlir::Operation *path[maxSteps];
  int steps = 0;
};

} // namespace dagmatch::detail
