// The claim that one function body refines another, under one modelling.
#pragma once

#include "dagmatch/detail/check/decide/compare.hpp"
#include "dagmatch/detail/check/decide/decision.hpp"
#include "dagmatch/detail/check/validate/lockstep.hpp"

namespace dagmatch::check::detail {

class BodyClaim {
public:
  BodyClaim(mlir::Region &before, mlir::Region &after,
            const Semantics &semantics, const Modelling &modelling)
      : unknowns(graph, modelling), bodies(unknowns, semantics, before, after) {
    // A program with no output could still be undefined.
    const Tensor nothing{{}, {Lane::of(Term::constant(graph, false))}};
    bodies.before.outputs.push_back(nothing);
    bodies.after.outputs.push_back(nothing);
    if (!bodies.problem.empty())
      return;
    claim.emplace(bodies.before, bodies.after, [this] { return difference(); });
    nodes = nodesUnder(claim->gap.node);
    sources = unknowns.under(nodes);
    for (const Unknowns::Entry *source : sources)
      llvm::append_range(claim->inputs, source->inputs);
    claim->hasWholeTensors = modelling.hasWholeTensors;
    claim->hasPoison = modelling.hasPoison;
  }

  /// Whether the two compute the same in the same way.
  bool isEvident() const {
    return claim && !gainedFlags() &&
           claim->gap.node == claim->gap.truth(false).node;
  }

  /// If it `wantsProofOnly`, it does not work to find a counterexample.
  Finding decide(const Solver &solver, Oracle &oracle, LandmarkCache &landmarks,
                 bool wantsProofOnly) {
    if (!claim)
      return unknown(bodies.problem);
    if (gainedFlags())
      return unknown("only the second has the flags " +
                     spellFastMath(gainedFlags()));
    if (isEvident())
      return {.outcome = Outcome::Proved};
    const auto sample = [&](std::uint64_t count) {
      const Sampling some = {.samples = count, .always = true, .isBrief = true};
      return Comparison(*claim, landmarks, some).run();
    };
    // A few samples take less time than to start a solver.
    Finding finding = sample(32);
    if (finding.outcome != Outcome::Counterexample)
      finding =
          Decision(*claim, claim->gap.truth(true), 0, solver, oracle).run();
    if (finding.outcome == Outcome::Unknown && !wantsProofOnly)
      if (const Finding more = sample(4096);
          more.outcome == Outcome::Counterexample)
        finding = more;
    if (finding.outcome != Outcome::Counterexample)
      return finding;
    if (restsOn() != Origin::Argument)
      return unknown(
          vaguest()->name + " has no semantics" +
          (restsOn() == Origin::Opaque ? "" : "; " + finding.detail));
    if (mayRoundOtherwise())
      return unknown("the first may regroup or approximate its floats; " +
                     finding.detail);
    return finding;
  }

  bool foldsLibm() const { return bodies.computations.foldsLibm; }
  Origin restsOn() const {
    return !claim      ? Origin::Opaque
           : vaguest() ? vaguest()->origin
                       : Origin::Argument;
  }

private:
  static Finding unknown(const std::string &reason) {
    return {.outcome = Outcome::Unknown, .detail = reason};
  }

  unsigned gainedFlags() const {
    return bodies.after.fastMath & ~bodies.before.fastMath & AllowsRewrites;
  }

  /// Not all that such flags allow is among the behaviours of the first.
  bool mayRoundOtherwise() const {
    return (bodies.before.regroups ||
            (bodies.before.fastMath & AllowsRewrites)) &&
           llvm::any_of(nodes, std::mem_fn(&Node::format));
  }

  /// The least known of all that matters. A rewrite may know more of it.
  const Unknowns::Entry *vaguest() const {
    const auto found =
        std::ranges::max_element(sources, {}, &Unknowns::Entry::origin);
    return found == sources.end() ? nullptr : *found;
  }

  /// On the inputs as assigned.
  std::string difference() const {
    std::vector<std::string> inputs, results;
    for (const Unknowns::Entry *source : sources)
      if (const bool isArgument = source->origin == Origin::Argument;
          isArgument || !source->tensor.lane(0).value.type.isBool())
        inputs.push_back(source->name + (isArgument ? " = " : " giving ") +
                         behavioursOf(source->tensor, claim->gap.truth(false)));
    for (auto [label, was, is] :
         llvm::zip(bodies.labels, bodies.before.outputs, bodies.after.outputs))
      if (const std::string old = behavioursOf(was, bodies.before.undefined),
          now = behavioursOf(is, bodies.after.undefined);
          old != now)
        results.push_back(label + " was " + old + " and is " + now);
    return (inputs.empty() ? "" : "with " + llvm::join(inputs, ", ") + ", ") +
           (results.empty() ? "only the second has undefined behaviour"
                            : llvm::join(results, ", "));
  }

  static std::string behavioursOf(const Tensor &tensor, Term undefined) {
    Program program;
    program.outputs = {tensor};
    program.undefined = undefined;
    return Refinement::behaviours(program);
  }

  Graph graph;
  Unknowns unknowns;
  Lockstep bodies;
  std::optional<Refinement> claim;
  std::vector<Node *> nodes;
  std::vector<const Unknowns::Entry *> sources;
};

} // namespace dagmatch::check::detail
