// What a pattern needs of the op kinds near its root, for the decision tree.
#pragma once

#include "dagmatch/dispatch/bound_rule.hpp"

namespace dagmatch::detail {

/// A way from the root through operands. Each step is three bits holding the
/// operand's number plus one, the first step lowest. 0 is the root.
using Path = unsigned;

inline constexpr int maxPathSteps = 3;
inline constexpr int maxPathOperand = 6;

/// Where the last step of `path` begins.
inline int lastShift(Path path) {
  return path ? (static_cast<int>(std::bit_width(path)) - 1) / 3 * 3 : 0;
}

/// `path` without its last step.
inline Path prefixOf(Path path) { return path & ((1U << lastShift(path)) - 1); }

/// One way for a rule to match, as the op patterns that it has at some paths.
/// Leaving a demand out is always safe, since the rule's own code decides.
struct Silhouette {
  static constexpr int capacity = 12;

  const BoundRule *rule = nullptr;
  int size = 0;
  Path paths[capacity] = {};
  const Syntax *ops[capacity] = {};

  const Syntax *at(Path path) const {
    for (int i = 0; i < size; ++i)
      if (paths[i] == path)
        return ops[i];
    return nullptr;
  }
};

/// Lists the silhouettes of a pattern: one for each operand order and
/// alternative, as far as that stays few.
DAGMATCH_ON_DEMAND
class Silhouettes {
public:
  using List = llvm::SmallVector<Silhouette, 0>;

  DAGMATCH_COLD static List of(const BoundRule &rule) {
    List list;
    list.push_back({&rule});
    Silhouettes(rule.rows).add(list, *rule.code->info->pattern);
    return list;
  }

private:
  static constexpr std::size_t few = 16;

  explicit Silhouettes(Rows rows)
      : rows(rows), hasWrappers(hasShapeWrappers(rows)) {}

  /// Adds to each of `list` what `node` demands at `path`, which is `depth`
  /// steps long.
  DAGMATCH_COLD void add(List &list, const Syntax &node, Path path = 0,
                         int depth = 0) const {
    if (node.kind == Kind::Op) {
      addOp(list, node, path, depth);
    } else if (node.kind == Kind::AllOf) {
      for (int i = 0; i < node.arity; ++i)
        add(list, node[i], path, depth);
    } else if (node.kind == Kind::Elementwise && !hasWrappers) {
      add(list, node[0], path, depth);
    } else if (node.kind == Kind::Regroup ||
               (node.kind == Kind::Elementwise && path == 0)) {
      // Only the op at the top has a fixed place.
      add(list, node[0], path, maxPathSteps);
    } else if (node.kind == Kind::AnyOf &&
               (path == 0 || list.size() * node.arity <= few)) {
      List all;
      for (int i = 0; i < node.arity; ++i) {
        List alternative;
        alternative.append(list);
        add(alternative, node[i], path, depth);
        all.append(alternative);
      }
      list.clear();
      list.append(all);
    }
  }

  DAGMATCH_COLD void addOp(List &list, const Syntax &op, Path path,
                           int depth) const {
    for (Silhouette &silhouette : list) {
      if (silhouette.size == Silhouette::capacity)
        continue;
      silhouette.paths[silhouette.size] = path;
      silhouette.ops[silhouette.size++] = &op;
    }
    const bool swaps = !(op.flags & InOrder) &&
                       ((op.flags & Mirrored) || factsOf(op, rows).commutative);
    if (depth == maxPathSteps || op.ranges || (op.flags & Segmented) ||
        op.ops == 1 || (swaps && (op.values != 2 || 2 * list.size() > few)))
      return;
    List swapped;
    if (swaps)
      swapped.append(list);
    for (int i = 0, operand = 0; i < op.arity && operand <= maxPathOperand;
         ++i) {
      if (op[i].sort == Sort::Clause)
        continue;
      add(list, op[i], path | (operand + 1) << 3 * depth, depth + 1);
      if (swaps)
        add(swapped, op[i], path | (2 - operand) << 3 * depth, depth + 1);
      ++operand;
    }
    list.append(swapped);
  }

  Rows rows;
  bool hasWrappers;
};

} // namespace dagmatch::detail
