// Dialect bindings: tables from a meaning to the ops that spell it.
#pragma once

#include "dagmatch/detail/pattern/conditions.hpp"
#include "dagmatch/pattern/meanings.hpp"
#include "dagmatch/pattern/ops.hpp"

namespace dagmatch {
namespace detail {

template <Name OpName>
struct OpNamed {
  static constexpr const char *text = OpName.text;
};

template <class Op>
inline constexpr const char *nameOfOp = Op::getOperationName().data();
template <Name OpName>
inline constexpr const char *nameOfOp<OpNamed<OpName>> = OpName.text;

template <class... Conditions>
DAGMATCH_COLD bool conditionsHold(mlir::Operation *op) {
  return (
      Conditions::template holds<void>(op, PlainName{Conditions::attribute}) &&
      ...);
}

template <class... Conditions>
constexpr Row describeConditions(Row row) {
  (Conditions::describe(row), ...);
  return row;
}

template <class Op, int Count>
inline constexpr bool takesOperands = std::is_base_of_v<
    std::conditional_t<
        Count == 0, mlir::OpTrait::ZeroOperands<Op>,
        std::conditional_t<Count == 1, mlir::OpTrait::OneOperand<Op>,
                           typename mlir::OpTrait::NOperands<std::max(
                               Count, 2)>::template Impl<Op>>>,
    Op>;

template <class M, class Op, class... Conditions>
constexpr Row describeRow() {
  Row row = describeConditions<Conditions...>(
      {&M::info, M::info.name, nameOfOp<Op>, keyOf(nameOfOp<Op>)});
  if constexpr (OpClass<Op>) {
    (Conditions::template describeFor<Op>(row), ...);
    row.isKnownToFit =
        !row.extraOperands && takesOperands<Op, M::info.minOperands>;
  }
  if constexpr (describeConditions<Conditions...>({}).conditional)
    row.holds = conditionsHold<Conditions...>;
  return row;
}

/// One row of a binding. `Op` is an ODS class or an `OpNamed`.
template <class M, class Op, class... Conditions>
struct Spelling {
  static constexpr Row row = describeRow<M, Op, Conditions...>();
  /// Its op's name, then one interned name for each condition.
  static constexpr NameSpec internedNames[] = {{row.op},
                                               {Conditions::attribute}...};
  static constexpr int nameCount = 1 + sizeof...(Conditions);
  static constexpr Finding finding = {
      isOpName(row.op) ? Fault::None : Fault::MalformedOpName, row.op};
};

template <class T>
inline constexpr bool isSpelling = isRefusal<T>;
template <class... Parts>
inline constexpr bool isSpelling<Spelling<Parts...>> = true;

/// The rows of a binding, for code that is not a template.
struct Rows {
  const Row *rows = nullptr;
  int size = 0;

  constexpr const Row *begin() const { return rows; }
  constexpr const Row *end() const { return rows + size; }
};

constexpr bool hasExtraOperands(Rows rows) {
  for (const Row &row : rows)
    if (row.extraOperands)
      return true;
  return false;
}

/// Whether `row` is one way to spell the op that `op` asks for.
constexpr bool spells(const Row &row, const Syntax &op) {
  return row.meaningKey == op.info->name ||
         ((op.flags & (Mirrored | InOrder)) == Mirrored &&
          row.meaningKey == op.info->detail);
}

template <class... Spellings>
struct Binding : BindingBase {
  static constexpr Row table[] = {Spellings::row..., Row()};
  static constexpr Rows rows = {table, sizeof...(Spellings)};
  static constexpr int nameCount = (0 + ... + Spellings::nameCount);

  struct NameSpecs {
    NameSpec specs[nameCount + 1] = {};
    /// Where the interned names of each row start.
    int first[sizeof...(Spellings) + 1] = {};
  };
  static constexpr NameSpecs internedNames = [] {
    const NameSpec *const lists[] = {Spellings::internedNames..., nullptr};
    const int counts[] = {Spellings::nameCount..., 0};
    NameSpecs all;
    for (int row = 0, next = 0; row < rows.size; all.first[++row] = next)
      for (int i = 0; i < counts[row]; ++i)
        all.specs[next++] = lists[row][i];
    return all;
  }();

  using Tuple = boost::hana::basic_tuple<Spellings...>;
};

struct NoBinding : Binding<> {};

template <class... Spellings>
using BindingOf = std::conditional_t<(isRefusal<Spellings> || ...), Absorber,
                                     Binding<Spellings...>>;

template <auto M>
concept MeaningValue = (M.info.flags & ByMeaning) != 0;

} // namespace detail

/// A condition on a row of a binding.
template <class T>
concept RowCondition = std::derived_from<T, detail::Condition>;

/// A row: ops of class `Op` have meaning `M`, if the conditions hold.
template <auto M, OpClass Op, RowCondition... Conditions>
  requires detail::MeaningValue<M>
constexpr detail::Spelling<decltype(M), Op, Conditions...>
means(Conditions...) {
  return {};
}

/// A row: ops of this name have meaning `M`, if the conditions hold.
template <auto M, Name OpName, RowCondition... Conditions>
  requires detail::MeaningValue<M>
constexpr detail::Checked<
    detail::Spelling<decltype(M), detail::OpNamed<OpName>, Conditions...>>
means(Conditions...) {
  return {};
}

/// Condition: the attribute is this case of an enum, as `m_Enum` tests it.
template <Name Attribute, Name Keyword>
constexpr detail::When<Attribute, detail::KeywordHead<Keyword>> when() {
  return {};
}
template <Name Attribute, auto Case>
  requires std::is_enum_v<decltype(Case)>
constexpr detail::When<Attribute, detail::EnumHead<Case>> when() {
  return {};
}

/// Condition: `Function(op)` is true.
template <bool (*Function)(mlir::Operation *)>
inline constexpr detail::Provided<Function> provided{};

/// Conditions: the op reads signless integers as signed, or as unsigned. One
/// match uses one signedness throughout.
inline constexpr detail::OnlyIf<detail::Signedness::Signed> ifSigned{};
inline constexpr detail::OnlyIf<detail::Signedness::Unsigned> ifUnsigned{};

/// Conditions: the op takes only floats, only integers and indices, only `i1`
/// or only `index`. They tell a replacement by meaning which op to build.
inline constexpr detail::OnlyOn<detail::Domain::Floats> ifFloat{};
inline constexpr detail::OnlyOn<detail::Domain::Integers> ifInteger{};
inline constexpr detail::OnlyOn<detail::Domain::Bools> ifBool{};
inline constexpr detail::OnlyOn<detail::Domain::Indices> ifIndex{};

/// Condition: the op has `Count` more operands, each a registered constant of
/// zeros. A new op gets them in the type `TypeOf(type of its first operand)`.
template <int Count, mlir::Type (*TypeOf)(mlir::Type) = detail::sameType>
inline constexpr detail::ThenZeros<Count, TypeOf> thenZeros{};

/// Condition: the op takes tensors, and broadcasts their sizes of 1. It does
/// not hold if two operands have a dynamic size in one dimension.
inline constexpr detail::Broadcasting broadcasting{};

/// Condition: a shift by the width or more, or an integer division that has no
/// quotient, gives poison or is undefined. Facts may then leave that case out.
inline constexpr detail::UndefinedOutOfRange undefinedOutOfRange{};

/// Names the attribute of an `m_ConstantOp`, `m_BroadcastInDim` or
/// `m_Transpose` row. It comes first among the row's conditions.
template <Name Attribute>
inline constexpr detail::StoredIn<Attribute> storedIn{};

/// Makes a binding of rows. Every op in it counts as pure.
template <class... Spellings>
  requires(detail::isSpelling<Spellings> && ...)
constexpr detail::BindingOf<Spellings...> binding(Spellings...) {
  return {};
}

namespace detail {

/// The rows of both bindings. Users reach it by argument-dependent look-up.
template <class... A, class... B>
constexpr Binding<A..., B...> operator|(const Binding<A...> &,
                                        const Binding<B...> &) {
  return {};
}

} // namespace detail
} // namespace dagmatch
