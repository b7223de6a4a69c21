// Edits to a tf_executor.graph that the island passes share.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace dagmatch::packs::tf {

inline mlir::Value controlOf(mlir::Operation *node) {
  return node->getResults().back();
}

inline mlir::Block &bodyOf(mlir::Operation *island) {
  return island->getRegion(0).front();
}

inline mlir::Operation *createOp(mlir::OpBuilder &builder, mlir::Location loc,
                                 llvm::StringRef name,
                                 mlir::ValueRange operands = {},
                                 mlir::TypeRange types = {}) {
  return builder.create(loc, builder.getStringAttr(name), operands, types);
}

/// Creates an island with an empty region before the island `old`.
inline mlir::Operation *createIsland(mlir::PatternRewriter &rewriter,
                                     mlir::Operation *old,
                                     mlir::ValueRange controls,
                                     mlir::TypeRange outputs) {
  mlir::OperationState state(old->getLoc(), old->getName());
  state.addOperands(controls);
  state.addTypes(outputs);
  state.addTypes(controlOf(old).getType());
  state.addRegion();
  rewriter.setInsertionPoint(old);
  return rewriter.create(state);
}

/// Gives `island` a block that yields `values`, and points `rewriter` into it.
inline mlir::Operation *createYield(mlir::PatternRewriter &rewriter,
                                    mlir::Operation *island,
                                    mlir::ValueRange values = {}) {
  rewriter.createBlock(&island->getRegion(0));
  mlir::Operation *yield =
      createOp(rewriter, island->getLoc(), "tf_executor.yield", values);
  rewriter.setInsertionPoint(yield);
  return yield;
}

inline void addControls(mlir::PatternRewriter &rewriter, mlir::Operation *node,
                        mlir::ValueRange controls) {
  rewriter.modifyOpInPlace(
      node, [&] { node->insertOperands(node->getNumOperands(), controls); });
}

} // namespace dagmatch::packs::tf
