// Explores the ways to build an instance of a pattern. The builder asks for one
// decision at a time, and no two attempts get the same answers.
#pragma once

#include <cstdint>
#include <map>
#include <random>
#include <utility>
#include <vector>

namespace dagmatch::check::detail {

/// A tree of the decisions made so far. Each attempt takes the least travelled
/// branches, so a small tree is enumerated and a large one sampled evenly.
class Choices {
public:
  explicit Choices(std::uint64_t seed) : random(seed) {}

  /// A number below `count`. The first attempt always gets 0.
  std::size_t choose(std::size_t count) {
    if (count < 2)
      return 0;
    Node &node = *path.back();
    node.count = count;
    breadth *= static_cast<double>(count);
    const std::size_t start = root.visits ? random() % count : 0;
    std::size_t best = count;
    std::uint64_t fewest = UINT64_MAX;
    for (std::size_t i = 0; i < count && fewest > 0; ++i) {
      const std::size_t option = (start + i) % count;
      const auto child = node.children.find(option);
      const bool isNew = child == node.children.end();
      if (isNew || (!child->second.isDone && child->second.visits < fewest)) {
        best = option;
        fewest = isNew ? 0 : child->second.visits;
      }
    }
    path.push_back(&node.children[best]);
    return best;
  }

  /// From `low` up to and including `high`.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(choose(high - low + 1));
  }

  template <class List>
  auto pick(const List &options) {
    return options[choose(std::size(options))];
  }

  void endAttempt() {
    totalBreadth += std::exchange(breadth, 1);
    for (bool isDone = true; !path.empty(); path.pop_back()) {
      Node &node = *path.back();
      ++node.visits;
      node.done += isDone;
      node.isDone = isDone = node.done >= node.count;
    }
    path.push_back(&root);
  }

  /// Every sequence of decisions has been tried.
  bool isExhausted() const { return root.isDone; }

  /// Knuth's estimate of how many sequences there are.
  double estimate() const {
    return totalBreadth / static_cast<double>(root.visits);
  }

private:
  struct Node {
    std::map<std::size_t, Node> children;
    /// How many options it has, and how many of them are exhausted.
    std::size_t count = 0, done = 0;
    std::uint64_t visits = 0;
    bool isDone = false;
  };

  /// The product of the numbers of options in this attempt, and its sum.
  double breadth = 1, totalBreadth = 0;
  Node root;
  std::vector<Node *> path = {&root};
  std::mt19937_64 random;
};

} // namespace dagmatch::check::detail
