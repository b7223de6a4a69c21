// What a pattern demands of the IR near its root, for the decision tree.
#pragma once

#include "dagmatch/detail/dispatch/leaf_tests.hpp"
#include "dagmatch/pattern/types.hpp"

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

/// What a demand is about, of the op or value at its path.
enum class Aspect : unsigned char {
  OpName,
  Constant,
  Attribute,
  Type,
  ElementType
};

struct Demand {
  Path path = 0;
  Aspect aspect = Aspect::OpName;
  /// The op pattern, or the leaf that must pass.
  const Syntax *test = nullptr;
  /// For `Aspect::Attribute`: the `m_Attr`.
  const Syntax *attribute = nullptr;
};

/// One way for a rule to match: one operand order, and one of each set of
/// alternatives. Leaving a demand out is always safe, since the rule's own code
/// decides.
struct Case {
  static constexpr int capacity = 16;

  const BoundRule *rule = nullptr;
  int size = 0;
  Demand all[capacity] = {};

  llvm::ArrayRef<Demand> demands() const { return {all, all + size}; }

  const Syntax *opAt(Path path) const {
    for (const Demand &demand : demands())
      if (demand.path == path && demand.aspect == Aspect::OpName)
        return demand.test;
    return nullptr;
  }
};

using Cases = llvm::SmallVector<const Case *, 0>;

/// Lists the cases of a pattern, as far as they stay few.
class CaseLister {
public:
  using List = llvm::SmallVector<Case, 0>;

  DAGMATCH_COLD static List casesOf(const BoundRule &rule) {
    List list(1);
    list.front().rule = &rule;
    CaseLister(rule.rows).add(list, *rule.code->info->pattern, {}, 0);
    return list;
  }

private:
  static constexpr std::size_t few = 16;

  explicit CaseLister(Rows rows)
      : rows(rows), hasWrappers(hasShapeWrappers(rows)) {}

  static void addToEach(List &list, const Demand &demand) {
    for (Case &each : list)
      if (each.size < Case::capacity)
        each.all[each.size++] = demand;
  }

  /// Adds to each of `list` what `node` demands of the subject `at`, whose path
  /// is `depth` steps long.
  DAGMATCH_COLD void add(List &list, const Syntax &node, Demand at,
                         int depth) const {
    const bool isOperand = at.aspect == Aspect::OpName;
    at.test = &node;
    if (node.kind == Kind::Op) {
      addOp(list, node, at.path, depth);
    } else if (canBeSifted(node)) {
      at.aspect = isOperand ? Aspect::Constant : at.aspect;
      addToEach(list, at);
    } else if (node.kind == Kind::AllOf || node.kind == Kind::Exclusive ||
               stepsToAspect(node, at)) {
      for (int i = 0; i < node.arity; ++i)
        add(list, node[i], at, depth);
    } else if (node.kind == Kind::Elementwise && !hasWrappers) {
      add(list, node[0], at, depth);
    } else if (node.kind == Kind::Regroup ||
               (node.kind == Kind::Elementwise && at.path == 0)) {
      // Only the op at the top has a fixed place.
      add(list, node[0], at, maxPathSteps);
    } else if (node.kind == Kind::AnyOf &&
               ((at.path == 0 && isOperand && node.sort != Sort::Clause) ||
                list.size() * node.arity <= few)) {
      List all;
      for (int i = 0; i < node.arity; ++i) {
        List alternative = list;
        add(alternative, node[i], at, depth);
        all.append(alternative);
      }
      list = all;
    }
  }

  /// Moves `at` on if `node` is `m_Attr`, `ofType` or `m_ElementType`.
  static bool stepsToAspect(const Syntax &node, Demand &at) {
    if (node.kind != Kind::Project)
      return false;
    if (node.info->inner == Sort::Attribute &&
        (node.info->flags & NamesAttribute)) {
      at.aspect = Aspect::Attribute;
      at.attribute = &node;
    } else if (node.info->identity == TypeOfHead::info.identity) {
      at.aspect = Aspect::Type;
    } else if (node.info->name == keyOf("m_ElementType") &&
               at.aspect == Aspect::Type) {
      at.aspect = Aspect::ElementType;
    } else {
      return false;
    }
    return true;
  }

  DAGMATCH_COLD void addOp(List &list, const Syntax &op, Path path,
                           int depth) const {
    addToEach(list, {path, Aspect::OpName, &op});
    for (int i = 0; i < op.arity; ++i)
      if (op[i].sort == Sort::Clause)
        add(list, op[i], {path}, depth);
    const auto demandsSomething = [&](const Syntax &node) {
      return &node != &op && (node.kind == Kind::Op || canBeSifted(node));
    };
    const bool swaps = !(op.flags & InOrder) &&
                       ((op.flags & Mirrored) || factsOf(op, rows).commutative);
    if (depth == maxPathSteps || op.ranges || (op.flags & Segmented) ||
        !anyNode(op, demandsSomething) ||
        (swaps && (op.values != 2 || 2 * list.size() > few)))
      return;
    List swapped = swaps ? list : List();
    for (int i = 0, operand = 0; i < op.arity && operand <= maxPathOperand;
         ++i) {
      if (op[i].sort == Sort::Clause)
        continue;
      add(list, op[i], {path | (operand + 1) << 3 * depth}, depth + 1);
      if (swaps)
        add(swapped, op[i], {path | (2 - operand) << 3 * depth}, depth + 1);
      ++operand;
    }
    list.append(swapped);
  }

  Rows rows;
  bool hasWrappers;
};

} // namespace dagmatch::detail
