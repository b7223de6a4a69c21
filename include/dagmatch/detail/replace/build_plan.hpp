// What the types of a rule already say about its replacement: which ops to look
// up when it is bound, and which checks it can do without.
#pragma once

#include "dagmatch/detail/plan/skeleton.hpp"
#include "dagmatch/detail/replace/prototype.hpp"
#include "dagmatch/pattern/binding.hpp"
#include "dagmatch/replace/builder.hpp"

namespace dagmatch::detail {

/// Where a value that a replacement uses may be defined.
enum class Reach : unsigned char {
  /// Above the root, along operands. It dominates the root.
  Operands,
  /// Also inside a region. It dominates the root if that region holds it.
  Regions,
  /// Anywhere, as among the users of a value.
  Anywhere,
};

constexpr Reach reachOf(const Syntax &pattern, const Syntax &replacement) {
  const auto leavesOperands = [](const Syntax &node) {
    const bool steps = node.kind == Kind::Project || node.kind == Kind::Some ||
                       node.kind == Kind::Every;
    // Another root, a successor, or wherever a user's step leads.
    if (node.kind == Kind::Beside ||
        (steps &&
         (node.info->inner == Sort::Block || (node.info->flags & Opaque))))
      return true;
    // To a user, a parent or a symbol. The cursors of blocks start at a block.
    return steps && node.info->inner == Sort::Op &&
           node.info->sort != Sort::Block &&
           !(node.kind == Kind::Project && node.info->sort == Sort::Value);
  };
  const auto entersRegion = [](const Syntax &node) {
    return node.info->inner == Sort::Region;
  };
  const auto computesValues = [](const Syntax &node) {
    return node.kind == Kind::Function && (node.info->flags & Opaque) &&
           givesValues(node);
  };
  // C++ code may have had a value from anywhere when the rule was made.
  const auto isGivenValue = [&](const Syntax &node) {
    return computesValues(node) && node.arity == 0;
  };
  if (anyNode(pattern, leavesOperands) || anyNode(replacement, isGivenValue))
    return Reach::Anywhere;
  return anyNode(pattern, entersRegion) || anyNode(replacement, computesValues)
             ? Reach::Regions
             : Reach::Operands;
}

/// How many nodes of `tree` are written as `node` is.
constexpr int occurrences(const Syntax &node, const Syntax &tree) {
  int count = tree.hash == node.hash;
  for (int i = 0; i < tree.arity; ++i)
    count += occurrences(node, tree[i]);
  return count;
}

/// Whether `holds` for an op pattern that may match another op than the root.
constexpr bool anyInnerOp(const Syntax &node, auto holds) {
  const bool isTop = node.isLogic() || node.traits.qualifies;
  const auto isSuchAnOp = [&](const Syntax &inner) {
    return inner.kind == Kind::Op && holds(inner);
  };
  for (int i = 0; i < node.arity; ++i)
    if (isTop ? anyInnerOp(node[i], holds) : anyNode(node[i], isSuchAnOp))
      return true;
  return false;
}

struct Safeguards {
  Reach reach = Reach::Operands;
  /// It builds ops, and one of them might stand in for a matched op's effect.
  bool effects = false;
  /// It builds ops from what lies behind a producer.
  bool cycles = false;
  /// A builder of an op that may have effects stands twice.
  bool repeats = false;
  bool moves = false;
};

constexpr Safeguards safeguardsOf(const Syntax &pattern,
                                  const Syntax &replacement, Rows rows) {
  const auto mayHaveEffects = [&](const Syntax &op) {
    for (const Row &row : rows)
      if (row.opKey == op.info->name && !row.conditional)
        return false;
    return !(op.flags & (ByMeaning | Pure));
  };
  const auto isCode = [](const Syntax &node) {
    return node.kind == Kind::Function && (node.info->flags & Opaque) &&
           node.arity > 0 && givesValues(node);
  };
  const auto buildsEffects = [&](const Syntax &node) {
    return isCode(node) || (node.kind == Kind::BuildOp && mayHaveEffects(node));
  };
  const auto builds = [&](const Syntax &node) {
    return isCode(node) || node.kind == Kind::BuildOp ||
           node.kind == Kind::BuildUpdate;
  };
  const auto isRepeated = [&](const Syntax &node) {
    return buildsEffects(node) && occurrences(node, replacement) > 1;
  };
  const auto isOpCapture = [](const Syntax &node) {
    return node.kind == Kind::Capture && node.sort == Sort::Op;
  };
  const auto hasOperands = [](const Syntax &op) {
    return op.info->maxOperands > 0;
  };
  const auto moves = [](const Syntax &node) {
    return (node.info->flags & MovesRegion) != 0;
  };
  return {
      .reach = reachOf(pattern, replacement),
      .effects = anyNode(replacement, buildsEffects) &&
                 (anyInnerOp(pattern, mayHaveEffects) ||
                  anyNode(replacement, isOpCapture)),
      .cycles =
          anyNode(replacement, builds) && anyInnerOp(pattern, hasOperands),
      .repeats = anyNode(replacement, isRepeated),
      .moves = anyNode(replacement, moves),
  };
}

/// Whether a fold at or under `node` stands for a value, and so for an op.
constexpr bool buildsConstant(const Syntax &node) {
  if (node.kind == Kind::Fold)
    return true;
  for (int i = 0; i < node.arity; ++i) {
    const bool takesValues =
        node.info->inner == Sort::Value || node.info->inner == Sort::Block ||
        node.info->inner == Sort::Constant || isSequence(node) ||
        (node.info->flags & MovesRegion) ||
        ((node.info->flags & DefinesName) &&
         node.info->detail != keyOf("test"));
    if (node[i].kind == Kind::Fold ? takesValues : buildsConstant(node[i]))
      return true;
  }
  return false;
}

/// Whether `holds` for some row that spells `meaning`.
constexpr bool anyRowOf(Rows rows, Key meaning, auto Row::*holds) {
  for (const Row &row : rows)
    if (row.meaningKey == meaning && row.*holds)
      return true;
  return false;
}

/// Whether it builds a constant, if only as an extra operand.
constexpr bool needsConstants(const Syntax &replacement, Rows rows) {
  return buildsConstant(replacement) ||
         anyNode(replacement, [rows](const Syntax &node) {
           return (node.info->flags & ByMeaning) &&
                  anyRowOf(rows, node.info->name, &Row::extraOperands);
         });
}

constexpr int buildableRows(Rows rows, Key meaning) {
  int count = 0;
  for (const Row &row : rows)
    count += row.meaningKey == meaning && row.isBuildable;
  return count;
}

/// At most how many ops must be looked up for `node`, constants aside.
constexpr int prototypesFor(const Syntax &node, Rows rows) {
  int count = node.info->flags & ByMeaning
                  ? buildableRows(rows, node.info->name)
                  : node.kind == Kind::BuildOp;
  for (int i = 0; i < node.arity; ++i)
    count += prototypesFor(node[i], rows);
  return count;
}

template <int Size>
struct ReplacementPlan {
  constexpr ReplacementPlan(const Syntax &replacement, Rows rows) {
    add(replacement, rows);
    if (needsConstants(replacement, rows))
      addRows(m_ConstantOp.info, rows);
  }

  /// The place of the prototype for the op with this key, or of the first for
  /// the meaning.
  constexpr int prototypeOf(Key op) const {
    int index = 0;
    while (index < prototypes && prototype[index].key != op)
      ++index;
    return index;
  }

  /// The place of the value of the `b_Let` with this key; `names` if none.
  constexpr int nameOf(Key key) const {
    int index = 0;
    while (index < names && name[index] != key)
      ++index;
    return index;
  }

  int prototypes = 0;
  PrototypeSpec prototype[Size];
  int names = 0;
  Key name[Size] = {};

private:
  constexpr void addRows(const NodeInfo &info, Rows rows) {
    const Key meaning = info.name;
    if (prototypeOf(meaning) == prototypes)
      for (const Row &row : rows)
        if (row.meaningKey == meaning && row.isBuildable)
          prototype[prototypes++] = {row.op, meaning, &info, &row};
  }

  constexpr void add(const Syntax &node, Rows rows) {
    const NodeInfo &info = *node.info;
    if (info.flags & ByMeaning)
      addRows(info, rows);
    else if (node.kind == Kind::BuildOp &&
             prototypeOf(info.identity) == prototypes)
      prototype[prototypes++] = {info.text, info.identity, &info};
    for (int i = 0; i < namesDefinedBy(node); ++i)
      if (nameOf(node[i].info->name) == names)
        name[names++] = node[i].info->name;
    for (int i = 0; i < node.arity; ++i)
      add(node[i], rows);
  }
};

/// Replacements that are written the same share one plan.
template <class Expression, class Binding>
inline constexpr ReplacementPlan<
    Expression::syntax.size + prototypesFor(Expression::syntax, Binding::rows) +
    (needsConstants(Expression::syntax, Binding::rows)
         ? buildableRows(Binding::rows, m_ConstantOp.info.name)
         : 0)>
    planOf(Expression::syntax, Binding::rows);

/// Parts, folds and segments are compiled for one op.
constexpr bool needsToKnowItsOp(const Syntax &node) {
  return node.kind == Kind::BuildPart || node.kind == Kind::Fold ||
         (node.flags & (Segmented | ByMeaning | Opaque));
}

/// What is compiled for the replacement `E`. Their plans list the same ops.
template <class E>
using SkeletonOf = typename Skeleton<
    E,
    std::conditional_t<E::stateless && E::syntax.size <= maxSkeletonSize &&
                           !anyNode(E::syntax, needsToKnowItsOp),
                       E, void>,
    NoBinding>::Type;

} // namespace dagmatch::detail
