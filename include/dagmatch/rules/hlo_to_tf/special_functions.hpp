// The functions of StableHLO and CHLO that take several TF ops.
#pragma once

#include "dagmatch/rules/hlo_to_tf/compositions.hpp"
#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"

namespace dagmatch::packs::hlo_to_tf {

template <Name TfOp>
Value emitInWideFloat(Builder &b, mlir::ValueRange operands) {
  Values wide;
  for (Value operand : operands)
    wide.push_back(inWideFloat(b, operand));
  return apply(b, TfOp.text, wide);
}

/// A third is no float, so one step of Newton's method follows the power.
inline Value emitCubeRoot(Builder &b, Value x) {
  x = inWideFloat(b, x);
  Value size = apply(b, "tf.Abs", x), third = real(b, x, 1.0 / 3);
  Value root = apply(b, "tf.Pow", {size, third});
  Value error =
      apply(b, "tf.Sub",
            {apply(b, "tf.Div", {size, apply(b, "tf.Square", root)}), root});
  root = apply(b, "tf.AddV2", {root, apply(b, "tf.Mul", {error, third})});
  root = apply(b, "tf.Mul", {root, apply(b, "tf.Sign", x)});
  // Zeros, infinities and NaN are their own roots, and make the step NaN.
  return select(b, apply(b, "tf.IsNan", root, b.getI1Type()), x, root);
}

/// tf.Erfinv adds 1 to its operand first. That is exact only from -1 to -0.5,
/// so it gets negative numbers, and small ones get a step of Newton's method.
inline Value emitInverseErf(Builder &b, Value x) {
  x = inWideFloat(b, x);
  Value size = apply(b, "tf.Abs", x);
  Value y = apply(b, "tf.Neg", apply(b, "tf.Erfinv", apply(b, "tf.Neg", size)));
  Value slope = apply(b, "tf.Mul",
                      {apply(b, "tf.Exp", apply(b, "tf.Square", y)),
                       real(b, x, 0.5 / llvm::numbers::inv_sqrtpi)});
  Value error = apply(b, "tf.Sub", {apply(b, "tf.Erf", y), size});
  y = select(b, test(b, "tf.Less", size, real(b, x, 0.5)),
             apply(b, "tf.Sub", {y, apply(b, "tf.Mul", {error, slope})}), y);
  return apply(b, "tf.Mul", {y, emitFloatSign(b, x)});
}

template <int sign>
Value emitIsInfinity(Builder &b, Value x) {
  return test(b, "tf.Equal", x,
              real(b, x, sign * std::numeric_limits<double>::infinity()));
}

inline Value emitPopulationCount(Builder &b, Value x) {
  return apply(b, "tf.PopulationCount", x, b.getIntegerType(8, false));
}

/// Sets each bit below the highest one, and counts those that stay clear.
inline Value emitLeadingZeros(Builder &b, Value x) {
  for (unsigned shift = 1; shift < widthOf(elementOf(x)); shift *= 2)
    x = apply(b, "tf.BitwiseOr",
              {x, apply(b, "tf.RightShift", {x, integer(b, x, shift)})});
  return emitPopulationCount(b, apply(b, "tf.Invert", x));
}

/// One step in the integers that floats are stored as. tf.NextAfter has no
/// kernel for 16 bits.
inline Value emitNarrowNextAfter(Builder &b, Value x, Value y) {
  mlir::Type type = b.getI16Type();
  Value from = bitcastTo(b, x, type), to = bitcastTo(b, y, type);
  Value mask = integer(b, from, 0x7fff), zero = integer(b, from, 0);
  Value one = integer(b, from, 1);
  Value fromSize = apply(b, "tf.BitwiseAnd", {from, mask});
  Value toSize = apply(b, "tf.BitwiseAnd", {to, mask});
  Value crosses =
      test(b, "tf.Less", apply(b, "tf.BitwiseXor", {from, to}), zero);
  Value shrinks =
      test(b, "tf.LogicalOr", crosses, test(b, "tf.Less", toSize, fromSize));
  Value next = select(b, shrinks, apply(b, "tf.Sub", {from, one}),
                      apply(b, "tf.AddV2", {from, one}));
  // From a zero: the sign of `y`, with the least size unless `y` is a zero too.
  Value offZero = apply(b, "tf.AddV2",
                        {apply(b, "tf.Sub", {to, toSize}),
                         apply(b, "tf.Minimum", {toSize, one})});
  next = select(b, test(b, "tf.Equal", fromSize, zero), offZero, next);
  next = select(b, test(b, "tf.Equal", from, to), to, next);
  Value hasNaN = test(b, "tf.LogicalOr", test(b, "tf.NotEqual", x, x),
                      test(b, "tf.NotEqual", y, y));
  return select(b, hasNaN, apply(b, "tf.AddV2", {x, y}),
                bitcastTo(b, next, elementOf(x)));
}

/// The widths of the two fields of a float.
struct FloatFormat {
  std::int64_t exponent = 0, mantissa = 0;
};

inline Declinable<FloatFormat> readFloatFormat(mlir::Operation *op) {
  auto exponent = findAttr<mlir::IntegerAttr>(op, "exponent_bits");
  auto mantissa = findAttr<mlir::IntegerAttr>(op, "mantissa_bits");
  if (!exponent || !mantissa || !exponent.getType().isSignlessInteger(32) ||
      !mantissa.getType().isSignlessInteger(32) || exponent.getInt() < 1 ||
      mantissa.getInt() < 0)
    return decline("exponent_bits or mantissa_bits is missing or out of range");
  return FloatFormat{exponent.getInt(), mantissa.getInt()};
}

/// Rounds the bits to even. What is then past the exponent's range becomes an
/// infinity or a zero.
inline Value emitReducePrecision(Builder &b, Value x, FloatFormat format) {
  unsigned width = widthOf(elementOf(x));
  std::int64_t mantissa =
      llvm::cast<mlir::FloatType>(elementOf(x)).getFPMantissaWidth() - 1;
  std::int64_t exponent = width - 1 - mantissa;
  if (format.mantissa >= mantissa && format.exponent >= exponent)
    return x;
  Value bits = bitcastTo(b, x, unsignedLike(elementOf(x)));
  auto with = [&](llvm::StringRef name, Value value, std::uint64_t number) {
    return apply(b, name, {value, integer(b, bits, number)});
  };
  Value size = with("tf.BitwiseAnd", bits, llvm::maxIntN(width));
  Value sign = apply(b, "tf.BitwiseXor", {bits, size});
  if (std::int64_t lost = mantissa - format.mantissa; lost > 0) {
    Value isOdd = with("tf.BitwiseAnd", with("tf.RightShift", size, lost), 1);
    size = with("tf.AddV2", apply(b, "tf.AddV2", {size, isOdd}),
                llvm::maskTrailingOnes<std::uint64_t>(lost - 1));
    size = with("tf.LeftShift", with("tf.RightShift", size, lost), lost);
  }
  if (format.exponent < exponent) {
    std::uint64_t bias = llvm::maxIntN(exponent);
    std::uint64_t range = llvm::maxIntN(format.exponent);
    auto power = [&](std::uint64_t biased) {
      return integer(b, bits, biased << mantissa);
    };
    Value overflows = test(b, "tf.GreaterEqual", size, power(bias + range + 1));
    Value underflows = test(b, "tf.Less", size, power(bias - range + 1));
    size = select(b, overflows, power(2 * bias + 1), size);
    size = select(b, underflows, power(0), size);
  }
  Value rounded =
      bitcastTo(b, apply(b, "tf.BitwiseOr", {sign, size}), elementOf(x));
  return select(b, test(b, "tf.NotEqual", x, x), x, rounded);
}

} // namespace dagmatch::packs::hlo_to_tf
