// CHLO's functions and the counts of bits, with TensorFlow's ops for them.
#pragma once

#include "dagmatch/detail/check/semantics/conversions.hpp"
#include "dagmatch/detail/check/semantics/math.hpp"

namespace dagmatch::check::detail {

inline Term squared(Term a) { return a * a; }

/// C's `nextafter`. Floats of one sign are ordered as their bits are.
inline Term nextAfter(Term from, Term to) {
  const Term bits = from.asSigned();
  const Term grows = (from < to) != isNegative(from);
  const Term step = select(grows, bits.like(1), bits.like(-1));
  const Term next =
      select(isZero(from), copySign(bits.like(1).as(from.type), to),
             (bits + step).as(from.type));
  return select(isNaN(from) || isNaN(to), from + to,
                select(from == to, to, next));
}

inline Formula tfPopulationCount(const Signature &signature) {
  const ElementType byte = integerType(8, /*isUnsigned=*/true);
  if (signature.operands.size() != 1 || !signature.operands[0].isInteger() ||
      signature.operands[0].isBool() || signature.result != byte)
    return nullptr;
  return [=](Lanes x) { return convert(populationCount(x[0].value), byte); };
}

inline void defineFunctions(Semantics &table) {
  const auto define = [&](const std::string &op, Formulation formulation) {
    OpTraits &traits =
        table.formulate(op, std::move(formulation)).traitsFor(op);
    traits.hasPoison = false;
    traits.broadcasts =
        op.starts_with("tf.") ? Broadcasts::Any : Broadcasts::None;
  };
  for (const SpecialFunction &each : specialFunctions)
    if (each.tf) {
      define(std::string("chlo.") + each.name, inWideFloat(each));
      define(each.tf, inWideFloat(each));
    }
  for (const std::string &op : std::vector<std::string>{
           "acos", "acosh", "asin", "asinh", "atanh", "cosh", "sinh", "erf"})
    table.twin("mhlo." + op, "chlo." + op);
  table.twin("chlo.tan", "stablehlo.tan");

  define("chlo.square", on(Floats, squared));
  define("tf.Square", on(Reals, squared));
  for (const char *op : {"chlo.next_after", "tf.NextAfter"})
    define(op, on(Floats, nextAfter));
  define("chlo.conj", on(Floats, [](Term a) { return a; }));
  define("chlo.is_inf", testOfFloat(isInfinite));
  define("chlo.is_pos_inf",
         testOfFloat([](Term a) { return isInfinite(a) && !isNegative(a); }));
  define("chlo.is_neg_inf",
         testOfFloat([](Term a) { return isInfinite(a) && isNegative(a); }));

  define("stablehlo.popcnt", on(Integers, populationCount));
  define("stablehlo.count_leading_zeros", on(Integers, leadingZeros));
  for (const std::string &op :
       std::vector<std::string>{"popcnt", "count_leading_zeros"}) {
    table.traitsFor("stablehlo." + op).takes =
        SignedIntegers | UnsignedIntegers;
    table.twin("mhlo." + op, "stablehlo." + op);
  }
  define("tf.PopulationCount", tfPopulationCount);
}

} // namespace dagmatch::check::detail
