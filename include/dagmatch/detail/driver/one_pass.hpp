// Tries the rules once on each op, users first.
#pragma once

#include "dagmatch/detail/dispatch/rule_table.hpp"
#include "dagmatch/detail/driver/lean_rewriter.hpp"

#include "llvm/ADT/DenseSet.h"

namespace dagmatch::detail {

/// An op that some rule has as its root, and where its decision tree starts.
struct Visit {
  operator mlir::Operation *() const { return op; }
  mlir::Operation *op = nullptr;
  const Dispatch *entry = nullptr;
};

/// Appends those under `top`, in post-order.
template <class Entry>
void listRoots(mlir::Operation *top, const Roots &roots,
               llvm::SmallVectorImpl<Entry> &found) {
  for (mlir::Region &region : top->getRegions())
    for (mlir::Block &block : region)
      for (mlir::Operation &op : block) {
        if (op.getNumRegions())
          listRoots(&op, roots, found);
        if (const Root &root = roots.of(&op); root.rules)
          found.push_back(Visit{&op, root.entry});
      }
}

class OnePass final : LeanRewriter<OnePass>, Supervisor {
public:
  explicit OnePass(const RuleTable &table)
      : LeanRewriter(table.context), roots(table.roots) {
    hearsOfErasures = hearsOnlyOfErasures = true;
  }

  /// Returns how many rules fired.
  std::size_t run(mlir::Operation *top) {
    listRoots(top, roots, pending);
    std::size_t fired = visitPending();
    // Those were put off users first, so they now come producers first.
    pending = std::exchange(putOff, {});
    mayPutOff = false;
    return fired + visitPending();
  }

private:
  friend LeanRewriter;

  /// Users first, each op of a chain of forwarding rules would move all the
  /// uses that those before it gathered. After this many, one is put off until
  /// its producers are done, which keeps the pass linear.
  static constexpr unsigned maxGathered = 32;
  /// Most erased ops are found this close to the end of the list.
  static constexpr std::size_t nearby = 8;

  std::size_t visitPending() {
    std::size_t fired = 0;
    while (!pending.empty()) {
      const auto [op, entry] = pending.pop_back_val();
      visiting = op;
      if (op && (erased.empty() || !erased.erase(op)))
        fired += mlir::succeeded((*entry)(op, {this, this}, op));
    }
    return fired;
  }

  bool allows(const BoundReplacement &, mlir::Operation *root,
              mlir::Value forwarded) override {
    if (!putOff.empty() && putOff.back().op == root)
      return false;
    return !forwarded || !mayPutOff || allowsForwarding(root, forwarded);
  }

  DAGMATCH_NOINLINE bool allowsForwarding(mlir::Operation *root,
                                          mlir::Value value) {
    mlir::Operation *producer = value.getDefiningOp();
    if (!producer || !roots.of(producer).rules)
      return true;
    const unsigned steps = forwardsInto.lookup(root) + 1;
    if (steps > maxGathered) {
      putOff.push_back({root, roots.of(root).entry});
      return false;
    }
    forwardsInto.erase(root);
    unsigned &longest = forwardsInto[producer];
    longest = std::max(longest, steps);
    return true;
  }

  DAGMATCH_INLINE void notifyOperationErased(mlir::Operation *op) override {
    if (op != visiting && roots.of(op).rules)
      forget(op);
  }

  DAGMATCH_NOINLINE void forget(mlir::Operation *op) {
    if (!pending.empty() && pending.back().op == op && erased.empty())
      return pending.pop_back();
    for (std::size_t i = 1; i <= std::min(nearby, pending.size()); ++i)
      if (mlir::Operation *&entry = pending[pending.size() - i].op;
          entry == op && !erased.contains(op)) {
        entry = nullptr;
        return;
      }
    erased.insert(op);
  }

  const Roots &roots;
  /// The last comes first. An erased op is null here, or is in `erased`.
  llvm::SmallVector<Visit> pending;
  llvm::DenseSet<mlir::Operation *> erased;
  mlir::Operation *visiting = nullptr;

  /// How long a chain of roots has been forwarded to each op.
  llvm::DenseMap<mlir::Operation *, unsigned> forwardsInto;
  llvm::SmallVector<Visit> putOff;
  bool mayPutOff = true;
};

} // namespace dagmatch::detail
