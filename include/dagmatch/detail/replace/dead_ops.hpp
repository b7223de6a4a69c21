// Erases what a rewrite left unused. No driver does so for unregistered ops.
#pragma once

#include "dagmatch/detail/replace/attempt.hpp"

namespace dagmatch::detail {

/// Where a root was, for when it is gone.
struct Place {
  DAGMATCH_INLINE explicit Place(mlir::Operation *root)
      : block(root->getBlock()), following(++root->getIterator()) {}
  mlir::Block *block;
  mlir::Block::iterator following;
};

/// Erases the producers that a root leaves unused, and so on upwards.
class DeadOps {
public:
  DeadOps(const Attempt &attempt, Place root) : attempt(attempt), root(root) {}

  /// Call this before the root changes.
  DAGMATCH_INLINE explicit DeadOps(const Attempt &attempt)
      : DeadOps(attempt, Place(attempt.root)) {
    addProducersOnlyUsedBy(attempt.root);
  }

  /// For a root that has changed already. Each op may be added only once.
  void add(mlir::Operation *op) { worklist.push_back(op); }

  DAGMATCH_NOINLINE void erase() {
    if (attempt.supervisor && attempt.supervisor->keepsProducers)
      return;
    // The replacement may have taken some of them up.
    for (mlir::Operation *&op : worklist)
      op = isUnused(op) ? op : nullptr;
    while (!worklist.empty()) {
      mlir::Operation *op = worklist.pop_back_val();
      if (!op || isHeldByDriver(op) || !isPure(op))
        continue;
      addProducersOnlyUsedBy(op);
      attempt.rewriter->eraseOp(op);
    }
  }

  /// No other op can add them again, so the list needs no set beside it.
  DAGMATCH_INLINE void addProducersOnlyUsedBy(mlir::Operation *user) {
    for (mlir::OpOperand &use : user->getOpOperands()) {
      const mlir::Value value = use.get();
      if (!value || &use != value.getImpl()->use_begin().getOperand())
        continue;
      mlir::Operation *op = soleDefinition(value);
      if (!op || use.getNextOperandUsingThisValue())
        op = llvm::isa<mlir::OpResult>(value) ? producerIfAllUsesAreLike(use)
                                              : nullptr;
      // In a graph region an op may use itself.
      if (op && op != user)
        worklist.push_back(op);
    }
  }

private:
  static DAGMATCH_INLINE bool isUnused(mlir::Operation *op) {
    return op->getNumResults() == 1 ? op->getResult(0).use_empty()
                                    : op->use_empty();
  }

  /// The op whose first use is `use`, if it has no other user.
  DAGMATCH_NOINLINE static mlir::Operation *
  producerIfAllUsesAreLike(mlir::OpOperand &use) {
    mlir::Operation *op = use.get().getDefiningOp();
    bool isFirst = true;
    for (unsigned i = 0; i < op->getNumResults(); ++i)
      for (mlir::OpOperand &each : op->getResult(i).getUses())
        if (each.getOwner() != use.getOwner() ||
            (std::exchange(isFirst, false) && &each != &use))
          return nullptr;
    return op;
  }

  /// MLIR's walk driver holds on to the op after the root, and to each op
  /// around the root or the one after that. In a graph region, any of these may
  /// be a producer.
  bool isHeldByDriver(mlir::Operation *op) const {
    if (op->getBlock() == root.block)
      return op->getIterator() == root.following;
    mlir::Operation *around = root.block ? root.block->getParentOp() : nullptr;
    for (; around; around = around->getParentOp())
      if (around->getBlock() == op->getBlock())
        return op == around || op == around->getNextNode();
    return false;
  }

  DAGMATCH_INLINE bool isPure(mlir::Operation *op) {
    return attempt.rule.pureOps->isKnownPure(op) || isPureAfterAll(op);
  }

  DAGMATCH_NOINLINE bool isPureAfterAll(mlir::Operation *op) {
    // A chain of wrappers is listed, and erased, from its near end.
    const llvm::ArrayRef<mlir::Operation *> listed = attempt.declaredPure;
    for (std::size_t i = 0; i < listed.size(); ++i)
      if (listed[nextDeclared++ % listed.size()] == op)
        return true;
    attempt.rule.pureOps->learn(op);
    return (op->isRegistered() && mlir::wouldOpBeTriviallyDead(op)) ||
           attempt.rule.pureOps->isBoundOnCondition(op);
  }

  const Attempt &attempt;
  Place root;
  llvm::SmallVector<mlir::Operation *> worklist;
  std::size_t nextDeclared = 0;
};

} // namespace dagmatch::detail
