// Second pass of lowering: walks the pattern in the order in which it will run,
// and decides for each node what the matcher does there.
//
// The central question is whether a choice is *open*: whether anything after it
// looks at a capture that it binds. A closed choice is a plain loop that stops
// at its first success. Only an open one gets an entry in the trail, and a
// later failure replays the enclosing scope with the next option.
#pragma once

#include "dagmatch/plan/schedule.hpp"

#include <algorithm>
#include <utility>

namespace dagmatch::detail {

class Lowering {
public:
  constexpr Lowering(const Syntax &root, Rows rows, PlanRef plan,
                     Summary *storage)
      : plan(plan), outline(plan.outline),
        summaries(root, rows, plan, storage) {
    if (*summaries[root].lacks)
      outline.refuse(Fault::BindingLacks, summaries[root].lacks);
    if (outline.finding.fault != Fault::None)
      return;
    outline.tracksAlignment = hasShapeWrappers(rows);
    plan.step[outline.steps++] = {.syntax = &root, .kind = root.kind};
    if (lowerScope(0, {.onSpine = true}).peak > maxChoices)
      outline.refuse(Fault::TooManyChoices, principal(root).name());
    outline.tracksAlignment = anyAligned;
    outline.bound = flow.bound;
    outline.readsTwice = (summaries[root].forms & AsUnsigned) && !demandsSigned;
    outline.tracksWitness = outline.readsTwice || (negatedForms & AsUnsigned);
  }

private:
  /// What is known to have happened before a node.
  struct Flow {
    Mask bound = 0;
    Mask perhapsBound = 0;
    Mask remembered = 0;
  };

  /// What is around a node.
  struct Context {
    /// The captures that the rest of its scope mentions, and may bind.
    Mask live = 0;
    Mask boundLater = 0;
    /// The captures that every match which passes through it binds.
    Mask certain = 0;
    bool inRepeat = false;
    /// It may run with either reading, so no memo holds for it.
    bool readsBothWays = false;
    /// Every match passes through it, and keeps what it lists.
    bool onSpine = false;
  };

  struct Outcome {
    /// It leaves entries in the trail, which weigh this many choice points.
    bool open = false;
    int openChoices = 0;
    /// The most choice points that are ever pending in it.
    int peak = 0;
    bool defers = false;

    constexpr void addInSequence(const Outcome &next) {
      peak = std::max(peak, openChoices + next.peak);
      openChoices += next.openChoices;
      open |= next.open;
      defers |= next.defers;
    }
    constexpr void addAlternative(const Outcome &other) {
      peak = std::max(peak, other.peak);
      openChoices = std::max(openChoices, other.openChoices);
      open |= other.open;
      defers |= other.defers;
    }
  };

  /// Lowers a node from which nothing is retried, and what it defers.
  constexpr Outcome lowerScope(int index, Context context) {
    const Mask outerReads = std::exchange(deferredReads, 0);
    const int firstEntry = outline.trail;
    context.live = context.boundLater = 0;
    Outcome outcome = lower(index, context);
    const int lastStep = outline.steps, lastEntry = outline.trail;
    for (int i = index + 1; outcome.defers && i < lastStep; ++i) {
      Step &late = plan.step[i];
      if (late.stage != Stage::Defer || late.deferral.scope >= 0 ||
          !isUnder(i, index))
        continue;
      late.deferral.scope = index;
      outcome.addInSequence(lower(i, {.certain = late.deferral.certain,
                                      .readsBothWays = context.readsBothWays}));
    }
    deferredReads = outerReads;
    Step &step = plan.step[index];
    step.settles = outcome.defers;
    if (outcome.open)
      step.enclosure = {-1, firstEntry, lastEntry,
                        summaries[*step.syntax].forms != 0};
    if (outcome.open || outcome.defers)
      step.stage = Stage::Enclose;
    return {.peak = outcome.peak};
  }

  constexpr bool isUnder(int index, int ancestor) const {
    while (index > ancestor)
      index = plan.step[index].place.parent;
    return index == ancestor;
  }

  // One frame for each level of the pattern: compilers allow 512.
  constexpr Outcome lower(int index, Context context) {
    Step &step = plan.step[index];
    const Syntax &node = *step.syntax;
    Summary &summary = summaries[node];
    step.interned = summary.interned;
    anyAligned |= step.broadcasts.aligned;
    if (context.onSpine && node.kind == Kind::Literal &&
        step.place.slot != Sort::Attribute)
      step.opSlot = outline.opSlots++;
    demandsSigned |= context.onSpine && node.kind == Kind::Signed;
    if (node.kind == Kind::Capture)
      return lowerCapture(step, summary);
    if (step.stage != Stage::Defer && mustWait(node, summary, context))
      return defer(step, summary, context);
    if (node.readsItsChildren())
      return checkReads(node, context);
    if (node.arity > 0 && reuseRepeat(index, summary, context))
      return {};
    if (context.onSpine && node.kind == Kind::Op)
      step.opSlot = outline.opSlots++;
    if (node.arity == 0)
      return {};

    const Flow before = flow;
    const int firstEntry = outline.trail++;
    step.naming.fresh = summary.mayBind & ~flow.bound;
    step.operands = summary.ordering;
    placeChildren(plan, index);
    if (node.kind == Kind::Unless && summaries[node[0]].forms) {
      negatedForms |= summaries[node[0]].forms;
      step.readsBothWays = context.readsBothWays = true;
    }

    Outcome outcome;
    Flow joined{~Mask{0}, 0, ~Mask{0}};
    for (int turn = 0; turn < node.arity; ++turn) {
      const int child = scheduleNext(&plan.step[step.place.firstChild], node,
                                     turn, summaries, flow.bound);
      const int childIndex = step.place.firstChild + child;
      const Context inner = contextOf(step, turn, context);
      if (node.kind == Kind::Regroup)
        plan.step[childIndex].place.position = turn - 1;
      if (node.isOwnScope(child)) {
        const Flow outside = flow;
        outcome.addInSequence(lowerScope(childIndex, inner));
        flow = outside;
      } else if (node.kind != Kind::AnyOf) {
        outcome.addInSequence(lower(childIndex, inner));
      } else if (*summaries[node[child]].lacks) {
        plan.step[childIndex].place.dropped = true;
      } else {
        flow = before;
        outcome.addAlternative(lower(childIndex, inner));
        joined = {joined.bound & flow.bound,
                  joined.perhapsBound | flow.perhapsBound,
                  joined.remembered & flow.remembered};
        flow = joined;
      }
    }
    outline.tracksPresence |= flow.bound != flow.perhapsBound;
    if (!context.readsBothWays)
      remember(step, summary, outcome);
    return close(step, outcome, firstEntry, context);
  }

  constexpr Context contextOf(const Step &step, int turn, Context context) {
    const Syntax &node = *step.syntax;
    const Step *children = &plan.step[step.place.firstChild];
    if (node.kind == Kind::AnyOf || node.isOwnScope(turn)) {
      context.certain |= summaries[node[turn]].binds;
      context.onSpine = false;
      return context;
    }
    context.certain |= summaries[node].binds;
    // Its last test looks at where each name was bound.
    if (node.kind == Kind::Elementwise && outline.tracksAlignment)
      context.live |= summaries[node].mayBind;
    while (++turn < node.arity) {
      const Summary &sibling = summaries[node[children[turn].place.turn]];
      context.live |= sibling.mentions;
      context.boundLater |= sibling.mayBind;
    }
    return context;
  }

  constexpr Outcome lowerCapture(Step &step, const Summary &summary) {
    step.naming.capture = summary.capture;
    if (flow.bound & summary.binds)
      step.naming.role = Role::Tie;
    else if (flow.perhapsBound & summary.binds)
      step.naming.role = Role::Either;
    flow.bound |= summary.binds;
    flow.perhapsBound |= summary.binds;
    return {};
  }

  /// Users' code also waits for the ties of a capture that is already bound.
  constexpr bool mustWait(const Syntax &node, const Summary &summary,
                          const Context &context) const {
    const Mask pending = summary.reads & context.boundLater;
    return node.traits.waits &&
           (node.flags & Opaque ? pending : pending & ~flow.bound);
  }

  constexpr Outcome defer(Step &step, const Summary &summary,
                          const Context &context) {
    step.stage = Stage::Defer;
    step.deferral.subject =
        summaries.addCapture({.sort = step.place.slot}, step.syntax->name());
    step.deferral.certain = context.certain;
    outline.tracksPresence = true;
    deferredReads |= summary.reads;
    return {.defers = true};
  }

  constexpr Outcome checkReads(const Syntax &node, const Context &context) {
    for (int i = 0; i < node.arity; ++i) {
      const Finding finding = checkRead(node[i], plan.capture, outline.captures,
                                        context.certain | flow.bound);
      outline.refuse(finding.fault, finding.name);
      outline.tracksPresence |= node[i].kind == Kind::Maybe;
    }
    return {};
  }

  /// Whether the node is shared and by now only a test of its subject.
  constexpr bool isSharedTest(const Step &step, const Summary &summary) const {
    // A factor is offered all the leaves of its tree, and not one value.
    return summary.places > 1 && step.place.slot == Sort::Value &&
           step.kind != Kind::Factor && !step.place.testsTreeOp &&
           step.stage != Stage::Defer && !(step.syntax->flags & Opaque) &&
           !(summary.mentions & ~flow.bound);
  }

  /// All later uses of a shared sub-pattern call one function. Returns false
  /// for the use whose steps make that function.
  constexpr bool reuseRepeat(int index, Summary &summary, Context &context) {
    Step &step = plan.step[index];
    if (!isSharedTest(step, summary))
      return false;
    step.sharing.memo = summary.memo[step.broadcasts.tiesElements];
    step.sharing.readsMemo =
        step.sharing.memo >= 0 && (flow.remembered & bit(step.sharing.memo));
    int &shared = summary.repeat[step.broadcasts.tiesElements];
    // Inside that function, what is remembered depends on the caller.
    step.sharing.readsMemo &= !context.inRepeat && !context.readsBothWays;
    if (!step.sharing.readsMemo && !context.inRepeat)
      return false;
    step.stage = Stage::Repeat;
    shared = shared < 0 ? index : shared;
    step.sharing.code = shared;
    context.inRepeat = true;
    context.onSpine = false;
    return shared != index;
  }

  constexpr void remember(Step &step, Summary &summary, Outcome outcome) {
    int &memo = summary.memo[step.broadcasts.tiesElements];
    if (step.stage != Stage::Direct || outcome.defers ||
        !isSharedTest(step, summary) || (memo < 0 && outline.memos == 64))
      return;
    memo = memo < 0 ? outline.memos++ : memo;
    step.sharing.memo = memo;
    step.sharing.writesMemo = true;
    step.stage = Stage::Enclose;
    flow.remembered |= bit(memo);
  }

  /// The base-2 logarithm of how often a node may try its children.
  static constexpr int weightOf(const Step &step) {
    if (step.operands.order != Order::Search)
      return step.syntax->traits.options == Options::Items;
    std::uint64_t orders = 1;
    for (int n = 2; n <= step.syntax->values && n <= 16; ++n)
      orders *= n;
    return static_cast<int>(std::bit_width(orders - 1));
  }

  /// Decides whether the choices at and under `step` stay open.
  constexpr Outcome close(Step &step, Outcome inner, int firstEntry,
                          const Context &context) {
    // A factor takes an operand that the next one may need.
    const bool needed = inner.defers || step.kind == Kind::Factor ||
                        (step.naming.fresh & (context.live | deferredReads));
    const Options options = step.syntax->traits.options;
    const bool chooses =
        options != Options::None || step.operands.order == Order::Search;
    const int weight = options == Options::Children ? needed : weightOf(step);
    const Retries retries = {
        chooses && needed ? firstEntry : -1, inner.open ? firstEntry + 1 : 0,
        inner.open ? outline.trail : 0, summaries[*step.syntax].forms != 0};
    if (chooses) {
      step.choice = retries;
    } else if (inner.open && !needed) {
      step.enclosure = retries;
      step.stage = Stage::Enclose;
    }
    if (retries.own < 0 && outline.trail == firstEntry + 1)
      outline.trail = firstEntry;
    inner.peak += weight;
    inner.open = needed && (chooses || inner.open);
    inner.openChoices = needed ? inner.openChoices + weight : 0;
    return inner;
  }

  PlanRef plan;
  Outline &outline;
  Summaries summaries;
  Flow flow;
  /// The captures that the deferred steps of this scope will read.
  Mask deferredReads = 0;
  bool anyAligned = false;
  /// Every match passes through an `m_Signed`.
  bool demandsSigned = false;
  /// The readings to which a pattern under `m_Unless` may hold a witness.
  unsigned negatedForms = 0;
};

} // namespace dagmatch::detail
