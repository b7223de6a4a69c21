// Proves that one block may replace another: on each target, and on real
// numbers where the first may regroup its floats.
#pragma once

#include "dagmatch/detail/check/build/trial.hpp"
#include "dagmatch/detail/check/decide/compare.hpp"
#include "dagmatch/detail/check/decide/decision.hpp"
#include "dagmatch/detail/check/terms/reals.hpp"

namespace dagmatch::check::detail {

class Judge {
public:
  Judge(const Task &task, const Solver &solver, Oracle &oracle)
      : task(task), solver(solver), oracle(oracle) {}

  /// Where `assumption` holds of the symbols of `blocks`, in which a
  /// counterexample is then left.
  Finding decide(const BlockPair &blocks, Term assumption) {
    Finding finding;
    for (BlockPair &target : onEachTarget(blocks))
      if (finding.outcome == Outcome::NeverFired)
        finding = decideOn(target, assumption);
      else if (finding.outcome == Outcome::Proved)
        finding.merge(decideOn(target, assumption));
    finding.programs = std::min<std::uint64_t>(finding.programs, 1);
    return finding;
  }

  /// The limits within which some proof holds.
  std::set<std::string> bounds;

private:
  Finding decideOn(BlockPair &blocks, Term assumption) {
    blocks.regrouping = BlockPair::Regrouping::AsWritten;
    Refinement claim(*assumption.graph, blocks, task.semantics);
    if (claim.verdict)
      return *claim.verdict;
    if (blocks.precondition && isVacuous(claim, assumption))
      return {.detail = "its facts hold of no values"};
    if (task.info.inexact && task.info.maxUlps < 0)
      return unknown(
          "the rule is marked inexact, and states no bound to prove");
    const std::size_t failures = oracle.failures;
    const Finding result =
        Decision(claim, assumption, task.info.maxUlps + 1, solver, oracle)
            .run();
    if (result.outcome != Outcome::Proved && claim.mayRegroup &&
        !task.info.inexact) {
      oracle.failures = failures;
      return decideOnReals(blocks, assumption);
    }
    if (result.outcome != Outcome::Counterexample || task.info.inexact ||
        !blocks.symbols.empty())
      return result;
    return Comparison(claim, task.landmarks).findPlain().value_or(result);
  }

  /// Any fact holds of poison.
  bool isVacuous(const Refinement &claim, Term assumption) {
    Term isMet = assumption && claim.before.precondition;
    for (const Refinement::Input &input : claim.inputs)
      isMet = isMet && !Term{isMet.graph, input.poison, truthType};
    return oracle.ask(solver, QueryWriter::write(isMet, /*abstracts=*/false))
               .kind == Answer::Kind::Unsatisfiable;
  }

  Finding decideOnReals(BlockPair &blocks, Term assumption) {
    blocks.regrouping = BlockPair::Regrouping::WhereExact;
    Refinement claim(*assumption.graph, blocks, task.semantics);
    Term differs = assumption.truth(false), isSpecial = assumption;
    for (auto [was, is] :
         llvm::zip_equal(claim.before.outputs, claim.after.outputs))
      for (std::int64_t i = 0; i < sizeOf(was.shape); ++i)
        differs = differs || !isSame(was.lane(i).value, is.lane(i).value);
    for (const Refinement::Input &input : claim.inputs)
      if (input.type.isFloat()) {
        const Term size =
            abs(termOf(*assumption.graph, input.bits).as(input.type));
        isSpecial = isSpecial && (!isFinite(size) || isZero(size) ||
                                  size == size.like(1) || size == size.like(2));
      }
    const Answer onReals =
        oracle.ask(solver, RealWriter::write(assumption && differs));
    if (onReals.kind != Answer::Kind::Unsatisfiable)
      return unknown(onReals.kind == Answer::Kind::Unknown
                         ? onReals.text
                         : "the two sides differ on real numbers");
    bounds.insert("regrouped floats as real numbers, and as NaN, infinities, "
                  "zeros, 1 and 2 of either sign");
    return Decision(claim, isSpecial, 0, solver, oracle).run();
  }

  static Finding unknown(const std::string &reason) {
    return {.outcome = Outcome::Unknown, .programs = 1, .detail = reason};
  }

  const Task &task;
  const Solver &solver;
  Oracle &oracle;
};

} // namespace dagmatch::check::detail
