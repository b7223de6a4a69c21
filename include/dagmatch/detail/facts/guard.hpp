// A fact as a node of a fold, and the guard that asks it. A query costs far
// more than a fold, so `&&` and `||` stop as soon as they have their answer.
#pragma once

#include "dagmatch/detail/algebra/fold_tree.hpp"
#include "dagmatch/detail/facts/answers.hpp"
#include "dagmatch/detail/facts/assumed.hpp"
#include "dagmatch/detail/syntax/text.hpp"

namespace dagmatch::detail {

template <class Argument>
auto asFactOperand(Argument &&given) {
  if constexpr (std::is_same_v<Argument, Uncomputed>)
    return std::forward<Argument>(given);
  else if constexpr (std::is_same_v<Argument, OnTarget<ValueInBinding>>)
    return FactOperand(given);
  else
    return FactOperand(given.operator Folded());
}
inline FactOperand asFactOperand(Folded given) { return given; }
inline FactOperand asFactOperand(std::int64_t given) { return Folded(given); }

template <class... Children>
inline constexpr unsigned unlessOperands =
    ((std::derived_from<Read<Children>, mlir::Value> ||
      std::convertible_to<Read<Children>, Folded> ||
      std::same_as<Read<Children>, Uncomputed>) &&
     ...)
        ? 0U
        : unsigned{Uncallable};

template <Name Label, const auto &Function, unsigned Flags>
struct FactHead : PlainHead<Kind::Fold, Label, Sort::Constant, Sort::Value,
                            Flags | GivesTruth | MayDecline> {
  using Read = Folded;
  template <class... Arguments>
  static Folded apply(Arguments &&...arguments) {
    return Function(asFactOperand(std::forward<Arguments>(arguments))...)
               ? Folded::ofTruth(true)
               : Folded::undefined("");
  }
};

/// The fact that `Function` answers, or the refusal among its arguments.
template <Name Label, const auto &Function, class... Arguments>
constexpr auto factWith(const Arguments &...arguments) {
  if constexpr ((isRefusal<Arguments> || ...)) {
    return Absorber();
  } else {
    using Head =
        FactHead<Label, Function, unlessOperands<FoldOf<Arguments>...>>;
    return Builder<Head, FoldOf<Arguments>...>(Head(), asFold(arguments)...);
  }
}

/// It prints as the fold `Step` does.
template <class Step, unsigned Flags>
struct UncomputedHead {
  static constexpr NodeInfo info = [] {
    NodeInfo info = Step::info;
    info.flags = (info.flags & ~Uncallable) | Flags;
    return keyed(info);
  }();
  using Read = Uncomputed;
  template <class A, class B>
  static Uncomputed apply(A &&a, B &&b) {
    return {FoldOp(info.detail), asFactOperand(std::forward<A>(a)),
            asFactOperand(std::forward<B>(b))};
  }
};

template <class Step, class A, class B>
constexpr auto uncomputed(const Builder<Step, A, B> &step) {
  using Head = UncomputedHead<Step, unlessOperands<A, B>>;
  return Builder<Head, A, B>(Head(), step.template child<0>(),
                             step.template child<1>());
}

template <class E, bool Wanted>
DAGMATCH_NOINLINE const char *whyNot() {
  static const std::string reason =
      textOf(E::syntax) + (isFact(E::syntax)
                               ? (Wanted ? " is not known" : " is known")
                               : (Wanted ? " does not hold" : " holds"));
  return reason.c_str();
}

/// Whether `node` is true, or else whether it is false.
template <bool Wanted, class E>
Verdict decide(const E &node, const auto &read, bool isAssumed) {
  if constexpr (isFact(E::syntax)) {
    if (isAssumed || computeFold(node, read).isTrue() == Wanted)
      return true;
    return whyNot<E, Wanted>();
  } else if constexpr (!hasFact(E::syntax)) {
    const Folded truth = computeFold(node, read);
    if (truth.fault)
      return truth.fault;
    if (llvm::all_of(truth.elements, [](const llvm::APInt &element) {
          return element.isZero() != Wanted;
        }))
      return true;
    return whyNot<E, Wanted>();
  } else if constexpr (E::syntax.arity == 1) {
    return decide<!Wanted>(node.template child<0>(), read, isAssumed);
  } else {
    constexpr bool needsBoth =
        (FoldOp(E::syntax.info->detail) == FoldOp::And) == Wanted;
    const Verdict first =
        decide<Wanted>(node.template child<0>(), read, isAssumed);
    if (static_cast<bool>(first) != needsBoth)
      return first;
    return decide<Wanted>(node.template child<1>(), read, isAssumed);
  }
}

template <class T>
mlir::Value valueIn(const T &captured) {
  if constexpr (std::derived_from<T, mlir::Value>)
    return captured;
  else if constexpr (std::same_as<T, Constant>)
    return captured.value();
  else
    return nullptr;
}

template <class F, class Reads = typename ReadsOf<F>::Type>
struct FactGuardHead;

template <class F, class... Reads>
struct FactGuardHead<F, std::tuple<Reads...>> : ConditionHead<F> {
  static constexpr bool asksFacts = true;

  template <class D>
  DAGMATCH_NOINLINE Verdict testIn(const InternedName *names,
                                   const Read<Reads> &...values) const {
    const Vocabulary vocabulary = Vocabulary::of<D>(names);
    const auto read = [&]<class P>(const P &) {
      const auto &captured = ConditionHead<F>::template pick<P>(values...);
      if constexpr (std::derived_from<Read<P>, mlir::Value>)
        return ValueInBinding{captured, &vocabulary};
      else
        return captured;
    };
    return decide<true>(this->condition, read,
                        LLVM_UNLIKELY(bool(assumesFacts)) &&
                            assumesFacts(this->info, {valueIn(values)...}));
  }

  constexpr Pattern<FactGuardHead, Reads...> asGuard() const {
    return {*this, Reads()...};
  }
};

/// The first fact under anything but `&&`, `||` and `!`; null if there is none.
constexpr const char *misplacedFact(const Syntax &node, bool isAllowed = true) {
  if (isFact(node) && !isAllowed)
    return node.name();
  const auto op = FoldOp(node.kind == Kind::Fold ? node.info->detail : 0);
  isAllowed &= op == FoldOp::And || op == FoldOp::Or || op == FoldOp::Not;
  for (int i = 0; i < node.arity; ++i)
    if (const char *name = misplacedFact(node[i], isAllowed))
      return name;
  return nullptr;
}

template <class F>
struct FactCheck {
  static constexpr const char *misplaced = misplacedFact(F::syntax);
  static constexpr Finding finding =
      misplaced ? Finding{Fault::MisplacedFact, misplaced}
                : TestCheck<F>::finding;
};

template <class E>
  requires(isExpression<E> && !isRefusal<E> && hasFact(E::syntax))
struct ConditionOf<E> {
  using Head = FactGuardHead<FoldOf<E>>;
  using Type =
      Checked<FactCheck<FoldOf<E>>, decltype(std::declval<Head>().asGuard())>;
  static constexpr Type make(const E &condition) {
    return Head{{asFold(condition)}}.asGuard();
  }
};

} // namespace dagmatch::detail
