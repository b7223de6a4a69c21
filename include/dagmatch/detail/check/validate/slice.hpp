// Cuts the ops that one rewrite has changed out of their function. A proof for
// these holds for the function, and is far easier. A counterexample need not.
#pragma once

#include "dagmatch/detail/check/validate/changes.hpp"

#include <mlir/IR/BuiltinOps.h>

namespace dagmatch::check::detail {

/// Two bodies that give the old and the new operands of the kept ops. They have
/// the changed ops and the nearest of their producers. The rest are arguments.
class Slice {
public:
  /// The changes are local. Producers are taken up to `deepest` steps away.
  Slice(const Changes &changes, const Semantics &semantics, int deepest,
        mlir::Location location)
      : changes(changes), semantics(semantics), deepest(deepest) {
    before.emplaceBlock();
    after.emplaceBlock();
    for (mlir::Operation *op : changes.gone)
      if (!isConstantOp(op))
        include(op, 0);
    for (auto [use, now] : changes.rewired)
      include(use->get().getDefiningOp(), 1);
    for (mlir::Operation *op : included)
      copyOld(op);
    for (mlir::Operation *op : changes.added)
      if (!isConstantOp(op))
        copyNew(op);

    llvm::SmallVector<mlir::Value> was, is;
    for (auto [use, now] : changes.rewired) {
      copyOld(use->get());
      copyNew(now);
      was.push_back(inBefore.lookup(use->get()));
      is.push_back(inAfter.lookup(now));
    }
    for (auto [body, given] : {std::pair(&before, was), {&after, is}}) {
      mlir::OperationState last(
          location, mlir::UnrealizedConversionCastOp::getOperationName());
      last.addOperands(given);
      body->front().push_back(mlir::Operation::create(last));
    }
  }

  mlir::Region before, after;

private:
  void include(mlir::Operation *op, int depth) {
    const bool isGone = changes.gone.contains(op);
    if (!op || (isGone && included.contains(op)) ||
        !(isGone || isConstantOp(op) ||
          (depth <= deepest && semantics.defines(nameOf(op)))))
      return;
    included.insert(op);
    for (const mlir::Value operand : op->getOperands())
      include(operand.getDefiningOp(), isGone ? 1 : depth + 1);
  }

  /// The second body gets it too, since new ops may use it.
  void copyOld(mlir::Value value) {
    if (included.contains(value.getDefiningOp()))
      return copyOld(value.getDefiningOp());
    if (inBefore.contains(value))
      return;
    inBefore.map(value, before.addArgument(value.getType(), value.getLoc()));
    inAfter.map(value, after.addArgument(value.getType(), value.getLoc()));
  }

  void copyOld(mlir::Operation *op) {
    if (!begun.insert(op).second)
      return;
    for (const mlir::Value operand : op->getOperands())
      copyOld(operand);
    before.front().push_back(op->clone(inBefore));
    after.front().push_back(op->clone(inAfter));
  }

  void copyNew(mlir::Value value) {
    const mlir::Value old = changes.oldValues.lookupOrNull(value);
    if (!old)
      return copyNew(value.getDefiningOp());
    copyOld(old);
    inAfter.map(value, inAfter.lookup(old));
  }

  void copyNew(mlir::Operation *op) {
    if (!begun.insert(op).second)
      return;
    for (const mlir::Value operand : op->getOperands())
      copyNew(operand);
    after.front().push_back(op->clone(inAfter));
  }

  const Changes &changes;
  const Semantics &semantics;
  int deepest;
  llvm::SetVector<mlir::Operation *> included;
  /// An op in dead code may use itself.
  llvm::DenseSet<mlir::Operation *> begun;
  mlir::IRMapping inBefore, inAfter;
};

} // namespace dagmatch::check::detail
