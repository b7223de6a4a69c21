// --simplify-arith
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/rules/simplify_arith.hpp>

#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

namespace dagmatch::opt {
namespace {

class SimplifyArith : public RulePass<SimplifyArith> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SimplifyArith)
  static constexpr llvm::StringLiteral argument = "simplify-arith";
  static constexpr llvm::StringLiteral description =
      "Apply the identities and the folders of arith until none applies";

  void getDependentDialects(mlir::DialectRegistry &registry) const override {
    registry.insert<mlir::arith::ArithDialect>();
  }

  mlir::LogicalResult run(mlir::ModuleOp module) {
    const BoundRules rules = bind(simplifyArith.in(dialects::Arith));
    if (mlir::failed(rules.status()))
      return mlir::failure();
    mlir::RewritePatternSet patterns(&getContext());
    rules.populate(patterns);
    const mlir::LogicalResult converged =
        applyWithFolders(module, std::move(patterns));
    explainRemaining(rules);
    return converged;
  }

private:
  /// The greedy driver, producers first. It leaves blocks as they are.
  static mlir::LogicalResult
  applyWithFolders(mlir::ModuleOp module, mlir::RewritePatternSet patterns) {
    using Config = mlir::GreedyRewriteConfig;
    constexpr auto never = mlir::GreedySimplifyRegionLevel::Disabled;
    Config config;
#if LLVM_VERSION_MAJOR < 21
    config.useTopDownTraversal = true;
    config.enableRegionSimplification = never;
    config.maxIterations = Config::kNoLimit;
#else
    config.setUseTopDownTraversal()
        .setRegionSimplificationLevel(never)
        .setMaxIterations(Config::kNoLimit);
#endif
#if LLVM_VERSION_MAJOR < 20
    return applyPatternsAndFoldGreedily(module, std::move(patterns), config);
#else
    return applyPatternsGreedily(module, std::move(patterns), config);
#endif
  }
};

} // namespace

void registerSimplifyArithPass() { mlir::PassRegistration<SimplifyArith>(); }

} // namespace dagmatch::opt
