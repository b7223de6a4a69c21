// Replaces a root with a value that the pattern has captured. Many rules do no
// more, and need no draft.
#pragma once

#include "dagmatch/detail/replace/commit.hpp"

namespace dagmatch::detail {

DAGMATCH_NOINLINE inline mlir::LogicalResult
forwardByDraft(const BoundReplacement &rule, mlir::Operation *root,
               Driver driver, mlir::Value value,
               llvm::ArrayRef<mlir::Operation *> declaredPure = {}) {
  Attempt attempt{driver, rule, root, {}, declaredPure};
  Draft draft(attempt);
  return mlir::success(commit(draft, draft.converted(value)));
}

/// `operands` are the few that the root at `place` had.
DAGMATCH_NOINLINE inline void
eraseUnusedProducers(const Attempt &attempt, Place place,
                     llvm::ArrayRef<mlir::Value> operands) {
  DeadOps dead(attempt, place);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    mlir::Operation *op =
        operands[i].use_empty() ? operands[i].getDefiningOp() : nullptr;
    for (std::size_t before = 0; op && before < i; ++before)
      op = isResultOf(op, operands[before]) ? nullptr : op;
    if (op)
      dead.add(op);
  }
  dead.erase();
}

/// How many operands a root that `pattern` matches most likely has.
constexpr unsigned usualOperandCount(const Syntax &pattern) {
  const Syntax &root = principal(pattern);
  if (root.kind == Kind::AnyOf && root.arity > 0)
    return usualOperandCount(root[0]);
  return root.kind == Kind::Op ? root.values + root.ranges : 1;
}

/// For a root with one result and this many operands. `value` must dominate it.
/// `declaredPure` is one list, or none.
template <unsigned Operands>
DAGMATCH_NOINLINE mlir::LogicalResult
forward(const BoundReplacement &rule, mlir::Operation *root, Driver driver,
        mlir::Value value, auto... declaredPure) {
  if (root->getNumOperands() != Operands || root->getNumResults() != 1)
    llvm_unreachable("dagmatch: an op has not been verified");
  const mlir::Value result = root->getResult(0);
  std::array<mlir::Value, Operands> operands;
  if (LLVM_UNLIKELY(value.getType() != result.getType()) ||
      LLVM_UNLIKELY(value == result))
    return forwardByDraft(rule, root, driver, value, declaredPure...);
  for (unsigned i = 0; i < Operands; ++i) {
    operands[i] = root->getOperand(i);
    if (LLVM_UNLIKELY(!operands[i]) || LLVM_UNLIKELY(operands[i] == result))
      return forwardByDraft(rule, root, driver, value, declaredPure...);
  }
  if (Supervisor *asked = driver.supervisor;
      asked && !asked->ignoresForwarding) {
    if (asked->conversion)
      return forwardByDraft(rule, root, driver, value, declaredPure...);
    if (!asked->allows(rule, root, value))
      return mlir::failure();
  }
  rule.hits.add(*driver.rewriter);
  const Place place(root);
  driver.rewriter->replaceOp(root, mlir::Value(value));
  for (const mlir::Value operand : operands)
    if (operand.use_empty()) {
      eraseUnusedProducers({driver, rule, nullptr, {}, declaredPure...}, place,
                           operands);
      break;
    }
  return mlir::success();
}

} // namespace dagmatch::detail
