// The elementwise ops of StableHLO, MHLO and CHLO, after the StableHLO
// specification. Where that leaves integer overflow open, it wraps as in XLA.
#pragma once

#include "dagmatch/check/semantics/hlo_shapes.hpp"

namespace dagmatch::check::detail {

inline Formula hloCompare(const Signature &signature) {
  constexpr std::pair<const char *, unsigned> directions[] = {
      {"EQ", Equal},   {"NE", Less | Greater | Unordered},
      {"LT", Less},    {"LE", Less | Equal},
      {"GT", Greater}, {"GE", Greater | Equal}};
  bool isTotal = signature.says("compare_type", "TOTALORDER");
  for (auto [direction, outcomes] : directions)
    if (signature.says("comparison_direction", direction))
      return comparison(signature, outcomes,
                        isTotal ? Order::Total : Order::Natural);
  return nullptr;
}

inline Term hloIntegerPower(Term base, Term exponent) {
  // The reciprocal truncates to zero, unless the base is 1 or -1.
  return select(isNegative(exponent) && abs(base) != base.like(1), base.like(0),
                integerPower(base, exponent));
}

inline void defineStableHlo(Semantics &table) {
  defineArithmetic(table,
                   {"stablehlo.add", "stablehlo.subtract", "stablehlo.multiply",
                    "stablehlo.divide", "stablehlo.remainder",
                    "stablehlo.negate", "stablehlo.abs"},
                   Reals);
  // The specification leaves a division by zero open. These are XLA's values.
  table.formulate("stablehlo.divide", on(Integers, [](Term a, Term b) {
                    return select(isZero(b), ~a.like(0), a / b);
                  }));
  table.formulate("stablehlo.remainder", on(Integers, [](Term a, Term b) {
                    return select(isZero(b), a, a % b);
                  }));
  defineApproximations(
      table, {"stablehlo.exponential", "stablehlo.exponential_minus_one",
              "stablehlo.log", "stablehlo.log_plus_one", "stablehlo.sqrt",
              "stablehlo.rsqrt", "stablehlo.sine", "stablehlo.cosine",
              "stablehlo.tan", "stablehlo.tanh", "stablehlo.power",
              "stablehlo.atan2", "stablehlo.logistic"});
  table.define("stablehlo.constant", Semantics::Role::Constant);
  table.define("stablehlo.select", Semantics::Role::Select);

  const auto define = [&](const std::string &op, Formulation formulation) {
    table.formulate("stablehlo." + op, std::move(formulation));
  };
  define("compare", hloCompare);
  defineConversion(table, "stablehlo.convert", numericCast);
  defineConversion(table, "stablehlo.bitcast_convert", bitcast);

  define("add", on(Bools, bitOr));
  define("and", on(Integers, bitAnd));
  define("or", on(Integers, bitOr));
  define("xor", on(Integers, bitXor));
  define("not", on(Integers, bitNot));
  define("shift_left", on(Integers, [](Term a, Term b) { return a << b; }));
  define("shift_right_logical",
         on(Integers, [](Term a, Term b) { return a.asUnsigned() >> b; }));
  define("shift_right_arithmetic",
         on(Integers, [](Term a, Term b) { return a.asSigned() >> b; }));
  for (const std::string op : {"and", "or", "xor", "not", "shift_left",
                               "shift_right_logical", "shift_right_arithmetic"})
    table.traitsFor("stablehlo." + op).gives = OpTraits::Gives::Integers;
  define("power", on(Integers, hloIntegerPower));

  define("maximum", on(Reals, maximum));
  define("minimum", on(Reals, minimum));
  define("clamp", on(Reals, [](Term low, Term a, Term high) {
           return minimum(maximum(a, low), high);
         }));
  define("sign", on(Reals, signOf));

  define("floor", on(Floats, floorOf));
  define("ceil", on(Floats, ceilOf));
  define("round_nearest_even", on(Floats, roundEven));
  define("round_nearest_afz", on(Floats, roundAway));
  define("is_finite", testOfFloat(isFinite));

  define("complex", makeComplex);
  define("abs", ofComplex(modulus));
  define("real", ofComplex(realOf));
  define("real", on(Floats, [](Term a) { return a; }));
  define("imag", ofComplex(imagOf));
  define("imag", on(Floats, [](Term a) { return a.like(0); }));
  for (const std::string op : {"complex", "real", "imag"})
    table.traitsFor("stablehlo." + op).gives = OpTraits::Gives::NoIntegers;
}

inline std::vector<std::string> hloComparisons(const std::string &dialect) {
  const std::string total =
      ", compare_type = #" + dialect + "<comparison_type TOTALORDER>}";
  std::vector<std::string> variants;
  for (const char *direction : {"EQ", "NE", "LT", "LE", "GT", "GE"}) {
    const std::string start = "{comparison_direction = #" + dialect +
                              "<comparison_direction " + direction + ">";
    variants.insert(variants.end(), {start + "}", start + total});
  }
  return variants;
}

inline void defineHlo(Semantics &table) {
  defineStableHlo(table);
  defineHloShapes(table);
  for (const std::string &name : table.names()) {
    llvm::StringRef op = name;
    if (!op.consume_front("stablehlo."))
      continue;
    table.traitsFor(name).hasPoison = false;
    table.traitsFor(name).broadcasts = op == "select" || op == "clamp"
                                           ? Broadcasts::Scalars
                                           : Broadcasts::None;
    table.alias("mhlo." + op.str(), name);
  }
  for (std::string op :
       {"add", "and", "atan2", "compare", "complex", "divide", "maximum",
        "minimum", "multiply", "or", "power", "remainder", "select",
        "shift_left", "shift_right_arithmetic", "shift_right_logical",
        "subtract", "xor"}) {
    table.alias("chlo.broadcast_" + op, "stablehlo." + op);
    table.traitsFor("chlo.broadcast_" + op).broadcasts = Broadcasts::Any;
  }
  table.alias("chlo.constant", "stablehlo.constant");
  table.vary("stablehlo.compare", hloComparisons("stablehlo"));
  table.vary("mhlo.compare", hloComparisons("mhlo"));
  table.vary("chlo.broadcast_compare", hloComparisons("chlo"));
}

} // namespace dagmatch::check::detail
