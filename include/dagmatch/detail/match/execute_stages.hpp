// What happens around a node: deferring it, sharing it, and ending a scope.
#pragma once

#include "dagmatch/detail/match/locate.hpp"

namespace dagmatch::detail {

template <>
struct Executor<Stage::Defer> {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &, S &state, Subject subject) {
    store<S::template step<N>.deferral.subject>(state, subject);
    return true;
  }

  /// Runs step `Late`, which is at or under step `N`, if it was reached.
  template <int N, int Late, class P, class S, class Subject>
  static DAGMATCH_INLINE bool settle(const P &pattern, S &state,
                                     Subject scopeSubject) {
    constexpr Step late = S::template step<Late>;
    if constexpr (N != Late) {
      constexpr int child = childTowards(S::Plan::plan.step, N, Late);
      return settle<child, Late>(
          pattern
              .template child<child - S::template step<N>.place.firstChild>(),
          state, scopeSubject);
    } else if (!(state.found.present & bit(late.deferral.subject))) {
      return true;
    } else if constexpr (late.place.slot == Sort::Any) {
      return runLate<N>(pattern, state, scopeSubject);
    } else if constexpr (late.broadcasts.aligned) {
      return runLate<N>(pattern, state,
                        loadAligned<late.deferral.subject>(state));
    } else {
      return runLate<N>(
          pattern, state,
          boost::hana::at_c<late.deferral.subject>(state.found.captures));
    }
  }

private:
  static constexpr int childTowards(const Step *steps, int from, int to) {
    while (steps[to].place.parent != from)
      to = steps[to].place.parent;
    return to;
  }

  template <int N, class P, class S, class Subject>
  static DAGMATCH_INLINE bool runLate(const P &pattern, S &state,
                                      Subject subject) {
    if constexpr (S::explains)
      state.trace->enter(P::syntax, subject);
    const bool matched =
        KindExecutor<S, N>::template run<N>(pattern, state, subject);
    if constexpr (S::explains)
      state.trace->leave(matched);
    return matched;
  }
};

template <>
struct Executor<Stage::Repeat> {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &, S &state, Subject subject) {
    constexpr Step step = S::template step<N>;
    if constexpr (step.sharing.readsMemo) {
      if (LLVM_LIKELY(state.memos[step.sharing.memo] == asMemo<S>(subject))) {
        if constexpr (S::explains)
          state.trace->advance(P::syntax.size + Trace::ofOp * P::syntax.ops -
                               1);
        return true;
      }
    }
    // An explanation wants to know where under it the match fails.
    if (!S::explains &&
        !mayMatch<step.sharing.code, P, Peek::Ahead>(state, subject))
      return false;
    // If the state's own address escaped, all of it would live in memory.
    S copy = state;
    // Another alternative may be using the entries of that code.
    if constexpr (S::Plan::plan.sharesCode)
      copy.trail = {};
    const bool matched = matchAgain<step.sharing.code, P>(copy, subject);
    if constexpr (S::tracksWitness) {
      state.readingMattered = copy.readingMattered;
      state.lacksWitness = copy.lacksWitness;
    }
    state.alignments = copy.alignments;
    return matched;
  }

private:
  /// For a duplicate of the value that the first use matched, as before CSE.
  template <int N, class P, class S, class Subject>
  DAGMATCH_NOINLINE static bool matchAgain(S &state, Subject subject) {
    return KindExecutor<S, N>::template run<N>(P(), state, subject);
  }
};

template <>
struct Executor<Stage::Enclose> {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Subject subject) {
    constexpr Step step = S::template step<N>;
    bool matched = false;
    if constexpr (step.enclosure.begin == step.enclosure.end && !step.settles) {
      matched = KindExecutor<S, N>::template run<N>(pattern, state, subject);
    } else {
      constexpr int lateSteps = step.settles ? nthLate<S>(N, -1) : 0;
      for (Choice<S, step.enclosure> once(state, 1); once; once.retry()) {
        if (KindExecutor<S, N>::template run<N>(pattern, state, subject) &&
            settleAll<N>(pattern, state, subject,
                         std::make_integer_sequence<int, lateSteps>()) &&
            once.accept()) {
          matched = true;
          break;
        }
      }
    }
    if constexpr (step.sharing.writesMemo)
      if (LLVM_LIKELY(matched))
        state.memos[step.sharing.memo] = asMemo<S>(subject);
    return matched;
  }

private:
  /// The `nth` step that `scope` settles, or with -1, their number.
  template <class S>
  static consteval int nthLate(int scope, int nth) {
    const auto &plan = S::Plan::plan;
    int seen = 0;
    for (int i = scope; i < plan.steps; ++i)
      if (plan.step[i].stage == Stage::Defer &&
          plan.step[i].deferral.scope == scope && seen++ == nth)
        return i;
    return seen;
  }

  template <int N, class P, class S, class Subject, int... Nth>
  static DAGMATCH_INLINE bool settleAll([[maybe_unused]] const P &pattern,
                                        [[maybe_unused]] S &state,
                                        [[maybe_unused]] Subject subject,
                                        std::integer_sequence<int, Nth...>) {
    return (Executor<Stage::Defer>::settle<N, nthLate<S>(N, Nth)>(
                pattern, state, subject) &&
            ...);
  }
};

} // namespace dagmatch::detail
