// Ops whose result has another element type than their operands.
#pragma once

#include "dagmatch/detail/check/semantics/common.hpp"

namespace dagmatch::check::detail {

inline void defineConversion(Semantics &table, llvm::StringRef name,
                             Formulation formulation) {
  table.formulate(name, std::move(formulation)).traitsFor(name).converts = true;
}

/// Truncates. NaN and values out of range give poison.
inline Result floatToInteger(Term value, ElementType to) {
  const Term whole = truncOf(value);
  Term fits = isFinite(value);
  if (to.isUnsigned())
    fits = fits && whole >= value.like(0);
  // A limit that the format cannot hold is beyond all of its values.
  const int exponent = static_cast<int>(to.width) - !to.isUnsigned();
  const llvm::fltSemantics &format = *value.type.format;
  if (exponent <= ilogb(llvm::APFloat::getLargest(format))) {
    const Term limit = value.like(
        scalbn(llvm::APFloat(format, 1), exponent, llvm::APFloat::rmTowardZero)
            .bitcastToAPInt());
    fits = fits && whole < limit && whole >= -limit;
  }
  const Term converted = value.apply(
      to.isUnsigned() ? Primitive::ToUnsigned : Primitive::ToSigned, to);
  return Result(select(fits, converted, converted.like(0))).poisonIf(!fits);
}

/// The types give the signedness. To one bit it truncates like any other.
inline Result convert(Term value, ElementType to) {
  using enum Primitive;
  if (value.type == to)
    return value;
  if (to.isFloat())
    return value.apply(byType(value, FromSigned, FromUnsigned, FConvert), to);
  if (value.type.isFloat())
    return floatToInteger(value, to);
  return value.resized(to.width).as(to);
}

inline bool isNumericCast(const Signature &signature) {
  return signature.operands.size() == 1 && !signature.operands[0].isComplex() &&
         !signature.result.isComplex();
}

/// A C++ cast, in which nonzero becomes true.
inline Formula numericCast(const Signature &signature) {
  if (!isNumericCast(signature))
    return nullptr;
  return [to = signature.result](Lanes x) {
    return to.isBool() && !x[0].value.type.isBool()
               ? Result(!isZero(x[0].value))
               : convert(x[0].value, to);
  };
}

inline Formula bitcast(const Signature &signature) {
  if (signature.operands.size() != 1 ||
      signature.operands[0].width != signature.result.width)
    return nullptr;
  return [to = signature.result](Lanes x) { return x[0].value.as(to); };
}

inline Formula makeComplex(const Signature &signature) {
  if (!signature.hasEqualOperands(2) || !signature.result.isComplex() ||
      signature.result.part() != signature.operands[0] ||
      signature.operands[0].width < 32)
    return nullptr;
  return [](Lanes parts) { return concat(parts[1].value, parts[0].value); };
}

inline Formulation ofComplex(Term (*function)(Term)) {
  return [=](const Signature &signature) -> Formula {
    if (signature.operands.size() != 1 || !signature.operands[0].isComplex() ||
        signature.operands[0].part() != signature.result)
      return nullptr;
    return [=](Lanes z) { return function(z[0].value); };
  };
}

inline Term modulus(Term z) {
  return approximate(
      "hypot", [](double a, double b) { return std::hypot(a, b); }, realOf(z),
      imagOf(z));
}

} // namespace dagmatch::check::detail
