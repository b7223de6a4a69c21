// The rows that StableHLO, MHLO and CHLO share. Their ops are matched by name,
// so they need not be registered.
#pragma once

#include "dagmatch/dialects/hlo_meanings.hpp"
#include "dagmatch/pattern/binding.hpp"
#include "dagmatch/support/dimensions.hpp"

#include "mlir/AsmParser/AsmParser.h"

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
    row.conditional = true;
    row.makeCase = parseCase;
  }

  /// `#dialect<attribute keyword>`, whether or not the dialect is loaded.
  DAGMATCH_COLD static mlir::Attribute parseCase(mlir::OperationName op,
                                                 const Row &row) {
    return mlir::parseAttribute(("#" + op.getDialectNamespace() + "<" +
                                 row.attribute + " " + row.keyword + ">")
                                    .str(),
                                op.getIdentifier().getContext());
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

  DAGMATCH_NOINLINE static bool isOrderOfOperands(mlir::Operation *op,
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
  DAGMATCH_NOINLINE static bool holds(mlir::Operation *op,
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

/// A reduction's body must be one `Combine` of its two arguments. PyTorch/XLA
/// passes a truth through `select(it, true, false)`.
template <Name Combine>
struct ReducesBy : Condition {
  static constexpr void describe(Row &row) {
    row.conditional = true;
    row.isBuildable = false;
  }

  template <class Op>
  DAGMATCH_NOINLINE static bool holds(mlir::Operation *op, const auto &) {
    if (op->getNumOperands() != 2 || op->getNumRegions() != 1 ||
        !op->getRegion(0).hasOneBlock())
      return false;
    mlir::Block &body = op->getRegion(0).front();
    if (body.getNumArguments() != 2 || body.empty())
      return false;
    mlir::Operation &combine = body.front(), &end = body.back();
    mlir::Operation *last = end.getPrevNode();
    if (last != &combine && !(last && repeatsTruthOf(*last, combine)))
      return false;
    const mlir::Value a = body.getArgument(0), b = body.getArgument(1);
    return combine.getName().getStringRef() == Combine.text &&
           combine.getNumOperands() == 2 && combine.getNumResults() == 1 &&
           ((combine.getOperand(0) == a && combine.getOperand(1) == b) ||
            (combine.getOperand(0) == b && combine.getOperand(1) == a)) &&
           end.getName().stripDialect() == "return" &&
           end.getNumOperands() == 1 && end.getOperand(0) == last->getResult(0);
  }

  static bool repeatsTruthOf(mlir::Operation &op, mlir::Operation &previous) {
    const auto is = [](mlir::Value value, bool truth) {
      mlir::Operation *op = soleDefinition(value);
      auto stored = op && op->getName().stripDialect() == "constant"
                        ? findAttr<mlir::SplatElementsAttr>(op, "value")
                        : nullptr;
      return stored && stored.getElementType().isInteger(1) &&
             stored.getSplatValue<bool>() == truth;
    };
    return op.getPrevNode() == &previous &&
           op.getName().stripDialect() == "select" &&
           op.getNumOperands() == 3 && op.getNumResults() == 1 &&
           op.getOperand(0) == soleResult(&previous) &&
           is(op.getOperand(1), true) && is(op.getOperand(2), false);
  }
};

/// A CHLO op takes its shape from its largest operand. If that is one of
/// unknown size, then the wrapper which gave the size cannot be looked through.
struct SizesNoResult : Condition {
  /// The op is pure whether or not this holds.
  static constexpr void describe(Row &) {}

  template <class Op>
  DAGMATCH_NOINLINE static bool holds(mlir::Operation *op, const auto &) {
    int budget = 1024;
    return llvm::all_of(op->getUsers(), [&](mlir::Operation *user) {
      return --budget > 0 &&
             !user->getName().getStringRef().starts_with("chlo.broadcast_");
    });
  }
};

/// A composite or a custom call must name this function.
template <Name Attribute, Name Function>
struct Calls : When<Attribute, KeywordHead<Function>> {
  static constexpr void describe(Row &row) {
    Calls::When::describe(row);
    row.isBuildable = false;
  }
};

/// A row for one of the reductions of graphs.hpp, which is known by its label.
template <Name Label, Name Prefix, Name Combine, class... Conditions>
inline constexpr auto reduction =
    means<Meaning<Label, 2, Algebra::None>{}, Prefix + "reduce">(
        storedIn<"dimensions">, ReducesBy<Combine>(), Conditions()...);

/// The same for a real function.
template <Name Label, Name Op>
inline constexpr auto realFunction = means<Meaning<Label, 1>{}, Op>();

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
    means<m_Transpose, Prefix + "transpose">(storedIn<"permutation">),
    means<DynamicBroadcast{}, Prefix + "dynamic_broadcast_in_dim">(
        storedIn<"broadcast_dimensions">, SizesNoResult()),
    means<DynamicReshape{}, Prefix + "dynamic_reshape">(SizesNoResult()),
    realFunction<"m_Tan", Prefix + "tan">,
    reduction<"m_ReduceSum", Prefix, Prefix + "add">,
    reduction<"m_ReduceMax", Prefix, Prefix + "maximum">,
    reduction<"m_ReduceMin", Prefix, Prefix + "minimum">,
    reduction<"m_ReduceAny", Prefix, Prefix + "or", TestedOn<Domain::Bools>>,
    reduction<"m_ReduceAll", Prefix, Prefix + "and", TestedOn<Domain::Bools>>,
    means<m_DimensionSize, Prefix + "get_dimension_size">(),
    means<m_BatchNormTraining, Prefix + "batch_norm_training">()));

template <Name Prefix>
using HloRows = decltype(BinaryHloRows<Prefix>() | OtherHloRows<Prefix>());

} // namespace dagmatch::detail
