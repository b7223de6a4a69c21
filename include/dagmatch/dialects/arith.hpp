// The binding of the arith and math dialects. It has no `m_Sign`, no `m_Not`
// and no broadcasts, as they have no such ops.
#pragma once

#include "dagmatch/pattern/binding.hpp"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace dagmatch {
namespace detail {

using CmpF = mlir::arith::CmpFPredicate;
using CmpI = mlir::arith::CmpIPredicate;

template <auto Case>
inline constexpr auto predicate = when<"predicate", Case>();

using ArithRows = decltype(binding(
    means<m_ConstantOp, mlir::arith::ConstantOp>(storedIn<"value">,
                                                 TypedByVerifier()),
    means<m_Add, mlir::arith::AddFOp>(), means<m_Add, mlir::arith::AddIOp>(),
    means<m_Sub, mlir::arith::SubFOp>(), means<m_Sub, mlir::arith::SubIOp>(),
    means<m_Mul, mlir::arith::MulFOp>(), means<m_Mul, mlir::arith::MulIOp>(),
    means<m_Div, mlir::arith::DivFOp>(),
    means<m_Div, mlir::arith::DivSIOp>(ifSigned),
    means<m_Div, mlir::arith::DivUIOp>(ifUnsigned),
    means<m_Rem, mlir::arith::RemFOp>(),
    means<m_Rem, mlir::arith::RemSIOp>(ifSigned),
    means<m_Rem, mlir::arith::RemUIOp>(ifUnsigned),
    means<m_Max, mlir::arith::MaximumFOp>(),
    means<m_Max, mlir::arith::MaxSIOp>(ifSigned),
    means<m_Max, mlir::arith::MaxUIOp>(ifUnsigned),
    means<m_Min, mlir::arith::MinimumFOp>(),
    means<m_Min, mlir::arith::MinSIOp>(ifSigned),
    means<m_Min, mlir::arith::MinUIOp>(ifUnsigned),
    means<m_Neg, mlir::arith::NegFOp>(), means<m_Abs, mlir::math::AbsFOp>(),
    means<m_Abs, mlir::math::AbsIOp>(ifSigned),
    means<m_Pow, mlir::math::PowFOp>(), means<m_Floor, mlir::math::FloorOp>(),
    means<m_Ceil, mlir::math::CeilOp>(),
    means<m_RoundEven, mlir::math::RoundEvenOp>(),
    means<m_RoundAway, mlir::math::RoundOp>(),
    means<m_Sqrt, mlir::math::SqrtOp>(), means<m_Rsqrt, mlir::math::RsqrtOp>(),
    means<m_Exp, mlir::math::ExpOp>(), means<m_Expm1, mlir::math::ExpM1Op>(),
    means<m_Log, mlir::math::LogOp>(), means<m_Log1p, mlir::math::Log1pOp>(),
    means<m_Sin, mlir::math::SinOp>(), means<m_Cos, mlir::math::CosOp>(),
    means<m_Tanh, mlir::math::TanhOp>(), means<m_Atan2, mlir::math::Atan2Op>(),
    means<m_And, mlir::arith::AndIOp>(), means<m_Or, mlir::arith::OrIOp>(),
    means<m_Xor, mlir::arith::XOrIOp>(), means<m_Shl, mlir::arith::ShLIOp>(),
    means<m_AShr, mlir::arith::ShRSIOp>(),
    means<m_LShr, mlir::arith::ShRUIOp>(),
    means<m_Select, mlir::arith::SelectOp>(),
    means<m_Eq, mlir::arith::CmpFOp>(predicate<CmpF::OEQ>),
    means<m_Eq, mlir::arith::CmpIOp>(predicate<CmpI::eq>),
    means<m_Ne, mlir::arith::CmpFOp>(predicate<CmpF::UNE>),
    means<m_Ne, mlir::arith::CmpIOp>(predicate<CmpI::ne>),
    means<m_Lt, mlir::arith::CmpFOp>(predicate<CmpF::OLT>),
    means<m_Lt, mlir::arith::CmpIOp>(predicate<CmpI::slt>, ifSigned),
    means<m_Lt, mlir::arith::CmpIOp>(predicate<CmpI::ult>, ifUnsigned),
    means<m_Le, mlir::arith::CmpFOp>(predicate<CmpF::OLE>),
    means<m_Le, mlir::arith::CmpIOp>(predicate<CmpI::sle>, ifSigned),
    means<m_Le, mlir::arith::CmpIOp>(predicate<CmpI::ule>, ifUnsigned),
    means<m_Gt, mlir::arith::CmpFOp>(predicate<CmpF::OGT>),
    means<m_Gt, mlir::arith::CmpIOp>(predicate<CmpI::sgt>, ifSigned),
    means<m_Gt, mlir::arith::CmpIOp>(predicate<CmpI::ugt>, ifUnsigned),
    means<m_Ge, mlir::arith::CmpFOp>(predicate<CmpF::OGE>),
    means<m_Ge, mlir::arith::CmpIOp>(predicate<CmpI::sge>, ifSigned),
    means<m_Ge, mlir::arith::CmpIOp>(predicate<CmpI::uge>, ifUnsigned),
    means<m_Convert, mlir::arith::ExtFOp>(),
    means<m_Convert, mlir::arith::TruncFOp>(),
    means<m_Convert, mlir::arith::TruncIOp>(),
    means<m_Convert, mlir::arith::ExtSIOp>(ifSigned),
    means<m_Convert, mlir::arith::SIToFPOp>(ifSigned),
    means<m_Convert, mlir::arith::FPToSIOp>(ifSigned),
    means<m_Convert, mlir::arith::IndexCastOp>(ifSigned),
    means<m_Convert, mlir::arith::ExtUIOp>(ifUnsigned),
    means<m_Convert, mlir::arith::UIToFPOp>(ifUnsigned),
    means<m_Convert, mlir::arith::FPToUIOp>(ifUnsigned),
    means<m_Convert, mlir::arith::IndexCastUIOp>(ifUnsigned)));

/// A class of its own keeps the rows out of symbol names and error messages.
struct ArithBinding : ArithRows {};

} // namespace detail

namespace dialects {
inline constexpr detail::ArithBinding Arith{};
} // namespace dialects
} // namespace dagmatch
