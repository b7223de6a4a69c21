// Replacement expressions that build, move or inline regions.
#pragma once

#include "dagmatch/pattern/regions.hpp"
#include "dagmatch/replace/builders.hpp"

namespace dagmatch {
namespace detail {

/// What `b_Move` and `b_Inline` share.
template <class Kind>
struct RegionMove : Move {
  /// Adds a `Kind` of move to `draft`; null if it may not take `region`. Blocks
  /// that anything but the root owns would be missed by their owner.
  static Kind *add(Draft &draft, mlir::Region *region) {
    if (!region || !draft.root->isAncestor(region->getParentOp()))
      draft.decline("only a region under the root can be moved");
    for (Move *other = draft.moves; region && other; other = other->earlier)
      if (other->source->isAncestor(region) ||
          region->isAncestor(other->source))
        draft.decline("a region can be moved only once");
    if (draft.declined())
      return nullptr;
    // Declines if the signature of a block cannot be converted.
    for (mlir::Block &block : *region)
      for (const mlir::Value argument : block.getArguments())
        draft.current(argument.getType());
    auto *move = new Kind;
    move->source = region;
    move->earlier = std::exchange(draft.moves, move);
    return draft.declined() ? nullptr : move;
  }

  /// A region deeper in the root may use the values of the regions around it.
  void check(Draft &draft) const override {
    if (source->getParentOp() == draft.root)
      return;
    source->walk([&](mlir::Operation *op) {
      for (mlir::Value operand : op->getOperands())
        if (operand && draft.diesWithRoot(operand) &&
            !source->isAncestor(operand.getParentRegion()))
          draft.decline(
              "a moved region would use a value from inside the root");
    });
  }
};

template <class Unused = void>
struct IntoNewOp final : RegionMove<IntoNewOp<Unused>> {
  void run(Draft &draft, mlir::RewriterBase &rewriter) const override {
    mlir::Region &target = this->taker->getRegion(index);
    rewriter.inlineRegionBefore(*this->source, target, target.end());
    if (draft.conversion)
      draft.conversion->convertSignatures(target);
  }
  unsigned index = 0;
};

template <class Unused = void>
struct IntoBlock final : RegionMove<IntoBlock<Unused>> {
  void run(Draft &, mlir::RewriterBase &rewriter) const override {
    mlir::Operation *terminator = &this->inlined->back();
    rewriter.inlineBlockBefore(this->inlined, into,
                               after ? ++after->getIterator() : into->begin(),
                               arguments);
    rewriter.eraseOp(terminator);
  }
  mlir::Block *into = nullptr;
  mlir::Operation *after = nullptr;
  llvm::SmallVector<mlir::Value> arguments;
};

struct RegionPart : PartHead<"b_Region", "", 0, Sort::Block> {
  static void addTo(OpDraft &op, const auto &evaluate, const auto &arguments,
                    const auto &...body) {
    llvm::SmallVector<mlir::Type> types;
    appendTypes(op.draft, types, evaluate.asValues(arguments));
    if (op.draft.declined())
      return;
    mlir::ImplicitLocOpBuilder &builder = op.draft.builder;
    const mlir::OpBuilder::InsertionGuard outside(builder);
    builder.createBlock(
        op.state.addRegion(), {}, types,
        llvm::SmallVector<mlir::Location>(types.size(), builder.getLoc()));
    (evaluate(body), ...);
  }
};

struct MovePart : PartHead<"b_Move"> {
  static void addTo(OpDraft &op, const auto &evaluate, const auto &source) {
    if (auto *move = IntoNewOp<>::add(op.draft, evaluate(source))) {
      move->takerState = &op.state;
      move->index = op.state.regions.size();
    }
    op.state.addRegion();
  }
};

struct ArgsHead : PlainHead<Kind::Function, "b_Args", Sort::Values> {
  using Read = mlir::ValueRange;
  static Read evaluate(Draft &draft) {
    return draft.builder.getInsertionBlock()->getArguments();
  }
};

template <int Index>
struct ArgHead {
  using Read = mlir::Value;
  static constexpr NodeInfo info = keyed({.kind = Kind::Function,
                                          .sort = Sort::Value,
                                          .label = "b_Arg",
                                          .index = Index});
  static Read evaluate(Draft &draft) {
    const mlir::ValueRange arguments = ArgsHead::evaluate(draft);
    if (Index < arguments.size())
      return arguments[Index];
    draft.decline("the new block has no such argument");
    return {};
  }
};

struct InlineHead : PlainHead<Kind::Function, "b_Inline", Sort::Values,
                              Sort::Any, MayDecline> {
  using Read = llvm::SmallVector<mlir::Value>;
  static constexpr bool takesValues = true;

  static Read evaluate(Draft &draft, mlir::Block *block, const auto &...given) {
    return inlineBlock(draft, block,
                       ValuesBuildHead::evaluate(draft, given...));
  }

  DAGMATCH_ON_DEMAND
  static Read inlineBlock(Draft &draft, mlir::Block *block, Read arguments) {
    auto *move = IntoBlock<>::add(draft, block->getParent());
    if (!move)
      return {};
    mlir::Operation *terminator = terminatorOf(block);
    if (!terminator || !block->getParent()->hasOneBlock() ||
        terminator->getNumSuccessors() != 0 || !terminator->use_empty() ||
        llvm::is_contained(arguments, mlir::Value()) ||
        !llvm::equal(block->getArgumentTypes(),
                     mlir::ValueRange(arguments).getTypes())) {
      draft.decline("the block does not end in a yield, or takes other values");
      return {};
    }
    for (const mlir::Value argument : arguments)
      draft.checkUsable(argument);
    Read results = terminator->getOperands();
    for (mlir::Value &result : results)
      if (auto argument =
              llvm::dyn_cast_if_present<mlir::BlockArgument>(result);
          argument && argument.getOwner() == block)
        result = arguments[argument.getArgNumber()];

    move->inlined = block;
    move->arguments = std::move(arguments);
    // It goes after the ops built so far, wherever those end up.
    move->into = draft.builder.getInsertionBlock();
    move->after = move->into->empty() ? nullptr : &move->into->back();
    if (move->into == &draft.scratch) {
      move->into = draft.root->getBlock();
      move->after = move->after ? move->after : draft.root->getPrevNode();
    }
    return results;
  }
};

} // namespace detail

/// Part: a new region of one block. Its arguments have these types, or the
/// types of these values, and `body` is built in it, terminator last.
template <class Arguments, class... Body>
constexpr detail::Build<detail::RegionPart, Arguments, Body...>
b_Region(Arguments arguments, Body... body) {
  return {detail::RegionPart(), detail::asArgument(arguments),
          detail::asArgument(body)...};
}

/// The arguments of the innermost `b_Region`, or one of them.
inline constexpr detail::Builder<detail::ArgsHead> b_Args{};
template <unsigned Index>
inline constexpr detail::Builder<detail::ArgHead<Index>> b_Arg{};

/// Part: a region that takes the blocks of a captured one under the root.
template <Replacement Region>
  requires std::same_as<detail::Read<Region>, mlir::Region *>
constexpr detail::Build<detail::MovePart, Region> b_Move(Region region) {
  return {detail::MovePart(), region};
}

/// Moves the body of a captured block under the root here, with `arguments`
/// for its own, and gives the values that it yields.
template <Replacement Block, class... Arguments>
  requires std::same_as<detail::Read<Block>, mlir::Block *>
constexpr detail::Build<detail::InlineHead, Block, Arguments...>
b_Inline(Block block, Arguments... arguments) {
  return {detail::InlineHead(), block, detail::asArgument(arguments)...};
}

} // namespace dagmatch
