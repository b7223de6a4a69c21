// --fold-casts
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/rules/fold_casts.hpp>

using namespace mlir;

namespace dagmatch::opt {
namespace {

struct FoldCasts : RulePass<FoldCasts> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldCasts)
  static constexpr StringLiteral argument = "fold-casts";
  static constexpr StringLiteral description =
      "Fold tensor and memref casts where no run-time check is lost";

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, memref::MemRefDialect,
                    tensor::TensorDialect>();
  }

  LogicalResult run(ModuleOp module) {
    const BoundRules rules = bind(foldCasts.in());
    // MLIR's greedy driver would also run the ops' own folders, and
    // memref.cast's drops checks.
    if (failed(rules.status()) || failed(rules.applyToFixpoint(module)))
      return failure();
    explainRemaining(rules);
    return success();
  }
};

} // namespace

void registerFoldCastsPass() { PassRegistration<FoldCasts>(); }

} // namespace dagmatch::opt
