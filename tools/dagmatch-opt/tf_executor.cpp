// --tf-executor-to-functional, and the three passes that split islands.
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/passes/tf_executor.hpp>

using namespace mlir;

namespace dagmatch::opt {
namespace {

struct ExecutorToFunctional : RulePass<ExecutorToFunctional> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ExecutorToFunctional)
  static constexpr StringLiteral argument = "tf-executor-to-functional";
  static constexpr StringLiteral description =
      "Lift the ops out of the islands of each tf_executor.graph";

  LogicalResult run(ModuleOp module) {
    return passes::tfExecutorToFunctional(module, optionsWith());
  }
};

struct BreakUpIslands : RulePass<BreakUpIslands> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BreakUpIslands)
  static constexpr StringLiteral argument = "tf-break-up-islands";
  static constexpr StringLiteral description =
      "Give each op an island of its own, keeping the order of effects";

  LogicalResult run(ModuleOp module) {
    return passes::breakUpTfIslands(module, optionsWith());
  }
};

struct ParallelExecuteToIslands : RulePass<ParallelExecuteToIslands> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ParallelExecuteToIslands)
  static constexpr StringLiteral argument = "tf-parallel-execute-to-islands";
  static constexpr StringLiteral description =
      "Give each region of a tf_device.parallel_execute an island";

  LogicalResult run(ModuleOp module) {
    return passes::tfParallelExecuteToIslands(module, optionsWith());
  }
};

struct ReplicateToIslands : RulePass<ReplicateToIslands> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ReplicateToIslands)
  static constexpr StringLiteral argument = "tf-replicate-to-islands";
  static constexpr StringLiteral description =
      "Give each replica of a tf_device.replicate an island";

  LogicalResult run(ModuleOp module) {
    return passes::tfReplicateToIslands(module, optionsWith());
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
