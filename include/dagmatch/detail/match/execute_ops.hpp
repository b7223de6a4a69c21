// Ops and their operands, and other lists of values or ops.
#pragma once

#include "dagmatch/detail/match/locate.hpp"

namespace dagmatch::detail {

template <>
struct Executor<Kind::Op> {
  template <int N, class Head, class... Arguments, class S, class Subject>
  static DAGMATCH_STEP bool run(const Pattern<Head, Arguments...> &pattern,
                                S &state, Subject subject) {
    using P = Pattern<Head, Arguments...>;
    constexpr Step step = S::template step<N>;
    constexpr int values = P::syntax.values;
    constexpr int listed = values + P::syntax.ranges;

    mlir::Operation *op = LocatorOf<P, S>::locate(
        state.dialect(), state.template interned<step.interned>(), subject);
    if (LLVM_UNLIKELY(!op))
      return false;
    // Locating it may have stepped behind a broadcast.
    if constexpr (step.broadcasts.needsDirect)
      if (!subject.alignment.isDirect())
        return false;
    if constexpr (S::explains)
      state.trace->see(op);
    bool swapped = false;
    if constexpr (P::syntax.flags & ByMeaning)
      if (!hasMeaning<Head, (P::syntax.flags & (Mirrored | InOrder)) ==
                                Mirrored>(state.dialect(), op, swapped))
        return false;
    // This spares each read of an operand the test that the op has any.
    if constexpr (shapeIsKnown<P, typename S::BindingType> && values > 0)
      if (op->getNumOperands() != values)
        llvm_unreachable("dagmatch: an op has not been verified");
    state.record(op, step.opSlot);
    if constexpr (P::syntax.flags & Pure)
      state.recordPure(op);

    if constexpr ((P::syntax.flags & Segmented) && listed == Head::info.index) {
      const Grouped<typename Head::Class> groups{op};
      return groups.template fits<Arguments...>() &&
             runChildren<N>(pattern, state, groups, Turns<P>());
    } else {
      if constexpr (listed > 0 && !shapeIsKnown<P, typename S::BindingType>)
        if (!hasOperandsOf<P>(state.dialect(), op))
          return false;
      Alignment alignment;
      if constexpr (std::is_same_v<Subject, AlignedValue>)
        alignment = subject.alignment;
      std::conditional_t<values == 2 && listed == 2, Pair,
                         Listed<OperandsOf, values>>
          operands{{op}, op, alignment};
      if constexpr (step.operands.order == Order::Search) {
        constexpr Option orders = factorial(values);
        for (Choice<S, step.choice> choice(state, orders); choice;
             choice.retry()) {
          choice.offer(*choice - 1);
          if (LLVM_LIKELY(runChildren<N>(pattern, state,
                                         operands.inOrder(orders - *choice),
                                         Turns<P>())) &&
              choice.accept())
            return true;
        }
        return false;
      } else {
        if constexpr (step.operands.order == Order::Peek) {
          constexpr int index = step.place.firstChild + step.operands.peekAt;
          constexpr Step child = S::template step<index>;
          // A sibling that runs before it may be what writes its memo.
          constexpr Peek how =
              S::template step<step.place.firstChild>.place.turn ==
                      step.operands.peekAt
                  ? Peek::Remembered
                  : Peek::Ahead;
          using Peeked = typename P::template Child<step.operands.peekAt>;
          swapped = !mayMatch<index, Peeked, how>(
              state, operands.template at<Sort::Value, child.place.position,
                                          child.broadcasts.aligned>());
          // With both ways in known, the optimizer drops the child's own test.
          if (LLVM_UNLIKELY(swapped) && !child.broadcasts.aligned &&
              !mayMatch<index, Peeked, how>(
                  state,
                  operands.template at<Sort::Value, 1 - child.place.position,
                                       child.broadcasts.aligned>()))
            if constexpr (!S::explains)
              return false;
        }
        // A range cannot be offered the other way round.
        return !(P::syntax.ranges && swapped) &&
               runChildren<N>(pattern, state, operands.inOrder(swapped),
                              Turns<P>());
      }
    }
  }

private:
  static constexpr Option factorial(int n) {
    return n < 2 ? 1 : n * factorial(n - 1);
  }

  template <class Head, bool Mirrors, class D>
  static DAGMATCH_INLINE bool hasMeaning(D &dialect, const AskedOp &op,
                                         bool &mirrored) {
    using Binding = typename D::BindingType;
    using Own = RowsOf<Binding, Head::info.name>;
    // The name has been checked.
    if ((Own::unconditional && !(Head::info.flags & Mirrored)) ||
        Own::holds(dialect, op))
      return true;
    if constexpr (Mirrors)
      mirrored = RowsOf<Binding, Head::info.detail>::holds(dialect, op);
    return mirrored;
  }
};

template <>
struct Executor<Kind::List> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    const auto subject = coerce<P::syntax.sort>(state.dialect(), offered);
    if (!exists(subject))
      return false;
    const std::optional<mlir::ValueRange> values = P::HeadType::list(subject);
    return values && countFits<P>(values->size()) &&
           runChildren<N>(pattern, state,
                          Listed<mlir::ValueRange, P::syntax.values>{*values},
                          Turns<P>());
  }
};

template <>
struct Executor<Kind::Splice> {
  struct Parts {
    mlir::ValueRange values;
    std::size_t index;
    template <Sort, int Position, bool>
    DAGMATCH_INLINE auto at() const {
      if constexpr (Position == 1)
        return values[index];
      else
        return Position == 0 ? values.take_front(index)
                             : values.drop_front(index + 1);
    }
  };

  template <int N, class P, class S>
  static DAGMATCH_STEP bool run(const P &pattern, S &state,
                                mlir::ValueRange values) {
    for (Choice<S, S::template step<N>.choice> choice(state, !values.empty());
         choice; choice.retry()) {
      choice.offer(*choice < values.size() ? *choice + 1 : 0);
      if (runChildren<N>(pattern, state, Parts{values, *choice - 1},
                         Turns<P>()) &&
          choice.accept())
        return true;
    }
    return false;
  }
};

template <>
struct Executor<Kind::Sequence> {
  template <std::size_t Count>
  struct Ops {
    std::array<mlir::Operation *, Count> ops;
    template <Sort, int Position, bool>
    DAGMATCH_INLINE mlir::Operation *at() const {
      return ops[Position];
    }
  };

  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    using Cursor = typename P::HeadType;
    mlir::Block *block = coerce<Sort::Block>(state.dialect(), offered);
    if (!block)
      return false;
    Ops<P::syntax.arity> body{};
    Option option = Cursor::first(block);
    for (mlir::Operation *&op : body.ops) {
      if (!option)
        return false;
      op = Cursor::item(block, option);
      option = Cursor::next(block, option);
    }
    return !option && runChildren<N>(pattern, state, body, Turns<P>());
  }
};

} // namespace dagmatch::detail
