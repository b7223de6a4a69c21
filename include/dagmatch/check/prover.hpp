// The rule prover: has an SMT solver show that a rule is right on every input.
// This is the one header to include.
#pragma once

#include "dagmatch/check/checker.hpp"
#include "dagmatch/detail/check/decide/proof.hpp"

namespace dagmatch::check {

/// For proofs that need more dialects, another solver, or more time.
class Prover : public Checker {
public:
  /// Proves `rule` on each of `types`, such as "i64" or "bf16".
  template <class... Parts, DialectBinding Binding>
  detail::IfSound<RuleSet<Rule<Parts...>>, Binding, Report>
  prove(const Rule<Parts...> &rule, const Binding &binding,
        llvm::ArrayRef<llvm::StringRef> types) {
    return {proveEach(detail::subjectOf(rules(rule), binding), types).front()};
  }

  /// Proves each rule of `set` by itself, in the order written.
  template <class... Members, DialectBinding Binding>
  detail::IfSound<RuleSet<Members...>, Binding, std::vector<Report>>
  proveEach(const RuleSet<Members...> &set, const Binding &binding,
            llvm::ArrayRef<llvm::StringRef> types) {
    return {proveEach(detail::subjectOf(set, binding), types)};
  }

  Solver solver;

  // Not API.
  /// A conversion may also give one of the element types `moreTargets`.
  Report proveOne(const detail::Subject &set, const detail::RuleInfo &rule,
                  llvm::ArrayRef<llvm::StringRef> types,
                  llvm::ArrayRef<llvm::StringRef> moreTargets = {}) {
    // A solver that is stuck on two widths in a row would be on all wider ones.
    unsigned stuck = 0;
    const auto prove = [&](const detail::Task &task) {
      if (task.line.isOfEveryWidth && stuck >= 2)
        return detail::sampleInstead(task);
      const std::size_t failures = oracle.failures;
      const Finding finding = detail::Proof(task, solver, oracle).run();
      const bool isStuck = oracle.failures > failures &&
                           (finding.outcome == Outcome::Unknown ||
                            finding.outcome == Outcome::ProvedAsTried);
      stuck = isStuck && task.line.isOfEveryWidth ? stuck + 1 : 0;
      return finding;
    };
    Report report = examine(set, rule, types, prove, moreTargets);
    report.hasOpaqueLambda =
        detail::Reads(*rule.pattern, *rule.replacement).hasLambda;
    return report;
  }

  std::vector<Report> proveEach(const detail::Subject &set,
                                llvm::ArrayRef<llvm::StringRef> types) {
    std::vector<Report> reports;
    for (const detail::RuleInfo *rule : set.rules)
      reports.push_back(proveOne(set, *rule, types));
    return reports;
  }

  detail::Oracle oracle;
};

/// Proves a rule with the semantics that ship:
/// `CHECK(proveRule(rule, dialects::Arith, {"i64", "f32"}))`.
template <class... Parts, DialectBinding Binding>
detail::IfSound<RuleSet<Rule<Parts...>>, Binding, Report>
proveRule(const Rule<Parts...> &rule, const Binding &binding,
          llvm::ArrayRef<llvm::StringRef> types) {
  return {Prover()
              .proveEach(detail::subjectOf(rules(rule), binding), types)
              .front()};
}

} // namespace dagmatch::check

namespace dagmatch {
using check::proveRule;
} // namespace dagmatch
