// Commits a `b_Rewrite`, whose function changes the IR itself.
#pragma once

#include "dagmatch/detail/replace/commit.hpp"

#include "llvm/ADT/SmallPtrSet.h"

namespace dagmatch::detail {

/// Tells which producers of a root outlive a user's function.
class ErasureWatch final : public mlir::RewriterBase::ForwardingListener {
public:
  explicit ErasureWatch(const Attempt &attempt)
      : ForwardingListener(attempt.rewriter->getListener()
                               ? attempt.rewriter->getListener()
                               : &nobody()),
        attempt(attempt), outer(attempt.rewriter->getListener()),
        place(attempt.root) {
    for (mlir::OpOperand &operand : attempt.root->getOpOperands())
      if (mlir::Operation *op =
              operand.get() ? operand.get().getDefiningOp() : nullptr;
          op && alive.insert(op).second)
        producers.push_back(op);
    attempt.rewriter->setListener(this);
  }
  ErasureWatch(const ErasureWatch &) = delete;
  ErasureWatch &operator=(const ErasureWatch &) = delete;

  /// Ends the watch.
  void eraseUnusedProducers() {
    attempt.rewriter->setListener(outer);
    DeadOps dead(attempt, place);
    for (mlir::Operation *op : producers)
      if (alive.contains(op))
        dead.add(op);
    dead.erase();
  }

private:
  void notifyOperationErased(mlir::Operation *op) override {
    alive.erase(op);
    // Regions are erased from the inside out.
    if (!place.block && op == holder)
      place = Place(op);
    ForwardingListener::notifyOperationErased(op);
  }

  void notifyBlockErased(mlir::Block *block) override {
    if (block == place.block) {
      holder = block->getParentOp();
      place.block = nullptr;
    }
    ForwardingListener::notifyBlockErased(block);
  }

  /// MLIR 19 forwards to a listener without asking whether there is one.
  static mlir::RewriterBase::Listener &nobody() {
    static mlir::RewriterBase::Listener listener;
    return listener;
  }

  const Attempt &attempt;
  mlir::OpBuilder::Listener *outer;
  Place place;
  /// The op whose block was the place, once that block is gone.
  mlir::Operation *holder = nullptr;
  llvm::SmallVector<mlir::Operation *> producers;
  llvm::SmallPtrSet<mlir::Operation *, 8> alive;
};

/// Leaves the root to `rewrite`, which is the function of a `b_Rewrite`.
inline bool
commitBy(Draft &draft,
         llvm::function_ref<void(mlir::PatternRewriter &)> rewrite) {
  const Attempt &attempt = draft.attempt;
  return draft.passesChecks() &&
         enter(draft, draft.root, [&](mlir::PatternRewriter &rewriter) {
           rewriter.setInsertionPoint(draft.root);
           if (attempt.supervisor && attempt.supervisor->keepsProducers)
             return rewrite(rewriter);
           ErasureWatch watch(attempt);
           rewrite(rewriter);
           watch.eraseUnusedProducers();
         });
}

} // namespace dagmatch::detail
