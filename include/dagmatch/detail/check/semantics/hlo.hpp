// The elementwise ops of StableHLO, MHLO and CHLO, after the StableHLO
// specification. Where that leaves integer overflow open, it wraps as in XLA.
#pragma once

#include "dagmatch/detail/check/semantics/hlo_shapes.hpp"

namespace dagmatch::check::detail {

inline Formula hloCompare(const Signature &signature) {
  constexpr std::pair<const char *, unsigned> directions[] = {
      {"EQ", Equal},   {"NE", Less | Greater | Unordered},
      {"LT", Less},    {"LE", Less | Equal},
      {"GT", Greater}, {"GE", Greater | Equal}};
  if (signature.operands.empty())
    return nullptr;
  // The specification allows each type one order, and floats two.
  const ElementType type = signature.operands[0];
  const auto isStated = [&](const char *order) {
    return signature.says("compare_type", order);
  };
  const bool isTotal = type.isFloat() && isStated("TOTALORDER");
  if (findAttr(signature.op, "compare_type") && !isTotal &&
      !isStated("NOTYPE") &&
      !isStated(!type.isInteger()   ? "FLOAT"
                : type.isUnsigned() ? "UNSIGNED"
                                    : "SIGNED"))
    return nullptr;
  for (auto [direction, outcomes] : directions)
    if (signature.says("comparison_direction", direction))
      return comparison(signature, outcomes,
                        isTotal ? Order::Total : Order::Natural);
  return nullptr;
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
  define("power", on(Integers, truncatedPower));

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
}

/// The element types that the specification allows for each op.
inline void constrainStableHlo(Semantics &table) {
  const auto allow = [&](unsigned types,
                         std::initializer_list<std::string> ops) {
    for (const std::string &op : ops)
      table.traitsFor("stablehlo." + op).takes = types;
  };
  constexpr unsigned whole = SignedIntegers | UnsignedIntegers,
                     inexact = Floats | Complexes;
  allow(Reals | Complexes, {"add", "multiply", "maximum", "minimum", "clamp",
                            "compare", "select", "convert"});
  allow(whole | inexact,
        {"subtract", "divide", "remainder", "power", "negate", "iota"});
  allow(SignedIntegers | inexact, {"abs", "sign"});
  allow(Integers, {"and", "or", "xor", "not"});
  allow(whole, {"shift_left", "shift_right_logical", "shift_right_arithmetic"});
  allow(Floats, {"floor", "ceil", "round_nearest_even", "round_nearest_afz",
                 "is_finite", "complex"});
  allow(inexact, {"exponential", "exponential_minus_one", "log", "log_plus_one",
                  "sqrt", "rsqrt", "sine", "cosine", "tan", "tanh", "atan2",
                  "logistic", "real", "imag"});
  for (auto [op, operands] :
       {std::pair("stablehlo.select", 0b001), {"stablehlo.clamp", 0b101}}) {
    table.traitsFor(op).broadcasts = Broadcasts::Scalars;
    table.traitsFor(op).scalarOperands = operands;
  }
  table.traitsFor("stablehlo.bitcast_convert").bounds =
      "bitcasts between types of one width";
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
  constrainStableHlo(table);
  for (const std::string &name : table.names()) {
    llvm::StringRef op = name;
    if (!op.consume_front("stablehlo."))
      continue;
    table.traitsFor(name).hasPoison = false;
    if (!table.traitsFor(name).scalarOperands)
      table.traitsFor(name).broadcasts = Broadcasts::None;
    table.twin("mhlo." + op.str(), name);
  }
  for (const std::string &op : std::vector<std::string>{
           "add", "and", "atan2", "compare", "complex", "divide", "maximum",
           "minimum", "multiply", "or", "power", "remainder", "select",
           "shift_left", "shift_right_arithmetic", "shift_right_logical",
           "subtract", "xor"}) {
    table.twin("chlo.broadcast_" + op, "stablehlo." + op);
    OpTraits &traits = table.traitsFor("chlo.broadcast_" + op);
    traits.broadcasts = Broadcasts::Any;
    traits.unmodelled = op == "select" ? nullptr : "broadcast_dimensions";
  }
  table.twin("chlo.constant", "stablehlo.constant");
  table.vary("stablehlo.compare", hloComparisons("stablehlo"));
  table.vary("mhlo.compare", hloComparisons("mhlo"));
  table.vary("chlo.broadcast_compare", hloComparisons("chlo"));
}

} // namespace dagmatch::check::detail
