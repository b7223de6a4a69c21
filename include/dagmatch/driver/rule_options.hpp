// What can be chosen when a rule set is bound.
#pragma once

#include "dagmatch/detail/dispatch/name_checks.hpp"
#include "dagmatch/detail/dispatch/rule_table.hpp"

#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace dagmatch {

/// What `bind` and `populate` can be asked for.
struct RuleOptions {
  /// The names of rules to leave out.
  std::vector<std::string> disabled = {};
  /// True leaves out every inexact rule, and false none. If it is not set, the
  /// rules marked `onRequest` are left out, as all inexact shipped ones are.
  std::optional<bool> exact = {};
  /// Gives MLIR one pattern a rule, named after it, for its filters and debug
  /// output. Rules then share no decision tree.
  bool patternPerRule = false;
  /// Verifies what a rule builds before it enters the IR. If that fails, the
  /// rule declines with an error that names it.
  bool verify = true;
  /// Counts and times each attempt of each rule, for `BoundRules::costs`.
  bool profile = false;
  /// The op that replaces a root gets its discardable attributes that have a
  /// dialect prefix, such as `mhlo.sharding`. DRR drops them.
  bool inheritsAttributes = true;
};

namespace detail {

/// Stands in for a rule's own code under `RuleOptions::profile`.
inline mlir::LogicalResult applyTimed(const Dispatch &self,
                                      mlir::Operation *root, Driver driver,
                                      mlir::Operation *last) {
  const auto &rule = static_cast<const BoundRule &>(self);
  const auto start = std::chrono::steady_clock::now();
  const mlir::LogicalResult result = rule.code->apply(self, root, driver, last);
  const std::chrono::nanoseconds spent =
      std::chrono::steady_clock::now() - start;
  rule.attempts.fetch_add(1, std::memory_order_relaxed);
  rule.nanoseconds.fetch_add(spent.count(), std::memory_order_relaxed);
  return result;
}

/// Adds `rules` to `table`. `trees` has the sides of each.
DAGMATCH_COLD inline void addRules(RuleTable &table,
                                   llvm::ArrayRef<RuleCode> rules,
                                   const Trees *trees,
                                   const BoundBinding &binding) {
  for (const RuleCode &code : rules)
    if (const Trees own = *trees++; !code.info->onRequest)
      table.add(code, own, binding);
}

DAGMATCH_COLD inline void
addRules(RuleTable &table, llvm::ArrayRef<RuleCode> rules, const Trees *trees,
         const BoundBinding &binding, const RuleOptions &options) {
  table.patternPerRule = options.patternPerRule;
  for (const RuleCode &code : rules) {
    const Trees own = *trees++;
    if (llvm::is_contained(options.disabled, code.info->name) ||
        (code.info->inexact && options.exact.value_or(code.info->onRequest)))
      continue;
    if (BoundRule *rule = table.add(code, own, binding)) {
      if (!options.verify)
        rule->replacement.verify = nullptr;
      rule->replacement.inheritsAttributes = options.inheritsAttributes;
      rule->run = options.profile ? applyTimed : code.apply;
    }
  }
  for (const llvm::StringRef name : options.disabled) {
    if (llvm::any_of(rules, [&](const RuleCode &code) {
          return name == code.info->name;
        }))
      continue;
    table.sound = false;
    reportAtBind(table.context, "there is no rule '" + name + "' to disable");
  }
}

} // namespace detail
} // namespace dagmatch
