// Sets of rules, and the checks between their members.
#pragma once

#include "dagmatch/rewrite/apply.hpp"
#include "dagmatch/rewrite/bound_rules.hpp"
#include "dagmatch/rewrite/rule_options.hpp"

#include <boost/hana/unpack.hpp>

namespace dagmatch {

template <class... Members>
class RuleSet;

namespace detail {

inline constexpr int maxRules = 512;

template <class T>
inline constexpr bool isRuleOrSet = isRefusal<T>;
template <class... Parts>
inline constexpr bool isRuleOrSet<Rule<Parts...>> = true;
template <class... Members>
inline constexpr bool isRuleOrSet<RuleSet<Members...>> = true;

constexpr Finding firstFault(std::initializer_list<Finding> findings) {
  for (const Finding &finding : findings)
    if (finding.fault != Fault::None)
      return finding;
  return {};
}

/// Checks rule `index` against the others.
constexpr Finding checkMember(const RuleInfo *const *rules, int count,
                              int index) {
  const RuleInfo &rule = *rules[index];
  for (int i = 0; i < count; ++i) {
    const RuleInfo &other = *rules[i];
    if (i < index && other.key == rule.key)
      return {Fault::DuplicateRule, rule.name};
    // Under `exact`, an inexact rule makes way.
    if (!(other.needs & ~rule.mentions) &&
        other.priority + (i < index) > rule.priority &&
        other.isUnconditional() && (!other.inexact || rule.inexact) &&
        !isTooLarge(*other.pattern) &&
        Subsumption().covers(*other.pattern, *rule.pattern) &&
        !other.dependsOnTypes())
      return {Fault::ShadowedRule, rule.name};
  }
  return {};
}

/// What is known of a rule or a set, with nested sets flattened.
template <class R>
struct Members {
  static constexpr const RuleInfo **list(const RuleInfo **out) {
    *out = &R::info;
    return out + 1;
  }
};

template <class... Nested>
struct Members<RuleSet<Nested...>> {
  static constexpr const RuleInfo **list(const RuleInfo **out) {
    // Not a fold, which clang cannot nest past 256 operands.
    for (const auto add : {Members<Nested>::list...})
      out = add(out);
    return out;
  }
};

template <class Set, class = std::make_integer_sequence<
                         int, (Set::size > maxRules ? 0 : Set::size)>>
struct SetCheck;

template <class Set, int... Index>
struct SetCheck<Set, std::integer_sequence<int, Index...>> {
  struct Infos {
    const RuleInfo *at[Set::size];
  };
  static constexpr Infos infos = [] {
    Infos all{};
    Members<Set>::list(all.at);
    return all;
  }();

  // One constant expression a rule keeps within the compilers' step limits.
  template <int I>
  static constexpr Finding ofMember = checkMember(infos.at, Set::size, I);

  static constexpr Finding finding = Set::size > maxRules
                                         ? Finding{Fault::TooManyRules,
                                                   infos.at[0]->name}
                                         : firstFault({ofMember<Index>...});
};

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

template <class... Members>
inline constexpr bool anyRefused = [] {
  for (const bool refused : {isRefusal<Members>...})
    if (refused)
      return true;
  return false;
}();

template <bool Refused, class... Members>
struct SetOf : FirstRefusal<Members...> {};
template <class... Members>
struct SetOf<false, Members...> {
  using Type = Checked<SetCheck<RuleSet<Members...>>, RuleSet<Members...>>;
};

} // namespace detail

/// A rule, or a set of rules.
template <class T>
concept RuleLike = detail::isRuleOrSet<T>;

/// What `ruleSet.in(binding)` returns. It holds nothing of any context.
template <class Set, class Binding, bool Explains = false>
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

/// What `rules(...)` returns. The arguments of this template are not API.
template <class... Members>
class RuleSet {
  template <class Binding>
  using In = detail::Checked<detail::MemberIn<RuleSet, Binding>,
                             RulesIn<RuleSet, Binding>>;

public:
  /// How many rules it has, with those of nested sets.
  static constexpr int size = [] {
    int total = 0;
    for (const int count : {Members::size...})
      total += count;
    return total;
  }();

  constexpr RuleSet(const Members &...members) : members(members...) {}

  /// Resolves ops by meaning, and constants, through `binding`, and checks each
  /// rule's captures. Rules with no op by meaning need none: write `in()`.
  template <DialectBinding Binding = detail::NoBinding>
  constexpr In<Binding> in(const Binding & = {}) const {
    return {*this};
  }
  template <std::derived_from<detail::Absorber> RefusedBinding>
  constexpr detail::Absorber in(const RefusedBinding &) const {
    return {};
  }

  /// Calls `visitor` with each rule, in the order written.
  template <class Visitor>
  constexpr void forEach(Visitor &&visitor) const {
    boost::hana::unpack(members, [&](const Members &...each) {
      [[maybe_unused]] const int done[] = {(each.forEach(visitor), 0)...};
    });
  }

  // Not API.
  static constexpr bool stateless = [] {
    for (const bool each : {Members::stateless...})
      if (!each)
        return false;
    return true;
  }();

private:
  boost::hana::basic_tuple<Members...> members;
};

/// A set of rules and of other sets.
template <class First, class... Rest>
  requires RuleLike<First>
constexpr typename detail::SetOf<detail::anyRefused<First, Rest...>, First,
                                 Rest...>::Type
rules(const First &first, const Rest &...rest) {
  return {first, rest...};
}

} // namespace dagmatch
