// The pass that raises idioms of arith.
#pragma once

#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/plain_floors.hpp"
#include "dagmatch/rules/raise_arith_idioms.hpp"

namespace dagmatch::passes {

/// Raises spelled-out floor division and rounding to single ops. Load arith and
/// math.
inline mlir::LogicalResult raiseArithIdioms(mlir::ModuleOp module,
                                            const Options &options = {}) {
  const BoundRules bound = packs::bindFor(
      module,
      rules(plainFloors, dagmatch::raiseArithIdioms).in(dialects::Arith),
      options);
  if (mlir::failed(bound.status()))
    return mlir::failure();
  bound.applyOnce(module);
  packs::explainRemaining(module, bound, options);
  return mlir::success();
}

} // namespace dagmatch::passes
