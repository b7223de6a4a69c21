// Runs rewrite patterns as MLIR's drivers do, but leaves the IR as it is, so
// that every contender and every repetition sees the same ops.
#pragma once

#include "harness/harness.hpp"

#include <mlir/Rewrite/PatternApplicator.h>

namespace bench {

/// Notes the replacement of an op in place of making it.
struct DryRewriter final : mlir::PatternRewriter {
  explicit DryRewriter(mlir::MLIRContext *context) : PatternRewriter(context) {}
  using PatternRewriter::replaceOp;
  void replaceOp(mlir::Operation *, mlir::ValueRange values) override {
    found = {values.front()};
  }
  Found found;
};

class Applicator {
public:
  explicit Applicator(mlir::RewritePatternSet &&set)
      : rewriter(set.getContext()), patterns(std::move(set)),
        applicator(patterns) {
    applicator.applyDefaultCostModel();
  }

  Found operator()(mlir::Operation *op) {
    return succeeded(applicator.matchAndRewrite(op, rewriter)) ? rewriter.found
                                                               : Found{};
  }

  /// The loop of a driver. The applicator is a call into libMLIR already, so it
  /// needs no other around it.
  void applyToEach(llvm::ArrayRef<mlir::Operation *> ops) {
    for (mlir::Operation *op : ops)
      static_cast<void>(applicator.matchAndRewrite(op, rewriter));
  }

private:
  DryRewriter rewriter;
  mlir::FrozenRewritePatternSet patterns;
  mlir::PatternApplicator applicator;
};

/// A `prepare` for the patterns that `populate` adds to a set.
constexpr auto inApplicator(void (*populate)(mlir::RewritePatternSet &)) {
  return [=](mlir::MLIRContext *context) {
    mlir::RewritePatternSet set(context);
    populate(set);
    return Applicator(std::move(set));
  };
}

} // namespace bench
