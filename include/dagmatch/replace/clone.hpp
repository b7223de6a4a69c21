// A new op like a matched one, whatever its name is.
#pragma once

#include "dagmatch/detail/replace/moves.hpp"
#include "dagmatch/replace/update.hpp"

#include "mlir/IR/IRMapping.h"

namespace dagmatch {
namespace detail {

class OpClone : public OpCopy {
public:
  /// `source` is null only in a draft that has declined.
  OpClone(Draft &draft, mlir::Operation *source)
      : OpCopy(draft, source ? source : draft.root), source(source) {
    if (!draft.conversion || draft.declined())
      return;
    for (mlir::Value &operand : op.operands)
      operand = draft.converted(operand);
    convertAttributes(op, source);
    if (source->getNumRegions())
      draft.decline("b_Clone converts no region; use b_Op and b_Move");
  }

  mlir::Operation *create() {
    Draft &draft = op.draft;
    draft.checkUsable(op.operands);
    if (draft.declined())
      return nullptr;
    if (op.operands.size() != source->getNumOperands() &&
        !takesAnyNumberOfOperands(source))
      draft.decline("the cloned op does not take that number of operands");
    const bool followsOperands =
        source->hasTrait<mlir::OpTrait::SameOperandsAndResultType>() &&
        !op.operands.empty() &&
        op.operands[0].getType() != source->getOperand(0).getType();
    for (unsigned i = 0; !op.hasResultTypes && i < source->getNumResults(); ++i)
      op.types.push_back(followsOperands
                             ? op.operands[0].getType()
                             : draft.convertedTypeOf(source->getResult(i)));
    std::vector<mlir::Region> regions(source->getNumRegions());
    op.regions = regions.data();
    for (mlir::Region &region : source->getRegions())
      copy(region, op.addRegion());
    return op.create();
  }

private:
  void copy(mlir::Region &region, mlir::Region &target) const {
    allUsesIn(region, [&](mlir::OpOperand &use) {
      if (!region.isAncestor(use.get().getParentRegion()))
        op.draft.checkUsable(use.get());
      return true;
    });
    mlir::IRMapping clones;
    region.cloneInto(&target, clones);
    restoreProperties(clones);
  }

  mlir::Operation *source;
};

struct CloneHead : PlainHead<Kind::Function, "b_Clone", Sort::Value, Sort::Any,
                             Opaque | MayDecline | CopiesAttributes> {
  using Read = NewOp;
  using Clone = OpClone;
};

} // namespace detail

/// A copy of a captured op, with its attributes and regions, but for what these
/// parts say (`b_Operands`, `b_Operand`, `b_Type`, `b_Attr`). If its result
/// must have the type of its operands, it follows them.
template <Replacement Op, Replacement... Parts>
  requires(Op::syntax.sort == detail::Sort::Op &&
           ((Parts::syntax.kind == detail::Kind::BuildPart &&
             !(Parts::syntax.flags & detail::GivesRegion)) &&
            ...))
constexpr detail::Build<detail::CloneHead, Op, Parts...>
b_Clone(Op op, Parts... parts) {
  return {detail::CloneHead(), op, parts...};
}

} // namespace dagmatch
