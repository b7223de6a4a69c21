// The pass that maps whole models from HLO to TensorFlow.
#pragma once

#include "dagmatch/passes/hlo_binder.hpp"
#include "dagmatch/passes/options.hpp"
#include "dagmatch/rules/hlo_models_to_tf.hpp"
#include "dagmatch/rules/inline_private_functions.hpp"

namespace dagmatch::packs {

struct HloSets {
  BoundRules idioms, structures, mappings;
  /// All that map an op, to say why one is left.
  BoundRules all;
};

inline HloSets bindHloSets(HloBinder &bind) {
  const BoundRules idioms = bindHloSet<raiseHloIdioms>(bind);
  const BoundRules families = bindHloSet<mapHloConvolutions>(bind)
                                  .merge(bindHloSet<mapHloWindows>(bind))
                                  .merge(bindHloSet<mapHloIndexing>(bind))
                                  .merge(bindHloSet<mapHloOrdering>(bind))
                                  .merge(bindHloSet<mapHloControlFlow>(bind))
                                  .merge(bindHloSet<mapHloDynamicShapes>(bind));
  const BoundRules singleOps =
      bindHloSet<mapHloToTf>(bind).merge(bindHloSet<mapHloFunctions>(bind));
  return {idioms, idioms.merge(families),
          bindHloSet<dropHloBroadcasts>(bind).merge(singleOps),
          singleOps.merge(families)};
}

} // namespace dagmatch::packs

namespace dagmatch::passes {

/// Maps StableHLO, MHLO and CHLO to the TensorFlow dialect. Binding its rules
/// costs more than a small module does, so keep one for the modules of a
/// context. It must not outlive that context.
class HloLegalizer {
public:
  /// With `full`, an HLO op that is left is an error and not a warning.
  explicit HloLegalizer(Options options = {}, bool full = false)
      : options(std::move(options)), full(full) {}

  /// Maps the ops of `module`. The hits of its runs add up.
  mlir::LogicalResult run(mlir::ModuleOp module) {
    mlir::MLIRContext *context = module.getContext();
    if (!context->allowsUnregisteredDialects() &&
        !context->getLoadedDialect("tf"))
      return mlir::emitError(module.getLoc())
             << "--legalize-hlo-to-tf needs --allow-unregistered-dialect";

    mlir::SymbolTableCollection tables;
    packs::HloBinder bind(context, options.rules);
    const BoundRules composites =
        packs::announced(bind(callHloDecompositions(tables)), options);
    if (!sets) {
      const packs::HloSets bound = packs::bindHloSets(bind);
      for (const std::string &rule : bind.unknownRules())
        return mlir::emitError(module.getLoc())
               << "dagmatch: there is no rule '" << rule << "' to disable";
      sets = bound;
    }
    const auto &[idioms, structures, mappings, all] = *sets;
    if (mlir::failed(packs::announced(structures, options).status()) ||
        mlir::failed(packs::announced(mappings, options).status()))
      return mlir::failure();

    // [stages]
    composites.applyOnce(module);
    const InlineResult inlined = inlinePrivateFunctions(module);
    structures.applyOnce(module);
    packs::explainRemaining(module, idioms, options);
    mappings.applyOnce(module);
    shareTfConstants(module);
    const std::size_t left =
        reportUnmappedHlo(module, all,
                          full ? mlir::DiagnosticSeverity::Error
                               : mlir::DiagnosticSeverity::Warning);
    // [/stages]
    packs::warnOfCallsLeft(module, inlined.callsOverLimit, "mapped op by op");
    return mlir::failure(full && left);
  }

private:
  Options options;
  bool full;
  std::optional<packs::HloSets> sets;
};

} // namespace dagmatch::passes
