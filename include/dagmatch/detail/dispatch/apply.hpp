// The code of a rule: one function matches, and one evaluates the replacement
// and commits. Neither knows the rule's type, so rules share each of them with
// all others that have the same skeleton on that side.
#pragma once

#include "dagmatch/detail/dispatch/explain.hpp"
#include "dagmatch/detail/dispatch/name_checks.hpp"
#include "dagmatch/detail/dispatch/sieve.hpp"
#include "dagmatch/detail/match/run.hpp"
#include "dagmatch/detail/replace/cycles.hpp"
#include "dagmatch/detail/replace/evaluate.hpp"
#include "dagmatch/detail/replace/forward.hpp"
#include "dagmatch/detail/replace/moves.hpp"
#include "dagmatch/detail/replace/scope.hpp"

namespace dagmatch::detail {

/// The pattern or replacement at `stored`. One that holds no data needs none.
template <class Tree>
DAGMATCH_INLINE std::conditional_t<Tree::stateless, Tree, const Tree &>
treeAt([[maybe_unused]] const void *stored) {
  if constexpr (Tree::stateless)
    return {};
  else
    return *static_cast<const Tree *>(stored);
}

struct Rehearsal {
  void operator()(mlir::Operation *root) const {
    static_cast<void>(rule.code->apply(rule, root, {}, root));
  }
  const BoundRule &rule;
};

template <class Found, class Binding, class Expression, Safeguards Needs>
const char *replace(const BoundRule &bound, Attempt &attempt,
                    const CapturedRoot &captured) {
  constexpr bool isJoint = Found::otherRoots != 0;
  const auto &found = static_cast<const Found &>(captured);
  if constexpr (Needs.cycles)
    if (CycleSearch::findsCycle(attempt))
      return "the matched ops lie on a use cycle, or hang from one";
  Draft draft(attempt);
  if constexpr (Needs.reach != Reach::Operands)
    draft.checkInScope =
        checkInScope<(Needs.reach == Reach::Anywhere && !isJoint)>;
  if constexpr (Needs.repeats)
    if (!attempt.rule.hasWarned.load(std::memory_order_relaxed))
      draft.checks.push_back(warnOfRepeatedEffects);
  if constexpr (isJoint)
    JointRewrite<Found>::begin(draft, found, Needs.effects);
  else if constexpr (Needs.effects)
    draft.watchEffects = watchMatchedOps;
  [[maybe_unused]] OnlyWhen<Needs.moves, Moves> moves;
  if constexpr (Needs.moves) {
    moves.run = runMoves;
    draft.moves = &moves;
    draft.checks.push_back(checkDestinations);
  }
  [[maybe_unused]] const Rehearsal rehearsal = {bound};
  if constexpr (anyNode(Expression::syntax, needsEpilogue))
    draft.rehearseAt = rehearsal;
  if (Evaluator<Found, Binding, Expression, Needs.effects>(found, draft)
          .run(treeAt<Expression>(bound.trees.replacement)))
    return nullptr;
  return attempt.reason ? attempt.reason : "the driver held it back";
}

template <class Found>
DAGMATCH_INLINE const char *callReplace(const BoundRule &bound,
                                        mlir::Operation *root, Driver driver,
                                        const Found &found) {
  Attempt attempt{driver,
                  bound.replacement,
                  root,
                  {found.ops, found.opCount},
                  found.declaredPure()};
  return bound.code->replace(bound, attempt, found);
}

template <class C>
DAGMATCH_INLINE mlir::LogicalResult
forwardFrom(const BoundReplacement &rule, mlir::Operation *root, Driver driver,
            mlir::Value value, auto... declaredPure) {
  constexpr unsigned operands = usualOperandCount(C::PatternType::syntax);
  constexpr bool byItsClass =
      hasShape(*principal(C::PatternType::syntax).info, operands);
  if (byItsClass ||
      (root->getNumResults() == 1 && root->getNumOperands() == operands))
    return forward<operands>(rule, root, driver, value, declaredPure...);
  return forwardByDraft(rule, root, driver, value, declaredPure...);
}

/// `Forwarded` is the capture that is the whole replacement, or `void`.
template <class C, class Forwarded>
mlir::LogicalResult applyRule(const Dispatch &self, mlir::Operation *root,
                              Driver driver, mlir::Operation *) {
  const auto &bound = static_cast<const BoundRule &>(self);
  if (!root)
    llvm_unreachable("the tree has looked at it");
  FindingsOf<C> found;
  if (!Runner::run<C, Mode::Bound>(
          treeAt<typename C::PatternType>(bound.trees.pattern), bound.resolved,
          root, found))
    return mlir::failure();
  if constexpr (std::is_void_v<Forwarded>)
    return mlir::success(!callReplace(bound, root, driver, found));
  else if constexpr (C::plan.listsPure)
    return forwardFrom<C>(bound.replacement, root, driver,
                          found.template read<Forwarded>(),
                          found.declaredPure());
  else
    return forwardFrom<C>(bound.replacement, root, driver,
                          found.template read<Forwarded>());
}

/// `C` is the plan of the rule's own pattern, whose names an explanation
/// quotes.
template <class C>
DAGMATCH_COLD bool explainRule(const BoundRule &bound, mlir::Operation *root,
                               Supervisor *supervisor, Miss &miss) {
  Trace trace;
  FindingsOf<C> found;
  if (!Runner::run<C, Mode::Explain>(
          treeAt<typename C::PatternType>(bound.trees.pattern), {}, root, found,
          &trace)) {
    miss = missFrom(trace, miss.root);
    return true;
  }
  const char *reason = callReplace(bound, root, {nullptr, supervisor}, found);
  if (reason)
    miss = declinedAt(miss.root, reason);
  return reason;
}

constexpr Safeguards safeguardsOf(const RuleInfo &rule, Rows rows,
                                  bool isJoint) {
  Safeguards needs = safeguardsOf(*rule.pattern, *rule.replacement, rows);
  needs.effects = (needs.effects || isJoint) && !rule.movesEffects;
  return needs;
}

/// A local constant would count towards the step limit of the whole set.
template <class R, class Binding, bool IsJoint>
inline constexpr Safeguards safeguardsIn =
    safeguardsOf(R::info, Binding::rows, IsJoint);

template <class R, class Binding, bool Explains>
constexpr RuleCode codeOf() {
  using C = typename SkeletonPlan<typename R::PatternType, Binding>::Type;
  using Found = typename CapturedBy<C>::Type;
  using Expression = typename R::ReplacementType;
  constexpr const Safeguards &needs =
      safeguardsIn<R, Binding, Found::otherRoots != 0>;
  constexpr bool forwards = Expression::syntax.kind == Kind::Capture &&
                            Expression::syntax.sort == Sort::Value &&
                            needs.reach == Reach::Operands;
  constexpr const auto &plan = planOf<Expression, Binding>;
  RuleCode code{&R::info,
                namesOfPlan<C>(),
                {plan.prototype, static_cast<std::size_t>(plan.prototypes)},
                applyRule<C, std::conditional_t<forwards, Expression, void>>};
  if constexpr (!forwards || Explains)
    code.replace = replace<Found, Binding, SkeletonOf<Expression>, needs>;
  if constexpr (needsContextToCheck(R::info))
    code.checkInContext = checkInContext;
  if constexpr (anyNode(*R::info.pattern, canBeSifted))
    code.makeSieve = Sieve::of;
  if constexpr (anyNode(*R::info.pattern, isNumber))
    code.constantBehind = constantBehind<Binding>;
  if constexpr (Explains) {
    using Own = Compiled<typename R::PatternType, Binding>;
    static_assert(std::is_same_v<FindingsOf<Own>, FindingsOf<C>>);
    code.explain = explainRule<Own>;
    code.describeMiss = describeClosestMiss;
  }
  return code;
}

} // namespace dagmatch::detail
