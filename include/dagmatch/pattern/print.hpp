// A pattern as text.
#pragma once

#include "dagmatch/detail/syntax/text.hpp"
#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch {

/// The pattern on one line, such as `%0 = m_Floor(x); m_Sub(%0, m_Neg(%0))`.
template <PatternLike P>
std::string toText(const P &) {
  return detail::textOf(P::syntax);
}

} // namespace dagmatch
