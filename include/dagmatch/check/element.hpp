// One element of a tensor, or one scalar: what the rule checker computes with.
#pragma once

#include <llvm/ADT/APFloat.h>
#include <llvm/ADT/APSInt.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <mlir/IR/BuiltinTypes.h>
#include <mlir/IR/TypeUtilities.h>

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

namespace dagmatch::check {

/// How to read the bits of an element.
struct ElementType {
  bool isInteger() const { return format == nullptr; }
  bool isBool() const { return width == 1; }
  /// Signless integers count as signed, and `i1` as unsigned, as in HLO and TF.
  bool isUnsigned() const { return kind == Kind::Unsigned; }
  bool isFloat() const { return kind == Kind::Float; }
  bool isComplex() const { return kind == Kind::Complex; }
  bool operator==(const ElementType &) const = default;

  /// Of the whole element, so both parts of a complex number.
  unsigned width = 1;
  /// Null for an integer.
  const llvm::fltSemantics *format = nullptr;

  // Not API.
  enum class Kind : std::uint8_t { Signed, Unsigned, Float, Complex };
  Kind kind = Kind::Unsigned;

  /// The type of each half of a complex number.
  ElementType part() const { return {width / 2, format, Kind::Float}; }

  /// The type of the elements of `type`, if the checker can compute with it.
  static std::optional<ElementType> of(mlir::Type type,
                                       unsigned indexWidth = 64) {
    type = mlir::getElementTypeOrSelf(type);
    if (type.isIndex())
      return ElementType{indexWidth, nullptr, Kind::Signed};
    if (auto integer = llvm::dyn_cast<mlir::IntegerType>(type)) {
      unsigned width = integer.getWidth();
      if (width == 0)
        return std::nullopt;
      return ElementType{width, nullptr,
                         integer.isUnsigned() || width == 1 ? Kind::Unsigned
                                                            : Kind::Signed};
    }
    auto complex = llvm::dyn_cast<mlir::ComplexType>(type);
    auto real = llvm::dyn_cast<mlir::FloatType>(
        complex ? complex.getElementType() : type);
    if (!real)
      return std::nullopt;
    const llvm::fltSemantics &format = real.getFloatSemantics();
    unsigned width = llvm::APFloat::getSizeInBits(format);
    // APFloat aborts on 0 / 0 in the formats that lack a NaN or a sign.
    if (width < 8 || llvm::APFloat::semanticsPrecision(format) == 1)
      return std::nullopt;
    return complex ? ElementType{2 * width, &format, Kind::Complex}
                   : ElementType{width, &format, Kind::Float};
  }
};

/// A value, or one of the ways in which a specification leaves it open.
struct Element {
  enum class State : std::uint8_t {
    Defined,
    /// A zero whose sign may be either, as under `nsz`.
    EitherZero,
    /// Any value. It spreads to all users, but for a select that drops it.
    Poison,
    /// The whole program has no meaning or stops, as on division by zero.
    Undefined
  };

  llvm::APInt bits;
  /// The evaluator fills this in from the IR, so a kernel need not.
  ElementType type;

  // Implicit, so that a kernel can return a number on one path and poison on
  // another.
  Element(llvm::APInt bits, ElementType type = {})
      : bits(std::move(bits)), type(type) {}
  Element(const llvm::APSInt &value) : bits(value) {}
  Element(const llvm::APFloat &value) : bits(value.bitcastToAPInt()) {}
  Element(bool value) : bits(1, value) {}
  Element(State state) : state(state) {}

  llvm::APSInt asInteger() const {
    return llvm::APSInt(bits, type.isUnsigned());
  }
  llvm::APFloat asFloat() const { return {*type.format, bits}; }

  // Not API.
  State state = State::Defined;
  Element real() const { return {bits.trunc(type.width / 2), type.part()}; }
  Element imag() const {
    return {bits.extractBits(type.width / 2, type.width / 2), type.part()};
  }
};

/// What the semantics of an op can give in place of a value.
inline constexpr Element::State eitherZero = Element::State::EitherZero;
inline constexpr Element::State poison = Element::State::Poison;
inline constexpr Element::State undefined = Element::State::Undefined;

namespace detail {

/// A set of element types.
enum Types : std::uint8_t {
  Bools = 1,
  SignedIntegers = 2,
  UnsignedIntegers = 4,
  Floats = 8,
  Complexes = 16,
  Integers = Bools | SignedIntegers | UnsignedIntegers,
  Reals = Integers | Floats
};

inline bool isAmong(ElementType type, unsigned types) {
  return types & (type.isBool()       ? Bools
                  : type.isUnsigned() ? UnsignedIntegers
                  : type.isInteger()  ? SignedIntegers
                  : type.isFloat()    ? Floats
                                      : Complexes);
}

inline llvm::APFloat
roundTo(const llvm::fltSemantics &format, llvm::APFloat value,
        llvm::RoundingMode mode = llvm::APFloat::rmNearestTiesToEven) {
  bool losesInfo = false;
  value.convert(format, mode, &losesInfo);
  return value;
}

inline Element fromDouble(ElementType type, double value) {
  if (type.isFloat())
    return {roundTo(*type.format, llvm::APFloat(value)).bitcastToAPInt(), type};
  llvm::APInt wide(64, static_cast<std::int64_t>(value), /*isSigned=*/true);
  return {wide.sextOrTrunc(type.width), type};
}

inline std::string printed(const auto &printable) {
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text;
}

inline std::string toString(const Element &element) {
  if (element.state == undefined)
    return "undefined";
  if (element.state == poison)
    return "poison";
  if (element.type.isBool())
    return element.bits.isOne() ? "true" : "false";
  if (element.type.isInteger())
    return llvm::toString(element.bits, 10, !element.type.isUnsigned());
  if (element.type.isComplex())
    return "(" + toString(element.real()) + ", " + toString(element.imag()) +
           ")";
  llvm::SmallString<32> text;
  element.asFloat().toString(text);
  if (text.find_first_not_of("-0123456789") == llvm::StringRef::npos)
    text += ".0";
  return text.str().str();
}

} // namespace detail
} // namespace dagmatch::check
