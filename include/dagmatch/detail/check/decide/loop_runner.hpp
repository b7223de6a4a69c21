// Applies a set to one program, a rewrite at a time, until it stops or loops.
#pragma once

#include "dagmatch/check/loop_report.hpp"
#include "dagmatch/detail/check/build/trial.hpp"

namespace dagmatch::check::detail {

class LoopRunner {
public:
  /// Works on a copy of `start`. In an instance every unused op can go, as it
  /// would under a driver; of other IR that is not known.
  LoopRunner(const BoundRules &rules, mlir::Operation *start, bool isInstance,
             bool usersFirst)
      : rules(rules), isInstance(isInstance), usersFirst(usersFirst) {
    mlir::IRMapping clones;
    top = copyOf(start, clones);
  }

  std::optional<Loop> run() {
    // Most programs are done before it is worth printing them.
    const std::size_t quiet = 2 * ops().size(), limit = quiet + 256;
    for (std::size_t n = 0; n < quiet; ++n)
      if (step().empty())
        return std::nullopt;
    llvm::StringMap<std::size_t> seen;
    for (std::size_t n = quiet; n < limit; ++n) {
      const auto [earlier, isNew] = seen.try_emplace(print(), history.size());
      if (!isNew)
        return describe(llvm::ArrayRef(history).drop_front(earlier->second),
                        true);
      history.push_back({earlier->first().str(), step()});
      if (history.back().rule.empty())
        return std::nullopt;
    }
    return describe(history, false);
  }

private:
  struct Rewrite {
    std::string before, rule;
  };

  std::string print() const {
    return isInstance ? listingOf(*top) : printed(*top.get()) + '\n';
  }

  std::vector<mlir::Operation *> ops() const {
    std::vector<mlir::Operation *> all;
    top.get()->walk([&](mlir::Operation *op) { all.push_back(op); });
    all.pop_back();
    if (usersFirst)
      std::reverse(all.begin(), all.end());
    return all;
  }

  /// The name of the rule that fired, or nothing.
  std::string step() {
    // Any fact may be known of the free values of an instance.
    const auto assumes = [&](const auto &, auto) { return isInstance; };
    const llvm::SaveAndRestore<dagmatch::detail::AssumesFacts> assumed(
        dagmatch::detail::assumesFacts, assumes);
    const auto before = rules.hits();
    mlir::PatternRewriter rewriter(top.get()->getContext());
    if (llvm::none_of(ops(), [&](mlir::Operation *op) {
          return mlir::succeeded(rules.apply(op, rewriter));
        }))
      return {};
    if (isInstance) {
      mlir::Block &block = top.get()->getRegion(0).front();
      for (mlir::Operation &op :
           llvm::make_early_inc_range(llvm::reverse(block)))
        if (op.use_empty() && &op != &block.back())
          op.erase();
    }
    for (auto [was, is] : llvm::zip_equal(before, rules.hits()))
      if (was.count != is.count)
        return is.rule.str();
    llvm_unreachable("a rule fired and was not counted");
  }

  static Loop describe(llvm::ArrayRef<Rewrite> steps, bool repeats) {
    Loop loop{{}, repeats, ""};
    for (const Rewrite &step : steps)
      if (!llvm::is_contained(loop.rules, step.rule))
        loop.rules.push_back(step.rule);
    for (const Rewrite &step :
         repeats ? steps : steps.take_front(loop.rules.size()))
      loop.listing += step.before + "  by '" + step.rule + "' becomes\n";
    loop.listing +=
        steps[repeats ? 0 : std::min(loop.rules.size(), steps.size() - 1)]
            .before;
    return loop;
  }

  const BoundRules &rules;
  bool isInstance, usersFirst;
  mlir::OwningOpRef<mlir::Operation *> top;
  std::vector<Rewrite> history;
};

} // namespace dagmatch::check::detail
