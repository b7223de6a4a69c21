// StableHLO, MHLO and CHLO to the TensorFlow dialect. No dialect need be
// registered. Bind both sets with `dialects::Hlo`; inline private functions,
// apply the first set, then the second. Priorities cannot give that order,
// since they rank only rules with one root.
#pragma once

#include "dagmatch/rules/hlo_to_tf/elementwise_rules.hpp"
#include "dagmatch/rules/hlo_to_tf/idiom_rules.hpp"
#include "dagmatch/rules/hlo_to_tf/shape_rules.hpp"

namespace dagmatch {

/// Floor division, floor remainder and rounding.
inline constexpr auto raiseHloIdioms = packs::hlo_to_tf::idiomRules;

/// Single ops.
inline constexpr auto mapHloToTf =
    rules(packs::hlo_to_tf::elementwiseRules, packs::hlo_to_tf::shapeRules);

/// Emits one diagnostic for each HLO op that is left under `top`, with its name
/// and the reason, and returns how many. Ops of the dialects that JAX writes
/// beside HLO, such as `sdy`, count too. `mappings` is
/// `mapHloToTf.in(dialects::Hlo).explained()`, bound.
inline std::size_t reportUnmappedHlo(
    mlir::Operation *top, const BoundRules &mappings,
    mlir::DiagnosticSeverity severity = mlir::DiagnosticSeverity::Warning) {
  namespace pack = packs::hlo_to_tf;
  std::size_t count = 0;
  top->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
    // The terminator of a loop or branch goes with it.
    if (!pack::needsMapping(op) ||
        (op->getName().stripDialect() == "return" && op != top &&
         pack::needsMapping(op->getParentOp())))
      return mlir::WalkResult::advance();
    const std::optional<Miss> miss = mappings.explain(op);
    std::string text = "'";
    llvm::raw_string_ostream stream(text);
    stream.write_escaped(op->getName().getStringRef())
        << "' is not mapped to TensorFlow: "
        << (!miss                    ? "the rules were not applied to it"
            : miss->expected.empty() ? miss->reason
                                     : miss->message());
    // Not `emitWarning` on the op, which prints it at a cost that grows with
    // its function.
    op->getContext()->getDiagEngine().emit(op->getLoc(), severity) << text;
    ++count;
    return pack::ownsItsRegions(op) ? mlir::WalkResult::skip()
                                    : mlir::WalkResult::advance();
  });
  return count;
}

} // namespace dagmatch
