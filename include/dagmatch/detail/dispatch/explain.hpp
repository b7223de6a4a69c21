// Why none of several rules fires.
#pragma once

#include "dagmatch/detail/dispatch/bound_rule.hpp"
#include "dagmatch/match/miss.hpp"

namespace dagmatch::detail {

/// The miss of the candidate that came closest; nothing if one would fire.
DAGMATCH_COLD inline std::optional<Miss>
closestMiss(const Candidates *list, mlir::Operation *op,
            Supervisor *supervisor = nullptr) {
  const mlir::Location root = op->getLoc();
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
    if (!code.explain(*list->rule, op, supervisor, miss))
      return std::nullopt;
    miss.rule = code.info->name;
    if (miss.progress > closest.progress || closest.rule.empty())
      closest = std::move(miss);
  }
  return closest;
}

DAGMATCH_COLD inline void describeClosestMiss(mlir::Diagnostic &diagnostic,
                                              const Candidates *list,
                                              mlir::Operation *op,
                                              Supervisor *supervisor) {
  if (const auto miss = closestMiss(list, op, supervisor))
    diagnostic << miss->message();
}

} // namespace dagmatch::detail
