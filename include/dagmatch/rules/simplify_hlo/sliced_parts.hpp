// Has each slice of a concatenation take only the parts that it covers. All
// slices are done at once, since each alone would have to add up all the parts.
#pragma once

#include "dagmatch/rules/simplify_hlo/words.hpp"
#include "dagmatch/support/dimensions.hpp"

namespace dagmatch::packs::simplify_hlo {

/// Rules that copy a list of operands would be quadratic without a limit.
inline constexpr std::size_t maxParts = 256;

/// A slice that needs only the parts from `first` up to `end`.
struct Narrowing {
  mlir::Operation *slice;
  std::size_t first, end;
  /// Its bounds within those parts, and their size along the axis.
  llvm::SmallVector<std::int64_t> low, high;
  std::int64_t size;
};
using Narrowings = std::vector<Narrowing>;

/// A slice goes down one concatenation in each step, so those of a long chain
/// would take quadratically many.
inline bool isDeeplyNested(mlir::Value part) {
  constexpr int maxDepth = 16, partsTried = 8;
  const auto isJoined = [](mlir::Value value) {
    return bool(m_Concatenate().in(dialects::StableHlo).match(value));
  };
  for (int depth = 0; depth < maxDepth && isJoined(part); ++depth) {
    const auto nested =
        part.getDefiningOp()->getOperands().take_front(partsTried);
    const auto found = llvm::find_if(nested, isJoined);
    if (found == nested.end())
      return false;
    part = *found;
  }
  return isJoined(part);
}

/// Where each part begins along `axis`, and then where the last ends. Empty
/// unless the parts have static shapes that add up to `whole`.
inline llvm::SmallVector<std::int64_t>
offsetsOf(mlir::ValueRange parts, mlir::Value whole, std::int64_t axis) {
  auto type = llvm::dyn_cast<mlir::RankedTensorType>(whole.getType());
  if (!type || !type.hasStaticShape() || type.getEncoding() || axis < 0 ||
      axis >= type.getRank())
    return {};
  llvm::SmallVector<std::int64_t> offsets = {0}, sizes(type.getShape());
  for (const mlir::Value part : parts) {
    const auto own = shapeOf(part.getType());
    if (!own || own->size() != sizes.size())
      return {};
    sizes[axis] = (*own)[axis];
    if (sizes[axis] < 0 ||
        sizes[axis] > type.getDimSize(axis) - offsets.back() ||
        part.getType() != type.clone(sizes))
      return {};
    offsets.push_back(offsets.back() + sizes[axis]);
  }
  if (offsets.back() != type.getDimSize(axis))
    return {};
  return offsets;
}

inline Declinable<Narrowings>
findNarrowings(mlir::Value whole, mlir::ValueRange parts, std::int64_t axis) {
  constexpr auto slice =
      m_Slice(_, m_Attr<"start_indices">(low), m_Attr<"limit_indices">(high),
              m_Attr<"strides">());
  const auto offsets = offsetsOf(parts, whole, axis);
  if (offsets.empty())
    return decline("its parts are dynamic, or do not add up to it");
  const std::size_t rank = shapeOf(whole.getType())->size();
  Narrowings found;
  for (mlir::Operation *user : whole.getUsers()) {
    const auto match = slice.in(dialects::StableHlo).match(user);
    if (!match)
      continue;
    const DimensionList starts(match[low]), limits(match[high]);
    if (starts.size() != rank || limits.size() != rank)
      continue;
    auto from = starts.toVector(), to = limits.toVector();
    if (from[axis] < 0 || from[axis] >= to[axis] || to[axis] > offsets.back())
      continue;
    const std::size_t first =
        llvm::upper_bound(offsets, from[axis]) - offsets.begin() - 1;
    const std::size_t end =
        llvm::lower_bound(offsets, to[axis]) - offsets.begin();
    if (end - first == parts.size() || end - first > maxParts ||
        isDeeplyNested(parts[first]))
      continue;
    from[axis] -= offsets[first];
    to[axis] -= offsets[first];
    found.push_back(
        {user, first, end, from, to, offsets[end] - offsets[first]});
  }
  if (found.empty())
    return decline("no slice of it leaves a part out");
  return found;
}

inline void narrowSlices(mlir::PatternRewriter &rewriter, mlir::Operation *root,
                         std::int64_t axis, const Narrowings &narrowings) {
  auto type = llvm::cast<mlir::ShapedType>(root->getResult(0).getType());
  llvm::SmallVector<std::int64_t> sizes(type.getShape());
  for (const Narrowing &each : narrowings) {
    const mlir::ValueRange covered =
        root->getOperands().slice(each.first, each.end - each.first);
    mlir::Value source = covered.front();
    if (covered.size() > 1) {
      sizes[axis] = each.size;
      const mlir::Type joined = type.clone(sizes);
      mlir::OperationState state(root->getLoc(), root->getName(), covered,
                                 joined);
      state.propertiesAttr = rewriter.getDictionaryAttr(
          rewriter.getNamedAttr("dimension", rewriter.getI64IntegerAttr(axis)));
      source = rewriter.create(state)->getResult(0);
    }
    rewriter.modifyOpInPlace(each.slice, [&] {
      each.slice->setOperand(0, source);
      storeAttr(each.slice, "start_indices",
                rewriter.getDenseI64ArrayAttr(each.low));
      storeAttr(each.slice, "limit_indices",
                rewriter.getDenseI64ArrayAttr(each.high));
    });
  }
  if (root->use_empty())
    rewriter.eraseOp(root);
}

} // namespace dagmatch::packs::simplify_hlo
