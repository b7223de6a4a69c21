// Logic on patterns. `m_And`, `m_Or` and `m_Not` are the IR's ops, as in LLVM.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch {
namespace detail {
using AnyOfHead = PlainHead<Kind::AnyOf, "m_AnyOf">;
using UnlessHead = PlainHead<Kind::Unless, "m_Unless">;
struct FirstHead {
  static constexpr NodeInfo info =
      keyed({.kind = Kind::AllOf, .label = "m_First", .isFinal = true});
};
} // namespace detail

/// Matches if every pattern matches the same thing.
inline constexpr detail::Combinator<detail::AllOfHead> m_AllOf{};

/// Matches the first alternative with which the whole pattern matches.
inline constexpr detail::Combinator<detail::AnyOfHead> m_AnyOf{};

/// Keeps the first way in which `pattern` matches, even if the rest then fails.
/// Its choices do not count as choice points of the rest.
template <PatternLike P>
constexpr detail::Make<detail::FirstHead, P> m_First(const P &pattern) {
  return {detail::FirstHead(), pattern};
}

/// Matches if `pattern` cannot. A name that is also bound outside it is tied.
template <PatternLike P>
constexpr detail::Make<detail::UnlessHead, P> m_Unless(const P &pattern) {
  return {detail::UnlessHead(), pattern};
}

} // namespace dagmatch
