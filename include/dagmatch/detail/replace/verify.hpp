// Verifies what a rule built, before any driver hears of it.
#pragma once

#include "dagmatch/detail/replace/draft.hpp"

#include "mlir/IR/Verifier.h"

namespace dagmatch::detail {

/// Puts the new ops after the root, with the regions that they take, and takes
/// them back on leaving its scope. Many verifiers look at an op's parent.
class TrialInsertion {
public:
  DAGMATCH_COLD explicit TrialInsertion(Draft &draft) : draft(draft) {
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

  DAGMATCH_COLD ~TrialInsertion() {
    exchangeRegions();
    for (mlir::Operation *op : ops) {
      op->remove();
      draft.ops().push_back(op);
    }
  }

  llvm::SmallVector<mlir::Operation *> ops;

private:
  DAGMATCH_COLD void exchangeRegions() {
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

inline bool mayEndBlock(mlir::Operation *op) {
  return op && op->mightHaveTrait<mlir::OpTrait::IsTerminator>();
}

inline bool needsTerminator(mlir::Block &block) {
  mlir::Operation *parent = block.getParentOp();
  return parent && !(block.getParent()->hasOneBlock() &&
                     parent->mightHaveTrait<mlir::OpTrait::NoTerminator>());
}

/// For a branch, whose successors are converted only when the rule has fired.
DAGMATCH_COLD inline bool verifiesOnceConverted(mlir::Operation *branch,
                                                Conversion &conversion) {
  llvm::SmallVector<std::pair<mlir::Value, mlir::Type>> others;
  for (unsigned i = 0; i < branch->getNumSuccessors(); ++i)
    for (const mlir::Value argument : branch->getSuccessor(i)->getArguments())
      if (const mlir::Type type = conversion.convertedTypeOf(argument))
        others.emplace_back(argument, type);
  const auto exchange = [](std::pair<mlir::Value, mlir::Type> &other) {
    other.first.setType(std::exchange(other.second, other.first.getType()));
  };
  llvm::for_each(others, exchange);
  const bool isValid =
      mlir::succeeded(branch->getName().verifyInvariants(branch));
  llvm::for_each(llvm::reverse(others), exchange);
  return isValid;
}

/// As `mlir::verify`, but for what is not new: the body of a moved region, and
/// dominance, which the draft has checked. Either would make a pass quadratic.
DAGMATCH_COLD inline bool verifiesOnTrial(mlir::Operation *op,
                                          const Draft &draft) {
  if (draft.conversion && op->getNumSuccessors() && !op->getNumRegions())
    return verifiesOnceConverted(op, *draft.conversion);
  // Its parent or its body may not be converted yet.
  if (draft.conversion &&
      (op->getNumRegions() || op->hasTrait<mlir::OpTrait::IsTerminator>()))
    return true;
  if (!op->getNumRegions())
    return mlir::succeeded(mlir::verify(op));
  if (mlir::failed(op->getName().verifyInvariants(op)))
    return false;
  const auto isNew = [&](mlir::Operation &inner) {
    if (draft.moves)
      for (const Move &move : draft.moves->list)
        if (move.taker == op &&
            &op->getRegion(move.region) == inner.getParentRegion())
          return false;
    return true;
  };
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region) {
      if (needsTerminator(block) &&
          (block.empty() || !mayEndBlock(&block.back())))
        return mlir::succeeded(op->emitOpError("has no terminator in a block"));
      // A terminator that has moved has a new parent.
      for (mlir::Operation &inner : llvm::reverse(block))
        if (!isNew(inner) && (&inner != &block.back() || inner.getNumRegions()))
          break;
        else if (!verifiesOnTrial(&inner, draft))
          return false;
    }
  return mlir::succeeded(op->getName().verifyRegionInvariants(op));
}

/// The verifier reports what is wrong, and this which rule did it.
DAGMATCH_COLD inline void verifyDraft(Draft &draft) {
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
  for (const KnownForm known : draft.newForms)
    draft.attempt.rule.knownForms->insert(known);
}

} // namespace dagmatch::detail
