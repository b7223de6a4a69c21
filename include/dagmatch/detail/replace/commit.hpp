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
inline bool isInherited(mlir::NamedAttribute attribute) {
  return attribute.getName().getValue().contains('.');
}

inline void inheritAttributes(Draft &draft,
                              llvm::ArrayRef<mlir::Value> values) {
  const auto attributes = draft.root->getRawDictionaryAttrs().getValue();
  if (attributes.empty() || !draft.hasOps())
    return;
  mlir::Operation *last = &draft.ops().back();
  if (!llvm::equal(values, last->getResults()))
    return;
  for (const mlir::NamedAttribute named : attributes)
    if (isInherited(named) && !last->getDiscardableAttr(named.getName()))
      last->setDiscardableAttr(named.getName(), named.getValue());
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
               values[i].getType() != draft.convertedTypeOf(result)) {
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
  inheritAttributes(draft, values);
  const auto replace = [&](mlir::PatternRewriter &rewriter) {
    DeadOps dead(draft.attempt);
    // Only dialect conversion takes a null value.
    if (!hasGaps || draft.conversion) {
      rewriter.replaceOp(draft.root, values);
    } else {
      for (auto [result, value] : llvm::zip(draft.root->getResults(), values))
        if (value)
          rewriter.replaceAllUsesWith(result, value);
      rewriter.eraseOp(draft.root);
    }
    dead.erase();
  };
  const bool forwards = values.size() == 1 && !draft.hasOps();
  return enter(draft, draft.root, replace,
               forwards ? values.front() : mlir::Value());
}

/// Makes the root the op that `top` describes, which spares creating one op,
/// erasing another and moving the uses.
DAGMATCH_INLINE bool commitInPlace(Draft &draft, OpDraft &top) {
  Attempt &attempt = draft.attempt;
  mlir::Operation *root = draft.root;
  // The checks look at ops.
  mlir::Operation *model =
      draft.checks.empty() && top.isKnownToVerify() ? nullptr : top.create();
  const bool passes = draft.passesChecks();
  if (model)
    model->erase();
  return passes && enter(draft, root, [&](mlir::PatternRewriter &rewriter) {
           for (const mlir::NamedAttribute named :
                root->getRawDictionaryAttrs().getValue())
             if (isInherited(named) && !top.attributes.get(named.getName()))
               top.attributes.push_back(named);
           DeadOps dead(attempt);
           rewriter.modifyOpInPlace(root, [&] { top.overwrite(root); });
           if (attempt.supervisor)
             attempt.supervisor->noteBuilt(root);
           // A driver must look at the users again, as it does after a
           // replacement. Dialect conversion would have to legalize each that
           // `modifyOpInPlace` got.
           if (auto *listener =
                   llvm::dyn_cast_if_present<mlir::RewriterBase::Listener>(
                       rewriter.getListener()))
             for (unsigned i = 0; i < root->getNumResults(); ++i)
               for (mlir::OpOperand &use : root->getResult(i).getUses())
                 listener->notifyOperationModified(use.getOwner());
           dead.erase();
         });
}

/// Replaces the root with the completed op `top`.
DAGMATCH_NOINLINE inline bool commit(Draft &draft, OpDraft &top) {
  if (draft.declined())
    return false;
  if (draft.attempt.rewriter && !draft.conversion && !draft.moves &&
      top.canOverwrite(draft.root))
    return commitInPlace(draft, top);
  llvm::SmallVector<mlir::Value> results;
  appendValues(results, top.create());
  return commit(draft, results);
}

} // namespace dagmatch::detail
