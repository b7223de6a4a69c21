// A rule set in one dialect binding: its code, and binding that to a context.
#pragma once

#include "dagmatch/detail/dispatch/apply.hpp"
#include "dagmatch/driver/bound_rules.hpp"
#include "dagmatch/driver/rule_options.hpp"
#include "dagmatch/rule/rule_set.hpp"

namespace dagmatch {
namespace detail {

template <class R, class Binding, bool Explains>
struct CodeOf {
  static constexpr RuleCode *list(RuleCode *out) {
    *out = codeOf<R, Binding, Explains>();
    return out + 1;
  }
};

template <class... Nested, class Binding, bool Explains>
struct CodeOf<RuleSet<Nested...>, Binding, Explains> {
  static constexpr RuleCode *list(RuleCode *out) {
    // Not a fold, which clang cannot nest past 256 operands.
    for (const auto add : {CodeOf<Nested, Binding, Explains>::list...})
      out = add(out);
    return out;
  }
};

/// The code of each rule, with nested sets flattened.
template <class Set, class Binding, bool Explains>
inline constexpr auto codeOfSet = [] {
  std::array<RuleCode, Set::size> all;
  CodeOf<Set, Binding, Explains>::list(all.data());
  return all;
}();

/// No lambda, whose symbol for each rule would spell the whole set.
struct ListTrees {
  void operator()(const auto &rule) {
    *next++ = {&rule.pattern(), &rule.replacement()};
  }
  Trees *next;
};

} // namespace detail

/// What `ruleSet.in(binding)` returns. It holds nothing of any context.
template <class Set, class Binding, bool Explains>
class RulesIn {
public:
  constexpr RulesIn(const Set &set) : set(set) {}

  /// The same rules, with the code that says why one did not fire. That code is
  /// compiled only if asked for here, and never slows a match.
  constexpr RulesIn<Set, Binding, true> explained() const { return set; }

  /// Resolves names and builds the decision tree. A misspelt op or attribute of
  /// a loaded dialect is reported here, as an error that names the rule.
  BoundRules bind(mlir::MLIRContext *context) const { return load(context); }

  /// An overload, so that a unit with no options compiles no code for them.
  BoundRules bind(mlir::MLIRContext *context,
                  const RuleOptions &options) const {
    return load(context, options);
  }

  /// Binds to the context of `patterns`, and adds the rules to them.
  void populate(mlir::RewritePatternSet &patterns) const {
    bind(patterns.getContext()).populate(patterns);
  }

  void populate(mlir::RewritePatternSet &patterns,
                const RuleOptions &options) const {
    bind(patterns.getContext(), options).populate(patterns);
  }

  /// Why no rule fires on `op`; nothing if one would. For many ops, bind once.
  std::optional<Miss> explain(mlir::Operation *op) const {
    return explained().bind(op->getContext()).explain(op);
  }

private:
  DAGMATCH_COLD BoundRules load(mlir::MLIRContext *context,
                                const auto &...options) const {
    const auto table = llvm::makeIntrusiveRefCnt<detail::RuleTable>(context);
    if constexpr (detail::needsContextToCheck(Binding::rows))
      table->sound = detail::checkRows(context, Binding::rows);
    detail::Trees trees[Set::size];
    if constexpr (!Set::stateless)
      table->arena.template make<Set>(set).forEach(detail::ListTrees{trees});
    detail::addRules(
        *table, detail::codeOfSet<Set, Binding, Explains>, trees,
        table->bind(Binding::rows, detail::namesOfBinding<Binding>()),
        options...);
    return detail::TableAccess::finish<(Set::size > 1)>(*table);
  }

  Set set;
};

} // namespace dagmatch
