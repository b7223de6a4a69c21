// Elementwise HLO ops out of several TF ops, where the one of the same name
// lacks the type or differs at its edges.
#pragma once

#include "dagmatch/pattern/constants.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// An operand's value, if it is a constant.
using Known = std::optional<Constant>;

/// Whether every element is known to lie in [0, limit).
inline bool isBelow(const Known &known, double limit) {
  return known && known->all([&](Number number) {
    return !number.isNegative() && number.toDouble() < limit;
  });
}

inline Value emitUnsignedNegate(Builder &b, Value x) {
  return apply(b, "tf.Sub", {integer(b, x, 0), x});
}

/// tf.Pow takes only signed integers, and fails on a negative exponent.
inline Value emitIntegerPower(Builder &b, Value x, Value y,
                              const Known &known) {
  mlir::Type type = signedLike(elementOf(x));
  Value base = castTo(b, x, type), exponent = castTo(b, y, type);
  if (isBelow(known, std::ldexp(1.0, widthOf(type) - 1)))
    return apply(b, "tf.Pow", {base, exponent});
  Value zero = integer(b, base, 0);
  Value negative = test(b, "tf.Less", exponent, zero);
  // Modulo 2^w, the powers of any number repeat with a period that divides
  // 2^(w-2), so the top two bits of a huge exponent may be taken for 01.
  Value period = integer(b, base, std::uint64_t(1) << (widthOf(type) - 2));
  Value reduced = apply(b, "tf.AddV2",
                        {apply(b, "tf.FloorMod", {exponent, period}), period});
  Value power =
      apply(b, "tf.Pow", {base, select(b, negative, reduced, exponent)});
  if (isIn(x, Unsigned))
    return power;
  // The reciprocal of any power but those of 1 and -1 is truncated to 0.
  Value notUnit =
      test(b, "tf.NotEqual", apply(b, "tf.Abs", base), integer(b, base, 1));
  return select(b, test(b, "tf.LogicalAnd", negative, notUnit), zero, power);
}

/// HLO reads a shift's amount as unsigned, and shifts every bit out once it
/// reaches the width. TensorFlow clamps it to [0, width - 1].
inline Value shiftInZeros(Builder &b, llvm::StringRef name, Value x,
                          Value amount) {
  mlir::Type element = elementOf(x);
  Value shifted = apply(b, name, {x, castTo(b, amount, element)});
  amount = castTo(b, amount, unsignedLike(element));
  Value width = integer(b, amount, widthOf(element));
  Value inRange = test(b, "tf.Less", amount, width);
  return select(b, inRange, shifted, integer(b, shifted, 0));
}

inline Value emitShiftLeft(Builder &b, Value x, Value amount) {
  return shiftInZeros(b, "tf.LeftShift", x, amount);
}

/// Integers of the same shape and width, and the other signedness.
inline mlir::Type withOtherSignedness(mlir::Type type) {
  const mlir::Type element = elementTypeOf(type);
  return llvm::cast<mlir::ShapedType>(type).clone(element.isUnsignedInteger()
                                                      ? signedLike(element)
                                                      : unsignedLike(element));
}

inline Value emitLogicalShift(Builder &b, Value x, Value amount) {
  mlir::Type type = unsignedLike(elementOf(x));
  x = castTo(b, x, type);
  return shiftInZeros(b, "tf.RightShift", x, castTo(b, amount, type));
}

inline Value emitArithmeticShift(Builder &b, Value x, Value amount) {
  mlir::Type type = signedLike(elementOf(x));
  amount = castTo(b, amount, unsignedLike(type));
  amount =
      apply(b, "tf.Minimum", {amount, integer(b, amount, widthOf(type) - 1)});
  return apply(b, "tf.RightShift",
               {castTo(b, x, type), castTo(b, amount, type)});
}

/// tf.Sign gives +0.0 for -0.0.
inline Value emitFloatSign(Builder &b, Value x) {
  Value isZero = test(b, "tf.Equal", x, real(b, x, 0));
  return select(b, isZero, x, apply(b, "tf.Sign", x));
}

/// Rounds to even, then moves the ties outwards. Adding a half to every value
/// would round twice.
inline Value emitRoundAwayFromZero(Builder &b, Value x) {
  Value even = apply(b, "tf.Round", x);
  Value half = real(b, x, 0.5);
  Value distance = apply(b, "tf.Abs", apply(b, "tf.Sub", {x, even}));
  Value isTie = test(b, "tf.Equal", distance, half);
  Value step = apply(b, "tf.Mul", {apply(b, "tf.Sign", x), half});
  return select(b, isTie, apply(b, "tf.AddV2", {x, step}), even);
}

/// The round idiom, which gives 0.0 for a negative number that rounds to zero.
inline Value emitRoundIdiom(Builder &b, Value x) {
  Value even = apply(b, "tf.Round", x), zero = real(b, x, 0);
  Value isNegative = test(b, "tf.Less", x, zero);
  Value vanishes =
      test(b, "tf.LogicalAnd", isNegative, test(b, "tf.Equal", even, zero));
  return select(b, vanishes, zero, even);
}

/// Integers in the order of IEEE 754's totalOrder of the floats.
inline Value totalOrderKey(Builder &b, Value x) {
  Value bits = bitcastTo(b, x, signedLike(elementOf(x)));
  Value isNegative = test(b, "tf.Less", bits, integer(b, bits, 0));
  Value magnitudeMask = integer(b, bits, llvm::maxIntN(widthOf(elementOf(x))));
  return select(b, isNegative, apply(b, "tf.BitwiseXor", {bits, magnitudeMask}),
                bits);
}

/// The TF comparison `name` on any type: false before true, and complex numbers
/// by their real and then their imaginary parts.
inline Value compare(Builder &b, llvm::StringRef name, Value x, Value y) {
  if (isIn(x, Bool))
    return test(b, name, castTo(b, x, b.getI8Type()),
                castTo(b, y, b.getI8Type()));
  if (!isIn(x, Complex))
    return test(b, name, x, y);
  auto part = [&](llvm::StringRef which, Value z) {
    return apply(b, which, z, partOf(elementOf(z)));
  };
  Value xReal = part("tf.Real", x), yReal = part("tf.Real", y);
  Value xImag = part("tf.Imag", x), yImag = part("tf.Imag", y);
  Value tied = test(b, "tf.Equal", xReal, yReal);
  Value byImag = test(b, name, xImag, yImag);
  return select(b, tied, byImag, test(b, name, xReal, yReal));
}

enum class Extreme { Minimum, Maximum };

/// HLO's minimum or maximum, on any type. `known` is `y`, if that is constant.
template <Extreme which>
Value extremeOf(Builder &b, Value x, Value y, const Known &known) {
  constexpr bool isMax = which == Extreme::Maximum;
  if (isIn(x, Bool))
    return apply(b, isMax ? "tf.LogicalOr" : "tf.LogicalAnd", {x, y});
  if (isIn(x, Complex))
    return select(
        b, compare(b, isMax ? "tf.GreaterEqual" : "tf.LessEqual", x, y), x, y);
  Value extreme = apply(b, isMax ? "tf.Maximum" : "tf.Minimum", {x, y});
  if (isIn(x, Integer) || (known && known->all([](Number n) {
        return n.isPositive() || n.isNegative();
      })))
    return extreme;
  // A ReLU, of which no result is negative.
  if (isMax && known && known->splat() == Number(0))
    return apply(b, "tf.Abs", extreme);
  // Of -0.0 and +0.0 TensorFlow picks either. Equal floats differ in nothing
  // but that sign bit, so combining their bits picks the right one.
  mlir::Type bits = signedLike(elementOf(x));
  Value combined = apply(b, isMax ? "tf.BitwiseAnd" : "tf.BitwiseOr",
                         {bitcastTo(b, x, bits), bitcastTo(b, y, bits)});
  Value tied = test(b, "tf.Equal", x, y);
  return select(b, tied, bitcastTo(b, combined, elementOf(x)), extreme);
}

template <Extreme which>
Value emitExtreme(Builder &b, Value x, Value y) {
  return extremeOf<which>(b, x, y, std::nullopt);
}

/// The upper bound wins where the two cross.
inline Value emitClamp(Builder &b, Value low, Value x, Value high,
                       const Known &knownLow, const Known &knownHigh) {
  return extremeOf<Extreme::Minimum>(
      b, extremeOf<Extreme::Maximum>(b, x, low, knownLow), high, knownHigh);
}

} // namespace dagmatch::packs::hlo_to_tf
