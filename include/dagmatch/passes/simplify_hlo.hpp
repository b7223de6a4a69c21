// The pass that simplifies StableHLO.
#pragma once

#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/simplify_hlo.hpp"

namespace dagmatch::passes {

/// Applies the identities of StableHLO until none applies.
inline mlir::LogicalResult simplifyHlo(mlir::ModuleOp module,
                                       const Options &options = {}) {
  const BoundRules bound = packs::bindFor(
      module, dagmatch::simplifyHlo.in(dialects::StableHlo), options);
  if (mlir::failed(bound.status()) ||
      mlir::failed(bound.applyToFixpoint(module)))
    return mlir::failure();
  packs::explainRemaining(module, bound, options);
  return mlir::success();
}

} // namespace dagmatch::passes
