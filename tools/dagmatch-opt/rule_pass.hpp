// What the passes of dagmatch-opt have in common.
#pragma once

#include <dagmatch/passes/options.hpp>

#include <mlir/Pass/Pass.h>

namespace dagmatch::opt {

/// Whether `--mlir-pass-statistics` is given.
bool wantsStatistics();

/// Prints how often each rule fired, if that is wanted. A
/// release build of MLIR compiles its own statistics out.
void printStatistics(llvm::StringRef pass, llvm::ArrayRef<RuleHits> hits);

/// Prints a table of what each rule that was tried has cost.
void printProfile(llvm::StringRef pass, llvm::ArrayRef<RuleCost> costs);

/// A pass on a module, with the options `explain`, `disable` and `profile`.
/// `Derived` has `argument`, `description`, and `run(module)`.
template <class Derived>
class RulePass
    : public mlir::PassWrapper<Derived, mlir::OperationPass<mlir::ModuleOp>> {
public:
  RulePass() = default;
  // The pass manager copies the options' values itself.
  RulePass(const RulePass &other) : RulePass::PassWrapper(other) {}

  llvm::StringRef getArgument() const final { return Derived::argument; }
  llvm::StringRef getDescription() const final { return Derived::description; }

  void runOnOperation() final {
    if (mlir::failed(static_cast<Derived *>(this)->run(this->getOperation())))
      this->signalPassFailure();
    for (const BoundRules &rules : std::exchange(bound, {})) {
      printStatistics(Derived::argument, rules.hits());
      if (profile)
        printProfile(Derived::argument, rules.costs());
    }
  }

protected:
  /// What the flags ask for.
  passes::Options optionsWith(bool exact = true) {
    return {{.disabled = {disable.begin(), disable.end()},
             .exact = exact,
             .profile = profile},
            explain,
            [this](const BoundRules &rules) { bound.push_back(rules); }};
  }

  mlir::Pass::Option<bool> explain{
      *this, "explain", llvm::cl::desc("Say why rules did not fire")};
  mlir::Pass::ListOption<std::string> disable{
      *this, "disable", llvm::cl::desc("Names of rules to leave out")};
  mlir::Pass::Option<bool> profile{
      *this, "profile", llvm::cl::desc("Print what each rule has cost")};

private:
  std::vector<BoundRules> bound;
};

} // namespace dagmatch::opt
