// Computes terms on concrete bits. The nodes are listed once, because a check
// runs them up to 65,536 times.
#pragma once

#include "dagmatch/detail/check/terms/term.hpp"

namespace dagmatch::check::detail {

/// Leaves each value in its node, where variables have theirs beforehand.
class Evaluation {
public:
  /// Takes the nodes of `earlier` as they are, since that has run by then.
  explicit Evaluation(llvm::ArrayRef<Term> roots,
                      const Evaluation *earlier = nullptr) {
    std::vector<Node *> tops;
    for (const Term &root : roots)
      tops.push_back(root.node);
    llvm::DenseSet<Node *> done;
    if (earlier)
      done.insert(earlier->nodes.begin(), earlier->nodes.end());
    for (Node *node : nodesUnder(tops))
      if (node->operands[0] && !done.contains(node))
        nodes.push_back(node);
  }

  /// Computes the first behaviour, in which no choice is taken.
  void first() {
    taken.clear();
    run();
  }

  /// Computes another behaviour, if there is one.
  bool next() {
    while (!taken.empty() && taken.back())
      taken.pop_back();
    if (taken.empty())
      return false;
    taken.back() = true;
    run();
    return true;
  }

  std::vector<Node *> choices() const {
    std::vector<Node *> found;
    for (Node *node : nodes)
      if (node->primitive == Primitive::Choice)
        found.push_back(node);
    return found;
  }

private:
  void run() {
    std::size_t open = 0;
    for (Node *node : nodes) {
      if (node->primitive != Primitive::Choice) {
        node->bits = compute(*node);
      } else if (node->operands[0]->bits.isZero()) {
        node->bits = 0;
      } else {
        taken.resize(std::max(taken.size(), open + 1));
        node->bits = taken[open++];
      }
    }
  }

  std::vector<Node *> nodes;
  /// One entry for each choice that was open in the latest run.
  llvm::SmallVector<bool> taken;
};

} // namespace dagmatch::check::detail
