// Recognises an op by its class, its name or its meaning.
#pragma once

#include "dagmatch/pattern/binding.hpp"

namespace dagmatch::detail {

/// What one match knows about its dialect. It does not depend on the pattern,
/// so all patterns share the functions that take only this.
template <class Binding, bool Bound>
struct Dialect {
  using BindingType = Binding;
  static constexpr bool bound = Bound;

  const InternedName *bindingNames = nullptr;
  /// A match reads signless integers one way throughout: first as signed and,
  /// if that fails, as unsigned.
  unsigned reading = AsSigned;
  /// The other reading might have given some test another answer.
  bool readingMattered = false;
  /// A second reading counts only with a *witness*: an op whose row demands
  /// that reading, as `divui` does. Else -1 would match 255 anywhere.
  bool lacksWitness = false;

  bool readsUnsigned() const { return reading == AsUnsigned; }

  template <int Index>
  DAGMATCH_INLINE decltype(auto) bindingName() const {
    constexpr llvm::StringRef text = Binding::internedNames.specs[Index].text;
    if constexpr (Bound)
      return (bindingNames[Index]);
    else
      return PlainName{text};
  }

  template <Signedness Wanted>
  DAGMATCH_INLINE bool allows() {
    if constexpr (Wanted == Signedness::Either)
      return true;
    readingMattered |= Wanted == Signedness::Unsigned;
    if (readsUnsigned() != (Wanted == Signedness::Unsigned))
      return false;
    lacksWitness = false;
    return true;
  }
};

/// Calls `Function`, which is out of line, with a copy of `dialect`. That is
/// part of a match's state, all of which would live in memory if its address
/// escaped. A wrapper that `Function` looks through is no witness.
template <auto Function, class D, class... Arguments>
DAGMATCH_INLINE auto callOnCopy(D &dialect, const Arguments &...arguments) {
  D copy{dialect.bindingNames, dialect.reading};
  const auto result = Function(copy, arguments...);
  dialect.readingMattered |= copy.readingMattered;
  return result;
}

template <class Op>
DAGMATCH_INLINE bool isOfClass(mlir::Operation *op) {
  return op->getName().getTypeID() == mlir::TypeID::get<Op>();
}

/// `Op` is `void` for an op by name.
template <class Op, int Operands>
inline constexpr bool classHasShape = false;
template <OpClass Op, int Operands>
inline constexpr bool classHasShape<Op, Operands> =
    hasShape(ClassHead<Op>::info, Operands);

/// One row of a binding, whose interned names start at `First`.
template <class S, int First,
          class = std::make_integer_sequence<int, S::nameCount - 1>>
struct RowTest;

template <class M, class Op, class... Conditions, int First, int... Nth>
struct RowTest<Spelling<M, Op, Conditions...>, First,
               std::integer_sequence<int, Nth...>> {
  using Class = std::conditional_t<OpClass<Op>, Op, void>;

  static constexpr bool unconditional = (!Conditions::isTest && ...);
  static constexpr bool typedByVerifier =
      (std::is_same_v<Conditions, TypedByVerifier> || ...);

  static constexpr int extraOperands =
      Spelling<M, Op, Conditions...>::row.extraOperands;

  static DAGMATCH_INLINE bool names(auto &dialect, mlir::Operation *op) {
    if constexpr (OpClass<Op>)
      return isOfClass<Op>(op);
    else
      return dialect.template bindingName<First>().names(op);
  }

  static DAGMATCH_INLINE bool holds(auto &dialect, const AskedOp &op) {
    constexpr Signedness signedness =
        Spelling<M, Op, Conditions...>::row.signedness;
    if (!names(dialect, op))
      return false;
    // This lets the optimizer know where a comparison's properties are.
    if constexpr (classHasShape<Class, 2>)
      if (op.op->getNumOperands() != 2)
        llvm_unreachable("dagmatch: an op has not been verified");
    return (Conditions::template holds<Class>(
                op, dialect.template bindingName<First + 1 + Nth>()) &&
            ...) &&
           dialect.template allows<signedness>();
  }

  /// The attribute that the row's `storedIn` names, if the row holds.
  static DAGMATCH_INLINE mlir::Attribute stored(auto &dialect,
                                                mlir::Operation *op) {
    using Storage = std::tuple_element_t<0, std::tuple<Conditions..., void>>;
    static_assert(
        requires { Storage::template read<Class>(op, PlainName()); },
        "dagmatch: this row does not name its attribute; begin its conditions "
        "with storedIn<\"name\">");
    if (!holds(dialect, op))
      return {};
    return Storage::template read<Class>(
        op, dialect.template bindingName<First + 1>());
  }
};

/// The rows of one meaning.
template <class... Tests>
struct RowTests {
  static constexpr bool unconditional = (Tests::unconditional && ...);
  static constexpr bool typedByVerifier = (Tests::typedByVerifier && ...);
  template <int Operands>
  static constexpr bool shaped =
      (classHasShape<typename Tests::Class, Operands> && ...);

  static DAGMATCH_INLINE bool names([[maybe_unused]] auto &dialect,
                                    [[maybe_unused]] mlir::Operation *op) {
    return (Tests::names(dialect, op) || ...);
  }
  /// Those of an op of this name that a pattern by meaning does not list.
  static DAGMATCH_INLINE unsigned
  extraOperandsOf([[maybe_unused]] auto &dialect,
                  [[maybe_unused]] mlir::Operation *op) {
    return std::max({0, 0,
                     (Tests::extraOperands && Tests::names(dialect, op)
                          ? Tests::extraOperands
                          : 0)...});
  }
  static DAGMATCH_INLINE bool holds([[maybe_unused]] auto &dialect,
                                    [[maybe_unused]] const AskedOp &op) {
    return (Tests::holds(dialect, op) || ...);
  }
  static DAGMATCH_INLINE mlir::Attribute
  stored([[maybe_unused]] auto &dialect, [[maybe_unused]] mlir::Operation *op) {
    mlir::Attribute found;
    static_cast<void>(((found = Tests::stored(dialect, op)) || ...));
    return found;
  }
};

/// The index of the `nth` row with this meaning, or with -1, their number.
constexpr int rowWith(Rows rows, Key meaning, int nth) {
  int seen = 0;
  for (int i = 0; i < rows.size; ++i)
    if (rows.rows[i].meaningKey == meaning && seen++ == nth)
      return i;
  return seen;
}

template <class Binding, int Index>
using RowAt = RowTest<std::remove_cvref_t<decltype(boost::hana::at_c<Index>(
                          std::declval<typename Binding::Tuple>()))>,
                      Binding::internedNames.first[Index]>;

template <class Binding, Key MeaningKey,
          class = std::make_integer_sequence<int, rowWith(Binding::rows,
                                                          MeaningKey, -1)>>
struct RowsOf;

template <class Binding, Key MeaningKey, int... Nth>
struct RowsOf<Binding, MeaningKey, std::integer_sequence<int, Nth...>>
    : RowTests<RowAt<Binding, rowWith(Binding::rows, MeaningKey, Nth)>...> {};

template <class D, auto M>
using Spellings = RowsOf<typename D::BindingType, M.info.name>;

} // namespace dagmatch::detail
