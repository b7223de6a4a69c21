// A rule: a pattern, guards, and a replacement.
#pragma once

#include "dagmatch/detail/rule/checks.hpp"

namespace dagmatch {
namespace detail {

template <int Priority, unsigned Marks, int MaxUlps = -1>
struct Mark {
  static constexpr int maxUlps = MaxUlps;
  static constexpr int priority = Priority;
  static constexpr unsigned marks = Marks;
};

template <Name RuleName, class... Marks>
struct Label : Mark<(0 + ... + Marks::priority), (0U | ... | Marks::marks),
                    (-1 & ... & Marks::maxUlps)> {
  static constexpr const char *name = RuleName.text;
};

} // namespace detail

/// Of the rules that match one root, the highest priority fires, and among
/// equals the first. The default is 0.
template <int Priority>
inline constexpr detail::Mark<Priority, 0> priority{};

/// Marks a rule that may change a result. `.exact = true` leaves it out.
inline constexpr detail::Mark<0, detail::Inexact> inexact{};

/// `inexact`, and left out unless the set is bound with `.exact = false`. It is
/// for the rules of a pack, whose users have not chosen them one by one.
inline constexpr detail::Mark<0, detail::Inexact | detail::OnRequest>
    onRequest{};

/// `inexact`, by at most `N` units in the last place. The checker holds it to
/// that.
template <unsigned N>
inline constexpr detail::Mark<0, detail::Inexact, N> withinUlps{};

/// Marks a rule that rebuilds its own root with converted types.
inline constexpr detail::Mark<0, detail::ConvertsTypes> convertsTypes{};

/// Marks a rule that may rebuild a matched op with effects at its root,
/// whatever lies between them. Its author answers for that.
inline constexpr detail::Mark<0, detail::MovesEffects> movesEffects{};

/// What may follow the replacement in `rule`, such as `priority<1>`.
template <class T>
concept RuleMark =
    std::same_as<T, detail::Mark<T::priority, T::marks, T::maxUlps>>;

/// What `rule<"name">(...)` returns. The arguments of this template are not
/// API.
template <class Label, class P, class R>
class Rule {
  template <Name Description, class Function, class... Captures>
  using Guarded = detail::Assembled<
      dagmatch::Rule, Label,
      detail::Make<detail::AllOfHead, P,
                   detail::Guard<Description, Function, Captures...>>,
      R>;

public:
  /// Adds a guard, as `Pattern::where` does.
  template <Name Description = "", class Function, PatternLike... Captures>
  constexpr Guarded<Description, Function, Captures...>
  where(Function guard, const Captures &...captures) const {
    if constexpr (detail::isRefusal<
                      Guarded<Description, Function, Captures...>>)
      return {};
    else
      return {lhs.template where<Description>(guard, captures...), rhs};
  }

  template <class E, class Guard = typename detail::ConditionOf<E>::Type,
            class Result =
                detail::Assembled<dagmatch::Rule, Label,
                                  detail::Make<detail::AllOfHead, P, Guard>, R>>
    requires Replacement<E>
  constexpr Result where(const E &condition) const {
    if constexpr (detail::isRefusal<Result>)
      return {};
    else
      return {lhs.where(condition), rhs};
  }

  static constexpr llvm::StringRef name() { return Label::name; }
  static constexpr bool isExact() { return !info.inexact; }
  /// With its guards.
  constexpr const P &pattern() const { return lhs; }
  constexpr const R &replacement() const { return rhs; }

  /// Calls `visitor` with this rule, as a set does with each of its own.
  template <class Visitor>
  constexpr void forEach(Visitor &&visitor) const {
    visitor(*this);
  }

  // Not API.
  using PatternType = P;
  using ReplacementType = R;
  static constexpr bool stateless = P::stateless && R::stateless;
  static constexpr int size = 1;
  static constexpr detail::RuleInfo info = {
      Label::name,
      detail::keyOf(Label::name),
      &P::syntax,
      &R::syntax,
      Label::priority,
      (Label::marks & detail::Inexact) != 0,
      (Label::marks & detail::OnRequest) != 0,
      (Label::marks & detail::ConvertsTypes) != 0,
      (Label::marks & detail::MovesEffects) != 0,
      detail::isHuge(P::syntax) ? 0 : detail::fingerprint(P::syntax, true),
      detail::isHuge(P::syntax) ? 0 : detail::fingerprint(P::syntax, false),
      Label::maxUlps,
  };
  static constexpr detail::Finding finding =
      detail::checkReplacement(R::syntax).in(Label::name);

  constexpr Rule() = default;
  constexpr Rule(const P &pattern, const R &replacement)
      : lhs(pattern), rhs(replacement) {}

private:
  P lhs;
  R rhs;
};

/// Replaces the results of the op that `pattern` matches with `replacement`. It
/// declines if their number or types differ.
template <Name RuleName, PatternLike P, Replacement R, RuleMark... Marks>
constexpr detail::Assembled<Rule, detail::Label<RuleName, Marks...>, P,
                            detail::Argument<R>>
rule(const P &pattern, const R &replacement, Marks...) {
  return {pattern, detail::asArgument(replacement)};
}

} // namespace dagmatch
