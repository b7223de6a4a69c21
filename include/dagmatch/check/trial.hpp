// One rule on one type, and one application of it. It is the real rule that is
// applied, so what is checked is the very code that runs in a pass.
#pragma once

#include "dagmatch/check/effort.hpp"
#include "dagmatch/check/instance.hpp"
#include "dagmatch/check/refinement.hpp"
#include "dagmatch/check/subject.hpp"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>

namespace dagmatch::check::detail {

/// What a search for counterexamples, or a proof, works on.
struct Task {
  const RuleInfo &info;
  Rows rows;
  const BoundRules &rule;
  const Semantics &semantics;
  const Effort &effort;
  LandmarkCache &landmarks;
  mlir::Type type;
  /// All the element types under check.
  llvm::ArrayRef<mlir::Type> targets;
  bool variesShapes = false;
  /// Receives the alternatives in which the rule fires.
  std::set<Alternative> &covered;

  Instance build(Choices &choices, bool variesFlags = true) const {
    return InstanceBuilder(choices, rows, semantics, type, targets,
                           {variesFlags, variesShapes})
        .build(*info.pattern);
  }
};

inline Finding cannotBuild(const Instance &instance) {
  return {.outcome = Outcome::CannotCheck,
          .detail = "no instance can be built for " + instance.obstacle};
}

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
        task.type.getContext(), [&](mlir::Diagnostic &diagnostic) {
          isInvalid |=
              llvm::StringRef(diagnostic.str()).contains("does not verify");
        });
    mlir::PatternRewriter rewriter(task.type.getContext());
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
    return {instance.block(), after(), instance.argumentNames, isInexact};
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
                        " = " + toString(constant.value());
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

} // namespace dagmatch::check::detail
