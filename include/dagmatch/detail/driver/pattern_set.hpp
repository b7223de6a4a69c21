// Presents a rule table to MLIR's drivers as rewrite patterns.
#pragma once

#include "dagmatch/detail/dispatch/rule_table.hpp"
#include "dagmatch/detail/driver/runaway.hpp"

namespace dagmatch::detail {

/// The rules that one MLIR pattern stands for.
struct PatternRules {
  const RuleTable *table = nullptr;
  /// The name of their root; null for any op.
  mlir::StringAttr root;
  /// Where their part of the tree begins.
  const Dispatch *entry = nullptr;
  /// The one that is tried first, and whether there are others.
  const BoundRule *first = nullptr;
  bool isAlone = false;

  /// MLIR ranks a pattern among others by its highest priority.
  unsigned benefit() const {
    return std::clamp(first->code->info->priority, -1, 0xfffd) + 1;
  }

  const char *debugName() const {
    return isAlone ? first->code->info->name : "dagmatch";
  }

  /// Tells the listener of a miss.
  DAGMATCH_NOINLINE mlir::LogicalResult applyAndReport(mlir::Operation *op,
                                                       Driver driver) const {
    if (mlir::succeeded((*entry)(op, driver, op)))
      return mlir::success();
    // A driver calls this only if it is logging.
    const auto describe = [&](mlir::Diagnostic &diagnostic) {
      const Candidates alone = {{}, first};
      const Candidates *list = isAlone ? &alone : table->roots.of(op).rules;
      if (list && list->rule->code->describeMiss)
        return list->rule->code->describeMiss(diagnostic, list, op,
                                              driver.supervisor);
      diagnostic << llvm::Twine("no rule applies, of:");
      for (; list; list = list->next)
        diagnostic << ' ' << '\'' << llvm::Twine(list->rule->code->info->name)
                   << '\'';
    };
    return driver.rewriter->notifyMatchFailure(op, describe);
  }
};

/// Calls `add` for each pattern that `only` needs, or with null, that all rules
/// need together. With `looseRoots`, a root that is not registered makes it one
/// pattern for any op: the `OperationName` that MLIR would keep for that root
/// dangles if its dialect is loaded later.
DAGMATCH_COLD inline void
forEachPattern(const BoundRule *only, const RuleTable &table, bool looseRoots,
               llvm::function_ref<void(const PatternRules &)> add) {
  const auto has = [only](const Root &root) {
    const Candidates *list = root.rules;
    while (only && list && list->rule != only)
      list = list->next;
    return list != nullptr;
  };
  const auto named = table.roots.table.entries().drop_front();
  bool anyOp = has(table.roots.table.fallback());
  for (const auto &[name, root] : named)
    anyOp |= looseRoots && has(root) &&
             !mlir::RegisteredOperationName::lookup(name, table.context);
  if (anyOp && only)
    return add({&table, {}, only, only, true});
  if (anyOp)
    return add(
        {&table, {}, &table.roots, table.rules[0], table.rules.size() == 1});
  for (const auto &[name, root] : named)
    if (has(root))
      add(only ? PatternRules{&table, name, only, only, true}
               : PatternRules{&table, name, root.entry, root.rules->rule,
                              !root.rules->next});
}

/// What the patterns of one `populate` share.
struct Populated : llvm::ThreadSafeRefCountedBase<Populated> {
  explicit Populated(const RuleTable &table) : table(&table) {}
  SharedTable table;
  RunawayGuard guard;
};

class RulePattern final : public mlir::RewritePattern {
public:
  /// `root` is a name, or `MatchAnyOpTypeTag`.
  RulePattern(auto root, const PatternRules &rules, Populated &shared)
      : RewritePattern(root, rules.benefit(), rules.table->context),
        rules(rules), shared(&shared) {
    setDebugName(rules.debugName());
  }

  mlir::LogicalResult
  matchAndRewrite(mlir::Operation *op,
                  mlir::PatternRewriter &rewriter) const override {
    // A driver with no listener does not learn of new ops, so it cannot run
    // away.
    return rewriter.getListener()
               ? rules.applyAndReport(op, {&rewriter, &shared->guard})
               : (*rules.entry)(op, {&rewriter}, op);
  }

  DAGMATCH_COLD static void addAll(mlir::RewritePatternSet &patterns,
                                   const RuleTable &table) {
    const auto shared = llvm::makeIntrusiveRefCnt<Populated>(table);
    const auto add = [&](const PatternRules &rules) {
      std::unique_ptr<RewritePattern> pattern;
      if (rules.root)
        pattern = std::make_unique<RulePattern>(rules.root.getValue(), rules,
                                                *shared);
      else
        pattern =
            std::make_unique<RulePattern>(MatchAnyOpTypeTag(), rules, *shared);
      patterns.add(std::move(pattern));
    };
    if (!table.patternPerRule)
      return forEachPattern(nullptr, table, true, add);
    for (const BoundRule *rule : table.rules)
      forEachPattern(rule, table, true, add);
  }

private:
  PatternRules rules;
  llvm::IntrusiveRefCntPtr<Populated> shared;
};

} // namespace dagmatch::detail
