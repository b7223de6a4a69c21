// Erases what a rewrite left unused. No driver does so for unregistered ops.
#pragma once

#include "dagmatch/support/symbol.hpp"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace dagmatch::detail {

/// Where a root was, for when it is gone.
struct Place {
  DAGMATCH_INLINE explicit Place(mlir::Operation *root)
      : block(root->getBlock()), following(++root->getIterator()) {}
  mlir::Block *block;
  mlir::Block::iterator following;
};

/// The producers of a root's operands.
class DeadOps {
public:
  DAGMATCH_COLD DeadOps(Place root, const Symbols &ofBinding,
                        const Symbols &ofPattern)
      : parent(root.block ? root.block->getParentOp() : nullptr),
        following(root.following), ofBinding(ofBinding), ofPattern(ofPattern) {}

  DAGMATCH_COLD void addProducer(mlir::Value value) {
    if (mlir::Operation *op = value ? value.getDefiningOp() : nullptr;
        op && candidates.insert(op).second)
      worklist.push_back(op);
  }

  DAGMATCH_COLD void addProducersOf(mlir::Operation *user) {
    for (unsigned i = 0; i < user->getNumOperands(); ++i)
      addProducer(user->getOperand(i));
  }

  /// For an op that someone else has erased.
  void forget(mlir::Operation *op) {
    candidates.erase(op);
    // Regions are erased from the inside out.
    if (op == parent)
      parent = op->getParentOp();
  }

  /// Erases each producer that is pure and unused, and so on upwards.
  DAGMATCH_COLD void erase(mlir::RewriterBase &rewriter) {
    while (!worklist.empty()) {
      mlir::Operation *op = worklist.pop_back_val();
      if (!candidates.erase(op) || !op->use_empty() || !isErasable(op))
        continue;
      addProducersOf(op);
      rewriter.eraseOp(op);
    }
  }

private:
  bool isErasable(mlir::Operation *op) const {
    // In a graph region a producer may hold the root, or be the op that the
    // walk driver visits next.
    if (op->getIterator() == following || (parent && op->isAncestor(parent)))
      return false;
    return ofPattern.declaresPure(op) || ofBinding.declaresPure(op) ||
           (op->isRegistered() && mlir::wouldOpBeTriviallyDead(op));
  }

  mlir::Operation *parent;
  mlir::Block::iterator following;
  const Symbols &ofBinding;
  const Symbols &ofPattern;
  llvm::SmallVector<mlir::Operation *> worklist;
  llvm::SmallPtrSet<mlir::Operation *, 8> candidates;
};

/// Tells `DeadOps` what a user's function erases, while it is in scope.
DAGMATCH_ON_DEMAND
class ErasureWatch final : public mlir::RewriterBase::ForwardingListener {
public:
  ErasureWatch(mlir::RewriterBase &rewriter, DeadOps &dead)
      : ForwardingListener(rewriter.getListener() ? rewriter.getListener()
                                                  : &nobody()),
        rewriter(rewriter), outer(rewriter.getListener()), dead(dead) {
    rewriter.setListener(this);
  }
  ErasureWatch(const ErasureWatch &) = delete;
  ErasureWatch &operator=(const ErasureWatch &) = delete;
  ~ErasureWatch() override { rewriter.setListener(outer); }

  void notifyOperationErased(mlir::Operation *op) override {
    dead.forget(op);
    ForwardingListener::notifyOperationErased(op);
  }

private:
  static mlir::RewriterBase::Listener &nobody() {
    static mlir::RewriterBase::Listener listener;
    return listener;
  }

  mlir::RewriterBase &rewriter;
  mlir::OpBuilder::Listener *outer;
  DeadOps &dead;
};

} // namespace dagmatch::detail
