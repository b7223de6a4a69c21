// --simplify-arith
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/rules/fold_arith.hpp>

#include <mlir/IR/Iterators.h>
#include <mlir/Transforms/FoldUtils.h>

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
    const BoundRules bound =
        bind(rules(foldArith, simplifyArith).in(dialects::Arith));
    if (mlir::failed(bound.status()))
      return mlir::failure();
    // A dead user would keep a rule from dropping a result.
    eraseDeadOps(module);
    if (mlir::failed(bound.applyToFixpoint(module)))
      return mlir::failure();
    eraseDeadOps(module);
    shareConstants(module);
    explainRemaining(bound);
    return mlir::success();
  }

private:
  static void eraseDeadOps(mlir::ModuleOp module) {
    module.walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
        [&](mlir::Operation *op) {
          if (op != module && mlir::isOpTriviallyDead(op))
            op->erase();
        });
  }

  static void shareConstants(mlir::ModuleOp module) {
    mlir::OperationFolder folder(module.getContext());
    module.walk([&](mlir::arith::ConstantOp op) {
      folder.insertKnownConstant(op, op.getValue());
    });
  }
};

} // namespace

void registerSimplifyArithPass() { mlir::PassRegistration<SimplifyArith>(); }

} // namespace dagmatch::opt
