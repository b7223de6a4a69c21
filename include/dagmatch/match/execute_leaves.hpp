// Nodes that match nothing under them: captures, tests and constants.
#pragma once

#include "dagmatch/match/execute.hpp"

namespace dagmatch::detail {

/// Lists the op behind a subject that is a constant.
template <class S, class Subject>
DAGMATCH_INLINE void noteConstant([[maybe_unused]] S &state,
                                  [[maybe_unused]] const Subject &subject) {
  if constexpr (std::is_same_v<Subject, Constant>) {
    if (subject.op())
      state.record(subject.op());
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

template <>
struct Executor<Kind::Capture> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &, S &state, Offered offered) {
    constexpr Step step = S::template step<N>;
    const auto subject = coerce<P::syntax.sort>(state.dialect(), offered);
    if (LLVM_UNLIKELY(!exists(subject)))
      return false;
    // Only a splat is the same however it is laid out.
    if constexpr (step.viewed && P::syntax.sort == Sort::Constant)
      if (!offered.alignment.isDirect() && !subject.splat())
        return false;
    noteConstant(state, subject);
    if (step.role == Role::Bind ||
        (step.role == Role::Either &&
         !(state.found.present & bit(step.capture)))) {
      if constexpr (step.viewed && P::syntax.sort == Sort::Value)
        store<step.capture>(state, offered);
      else
        store<step.capture>(state, subject);
      if constexpr (S::explains)
        state.trace->blame(
            "it is not of the type that this name is declared with");
      return isA<Read<P>>(subject);
    }
    if constexpr (S::explains)
      state.trace->blame("it differs from what this name matched elsewhere");
    auto &bound = boost::hana::at_c<step.capture>(state.found.captures);
    if constexpr (P::syntax.sort == Sort::Constant)
      return isSameConstant(bound, subject, step.viewed);
    else if constexpr (P::syntax.sort == Sort::Values)
      return llvm::equal(bound, subject);
    else if constexpr (P::syntax.sort != Sort::Value)
      return bound == subject;
    else if (LLVM_LIKELY(loadView<step.capture>(state) == viewOf(offered)))
      return true;
    else if constexpr (step.elementwise)
      return tieByElements<step.capture>(state, viewOf(offered)) &&
             isA<Read<P>>(subject);
    else
      return false;
  }

private:
  template <int Index, class S>
  static DAGMATCH_INLINE bool tieByElements(S &state, View view) {
    const View bound = loadView<Index>(state);
    if (!lend<haveSameElements<typename S::DialectType>>(state.dialect(), bound,
                                                         view))
      return false;
    if (!bound.alignment.isDirect() && view.alignment.isDirect())
      store<Index>(state, view);
    return true;
  }

  /// Equal attributes may be laid out differently behind broadcasts.
  static bool isSameConstant(const Constant &a, const Constant &b,
                             bool viewed) {
    const auto isBare = [](const Constant &c) {
      return !c.op() || c.op()->getResult(0) == c.value();
    };
    return areSameSplat(a, b) ||
           (!viewed && a.attribute() == b.attribute() &&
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
    const Verdict verdict = pattern.head().test(
        subject, read<typename S::Plan, Reads>(state.found)...);
    if constexpr (S::explains)
      state.trace->blame(verdict.reason());
    return static_cast<bool>(verdict);
  }
};

template <>
struct Executor<Kind::Literal> {
  template <int N, class Head, class S, class Offered>
  static DAGMATCH_STEP bool run(const Pattern<Head> &, S &state,
                                Offered offered) {
    constexpr Step step = S::template step<N>;
    const auto &symbol = state.template symbol<step.symbol>();
    if constexpr (std::is_same_v<Offered, mlir::Attribute>) {
      return symbol.template passes<Head::test>(offered, AsSigned);
    } else {
      using Constants = Spellings<S, m_ConstantOp>;
      const mlir::Value value = viewOf(offered).value;
      mlir::Operation *op = Constants::template shaped<0>
                                ? ownerOfFirstResult(value)
                                : soleDefinition(value);
      mlir::Attribute stored;
      if (LLVM_UNLIKELY(!op))
        return false;
      if (LLVM_LIKELY(Constants::names(state.dialect(), op))) {
        stored = storedBy<Constants>(state.dialect(), op);
      } else {
        const Source source =
            lend<lookThrough<typename S::DialectType>>(state.dialect(), value);
        op = source.op;
        stored = source.stored;
      }
      if constexpr (S::explains) {
        if (!stored)
          return false;
        state.trace->see(Constant(stored, value, op));
      }
      state.record(op, step.opSlot);
      return symbol.template passes<Head::test>(stored, state.reading);
    }
  }

private:
  template <class Constants, class D>
  static DAGMATCH_INLINE mlir::Attribute storedBy(D &dialect,
                                                  mlir::Operation *op) {
    const mlir::Attribute stored = Constants::stored(dialect, op);
    if constexpr (Constants::typedByVerifier)
      return stored;
    else
      return stored && meansWhatItStores(op, stored) ? stored : nullptr;
  }

  /// It comes back in registers, where a `Constant` would not.
  struct Source {
    mlir::Operation *op;
    mlir::Attribute stored;
  };

  template <class D>
  DAGMATCH_OUTLINE static Source lookThrough(D &dialect, mlir::Value value) {
    const Constant constant = findConstant(dialect, value);
    return {constant.op(), constant.attribute()};
  }
};

template <>
struct Executor<Kind::Relation> {
  template <int N, class Head, class Other, class S, class Offered>
  static DAGMATCH_STEP bool run(const Pattern<Head, Other> &, S &state,
                                Offered offered) {
    constexpr int other =
        captureIndex<typename S::Plan, Other::syntax.info->name>;
    const Constant constant = lend<findConstant<typename S::DialectType>>(
        state.dialect(), viewOf(offered).value);
    if (!constant)
      return false;
    noteConstant(state, constant);
    return lend<areRelated<typename S::DialectType>>(
        state.dialect(), viewOf(offered), loadView<other>(state),
        Head::relates);
  }
};

template <>
struct Executor<Kind::Signed> {
  template <int N, class S>
  static DAGMATCH_STEP bool run(const auto &, S &state, auto offered) {
    mlir::Value value = viewOf(offered).value;
    // The type of a comparison says nothing of what it compares.
    constexpr int parent = S::template step<N>.parent;
    if constexpr (mayCompare(*S::template step<parent>.syntax))
      value = lend<compared<typename S::DialectType>>(state.dialect(), value);
    return value && !state.readsUnsigned() &&
           !elementTypeOf(value.getType()).isUnsignedInteger();
  }

private:
  static constexpr bool mayCompare(const Syntax &node) {
    const bool wraps = node.isLogic() || node.kind == Kind::Elementwise;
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
