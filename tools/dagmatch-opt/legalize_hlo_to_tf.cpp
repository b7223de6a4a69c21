// --legalize-hlo-to-tf
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/rules/hlo_to_tf.hpp>
#include <dagmatch/rules/inline_private_functions.hpp>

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
    if (!getContext().allowsUnregisteredDialects() &&
        !getContext().getLoadedDialect("tf"))
      return mlir::emitError(module.getLoc())
             << "--legalize-hlo-to-tf needs --allow-unregistered-dialect";

    // Each set refuses to disable a rule that it does not have.
    std::vector<std::string> ofIdioms, ofMappings;
    for (const std::string &name : disable)
      (isIdiom(name) ? ofIdioms : ofMappings).push_back(name);
    const BoundRules idioms =
        bind(raiseHloIdioms.in(dialects::Hlo), {ofIdioms, exact});
    const BoundRules mappings =
        bind(mapHloToTf.in(dialects::Hlo), {ofMappings, exact});
    if (mlir::failed(idioms.status()) || mlir::failed(mappings.status()))
      return mlir::failure();

    // [stages]
    const InlineResult inlined = inlinePrivateFunctions(module);
    idioms.applyOnce(module);
    explainRemaining(idioms);
    mappings.applyOnce(module);
    const std::size_t left =
        reportUnmappedHlo(module, mappings,
                          full ? mlir::DiagnosticSeverity::Error
                               : mlir::DiagnosticSeverity::Warning);
    // [/stages]
    if (inlined.callsOverLimit)
      mlir::emitWarning(module.getLoc())
          << inlined.callsOverLimit
          << " call(s) are past the limit on inlining, so an idiom that spans "
             "one is mapped op by op";
    return mlir::failure(full && left);
  }

private:
  static bool isIdiom(llvm::StringRef name) {
    bool found = false;
    raiseHloIdioms.forEach(
        [&](const auto &rule) { found |= rule.name() == name; });
    return found;
  }

  Option<bool> full{*this, "full", llvm::cl::desc("Fail if an HLO op is left")};
  Option<bool> exact{*this, "exact",
                     llvm::cl::desc("Leave out the inexact rules")};
};

} // namespace

void registerLegalizeHloToTfPass() {
  mlir::PassRegistration<LegalizeHloToTf>();
}

} // namespace dagmatch::opt
