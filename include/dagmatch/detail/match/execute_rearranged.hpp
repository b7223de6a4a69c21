// Chains of wrappers, regrouped trees, and elementwise formulas.
#pragma once

#include "dagmatch/detail/match/locate.hpp"

namespace dagmatch::detail {

/// Tries its source at the far end of the chain, then at each wrapper from the
/// top down. The option of a wrapper is the address of its value.
template <>
struct Executor<Kind::Through> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    constexpr Option farEnd = 1;
    const mlir::Value top = withAlignment(offered).value;
    if (!withAlignment(offered).alignment.isDirect())
      return false;
    for (Choice<S, S::template step<N>.choice> choice(state, farEnd); choice;
         choice.retry()) {
      const mlir::Value stop =
          *choice == farEnd
              ? endOfChain<N>(pattern, state, top)
              : mlir::Value::getFromOpaquePointer(addressIn<void>(*choice));
      if (!stop)
        return false;
      const mlir::Value next = *choice == farEnd ? top : behind(stop);
      choice.offer(isWrapper<N>(pattern, state, next)
                       ? optionAt(next.getAsOpaquePointer())
                       : 0);
      if (!runChildren<N, 1>(pattern, state, Same<mlir::Value>{stop},
                             Turns<P, 1>()))
        continue;
      cross<N>(pattern, state, top, stop);
      if (choice.accept())
        return true;
    }
    return false;
  }

private:
  static mlir::Value behind(mlir::Value wrapper) {
    return wrapper.getDefiningOp()->getOperand(0);
  }

  template <int N, class P, class S>
  static bool isWrapper(const P &pattern, S &state, mlir::Value value) {
    mlir::Operation *op = value.getDefiningOp();
    return op && op->getNumOperands() > 0 &&
           wouldMatch<N, 0>(pattern, state, value);
  }

  /// Null if the chain is a cycle, which Brent's method finds with no memory
  /// but one landmark.
  template <int N, class P, class S>
  static mlir::Value endOfChain(const P &pattern, S &state, mlir::Value value) {
    mlir::Value landmark = value;
    for (std::size_t length = 1; value && isWrapper<N>(pattern, state, value);
         ++length) {
      value = behind(value);
      if (value == landmark)
        return {};
      if (std::has_single_bit(length))
        landmark = value;
    }
    return value;
  }

  /// The wrappers above `stop` are part of the match: they may be pure, or be
  /// its witness.
  template <int N, class P, class S>
  static DAGMATCH_INLINE void
  cross([[maybe_unused]] const P &pattern, [[maybe_unused]] S &state,
        [[maybe_unused]] mlir::Value value, [[maybe_unused]] mlir::Value stop) {
    constexpr bool listsPure = S::Plan::plan.listsPure;
    if constexpr (listsPure ||
                  (S::tracksWitness && S::template step<N>.choice.mayWitness))
      for (; value != stop && (listsPure || state.lacksWitness);
           value = behind(value))
        probe<N, 0, true>(pattern, state, value);
  }
};

/// The leaves of one way to cut a tree, and which of them each factor took.
template <int Count>
struct Leaves {
  mlir::Value values[Count];
  Option taken[Count];
};

template <>
struct Executor<Kind::Regroup> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    constexpr int count = P::syntax.arity - 1;
    if (!withAlignment(offered).alignment.isDirect())
      return false;
    Option cuts = 1;
    for (int n = 2; n < count; ++n)
      cuts *= n;
    Leaves<count> leaves{};
    for (Choice<S, S::template step<N>.choice> choice(state, cuts); choice;
         choice.retry()) {
      choice.offer(*choice - 1);
      leaves.values[0] = withAlignment(offered).value;
      if (cut<N>(pattern, state, cuts - *choice, leaves) &&
          runChildren<N, 1>(pattern, state, Same<Leaves<count> *>{&leaves},
                            Turns<P, 1>()) &&
          choice.accept())
        return true;
    }
    return false;
  }

private:
  /// Splits one leaf at a time; the digits of `number` say which. A factor may
  /// be a product itself, so the tree cannot simply be flattened.
  template <int N, class P, class S, int Count>
  static bool cut(const P &pattern, S &state, Option number,
                  Leaves<Count> &leaves) {
    mlir::Value *values = leaves.values;
    for (Option size = 1, previous = 0; size < Count; number /= size++) {
      const Option at = number % size;
      mlir::Operation *op = soleDefinition(values[at]);
      // Going left would repeat a cut that another number gives.
      if (at < previous || !op || op->getNumOperands() != 2)
        return false;
      const bool outer = std::exchange(state.atTreeTop, size == 1);
      const bool belongs = probe<N, 0, false>(pattern, state, values[at]);
      state.atTreeTop = outer;
      if (!belongs)
        return false;
      state.record(op);
      std::copy_backward(values + at + 1, values + size, values + size + 1);
      values[at] = op->getOperand(0);
      values[at + 1] = op->getOperand(1);
      previous = at;
    }
    return true;
  }
};

template <>
struct Executor<Kind::Factor> {
  template <int N, class P, class S, int Count>
  static DAGMATCH_STEP bool run(const P &pattern, S &state,
                                Leaves<Count> *leaves) {
    constexpr Step step = S::template step<N>;
    Option *mine = leaves->taken + step.place.position;
    for (Choice<S, step.choice> choice(state, Count); choice; choice.retry()) {
      choice.offer(*choice - 1);
      *mine = Count - *choice;
      if (std::find(leaves->taken, mine, *mine) == mine &&
          runChildren<N>(pattern, state,
                         Same<mlir::Value>{leaves->values[*mine]},
                         Turns<P>()) &&
          choice.accept())
        return true;
    }
    return false;
  }
};

/// Matches the child of step `N`, under which broadcasts are looked through.
template <int N, class P, class S>
DAGMATCH_STEP bool runFormula(const P &pattern, S &state, AlignedValue top) {
  constexpr Step step = S::template step<N>;
  const auto outer = state.frame;
  if constexpr (S::hasFrame && !step.broadcasts.aligned)
    state.frame = top.value ? top.value.getType() : nullptr;
  const bool matched =
      runChildren<N>(pattern, state, Same<AlignedValue>{top}, Turns<P>());
  state.frame = outer;
  if (!matched)
    return false;
  Mask names = step.broadcasts.aligned ? 0 : step.naming.fresh;
  if constexpr (S::tracksPresence)
    names &= state.found.present;
  for (; names; names &= names - 1)
    if (!state.alignments[std::countr_zero(names)].isDirect())
      return heed(state, decline("a name stands only behind broadcasts"));
  return true;
}

template <>
struct Executor<Kind::Elementwise> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    constexpr Step step = S::template step<N>;
    if constexpr (!S::template step<step.place.firstChild>.broadcasts.aligned) {
      // An op pattern would only turn the value back into its op.
      constexpr Step formula = S::template step<step.place.firstChild>;
      constexpr bool takesOp =
          formula.kind == Kind::Op && formula.stage == Stage::Direct;
      const auto subject =
          coerce<takesOp ? Sort::Any : Sort::Value>(state.dialect(), offered);
      constexpr bool givesValue =
          takesOp &&
          shapeIsKnown<typename P::template Child<0>, typename S::BindingType>;
      return (givesValue || exists(withAlignment(offered).value)) &&
             runChildren<N>(pattern, state,
                            Same<std::decay_t<decltype(subject)>>{subject},
                            Turns<P>());
    } else {
      AlignedValue aligned = withAlignment(offered);
      if constexpr (isAnyPrecision(P::syntax))
        aligned.alignment = aligned.alignment.inAnyPrecision();
      // A broadcast of the formula is not the formula, unless an outer
      // `m_Elementwise` says so.
      return (step.broadcasts.aligned ||
              !stepBehind(state.dialect(), aligned)) &&
             runFormula<N>(pattern, state, aligned);
    }
  }
};

} // namespace dagmatch::detail
