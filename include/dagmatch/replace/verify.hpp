// Verifies what a rule built, before any driver hears of it.
#pragma once

#include "dagmatch/replace/draft.hpp"

#include "mlir/IR/Verifier.h"

namespace dagmatch::detail {

/// Puts the new ops after the root, with the regions that they take, and takes
/// them back on leaving its scope. Many verifiers look at an op's parent.
class TrialInsertion {
public:
  explicit TrialInsertion(Draft &draft) : draft(draft) {
    for (mlir::Operation &op : draft.ops())
      ops.push_back(&op);
    for (mlir::Operation *op : llvm::reverse(ops)) {
      op->remove();
      draft.root->getBlock()->getOperations().insertAfter(
          draft.root->getIterator(), op);
    }
    exchangeRegions();
  }
  TrialInsertion(const TrialInsertion &) = delete;
  TrialInsertion &operator=(const TrialInsertion &) = delete;

  ~TrialInsertion() {
    exchangeRegions();
    for (mlir::Operation *op : ops) {
      op->remove();
      draft.ops().push_back(op);
    }
  }

  llvm::SmallVector<mlir::Operation *> ops;

private:
  void exchangeRegions() {
    if (!draft.moves)
      return;
    for (const Move &move : draft.moves->list) {
      if (!move.taker)
        continue;
      mlir::Region &target = move.taker->getRegion(move.region);
      if (target.empty())
        target.takeBody(*move.source);
      else
        move.source->takeBody(target);
    }
  }

  Draft &draft;
};

inline bool verifiesOnTrial(mlir::Operation *op, const Draft &draft) {
  // Its parent or its body may not be converted yet.
  if (draft.conversion &&
      (op->getNumRegions() || op->hasTrait<mlir::OpTrait::IsTerminator>()))
    return true;
  if (!draft.moves)
    return mlir::succeeded(mlir::verify(op));
  // Inlined values do not dominate their users yet, and moved ops are not new.
  return mlir::succeeded(op->getName().verifyInvariants(op)) &&
         mlir::succeeded(op->getName().verifyRegionInvariants(op));
}

/// The verifier reports what is wrong, and this which rule did it.
inline void verifyDraft(Draft &draft) {
  if (!draft.attempt.rewriter || !draft.root->getBlock())
    return;
  const TrialInsertion trial(draft);
  for (mlir::Operation *op : trial.ops) {
    if (verifiesOnTrial(op, draft))
      continue;
    mlir::emitError(draft.root->getLoc())
        << "dagmatch: rule '" << draft.attempt.rule.name << "' built a '"
        << op->getName() << "' that does not verify, and was not applied";
    return draft.decline("a new op does not verify");
  }
}

} // namespace dagmatch::detail
