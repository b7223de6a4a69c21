// The proof of one rule on one type: build every instance of its pattern, apply
// the real rule to each, and have a solver show that the result refines it.
// Whatever is not covered in that way is a gap, and no report with one is true.
#pragma once

#include "dagmatch/detail/check/decide/input_search.hpp"
#include "dagmatch/detail/check/decide/judge.hpp"

namespace dagmatch::check::detail {

/// For a type that the solver is not asked about.
inline Finding sampleInstead(const Task &task) {
  const Finding sampled = task.info.inexact ? Finding() : Search(task).run();
  return sampled.outcome >= Outcome::Counterexample
             ? sampled
             : Finding{.outcome = Outcome::Unknown,
                       .detail = "the solver had no answer at narrower widths"};
}

class Proof {
public:
  Proof(const Task &task, const Solver &solver, Oracle &oracle)
      : task(task), solver(solver), oracle(oracle),
        judge(task, solver, oracle) {}

  Finding run() {
    Choices choices(task.effort.seed);
    for (unsigned attempt = 0; !choices.isExhausted() && !isSettled() &&
                               isWorthAnother(attempt, choices);
         ++attempt) {
      Instance instance = task.build(choices);
      choices.endAttempt();
      if (!instance.coverage.obstacle.empty())
        return cannotBuild(instance);
      if (instance.root)
        examine(std::move(instance));
      else
        refusals.add(task, instance);
      if (mustVaryShapes) {
        Task again = task;
        again.line.shapesMatter = true;
        return Proof(again, solver, oracle).run();
      }
    }
    if (!choices.isExhausted())
      gaps.insert("the pattern has too many forms to prove each");
    tryConstants();
    return conclude();
  }

private:
  bool isSettled() const { return finding.outcome >= Outcome::Unknown; }

  /// Past `attempts`, it goes on only while it can hope to finish with no gap.
  bool isWorthAnother(unsigned attempt, const Choices &choices) const {
    const double limit = 64.0 * task.effort.attempts;
    return attempt < task.effort.attempts ||
           (attempt < limit && gaps.empty() &&
            (attempt > task.effort.attempts || choices.estimate() < 2 * limit));
  }

  Finding conclude() {
    if (finding.outcome != Outcome::NeverFired)
      gaps.merge(gapsIfItFires);
    if (finding.outcome > Outcome::Unknown ||
        (finding.outcome <= Outcome::Proved && gaps.empty())) {
      if (finding.outcome <= Outcome::Proved)
        finding.detail = finding.outcome == Outcome::Proved
                             ? llvm::join(judge.bounds, "; ")
                             : refusals.commonest();
      return finding;
    }
    // Where a proof falls short, sampling may still refute the rule.
    if (!task.info.inexact)
      if (const Finding sampled = Search(task).run();
          sampled.outcome >= Outcome::Counterexample)
        return sampled;
    if (finding.outcome != Outcome::Unknown) {
      finding.detail =
          (finding.outcome == Outcome::Proved ? "" : "it never fired, but ") +
          llvm::join(gaps, ", and ");
      finding.outcome = finding.outcome == Outcome::Proved
                            ? Outcome::ProvedAsTried
                            : Outcome::Unknown;
    }
    return finding;
  }

  void examine(Instance instance) {
    for (const std::string &what : instance.coverage.sampled)
      gaps.insert(what + " were sampled");
    judge.bounds.insert(instance.coverage.bounds.begin(),
                        instance.coverage.bounds.end());
    forEachSurprise(task, instance, [&] {
      gaps.insert("a lambda looks at what defines a free value");
      prove(instance);
    });
    if (instance.constants.empty())
      return prove(instance);
    // Once a solver has failed on all constants at once, each further form
    // would only wait as long again.
    if (oracle.failures > earlierFailures || !proveForAllConstants(instance)) {
      if (instance.hasSampledConstant())
        gaps.insert(whySampled);
      unsettled.push_back(std::move(instance));
    }
  }

  void record(const Instance &instance, const Finding &result) {
    if (result.outcome != Outcome::NeverFired)
      task.covered.insert(instance.alternatives.begin(),
                          instance.alternatives.end());
    else if (!result.detail.empty())
      refusals.add(result.detail);
    finding.merge(result);
  }

  void noteDeclined(const Instance &instance) {
    for (const std::string &what : instance.coverage.doubts)
      gaps.insert("no program was built to pass " + what);
    if (finding.outcome == Outcome::NeverFired)
      refusals.add(task, instance);
  }

  /// For the constants that the instance has now.
  void prove(const Instance &instance) {
    const Trial trial(task, instance);
    if (!trial.hasFired)
      return noteDeclined(instance);
    if (const std::optional<Finding> fault = trial.fault())
      return record(instance, *fault);
    mustVaryShapes |= showsThatShapesMatter(task, instance, trial);
    Graph graph;
    record(instance, trial.withListing(judge.decide(
                         trial.blocks(), Term::constant(graph, true))));
  }

  /// False if the instance still needs its constants tried one by one.
  bool proveForAllConstants(const Instance &instance) {
    Graph graph;
    const SymbolicConstants constants(graph, task.info, task.reads, instance);
    whySampled =
        constants.hasLambda ? opaqueLambda : "the constants were sampled";
    Samples samples;
    return constants.isUsable &&
           firesOnlyAsAssumed(instance, constants, samples) &&
           llvm::all_of(constants.cases, [&](Term assumption) {
             return isSettled() ||
                    proveWhere(assumption, instance, constants, samples);
           });
  }

  /// What the rule did on some constants.
  struct Samples {
    std::optional<std::string> structure;
    /// The constants on which it fired.
    std::vector<std::vector<std::vector<Element>>> fired;
  };

  static bool holds(Term condition) {
    Evaluation(condition).first();
    return condition.node->bits.isOne();
  }

  /// Whether the terms describe what the real rule has just done.
  static bool isForeseen(const Trial &trial, const SymbolicConstants &constants,
                         Samples &samples) {
    constants.readInstance();
    if (trial.fault() || !holds(constants.assumption) ||
        !constants.foresees(trial))
      return false;
    const std::string structure = constants.structureOf(trial);
    samples.structure = samples.structure.value_or(structure);
    return samples.structure == structure;
  }

  /// A check on the model of the rule's tests and folds, since a proof rests on
  /// it.
  bool firesOnlyAsAssumed(const Instance &instance,
                          const SymbolicConstants &constants,
                          Samples &samples) {
    Choices choices(task.effort.seed);
    const unsigned count = !constants.isExact      ? 64
                           : instance.shapesMatter ? 4
                                                   : 16;
    for (unsigned n = 0; n < count && !choices.isExhausted();
         ++n, choices.endAttempt()) {
      instance.pickConstants(choices, task.landmarks,
                             /*mayBeDense=*/instance.shapesMatter);
      const Trial trial(task, instance);
      // A symmetric pattern can match with its operands swapped, which is the
      // same instance with other constants.
      if (!trial.hasFired || constants.holdsOnlyInAnotherOrder())
        continue;
      if (!isForeseen(trial, constants, samples))
        return false;
      auto &values = samples.fired.emplace_back();
      for (const OpenConstant &constant : instance.constants)
        values.push_back(elementsOf(constant.op));
    }
    return true;
  }

  Answer::Kind findModel(Term condition) {
    const Query query = QueryWriter::write(condition, /*abstracts=*/false);
    const Answer answer = oracle.ask(solver, query);
    answer.load(query);
    if (answer.kind == Answer::Kind::Unknown)
      gaps.insert(whySampled = answer.text);
    return answer.kind;
  }

  /// Gives the instance constants of which `assumption` holds, and on which the
  /// rule has fired.
  static bool takeSample(Term assumption, const Instance &instance,
                         const SymbolicConstants &constants,
                         const Samples &samples) {
    return llvm::any_of(samples.fired, [&](const auto &values) {
      for (auto [constant, elements] :
           llvm::zip_equal(instance.constants, values))
        constant.set(elements);
      constants.readInstance();
      return holds(assumption);
    });
  }

  bool proveWhere(Term assumption, const Instance &instance,
                  const SymbolicConstants &constants, Samples &samples) {
    if (!takeSample(assumption, instance, constants, samples)) {
      const Answer::Kind kind = findModel(assumption && constants.isUniform);
      if (kind == Answer::Kind::Unsatisfiable) {
        refusals.add("no constants pass its tests and guards");
        return constants.isUniform.isConstant() ||
               findModel(assumption) == kind;
      }
      if (kind == Answer::Kind::Unknown)
        return false;
      constants.writeInstance();
    }
    const Trial trial(task, instance);
    // It then declines for its ops or types, whatever the constants are.
    if (!trial.hasFired && constants.isExact && samples.fired.empty()) {
      noteDeclined(instance);
      if (llvm::any_of(instance.constants,
                       std::mem_fn(&OpenConstant::isReachedByLambda)))
        gapsIfItFires.insert(opaqueLambda);
      return true;
    }
    if (!trial.hasFired || !isForeseen(trial, constants, samples))
      return false;
    mustVaryShapes |= showsThatShapesMatter(task, instance, trial);
    if (!instance.shapesMatter && !mustVaryShapes &&
        movesDenseElements(instance, trial))
      return false;
    const Finding result =
        judge.decide(constants.generalize(trial), assumption);
    // The constants that a lambda lets through may be easier.
    if (result.outcome == Outcome::Unknown && !constants.isExact)
      return false;
    if (result.outcome != Outcome::Counterexample) {
      record(instance, trial.withListing(result));
      return true;
    }
    // The real rule has the last word on a counterexample.
    constants.writeInstance();
    prove(instance);
    return isSettled();
  }

  /// One element then no longer stands for all.
  bool movesDenseElements(const Instance &instance, const Trial &trial) const {
    return llvm::any_of(
               instance.constants,
               [](const OpenConstant &each) { return each.lanes > 1; }) &&
           llvm::any_of(trial.after(), [&](mlir::Operation &op) {
             return task.semantics.traitsOf(op.getName().getStringRef())
                 .shape.compute;
           });
  }

  /// Shares the attempts evenly between the instances.
  void tryConstants() {
    for (auto [i, instance] : llvm::enumerate(unsettled)) {
      Choices choices(task.effort.seed + i);
      // With a gap there is no proof to be had, and the search that follows is
      // quicker.
      const std::size_t share =
          gaps.empty() ? 64 * task.effort.attempts / unsettled.size()
                       : std::max<std::size_t>(
                             task.effort.attempts / unsettled.size() / 16, 2);
      for (std::size_t n = 0;
           n < share && !choices.isExhausted() && !isSettled();
           ++n, choices.endAttempt()) {
        instance.pickConstants(choices, task.landmarks);
        prove(instance);
      }
      if (!choices.isExhausted())
        gaps.insert(whySampled);
    }
  }

  static constexpr const char *opaqueLambda =
      "a lambda is opaque, so the constants were sampled";

  const Task &task;
  const Solver &solver;
  Oracle &oracle;
  Judge judge;
  std::size_t earlierFailures = oracle.failures;
  Finding finding;
  Refusals refusals;
  /// Why the programs that were proved are not all that the rule rewrites.
  std::set<std::string> gaps, gapsIfItFires;
  /// The instances whose constants could not be variables, and why not.
  std::vector<Instance> unsettled;
  std::string whySampled;
  bool mustVaryShapes = false;
};

} // namespace dagmatch::check::detail
