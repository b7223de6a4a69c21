// The checks between the members of a rule set.
#pragma once

#include "dagmatch/rule/rule.hpp"

namespace dagmatch {

template <class... Members>
class RuleSet;

namespace detail {

inline constexpr int maxRules = 512;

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

} // namespace detail
} // namespace dagmatch
