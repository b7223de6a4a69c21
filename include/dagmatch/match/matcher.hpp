// A pattern in one dialect binding, ready to match.
#pragma once

#include "dagmatch/detail/match/run.hpp"
#include "dagmatch/match/miss.hpp"

namespace dagmatch {

/// Where a match can begin: an op or a value, or a class of either.
template <class T>
concept MatchRoot = std::convertible_to<T, mlir::Operation *> ||
                    std::convertible_to<T, mlir::Value>;

template <class P, class Binding>
class BoundMatcher;

namespace detail {

template <MatchRoot Root>
DAGMATCH_INLINE auto asRoot(Root root) {
  if constexpr (std::convertible_to<Root, mlir::Operation *>)
    return static_cast<mlir::Operation *>(root);
  else
    return static_cast<mlir::Value>(root);
}

inline mlir::Location locationOf(mlir::Operation *op) { return op->getLoc(); }
inline mlir::Location locationOf(mlir::Value value) { return value.getLoc(); }

template <class P, class Binding, class Root>
struct Uses {
  using C = Compiled<P, Binding>;
  using Match = Checked<C, dagmatch::Match<C>>;
  using Explanation = Checked<C, std::optional<Miss>>;
  using Bound = Checked<C, BoundMatcher<P, Binding>>;
};

} // namespace detail

/// What `pattern.in(binding)` returns. It holds nothing of any context.
template <class P, class Binding>
class Matcher {
  using C = detail::Compiled<P, Binding>;

public:
  constexpr Matcher(const P &pattern) : pattern(pattern) {}

  /// Matches an op or a value. Null is a miss.
  template <MatchRoot Root>
  DAGMATCH_INLINE Match<C> match(Root root) const {
    return detail::Runner::match<C, detail::Mode::OneShot>(
        pattern, {}, detail::asRoot(root));
  }

  /// Why `root`, which is not null, does not match; nothing if it does.
  template <MatchRoot Root>
  std::optional<Miss> explain(Root root) const {
    detail::Trace trace;
    detail::FindingsOf<C> found;
    if (detail::Runner::run<C, detail::Mode::Explain>(
            pattern, {}, detail::asRoot(root), found, &trace))
      return std::nullopt;
    return detail::missFrom(trace, detail::locationOf(detail::asRoot(root)));
  }

  /// Resolves names once, for matching many ops of this context.
  BoundMatcher<P, Binding> bind(mlir::MLIRContext *context) const {
    return {pattern, context};
  }

private:
  P pattern;
};

/// A matcher for the ops of one context, which it must not outlive. Threads may
/// share one, and a copy is cheap.
template <class P, class Binding>
class BoundMatcher {
  using C = detail::Compiled<P, Binding>;

public:
  BoundMatcher(const P &pattern, mlir::MLIRContext *context)
      : pattern(pattern), context(context), tables(std::make_shared<Tables>()),
        resolved{detail::InternedNames(context,
                                       detail::namesOfBinding<Binding>(),
                                       tables->ofBinding)
                     .data(),
                 detail::InternedNames(context, detail::namesOfPlan<C>(),
                                       tables->ofPattern)
                     .data()} {}

  template <MatchRoot Root>
  DAGMATCH_INLINE Match<C> match(Root root) const {
    assert((!detail::asRoot(root) ||
            detail::locationOf(detail::asRoot(root)).getContext() == context) &&
           "dagmatch: this matcher is bound to another context; bind one for "
           "each");
    return detail::Runner::match<C, detail::Mode::Bound>(pattern, resolved,
                                                         detail::asRoot(root));
  }

private:
  struct Tables {
    detail::InternedName ofBinding[Binding::nameCount + 1];
    detail::InternedName ofPattern[C::plan.internedNames + 1];
  };

  P pattern;
  mlir::MLIRContext *context;
  std::shared_ptr<Tables> tables;
  detail::Resolved resolved;
};

/// A pattern that needs no binding, a `Matcher` or a `BoundMatcher`.
template <class T>
concept Matching =
    requires(const T &matcher, mlir::Operation *op) { matcher.match(op); };

namespace detail {

template <class M>
struct MlirAdaptor {
  bool match(mlir::Operation *op) const {
    return static_cast<bool>(matcher.match(op));
  }
  M matcher;
};

} // namespace detail

/// Lets `mlir::matchPattern` and `mlir::m_Op` take one of ours.
template <Matching M>
detail::MlirAdaptor<M> toMlir(M matcher) {
  return {matcher};
}

} // namespace dagmatch
