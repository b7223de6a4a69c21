// Turns an expression of ops by meaning into the fold that computes it, and a
// fold into a guard.
#pragma once

#include "dagmatch/detail/fold/arithmetic.hpp"
#include "dagmatch/detail/fold/compute.hpp"
#include "dagmatch/detail/fold/widths.hpp"
#include "dagmatch/detail/replace/applied.hpp"

#include <algorithm>

namespace dagmatch::detail {

template <Name Label, const auto &Function, unsigned Flags, FoldOp Op>
struct FoldHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Fold,
                                          .sort = Sort::Constant,
                                          .label = Label.text,
                                          .flags = Flags | MayDecline,
                                          .detail = Key(Op)});
  using Read = Folded;
  template <class... Arguments>
  static Folded apply(Arguments &&...arguments) {
    return Function(std::forward<Arguments>(arguments)...);
  }
};

template <Name Label, const auto &Function, unsigned Flags, FoldOp Op,
          class... Children>
using FoldNode = Builder<
    FoldHead<Label, Function,
             Flags | (std::is_invocable_v<decltype(Function), Read<Children>...>
                          ? 0U
                          : unsigned{Uncallable}),
             Op>,
    Children...>;

/// What is not an op that can be folded stays as it is, for `checkFold` to
/// judge.
template <class E>
struct FoldTree {
  using Type = E;
};
template <class M, class... Children>
  requires(M::fold != FoldOp::None)
struct FoldTree<Builder<BuildMeaningHead<M>, Children...>> {
  static constexpr const char *symbol = operatorOf(M::fold);
  static constexpr const char *label = symbol ? symbol : M::info.label;
  using Type =
      FoldNode<Name<textLength(label) + 1>(label, ""), arithmetic<M::fold>,
               (M::info.flags & GivesTruth) | (symbol ? Operator : 0U), M::fold,
               typename FoldTree<Children>::Type...>;
};

template <class T>
using FoldOf = typename FoldTree<Argument<Operand<T>>>::Type;

template <class T>
constexpr FoldOf<T> asFold(const T &given) {
  return withHeadsOf<FoldOf<T>>(asOperand(given));
}

/// The fold that applies `Function`, or the refusal among its arguments.
template <Name Label, const auto &Function, unsigned Flags = 0,
          class... Arguments>
constexpr auto foldWith(const Arguments &...arguments) {
  if constexpr ((isRefusal<Arguments> || ...)) {
    return Absorber();
  } else {
    using Fold =
        FoldNode<Label, Function, Flags, FoldOp::None, FoldOf<Arguments>...>;
    return Fold(typename Fold::HeadType(), asFold(arguments)...);
  }
}

constexpr bool isTest(const Syntax &fold) {
  const Key name = fold.info->name;
  bool isLogic = name == keyOf("&") || name == keyOf("|") ||
                 name == keyOf("^") || name == keyOf("~") ||
                 name == keyOf("fold");
  for (int i = 0; i < fold.arity; ++i)
    isLogic = isLogic && isTest(fold[i]);
  return fold.kind == Kind::Fold &&
         (isLogic || (fold.info->flags & GivesTruth));
}

template <class F>
struct TestCheck {
  static constexpr Finding finding = [] {
    if (F::syntax.kind == Kind::Fold)
      if (const Finding found = checkFold(F::syntax);
          found.fault != Fault::None)
        return found;
    return Finding{isTest(F::syntax) ? Fault::None : Fault::NotATest,
                   F::syntax.name()};
  }();
};

/// The captures that the fold `F` reads, as a tuple.
template <class F>
struct ReadsOf {
  using Type = std::tuple<F>;
};
template <class Head, class... Children>
  requires(Head::info.kind == Kind::Fold)
struct ReadsOf<Builder<Head, Children...>> {
  using Type = decltype(std::tuple_cat(
      std::declval<typename ReadsOf<Children>::Type>()...));
};

template <class F, class Reads = typename ReadsOf<F>::Type>
struct ConditionHead;

template <class F, class... Reads>
struct ConditionHead<F, std::tuple<Reads...>> {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .label = "where",
                                          .flags = Opaque | MayDecline,
                                          .detail = F::syntax.hash,
                                          .condition = &F::syntax});

  /// The value of the capture `P`.
  template <class P>
  static const auto &pick(const Read<Reads> &...values) {
    constexpr bool isIt[] = {std::is_same_v<P, Reads>...};
    constexpr auto index = std::find(isIt, std::end(isIt), true) - isIt;
    return std::get<index>(std::tie(values...));
  }

  DAGMATCH_NOINLINE Verdict test(auto, const Read<Reads> &...values) const {
    const Folded truth = computeFold(
        condition, [&]<class P>(const P &) { return pick<P>(values...); });
    return truth.fault ? decline(truth.fault) : Verdict(truth.isTrue());
  }

  constexpr Pattern<ConditionHead, Reads...> asGuard() const {
    return {*this, Reads()...};
  }

  F condition;
};

/// facts.hpp has the guard for the others.
template <class E>
  requires(isExpression<E> && !isRefusal<E> && !hasFact(E::syntax))
struct ConditionOf<E> {
  using Head = ConditionHead<FoldOf<E>>;
  using Type =
      Checked<TestCheck<FoldOf<E>>, decltype(std::declval<Head>().asGuard())>;
  static constexpr Type make(const E &condition) {
    return Head{asFold(condition)}.asGuard();
  }
};

template <class E>
  requires isRefusal<E>
struct ConditionOf<E> {
  using Type = E;
};

} // namespace dagmatch::detail
