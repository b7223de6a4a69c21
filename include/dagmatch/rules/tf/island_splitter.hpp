// Splits an island of several ops into islands of one.
#pragma once

#include "dagmatch/rules/tf/island_editing.hpp"
#include "dagmatch/rules/tf/purity.hpp"

#include "dagmatch/rules/tf_executor.hpp"

#include "llvm/ADT/SetVector.h"

namespace dagmatch::packs::tf {

/// An island starts once all its inputs are there, and its outputs are there
/// once all its ops are done. The pieces keep both promises for every effect.
class IslandSplitter {
public:
  IslandSplitter(mlir::PatternRewriter &rewriter, mlir::Operation *island)
      : rewriter(rewriter), island(island) {}

  void run() {
    mlir::Operation *yield = &bodyOf(island).back();
    // A value that is only passed on would otherwise be awaited by no piece.
    Controls inputs = producersOf(yield);
    inputs.insert(island->operand_begin(), island->operand_end());
    start = join(inputs.getArrayRef());
    beforeNextEffect = producersOf(island);
    if (start)
      beforeNextEffect.insert(start);

    while (&bodyOf(island).front() != yield)
      moveToOwnIsland(&bodyOf(island).front());

    pieces.remove_if([&](mlir::Value piece) {
      return awaited.contains(piece) && piece != lastEffect;
    });
    mlir::Value done = join(pieces.getArrayRef());
    for (mlir::Operation *reader : readersThatMustAwait(done, yield))
      addControls(rewriter, reader, done);
    llvm::SmallVector<mlir::Value> results(yield->getOperands());
    results.push_back(done);
    rewriter.replaceOp(island, results);
  }

private:
  using Controls = llvm::SetVector<mlir::Value>;

  /// The controls of the graph's nodes that `op` or its regions read from.
  Controls producersOf(mlir::Operation *op) const {
    Controls controls;
    op->walk([&](mlir::Operation *reader) {
      for (mlir::Value value : reader->getOperands())
        if (mlir::Operation *node = value.getDefiningOp();
            node && node->getBlock() == island->getBlock() &&
            !isTfControl(value.getType()) &&
            isTfControl(controlOf(node).getType()))
          controls.insert(controlOf(node));
    });
    return controls;
  }

  /// One control that stands for all of `controls`; null if there are none.
  mlir::Value join(llvm::ArrayRef<mlir::Value> controls) {
    if (controls.size() <= 1)
      return controls.empty() ? mlir::Value() : controls.front();
    mlir::Operation *joint = createIsland(rewriter, island, controls, {});
    createYield(rewriter, joint);
    createOp(rewriter, island->getLoc(), "tf.NoOp");
    return controlOf(joint);
  }

  void moveToOwnIsland(mlir::Operation *op) {
    Controls producers = producersOf(op), controls;
    bool isPure = isKnownPure(op);
    // An effect gets its edge even beside a data edge: once a call or a loop
    // is inlined, its results no longer wait for its effects.
    if (!isPure)
      controls = beforeNextEffect;
    else if (start && llvm::none_of(producers, [&](mlir::Value producer) {
               return pieces.contains(producer);
             }))
      controls.insert(start);
    awaited.insert(producers.begin(), producers.end());
    awaited.insert(controls.begin(), controls.end());

    mlir::Operation *piece = createIsland(
        rewriter, island, controls.getArrayRef(), op->getResultTypes());
    piece->setLoc(op->getLoc());
    rewriter.replaceAllUsesWith(op->getResults(),
                                piece->getResults().drop_back());
    rewriter.moveOpBefore(op, createYield(rewriter, piece, op->getResults()));
    pieces.insert(controlOf(piece));
    if (!isPure) {
      lastEffect = controlOf(piece);
      beforeNextEffect = Controls();
      beforeNextEffect.insert(lastEffect);
    }
  }

  /// The nodes that read an output, less those that wait for `done` anyway.
  llvm::SetVector<mlir::Operation *>
  readersThatMustAwait(mlir::Value done, mlir::Operation *yield) const {
    llvm::SetVector<mlir::Operation *> readers;
    llvm::DenseSet<mlir::Operation *> waiting;
    waiting.insert(controlOf(island).user_begin(),
                   controlOf(island).user_end());
    for (auto [yielded, output] :
         llvm::zip_first(yield->getOperands(), island->getResults()))
      for (mlir::Operation *user : output.getUsers()) {
        mlir::Operation *node =
            island->getBlock()->findAncestorOpInBlock(*user);
        readers.insert(node);
        if (yielded.getDefiningOp() == done.getDefiningOp() &&
            done != lastEffect)
          waiting.insert(node);
      }
    readers.remove_if(
        [&](mlir::Operation *node) { return waiting.contains(node); });
    return readers;
  }

  mlir::PatternRewriter &rewriter;
  mlir::Operation *island;
  mlir::Value start, lastEffect;
  Controls beforeNextEffect, pieces;
  llvm::DenseSet<mlir::Value> awaited;
};

} // namespace dagmatch::packs::tf
