// Identities of StableHLO, on static and dynamic shapes, registered or in
// generic form. docs/passes.md lists them beside StableHLO's own pass.
#pragma once

#include "dagmatch/rules/simplify_hlo/control_flow.hpp"
#include "dagmatch/rules/simplify_hlo/dynamic_shapes.hpp"
#include "dagmatch/rules/simplify_hlo/elementwise.hpp"
#include "dagmatch/rules/simplify_hlo/static_shapes.hpp"

namespace dagmatch {

/// For `dialects::StableHlo`, under `applyToFixpoint`.
inline constexpr auto simplifyHlo = [] {
  using namespace packs::simplify_hlo;
  return rules(emptyResult, arithmeticRules, conditionRules, constantsLast,
               tupleRules, layoutRules, pieceRules, staticForms, dynamicRules,
               regionRules);
}();

} // namespace dagmatch
