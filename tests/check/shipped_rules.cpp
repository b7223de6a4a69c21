#include "shipped_rules.hpp"
#include "dagmatch/rules/plain_floors.hpp"
#include "dagmatch/rules/simplify_by_facts.hpp"

#include "dagmatch/check/effort.hpp"
#include "dagmatch/rules/fold_arith.hpp"
#include "dagmatch/rules/fold_casts.hpp"
#include "dagmatch/rules/hlo_models_to_tf.hpp"
#include "dagmatch/rules/raise_arith_idioms.hpp"
#include "dagmatch/rules/simplify_hlo.hpp"
#include "dagmatch/rules/tf_executor.hpp"
#include "dagmatch/rules/tf_islands.hpp"
#include "dagmatch/rules/tf_while.hpp"

#include <llvm/ADT/StringSwitch.h>

namespace dagmatch::test {

namespace {

/// A division idiom has thousands of forms, and a lambda that keeps any proof
/// of it partial. Each set of flags on the round idiom takes seconds to prove.
unsigned formsOfIdioms(const detail::RuleInfo &rule, bool isQuick) {
  if (llvm::StringRef(rule.name) == "round-nsz")
    return 8;
  if (llvm::StringRef(rule.name).contains("floor-div") ||
      llvm::StringRef(rule.name).contains("floor-mod"))
    return isQuick ? 32 : 128;
  return check::Effort().attempts;
}

} // namespace

llvm::ArrayRef<Pack> shippedPacks() {
  const auto subjectOf = [](const auto &set, const auto &binding) {
    return check::detail::subjectOf</*Explains=*/false>(set, binding);
  };
  constexpr detail::NoBinding none;
  const std::vector<llvm::StringRef> unsignedTypes = {"ui8", "ui16", "ui32",
                                                      "ui64"};
  static const Pack packs[] = {
      {.name = "raiseHloIdioms",
       .set = subjectOf(raiseHloIdioms, dialects::Hlo),
       .moreTypes = unsignedTypes,
       .forms = formsOfIdioms},
      {.name = "mapHloToTf",
       .set = subjectOf(mapHloToTf, dialects::Hlo),
       .moreTypes = unsignedTypes,
       .examples = {"legalize-hlo-to-tf/shapes.mlir",
                    "legalize-hlo-to-tf/one-to-one.mlir"}},
      {.name = "mapHloFunctions",
       .set = subjectOf(mapHloFunctions, dialects::Hlo),
       .moreTypes = unsignedTypes,
       .hasUntriedRules = true},
      {.name = "raiseArithIdioms",
       .set = subjectOf(raiseArithIdioms, dialects::Arith),
       .forms = formsOfIdioms},
      {.name = "plainFloors",
       .set = subjectOf(plainFloors, dialects::Arith),
       .forms = formsOfIdioms},
      {.name = "simplifyByFacts",
       .set = subjectOf(simplifyByFacts, dialects::Arith),
       .moreTypes = {"index"}},
      {.name = "simplifyArith",
       .set = subjectOf(simplifyArith, dialects::Arith),
       .moreTypes = {"index"}},
      {.name = "foldArith",
       .set = subjectOf(foldArith, dialects::Arith),
       .moreTypes = {"index"}},
      // The conformance suite runs each of these rules to a fixpoint.
      {.name = "simplifyHlo",
       .set = subjectOf(simplifyHlo, dialects::StableHlo),
       .moreTypes = unsignedTypes,
       .hasUntriedRules = true},
      {.name = "foldCasts",
       .set = subjectOf(foldCasts, none),
       .examples = {"fold-casts/chains.mlir", "fold-casts/neighbours.mlir",
                    "../check/casts.mlir"}},
      {.name = "tfExecutorToFunctional",
       .set = subjectOf(rules(tfExecutorToFunctional), none),
       .examples = {"tf-executor-to-functional/lift.mlir"}},
      {.name = "pruneTflWhile",
       .set = subjectOf(rules(pruneTflWhile), none),
       .examples = {"legalize-tf-while/prune.mlir"}},
      {.name = "tfIslands",
       .set = subjectOf(rules(tfParallelExecuteToIslands, tfReplicateToIslands,
                              breakUpTfIslands),
                        none),
       .examples = {"tf-break-up-islands/order.mlir",
                    "tf-parallel-execute-to-islands/regions.mlir",
                    "tf-replicate-to-islands/replicas.mlir"}}};
  return packs;
}

} // namespace dagmatch::test
