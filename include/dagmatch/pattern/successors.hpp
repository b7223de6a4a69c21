// The successors of a branch, and what it passes to them. Include this header
// on its own.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

namespace dagmatch {
namespace detail {

template <int Index>
struct SuccessorHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Project,
                                          .sort = Sort::Clause,
                                          .inner = Sort::Block,
                                          .label = "m_Successor",
                                          .index = Index});
  static mlir::Block *project(mlir::Operation *op) {
    return Index < op->getNumSuccessors() ? op->getSuccessor(Index) : nullptr;
  }
};

template <int Index>
struct SuccessorOperandsHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::List,
                                          .sort = Sort::Clause,
                                          .inner = Sort::Value,
                                          .label = "m_SuccessorOperands",
                                          .index = Index});
  static std::optional<mlir::ValueRange> list(mlir::Operation *op) {
    auto branch = op->isRegistered()
                      ? llvm::dyn_cast<mlir::BranchOpInterface>(op)
                      : nullptr;
    if (!branch || Index >= op->getNumSuccessors())
      return std::nullopt;
    return mlir::ValueRange(
        branch.getSuccessorOperands(Index).getForwardedOperands());
  }
};

} // namespace detail

/// Clause: successor `Index` of the op matches every block pattern.
template <unsigned Index>
inline constexpr detail::Combinator<detail::SuccessorHead<Index>> m_Successor{};

/// Clause: the op, a `BranchOpInterface`, passes exactly these values to
/// successor `Index`.
template <unsigned Index>
inline constexpr detail::Combinator<detail::SuccessorOperandsHead<Index>>
    m_SuccessorOperands{};

} // namespace dagmatch
