// What can be chosen when a rule set is bound.
#pragma once

#include "dagmatch/dispatch/name_checks.hpp"
#include "dagmatch/dispatch/rule_table.hpp"

#include <string>
#include <vector>

namespace dagmatch {

struct RuleOptions {
  /// The names of rules to leave out.
  std::vector<std::string> disabled = {};
  /// Leaves out the rules that are marked `inexact`.
  bool exact = false;
  /// Gives MLIR one pattern a rule, named after it, for its filters and debug
  /// output. Rules then share no decision tree.
  bool patternPerRule = false;
};

namespace detail {

DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool leavesOut(const RuleOptions &options, const RuleInfo &rule) {
  for (const llvm::StringRef name : options.disabled)
    if (name == rule.name)
      return true;
  return options.exact && rule.inexact;
}

/// Reports each disabled name that none of `rules` has.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD void checkDisabled(const RuleOptions &options,
                                 const RuleCode *rules, int count,
                                 RuleTable &table) {
  for (const llvm::StringRef name : options.disabled) {
    int i = 0;
    while (i < count && name != rules[i].info->name)
      ++i;
    if (i < count)
      continue;
    table.sound = false;
    reportAtBind(table.context, "there is no rule '" + name + "' to disable");
  }
}

} // namespace detail
} // namespace dagmatch
