// Where floats may be regrouped, two programs need agree only on real numbers.
// These terms say when a program's floats are those.
#pragma once

#include "dagmatch/detail/check/encode/fast_math.hpp"

namespace dagmatch::check::detail {

inline Term termOf(Graph &graph, Node *node) {
  return {&graph, node,
          node->format ? floatType(*node->format)
                       : integerType(node->width(), true)};
}

/// Whether nothing under `terms` rounds or overflows.
inline Term isExactThroughout(llvm::ArrayRef<Term> terms) {
  std::vector<Node *> roots;
  for (const Term &term : terms)
    roots.push_back(term.node);
  Term all = terms[0].truth(true);
  for (Node *node : nodesUnder(roots))
    if (rounds(node))
      all = all && isExact(termOf(*all.graph, node));
  return all;
}

/// `value`, computed from the same inputs and constants in 113 bits.
inline Term computedWidely(Term value) {
  using enum Primitive;
  const ElementType quad = floatType(llvm::APFloat::IEEEquad());
  llvm::DenseMap<Node *, Node *> wide;
  for (Node *node : nodesUnder(value.node)) {
    const auto [a, b, c] = node->operands;
    if (!node->format)
      wide[node] = node;
    else if (rounds(node) ||
             llvm::is_contained({Select, FNeg, FAbs}, node->primitive))
      wide[node] =
          Term{value.graph, wide[a], quad}
              .apply(node->primitive, quad, wide.lookup(b), wide.lookup(c))
              .node;
    else
      wide[node] = termOf(*value.graph, node).apply(FConvert, quad).node;
  }
  return {value.graph, wide[value.node], quad};
}

/// Whether `is` is another real number than the exact `was`, by more than a
/// rounded literal accounts for.
inline Term isOtherReal(Term was, Term is) {
  const Term wide = computedWidely(is),
             wanted = was.apply(Primitive::FConvert, wide.type);
  const int precision =
      static_cast<int>(llvm::APFloat::semanticsPrecision(*was.type.format));
  return isExactThroughout(wide) &&
         abs(wide - wanted) >
             abs(wanted) * wide.like(std::ldexp(1, 3 - precision));
}

} // namespace dagmatch::check::detail
