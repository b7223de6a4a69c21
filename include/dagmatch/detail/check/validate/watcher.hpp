// Follows passes and patterns by the actions that MLIR reports, and has each
// change of a function decided.
#pragma once

#include "dagmatch/detail/check/validate/step_judge.hpp"

#include <mlir/Pass/Pass.h>

namespace dagmatch::check::detail {

/// Each rewrite costs a copy of its function, so a longer one is compared only
/// after each pass.
inline constexpr std::size_t mostWatchedOps = 1000;

class Watcher {
public:
  using Listener = llvm::function_ref<void(const Verdict &)>;

  Watcher(mlir::Operation *top, BodyJudge &bodies, Listener report)
      : top(top), steps(bodies), report(report),
        rest(Contents(top, top).rest()) {
    catchUp(top, {});
  }

  void handle(llvm::function_ref<void()> run,
              const mlir::tracing::Action &action) {
    mlir::Operation *op = opOf(action);
    const llvm::StringRef tag = action.getTag();
    if (isInStep || !op || !top->isAncestor(op))
      return run();
    if (const auto *pass = llvm::dyn_cast<mlir::PassExecutionAction>(&action))
      return runPass(run, op, pass->getPass());
    if (tag == "apply-pattern")
      return runStep(run, op, patternOf(action));
    // A conversion's patterns take effect only at its end.
    if (tag == "apply-conversion")
      return runStep(run, top, owner);
    if (tag != "GreedyPatternRewriteIteration")
      return run();
    mlir::Operation *scope = scopeOf(op);
    catchUp(scope, between());
    const llvm::SaveAndRestore outer(isFolding, true);
    run();
    catchUp(scope, between());
  }

  void finish() { catchUp(top, {.name = owner, .isLast = true}); }

private:
  /// What has made the changes since the last look.
  struct Cause {
    std::string name = {};
    /// `name` is then that of the pass.
    bool isFolds = false;
    /// Invalid IR will not be mended by a later rewrite.
    bool isLast = false;
  };

  struct Watched {
    std::unique_ptr<Snapshot> snapshot;
    bool isLong = false;
    /// A step has left it invalid, and was not decided yet.
    std::string pending = {};
  };

  static mlir::Operation *opOf(const mlir::tracing::Action &action) {
    for (const mlir::IRUnit unit : action.getContextIRUnits()) {
      if (auto *op = llvm::dyn_cast<mlir::Operation *>(unit))
        return op;
      if (auto *region = llvm::dyn_cast<mlir::Region *>(unit))
        return region->getParentOp();
    }
    return nullptr;
  }

  /// Only the action's text has the name.
  static std::string patternOf(const mlir::tracing::Action &action) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    action.print(stream);
    llvm::StringRef name = llvm::StringRef(text).split("pattern: ").second;
    if (!name.consume_front("(anonymous namespace)::"))
      name.consume_front("{anonymous}::");
    return name.empty() ? "a pattern with no name"
                        : "pattern '" + name.str() + "'";
  }

  Cause between() const { return {owner, isFolding}; }

  /// The function at or around `op`, or else all.
  mlir::Operation *scopeOf(mlir::Operation *op) const {
    mlir::Operation *scope = top;
    for (; op != top; op = op->getParentOp())
      if (isDefinedFunction(op))
        scope = op;
    return scope;
  }

  void runPass(llvm::function_ref<void()> run, mlir::Operation *op,
               const mlir::Pass &pass) {
    // This one only runs the passes that are nested in it.
    if (pass.getName().contains("OpToOpPassAdaptor"))
      return run();
    mlir::Operation *scope = scopeOf(op);
    catchUp(scope, between());
    const llvm::StringRef name =
        pass.getArgument().empty() ? pass.getName() : pass.getArgument();
    const llvm::SaveAndRestore outer(owner, "pass '" + name.str() + "'");
    const llvm::SaveAndRestore outerFolding(isFolding, false);
    run();
    catchUp(scope, {.name = owner, .isLast = true});
  }

  void runStep(llvm::function_ref<void()> run, mlir::Operation *op,
               const std::string &name) {
    // A pattern may replace the function that it is applied to.
    mlir::Operation *scope = op == top ? top : scopeOf(op->getParentOp());
    mlir::Block *siblings = scope->getBlock();
    catchUp(scope, between());
    {
      const llvm::SaveAndRestore outer(isInStep, true);
      run();
    }
    const bool isThere =
        scope == top ||
        llvm::is_contained(llvm::make_pointer_range(*siblings), scope);
    catchUp(isThere ? scope : top, {name});
  }

  void catchUp(mlir::Operation *scope, const Cause &cause) {
    const llvm::SaveAndRestore outer(isInStep, true);
    const Contents contents(scope, top);
    for (const auto &[path, function] : contents.functions)
      catchUp(path, function, cause);
    if (scope != top || !cause.isLast)
      return;
    const auto unknown = [&](const std::string &what, const char *why) {
      report({what, placeOf(top), cause.name, Outcome::Unknown, why});
    };
    if (auto now = contents.rest(); std::exchange(rest, now) != now)
      unknown("the module", "ops outside functions have changed");
    std::erase_if(functions, [&](const auto &entry) {
      const auto &[path, watched] = entry;
      const bool isGone = !contents.functions.contains(path);
      if (isGone && watched.snapshot &&
          mlir::SymbolTable::getSymbolVisibility(*watched.snapshot->copy) !=
              mlir::SymbolTable::Visibility::Private)
        unknown(path, "it is gone");
      return isGone;
    });
  }

  void catchUp(const std::string &path, mlir::Operation *function,
               const Cause &cause) {
    Watched &watched = functions[path];
    if (watched.snapshot &&
        ((watched.isLong && !cause.isLast) ||
         watched.snapshot->fingerprint == mlir::OperationFingerPrint(function)))
      return;
    const std::optional<std::string> fault = faultOf(function);
    if (fault && (!cause.isLast || !watched.snapshot)) {
      if (watched.pending.empty())
        watched.pending = cause.name;
      return;
    }
    const std::string step =
        !watched.pending.empty() ? watched.pending : cause.name;
    std::vector<Verdict> verdicts;
    if (fault)
      verdicts = {{"", placeOf(function), step, Outcome::Invalid,
                   "it does not verify: " + *fault}};
    else if (watched.snapshot)
      verdicts = steps.decide(*watched.snapshot, function, step,
                              cause.isFolds && watched.pending.empty());
    for (Verdict &verdict : verdicts) {
      verdict.function = path;
      report(verdict);
    }
    watched = {fault ? nullptr : std::make_unique<Snapshot>(function),
               countOps(function) > mostWatchedOps};
  }

  mlir::Operation *top;
  StepJudge steps;
  Listener report;
  std::map<std::string, Watched> functions;
  decltype(std::declval<Contents>().rest()) rest;
  /// The pass that is running.
  std::string owner = "the transformation";
  bool isInStep = false, isFolding = false;
};

} // namespace dagmatch::check::detail
