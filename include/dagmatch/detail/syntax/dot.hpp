// Syntax trees as a Graphviz graph, with shared nodes shared.
#pragma once

#include "dagmatch/detail/syntax/text.hpp"

#include "llvm/ADT/ArrayRef.h"

namespace dagmatch::detail {

/// A quoted DOT string that shows as `text`, whatever is in it.
inline std::string dotString(llvm::StringRef text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\')
      quoted += {'\\', c};
    else if (c == '&')
      quoted += "&amp;";
    else
      quoted += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  }
  return quoted + '"';
}

inline const char *dotStyle(const Syntax &node) {
  if (node.kind == Kind::Capture)
    return R"(shape=ellipse, fillcolor="#fff2c4")";
  if (node.kind == Kind::Op || node.info->meanings[0])
    return R"(fillcolor="#dcebfa")";
  if (node.kind == Kind::BuildOp)
    return R"(fillcolor="#dcf5dc")";
  return node.arity ? R"(fillcolor="#eeeeee")" : "fillcolor=white";
}

/// Draws the trees, and if there are two, an arrow from the first root to the
/// second.
inline std::string graphOf(llvm::StringRef title,
                           llvm::ArrayRef<const Syntax *> roots) {
  SharedNodes nodes;
  for (const Syntax *root : roots)
    nodes.add(*root);
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << "digraph " << dotString(title) << " {\n"
         << "  ordering=out; ranksep=0.3; nodesep=0.2;\n"
         << "  node [shape=box, style=\"rounded,filled\", fontname=monospace, "
            "fontsize=11, height=0.3];\n"
         << "  edge [arrowsize=0.6, color=\"#555555\"];\n";
  for (const auto &[index, entry] : llvm::enumerate(nodes.entries)) {
    const Syntax &node = *entry.node;
    stream << "  n" << index << " [label=" << dotString(headOf(node)) << ", "
           << dotStyle(node) << "];\n";
    for (int i = 0; i < node.arity; ++i)
      stream << "  n" << index << " -> n" << nodes.find(node[i])
             << (node.kind == Kind::AnyOf ? " [style=dashed];\n" : ";\n");
  }
  if (roots.size() == 2)
    stream << "  n" << nodes.find(*roots[0]) << " -> n" << nodes.find(*roots[1])
           << " [label=" << dotString(title)
           << ", style=bold, constraint=false];\n";
  stream << "}\n";
  return stream.str();
}

} // namespace dagmatch::detail
