// Reshapes that merge or split dimensions. A formula does not look through one
// by itself, since its axes mean something else behind it.
#pragma once

#include "dagmatch/detail/graphs/unpack.hpp"
#include "dagmatch/graphs/common_axes.hpp"

namespace dagmatch {
namespace detail {

/// Whether `value` has each element of `frame` once, in the same order.
inline bool isInOrder(AlignedValue value, mlir::Type frame) {
  const auto shape = shapeOf(value.value.getType()), whole = shapeOf(frame);
  if (!shape || !whole || !haveLikeSizes(*shape, *whole))
    return false;
  const auto axes = axesOf(*shape, value.alignment, whole->size());
  return axes && llvm::is_sorted(withoutUnits(*axes));
}

/// The operand of the reshape that gives `value`, or null.
template <class D>
mlir::Value reshapedTo(D &dialect, mlir::Value value) {
  mlir::Operation *op = soleDefinition(value);
  return op && (isOp<m_Reshape>(dialect, op) ||
                isOp<DynamicReshape{}>(dialect, op))
             ? op->getOperand(0)
             : nullptr;
}

/// Moves `value` behind the wrappers that keep its elements in order.
template <class D>
mlir::Value behindIdleWrappers(D &dialect, AlignedValue value) {
  const mlir::Type frame = value.value.getType();
  const AlignedValue source = unwrapAll(dialect, value);
  return source == value || isInOrder(source, frame) ? source.value
                                                     : value.value;
}

/// `value` behind the reshapes that regroup it, with `frame` moved there too.
template <class D>
AlignedValue behindReshapes(D &dialect, AlignedValue value, mlir::Type &frame) {
  const Alignment fresh = Alignment().inModeOf(value.alignment);
  for (int i = 0; i < maxWrappers; ++i) {
    const AlignedValue at = unwrapAll(dialect, value);
    const mlir::Value source = reshapedTo(dialect, at.value);
    if (!source || !isInOrder(at, frame))
      break;
    value = {behindIdleWrappers(dialect, {source, fresh}), fresh};
    frame = value.value.getType();
  }
  return value;
}

struct ReshapedHead : UnpackHead<"m_Reshaped", 1, PerElement> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    parts.values = {behindReshapes(dialect, subject, parts.frame)};
    return true;
  }
};

struct UnmergedHead : UnpackHead<"m_Unmerged", 1> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    mlir::Value value = subject.value;
    for (int i = 0; i < maxWrappers && (value.hasOneUse() || value.use_empty());
         ++i) {
      AlignedValue next = {value, Alignment().inAnyPrecision()};
      if (stepBehind(dialect, next) && isInOrder(next, value.getType()))
        value = next.value;
      else if (const mlir::Value source = reshapedTo(dialect, value);
               source && isFiner(source, value))
        value = source;
      else
        break;
    }
    parts.values = {{value, {}}};
    return true;
  }

  static bool isFiner(mlir::Value source, mlir::Value merged) {
    const auto fine = shapeOf(source.getType()),
               coarse = shapeOf(merged.getType());
    const auto common =
        fine && coarse ? CommonAxes::of({*fine, *coarse}) : std::nullopt;
    return common && haveLikeSizes(common->sizes(), *fine);
  }
};

} // namespace detail

/// `term` of a formula, behind any reshapes that merge or split dimensions, or
/// none. Behind one, axes are those of its operand: `m_FormulaShape` tells
/// their sizes, and `CommonAxes` relates them to the others. Only a name that
/// stands on one side can be tied.
template <PatternLike P>
constexpr detail::Make<detail::ReshapedHead, P> m_Reshaped(const P &term) {
  return {detail::ReshapedHead(), term};
}

/// `source`, behind the reshapes that merge its dimensions and the wrappers
/// that keep its elements in order, as far as each has one use.
template <PatternLike P>
constexpr detail::Make<detail::UnmergedHead, P> m_Unmerged(const P &source) {
  return {detail::UnmergedHead(), source};
}

} // namespace dagmatch
