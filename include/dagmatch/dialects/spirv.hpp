// The binding of SPIR-V. Its ops are named by strings, since their classes take
// long to compile.
#pragma once

#include "dagmatch/pattern/binding.hpp"

#include "mlir/Dialect/SPIRV/IR/SPIRVDialect.h"

namespace dagmatch {
namespace detail::spirv_rows {

/// An op reads `si32` and `ui32` as its name says, and a fold as the type does.
inline constexpr TestedOn<Domain::Signless> signless{};

template <bool Widens>
bool resizes(mlir::Operation *op) {
  if (op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      !op->getOperand(0))
    return false;
  const unsigned from = storedWidth(elementTypeOf(op->getOperand(0).getType()));
  const unsigned to = storedWidth(elementTypeOf(op->getResult(0).getType()));
  return Widens ? from < to : from > to;
}

template <bool Widens>
struct Resizes : Provided<resizes<Widens>> {
  static constexpr void describe(Row &row) { row.conditional = true; }
};

// clang-format off
using Rows = decltype(binding(
    means<m_ConstantOp, "spirv.Constant">(storedIn<"value">, InDialect<mlir::spirv::SPIRVDialect>()),
    means<m_Add, "spirv.FAdd">(ifFloat),
    means<m_Add, "spirv.IAdd">(ifInteger),
    means<m_Sub, "spirv.FSub">(ifFloat),
    means<m_Sub, "spirv.ISub">(ifInteger),
    means<m_Mul, "spirv.FMul">(ifFloat),
    means<m_Mul, "spirv.IMul">(ifInteger),
    means<m_Div, "spirv.FDiv">(ifFloat),
    means<m_Div, "spirv.SDiv">(ifSigned, signless),
    means<m_Div, "spirv.UDiv">(ifUnsigned, signless),
    means<m_Rem, "spirv.FRem">(ifFloat),
    means<m_Rem, "spirv.SRem">(ifSigned, signless),
    means<m_Rem, "spirv.UMod">(ifUnsigned, signless),
    means<m_Max, "spirv.GL.SMax">(ifSigned, signless),
    means<m_Min, "spirv.GL.SMin">(ifSigned, signless),
    means<m_Neg, "spirv.FNegate">(ifFloat),
    means<m_Abs, "spirv.GL.FAbs">(ifFloat),
    means<m_Floor, "spirv.GL.Floor">(ifFloat),
    means<m_Ceil, "spirv.GL.Ceil">(ifFloat),
    means<m_And, "spirv.BitwiseAnd">(ifInteger),
    means<m_And, "spirv.LogicalAnd">(ifBool),
    means<m_Or, "spirv.BitwiseOr">(ifInteger),
    means<m_Or, "spirv.LogicalOr">(ifBool),
    means<m_Xor, "spirv.BitwiseXor">(ifInteger),
    means<m_Xor, "spirv.LogicalNotEqual">(ifBool),
    means<m_Not, "spirv.Not">(ifInteger),
    means<m_Not, "spirv.LogicalNot">(ifBool),
    means<m_Shl, "spirv.ShiftLeftLogical">(ifInteger, KeepsElements()),
    means<m_AShr, "spirv.ShiftRightArithmetic">(ifInteger, KeepsElements()),
    means<m_LShr, "spirv.ShiftRightLogical">(ifInteger, KeepsElements()),
    means<m_Select, "spirv.Select">(),
    means<m_Eq, "spirv.FOrdEqual">(ifFloat),
    means<m_Eq, "spirv.IEqual">(ifInteger),
    means<m_Eq, "spirv.LogicalEqual">(ifBool),
    means<m_Ne, "spirv.FUnordNotEqual">(ifFloat),
    means<m_Ne, "spirv.INotEqual">(ifInteger),
    means<m_Ne, "spirv.LogicalNotEqual">(ifBool),
    means<m_Lt, "spirv.FOrdLessThan">(ifFloat),
    means<m_Lt, "spirv.SLessThan">(ifSigned, signless),
    means<m_Lt, "spirv.ULessThan">(ifUnsigned, signless),
    means<m_Le, "spirv.FOrdLessThanEqual">(ifFloat),
    means<m_Le, "spirv.SLessThanEqual">(ifSigned, signless),
    means<m_Le, "spirv.ULessThanEqual">(ifUnsigned, signless),
    means<m_Gt, "spirv.FOrdGreaterThan">(ifFloat),
    means<m_Gt, "spirv.SGreaterThan">(ifSigned, signless),
    means<m_Gt, "spirv.UGreaterThan">(ifUnsigned, signless),
    means<m_Ge, "spirv.FOrdGreaterThanEqual">(ifFloat),
    means<m_Ge, "spirv.SGreaterThanEqual">(ifSigned, signless),
    means<m_Ge, "spirv.UGreaterThanEqual">(ifUnsigned, signless),
    means<m_SExt, "spirv.SConvert">(Resizes<true>()),
    means<m_ZExt, "spirv.UConvert">(Resizes<true>()),
    means<m_Trunc, "spirv.SConvert">(Resizes<false>()),
    means<m_Trunc, "spirv.UConvert">(provided<resizes<false>>)));
// clang-format on

struct SpirvBinding : Rows {};

} // namespace detail::spirv_rows

namespace dialects {
/// The arithmetic of SPIR-V, by name. An op that is signed or unsigned has its
/// meaning only on signless integers.
inline constexpr detail::spirv_rows::SpirvBinding Spirv{};
} // namespace dialects

} // namespace dagmatch
