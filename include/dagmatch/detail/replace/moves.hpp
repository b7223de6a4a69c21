// Moving the blocks of a matched region into a new op, or inlining them.
#pragma once

#include "dagmatch/detail/replace/draft.hpp"
#include "dagmatch/detail/support/preorder.hpp"
#include "dagmatch/pattern/regions.hpp"

#include "mlir/IR/RegionKindInterface.h"

namespace dagmatch::detail {

/// Whether `holds` for each use in `region`, at any depth.
bool allUsesIn(mlir::Region &region, const auto &holds) {
  for (mlir::Operation &top : region.getOps())
    for (mlir::Operation *op = &top; op; op = nextInPreorder(op, &top))
      for (mlir::OpOperand &use : op->getOpOperands())
        if (use.get() && !holds(use))
          return false;
  return true;
}

/// Whether each op of `region` comes after those that it uses, as is needed
/// outside a graph region.
inline bool isInOrder(mlir::Region &region) {
  if (!mlir::mayBeGraphRegion(region))
    return true;
  for (mlir::Operation &op : region.getOps())
    for (unsigned i = 0; i < op.getNumResults(); ++i)
      for (mlir::OpOperand &use : op.getResult(i).getUses())
        if (mlir::Operation *user =
                op.getBlock()->findAncestorOpInBlock(*use.getOwner());
            user && !op.isBeforeInBlock(user))
          return false;
  return true;
}

/// Adds a move of `region` to `draft`; null if it may not take that. Blocks
/// that anything but the root owns would be missed by their owner.
inline Move *addMove(Draft &draft, mlir::Region *region) {
  mlir::Operation *root = draft.root;
  if (!region || !root->isAncestor(region->getParentOp()))
    draft.decline("only a region under the root can be moved");
  for (const Move &other : draft.moves->list)
    if (region &&
        (other.source->isAncestor(region) || region->isAncestor(other.source)))
      draft.decline("a region can be moved only once");
  if (draft.declined())
    return nullptr;
  for (mlir::Block &block : *region)
    draft.checkConvertible(block);
  // A region deeper in the root may use the values of the regions around it.
  const auto survives = [&](mlir::OpOperand &use) {
    mlir::Region *home = use.get().getParentRegion();
    return !home || region->isAncestor(home) ||
           !root->isAncestor(home->getParentOp());
  };
  if (region->getParentOp() != root && !allUsesIn(*region, survives))
    draft.decline("a moved region would use a value from inside the root");
  if (draft.declined())
    return nullptr;
  draft.moves->list.push_back({region});
  return &draft.moves->list.back();
}

/// Adds a move of the ops of `block` to where the next new op would go. Returns
/// what the block yields.
inline llvm::SmallVector<mlir::Value>
inlineBlock(Draft &draft, mlir::Block *block,
            llvm::ArrayRef<mlir::Value> arguments) {
  draft.checkUsable(arguments);
  Move *move = addMove(draft, block->getParent());
  if (!move)
    return {};
  mlir::Operation *terminator = terminatorOf(block);
  if (!terminator || !block->getParent()->hasOneBlock() ||
      terminator->getNumSuccessors() != 0 || !terminator->use_empty() ||
      !llvm::equal(block->getArgumentTypes(),
                   mlir::ValueRange(arguments).getTypes())) {
    draft.decline("the block does not end in a yield, or takes other values");
    return {};
  }
  move->into = &draft.insertionBlock();
  move->after = move->into->empty() ? nullptr : &move->into->back();
  move->arguments.append(arguments.begin(), arguments.end());
  move->isInScope = true;

  llvm::SmallVector<mlir::Value> results = terminator->getOperands();
  for (mlir::Value &result : results)
    if (auto argument = llvm::dyn_cast_if_present<mlir::BlockArgument>(result);
        argument && argument.getOwner() == block)
      result = arguments[argument.getArgNumber()];
  return results;
}

/// Declines unless the moved ops will be valid where they go.
inline void checkDestinations(Draft &draft) {
  for (const Move &move : draft.moves->list) {
    mlir::Region *target = move.taker ? &move.taker->getRegion(move.region)
                           : move.into == &draft.ops()
                               ? draft.root->getParentRegion()
                               : move.into->getParent();
    if (target && !mlir::mayBeGraphRegion(*target) && !isInOrder(*move.source))
      draft.decline("a moved op would come before an op that it uses");
    const auto isInside = [&](mlir::OpOperand &use) {
      return move.source->isAncestor(use.get().getParentRegion());
    };
    if (move.taker &&
        move.taker->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>() &&
        !allUsesIn(*move.source, isInside))
      draft.decline("an isolated op would take a region that uses values from "
                    "above");
  }
}

/// `before` is the op that stood before the root, or null.
inline void runMoves(Draft &draft, mlir::Operation *before) {
  mlir::RewriterBase &rewriter = *draft.attempt.rewriter;
  // Backwards, so that two blocks inlined at one place keep their order.
  for (const Move &move : llvm::reverse(draft.moves->list)) {
    if (move.taker) {
      mlir::Region &target = move.taker->getRegion(move.region);
      rewriter.inlineRegionBefore(*move.source, target, target.end());
      if (draft.conversion)
        draft.conversion->convertSignatures(target);
      continue;
    }
    const bool atRoot = move.into == &draft.ops();
    mlir::Block *into = atRoot ? draft.root->getBlock() : move.into;
    mlir::Operation *after = atRoot && !move.after ? before : move.after;
    // First, since the walk driver lets us erase only what is under the root.
    rewriter.eraseOp(&move.source->front().back());
    rewriter.inlineBlockBefore(&move.source->front(), into,
                               after ? ++after->getIterator() : into->begin(),
                               move.arguments);
  }
}

} // namespace dagmatch::detail
