// The passes on tf_executor graphs. Each checks the whole module before it
// changes anything.
#pragma once

#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/tf_executor.hpp"
#include "dagmatch/rules/tf_islands.hpp"

namespace dagmatch::packs {

/// Calls `check` on every op of this name, and fails if any call does.
inline mlir::LogicalResult
checkEach(mlir::ModuleOp module, llvm::StringRef name,
          llvm::function_ref<mlir::LogicalResult(mlir::Operation *)> check) {
  bool allPass = true;
  module.walk([&](mlir::Operation *op) {
    if (op->getName().getStringRef() == name && mlir::failed(check(op)))
      allPass = false;
  });
  return mlir::success(allPass);
}

/// Unlike `emitOpError`, this does not print the op, which may be a whole
/// graph.
inline mlir::InFlightDiagnostic refuse(mlir::Operation *op,
                                       const llvm::Twine &reason) {
  return mlir::emitError(op->getLoc())
         << "'" << op->getName() << "' op " << reason;
}

inline mlir::LogicalResult verifyGraph(mlir::Operation *graph) {
  const std::optional<GraphFault> fault = findGraphFault(graph);
  return fault ? refuse(fault->op, fault->reason) : mlir::success();
}

inline mlir::LogicalResult verifyIsland(mlir::Operation *island) {
  if (m_Parent(m_Op<"tf_executor.graph">()).match(island))
    return mlir::success();
  return refuse(island, "must be a node of a tf_executor.graph");
}

/// A device op that shares its island is left for a later run, since another
/// pass may yet free it. One that is malformed is an error.
inline mlir::LogicalResult checkDeviceOps(mlir::ModuleOp module,
                                          const BoundRules &bound,
                                          llvm::StringRef name) {
  return checkEach(
      module, name, [&](mlir::Operation *device) -> mlir::LogicalResult {
        if (!m_Parent(m_Op<"tf_executor.island">(m_Region(m_Wraps(_))))
                 .match(device)) {
          mlir::emitWarning(device->getLoc())
              << "'" << name
              << "' op stays, as it has no island to itself; run "
                 "--tf-break-up-islands first";
          return mlir::success();
        }
        const std::optional<Miss> miss = bound.explain(device->getParentOp());
        if (miss && !miss->rule.empty())
          return refuse(device, "is malformed: " + miss->message());
        return mlir::success();
      });
}

inline mlir::LogicalResult checkFunctional(mlir::Operation *graph) {
  constexpr auto op = var<"op", mlir::Operation *>;
  constexpr auto otherNode = m_Unless(m_Op<"tf_executor.island">()).as(op);
  if (const auto m = m_Region<0>(m_SomeOp(otherNode)).match(graph))
    return refuse(m[op],
                  "is V1 control flow, which has no functional form; export "
                  "the graph with control flow V2");
  return mlir::success();
}

/// Applies `set` once, if the graphs are well formed and `check(bound)` passes.
mlir::LogicalResult rewriteGraphs(mlir::ModuleOp module,
                                  const RuleLike auto &set,
                                  const passes::Options &options,
                                  const auto &check) {
  const BoundRules bound = bindFor(module, set.in(), options);
  if (mlir::failed(bound.status()) ||
      mlir::failed(checkEach(module, "tf_executor.graph", verifyGraph)) ||
      mlir::failed(checkEach(module, "tf_executor.island", verifyIsland)) ||
      mlir::failed(check(bound)))
    return mlir::failure();
  bound.applyOnce(module);
  explainRemaining(module, bound, options);
  return mlir::success();
}

} // namespace dagmatch::packs

namespace dagmatch::passes {

/// Lifts the ops out of the islands of each graph.
inline mlir::LogicalResult tfExecutorToFunctional(mlir::ModuleOp module,
                                                  const Options &options = {}) {
  return packs::rewriteGraphs(module, rules(dagmatch::tfExecutorToFunctional),
                              options, [&](const BoundRules &) {
                                return packs::checkEach(module,
                                                        "tf_executor.graph",
                                                        packs::checkFunctional);
                              });
}

/// Gives each op an island of its own, keeping the order of effects.
inline mlir::LogicalResult breakUpTfIslands(mlir::ModuleOp module,
                                            const Options &options = {}) {
  return packs::rewriteGraphs(
      module, dagmatch::breakUpTfIslands, options,
      [](const BoundRules &) { return mlir::success(); });
}

/// Gives each region of a `tf_device.parallel_execute` an island.
inline mlir::LogicalResult
tfParallelExecuteToIslands(mlir::ModuleOp module, const Options &options = {}) {
  return packs::rewriteGraphs(
      module, rules(dagmatch::tfParallelExecuteToIslands), options,
      [&](const BoundRules &bound) {
        return packs::checkDeviceOps(module, bound,
                                     "tf_device.parallel_execute");
      });
}

/// Gives each replica of a `tf_device.replicate` an island.
inline mlir::LogicalResult tfReplicateToIslands(mlir::ModuleOp module,
                                                const Options &options = {}) {
  return packs::rewriteGraphs(module, rules(dagmatch::tfReplicateToIslands),
                              options, [&](const BoundRules &bound) {
                                return packs::checkDeviceOps(
                                    module, bound, "tf_device.replicate");
                              });
}

} // namespace dagmatch::passes
