// Presents a rule table to MLIR's drivers as rewrite patterns.
#pragma once

#include "dagmatch/dispatch/rule_table.hpp"

namespace dagmatch::detail {

/// The rules that one MLIR pattern stands for.
struct PatternShare {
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
    const int priority = first->code->info->priority;
    return priority < 0 ? 0 : priority < 0xfffe ? priority + 1 : 0xfffe;
  }

  const char *debugName() const {
    return isAlone ? first->code->info->name : "dagmatch";
  }

  DAGMATCH_INLINE mlir::LogicalResult apply(mlir::Operation *op,
                                            Driver driver) const {
    return driver.rewriter->getListener() ? applyAndReport(op, driver)
                                          : (*entry)(op, driver, op);
  }

private:
  DAGMATCH_OUTLINE mlir::LogicalResult applyAndReport(mlir::Operation *op,
                                                      Driver driver) const {
    if (mlir::succeeded((*entry)(op, driver, op)))
      return mlir::success();
    // A driver calls this only if it is logging.
    const auto describe = [&](mlir::Diagnostic &diagnostic) {
      const Candidates alone = {{}, first};
      const Candidates *list = isAlone ? &alone : table->roots.of(op).rules;
      if (list && list->rule->code->describeMiss)
        return list->rule->code->describeMiss(diagnostic, list, {driver, op});
      diagnostic << llvm::Twine("no rule applies, of:");
      for (; list; list = list->next)
        diagnostic << ' ' << '\'' << llvm::Twine(list->rule->code->info->name)
                   << '\'';
    };
    return driver.rewriter->notifyMatchFailure(op, describe);
  }
};

/// Calls `add` with the shares of one rule, or with null, of all at once.
/// With `looseRoots`, a root that is not registered makes it one share for any
/// op: the `OperationName` that MLIR would keep for it dangles if its dialect
/// is loaded later.
void forEachShareOf(const BoundRule *only, const RuleTable &table,
                    bool looseRoots, const auto &add) {
  const auto has = [only](const Root &root) {
    const Candidates *list = root.rules;
    while (only && list && list->rule != only)
      list = list->next;
    return list != nullptr;
  };
  const Root &other = table.roots.other;
  bool anyOp = has(other);
  for (const Root *root = other.next; looseRoots && root; root = root->next)
    anyOp |= has(*root) &&
             !mlir::RegisteredOperationName::lookup(root->name, table.context);
  if (anyOp && only)
    return add(PatternShare{&table, {}, only, only, true});
  if (anyOp)
    return add(PatternShare{
        &table, {}, &table.roots, table.rules[0], table.size == 1});
  for (const Root *root = other.next; root; root = root->next)
    if (has(*root))
      add(only ? PatternShare{&table, root->name, only, only, true}
               : PatternShare{&table, root->name, root->entry,
                              root->rules->rule, !root->rules->next});
}

/// Adds a `P` for each share of `table`. It may take more constructor
/// arguments.
template <class P, class... Arguments>
DAGMATCH_COLD void addPatterns(mlir::RewritePatternSet &patterns,
                               const RuleTable &table, bool looseRoots,
                               const Arguments &...arguments) {
  const auto add = [&](const PatternShare &share) DAGMATCH_COLD {
    std::unique_ptr<mlir::RewritePattern> pattern(
        share.root ? new P(share, share.root, arguments...)
                   : new P(share, arguments...));
    pattern->setDebugName(share.debugName());
    patterns.add(std::move(pattern));
  };
  for (std::size_t i = 0; i < (table.patternPerRule ? table.size : 1); ++i)
    forEachShareOf(table.patternPerRule ? table.rules[i] : nullptr, table,
                   looseRoots, add);
}

DAGMATCH_ON_DEMAND
class RulePattern final : public mlir::RewritePattern {
public:
  RulePattern(const PatternShare &share, mlir::StringAttr root)
      : RewritePattern(root.getValue(), share.benefit(), share.table->context),
        share(share) {}
  explicit RulePattern(const PatternShare &share)
      : RewritePattern(MatchAnyOpTypeTag(), share.benefit(),
                       share.table->context),
        share(share) {}

  mlir::LogicalResult
  matchAndRewrite(mlir::Operation *op,
                  mlir::PatternRewriter &rewriter) const override {
    return share.apply(op, {&rewriter});
  }

private:
  PatternShare share;
  SharedTable kept = share.table;
};

} // namespace dagmatch::detail
