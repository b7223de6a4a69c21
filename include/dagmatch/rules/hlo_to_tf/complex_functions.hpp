// Functions of complex numbers, from their parts. TensorFlow's own kernels
// square or add the parts, which overflows or underflows for finite results.
#pragma once

#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"

namespace dagmatch::packs::hlo_to_tf {

struct Parts {
  Value re, im;
};

inline Parts partsOf(Builder &b, Value z) {
  mlir::Type part = partOf(elementOf(z));
  return {apply(b, "tf.Real", z, part), apply(b, "tf.Imag", z, part)};
}

inline Value fromParts(Builder &b, Parts z) {
  return apply(b, "tf.Complex", {z.re, z.im},
               mlir::ComplexType::get(elementOf(z.re)));
}

/// A scalar of the complex type of `like`.
inline Value complexNumber(Builder &b, Value like, double re, double im = 0) {
  mlir::Type part = partOf(elementOf(like));
  mlir::Attribute parts[] = {b.getFloatAttr(part, re),
                             b.getFloatAttr(part, im)};
  return constant(b, mlir::DenseElementsAttr::get(
                         mlir::RankedTensorType::get({}, elementOf(like)),
                         mlir::Attribute(b.getArrayAttr(parts))));
}

/// |z| as `scale * sqrt(1 + excess)`, where `excess` is at most 1.
struct Modulus {
  Value scale, excess;
};

inline Modulus modulusOf(Builder &b, Parts z) {
  Value re = apply(b, "tf.Abs", z.re), im = apply(b, "tf.Abs", z.im);
  Value larger = apply(b, "tf.Maximum", {re, im});
  Value ratio = apply(b, "tf.Div", {apply(b, "tf.Minimum", {re, im}), larger});
  // Two zeros or two infinities have no quotient.
  Value tied = test(b, "tf.Equal", re, im), one = real(b, re, 1);
  return {larger, select(b, tied, one, apply(b, "tf.Square", ratio))};
}

inline Value halfLog1p(Builder &b, Value x) {
  return apply(b, "tf.Mul", {apply(b, "tf.Log1p", x), real(b, x, 0.5)});
}

inline Parts logOf(Builder &b, Parts z) {
  auto [scale, excess] = modulusOf(b, z);
  return {
      apply(b, "tf.AddV2", {apply(b, "tf.Log", scale), halfLog1p(b, excess)}),
      apply(b, "tf.Atan2", {z.im, z.re})};
}

inline Value emitComplexLog(Builder &b, Value z) {
  return fromParts(b, logOf(b, partsOf(b, z)));
}

/// Near 0, adding 1 would lose the real part, so |1 + z|^2 - 1 is expanded.
inline Value emitComplexLog1p(Builder &b, Value z) {
  auto [re, im] = partsOf(b, z);
  Parts log = logOf(b, {apply(b, "tf.AddV2", {re, real(b, re, 1)}), im});
  Value twoMore = apply(b, "tf.AddV2", {re, real(b, re, 2)});
  Value excess =
      apply(b, "tf.AddV2",
            {apply(b, "tf.Mul", {re, twoMore}), apply(b, "tf.Square", im)});
  Value size = apply(b, "tf.ComplexAbs", z, elementOf(re));
  Value isSmall = test(b, "tf.Less", size, real(b, re, 0.5));
  return fromParts(b,
                   {select(b, isSmall, halfLog1p(b, excess), log.re), log.im});
}

/// The larger part of the root is sqrt((|re| + |z|) / 2), and twice the product
/// of its parts is `im`.
inline Value emitComplexSqrt(Builder &b, Value z) {
  auto [re, im] = partsOf(b, z);
  auto [scale, excess] = modulusOf(b, {re, im});
  auto root = [&](Value x) { return apply(b, "tf.Sqrt", x); };
  auto half = [&](Value x) { return apply(b, "tf.Mul", {x, real(b, x, 0.5)}); };
  Value modulus = root(apply(b, "tf.AddV2", {excess, real(b, re, 1)}));
  Value share = apply(b, "tf.Div", {apply(b, "tf.Abs", re), scale});
  Value larger =
      apply(b, "tf.Mul",
            {root(scale), root(half(apply(b, "tf.AddV2", {share, modulus})))});
  Value smaller = half(apply(b, "tf.Div", {im, larger}));

  Value zero = real(b, re, 0);
  Value isBelow = test(b, "tf.Less", im, zero);
  Value left =
      fromParts(b, {apply(b, "tf.Abs", smaller),
                    select(b, isBelow, apply(b, "tf.Neg", larger), larger)});
  Value isLeft = test(b, "tf.Less", re, zero);
  Value finite = select(b, isLeft, left, fromParts(b, {larger, smaller}));
  // Zero, infinities and NaN make a quotient NaN, and are left to the kernel.
  Value isSpecial = apply(b, "tf.IsNan", smaller, b.getI1Type());
  return select(b, isSpecial, root(z), finite);
}

inline Value emitComplexRsqrt(Builder &b, Value z) {
  return apply(b, "tf.Div", {complexNumber(b, z, 1), emitComplexSqrt(b, z)});
}

/// tf.Pow gives NaN for 0 to the power 0.
inline Value emitComplexPower(Builder &b, Value x, Value y) {
  Value isZero = test(b, "tf.Equal", y, complexNumber(b, y, 0));
  Value one = complexNumber(b, x, 1);
  return select(b, isZero, one, apply(b, "tf.Pow", {x, y}));
}

/// -i log((x + iy) / sqrt(x^2 + y^2)), which scaling both does not change. So
/// their largest part is made 1 before they are squared.
inline Value emitComplexAtan2(Builder &b, Value y, Value x) {
  Parts xParts = partsOf(b, x), yParts = partsOf(b, y);
  Value scale = apply(b, "tf.Abs", xParts.re);
  for (Value part : {xParts.im, yParts.re, yParts.im})
    scale = apply(b, "tf.Maximum", {scale, apply(b, "tf.Abs", part)});
  auto scaled = [&](Parts z) {
    return fromParts(b, {apply(b, "tf.Div", {z.re, scale}),
                         apply(b, "tf.Div", {z.im, scale})});
  };
  x = scaled(xParts);
  y = scaled(yParts);
  Value i = complexNumber(b, x, 0, 1);
  Value sum = apply(b, "tf.AddV2", {x, apply(b, "tf.Mul", {i, y})});
  Value squares = apply(
      b, "tf.AddV2", {apply(b, "tf.Mul", {x, x}), apply(b, "tf.Mul", {y, y})});
  Value unit = apply(b, "tf.Div", {sum, apply(b, "tf.Sqrt", squares)});
  return apply(b, "tf.Div", {emitComplexLog(b, unit), i});
}

} // namespace dagmatch::packs::hlo_to_tf
