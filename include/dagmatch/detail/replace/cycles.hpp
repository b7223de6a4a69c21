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
    if (!mayHaveCycles(attempt))
      return false;
    CycleSearch search(attempt.matched);
    return llvm::any_of(attempt.matched, [&](mlir::Operation *op) {
      return op != attempt.root && search.visit(op, 0);
    });
  }

private:
  /// The drivers' own limits end a rule that goes round a longer cycle.
  static constexpr int maxSteps = 32;

  explicit CycleSearch(llvm::ArrayRef<mlir::Operation *> matched)
      : matched(matched) {}

  static bool mayHaveCycles(const Attempt &attempt) {
    mlir::Block *block = attempt.root->getBlock();
    mlir::Region *region = block ? block->getParent() : nullptr;
    mlir::Operation *parent = region ? region->getParentOp() : nullptr;
    if (!parent || block != &region->front())
      return parent;
    const void *name = parent->getName().getAsOpaquePointer();
    std::atomic<const void *> &known = attempt.rule.orderedParent;
    if (known.load(std::memory_order_relaxed) == name)
      return false;
    if (!parent->isRegistered() || llvm::isa<mlir::RegionKindInterface>(parent))
      return mlir::mayBeGraphRegion(*region);
    known.store(name, std::memory_order_relaxed);
    return false;
  }

  DAGMATCH_NOINLINE bool visit(mlir::Operation *op, int depth) {
    if (llvm::is_contained(llvm::ArrayRef(path, depth), op))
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
    return llvm::any_of(matched, [&](mlir::Operation *each) {
      return each->getName() == op->getName();
    });
  }

  llvm::ArrayRef<mlir::Operation *> matched;
  mlir::Operation *path[maxSteps];
  int steps = 0;
};

} // namespace dagmatch::detail
