// The step from a finished draft to changed IR. Each `commit` returns whether
// the rule fired or, in a rehearsal, would.
#pragma once

#include "dagmatch/detail/replace/dead_ops.hpp"
#include "dagmatch/detail/replace/op_draft.hpp"
#include "dagmatch/detail/replace/verify.hpp"

namespace dagmatch::detail {

/// Tells `listener` of the blocks and ops that a new op came with.
DAGMATCH_COLD inline void notifyOfContents(mlir::OpBuilder::Listener &listener,
                                           mlir::Operation *op) {
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region) {
      listener.notifyBlockInserted(&block, nullptr, {});
      for (mlir::Operation &inner : block) {
        listener.notifyOperationInserted(&inner, {});
        notifyOfContents(listener, &inner);
      }
    }
}

/// Moves the new ops before `place`, which is the root unless it has others
/// beside it.
DAGMATCH_NOINLINE inline void insert(Draft &draft, mlir::Operation *place) {
  mlir::PatternRewriter &rewriter = *draft.attempt.rewriter;
  rewriter.setInsertionPoint(place);
  mlir::Operation *before = draft.moves ? draft.root->getPrevNode() : nullptr;
  if (!draft.moves && !draft.attempt.hearsOfNewOps())
    return place->getBlock()->getOperations().splice(
        place->getIterator(), draft.ops().getOperations());
  while (draft.hasOps()) {
    mlir::Operation *op = &draft.ops().front();
    op->remove();
    rewriter.insert(op);
    if (op->getNumRegions() && rewriter.getListener())
      notifyOfContents(*rewriter.getListener(), op);
    if (draft.attempt.supervisor)
      draft.attempt.supervisor->noteBuilt(op);
  }
  if (draft.moves)
    draft.moves->run(draft, before);
}

/// The one way into the IR. Asks the driver about a checked draft, puts its ops
/// before `place`, and lets `retire` do away with what they replace.
/// `forwarded` is the replacement, if that is one value which is already there.
DAGMATCH_INLINE bool enter(Draft &draft, mlir::Operation *place,
                           const auto &retire, mlir::Value forwarded = {}) {
  Attempt &attempt = draft.attempt;
  if (draft.declined() || !attempt.rewriter)
    return !draft.declined();
  if (attempt.supervisor &&
      !attempt.supervisor->allows(attempt.rule, attempt.root, forwarded))
    return false;
  attempt.rule.hits.add(*attempt.rewriter);
  if (draft.hasOps() || draft.moves)
    insert(draft, place);
  retire(*attempt.rewriter);
  return true;
}

/// An attribute with a dialect prefix, such as `mhlo.sharding`, describes the
/// root's results. It goes to the new op that gives those, unless that has its
/// own. No other discardable attribute is carried over.
inline bool isInherited(const Draft &draft, mlir::NamedAttribute attribute) {
  return draft.attempt.rule.inheritsAttributes &&
         attribute.getName().getValue().contains('.');
}

DAGMATCH_NOINLINE inline void
inheritAttributes(Draft &draft, llvm::ArrayRef<mlir::Value> values) {
  mlir::Operation *last = &draft.ops().back();
  if (values.size() != last->getNumResults())
    return;
  for (unsigned i = 0; i < values.size(); ++i)
    if (values[i] != last->getResult(i))
      return;
  for (const mlir::NamedAttribute named : draft.root->getRawDictionaryAttrs())
    if (isInherited(draft, named) && !last->getDiscardableAttr(named.getName()))
      last->setDiscardableAttr(named.getName(), named.getValue());
}

DAGMATCH_NOINLINE inline void inheritAttributes(OpDraft &heir,
                                                mlir::Operation *root) {
  for (const mlir::NamedAttribute named : root->getRawDictionaryAttrs())
    if (isInherited(heir.draft, named) && !heir.attributes.get(named.getName()))
      heir.attributes.push_back(named);
}

/// For a root that is the last op of its block.
DAGMATCH_COLD inline void checkBlockStillEnds(Draft &draft) {
  mlir::Operation *root = draft.root;
  mlir::Operation *last =
      draft.hasOps() ? &draft.ops().back() : root->getPrevNode();
  // A conversion may replace the parent too.
  if (!draft.conversion && mayEndBlock(root) && !mayEndBlock(last) &&
      needsTerminator(*root->getBlock()))
    draft.decline("the block would be left without a terminator");
}

/// One of several results that nothing uses. DRR rules fill such a place with
/// any value.
inline bool takesAnyType(const Draft &draft, mlir::Value result) {
  return draft.root->getNumResults() > 1 && result.use_empty() &&
         !draft.conversion;
}

/// Declines unless `values` can stand for the root's results. With `hasGaps`,
/// null stands for a result that has no use.
DAGMATCH_INLINE void checkFit(Draft &draft, llvm::ArrayRef<mlir::Value> values,
                              bool hasGaps) {
  if (values.size() != draft.root->getNumResults())
    draft.decline(
        "the replacement has another number of results than the root");
  for (unsigned i = 0; i < values.size() && !draft.declined(); ++i) {
    const mlir::Value result = draft.root->getResult(i);
    if (hasGaps && !values[i]) {
      if (!result.use_empty())
        draft.decline("a result that the replacement leaves out is used");
    } else if (!values[i] ||
               (values[i].getType() != draft.convertedTypeOf(result) &&
                !takesAnyType(draft, result))) {
      draft.decline("the replacement has another type than the root");
    } else {
      draft.checkUsable(values[i]);
    }
  }
  if (mlir::Block *block = draft.root->getBlock();
      LLVM_UNLIKELY(block && draft.root == &block->back()))
    checkBlockStillEnds(draft);
}

/// Replaces the root with `values`.
DAGMATCH_NOINLINE inline bool
commit(Draft &draft, llvm::ArrayRef<mlir::Value> values, bool hasGaps = false) {
  checkFit(draft, values, hasGaps);
  if (!draft.passesChecks())
    return false;
  if (draft.hasOps() && !draft.root->getRawDictionaryAttrs().empty())
    inheritAttributes(draft, values);
  const auto replace = [&](mlir::PatternRewriter &rewriter) {
    DeadOps dead(draft.attempt);
    // Only dialect conversion takes a null value.
    if (!hasGaps || draft.conversion) {
      rewriter.replaceOp(draft.root, values);
    } else {
      for (unsigned i = 0; i < values.size(); ++i)
        if (values[i])
          rewriter.replaceAllUsesWith(draft.root->getResult(i), values[i]);
      rewriter.eraseOp(draft.root);
    }
    dead.erase();
  };
  const bool forwards = values.size() == 1 && !draft.hasOps();
  return enter(draft, draft.root, replace,
               forwards ? values.front() : mlir::Value());
}

DAGMATCH_NOINLINE inline void finishOverwriting(const Attempt &attempt) {
  mlir::Operation *root = attempt.root;
  attempt.rewriter->finalizeOpModification(root);
  if (attempt.supervisor)
    attempt.supervisor->noteBuilt(root);
  // A driver must look at the users again, as it does after a replacement.
  // Dialect conversion would have to legalize each that was modified.
  if (auto *listener = llvm::dyn_cast_if_present<mlir::RewriterBase::Listener>(
          attempt.rewriter->getListener()))
    for (unsigned i = 0; i < root->getNumResults(); ++i)
      for (mlir::OpOperand &use : root->getResult(i).getUses())
        listener->notifyOperationModified(use.getOwner());
}

/// Makes the root the op that `top` describes, which spares creating one op,
/// erasing another and moving the uses.
DAGMATCH_INLINE bool commitInPlace(Draft &draft, OpDraft &top) {
  Attempt &attempt = draft.attempt;
  mlir::Operation *root = draft.root;
  // The checks look at ops.
  mlir::Operation *model = top.needsModel() ? top.create() : nullptr;
  const bool passes = draft.passesChecks();
  if (model)
    model->erase();
  const auto overwrite = [&](mlir::PatternRewriter &rewriter) {
    if (LLVM_UNLIKELY(root->getRawDictionaryAttrs() != top.emptyDictionary()))
      inheritAttributes(top, root);
    DeadOps dead(attempt);
    const bool isHeard = !attempt.supervisor || attempt.hearsOfNewOps();
    if (isHeard)
      rewriter.startOpModification(root);
    top.overwrite(root);
    if (isHeard)
      finishOverwriting(attempt);
    dead.erase();
  };
  return passes && enter(draft, root, overwrite);
}

/// Replaces the root with the completed op `top`.
DAGMATCH_NOINLINE inline bool commit(Draft &draft, OpDraft &top) {
  if (draft.declined())
    return false;
  if (draft.attempt.rewriter && !draft.conversion && !draft.moves &&
      top.canOverwrite(draft.root))
    return commitInPlace(draft, top);
  mlir::Operation *op = top.create();
  if (op->getNumResults() == 1)
    return commit(draft, mlir::Value(op->getResult(0)));
  llvm::SmallVector<mlir::Value> results;
  appendValues(results, op);
  return commit(draft, results);
}

} // namespace dagmatch::detail
