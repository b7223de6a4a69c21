// Runs a whole plan on a root.
#pragma once

#include "dagmatch/detail/match/execute_leaves.hpp"
#include "dagmatch/detail/match/execute_logic.hpp"
#include "dagmatch/detail/match/execute_ops.hpp"
#include "dagmatch/detail/match/execute_rearranged.hpp"
#include "dagmatch/detail/match/execute_stages.hpp"

namespace dagmatch::detail {

template <class C>
constexpr llvm::ArrayRef<NameSpec> namesOfPlan() {
  return {C::plan.interned, static_cast<std::size_t>(C::plan.internedNames)};
}

/// The last has no text, and remembers the constant ops that have no row.
template <class Binding>
constexpr llvm::ArrayRef<NameSpec> namesOfBinding() {
  return {Binding::internedNames.specs,
          static_cast<std::size_t>(Binding::nameCount + 1)};
}

enum class Ending : unsigned char { Hit, Miss, MissAsSigned };

struct Runner {
  /// Matches `root`, an op or a value, with integers read one way.
  template <class C, Mode M, class Root>
  static DAGMATCH_STEP Ending runAs(const typename C::PatternType &pattern,
                                    const Resolved &resolved, Root root,
                                    FindingsOf<C> &found,
                                    [[maybe_unused]] Trace *trace) {
    State<C, M> state(found, resolved);
    constexpr bool twice = C::plan.readsTwice;
    if constexpr (twice)
      state.reading = AsSigned + found.readsUnsigned;
    if constexpr (M == Mode::Explain)
      state.trace = trace;
    if constexpr (std::is_same_v<Root, mlir::Value>) {
      found.rootValue = root;
      found.root = root ? root.getDefiningOp() : nullptr;
    } else {
      found.root = root;
    }
    constexpr unsigned opSlots = C::plan.opSlots;
    state.restore({opSlots, 0, 0, 0, twice && found.readsUnsigned});
    if (Entry<State<C, M>, 0>::template run<0>(pattern, state, root) &&
        !(twice && state.lacksWitness))
      return Ending::Hit;
    found.opCount = missed;
    return twice && state.readingMattered ? Ending::MissAsSigned : Ending::Miss;
  }

  template <class C, Mode M, class Root>
  DAGMATCH_NOINLINE static Ending
  runApart(const typename C::PatternType &pattern, const Resolved &resolved,
           Root root, FindingsOf<C> &found, Trace *trace) {
    return runAs<C, M>(pattern, resolved, root, found, trace);
  }

  /// Leaves the captures in `found`. A pattern that is small joins its caller.
  template <class C, Mode M, class Root>
  static DAGMATCH_INLINE bool
  run(const typename C::PatternType &pattern, const Resolved &resolved,
      Root root, FindingsOf<C> &found, Trace *trace = nullptr) {
    constexpr int small = 12;
    if constexpr (C::plan.steps <= small && !C::plan.readsTwice) {
      return runAs<C, M>(pattern, resolved, root, found, trace) == Ending::Hit;
    } else {
      const Ending ending =
          runApart<C, M>(pattern, resolved, root, found, trace);
      if (!C::plan.readsTwice || LLVM_LIKELY(ending != Ending::MissAsSigned))
        return ending == Ending::Hit;
      found.readsUnsigned = true;
      if constexpr (std::is_same_v<Root, mlir::Operation *>)
        root = found.root; // Spares the common path a saved register.
      return runApart<C, M>(pattern, resolved, root, found, trace) ==
             Ending::Hit;
    }
  }

  /// Most calls miss near the root, and should not pay for a stack frame.
  template <class C, Mode M, class Root>
  static DAGMATCH_INLINE Match<C> match(const typename C::PatternType &pattern,
                                        const Resolved &resolved, Root root) {
    Match<C> result;
    State<C, M> peek(result.found, resolved);
    if (root && mayMatch<0, typename C::PatternType, Peek::AtRoot>(peek, root))
      run<C, M>(pattern, resolved, root, result.found);
    return result;
  }
};

} // namespace dagmatch::detail
