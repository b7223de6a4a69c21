// --raise-ml-idioms
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/passes/raise_ml_idioms.hpp>

namespace dagmatch::opt {
namespace {

class RaiseMlIdioms : public RulePass<RaiseMlIdioms> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RaiseMlIdioms)
  static constexpr llvm::StringLiteral argument = "raise-ml-idioms";
  static constexpr llvm::StringLiteral description =
      "Wrap softmax, GELU, SiLU, norms and attention in stablehlo.composite";

  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<mlir::func::FuncDialect>();
  }

  mlir::LogicalResult run(mlir::ModuleOp module) {
    return passes::raiseMlIdioms(module, optionsWith());
  }
};

} // namespace

void registerRaiseMlIdiomsPass() { mlir::PassRegistration<RaiseMlIdioms>(); }

} // namespace dagmatch::opt
