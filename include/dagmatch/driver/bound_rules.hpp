// A rule set in one context, and the ways to apply it.
#pragma once

#include "dagmatch/dispatch/decision_tree.hpp"
#include "dagmatch/dispatch/explain.hpp"
#include "dagmatch/driver/pattern_set.hpp"

#include "llvm/ADT/DenseSet.h"

namespace dagmatch {
namespace detail {

/// Notes which ops are erased while a walk is under way.
template <class Op = mlir::Operation *>
class OnePassRewriter final : public mlir::PatternRewriter,
                              private mlir::RewriterBase::Listener {
public:
  explicit OnePassRewriter(mlir::MLIRContext *context)
      : PatternRewriter(context) {
    setListener(this);
  }

  /// Whether `op`, whose turn it is, is gone.
  bool wasErased(mlir::Operation *op) {
    visiting = op;
    return erased.erase(op);
  }

private:
  void notifyOperationErased(mlir::Operation *op) override {
    if (op != visiting)
      erased.insert(op);
  }

  llvm::DenseSet<Op> erased;
  mlir::Operation *visiting = nullptr;
};

/// Takes a table to which all rules have been added. One rule needs no forks,
/// and its unit is spared the code that builds them.
template <bool HasSeveral>
const RuleTable *withTree(RuleTable *table) {
  table->roots.build(table->rules, table->size);
  if constexpr (HasSeveral)
    TreeBuilder<>::build(table->context, table->arena, table->roots);
  return table;
}

struct TableAccess;

} // namespace detail

/// How often a rule has fired.
struct RuleHits {
  llvm::StringRef rule;
  std::uint64_t count = 0;
};

/// What `ruleSet.in(binding).bind(context)` returns. It must not outlive the
/// context. Threads may share one, and a copy is cheap and counts the same
/// hits.
class BoundRules {
public:
  /// Fails if binding reported an error. The faulty rules are left out.
  mlir::LogicalResult status() const { return mlir::success(table->sound); }

  /// Adds the rules to a set for the greedy or the walk driver, or for an op's
  /// canonicalization. For dialect conversion see `populateConversion`.
  DAGMATCH_ON_DEMAND
  void populate(mlir::RewritePatternSet &patterns) const {
    detail::addPatterns<detail::RulePattern<>>(patterns, *table, true);
  }

  /// Applies the first rule that fires on `op`. Null is a miss.
  DAGMATCH_INLINE mlir::LogicalResult
  apply(mlir::Operation *op, mlir::PatternRewriter &rewriter) const {
    const detail::Root *root = op ? &table->roots.of(op) : nullptr;
    return root && root->rules ? (*root->entry)(op, {&rewriter}, op)
                               : mlir::failure();
  }

  /// Tries the rules once on each op under `top`, and returns how many fired.
  /// Users come before their producers and parents before what they hold, so a
  /// large pattern is seen before a small one takes a part of it. New ops are
  /// not visited.
  DAGMATCH_ON_DEMAND
  std::size_t applyOnce(mlir::Operation *top) const {
    llvm::SmallVector<mlir::Operation *> roots;
    top->walk([&](mlir::Operation *op) {
      if (op != top && table->roots.of(op).rules)
        roots.push_back(op);
    });
    detail::OnePassRewriter<> rewriter(table->context);
    std::size_t fired = 0;
    while (!roots.empty())
      if (mlir::Operation *op = roots.pop_back_val(); !rewriter.wasErased(op))
        fired += mlir::succeeded(apply(op, rewriter));
    return fired;
  }

  /// Why no rule fires on `op`, as the rule that came closest tells it; nothing
  /// if one would. The set must have been `explained()`.
  DAGMATCH_ON_DEMAND
  std::optional<Miss> explain(mlir::Operation *op) const {
    return detail::closestMiss(table->roots.of(op).rules, {{}, op});
  }

  /// The rules of both in one decision tree, these first among equals.
  DAGMATCH_ON_DEMAND
  [[nodiscard]] BoundRules merge(const BoundRules &other) const {
    assert(table->context == other.table->context);
    auto *both =
        new detail::RuleTable(table->context, table->size + other.table->size);
    both->kept = new detail::Kept(std::pair(table, other.table));
    for (const detail::RuleTable *part : {table.get(), other.table.get()}) {
      both->patternPerRule |= part->patternPerRule;
      both->sound &= part->sound;
      for (std::size_t i = 0; i < part->size; ++i)
        both->add(*part->rules[i]);
    }
    return BoundRules(detail::withTree<true>(both));
  }

  /// For each rule, in the order in which they are tried.
  DAGMATCH_ON_DEMAND
  llvm::SmallVector<RuleHits> hits() const {
    llvm::SmallVector<RuleHits> all;
    for (const detail::BoundRule *rule :
         llvm::ArrayRef(table->rules, table->size))
      all.push_back({rule->code->info->name, rule->hits.load()});
    return all;
  }

private:
  friend struct detail::TableAccess;
  explicit BoundRules(const detail::RuleTable *table) : table(table) {}

  detail::SharedTable table;
};

namespace detail {

struct TableAccess {
  static BoundRules own(const RuleTable *table) { return BoundRules(table); }
  static const RuleTable &of(const BoundRules &rules) { return *rules.table; }
};

} // namespace detail
} // namespace dagmatch
