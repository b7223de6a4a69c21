// The rule sets of --legalize-hlo-to-tf that have a unit of their own, so that
// a change to one compiles no other.
#pragma once

#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/hlo.hpp>

namespace dagmatch::opt {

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

BoundRules bindConvolutions(HloBinder &bind);
BoundRules bindWindows(HloBinder &bind);
BoundRules bindIndexing(HloBinder &bind);
BoundRules bindOrdering(HloBinder &bind);
BoundRules bindControlFlow(HloBinder &bind);
BoundRules bindComposites(HloBinder &bind, mlir::SymbolTableCollection &tables);
BoundRules bindDynamicShapes(HloBinder &bind);
BoundRules bindFunctions(HloBinder &bind);
BoundRules bindLeanRules(HloBinder &bind);

} // namespace dagmatch::opt
