// The binding of TOSA 1.0, which MLIR has from version 21 on.
#pragma once

#include "dagmatch/pattern/binding.hpp"
#include "dagmatch/pattern/constants.hpp"

#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace dagmatch {
namespace detail::tosa_rows {

using Floats = TestedOn<Domain::Floats>;
using Integers = TestedOn<Domain::Signless>;
using Numbers = TestedOn<Domain::Floats | Domain::Signless>;
using Bools = TestedOn<Domain::Bools>;
using Signed = OnlyIf<Signedness::Signed>;
using KeepsNaN = When<"nan_mode", KeywordHead<"PROPAGATE">>;

// A binding's type names these, and g++ warns if that hides it.
[[gnu::visibility("default")]] inline mlir::Type shiftType(mlir::Type operand) {
  return mlir::RankedTensorType::get(
      1, mlir::IntegerType::get(operand.getContext(), 8));
}
[[gnu::visibility("default")]] inline mlir::Type
zeroPointType(mlir::Type operand) {
  return mlir::RankedTensorType::get(1, elementTypeOf(operand));
}

struct NoRounding : When<"round", SplatHead<0>> {
  static constexpr void describe(Row &row) {
    When::describe(row);
    row.makeCase = [](mlir::OperationName op, const Row &) -> mlir::Attribute {
      return mlir::BoolAttr::get(op.getIdentifier().getContext(), false);
    };
  }
};

template <auto M, Name Op, class... Conditions>
inline constexpr auto row = means<M, Op>(Conditions()..., broadcasting);

// clang-format off
using Rows = decltype(binding(
    means<m_ConstantOp, "tosa.const">(storedIn<"values">, InDialect<mlir::tosa::TosaDialect>()),
    means<m_Transpose, "tosa.transpose">(storedIn<"perms">),
    row<m_Add, "tosa.add", Numbers>,
    row<m_Sub, "tosa.sub", Numbers>,
    row<m_Mul, "tosa.mul", Numbers, KeepsElements, ThenZeros<1, shiftType>>,
    row<m_Div, "tosa.intdiv", Integers, Signed>,
    row<m_Max, "tosa.maximum", Numbers, KeepsNaN, Signed>,
    row<m_Min, "tosa.minimum", Numbers, KeepsNaN, Signed>,
    // On integers it saturates.
    row<m_Neg, "tosa.negate", Floats, ThenZeros<2, zeroPointType>>,
    row<m_Abs, "tosa.abs", Numbers, Signed>,
    row<m_Pow, "tosa.pow", Floats>,
    row<m_Floor, "tosa.floor", Floats>,
    row<m_Ceil, "tosa.ceil", Floats>,
    row<m_Rsqrt, "tosa.rsqrt", Floats>,
    row<m_Exp, "tosa.exp", Floats>,
    row<m_Log, "tosa.log", Floats>,
    row<m_Sin, "tosa.sin", Floats>,
    row<m_Cos, "tosa.cos", Floats>,
    row<m_Tanh, "tosa.tanh", Floats>,
    row<m_And, "tosa.bitwise_and", Integers>,
    row<m_And, "tosa.logical_and", Bools>,
    row<m_Or, "tosa.bitwise_or", Integers>,
    row<m_Or, "tosa.logical_or", Bools>,
    row<m_Xor, "tosa.bitwise_xor", Integers>,
    row<m_Xor, "tosa.logical_xor", Bools>,
    row<m_Not, "tosa.bitwise_not", Integers>,
    row<m_Not, "tosa.logical_not", Bools>,
    row<m_Shl, "tosa.logical_left_shift", Integers>,
    row<m_LShr, "tosa.logical_right_shift", Integers>,
    row<m_AShr, "tosa.arithmetic_right_shift", Integers, NoRounding>,
    row<m_Eq, "tosa.equal", Numbers>,
    row<m_Gt, "tosa.greater", Numbers, Signed>,
    row<m_Ge, "tosa.greater_equal", Numbers, Signed>,
    row<m_Select, "tosa.select">));
// clang-format on

struct TosaBinding : Rows {};

} // namespace detail::tosa_rows

namespace dialects {
/// The elementwise ops of TOSA, by name. Integers wrap, as they do once MLIR
/// has lowered them; the specification leaves an overflow open.
inline constexpr detail::tosa_rows::TosaBinding Tosa{};
} // namespace dialects

} // namespace dagmatch
