// Replacement expressions that build, move or inline regions.
#pragma once

#include "dagmatch/detail/replace/moves.hpp"
#include "dagmatch/pattern/regions.hpp"
#include "dagmatch/replace/builders.hpp"

namespace dagmatch {
namespace detail {

struct RegionPart : PartHead<"b_Region", "", GivesRegion, Sort::Block> {
  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &arguments,
                    const auto &...body) {
    Draft &draft = op.draft;
    llvm::SmallVector<mlir::Type> types;
    appendTypes(draft, types, evaluate.asTypes(arguments));
    if (draft.declined())
      return;
    mlir::Block &block = op.addRegion().emplaceBlock();
    for (const mlir::Type type : types)
      block.addArgument(type, draft.location());
    mlir::Block *outside = std::exchange(draft.innerBlock, &block);
    (evaluate(body), ...);
    draft.innerBlock = outside;
    if (draft.moves)
      for (Move &move : draft.moves->list)
        move.isInScope &= move.into != &block;
  }
};

struct MovePart : PartHead<"b_Move", "", GivesRegion | MovesRegion> {
  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &source) {
    if (Move *move = addMove(op.draft, evaluate(source))) {
      move->takerDraft = &op;
      move->region = op.regionCount;
    }
    op.addRegion();
  }
};

struct ArgsHead : PlainHead<Kind::Function, "b_Args", Sort::Values> {
  using Read = mlir::ValueRange;
  static Read evaluate(Draft &draft) {
    return draft.insertionBlock().getArguments();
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
                              Sort::Any, MayDecline | MovesRegion> {
  using Read = llvm::SmallVector<mlir::Value>;
  static constexpr bool takesValues = true;

  static Read evaluate(Draft &draft, mlir::Block *block, const auto &...given) {
    return inlineBlock(draft, block,
                       ValuesBuildHead::evaluate(draft, given...));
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
