// Owns nodes. Equal ones are one node, so two programs that compute the same
// in the same way are seen to agree with no evaluation and no search.
#pragma once

#include "dagmatch/detail/check/terms/term_node.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>

#include <deque>
#include <map>

namespace dagmatch::check::detail {

/// All that `roots` depend on, and they themselves, operands first.
inline std::vector<Node *> nodesUnder(llvm::ArrayRef<Node *> roots) {
  std::vector<Node *> nodes;
  llvm::DenseSet<Node *> seen;
  for (Node *root : roots)
    if (seen.insert(root).second)
      nodes.push_back(root);
  for (std::size_t next = 0; next < nodes.size(); ++next)
    for (Node *operand : nodes[next]->inputs())
      if (seen.insert(operand).second)
        nodes.push_back(operand);
  llvm::sort(nodes, [](Node *a, Node *b) { return a->id < b->id; });
  return nodes;
}

/// Equal for nodes that compute the same in the same way, in any graph.
inline std::string fingerprintOf(llvm::ArrayRef<Node *> roots) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::DenseMap<const Node *, std::size_t> places;
  for (const Node *node : nodesUnder(roots)) {
    places.try_emplace(node, places.size());
    stream << int(node->primitive) << ' ' << int(node->rounding) << ' '
           << node->width() << ' ' << node->format << ' ';
    for (const Node *operand : node->inputs())
      stream << places[operand] << ' ';
    if (node->primitive == Primitive::Constant)
      stream << node->bits;
    stream << (node->function ? node->function->key : "") << '\n';
  }
  for (const Node *root : roots)
    stream << places[root] << ' ';
  return text;
}

class Graph {
public:
  /// The node that computes what `wanted` describes.
  Node *add(Node wanted) {
    using enum Primitive;
    Node *&a = wanted.operands[0], *&b = wanted.operands[1];
    // Signs cancel exactly, which takes a solver minutes to see.
    if ((wanted.primitive == FMul || wanted.primitive == FDiv) &&
        a->primitive == FNeg && b->primitive == FNeg)
      std::tie(a, b) = std::pair(a->operands[0], b->operands[0]);
    if (commutes(wanted.primitive) &&
        std::pair(isConstant(b), b->id) < std::pair(isConstant(a), a->id))
      std::swap(a, b);
    if (Node *simpler = simplify(wanted))
      return simpler;
    if (wanted.primitive == Variable || wanted.primitive == Choice)
      return append(wanted);
    if (a && llvm::all_of(wanted.inputs(), isConstant))
      return constant(compute(wanted), wanted.format);

    llvm::FoldingSetNodeID key;
    wanted.Profile(key);
    void *position = nullptr;
    if (Node *known = unique.FindNodeOrInsertPos(key, position))
      return known;
    unique.InsertNode(append(wanted), position);
    return &nodes.back();
  }

  Node *constant(llvm::APInt bits, const llvm::fltSemantics *format = nullptr) {
    Node node;
    node.bits = std::move(bits);
    node.format = format;
    return add(node);
  }

  /// The function that `key` stands for, which the first call decides.
  const Function *function(const std::string &key, Function definition) {
    definition.key = key;
    return &functions.try_emplace(key, std::move(definition)).first->second;
  }

  /// `root`, with each key of `replaced` under it replaced by its value.
  Node *substitute(Node *root, llvm::DenseMap<Node *, Node *> replaced) {
    for (Node *node : nodesUnder(root)) {
      Node copy = *node;
      copy.SetNextInBucket(nullptr);
      for (Node *&operand : copy.operands)
        operand = replaced.lookup(operand);
      replaced.try_emplace(node, copy.inputs() == node->inputs() ||
                                         replaced.contains(node)
                                     ? node
                                     : add(copy));
    }
    return replaced[root];
  }

  static bool isConstant(const Node *node) {
    return node->primitive == Primitive::Constant;
  }

  /// How often it was given a function such as `sin`, also of a constant.
  std::size_t approximations = 0;

private:
  static bool commutes(Primitive primitive) {
    using enum Primitive;
    return llvm::is_contained(
        {Add, Mul, And, Or, Xor, Equal, FAdd, FMul, FEqual, FSame}, primitive);
  }

  /// Every proof trusts these, so they are few: those that drop the poison and
  /// the undefined behaviour of programs that have none.
  Node *simplify(const Node &node) {
    using enum Primitive;
    const auto [a, b, c] = node.operands;
    const bool isZero = b && isConstant(b) && b->bits.isZero();
    const bool isOnes = b && isConstant(b) && b->bits.isAllOnes();
    switch (node.primitive) {
    case And:
      return isZero ? b : isOnes || a == b ? a : nullptr;
    case Or:
      return isOnes ? b : isZero || a == b ? a : nullptr;
    case Equal:
    case FSame:
      return a == b ? constant(llvm::APInt(1, 1)) : nullptr;
    case Select:
      return b == c ? b : !isConstant(a) ? nullptr : a->bits.isOne() ? b : c;
    case Choice:
      return isConstant(a) && a->bits.isZero() ? a : nullptr;
    case ToBits:
      return a->primitive == FromBits ? a->operands[0] : nullptr;
    default:
      return nullptr;
    }
  }

  Node *append(const Node &node) {
    nodes.push_back(node);
    nodes.back().id = nodes.size();
    return &nodes.back();
  }

  std::deque<Node> nodes;
  llvm::FoldingSet<Node> unique;
  std::map<std::string, Function> functions;
};

} // namespace dagmatch::check::detail
