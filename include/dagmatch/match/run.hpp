// Runs a whole plan on a root.
#pragma once

#include "dagmatch/match/execute_leaves.hpp"
#include "dagmatch/match/execute_logic.hpp"
#include "dagmatch/match/execute_ops.hpp"
#include "dagmatch/match/execute_rearranged.hpp"
#include "dagmatch/match/execute_stages.hpp"

namespace dagmatch::detail {

template <Kind K>
concept Executable =
    traitsOf(K).usage != Usage::Matched || requires { sizeof(Executor<K>); };

static_assert(
    []<int... K>(std::integer_sequence<int, K...>) {
      return (Executable<static_cast<Kind>(K)> && ...);
    }(std::make_integer_sequence<int, kindCount>()),
    "dagmatch: a kind of node cannot be matched; specialise Executor for it");

template <class C>
constexpr llvm::ArrayRef<SymbolSpec> symbolsOfPlan() {
  return {C::plan.symbol, static_cast<std::size_t>(C::plan.symbols)};
}

template <class Binding>
constexpr llvm::ArrayRef<SymbolSpec> symbolsOfBinding() {
  return {Binding::symbols.specs,
          static_cast<std::size_t>(Binding::symbolCount)};
}

/// Whether one of `ops` is the unsigned form of a meaning.
DAGMATCH_COLD inline bool hasUnsignedOp(Rows rows,
                                        llvm::ArrayRef<mlir::Operation *> ops) {
  for (mlir::Operation *op : ops)
    for (const Row &row : rows)
      if (row.signedness == Signedness::Unsigned &&
          op->getName().getStringRef() == row.op &&
          (!row.holds || row.holds(op)))
        return true;
  return false;
}

enum class Ending : unsigned char { Hit, Miss, MetUnsigned };

struct Runner {
  /// Matches `root`, an op or a value, with integers read one way.
  template <class C, Mode M, class Root>
  static DAGMATCH_STEP Ending runAs(const typename C::PatternType &pattern,
                                    const Resolved &resolved, Root root,
                                    FindingsOf<C> &found,
                                    [[maybe_unused]] Trace *trace) {
    State<C, M> state(found, resolved);
    constexpr bool splits = C::plan.splitsSignedness;
    if constexpr (splits)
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
    state.restore({opSlots, 0, 0, 0});
    if (Entry<State<C, M>, 0>::template run<0>(pattern, state, root))
      return Ending::Hit;
    found.opCount = missed;
    return splits && state.metUnsigned ? Ending::MetUnsigned : Ending::Miss;
  }

  template <class C, Mode M, class Root>
  DAGMATCH_OUTLINE static Ending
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
    if constexpr (C::plan.steps <= small && !C::plan.splitsSignedness) {
      return runAs<C, M>(pattern, resolved, root, found, trace) == Ending::Hit;
    } else {
      const Ending ending =
          runApart<C, M>(pattern, resolved, root, found, trace);
      if (LLVM_LIKELY(ending != Ending::MetUnsigned))
        return ending == Ending::Hit;
      found.readsUnsigned = true;
      if constexpr (std::is_same_v<Root, mlir::Operation *>)
        root = found.root; // Spares the common path a saved register.
      // With no unsigned op in it, the match must not read -1 as 255.
      if (runApart<C, M>(pattern, resolved, root, found, trace) ==
              Ending::Hit &&
          hasUnsignedOp(C::BindingType::rows, {found.ops, found.opCount}))
        return true;
      found.opCount = missed;
      return false;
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
