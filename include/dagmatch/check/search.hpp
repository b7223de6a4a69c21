// The search for a counterexample to one rule on one type: build an instance,
// apply the real rule to it, and compare the two programs.
#pragma once

#include "dagmatch/check/compare.hpp"
#include "dagmatch/check/effort.hpp"
#include "dagmatch/check/instance.hpp"
#include "dagmatch/driver/rules_in.hpp"

#include <mlir/IR/IRMapping.h>
#include <mlir/IR/Verifier.h>

namespace dagmatch::check::detail {

class Search {
public:
  Search(const Syntax &pattern, Rows rows, const BoundRules &rule,
         const Semantics &semantics, const Effort &effort)
      : pattern(pattern), rows(rows), rule(rule), semantics(semantics),
        effort(effort) {}

  Finding run(mlir::Type type, llvm::ArrayRef<mlir::Type> targets) {
    constexpr unsigned patience = 128;
    Choices choices(effort.seed);
    unsigned idle = 0;
    for (unsigned attempt = 0;
         attempt < effort.attempts && !choices.isExhausted() &&
         finding.outcome < Outcome::CannotCheck &&
         (idle < patience || (finding.programs && !isOverBudget()));
         ++attempt) {
      Instance instance =
          InstanceBuilder(choices, rows, semantics, type, targets)
              .build(pattern);
      choices.endAttempt();
      idle = examine(instance) ? 0 : idle + 1;
    }
    if (finding.outcome == Outcome::Exhaustive &&
        (skipped || !choices.isExhausted()))
      finding.outcome = Outcome::Sampled;
    return finding;
  }

  /// The alternatives in which the rule has fired.
  std::set<Alternative> covered;

private:
  bool isOverBudget() const { return spent >= effort.inputs; }

  bool conclude(Outcome outcome, std::string detail) {
    finding.merge({.outcome = outcome, .detail = std::move(detail)});
    return true;
  }

  static std::string print(const Instance &instance) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    mlir::AsmState state(*instance.holder);
    for (mlir::Operation &op : llvm::drop_end(instance.block())) {
      op.print(stream << "    ", state);
      stream << '\n';
    }
    return text;
  }

  /// Whether the instance added to what is known.
  bool examine(Instance &instance) {
    if (!instance.obstacle.empty())
      return conclude(Outcome::CannotCheck,
                      "no instance can be built for " + instance.obstacle);
    if (!instance.root)
      return false;
    if (isOverBudget() &&
        std::ranges::includes(covered, instance.alternatives)) {
      skipped = true;
      return false;
    }
    Instance original;
    mlir::IRMapping clones;
    original.holder = instance.holder.get()->clone(clones);
    restoreProperties(clones);
    mlir::PatternRewriter rewriter(instance.root->getContext());
    if (mlir::failed(rule.apply(instance.root, rewriter)))
      return false;

    if (mlir::failed(mlir::verify(*instance.holder)))
      conclude(Outcome::Invalid, "the replacement does not verify");
    else
      evaluate(original.block(), instance);
    if (finding.outcome >= Outcome::Counterexample)
      finding.listing = print(original) + "    becomes\n" + print(instance);
    return true;
  }

  void evaluate(mlir::Block &original, const Instance &instance) {
    llvm::Expected<Program> before = Program::compile(original, semantics);
    if (!before)
      return void(
          conclude(Outcome::CannotCheck, llvm::toString(before.takeError())));
    llvm::Expected<Program> after =
        Program::compile(instance.block(), semantics);
    if (!after)
      return void(
          conclude(Outcome::CannotCheck, llvm::toString(after.takeError())));
    // The twins of an op in other dialects give the same pair again.
    if (!compared.emplace(before->text(), after->text()).second)
      return;

    const Sampling sampling{effort.samples, effort.seed,
                            instance.hasSampledConstant};
    Finding result = compare(*before, *after, instance.argumentNames, sampling);
    if (result.outcome == Outcome::Counterexample &&
        !instance.constants.empty())
      result.detail +=
          ", for the constant " + llvm::join(instance.constants, " and ");
    if (result.outcome != Outcome::NeverFired)
      covered.insert(instance.alternatives.begin(),
                     instance.alternatives.end());
    spent += result.inputs;
    finding.merge(result);
  }

  const Syntax &pattern;
  Rows rows;
  const BoundRules &rule;
  const Semantics &semantics;
  const Effort &effort;
  Finding finding;
  std::set<std::pair<std::string, std::string>> compared;
  std::uint64_t spent = 0;
  bool skipped = false;
};

} // namespace dagmatch::check::detail
