// The checks between the members of a rule set.
#pragma once

#include "dagmatch/detail/replace/build_plan.hpp"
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

/// Whether `value` is sure to have the type of the op pattern `root`.
constexpr bool hasTypeOf(const Syntax &root, const Syntax &value) {
  if (!(root.flags & KeepsType) || value.kind != Kind::Capture ||
      value.sort != Sort::Value)
    return false;
  const bool isSelect = root.info->name == m_Select.info.name;
  for (int i = isSelect; i < root.arity; ++i)
    if (root[i].hash == value.hash ||
        (root[i].kind == Kind::Op && hasTypeOf(root[i], value)))
      return true;
  return false;
}

/// Whether the replacement is sure to fit the root, whatever its types.
constexpr bool alwaysFits(const Syntax &root, const Syntax &replacement) {
  if (replacement.kind == Kind::BuildValues && replacement.arity == 0)
    return root.info->maxResults == 0;
  if (replacement.kind != Kind::BuildOp)
    return hasTypeOf(root, replacement);
  if (replacement.flags & ByMeaning)
    return false;
  for (int i = 0; i < replacement.arity; ++i) {
    const Syntax &argument = replacement[i];
    // An op by name takes the root's types, and a class infers its own.
    if (replacement.flags & ByClass
            ? !hasTypeOf(root, argument)
            : argument.kind != Kind::Capture &&
                  !(argument.info->flags & NamesAttribute))
      return false;
  }
  return replacement.flags & ByClass ? replacement.flags & KeepsType : true;
}

/// Whether `rule` fires on all that its pattern matches. In doubt, it may not.
constexpr bool neverDeclines(const RuleInfo &rule) {
  const Syntax &pattern = *rule.pattern;
  const Safeguards needed = safeguardsOf(pattern, *rule.replacement, {});
  // A name for the root's value keeps out a root with several, or none.
  const auto isNotValue = [](const Syntax &part) {
    return part.kind != Kind::Capture || part.sort != Sort::Value;
  };
  return rule.isUnconditional() && needed.reach == Reach::Operands &&
         !needed.effects &&
         (pattern.kind != Kind::AllOf ||
          forChildren(true, pattern, isNotValue)) &&
         alwaysFits(principal(pattern), *rule.replacement);
}

/// Whether an op that only `specific` has could make it read a constant as
/// unsigned, where `general` reads it as signed.
constexpr bool mayReadOtherwise(const RuleInfo &general,
                                const RuleInfo &specific) {
  const auto readsSign = [](const Syntax &node) {
    return node.sort == Sort::Constant &&
           (node.kind == Kind::Literal || (node.flags & Narrows));
  };
  const auto isOnlySpecific = [&](const Syntax &node) {
    const auto isSame = [&](const Syntax &other) {
      return other.info->name == node.info->name;
    };
    return (node.info->flags & ByMeaning) && !anyNode(*general.pattern, isSame);
  };
  return anyNode(*general.pattern, readsSign) &&
         anyNode(*specific.pattern, isOnlySpecific);
}

/// Whether `other`, which is tried first, leaves nothing for `rule`.
constexpr bool shadows(const RuleInfo &other, const RuleInfo &rule) {
  // Under `exact`, an inexact rule makes way.
  return other.isUnconditional() && (!other.inexact || rule.inexact) &&
         (!other.onRequest || rule.onRequest) && !isHuge(*other.pattern) &&
         !isHuge(*rule.pattern) &&
         Subsumption().covers(*other.pattern, *rule.pattern) &&
         neverDeclines(other) && !mayReadOtherwise(other, rule);
}

/// The rules of a set. Each is compared with each, and compilers interpret
/// these loops slowly, so all that they read is in flat lists with a sentinel.
template <int Count>
struct RuleList {
  const RuleInfo *rules[Count] = {};
  Mask needs[Count + 1] = {};

  constexpr Finding findDuplicate() const {
    constexpr Key size = 2 * Count;
    const RuleInfo *seen[size] = {};
    for (const RuleInfo *rule : rules) {
      Key slot = rule->key % size;
      for (; seen[slot]; slot = (slot + 1) % size)
        if (seen[slot]->key == rule->key)
          return {Fault::DuplicateRule, rule->name};
      seen[slot] = rule;
    }
    return {};
  }

  constexpr Finding findShadowOver(int index) const {
    const RuleInfo &rule = *rules[index];
    const Mask absent = ~rule.mentions;
    for (const Mask *next = needs;; ++next) {
      while (*next & absent)
        ++next;
      const auto i = next - needs;
      if (i == Count)
        return {};
      if (rules[i]->priority + (i < index) > rule.priority &&
          shadows(*rules[i], rule))
        return {Fault::ShadowedRule, rule.name};
    }
  }
};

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
  static constexpr auto list = [] {
    RuleList<Set::size> all;
    Members<Set>::list(all.rules);
    for (int i = 0; i < Set::size; ++i)
      all.needs[i] = all.rules[i]->needs;
    return all;
  }();

  // One constant expression a rule keeps within the compilers' step limits.
  template <int I>
  static constexpr Finding ofMember = list.findShadowOver(I);

  static constexpr Finding
      finding = Set::size > maxRules
                    ? Finding{Fault::TooManyRules, list.rules[0]->name}
                    : firstFault({list.findDuplicate(), ofMember<Index>...});
};

} // namespace detail
} // namespace dagmatch
