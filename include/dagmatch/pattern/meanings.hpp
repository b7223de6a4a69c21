// Ops by meaning. A dialect binding says how each is spelled.
#pragma once

#include "dagmatch/detail/pattern/meaning_row.hpp"
#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch {

/// How the operands of a `Meaning` relate to its result.
enum class Algebra : std::uint64_t {
  None = 0,
  Elementwise = detail::PerElement,
  /// Elementwise too.
  Commutative = detail::PerElement | detail::Commutative,
};

namespace detail {

template <class T>
concept AttributeName = requires {
  requires T::syntax.kind == Kind::Capture &&T::syntax.sort == Sort::Attribute;
};
template <class T>
concept MatchesValues = isPattern<T> && !AttributeName<T> && !requires {
  requires T::syntax.sort == Sort::Constant;
};

/// No pattern has an attribute for an operand, so such an op is computed.
template <class... Arguments>
inline constexpr bool foldsAttributes =
    (AttributeName<Arguments> || ...) && !(MatchesValues<Arguments> || ...);

/// An elementwise meaning's `Algebra`, with the rest of its row in the bits
/// that are free. One number keeps the types of patterns short.
constexpr Algebra packRow(unsigned laws, Yield yield, FoldOp fold) {
  return Algebra(PerElement | laws | unsigned(yield) |
                 std::uint64_t(fold) << 32);
}

constexpr Algebra commutativeOp(FoldOp fold) {
  return packRow(Commutative, Yield::AlwaysTheirType, fold);
}
constexpr Algebra orderedOp(FoldOp fold) {
  return packRow(0, Yield::AlwaysTheirType, fold);
}
constexpr Algebra functionOp(FoldOp fold = FoldOp::None) {
  return packRow(0, Yield::TheirType, fold);
}
constexpr Algebra equalityOp(FoldOp fold) {
  return packRow(Commutative, Yield::Truth, fold);
}
constexpr Algebra relationOp(FoldOp fold) {
  return packRow(0, Yield::Truth, fold);
}

} // namespace detail

/// The operand count of a `Meaning` that takes any number.
inline constexpr int variadic = -1;

/// A pure op that dialects spell in their own ways. Declare your own as those
/// below are. `Mirror` is the meaning that it has with its operands swapped.
template <Name Label, int Operands, Algebra Laws = Algebra::Elementwise,
          Name Mirror = "">
struct Meaning {
  /// Takes operands and clauses, as `m_Op` does.
  template <PatternLike... Arguments>
    requires(!detail::foldsAttributes<Arguments...>)
  constexpr detail::Make<Meaning, Arguments...>
  operator()(const Arguments &...arguments) const {
    return {*this, arguments...};
  }

  /// With a `b_` expression or a fold among its operands, it builds the op.
  /// A C++ number stands for a constant, as a captured attribute does.
  template <class... Arguments>
    requires(!(PatternLike<Arguments> && ...) ||
             detail::foldsAttributes<Arguments...>)
  constexpr typename detail::Applied<Meaning, Arguments...>::Type
  operator()(const Arguments &...arguments) const {
    using Whole = detail::Applied<Meaning, Arguments...>;
    if constexpr (detail::isRefusal<typename Whole::Type>)
      return {};
    else
      return Whole::make(arguments...);
  }

  // Not API.
  static constexpr auto fold = detail::FoldOp(std::uint64_t(Laws) >> 32);
  static constexpr detail::NodeInfo info = detail::keyed({
      .kind = detail::Kind::Op,
      .sort = detail::Sort::Op,
      .inner = detail::Sort::Value,
      .label = Label.text,
      .flags = detail::ByMeaning | static_cast<unsigned>(Laws) |

               (*Mirror.text ? detail::Mirrored : 0U),
      .minOperands = Operands == variadic ? 0 : Operands,
      .maxOperands = Operands == variadic ? detail::unlimited : Operands,
      .maxRegions = Laws == Algebra::None ? detail::unlimited : 0,
      .detail = detail::keyOf(Mirror.text),
  });
};

// clang-format off
// Arithmetic. Integers wrap, division truncates, and a remainder has the sign
// of its dividend. `m_Max` and `m_Min` give NaN if an operand is NaN.
inline constexpr Meaning<"m_Add", 2, detail::commutativeOp(detail::FoldOp::Add)> m_Add{};
inline constexpr Meaning<"m_Sub", 2, detail::orderedOp(detail::FoldOp::Sub)> m_Sub{};
inline constexpr Meaning<"m_Mul", 2, detail::commutativeOp(detail::FoldOp::Mul)> m_Mul{};
inline constexpr Meaning<"m_Div", 2, detail::orderedOp(detail::FoldOp::Div)> m_Div{};
inline constexpr Meaning<"m_Rem", 2, detail::orderedOp(detail::FoldOp::Rem)> m_Rem{};
inline constexpr Meaning<"m_Pow", 2, detail::functionOp()> m_Pow{};
inline constexpr Meaning<"m_Max", 2, detail::commutativeOp(detail::FoldOp::Max)> m_Max{};
inline constexpr Meaning<"m_Min", 2, detail::commutativeOp(detail::FoldOp::Min)> m_Min{};
inline constexpr Meaning<"m_Neg", 1, detail::functionOp(detail::FoldOp::Neg)> m_Neg{};
inline constexpr Meaning<"m_Abs", 1, detail::functionOp(detail::FoldOp::Abs)> m_Abs{};
inline constexpr Meaning<"m_Sign", 1, detail::functionOp()> m_Sign{};

// Rounding. `m_RoundEven` and `m_RoundAway` differ in where ties go.
inline constexpr Meaning<"m_Floor", 1, detail::functionOp()> m_Floor{};
inline constexpr Meaning<"m_Ceil", 1, detail::functionOp()> m_Ceil{};
inline constexpr Meaning<"m_RoundEven", 1, detail::functionOp()> m_RoundEven{};
inline constexpr Meaning<"m_RoundAway", 1, detail::functionOp()> m_RoundAway{};

// Real functions.
inline constexpr Meaning<"m_Sqrt", 1, detail::functionOp()> m_Sqrt{};
inline constexpr Meaning<"m_Rsqrt", 1, detail::functionOp()> m_Rsqrt{};
inline constexpr Meaning<"m_Exp", 1, detail::functionOp()> m_Exp{};
inline constexpr Meaning<"m_Expm1", 1, detail::functionOp()> m_Expm1{};
inline constexpr Meaning<"m_Log", 1, detail::functionOp()> m_Log{};
inline constexpr Meaning<"m_Log1p", 1, detail::functionOp()> m_Log1p{};
inline constexpr Meaning<"m_Sin", 1, detail::functionOp()> m_Sin{};
inline constexpr Meaning<"m_Cos", 1, detail::functionOp()> m_Cos{};
inline constexpr Meaning<"m_Tanh", 1, detail::functionOp()> m_Tanh{};
inline constexpr Meaning<"m_Atan2", 2, detail::functionOp()> m_Atan2{};

// Bits, and logic on i1.
inline constexpr Meaning<"m_And", 2, detail::commutativeOp(detail::FoldOp::And)> m_And{};
inline constexpr Meaning<"m_Or", 2, detail::commutativeOp(detail::FoldOp::Or)> m_Or{};
inline constexpr Meaning<"m_Xor", 2, detail::commutativeOp(detail::FoldOp::Xor)> m_Xor{};
inline constexpr Meaning<"m_Not", 1, detail::functionOp(detail::FoldOp::Not)> m_Not{};
inline constexpr Meaning<"m_Shl", 2, detail::orderedOp(detail::FoldOp::Shl)> m_Shl{};
inline constexpr Meaning<"m_AShr", 2, detail::orderedOp(detail::FoldOp::AShr)> m_AShr{};
inline constexpr Meaning<"m_LShr", 2, detail::orderedOp(detail::FoldOp::LShr)> m_LShr{};

// Comparisons. On NaN, `m_Ne` is true and the others are false.
inline constexpr Meaning<"m_Eq", 2, detail::equalityOp(detail::FoldOp::Eq)> m_Eq{};
inline constexpr Meaning<"m_Ne", 2, detail::equalityOp(detail::FoldOp::Ne)> m_Ne{};
inline constexpr Meaning<"m_Lt", 2, detail::relationOp(detail::FoldOp::Lt), "m_Gt"> m_Lt{};
inline constexpr Meaning<"m_Le", 2, detail::relationOp(detail::FoldOp::Le), "m_Ge"> m_Le{};
inline constexpr Meaning<"m_Gt", 2, detail::relationOp(detail::FoldOp::Gt), "m_Lt"> m_Gt{};
inline constexpr Meaning<"m_Ge", 2, detail::relationOp(detail::FoldOp::Ge), "m_Le"> m_Ge{};

/// Condition, value if true, value if false.
inline constexpr Meaning<"m_Select", 3, detail::orderedOp(detail::FoldOp::Select)> m_Select{};
// clang-format on

/// Integers in a wider type, with copies of the sign bit or with zeros, and in
/// a narrower one. A new one has the type of the root, or of its `b_Type`.
inline constexpr Meaning<"m_SExt", 1> m_SExt{};
inline constexpr Meaning<"m_ZExt", 1> m_ZExt{};
inline constexpr Meaning<"m_Trunc", 1> m_Trunc{};

// The matcher itself looks for these, to find constants and to tie names in
// `m_Elementwise`.

/// The op that holds a constant. Its row says `storedIn<"attribute">`.
inline constexpr Meaning<"m_ConstantOp", 0, Algebra::None> m_ConstantOp{};
/// Changes the element type, keeping each number that the new type holds.
inline constexpr Meaning<"m_Convert", 1> m_Convert{};
/// Gives the same elements, in the same order, another shape.
inline constexpr Meaning<"m_Reshape", 1, Algebra::None> m_Reshape{};
/// Broadcasts with trailing dimensions aligned, as NumPy does.
inline constexpr Meaning<"m_Broadcast", 1, Algebra::None> m_Broadcast{};
/// Broadcasts to the result dimensions listed in its `storedIn` attribute.
inline constexpr Meaning<"m_BroadcastInDim", 1, Algebra::None>
    m_BroadcastInDim{};
/// Its `storedIn` attribute lists the operand's dimension for each of its own.
inline constexpr Meaning<"m_Transpose", 1, Algebra::None> m_Transpose{};
/// Gives its operand as it is, as a sharding constraint does.
inline constexpr Meaning<"m_Identity", 1, Algebra::None> m_Identity{};

namespace detail {
// graphs.hpp has the names by which users know these.
using DynamicBroadcast = Meaning<"m_DynamicBroadcastInDim", 2, Algebra::None>;
using DynamicReshape = Meaning<"m_DynamicReshape", 2, Algebra::None>;
} // namespace detail

} // namespace dagmatch
