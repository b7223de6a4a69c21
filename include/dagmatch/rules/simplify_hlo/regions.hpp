// Identities of reduce, sort and while. Those that drop operands edit regions,
// and do so in C++.
#pragma once

#include "dagmatch/rules/simplify_hlo/words.hpp"

#include "llvm/ADT/BitVector.h"

namespace dagmatch::detail::simplify_hlo {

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
bool hasSomeButNotAll(mlir::Operation *root) {
  const llvm::BitVector found = Positions(root);
  return found.any() && !found.all();
}

inline constexpr auto results = var<"results", mlir::ValueRange>;
inline constexpr auto yielded = var<"yielded", mlir::ValueRange>;
inline constexpr auto inputs = indices(lengthOf(results));

// clang-format off
inline constexpr auto regionRules = rules(
    rule<"reduce-nothing">(op<"reduce">(parts, m_Results(results), m_Attr<"dimensions">(dims)), b_Pick(parts, inputs)).where(isEmpty(dims)),
    rule<"reduce-empty">(op<"reduce">(m_AllOf(parts, m_Values(_.ofType(empty), m_Rest)), m_Results(m_AllOf(results, m_Values(y, m_Rest)))),
                         b_Map(item, b_Pick(parts, inputs + lengthOf(results)), broadcast(item, listOf(), b_Type(b_Shaped(sizesOf(y), item))))),
    rule<"reduce-to-outer-value">(op<"reduce">(x, m_Rest, m_Region(m_Yields(m_AllOf(yielded, m_EveryValue(m_DefinedOutside(rootOp)))))), yielded)
        .where(countOf(x) > 0_c),
    rule<"sort-from-end">(op<"sort">(x, m_Rest, m_Attr<"dimension">(m_Negative, axis)), b_Update(b_Attr<"dimension">(fold(axis + rankOf(x)))))
        .where(axis + rankOf(x) >= 0_c),
    rule<"sort-idle">(op<"sort">(), b_Rewrite(dropIdleOfSort, rootOp)).where<"some operand idle">(hasSomeButNotAll<idleInSort>, rootOp),
    rule<"while-invariant">(m_Op<"stablehlo.while">(), b_Rewrite(captureInvariants, rootOp))
        .where<"some value invariant">(hasSomeButNotAll<invariantInLoop>, rootOp));
// clang-format on

} // namespace dagmatch::detail::simplify_hlo
