// HLO's `dot_general` in terms of a formula's axes. `einsum` may put either
// operand first, and transposes the result as it needs.
#pragma once

#include "dagmatch/dialects/hlo_meanings.hpp"
#include "dagmatch/graphs/spellings.hpp"
#include "dagmatch/support/attribute_fields.hpp"

namespace dagmatch {
namespace detail {

/// A `dot_general` as `einsum` writes it. The indices below `rank` are the
/// dimensions of the result, and those from there on are summed.
struct Einsum {
  struct Operand {
    mlir::Value value;
    Shape shape;
    Axes indices;
  };

  static std::optional<Einsum> of(mlir::Operation *dot, bool swapped) {
    const auto axes = parseDotAxes(findAttr(dot, "dot_dimension_numbers"));
    const auto result = shapeOf(dot->getResult(0).getType());
    if (!axes || !result || axes->lhsBatch.size() != axes->rhsBatch.size() ||
        axes->lhsSummed.size() != axes->rhsSummed.size())
      return std::nullopt;
    Einsum einsum{*result, std::ssize(*result)};
    std::int64_t next = std::ssize(axes->lhsBatch);
    if (!einsum.read(einsum.a, dot->getOperand(0), axes->lhsBatch,
                     axes->lhsSummed, next) ||
        !einsum.read(einsum.b, dot->getOperand(1), axes->rhsBatch,
                     axes->rhsSummed, next) ||
        next != einsum.rank)
      return std::nullopt;
    if (swapped)
      std::swap(einsum.a, einsum.b);
    return einsum;
  }

  Shape result;
  std::int64_t rank = 0;
  Operand a = {}, b = {};

private:
  bool read(Operand &operand, mlir::Value value, const Axes &batch,
            const Axes &summed, std::int64_t &next) const {
    const auto shape = shapeOf(value.getType());
    if (!shape || shape->size() > Alignment::maxRank)
      return false;
    operand = {value, *shape, Axes(shape->size(), -1)};
    for (const auto &[list, first] :
         {std::pair(&batch, std::int64_t{0}), {&summed, rank}})
      for (std::int64_t index = first; const std::int64_t axis : *list)
        if (axis < 0 || axis >= std::ssize(*shape) ||
            std::exchange(operand.indices[axis], index++) >= 0)
          return false;
    for (std::int64_t &index : operand.indices)
      index = index < 0 ? next++ : index;
    return true;
  }
};

/// `axisOf` each of `indices`, but for those whose size is 1.
inline Axes renamed(Shape shape, const auto &indices, const auto &axisOf) {
  Axes axes;
  for (const auto [size, index] : llvm::zip(shape, indices))
    if (size != 1)
      axes.push_back(axisOf(index));
  return axes;
}

template <class D>
mlir::Operation *findDot(D &dialect, AlignedValue &subject, bool looksThrough) {
  return findBehind(dialect, subject, looksThrough, [&](mlir::Operation *op) {
    return isOp<m_DotGeneral>(dialect, op);
  });
}

inline constexpr const char *isMalformedDot =
    "its axes or shapes are malformed";

/// The formula is that of the result, which has `alignment`.
inline Verdict unpackDot(mlir::Operation *dot, Alignment alignment,
                         bool swapped, Unpacked &parts) {
  parts.ops = {dot};
  const auto einsum = Einsum::of(dot, swapped);
  const auto frame = shapeOf(parts.frame);
  const auto axes = einsum && frame
                        ? axesOf(einsum->result, alignment, frame->size())
                        : std::nullopt;
  if (!axes)
    return decline(isMalformedDot);
  if (!haveLikeSizes(einsum->result, *frame))
    return decline("its result is broadcast");
  const auto axisOf = [&](std::int64_t index) {
    return index < einsum->rank ? (*axes)[index]
                                : index - einsum->rank + std::ssize(*frame);
  };
  const Axes first = renamed(einsum->a.shape, einsum->a.indices, axisOf);
  const Axes second = renamed(einsum->b.shape, einsum->b.indices, axisOf);
  Axes own = second;
  llvm::erase_if(
      own, [&](std::int64_t axis) { return llvm::is_contained(first, axis); });
  llvm::sort(own);
  parts.values = {{einsum->a.value, {}}, {einsum->b.value, {}}};
  parts.lists = {own, first, second};
  return true;
}

/// The formula is that of `weights`, which lie behind the first operand.
inline Verdict unpackWeightedSum(mlir::Operation *dot, AlignedValue weights,
                                 bool swapped, Unpacked &parts) {
  const auto einsum = Einsum::of(dot, swapped);
  const auto frame = shapeOf(weights.value.getType());
  const auto dimensions = einsum && frame ? axesOf(*frame, weights.alignment,
                                                   einsum->a.shape.size())
                                          : std::nullopt;
  if (!dimensions)
    return decline(isMalformedDot);
  if (!haveLikeSizes(einsum->a.shape, *frame))
    return decline("the weights are broadcast");
  // The index of each axis: those of the weights, then those of the values.
  Axes indices, summed;
  for (const std::int64_t dimension : *dimensions) {
    indices.push_back(dimension < 0 ? -1 : einsum->a.indices[dimension]);
    if (indices.back() >= einsum->rank)
      summed.push_back(std::ssize(indices) - 1);
  }
  const auto axisOf = [&](std::int64_t index) {
    if (!llvm::is_contained(indices, index))
      indices.push_back(index);
    return llvm::find(indices, index) - indices.begin();
  };
  const Axes values = renamed(einsum->b.shape, einsum->b.indices, axisOf);
  const Axes result = renamed(einsum->result, llvm::seq(einsum->rank), axisOf);
  parts.values = {{weights.value, {}}, {einsum->b.value, {}}};
  parts.lists = {summed, values, result};
  return true;
}

/// Flax multiplies the weights by a mask of heads, which is all ones unless one
/// is given. As an `einsum` that is a `dot_general` which only transposes.
template <class D>
AlignedValue behindOnes(D &dialect, AlignedValue value, Unpacked &parts) {
  mlir::Operation *dot = soleDefinition(value.value);
  if (!dot || !isOp<m_DotGeneral>(dialect, dot) ||
      !isWorkingFloat(value.value.getType()))
    return value;
  for (const bool swapped : {false, true}) {
    const auto factor =
        Calculator<D>::valueOf(dialect, dot->getOperand(swapped));
    const auto einsum =
        factor && factor->value == 1 ? Einsum::of(dot, swapped) : std::nullopt;
    if (!einsum || std::ssize(einsum->b.shape) != einsum->rank ||
        llvm::is_contained(einsum->b.indices, einsum->rank))
      continue;
    const auto behind = value.alignment.behindBroadcast(
        einsum->b.shape, einsum->result,
        mlir::DenseI64ArrayAttr::get(dot->getContext(), einsum->b.indices));
    if (!behind)
      continue;
    parts.ops.push_back(dot);
    return unwrapAll(dialect,
                     {einsum->b.value, behind->inModeOf(value.alignment)});
  }
  return value;
}

/// `First` is the operand of the op that the first child matches.
template <Name Label, int First>
inline constexpr NodeInfo describeDot = [] {
  NodeInfo info = UnpackHead<Label, 2, 0, m_DotGeneral>::info;
  info.index = First;
  return keyed(info);
}();

template <int First>
struct DotOfHead {
  static constexpr NodeInfo info = describeDot<"m_DotOf", First>;
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    mlir::Operation *dot = findDot(dialect, subject, parts.inFormula);
    return dot ? unpackDot(dot, subject.alignment, First, parts)
               : Verdict(false);
  }
};

template <int First>
struct WeightedSumHead {
  static constexpr NodeInfo info = describeDot<"m_WeightedSum", First>;
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    mlir::Operation *dot = subject.alignment.isDirect()
                               ? findDot(dialect, subject, false)
                               : nullptr;
    if (!dot)
      return false;
    parts.ops = {dot};
    const AlignedValue weights = {dot->getOperand(First),
                                  Alignment().inAnyPrecision()};
    const AlignedValue source =
        behindOnes(dialect, unwrapAll(dialect, weights), parts);
    // Most products are of an argument, whose axes are not worth parsing.
    return source.value.getDefiningOp()
               ? unpackWeightedSum(dot, source, First, parts)
               : Verdict(false);
  }
};

template <template <int> class Head>
inline constexpr auto inEitherOrder = [](const auto &...children) {
  return m_AnyOf(Combinator<Head<0>>()(children...),
                 Combinator<Head<1>>()(children...));
};

} // namespace detail

// Each list below is a `DenseI64ArrayAttr` with an axis of the formula for each
// dimension of a tensor, those of size 1 left out. A dimension that the formula
// does not have gets a number past its rank.

/// A `dot_general` of `a` and `b`, in either order. `ownAxes` are those along
/// which only `b` runs.
constexpr auto m_DotOf(const PatternLike auto &a, const PatternLike auto &b,
                       const PatternLike auto &ownAxes,
                       const PatternLike auto &aAxes,
                       const PatternLike auto &bAxes) {
  return detail::abbreviated<detail::inEitherOrder<detail::DotOfHead>>(
      a, b, ownAxes, aAxes, bAxes);
}

/// A `dot_general` of `weights` and `values`, in either order, that sums over
/// `axes`. The weights are a formula in any precision, with at least one op,
/// and may be transposed, also by a `dot_general` with ones.
constexpr auto m_WeightedSum(const PatternLike auto &weights,
                             const PatternLike auto &values,
                             const PatternLike auto &axes,
                             const PatternLike auto &valueAxes,
                             const PatternLike auto &resultAxes) {
  return detail::abbreviated<detail::inEitherOrder<detail::WeightedSumHead>>(
      detail::inAnyPrecision(weights), values, axes, valueAxes, resultAxes);
}

} // namespace dagmatch
