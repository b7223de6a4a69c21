// Finds the operands of a sort, reduce or while that need not pass through its
// regions, and takes them out.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/stablehlo.hpp"
#include "dagmatch/rules/result_attributes.hpp"

#include "llvm/ADT/BitVector.h"

namespace dagmatch::packs::simplify_hlo {

/// The block of a region with these numbers of arguments and results, or null.
inline mlir::Block *bodyOf(mlir::Operation *op, unsigned region,
                           unsigned arguments, unsigned results) {
  if (region >= op->getNumRegions() || !op->getRegion(region).hasOneBlock())
    return nullptr;
  mlir::Block &block = op->getRegion(region).front();
  const bool fits =
      block.getNumArguments() == arguments && !block.empty() &&
      block.back().getName().getStringRef() == "stablehlo.return" &&
      block.back().getNumOperands() == results;
  return fits ? &block : nullptr;
}

/// Replaces `op` with one that lacks some operands and results. Those results
/// must have no use.
inline void rebuildWithout(mlir::PatternRewriter &rewriter, mlir::Operation *op,
                           const llvm::BitVector &dropped) {
  mlir::OperationState state(op->getLoc(), op->getName());
  for (mlir::OpOperand &operand : op->getOpOperands())
    if (!dropped[operand.getOperandNumber() % dropped.size()])
      state.addOperands(operand.get());
  for (const mlir::OpResult result : op->getResults())
    if (!dropped[result.getResultNumber()])
      state.addTypes(result.getType());
  state.attributes = op->getRawDictionaryAttrs();
  state.propertiesAttr = op->getPropertiesAsAttribute();
  for (unsigned i = 0; i < op->getNumRegions(); ++i)
    state.addRegion();
  mlir::Operation *smaller = rewriter.create(state);
  for (auto [from, to] : llvm::zip(op->getRegions(), smaller->getRegions()))
    rewriter.inlineRegionBefore(from, to, to.end());
  for (unsigned next = 0; const mlir::OpResult result : op->getResults())
    if (!dropped[result.getResultNumber()])
      rewriter.replaceAllUsesWith(result, smaller->getResult(next++));
  rewriter.eraseOp(op);
}

/// The positions of a sort whose result is unused, and that it does not
/// compare.
inline llvm::BitVector idleInSort(mlir::Operation *op) {
  const unsigned count = op->getNumResults();
  mlir::Block *body = bodyOf(op, 0, 2 * count, 1);
  llvm::BitVector idle(count);
  for (unsigned i = 0; body && op->getNumOperands() == count && i < count; ++i)
    idle[i] = op->getResult(i).use_empty() &&
              body->getArgument(2 * i).use_empty() &&
              body->getArgument(2 * i + 1).use_empty();
  return idle;
}

inline void dropIdleOfSort(mlir::PatternRewriter &rewriter,
                           mlir::Operation *op) {
  const llvm::BitVector idle = idleInSort(op);
  rewriter.modifyOpInPlace(op, [&] {
    op->getRegion(0).front().eraseArguments([&](mlir::BlockArgument argument) {
      return idle[argument.getArgNumber() / 2];
    });
  });
  rebuildWithout(rewriter, op, idle);
}

inline bool isPlainArithmetic(mlir::Operation &op) {
  constexpr auto known = m_AnyOf(m_Add(), m_Sub(), m_Mul(), m_Max(), m_Min(),
                                 m_And(), m_Or(), m_Xor(), m_Not(), m_Compare(),
                                 m_Select(), m_Convert(), m_ConstantOp());
  // Nothing has checked that a use in an unregistered op follows its
  // definition.
  const auto follows = [&](mlir::Operation *user) {
    return user->getBlock() == op.getBlock() && op.isBeforeInBlock(user);
  };
  return op.getNumRegions() == 0 && op.getNumResults() == 1 &&
         llvm::all_of(op.getUsers(), follows) &&
         known.in(dialects::StableHlo).match(&op);
}

/// The values of a reducer on which its results at `live` depend, to which it
/// adds each position whose arguments are among them.
inline llvm::DenseSet<mlir::Value> neededIn(mlir::Block &body,
                                            llvm::BitVector &live) {
  llvm::DenseSet<mlir::Value> needed;
  llvm::SmallVector<mlir::Value> pending;
  for (const unsigned i : live.set_bits())
    pending.push_back(body.back().getOperand(i));
  while (!pending.empty()) {
    mlir::Value value = pending.pop_back_val();
    if (value.getParentBlock() != &body || !needed.insert(value).second)
      continue;
    if (auto argument = llvm::dyn_cast<mlir::BlockArgument>(value)) {
      const unsigned position = argument.getArgNumber() % live.size();
      live.set(position);
      pending.push_back(body.back().getOperand(position));
    } else {
      llvm::append_range(pending, value.getDefiningOp()->getOperands());
    }
  }
  return needed;
}

/// The positions of a reduce on which no result that is used depends.
inline llvm::BitVector idleInReduce(mlir::Operation *op) {
  const unsigned count = op->getNumResults();
  mlir::Block *body = bodyOf(op, 0, 2 * count, count);
  llvm::BitVector live(count);
  if (count < 2 || !body || op->getNumOperands() != 2 * count ||
      !llvm::all_of(llvm::drop_end(*body), isPlainArithmetic))
    return live;
  for (unsigned i = 0; i < count; ++i)
    live[i] = !op->getResult(i).use_empty();
  neededIn(*body, live);
  return live.flip();
}

inline void dropIdleOfReduce(mlir::PatternRewriter &rewriter,
                             mlir::Operation *op) {
  const llvm::BitVector idle = idleInReduce(op);
  mlir::Block &body = op->getRegion(0).front();
  const llvm::DenseSet<mlir::Value> needed =
      neededIn(body, llvm::BitVector(idle).flip());
  rewriter.modifyOpInPlace(&body.back(),
                           [&] { body.back().eraseOperands(idle); });
  llvm::SmallVector<mlir::Operation *> dead;
  for (mlir::Operation &inner : llvm::drop_end(body))
    if (!needed.contains(inner.getResult(0)))
      dead.push_back(&inner);
  for (mlir::Operation *inner : llvm::reverse(dead))
    rewriter.eraseOp(inner);
  rewriter.modifyOpInPlace(op, [&] {
    body.eraseArguments([&](mlir::BlockArgument argument) {
      return idle[argument.getArgNumber() % idle.size()];
    });
  });
  rebuildWithout(rewriter, op, idle);
}

/// The positions of a loop that its body passes on as they are, or sets to
/// their start again.
inline llvm::BitVector invariantInLoop(mlir::Operation *op) {
  const unsigned count = op->getNumResults();
  mlir::Block *test = bodyOf(op, 0, count, 1),
              *body = bodyOf(op, 1, count, count);
  llvm::BitVector invariant(count);
  for (unsigned i = 0;
       test && body && op->getNumOperands() == count && i < count; ++i) {
    const mlir::Value start = op->getOperand(i),
                      next = body->back().getOperand(i);
    invariant[i] = (next == body->getArgument(i) || next == start) &&
                   start.getDefiningOp() != op &&
                   llvm::all_equal({start.getType(), op->getResult(i).getType(),
                                    test->getArgument(i).getType(),
                                    body->getArgument(i).getType()});
  }
  return invariant;
}

inline void captureInvariants(mlir::PatternRewriter &rewriter,
                              mlir::Operation *op) {
  const llvm::BitVector invariant = invariantInLoop(op);
  mlir::Block &test = op->getRegion(0).front(),
              &body = op->getRegion(1).front();
  rewriter.modifyOpInPlace(&body.back(),
                           [&] { body.back().eraseOperands(invariant); });
  for (const unsigned i : invariant.set_bits())
    for (const mlir::Value same : std::initializer_list<mlir::Value>{
             test.getArgument(i), body.getArgument(i), op->getResult(i)})
      rewriter.replaceAllUsesWith(same, op->getOperand(i));
  rewriter.modifyOpInPlace(op, [&] {
    test.eraseArguments(invariant);
    body.eraseArguments(invariant);
  });
  rebuildWithout(rewriter, op, invariant);
}

template <auto Positions>
Verdict hasSomeButNotAll(mlir::Operation *root) {
  if (mayDescribeResults(root, {"dimension", "dimensions"}))
    return decline("an attribute may describe the results that would go");
  const llvm::BitVector found = Positions(root);
  return found.any() && !found.all();
}

} // namespace dagmatch::packs::simplify_hlo
