// The search for a counterexample to one rule on one type: build an instance,
// apply the real rule to it, and compare the two programs.
#pragma once

#include "dagmatch/detail/check/decide/compare.hpp"
#include "dagmatch/detail/check/decide/symbolic_constants.hpp"

namespace dagmatch::check::detail {

/// Finds out that a replacement moves elements, so that every shape must be
/// tried though the pattern is elementwise.
inline bool showsThatShapesMatter(const Task &task, const Instance &instance,
                                  const Trial &trial) {
  return task.line.isAnyShape && !instance.shapesMatter &&
         llvm::any_of(trial.after(), [&](mlir::Operation &op) {
           return task.semantics.traitsOf(op.getName().getStringRef())
               .shape.compute;
         });
}

class Search {
public:
  explicit Search(const Task &task) : task(task) {}

  Finding run() {
    Choices choices(task.effort.seed);
    for (unsigned attempt = 0;
         !choices.isExhausted() && !isSettled() && isWorthAnother(attempt);
         ++attempt) {
      const Instance instance = task.build(choices);
      if (instance.root)
        instance.pickConstants(choices, task.landmarks);
      choices.endAttempt();
      examine(instance);
      if (instance.root && attempt < 16)
        forEachSurprise(task, instance, [&] {
          isPartial = true;
          examine(instance);
        });
      if (mustVaryShapes) {
        Task again = task;
        again.line.shapesMatter = true;
        return Search(again).run();
      }
    }
    if (finding.outcome == Outcome::Exhaustive &&
        (isPartial || !choices.isExhausted()))
      finding.outcome = Outcome::Sampled;
    if (finding.outcome == Outcome::NeverFired)
      finding.detail = refusals.commonest();
    return finding;
  }

private:
  /// A program that the rule declines is cheap, so it counts for less.
  bool isWorthAnother(unsigned attempt) const {
    const unsigned limit = task.effort.attempts;
    if (task.line.aim && task.covered.contains(*task.line.aim))
      return false;
    return fired < limit && attempt / (fired ? 8 : 2) < limit;
  }

  /// For an inexact rule the search goes on, to find its worst error.
  bool isSettled() const {
    if (finding.outcome == Outcome::Counterexample && task.info.inexact)
      return finding.error == Finding::unbounded && fired >= 64;
    return finding.outcome >= Outcome::CannotCheck;
  }

  void examine(const Instance &instance) {
    if (!instance.coverage.obstacle.empty())
      return record(cannotBuild(instance));
    if (!instance.root) {
      refusals.add(task, instance);
      return;
    }
    isPartial |=
        !instance.coverage.sampled.empty() || instance.hasSampledConstant();
    const Trial trial(task, instance);
    if (!trial.hasFired) {
      isPartial |= !instance.coverage.doubts.empty();
      if (!fired)
        refusals.add(task, instance);
      return;
    }
    ++fired;
    if (const std::optional<Finding> fault = trial.fault())
      return record(*fault);
    mustVaryShapes |= showsThatShapesMatter(task, instance, trial);
    for (const BlockPair &blocks : onEachTarget(trial.blocks())) {
      const Finding result = compare(instance, trial, blocks);
      if (result.outcome != Outcome::NeverFired)
        task.covered.insert(instance.alternatives.begin(),
                            instance.alternatives.end());
      else if (finding.outcome == Outcome::NeverFired)
        refusals.add("no input gives the pattern a value");
      record(trial.withListing(result));
    }
  }

  Finding compare(const Instance &instance, const Trial &trial,
                  BlockPair blocks) {
    Graph graph;
    std::optional<Refinement> claim(std::in_place, graph, blocks,
                                    task.semantics);
    // A fold that rounds must count as an op that does.
    std::string key;
    if (claim->mayRegroup && !instance.constants.empty()) {
      const SymbolicConstants constants(graph, task.info, task.reads, instance);
      constants.readInstance();
      if (constants.isUsable && constants.foresees(trial)) {
        key = claim->fingerprint();
        blocks.symbols = constants.generalize(trial).symbols;
        claim.emplace(graph, blocks, task.semantics);
      }
    }
    // Twins in other dialects, and flags that change nothing, give a claim
    // again.
    const auto [known, isNew] =
        compared.try_emplace(key + claim->fingerprint());
    if (!isNew)
      return {.outcome = std::min(known->second, Outcome::Exhaustive)};
    // With many constants to get through, each gets fewer inputs.
    const bool isOneOfMany =
        llvm::any_of(instance.constants, [&](const OpenConstant &each) {
          unsigned bits = each.type().width;
          for (const Refinement::Input &input : claim->inputs)
            bits += input.type.width;
          return each.options.empty() &&
                 (!each.isEnumerated() || bits > exhaustiveBits);
        });
    // Past the budget, each further program gets few inputs.
    const bool isBrief =
        spent >= task.effort.inputs &&
        std::ranges::includes(task.covered, instance.alternatives);
    const Sampling sampling = {
        std::max<std::uint64_t>(task.effort.samples / (isBrief       ? 32
                                                       : isOneOfMany ? 8
                                                                     : 1),
                                1),
        task.effort.seed, isOneOfMany || isBrief, isBrief};
    Comparison comparison(*claim, task.landmarks, sampling);
    Finding result = comparison.run();
    // An input of whole tensors takes as long as hundreds of others.
    spent += comparison.spent * (claim->hasWholeTensors ? 256 : 1);
    isPartial |= claim->hasWholeTensors;
    if (task.info.inexact && result.outcome == Outcome::Counterexample &&
        !claim->verdict)
      result = addedUndefinedness(graph, blocks, sampling).value_or(result);
    known->second = result.outcome;
    return result;
  }

  /// No mark excuses that.
  std::optional<Finding> addedUndefinedness(Graph &graph, BlockPair blocks,
                                            Sampling sampling) {
    blocks.measuresError = false;
    blocks.asksOnlyDefinedness = true;
    Refinement claim(graph, blocks, task.semantics);
    if (claim.gap.isConstant() && claim.gap.node->bits.isZero())
      return std::nullopt;
    Finding result = Comparison(claim, task.landmarks, sampling).run();
    if (result.outcome != Outcome::Counterexample)
      return std::nullopt;
    result.outcome = Outcome::Invalid;
    result.detail = "an inexact rule may not be less defined: " + result.detail;
    return result;
  }

  void record(const Finding &result) {
    // A counterexample excuses an inexact rule, so it must not hide a gap.
    if (result.outcome == Outcome::CannotCheck)
      finding.outcome = Outcome::NeverFired;
    finding.merge(result);
  }

  const Task &task;
  Finding finding;
  Refusals refusals;
  std::map<std::string, Outcome> compared;
  std::uint64_t spent = 0;
  unsigned fired = 0;
  /// Something that matches was not tried.
  bool isPartial = false;
  bool mustVaryShapes = false;
};

} // namespace dagmatch::check::detail
