// Nodes that match nothing under them: captures, tests and constants.
#pragma once

#include "dagmatch/detail/match/execute.hpp"

namespace dagmatch::detail {

/// Lists the op behind a subject that is a constant.
template <class S, class Subject>
DAGMATCH_INLINE void noteConstant([[maybe_unused]] S &state,
                                  [[maybe_unused]] const Subject &subject) {
  if constexpr (std::is_same_v<Subject, Constant>) {
    if (subject.op())
      state.record(subject.op());
    state.readingMattered = true;
    if constexpr (S::explains)
      state.trace->see(subject);
  }
}

template <>
struct Executor<Kind::Wildcard> {
  template <int N>
  static DAGMATCH_STEP bool run(const auto &, auto &, auto) {
    return true;
  }
};

/// What a name means among reductions and converts. See graphs/ties.hpp.
template <class D>
struct NamesInFrame;

template <>
struct Executor<Kind::Capture> {
  template <int N, class P, class S>
    requires(S::hasFrame && P::syntax.sort == Sort::Value)
  static DAGMATCH_STEP bool run(const P &, S &state, AlignedValue offered) {
    constexpr Naming mention = S::template step<N>.naming;
    using Names = NamesInFrame<typename S::DialectType>;
    const AlignedValue named =
        callOnCopy<Names::named>(state.dialect(), offered);
    if (isBound<mention>(state)) {
      const AlignedValue bound = loadAligned<mention.capture>(state);
      if constexpr (S::explains)
        state.trace->blame(
            bound.value == named.value
                ? "a broadcast or transpose puts it along other axes here"
                : differs);
      if (bound == named)
        return true;
      if (!callOnCopy<Names::areTied>(state.dialect(), bound, named,
                                      offered.alignment.isAnyPrecision()))
        return false;
      if (bound.alignment.isDirect() || !named.alignment.isDirect())
        return true;
    }
    store<mention.capture>(state, named);
    return named.value && isA<Read<P>>(named.value);
  }

  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &, S &state, Offered offered) {
    constexpr Step step = S::template step<N>;
    if constexpr (P::syntax.sort == Sort::Value)
      if (isBound<step.naming>(state) &&
          LLVM_LIKELY(loadAligned<step.naming.capture>(state) ==
                      withAlignment(offered)))
        return true;
    const auto subject = coerce<P::syntax.sort>(state.dialect(), offered);
    if (LLVM_UNLIKELY(!exists(subject)))
      return false;
    // Only a splat is the same however it is laid out.
    if constexpr (step.broadcasts.aligned && P::syntax.sort == Sort::Constant)
      if (!offered.alignment.isDirect() && !subject.splat())
        return false;
    noteConstant(state, subject);
    if (!isBound<step.naming>(state)) {
      if constexpr (step.broadcasts.aligned && P::syntax.sort == Sort::Value)
        store<step.naming.capture>(state, offered);
      else
        store<step.naming.capture>(state, subject);
      if constexpr (S::explains)
        state.trace->blame(
            "it is not of the type that this name is declared with");
      return isA<Read<P>>(subject);
    }
    if constexpr (S::explains)
      state.trace->blame(differs);
    auto &bound = boost::hana::at_c<step.naming.capture>(state.found.captures);
    if constexpr (P::syntax.sort == Sort::Constant)
      return isSameConstant(bound, subject, step.broadcasts.aligned);
    else if constexpr (P::syntax.sort == Sort::Values)
      return llvm::equal(bound, subject);
    else if constexpr (P::syntax.sort != Sort::Value)
      return bound == subject;
    else if constexpr (step.broadcasts.tiesElements)
      return tieByElements<step.naming.capture>(state,
                                                withAlignment(offered)) &&
             isA<Read<P>>(subject);
    else
      return false;
  }

private:
  static constexpr const char *differs =
      "it differs from what this name matched elsewhere";

  template <Naming Mention>
  static DAGMATCH_INLINE bool isBound([[maybe_unused]] const auto &state) {
    return Mention.role == Role::Tie ||
           (Mention.role == Role::Either &&
            (state.found.present & bit(Mention.capture)));
  }

  template <int Index, class S>
  static DAGMATCH_INLINE bool tieByElements(S &state, AlignedValue aligned) {
    const AlignedValue bound = loadAligned<Index>(state);
    using D = typename S::DialectType;
    if (!mayHaveSameElements(state.dialect(), bound.value, aligned.value) ||
        !callOnCopy<haveSameElements<D>>(state.dialect(), bound, aligned))
      return false;
    if (!bound.alignment.isDirect() && aligned.alignment.isDirect())
      store<Index>(state, aligned);
    return true;
  }

  /// Equal attributes may be laid out differently behind broadcasts.
  static bool isSameConstant(const Constant &a, const Constant &b,
                             bool aligned) {
    const auto isBare = [](const Constant &c) {
      return !c.op() || c.op()->getResult(0) == c.value();
    };
    return areSameSplat(a, b) ||
           (!aligned && a.attribute() == b.attribute() &&
            (a.value() == b.value() || (isBare(a) && isBare(b))));
  }
};

template <>
struct Executor<Kind::Test> {
  template <int N, class Head, class... Reads, class S, class Offered>
  static DAGMATCH_STEP bool run(const Pattern<Head, Reads...> &pattern,
                                S &state, Offered offered) {
    const auto subject = coerce<Head::info.sort>(state.dialect(), offered);
    if constexpr (Head::info.sort != Sort::Any)
      if (!exists(subject))
        return false;
    noteConstant(state, subject);
    if constexpr (Head::info.flags & InternsName)
      return state.template interned<S::template step<N>.interned>().passes(
          subject, Head::test);
    else if constexpr (requires { Head::takesDialect; })
      return heed(
          state,
          callOnCopy<Head::template test<typename S::DialectType>>(
              state.dialect(), subject, state.found.template read<Reads>()...));
    else if constexpr (requires { Head::asksFacts; })
      return heed(
          state,
          pattern.head().template testIn<typename S::DialectType>(
              state.bindingNames, state.found.template read<Reads>()...));
    else
      return heed(state, pattern.head().test(
                             subject, state.found.template read<Reads>()...));
  }
};

template <>
struct Executor<Kind::Literal> {
  template <int N, class Head, class S, class Offered>
  static DAGMATCH_STEP bool run(const Pattern<Head> &, S &state,
                                Offered offered) {
    constexpr Step step = S::template step<N>;
    if constexpr (std::is_same_v<Offered, mlir::Attribute>) {
      return state.template interned<step.interned>().passedFirst(offered) ||
             (state.template answerFor<step.interned, Head::test>(offered) &
              AsSigned);
    } else {
      const mlir::Value value = withAlignment(offered).value;
      const auto [op, stored] = sourceOf(state.dialect(), value);
      if (LLVM_UNLIKELY(!op))
        return false;
      if constexpr (S::explains) {
        if (!stored)
          return false;
        state.trace->see(Constant(stored, value, op));
      }
      state.record(op, step.opSlot);
      if (LLVM_LIKELY(
              state.template interned<step.interned>().passedFirst(stored)))
        return true;
      const unsigned readings =
          state.template answerFor<step.interned, Head::test>(stored);
      if (readings & state.reading)
        return true;
      state.readingMattered |= readings != 0;
      return false;
    }
  }

private:
  /// Most constants are bare, and the binding knows their op.
  template <class D>
  static DAGMATCH_INLINE ConstantSource sourceOf(D &dialect,
                                                 mlir::Value value) {
    using Constants = Spellings<D, m_ConstantOp>;
    mlir::Operation *op = Constants::template shaped<0>
                              ? ownerOfFirstResult(value)
                              : soleDefinition(value);
    if (LLVM_UNLIKELY(!op))
      return {};
    if (LLVM_LIKELY(Constants::names(dialect, op))) {
      if constexpr (Constants::typedByVerifier)
        return {op, Constants::stored(dialect, op)};
      else
        return {op, callOnCopy<storedApart<D>>(dialect, op)};
    }
    if (op->getNumOperands() > 1 && !takesShape(dialect, op))
      return {};
    return callOnCopy<findSource<D>>(dialect, value);
  }

  template <class D>
  DAGMATCH_NOINLINE static mlir::Attribute storedApart(D &dialect,
                                                       mlir::Operation *op) {
    return storedBy(dialect, op);
  }
};

template <>
struct Executor<Kind::Relation> {
  template <int N, class Head, class Other, class S, class Offered>
  static DAGMATCH_STEP bool run(const Pattern<Head, Other> &, S &state,
                                Offered offered) {
    constexpr int other =
        FindingsOf<typename S::Plan>::indexOf(Other::syntax.info->name);
    if (!mayBeConstantOrWrapper(state.dialect(), withAlignment(offered).value))
      return false;
    const Constant constant = callOnCopy<findConstant<typename S::DialectType>>(
        state.dialect(), withAlignment(offered).value);
    if (!constant)
      return false;
    noteConstant(state, constant);
    return callOnCopy<areRelated<typename S::DialectType>>(
        state.dialect(), withAlignment(offered), loadAligned<other>(state),
        Head::relates);
  }
};

template <>
struct Executor<Kind::Signed> {
  template <int N, class S>
  static DAGMATCH_STEP bool run(const auto &, S &state, auto offered) {
    mlir::Value value = withAlignment(offered).value;
    // The type of a comparison says nothing of what it compares.
    constexpr int parent = S::template step<N>.place.parent;
    if constexpr (mayCompare(*S::template step<parent>.syntax))
      value =
          callOnCopy<compared<typename S::DialectType>>(state.dialect(), value);
    if (!value || state.readsUnsigned())
      return false;
    auto integer =
        llvm::dyn_cast<mlir::IntegerType>(elementTypeOf(value.getType()));
    return !integer || !integer.isUnsigned();
  }

private:
  static constexpr bool mayCompare(const Syntax &node) {
    const bool wraps = node.isLogic() || node.traits.qualifies;
    for (int i = 0; wraps && i < node.arity; ++i)
      if (mayCompare(node[i]))
        return true;
    return node.flags & Mirrored;
  }

  /// The first operand of the op that gives a boolean; any other value itself.
  template <class D>
  static mlir::Value compared(D &dialect, mlir::Value value) {
    if (!value || !elementTypeOf(value.getType()).isInteger(1))
      return value;
    mlir::Operation *op = soleDefinition(unwrapAll(dialect, {value, {}}).value);
    return op && op->getNumOperands() == 2 ? op->getOperand(0) : value;
  }
};

} // namespace dagmatch::detail
