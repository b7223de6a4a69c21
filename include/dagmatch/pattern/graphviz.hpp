// A pattern as a Graphviz graph.
#pragma once

#include "dagmatch/detail/syntax/dot.hpp"
#include "dagmatch/pattern/print.hpp"

namespace dagmatch {

/// The pattern in Graphviz's DOT language. Alternatives hang by dashed edges.
template <PatternLike P>
std::string toGraphviz(const P &) {
  return detail::graphOf("pattern", {&P::syntax});
}

} // namespace dagmatch
