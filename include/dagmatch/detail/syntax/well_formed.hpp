// The faults that one node shows by itself. They are refused at the line that
// writes the node; faults of a whole pattern are found in plan/.
#pragma once

#include "dagmatch/detail/syntax/syntax.hpp"

namespace dagmatch::detail {

/// The node that a logic node is chiefly about: `p` in `p.as(x).where(f)`.
constexpr const Syntax &principal(const Syntax &node) {
  return node.traits.qualifies && node.arity > 0 ? principal(node[0]) : node;
}

constexpr Finding checkOperands(const Syntax &op) {
  const NodeInfo &info = *op.info;
  if ((op.flags & ByName) && !isOpName(info.text))
    return {Fault::MalformedOpName, info.text};
  const int count = op.values + op.ranges;
  bool countFits = op.ranges ? op.values <= info.maxOperands
                             : op.values >= info.minOperands &&
                                   op.values <= info.maxOperands;
  if (op.flags & Segmented)
    countFits = count == info.index || (count == 1 && op.ranges == 1);
  else if (op.ranges > 1 && op.kind != Kind::BuildOp)
    return {Fault::TwoRanges, op.name()};
  // A pattern that lists no operands says nothing about them.
  if (!countFits && (count > 0 || op.kind == Kind::BuildOp))
    return {Fault::OperandCount, op.name()};
  return {};
}

constexpr Finding checkChild(const Syntax &node, int index) {
  const Syntax &child = node[index];
  const NodeInfo &info = *node.info;
  const bool reads = node.readsItsChildren();
  const bool readsOnly = child.traits.usage == Usage::Read;
  const bool takesRanges = node.traits.children == ChildUse::Listed;
  const Sort slot = node.isLogic() ? node.sort : slotOf(node, index);
  const bool sortFits =
      reads ? readsOnly || child.kind == Kind::Capture
            : !readsOnly && (fits(slot, child.sort) ||
                             (takesRanges && child.sort == Sort::Values));
  if (!sortFits || (node.kind == Kind::List && child.sort == Sort::Clause))
    return {Fault::WrongSort, principal(child).name()};
  const NodeInfo &inner = *principal(child).info;
  if ((info.flags & SelectsResult) && info.index >= inner.maxResults)
    return {Fault::ResultIndex, principal(child).name()};
  const Syntax &owner = principal(node);
  if ((inner.flags & SelectsRegion) && inner.index >= owner.info->maxRegions)
    return {Fault::RegionIndex, owner.name()};
  return {};
}

constexpr Finding checkPattern(const Syntax &node) {
  for (int i = 0; i < node.arity; ++i)
    if (const Finding finding = checkChild(node, i);
        finding.fault != Fault::None)
      return finding;
  if (node.info->flags & Uncallable)
    return {Fault::GuardSignature, node.arity ? node[0].name() : node.name()};
  if (node.traits.children == ChildUse::Listed)
    return checkOperands(node);
  return {};
}

} // namespace dagmatch::detail
