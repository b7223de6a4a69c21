// A pattern as a Graphviz graph.
#pragma once

#include "dagmatch/pattern/print.hpp"
#include "dagmatch/syntax/graphviz.hpp"

namespace dagmatch {

/// The pattern in Graphviz's DOT language. Alternatives hang by dashed edges.
template <PatternLike P>
std::string toGraphviz(const P &) {
  return detail::graphOf("pattern", {&P::syntax});
}

} // namespace dagmatch
