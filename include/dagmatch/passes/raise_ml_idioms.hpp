// The pass that raises the idioms of neural networks.
#pragma once

#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/inline_private_functions.hpp"
#include "dagmatch/rules/raise_ml_idioms.hpp"

#include <map>

namespace dagmatch::packs {

using Misses = llvm::DenseMap<mlir::Operation *, Miss>;

inline void forEachCandidate(mlir::ModuleOp module, const auto &visit) {
  module.walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    if (op->getDiscardableAttr(Outliner::mark))
      return mlir::WalkResult::skip();
    visit(op);
    return mlir::WalkResult::advance();
  });
}

/// Any sum or product is the root of some idiom, so a miss there tells
/// nothing.
inline Misses nearMisses(mlir::ModuleOp module, const BoundRules &rules) {
  constexpr unsigned pastTheRoot = 2 * Miss::progressOfOp;
  Misses misses;
  forEachCandidate(module, [&](mlir::Operation *op) {
    if (auto miss = rules.explain(op); miss && miss->progress >= pastTheRoot)
      misses.try_emplace(op, std::move(*miss));
  });
  return misses;
}

/// The closest come first.
inline void emitForOpsLeft(mlir::ModuleOp module, const Misses &misses) {
  std::multimap<unsigned, const Miss *, std::greater<>> left;
  forEachCandidate(module, [&](mlir::Operation *op) {
    // A composite may have the address of an op that is gone.
    if (const auto found = misses.find(op);
        found != misses.end() && !m_Op<"stablehlo.composite">().match(op))
      left.emplace(found->second.progress, &found->second);
  });
  for (const Miss *miss : llvm::make_second_range(left))
    miss->emit();
}

} // namespace dagmatch::packs

namespace dagmatch::passes {

/// Wraps softmax, GELU, SiLU, norms and attention in `stablehlo.composite`.
/// Load func.
inline mlir::LogicalResult raiseMlIdioms(mlir::ModuleOp module,
                                         const Options &options = {}) {
  Outliner outliner;
  const BoundRules bound =
      packs::bindFor(module, dagmatch::raiseMlIdioms(outliner), options);
  if (mlir::failed(bound.status()))
    return mlir::failure();
  const InlineResult inlined = inlinePrivateFunctions(module);
  // Shardy gives a meaning to a constraint that nothing uses.
  constexpr auto erasable = dialects::StableHlo | dialects::Chlo;
  eraseUnusedOps(module, erasable);
  // Once a softmax is raised, nothing could say why its attention was not.
  const auto misses =
      options.explain ? packs::nearMisses(module, bound) : packs::Misses();
  bound.applyOnce(module);
  // Only the body of a reduction may have used a constant.
  eraseUnusedOps(module, erasable);
  if (options.explain)
    packs::emitForOpsLeft(module, misses);
  packs::warnOfCallsLeft(module, inlined.callsOverLimit, "not raised");
  return mlir::success();
}

} // namespace dagmatch::passes
