// What literals and ops by meaning become on the right side of a rule.
#pragma once

#include "dagmatch/detail/fold/folded.hpp"
#include "dagmatch/pattern/constants.hpp"
#include "dagmatch/pattern/meanings.hpp"

namespace dagmatch::detail {

/// An op that a replacement has built.
struct NewOp {
  mlir::Operation *op = nullptr;
  operator mlir::Value() const { return soleResult(op); }
};

template <class M>
struct BuildMeaningHead {
  using Read = NewOp;
  using Class = void;
  static constexpr Yield yield =
      Yield(M::info.flags & (HasResultTypes | GivesTruth | KeepsType));
  static constexpr NodeInfo info = [] {
    NodeInfo info = M::info;
    info.kind = Kind::BuildOp;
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
