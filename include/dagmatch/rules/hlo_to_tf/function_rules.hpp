// The elementwise functions of StableHLO and CHLO that `mapHloToTf` leaves.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"
#include "dagmatch/rules/hlo_to_tf/special_functions.hpp"

namespace dagmatch {
namespace packs::hlo_to_tf {

/// An op of CHLO's, or its twin if MHLO has one.
template <Name Op>
constexpr auto chlo(auto... operands) {
  constexpr std::string_view twins[] = {
      "acos", "acosh", "asin", "asinh", "atanh", "cosh", "erf", "sinh", "tan"};
  const auto own = m_Op<Name("chlo.") + Op.text>(operands...);
  if constexpr (std::ranges::count(twins, Op.text) != 0)
    return m_AnyOf(own, m_Op<Name("mhlo.") + Op.text>(operands...));
  else
    return own;
}

template <Name RuleName, Types types, Gives kind = Gives::Same>
constexpr auto function(auto pattern, auto replacement) {
  return rule<RuleName>(pattern, replacement)
      .template where<describe<types>>(takes<types, kind>, rootOp);
}

/// As `function`, where the replacement has a tf.SelectV2.
template <Name RuleName, Types types>
constexpr auto selecting(auto pattern, auto replacement) {
  return function<RuleName, types>(pattern, replacement)
      .template where<"rank 8 or less">(fitsSelect, rootOp);
}

/// On these types the CHLO op `Op` is `TfOp`, in at least 32 bits.
template <Name Op, Name TfOp, Types types, Name RuleName = Op>
constexpr auto widened(auto... operands) {
  return function<RuleName, types>(
      chlo<Op>(operands...),
      emit<TfOp, emitInWideFloat<TfOp>>(b_Values(operands...)));
}

// clang-format off
inline constexpr auto functionRules = rules(
    function<"square", Float | Complex>(m_Op<"chlo.square">(x), b_Op<"tf.Square">(x)),
    function<"conj", Complex>(m_Op<"chlo.conj">(x), b_Op<"tf.Conj">(x)),
    function<"conj-float", Float>(m_Op<"chlo.conj">(x), x),
    function<"is-inf", Float, Gives::Truth>(m_Op<"chlo.is_inf">(x), b_Op<"tf.IsInf">(x)),
    function<"is-pos-inf", Float, Gives::Truth>(m_Op<"chlo.is_pos_inf">(x), emit<"tf.Equal", emitIsInfinity<1>>(x)),
    function<"is-neg-inf", Float, Gives::Truth>(m_Op<"chlo.is_neg_inf">(x), emit<"tf.Equal", emitIsInfinity<-1>>(x)),
    function<"tan", Float | Complex>(m_AnyOf(chlo<"tan">(x), m_Op<"stablehlo.tan">(x)), b_Op<"tf.Tan">(x)),
    widened<"acos",       "tf.Acos",      Float | Complex>(x),
    widened<"acosh",      "tf.Acosh",     Float | Complex>(x),
    widened<"asin",       "tf.Asin",      Float | Complex>(x),
    widened<"asinh",      "tf.Asinh",     Float | Complex>(x),
    widened<"atan",       "tf.Atan",      Float | Complex>(x),
    widened<"atanh",      "tf.Atanh",     Float | Complex>(x),
    widened<"cosh",       "tf.Cosh",      Float | Complex>(x),
    widened<"sinh",       "tf.Sinh",      Float | Complex>(x),
    widened<"erf",        "tf.Erf",       Float>(x),
    widened<"erfc",       "tf.Erfc",      Float>(x),
    widened<"lgamma",     "tf.Lgamma",    Float>(x),
    widened<"digamma",    "tf.Digamma",   Float>(x),
    widened<"bessel_i1e", "tf.BesselI1e", Float, "bessel-i1e">(x),
    widened<"polygamma",  "tf.Polygamma", Float>(x, y),
    widened<"zeta",       "tf.Zeta",      Float>(x, y),
    function<"next-after", WideFloat>(m_Op<"chlo.next_after">(x, y), b_Op<"tf.NextAfter">(x, y)),
    selecting<"next-after-narrow", NarrowFloat>(m_Op<"chlo.next_after">(x, y), emit<"a step in its bits", emitNarrowNextAfter>(x, y)),
    selecting<"erf-inv", Float>(m_Op<"chlo.erf_inv">(x), emit<"tf.Erfinv, and a step of Newton's method", emitInverseErf>(x)),
    selecting<"cbrt", Float>(anyHlo<"cbrt">(x), emit<"tf.Pow, and a step of Newton's method", emitCubeRoot>(x)),
    function<"popcnt", Integer>(anyHlo<"popcnt">(x), emit<"tf.PopulationCount", emitPopulationCount>(x)),
    function<"count-leading-zeros", Integer>(anyHlo<"count_leading_zeros">(x), emit<"shifts, tf.PopulationCount", emitLeadingZeros>(x)),
    selecting<"reduce-precision", Float>(anyHlo<"reduce_precision">(x), emit<"rounding in its bits", emitReducePrecision>(x, read(readFloatFormat))));
// clang-format on

} // namespace packs::hlo_to_tf

/// Special functions, inverse and hyperbolic ones, and counts of bits.
inline constexpr auto mapHloFunctions = packs::hlo_to_tf::functionRules;

} // namespace dagmatch
