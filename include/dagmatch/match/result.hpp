// The result of a match.
#pragma once

#include "dagmatch/detail/plan/compiled.hpp"
#include "dagmatch/pattern/captures.hpp"

namespace dagmatch {
namespace detail {

/// The op count of a match that failed.
inline constexpr unsigned missed = ~0U;

struct Runner;

struct Nothing {};

/// A member that only some patterns need.
template <bool Needed, class T>
using OnlyWhen = std::conditional_t<Needed, T, Nothing>;

struct CapturedRoot {
  mlir::Operation *root = nullptr;
  mlir::Value rootValue;
  /// The captures that are bound, if the plan tracks that.
  Mask present = 0;
  bool readsUnsigned = false;
};

template <Key Name, Sort S>
struct Slot;

/// What a guard or a replacement reads of a match. A pattern type is not among
/// its arguments, so patterns with like captures share all that reads them.
/// `Untracked` is bound, though `present` does not say so.
template <Mask Untracked, Mask OtherRoots, class... Slots>
struct Captured;

template <Mask Untracked, Mask OtherRoots, Key... Names, Sort... Sorts>
struct Captured<Untracked, OtherRoots, Slot<Names, Sorts>...> : CapturedRoot {
  static constexpr Mask otherRoots = OtherRoots;

  /// The index of the capture with this key, or -1.
  static constexpr int indexOf(Key name) {
    int index = 0;
    return ((Names == name || (++index, false)) || ...) ? index : -1;
  }

  /// Reads a capture, `maybe` or the root. The plan's checks have allowed it.
  template <class R>
  DAGMATCH_INLINE Read<R> read() const {
    if constexpr (R::syntax.kind == Kind::Root) {
      if constexpr (R::syntax.sort == Sort::Op)
        return root;
      else
        return rootValue ? rootValue : soleResult(root);
    } else if constexpr (R::syntax.kind == Kind::Maybe) {
      using Inner = typename R::template Child<0>;
      if constexpr (Inner::syntax.kind == Kind::Capture)
        if (!(bit(indexOf(Inner::syntax.info->name)) & (present | Untracked)))
          return std::nullopt;
      return read<Inner>();
    } else {
      return asA<Read<R>>(
          boost::hana::at_c<indexOf(R::syntax.info->name)>(captures));
    }
  }

  boost::hana::basic_tuple<Subject<Sorts>...> captures;
};

template <class C, class = std::make_integer_sequence<int, C::plan.captures>>
struct CapturedBy;
template <class C, int... I>
struct CapturedBy<C, std::integer_sequence<int, I...>> {
  using Type =
      Captured<C::plan.tracksPresence ? 0 : C::plan.bound, C::plan.otherRoots,
               Slot<C::plan.capture[I].key, C::plan.capture[I].sort>...>;
};

/// All that a match writes.
template <class Captures, int OpCapacity, bool ListsPure>
struct Findings : Captures {
  unsigned opCount = missed;
  mlir::Operation *ops[OpCapacity + 1];
  /// It can grow, as a chain of wrappers has any length.
  [[no_unique_address]] OnlyWhen<ListsPure,
                                 llvm::SmallVector<mlir::Operation *>> pure;

  /// The ops that matched an op pattern with the clause `m_Pure`, perhaps with
  /// repeats.
  llvm::ArrayRef<mlir::Operation *> declaredPure() const {
    if constexpr (ListsPure)
      return pure;
    else
      return {};
  }

  // NOLINTNEXTLINE(*-member-init,*-equals-default): `ops` is filled as needed.
  Findings() {}
  Findings(const Findings &other) : Captures() { *this = other; }
  Findings &operator=(const Findings &other) {
    Captures::operator=(other);
    opCount = other.opCount;
    pure = other.pure;
    for (unsigned i = 0; opCount != missed && i < opCount; ++i)
      ops[i] = other.ops[i];
    return *this;
  }
};

template <class C>
using FindingsOf = Findings<typename CapturedBy<C>::Type,
                            std::min(C::PatternType::syntax.ops, maxListedOps),
                            C::plan.listsPure>;

template <class C, class R>
struct ReadCheck {
  static constexpr Finding finding =
      checkRead(R::syntax, C::plan.capture, C::plan.captures, C::plan.bound);
};

/// Lets a refused read be used as the `T` that its author expected.
template <class T>
struct Lookalike : Absorber {
  T operator->() const { return T(); }
};
template <class T>
  requires std::is_class_v<T>
struct Lookalike<T> : T {
  Lookalike() : T() {}
};

DAGMATCH_NOINLINE inline llvm::SmallVector<mlir::Operation *>
withoutRepeats(llvm::ArrayRef<mlir::Operation *> ops) {
  llvm::SmallVector<mlir::Operation *> distinct;
  for (mlir::Operation *op : ops)
    if (!llvm::is_contained(distinct, op))
      distinct.push_back(op);
  return distinct;
}

} // namespace detail

/// True if the pattern matched, and then holds its captures. They point into
/// the IR, and are valid until it changes.
template <class C>
class Match {
public:
  /// A miss.
  Match() = default;

  explicit operator bool() const { return found.opCount != detail::missed; }

  /// Reads a capture, `maybe(capture)`, `rootOp` or `rootValue`.
  template <PatternLike R>
  detail::Checked<detail::ReadCheck<C, R>, detail::Read<R>,
                  detail::Lookalike<detail::Read<R>>>
  operator[](const R &) const {
    assert(*this && "dagmatch: test a match before reading it");
    if constexpr (detail::ReadCheck<C, R>::finding.fault == detail::Fault::None)
      return found.template read<R>();
    else
      return {};
  }

  /// Each op that an op or constant pattern matched, once.
  /// Wrappers that were looked through are not among them.
  llvm::SmallVector<mlir::Operation *> ops() const {
    return detail::withoutRepeats({found.ops, *this ? found.opCount : 0});
  }

  /// Whether ops by meaning matched in their unsigned form, as `arith.divui`.
  bool isUnsigned() const { return found.readsUnsigned; }

private:
  friend struct detail::Runner;
  detail::FindingsOf<C> found;
};

} // namespace dagmatch
