// What a fold computes with: a constant's elements, a plain number, or a list.
#pragma once

#include "dagmatch/detail/support/interned_name.hpp"
#include "dagmatch/detail/syntax/kind.hpp"
#include "dagmatch/pattern/constant.hpp"

#include "llvm/ADT/APSInt.h"

#include <functional>

namespace dagmatch::detail {

/// How the bits of an element are read. The default is that of a plain integer.
struct NumberFormat {
  unsigned width = 64;
  bool isSigned = true;
  /// Null for an integer.
  const llvm::fltSemantics *real = nullptr;

  static NumberFormat of(const llvm::fltSemantics &real) {
    return {llvm::APFloat::getSizeInBits(real), true, &real};
  }

  /// The width is 0 if `element` is no integer, index or float type.
  static NumberFormat of(mlir::Type element, bool signlessIsUnsigned) {
    if (auto integer = llvm::dyn_cast<mlir::IntegerType>(element))
      return {integer.getWidth(), readsAsSigned(element, signlessIsUnsigned)};
    if (const llvm::fltSemantics *real = semanticsOf(element))
      return of(*real);
    return {storedWidth(element), !signlessIsUnsigned};
  }

  bool operator==(const NumberFormat &) const = default;
};

inline constexpr NumberFormat truthFormat = {1, false};

/// How a plain number takes on a type.
enum class Fit : unsigned char { Exact, Rounded, AllOnes };

/// Gives `bits` the format `to`. False if that would be another number.
DAGMATCH_NOINLINE inline bool reformat(llvm::APInt &bits, NumberFormat from,
                                       NumberFormat to, Fit fit) {
  using llvm::APFloat;
  if (fit == Fit::AllOnes) {
    bits = llvm::APInt::getAllOnes(to.width);
    return !to.real;
  }
  if (!from.real && !to.real) {
    const bool isNegative = from.isSigned && bits.isNegative();
    const bool fits = isNegative
                          ? to.isSigned && bits.getSignificantBits() <= to.width
                          : bits.getActiveBits() + to.isSigned <= to.width;
    bits = isNegative ? bits.sextOrTrunc(to.width) : bits.zextOrTrunc(to.width);
    return fits;
  }
  bool changed = false;
  if (!to.real) {
    llvm::APSInt integer(to.width, !to.isSigned);
    bool isExact = false;
    APFloat(*from.real, bits)
        .convertToInteger(integer, APFloat::rmTowardZero, &isExact);
    bits = integer;
    return isExact;
  }
  APFloat real = from.real ? APFloat(*from.real, bits) : APFloat(*to.real);
  const APFloat::opStatus status =
      from.real ? real.convert(*to.real, APFloat::rmNearestTiesToEven, &changed)
                : real.convertFromAPInt(bits, from.isSigned,
                                        APFloat::rmNearestTiesToEven);
  bits = real.bitcastToAPInt();
  return (status == APFloat::opOK && !changed && !real.isNaN()) ||
         (fit == Fit::Rounded && status == APFloat::opInexact);
}

/// A splat can claim any length at no cost.
inline constexpr std::int64_t maxListLength = 1 << 16;

/// An undefined one carries its reason through the rest of the fold.
struct Folded {
  Folded() = default;
  Folded(std::int64_t number) { elements.emplace_back(64, number, true); }

  /// A list such as `array<i64: 1, 0>` or `[1, 0]`, or the numbers of a typed
  /// attribute.
  DAGMATCH_NOINLINE Folded(mlir::Attribute attribute) {
    if (auto list =
            llvm::dyn_cast_if_present<mlir::DenseI64ArrayAttr>(attribute))
      *this = ofList(list.asArrayRef());
    else if (auto narrow =
                 llvm::dyn_cast_if_present<mlir::DenseArrayAttr>(attribute))
      readArray(narrow);
    else if (auto entries =
                 llvm::dyn_cast_if_present<mlir::ArrayAttr>(attribute))
      readEntries(entries);
    else
      *this = Constant(attribute);
  }

  DAGMATCH_NOINLINE Folded(const Constant &constant) {
    auto integer =
        llvm::dyn_cast_if_present<mlir::IntegerAttr>(constant.attribute());
    type = constant ? constant.type() : nullptr;
    if (!integer || integer.getType() != type) {
      readElements(constant);
      return;
    }
    format = NumberFormat::of(type, constant.readsUnsigned());
    elements.push_back(integer.getValue());
  }

  static Folded undefined(const char *reason) {
    Folded result;
    result.fault = reason;
    return result;
  }

  static Folded ofTruth(bool truth) {
    Folded result;
    result.format = truthFormat;
    result.elements.emplace_back(1, truth);
    return result;
  }

  template <class Integers>
  static Folded ofList(const Integers &numbers) {
    Folded result;
    result.isUniform = false;
    for (const std::int64_t number : numbers)
      result.elements.emplace_back(64, number, true);
    return result;
  }

  DAGMATCH_NOINLINE static Folded ofLiteral(Number number, Fit fit) {
    const std::optional<std::int64_t> whole = number.toInteger();
    Folded result(whole.value_or(0));
    result.fit = fit;
    if (whole)
      return result;
    if (Number(number.toDouble()) != number)
      return undefined("a literal is neither an i64 nor an f64");
    result.format = NumberFormat::of(llvm::APFloat::IEEEdouble());
    result.elements.front() = llvm::APInt::doubleToBits(number.toDouble());
    return result;
  }

  const llvm::APInt &operator[](std::size_t index) const {
    return elements[isUniform ? 0 : index];
  }

  /// Whether it is defined, and no element is zero.
  bool isTrue() const {
    return !fault && llvm::none_of(elements, std::mem_fn(&llvm::APInt::isZero));
  }

  /// The same numbers in another format; undefined if that lacks one.
  DAGMATCH_NOINLINE void convertTo(NumberFormat to) {
    for (llvm::APInt &bits : elements)
      if (!fault && (!to.width || !reformat(bits, format, to, fit)))
        fault = "a number does not fit the type that it must have";
    format = to;
    fit = Fit::Exact;
  }

  /// As an attribute of type `of`, whose elements have its format. Null if it
  /// is undefined, or `of` has no room for just its elements.
  DAGMATCH_NOINLINE mlir::Attribute asAttributeOf(mlir::Type of) const {
    if (fault)
      return {};
    if (isUniform && of.isIntOrIndex())
      return mlir::IntegerAttr::get(of, elements[0]);
    if (isUniform && llvm::isa<mlir::FloatType>(of))
      return mlir::FloatAttr::get(of, llvm::APFloat(*format.real, elements[0]));
    const auto sizes = shapeOf(of);
    if (!sizes || mlir::ShapedType::isDynamicShape(*sizes) ||
        (!isUniform && elementCountOf(of) != std::ssize(elements)))
      return {};
    const auto shaped = llvm::cast<mlir::ShapedType>(of);
    // MLIR keeps the data of a splat even if it has no elements.
    const auto kept = llvm::is_contained(*sizes, 0)
                          ? llvm::ArrayRef<llvm::APInt>()
                          : elements;
    if (!format.real)
      return mlir::DenseElementsAttr::get(shaped, kept);
    llvm::SmallVector<llvm::APFloat, 1> floats;
    for (const llvm::APInt &bits : kept)
      floats.emplace_back(*format.real, bits);
    return mlir::DenseElementsAttr::get(shaped, floats);
  }

  /// Why it is undefined, or null.
  const char *fault = nullptr;
  /// Null for a plain number or list, which takes its type from its place.
  mlir::Type type;
  NumberFormat format;
  Fit fit = Fit::Exact;
  /// One element stands for all.
  bool isUniform = true;
  /// The `Reading`s under which some step towards it has overflowed.
  unsigned char wrapped = 0;
  /// Empty unless the elements differ, and lie in several dimensions.
  llvm::ArrayRef<std::int64_t> shape;
  llvm::SmallVector<llvm::APInt, 1> elements;

private:
  static constexpr const char *noList =
      "a list has an entry that is no integer of 64 bits";

  DAGMATCH_COLD void readArray(mlir::DenseArrayAttr array) {
    const mlir::Type element = array.getElementType();
    if (!element.isSignlessInteger() || element.getIntOrFloatBitWidth() > 64) {
      fault = noList;
      return;
    }
    isUniform = false;
    format = NumberFormat::of(element, false);
    const std::size_t bytes = (format.width + 7) / 8;
    for (std::int64_t i = 0; i < array.size(); ++i)
      load(array.getRawData().data() + i * bytes);
    convertTo({});
  }

  DAGMATCH_COLD void readEntries(mlir::ArrayAttr entries) {
    isUniform = false;
    for (const mlir::Attribute entry : entries) {
      Folded number = llvm::isa<mlir::IntegerAttr>(entry)
                          ? Folded(Constant(entry))
                          : undefined(noList);
      number.convertTo({});
      if (number.fault)
        fault = noList;
      else
        elements.push_back(number[0]);
    }
  }

  /// A constant of a dialect's shape type is a plain list.
  DAGMATCH_COLD void readShape(mlir::DenseIntElementsAttr sizes) {
    *this = ofList(sizes.getValues<std::int64_t>());
  }

  static bool isShape(mlir::Type type, mlir::Attribute stored) {
    auto sizes = llvm::dyn_cast<mlir::DenseIntElementsAttr>(stored);
    return sizes && !llvm::isa<mlir::ShapedType>(type) &&
           sizes.getElementType().isIndex() && sizes.getType().getRank() == 1 &&
           sizes.size() <= maxListLength;
  }

  void load(const void *stored) {
    const unsigned bytes = (format.width + 7) / 8;
    llvm::APInt bits(8 * bytes, 0);
    llvm::LoadIntFromMemory(bits, static_cast<const std::uint8_t *>(stored),
                            bytes);
    elements.push_back(bits.trunc(format.width));
  }

  DAGMATCH_NOINLINE void readElements(const Constant &constant) {
    if (!constant) {
      fault = "a constant is missing";
      return;
    }
    const RawElements stored(constant.attribute());
    const mlir::Type element = elementTypeOf(type);
    const NumberFormat own =
        NumberFormat::of(element, constant.readsUnsigned());
    if (!own.width && isShape(type, constant.attribute()))
      return readShape(
          llvm::cast<mlir::DenseIntElementsAttr>(constant.attribute()));
    isUniform = stored.size() == 1;
    if (!own.width || (stored.size() == 0 && elementCountOf(type) != 0))
      fault = "a constant has no integer or float elements";
    else if (!isUniform && constant.op() &&
             constant.op()->getResult(0) != constant.value())
      fault = "a constant behind a broadcast or reshape is not a splat";
    if (fault)
      return;
    format = stored.size() == 0 || stored.type() == element
                 ? own
                 : NumberFormat::of(stored.type(), constant.readsUnsigned());
    for (std::size_t i = 0; i < stored.size(); ++i)
      load(stored.bytes(i));
    if (const auto sizes = shapeOf(type);
        !isUniform && sizes && sizes->size() > 1)
      shape = *sizes;
    // It was found behind a convert.
    if (format != own)
      convertTo(own);
  }
};

} // namespace dagmatch::detail
