// What the shipped passes have in common. Each is a function on a module, for a
// pass or a tool of your own to call.
#pragma once

#include "dagmatch/dagmatch.hpp"

#include "mlir/IR/BuiltinOps.h"

#include <functional>

namespace dagmatch {
namespace passes {

/// What a shipped pass can be asked for.
struct Options {
  /// For each set that the pass binds.
  RuleOptions rules = {};
  /// Remarks on each op that is left and is the root of some rule.
  bool explain = false;
  /// Is given each set before the pass applies it. A copy has its `hits()` and
  /// `costs()` afterwards.
  std::function<void(const BoundRules &)> onBound = {};
};

} // namespace passes

namespace packs {

inline BoundRules announced(const BoundRules &rules,
                            const passes::Options &options) {
  if (options.onBound)
    options.onBound(rules);
  return rules;
}

template <class Set, class Binding>
BoundRules bindFor(mlir::ModuleOp module, const RulesIn<Set, Binding> &rules,
                   const passes::Options &options) {
  return announced(rules.explained().bind(module.getContext(), options.rules),
                   options);
}

inline void explainRemaining(mlir::ModuleOp module, const BoundRules &rules,
                             const passes::Options &options) {
  if (options.explain)
    module.walk([&](mlir::Operation *op) {
      if (const auto miss = rules.explain(op); miss && !miss->rule.empty())
        miss->emit();
    });
}

/// `loss` is what becomes of an idiom that spans such a call.
inline void warnOfCallsLeft(mlir::ModuleOp module, std::size_t calls,
                            llvm::StringRef loss) {
  if (calls)
    mlir::emitWarning(module.getLoc())
        << calls
        << " call(s) are past the limit on inlining, so an idiom that spans "
           "one is "
        << loss;
}

} // namespace packs
} // namespace dagmatch
