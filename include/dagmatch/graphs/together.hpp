// Several roots, matched together.
#pragma once

#include "dagmatch/detail/graphs/joint_rewrite.hpp"

#include "llvm/ADT/SetVector.h"

namespace dagmatch {
namespace detail {

/// Lists the ops that may be another root, nearest first.
struct RootSearch {
  /// How many uses are followed. This keeps a value with very many from making
  /// a pass quadratic.
  static constexpr int maxUses = 256;
  /// If there are more, this many ops on each side of the root are tried too.
  static constexpr int maxNeighbours = 64;

  /// At most how many ops lie on the way from a shared value to `root`.
  static constexpr int hopsTo(const Syntax &root) {
    const auto skipsOps = [](const Syntax &node) {
      return node.kind != Kind::Op && !node.isLogic() &&
             node.info->inner == Sort::Value;
    };
    return anyNode(root, skipsOps) ? maxUses : principal(root).depth - 1;
  }

  static llvm::SmallVector<mlir::Operation *>
  candidates(mlir::Operation *root, llvm::ArrayRef<mlir::Operation *> taken,
             llvm::ArrayRef<mlir::Value> anchors, int hops) {
    if (!root || llvm::is_contained(anchors, nullptr))
      return {};
    Found found;
    if (!addUsers(found, leastUsed(anchors), std::max(hops, 1)))
      addNeighbours(found, root);
    auto list = found.takeVector();
    llvm::erase_if(list, [&](mlir::Operation *op) {
      return op == root || op->getBlock() != root->getBlock() ||
             llvm::is_contained(taken, op);
    });
    return {list.begin(), list.end()};
  }

private:
  using Found = llvm::SmallSetVector<mlir::Operation *, 8>;

  /// Walks the lists of uses side by side, so it costs no more than the
  /// shortest.
  static mlir::Value leastUsed(llvm::ArrayRef<mlir::Value> values) {
    llvm::SmallVector<mlir::Value::use_iterator> uses;
    for (const mlir::Value value : values)
      uses.push_back(value.use_begin());
    for (int step = 0; step < maxUses && values.size() > 1; ++step)
      for (auto [value, use] : llvm::zip(values, uses))
        if (use == value.use_end() || ++use == value.use_end())
          return value;
    return values.front();
  }

  /// Breadth first. False if it has not reached them all.
  static bool addUsers(Found &found, mlir::Value anchor, int hops) {
    int budget = maxUses;
    const auto addAll = [&](auto users) {
      return llvm::all_of(users, [&](mlir::Operation *user) {
        found.insert(user);
        return --budget > 0;
      });
    };
    if (!addAll(anchor.getUsers()))
      return false;
    for (std::size_t next = 0; --hops > 0 && next < found.size();)
      for (const std::size_t end = found.size(); next < end; ++next)
        if (!addAll(found[next]->getUsers()))
          return false;
    return true;
  }

  static void addNeighbours(Found &found, mlir::Operation *root) {
    Found near;
    mlir::Operation *before = root, *after = root;
    for (int i = 0; i < maxNeighbours && root->getBlock(); ++i) {
      if (after && (after = after->getNextNode()))
        near.insert(after);
      if (before && (before = before->getPrevNode()))
        near.insert(before);
    }
    near.insert(found.begin(), found.end());
    found = std::move(near);
  }
};

template <int Index>
struct BesideHead : RootSearch {
  static constexpr NodeInfo info = keyed({.kind = Kind::Beside,
                                          .inner = Sort::Op,
                                          .label = "m_Together",
                                          .index = Index});
};

using TogetherHead = PlainHead<Kind::AllOf, "m_Together">;

template <int... Index>
constexpr auto together(std::integer_sequence<int, Index...>, const auto &first,
                        const auto &...others) {
  return Combinator<TogetherHead>()(
      first, Combinator<BesideHead<Index + 1>>()(others)...);
}

} // namespace detail

/// Matches distinct ops of one block: `first` at the root, and each of `others`
/// among the users of a value that it names and an earlier one does too.
///
/// A rule replaces them all. Its replacement gives the results of each root in
/// turn, and a `b_Op` without `b_Type` has their types.
template <PatternLike First, PatternLike... Others>
  requires(sizeof...(Others) > 0)
constexpr auto m_Together(const First &first, const Others &...others) {
  return detail::together(std::make_integer_sequence<int, sizeof...(Others)>(),
                          first, others...);
}

} // namespace dagmatch
