// --legalize-hlo-to-tf
#include "hlo_families/families.hpp"
#include "passes.hpp"
#include "rule_pass.hpp"

namespace dagmatch::opt {
namespace {

class LegalizeHloToTf : public RulePass<LegalizeHloToTf> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LegalizeHloToTf)
  static constexpr llvm::StringLiteral argument = "legalize-hlo-to-tf";
  static constexpr llvm::StringLiteral description =
      "Map StableHLO, MHLO and CHLO to the TensorFlow dialect";

  LegalizeHloToTf() = default;
  LegalizeHloToTf(const LegalizeHloToTf &other) : RulePass(other) {}

  mlir::LogicalResult run(mlir::ModuleOp module) {
    // Counts add up in a legalizer, and must be those of this run alone.
    if (!legalizer || profile || wantsStatistics())
      legalizer.emplace(optionsWith(exact), full);
    return legalizer->run(module);
  }

private:
  std::optional<passes::HloLegalizer> legalizer;
  Option<bool> full{*this, "full", llvm::cl::desc("Fail if an HLO op is left")};
  Option<bool> exact{
      *this, "exact", llvm::cl::init(true),
      llvm::cl::desc("Leave out the inexact rules (default: true)")};
};

} // namespace

void registerLegalizeHloToTfPass() {
  mlir::PassRegistration<LegalizeHloToTf>();
}

} // namespace dagmatch::opt
