// One rule on one type, and one application of it. It is the real rule that is
// applied, so what is checked is the very code that runs in a pass.
#pragma once

#include "dagmatch/check/effort.hpp"
#include "dagmatch/detail/check/build/checked_rule.hpp"
#include "dagmatch/detail/check/build/instance_builder.hpp"
#include "dagmatch/detail/check/decide/refinement.hpp"
#include "dagmatch/detail/check/decide/symbolic_facts.hpp"
#include "dagmatch/detail/syntax/text.hpp"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>

namespace dagmatch::check::detail {

/// What a search for counterexamples, or a proof, works on.
struct Task {
  const RuleInfo &info;
  const Reads &reads;
  const BoundRules &rule;
  OpCatalog &catalog;
  const Semantics &semantics;
  const Effort &effort;
  LandmarkCache &landmarks;
  Line line;
  /// Receives the alternatives in which the rule fires.
  std::set<Alternative> &covered;

  Instance build(Choices &choices) const {
    return InstanceBuilder(catalog, reads, choices, line).build(*info.pattern);
  }
};

inline Finding cannotBuild(const Instance &instance) {
  return {.outcome = Outcome::CannotCheck,
          .detail =
              "no instance can be built for " + instance.coverage.obstacle};
}

/// Counts why a rule declines its instances.
class Refusals {
public:
  void add(const Task &task, const Instance &instance) {
    if (!instance.root) {
      if (const Syntax *test = instance.coverage.refusal)
        add("no element type passes " + dagmatch::detail::textOf(*test));
      return;
    }
    // Explaining is slow, and the first few tell enough.
    if (total++ >= 256)
      return;
    const mlir::IRMapping itself;
    const AssumedFacts assumed(instance, itself);
    if (std::optional<Miss> miss = task.rule.explain(instance.root);
        miss && !miss->rule.empty())
      add(miss->reason.empty() ? "expected " + miss->expected : miss->reason);
  }

  void add(const std::string &reason) { ++counts[reason]; }

  /// The reason for which it declined the most.
  std::string commonest() const {
    const auto most = std::ranges::max_element(
        counts, {}, [](const auto &each) { return each.second; });
    return most != counts.end() ? most->first
           : total              ? ""
                                : "no valid program of this type has its ops";
  }

private:
  std::map<std::string, unsigned> counts;
  unsigned total = 0;
};

inline mlir::OwningOpRef<mlir::Operation *> copyOf(mlir::Operation *op,
                                                   mlir::IRMapping &clones) {
  mlir::Operation *copy = op->clone(clones);
  restoreProperties(clones);
  return copy;
}

/// The ops in the block of `holder` but for the last, one on a line.
inline std::string listingOf(mlir::Operation *holder) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  mlir::AsmState state(holder);
  for (mlir::Operation &op : llvm::drop_end(holder->getRegion(0).front())) {
    op.print(stream << "    ", state);
    stream << '\n';
  }
  return text;
}

/// A copy of an instance, to which the rule has been applied.
class Trial {
public:
  Trial(const Task &task, const Instance &instance)
      : instance(instance), rewritten(copyOf(*instance.holder, clones)),
        isInexact(task.info.inexact) {
    // With assertions on, a rule declines with an error if its op is not valid.
    const mlir::ScopedDiagnosticHandler listen(
        task.line.type.getContext(), [&](mlir::Diagnostic &diagnostic) {
          isInvalid |=
              llvm::StringRef(diagnostic.str()).contains("does not verify");
        });
    const AssumedFacts assumed(instance, clones);
    mlir::PatternRewriter rewriter(task.line.type.getContext());
    hasFired = mlir::succeeded(
        task.rule.apply(clones.lookup(instance.root), rewriter));
    isInvalid |= hasFired && mlir::failed(mlir::verify(*rewritten));
    hasFired |= isInvalid;
  }

  mlir::Block &after() const { return rewritten.get()->getRegion(0).front(); }

  /// What `op` of the instance became. It may since have been erased.
  mlir::Operation *twinOf(mlir::Operation *op) const {
    return clones.lookup(op);
  }

  BlockPair blocks() const {
    return {instance.block(), after(), instance.argumentNames, isInexact,
            preconditionOf(instance)};
  }

  /// The names of the ops that the rule has built, in order.
  std::string newOps() const {
    std::string names;
    for (mlir::Operation &op : after())
      if (isNew(&op))
        names += op.getName().getStringRef().str() + ' ';
    return names;
  }

  bool isNew(mlir::Operation *op) const {
    return llvm::none_of(instance.block(), [&](mlir::Operation &old) {
      return twinOf(&old) == op;
    });
  }

  /// Set if the rule has built IR that is not valid.
  std::optional<Finding> fault() const {
    if (!isInvalid)
      return std::nullopt;
    return withListing({.outcome = Outcome::Invalid,
                        .detail = "the replacement does not verify"});
  }

  /// Adds the constants and the IR to a finding against the rule.
  Finding withListing(Finding finding) const {
    if (finding.outcome < Outcome::Counterexample)
      return finding;
    for (auto [i, constant] : llvm::enumerate(instance.constants))
      finding.detail += (i ? " and " : ", for the constant ") + constant.name +
                        " = " + constant.text();
    finding.listing =
        listingOf(*instance.holder) + "    becomes\n" + listingOf(*rewritten);
    return finding;
  }

  bool hasFired = false;

private:
  const Instance &instance;
  mlir::IRMapping clones;
  mlir::OwningOpRef<mlir::Operation *> rewritten;
  bool isInexact, isInvalid = false;
};

/// Calls `visit` on each probe of `instance` that the rule treats otherwise. A
/// lambda then depends on what stands behind a free value.
inline void forEachSurprise(const Task &task, const Instance &instance,
                            llvm::function_ref<void()> visit) {
  if (instance.probed.empty())
    return;
  const Trial plain(task, instance);
  const std::string expected = plain.newOps();
  instance.forEachProbe([&] {
    if (const Trial trial(task, instance);
        trial.hasFired && (!plain.hasFired || trial.newOps() != expected))
      visit();
  });
}

} // namespace dagmatch::check::detail
