// The elementwise ops of the TF dialect, as TensorFlow's CPU kernels compute
// them. An input on which a kernel raises an error is undefined.
#pragma once

#include "dagmatch/detail/check/semantics/tf_shapes.hpp"

namespace dagmatch::check::detail {

/// TensorFlow clamps a shift amount to the range 0 to width - 1.
inline Term tfShiftAmount(Term amount) {
  return minimum(maximum(amount, amount.like(0)),
                 amount.like(amount.type.width - 1));
}

inline Term tfFloorMod(Term a, Term b) {
  return select(truncatesUp(a, b), a % b + b, a % b);
}

inline Result tfIntegerPower(Lanes x) {
  const Term exponent = x[1].value;
  return Result(integerPower(x[0].value, exponent))
      .undefinedIf(
          isNegative(exponent) ||
          (x[1].poison && exponent.truth(!exponent.type.isUnsigned())));
}

template <unsigned Outcomes>
Formula tfCompare(const Signature &signature) {
  return comparison(signature, Outcomes);
}

inline Formula tfCast(const Signature &signature) {
  return signature.says("Truncate", "true") ? nullptr : numericCast(signature);
}

inline void defineTensorFlow(Semantics &table) {
  using Role = Semantics::Role;
  defineArithmetic(
      table,
      {"tf.AddV2", "tf.Sub", "tf.Mul", "tf.Div", "tf.Mod", "tf.Neg", "tf.Abs"},
      Reals);
  table.twin("tf.TruncateMod", "tf.Mod");
  defineApproximations(table,
                       {"tf.Exp", "tf.Expm1", "tf.Log", "tf.Log1p", "tf.Sqrt",
                        "tf.Rsqrt", "tf.Sin", "tf.Cos", "tf.Tan", "tf.Tanh",
                        "tf.Pow", "tf.Atan2", "tf.Sigmoid"});
  table.define("tf.Const", Role::Constant);
  table.define("tf.Identity", Role::Reshape);
  table.define("tf.Select", Role::Select);
  table.define("tf.SelectV2", Role::Select);

  const auto define = [&](const std::string &op, Formulation formulation) {
    table.formulate("tf." + op, std::move(formulation));
  };
  defineConversion(table, "tf.Cast", tfCast);
  defineConversion(table, "tf.Bitcast", bitcast);

  define("Equal", tfCompare<Equal>);
  define("NotEqual", tfCompare<Less | Greater | Unordered>);
  define("Less", tfCompare<Less>);
  define("LessEqual", tfCompare<Less | Equal>);
  define("Greater", tfCompare<Greater>);
  define("GreaterEqual", tfCompare<Greater | Equal>);

  define("LogicalAnd", on(Bools, bitAnd));
  define("LogicalOr", on(Bools, bitOr));
  define("LogicalNot", on(Bools, bitNot));
  define("BitwiseAnd", on(Integers, bitAnd));
  define("BitwiseOr", on(Integers, bitOr));
  define("BitwiseXor", on(Integers, bitXor));
  define("Invert", on(Integers, bitNot));
  define("LeftShift",
         on(Integers, [](Term a, Term b) { return a << tfShiftAmount(b); }));
  define("RightShift",
         on(Integers, [](Term a, Term b) { return a >> tfShiftAmount(b); }));

  define("RealDiv", on(Floats, quotient));
  define("FloorDiv", dividing(flooredQuotient));
  define("FloorDiv", on(Floats, [](Term a, Term b) { return floorOf(a / b); }));
  define("FloorMod", dividing(tfFloorMod));
  define("FloorMod", on(Floats, tfFloorMod));
  define("Pow", uniform(Integers, 2, tfIntegerPower));

  define("Maximum", on(Reals, tfExtreme<maximum>));
  define("Minimum", on(Reals, tfExtreme<minimum>));
  define("Sign", on(Reals, [](Term a) {
           return select(isZero(a), a.like(0), signOf(a));
         }));
  define("ZerosLike", on(Reals, [](Term a) { return a.like(0); }));

  define("Floor", on(Floats, floorOf));
  define("Ceil", on(Floats, ceilOf));
  define("Round", on(Floats, roundEven));
  define("Rint", on(Floats, roundEven));
  define("IsFinite", testOfFloat(isFinite));
  define("IsInf", testOfFloat(isInfinite));
  define("IsNan", testOfFloat(isNaN));

  define("Complex", makeComplex);
  define("ComplexAbs", ofComplex(modulus));
  define("Real", ofComplex(realOf));
  define("Imag", ofComplex(imagOf));

  defineTensorFlowShapes(table);
  for (const std::string &name : table.names())
    if (name.starts_with("tf.")) {
      table.traitsFor(name).hasPoison = false;
      table.traitsFor(name).broadcasts = Broadcasts::Any;
    }
  table.traitsFor("tf.Select").broadcasts = Broadcasts::Scalars;
  table.traitsFor("tf.Select").scalarOperands = 1;
  table.traitsFor("tf.Cast").unmodelled = "Truncate";
}

} // namespace dagmatch::check::detail
