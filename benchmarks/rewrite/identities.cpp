// The arith pack, beside the same identities in DRR.
#include "rewrite/contenders.hpp"
#include "rewrite/identities_drr.hpp"

#include <dagmatch/rules/simplify_arith.hpp>

using namespace bench;

namespace {

bool enterPeers() {
  const Populate drr = identities::populateWithGenerated;
  rewriters("identities") = {underWalkDriver("drr", drr, true),
                             underGreedyDriver("drr", drr, false),
                             underGreedyDriver("drr", drr, true)};
  return true;
}

[[maybe_unused]] const bool entered =
    enterPeers() &&
    enterRules("identities", "dagmatch",
               dagmatch::simplifyArith.in(dagmatch::dialects::Arith));

} // namespace
