// The step from a finished replacement to changed IR.
#pragma once

#include "dagmatch/dispatch/bound_rule.hpp"
#include "dagmatch/replace/dead_ops.hpp"
#include "dagmatch/replace/draft.hpp"

namespace dagmatch::detail {

/// Replaces the root with `values`, if they fit and nothing has declined, and
/// erases what that leaves unused.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool commit(const BoundRule &bound, Attempt &attempt,
                          Draft &draft, llvm::ArrayRef<mlir::Value> values) {
  draft.checkFit(values);
  attempt.reason = draft.reason;
  if (draft.declined() || !attempt.rewriter)
    return !draft.declined();
  mlir::Operation *root = attempt.root;
  draft.inheritAttributes(values);
  draft.insert(*attempt.rewriter);
  DeadOps dead(Place(root), bound.ofBinding, bound.ofPattern);
  dead.addProducersOf(root);
  // In a graph region an op may use itself.
  dead.forget(root);
  attempt.rewriter->replaceOp(root, values);
  // The conversion driver keeps replaced ops and their uses until it ends.
  if (!attempt.conversion)
    dead.erase(*attempt.rewriter);
  bound.countHit();
  return true;
}

/// Replaces the root with a value that is already there.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool commitExisting(const BoundRule &bound, Attempt &attempt,
                                  mlir::Value value) {
  Draft draft(attempt.root, {}, attempt.conversion);
  return commit(bound, attempt, draft, draft.current(value).front());
}

/// What `forward` notes of a root before that is gone.
template <int Operands>
struct Remains {
  const BoundRule &bound;
  mlir::RewriterBase &rewriter;
  Place place;
  mlir::Value operands[Operands];

  DAGMATCH_COLD void eraseDead() const {
    DeadOps dead(place, bound.ofBinding, bound.ofPattern);
    for (const mlir::Value operand : operands)
      dead.addProducer(operand);
    dead.erase(rewriter);
  }
};

DAGMATCH_ON_DEMAND
DAGMATCH_COLD mlir::LogicalResult forwardAny(const BoundRule &bound,
                                             mlir::Operation *root,
                                             Driver driver, mlir::Value value) {
  Attempt attempt{driver, root};
  return mlir::success(commitExisting(bound, attempt, value));
}

/// `forwardAny` with no draft, for a root with this many operands, one result
/// and no regions.
template <int Operands>
DAGMATCH_OUTLINE mlir::LogicalResult forward(const BoundRule &bound,
                                             mlir::Operation *root,
                                             Driver driver, mlir::Value value) {
  if (root->getNumOperands() != Operands || root->getNumResults() != 1)
    llvm_unreachable("dagmatch: an op has not been verified");
  const mlir::Value result = root->getResult(0);
  Remains<Operands> remains{bound, *driver.rewriter, Place(root), {}};
  bool isPlain = !driver.conversion && value.getType() == result.getType() &&
                 value != result;
  for (int i = 0; isPlain && i < Operands; ++i) {
    remains.operands[i] = root->getOperand(i);
    isPlain = remains.operands[i] && remains.operands[i] != result;
  }
  if (!isPlain)
    return forwardAny(bound, root, driver, value);
  bound.countHit();
  driver.rewriter->replaceOp(root, mlir::Value(value));
  for (const mlir::Value operand : remains.operands) {
    if (operand.use_empty()) {
      remains.eraseDead();
      break;
    }
  }
  return mlir::success();
}

/// Runs a `b_Rewrite` once its arguments are evaluated, from left to right.
struct Rewritten {
  template <class Function, class... Arguments>
  Rewritten(const BoundRule &bound, Attempt &attempt, Draft &draft,
            const Function &function, const Arguments &...arguments)
      : done(!draft.declined()) {
    attempt.reason = draft.reason;
    if (!done || !attempt.rewriter)
      return;
    mlir::PatternRewriter &rewriter = *attempt.rewriter;
    DeadOps dead(Place(attempt.root), bound.ofBinding, bound.ofPattern);
    dead.addProducersOf(attempt.root);
    draft.insert(rewriter);
    bound.countHit();
    if (attempt.conversion) {
      function(rewriter, arguments...);
      return;
    }
    const ErasureWatch<> watch(rewriter, dead);
    function(rewriter, arguments...);
    dead.erase(rewriter);
  }
  bool done;
};

} // namespace dagmatch::detail
