// What literals and ops by meaning become on the right side of a rule.
#pragma once

#include "dagmatch/fold/folded.hpp"
#include "dagmatch/pattern/constants.hpp"
#include "dagmatch/pattern/meanings.hpp"

namespace dagmatch::detail {

/// An op that a replacement has built.
struct NewOp {
  mlir::Operation *op = nullptr;
  operator mlir::Value() const { return soleResult(op); }
};

/// How the result type of an op by meaning follows from its operands.
enum class Yield : unsigned char { Unknown, TheirType, Truth };

constexpr Yield yieldOf(const NodeInfo &meaning) {
  for (const char *label :
       {"m_Pow", "m_Neg", "m_Abs", "m_Sign", "m_Floor", "m_Ceil", "m_RoundEven",
        "m_RoundAway", "m_Sqrt", "m_Rsqrt", "m_Exp", "m_Expm1", "m_Log",
        "m_Log1p", "m_Sin", "m_Cos", "m_Tanh", "m_Atan2", "m_Not"})
    if (meaning.name == keyOf(label))
      return Yield::TheirType;
  for (const char *label : {"m_Eq", "m_Ne", "m_Lt", "m_Le", "m_Gt", "m_Ge"})
    if (meaning.name == keyOf(label))
      return Yield::Truth;
  return meaning.flags & KeepsType ? Yield::TheirType : Yield::Unknown;
}

template <class M>
struct BuildMeaningHead {
  using Read = NewOp;
  using Class = void;
  static constexpr Yield yield = yieldOf(M::info);
  static constexpr NodeInfo info = [] {
    NodeInfo info = M::info;
    info.kind = Kind::BuildOp;
    info.flags |= yield == Yield::Unknown ? 0U : HasResultTypes;
    return keyed(info);
  }();
};

template <Name Label, Number Value, Fit How, unsigned Flags>
struct LiteralHead {
  using Read = Folded;
  static constexpr NodeInfo info = keyed({.kind = Kind::Fold,
                                          .sort = Sort::Constant,
                                          .label = Label.text,
                                          .flags = Flags | MayDecline,
                                          .literal = Value});
  static Folded apply() { return Folded::ofLiteral(Value, How); }
};

struct GivenNumberHead : PlainHead<Kind::Fold, "given", Sort::Constant,
                                   Sort::Any, Opaque | MayDecline> {
  using Read = Folded;
  Folded apply() const { return Folded::ofLiteral(number, Fit::Exact); }
  Number number;
};

/// The head that builds what the pattern head `Head` matches, if there is one.
template <class Head>
struct BuildingHead {};
template <Name Label, int Operands, Algebra Laws, Name Mirror>
struct BuildingHead<Meaning<Label, Operands, Laws, Mirror>> {
  using Type = BuildMeaningHead<Meaning<Label, Operands, Laws, Mirror>>;
};
template <Number Value>
struct BuildingHead<SplatHead<Value>> {
  using Type = LiteralHead<"m_Splat", Value, Fit::Exact, HasLiteral>;
};
template <Number Value>
struct BuildingHead<NearHead<Value>> {
  using Type = LiteralHead<"m_Near", Value, Fit::Rounded, Rounds>;
};
template <>
struct BuildingHead<decltype(m_AllOnes)::HeadType> {
  using Type = LiteralHead<"m_AllOnes", -1, Fit::AllOnes, 0>;
};
template <>
struct BuildingHead<SplatOfHead> {
  using Type = GivenNumberHead;
};

} // namespace dagmatch::detail
