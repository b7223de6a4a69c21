// Why none of several rules fires.
#pragma once

#include "dagmatch/dispatch/bound_rule.hpp"
#include "dagmatch/match/miss.hpp"

namespace dagmatch::detail {

/// The miss of the candidate that came closest; nothing if one would fire.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD std::optional<Miss> closestMiss(const Candidates *list,
                                              Attempt rehearsal) {
  rehearsal.rewriter = nullptr;
  const mlir::Location root = rehearsal.root->getLoc();
  Miss closest = Miss{root, root};
  closest.reason = "no rule has this op as its root";
  for (; list; list = list->next) {
    const RuleCode &code = *list->rule->code;
    if (!code.explain) {
      if (closest.rule.empty())
        closest.reason = "the rules were not bound with explained()";
      continue;
    }
    Miss miss{root, root};
    if (!code.explain(*list->rule, rehearsal, miss))
      return std::nullopt;
    miss.rule = code.info->name;
    if (miss.progress > closest.progress)
      closest = std::move(miss);
  }
  return closest;
}

DAGMATCH_ON_DEMAND
DAGMATCH_COLD void describeClosestMiss(mlir::Diagnostic &diagnostic,
                                       const Candidates *list,
                                       const Attempt &attempt) {
  if (const auto miss = closestMiss(list, attempt))
    diagnostic << miss->message();
}

} // namespace dagmatch::detail
