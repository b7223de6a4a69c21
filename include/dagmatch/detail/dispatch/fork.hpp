// An inner node of the decision tree, at run time. It only rules out, and
// compares nothing: an op of a kind that no rule asks for may take any branch.
// The rule at the leaf makes the exact test.
#pragma once

#include "dagmatch/detail/dispatch/demands.hpp"
#include "dagmatch/detail/support/name_table.hpp"

namespace dagmatch::detail {

struct Fork : Dispatch {
  /// Its fallback is also for where there is no op.
  NameTable<const Dispatch *> branches;
  Path path = 0;

  /// The quickest way to the op at `path`, after that at `previous`.
  static Run *wayTo(Path path, Path previous) {
    const Path prefix = prefixOf(path);
    const unsigned operand = (path >> lastShift(path)) - 1;
    if (operand < 2 && prefix == previous)
      return operand ? step<1, true> : step<0, true>;
    if (operand < 2 && prefix == 0)
      return operand ? step<1, false> : step<0, false>;
    return walk;
  }

private:
  static DAGMATCH_INLINE mlir::Operation *producer(mlir::Operation *user,
                                                   unsigned operand) {
    return LLVM_LIKELY(operand < user->getNumOperands())
               ? ownerOfFirstResult(user->getOperand(operand))
               : nullptr;
  }

  static DAGMATCH_INLINE mlir::LogicalResult follow(const Dispatch &self,
                                                    mlir::Operation *root,
                                                    Driver driver,
                                                    mlir::Operation *op) {
    const auto &fork = static_cast<const Fork &>(self);
    if (LLVM_UNLIKELY(!op))
      return (*fork.branches.fallback())(root, driver, op);
    return (*fork.branches.guess(op->getName().getIdentifier()).value)(
        root, driver, op);
  }

  /// `last` is not null: no rule asks for more under an op that is missing.
  template <unsigned Operand, bool FromLast>
  static mlir::LogicalResult step(const Dispatch &self, mlir::Operation *root,
                                  Driver driver, mlir::Operation *last) {
    return follow(self, root, driver,
                  producer(FromLast ? last : root, Operand));
  }

  static mlir::LogicalResult walk(const Dispatch &self, mlir::Operation *root,
                                  Driver driver, mlir::Operation *) {
    mlir::Operation *op = root;
    for (Path rest = static_cast<const Fork &>(self).path; rest && op;
         rest >>= 3)
      op = producer(op, (rest & 7) - 1);
    return follow(self, root, driver, op);
  }
};

} // namespace dagmatch::detail
