// Regions, blocks, and the ops around an op. Where a region is offered, a block
// pattern matches its only block. A block's *body* is its ops without the
// terminator; the last op counts as one if it is, or if it is unregistered.
#pragma once

#include "dagmatch/pattern/ranges.hpp"

namespace dagmatch {
namespace detail {

template <int Index>
struct RegionHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Project,
                                          .sort = Sort::Clause,
                                          .inner = Sort::Region,
                                          .label = "m_Region",
                                          .flags = SelectsRegion,
                                          .index = Index});
  static mlir::Region *project(mlir::Operation *op) {
    return Index < op->getNumRegions() ? &op->getRegion(Index) : nullptr;
  }
};

inline constexpr auto terminatorOf = [](mlir::Block *block) {
  const bool ends = !block->empty() &&
                    block->back().mightHaveTrait<mlir::OpTrait::IsTerminator>();
  return ends ? &block->back() : nullptr;
};

inline constexpr auto argumentsOf = [](mlir::Block *block) -> mlir::ValueRange {
  return block->getArguments();
};

inline constexpr auto yieldsOf =
    [](mlir::Block *block) -> std::optional<mlir::ValueRange> {
  if (mlir::Operation *terminator = terminatorOf(block))
    return mlir::ValueRange(terminator->getOperands());
  return std::nullopt;
};

inline constexpr auto wrappedOp = [](mlir::Block *block) -> mlir::Operation * {
  mlir::Operation *terminator = terminatorOf(block);
  if (!terminator || terminator->getPrevNode() != &block->front())
    return nullptr;
  mlir::Operation *op = &block->front();
  return llvm::equal(op->getResults(), terminator->getOperands()) ? op
                                                                  : nullptr;
};

inline constexpr auto parentOf = [](mlir::Operation *op) {
  return op->getParentOp();
};

struct RegionCursor {
  static constexpr Sort from = Sort::Clause, to = Sort::Region;
  static Option first(mlir::Operation *op) { return next(op, 0); }
  static Option next(mlir::Operation *op, Option option) {
    return option < op->getNumRegions() ? option + 1 : 0;
  }
  static mlir::Region *item(mlir::Operation *op, Option option) {
    return &op->getRegion(option - 1);
  }
};

struct BodyCursor {
  static constexpr Sort from = Sort::Block, to = Sort::Op;
  static Option first(mlir::Block *block) {
    return block->empty() ? 0 : inBody(block, &block->front());
  }
  static Option next(mlir::Block *block, Option option) {
    return inBody(block, item(block, option)->getNextNode());
  }
  static mlir::Operation *item(mlir::Block *, Option option) {
    return addressIn<mlir::Operation>(option);
  }
  static Option inBody(mlir::Block *block, mlir::Operation *op) {
    return op == &block->back() && terminatorOf(block) ? 0 : optionAt(op);
  }
};

struct OpsHead : PlainHead<Kind::Sequence, "m_Ops", Sort::Block, Sort::Op>,
                 BodyCursor {};

struct AncestorCursor {
  static constexpr Sort from = Sort::Clause, to = Sort::Op;
  static Option first(mlir::Operation *op) { return optionAt(parentOf(op)); }
  static Option next(mlir::Operation *op, Option option) {
    return first(item(op, option));
  }
  static mlir::Operation *item(mlir::Operation *, Option option) {
    return addressIn<mlir::Operation>(option);
  }
};

} // namespace detail

/// Clause: region `Index` of the op matches every pattern.
template <unsigned Index = 0, PatternLike... Patterns>
constexpr detail::Make<detail::RegionHead<Index>, Patterns...>
m_Region(const Patterns &...patterns) {
  return {detail::RegionHead<Index>(), patterns...};
}

/// Clause: every region of the op matches.
inline constexpr detail::Every<"m_EveryRegion", detail::RegionCursor>
    m_EveryRegion{};

/// A block with exactly these arguments.
inline constexpr detail::Combinator<
    detail::ListHead<"m_Args", detail::Sort::Block, detail::argumentsOf>>
    m_Args{};

/// A block whose terminator has exactly these operands.
inline constexpr detail::Combinator<
    detail::ListHead<"m_Yields", detail::Sort::Block, detail::yieldsOf>>
    m_Yields{};

/// A block whose terminator matches.
inline constexpr detail::Projection<"m_Terminator", detail::Sort::Block,
                                    detail::Sort::Op, detail::terminatorOf>
    m_Terminator{};

/// A block whose body is exactly these ops, in this order.
inline constexpr detail::Combinator<detail::OpsHead> m_Ops{};

/// A block whose body is one matching op, and that yields just its results.
inline constexpr detail::Projection<"m_Wraps", detail::Sort::Block,
                                    detail::Sort::Op, detail::wrappedOp>
    m_Wraps{};

/// A block in whose body some op matches.
inline constexpr detail::Some<"m_SomeOp", detail::BodyCursor> m_SomeOp{};
/// A block in whose body every op matches.
inline constexpr detail::Every<"m_EveryOp", detail::BodyCursor> m_EveryOp{};

/// Clause: the op that holds this one matches.
inline constexpr detail::Projection<"m_Parent", detail::Sort::Clause,
                                    detail::Sort::Op, detail::parentOf>
    m_Parent{};

/// Clause: some op around this one matches. The nearest is tried first.
inline constexpr detail::Some<"m_Ancestor", detail::AncestorCursor>
    m_Ancestor{};

} // namespace dagmatch
