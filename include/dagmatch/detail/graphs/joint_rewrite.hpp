// Replaces several roots at once.
#pragma once

#include "dagmatch/detail/graphs/executors.hpp"
#include "dagmatch/detail/replace/evaluate.hpp"
#include "dagmatch/detail/replace/scope.hpp"

#include "mlir/IR/RegionKindInterface.h"
#include "llvm/ADT/SetVector.h"

namespace dagmatch::detail {

/// Whether `a` comes before `b` in their block. After an insertion MLIR may
/// number the whole block again to tell, so this looks nearby first.
inline bool comesBefore(mlir::Operation *a, mlir::Operation *b) {
  constexpr int nearby = 64;
  mlir::Operation *afterA = a, *afterB = b;
  for (int i = 0; i < nearby && a != b; ++i) {
    afterA = afterA->getNextNode();
    afterB = afterB->getNextNode();
    if (afterA == b || !afterB || afterB == a || !afterA)
      return afterA == b || !afterB;
  }
  return a != b && a->isBeforeInBlock(b);
}

class JointCommit {
public:
  JointCommit(Draft &draft, llvm::ArrayRef<mlir::Operation *> roots)
      : draft(draft), attempt(draft.attempt), roots(roots),
        block(draft.root->getBlock()) {}

  bool commit(llvm::ArrayRef<mlir::Value> values, bool watchesEffects) {
    checkFit(values);
    mlir::Operation *place = draft.declined() ? nullptr : findPlace(values);
    if (place && watchesEffects)
      checkEffects(place);
    if (draft.passesChecks() && attempt.rewriter)
      checkDriver();
    return enter(draft, place, [&](mlir::PatternRewriter &rewriter) {
      // One root may feed another, so none is erased until none is used.
      for (mlir::Operation *root : roots) {
        rewriter.replaceAllOpUsesWith(root,
                                      values.take_front(root->getNumResults()));
        values = values.drop_front(root->getNumResults());
      }
      eraseRoots();
    });
  }

private:
  bool mayEraseAnyOp() const {
    return attempt.supervisor && attempt.supervisor->hearsOfErasures;
  }

  /// MLIR's walk driver holds on to the op after the root, and with a listener
  /// we cannot tell it from the greedy one. That op is left, unused.
  bool mustStay(mlir::Operation *root) const {
    return !mayEraseAnyOp() && root != draft.root &&
           (root == draft.root->getNextNode() ||
            (attempt.supervisor && attempt.supervisor->keepsProducers));
  }

  void checkDriver() {
    if (mayEraseAnyOp())
      return;
    if (draft.conversion || !attempt.rewriter->getListener()) {
      if (!attempt.rule.hasWarned.exchange(true))
        mlir::emitError(draft.root->getLoc())
            << "dagmatch: rule '" << attempt.rule.name
            << "' has several roots, which this driver does not allow; use "
               "applyOnce, applyToFixpoint or the greedy driver";
      return draft.decline("this driver allows one root");
    }
    for (mlir::Operation *root : roots)
      if (root->getNumResults() && root->use_empty())
        draft.decline("a root is unused");
      else if (mustStay(root) && effectOf(root, attempt) != Effect::None)
        draft.decline("this driver cannot erase the op after the root, and "
                      "that has effects");
  }

  void checkFit(llvm::ArrayRef<mlir::Value> values) {
    draft.checkUsable(values);
    llvm::SmallVector<mlir::Type> types;
    for (mlir::Operation *root : roots) {
      llvm::append_range(types, root->getResultTypes());
      if (root->hasTrait<mlir::OpTrait::IsTerminator>() ||
          root->getNumSuccessors())
        draft.decline("a root ends its block");
    }
    if (!draft.declined() &&
        !llvm::equal(types, mlir::ValueRange(values).getTypes()))
      draft.decline("the replacement has other results than the roots have");
  }

  /// In a graph region, order does not show whether a cycle would close. This
  /// looks above `value` for a root, and in doubt finds one.
  bool mayDependOnRoot(mlir::Value value) const {
    llvm::SmallSetVector<mlir::Operation *, 16> above;
    const auto add = [&](mlir::Value each) {
      if (each && each.getDefiningOp() && each.getParentBlock() == block)
        above.insert(each.getDefiningOp());
    };
    add(value);
    for (std::size_t i = 0; i < above.size(); ++i) {
      if (i == maxOpsBetween || llvm::is_contained(roots, above[i]))
        return true;
      above[i]->walk(
          [&](mlir::Operation *op) { llvm::for_each(op->getOperands(), add); });
    }
    return false;
  }

  /// The op before which all operands of the new ops exist, and no result of a
  /// root is used.
  mlir::Operation *findPlace(llvm::ArrayRef<mlir::Value> values) {
    mlir::Operation *first = *llvm::min_element(roots, comesBefore);
    mlir::Operation *latest = nullptr, *parent = block->getParentOp();
    // The region of an unregistered op passes for a graph, and is taken to be
    // ordered.
    const bool isGraph = parent && parent->isRegistered() &&
                         mlir::mayBeGraphRegion(*block->getParent());
    const auto need = [&](mlir::Value value) {
      mlir::Operation *op = value.getDefiningOp();
      if (llvm::is_contained(roots, op) || (isGraph && mayDependOnRoot(value)))
        draft.decline("the replacement would use a result of a root");
      else if (value.getParentBlock() != block)
        checkInScope<true>(draft, value);
      else if (op && !llvm::is_contained(first->getOperands(), value) &&
               comesBefore(latest ? latest : first, op))
        latest = op;
    };
    llvm::for_each(values, need);
    draft.ops().walk(
        [&](mlir::Operation *op) { llvm::for_each(op->getOperands(), need); });
    if (!latest)
      return first;
    // An operand that depends on a root comes after one of that root's users.
    for (mlir::Operation *root : roots)
      for (mlir::Operation *user : root->getUsers())
        if (user = block->findAncestorOpInBlock(*user);
            user && !comesBefore(latest, user))
          draft.decline(
              "a root is used before all that the replacement needs is there");
    if (!latest->getNextNode())
      draft.decline("the replacement needs the last op of its block");
    return latest->getNextNode();
  }

  /// The effects of the match all come to happen at `place`.
  void checkEffects(mlir::Operation *place) {
    llvm::SmallVector<mlir::Operation *> span = {place};
    Effect strongest = Effect::None;
    for (mlir::Operation *op :
         llvm::concat<mlir::Operation *const>(roots, attempt.matched)) {
      const Effect effect = effectOf(op, attempt);
      if (effect == Effect::None || op->isProperAncestor(place))
        continue;
      if (!(op = block->findAncestorOpInBlock(*op)))
        return draft.decline("a matched op with effects is in another block");
      span.push_back(op);
      strongest = std::max(strongest, effect);
    }
    mlir::Operation *op = *llvm::min_element(span, comesBefore),
                    *last = *llvm::max_element(span, comesBefore);
    for (int i = 0; op != last; op = op->getNextNode(), ++i) {
      const bool goes =
          llvm::is_contained(roots, op) ||
          (!op->isRegistered() && llvm::is_contained(attempt.matched, op));
      const Effect effect = goes ? Effect::None : effectOf(op, attempt);
      if (i == maxOpsBetween || (effect != Effect::None &&
                                 std::max(effect, strongest) == Effect::Writes))
        return draft.decline(
            "a matched op with effects would move past another; if that is "
            "safe, mark the rule movesEffects");
    }
  }

  void eraseRoots() {
    Place held(draft.root);
    if (mayEraseAnyOp())
      held.following = block->end();
    llvm::SmallVector<mlir::Operation *> going(roots);
    llvm::erase_if(going,
                   [&](mlir::Operation *root) { return mustStay(root); });
    for (mlir::Operation *root : going) {
      DeadOps dead(attempt, held);
      dead.addProducersOnlyUsedBy(root);
      attempt.rewriter->eraseOp(root);
      dead.erase();
    }
  }

  Draft &draft;
  Attempt &attempt;
  llvm::ArrayRef<mlir::Operation *> roots;
  mlir::Block *block;
};

template <class Found>
struct JointRewrite {
  static llvm::SmallVector<mlir::Operation *> rootsOf(const Found &found) {
    auto roots = capturesIn<mlir::Operation *>(found, Found::otherRoots);
    roots.insert(roots.begin(), found.root);
    return roots;
  }

  static void begin(Draft &draft, const Found &found, bool watchesEffects) {
    const auto roots = rootsOf(found);
    for (mlir::Operation *op : draft.attempt.matched)
      if (watchesEffects && !llvm::is_contained(roots, op))
        watchEffectsOf(op, draft);
  }

  /// Null if the roots have fewer.
  static mlir::Type typeOfResult(const Found &found, std::size_t index) {
    for (mlir::Operation *root : rootsOf(found)) {
      if (index < root->getNumResults())
        return root->getResult(index).getType();
      index -= root->getNumResults();
    }
    return {};
  }

  static bool commit(Draft &draft, llvm::ArrayRef<mlir::Value> values,
                     const Found &found, bool watchesEffects) {
    return JointCommit(draft, rootsOf(found)).commit(values, watchesEffects);
  }

  static bool commit(OpDraft &top, const Found &found, bool watchesEffects) {
    if (!top.hasResultTypes && top.types.empty())
      for (mlir::Operation *root : rootsOf(found))
        llvm::append_range(top.types, root->getResultTypes());
    llvm::SmallVector<mlir::Value> values;
    appendValues(values, top.create());
    return commit(top.draft, values, found, watchesEffects);
  }
};

} // namespace dagmatch::detail
