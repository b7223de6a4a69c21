// Tests the prover on wrong rules. A rule is a C++ type, so its mutants are
// made from its work: one op is changed in instances of its pattern, or in what
// it made of them. A mutant that is proved must be equivalent for a stated
// reason.
#pragma once

#include "mutations.hpp"

#include <llvm/Support/LineIterator.h>

#include <ranges>

namespace dagmatch::test {

class MutationTest {
public:
  /// `path` lists the mutants that are known to be equivalent, and why.
  MutationTest(Session &session, llvm::StringRef path) : session(session) {
    if (const auto file = llvm::MemoryBuffer::getFile(path))
      for (llvm::line_iterator line(**file, true, '#'); !line.is_at_end();
           ++line)
        explained.emplace_back(("^" + line->split(": ").first + "$").str());
  }

  bool run() {
    // Sampling refutes the mutants that a solver is slow on.
    unsigned &seconds = session.prover.solver.seconds;
    const llvm::SaveAndRestore limit(seconds, std::min(seconds, 5U));
    for (const Pack &pack : shippedPacks())
      for (const RuleInfo *rule : pack.set.rules) {
        const std::string key = pack.name.str() + ' ' + rule->name;
        if (!session.wants(key) ||
            !isElementwise(pack, *rule, session.prover.semantics) ||
            (rule->inexact && rule->maxUlps < 0))
          continue;
        bool isDone = false;
        session.prover.examine(
            pack.set, *rule, {"i8", "ui8", "f16", "i1", "i16", "i32", "f32"},
            [&](const Task &task) {
              isDone = isDone || mutate(key, task);
              return Finding();
            },
            pack.moreTypes);
      }
    unsigned total = 0;
    for (const auto &[verdict, count] : tally) {
      outs() << llvm::formatv("{0,5} {1}\n", count, verdict);
      total += count;
    }
    outs() << llvm::formatv("{0,5} mutants in all\n", total);
    return isSound;
  }

private:
  static std::string opsOf(mlir::Block &block) {
    std::string names;
    for (mlir::Operation &op : block)
      names += op.getName().getStringRef();
    return names;
  }

  /// A flag that the rule does not ask for could excuse a mutant.
  static void dropNeedlessFlags(const Task &task, const Instance &instance) {
    for (mlir::Operation &op : instance.block())
      if (const mlir::Attribute flags = op.getAttr("fastmath");
          flags && dropFlags(&op) && !Trial(task, instance).hasFired)
        op.setAttr("fastmath", flags);
  }

  /// False if the rule does not fire on this type.
  bool mutate(const std::string &rule, const Task &task) {
    // Instances with the same ops, which differ in constants, flags and types.
    std::deque<Instance> instances;
    std::deque<Trial> trials;
    Choices choices(task.effort.seed);
    for (unsigned n = 0; n < task.effort.attempts && trials.size() < 256 &&
                         !choices.isExhausted();
         ++n, choices.endAttempt()) {
      const Instance &instance = instances.emplace_back(task.build(choices));
      if (!instance.root)
        continue;
      instance.pickConstants(choices, task.landmarks, /*mayBeDense=*/false);
      const bool hasFastMath =
          llvm::any_of(instance.block(), [](mlir::Operation &op) {
            return op.hasAttr("fastmath");
          });
      if (hasFastMath && Trial(task, instance).hasFired)
        dropNeedlessFlags(task, instance);
      const Trial &trial = trials.emplace_back(task, instance);
      if (!trial.hasFired ||
          opsOf(trial.blocks().before) != opsOf(trials[0].blocks().before) ||
          opsOf(trial.after()) != opsOf(trials[0].after()))
        trials.pop_back();
      // Each set of fast-math flags takes seconds for each mutant.
      else if (hasFastMath)
        break;
    }
    if (trials.empty())
      return false;

    for (const bool isPattern : {true, false}) {
      bool isShown = false;
      mlir::Block &block =
          isPattern ? trials[0].blocks().before : trials[0].after();
      for (auto [position, op] : llvm::enumerate(llvm::drop_end(block)))
        for (const Mutation &mutation : mutationsOf(isPattern)) {
          const std::string name =
              llvm::formatv("{0} {1} {2} {3} {4}", rule,
                            isPattern ? "pattern" : "replacement", position,
                            op.getName().stripDialect(), mutation.name);
          const bool isCommutation =
              mutation.name == "swap" &&
              commutes(swappableAt(trials, isPattern, position));
          // Only a few sets of flags and constants may tell the others apart.
          const std::size_t wanted =
              isCommutation || isExplained(name) ? 24 : trials.size();
          Finding worst;
          for (const Trial &trial : trials | std::views::take(wanted))
            if (worst.outcome < Outcome::Unknown)
              worst.merge(judge(task, trial, isPattern, position, mutation));
          if (!count(name, worst, isCommutation) &&
              !std::exchange(isShown, true))
            outs() << "The first of " << trials.size() << " instances:\n"
                   << *block.getParentOp() << '\n';
        }
    }
    return true;
  }

  /// The op at `position`, from an instance in which its operands have one type
  /// if there is such.
  static mlir::Operation &swappableAt(const std::deque<Trial> &trials,
                                      bool isPattern, std::size_t position) {
    mlir::Operation *op = nullptr;
    for (const Trial &trial : trials) {
      mlir::Block &block = isPattern ? trial.blocks().before : trial.after();
      op = &*std::next(block.begin(), position);
      if (llvm::all_equal(op->getOperandTypes()))
        break;
    }
    return *op;
  }

  Finding judge(const Task &task, const Trial &trial, bool isPattern,
                std::size_t position, const Mutation &mutation) {
    const BlockPair blocks = trial.blocks();
    mlir::IRMapping clones;
    const auto holder = copyOf(
        (isPattern ? blocks.before : blocks.after).getParentOp(), clones);
    mlir::Block &mutant = holder.get()->getRegion(0).front();
    mlir::Operation *op = &*std::next(mutant.begin(), position);
    if (op->use_empty() || !mutation.apply(op))
      return {};

    Graph graph;
    Refinement claim(graph,
                     {isPattern ? mutant : blocks.before,
                      isPattern ? blocks.after : mutant,
                      {},
                      blocks.measuresError},
                     task.semantics);
    if (claim.verdict)
      return *claim.verdict;
    Prover &prover = session.prover;
    const Finding decided =
        Decision(claim, claim.gap.truth(true), task.info.maxUlps + 1,
                 prover.solver, prover.oracle)
            .run();
    if (decided.outcome == Outcome::Counterexample)
      return decided;
    const Finding evaluated = Comparison(claim, task.landmarks).run();
    if (evaluated.outcome != Outcome::Counterexample ||
        (task.info.inexact && evaluated.error <= unsigned(task.info.maxUlps)))
      return decided;
    if (decided.outcome == Outcome::Proved)
      return {.outcome = Outcome::Invalid,
              .detail = "proved, but " + evaluated.detail};
    // Tells it from a refutation by the solver.
    return {.outcome = Outcome::Counterexample};
  }

  /// Whether the evaluator finds no input on which the last two operands of
  /// `op` cannot be swapped.
  bool commutes(mlir::Operation &op) {
    mlir::Block blocks[2];
    mlir::OpBuilder builder(op.getContext());
    for (mlir::Block &block : blocks) {
      builder.setInsertionPointToEnd(&block);
      mlir::Operation *copy = builder.clone(op);
      for (mlir::OpOperand &operand : copy->getOpOperands())
        operand.set(block.addArgument(operand.get().getType(), op.getLoc()));
      builder.create({op.getLoc(), "test.yield", copy->getResults(), {}});
    }
    if (!swapOperands(&blocks[1].front()))
      return false;
    Graph graph;
    Refinement claim(graph, {blocks[0], blocks[1]}, session.prover.semantics);
    return Comparison(claim, landmarks, {.always = true}).run().outcome ==
           Outcome::Sampled;
  }

  bool isExplained(llvm::StringRef name) const {
    return llvm::any_of(
        explained, [&](const llvm::Regex &names) { return names.match(name); });
  }

  /// False if the mutant is neither refuted nor explained.
  bool count(const std::string &name, const Finding &finding,
             bool isCommutation) {
    if (finding.outcome == Outcome::NeverFired)
      return true;
    std::string verdict;
    if (finding.outcome == Outcome::Counterexample)
      verdict = finding.detail.empty()
                    ? "refuted by sampling, where the solver gave no answer"
                    : "refuted by the solver";
    else if (finding.outcome <= Outcome::Unknown && isCommutation)
      verdict = "equivalent: the op commutes";
    else if (finding.outcome <= Outcome::Unknown && isExplained(name))
      verdict = finding.outcome == Outcome::Proved
                    ? "equivalent: proved, for a reason on file"
                    : "equivalent: not proved, for a reason on file";
    const bool isSettled = !verdict.empty();
    if (!isSettled) {
      outs() << name << ": neither refuted nor explained. " << finding.detail
             << '\n';
      outs().flush();
      verdict = "neither refuted nor explained";
      isSound = false;
    }
    ++tally[verdict];
    return isSettled;
  }

  Session &session;
  LandmarkCache landmarks;
  std::vector<llvm::Regex> explained;
  std::map<std::string, unsigned> tally;
  bool isSound = true;
};

} // namespace dagmatch::test
