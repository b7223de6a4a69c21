// Stops rules that would keep MLIR's greedy driver busy for ever.
//
// A pattern is not told when a run of its driver begins, and threads share it,
// so it cannot count rewrites. It follows chains: a rewrite continues the chain
// of the one that built its root. A chain that makes progress, as in folding a
// million adds, is not much longer than its function has ops.
#pragma once

#include "dagmatch/detail/driver/rule_names.hpp"
#include "dagmatch/detail/replace/attempt.hpp"

#include "mlir/Config/mlir-config.h"

#include <mutex>

namespace dagmatch::detail {

class RunawayGuard final : public Supervisor {
public:
  RunawayGuard() {
    // Forwarding removes an op, so it cannot go on for ever.
    ignoresForwarding = true;
    // With these checks, the walk driver aborts if a producer is erased.
    keepsProducers = MLIR_ENABLE_EXPENSIVE_PATTERN_API_CHECKS;
  }

private:
  /// A chain this long is watched. It is stopped once it is longer than this
  /// and so many rewrites for each op that its function had then...
  static constexpr std::size_t watchedLength = 4096, rewritesPerOp = 16;
  /// ...and has met the same root again, or is this much longer still. Counting
  /// down from a million meets a new root each time.
  static constexpr std::size_t maxNovelRewrites = 1 << 21;
  /// How many of its last rewrites name the rules.
  static constexpr std::size_t namedRewrites = 256;

  /// What a thread knows of its latest chains. It holds hashes, and no data of
  /// any context.
  struct Chains {
    struct Link {
      Key key;
      std::size_t length;
    };

    /// 0 if no chain ends there, or that is forgotten.
    std::size_t lengthAt(Key key) const {
      for (const Link &link : links[key >> 32 & 63])
        if (link.key == key)
          return link.length;
      return 0;
    }

    /// Notes that the chain in progress now ends there.
    void endAt(Key key) {
      auto &recent = links[key >> 32 & 63];
      std::copy_backward(recent, std::end(recent) - 1, std::end(recent));
      recent[0] = {key, length};
    }

    /// For each hash, the latest first.
    Link links[64][6];
    /// Of the chain that the rewrite in progress belongs to.
    std::size_t length;
    /// For a watched chain.
    std::size_t limit;
    Key landmark;
    bool repeats;
    const char *names[namedRewrites];
  };
  static Chains &chains() {
    static thread_local Chains ofThread;
    return ofThread;
  }

  static Key with(Key key, const void *address) {
    return mix(key, reinterpret_cast<std::uintptr_t>(address));
  }

  /// More than its address, which another op may have later.
  static Key identityOf(mlir::Operation *op) {
    Key key = with(with(0, op), op->getName().getAsOpaquePointer());
    for (mlir::OpOperand &operand : op->getOpOperands().take_front(2))
      key = with(key, operand.get().getImpl());
    return with(key, op->getLoc().getAsOpaquePointer());
  }

  /// The same for roots that are written the same, with their producers.
  DAGMATCH_COLD static Key shapeOf(mlir::Operation *root) {
    const auto alone = [](mlir::Operation *op) -> Key {
      return mix(with(with(0, op->getName().getAsOpaquePointer()),
                      op->getRawDictionaryAttrs().getAsOpaquePointer()),
                 op->hashProperties());
    };
    Key key = alone(root);
    for (mlir::OpOperand &operand : root->getOpOperands())
      if (mlir::Operation *op =
              operand.get() ? operand.get().getDefiningOp() : nullptr)
        key = mix(key, alone(op));
    for (unsigned i = 0; i < root->getNumResults(); ++i)
      key = with(key, root->getResult(i).getType().getAsOpaquePointer());
    return key;
  }

  /// The op that the driver was most likely run on.
  static mlir::Operation *functionOf(mlir::Operation *op) {
    while (op->getParentOp() &&
           !(op = op->getParentOp())
                ->hasTrait<mlir::OpTrait::IsIsolatedFromAbove>()) {
    }
    return op;
  }

  void noteBuilt(mlir::Operation *op) override {
    chains().endAt(identityOf(op));
  }

  bool allows(const BoundReplacement &rule, mlir::Operation *root,
              mlir::Value) override {
    if (LLVM_UNLIKELY(hasStopped.load(std::memory_order_relaxed)) &&
        isStopped(rule, root))
      return false;
    Chains &known = chains();
    known.length = known.lengthAt(identityOf(root)) + 1;
    if (known.length == 1) {
      // Another pattern may have undone the last rewrite. Then the same rule
      // fires in the same place.
      const Key place =
          with(with(0, &rule), std::next(root->getIterator()).getNodePtr());
      known.length += known.lengthAt(place);
      known.endAt(place);
    }
    return LLVM_LIKELY(known.length < watchedLength) ||
           watch(known, rule, root);
  }

  DAGMATCH_COLD bool watch(Chains &known, const BoundReplacement &rule,
                           mlir::Operation *root) {
    if (known.length == watchedLength) {
      known.limit = 2 * watchedLength;
      known.repeats = false;
      functionOf(root)->walk(
          [&](mlir::Operation *) { known.limit += rewritesPerOp; });
    }
    known.names[known.length % namedRewrites] = rule.name;
    if (known.length < known.limit - watchedLength / 2)
      return true;
    const Key shape = shapeOf(root);
    known.repeats |= shape == known.landmark;
    if (known.length % namedRewrites == 0)
      known.landmark = shape;
    if (known.length < known.limit + (known.repeats ? 0 : maxNovelRewrites))
      return true;
    stop(known, root);
    return false;
  }

  DAGMATCH_COLD void stop(Chains &known, mlir::Operation *root) {
    Stop stop{identityOf(functionOf(root)), {}};
    for (const char *name : known.names)
      if (name)
        stop.rules.add(name);
    mlir::emitError(root->getLoc())
        << "dagmatch: stopped after " << known.length
        << " rewrites in a row that make no progress; these rules kept "
           "firing: "
        << stop.rules.list();
    known = {};
    const std::lock_guard<std::mutex> lock(mutex);
    stops.push_back(stop);
    hasStopped = true;
  }

  DAGMATCH_COLD bool isStopped(const BoundReplacement &rule,
                               mlir::Operation *root) {
    const Key function = identityOf(functionOf(root));
    const std::lock_guard<std::mutex> lock(mutex);
    for (const Stop &stop : stops)
      if (stop.function == function && stop.rules.contains(rule.name))
        return true;
    return false;
  }

  /// Rules that ran away in one function, and no longer fire there.
  struct Stop {
    Key function;
    RuleNames rules;
  };
  std::atomic<bool> hasStopped = false;
  std::mutex mutex;
  llvm::SmallVector<Stop, 0> stops;
};

} // namespace dagmatch::detail
