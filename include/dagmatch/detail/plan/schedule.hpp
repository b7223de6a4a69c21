// Where each child of a node sits, and in which order the children run.
#pragma once

#include "dagmatch/detail/plan/summary.hpp"

namespace dagmatch::detail {

/// Whether broadcasts are looked through under `node`.
constexpr bool startsFormula(const Syntax &node) {
  return node.kind == Kind::Elementwise || node.kind == Kind::Spread;
}

/// Whether `node` captures or identifies anything whose elements have an order.
constexpr bool namesElements(const Syntax &node) {
  if (node.kind == Kind::Capture)
    return node.sort != Sort::Constant || !(node.flags & Narrows);
  if (node.readsItsChildren())
    return node.flags & Identifies;
  const Sort inner = node.info->inner;
  if (inner == Sort::Attribute || inner == Sort::Type)
    return false;
  for (int i = 0; i < node.arity; ++i)
    if (namesElements(node[i]))
      return true;
  return false;
}

/// Whether `node`, if offered an `AlignedValue`, names elements in a place
/// that the alignment does not reach.
constexpr bool losesAlignment(const Syntax &node) {
  if (node.kind == Kind::Capture)
    return node.sort == Sort::Op;
  if (node.isLogic() || startsFormula(node) || node.kind == Kind::Unpack)
    return false;
  if (node.kind != Kind::Op)
    return namesElements(node);
  for (int i = 0; i < node.arity; ++i)
    if ((node[i].sort == Sort::Clause || node[i].sort == Sort::Values) &&
        namesElements(node[i]))
      return true;
  return false;
}

constexpr bool onlyCountsUses(const Syntax &node) {
  if (!node.isLogic())
    return node.info->flags & CountsUses;
  for (int i = 0; i < node.arity; ++i)
    if (!onlyCountsUses(node[i]))
      return false;
  return true;
}

/// Adds the steps of the children of step `index`, in the order written.
constexpr void placeChildren(PlanRef plan, int index) {
  Step &step = plan.step[index];
  const Syntax &node = *step.syntax;
  const bool lists = node.traits.children == ChildUse::Listed;
  const bool segmented =
      (node.flags & Segmented) && node.values + node.ranges == node.info->index;
  const bool passesAlignment =
      (step.broadcasts.aligned &&
       (node.isLogic() || (node.flags & PerElement))) ||
      (startsFormula(node) && plan.layout.tracksAlignment);
  step.place.firstChild = plan.layout.steps;
  for (int i = 0, position = 0; i < node.arity; ++i) {
    Step &child = plan.step[plan.layout.steps++];
    child.syntax = &node[i];
    child.kind = node[i].kind;
    child.place.parent = index;
    child.place.turn = i;
    child.place.position = position;
    child.place.slot = node.isLogic() ? step.place.slot : slotOf(node, i);
    if (lists && node[i].sort == Sort::Clause) {
      child.place.slot = Sort::Op;
    } else if (lists && node[i].sort == Sort::Values) {
      child.place.slot = Sort::Values;
      position = segmented ? position + 1 : position - node.values;
    } else {
      ++position;
    }
    child.place.testsTreeOp = node.kind == Kind::Regroup
                                  ? i == 0
                                  : step.place.testsTreeOp && node.isLogic() &&
                                        node.kind != Kind::Unless;
    child.place.skippedAtTreeTop =
        child.place.testsTreeOp && onlyCountsUses(node[i]);
    child.broadcasts.aligned =
        passesAlignment && child.place.slot == Sort::Value;
    child.broadcasts.needsDirect =
        child.broadcasts.aligned && losesAlignment(node[i]);
    child.broadcasts.tiesElements =
        startsFormula(node) ||
        (step.broadcasts.tiesElements && child.place.slot == Sort::Value &&
         (node.isLogic() || (node.flags & PerElement)));
  }
}

/// Lower runs sooner. Names are bound by the children that have no choice in
/// it, so that the others only test and need no retry. Then come cheap and
/// selective tests: ties, op kinds, constants, attributes, users' code.
constexpr int costOf(const Syntax &node, const Summary &summary, Mask bound,
                     Mask boundBySiblings) {
  int rank = 0;
  if (summary.reads & boundBySiblings & ~summary.binds & ~bound)
    rank = 5;
  else if (summary.chooses && (summary.mayBind & ~bound))
    rank = 4;
  else if (node.kind == Kind::Test && (node.flags & Opaque))
    rank = 3;
  else if (node.sort == Sort::Clause)
    rank = 2;
  else if (node.sort == Sort::Constant)
    rank = 1;
  return rank * 2 * maxNodes + std::min(node.size, maxNodes);
}

/// A large pattern is mostly alternatives, and nearly always misses. Its
/// largest part tells that soonest, and the others then have little to choose.
/// Only a tie goes before it.
constexpr int costInLarge(const Syntax &node, const Summary &summary,
                          Mask bound, Mask boundBySiblings) {
  if (summary.reads & boundBySiblings & ~summary.binds & ~bound)
    return unlimited - 1;
  if (node.kind == Kind::Capture && !(summary.mentions & ~bound))
    return 0;
  return unlimited - 2 - std::min(node.size, unlimited / 2);
}

/// Moves the cheapest child that has not run to this `turn`, and returns it.
constexpr int scheduleNext(Step *children, const Syntax &node, int turn,
                           Summaries &summaries, Mask bound, bool inLarge) {
  // Logic keeps its order, so that a guard may rely on what comes before it.
  if (node.isLogic() || node.isOwnScope(turn) || turn + 1 == node.arity)
    return children[turn].place.turn;
  int best = turn, lowest = unlimited;
  for (int i = turn; i < node.arity; ++i) {
    const Syntax &child = node[children[i].place.turn];
    Mask siblings = 0;
    for (int j = 0; j < node.arity && summaries[child].reads; ++j)
      siblings |= j == children[i].place.turn ? 0 : summaries[node[j]].mayBind;
    const int cost = (inLarge ? costInLarge : costOf)(child, summaries[child],
                                                      bound, siblings);
    if (cost < lowest) {
      best = i;
      lowest = cost;
    }
  }
  const int chosen = children[best].place.turn;
  for (; best > turn; --best)
    children[best].place.turn = children[best - 1].place.turn;
  return children[turn].place.turn = chosen;
}

} // namespace dagmatch::detail
