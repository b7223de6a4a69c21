// A layer norm as PyTorch's exporters write it: a batch norm in training, in
// which each row is a feature.
#pragma once

#include "dagmatch/graphs/computed.hpp"
#include "dagmatch/graphs/reshapes.hpp"

namespace dagmatch {
namespace detail {

struct StandardizedHead : UnpackHead<"m_Standardized", 1> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    const auto isNorm = [&](mlir::Operation *op) {
      return op && isOp<m_BatchNormTraining>(dialect, op);
    };
    if (!isNorm(ownerOfFirstResult(subject.value)) &&
        !mayLieBehind(dialect, subject.value, isNorm))
      return false;
    const mlir::Type frame = parts.frame;
    mlir::Type reshaped = frame;
    const AlignedValue result =
        unwrapAll(dialect, behindReshapes(dialect, subject, reshaped));
    mlir::Operation *op = ownerOfFirstResult(result.value);
    if (!isNorm(op))
      return false;
    parts.ops = {op};
    const auto is = [&](unsigned operand, double wanted) {
      const auto number =
          Calculator<D>::valueOf(dialect, op->getOperand(operand));
      return number && number->value == wanted;
    };
    auto epsilon = findAttr<mlir::FloatAttr>(op, "epsilon");
    if (!epsilon || !is(1, 1) || !is(2, 0))
      return decline("it has a scale or an offset of its own");
    const auto axes =
        isInOrder(result, reshaped) ? axesOfRows(op, frame) : std::nullopt;
    if (!axes)
      return decline("its features are not the rows of the result");
    parts.values = {{inputOf(dialect, op, frame), {}}};
    parts.attributes = {
        mlir::DenseI64ArrayAttr::get(op->getContext(), *axes),
        asAttribute(subject.value, {epsilon.getValueAsDouble()})};
    return true;
  }

  /// The last axes of `frame`, which hold the elements of one feature.
  static std::optional<Axes> axesOfRows(mlir::Operation *op, mlir::Type frame) {
    auto feature = findAttr<mlir::IntegerAttr>(op, "feature_index");
    const auto shape = shapeOf(op->getOperand(0).getType()),
               whole = shapeOf(frame);
    const std::uint64_t index =
        feature ? feature.getValue().getLimitedValue() : -1;
    if (!shape || !whole || index >= shape->size() ||
        op->getOperand(0).getType() != op->getResult(0).getType() ||
        !haveLikeSizes(shape->take_front(index), {}) ||
        !elementCountOf(op->getOperand(0).getType()) || !elementCountOf(frame))
      return std::nullopt;
    std::int64_t rows = 1;
    Axes axes;
    for (const auto [axis, size] : llvm::enumerate(*whole))
      if (rows != (*shape)[index])
        rows *= size;
      else if (size != 1)
        axes.push_back(static_cast<std::int64_t>(axis));
    return axes.empty() ? std::nullopt : std::optional(axes);
  }

  /// Behind its reshape and its upcast, as far as it has those.
  template <class D>
  static mlir::Value inputOf(D &dialect, mlir::Operation *op,
                             mlir::Type frame) {
    mlir::Value input = behindUpcasts(dialect, op->getOperand(0));
    if (const mlir::Value source = reshapedTo(dialect, input);
        source && shapeOf(source.getType()) == shapeOf(frame))
      input = behindUpcasts(dialect, source);
    return input;
  }
};

} // namespace detail

/// A `batch_norm_training` with no scale or offset that standardizes each row
/// of the formula, over its last `axes`. `input` has the formula's elements in
/// order, and may have another shape. `epsilon` matches an f64 `FloatAttr`.
template <PatternLike P, PatternLike A, PatternLike E>
constexpr detail::Make<detail::StandardizedHead, P, A, E>
m_Standardized(const P &input, const A &axes, const E &epsilon) {
  return {detail::StandardizedHead(), input, axes, epsilon};
}

} // namespace dagmatch
