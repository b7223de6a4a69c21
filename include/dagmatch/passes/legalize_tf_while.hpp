// The pass that turns tf.While into tfl.while.
#pragma once

#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/inline_private_functions.hpp"
#include "dagmatch/rules/tf_while.hpp"

namespace dagmatch::packs {

inline bool isInLoop(mlir::func::CallOp call) {
  return bool(m_Parent(m_Op<"tfl.while">()).match(call.getOperation()));
}

/// As in TensorFlow, so that a function can go once it has been inlined.
inline void makeLoopFunctionsPrivate(mlir::ModuleOp module,
                                     mlir::SymbolTableCollection &tables) {
  module.walk([&](mlir::func::CallOp call) {
    auto callee = tables.lookupNearestSymbolFrom<mlir::func::FuncOp>(
        call, call.getCalleeAttr());
    if (callee && isInLoop(call) &&
        !callee->getDiscardableAttr("tf.entry_function") &&
        !callee->getDiscardableAttr("tf_saved_model.exported_names"))
      callee.setPrivate();
  });
}

inline void inlineLoopFunctions(mlir::ModuleOp module) {
  // Loops seldom share a function, so little growth is needed.
  inlinePrivateFunctions(module, {.factor = 4}, isInLoop);
  llvm::DenseSet<mlir::Attribute> reported;
  module.walk([&](mlir::func::CallOp call) {
    if (isInLoop(call) && reported.insert(call.getCalleeAttr()).second)
      mlir::emitWarning(call.getLoc())
          << call.getCalleeAttr()
          << " is not inlined: only a private, non-recursive function of one "
             "block is, within the bound on growth";
  });
}

/// Changes nothing unless every loop can be legalized.
inline mlir::LogicalResult legalizeLoops(mlir::ModuleOp module,
                                         const BoundRules &loopRules) {
  llvm::SmallVector<mlir::Operation *> loops;
  bool refused = false;
  module.walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() != "tf.While")
      return;
    const std::optional<Miss> miss = loopRules.explain(op);
    if (!miss) {
      loops.push_back(op);
    } else if (!miss->rule.empty()) {
      mlir::emitError(op->getLoc(), "cannot legalize this tf.While: ")
          << (!miss->expected.empty() || miss->reason.empty()
                  ? "it needs a bool 'is_stateless', and a 'cond' and a "
                    "'body' that name functions; " +
                        miss->message()
                  : miss->reason);
      refused = true;
    }
  });
  mlir::PatternRewriter rewriter(module.getContext());
  return mlir::success(
      !refused && llvm::all_of(loops, [&](mlir::Operation *loop) {
        return mlir::succeeded(loopRules.apply(loop, rewriter));
      }));
}

} // namespace dagmatch::packs

namespace dagmatch::passes {

/// What `legalizeTfWhile` does once the loops have regions.
enum class LoopCleanup {
  None,
  /// Inlines the condition and the body, and drops them.
  Inline,
  /// Inlines, then removes the carried values that are passed through or
  /// unused.
  Prune,
};

/// Turns each `tf.While` into a `tfl.while`, or fails and changes nothing.
inline mlir::LogicalResult
legalizeTfWhile(mlir::ModuleOp module, const Options &options = {},
                LoopCleanup cleanup = LoopCleanup::None) {
  mlir::SymbolTableCollection tables;
  const BoundRules bound = packs::bindFor(
      module, rules(dagmatch::legalizeTfWhile(tables), pruneTflWhile).in(),
      options);
  if (mlir::failed(bound.status()) ||
      mlir::failed(packs::legalizeLoops(module, bound)))
    return mlir::failure();
  packs::makeLoopFunctionsPrivate(module, tables);
  // Inlining makes `tables` stale, but no tf.While is left to look in them.
  if (cleanup != LoopCleanup::None)
    packs::inlineLoopFunctions(module);
  if (cleanup != LoopCleanup::Prune)
    return mlir::success();
  // Pruning one loop can free the values of a loop around or within it.
  if (mlir::failed(bound.applyToFixpoint(module)))
    return mlir::failure();
  packs::explainRemaining(module, bound, options);
  return mlir::success();
}

} // namespace dagmatch::passes
