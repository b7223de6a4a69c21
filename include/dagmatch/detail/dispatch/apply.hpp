// The code of one rule: match, evaluate the replacement, and commit.
#pragma once

#include "dagmatch/detail/dispatch/explain.hpp"
#include "dagmatch/detail/dispatch/leaf_tests.hpp"
#include "dagmatch/detail/dispatch/name_checks.hpp"
#include "dagmatch/detail/match/run.hpp"
#include "dagmatch/detail/replace/cycles.hpp"
#include "dagmatch/detail/replace/evaluate.hpp"
#include "dagmatch/detail/replace/forward.hpp"
#include "dagmatch/detail/replace/moves.hpp"
#include "dagmatch/detail/replace/scope.hpp"

namespace dagmatch::detail {

struct Rehearsal {
  void operator()(mlir::Operation *root) const {
    static_cast<void>(rule.code->apply(rule, root, {}, root));
  }
  const BoundRule &rule;
};

template <class R, class Binding>
struct RuleIn {
  using C = Compiled<typename R::PatternType, Binding>;
  using Expression = typename R::ReplacementType;

  static mlir::LogicalResult apply(const Dispatch &self, mlir::Operation *root,
                                   Driver driver, mlir::Operation *) {
    const auto &bound = static_cast<const BoundRule &>(self);
    if (!root)
      llvm_unreachable("the tree has looked at it");
    FindingsOf<C> found;
    if (!Runner::run<C, Mode::Bound>(ruleOf(bound).pattern(), bound.resolved,
                                     root, found))
      return mlir::failure();
    if constexpr (forwards && C::plan.listsPure)
      return forwardFrom(bound.replacement, root, driver,
                         read<C, Expression>(found), found.declaredPure());
    else if constexpr (forwards)
      return forwardFrom(bound.replacement, root, driver,
                         read<C, Expression>(found));
    else
      return mlir::success(!replace(bound, root, driver, found));
  }

  DAGMATCH_COLD static bool explain(const BoundRule &bound,
                                    mlir::Operation *root,
                                    Supervisor *supervisor, Miss &miss) {
    Trace trace;
    FindingsOf<C> found;
    if (!Runner::run<C, Mode::Explain>(ruleOf(bound).pattern(), {}, root, found,
                                       &trace)) {
      miss = missFrom(trace, miss.root);
      return true;
    }
    const char *reason = replace(bound, root, {nullptr, supervisor}, found);
    if (reason)
      miss = declinedAt(miss.root, reason);
    return reason;
  }

private:
  static constexpr Safeguards needs =
      safeguardsOf(*R::info.pattern, Expression::syntax, Binding::rows);
  static constexpr bool watchesEffects = needs.effects && !R::info.movesEffects;
  static constexpr bool forwards = Expression::syntax.kind == Kind::Capture &&
                                   Expression::syntax.sort == Sort::Value &&
                                   needs.reach == Reach::Operands;
  static constexpr bool isJoint = C::plan.otherRoots != 0;

  static DAGMATCH_INLINE std::conditional_t<R::stateless, R, const R &>
  ruleOf([[maybe_unused]] const BoundRule &bound) {
    if constexpr (R::stateless)
      return {};
    else
      return *static_cast<const R *>(bound.rule);
  }

  static DAGMATCH_INLINE mlir::LogicalResult
  forwardFrom(const BoundReplacement &rule, mlir::Operation *root,
              Driver driver, mlir::Value value, auto... declaredPure) {
    constexpr unsigned operands = usualOperandCount(*R::info.pattern);
    constexpr const NodeInfo &op = *principal(*R::info.pattern).info;
    constexpr bool byItsClass = op.minResults == 1 && op.maxResults == 1 &&
                                op.minOperands == operands &&
                                op.maxOperands == operands;
    if (byItsClass ||
        (root->getNumResults() == 1 && root->getNumOperands() == operands))
      return forward<operands>(rule, root, driver, value, declaredPure...);
    return forwardByDraft(rule, root, driver, value, declaredPure...);
  }

  /// Returns null if the rule fired, and otherwise why not.
  DAGMATCH_NOINLINE static const char *replace(const BoundRule &bound,
                                               mlir::Operation *root,
                                               Driver driver,
                                               const FindingsOf<C> &found) {
    Attempt attempt{driver,
                    bound.replacement,
                    root,
                    {found.ops, found.opCount},
                    found.declaredPure()};
    if constexpr (needs.cycles)
      if (CycleSearch::findsCycle(attempt))
        return "the matched ops lie on a use cycle, or hang from one";
    Draft draft(attempt);
    if constexpr (needs.reach != Reach::Operands)
      draft.checkInScope =
          checkInScope < needs.reach == Reach::Anywhere && !isJoint > ;
    if constexpr (needs.repeats)
      if (!attempt.rule.hasWarned.load(std::memory_order_relaxed))
        draft.checks.push_back(warnOfRepeatedEffects);
    if constexpr (isJoint)
      JointRewrite<C>::begin(draft, found, !R::info.movesEffects);
    else if constexpr (watchesEffects)
      for (mlir::Operation *op : attempt.matched)
        watchEffectsOf(op, draft);
    [[maybe_unused]] OnlyWhen<needs.moves, Moves> moves;
    if constexpr (needs.moves) {
      moves.run = runMoves;
      draft.moves = &moves;
      draft.checks.push_back(checkDestinations);
    }
    [[maybe_unused]] const Rehearsal rehearsal = {bound};
    if constexpr (anyNode(Expression::syntax, needsEpilogue))
      draft.rehearseAt = rehearsal;
    const R &rule = ruleOf(bound);
    if (Evaluator<C, Binding, Expression,
                  isJoint ? !R::info.movesEffects : watchesEffects>(found,
                                                                    draft)
            .run(rule.replacement()))
      return nullptr;
    return attempt.reason ? attempt.reason : "the driver held it back";
  }
};

template <class R, class Binding, bool Explains>
constexpr RuleCode codeOf() {
  using In = RuleIn<R, Binding>;
  constexpr const auto &plan = planOf<typename R::ReplacementType, Binding>;
  RuleCode code{&R::info,
                namesOfPlan<typename In::C>(),
                {plan.prototype, static_cast<std::size_t>(plan.prototypes)},
                In::apply};
  if constexpr (needsContextToCheck(R::info))
    code.checkInContext = checkInContext;
  if constexpr (anyNode(*R::info.pattern, hasLeafTest))
    code.leafTests = leafTestsOf<typename R::PatternType>;
  if constexpr (anyNode(*R::info.pattern, isNumber))
    code.constantBehind = constantBehind<Binding>;
  if constexpr (Explains) {
    code.explain = In::explain;
    code.describeMiss = describeClosestMiss;
  }
  return code;
}

} // namespace dagmatch::detail
