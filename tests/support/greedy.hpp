// MLIR's greedy driver, which has another name before MLIR 20.
#pragma once

#include <llvm/Config/llvm-config.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace dagmatch::test {

inline mlir::LogicalResult applyGreedily(mlir::Operation *top,
                                         mlir::RewritePatternSet patterns) {
#if LLVM_VERSION_MAJOR < 20
  return mlir::applyPatternsAndFoldGreedily(top, std::move(patterns));
#else
  return mlir::applyPatternsGreedily(top, std::move(patterns));
#endif
}

} // namespace dagmatch::test
