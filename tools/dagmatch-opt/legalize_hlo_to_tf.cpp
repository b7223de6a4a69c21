// --legalize-hlo-to-tf
#include "hlo_families/families.hpp"
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/rules/hlo_to_tf.hpp>
#include <dagmatch/rules/hlo_to_tf/shared_constants.hpp>
#include <dagmatch/rules/inline_private_functions.hpp>

namespace dagmatch::opt {
namespace {

struct Sets {
  BoundRules idioms, structures, mappings;
  /// All that map an op, to say why one is left.
  BoundRules all;
};

Sets bindSets(HloBinder &bind) {
  const BoundRules idioms = bind(raiseHloIdioms);
  BoundRules families = bindConvolutions(bind);
  for (auto *family : {bindWindows, bindIndexing, bindOrdering, bindControlFlow,
                       bindDynamicShapes})
    families = families.merge(family(bind));
  const BoundRules singleOps = bind(mapHloToTf).merge(bindFunctions(bind));
  return {idioms, idioms.merge(families), bindLeanRules(bind).merge(singleOps),
          singleOps.merge(families)};
}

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

    mlir::SymbolTableCollection tables;
    HloBinder bind(&getContext(), {.disabled = {disable.begin(), disable.end()},
                                   .exact = exact.getValue(),
                                   .profile = profile});
    const BoundRules composites = counted(bindComposites(bind, tables));
    // Counts add up in a bound set, and must be those of this run alone.
    if (!sets || profile || wantsStatistics()) {
      const Sets bound = bindSets(bind);
      for (const std::string &rule : bind.unknownRules())
        return mlir::emitError(module.getLoc())
               << "dagmatch: there is no rule '" << rule << "' to disable";
      sets = bound;
    }
    const auto &[idioms, structures, mappings, all] = *sets;
    if (mlir::failed(counted(structures).status()) ||
        mlir::failed(counted(mappings).status()))
      return mlir::failure();

    // [stages]
    composites.applyOnce(module);
    const InlineResult inlined = inlinePrivateFunctions(module);
    structures.applyOnce(module);
    explainRemaining(idioms);
    mappings.applyOnce(module);
    shareTfConstants(module);
    const std::size_t left =
        reportUnmappedHlo(module, all,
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
  /// Binding costs more than a small module does, so later runs reuse them.
  std::optional<Sets> sets;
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
