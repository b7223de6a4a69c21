// Second pass of lowering: walks the pattern in the order in which it will run,
// and decides for each node what the matcher does there.
//
// The central question is whether a choice is *open*: whether anything after it
// looks at a capture that it binds. A closed choice is a plain loop that stops
// at its first success. Only an open one gets an entry in the trail, and a
// later failure replays the enclosing scope with the next option.
#pragma once

#include "dagmatch/detail/plan/flow.hpp"
#include "dagmatch/detail/plan/schedule.hpp"

#include <algorithm>
#include <utility>

namespace dagmatch::detail {

class Lowering {
public:
  constexpr Lowering(const Syntax &root, Rows rows, PlanRef plan,
                     Summary *storage, Lowered *lowered)
      : plan(plan), layout(plan.layout), summaries(root, rows, plan, storage),
        lowered(lowered) {
    if (layout.finding.fault == Fault::None && *summaries[root].lacks)
      layout.refuse(Fault::BindingLacks, summaries[root].lacks);
    if (layout.finding.fault != Fault::None)
      return;
    layout.sharesCode = sharesCodeIn(root);
    layout.tracksAlignment = hasShapeWrappers(rows);
    plan.step[layout.steps++] = {.syntax = &root, .kind = root.kind};
    layout.choices = lowerScope(0, {.onSpine = true}).peak;
    if (layout.choices > maxChoices)
      layout.refuse(Fault::TooManyChoices, principal(root).name());
    layout.tracksAlignment = anyAligned;
    layout.bound = flow.bound;
    layout.readsTwice = (summaries[root].forms & AsUnsigned) && !demandsSigned;
    layout.tracksWitness = layout.readsTwice || (negatedForms & AsUnsigned);
  }

private:
  /// Lowers a node from which nothing is retried, and what it defers.
  constexpr Outcome lowerScope(int index, Surroundings context) {
    const Mask outerReads = std::exchange(deferredReads, 0);
    const int firstEntry = layout.trail;
    context.live = context.boundLater = 0;
    latestScope = index;
    Outcome outcome = lower(index, context);
    const int lastStep = layout.steps, lastEntry = layout.trail;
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
  constexpr Outcome lower(int index, Surroundings context) {
    Step &step = plan.step[index];
    const Syntax &node = *step.syntax;
    Summary &summary = summaries[node];
    step.interned = summary.interned;
    anyAligned |= step.broadcasts.aligned;
    if (context.onSpine && node.kind == Kind::Literal &&
        step.place.slot != Sort::Attribute)
      step.opSlot = layout.opSlots++;
    demandsSigned |= context.onSpine && node.kind == Kind::Signed;
    if (node.kind == Kind::Capture)
      return lowerCapture(step, summary);
    if (step.stage != Stage::Defer && mustWait(node, summary, context))
      return defer(step, summary, context);
    if (node.readsItsChildren())
      return checkReads(node, context);
    if (node.arity > 0 && reuseRepeat(index, summary, context))
      return {};
    const bool shares = canShareCode(index, summary);
    context.onSpine &= !shares && node.kind != Kind::Exclusive;
    if (context.onSpine && node.kind == Kind::Op)
      step.opSlot = layout.opSlots++;
    if (node.arity == 0)
      return {};
    const Situation situation =
        shares ? situationOf(step, summary, context) : Situation();
    for (int i = shares ? summary.lowered : -1; i >= 0; i = lowered[i].previous)
      if (lowered[i].situation == situation)
        return call(step, lowered[i]);
    if (layout.steps + node.arity > maxNodes) {
      layout.refuse(Fault::TooManyNodes, principal(node).name());
      return {};
    }
    if (node.kind == Kind::Beside)
      join(step, summary);

    // What a caller remembers is not known to code that has several.
    const Mask hidden = shares ? std::exchange(flow.remembered, 0) : 0;
    const Flow before = flow;
    const int firstEntry = layout.trail++;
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
      const int child =
          scheduleNext(&plan.step[step.place.firstChild], node, turn, summaries,
                       flow.bound, layout.sharesCode);
      const int childIndex = step.place.firstChild + child;
      const Surroundings inner = contextOf(step, turn, context);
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
        // Only one alternative is in the trail at a time.
        const int end =
            layout.sharesCode ? std::exchange(layout.trail, firstEntry + 1) : 0;
        outcome.addAlternative(lower(childIndex, inner));
        layout.trail = std::max(layout.trail, end);
        joined = {joined.bound & flow.bound,
                  joined.perhapsBound | flow.perhapsBound,
                  joined.remembered & flow.remembered};
        flow = joined;
      }
    }
    layout.tracksPresence |= flow.bound != flow.perhapsBound;
    if (!context.readsBothWays)
      remember(step, summary, outcome);
    outcome = close(step, outcome, firstEntry, context);
    if (shares && !outcome.defers) {
      step.call = {-1, firstEntry, layout.trail - firstEntry};
      const Flow gain = {flow.bound & summary.mentions,
                         flow.perhapsBound & summary.mentions, flow.remembered};
      lowered[loweredCount] = {situation, index, gain, outcome,
                               summary.lowered};
      summary.lowered = loweredCount++;
    }
    flow.remembered |= hidden;
    return outcome;
  }

  constexpr bool canShareCode(int index, const Summary &summary) const {
    const Step &step = plan.step[index];
    return layout.sharesCode && summary.places > 1 && step.syntax->size > 4 &&
           index != latestScope && step.stage == Stage::Direct &&
           isPlainOperand(step);
  }

  constexpr Situation situationOf(const Step &step, const Summary &summary,
                                  Surroundings around) const {
    around.live = (around.live | deferredReads) & summary.mayBind & ~flow.bound;
    around.boundLater &= summary.reads;
    around.certain &= summary.reads;
    return {flow.bound & summary.mentions, flow.perhapsBound & summary.mentions,
            around, step.broadcasts.aligned, step.broadcasts.tiesElements};
  }

  constexpr Outcome call(Step &step, const Lowered &code) {
    Call &callee = plan.step[code.step].call;
    callee.callee = code.step;
    step.call = {code.step, layout.trail, callee.entries};
    layout.trail += callee.entries;
    flow = {flow.bound | code.gain.bound,
            flow.perhapsBound | code.gain.perhapsBound,
            flow.remembered | code.gain.remembered};
    return code.outcome;
  }

  /// Works out how a later root of an `m_Together` is found.
  constexpr void join(Step &step, const Summary &summary) {
    step.naming.capture = summary.capture;
    step.joining.earlierRoots = layout.otherRoots & (bit(summary.capture) - 1);
    for (int i = 0; i < layout.captures; ++i)
      if (plan.capture[i].sort == Sort::Value)
        step.joining.anchors |= bit(i) & summary.binds & flow.bound;
    const char *name = principal((*step.syntax)[0]).name();
    if (!step.joining.anchors)
      layout.refuse(Fault::NoSharedName, name);
    for (int i = step.place.parent; i >= 0; i = plan.step[i].place.parent)
      if (plan.step[i].kind != Kind::AllOf &&
          plan.step[i].kind != Kind::Exclusive)
        layout.refuse(Fault::RootsNotAtTop, name);
  }

  constexpr Surroundings contextOf(const Step &step, int turn,
                                   Surroundings context) {
    const Syntax &node = *step.syntax;
    const Step *children = &plan.step[step.place.firstChild];
    if (node.kind == Kind::AnyOf || node.isOwnScope(turn)) {
      context.certain |= summaries[node[turn]].binds;
      context.onSpine = false;
      return context;
    }
    context.certain |= summaries[node].binds;
    context.live = node.info->isFinal ? 0 : context.live;
    // Its last test looks at where each name was bound.
    if (startsFormula(node) && layout.tracksAlignment)
      context.live |= summaries[node].mayBind;
    if (node.kind == Kind::Exclusive)
      context.live |= layout.otherRoots;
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
                          const Surroundings &context) const {
    const Mask pending = summary.reads & context.boundLater;
    return node.traits.waits &&
           (node.flags & Opaque ? pending : pending & ~flow.bound);
  }

  constexpr Outcome defer(Step &step, const Summary &summary,
                          const Surroundings &context) {
    step.stage = Stage::Defer;
    step.deferral.subject =
        summaries.addCapture({.sort = step.place.slot}, step.syntax->name());
    step.deferral.certain = context.certain;
    layout.tracksPresence = true;
    deferredReads |= summary.reads;
    return {.defers = true};
  }

  constexpr Outcome checkReads(const Syntax &node,
                               const Surroundings &context) {
    for (int i = 0; i < node.arity; ++i) {
      const Finding finding = checkRead(node[i], plan.capture, layout.captures,
                                        context.certain | flow.bound);
      layout.refuse(finding.fault, finding.name);
      layout.tracksPresence |= node[i].kind == Kind::Maybe;
    }
    return {};
  }

  /// Whether it is offered one value, and does the same wherever it stands.
  static constexpr bool isPlainOperand(const Step &step) {
    // A factor is offered all the leaves of its tree.
    return step.place.slot == Sort::Value && step.kind != Kind::Factor &&
           !step.place.testsTreeOp && !(step.syntax->flags & Opaque);
  }

  /// Whether the node is shared and by now only a test of its subject.
  constexpr bool isSharedTest(const Step &step, const Summary &summary) const {
    return summary.places > 1 && isPlainOperand(step) &&
           step.stage != Stage::Defer && !(summary.mentions & ~flow.bound);
  }

  /// All later uses of a shared sub-pattern call one function. Returns false
  /// for the use whose steps make that function.
  constexpr bool reuseRepeat(int index, Summary &summary,
                             Surroundings &context) {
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
        !isSharedTest(step, summary) || (memo < 0 && layout.memos == 64))
      return;
    memo = memo < 0 ? layout.memos++ : memo;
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
                          const Surroundings &context) {
    // A factor takes an operand that the next one may need.
    const bool needed = inner.defers || step.kind == Kind::Factor ||
                        (!step.syntax->info->isFinal &&
                         (step.naming.fresh & (context.live | deferredReads)));
    const Options options = step.syntax->traits.options;
    const bool chooses =
        options != Options::None || step.operands.order == Order::Search;
    const int weight =
        options == Options::Children
            ? needed && !(layout.sharesCode && summaries.areApart(*step.syntax))
            : weightOf(step);
    const Retries retries = {
        chooses && needed ? firstEntry : -1, inner.open ? firstEntry + 1 : 0,
        inner.open ? layout.trail : 0, summaries[*step.syntax].forms != 0};
    if (chooses) {
      step.choice = retries;
    } else if (inner.open && !needed) {
      step.enclosure = retries;
      step.stage = Stage::Enclose;
    }
    if (retries.own < 0 && layout.trail == firstEntry + 1)
      layout.trail = firstEntry;
    inner.peak += weight;
    inner.open = needed && (chooses || inner.open);
    inner.openChoices = needed ? inner.openChoices + weight : 0;
    return inner;
  }

  PlanRef plan;
  Layout &layout;
  Summaries summaries;
  Lowered *lowered;
  int loweredCount = 0;
  /// Its retries are its own, so it shares no code.
  int latestScope = 0;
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
