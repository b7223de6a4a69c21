// Binds the rule sets of the HLO legalizer, one at a time.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/hlo.hpp"

namespace dagmatch::packs {

/// Binds the sets of one run of the pass.
class HloBinder {
public:
  HloBinder(mlir::MLIRContext *context, RuleOptions options)
      : context(context), options(std::move(options)),
        unknown(this->options.disabled) {}

  /// A set refuses to disable a rule that it lacks, so it is told only of its
  /// own.
  template <RuleLike Set>
  BoundRules operator()(const Set &set) {
    RuleOptions own = options;
    own.disabled.clear();
    set.forEach([&](const auto &rule) { claim(rule.name(), own); });
    return set.in(dialects::Hlo).explained().bind(context, own);
  }

  /// The rules to disable that no set has had.
  llvm::ArrayRef<std::string> unknownRules() const { return unknown; }

private:
  /// The inexact form of a rule is disabled with it.
  void claim(llvm::StringRef rule, RuleOptions &own) {
    if (llvm::is_contained(options.disabled, rule) ||
        llvm::is_contained(options.disabled, rule.split("-inexact").first))
      own.disabled.push_back(rule.str());
    llvm::erase(unknown, rule);
  }

  mlir::MLIRContext *context;
  RuleOptions options;
  std::vector<std::string> unknown;
};

/// Not inline, so that a program can compile each set in a unit of its own, and
/// declare it `extern template` in the others.
template <const auto &Set>
BoundRules bindHloSet(HloBinder &bind) {
  return bind(Set);
}

} // namespace dagmatch::packs
