// --simplify-hlo
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/passes/simplify_hlo.hpp>

namespace dagmatch::opt {
namespace {

class SimplifyHlo : public RulePass<SimplifyHlo> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SimplifyHlo)
  static constexpr llvm::StringLiteral argument = "simplify-hlo";
  static constexpr llvm::StringLiteral description =
      "Apply the identities of StableHLO until none applies";

  mlir::LogicalResult run(mlir::ModuleOp module) {
    return passes::simplifyHlo(module, optionsWith());
  }
};

} // namespace

void registerSimplifyHloPass() { mlir::PassRegistration<SimplifyHlo>(); }

} // namespace dagmatch::opt
