// The math dialect.
#pragma once

#include "dagmatch/detail/check/semantics/conversions.hpp"

namespace dagmatch::check::detail {

inline Term copySign(Term magnitude, Term sign) {
  return select(isNegative(sign.asSigned()), -abs(magnitude), abs(magnitude));
}

inline Term populationCount(Term a) {
  Term count = a.like(0);
  for (unsigned bit = 0; bit < a.type.width; ++bit)
    count = count + (a >> a.like(bit) & a.like(1));
  return count;
}

inline Term leadingZeros(Term a) {
  const unsigned width = a.type.width;
  Term count = a.like(width);
  for (unsigned bit = 0; bit < width; ++bit)
    count = select(extract(a, bit, truthType), a.like(width - 1 - bit), count);
  return count;
}

inline Term trailingZeros(Term a) {
  return populationCount(~a & (a - a.like(1)));
}

/// The fold of this name, if it is one that counts bits.
inline std::optional<Term> countBits(llvm::StringRef fold, Term a) {
  Term (*const count)(Term) = fold == "leadingZeros"    ? leadingZeros
                              : fold == "trailingZeros" ? trailingZeros
                              : fold == "popCount"      ? populationCount
                                                        : nullptr;
  return count ? std::optional(count(a.asUnsigned()).as(a.type)) : std::nullopt;
}

inline Term isNormal(Term a) {
  const llvm::APFloat least =
      llvm::APFloat::getSmallestNormalized(*a.type.format);
  return isFinite(a) && abs(a) >= a.like(least.bitcastToAPInt());
}

/// A function of one float that math has, and perhaps CHLO and TF.
struct SpecialFunction {
  const char *name, *tf;
  double (*compute)(double, double);
};

// clang-format off
inline constexpr SpecialFunction specialFunctions[] = {
    {"acos",  "tf.Acos",  [](double a, double) { return std::acos(a); }},
    {"acosh", "tf.Acosh", [](double a, double) { return std::acosh(a); }},
    {"asin",  "tf.Asin",  [](double a, double) { return std::asin(a); }},
    {"asinh", "tf.Asinh", [](double a, double) { return std::asinh(a); }},
    {"atan",  "tf.Atan",  [](double a, double) { return std::atan(a); }},
    {"atanh", "tf.Atanh", [](double a, double) { return std::atanh(a); }},
    {"cosh",  "tf.Cosh",  [](double a, double) { return std::cosh(a); }},
    {"sinh",  "tf.Sinh",  [](double a, double) { return std::sinh(a); }},
    {"erf",   "tf.Erf",   [](double a, double) { return std::erf(a); }},
    {"erfc",  "tf.Erfc",  [](double a, double) { return std::erfc(a); }},
    {"cbrt",  nullptr,    [](double a, double) { return std::cbrt(a); }},
    {"exp2",  nullptr,    [](double a, double) { return std::exp2(a); }},
    {"log2",  nullptr,    [](double a, double) { return std::log2(a); }},
    {"log10", nullptr,    [](double a, double) { return std::log10(a); }}};
// clang-format on

/// As `approximation`, and a narrower float is computed in f32, as XLA does.
inline Formulation inWideFloat(SpecialFunction function) {
  return [=](const Signature &signature) -> Formula {
    if (!isUniform(signature, 1, Floats) || signature.result.width > 64)
      return nullptr;
    const ElementType f32 = floatType(llvm::APFloat::IEEEsingle());
    const ElementType wide =
        signature.result.width < 32 ? f32 : signature.result;
    return [=, type = signature.result](Lanes x) {
      const Term a = convert(x[0].value, wide).value;
      return convert(approximate(function.name, function.compute, a, a), type);
    };
  };
}

/// The two results are what `math.sin` and `math.cos` give.
inline Formula sineAndCosine(const Signature &signature) {
  if (signature.resultIndex == 0)
    return approximation(
        "sin", 1, [](double a, double) { return std::sin(a); })(signature);
  return approximation("cos", 1,
                       [](double a, double) { return std::cos(a); })(signature);
}

inline Formula floatToIntegerPower(const Signature &signature) {
  const ElementType type = signature.result;
  if (signature.operands.size() != 2 || signature.operands[0] != type ||
      !type.isFloat() || type.width > 64 || !signature.operands[1].isInteger())
    return nullptr;
  return [type](Lanes x) {
    const ElementType f64 = floatType(llvm::APFloat::IEEEdouble());
    // No double is odd past 2^53, so the sign is dealt with apart.
    const Term exponent = x[1].value.asSigned(), base = x[0].value;
    const Term power = approximate(
        "pow", [](double a, double b) { return std::pow(a, b); },
        convert(abs(base), f64).value, convert(exponent, f64).value);
    const Term isOdd = extract(exponent, 0, truthType);
    return convert(select(isOdd && isNegative(base), -power, power), type);
  };
}

/// A negative power of zero divides by it.
inline Result signedPower(Lanes x) {
  const Term base = x[0].value.asSigned(), exponent = x[1].value.asSigned();
  return Result(truncatedPower(base, exponent))
      .undefinedIf(mayBe(x[0], x[0].value.like(0)) &&
                   (x[1].poison || isNegative(exponent)));
}

/// The ops of math that have no fast-math flags.
inline constexpr std::array<llvm::StringLiteral, 5> integerMathOps = {
    "math.absi", "math.ctlz", "math.ctpop", "math.cttz", "math.ipowi"};

inline void defineMath(Semantics &table) {
  for (const SpecialFunction &each : specialFunctions)
    table.formulate(std::string("math.") + each.name, inWideFloat(each));
  defineApproximations(table,
                       {"math.exp", "math.expm1", "math.log", "math.log1p",
                        "math.sqrt", "math.rsqrt", "math.sin", "math.cos",
                        "math.tan", "math.tanh", "math.powf", "math.atan2"});
  table.formulate("math.floor", on(Floats, floorOf))
      .formulate("math.ceil", on(Floats, ceilOf))
      .formulate("math.trunc", on(Floats, truncOf))
      .formulate("math.roundeven", on(Floats, roundEven))
      .formulate("math.round", on(Floats, roundAway))
      .formulate("math.absi",
                 on(Integers, [](Term a) { return abs(a.asSigned()); }))
      .formulate("math.copysign", on(Floats, copySign))
      .formulate("math.fma", on(Floats, fusedMultiplyAdd))
      .formulate("math.ctlz", on(Integers, leadingZeros))
      .formulate("math.cttz", on(Integers, trailingZeros))
      .formulate("math.ctpop", on(Integers, populationCount))
      .formulate("math.ipowi", uniform(Integers, 2, signedPower))
      .formulate("math.fpowi", floatToIntegerPower)
      .formulate("math.sincos", sineAndCosine)
      .formulate("math.isfinite", testOfFloat(isFinite))
      .formulate("math.isinf", testOfFloat(isInfinite))
      .formulate("math.isnan", testOfFloat(isNaN))
      .formulate("math.isnormal", testOfFloat(isNormal))
      // As MLIR 22 defines and expands it, though that is no clamp to [min,
      // max].
      .formulate("math.clampf", on(Floats, [](Term a, Term min, Term max) {
                   return maximum(minimum(a, min), max);
                 }));
  table.traitsFor("math.fpowi").mixesTypes = true;
}

} // namespace dagmatch::check::detail
