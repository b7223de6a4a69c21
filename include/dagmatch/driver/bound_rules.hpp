// A rule set in one context, and the ways to apply it.
#pragma once

#include "dagmatch/detail/dispatch/decision_tree.hpp"
#include "dagmatch/detail/dispatch/explain.hpp"
#include "dagmatch/detail/driver/fixpoint.hpp"
#include "dagmatch/detail/driver/pattern_set.hpp"

#include <chrono>

namespace dagmatch {
namespace detail {
struct TableAccess;
} // namespace detail

/// What a rule has cost under `RuleOptions::profile`. An op that the decision
/// tree keeps from it is no attempt.
struct RuleCost {
  llvm::StringRef rule;
  std::uint64_t attempts = 0;
  std::uint64_t hits = 0;
  /// Of matching and rewriting, in all attempts.
  std::chrono::nanoseconds time = {};
};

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
  /// canonicalization. For dialect conversion see `populateConversion`. Rules
  /// that undo each other are stopped, with an error that names them.
  void populate(mlir::RewritePatternSet &patterns) const {
    detail::RulePattern::addAll(patterns, *table);
  }

  /// Applies the first rule that fires on `op`. Null is a miss.
  DAGMATCH_INLINE mlir::LogicalResult
  apply(mlir::Operation *op, mlir::PatternRewriter &rewriter) const {
    assert((!op || op->getContext() == table->context) &&
           "dagmatch: these rules are bound to another context");
    const detail::Root *root = op ? &table->roots.of(op) : nullptr;
    return root && root->rules ? (*root->entry)(op, {&rewriter}, op)
                               : mlir::failure();
  }

  /// Tries the rules once on each op under `top`, and returns how many fired.
  /// Users come before their producers and parents before what they hold, so a
  /// large pattern is seen before a small one takes a part of it. New ops are
  /// not visited.
  std::size_t applyOnce(mlir::Operation *top) const {
    assert(top->getContext() == table->context &&
           "dagmatch: these rules are bound to another context");
    return detail::OnePass(*table).run(top);
  }

  /// Applies the rules to the ops under `top`, producers first, until none
  /// fires, and returns how many did. It folds nothing. If `limit` rewrites are
  /// not enough, it fails with an error that names the rules that kept firing.
  /// The default is 100,000, and 32 for each op that is the root of a rule.
  mlir::FailureOr<std::size_t>
  applyToFixpoint(mlir::Operation *top,
                  std::optional<std::size_t> limit = {}) const {
    assert(top->getContext() == table->context &&
           "dagmatch: these rules are bound to another context");
    return detail::Fixpoint(*table, top).run(limit);
  }

  /// Why no rule fires on `op`, as the rule that came closest tells it; nothing
  /// if one would. The set must have been `explained()`.
  std::optional<Miss> explain(mlir::Operation *op) const {
    return detail::closestMiss(table->roots.of(op).rules, op);
  }

  /// The rules of both in one decision tree, these first among equals.
  [[nodiscard]] BoundRules merge(const BoundRules &other) const {
    assert(table->context == other.table->context);
    const auto both =
        llvm::makeIntrusiveRefCnt<detail::RuleTable>(table->context);
    for (const detail::SharedTable &part : {table, other.table}) {
      both->arena.make<detail::SharedTable>(part);
      both->patternPerRule |= part->patternPerRule;
      both->sound &= part->sound;
      for (const detail::BoundRule *rule : part->rules)
        both->add(*rule);
    }
    return finish<true>(*both);
  }

  /// For each rule, in the order in which they are tried. A rewrite that a
  /// conversion has rolled back does not count, so do not ask while one runs.
  llvm::SmallVector<RuleHits> hits() const {
    llvm::SmallVector<RuleHits> all;
    for (const detail::BoundRule *rule : table->rules)
      all.push_back({rule->replacement.name, rule->replacement.hits.total()});
    return all;
  }

  /// For each rule, the most costly first. Bind with `RuleOptions::profile`.
  llvm::SmallVector<RuleCost> costs() const {
    llvm::SmallVector<RuleCost> all;
    for (const detail::BoundRule *rule : table->rules)
      all.push_back({rule->replacement.name, rule->attempts.load(),
                     rule->replacement.hits.total(),
                     std::chrono::nanoseconds(rule->nanoseconds.load())});
    llvm::array_pod_sort(all.begin(), all.end(),
                         [](const RuleCost *a, const RuleCost *b) {
                           return a->time == b->time  ? a->rule.compare(b->rule)
                                  : a->time > b->time ? -1
                                                      : 1;
                         });
    return all;
  }

private:
  friend struct detail::TableAccess;
  explicit BoundRules(const detail::RuleTable &table) : table(&table) {}

  /// Takes a table to which all rules have been added. One rule needs no forks,
  /// and its unit is spared the code that builds them.
  template <bool HasSeveral>
  static BoundRules finish(detail::RuleTable &table) {
    table.roots.build(table.context, table.arena, table.rules);
    if constexpr (HasSeveral)
      detail::TreeBuilder::build(table.context, table.arena, table.roots);
    table.roots.table.freeze();
    return BoundRules(table);
  }

  detail::SharedTable table;
};

namespace detail {

struct TableAccess {
  template <bool HasSeveral>
  static BoundRules finish(RuleTable &table) {
    return BoundRules::finish<HasSeveral>(table);
  }
  static const RuleTable &of(const BoundRules &rules) { return *rules.table; }
};

} // namespace detail
} // namespace dagmatch
