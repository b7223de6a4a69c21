// Three ways to split the islands of a tf_executor.graph, which must be well
// formed: see `findGraphFault`. No dialect need be registered.
#pragma once

#include "dagmatch/rules/tf/island_splitter.hpp"
#include "dagmatch/rules/tf/replicas.hpp"

namespace dagmatch {
namespace packs::tf {

/// An island with no op gets one that passes its values on.
inline void fillIsland(mlir::PatternRewriter &rewriter,
                       mlir::Operation *yield) {
  const unsigned count = yield->getNumOperands();
  rewriter.setInsertionPoint(yield);
  mlir::Operation *op = createOp(
      rewriter, yield->getLoc(),
      count == 0 ? "tf.NoOp" : (count == 1 ? "tf.Identity" : "tf.IdentityN"),
      yield->getOperands(), yield->getOperandTypes());
  rewriter.modifyOpInPlace(yield,
                           [&] { yield->setOperands(op->getResults()); });
}

inline void splitIsland(mlir::PatternRewriter &rewriter,
                        mlir::Operation *island) {
  IslandSplitter(rewriter, island).run();
}

/// Call this while `block` is under the root: the walk driver lets a pattern
/// erase nothing else.
inline void turnReturnIntoYield(mlir::PatternRewriter &rewriter,
                                mlir::Block &block) {
  mlir::Operation *end = &block.back();
  rewriter.setInsertionPoint(end);
  createOp(rewriter, end->getLoc(), "tf_executor.yield", end->getOperands());
  rewriter.eraseOp(end);
}

/// Replaces `island` with `parts`, which run side by side.
inline void replaceWithParts(mlir::PatternRewriter &rewriter,
                             mlir::Operation *island,
                             llvm::ArrayRef<mlir::Operation *> parts,
                             mlir::ValueRange outputs) {
  llvm::SmallVector<mlir::Value> controls;
  for (mlir::Operation *part : parts)
    controls.push_back(controlOf(part));
  rewriter.replaceAllUsesWith(island->getResults().drop_back(), outputs);
  if (!controlOf(island).use_empty()) {
    mlir::Operation *joint = createIsland(rewriter, island, controls, {});
    createYield(rewriter, joint);
    rewriter.replaceAllUsesWith(controlOf(island), controlOf(joint));
  }
  // The executor skips a node that the fetch does not depend on.
  llvm::erase_if(controls, [](mlir::Value control) {
    return !control.getDefiningOp()->use_empty();
  });
  addControls(rewriter, &island->getBlock()->back(), controls);
  rewriter.eraseOp(island);
}

inline Verdict returnsWhatItsRegionsDo(mlir::Operation *parallel) {
  llvm::SmallVector<mlir::Type> returned;
  for (mlir::Region &region : parallel->getRegions())
    llvm::append_range(returned, region.front().back().getOperandTypes());
  if (!llvm::equal(returned, parallel->getResultTypes()))
    return decline("its results must be what its regions return, in order");
  return true;
}

inline void expandParallel(mlir::PatternRewriter &rewriter,
                           mlir::Operation *island, mlir::Operation *parallel) {
  llvm::SmallVector<mlir::Operation *> parts;
  llvm::SmallVector<mlir::Value> outputs;
  for (mlir::Region &region : parallel->getRegions()) {
    turnReturnIntoYield(rewriter, region.front());
    mlir::Operation *part = parts.emplace_back(
        createIsland(rewriter, island, island->getOperands(),
                     region.front().back().getOperandTypes()));
    rewriter.inlineRegionBefore(region, part->getRegion(0),
                                part->getRegion(0).end());
    llvm::append_range(outputs, part->getResults().drop_back());
  }
  replaceWithParts(rewriter, island, parts, outputs);
}

inline Verdict canReplicate(mlir::Operation *replicate, int64_t n) {
  return Replicas(replicate, n).canExpand();
}

inline void expandReplicas(mlir::PatternRewriter &rewriter,
                           mlir::Operation *island, mlir::Operation *replicate,
                           int64_t n) {
  turnReturnIntoYield(rewriter, bodyOf(replicate));
  const Replicas replicas(replicate, n);
  llvm::SmallVector<mlir::Operation *> parts;
  for (unsigned i = 0; i < n; ++i) {
    parts.push_back(createIsland(rewriter, island, island->getOperands(),
                                 bodyOf(replicate).back().getOperandTypes()));
    replicas.cloneInto(rewriter, parts.back()->getRegion(0), i);
  }
  llvm::SmallVector<mlir::Value> outputs;
  for (unsigned i = 0; i < replicate->getNumResults(); ++i)
    outputs.push_back(parts[i % n]->getResult(i / n));
  replaceWithParts(rewriter, island, parts, outputs);
}

constexpr auto islandWith(const auto &...body) {
  return m_Op<"tf_executor.island">(m_Region<0>(body...));
}

inline constexpr auto op = var<"op", mlir::Operation *>;
inline constexpr auto n = var<"n", int64_t>;
inline constexpr auto returns =
    m_Terminator(m_Op<"tf_device.return">(m_Results()));

inline constexpr auto breakUpIslands =
    rules(rule<"fill-island">(islandWith(m_Ops(), m_Terminator(op)),
                              b_Rewrite(fillIsland, op)),
          rule<"split-island">(islandWith(m_SomeOp(_), m_Unless(m_Wraps(_))),
                               b_Rewrite(splitIsland, rootOp)));

inline constexpr auto parallelExecuteToIslands =
    rule<"parallel-execute">(
        islandWith(m_Wraps(m_Op<"tf_device.parallel_execute">(
                               m_Operands(), m_Region<0>(),
                               m_EveryRegion(m_AllOf(m_Args(), returns)))
                               .as(op))),
        b_Rewrite(expandParallel, rootOp, op))
        .where(returnsWhatItsRegionsDo, op);

inline constexpr auto replicateToIslands =
    rule<"replicate">(
        islandWith(m_Wraps(m_Op<"tf_device.replicate">(m_Attr<"n">(n),
                                                       m_Region<0>(returns),
                                                       m_Unless(m_Region<1>()))
                               .as(op))),
        b_Rewrite(expandReplicas, rootOp, op, n))
        .where(canReplicate, op, n);

} // namespace packs::tf

/// Gives each op an island of its own, and keeps the order of effects.
inline constexpr auto breakUpTfIslands = packs::tf::breakUpIslands;

/// Gives each region of a `tf_device.parallel_execute` an island.
inline constexpr auto tfParallelExecuteToIslands =
    packs::tf::parallelExecuteToIslands;

/// Gives each replica of a `tf_device.replicate` an island.
inline constexpr auto tfReplicateToIslands = packs::tf::replicateToIslands;

} // namespace dagmatch
