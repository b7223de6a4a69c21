// How a function differs from its snapshot.
#pragma once

#include "dagmatch/detail/check/validate/snapshot.hpp"

#include <llvm/ADT/SetVector.h>

namespace dagmatch::check::detail {

class Changes {
public:
  Changes(const Snapshot &snapshot, mlir::Region &body,
          const Semantics &semantics)
      : snapshot(snapshot), semantics(semantics) {
    align(snapshot.body(), body);
    for (auto [old, now] : kept)
      for (auto [was, is] : llvm::zip(old->getOpOperands(), now->getOperands()))
        if (was.get() != oldValues.lookupOrNull(is) &&
            !areEqualConstants(was.get(), is))
          rewired.emplace_back(&was, is);
  }

  /// Ops that only compute were replaced in one block, and nothing else was.
  bool areLocal() const {
    llvm::SmallPtrSet<mlir::Block *, 2> blocks;
    for (mlir::Operation *op : gone)
      if (!isConstantOp(op))
        blocks.insert(op->getBlock());
    for (mlir::Operation *op : added)
      if (!isConstantOp(op))
        blocks.insert(oldValues.lookup(op->getBlock()));
    for (auto [use, now] : rewired)
      if (mlir::Operation *from = use->get().getDefiningOp();
          !gone.contains(from) || isConstantOp(from))
        blocks.insert(use->getOwner()->getBlock());
    return isAligned && blocks.size() <= 1 &&
           (blocks.empty() || !mayStopHalfway(**blocks.begin()));
  }

  /// Only constants were moved or merged, and dead ops erased.
  bool onlyTidy() const {
    return isAligned && rewired.empty() && llvm::all_of(added, isConstantOp);
  }

  const Snapshot &snapshot;
  /// In the snapshot, and in the function.
  llvm::SetVector<mlir::Operation *> gone, added;
  /// The operands of kept ops that are other values now.
  std::vector<std::pair<mlir::OpOperand *, mlir::Value>> rewired;
  /// From the values and blocks that were kept to those of the snapshot.
  mlir::IRMapping oldValues;

private:
  void align(mlir::Region &before, mlir::Region &after) {
    isAligned &= haveSameBlocks(before, after);
    if (isAligned)
      for (auto [old, now] : llvm::zip_equal(before, after))
        align(old, now);
  }

  void align(mlir::Block &before, mlir::Block &after) {
    oldValues.map(&after, &before);
    oldValues.map(after.getArguments(), before.getArguments());
    auto next = before.begin();
    const auto dropUpTo = [&](mlir::Block::iterator end) {
      for (; next != end; ++next) {
        isAligned &= onlyComputes(&*next, semantics);
        gone.insert(&*next);
      }
    };
    for (mlir::Operation &op : after) {
      mlir::Operation *old = snapshot.copyOf(&op);
      // Drivers reorder constants.
      if (!old || isConstantOp(old) || old->getBlock() != &before ||
          next == before.end() || old->isBeforeInBlock(&*next) ||
          !areOfOneKind(old, &op)) {
        isAligned &= onlyComputes(&op, semantics);
        added.insert(&op);
        continue;
      }
      dropUpTo(old->getIterator());
      ++next;
      kept.emplace_back(old, &op);
      oldValues.map(op.getResults(), old->getResults());
      for (auto [was, is] : llvm::zip(old->getRegions(), op.getRegions()))
        align(was, is);
    }
    dropUpTo(before.end());
  }

  /// Whether a division, say, could have been moved above an assertion.
  bool mayStopHalfway(mlir::Block &block) const {
    const auto mayTrap = [](mlir::Operation *op) {
      return !mlir::isSpeculatable(op);
    };
    return (llvm::any_of(gone, mayTrap) || llvm::any_of(added, mayTrap)) &&
           !llvm::all_of(llvm::drop_end(block), [&](mlir::Operation &op) {
             return onlyComputes(&op, semantics);
           });
  }

  const Semantics &semantics;
  /// The blocks are the same, and so are all ops that do more than compute.
  bool isAligned = true;
  std::vector<std::pair<mlir::Operation *, mlir::Operation *>> kept;
};

} // namespace dagmatch::check::detail
