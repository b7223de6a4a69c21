// Keeps a fusion from repeating work.
#pragma once

#include "dagmatch/detail/graphs/unpack.hpp"
#include "dagmatch/detail/replace/attempt.hpp"
#include "dagmatch/dialects/hlo_meanings.hpp"
#include "dagmatch/graphs/ties.hpp"

#include "mlir/IR/Iterators.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace dagmatch {
namespace detail {

/// Follows the uses of a match's ops. Besides those, the match holds the
/// wrappers that it looked through and the copies that it tied.
template <class D>
class UseSearch {
public:
  UseSearch(D &dialect, llvm::ArrayRef<mlir::Operation *> listed,
            llvm::ArrayRef<mlir::Value> leaves)
      : dialect(dialect), listed(listed), leaves(leaves),
        inside(listed.begin(), listed.end()) {}

  bool isOnlyUsedInside(mlir::Operation *op) {
    for (mlir::OpOperand &use : op->getUses()) {
      mlir::Operation *user =
          op->getBlock()->findAncestorOpInBlock(*use.getOwner());
      if (inside.contains(use.getOwner()) || (user && inside.contains(user)))
        continue;
      user = use.getOwner();
      if (isOp<m_DimensionSize>(dialect, user))
        continue;
      if (--budget < 0 || user->getNumResults() != 1 || user->use_empty() ||
          llvm::is_contained(leaves, user->getResult(0)) ||
          !(isWrapper(user) || isCopy(user)))
        return false;
      inside.insert(user);
      if (!isOnlyUsedInside(user))
        return false;
    }
    return true;
  }

private:
  bool isWrapper(mlir::Operation *op) {
    return mayBeWrapper(dialect, op) &&
           (onlyMovesElements(dialect, op) || isConvert(dialect, op));
  }

  bool isCopy(mlir::Operation *op) const {
    return llvm::any_of(listed, [&](mlir::Operation *each) {
      return each->getName() == op->getName() &&
             isSameComputation(D::BindingType::rows, soleResult(each),
                               op->getResult(0));
    });
  }

  D &dialect;
  llvm::ArrayRef<mlir::Operation *> listed;
  llvm::ArrayRef<mlir::Value> leaves;
  llvm::SmallPtrSet<mlir::Operation *, 32> inside;
  int budget = 256;
};

struct ExclusiveHead : PlainHead<Kind::Exclusive, "m_Exclusive"> {
  /// One of `listed` that would outlive `roots`, or null.
  template <class D>
  static mlir::Operation *findShared(D &dialect,
                                     llvm::ArrayRef<mlir::Operation *> listed,
                                     llvm::ArrayRef<mlir::Operation *> roots,
                                     llvm::ArrayRef<mlir::Value> leaves) {
    UseSearch search(dialect, listed, leaves);
    for (mlir::Operation *op : listed) {
      const bool isConstant =
          op->getNumOperands() == 0 && op->getNumRegions() == 0 &&
          op->getNumResults() == 1 && findConstant(dialect, op->getResult(0));
      // An op in a matched region goes wherever that region does.
      mlir::Operation *parent = op->getParentOp();
      const bool isHeld = llvm::is_contained(listed, parent) &&
                          !parent->isProperAncestor(roots.back());
      if (!isConstant && !isHeld && op->getBlock() &&
          !llvm::is_contained(roots, op) && !search.isOnlyUsedInside(op))
        return op;
    }
    return nullptr;
  }
};

} // namespace detail

/// Matches `pattern` only if nothing outside the match uses any op of it, the
/// roots and constants aside. Replacing the roots then leaves all of it dead.
/// To ask for a size is no use.
template <PatternLike P>
constexpr detail::Make<detail::ExclusiveHead, P> m_Exclusive(const P &pattern) {
  return {detail::ExclusiveHead(), pattern};
}

/// Erases the ops under `top` that `binding` has and nothing uses. JAX leaves
/// some, and they would keep an `m_Exclusive` from matching.
template <DialectBinding Binding>
void eraseUnusedOps(mlir::Operation *top, const Binding &) {
  const detail::PureOps pure(top->getContext(), Binding::rows);
  const auto isPure = [&](mlir::Operation *op) {
    return mlir::WalkResult(mlir::success(pure.isBound(op)));
  };
  top->walk<mlir::WalkOrder::PostOrder, mlir::ReverseIterator>(
      [&](mlir::Operation *op) {
        if (op != top && op->getNumResults() > 0 && op->use_empty() &&
            !op->walk(isPure).wasInterrupted())
          op->erase();
      });
}

} // namespace dagmatch
