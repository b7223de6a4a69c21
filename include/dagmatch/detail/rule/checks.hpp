// The compile-time checks of one rule.
#pragma once

#include "dagmatch/detail/plan/skeleton.hpp"
#include "dagmatch/detail/plan/subsume.hpp"
#include "dagmatch/detail/replace/build_plan.hpp"
#include "dagmatch/detail/rule/info.hpp"

namespace dagmatch::detail {

constexpr Finding checkReplacement(const Syntax &replacement) {
  if (!isRead(replacement) && !isBuilder(replacement))
    return {Fault::PatternInReplacement, principal(replacement).name()};
  if (replacement.kind == Kind::BuildPart || !givesValues(replacement))
    return {Fault::WrongSort, principal(replacement).name()};
  if (hasFact(replacement))
    return {Fault::MisplacedFact, principal(replacement).name()};
  if (replacement.kind == Kind::Fold || (replacement.info->flags & ByMeaning))
    return checkBuilder(replacement);
  return {};
}

/// A meaning that `node` builds and `rows` cannot; null if there is none.
constexpr const char *unspelledIn(const Syntax &node, Rows rows) {
  if ((node.info->flags & ByMeaning) && !buildableRows(rows, node.info->name))
    return node.name();
  for (int i = 0; i < node.arity; ++i)
    if (const char *meaning = unspelledIn(node[i], rows))
      return meaning;
  return nullptr;
}

/// Checks what a replacement reads against what its pattern binds.
class ReadChecker {
public:
  constexpr ReadChecker(const Syntax &replacement, const Layout &plan,
                        const CaptureInfo *captures)
      : plan(plan), captures(captures), finding(visit(replacement, nullptr)) {}

  /// The captures that are read.
  Mask read = 0;

private:
  /// The names of the `b_Let`s around a node, innermost first.
  struct Scope {
    const Syntax &name;
    const Scope *outer;
  };

  static constexpr const Syntax *find(const Syntax &name, const Scope *scope) {
    while (scope && scope->name.info->name != name.info->name)
      scope = scope->outer;
    return scope ? &scope->name : nullptr;
  }

  constexpr int indexOf(const Syntax &capture) const {
    return findCapture(captures, plan.captures, capture.info->name);
  }

  constexpr Finding visit(const Syntax &node, const Scope *scope) {
    if (isRead(node))
      return visitRead(node, scope);
    const int names = namesDefinedBy(node);
    const Scope first{names ? node[0] : node, scope};
    const Scope inner{names ? node[names - 1] : node, &first};
    for (int i = 0; i < names; ++i)
      if (indexOf(node[i]) >= 0 || find(node[i], i ? &first : scope))
        return {Fault::NameReused, node[i].name()};
    for (int i = names; i < node.arity; ++i)
      if (const Finding found =
              visit(node[i], names && i > names ? &inner : scope);
          found.fault != Fault::None)
        return found;
    return {};
  }

  constexpr Finding visitRead(const Syntax &node, const Scope *scope) {
    if (const Syntax *let = find(node, scope))
      return {let->hash == node.hash ? Fault::None : Fault::NameReused,
              node.name()};
    const int index = indexOf(node.kind == Kind::Maybe ? node[0] : node);
    read |= index < 0 ? 0 : bit(index);
    return checkRead(node, captures, plan.captures, plan.bound);
  }

  const Layout &plan;
  const CaptureInfo *captures;

public:
  Finding finding;
};

constexpr bool worksOnOneRoot(const Syntax &node) {
  return node.kind == Kind::BuildUpdate ||
         (node.info->flags & (LeavesOut | MovesRegion));
}

constexpr Finding faultOfRule(const RuleInfo &rule, const Layout &plan,
                              const CaptureInfo *captures, Rows rows) {
  if (plan.finding.fault != Fault::None)
    return plan.finding;
  const ReadChecker reads(*rule.replacement, plan, captures);
  if (reads.finding.fault != Fault::None)
    return reads.finding;
  if (const char *meaning = unspelledIn(*rule.replacement, rows))
    return {Fault::BindingLacks, meaning};
  if (needsConstants(*rule.replacement, rows) &&
      !buildableRows(rows, m_ConstantOp.info.name))
    return {Fault::BindingLacks, m_ConstantOp.info.label};
  if (plan.otherRoots && anyNode(*rule.replacement, worksOnOneRoot))
    return {Fault::NeedsOneRoot, rule.name};
  for (int i = 0; i < plan.captures; ++i)
    if (captures[i].places == 1 && !(reads.read & bit(i)))
      return {Fault::UnusedCapture, captures[i].name};
  if (rule.replacement->kind == Kind::BuildOp && !rule.convertsTypes &&
      rule.isUnconditional() &&
      Subsumption(rows).covers(*rule.pattern, *rule.replacement))
    return {Fault::EndlessRule, rule.name};
  return {};
}

/// The first fault of a rule in a binding. rule_set.hpp adds that of a set.
template <class R, class Binding>
struct MemberIn {
  using C = typename SkeletonPlan<typename R::PatternType, Binding>::Type;
  static constexpr Finding finding =
      faultOfRule(R::info, C::plan, C::plan.capture, Binding::rows)
          .in(R::info.name);
};

} // namespace dagmatch::detail
