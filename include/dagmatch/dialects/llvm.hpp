// The binding of the LLVM dialect.
#pragma once

#include "dagmatch/pattern/binding.hpp"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

namespace dagmatch {
namespace detail::llvm_rows {

namespace LLVM = mlir::LLVM;
using ICmp = LLVM::ICmpPredicate;
using FCmp = LLVM::FCmpPredicate;

/// `icmp` takes pointers too, for which no identity of numbers need hold.
inline constexpr TestedOn<Domain::Integers> onIntegers{};

// clang-format off
using Rows = decltype(binding(
    means<m_ConstantOp, LLVM::ConstantOp>(storedIn<"value">, InDialect<LLVM::LLVMDialect>()),
    means<m_Add, LLVM::FAddOp>(ifFloat),
    means<m_Add, LLVM::AddOp>(ifInteger),
    means<m_Sub, LLVM::FSubOp>(ifFloat),
    means<m_Sub, LLVM::SubOp>(ifInteger),
    means<m_Mul, LLVM::FMulOp>(ifFloat),
    means<m_Mul, LLVM::MulOp>(ifInteger),
    means<m_Div, LLVM::FDivOp>(ifFloat),
    means<m_Div, LLVM::SDivOp>(ifSigned, ifInteger, undefinedOutOfRange),
    means<m_Div, LLVM::UDivOp>(ifUnsigned, ifInteger, undefinedOutOfRange),
    means<m_Rem, LLVM::FRemOp>(ifFloat),
    means<m_Rem, LLVM::SRemOp>(ifSigned, ifInteger, undefinedOutOfRange),
    means<m_Rem, LLVM::URemOp>(ifUnsigned, ifInteger, undefinedOutOfRange),
    means<m_Max, LLVM::MaximumOp>(ifFloat),
    means<m_Max, LLVM::SMaxOp>(ifSigned, ifInteger),
    means<m_Max, LLVM::UMaxOp>(ifUnsigned, ifInteger),
    means<m_Min, LLVM::MinimumOp>(ifFloat),
    means<m_Min, LLVM::SMinOp>(ifSigned, ifInteger),
    means<m_Min, LLVM::UMinOp>(ifUnsigned, ifInteger),
    means<m_Neg, LLVM::FNegOp>(ifFloat),
    means<m_Abs, LLVM::FAbsOp>(ifFloat),
    means<m_Pow, LLVM::PowOp>(ifFloat),
    means<m_Floor, LLVM::FFloorOp>(ifFloat),
    means<m_Ceil, LLVM::FCeilOp>(ifFloat),
    means<m_RoundEven, LLVM::RoundEvenOp>(ifFloat),
    means<m_RoundAway, LLVM::RoundOp>(ifFloat),
    means<m_Sqrt, LLVM::SqrtOp>(ifFloat),
    means<m_Exp, LLVM::ExpOp>(ifFloat),
    means<m_Log, LLVM::LogOp>(ifFloat),
    means<m_Sin, LLVM::SinOp>(ifFloat),
    means<m_Cos, LLVM::CosOp>(ifFloat),
    means<m_And, LLVM::AndOp>(ifInteger),
    means<m_Or, LLVM::OrOp>(ifInteger),
    means<m_Xor, LLVM::XOrOp>(ifInteger),
    means<m_Shl, LLVM::ShlOp>(ifInteger, undefinedOutOfRange),
    means<m_AShr, LLVM::AShrOp>(ifInteger, undefinedOutOfRange),
    means<m_LShr, LLVM::LShrOp>(ifInteger, undefinedOutOfRange),
    means<m_Select, LLVM::SelectOp>(),
    means<m_Eq, LLVM::ICmpOp>(when<"predicate", ICmp::eq>(), onIntegers),
    means<m_Ne, LLVM::ICmpOp>(when<"predicate", ICmp::ne>(), onIntegers),
    means<m_Lt, LLVM::ICmpOp>(when<"predicate", ICmp::slt>(), ifSigned, onIntegers),
    means<m_Lt, LLVM::ICmpOp>(when<"predicate", ICmp::ult>(), ifUnsigned, onIntegers),
    means<m_Le, LLVM::ICmpOp>(when<"predicate", ICmp::sle>(), ifSigned, onIntegers),
    means<m_Le, LLVM::ICmpOp>(when<"predicate", ICmp::ule>(), ifUnsigned, onIntegers),
    means<m_Gt, LLVM::ICmpOp>(when<"predicate", ICmp::sgt>(), ifSigned, onIntegers),
    means<m_Gt, LLVM::ICmpOp>(when<"predicate", ICmp::ugt>(), ifUnsigned, onIntegers),
    means<m_Ge, LLVM::ICmpOp>(when<"predicate", ICmp::sge>(), ifSigned, onIntegers),
    means<m_Ge, LLVM::ICmpOp>(when<"predicate", ICmp::uge>(), ifUnsigned, onIntegers),
    means<m_Eq, LLVM::FCmpOp>(when<"predicate", FCmp::oeq>(), ifFloat),
    means<m_Ne, LLVM::FCmpOp>(when<"predicate", FCmp::une>(), ifFloat),
    means<m_Lt, LLVM::FCmpOp>(when<"predicate", FCmp::olt>(), ifFloat),
    means<m_Le, LLVM::FCmpOp>(when<"predicate", FCmp::ole>(), ifFloat),
    means<m_Gt, LLVM::FCmpOp>(when<"predicate", FCmp::ogt>(), ifFloat),
    means<m_Ge, LLVM::FCmpOp>(when<"predicate", FCmp::oge>(), ifFloat),
    means<m_SExt, LLVM::SExtOp>(),
    means<m_ZExt, LLVM::ZExtOp>(),
    means<m_Trunc, LLVM::TruncOp>(),
    means<m_Convert, LLVM::FPExtOp>(),
    means<m_Convert, LLVM::FPTruncOp>(),
    means<m_Convert, LLVM::TruncOp>(),
    means<m_Convert, LLVM::SExtOp>(ifSigned),
    means<m_Convert, LLVM::SIToFPOp>(ifSigned),
    means<m_Convert, LLVM::FPToSIOp>(ifSigned),
    means<m_Convert, LLVM::ZExtOp>(ifUnsigned),
    means<m_Convert, LLVM::UIToFPOp>(ifUnsigned),
    means<m_Convert, LLVM::FPToUIOp>(ifUnsigned)));
// clang-format on

struct LlvmBinding : Rows {};

} // namespace detail::llvm_rows

namespace dialects {
/// The instructions and intrinsics of the LLVM dialect on numbers, by class.
inline constexpr detail::llvm_rows::LlvmBinding Llvm{};
} // namespace dialects

} // namespace dagmatch
