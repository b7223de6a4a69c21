// Turns a plan into code. Each kind of node has an `Executor`, whose `run<N>`
// matches step `N`; all decisions are read from the plan at compile time, and
// the calls inline into one function. This file has what the kinds share.
#pragma once

#include "dagmatch/detail/match/state.hpp"

namespace dagmatch::detail {

/// Specialised for each `Kind`, for each `Stage` but `Direct`, and for tracing.
template <auto What>
struct Executor;

/// Runs a step whose place decides some cases before its own test.
struct PlacedExecutor {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Subject subject) {
    constexpr Step step = S::template step<N>;
    if constexpr (step.broadcasts.needsDirect)
      if (!subject.alignment.isDirect())
        return false;
    return (step.place.skippedAtTreeTop && state.atTreeTop) ||
           Executor<step.kind>::template run<N>(pattern, state, subject);
  }
};

template <class S, int N>
using KindExecutor =
    std::conditional_t<S::template step<N>.broadcasts.needsDirect ||
                           S::template step<N>.place.skippedAtTreeTop,
                       PlacedExecutor, Executor<S::template step<N>.kind>>;

template <class S, int N>
using OwnExecutor =
    std::conditional_t<S::template step<N>.stage == Stage::Direct,
                       KindExecutor<S, N>, Executor<S::template step<N>.stage>>;

/// Runs a step whose code other steps share.
struct CallExecutor {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &, S &state, Subject subject) {
    constexpr Call own = S::template step<N>.call;
    if constexpr (own.callee == N)
      return runShared<N, P>(state, subject);
    // The code knows only the entries of its first use, so ours stand in there
    // for a while. The two may overlap.
    TrailEntry *ours = state.trail.data() + own.firstEntry;
    TrailEntry *theirs =
        state.trail.data() + S::template step<own.callee>.call.firstEntry;
    std::array<TrailEntry, own.entries> aside;
    std::copy_n(ours, own.entries, aside.data());
    std::swap_ranges(aside.begin(), aside.end(), theirs);
    const bool matched = runShared<own.callee, P>(state, subject);
    std::swap_ranges(aside.begin(), aside.end(), theirs);
    std::copy_n(aside.data(), own.entries, ours);
    return matched;
  }

private:
  template <int N, class P, class S, class Subject>
  DAGMATCH_NOINLINE static bool runShared(S &state, Subject subject) {
    return OwnExecutor<S, N>::template run<N>(P(), state, subject);
  }
};

template <class S, int N>
using StageExecutor = std::conditional_t<(S::template step<N>.call.callee < 0),
                                         OwnExecutor<S, N>, CallExecutor>;

/// Where matching step `N` starts.
template <class S, int N>
using Entry = std::conditional_t<S::explains, Executor<Mode::Explain>,
                                 StageExecutor<S, N>>;

template <>
struct Executor<Mode::Explain> {
  template <int N, class P, class S, class Subject>
  static bool run(const P &pattern, S &state, Subject subject) {
    if constexpr (std::is_constructible_v<TracedSubject, Subject>)
      state.trace->enter(P::syntax, subject);
    else
      state.trace->enter(P::syntax, {});
    return state.trace->leave(
        StageExecutor<S, N>::template run<N>(pattern, state, subject));
  }
};

/// Whether `verdict` accepts. An explanation gets its reason.
template <class S>
DAGMATCH_INLINE bool heed([[maybe_unused]] S &state, const Verdict &verdict) {
  if constexpr (S::explains)
    state.trace->blame(verdict.reason());
  return static_cast<bool>(verdict);
}

/// Gives a node of sort `To` the subject that it needs; null if there is none.
template <Sort To, class D, class From>
DAGMATCH_INLINE auto coerce([[maybe_unused]] D &dialect, From from) {
  if constexpr (To == Sort::Any || std::is_same_v<From, Subject<To>>)
    return from;
  else if constexpr (To == Sort::Block)
    return from->hasOneBlock() ? &from->front() : nullptr;
  else if constexpr (std::is_same_v<From, mlir::Attribute>)
    return Constant(holdsNumbers(from) ? from : nullptr);
  else if constexpr (To == Sort::Constant)
    return callOnCopy<findConstant<D>>(dialect, withAlignment(from).value);
  else if constexpr (To == Sort::Value)
    return withAlignment(from).value;
  else
    return soleDefinition(withAlignment(from).value);
}

template <class T>
DAGMATCH_INLINE bool exists([[maybe_unused]] const T &subject) {
  if constexpr (std::is_same_v<T, mlir::ValueRange>)
    return true;
  else
    return static_cast<bool>(subject);
}

template <class S>
DAGMATCH_INLINE auto asMemo(auto subject) {
  if constexpr (S::tracksAlignment)
    return withAlignment(subject);
  else
    return subject;
}

/// Offers one subject to all children.
template <class T>
struct Same {
  T subject;
  template <Sort, int, bool>
  DAGMATCH_INLINE T at() const {
    return subject;
  }
};

/// Matches the children of step `N` from turn `First` on. `source.at<slot,
/// position, aligned>()` gives each its subject.
template <int N, int First = 0, class P, class S, class Source, int... Turn>
DAGMATCH_STEP bool runChildren([[maybe_unused]] const P &pattern,
                               [[maybe_unused]] S &state,
                               [[maybe_unused]] const Source &source,
                               std::integer_sequence<int, Turn...>) {
  [[maybe_unused]] constexpr int base = S::template step<N>.place.firstChild;
#define DAGMATCH_CHILD (S::template step<base + First + Turn>.place.turn)
#define DAGMATCH_CHILD_STEP (S::template step<base + DAGMATCH_CHILD>)
  return (
      LLVM_LIKELY(
          (Entry<S, base + DAGMATCH_CHILD>::template run<base + DAGMATCH_CHILD>(
              pattern.template child<DAGMATCH_CHILD>(), state,
              source.template at<DAGMATCH_CHILD_STEP.place.slot,
                                 DAGMATCH_CHILD_STEP.place.position,
                                 DAGMATCH_CHILD_STEP.broadcasts.aligned>()))) &&
      ...);
#undef DAGMATCH_CHILD_STEP
#undef DAGMATCH_CHILD
}

template <class P, int Skipped = 0>
using Turns = std::make_integer_sequence<int, P::syntax.arity - Skipped>;

/// Matches child `I` of step `N` in a scope of its own, whose names and listed
/// ops do not come out.
template <int N, int I, bool Mute, class P, class S, class Subject>
DAGMATCH_INLINE bool probe(const P &pattern, S &state, Subject subject) {
  constexpr int child = S::template step<N>.place.firstChild + I;
  const auto mark = state.mark();
  if constexpr (S::explains)
    state.trace->muted += Mute;
  const bool matched = Entry<S, child>::template run<child>(
      pattern.template child<I>(), state, subject);
  if constexpr (S::explains)
    state.trace->muted -= Mute;
  if (matched)
    state.forgetNames(mark);
  else
    state.restore(mark);
  return matched;
}

/// As `probe`, and leaves no mark even if the child matches.
template <int N, int I, class P, class S, class Subject>
DAGMATCH_INLINE bool wouldMatch(const P &pattern, S &state, Subject subject) {
  const auto mark = state.mark();
  const bool matched = probe<N, I, true>(pattern, state, subject);
  state.restore(mark);
  return matched;
}

/// Binds capture `Index`, or the subject of a deferred step.
template <int Index, class S, class Subject>
DAGMATCH_INLINE void store(S &state, Subject subject) {
  auto &slot = boost::hana::at_c<Index>(state.found.captures);
  if constexpr (std::is_same_v<decltype(slot), mlir::Value &>) {
    slot = withAlignment(subject).value;
    if constexpr (S::tracksAlignment)
      state.alignments[Index] = withAlignment(subject).alignment;
  } else if constexpr (!std::is_same_v<decltype(slot), std::nullptr_t &>) {
    slot = subject;
  }
  if constexpr (S::tracksPresence)
    state.found.present |= bit(Index);
}

template <int Index, class S>
DAGMATCH_INLINE AlignedValue loadAligned(const S &state) {
  AlignedValue aligned{boost::hana::at_c<Index>(state.found.captures), {}};
  if constexpr (S::tracksAlignment)
    aligned.alignment = state.alignments[Index];
  return aligned;
}

} // namespace dagmatch::detail
