// Finds and removes the values that a tfl.while carries for nothing.
#pragma once

#include "dagmatch/rules/result_attributes.hpp"
#include "dagmatch/support/compat.hpp"
#include "dagmatch/support/verdict.hpp"

#include <llvm/ADT/BitVector.h>
#include <mlir/IR/PatternMatch.h>
#include <mlir/IR/TypeUtilities.h>

namespace dagmatch::packs::tf {

/// Slot `i` of a loop is its operand, result, block arguments and yielded value
/// of that index.
class CarriedValues {
public:
  CarriedValues(mlir::Operation *loop, mlir::Block *condition,
                mlir::Block *body)
      : loop(loop), condition(condition), body(body), yield(&body->back()) {}

  Verdict canPrune() const {
    const unsigned slots = loop->getNumOperands();
    if (loop->getNumResults() != slots || yield->getNumOperands() != slots ||
        condition->getNumArguments() != slots ||
        body->getNumArguments() != slots || loop->getNumSuccessors())
      return decline("its operands, results, block arguments and yielded "
                     "values differ in number");
    if (llvm::any_of(loop->getUsers(),
                     [&](auto *user) { return loop->isAncestor(user); }))
      return decline("it uses its own result");
    if (mayDescribeResults(loop, {"device", "name", "parallel_iterations"}))
      return decline("an attribute may describe the values that would go");
    for (unsigned i = 0; i < slots; ++i)
      if (isPassedThrough(i) || isUnused(i))
        return true;
    return decline("it needs every value that it carries");
  }

  void prune(mlir::PatternRewriter &rewriter) const {
    llvm::BitVector gone = detachSlots(rewriter);
    rewriter.modifyOpInPlace(yield, [&] { yield->eraseOperands(gone); });
    condition->eraseArguments(gone);
    body->eraseArguments(gone);

    mlir::OperationState state(loop->getLoc(), loop->getName());
    state.propertiesAttr = loop->getPropertiesAsAttribute();
    state.addAttributes(allAttrs(loop).getValue());
    llvm::SmallVector<mlir::Value> keptResults;
    llvm::BitVector kept = gone;
    kept.flip();
    for (unsigned i : kept.set_bits()) {
      state.addOperands(loop->getOperand(i));
      state.addTypes(loop->getResult(i).getType());
      keptResults.push_back(loop->getResult(i));
    }
    for (unsigned i = 0; i < loop->getNumRegions(); ++i)
      state.addRegion();
    mlir::Operation *pruned = rewriter.create(state);
    for (auto [from, to] : llvm::zip(loop->getRegions(), pruned->getRegions()))
      rewriter.inlineRegionBefore(from, to, to.end());
    rewriter.replaceAllUsesWith(keptResults, pruned->getResults());
    rewriter.eraseOp(loop);
  }

private:
  /// TensorFlow's ops take a tensor of any compatible shape; others do not.
  static bool canReplace(mlir::Value value, mlir::Value replacement) {
    return value.getType() == replacement.getType() ||
           llvm::all_of(value.getUsers(), [](mlir::Operation *user) {
             llvm::StringRef dialect = user->getName().getDialectNamespace();
             return dialect == "tf" || dialect == "tfl";
           });
  }

  /// TensorFlow Lite keeps a variable that the body may write among the loop's
  /// operands.
  bool mayWriteVariable(mlir::Value argument) const {
    mlir::Type element = mlir::getElementTypeOrSelf(argument);
    auto opaque = llvm::dyn_cast<mlir::OpaqueType>(element);
    bool isResource =
        opaque ? opaque.getTypeData().starts_with("resource")
               : element.getAbstractType().getName().ends_with("resource");
    return isResource &&
           llvm::any_of(argument.getUsers(), [&](mlir::Operation *user) {
             return user != yield &&
                    user->getName().getStringRef() != "tf.ReadVariableOp";
           });
  }

  bool isPassedThrough(unsigned i) const {
    mlir::Value argument = body->getArgument(i), start = loop->getOperand(i);
    return yield->getOperand(i) == argument && !mayWriteVariable(argument) &&
           canReplace(argument, start) &&
           canReplace(condition->getArgument(i), start) &&
           canReplace(loop->getResult(i), start);
  }

  bool isUnused(unsigned i) const {
    return loop->getResult(i).use_empty() && body->getArgument(i).use_empty() &&
           condition->getArgument(i).use_empty();
  }

  /// Leaves each needless slot without uses, and returns which they are.
  llvm::BitVector detachSlots(mlir::PatternRewriter &rewriter) const {
    llvm::BitVector gone(loop->getNumOperands());
    for (unsigned i = 0; i < gone.size(); ++i)
      if (isPassedThrough(i))
        for (mlir::Value value : std::initializer_list<mlir::Value>{
                 condition->getArgument(i), body->getArgument(i),
                 loop->getResult(i)})
          rewriter.replaceAllUsesWith(value, loop->getOperand(i));
    // Dropping a slot frees the one that it copied from, so follow the copies.
    for (unsigned first = 0; first < gone.size(); ++first)
      for (unsigned i = first; !gone[i] && isUnused(i);) {
        auto copied = llvm::dyn_cast<mlir::BlockArgument>(yield->getOperand(i));
        yield->setOperand(i, loop->getOperand(i));
        gone.set(i);
        if (copied && copied.getOwner() == body)
          i = copied.getArgNumber();
      }
    return gone;
  }

  mlir::Operation *loop;
  mlir::Block *condition, *body;
  mlir::Operation *yield;
};

} // namespace dagmatch::packs::tf
