// A pattern or replacement as plain data. Each expression type has one static
// `Syntax`, so checks, printing and dispatch are ordinary functions over a tree
// and not recursion over types.
#pragma once

#include "dagmatch/detail/support/refusal.hpp"
#include "dagmatch/detail/syntax/kind.hpp"
#include "dagmatch/support/number.hpp"

namespace mlir {
class Attribute;
class OperationName;
class Type;
class TypeID;
} // namespace mlir

namespace dagmatch::detail {

/// What kind of thing a pattern is matched against.
enum class Sort : unsigned char {
  Any,
  Value,
  Op,
  /// An op too; among the arguments of an op pattern, it is not an operand.
  Clause,
  Values,
  Attribute,
  Type,
  Constant,
  Region,
  Block,
  /// Numbers and values in one list, as the offsets of a slice are.
  Mixed,
};

/// Whether a pattern of sort `pattern` may stand where a `slot` is offered.
constexpr bool fits(Sort slot, Sort pattern) {
  if (slot == pattern || slot == Sort::Any || pattern == Sort::Any)
    return true;
  if (slot == Sort::Value || slot == Sort::Op)
    return pattern == Sort::Value || pattern == Sort::Op ||
           pattern == Sort::Clause || pattern == Sort::Constant;
  return (slot == Sort::Attribute && pattern == Sort::Constant) ||
         (slot == Sort::Region && pattern == Sort::Block);
}

enum Flag : unsigned {
  ByClass = 1U << 0,
  ByName = 1U << 1,
  ByMeaning = 1U << 2,
  Commutative = 1U << 3,
  InOrder = 1U << 4,
  Pure = 1U << 5,
  /// Each result element depends on the same element of each operand.
  PerElement = 1U << 6,
  /// A comparison that `NodeInfo::detail` names with its operands swapped.
  Mirrored = 1U << 7,
  /// Operands come in ODS groups, one pattern for each.
  Segmented = 1U << 8,
  /// `NodeInfo::text` is resolved when the pattern is bound.
  InternsName = 1U << 9,
  NamesAttribute = 1U << 10,
  SelectsResult = 1U << 11,
  SelectsRegion = 1U << 12,
  /// It holds a user's code or data, so equal syntax is not equal behaviour.
  Opaque = 1U << 13,
  /// Its function does not fit its arguments.
  Uncallable = 1U << 14,
  MayDecline = 1U << 15,
  /// An op that is built with known result types.
  HasResultTypes = 1U << 16,
  /// `NodeInfo::literal` is the number that it matches.
  HasLiteral = 1U << 17,
  /// A capture whose type is a test as well.
  Narrows = 1U << 18,
  /// A test that its subject is one given entity.
  Identifies = 1U << 19,
  /// A test of how many uses a value has.
  CountsUses = 1U << 20,
  /// `NodeInfo::literal` is rounded to the constant's type.
  Rounds = 1U << 21,

  // These only bear on replacements.
  /// A fold that is written between its operands, or before its only one.
  Operator = 1U << 22,
  /// A fold or a meaning that gives true or false.
  GivesTruth = 1U << 23,
  /// The op's result has the type of each operand, a select's condition aside.
  KeepsType = 1U << 24,
  /// With `DefinesName`: the name stands for each value in turn.
  Iterates = 1U << 25,
  /// It stands for a result of the root that nothing uses.
  LeavesOut = 1U << 26,
  /// A part that gives an op one region.
  GivesRegion = 1U << 27,
  /// It takes the blocks of a matched region.
  MovesRegion = 1U << 28,
  /// Its first child names its second for the others, as in `b_Let`.
  DefinesName = 1U << 29,
  /// A part that gives an op attributes whose names it does not know.
  CopiesAttributes = 1U << 30,
  /// A part that changes the IR away from the root, once the rule has fired.
  HasEpilogue = 1U << 31,
};

inline constexpr int unlimited = 1 << 20;

struct ClassFunctions;
struct Syntax;

/// What a head says about itself, whatever its children are.
struct NodeInfo {
  Kind kind = Kind::Wildcard;
  Sort sort = Sort::Any;
  /// What its children are matched against; `Any` if it is its own subject.
  Sort inner = Sort::Any;
  /// The factory, as users spell it.
  const char *label = "";
  /// The name of the op, attribute or capture, or a test's description.
  const char *text = "";
  unsigned flags = 0;
  /// Which result or region, or another number that is part of the label.
  int index = -1;
  int minOperands = 0;
  /// For `Kind::Unpack`: how many of its children match values.
  int maxOperands = unlimited;
  int minResults = 0;
  int maxResults = unlimited;
  int maxRegions = unlimited;
  int minRegions = 0;
  Key detail = 0;
  Number literal = {};
  /// The fold that a guard tests, if it has no C++ code.
  const Syntax *condition = nullptr;
  /// For `Kind::Unpack`: the meanings that its own op may have, of which a
  /// binding must have the first. With none, it may be any op.
  Key meanings[2] = {};
  /// For `Kind::Unpack`: the most ops that it lists. A mean has two.
  int maxOps = 2;
  /// The key of `text`, or of `label` if there is none.
  Key name = 0;
  /// The same for heads that behave the same.
  Key identity = 0;
  /// For `Kind::Elementwise`: converts between floats are looked through too.
  bool inAnyPrecision = false;
  /// For `Kind::AllOf`: nothing after it can make its children try again.
  bool isFinal = false;
  /// For an op by class: its id in a pattern, and its functions in a
  /// replacement.
  mlir::TypeID (*classId)() = nullptr;
  const ClassFunctions *functions = nullptr;
  /// In a skeleton: where the rule's own tree has the head that it stands for.
  int position = -1;
  /// For a flag: whether a registered op can have it under another name.
  bool (*isOpenTo)(const mlir::OperationName &) = nullptr;
};

/// Fills in the keys of `info`.
constexpr NodeInfo keyed(NodeInfo info) {
  const Key label = keyOf(info.label);
  info.name = *info.text ? keyOf(info.text) : label;
  const Number &number = info.literal;
  info.identity = mix(mix(mix(label, info.name), info.detail),
                      mix(mix(number.mantissa, number.exponent),
                          Key(info.index) << 32 | Key(info.flags) << 4 |
                              Key(number.form) << 1 | Key(number.negative)));
  return info;
}

/// What a leaf asks, for code that does not know its type. Each may be null.
struct LeafTest {
  /// Of a `Kind::Literal`, or of the capture of a class of attribute. It gives
  /// the readings with which it passes.
  unsigned (*ofAttribute)(mlir::Attribute) = nullptr;
  /// Of a test that depends on nothing but a type.
  bool (*ofType)(mlir::Type) = nullptr;
};

/// One node of a pattern or replacement.
struct Syntax {
  const NodeInfo *info = nullptr;
  const Syntax *const *children = nullptr;
  int arity = 0;
  Kind kind = Kind::Wildcard;
  Sort sort = Sort::Any;
  /// Its own flags, those of its flag clauses, and `Opaque` and `MayDecline`
  /// from anywhere below.
  unsigned flags = 0;
  /// How many children stand for one value each, and how many for a range.
  int values = 0;
  int ranges = 0;
  /// Nodes at and under it, counting each use of a shared one.
  int size = 1;
  int depth = 1;
  /// The most ops that one match of it can list.
  int ops = 0;
  /// The same for trees that are written the same.
  Key hash = 0;
  KindTraits traits = {};
  LeafTest test = {};

  constexpr const Syntax &operator[](int child) const {
    return *children[child];
  }
  constexpr const char *name() const {
    return *info->text ? info->text : info->label;
  }
  constexpr bool isLogic() const { return traits.children == ChildUse::Logic; }
  constexpr bool readsItsChildren() const {
    return traits.children == ChildUse::Arguments;
  }
  constexpr bool isOwnScope(int child) const {
    return traits.locals == Locals::All ||
           (traits.locals == Locals::First && child == 0);
  }
};

/// What child `index` of `node` is matched against, unless `node` is logic.
constexpr Sort slotOf(const Syntax &node, int index) {
  const bool isAttribute =
      node.kind == Kind::Unpack && index >= node.info->maxOperands;
  return isAttribute ? Sort::Attribute : node.info->inner;
}

/// Past this size, a tree is too costly to treat as if nothing were shared.
inline constexpr int maxWrittenOut = 320;

constexpr bool isLarge(const Syntax &node) { return node.size > maxWrittenOut; }

/// The large nodes that a walk has met, so that it enters each once.
struct MetNodes {
  constexpr bool isNew(const Syntax &node) {
    for (int i = 0; i < count; ++i)
      if (hashes[i] == node.hash)
        return false;
    if (count < capacity)
      hashes[count++] = node.hash;
    return true;
  }

  static constexpr int capacity = 256;
  Key hashes[capacity] = {};
  int count = 0;
};

/// Whether `holds` for `node` or anything under it.
constexpr bool anyNode(const Syntax &node, auto holds,
                       MetNodes *met = nullptr) {
  if (isLarge(node) && !met) {
    MetNodes none;
    return anyNode(node, holds, &none);
  }
  if (isLarge(node) && !met->isNew(node))
    return false;
  for (int i = 0; i < node.arity; ++i)
    if (anyNode(node[i], holds, met))
      return true;
  return holds(node);
}

/// The node that is `position` places after `root` in pre-order.
constexpr const Syntax &nodeAt(const Syntax &root, int position) {
  if (position-- == 0)
    return root;
  int child = 0;
  while (position >= root[child].size)
    position -= root[child++].size;
  return nodeAt(root[child], position);
}

/// The position in pre-order of the first node with this head, or -1.
constexpr int positionOf(Key head, const Syntax &root) {
  if (root.info->identity == head)
    return 0;
  for (int i = 0, before = 1; i < root.arity; before += root[i++].size)
    if (const int position = positionOf(head, root[i]); position >= 0)
      return before + position;
  return -1;
}

/// Derives all that a node's children decide about it.
constexpr Syntax describe(const NodeInfo &info, const Syntax *const *children,
                          int arity, LeafTest test = {}) {
  Syntax node{&info, children, arity, info.kind, info.sort, info.flags};
  node.test = test;
  node.hash = info.identity;
  node.traits = traitsOf(info.kind);
  for (int i = 0; i < arity; ++i) {
    const Syntax &child = *children[i];
    node.hash = mix(node.hash, child.hash);
    // Saturating, since sharing can make the count exponential.
    node.size += node.size < unlimited ? child.size : 0;
    if (info.kind == Kind::AnyOf)
      node.ops = child.ops < node.ops ? node.ops : child.ops;
    else if (node.ops < unlimited)
      node.ops += child.ops;
    node.depth = child.depth < node.depth ? node.depth : child.depth + 1;
    node.flags |= child.flags & (Opaque | MayDecline);
    if (child.sort == Sort::Values)
      ++node.ranges;
    else if (child.sort != Sort::Clause)
      ++node.values;
    else if (child.kind == Kind::Wildcard || child.kind == Kind::BuildPart)
      node.flags |= child.info->flags & ~(NamesAttribute | InternsName);
    if (node.isLogic() &&
        (node.sort == Sort::Any || !fits(node.sort, child.sort)))
      node.sort = child.sort;
  }
  if (node.traits.listsOp || info.sort == Sort::Constant)
    ++node.ops;
  // A tree has one op fewer than it has factors.
  if (info.kind == Kind::Regroup)
    node.ops += arity - 2;
  if (info.kind == Kind::Unpack)
    node.ops += info.maxOps - 1;
  return node;
}

} // namespace dagmatch::detail
