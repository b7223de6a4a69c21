// Whether a value may be used where the root stands. A value that a pattern
// reached through operands alone always may, and needs none of this.
#pragma once

#include "dagmatch/detail/replace/draft.hpp"

#include "mlir/IR/Dominance.h"

namespace dagmatch::detail {

/// Whether `block` belongs to the draft. Its blocks lead up to no op's block.
inline bool isDrafted(mlir::Block *block) {
  while (mlir::Operation *owner = block->getParentOp())
    if (!(block = owner->getBlock()))
      return false;
  return true;
}

/// The root, or the op around it, that stands in `region` and sees its values.
inline mlir::Operation *standingIn(mlir::Region *region,
                                   mlir::Operation *root) {
  mlir::Operation *op = root;
  while (op && op->getParentRegion() != region)
    if ((op = op->getParentOp()) &&
        op->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>())
      return nullptr;
  return op;
}

/// Whether `value` is defined before `user`, which is in the same region. A
/// graph region would allow any order, but the region of an unregistered op
/// passes for one too.
inline bool isDefinedBefore(mlir::Value value, mlir::Operation *user) {
  mlir::Block *block = value.getParentBlock();
  if (block != user->getBlock())
    return block->isEntryBlock() ||
           mlir::DominanceInfo().properlyDominates(block, user->getBlock());
  mlir::Operation *definition = value.getDefiningOp();
  return !definition || definition->isBeforeInBlock(user);
}

/// Declines unless `value` is in the root's region or one around it. With
/// `Ordered`, it must also come before the root.
template <bool Ordered>
void checkInScope(Draft &draft, mlir::Value value) {
  mlir::Block *block = value.getParentBlock();
  if (block == &draft.insertionBlock() ||
      (!Ordered && block == draft.root->getBlock()))
    return;
  if (draft.moves && value.getDefiningOp())
    for (const Move &move : draft.moves->list)
      if (move.isInScope && block->getParent() == move.source)
        return;
  if (block && block != draft.root->getBlock() && isDrafted(block))
    return;
  mlir::Operation *user =
      block ? standingIn(block->getParent(), draft.root) : nullptr;
  if (!user && block && draft.root->isAncestor(block->getParentOp()))
    draft.decline("the replacement would use a value from inside the root, or "
                  "is defined inside the root");
  else if (!user)
    draft.decline("the replacement would use a value from inside a region "
                  "that does not hold the root");
  else if constexpr (Ordered)
    if (!isDefinedBefore(value, user))
      draft.decline("the replacement would use a value that does not dominate "
                    "the root");
}

} // namespace dagmatch::detail
