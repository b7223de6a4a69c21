// Dimensions by name, and the axes along which a broadcast value runs.
#pragma once

#include "dagmatch/detail/graphs/unpack.hpp"
#include "dagmatch/graphs/ties.hpp"
#include "dagmatch/pattern/types.hpp"

namespace dagmatch {
namespace detail {

template <std::size_t Rank>
struct ShapeHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Unpack,
                                          .sort = Sort::Type,
                                          .inner = Sort::Attribute,
                                          .label = "m_Shape",
                                          .maxOperands = 0});
  static Verdict unpack(mlir::Type type, Unpacked &parts) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    if (!shaped || !shaped.hasRank() || shaped.getRank() != Rank)
      return decline("it has another rank");
    auto vector = llvm::dyn_cast<mlir::VectorType>(type);
    for (std::size_t i = 0; i != Rank; ++i)
      // An unknown size is no number, so only `_` matches it.
      if (shaped.isDynamicDim(i) || (vector && vector.getScalableDims()[i]))
        parts.attributes.push_back(
            mlir::StringAttr::get(type.getContext(), "?"));
      else
        parts.attributes.push_back(asAttribute(type, shaped.getDimSize(i)));
    return true;
  }
};

struct AlongHead : UnpackHead<"m_Along", 1> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    const bool skipsUpcasts = subject.alignment.isAnyPrecision();
    const auto isScalar = [](mlir::Value value) {
      return elementCountOf(value.getType()) == 1;
    };
    // `jnp.ones(8)` is itself a broadcast, of a scalar.
    AlignedValue source = subject,
                 next = {subject.value,
                         subject.alignment.inAnyPrecision(false)};
    for (int i = 0; i < maxWrappers && !isScalar(next.value); ++i) {
      next.value =
          skipsUpcasts ? behindUpcasts(dialect, next.value) : next.value;
      source = next;
      if (!stepBehind(dialect, next))
        break;
    }
    const auto frame = shapeOf(parts.frame),
               shape = shapeOf(source.value.getType());
    const auto axes = frame && shape
                          ? axesOf(*shape, source.alignment, frame->size())
                          : std::nullopt;
    if (!axes)
      return decline("a shape is unranked");
    parts.values = {source};
    parts.lists = {withoutUnits(*axes)};
    return true;
  }
};

struct UniformHead : UnpackHead<"m_Uniform", 1> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    const mlir::Value source = unwrapAll(dialect, subject).value;
    parts.values = {{source, {}}};
    return elementCountOf(source.getType()) == 1
               ? Verdict(true)
               : decline("it is no broadcast of one element");
  }
};

struct FormulaShapeHead : UnpackHead<"m_FormulaShape", 0> {
  template <class D>
  static Verdict unpack(D &, AlignedValue, Unpacked &parts) {
    const auto frame = shapeOf(parts.frame);
    if (!frame)
      return decline("a shape is unranked");
    parts.lists = {Axes(*frame)};
    return true;
  }
};

} // namespace detail

/// A size that is known. One name in two shapes means the same size.
template <Name DimensionName>
inline constexpr auto dim = var<DimensionName, std::int64_t>;

/// A ranked type with one pattern for each size: a `dim`, an `m_Splat`, or `_`,
/// which alone matches a `?`.
template <PatternLike... Sizes>
constexpr detail::Make<detail::ShapeHead<sizeof...(Sizes)>, Sizes...>
m_Shape(const Sizes &...sizes) {
  return {detail::ShapeHead<sizeof...(Sizes)>(), sizes...};
}

/// `source`, behind any broadcasts, transposes and reshapes, as a bias is.
/// `axes` matches a `DenseI64ArrayAttr` with the axis along which each of its
/// dimensions runs, those of size 1 left out.
template <PatternLike P, PatternLike A>
constexpr detail::Make<detail::AlongHead, P, A> m_Along(const P &source,
                                                        const A &axes) {
  return {detail::AlongHead(), source, axes};
}

/// `source`, which has one element, behind any broadcasts. It need not be a
/// constant.
template <PatternLike P>
constexpr detail::Make<detail::UniformHead, P> m_Uniform(const P &source) {
  return {detail::UniformHead(), source};
}

/// Any term of a formula. `shape` matches the sizes of the formula's axes
/// there, as a `DenseI64ArrayAttr`. They differ behind `m_Reshaped`.
template <PatternLike S>
constexpr detail::Make<detail::FormulaShapeHead, S>
m_FormulaShape(const S &shape) {
  return {detail::FormulaShapeHead(), shape};
}

} // namespace dagmatch
