// All matches under an op, as a lazy range. The umbrella header leaves this
// out, as range-v3 is slow to compile.
#pragma once

#include "dagmatch/detail/support/preorder.hpp"
#include "dagmatch/match/matcher.hpp"

#include <range/v3/view/facade.hpp>

namespace dagmatch {
namespace detail {

template <class M>
class MatchView : public ranges::view_facade<MatchView<M>, ranges::finite> {
  friend ranges::range_access;

  class Cursor {
  public:
    Cursor() = default;
    Cursor(std::shared_ptr<const M> matcher, mlir::Operation *top)
        : matcher(std::move(matcher)), top(top), op(top) {
      next();
    }

    auto read() const { return current; }
    bool equal(const Cursor &other) const { return op == other.op; }

    void next() {
      while ((op = op ? nextInPreorder(op, top) : nullptr))
        if ((current = matcher->match(op)))
          return;
    }

  private:
    std::shared_ptr<const M> matcher;
    mlir::Operation *top = nullptr;
    mlir::Operation *op = nullptr;
    decltype(std::declval<const M &>().match(top)) current;
  };

  // NOLINTNEXTLINE(readability-identifier-naming): range-v3's name.
  Cursor begin_cursor() const { return {matcher, top}; }
  // With a sentinel for its end, `ranges::to` would need exceptions under g++.
  Cursor end_cursor() const { return {}; }

  // Held by pointer, since a view is assignable and a guard may not be.
  std::shared_ptr<const M> matcher;
  mlir::Operation *top = nullptr;

public:
  MatchView() = default;
  MatchView(const M &matcher, mlir::Operation *top)
      : matcher(std::make_shared<const M>(matcher)), top(top) {}
};

} // namespace detail

/// A range-v3 view of each `Match` rooted at an op under `top`, in pre-order.
/// Nothing is matched until it is read. Do not change the IR while iterating.
template <Matching M>
detail::MatchView<M> matchesUnder(mlir::Operation *top, const M &matcher) {
  return {matcher, top};
}

} // namespace dagmatch
