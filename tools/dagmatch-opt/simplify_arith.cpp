// --simplify-arith
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/passes/simplify_arith.hpp>

namespace dagmatch::opt {
namespace {

class SimplifyArith : public RulePass<SimplifyArith> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SimplifyArith)
  static constexpr llvm::StringLiteral argument = "simplify-arith";
  static constexpr llvm::StringLiteral description =
      "Fold constants, and apply the identities of arith until none applies";

  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<mlir::arith::ArithDialect>();
  }

  mlir::LogicalResult run(mlir::ModuleOp module) {
    return passes::simplifyArith(module, optionsWith());
  }
};

} // namespace

void registerSimplifyArithPass() { mlir::PassRegistration<SimplifyArith>(); }

} // namespace dagmatch::opt
