// Applies the rules until none fires. Unlike MLIR's greedy driver, it runs no
// folder and erases only what a rule leaves unused.
#pragma once

#include "dagmatch/detail/driver/one_pass.hpp"
#include "dagmatch/detail/driver/rule_names.hpp"

namespace dagmatch::detail {

/// Those of `ops` that depend on a use cycle among them.
inline llvm::DenseSet<mlir::Operation *>
opsBehindCycles(llvm::ArrayRef<mlir::Operation *> ops) {
  llvm::DenseSet<mlir::Operation *> left(ops.begin(), ops.end());
  llvm::DenseMap<mlir::Operation *, unsigned> waitingFor;
  llvm::SmallVector<mlir::Operation *> ready;
  for (mlir::Operation *op : ops)
    if (!(waitingFor[op] =
              llvm::count_if(op->getOperands(), [&](mlir::Value v) {
                return v && v.getDefiningOp() &&
                       left.contains(v.getDefiningOp());
              })))
      ready.push_back(op);
  while (!ready.empty()) {
    mlir::Operation *op = ready.pop_back_val();
    left.erase(op);
    for (mlir::Operation *user : op->getUsers())
      if (left.contains(user) && --waitingFor[user] == 0)
        ready.push_back(user);
  }
  return left;
}

class Fixpoint final : LeanRewriter<Fixpoint>, Supervisor {
public:
  Fixpoint(const RuleTable &table, mlir::Operation *top)
      : LeanRewriter(table.context), roots(table.roots), top(top) {
    hearsOfErasures = true;
  }

  /// Returns how many rules fired.
  mlir::FailureOr<std::size_t> run(std::optional<std::size_t> givenLimit) {
    startRound();
    limit =
        givenLimit.value_or(spareRewrites + rewritesPerRoot * queued.size());
    std::size_t nextCycleSearch = 2 * queued.size() + 64;
    // A change can reach a rule's root from further away than its operands, so
    // only a whole round without one shows the fixpoint.
    for (std::size_t before = 0;; before = fired, startRound()) {
      while (!worklist.empty() && !overLimit) {
        if (fired >= nextCycleSearch) {
          freezeCycles();
          nextCycleSearch = 2 * fired;
        }
        if (mlir::Operation *op = worklist.pop_back_val();
            queued.erase(op) && !frozen.contains(op))
          static_cast<void>((*roots.of(op).entry)(op, {this, this}, op));
      }
      if (overLimit)
        return mlir::emitError(*overLimit)
               << "dagmatch: no fixpoint after " << limit
               << " rewrites; these rules kept firing: " << latest.list();
      if (fired == before)
        return fired;
    }
  }

private:
  friend LeanRewriter;

  /// The default limit.
  static constexpr std::size_t spareRewrites = 100'000, rewritesPerRoot = 32;
  /// How many of the last rewrites name the rules that kept firing.
  static constexpr std::size_t namedRewrites = 256;

  /// Producers first, or each op of a chain would walk all of it.
  void startRound() {
    listRoots(top, roots, worklist);
    std::reverse(worklist.begin(), worklist.end());
    queued.reserve(worklist.size());
    queued.insert(worklist.begin(), worklist.end());
  }

  /// A rule looks only a short way for a use cycle. Once there have been
  /// suspiciously many rewrites, this finds the long ones.
  void freezeCycles() {
    llvm::SmallVector<mlir::Operation *> ops;
    listRoots(top, roots, ops);
    frozen = opsBehindCycles(ops);
  }

  DAGMATCH_INLINE void enqueue(mlir::Operation *op) {
    if (op && roots.of(op).rules && isUnderTop(op) && queued.insert(op).second)
      worklist.push_back(op);
  }

  bool isUnderTop(mlir::Operation *op) {
    if (op->getBlock() != blockUnderTop && !top->isProperAncestor(op))
      return false;
    blockUnderTop = op->getBlock();
    return true;
  }

  bool allows(const BoundReplacement &rule, mlir::Operation *root,
              mlir::Value) override {
    if (limit - fired <= std::min(namedRewrites, limit / 2 + 1))
      latest.add(rule.name);
    if (fired == limit)
      overLimit = root->getLoc();
    else
      ++fired;
    return !overLimit;
  }

  void notifyOperationInserted(mlir::Operation *op, InsertPoint) override {
    enqueue(op);
  }
  void notifyOperationModified(mlir::Operation *op) override { enqueue(op); }
  void notifyBlockErased(mlir::Block *) override { blockUnderTop = nullptr; }

  void notifyOperationErased(mlir::Operation *op) override {
    if (roots.of(op).rules) {
      queued.erase(op);
      frozen.erase(op);
    }
    // A value that is down to one use may now match `m_OneUse`.
    for (mlir::OpOperand &operand : op->getOpOperands())
      if (const mlir::Value value = operand.get();
          value && llvm::hasNItems(value.use_begin(), value.use_end(), 2))
        for (mlir::Operation *user : value.getUsers())
          if (user != op)
            enqueue(user);
  }

  const Roots &roots;
  mlir::Operation *top;
  mlir::Block *blockUnderTop = nullptr;
  /// An entry that is not in `queued` has been erased.
  llvm::SmallVector<mlir::Operation *> worklist;
  llvm::DenseSet<mlir::Operation *> queued, frozen;
  std::size_t fired = 0, limit = 0;
  std::optional<mlir::Location> overLimit;
  RuleNames latest;
};

} // namespace dagmatch::detail
