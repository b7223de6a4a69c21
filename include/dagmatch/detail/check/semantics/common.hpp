// The arithmetic that several dialects share.
#pragma once

#include "dagmatch/check/semantics.hpp"

#include <cmath>

namespace dagmatch::check::detail {

/// Whether the op takes `arity` operands of one of `types`, and gives the same.
inline bool isUniform(const Signature &signature, std::size_t arity,
                      Types types) {
  return signature.hasEqualOperands(arity) &&
         isAmong(signature.result, types) &&
         signature.result == signature.operands[0];
}

inline Formulation uniform(Types types, std::size_t arity, Formula formula) {
  return [=](const Signature &signature) {
    return isUniform(signature, arity, types) ? formula : nullptr;
  };
}

/// An op that is defined everywhere, and gives the type that it takes.
inline Formulation on(Types types, Term (*function)(Term)) {
  return uniform(types, 1, [=](Lanes x) { return function(x[0].value); });
}
inline Formulation on(Types types, Term (*function)(Term, Term)) {
  return uniform(types, 2,
                 [=](Lanes x) { return function(x[0].value, x[1].value); });
}
inline Formulation on(Types types, Term (*function)(Term, Term, Term)) {
  return uniform(types, 3, [=](Lanes x) {
    return function(x[0].value, x[1].value, x[2].value);
  });
}

inline Formulation testOfFloat(Term (*holds)(Term)) {
  return [=](const Signature &signature) -> Formula {
    if (!signature.hasEqualOperands(1) || !signature.operands[0].isFloat() ||
        !signature.result.isBool())
      return nullptr;
    return [=](Lanes x) { return holds(x[0].value); };
  };
}

/// Poison may stand for any value.
inline Term mayBe(const Lane &lane, Term value) {
  return lane.poison || lane.value == value;
}

/// An integer op that is undefined if its second operand may be zero.
inline Formulation dividing(Term (*function)(Term, Term)) {
  return uniform(Integers, 2, [=](Lanes x) {
    return Result(function(x[0].value, x[1].value))
        .undefinedIf(mayBe(x[1], x[1].value.like(0)));
  });
}

inline Term plus(Term a, Term b) { return a + b; }
inline Term minus(Term a, Term b) { return a - b; }
/// A quotient that is guarded against zero stays a factor, since a proof may
/// need to know that `a / b * b` is near `a`.
inline Term times(Term a, Term b) {
  for (auto [guarded, other] : {std::pair(a, b), {b, a}})
    if (const auto [isZero, atZero, exact] = guarded.node->operands;
        guarded.node->primitive == Primitive::Select &&
        exact->primitive == Primitive::SDiv)
      return select({a.graph, isZero, truthType},
                    Term{a.graph, atZero, a.type} * other,
                    Term{a.graph, exact, a.type} * other);
  return a * b;
}
inline Term quotient(Term a, Term b) { return a / b; }
inline Term rest(Term a, Term b) { return a % b; }
inline Term negated(Term a) { return -a; }
inline Term bitAnd(Term a, Term b) { return a & b; }
inline Term bitOr(Term a, Term b) { return a | b; }
inline Term bitXor(Term a, Term b) { return a ^ b; }
inline Term bitNot(Term a) { return ~a; }

/// What each dialect calls the basic operations.
struct CommonNames {
  const char *add, *subtract, *multiply, *divide, *remainder, *negate, *abs;
};

/// Integers wrap, also the least one divided by -1.
inline void defineArithmetic(Semantics &table, CommonNames names, Types types) {
  table.formulate(names.add, on(types, plus))
      .formulate(names.subtract, on(types, minus))
      .formulate(names.multiply, on(types, times))
      .formulate(names.negate, on(types, negated))
      .formulate(names.abs, on(types, detail::abs));
  if (types & Floats)
    table.formulate(names.divide, on(Floats, quotient))
        .formulate(names.remainder, on(Floats, rest));
  if (types & Integers)
    table.formulate(names.divide, dividing(quotient))
        .formulate(names.remainder, dividing(rest));
}

inline constexpr auto floorOf =
    roundToIntegral<llvm::RoundingMode::TowardNegative>;
inline constexpr auto ceilOf =
    roundToIntegral<llvm::RoundingMode::TowardPositive>;
inline constexpr auto truncOf = roundToIntegral<llvm::RoundingMode::TowardZero>;
inline constexpr auto roundEven =
    roundToIntegral<llvm::RoundingMode::NearestTiesToEven>;
inline constexpr auto roundAway =
    roundToIntegral<llvm::RoundingMode::NearestTiesToAway>;

/// Whether truncating `a / b` drops a negative fraction.
inline Term truncatesUp(Term a, Term b) {
  return !isZero(a % b) && isNegative(a % b) != isNegative(b);
}
inline Term flooredQuotient(Term a, Term b) {
  return select(truncatesUp(a, b), a / b - a.like(1), a / b);
}

/// IEEE 754's `maximum` and `minimum`: a NaN wins, and -0.0 is below 0.0.
inline Term maximum(Term a, Term b) {
  return select(
      a.type.isFloat() ? isNaN(b) || a < b || (a == b && isNegative(a)) : a < b,
      b, a);
}
inline Term minimum(Term a, Term b) {
  return select(
      a.type.isFloat() ? isNaN(b) || b < a || (a == b && isNegative(b)) : b < a,
      b, a);
}

/// `extreme`, but either zero if `a` and `b` are zeros of opposite sign.
inline Term withOpenZero(Term a, Term b, Term extreme) {
  if (!a.type.isFloat())
    return extreme;
  return select(choose(a == b && isNegative(a) != isNegative(b)), -extreme,
                extreme);
}

/// -1 or 1. A zero or a NaN stays as it is.
inline Term signOf(Term a) {
  const Term zero = a.like(0);
  return select(a < zero, a.like(-1), select(a > zero, a.like(1), a));
}

/// Wraps, and reads the exponent as unsigned.
inline Term integerPower(Term base, Term exponent) {
  Term result = base.like(1);
  for (unsigned bit = 0; bit < exponent.type.width; ++bit, base = base * base)
    result = select(extract(exponent, bit, truthType), result * base, result);
  return result;
}

inline Term truncatedPower(Term base, Term exponent) {
  // The reciprocal truncates to zero, unless the base is 1 or -1.
  return select(isNegative(exponent) && abs(base) != base.like(1), base.like(0),
                integerPower(base, exponent));
}

/// A function of one or two floats that is computed in `double` and rounded.
/// `key` names the function, so that it is the same in every dialect.
inline Term approximate(const std::string &key,
                        double (*function)(double, double), Term a, Term b) {
  const ElementType type = a.type;
  const auto run = [=](const llvm::APInt &both) {
    const auto read = [&](unsigned first) {
      return Parameter<double>::read(
          {both.extractBits(type.width, first), type});
    };
    return fromDouble(type, function(read(0), read(type.width))).bits;
  };
  const int format = llvm::APFloat::SemanticsToEnum(*type.format);
  // To a solver a NaN has any bits, and the function must not tell them apart.
  const auto bitsOf = [](Term x) {
    return select(isNaN(x),
                  x.asUnsigned().like(
                      llvm::APFloat::getQNaN(*x.type.format).bitcastToAPInt()),
                  x.asUnsigned());
  };
  ++a.graph->approximations;
  return call(key + std::to_string(format), {key, run},
              concat(bitsOf(b), bitsOf(a)), type.width)
      .as(type);
}

inline Formulation approximation(const char *key, std::size_t arity,
                                 double (*function)(double, double)) {
  return [=](const Signature &signature) -> Formula {
    if (!isUniform(signature, arity, Floats) || signature.result.width > 64)
      return nullptr;
    return [=](Lanes x) {
      return approximate(key, function, x.front().value, x.back().value);
    };
  };
}

/// The names of the functions that no implementation rounds correctly. All
/// dialects get one model, so the checker takes their `exp` to be the same.
struct ApproximateNames {
  const char *exp, *expm1, *log, *log1p, *sqrt, *rsqrt, *sin, *cos, *tan, *tanh,
      *pow, *atan2, *logistic = nullptr;
};

inline void defineApproximations(Semantics &table, ApproximateNames names) {
  const auto define = [&](const char *name, const char *key, std::size_t arity,
                          double (*function)(double, double)) {
    if (name)
      table.formulate(name, approximation(key, arity, function));
  };
  // clang-format off
  define(names.exp,      "exp",      1, [](double a, double) { return std::exp(a); });
  define(names.expm1,    "expm1",    1, [](double a, double) { return std::expm1(a); });
  define(names.log,      "log",      1, [](double a, double) { return std::log(a); });
  define(names.log1p,    "log1p",    1, [](double a, double) { return std::log1p(a); });
  define(names.sqrt,     "sqrt",     1, [](double a, double) { return std::sqrt(a); });
  define(names.rsqrt,    "rsqrt",    1, [](double a, double) { return 1 / std::sqrt(a); });
  define(names.sin,      "sin",      1, [](double a, double) { return std::sin(a); });
  define(names.cos,      "cos",      1, [](double a, double) { return std::cos(a); });
  define(names.tan,      "tan",      1, [](double a, double) { return std::tan(a); });
  define(names.tanh,     "tanh",     1, [](double a, double) { return std::tanh(a); });
  define(names.logistic, "logistic", 1, [](double a, double) { return 1 / (1 + std::exp(-a)); });
  define(names.pow,      "pow",      2, [](double a, double b) { return std::pow(a, b); });
  define(names.atan2,    "atan2",    2, [](double a, double b) { return std::atan2(a, b); });
  // clang-format on
}

/// A comparison is the set of outcomes on which it is true.
enum Ordering : std::uint8_t {
  Less = 1,
  Equal = 2,
  Greater = 4,
  Unordered = 8
};

/// `Natural` follows the type, and `Total` is IEEE 754's totalOrder.
enum class Order : std::uint8_t { Natural, Signed, Unsigned, Total };

/// A term whose natural order is `order` of `a`.
inline Term keyFor(Order order, Term a) {
  if (order == Order::Total && a.type.isFloat()) {
    const Term bits = a.asSigned();
    const Term magnitude =
        bits.like(llvm::APInt::getSignedMaxValue(a.type.width));
    return select(isNegative(bits), bits ^ magnitude, bits);
  }
  return order == Order::Signed     ? a.asSigned()
         : order == Order::Unsigned ? a.asUnsigned()
                                    : a;
}

inline Formula comparison(const Signature &signature, unsigned outcomes,
                          Order order = Order::Natural) {
  if (!signature.hasEqualOperands(2) || signature.operands[0].isComplex() ||
      !signature.result.isBool())
    return nullptr;
  return [=](Lanes x) {
    const Term a = keyFor(order, x[0].value), b = keyFor(order, x[1].value);
    const auto has = [&](Ordering outcome) {
      return a.truth(outcomes & outcome);
    };
    return (has(Less) && a < b) || (has(Equal) && a == b) ||
           (has(Greater) && a > b) ||
           (has(Unordered) && (isNaN(a) || isNaN(b)));
  };
}

} // namespace dagmatch::check::detail
