// What the heads of `Kind::Unpack` have in common.
#pragma once

#include "dagmatch/detail/graphs/executors.hpp"

namespace dagmatch::detail {

using Axes = llvm::SmallVector<std::int64_t>;
using Shape = llvm::ArrayRef<std::int64_t>;

/// A head with `Values` children that match values, and then any that match
/// attributes. It has `unpack<Dialect>(dialect, subject, parts)`. With
/// `PerElement`, its values stay inside the formula.
/// `Own` are the meanings that its op may have.
template <Name Label, int Values, unsigned Flags = 0, auto... Own>
struct UnpackHead {
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Unpack,
             .sort = Sort::Value,
             .inner = Values ? Sort::Value : Sort::Attribute,
             .label = Label.text,
             .flags = Flags,
             .maxOperands = Values,
             .meanings = {Own.info.name...}});
};

/// The first op at or behind `value` that `isWanted`, with `value` moved there.
/// Without `looksThrough`, only the op of `value` itself is asked.
template <class D>
mlir::Operation *findBehind(D &dialect, AlignedValue &value, bool looksThrough,
                            const auto &isWanted) {
  AlignedValue at = value;
  for (int i = 0; i < maxWrappers; ++i) {
    if (mlir::Operation *op = soleDefinition(at.value); op && isWanted(op)) {
      value = at;
      return op;
    }
    if (!looksThrough || !stepBehind(dialect, at))
      break;
  }
  return nullptr;
}

/// Whether `op` has meaning `M` and that many operands, none of them null.
template <auto M, class D>
bool isOp(D &dialect, mlir::Operation *op) {
  if (op->getNumOperands() != M.info.minOperands ||
      !Spellings<D, M>::holds(dialect, op))
    return false;
  return llvm::all_of(op->getOpOperands(), [](mlir::OpOperand &use) {
    return use.get() != nullptr;
  });
}

/// For each dimension of `shape`, the axis of a frame of that rank along which
/// it runs, or -1 if its size is 1. Nothing if one lies outside the frame.
inline std::optional<Axes> axesOf(Shape shape, Alignment alignment,
                                  std::size_t rank) {
  Axes axes(shape.size(), -1);
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const unsigned fromLast = alignment[shape.size() - 1 - i];
    if (shape[i] != 1 && fromLast >= rank)
      return std::nullopt;
    axes[i] =
        shape[i] == 1 ? -1 : static_cast<std::int64_t>(rank - 1 - fromLast);
  }
  return axes;
}

/// Whether one shape is the other, transposed, and not broadcast.
inline bool haveLikeSizes(Shape a, Shape b) {
  return a.size() - llvm::count(a, 1) == b.size() - llvm::count(b, 1);
}

/// `axes` without its -1s, as a pattern gets them.
inline Axes withoutUnits(Axes axes) {
  llvm::erase(axes, -1);
  return axes;
}

/// The distinct axes that `attribute` lists, in order, if all are below `rank`.
inline std::optional<Axes> sortedAxes(mlir::Attribute attribute,
                                      std::size_t rank) {
  const DimensionList listed(attribute);
  if (!listed || listed.size() > rank)
    return std::nullopt;
  Axes axes;
  for (std::size_t i = 0; i < listed.size(); ++i)
    axes.push_back(listed[i]);
  llvm::sort(axes);
  if (!axes.empty() &&
      (axes.front() < 0 || axes.back() >= std::int64_t(rank) ||
       std::adjacent_find(axes.begin(), axes.end()) != axes.end()))
    return std::nullopt;
  return axes;
}

} // namespace dagmatch::detail
