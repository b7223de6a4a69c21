// --fold-casts
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/passes/fold_casts.hpp>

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
    return passes::foldCasts(module, optionsWith());
  }
};

} // namespace

void registerFoldCastsPass() { PassRegistration<FoldCasts>(); }

} // namespace dagmatch::opt
