// The result of a match.
#pragma once

#include "dagmatch/detail/plan/compiled.hpp"
#include "dagmatch/pattern/captures.hpp"

namespace dagmatch {
namespace detail {

template <class C, class = std::make_integer_sequence<int, C::plan.captures>>
struct CaptureMap;
template <class C, int... I>
struct CaptureMap<C, std::integer_sequence<int, I...>> {
  using Type = boost::hana::basic_tuple<Subject<C::plan.capture[I].sort>...>;
};

/// The op count of a match that failed.
inline constexpr unsigned missed = ~0U;

struct Runner;

struct Nothing {};

/// A member that only some patterns need.
template <bool Needed, class T>
using OnlyWhen = std::conditional_t<Needed, T, Nothing>;

/// All that a match writes. A pattern type is not among its arguments, so
/// patterns with like captures share it.
template <class Captures, int OpCapacity, bool ListsPure>
struct Findings {
  Captures captures;
  mlir::Operation *root = nullptr;
  mlir::Value rootValue;
  /// The captures that are bound, if the plan tracks that.
  Mask present = 0;
  bool readsUnsigned = false;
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
  Findings(const Findings &other) { *this = other; }
  Findings &operator=(const Findings &other) {
    captures = other.captures;
    root = other.root;
    rootValue = other.rootValue;
    present = other.present;
    readsUnsigned = other.readsUnsigned;
    opCount = other.opCount;
    pure = other.pure;
    for (unsigned i = 0; opCount != missed && i < opCount; ++i)
      ops[i] = other.ops[i];
    return *this;
  }
};

template <class C>
using FindingsOf = Findings<typename CaptureMap<C>::Type,
                            std::min(C::PatternType::syntax.ops, maxListedOps),
                            C::plan.listsPure>;

template <class C, Key CaptureKey>
inline constexpr int captureIndex =
    findCapture(C::plan.capture, C::plan.captures, CaptureKey);

/// Reads a capture, `maybe` or the root. The plan's checks have allowed it.
template <class C, class R>
DAGMATCH_INLINE Read<R> read(const FindingsOf<C> &found) {
  if constexpr (R::syntax.kind == Kind::Root) {
    if constexpr (R::syntax.sort == Sort::Op)
      return found.root;
    else
      return found.rootValue ? found.rootValue : soleResult(found.root);
  } else if constexpr (R::syntax.kind == Kind::Maybe) {
    using Inner = typename R::template Child<0>;
    constexpr Mask mask = Inner::syntax.kind == Kind::Capture
                              ? bit(captureIndex<C, Inner::syntax.info->name>)
                              : 0;
    constexpr bool tracked = C::plan.tracksPresence;
    constexpr Mask always = C::plan.bound;
    if (mask && !(mask & (tracked ? found.present : always)))
      return std::nullopt;
    return read<C, Inner>(found);
  } else {
    return asA<Read<R>>(
        boost::hana::at_c<captureIndex<C, R::syntax.info->name>>(
            found.captures));
  }
}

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
      return detail::read<C, R>(found);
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
