// The pass that folds tensor and memref casts.
#pragma once

#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/fold_casts.hpp"

namespace dagmatch::passes {

/// Folds casts where no run-time check is lost. Load arith, memref and tensor.
inline mlir::LogicalResult foldCasts(mlir::ModuleOp module,
                                     const Options &options = {}) {
  // MLIR's greedy driver would also run the ops' own folders, and memref.cast's
  // drops checks.
  const BoundRules bound =
      packs::bindFor(module, dagmatch::foldCasts.in(), options);
  if (mlir::failed(bound.status()) ||
      mlir::failed(bound.applyToFixpoint(module)))
    return mlir::failure();
  packs::explainRemaining(module, bound, options);
  return mlir::success();
}

} // namespace dagmatch::passes
