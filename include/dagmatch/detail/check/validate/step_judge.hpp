// Decides the steps that lead from a snapshot to the function as it is.
#pragma once

#include "dagmatch/detail/check/validate/body_judge.hpp"
#include "dagmatch/detail/check/validate/functions.hpp"
#include "dagmatch/detail/check/validate/slice.hpp"

#include <mlir/Transforms/FoldUtils.h>

namespace dagmatch::check::detail {

/// Their verdicts do not name the function yet.
class StepJudge {
public:
  explicit StepJudge(BodyJudge &bodies) : bodies(bodies) {}

  /// `step` has made the changes. If they `areFolds`, it names their pass.
  std::vector<Verdict> decide(const Snapshot &snapshot,
                              mlir::Operation *function,
                              const std::string &step, bool areFolds) {
    const Changes changes = changesSince(snapshot, function);
    if (changes.onlyTidy())
      return {};
    if (areFolds)
      return decideFolds(changes, function, step);
    return {decideAsOne(changes, function, step)};
  }

private:
  Changes changesSince(const Snapshot &snapshot,
                       mlir::Operation *function) const {
    return {snapshot, function->getRegion(0), bodies.semantics};
  }

  Verdict decideAsOne(const Changes &changes, mlir::Operation *function,
                      const std::string &step) {
    const Snapshot &snapshot = changes.snapshot;
    Verdict verdict{.function = "",
                    .location = placeOf(rootOf(changes, function)),
                    .step = step,
                    .outcome = Outcome::Proved};
    const auto isProvedAt = [&](int depth) {
      Slice slice(changes, bodies.semantics, depth, function->getLoc());
      return bodies.decide(slice.before, slice.after, /*wantsProofOnly=*/true)
                 .outcome == Outcome::Proved;
    };
    if (changes.areLocal() && (isProvedAt(1) || isProvedAt(3)))
      return verdict;
    const Finding finding =
        bodies.decide(snapshot.body(), function->getRegion(0));
    verdict.outcome = finding.outcome;
    verdict.detail = finding.detail;
    if (verdict.isWrong() && countOps(function) <= 40)
      verdict.listing =
          listed("before", *snapshot.copy) + listed("after", function);
    return verdict;
  }

  /// MLIR tells nobody of a fold. So the ops that have changed are folded again
  /// in a copy, one by one. If that does not give `function`, all is one step.
  std::vector<Verdict> decideFolds(const Changes &changes,
                                   mlir::Operation *function,
                                   const std::string &pass) {
    const Snapshot &snapshot = changes.snapshot;
    Snapshot replay(*snapshot.copy);
    std::vector<Verdict> verdicts;
    for (const Candidate &candidate : candidatesOf(snapshot, function)) {
      mlir::Operation *op = replay.copies.lookup(candidate.op);
      if (mlir::isOpTriviallyDead(op) || !candidate.mayHaveFolded(op))
        continue;
      const Snapshot before(*replay.copy);
      const std::string step = "fold of " + nameOf(op).str();
      if (mlir::succeeded(
              mlir::OperationFolder(op->getContext()).tryToFold(op)))
        verdicts.push_back(decideAsOne(changesSince(before, *replay.copy),
                                       *replay.copy, step));
    }
    if (verdicts.empty() ||
        !bodies.areEvidentlyEqual(replay.body(), function->getRegion(0)))
      return {decideAsOne(changes, function, "the driver of " + pass)};
    return verdicts;
  }

  struct Candidate {
    /// In the snapshot, and what it is now if it is still there.
    mlir::Operation *op, *now;

    /// An op that is still there may only be waiting for its turn.
    bool mayHaveFolded(mlir::Operation *copy) const {
      if (!now)
        return true;
      const mlir::OwningOpRef<mlir::Operation *> trial = copy->clone();
      llvm::SmallVector<mlir::OpFoldResult> results;
      return mlir::succeeded(trial.get()->fold(results)) && results.empty();
    }
  };

  std::vector<Candidate> candidatesOf(const Snapshot &snapshot,
                                      mlir::Operation *function) const {
    llvm::DenseMap<mlir::Operation *, mlir::Operation *> survivors;
    function->walk(
        [&](mlir::Operation *op) { survivors[snapshot.copyOf(op)] = op; });
    const auto isAsItWas = [&](mlir::Value was, mlir::Value is) {
      return snapshot.copies.lookupOrNull(is) == was ||
             areEqualConstants(was, is);
    };
    std::vector<Candidate> candidates;
    snapshot.body().walk([&](mlir::Operation *op) {
      mlir::Operation *now = survivors.lookup(op);
      if (bodies.semantics.defines(nameOf(op)) && !isConstantOp(op) &&
          op->getNumRegions() == 0 &&
          !(now && areOfOneKind(op, now) &&
            llvm::all_of_zip(op->getOperands(), now->getOperands(), isAsItWas)))
        candidates.push_back({op, now});
    });
    return candidates;
  }

  /// The op to point the user at.
  static mlir::Operation *rootOf(const Changes &changes,
                                 mlir::Operation *function) {
    for (mlir::Operation *op : llvm::reverse(changes.gone))
      if (!isConstantOp(op))
        return op;
    return changes.rewired.empty() ? function
                                   : changes.rewired[0].first->getOwner();
  }

  static std::string listed(llvm::StringRef title, mlir::Operation *function) {
    std::string text, lines = "  " + title.str() + ":\n";
    llvm::raw_string_ostream stream(text);
    function->print(stream, mlir::OpPrintingFlags()
                                .useLocalScope()
                                .assumeVerified()
                                .elideLargeElementsAttrs());
    for (const llvm::StringRef line :
         llvm::split(llvm::StringRef(text).rtrim(), '\n'))
      lines += "    " + line.str() + '\n';
    return lines;
  }

  BodyJudge &bodies;
};

} // namespace dagmatch::check::detail
