// The rows that StableHLO, MHLO and CHLO share. Their ops are matched by name,
// so they need not be registered.
#pragma once

#include "dagmatch/dialects/hlo_meanings.hpp"
#include "dagmatch/pattern/binding.hpp"
#include "dagmatch/support/dimensions.hpp"

namespace dagmatch::detail {

/// A comparison's `compare_type`, if it has one, must be the plain order of its
/// operands' type. TOTALORDER treats NaN and -0.0 otherwise.
struct NaturalOrder : Condition {
  static constexpr const char *attribute = "compare_type";
  enum Ordering : unsigned {
    Other,
    Float,
    Signed,
    Unsigned,
    Unstated = absent
  };

  static constexpr void describe(Row &row) {
    row.conditional = row.isDialectEnum = true;
  }

  static unsigned classify(mlir::Attribute type) {
    return isEnumCase(type, "FLOAT")      ? Float
           : isEnumCase(type, "SIGNED")   ? Signed
           : isEnumCase(type, "UNSIGNED") ? Unsigned
           : isEnumCase(type, "NOTYPE")   ? Unstated
                                          : Other;
  }

  template <class Op>
  static DAGMATCH_INLINE bool holds(const AskedOp &op, const auto &interned) {
    const unsigned order = interned.ask(op, classify);
    return order == Unstated || isOrderOfOperands(op, order);
  }

  DAGMATCH_OUTLINE static bool isOrderOfOperands(mlir::Operation *op,
                                                 unsigned order) {
    if (op->getNumOperands() == 0 || !op->getOperand(0))
      return false;
    const auto integer = llvm::dyn_cast<mlir::IntegerType>(
        elementTypeOf(op->getOperand(0).getType()));
    if (!integer)
      return order == Float;
    return order == (readsAsSigned(integer, false) ? Signed : Unsigned);
  }
};

/// A CHLO op's `broadcast_dimensions`, if it has any, must align the trailing
/// dimensions, as NumPy does.
struct TrailingBroadcast : Condition {
  static constexpr const char *attribute = "broadcast_dimensions";

  template <class Op>
  DAGMATCH_OUTLINE static bool holds(mlir::Operation *op,
                                     const auto &interned) {
    const mlir::Attribute stated = interned.readFrom(op);
    if (!stated || op->getNumOperands() != 2)
      return !stated;
    const std::int64_t left = rankOf(op->getOperand(0));
    const std::int64_t right = rankOf(op->getOperand(1));
    const DimensionList listed(stated);
    if (!listed || left < 0 || right < 0)
      return false;
    const auto [fewer, more] = std::minmax(left, right);
    if (listed.size() != static_cast<std::size_t>(fewer))
      return listed.size() == 0 && left == right;
    for (std::int64_t i = 0; i < fewer; ++i)
      if (listed[i] != more - fewer + i)
        return false;
    return true;
  }

  static std::int64_t rankOf(mlir::Value value) {
    auto tensor = value
                      ? llvm::dyn_cast<mlir::RankedTensorType>(value.getType())
                      : nullptr;
    return tensor ? tensor.getRank() : -1;
  }
};

template <auto M, Name Op, Name Direction, class... Conditions>
inline constexpr auto comparison = means<M, Op>(
    when<"comparison_direction", Direction>(), NaturalOrder(), Conditions()...);

/// The ops that have a broadcasting twin in CHLO. `Prefix` ends in `.` or `_`.
template <Name Prefix, class... C>
using BinaryHloRows =
    decltype(binding(means<m_Add, Prefix + "add">(C()...),
                     means<m_Sub, Prefix + "subtract">(C()...),
                     means<m_Mul, Prefix + "multiply">(C()...),
                     means<m_Div, Prefix + "divide">(C()...),
                     means<m_Rem, Prefix + "remainder">(C()...),
                     means<m_Pow, Prefix + "power">(C()...),
                     means<m_Max, Prefix + "maximum">(C()...),
                     means<m_Min, Prefix + "minimum">(C()...),
                     means<m_Atan2, Prefix + "atan2">(C()...),
                     means<m_And, Prefix + "and">(C()...),
                     means<m_Or, Prefix + "or">(C()...),
                     means<m_Xor, Prefix + "xor">(C()...),
                     means<m_Shl, Prefix + "shift_left">(C()...),
                     means<m_AShr, Prefix + "shift_right_arithmetic">(C()...),
                     means<m_LShr, Prefix + "shift_right_logical">(C()...),
                     means<m_Complex, Prefix + "complex">(C()...),
                     means<m_Compare, Prefix + "compare">(C()...),
                     comparison<m_Eq, Prefix + "compare", "EQ", C...>,
                     comparison<m_Ne, Prefix + "compare", "NE", C...>,
                     comparison<m_Lt, Prefix + "compare", "LT", C...>,
                     comparison<m_Le, Prefix + "compare", "LE", C...>,
                     comparison<m_Gt, Prefix + "compare", "GT", C...>,
                     comparison<m_Ge, Prefix + "compare", "GE", C...>));

template <Name Prefix>
using OtherHloRows = decltype(binding(
    means<m_ConstantOp, Prefix + "constant">(storedIn<"value">),
    means<m_BroadcastInDim, Prefix + "broadcast_in_dim">(
        storedIn<"broadcast_dimensions">),
    means<m_Neg, Prefix + "negate">(), means<m_Abs, Prefix + "abs">(),
    means<m_Sign, Prefix + "sign">(), means<m_Not, Prefix + "not">(),
    means<m_Floor, Prefix + "floor">(), means<m_Ceil, Prefix + "ceil">(),
    means<m_RoundEven, Prefix + "round_nearest_even">(),
    means<m_RoundAway, Prefix + "round_nearest_afz">(),
    means<m_Sqrt, Prefix + "sqrt">(), means<m_Rsqrt, Prefix + "rsqrt">(),
    means<m_Exp, Prefix + "exponential">(),
    means<m_Expm1, Prefix + "exponential_minus_one">(),
    means<m_Log, Prefix + "log">(), means<m_Log1p, Prefix + "log_plus_one">(),
    means<m_Sin, Prefix + "sine">(), means<m_Cos, Prefix + "cosine">(),
    means<m_Tanh, Prefix + "tanh">(), means<m_Select, Prefix + "select">(),
    means<m_Convert, Prefix + "convert">(),
    means<m_Reshape, Prefix + "reshape">(),
    means<m_Broadcast, Prefix + "broadcast">(),
    means<m_Clamp, Prefix + "clamp">(), means<m_Imag, Prefix + "imag">(),
    means<m_IsFinite, Prefix + "is_finite">(),
    means<m_Logistic, Prefix + "logistic">(), means<m_Real, Prefix + "real">(),
    means<m_Bitcast, Prefix + "bitcast_convert">(),
    means<m_Concatenate, Prefix + "concatenate">(),
    means<m_Dot, Prefix + "dot">(),
    means<m_DotGeneral, Prefix + "dot_general">(),
    means<m_IndexSelect, Prefix + "torch_index_select">(),
    means<m_Iota, Prefix + "iota">(), means<m_Pad, Prefix + "pad">(),
    means<m_Reduce, Prefix + "reduce">(), means<m_Return, Prefix + "return">(),
    means<m_Reverse, Prefix + "reverse">(), means<m_Slice, Prefix + "slice">(),
    means<m_Transpose, Prefix + "transpose">(storedIn<"permutation">)));

template <Name Prefix>
using HloRows = decltype(BinaryHloRows<Prefix>() | OtherHloRows<Prefix>());

} // namespace dagmatch::detail
