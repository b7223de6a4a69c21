// Control flow in the TensorFlow dialect: a counted loop, for the reductions
// and scatters whose body TensorFlow has no op for, and a branch.
#pragma once

#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// Runs `state = step(i, state)` for each i below `count`, a scalar of i64.
inline Values
repeat(Builder &b, Value count, const Values &start,
       llvm::function_ref<Values(Value i, const Values &state)> step) {
  mlir::OperationState loop(b.getLoc(), "tf.WhileRegion");
  loop.addOperands(index(b, 0));
  loop.addOperands(start);
  llvm::append_range(loop.types, mlir::ValueRange(loop.operands).getTypes());
  loop.addAttribute("is_stateless", b.getBoolAttr(true));

  auto addRegion = [&](auto yields) {
    mlir::OpBuilder::InsertionGuard guard(b);
    mlir::Block *block = b.createBlock(
        loop.addRegion(), {}, loop.types,
        llvm::SmallVector<mlir::Location>(loop.types.size(), b.getLoc()));
    mlir::OperationState yield(b.getLoc(), "tf.Yield");
    yield.addOperands(yields(mlir::ValueRange(block->getArguments())));
    static_cast<mlir::OpBuilder &>(b).create(yield);
  };
  addRegion([&](mlir::ValueRange carried) {
    return test(b, "tf.Less", carried.front(), count);
  });
  addRegion([&](mlir::ValueRange carried) {
    Values state(carried.drop_front());
    Values next = {apply(b, "tf.AddV2", {carried.front(), index(b, 1)})};
    for (auto [value, old] : llvm::zip(step(carried.front(), state), state))
      next.push_back(castLike(b, value, old));
    return next;
  });
  return Values(static_cast<mlir::OpBuilder &>(b)
                    .create(loop)
                    ->getResults()
                    .drop_front());
}

/// What one of two functions builds, in the type of `model`.
inline Value branch(Builder &b, Value condition, Value model,
                    llvm::function_ref<Value()> ifTrue,
                    llvm::function_ref<Value()> ifFalse) {
  mlir::OperationState choice(b.getLoc(), "tf.IfRegion", condition,
                              model.getType());
  choice.addAttribute("is_stateless", b.getBoolAttr(true));
  for (auto yields : {ifTrue, ifFalse}) {
    mlir::OpBuilder::InsertionGuard guard(b);
    b.createBlock(choice.addRegion());
    mlir::OperationState yield(b.getLoc(), "tf.Yield");
    yield.addOperands(castLike(b, yields(), model));
    static_cast<mlir::OpBuilder &>(b).create(yield);
  }
  return static_cast<mlir::OpBuilder &>(b).create(choice)->getResult(0);
}

} // namespace dagmatch::packs::hlo_to_tf
