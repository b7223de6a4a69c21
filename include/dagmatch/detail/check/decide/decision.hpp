// Decides one claim of refinement with a solver. A model counts only once the
// evaluator has confirmed it.
#pragma once

#include "dagmatch/check/solver.hpp"
#include "dagmatch/detail/check/decide/refinement.hpp"

#include <set>

namespace dagmatch::check::detail {

class Decision {
public:
  /// The claim need hold only where `assumption` does, and up to `tolerance`.
  Decision(Refinement &claim, Term assumption, std::uint64_t tolerance,
           const Solver &solver, Oracle &oracle)
      : claim(claim), tolerance(tolerance), solver(solver), oracle(oracle),
        choices(claim.choicesOfPattern()),
        violation(claim.gap >
                  claim.gap.like(llvm::APInt(claim.gap.type.width, tolerance))),
        assumption(assumption), goal(assumption) {
    // The comparison of one bit with 0 is that bit.
    if (claim.gap.type.isBool())
      violation = claim.gap;
    require(std::vector(choices.size(), false));
  }

  /// Proved, a counterexample or unknown. A counterexample is left in the
  /// variables.
  Finding run() {
    const std::vector<Node *> nodes = nodesUnder(violation.node);
    Finding finding = search(/*abstracts=*/true);
    if (finding.outcome == Outcome::Unknown &&
        llvm::any_of(nodesUnder(goal.node), isDivision))
      finding = search(/*abstracts=*/false);
    if (const auto shift = llvm::find_if(nodes, shiftsByVariable);
        isUnanswered && shift != nodes.end())
      finding = search(/*abstracts=*/false, (*shift)->operands[1]);
    finding.programs = 1;
    return finding;
  }

private:
  static bool shiftsByVariable(const Node *node) {
    using enum Primitive;
    return llvm::is_contained({Shl, LShr, AShr}, node->primitive) &&
           !Graph::isConstant(node->operands[1]);
  }

  /// Leaves a model in the variables.
  Answer ask(Term question, bool abstracts) {
    const Query query = QueryWriter::write(question, abstracts);
    const Answer answer = oracle.ask(solver, query);
    answer.load(query);
    return answer;
  }

  /// A product or quotient of shifted numbers is far easier for each `amount`.
  Answer askByCases(Node *amount) {
    const Term shift = termOf(*goal.graph, amount);
    const Term widest = shift.like(shift.type.width - 1);
    Answer answer = ask(goal && shift > widest, false);
    for (unsigned n = shift.type.width;
         n-- > 0 && answer.kind == Answer::Kind::Unsatisfiable;) {
      const Term fixed = {
          goal.graph,
          goal.graph->substitute(goal.node, {{amount, shift.like(n).node}}),
          truthType};
      answer = ask(fixed && shift == shift.like(n), false);
    }
    return answer;
  }

  /// An input is a counterexample only if no choices of the pattern allow it.
  /// The solver is held to those that have excused one of its models so far.
  Finding search(bool abstracts, Node *amount = nullptr) {
    for (unsigned round = 0; round < 32; ++round) {
      const Answer answer = amount ? askByCases(amount) : ask(goal, abstracts);
      isUnanswered = answer.kind == Answer::Kind::Unknown;
      if (answer.kind == Answer::Kind::Unsatisfiable)
        return {.outcome = Outcome::Proved};
      if (answer.kind == Answer::Kind::Unknown)
        return {.outcome = Outcome::Unknown, .detail = answer.text};

      // An abstract division may have let the model through.
      Evaluation(assumption).first();
      if (assumption.node->bits.isZero())
        return {.outcome = Outcome::Unknown, .detail = whyNoReplay()};
      const std::size_t known = required.size();
      const Refinement::Measure replay = claim.measure(tolerance, [&] {
        std::vector<bool> taken;
        for (const Node *choice : choices)
          taken.push_back(choice->bits.isOne());
        require(taken);
      });
      if (replay.gap > tolerance)
        return claim.counterexample(replay.gap);
      if (required.size() == known)
        return {.outcome = Outcome::Unknown, .detail = whyNoReplay()};
    }
    return {.outcome = Outcome::Unknown,
            .detail = "the pattern has too many behaviours"};
  }

  /// Asks for a violation also where the pattern takes these choices.
  void require(const std::vector<bool> &taken) {
    if (!required.insert(taken).second)
      return;
    llvm::DenseMap<Node *, Node *> fixed;
    // A choice that is taken is true where it is open, which depends on earlier
    // ones.
    for (auto [i, choice] : llvm::enumerate(choices))
      fixed[choice] = taken[i]
                          ? goal.graph->substitute(choice->operands[0], fixed)
                          : goal.truth(false).node;
    goal =
        goal && Term{goal.graph, goal.graph->substitute(violation.node, fixed),
                     truthType};
  }

  std::string whyNoReplay() const {
    for (const Node *node : nodesUnder(violation.node))
      if (node->function)
        return "the proof depends on what " + node->function->name +
               " computes, which is opaque to a solver";
    return "the evaluator does not confirm the solver's counterexample";
  }

  Refinement &claim;
  std::uint64_t tolerance;
  const Solver &solver;
  Oracle &oracle;
  std::vector<Node *> choices;
  Term violation, assumption, goal;
  std::set<std::vector<bool>> required;
  bool isUnanswered = false;
};

} // namespace dagmatch::check::detail
