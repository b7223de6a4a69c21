// What a binding says about an op pattern, and from that, whether its operand
// order must be searched for.
#pragma once

#include "dagmatch/detail/plan/plan.hpp"
#include "dagmatch/pattern/binding.hpp"

namespace dagmatch::detail {

struct OpFacts {
  bool listed = false;
  bool commutative = false;
  /// The readings that some row of its meaning demands.
  unsigned forms = 0;
};

constexpr OpFacts factsOf(const Syntax &op, Rows rows) {
  OpFacts facts{.commutative = (op.flags & Commutative) != 0};
  if (op.flags & ByClass)
    return facts;
  for (const Row &row : rows) {
    if (op.flags & ByMeaning ? !spells(row, op) : row.opKey != op.info->name)
      continue;
    facts.listed = true;
    if (op.flags & ByMeaning)
      facts.forms |= row.signedness == Signedness::Signed     ? AsSigned
                     : row.signedness == Signedness::Unsigned ? AsUnsigned
                                                              : 0U;
    else if (!row.conditional && (row.meaning->flags & Commutative))
      facts.commutative = true;
  }
  return facts;
}

/// Its second operand is the shape of its result.
constexpr bool isDynamicWrapper(Key meaning) {
  return meaning == DynamicBroadcast::info.name ||
         meaning == DynamicReshape::info.name;
}

constexpr bool isShapeWrapper(Key meaning) {
  return meaning == m_Broadcast.info.name || meaning == m_Reshape.info.name ||
         meaning == m_Transpose.info.name || meaning == m_Identity.info.name ||
         meaning == m_BroadcastInDim.info.name || isDynamicWrapper(meaning);
}

constexpr bool hasShapeWrappers(Rows rows) {
  for (const Row &row : rows)
    if (isShapeWrapper(row.meaningKey))
      return true;
  return false;
}

constexpr bool isWrapper(Key meaning) {
  return isShapeWrapper(meaning) || meaning == m_Convert.info.name;
}

/// Whether the op pattern could match an op whose name has this key.
constexpr bool admits(const Syntax &op, Key name, Rows rows) {
  if (!(op.flags & ByMeaning))
    return op.info->name == name;
  for (const Row &row : rows)
    if (row.opKey == name && spells(row, op))
      return true;
  return false;
}

/// Whether the name of an op is enough to tell a match of the op pattern `op`
/// from any match of `other`.
constexpr bool standsApart(const Syntax &op, const Syntax &other, Rows rows) {
  const bool otherIsOp = other.kind == Kind::Op;
  // A constant op has no operands.
  if (op.kind != Kind::Op ||
      !(otherIsOp ||
        (other.sort == Sort::Constant && !other.isLogic() && op.values > 0)))
    return false;
  if (otherIsOp && !(other.flags & ByMeaning) &&
      admits(op, other.info->name, rows))
    return false;
  for (const Row &row : rows) {
    // A wrapper may hide any op.
    if (isWrapper(row.meaningKey) &&
        (admits(op, row.opKey, rows) ||
         (otherIsOp && admits(other, row.opKey, rows))))
      return false;
    if (otherIsOp && (other.flags & ByMeaning) && spells(row, other) &&
        admits(op, row.opKey, rows))
      return false;
  }
  return true;
}

/// Whether the name of one op tells which of the alternatives, if any, matches.
constexpr bool areApart(const Syntax &anyOf, Rows rows) {
  for (int i = 0; i < anyOf.arity; ++i)
    for (int j = 0; j < i; ++j)
      if (!standsApart(principal(anyOf[i]), principal(anyOf[j]), rows))
        return false;
  return true;
}

constexpr Ordering orderingOf(const Syntax &op, OpFacts facts, Rows rows) {
  if (!facts.commutative || (op.flags & (InOrder | Segmented)) || op.ranges ||
      op.values < 2)
    return {};
  int first = -1, last = -1;
  bool alike = !(op.flags & Opaque);
  for (int i = 0; i < op.arity; ++i) {
    if (op[i].sort == Sort::Clause)
      continue;
    first = first < 0 ? i : first;
    last = i;
    alike &= op[i].hash == op[first].hash;
  }
  if (alike)
    return {};
  if (op.values == 2) {
    const Syntax &left = principal(op[first]), &right = principal(op[last]);
    if (standsApart(left, right, rows))
      return {Order::Peek, first};
    if (standsApart(right, left, rows))
      return {Order::Peek, last};
  }
  return {Order::Search};
}

} // namespace dagmatch::detail
