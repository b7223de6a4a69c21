// The rewriter of our own drivers.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"

#include "mlir/IR/PatternMatch.h"

namespace dagmatch::detail {

/// A rewriter that is its own listener. `Derived` hears of each modified and
/// erased op. MLIR's own erasure, which must order the notifications for any
/// regions, costs as much again as the erasure itself.
template <class Derived>
class LeanRewriter : public mlir::PatternRewriter,
                     protected mlir::RewriterBase::Listener {
public:
  explicit LeanRewriter(mlir::MLIRContext *context) : PatternRewriter(context) {
    setListener(this);
  }

  using PatternRewriter::replaceOp;
  void replaceOp(mlir::Operation *op, mlir::ValueRange values) final {
    if (op->getNumResults() != 1 || isWatched())
      return PatternRewriter::replaceOp(op, values);
    const mlir::Value result = op->getResult(0), value = values.front();
    while (!result.use_empty()) {
      mlir::OpOperand &use = *result.use_begin();
      use.set(value);
      static_cast<Derived *>(this)->notifyOperationModified(use.getOwner());
    }
    eraseOp(op);
  }

  void eraseOp(mlir::Operation *op) final {
    if (op->getNumRegions() || isWatched())
      return PatternRewriter::eraseOp(op);
    static_cast<Derived *>(this)->notifyOperationErased(op);
    op->erase();
  }

private:
  /// A `b_Rewrite` has put another listener before this one.
  bool isWatched() const {
    return getListener() !=
           static_cast<const mlir::RewriterBase::Listener *>(this);
  }
};

} // namespace dagmatch::detail
