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
    means<m_Add, mlir::arith::AddFOp>(ifFloat),
    means<m_Add, mlir::arith::AddIOp>(ifInteger),
    means<m_Sub, mlir::arith::SubFOp>(ifFloat),
    means<m_Sub, mlir::arith::SubIOp>(ifInteger),
    means<m_Mul, mlir::arith::MulFOp>(ifFloat),
    means<m_Mul, mlir::arith::MulIOp>(ifInteger),
    means<m_Div, mlir::arith::DivFOp>(ifFloat),
    means<m_Div, mlir::arith::DivSIOp>(ifSigned, ifInteger,
                                       undefinedOutOfRange),
    means<m_Div, mlir::arith::DivUIOp>(ifUnsigned, ifInteger,
                                       undefinedOutOfRange),
    means<m_Rem, mlir::arith::RemFOp>(ifFloat),
    means<m_Rem, mlir::arith::RemSIOp>(ifSigned, ifInteger,
                                       undefinedOutOfRange),
    means<m_Rem, mlir::arith::RemUIOp>(ifUnsigned, ifInteger,
                                       undefinedOutOfRange),
    means<m_Max, mlir::arith::MaximumFOp>(ifFloat),
    means<m_Max, mlir::arith::MaxSIOp>(ifSigned, ifInteger),
    means<m_Max, mlir::arith::MaxUIOp>(ifUnsigned, ifInteger),
    means<m_Min, mlir::arith::MinimumFOp>(ifFloat),
    means<m_Min, mlir::arith::MinSIOp>(ifSigned, ifInteger),
    means<m_Min, mlir::arith::MinUIOp>(ifUnsigned, ifInteger),
    means<m_Neg, mlir::arith::NegFOp>(ifFloat),
    means<m_Abs, mlir::math::AbsFOp>(ifFloat),
    means<m_Abs, mlir::math::AbsIOp>(ifSigned, ifInteger),
    means<m_Pow, mlir::math::PowFOp>(ifFloat),
    means<m_Floor, mlir::math::FloorOp>(ifFloat),
    means<m_Ceil, mlir::math::CeilOp>(ifFloat),
    means<m_RoundEven, mlir::math::RoundEvenOp>(ifFloat),
    means<m_RoundAway, mlir::math::RoundOp>(ifFloat),
    means<m_Sqrt, mlir::math::SqrtOp>(ifFloat),
    means<m_Rsqrt, mlir::math::RsqrtOp>(ifFloat),
    means<m_Exp, mlir::math::ExpOp>(ifFloat),
    means<m_Expm1, mlir::math::ExpM1Op>(ifFloat),
    means<m_Log, mlir::math::LogOp>(ifFloat),
    means<m_Log1p, mlir::math::Log1pOp>(ifFloat),
    means<m_Sin, mlir::math::SinOp>(ifFloat),
    means<m_Cos, mlir::math::CosOp>(ifFloat),
    means<m_Tanh, mlir::math::TanhOp>(ifFloat),
    means<m_Atan2, mlir::math::Atan2Op>(ifFloat),
    means<m_And, mlir::arith::AndIOp>(ifInteger),
    means<m_Or, mlir::arith::OrIOp>(ifInteger),
    means<m_Xor, mlir::arith::XOrIOp>(ifInteger),
    means<m_Shl, mlir::arith::ShLIOp>(ifInteger, undefinedOutOfRange),
    means<m_AShr, mlir::arith::ShRSIOp>(ifInteger, undefinedOutOfRange),
    means<m_LShr, mlir::arith::ShRUIOp>(ifInteger, undefinedOutOfRange),
    means<Meaning<"m_Erf", 1>{}, mlir::math::ErfOp>(ifFloat),
    means<m_Select, mlir::arith::SelectOp>(),
    means<m_Eq, mlir::arith::CmpFOp>(predicate<CmpF::OEQ>, ifFloat),
    means<m_Eq, mlir::arith::CmpIOp>(predicate<CmpI::eq>, ifInteger),
    means<m_Ne, mlir::arith::CmpFOp>(predicate<CmpF::UNE>, ifFloat),
    means<m_Ne, mlir::arith::CmpIOp>(predicate<CmpI::ne>, ifInteger),
    means<m_Lt, mlir::arith::CmpFOp>(predicate<CmpF::OLT>, ifFloat),
    means<m_Lt, mlir::arith::CmpIOp>(predicate<CmpI::slt>, ifSigned, ifInteger),
    means<m_Lt, mlir::arith::CmpIOp>(predicate<CmpI::ult>, ifUnsigned,
                                     ifInteger),
    means<m_Le, mlir::arith::CmpFOp>(predicate<CmpF::OLE>, ifFloat),
    means<m_Le, mlir::arith::CmpIOp>(predicate<CmpI::sle>, ifSigned, ifInteger),
    means<m_Le, mlir::arith::CmpIOp>(predicate<CmpI::ule>, ifUnsigned,
                                     ifInteger),
    means<m_Gt, mlir::arith::CmpFOp>(predicate<CmpF::OGT>, ifFloat),
    means<m_Gt, mlir::arith::CmpIOp>(predicate<CmpI::sgt>, ifSigned, ifInteger),
    means<m_Gt, mlir::arith::CmpIOp>(predicate<CmpI::ugt>, ifUnsigned,
                                     ifInteger),
    means<m_Ge, mlir::arith::CmpFOp>(predicate<CmpF::OGE>, ifFloat),
    means<m_Ge, mlir::arith::CmpIOp>(predicate<CmpI::sge>, ifSigned, ifInteger),
    means<m_Ge, mlir::arith::CmpIOp>(predicate<CmpI::uge>, ifUnsigned,
                                     ifInteger),
    means<m_SExt, mlir::arith::ExtSIOp>(),
    means<m_ZExt, mlir::arith::ExtUIOp>(),
    means<m_Trunc, mlir::arith::TruncIOp>(),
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
/// The ops of arith and math, by class.
inline constexpr detail::ArithBinding Arith{};
} // namespace dialects
} // namespace dagmatch
