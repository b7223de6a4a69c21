// Reads the numbers of a constant attribute from its raw bits. Going through
// APFloat costs twenty times as much, and allocates for the widest types.
#pragma once

#include "dagmatch/detail/support/ir.hpp"
#include "dagmatch/support/number.hpp"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/Support/Endian.h"

#include <cstring>

namespace dagmatch::detail {

static_assert(std::endian::native == std::endian::little,
              "dagmatch: constants are read as little-endian; build for a "
              "little-endian host");

inline bool bitAt(const char *bytes, std::size_t index) {
  return (bytes[index / 8] >> (index % 8)) & 1;
}

/// The unsigned or two's complement integer in the low `width` bits, times
/// `2^scale`. Bit `width` and all above it are `fill`, or `implicitOne`.
DAGMATCH_COLD inline Number readWide(const char *bytes, unsigned width,
                                     bool fill, bool implicitOne, int scale) {
  auto bit = [&](unsigned i) {
    return i < width ? bitAt(bytes, i) : fill || (implicitOne && i == width);
  };
  unsigned low = 0;
  while (low <= width && !bit(low))
    ++low;
  std::uint64_t odd = 0;
  for (unsigned i = 0; i < 64; ++i)
    odd |= std::uint64_t{bit(low + i)} << i;
  for (unsigned i = low + 64; i <= width; ++i)
    if (bit(i) != fill)
      return {fill, 1, 0, Number::Form::Wide};
  return {fill, fill ? 0 - odd : odd, scale + static_cast<int>(low)};
}

/// f80 and f128: a sign, 15 exponent bits, and `fractionBits` below them.
DAGMATCH_COLD inline Number readWideFloat(const char *bytes,
                                          unsigned fractionBits) {
  std::uint16_t head = 0;
  std::memcpy(&head, bytes + fractionBits / 8, sizeof(head));
  const int biased = head & 0x7fff;
  const bool explicitOne = fractionBits == 64;
  const unsigned point = fractionBits - explicitOne;
  Number number =
      readWide(bytes, point, false, biased != 0 && biased != 0x7fff,
               (biased ? biased : 1) - 16383 - static_cast<int>(point));
  // x87 treats a leading bit that disagrees with the exponent as invalid.
  const bool invalid = explicitOne && bitAt(bytes, 63) != (biased != 0);
  if (biased == 0x7fff || invalid)
    number = {false, 1, 0,
              number.isZero() && !invalid ? Number::Form::Infinite
                                          : Number::Form::NaN};
  number.negative = head >> 15;
  return number;
}

DAGMATCH_COLD inline const llvm::fltSemantics *semanticsOf(mlir::Type type) {
  auto real = llvm::dyn_cast<mlir::FloatType>(type);
  return real ? &real.getFloatSemantics() : nullptr;
}

/// The other formats each treat NaN and zero in their own way. Their width is
/// that of their semantics: MLIR 19 says that a tf32 has 32 bits.
DAGMATCH_COLD inline Number readOtherFloat(mlir::Type type,
                                           std::uint64_t bits) {
  const llvm::fltSemantics &semantics = *semanticsOf(type);
  const unsigned width = llvm::APFloat::getSizeInBits(semantics);
  if (width >= 64)
    return {false, 1, 0, Number::Form::NaN};
  return llvm::APFloat(semantics,
                       llvm::APInt(width, bits & ((1ULL << width) - 1)))
      .convertToDouble();
}

/// i1 reads as 0 or 1, and a wider signless integer as the match does.
inline bool readsAsSigned(mlir::Type type, bool signlessIsUnsigned) {
  auto integer = llvm::dyn_cast<mlir::IntegerType>(type);
  if (!integer)
    return !signlessIsUnsigned;
  const auto signedness = integer.getSignedness();
  return signedness == mlir::IntegerType::Signless
             ? !signlessIsUnsigned && integer.getWidth() != 1
             : signedness == mlir::IntegerType::Signed;
}

/// An `index` has 64 bits on some targets, and this many on others.
inline constexpr unsigned narrowIndexWidth = 32;

/// How attributes store the elements of one type. Asking the type's class is
/// inline, where each of `Type::isF32` and its like is a call.
struct ElementFormat {
  ElementFormat() = default;
  DAGMATCH_INLINE explicit ElementFormat(mlir::Type type) : type(type) {
    if (llvm::isa<mlir::Float32Type>(type))
      setIeee(32, 8);
    else if (auto integer = llvm::dyn_cast<mlir::IntegerType>(type))
      setInteger(integer.getWidth(), integer.getSignedness());
    else if (llvm::isa<mlir::IndexType>(type))
      setInteger(mlir::IndexType::kInternalStorageBitWidth,
                 mlir::IntegerType::Signless);
    else if (llvm::isa<mlir::Float64Type>(type))
      setIeee(64, 11);
    else if (llvm::isa<mlir::BFloat16Type>(type))
      setIeee(16, 8);
    else if (llvm::isa<mlir::Float16Type>(type))
      setIeee(16, 5);
    else if (type.isIntOrFloat())
      width = type.getIntOrFloatBitWidth();
  }

  DAGMATCH_INLINE Number read(const char *bytes,
                              bool signlessIsUnsigned) const {
    if (exponentBits)
      return Number::fromIeee(lowBits(bytes), exponentBits,
                              static_cast<int>(width) - 1 - exponentBits);
    if (!isInteger)
      return llvm::isa<mlir::Float80Type, mlir::Float128Type>(type)
                 ? readWideFloat(bytes, width - 16)
                 : readOtherFloat(type, lowBits(bytes));
    return readInteger(bytes, signedness == mlir::IntegerType::Signed ||
                                  (isSignless() && !signlessIsUnsigned));
  }

  /// Whether it reads as the match does.
  bool isSignless() const { return signedness == mlir::IntegerType::Signless; }

  DAGMATCH_INLINE Number readInteger(const char *bytes, bool isSigned) const {
    const bool negative = isSigned && bitAt(bytes, width - 1);
    if (width > 64)
      return readWide(bytes, width, negative, false, 0);
    const std::uint64_t bits = lowBits(bytes);
    const std::uint64_t mask = ~std::uint64_t{0} >> (64 - width);
    return {negative, (negative ? 0 - bits : bits) & mask, 0};
  }

  mlir::Type type;
  /// 0 unless it is an integer, index or float type.
  unsigned width = 0;
  /// 0 unless it is an IEEE 754 layout of at most 64 bits.
  int exponentBits = 0;
  bool isInteger = false;

private:
  using Signedness = mlir::IntegerType::SignednessSemantics;
  Signedness signedness = mlir::IntegerType::Signed;

  void setIeee(unsigned bits, int exponent) {
    width = bits;
    exponentBits = exponent;
  }
  void setInteger(unsigned bits, Signedness stated) {
    // A signless i1 reads as 0 or 1.
    signedness = bits == 1 && stated == mlir::IntegerType::Signless
                     ? mlir::IntegerType::Unsigned
                     : stated;
    width = bits;
    isInteger = true;
  }

  DAGMATCH_INLINE std::uint64_t lowBits(const char *bytes) const {
    if (width == 32)
      return llvm::support::endian::read32le(bytes);
    if (width >= 64)
      return llvm::support::endian::read64le(bytes);
    std::uint64_t bits = 0;
    for (unsigned i = (width + 7) / 8; i-- > 0;)
      bits = bits << 8 | static_cast<unsigned char>(bytes[i]);
    return bits;
  }
};

/// One copy of the constructor, for all but the hottest caller.
DAGMATCH_NOINLINE inline ElementFormat formatOf(mlir::Type type) {
  return ElementFormat(type);
}

/// The width of an integer, index or float type as attributes store it, else 0.
inline unsigned storedWidth(mlir::Type type) { return formatOf(type).width; }

inline bool holdsNumbers(mlir::Attribute attribute) {
  return llvm::isa<mlir::IntegerAttr>(attribute) ||
         llvm::isa<mlir::FloatAttr>(attribute) ||
         llvm::isa<DenseNumbersAttr>(attribute) ||
         llvm::isa<mlir::DenseResourceElementsAttr>(attribute);
}

/// The elements of an integer, float, dense or resource attribute. Of any
/// other attribute, and of complex or string elements, there are none.
class RawElements {
public:
  DAGMATCH_NOINLINE explicit RawElements(mlir::Attribute attribute) {
    if (auto dense = llvm::dyn_cast<DenseNumbersAttr>(attribute))
      readDense(dense);
    else if (auto integer = llvm::dyn_cast<mlir::IntegerAttr>(attribute))
      readScalar(integer.getType(), integer.getValue());
    else if (auto real = llvm::dyn_cast<mlir::FloatAttr>(attribute))
      readScalar(real.getType(), real.getValue().bitcastToAPInt());
    else if (auto blob =
                 llvm::dyn_cast<mlir::DenseResourceElementsAttr>(attribute))
      readResource(blob);
  }
  RawElements(const RawElements &) = delete;
  RawElements &operator=(const RawElements &) = delete;

  mlir::Type type() const { return format.type; }
  unsigned bitWidth() const { return format.width; }
  /// How many elements are stored: 1 for a splat.
  std::size_t size() const { return count; }

  /// The little-endian bytes of an element.
  const char *bytes(std::size_t index) const {
    if (packsBooleans)
      return bitAt(data, index) ? "\1" : "\0";
    return data + index * stride();
  }

  DAGMATCH_NOINLINE Number number(std::size_t index,
                                  bool signlessIsUnsigned) const {
    return format.read(bytes(index), signlessIsUnsigned);
  }

  /// As `number`, on a target with a narrow `index`.
  DAGMATCH_COLD Number narrowNumber(std::size_t index,
                                    bool signlessIsUnsigned) const {
    ElementFormat narrow = format;
    narrow.width = type().isIndex() ? narrowIndexWidth : format.width;
    return narrow.read(bytes(index), signlessIsUnsigned);
  }

private:
  std::size_t stride() const { return (format.width + 7) / 8; }

  bool setType(mlir::Type type) {
    format = formatOf(type);
    return format.width != 0;
  }

  void readScalar(mlir::Type type, llvm::APInt value) {
    scalar = std::move(value);
    data = reinterpret_cast<const char *>(scalar.getRawData());
    count = setType(type);
  }

  void readDense(mlir::DenseElementsAttr dense) {
    const llvm::ArrayRef<char> raw = dense.getRawData();
    if (!setType(elementTypeOf(dense.getType())) || raw.empty())
      return;
    data = raw.data();
    count = dense.isSplat() ? 1 : dense.getNumElements();
    // Some versions of MLIR store an i1 in a bit, and some in a byte.
    packsBooleans = format.width == 1 && raw.size() < count;
  }

  DAGMATCH_COLD void readResource(mlir::DenseResourceElementsAttr resource) {
    const llvm::ArrayRef<char> raw = resourceData(resource);
    const auto shape = shapeOf(resource.getType());
    if (!setType(elementTypeOf(resource.getType())) || raw.empty() || !shape)
      return;
    // Nothing verifies that a blob has the size of its type.
    std::size_t left = raw.size();
    for (const std::int64_t extent : *shape)
      left = extent > 0 && left % extent == 0 ? left / extent : 0;
    if (left != stride())
      return;
    data = raw.data();
    const bool splat =
        std::memcmp(data, data + stride(), raw.size() - stride()) == 0;
    count = splat ? 1 : raw.size() / stride();
  }

  ElementFormat format;
  llvm::APInt scalar;
  const char *data = nullptr;
  std::size_t count = 0;
  bool packsBooleans = false;
};

/// Whether converting `number` to `type` leaves it the same number, on every
/// target.
DAGMATCH_COLD inline bool isExactIn(Number number, mlir::Type type,
                                    bool signlessIsUnsigned) {
  if (type.isIntOrIndex())
    return number.fitsInteger(
        static_cast<int>(type.isIndex() ? narrowIndexWidth : storedWidth(type)),
        readsAsSigned(type, signlessIsUnsigned));
  const llvm::fltSemantics *real = semanticsOf(type);
  if (!real || Number(number.toDouble()) != number)
    return false;
  llvm::APFloat value(number.toDouble());
  bool lossy = false;
  value.convert(*real, llvm::APFloat::rmTowardZero, &lossy);
  return !lossy && !value.isNaN() && value.isNegative() == number.negative &&
         value.isZero() == number.isZero();
}

} // namespace dagmatch::detail
