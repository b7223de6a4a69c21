// The binding of the index dialect.
#pragma once

#include "dagmatch/pattern/binding.hpp"

#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

namespace dagmatch {
namespace detail::index_rows {

namespace index = mlir::index;
using Cmp = index::IndexCmpPredicate;

// clang-format off
using Rows = decltype(binding(
    means<m_ConstantOp, index::ConstantOp>(storedIn<"value">, ifIndex, InDialect<index::IndexDialect>()),
    means<m_ConstantOp, index::BoolConstantOp>(storedIn<"value">, ifBool),
    means<m_Add, index::AddOp>(ifIndex),
    means<m_Sub, index::SubOp>(ifIndex),
    means<m_Mul, index::MulOp>(ifIndex),
    means<m_And, index::AndOp>(ifIndex),
    means<m_Or, index::OrOp>(ifIndex),
    means<m_Xor, index::XOrOp>(ifIndex),
    means<m_Shl, index::ShlOp>(ifIndex, undefinedOutOfRange),
    means<m_AShr, index::ShrSOp>(ifIndex, undefinedOutOfRange),
    means<m_LShr, index::ShrUOp>(ifIndex, undefinedOutOfRange),
    means<m_Div, index::DivSOp>(ifSigned, ifIndex, undefinedOutOfRange),
    means<m_Div, index::DivUOp>(ifUnsigned, ifIndex, undefinedOutOfRange),
    means<m_Rem, index::RemSOp>(ifSigned, ifIndex, undefinedOutOfRange),
    means<m_Rem, index::RemUOp>(ifUnsigned, ifIndex, undefinedOutOfRange),
    means<m_Max, index::MaxSOp>(ifSigned, ifIndex),
    means<m_Max, index::MaxUOp>(ifUnsigned, ifIndex),
    means<m_Min, index::MinSOp>(ifSigned, ifIndex),
    means<m_Min, index::MinUOp>(ifUnsigned, ifIndex),
    means<m_Eq, index::CmpOp>(when<"pred", Cmp::EQ>(), ifIndex),
    means<m_Ne, index::CmpOp>(when<"pred", Cmp::NE>(), ifIndex),
    means<m_Lt, index::CmpOp>(when<"pred", Cmp::SLT>(), ifSigned, ifIndex),
    means<m_Lt, index::CmpOp>(when<"pred", Cmp::ULT>(), ifUnsigned, ifIndex),
    means<m_Le, index::CmpOp>(when<"pred", Cmp::SLE>(), ifSigned, ifIndex),
    means<m_Le, index::CmpOp>(when<"pred", Cmp::ULE>(), ifUnsigned, ifIndex),
    means<m_Gt, index::CmpOp>(when<"pred", Cmp::SGT>(), ifSigned, ifIndex),
    means<m_Gt, index::CmpOp>(when<"pred", Cmp::UGT>(), ifUnsigned, ifIndex),
    means<m_Ge, index::CmpOp>(when<"pred", Cmp::SGE>(), ifSigned, ifIndex),
    means<m_Ge, index::CmpOp>(when<"pred", Cmp::UGE>(), ifUnsigned, ifIndex),
    means<m_Convert, index::CastSOp>(ifSigned),
    means<m_Convert, index::CastUOp>(ifUnsigned)));
// clang-format on

struct IndexBinding : Rows {};

} // namespace detail::index_rows

namespace dialects {
/// The ops of index, by class. It has no select and no logic on `i1`, so most
/// rules want `dialects::Index | dialects::Arith`.
inline constexpr detail::index_rows::IndexBinding Index{};
} // namespace dialects

} // namespace dagmatch
