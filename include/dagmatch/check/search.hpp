// The search for a counterexample to one rule on one type: build an instance,
// apply the real rule to it, and compare the two programs.
#pragma once

#include "dagmatch/check/compare.hpp"
#include "dagmatch/check/trial.hpp"

namespace dagmatch::check::detail {

class Search {
public:
  explicit Search(const Task &task) : task(task) {}

  Finding run() {
    Choices choices(task.effort.seed);
    // Attempts in a row that fired nothing, or nothing new.
    unsigned idle = 0;
    for (unsigned attempt = 0;
         attempt < task.effort.attempts && !choices.isExhausted() &&
         !isSettled() && (idle < 128 || !isOverBudget());
         ++attempt) {
      const Instance instance = task.build(choices);
      if (instance.root)
        instance.pickConstants(choices, task.landmarks);
      choices.endAttempt();
      idle = examine(instance) ? 0 : idle + 1;
    }
    if (finding.outcome == Outcome::Exhaustive &&
        (skipped || !choices.isExhausted()))
      finding.outcome = Outcome::Sampled;
    return finding;
  }

private:
  bool isOverBudget() const { return spent >= task.effort.inputs; }

  /// For an inexact rule the search goes on, to find its worst error.
  bool isSettled() const {
    if (finding.outcome == Outcome::Counterexample && task.info.inexact)
      return finding.error == Finding::unbounded;
    return finding.outcome >= Outcome::CannotCheck;
  }

  /// Whether the instance added to what is known.
  bool examine(const Instance &instance) {
    if (!instance.obstacle.empty())
      return record(cannotBuild(instance));
    if (!instance.root)
      return false;
    if (isOverBudget() &&
        std::ranges::includes(task.covered, instance.outline.alternatives)) {
      skipped = true;
      return false;
    }
    const Trial trial(task, instance);
    if (!trial.hasFired)
      return false;
    if (const std::optional<Finding> fault = trial.fault())
      return record(*fault);

    Graph graph;
    Refinement claim(graph, trial.blocks(), task.semantics);
    // The twins of an op in other dialects give the same pair again.
    if (!compared.emplace(claim.before.text, claim.after.text).second)
      return true;
    // With many constants to get through, each gets fewer inputs.
    const bool isOneOfMany = instance.hasSampledConstant();
    Comparison comparison(claim, task.landmarks,
                          {task.effort.samples / (isOneOfMany ? 4 : 1),
                           task.effort.seed, isOneOfMany});
    const Finding result = comparison.run();
    // An input of whole tensors takes as long as hundreds of others.
    spent += comparison.spent * (claim.hasWholeTensors ? 256 : 1);
    skipped |= claim.hasWholeTensors;
    if (result.outcome != Outcome::NeverFired)
      task.covered.insert(instance.outline.alternatives.begin(),
                          instance.outline.alternatives.end());
    return record(trial.withListing(result));
  }

  bool record(const Finding &result) {
    // A counterexample excuses an inexact rule, so it must not hide a gap.
    if (result.outcome == Outcome::CannotCheck)
      finding.outcome = Outcome::NeverFired;
    finding.merge(result);
    return true;
  }

  const Task &task;
  Finding finding;
  std::set<std::pair<std::string, std::string>> compared;
  std::uint64_t spent = 0;
  bool skipped = false;
};

} // namespace dagmatch::check::detail
