// First pass of lowering: merges identical sub-patterns, numbers the captures,
// and finds what each distinct sub-pattern binds and reads.
#pragma once

#include "dagmatch/detail/plan/operand_order.hpp"

namespace dagmatch::detail {

struct Summary {
  Key hash = 0;
  bool filled = false;
  /// The captures that stand in it anywhere, that it certainly binds, that it
  /// may bind, and that it tests without binding.
  Mask mentions = 0;
  Mask binds = 0;
  Mask mayBind = 0;
  Mask reads = 0;
  /// In how many places it stands.
  int places = 0;
  /// It holds a choice point, and so should run late.
  bool chooses = false;
  /// The readings to which a match of it may hold a witness.
  unsigned forms = 0;
  /// A meaning that it needs and the binding lacks; empty if there is none.
  const char *lacks = "";
  Ordering ordering;
  int capture = -1;
  int interned = -1;
  /// Set by the second pass, outside `m_Elementwise` and inside it.
  int memo[2] = {-1, -1};
  int repeat[2] = {-1, -1};
  /// The latest of its entries among `SharedCode`'s.
  int lowered = -1;
};

constexpr bool isAnyPrecision(const Syntax &node) {
  return node.info->inAnyPrecision;
}

constexpr bool needsFrame(const Syntax &node) {
  return isAnyPrecision(node) || node.kind == Kind::Spread ||
         (node.kind == Kind::Unpack && node.sort == Sort::Value);
}

class Summaries {
public:
  /// `storage` has room for twice as many as the plan has steps.
  constexpr Summaries(const Syntax &root, Rows rows, PlanRef plan,
                      Summary *storage)
      : rows(rows), plan(plan), capacity(2 * std::min(root.size, maxNodes)),
        table(storage) {
    visit(root, false);
  }

  constexpr Summary &operator[](const Syntax &node) {
    Key slot = node.hash % capacity;
    while (table[slot].filled && table[slot].hash != node.hash)
      slot = (slot + 1) % capacity;
    return table[slot];
  }

  constexpr bool areApart(const Syntax &anyOf) const {
    return detail::areApart(anyOf, rows);
  }

  /// Adds a capture. Past the limit it is refused, and one entry is reused.
  constexpr int addCapture(CaptureInfo info, const char *culprit) {
    Layout &layout = plan.layout;
    if (layout.captures == maxCaptures) {
      layout.refuse(Fault::TooManyCaptures, culprit);
      return maxCaptures - 1;
    }
    plan.capture[layout.captures] = info;
    return layout.captures++;
  }

private:
  constexpr Summary &visit(const Syntax &node, bool onlyRead) {
    Summary &summary = (*this)[node];
    if (!summary.filled) {
      if (++distinct > maxNodes) {
        plan.layout.refuse(Fault::TooManyNodes, principal(node).name());
        return summary;
      }
      summary.filled = true;
      summary.hash = node.hash;
      describeHead(node, summary);
      for (int i = 0; i < node.arity; ++i) {
        absorb(node, i, summary, visit(node[i], node.readsItsChildren()));
        if (node.kind == Kind::Op && i > 0 && node[i].hash == node[i - 1].hash)
          countAllAsTies((*this)[node[i]].mentions);
      }
    } else {
      countTiesIn(node);
    }
    ++summary.places;
    if (node.kind == Kind::Capture) {
      ++plan.capture[summary.capture].places;
      plan.capture[summary.capture].matched |= !onlyRead;
    }
    return summary;
  }

  /// A repeated op counts once, but a repeated constraint, such as `ofType(t)`
  /// on two values, is a tie.
  constexpr void countTiesIn(const Syntax &node) {
    const bool isOp = node.kind == Kind::Op ||
                      (node.kind == Kind::Unpack && node.sort == Sort::Value);
    for (int i = 0; i < node.arity && !isOp; ++i) {
      if (node[i].kind == Kind::Capture)
        ++plan.capture[(*this)[node[i]].capture].places;
      countTiesIn(node[i]);
    }
  }

  /// In `m_Sub(p, p)`, the names in `p` are what makes the operands the same.
  constexpr void countAllAsTies(Mask captures) {
    for (; captures; captures &= captures - 1)
      ++plan.capture[std::countr_zero(captures)].places;
  }

  constexpr void describeHead(const Syntax &node, Summary &summary) {
    const NodeInfo &info = *node.info;
    Layout &layout = plan.layout;
    if (info.flags & InternsName) {
      summary.interned = layout.internedNames++;
      plan.interned[summary.interned] = {info.text, info.position};
    }
    if (node.kind == Kind::Capture) {
      int index = findCapture(plan.capture, layout.captures, info.name);
      if (index < 0)
        index = addCapture({info.text, info.name, info.identity, info.sort},
                           info.text);
      else
        layout.refuse(Fault::NameReused, info.text);
      summary.capture = index;
      summary.mentions = summary.binds = summary.mayBind = bit(index);
    } else if (node.kind == Kind::Op) {
      const OpFacts facts = factsOf(node, rows);
      if ((node.flags & ByMeaning) && !facts.listed)
        summary.lacks = info.label;
      summary.forms = facts.forms;
      layout.listsPure |= (node.flags & Pure) != 0;
      summary.ordering = orderingOf(node, facts, rows);
      summary.chooses = summary.ordering.order == Order::Search;
    } else if (node.kind == Kind::AnyOf) {
      summary.lacks = node.arity ? "" : info.label;
    } else if (node.kind == Kind::Beside) {
      summary.capture = addCapture({.sort = Sort::Op}, info.label);
      summary.binds = summary.mayBind = bit(summary.capture);
      // It must differ from each root before it.
      summary.mentions = layout.otherRoots |= summary.binds;
      summary.chooses = true;
    } else {
      if (info.meanings[0] && !hasRowFor(info.meanings[0]))
        summary.lacks = info.label;
      layout.hasFrame |= needsFrame(node);
      summary.chooses = node.traits.options == Options::Items;
    }
  }

  constexpr bool hasRowFor(Key meaning) const {
    for (const Row &row : rows)
      if (row.meaningKey == meaning)
        return true;
    return false;
  }

  constexpr void absorb(const Syntax &node, int index, Summary &whole,
                        const Summary &part) {
    if (node.kind == Kind::AnyOf) {
      const bool noneYet = index == 0 || *whole.lacks;
      if (*part.lacks) {
        whole.lacks = index == 0 ? part.lacks : whole.lacks;
        return;
      }
      whole.lacks = "";
      whole.binds = noneYet ? part.binds : whole.binds & part.binds;
      whole.chooses |= !noneYet;
    } else if (!*whole.lacks) {
      whole.lacks = part.lacks;
    }
    if (node.kind == Kind::AllOf && index > 0 &&
        node[index].kind == Kind::Capture)
      plan.layout.innerNames |= part.binds;
    whole.mentions |= part.mentions;
    whole.forms |= node.kind == Kind::Unless ? 0 : part.forms;
    if (node.isOwnScope(index) || node.readsItsChildren()) {
      whole.reads |= part.mentions;
      if (part.mentions && node.traits.locals == Locals::First)
        plan.layout.refuse(Fault::CaptureInWrapper,
                           plan.capture[std::countr_zero(part.mentions)].name);
      return;
    }
    whole.binds |= node.kind == Kind::AnyOf ? 0 : part.binds;
    whole.mayBind |= part.mayBind;
    whole.reads |= part.reads;
    whole.chooses |= part.chooses;
  }

  Rows rows;
  PlanRef plan;
  int capacity;
  int distinct = 0;
  Summary *table;
};

} // namespace dagmatch::detail
