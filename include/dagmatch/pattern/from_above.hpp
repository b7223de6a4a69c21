// The values that a region uses and does not define.
#pragma once

#include "dagmatch/detail/pattern/quantifier.hpp"
#include "dagmatch/detail/support/preorder.hpp"

namespace dagmatch {
namespace detail {

/// Walks the uses, at any depth of a region, of values from outside it.
class FromAboveCursor {
public:
  static constexpr Sort from = Sort::Region, to = Sort::Value;
  static Option first(mlir::Region *region) {
    return seek(region, firstOpIn(*region), 0);
  }
  static Option next(mlir::Region *region, Option option) {
    auto *use = addressIn<mlir::OpOperand>(option);
    return seek(region, use->getOwner(), use->getOperandNumber() + 1);
  }
  static mlir::Value item(mlir::Region *, Option option) {
    return addressIn<mlir::OpOperand>(option)->get();
  }

private:
  static Option seek(mlir::Region *region, mlir::Operation *op,
                     unsigned operand) {
    for (; op && region->isAncestor(op->getParentRegion());
         op = nextInPreorder(op, region->getParentOp()), operand = 0)
      for (mlir::OpOperand &use : op->getOpOperands().drop_front(operand))
        if (use.get() && !region->isAncestor(use.get().getParentRegion()))
          return optionAt(&use);
    return 0;
  }
};

struct OutsideHead : PlainHead<Kind::Test, "m_DefinedOutside", Sort::Value> {
  static bool test(mlir::Value value, mlir::Operation *op) {
    mlir::Block *block = value.getParentBlock();
    mlir::Operation *owner = block ? block->getParentOp() : nullptr;
    return op && !(owner && op->isAncestor(owner));
  }
};

} // namespace detail

/// A region that uses some matching value from above.
inline constexpr detail::Some<"m_SomeFromAbove", detail::FromAboveCursor>
    m_SomeFromAbove{};
/// A region whose values from above all match.
inline constexpr detail::Every<"m_EveryFromAbove", detail::FromAboveCursor>
    m_EveryFromAbove{};

/// A value that is defined outside the regions of `op`: a capture, or `rootOp`.
template <PatternLike Op>
  requires std::convertible_to<detail::Read<Op>, mlir::Operation *>
constexpr detail::Make<detail::OutsideHead, Op> m_DefinedOutside(const Op &op) {
  return {detail::OutsideHead(), op};
}

} // namespace dagmatch
