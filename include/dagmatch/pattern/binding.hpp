// Dialect bindings: tables from a meaning to the ops that spell it.
#pragma once

#include "dagmatch/detail/support/interned_name.hpp"
#include "dagmatch/pattern/attributes.hpp"
#include "dagmatch/pattern/meanings.hpp"
#include "dagmatch/pattern/ops.hpp"

namespace dagmatch {
namespace detail {

enum class Signedness : unsigned char { Either, Signed, Unsigned };

enum class Domain : unsigned char { Any, Floats, Integers };

/// One row of a binding, as plain data.
struct Row {
  const NodeInfo *meaning = nullptr;
  Key meaningKey = 0;
  const char *op = "";
  Key opKey = 0;
  Signedness signedness = Signedness::Either;
  /// The op has this meaning only under some condition.
  bool conditional = false;
  /// The attribute of its `when` or `storedIn`, and the case that `when` wants:
  /// a keyword, or else the value of a C++ enum.
  const char *attribute = "";
  const char *keyword = "";
  std::int64_t enumValue = 0;
  /// Tests the conditions. Null if the row is not conditional.
  bool (*holds)(mlir::Operation *) = nullptr;

  // These only bear on building the op.
  Domain domain = Domain::Any;
  /// Its conditions say how to meet them.
  bool isBuildable = true;
  /// It has a `when`.
  bool hasCase = false;
  /// Makes the case, if that is an attribute of the op's dialect and no string.
  mlir::Attribute (*makeCase)(mlir::OperationName, const Row &) = nullptr;
};

/// A condition on a row derives from this, and hides what it needs to.
struct Condition {
  /// The name that its `interned` stands for.
  static constexpr const char *attribute = "";
  static constexpr bool isTest = true;
  static constexpr void describe(Row &row) { row.conditional = true; }
  template <class Op>
  static bool holds(mlir::Operation *, const auto & /*interned*/) {
    return true;
  }
};

/// For the two attributes that bindings read on every match, an ODS class has a
/// far quicker way than by name. `Op` is `void` for an op by name.
template <class Op, Name Attribute>
DAGMATCH_INLINE auto readProperty([[maybe_unused]] mlir::Operation *op) {
  constexpr Key key = keyOf(Attribute.text);
  if constexpr (key == keyOf("value") &&
                requires { Op(op).getProperties().value; })
    return mlir::Attribute(Op(op).getProperties().value);
  else if constexpr (key == keyOf("predicate") &&
                     requires { Op(op).getProperties().predicate; })
    return mlir::Attribute(Op(op).getProperties().predicate);
}

template <class Op, Name Attribute>
inline constexpr bool hasQuickProperty =
    !std::is_void_v<decltype(readProperty<Op, Attribute>(nullptr))>;

template <Name Attribute, class Case>
struct When : Condition {
  static constexpr const char *attribute = Attribute.text;
  static constexpr void describe(Row &row) {
    row.conditional = row.hasCase = true;
    row.attribute = attribute;
    row.keyword = Case::info.text;
    row.enumValue = Case::info.literal.toInteger().value_or(0);
  }
  template <class Op>
  static DAGMATCH_INLINE bool holds(const AskedOp &op, const auto &interned) {
    if constexpr (hasQuickProperty<Op, Attribute>) {
      const mlir::Attribute stored = readProperty<Op, Attribute>(op);
      return LLVM_LIKELY(interned.passedFirst(stored)) ||
             interned.template answerFor<Case::test>(stored);
    } else {
      return interned.ask(op, Case::test) & EitherWay;
    }
  }
};

template <Name Attribute>
struct StoredIn : Condition {
  static constexpr const char *attribute = Attribute.text;
  static constexpr void describe(Row &row) { row.attribute = attribute; }
  template <class Op>
  static DAGMATCH_INLINE mlir::Attribute read(mlir::Operation *op,
                                              const auto &interned) {
    if constexpr (hasQuickProperty<Op, Attribute>)
      return readProperty<Op, Attribute>(op);
    else
      return interned.readFrom(op);
  }
};

/// The op's verifier gives its result the very type of the stored attribute.
struct TypedByVerifier : Condition {
  static constexpr void describe(Row &) {}
};

template <Signedness S>
struct OnlyIf : Condition {
  static constexpr void describe(Row &row) { row.signedness = S; }
};

/// What the op's own verifier demands, so that a match need not test it.
template <Domain D>
struct OnlyOn : Condition {
  static constexpr bool isTest = false;
  static constexpr void describe(Row &row) { row.domain = D; }
};

template <bool (*Function)(mlir::Operation *)>
struct Provided : Condition {
  static constexpr void describe(Row &row) {
    row.conditional = true;
    row.isBuildable = false;
  }
  template <class Op>
  static bool holds(mlir::Operation *op, const auto &) {
    return Function(op);
  }
};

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

template <class... Conditions>
constexpr Row describeRow(const NodeInfo &meaning, const char *op) {
  Row row = describeConditions<Conditions...>(
      {&meaning, meaning.name, op, keyOf(op)});
  if constexpr (describeConditions<Conditions...>({}).conditional)
    row.holds = conditionsHold<Conditions...>;
  return row;
}

/// One row of a binding. `Op` is an ODS class or an `OpNamed`.
template <class M, class Op, class... Conditions>
struct Spelling {
  static constexpr Row row = describeRow<Conditions...>(M::info, nameOfOp<Op>);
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

/// Conditions: the op takes only floats, or only integers and indices. They
/// tell a replacement by meaning which op to build.
inline constexpr detail::OnlyOn<detail::Domain::Floats> ifFloat{};
inline constexpr detail::OnlyOn<detail::Domain::Integers> ifInteger{};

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
