// The code of one rule: match, evaluate the replacement, and commit.
#pragma once

#include "dagmatch/dispatch/commit.hpp"
#include "dagmatch/dispatch/explain.hpp"
#include "dagmatch/dispatch/name_checks.hpp"
#include "dagmatch/match/run.hpp"
#include "dagmatch/replace/evaluate.hpp"

namespace dagmatch::detail {

template <class R, class Binding>
struct RuleIn {
  using C = Compiled<typename R::PatternType, Binding>;
  using Expression = typename R::ReplacementType;

  static constexpr Finding finding =
      checkRule(R::info, C::plan, C::plan.capture, Binding::rows);

  static mlir::LogicalResult apply(const Dispatch &self, mlir::Operation *root,
                                   Driver driver, mlir::Operation *) {
    const auto &bound = static_cast<const BoundRule &>(self);
    if (!root)
      llvm_unreachable("the tree has looked at it");
    FindingsOf<C> found;
    if (!Runner::run<C, Mode::Bound>(ruleOf(bound).pattern(), bound.resolved,
                                     root, found))
      return mlir::failure();
    if constexpr (forwards) {
      return forwardFrom(bound, root, driver, read<C, Expression>(found));
    } else {
      Attempt attempt{driver, root};
      return mlir::success(build(bound, attempt, found));
    }
  }

  DAGMATCH_COLD static bool explain(const BoundRule &bound, Attempt &attempt,
                                    Miss &miss) {
    Trace trace;
    FindingsOf<C> found;
    if (!Runner::run<C, Mode::Explain>(ruleOf(bound).pattern(), {},
                                       attempt.root, found, &trace)) {
      miss = missFrom(trace, miss.root);
      return true;
    }
    bool fires = false;
    if constexpr (forwards)
      fires = commitExisting(bound, attempt, read<C, Expression>(found));
    else
      fires = build(bound, attempt, found);
    if (!fires)
      miss = declinedAt(miss.root, attempt.reason);
    return !fires;
  }

private:
  static constexpr bool forwards = Expression::syntax.kind == Kind::Capture &&
                                   Expression::syntax.sort == Sort::Value;

  static DAGMATCH_INLINE std::conditional_t<R::stateless, R, const R &>
  ruleOf([[maybe_unused]] const BoundRule &bound) {
    if constexpr (R::stateless)
      return {};
    else
      return *static_cast<const R *>(bound.rule);
  }

  static DAGMATCH_INLINE mlir::LogicalResult forwardFrom(const BoundRule &bound,
                                                         mlir::Operation *root,
                                                         Driver driver,
                                                         mlir::Value value) {
    constexpr const Syntax &op = principal(*R::info.pattern);
    if constexpr (op.kind == Kind::Op && op.values > 0 && !op.ranges) {
      constexpr bool byItsClass = op.info->minResults == 1 &&
                                  op.info->maxResults == 1 &&
                                  op.info->maxRegions == 0;
      if (byItsClass ||
          (root->getNumResults() == 1 && root->getNumRegions() == 0))
        return forward<op.values>(bound, root, driver, value);
    }
    return forwardAny(bound, root, driver, value);
  }

  DAGMATCH_OUTLINE static bool build(const BoundRule &bound, Attempt &attempt,
                                     const FindingsOf<C> &found) {
    const R &rule = ruleOf(bound);
    const Expression &expression = rule.replacement();
    Draft draft(attempt.root, {found.ops, found.opCount}, attempt.conversion);
    const Evaluator<C> evaluate{found, draft};
    if constexpr (requires { Expression::HeadType::takesRewriter; }) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return Rewritten{bound, attempt, draft, expression.head().function,
                         evaluate(expression.template child<I>())...}
            .done;
      }(std::make_index_sequence<Expression::syntax.arity>());
    } else {
      llvm::SmallVector<mlir::Value> values;
      if constexpr (Expression::syntax.kind == Kind::BuildOp)
        appendValues(values, evaluate(expression, true));
      else
        appendValues(values, evaluate.asValues(expression));
      return commit(bound, attempt, draft, values);
    }
  }
};

template <class R, class Binding, bool Explains>
constexpr RuleCode codeOf() {
  using In = RuleIn<R, Binding>;
  RuleCode code{&R::info, symbolsOfPlan<typename In::C>(), In::apply};
  if constexpr (hasStrings(*R::info.pattern) ||
                hasStrings(*R::info.replacement))
    code.checkNames = checkNamesOfRule<>;
  if constexpr (Explains) {
    code.explain = In::explain;
    code.describeMiss = describeClosestMiss<>;
  }
  return code;
}

} // namespace dagmatch::detail
