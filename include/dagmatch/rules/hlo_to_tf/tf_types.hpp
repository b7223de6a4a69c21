// Element types as sets, which is how TensorFlow's kernels are registered, and
// arithmetic on shapes.
#pragma once

#include "dagmatch/support/compat.hpp"
#include "dagmatch/support/shaped_types.hpp"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Value.h"
#include <range/v3/range/conversion.hpp>
#include <range/v3/view/filter.hpp>
#include <range/v3/view/iota.hpp>
#include <range/v3/view/transform.hpp>

#include <optional>

namespace dagmatch::packs::hlo_to_tf {

/// A set of the element types that TensorFlow computes with.
enum Types : unsigned {
  Bool = 1 << 0,
  NarrowSigned = 1 << 1, // i8, i16
  WideSigned = 1 << 2,   // i32, i64
  Unsigned = 1 << 3,
  NarrowFloat = 1 << 4, // f16, bf16
  WideFloat = 1 << 5,   // f32, f64
  Complex = 1 << 6,

  Signed = NarrowSigned | WideSigned,
  Integer = Signed | Unsigned,
  Float = NarrowFloat | WideFloat,
  Numeric = Integer | Float | Complex,
  AnyType = Bool | Numeric,
};

constexpr Types operator|(Types a, Types b) {
  return Types(unsigned(a) | unsigned(b));
}

/// The one set that an element type is in, or none.
inline Types kindOf(mlir::Type type) {
  if (llvm::isa<mlir::Float32Type, mlir::Float64Type>(type))
    return WideFloat;
  if (llvm::isa<mlir::Float16Type, mlir::BFloat16Type>(type))
    return NarrowFloat;
  if (auto complex = llvm::dyn_cast<mlir::ComplexType>(type))
    return kindOf(complex.getElementType()) == WideFloat ? Complex : Types();
  auto integer = llvm::dyn_cast<mlir::IntegerType>(type);
  if (!integer || integer.isSigned())
    return Types();
  unsigned width = integer.getWidth();
  if (width == 1 && integer.isSignless())
    return Bool;
  if (!llvm::is_contained({8U, 16U, 32U, 64U}, width))
    return Types();
  return integer.isUnsigned() ? Unsigned
         : width < 32         ? NarrowSigned
                              : WideSigned;
}

/// Whether `type`, or its element type, is in the set.
inline bool isIn(mlir::Type type, Types types) {
  return kindOf(elementTypeOf(type)) & types;
}

inline bool isIn(mlir::Value value, Types types) {
  return isIn(value.getType(), types);
}

inline mlir::Type elementOf(mlir::Value value) {
  return elementTypeOf(value.getType());
}

/// The type of a complex number's parts; any other type is its own.
inline mlir::Type partOf(mlir::Type element) {
  auto complex = llvm::dyn_cast<mlir::ComplexType>(element);
  return complex ? complex.getElementType() : element;
}

inline unsigned widthOf(mlir::Type element) {
  return partOf(element).getIntOrFloatBitWidth() *
         (isIn(element, Complex) ? 2 : 1);
}

/// HLO and TensorFlow both spell a signed integer as a signless one.
inline mlir::Type signedLike(mlir::Type element) {
  return mlir::IntegerType::get(element.getContext(), widthOf(element));
}

inline mlir::Type unsignedLike(mlir::Type element) {
  return mlir::IntegerType::get(element.getContext(), widthOf(element),
                                mlir::IntegerType::Unsigned);
}

/// A shape, or a list of axes.
using Dims = llvm::SmallVector<std::int64_t>;
using DimsRef = llvm::ArrayRef<std::int64_t>;

inline constexpr std::int64_t dynamicSize = mlir::ShapedType::kDynamic;

inline mlir::TensorType tensorOf(mlir::Value value) {
  return llvm::cast<mlir::TensorType>(value.getType());
}

/// Empty for an unranked tensor.
inline DimsRef shapeOf(mlir::Value value) {
  auto ranked = llvm::dyn_cast<mlir::RankedTensorType>(value.getType());
  return ranked ? ranked.getShape() : DimsRef();
}

inline std::int64_t rankOf(mlir::Value value) { return shapeOf(value).size(); }

inline bool isStatic(DimsRef shape) {
  return !llvm::is_contained(shape, dynamicSize);
}

/// The number of elements of a static shape.
inline std::int64_t product(DimsRef shape) {
  return mlir::ShapedType::getNumElements(shape);
}

/// The entries of `values` at `positions`.
inline Dims pick(DimsRef values, DimsRef positions) {
  return positions |
         ranges::views::transform([&](std::int64_t i) { return values[i]; }) |
         ranges::to<Dims>();
}

/// The axes below `rank` that are not in `taken`, in order.
inline Dims otherAxes(std::int64_t rank, DimsRef taken = {}) {
  return ranges::views::iota(std::int64_t(0), rank) |
         ranges::views::filter([&](std::int64_t axis) {
           return !llvm::is_contained(taken, axis);
         }) |
         ranges::to<Dims>();
}

/// The permutation that sorts `values`, which inverts one.
inline Dims sortingOrder(DimsRef values) {
  Dims order = otherAxes(std::ssize(values));
  llvm::sort(order, [&](std::int64_t i, std::int64_t j) {
    return values[i] < values[j];
  });
  return order;
}

inline bool allAre(DimsRef values, std::int64_t value) {
  return llvm::count(values, value) == std::ssize(values);
}

/// Whether a tensor is known to have no elements.
inline bool isEmpty(mlir::Value value) {
  return llvm::is_contained(shapeOf(value), 0);
}

inline Dims join(std::initializer_list<DimsRef> parts) {
  Dims joined;
  for (DimsRef part : parts)
    llvm::append_range(joined, part);
  return joined;
}

/// Whether two sizes can be equal at run time.
inline bool mayEqual(std::int64_t a, std::int64_t b) {
  return a == b || a == dynamicSize || b == dynamicSize;
}

inline bool mayEqual(DimsRef a, DimsRef b) {
  return mlir::succeeded(mlir::verifyCompatibleShape(a, b));
}

/// The shape that NumPy's broadcasting gives, if it allows the two.
inline std::optional<Dims> broadcastShapes(DimsRef a, DimsRef b) {
  if (a.size() < b.size())
    std::swap(a, b);
  Dims shape(a);
  for (auto [size, other] : llvm::zip(llvm::reverse(shape), llvm::reverse(b))) {
    if (size != 1 && other != 1 && !mayEqual(size, other))
      return std::nullopt;
    if (size == 1 || (size == dynamicSize && other != 1))
      size = other;
  }
  return shape;
}

} // namespace dagmatch::packs::hlo_to_tf
