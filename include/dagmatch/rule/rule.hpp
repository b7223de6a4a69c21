// A rule: a pattern, guards, and a replacement.
#pragma once

#include "dagmatch/plan/compiled.hpp"
#include "dagmatch/plan/subsume.hpp"
#include "dagmatch/replace/builder.hpp"

namespace dagmatch {
namespace detail {

/// A rule as plain data.
struct RuleInfo {
  const char *name = "";
  Key key = 0;
  const Syntax *pattern = nullptr;
  const Syntax *replacement = nullptr;
  int priority = 0;
  bool inexact = false;
  bool convertsTypes = false;
  /// Fingerprints of what the pattern needs and of all that it mentions.
  Mask needs = 0;
  Mask mentions = 0;
  /// Negative if the rule states no bound on its error.
  int maxUlps = -1;

  /// Whether it fires whenever its structure matches.
  constexpr bool isUnconditional() const {
    return !(pattern->flags & Opaque) && !(replacement->flags & MayDecline);
  }

  /// Whether it forwards values past an op that may change their type, as a
  /// cast does. It declines where the op does.
  constexpr bool dependsOnTypes() const {
    const Syntax &root = principal(*pattern);
    const bool forwards =
        isRead(*replacement) ||
        (replacement->kind == Kind::BuildValues && replacement->arity > 0);
    return forwards && !((root.flags & PerElement) && root.values > 1);
  }
};

template <int Priority, bool Inexact, bool ConvertsTypes, int MaxUlps = -1>
struct Mark {
  static constexpr int maxUlps = MaxUlps;
  static constexpr int priority = Priority;
  static constexpr bool inexact = Inexact;
  static constexpr bool convertsTypes = ConvertsTypes;
};

template <Name RuleName, class... Marks>
struct Label
    : Mark<(0 + ... + Marks::priority), (Marks::inexact || ...),
           (Marks::convertsTypes || ...), (-1 & ... & Marks::maxUlps)> {
  static constexpr const char *name = RuleName.text;
};

constexpr Finding checkReplacement(const Syntax &replacement) {
  if (replacement.kind == Kind::BuildPart ||
      (!isRead(replacement) && !isBuilder(replacement)) ||
      !givesValues(replacement))
    return {Fault::WrongSort, principal(replacement).name()};
  return {};
}

/// Checks the reads under `node`, and adds them to `read`.
constexpr Finding checkReads(const Syntax &node, const CaptureInfo *captures,
                             const Outline &plan, Mask &read) {
  if (isRead(node)) {
    const Syntax &capture = node.kind == Kind::Maybe ? node[0] : node;
    const int index = findCapture(captures, plan.captures, capture.info->name);
    read |= index < 0 ? 0 : bit(index);
    return checkRead(node, captures, plan.captures, plan.bound);
  }
  for (int i = 0; i < node.arity; ++i)
    if (const Finding finding = checkReads(node[i], captures, plan, read);
        finding.fault != Fault::None)
      return finding;
  return {};
}

constexpr Finding checkRule(const RuleInfo &rule, const Outline &plan,
                            const CaptureInfo *captures, Rows rows) {
  if (plan.finding.fault != Fault::None)
    return plan.finding;
  Mask read = 0;
  if (const Finding finding =
          checkReads(*rule.replacement, captures, plan, read);
      finding.fault != Fault::None)
    return finding;
  for (int i = 0; i < plan.captures; ++i)
    if (captures[i].places == 1 && !(read & bit(i)))
      return {Fault::UnusedCapture, captures[i].name};
  if (rule.replacement->kind == Kind::BuildOp && !rule.convertsTypes &&
      rule.isUnconditional() &&
      Subsumption(rows).covers(*rule.pattern, *rule.replacement))
    return {Fault::EndlessRule, rule.name};
  return {};
}

} // namespace detail

/// Of the rules that match one root, the highest priority fires, and among
/// equals the first. The default is 0.
template <int Priority>
inline constexpr detail::Mark<Priority, false, false> priority{};

/// Marks a rule that may change a result. `RuleOptions::exact` leaves it out.
inline constexpr detail::Mark<0, true, false> inexact{};

/// `inexact`, by at most `N` units in the last place. The checker holds it to
/// that.
template <unsigned N>
inline constexpr detail::Mark<0, true, false, N> withinUlps{};

/// Marks a rule that rebuilds its own root with converted types.
inline constexpr detail::Mark<0, false, true> convertsTypes{};

template <class T>
concept RuleMark = std::same_as<
    T, detail::Mark<T::priority, T::inexact, T::convertsTypes, T::maxUlps>>;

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

  static constexpr llvm::StringRef name() { return Label::name; }
  static constexpr bool isExact() { return !Label::inexact; }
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
      Label::inexact,
      Label::convertsTypes,
      detail::isTooLarge(P::syntax) ? 0 : detail::fingerprint(P::syntax, true),
      detail::isTooLarge(P::syntax) ? 0 : detail::fingerprint(P::syntax, false),
      Label::maxUlps,
  };
  static constexpr detail::Finding finding =
      detail::checkReplacement(R::syntax);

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
constexpr detail::Assembled<Rule, detail::Label<RuleName, Marks...>, P, R>
rule(const P &pattern, const R &replacement, Marks...) {
  return {pattern, replacement};
}

} // namespace dagmatch
