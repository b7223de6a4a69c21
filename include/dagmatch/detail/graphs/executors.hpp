// Runs the kinds of node that only graphs.hpp uses. Their heads do the work.
#pragma once

#include "dagmatch/detail/match/execute_rearranged.hpp"

namespace dagmatch::detail {

/// What the head of a `Kind::Unpack` is given, and what it finds.
struct Unpacked {
  /// The subject is inside a formula, and may lie behind wrappers.
  bool inFormula = false;
  /// A miss is worth a closer look, to give its reason.
  bool explains = false;
  /// The type at the top of that formula, or else the subject's own. The head
  /// may change it for its children.
  mlir::Type frame;
  llvm::SmallVector<AlignedValue, 2> values = {};
  llvm::SmallVector<mlir::Attribute, 3> attributes = {};
  /// In place of attributes: each becomes a `DenseI64ArrayAttr` only if the
  /// match gets that far.
  llvm::SmallVector<llvm::SmallVector<std::int64_t>, 3> lists = {};
  /// The ops that it has recognised; at most its `maxOps`.
  llvm::SmallVector<mlir::Operation *, 2> ops = {};

  template <Sort Slot, int Position, bool Aligned>
  auto at() const {
    if constexpr (Slot == Sort::Attribute)
      return lists.empty()
                 ? attributes[Position - values.size()]
                 : mlir::DenseI64ArrayAttr::get(
                       frame.getContext(), lists[Position - values.size()]);
    else if constexpr (Aligned)
      return values[Position];
    else
      return values[Position].value;
  }
};

template <>
struct Executor<Kind::Unpack> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    Unpacked parts;
    parts.explains = S::explains;
    const Verdict verdict = unpack<typename P::HeadType>(state, offered, parts);
    for (mlir::Operation *op : parts.ops) {
      state.record(op);
      if constexpr (S::explains)
        state.trace->see(op);
    }
    // A wrong factor is a near miss only if the rest is right, so an
    // explanation goes on where it can.
    const bool isWhole =
        parts.values.size() + parts.attributes.size() == P::syntax.arity;
    if (!heed(state, verdict) && !(S::explains && isWhole))
      return false;
    const auto outer = state.frame;
    if constexpr (S::hasFrame)
      state.frame = parts.frame;
    const bool matched = runChildren<N>(pattern, state, parts, Turns<P>());
    state.frame = outer;
    if constexpr (S::explains)
      state.trace->advance(matched && !verdict);
    return matched && verdict;
  }

private:
  template <class Head, class S, class Offered>
  static DAGMATCH_INLINE Verdict unpack(S &state, Offered offered,
                                        Unpacked &parts) {
    if constexpr (Head::info.sort == Sort::Value) {
      const AlignedValue subject = withAlignment(offered);
      if (!subject.value)
        return false;
      parts.inFormula = std::is_same_v<Offered, AlignedValue>;
      parts.frame = parts.inFormula ? state.frame : subject.value.getType();
      return callOnCopy<Head::template unpack<typename S::DialectType>>(
          state.dialect(), subject, std::ref(parts));
    } else {
      return Head::unpack(offered, parts);
    }
  }
};

template <>
struct Executor<Kind::Spread> {
  template <int N, class P, class S, class Offered>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Offered offered) {
    constexpr Step step = S::template step<N>;
    AlignedValue aligned = withAlignment(offered);
    if constexpr (!S::template step<step.place.firstChild>.broadcasts.aligned) {
      // The binding has no op that could spread anything.
      return false;
    } else {
      // This keeps out a reduction that stands bare.
      aligned.alignment = aligned.alignment.behindBroadcast();
      return runFormula<N>(pattern, state, aligned);
    }
  }
};

/// Those of the captures in `which` that are a `T`.
template <class T, class Found>
llvm::SmallVector<T> capturesIn(const Found &found, Mask which) {
  llvm::SmallVector<T> list;
  const auto add = [&](const auto &capture) {
    if constexpr (std::is_same_v<decltype(capture), const T &>)
      if (which & 1)
        list.push_back(capture);
    which >>= 1;
  };
  boost::hana::unpack(found.captures,
                      [&](const auto &...all) { (add(all), ...); });
  return list;
}

template <>
struct Executor<Kind::Beside> {
  template <int N, class P, class S>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, auto) {
    constexpr Step step = S::template step<N>;
    using Head = typename P::HeadType;
    constexpr int hops = Head::hopsTo(P::syntax[0]);
    const auto candidates = Head::candidates(
        state.found.root,
        capturesIn<mlir::Operation *>(state.found, step.joining.earlierRoots),
        capturesIn<mlir::Value>(state.found, step.joining.anchors), hops);
    if (candidates.empty())
      return heed(state,
                  decline("no other op in this block uses the shared values"));
    for (Choice<S, step.choice> choice(state, 1); choice; choice.retry()) {
      choice.offer(*choice < candidates.size() ? *choice + 1 : 0);
      mlir::Operation *op = candidates[*choice - 1];
      store<step.naming.capture>(state, op);
      if (runChildren<N>(pattern, state, Same<mlir::Operation *>{op},
                         Turns<P>()) &&
          choice.accept())
        return true;
    }
    return false;
  }
};

template <>
struct Executor<Kind::Exclusive> {
  template <int N, class P, class S, class Subject>
  static DAGMATCH_STEP bool run(const P &pattern, S &state, Subject subject) {
    const auto &found = state.found;
    const unsigned before = found.opCount;
    if (!runChildren<N>(pattern, state, Same<Subject>{subject}, Turns<P>()))
      return false;
    constexpr Mask names = S::template step<N>.naming.fresh;
    auto roots =
        capturesIn<mlir::Operation *>(found, names & S::Plan::plan.otherRoots);
    if constexpr (std::is_same_v<Subject, mlir::Operation *>)
      roots.push_back(subject);
    else
      roots.push_back(withAlignment(subject).value.getDefiningOp());
    constexpr Mask leaves = names & ~S::Plan::plan.innerNames;
    mlir::Operation *shared =
        callOnCopy<P::HeadType::template findShared<typename S::DialectType>>(
            state.dialect(),
            llvm::ArrayRef(found.ops + before, found.ops + found.opCount),
            roots,
            capturesIn<mlir::Value>(
                found, S::tracksPresence ? leaves & found.present : leaves));
    if constexpr (S::explains)
      if (shared) {
        state.trace->see(shared);
        // All else has matched, so no other miss is closer.
        state.trace->advance(unlimited);
      }
    return !shared ||
           heed(state, decline("this op is also used outside the match"));
  }
};

} // namespace dagmatch::detail
