// Logic, quantifiers, and steps from one subject to another.
#pragma once

#include "dagmatch/detail/match/execute.hpp"

namespace dagmatch::detail {

template <>
struct Executor<Kind::AllOf> {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Subject subject) {
    return runChildren<N>(pattern, state, Same<Subject>{subject}, Turns<P>());
  }
};

template <>
struct Executor<Kind::AnyOf> {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Subject subject) {
    return runEach<N>(pattern, state, subject, Turns<P>());
  }

private:
  template <int N, class P, class S, class Subject, int... I>
  static DAGMATCH_STEP bool runEach(const P &pattern, S &state, Subject subject,
                                    std::integer_sequence<int, I...>) {
    using Loop = Choice<S, S::template step<N>.choice>;
    if constexpr (Loop::triesEachOnce) {
      // In a straight line, alternatives share what they read of the subject.
      const auto start = state.mark();
      return ((runOne<N, I>(pattern, state, subject) ||
               (state.restore(start), false)) ||
              ...);
    } else {
      constexpr Option count = sizeof...(I);
      for (Loop choice(state, count); choice; choice.retry()) {
        choice.offer(*choice - 1);
        if (((*choice == count - I && runOne<N, I>(pattern, state, subject)) ||
             ...) &&
            choice.accept())
          return true;
      }
      return false;
    }
  }

  template <int N, int I, class P, class S, class Subject>
  static DAGMATCH_STEP bool runOne([[maybe_unused]] const P &pattern,
                                   [[maybe_unused]] S &state,
                                   [[maybe_unused]] Subject subject) {
    constexpr int child = S::template step<N>.place.firstChild + I;
    if constexpr (S::template step<child>.place.dropped)
      return false;
    else
      return Entry<S, child>::template run<child>(pattern.template child<I>(),
                                                  state, subject);
  }
};

template <>
struct Executor<Kind::Unless> {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Subject subject) {
    const unsigned reading = state.reading;
    const bool lackedWitness = state.lacksWitness;
    constexpr int readings =
        S::tracksWitness && S::template step<N>.readsBothWays ? 2 : 1;
    // As at the root, the other reading counts only with a witness.
    bool matched = false;
    for (int nth = 0; nth < readings && !matched; ++nth) {
      state.reading = nth ? reading ^ EitherWay : reading;
      state.lacksWitness = nth != 0;
      const auto mark = state.mark();
      matched =
          probe<N, 0, true>(pattern, state, subject) && !state.lacksWitness;
      state.restore(mark);
    }
    state.reading = reading;
    state.lacksWitness = lackedWitness;
    state.readingMattered |= matched;
    return !matched;
  }
};

template <>
struct Executor<Kind::Project> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    const auto subject = coerce<P::syntax.sort>(state.dialect(), offered);
    if (!exists(subject))
      return false;
    Same<Subject<P::HeadType::info.inner>> next{};
    if constexpr (P::HeadType::info.flags & InternsName)
      next.subject = pattern.head().project(
          subject, state.template interned<S::template step<N>.interned>());
    else
      next.subject = pattern.head().project(subject);
    return exists(next.subject) &&
           runChildren<N>(pattern, state, next, Turns<P>());
  }
};

/// Gives a quantifier the subject that its cursor walks.
template <class Quantifier>
struct QuantifierExecutor {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    using Cursor = typename P::HeadType;
    const auto subject = coerce<Cursor::from>(state.dialect(), offered);
    return exists(subject) &&
           Quantifier::template walk<N, Cursor>(pattern, state, subject);
  }
};

template <>
struct Executor<Kind::Some> : QuantifierExecutor<Executor<Kind::Some>> {
  template <int N, class Cursor, class P, class S>
  static DAGMATCH_STEP bool walk(const P &pattern, S &state, auto subject) {
    for (Choice<S, S::template step<N>.choice> choice(state,
                                                      Cursor::first(subject));
         choice; choice.retry()) {
      choice.offer(Cursor::next(subject, *choice));
      const Same<Subject<Cursor::to>> item{Cursor::item(subject, *choice)};
      if (runChildren<N>(pattern, state, item, Turns<P>()) && choice.accept())
        return true;
    }
    return false;
  }
};

template <>
struct Executor<Kind::Every> : QuantifierExecutor<Executor<Kind::Every>> {
  template <int N, class Cursor, class S>
  static DAGMATCH_STEP bool walk(const auto &pattern, S &state, auto subject) {
    for (Option option = Cursor::first(subject); option;
         option = Cursor::next(subject, option))
      if (!probe<N, 0, false>(pattern, state, Cursor::item(subject, option)))
        return false;
    return true;
  }
};

} // namespace dagmatch::detail
