// One exact form for integers and floats of every width, so that a constant
// compares with a literal without rounding either.
#pragma once

#include <bit>
#include <concepts>
#include <cstdint>
#include <optional>

namespace dagmatch {

/// A number as `±mantissa * 2^exponent`, with an odd mantissa unless it is 0.
/// The fields are public only so that it can be a template argument.
struct Number {
  constexpr Number() = default;

  template <std::unsigned_integral Integer>
  constexpr Number(Integer value) : Number(false, value, 0) {}

  template <std::signed_integral Integer>
  constexpr Number(Integer value)
      : Number(value < 0,
               value < 0 ? 0 - static_cast<std::uint64_t>(value)
                         : static_cast<std::uint64_t>(value),
               0) {}

  constexpr Number(double value)
      : Number(fromIeee(std::bit_cast<std::uint64_t>(value), 11, 52)) {}

  /// The same number. -0.0 differs from 0.0, and NaN equals nothing.
  constexpr bool operator==(const Number &other) const {
    return mantissa == other.mantissa && exponent == other.exponent &&
           negative == other.negative && form == other.form &&
           (form == Form::Exact || form == Form::Infinite);
  }

  /// True for 0.0 and -0.0.
  constexpr bool isZero() const { return mantissa == 0; }
  constexpr bool isNaN() const { return form == Form::NaN; }
  /// Above zero: false for zeros and NaN.
  constexpr bool isPositive() const {
    return !negative && !isZero() && !isNaN();
  }
  /// Below zero: false for zeros and NaN.
  constexpr bool isNegative() const {
    return negative && !isZero() && !isNaN();
  }

  constexpr std::optional<std::int64_t> toInteger() const {
    if (!fitsInteger(64, true))
      return std::nullopt;
    const std::uint64_t magnitude = mantissa << exponent;
    return static_cast<std::int64_t>(negative ? 0 - magnitude : magnitude);
  }

  /// The nearest double; NaN for a wide number.
  double toDouble() const {
    const double magnitude =
        form == Form::Exact
            ? __builtin_ldexp(static_cast<double>(mantissa), exponent)
            : (form == Form::Infinite ? __builtin_inf() : __builtin_nan(""));
    return negative ? -magnitude : magnitude;
  }

  // Not API.
  enum class Form : unsigned char {
    Exact,
    /// Finite, with more than 64 significant bits. Only its sign is known.
    Wide,
    Infinite,
    NaN,
  };

  constexpr Number(bool negative, std::uint64_t magnitude, int scale,
                   Form form = Form::Exact)
      : negative(negative), form(form) {
    if (magnitude == 0)
      return;
    const int zeros = std::countr_zero(magnitude);
    mantissa = magnitude >> zeros;
    exponent = scale + zeros;
  }

  /// Decodes an IEEE 754 layout of at most 64 bits.
  static constexpr Number fromIeee(std::uint64_t bits, int exponentBits,
                                   int fractionBits) {
    const std::uint64_t unit = std::uint64_t{1} << fractionBits;
    const std::uint64_t fraction = bits & (unit - 1);
    const int top = (1 << exponentBits) - 1;
    const int biased = static_cast<int>(bits >> fractionBits) & top;
    const bool sign = (bits >> (exponentBits + fractionBits)) & 1;
    if (biased == top)
      return {sign, 1, 0, fraction ? Form::NaN : Form::Infinite};
    return {sign, biased ? unit | fraction : fraction,
            (biased ? biased : 1) - top / 2 - fractionBits};
  }

  /// How many bits its magnitude has before the binary point.
  constexpr int integerBits() const {
    return static_cast<int>(std::bit_width(mantissa)) + exponent;
  }

  /// Whether an integer type holds it exactly. None holds -0.0.
  constexpr bool fitsInteger(int width, bool isSigned) const {
    if (form != Form::Exact || exponent < 0 || (negative && isZero()))
      return false;
    if (!isSigned)
      return !negative && integerBits() <= width;
    return integerBits() < width + (negative && mantissa == 1);
  }

  std::uint64_t mantissa = 0;
  int exponent = 0;
  bool negative = false;
  Form form = Form::Exact;
};

} // namespace dagmatch
