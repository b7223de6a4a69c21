// Keeps a replacement from moving or repeating the effect of a matched op.
// New ops stand at the root, so one that takes over from a matched load would
// read later than that load did.
#pragma once

#include "dagmatch/detail/replace/draft.hpp"

namespace dagmatch::detail {

enum class Effect : unsigned char { None, Reads, Writes };

/// The strongest effect of `op` and of what it holds. An unknown one writes.
DAGMATCH_COLD inline Effect effectOf(mlir::Operation *op,
                                     const Attempt &attempt) {
  const PureOps &pure = *attempt.rule.pureOps;
  if (pure.isKnownPure(op) || isListed(attempt.declaredPure, op) ||
      pure.isBoundOnCondition(op))
    return Effect::None;
  pure.learn(op);
  auto described = llvm::dyn_cast<mlir::MemoryEffectOpInterface>(op);
  const bool nests = op->hasTrait<mlir::OpTrait::HasRecursiveMemoryEffects>();
  if (!op->isRegistered() || (!described && !nests))
    return Effect::Writes;
  Effects own;
  if (described)
    described.getEffects(own);
  Effect effect = Effect::None;
  for (const auto &each : own)
    effect =
        std::max(effect, llvm::isa<mlir::MemoryEffects::Read>(each.getEffect())
                             ? Effect::Reads
                             : Effect::Writes);
  for (mlir::Region &region : op->getRegions())
    for (mlir::Operation &inner : region.getOps())
      if (nests && effect != Effect::Writes)
        effect = std::max(effect, effectOf(&inner, attempt));
  return effect;
}

/// Whether some new op stands in for the matched `op`. A registered op is taken
/// over by a new one of its name, or by any new one with effects if nothing new
/// uses its results. Of an unregistered op only the name tells.
DAGMATCH_COLD inline bool isTakenOver(mlir::Operation *op, Draft &draft) {
  int namesakes = 0;
  bool buildsEffect = false, isUsed = false;
  draft.ops().walk([&](mlir::Operation *built) {
    namesakes += built->getName() == op->getName();
    buildsEffect |= effectOf(built, draft.attempt) != Effect::None;
    for (const mlir::Value operand : built->getOperands())
      isUsed |= operand.getDefiningOp() == op;
  });
  if (!op->isRegistered())
    return namesakes > (draft.root->getName() == op->getName());
  return buildsEffect && (namesakes > 0 || (!isUsed && op->getNumResults()));
}

/// A longer search would make a pass quadratic, so the rule declines.
inline constexpr int maxOpsBetween = 1024;

/// Whether the read of `op` gives the same at the root.
DAGMATCH_COLD inline bool canReadAtRoot(mlir::Operation *op,
                                        const Attempt &attempt) {
  mlir::Operation *end = op->getBlock()->findAncestorOpInBlock(*attempt.root);
  // An op around the root may be a loop, so all of it lies between.
  if (!end || (end != attempt.root && effectOf(end, attempt) == Effect::Writes))
    return false;
  mlir::Operation *between = op->getNextNode();
  for (int i = 0; between && between != end && i < maxOpsBetween; ++i) {
    const bool isMatched =
        !between->isRegistered() && isListed(attempt.matched, between);
    if (!isMatched && effectOf(between, attempt) == Effect::Writes)
      return false;
    between = between->getNextNode();
  }
  return between == end;
}

DAGMATCH_COLD inline void checkEffects(Draft &draft) {
  for (mlir::Operation *op : draft.effectful) {
    if (!isTakenOver(op, draft))
      continue;
    // Only an op that at most reads is erased when it is unused.
    if (op->isRegistered() && effectOf(op, draft.attempt) == Effect::Writes &&
        !mlir::wouldOpBeTriviallyDead(op))
      draft.decline("the effect of a matched op would happen twice; if that is "
                    "safe, mark the rule movesEffects");
    else if (!canReadAtRoot(op, draft.attempt))
      draft.decline("a matched op would move past one that may write; if that "
                    "is safe, mark the rule movesEffects");
  }
}

/// Has the draft checked if `op`, which the pattern matched, has effects.
DAGMATCH_NOINLINE inline void watchEffectsOf(mlir::Operation *op,
                                             Draft &draft) {
  if (!op || op == draft.root || effectOf(op, draft.attempt) == Effect::None ||
      draft.root->isAncestor(op) || op->isAncestor(draft.root))
    return;
  if (draft.effectful.empty())
    draft.checks.push_back(checkEffects);
  draft.effectful.push_back(op);
}

inline void watchMatchedOps(Draft &draft) {
  const PureOps &pure = *draft.attempt.rule.pureOps;
  for (mlir::Operation *op : draft.attempt.matched)
    if (op != draft.root && LLVM_UNLIKELY(!pure.isKnownPure(op)))
      watchEffectsOf(op, draft);
}

/// Warns once if a builder that stands twice has made two ops with effects.
inline void warnOfRepeatedEffects(Draft &draft) {
  llvm::SmallVector<mlir::Operation *> built;
  draft.ops().walk([&](mlir::Operation *op) {
    if (op->isRegistered() && !op->use_empty() &&
        effectOf(op, draft.attempt) != Effect::None)
      built.push_back(op);
  });
  // Equal operands may have been built twice too.
  using Equivalence = mlir::OperationEquivalence;
  const auto areAlike = [](mlir::Value a, mlir::Value b) {
    return mlir::success(a == b || (a.getDefiningOp() && b.getDefiningOp() &&
                                    a.getDefiningOp()->getName() ==
                                        b.getDefiningOp()->getName()));
  };
  for (std::size_t i = 0; i < built.size(); ++i)
    for (std::size_t j = 0; j < i; ++j)
      if (Equivalence::isEquivalentTo(built[i], built[j], areAlike, nullptr,
                                      Equivalence::IgnoreLocations) &&
          !draft.attempt.rule.hasWarned.exchange(true))
        mlir::emitWarning(draft.root->getLoc())
            << "dagmatch: rule '" << draft.attempt.rule.name << "' builds '"
            << built[i]->getName()
            << "' twice, and it has effects; to build it once and use it "
               "twice, name it with b_Let";
}

} // namespace dagmatch::detail
