// The elementwise mappings. Those that are one TF op come from tables, and are
// tried before the compositions that cover the remaining types.
#pragma once

#include "dagmatch/algebra/infix.hpp"
#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/complex_functions.hpp"
#include "dagmatch/rules/hlo_to_tf/divisions.hpp"
#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

namespace dagmatch::packs::hlo_to_tf {

/// Restricts a rule to well-formed ops on one of `types`.
template <Types types, Gives kind = Gives::Same>
constexpr auto on(auto rule) {
  return rule.template where<describe<types>>(takes<types, kind>, rootOp);
}

/// A row of a table: on these types, the op with this meaning is this TF op.
template <Name RuleName, auto meaning, Name TfOp, Types types,
          Gives kind = Gives::Same>
struct Is {
  static constexpr auto unary() {
    return on<types, kind>(rule<RuleName>(meaning(x), b_Op<TfOp>(x)));
  }
  static constexpr auto binary(auto... marks) {
    return on<types, kind>(
        rule<RuleName>(meaning(x, y, m_InOrder), b_Op<TfOp>(x, y), marks...));
  }
};

// clang-format off
inline constexpr boost::hana::basic_tuple<
    Is<"add",                m_Add,     "tf.AddV2",        Numeric>,
    Is<"subtract",           m_Sub,     "tf.Sub",          Numeric>,
    Is<"multiply",           m_Mul,     "tf.Mul",          Numeric>,
    Is<"divide",             m_Div,     "tf.Div",          Float | Complex>,
    Is<"remainder",          m_Rem,     "tf.Mod",          WideFloat>,
    Is<"power",              m_Pow,     "tf.Pow",          Float>,
    Is<"maximum",            m_Max,     "tf.Maximum",      Integer>,
    Is<"minimum",            m_Min,     "tf.Minimum",      Integer>,
    Is<"atan2",              m_Atan2,   "tf.Atan2",        Float>,
    Is<"complex",            m_Complex, "tf.Complex",      WideFloat, Gives::ComplexOf>,
    Is<"and",                m_And,     "tf.BitwiseAnd",   Integer>,
    Is<"or",                 m_Or,      "tf.BitwiseOr",    Integer>,
    Is<"xor",                m_Xor,     "tf.BitwiseXor",   Integer>,
    Is<"and-bool",           m_And,     "tf.LogicalAnd",   Bool>,
    Is<"or-bool",            m_Or,      "tf.LogicalOr",    Bool>,
    Is<"xor-bool",           m_Xor,     "tf.NotEqual",     Bool>,
    Is<"add-bool",           m_Add,     "tf.LogicalOr",    Bool>,
    Is<"multiply-bool",      m_Mul,     "tf.LogicalAnd",   Bool>,
    Is<"equal",              m_Eq,      "tf.Equal",        AnyType, Gives::Truth>,
    Is<"not-equal",          m_Ne,      "tf.NotEqual",     AnyType, Gives::Truth>,
    Is<"greater-equal",      m_Ge,      "tf.GreaterEqual", Integer | Float, Gives::Truth>,
    Is<"greater",            m_Gt,      "tf.Greater",      Integer | Float, Gives::Truth>,
    Is<"less-equal",         m_Le,      "tf.LessEqual",    Integer | Float, Gives::Truth>,
    Is<"less",               m_Lt,      "tf.Less",         Integer | Float, Gives::Truth>>
    binaryTable{};

/// Of -0.0 and +0.0, these give either.
inline constexpr boost::hana::basic_tuple<
    Is<"maximum-float", m_Max, "tf.Maximum", Float>,
    Is<"minimum-float", m_Min, "tf.Minimum", Float>>
    inexactTable{};

inline constexpr boost::hana::basic_tuple<
    Is<"abs",                   m_Abs,       "tf.Abs",        Signed | Float>,
    Is<"abs-complex",           m_Abs,       "tf.ComplexAbs", Complex, Gives::Part>,
    Is<"ceil",                  m_Ceil,      "tf.Ceil",       Float>,
    Is<"convert",               m_Convert,   "tf.Cast",       AnyType, Gives::Any>,
    Is<"cosine",                m_Cos,       "tf.Cos",        Float | Complex>,
    Is<"exponential",           m_Exp,       "tf.Exp",        Float | Complex>,
    Is<"exponential-minus-one", m_Expm1,     "tf.Expm1",      Float | Complex>,
    Is<"floor",                 m_Floor,     "tf.Floor",      Float>,
    Is<"imag",                  m_Imag,      "tf.Imag",       Complex, Gives::Part>,
    Is<"imag-float",            m_Imag,      "tf.ZerosLike",  Float>,
    Is<"is-finite",             m_IsFinite,  "tf.IsFinite",   Float, Gives::Truth>,
    Is<"log",                   m_Log,       "tf.Log",        Float>,
    Is<"log-plus-one",          m_Log1p,     "tf.Log1p",      Float>,
    Is<"logistic",              m_Logistic,  "tf.Sigmoid",    Float | Complex>,
    Is<"negate",                m_Neg,       "tf.Neg",        Signed | Float | Complex>,
    Is<"not",                   m_Not,       "tf.Invert",     Integer>,
    Is<"not-bool",              m_Not,       "tf.LogicalNot", Bool>,
    Is<"real",                  m_Real,      "tf.Real",       Complex, Gives::Part>,
    Is<"real-float",            m_Real,      "tf.Identity",   Float>,
    Is<"round-nearest-even",    m_RoundEven, "tf.Round",      Float>,
    Is<"rsqrt",                 m_Rsqrt,     "tf.Rsqrt",      Float>,
    Is<"sign",                  m_Sign,      "tf.Sign",       Signed | Complex>,
    Is<"sine",                  m_Sin,       "tf.Sin",        Float | Complex>,
    Is<"sqrt",                  m_Sqrt,      "tf.Sqrt",       Float>,
    Is<"tanh",                  m_Tanh,      "tf.Tanh",       Float | Complex>>
    unaryTable{};
// clang-format on

inline constexpr auto oneToOneRules = rules(
    boost::hana::unpack(binaryTable,
                        [](auto... row) { return rules(row.binary()...); }),
    boost::hana::unpack(inexactTable,
                        [](auto... row) {
                          return rules(row.binary(withinUlps<0>, onRequest)...);
                        }),
    boost::hana::unpack(unaryTable,
                        [](auto... row) { return rules(row.unary()...); }));

template <Name RuleName, Types types, Gives kind = Gives::Same>
constexpr auto composed(auto pattern, auto replacement) {
  return on<types, kind>(rule<RuleName>(pattern, replacement))
      .template where<"rank 8 or less">(fitsSelect, rootOp);
}

/// A shift by a constant that is less than the width needs no guard.
template <Name RuleName, Types types>
constexpr auto shiftWithinWidth(auto meaning, auto replacement) {
  using namespace infix;
  return on<types>(rule<RuleName>(meaning(x, m_AllOf(y, known)), replacement)
                       .where(known >= 0_c && known < folds::widthOf(x)));
}

/// tf.RightShift shifts in zeros on an unsigned type, and else the sign.
template <Name RuleName, Types types>
constexpr auto shiftInOtherType(auto meaning) {
  constexpr auto amounts = var<"amounts", mlir::Type>;
  constexpr auto other = [](auto type) {
    return b_Type(b_Compute(withOtherSignedness, type));
  };
  constexpr auto values = var<"values", mlir::Type>;
  constexpr auto results = var<"results", mlir::Type>;
  return shiftWithinWidth<RuleName, types>(
      [=](auto value, auto amount) {
        return meaning(value.ofType(values), amount.ofType(amounts))
            .ofType(results);
      },
      b_Op<"tf.Cast">(b_Op<"tf.RightShift">(b_Op<"tf.Cast">(x, other(values)),
                                            b_Op<"tf.Cast">(y, other(amounts)),
                                            other(results))));
}

inline constexpr auto shiftRules = rules(
    shiftWithinWidth<"shift-left-in-range", Integer>(
        m_Shl, b_Op<"tf.LeftShift">(x, y)),
    shiftWithinWidth<"shift-unsigned-in-range", Unsigned>(
        m_LShr, b_Op<"tf.RightShift">(x, y)),
    shiftWithinWidth<"shift-signed-in-range", Signed>(
        m_AShr, b_Op<"tf.RightShift">(x, y)),
    shiftInOtherType<"shift-as-unsigned-in-range", Signed>(m_LShr),
    shiftInOtherType<"shift-as-signed-in-range", Unsigned>(m_AShr),
    composed<"shift-left", Integer>(
        m_Shl(x, y),
        emit<"tf.LeftShift, 0 past the width", emitShiftLeft>(x, y)),
    composed<"shift-right-logical", Integer>(
        m_LShr(x, y),
        emit<"tf.RightShift on unsigned, 0 past the width", emitLogicalShift>(
            x, y)),
    composed<"shift-right-arithmetic", Integer>(
        m_AShr(x, y), emit<"tf.RightShift on signed, by less than the width",
                           emitArithmeticShift>(x, y)));

template <Name RuleName, Types types, Name TfOp>
constexpr auto bySafeDivisor(auto meaning) {
  return on<types>(
      rule<RuleName>(m_Elementwise(meaning(x, y)), b_Op<TfOp>(x, y))
          .where(isNonZero(y)));
}

inline constexpr auto divisionRules = rules(
    bySafeDivisor<"divide-by-nonzero", Integer, "tf.Div">(m_Div),
    bySafeDivisor<"remainder-signed-by-nonzero", WideSigned, "tf.Mod">(m_Rem),
    bySafeDivisor<"remainder-unsigned-by-nonzero", Unsigned, "tf.FloorMod">(
        m_Rem),
    on<Integer>(rule<"divide-integer">(
        m_Div(x, y),
        emit<"tf.Div, but all ones for a zero divisor", emitIntegerQuotient>(
            x, y))),
    on<WideSigned>(rule<"remainder-signed">(
        m_Rem(x, y),
        emit<"tf.Mod, but x for a zero divisor", emitRemainder>(x, y))),
    on<Unsigned>(rule<"remainder-unsigned">(
        m_Rem(x, y),
        emit<"tf.FloorMod, but x for a zero divisor", emitRemainder>(x, y))),
    on<NarrowSigned | NarrowFloat>(rule<"remainder-narrow">(
        m_Rem(x, y), emit<"remainder in 32 bits", emitNarrowRemainder>(x, y))),
    composed<"power-integer", Integer>(
        m_Pow(x, m_AllOf(y, maybeKnown)),
        emit<"tf.Pow with no negative exponent", emitIntegerPower>(
            x, y, maybe(known))));

/// TensorFlow's choice matters only between 0.0 and -0.0.
inline constexpr auto haveNoOpposedZeros =
    m_Or(isNonZero(y), m_And(isNeverNegativeZero(y), isNeverNegativeZero(x)));

/// No result of a ReLU is negative. Of two complex numbers that tie the first
/// wins.
inline constexpr auto extremeRules = rules(
    on<Float>(rule<"maximum-of-nonzero">(m_Max(x, y), b_Op<"tf.Maximum">(x, y))
                  .where(haveNoOpposedZeros)),
    on<Float>(rule<"minimum-of-nonzero">(m_Min(x, y), b_Op<"tf.Minimum">(x, y))
                  .where(haveNoOpposedZeros)),
    on<Float>(rule<"relu">(
        m_Max(x, m_Splat<0>.as(y)),
        b_Op<"tf.Abs">(b_Op<"tf.Maximum">(x, y, b_Type(rootValue))))),
    on<Bool | Float | Complex>(rule<"maximum-composed">(
        m_Max(x, y, m_InOrder),
        emit<"the greater, with -0.0 below 0.0", emitExtreme<Extreme::Maximum>>(
            x, y))),
    on<Bool | Float | Complex>(rule<"minimum-composed">(
        m_Min(x, y, m_InOrder),
        emit<"the lesser, with -0.0 below 0.0", emitExtreme<Extreme::Minimum>>(
            x, y))));

inline constexpr auto composedRules = rules(
    composed<"atan2-complex", Complex>(
        m_Atan2(x, y), emit<"its formula by tf.Log", emitComplexAtan2>(x, y)),
    composed<"log-complex", Complex>(
        m_Log(x), emit<"tf.Log and tf.Atan2 of its parts", emitComplexLog>(x)),
    composed<"log-plus-one-complex", Complex>(
        m_Log1p(x),
        emit<"tf.Log1p and tf.Atan2 of its parts", emitComplexLog1p>(x)),
    composed<"sqrt-complex", Complex>(
        m_Sqrt(x), emit<"tf.Sqrt of its scaled parts", emitComplexSqrt>(x)),
    composed<"rsqrt-complex", Complex>(
        m_Rsqrt(x), emit<"1 over sqrt-complex", emitComplexRsqrt>(x)),
    composed<"power-complex", Complex>(
        m_Pow(x, y),
        emit<"tf.Pow, but 1 for the power 0", emitComplexPower>(x, y)),
    composed<"compare-composed", AnyType, Gives::Truth>(
        m_Compare(x, y),
        emit<"a comparison of integers or of parts", emitComparison>(
            x, y, b_Compute(readComparison, rootOp, x))),
    composed<"negate-unsigned", Unsigned>(
        m_Neg(x), emit<"tf.Sub from 0", emitUnsignedNegate>(x)),
    composed<"sign-float", Float>(
        m_Sign(x), emit<"tf.Sign, but a zero as it is", emitFloatSign>(x)),
    composed<"round-nearest-afz", Float>(
        m_RoundAway(x),
        emit<"tf.Round, but ties outwards", emitRoundAwayFromZero>(x)));

inline constexpr auto ternaryRules = [] {
  constexpr auto condition = var<"condition">;
  constexpr auto low = var<"low">;
  constexpr auto high = var<"high">;
  constexpr auto ceiling = var<"ceiling", Constant>;
  constexpr auto clamp = m_Clamp(low, x, high);
  constexpr auto bounded =
      b_Op<"tf.Minimum">(b_Op<"tf.Maximum">(x, low, b_Type(x)), high);
  constexpr auto broadcasting = m_Op<"chlo.broadcast_select">(condition, x, y);
  return rules(
      on<AnyType>(
          rule<"select">(m_AllOf(m_Select(condition, x, y),
                                 m_Unless(m_Op<"chlo.broadcast_select">())),
                         b_Op<"tf.Select">(condition, x, y))),
      composed<"select-broadcasting", AnyType>(
          broadcasting, b_Op<"tf.SelectV2">(condition, x, y)),
      on<Integer>(rule<"clamp">(clamp, bounded)),
      on<Float>(rule<"clamp-float">(clamp, bounded, withinUlps<0>, onRequest)),
      on<Bool | Float | Complex>(rule<"clamp-composed">(
          m_Clamp(m_AllOf(low, maybeKnown), x,
                  m_AllOf(high, m_AnyOf(ceiling, _))),
          emit<"maximum-composed, then minimum-composed", emitClamp>(
              low, x, high, maybe(known), maybe(ceiling)))));
}();

/// Like any rule, it declines if the replacement has another type.
inline constexpr auto needlessConvert =
    on<AnyType>(rule<"needless-convert">(m_Convert(x), x));

inline constexpr auto elementwiseRules =
    rules(needlessConvert, oneToOneRules, shiftRules, divisionRules,
          extremeRules, composedRules, ternaryRules);

} // namespace dagmatch::packs::hlo_to_tf
