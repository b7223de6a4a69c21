// The pass that simplifies arith.
#pragma once

#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/fold_arith.hpp"
#include "dagmatch/rules/simplify_by_facts.hpp"

#include "mlir/IR/Iterators.h"
#include "mlir/Transforms/FoldUtils.h"

namespace dagmatch::packs {

inline void eraseDeadOps(mlir::ModuleOp module) {
  module.walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
      [&](mlir::Operation *op) {
        if (op != module && mlir::isOpTriviallyDead(op))
          op->erase();
      });
}

inline void shareConstants(mlir::ModuleOp module) {
  mlir::OperationFolder folder(module.getContext());
  module.walk([&](mlir::arith::ConstantOp op) {
    folder.insertKnownConstant(op, op.getValue());
  });
}

} // namespace dagmatch::packs

namespace dagmatch::passes {

/// Folds constants, and applies the identities of arith until none applies.
inline mlir::LogicalResult simplifyArith(mlir::ModuleOp module,
                                         const Options &options = {}) {
  const BoundRules bound =
      packs::bindFor(module,
                     rules(foldArith, dagmatch::simplifyArith, simplifyByFacts)
                         .in(dialects::Arith),
                     options);
  if (mlir::failed(bound.status()))
    return mlir::failure();
  // A dead user would keep a rule from dropping a result.
  packs::eraseDeadOps(module);
  if (mlir::failed(bound.applyToFixpoint(module)))
    return mlir::failure();
  packs::eraseDeadOps(module);
  packs::shareConstants(module);
  packs::explainRemaining(module, bound, options);
  return mlir::success();
}

} // namespace dagmatch::passes
