// --tf-executor-to-functional, and the three passes that split islands. Each
// checks the whole module before it changes anything.
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/rules/tf_executor.hpp>
#include <dagmatch/rules/tf_islands.hpp>

using namespace mlir;

namespace dagmatch::opt {
namespace {

/// Calls `check` on every op of this name, and fails if any call does.
LogicalResult checkEach(ModuleOp module, StringRef name,
                        function_ref<LogicalResult(Operation *)> check) {
  bool allPass = true;
  module.walk([&](Operation *op) {
    if (op->getName().getStringRef() == name && failed(check(op)))
      allPass = false;
  });
  return success(allPass);
}

/// Unlike `emitOpError`, this does not print the op, which may be a whole
/// graph.
InFlightDiagnostic refuse(Operation *op, const Twine &reason) {
  return emitError(op->getLoc()) << "'" << op->getName() << "' op " << reason;
}

LogicalResult verifyGraph(Operation *graph) {
  const std::optional<GraphFault> fault = findGraphFault(graph);
  return fault ? refuse(fault->op, fault->reason) : success();
}

LogicalResult verifyIsland(Operation *island) {
  if (m_Parent(m_Op<"tf_executor.graph">()).match(island))
    return success();
  return refuse(island, "must be a node of a tf_executor.graph");
}

/// `Derived` has `ruleSet`, and may have `check(module, rules)`.
template <class Derived>
struct GraphPass : RulePass<Derived> {
  LogicalResult run(ModuleOp module) {
    const BoundRules bound = this->bind(Derived::ruleSet.in());
    if (failed(bound.status()) ||
        failed(checkEach(module, "tf_executor.graph", verifyGraph)) ||
        failed(checkEach(module, "tf_executor.island", verifyIsland)) ||
        failed(Derived::check(module, bound)))
      return failure();
    bound.applyOnce(module);
    this->explainRemaining(bound);
    return success();
  }

  static LogicalResult check(ModuleOp, const BoundRules &) { return success(); }
};

/// A device op that shares its island is left for a later run, since another
/// pass may yet free it. One that is malformed is an error.
LogicalResult checkDeviceOps(ModuleOp module, const BoundRules &bound,
                             StringRef name) {
  return checkEach(module, name, [&](Operation *device) -> LogicalResult {
    if (!m_Parent(m_Op<"tf_executor.island">(m_Region(m_Wraps(_))))
             .match(device)) {
      emitWarning(device->getLoc())
          << "'" << name
          << "' op stays, as it has no island to itself; run "
             "--tf-break-up-islands first";
      return success();
    }
    const std::optional<Miss> miss = bound.explain(device->getParentOp());
    if (miss && !miss->rule.empty())
      return refuse(device, "is malformed: " + miss->message());
    return success();
  });
}

struct ExecutorToFunctional : GraphPass<ExecutorToFunctional> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExecutorToFunctional)
  static constexpr StringLiteral argument = "tf-executor-to-functional";
  static constexpr StringLiteral description =
      "Lift the ops out of the islands of each tf_executor.graph";
  static constexpr auto ruleSet = rules(tfExecutorToFunctional);

  static LogicalResult check(ModuleOp module, const BoundRules &) {
    return checkEach(module, "tf_executor.graph", [](Operation *graph) {
      constexpr auto op = var<"op", Operation *>;
      constexpr auto otherNode = m_Unless(m_Op<"tf_executor.island">()).as(op);
      if (const auto m = m_Region<0>(m_SomeOp(otherNode)).match(graph))
        return LogicalResult(refuse(
            m[op], "is V1 control flow, which has no functional form; export "
                   "the graph with control flow V2"));
      return success();
    });
  }
};

struct BreakUpIslands : GraphPass<BreakUpIslands> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BreakUpIslands)
  static constexpr StringLiteral argument = "tf-break-up-islands";
  static constexpr StringLiteral description =
      "Give each op an island of its own, keeping the order of effects";
  static constexpr auto ruleSet = breakUpTfIslands;
};

struct ParallelExecuteToIslands : GraphPass<ParallelExecuteToIslands> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ParallelExecuteToIslands)
  static constexpr StringLiteral argument = "tf-parallel-execute-to-islands";
  static constexpr StringLiteral description =
      "Give each region of a tf_device.parallel_execute an island";
  static constexpr auto ruleSet = rules(tfParallelExecuteToIslands);

  static LogicalResult check(ModuleOp module, const BoundRules &bound) {
    return checkDeviceOps(module, bound, "tf_device.parallel_execute");
  }
};

struct ReplicateToIslands : GraphPass<ReplicateToIslands> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReplicateToIslands)
  static constexpr StringLiteral argument = "tf-replicate-to-islands";
  static constexpr StringLiteral description =
      "Give each replica of a tf_device.replicate an island";
  static constexpr auto ruleSet = rules(tfReplicateToIslands);

  static LogicalResult check(ModuleOp module, const BoundRules &bound) {
    return checkDeviceOps(module, bound, "tf_device.replicate");
  }
};

} // namespace

void registerTfExecutorPasses() {
  PassRegistration<ExecutorToFunctional>();
  PassRegistration<BreakUpIslands>();
  PassRegistration<ParallelExecuteToIslands>();
  PassRegistration<ReplicateToIslands>();
}

} // namespace dagmatch::opt
