#include "shipped_rules.hpp"

#include "dagmatch/rules/fold_casts.hpp"
#include "dagmatch/rules/hlo_to_tf.hpp"
#include "dagmatch/rules/raise_arith_idioms.hpp"
#include "dagmatch/rules/simplify_arith.hpp"
#include "dagmatch/rules/simplify_hlo.hpp"
#include "dagmatch/rules/tf_executor.hpp"
#include "dagmatch/rules/tf_while.hpp"

namespace dagmatch::test {

llvm::ArrayRef<Pack> shippedPacks() {
  using check::detail::subjectOf;
  constexpr detail::NoBinding none;
  static const Pack packs[] = {
      {"raiseHloIdioms", subjectOf(raiseHloIdioms, dialects::Hlo)},
      {"mapHloToTf", subjectOf(mapHloToTf, dialects::Hlo)},
      {"raiseArithIdioms", subjectOf(raiseArithIdioms, dialects::Arith)},
      {"simplifyArith", subjectOf(simplifyArith, dialects::Arith)},
      {"simplifyHlo", subjectOf(simplifyHlo, dialects::StableHlo)},
      {"foldCasts", subjectOf(foldCasts, none)},
      {"tfExecutorToFunctional",
       subjectOf(rules(tfExecutorToFunctional), none)},
      {"pruneTflWhile", subjectOf(rules(pruneTflWhile), none)}};
  return packs;
}

} // namespace dagmatch::test
