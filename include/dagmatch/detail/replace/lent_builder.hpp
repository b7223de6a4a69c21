// What the function of a `b_Call` builds with.
#pragma once

#include "dagmatch/detail/replace/draft.hpp"
#include "dagmatch/detail/support/preorder.hpp"

#include "mlir/IR/ImplicitLocOpBuilder.h"

namespace dagmatch::detail {

/// Lends a function a builder, and then checks the ops that it has built.
class LentBuilder {
public:
  explicit LentBuilder(Draft &draft)
      : draft(draft), block(draft.insertionBlock()),
        last(block.empty() ? nullptr : &block.back()),
        builder(draft.location(), draft.context()) {
    builder.setInsertionPointToEnd(&block);
  }
  LentBuilder(const LentBuilder &) = delete;
  LentBuilder &operator=(const LentBuilder &) = delete;

  DAGMATCH_NOINLINE ~LentBuilder() {
    for (auto at = last ? ++last->getIterator() : block.begin();
         at != block.end(); ++at)
      for (mlir::Operation *op = &*at; op; op = nextInPreorder(op, &*at)) {
        draft.needsVerifier |= op->isRegistered();
        draft.mayBuildEffect();
        for (mlir::OpOperand &operand : op->getOpOperands())
          draft.checkUsable(operand.get());
      }
  }

  mlir::ImplicitLocOpBuilder &operator*() { return builder; }

private:
  Draft &draft;
  mlir::Block &block;
  mlir::Operation *last;
  mlir::ImplicitLocOpBuilder builder;
};

/// Tells the driver what happens outside the draft. It hears of the draft's ops
/// when they enter the IR.
class OutsideListener final : public mlir::RewriterBase::ForwardingListener {
public:
  OutsideListener(Draft &draft, mlir::OpBuilder::Listener &driver)
      : ForwardingListener(&driver), drafted(draft.ops()) {}

private:
  bool isOutside(mlir::Block *block) const {
    while (block && block != &drafted && block->getParentOp())
      block = block->getParentOp()->getBlock();
    return block != &drafted;
  }

  void notifyOperationInserted(mlir::Operation *op,
                               mlir::OpBuilder::InsertPoint from) override {
    if (isOutside(op->getBlock()))
      ForwardingListener::notifyOperationInserted(op, from);
  }
  void notifyOperationModified(mlir::Operation *op) override {
    if (isOutside(op->getBlock()))
      ForwardingListener::notifyOperationModified(op);
  }
  void notifyOperationErased(mlir::Operation *op) override {
    if (isOutside(op->getBlock()))
      ForwardingListener::notifyOperationErased(op);
  }
  void notifyBlockInserted(mlir::Block *block, mlir::Region *from,
                           mlir::Region::iterator at) override {
    if (isOutside(block))
      ForwardingListener::notifyBlockInserted(block, from, at);
  }

  mlir::Block &drafted;
};

/// For helpers that were written for a `matchAndRewrite`.
class LentRewriter final : public mlir::PatternRewriter {
public:
  explicit LentRewriter(Draft &draft)
      : PatternRewriter(draft.context()), lent(draft) {
    restoreInsertionPoint((*lent).saveInsertionPoint());
    if (mlir::PatternRewriter *real = draft.attempt.rewriter;
        real && real->getListener())
      setListener(&outside.emplace(draft, *real->getListener()));
  }

  mlir::PatternRewriter &operator*() { return *this; }

private:
  LentBuilder lent;
  std::optional<OutsideListener> outside;
};

} // namespace dagmatch::detail
