// Sets of rules.
#pragma once

#include "dagmatch/detail/rule/set_checks.hpp"

#include <boost/hana/unpack.hpp>

namespace dagmatch {

template <class Set, class Binding, bool Explains = false>
class RulesIn;

namespace detail {

template <class... Nested, class Binding>
struct MemberIn<RuleSet<Nested...>, Binding> {
  static constexpr Finding finding =
      firstFault({MemberIn<Nested, Binding>::finding...});
};

template <class T>
inline constexpr bool isRuleOrSet = isRefusal<T>;
template <class... Parts>
inline constexpr bool isRuleOrSet<Rule<Parts...>> = true;
template <class... Members>
inline constexpr bool isRuleOrSet<RuleSet<Members...>> = true;

template <class... Members>
inline constexpr bool anyRefused = [] {
  for (const bool refused : {isRefusal<Members>...})
    if (refused)
      return true;
  return false;
}();

/// A visitor may keep the address of a rule.
template <class T>
inline constexpr T statelessObject = {};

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

  constexpr RuleSet() = default;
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
    withMembers([&](const Members &...each) {
      [[maybe_unused]] const int done[] = {(each.forEach(visitor), 0)...};
    });
  }

  // Not API.

  constexpr auto withMembers(const auto &function) const {
    if constexpr (stateless)
      return function(detail::statelessObject<Members>...);
    else
      return boost::hana::unpack(members, function);
  }

  static constexpr bool stateless = [] {
    for (const bool each : {Members::stateless...})
      if (!each)
        return false;
    return true;
  }();

private:
  std::conditional_t<stateless, detail::NoParts,
                     boost::hana::basic_tuple<Members...>>
      members;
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
