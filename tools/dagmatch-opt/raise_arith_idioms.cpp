// --raise-arith-idioms
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/passes/raise_arith_idioms.hpp>

namespace dagmatch::opt {
namespace {

class RaiseArithIdioms : public RulePass<RaiseArithIdioms> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RaiseArithIdioms)
  static constexpr llvm::StringLiteral argument = "raise-arith-idioms";
  static constexpr llvm::StringLiteral description =
      "Raise spelled-out floor division and rounding to single ops";

  RaiseArithIdioms() = default;
  RaiseArithIdioms(const RaiseArithIdioms &other) : RulePass(other) {}

  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<mlir::arith::ArithDialect, mlir::math::MathDialect>();
  }

  mlir::LogicalResult run(mlir::ModuleOp module) {
    return passes::raiseArithIdioms(module,
                                    optionsWith(/*exact=*/!allowInexact));
  }

private:
  Option<bool> allowInexact{
      *this, "inexact",
      llvm::cl::desc("Raise rounding even where the sign of zero changes")};
};

} // namespace

void registerRaiseArithIdiomsPass() {
  mlir::PassRegistration<RaiseArithIdioms>();
}

} // namespace dagmatch::opt
