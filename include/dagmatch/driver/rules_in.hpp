// A rule set in one dialect binding: its code, and binding that to a context.
#pragma once

#include "dagmatch/dispatch/apply.hpp"
#include "dagmatch/dispatch/rule_options.hpp"
#include "dagmatch/driver/bound_rules.hpp"
#include "dagmatch/rule/rule_set.hpp"

namespace dagmatch {
namespace detail {

template <class R, class Binding>
struct MemberIn {
  static constexpr Finding finding = RuleIn<R, Binding>::finding;

  template <bool Explains>
  static constexpr RuleCode *list(RuleCode *out) {
    *out = codeOf<R, Binding, Explains>();
    return out + 1;
  }
};

template <class... Nested, class Binding>
struct MemberIn<RuleSet<Nested...>, Binding> {
  static constexpr Finding finding =
      firstFault({MemberIn<Nested, Binding>::finding...});

  template <bool Explains>
  static constexpr RuleCode *list(RuleCode *out) {
    for (const auto add :
         {MemberIn<Nested, Binding>::template list<Explains>...})
      out = add(out);
    return out;
  }
};

template <class Set, class Binding, bool Explains>
struct CodeOfSet {
  struct Array {
    RuleCode rules[Set::size];
  };
  static constexpr Array value = [] {
    Array all;
    MemberIn<Set, Binding>::template list<Explains>(all.rules);
    return all;
  }();
};

} // namespace detail

/// What `ruleSet.in(binding)` returns. It holds nothing of any context.
template <class Set, class Binding, bool Explains>
class RulesIn {
  using Code = detail::CodeOfSet<Set, Binding, Explains>;

public:
  constexpr RulesIn(const Set &set) : set(set) {}

  /// The same rules, with the code that says why one did not fire. That code is
  /// compiled only if asked for here, and never slows a match.
  constexpr RulesIn<Set, Binding, true> explained() const { return set; }

  /// Resolves names and builds the decision tree. A misspelt op or attribute of
  /// a loaded dialect is reported here, as an error that names the rule.
  BoundRules bind(mlir::MLIRContext *context) const {
    return finish(
        load(context, [](const detail::RuleInfo &) { return false; }));
  }

  /// An overload, so that a unit with no options compiles no code for them.
  BoundRules bind(mlir::MLIRContext *context,
                  const RuleOptions &options) const {
    detail::RuleTable *table = load(context, [&](const detail::RuleInfo &rule) {
      return detail::leavesOut(options, rule);
    });
    table->patternPerRule = options.patternPerRule;
    detail::checkDisabled(options, Code::value.rules, Set::size, *table);
    return finish(table);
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
  DAGMATCH_COLD detail::RuleTable *load(mlir::MLIRContext *context,
                                        const auto &isLeftOut) const {
    auto *table = new detail::RuleTable(context, Set::size);
    const void *objects[Set::size] = {};
    if constexpr (!Set::stateless) {
      const auto *kept = new detail::Kept(set);
      table->kept = kept;
      kept->value.forEach(
          [next = objects](const auto &rule) mutable { *next++ = &rule; });
    }
    const detail::Symbols ofBinding =
        table->bind(detail::symbolsOfBinding<Binding>());
    for (int i = 0; i < Set::size; ++i)
      if (!isLeftOut(*Code::value.rules[i].info))
        table->add(Code::value.rules[i], objects[i], Binding::rows, ofBinding);
    return table;
  }

  static BoundRules finish(detail::RuleTable *table) {
    return detail::TableAccess::own(detail::withTree<(Set::size > 1)>(table));
  }

  Set set;
};

} // namespace dagmatch
