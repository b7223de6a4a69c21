// Looks for rules that never stop firing. A set is applied to instances of each
// rule, and of each pair that overlaps. This is the one header to include.
#pragma once

#include "dagmatch/check/checker.hpp"
#include "dagmatch/detail/check/decide/loop_runner.hpp"

namespace dagmatch::check {
namespace detail {

class LoopSearch {
public:
  LoopSearch(Checker &checker, const Subject &set)
      : checker(checker), set(set), rules(set.bind(&checker.context, {})) {}

  LoopReport run(llvm::ArrayRef<llvm::StringRef> types,
                 llvm::ArrayRef<mlir::Operation *> examples) && {
    std::vector<Seeds> all(set.rules.size());
    for (std::size_t i = 0; i < all.size(); ++i)
      checker.examine(set, *set.rules[i], types, [&](const Task &task) {
        collect(task, all[i]);
        return Finding();
      });

    const mlir::ScopedDiagnosticHandler silence(&checker.context,
                                                [](mlir::Diagnostic &) {});
    for (mlir::Operation *example : examples)
      apply(example, /*isInstance=*/false);
    // One loop for a rule is enough, and each takes long to follow.
    for (const Seeds &outer : all)
      if (llvm::none_of(outer.instances, [&](const Instance &each) {
            return apply(*each.holder);
          }))
        for (const Seeds &inner : all)
          if (llvm::any_of(inner.matched, [&](llvm::StringRef op) {
                return outer.left.contains(op);
              }))
            overlap(outer, inner);

    for (auto [rule, seeds] : llvm::zip_equal(set.rules, all))
      if (seeds.instances.empty() &&
          llvm::none_of(rules.hits(),
                        [name = rule->name](const RuleHits &hits) {
                          return hits.rule == name && hits.count > 0;
                        }))
        report.untried.emplace_back(rule->name);
    return std::move(report);
  }

private:
  /// Some instances on which one rule fires.
  struct Seeds {
    std::vector<Instance> instances;
    /// The names of their ops, before and after.
    std::set<llvm::StringRef> matched, left;
  };

  static void collect(const Task &task, Seeds &seeds) {
    constexpr unsigned perType = 8;
    Choices choices(task.effort.seed);
    for (unsigned attempt = 0, found = 0;
         attempt < task.effort.attempts && found < perType &&
         !choices.isExhausted();
         ++attempt) {
      Instance instance = task.build(choices);
      if (instance.root)
        instance.pickConstants(choices, task.landmarks);
      choices.endAttempt();
      if (!instance.root)
        continue;
      // A rule may be one for unused ops.
      if (!Trial(task, instance).hasFired)
        instance.block().back().setOperands({});
      const Trial trial(task, instance);
      if (!trial.hasFired || trial.fault())
        continue;
      for (mlir::Operation &op : llvm::drop_end(instance.block()))
        if (op.getNumOperands() > 0)
          seeds.matched.insert(op.getName().getStringRef());
      for (mlir::Operation &op : trial.after())
        seeds.left.insert(op.getName().getStringRef());
      seeds.instances.push_back(std::move(instance));
      ++found;
    }
  }

  /// Puts parts of instances of `inner` in place of free values of `outer`, so
  /// that what `outer` builds can complete the pattern of `inner`.
  void overlap(const Seeds &outer, const Seeds &inner) {
    Choices choices(checker.effort.seed);
    for (unsigned n = 0;
         n < checker.effort.attempts / 16 && !choices.isExhausted();
         ++n, choices.endAttempt()) {
      mlir::IRMapping clones;
      const auto both = copyOf(
          *outer.instances[choices.choose(outer.instances.size())].holder,
          clones);
      mlir::Block &block = both.get()->getRegion(0).front();
      if (block.args_empty())
        continue;
      mlir::Value free =
          block.getArgument(choices.choose(block.getNumArguments()));
      std::vector<mlir::Value> parts;
      for (const Instance &instance : inner.instances)
        for (mlir::Operation &op : llvm::drop_end(instance.block()))
          if (op.getResult(0).getType() == free.getType())
            parts.push_back(op.getResult(0));
      if (parts.empty())
        continue;
      auto builder = mlir::OpBuilder::atBlockBegin(&block);
      clones.clear();
      free.replaceAllUsesWith(graft(choices.pick(parts), builder, clones));
      if (apply(*both))
        return;
    }
  }

  /// Copies `value` and all that it depends on. Free values stay free.
  static mlir::Value graft(mlir::Value value, mlir::OpBuilder &builder,
                           mlir::IRMapping &clones) {
    if (clones.contains(value))
      return clones.lookup(value);
    if (mlir::Operation *op = value.getDefiningOp()) {
      for (mlir::Value operand : op->getOperands())
        graft(operand, builder, clones);
      builder.clone(*op, clones);
    } else {
      clones.map(value, builder.getBlock()->addArgument(value.getType(),
                                                        value.getLoc()));
    }
    return clones.lookup(value);
  }

  /// Whether the set loops on `start`. Drivers differ in the order of their
  /// visits.
  bool apply(mlir::Operation *start, bool isInstance = true) {
    ++report.programs;
    for (const bool usersFirst : {true, false}) {
      const std::optional<Loop> loop =
          LoopRunner(rules, start, isInstance, usersFirst).run();
      if (!loop)
        continue;
      if (reported.emplace(loop->rules.begin(), loop->rules.end()).second)
        report.loops.push_back(*loop);
      return true;
    }
    return false;
  }

  Checker &checker;
  const Subject &set;
  BoundRules rules;
  LoopReport report;
  std::set<std::set<std::string>> reported;
};

} // namespace detail

/// For sets that need more dialects. `examples` are programs in the context of
/// `checker`, for the rules of which no instance can be built.
template <class... Members, DialectBinding Binding>
detail::IfSound<RuleSet<Members...>, Binding, LoopReport>
checkTermination(Checker &checker, const RuleSet<Members...> &set,
                 const Binding &binding, llvm::ArrayRef<llvm::StringRef> types,
                 llvm::ArrayRef<mlir::Operation *> examples = {}) {
  return {detail::LoopSearch(
              checker, detail::subjectOf</*Explains=*/false>(set, binding))
              .run(types, examples)};
}

/// `CHECK(checkTermination(set, dialects::Arith, {"i32"}))`.
template <class... Members, DialectBinding Binding>
detail::IfSound<RuleSet<Members...>, Binding, LoopReport>
checkTermination(const RuleSet<Members...> &set, const Binding &binding,
                 llvm::ArrayRef<llvm::StringRef> types) {
  Checker checker;
  return {detail::LoopSearch(
              checker, detail::subjectOf</*Explains=*/false>(set, binding))
              .run(types, {})};
}

} // namespace dagmatch::check

namespace dagmatch {
using check::checkTermination;
} // namespace dagmatch
