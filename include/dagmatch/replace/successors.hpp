// Where a new branch goes.
#pragma once

#include "dagmatch/replace/builders.hpp"

namespace dagmatch {
namespace detail {

/// A longer search would make a pass quadratic, so the rule declines.
inline constexpr std::size_t maxSkippedBlocks = 64;

/// Whether a branch may go past `block`: no other block needs it to have run.
inline bool definesNothingForOthers(mlir::Block &block) {
  const auto staysInside = [&](mlir::Value value) {
    return llvm::all_of(value.getUsers(), [&](mlir::Operation *user) {
      // A drafted op has no place yet, and is checked by itself.
      return !user->getParentOp() || block.findAncestorOpInBlock(*user);
    });
  };
  return llvm::all_of(block.getArguments(), staysInside) &&
         llvm::all_of(block, [&](mlir::Operation &op) {
           return llvm::all_of(op.getResults(), staysInside);
         });
}

/// Whether `root` leads to `target` through blocks that can be skipped. Then an
/// edge straight there leaves each use dominated by its definition.
DAGMATCH_COLD inline bool canBranchTo(mlir::Operation *root,
                                      mlir::Block *target) {
  llvm::SmallVector<mlir::Block *> reached(root->getSuccessors());
  for (std::size_t next = 0; !llvm::is_contained(reached, target); ++next) {
    if (next == reached.size() || next == maxSkippedBlocks)
      return false;
    if (mlir::Block *block = reached[next]; definesNothingForOthers(*block))
      llvm::append_range(reached, block->getSuccessors());
  }
  return true;
}

struct SuccessorsPart : PartHead<"b_Successors", "", MayDecline> {
  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &...targets) {
    (add(op, evaluate(targets)), ...);
  }

private:
  static void add(OpDraft &op, mlir::Block *block) {
    if (op.draft.innerBlock || !canBranchTo(op.draft.root, block))
      return op.draft.decline("a new branch would go where the root does not "
                              "lead, or past a definition");
    op.draft.checkConvertible(*block);
    op.form.add(block);
    op.successors.push_back(block);
  }

  static void add(OpDraft &op, mlir::Operation *branch) {
    for (unsigned i = 0; branch && i < branch->getNumSuccessors(); ++i)
      add(op, branch->getSuccessor(i));
  }
};

} // namespace detail

/// Part: the successors. Each argument is a captured block, or a captured op
/// for all of its own. The root must lead there, through blocks that define
/// nothing for others.
template <Replacement... Targets>
  requires((Targets::syntax.sort == detail::Sort::Block ||
            Targets::syntax.sort == detail::Sort::Op) &&
           ...)
constexpr detail::Build<detail::SuccessorsPart, Targets...>
b_Successors(Targets... targets) {
  return {detail::SuccessorsPart(), targets...};
}

} // namespace dagmatch
