// Folds about the bits of a constant, and about the type of anything.
#pragma once

#include "dagmatch/detail/fold/folded.hpp"

namespace dagmatch::detail {

/// The type of a fold's argument; null if it has none.
struct TypeOf {
  TypeOf(mlir::Type type) : type(type) {}
  TypeOf(mlir::Value value) : type(value ? value.getType() : nullptr) {}
  TypeOf(const Constant &c) : type(c ? c.type() : nullptr) {}
  TypeOf(const Folded &folded) : type(folded.fault ? nullptr : folded.type) {}

  NumberFormat format() const {
    return type ? NumberFormat::of(elementTypeOf(type), false)
                : NumberFormat{0};
  }

  mlir::Type type;
};

/// `like` with elements of another type.
inline mlir::Type withElement(mlir::Type like, mlir::Type element) {
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(like);
  return shaped ? shaped.clone(element) : element;
}

/// The exponent of a positive power of two.
inline std::optional<int> exponentOf(const llvm::APInt &bits,
                                     NumberFormat format) {
  if (format.real) {
    const int exponent = llvm::APFloat(*format.real, bits).getExactLog2();
    return exponent == INT_MIN ? std::nullopt : std::optional(exponent);
  }
  if (!bits.isPowerOf2() || (format.isSigned && bits.isNegative()))
    return std::nullopt;
  return bits.logBase2();
}

namespace computing {

inline constexpr auto itself = [](Folded value) { return value; };

inline constexpr auto holds = [](const Folded &test) {
  return Folded::ofTruth(test.isTrue());
};

inline constexpr auto isPowerOf2 = [](Folded c) {
  for (llvm::APInt &bits : c.elements)
    bits = llvm::APInt(1, !c.fault && exponentOf(bits, c.format));
  c.type = nullptr;
  c.format = truthFormat;
  return c;
};

inline constexpr auto log2 = [](Folded c) {
  for (llvm::APInt &bits : c.elements) {
    const std::optional<int> exponent =
        c.fault ? std::nullopt : exponentOf(bits, c.format);
    bits = llvm::APInt(64, exponent.value_or(0), true);
    if (!exponent || !reformat(bits, {}, c.format, Fit::Exact))
      return Folded::undefined("log2 is taken of what is no power of two");
  }
  return c;
};

inline constexpr auto asUnsigned = [](Folded c) {
  c.format.isSigned = c.format.real || !c.type;
  return c;
};

inline Folded hasWrapped(const Folded &value, Reading reading) {
  return value.fault ? value : Folded::ofTruth(value.wrapped & reading);
}
inline constexpr auto overflowsSigned = [](const Folded &value) {
  return hasWrapped(value, AsSigned);
};
inline constexpr auto overflowsUnsigned = [](const Folded &value) {
  return hasWrapped(value, AsUnsigned);
};

inline constexpr auto widthOf = [](TypeOf subject) {
  const unsigned width = subject.format().width;
  return width ? Folded(width)
               : Folded::undefined("a type has no integer or float elements");
};

inline constexpr auto precisionOf = [](TypeOf subject) {
  const llvm::fltSemantics *real = subject.format().real;
  return real ? Folded(llvm::APFloat::semanticsPrecision(*real))
              : Folded::undefined("a type has no float elements");
};

/// What a member of `APInt` counts in each element.
template <unsigned (llvm::APInt::*Count)() const>
inline constexpr auto counted = [](Folded c) {
  if (!c.fault && (c.format.real || !c.type))
    return Folded::undefined("bits are counted in what has no integer type");
  for (llvm::APInt &bits : c.elements)
    bits = llvm::APInt(bits.getBitWidth(), (bits.*Count)());
  return c;
};

/// Of a float, the limits are finite.
inline llvm::APInt limitOf(NumberFormat format, bool isLeast) {
  if (format.real)
    return llvm::APFloat::getLargest(*format.real, isLeast).bitcastToAPInt();
  return isLeast ? llvm::APSInt::getMinValue(format.width, !format.isSigned)
                 : llvm::APSInt::getMaxValue(format.width, !format.isSigned);
}

template <bool IsLeast>
inline constexpr auto limit = [](TypeOf subject) {
  Folded result;
  result.format = subject.format();
  // A float with no fraction has no sign either.
  if (!result.format.width ||
      (result.format.real &&
       llvm::APFloat::semanticsPrecision(*result.format.real) == 1))
    return Folded::undefined("a type has no such limit");
  result.type = elementTypeOf(subject.type);
  result.elements.push_back(limitOf(result.format, IsLeast));
  return result;
};

/// `c` in the element type of `like`, by a member of `APInt`.
inline Folded resized(Folded c, TypeOf like, bool widens,
                      llvm::APInt (llvm::APInt::*resize)(unsigned) const) {
  const NumberFormat to = like.format();
  if (c.fault)
    return c;
  if ((!c.type && (widens || !c.isUniform)) || c.format.real || to.real ||
      !to.width ||
      (widens ? to.width < c.format.width : to.width > c.format.width))
    return Folded::undefined("a constant cannot be resized to that type");
  for (llvm::APInt &bits : c.elements)
    bits = (bits.*resize)(to.width);
  const mlir::Type element = elementTypeOf(like.type);
  c.type = c.type ? withElement(c.type, element) : element;
  c.fit = Fit::Exact;
  c.format =
      NumberFormat::of(element, !c.format.isSigned && c.format.width > 1);
  return c;
}
inline constexpr auto signExtend = [](Folded c, TypeOf like) {
  return resized(std::move(c), like, true, &llvm::APInt::sext);
};
inline constexpr auto zeroExtend = [](Folded c, TypeOf like) {
  return resized(std::move(c), like, true, &llvm::APInt::zext);
};
inline constexpr auto truncate = [](Folded c, TypeOf like) {
  return resized(std::move(c), like, false, &llvm::APInt::trunc);
};

} // namespace computing
} // namespace dagmatch::detail
