// TensorFlow's executor graphs, whose nodes run when their inputs are there, to
// ops in a row. The dialect need not be registered.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/rules/tf/graph_faults.hpp"

namespace dagmatch {
namespace packs::tf {

inline Verdict isWellFormed(mlir::Operation *graph) {
  const std::optional<GraphFault> fault = findGraphFault(graph);
  return fault ? decline(fault->reason) : true;
}

/// The order of the islands already satisfies every control edge.
inline void liftIslands(mlir::PatternRewriter &rewriter, mlir::Operation *graph,
                        mlir::Block *nodes) {
  for (mlir::Operation &island : llvm::drop_end(*nodes)) {
    mlir::Block &body = island.getRegion(0).front();
    mlir::Operation *yield = &body.back();
    rewriter.replaceAllUsesWith(island.getResults().drop_back(),
                                yield->getOperands());
    rewriter.eraseOp(yield);
    rewriter.inlineBlockBefore(&body, graph);
  }
  const llvm::SmallVector<mlir::Value> fetched(
      nodes->back().getOperands().take_front(graph->getNumResults()));
  rewriter.replaceOp(graph, fetched);
}

} // namespace packs::tf

/// Replaces a `tf_executor.graph` that holds only islands with their ops.
inline constexpr auto tfExecutorToFunctional = [] {
  using namespace packs::tf;
  constexpr auto nodes = var<"nodes", mlir::Block *>;
  return rule<"lift-graph">(
             m_Op<"tf_executor.graph">(
                 m_Region<0>(nodes, m_EveryOp(m_Op<"tf_executor.island">()))),
             b_Rewrite(liftIslands, rootOp, nodes))
      .where(isWellFormed, rootOp);
}();

} // namespace dagmatch
