// The registers of one match in progress, and backtracking over them.
#pragma once

#include "dagmatch/detail/match/trace.hpp"
#include "dagmatch/detail/match/wrappers.hpp"
#include "dagmatch/detail/pattern/quantifier.hpp"
#include "dagmatch/match/result.hpp"

namespace dagmatch::detail {

enum class Mode : unsigned char { OneShot, Bound, Explain };

/// An open choice: the option that it is at, and the one after. 0 is none.
struct TrailEntry {
  Option current = 0;
  Option following = 0;
};

struct LastAnswer {
  mlir::Attribute attribute;
  unsigned answer = 0;
};

/// The interned names of a pattern and of its binding; both null if it is not
/// bound.
struct Resolved {
  const InternedName *binding = nullptr;
  const InternedName *pattern = nullptr;
};

template <class C, Mode M>
struct State : Dialect<typename C::BindingType, M == Mode::Bound> {
  using Plan = C;
  using DialectType = Dialect<typename C::BindingType, M == Mode::Bound>;
  static constexpr bool explains = M == Mode::Explain;
  static constexpr bool tracksPresence = C::plan.tracksPresence;
  static constexpr bool tracksWitness = C::plan.tracksWitness;
  static constexpr bool tracksAlignment = C::plan.tracksAlignment;
  static constexpr bool hasFrame = C::plan.hasFrame;

  template <int N>
  static constexpr Step step = C::plan.step[N];

  DAGMATCH_INLINE State(FindingsOf<C> &found, const Resolved &resolved)
      : DialectType{resolved.binding}, internedNames(resolved.pattern),
        found(found) {}

  const InternedName *internedNames;
  FindingsOf<C> &found;
  /// What each shared sub-pattern last matched.
  std::array<std::conditional_t<tracksAlignment, AlignedValue, mlir::Value>,
             C::plan.memos>
      memos;
  std::array<Alignment, tracksAlignment ? C::plan.captures : 0> alignments;
  std::array<TrailEntry, C::plan.trail> trail;
  /// With no context to remember in, each literal keeps its last answer.
  std::array<LastAnswer, M == Mode::Bound ? 0 : C::plan.internedNames>
      lastAnswers;
  /// The op that `m_Regrouped` is testing is the top of its tree.
  bool atTreeTop = false;
  /// The type at the top of the formula that is being matched.
  [[no_unique_address]] OnlyWhen<hasFrame, mlir::Type> frame;
  [[no_unique_address]] OnlyWhen<explains, Trace *> trace;

  DAGMATCH_INLINE DialectType &dialect() { return *this; }

  /// -1 is for a step that has none.
  template <int Index>
  DAGMATCH_INLINE decltype(auto) interned() const {
    if constexpr (Index < 0) {
      return nullptr;
    } else if constexpr (M == Mode::Bound) {
      return (internedNames[Index]);
    } else {
      constexpr llvm::StringRef text = C::plan.interned[Index].text;
      return PlainName{text};
    }
  }

  /// `Test(attribute)`, or 0 for null, for the literal with interned name
  /// `Index`.
  template <int Index, AttributeTest Test>
  DAGMATCH_INLINE unsigned answerFor(mlir::Attribute attribute) {
    if constexpr (M == Mode::Bound) {
      return internedNames[Index].template answerFor<Test>(attribute);
    } else {
      LastAnswer &last = lastAnswers[Index];
      if (last.attribute != attribute)
        last = {attribute, attribute ? Test(attribute) : 0};
      return last.answer;
    }
  }

  /// Lists an op as matched, in its own slot if the plan gives it one.
  DAGMATCH_INLINE void record(mlir::Operation *op, int slot = -1) {
    assert(found.opCount < std::size(found.ops));
    found.ops[slot < 0 ? found.opCount++ : slot] = op;
    if constexpr (explains)
      trace->advance(Trace::ofOp);
  }

  DAGMATCH_INLINE void recordPure(mlir::Operation *op) {
    found.pure.push_back(op);
  }

  /// What a failed attempt must undo. A capture needs no undoing, as the plan
  /// or `present` tells whether it is bound.
  struct Mark {
    unsigned opCount;
    Mask present;
    unsigned progress;
    std::size_t pureCount;
    bool lacksWitness;
  };

  DAGMATCH_INLINE Mark mark() const {
    Mark mark{found.opCount, tracksPresence ? found.present : 0, 0,
              found.declaredPure().size(), this->lacksWitness};
    if constexpr (explains)
      mark.progress = trace->progress;
    return mark;
  }

  DAGMATCH_INLINE void restore(const Mark &mark) {
    forgetNames(mark);
    if constexpr (C::plan.listsPure)
      found.pure.truncate(mark.pureCount);
    if constexpr (tracksWitness)
      this->lacksWitness = mark.lacksWitness;
  }

  /// Undoes what was bound and listed, and keeps what was learnt about ops.
  DAGMATCH_INLINE void forgetNames(const Mark &mark) {
    found.opCount = mark.opCount;
    if constexpr (tracksPresence)
      found.present = mark.present;
    if constexpr (explains)
      trace->progress = mark.progress;
  }
};

/// Moves the last choice that has an option left to that option, and forgets
/// those after it.
inline bool advance(TrailEntry *begin, TrailEntry *end) {
  while (end-- != begin) {
    *end = {end->following, 0};
    if (end->current)
      return true;
  }
  return false;
}

/// The loop of a choice point:
///
///     for (Choice<S, retries> choice(state, first); choice; choice.retry()) {
///       choice.offer(the option after *choice);
///       if (the children match with *choice && choice.accept()) return true;
///     }
///
/// Options that are merely numbered count down, and so end at 0 by themselves.
///
/// To retry an open choice, its scope runs again from the start and the trail
/// steers it. So the rest of the match is never a continuation to be inlined
/// once per option.
///
/// A closed choice is never retried, so while the match lacks a witness, it
/// passes over the options that hold none. If all that match are such, it goes
/// round again and takes the first.
template <class S, Retries R>
class Choice {
  static constexpr bool prefersWitness =
      S::tracksWitness && R.mayWitness && R.own < 0;

public:
  /// Its first success is final, and no option is ever tried again.
  static constexpr bool triesEachOnce =
      R.own < 0 && R.begin == R.end && !prefersWitness;

  DAGMATCH_INLINE Choice(S &state, Option first)
      : state(state), start(state.mark()), first(first), current(first) {
    if constexpr (R.own >= 0)
      if (const Option resumed = state.trail[R.own].current)
        current = resumed;
  }

  DAGMATCH_INLINE explicit operator bool() const { return current != 0; }
  DAGMATCH_INLINE Option operator*() const { return current; }

  DAGMATCH_INLINE void offer(Option next) {
    following = next;
    if constexpr (R.own >= 0)
      state.trail[R.own] = {current, next};
  }

  DAGMATCH_INLINE bool accept() {
    if (prefersWitness && LLVM_UNLIKELY(state.lacksWitness) &&
        round != Round::Second) {
      round = Round::PassedOver;
      return false;
    }
    if constexpr (R.own < 0)
      for (int i = R.begin; i < R.end; ++i)
        state.trail[i] = {};
    return true;
  }

  DAGMATCH_INLINE void retry() {
    state.restore(start);
    if constexpr (R.begin < R.end)
      if (advance(&state.trail[R.begin], state.trail.data() + R.end))
        return;
    current = following;
    if constexpr (R.own >= 0)
      state.trail[R.own] = {};
    if (prefersWitness && !current && round == Round::PassedOver) {
      round = Round::Second;
      current = first;
    }
  }

private:
  enum class Round : unsigned char { First, PassedOver, Second };

  S &state;
  typename S::Mark start;
  Option first;
  Option current;
  Option following = 0;
  Round round = Round::First;
};

} // namespace dagmatch::detail
