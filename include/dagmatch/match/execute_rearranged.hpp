// Chains of wrappers, regrouped trees, and elementwise formulas.
#pragma once

#include "dagmatch/match/locate.hpp"

namespace dagmatch::detail {

template <>
struct Executor<Kind::Through> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    mlir::Value value = viewOf(offered).value;
    if (!viewOf(offered).alignment.isDirect())
      return false;
    // Brent's method finds a cycle with no memory but one landmark.
    mlir::Value landmark = value;
    for (std::size_t length = 1; value; ++length) {
      mlir::Operation *op = value.getDefiningOp();
      if (!op || op->getNumOperands() == 0 ||
          !probe<N, 0, true>(pattern, state, value))
        return runChildren<N, 1>(pattern, state, Same<mlir::Value>{value},
                                 Turns<P, 1>());
      value = op->getOperand(0);
      if (value == landmark)
        return false;
      if (std::has_single_bit(length))
        landmark = value;
    }
    return false;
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
    if (!viewOf(offered).alignment.isDirect())
      return false;
    Option cuts = 1;
    for (int n = 2; n < count; ++n)
      cuts *= n;
    Leaves<count> leaves{};
    for (Choice<S, S::template step<N>.choice> choice(state, 1); choice;
         choice.retry()) {
      choice.offer(*choice < cuts ? *choice + 1 : 0);
      leaves.values[0] = viewOf(offered).value;
      if (cut<N>(pattern, state, *choice - 1, leaves) &&
          runChildren<N, 1>(pattern, state, Same<Leaves<count> *>{&leaves},
                            Turns<P, 1>()))
        return choice.accept();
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
      if (at < previous || !op || op->getNumOperands() != 2 ||
          !probe<N, 0, false>(pattern, state, values[at]))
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
    Option *mine = leaves->taken + step.position;
    for (Choice<S, step.choice> choice(state, 1); choice; choice.retry()) {
      choice.offer(*choice < Count ? *choice + 1 : 0);
      *mine = *choice - 1;
      if (std::find(leaves->taken, mine, *mine) == mine &&
          runChildren<N>(pattern, state,
                         Same<mlir::Value>{leaves->values[*mine]}, Turns<P>()))
        return choice.accept();
    }
    return false;
  }
};

template <>
struct Executor<Kind::Elementwise> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    constexpr Step step = S::template step<N>;
    if constexpr (!S::template step<step.firstChild>.viewed) {
      // An op pattern would only turn the value back into its op.
      constexpr Step formula = S::template step<step.firstChild>;
      constexpr bool takesOp =
          formula.kind == Kind::Op && formula.stage == Stage::Direct;
      const auto subject =
          coerce<takesOp ? Sort::Any : Sort::Value>(state.dialect(), offered);
      constexpr bool givesValue =
          takesOp &&
          shapeIsKnown<typename P::template Child<0>, typename S::BindingType>;
      return (givesValue || exists(viewOf(offered).value)) &&
             runChildren<N>(pattern, state,
                            Same<std::decay_t<decltype(subject)>>{subject},
                            Turns<P>());
    } else {
      const View view = viewOf(offered);
      // A broadcast of the formula is not the formula, unless an outer
      // `m_Elementwise` says so.
      if (!step.viewed && isWrapped<P>(state, view))
        return false;
      if (!runChildren<N>(pattern, state, Same<View>{view}, Turns<P>()))
        return false;
      Mask names = step.viewed ? 0 : step.fresh;
      if constexpr (S::tracksPresence)
        names &= state.found.present;
      for (; names; names &= names - 1)
        if (!state.alignments[std::countr_zero(names)].isDirect())
          return false;
      return true;
    }
  }

private:
  template <class P, class S>
  static DAGMATCH_INLINE bool isWrapped(S &state, View view) {
    return soleOperand(soleDefinition(view.value)) &&
           unwrapInPlace(state.dialect(), view);
  }
};

} // namespace dagmatch::detail
