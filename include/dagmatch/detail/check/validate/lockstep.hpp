// Turns two function bodies into two programs to compare.
//
// An op that does more than compute is an event: a store, a call, a loop, a
// return. Both bodies must have the same events in the same order, and each is
// given one set of variables for its results and for the arguments of its
// blocks. What the two programs give is the operands of their events. By
// induction on a run, the second body refines the first if those do.
#pragma once

#include "dagmatch/detail/check/validate/computations.hpp"

#include <llvm/Support/SaveAndRestore.h>

namespace dagmatch::check::detail {

class Lockstep {
public:
  /// The bodies have the same blocks.
  Lockstep(Unknowns &unknowns, const Semantics &semantics, mlir::Region &first,
           mlir::Region &second)
      : computations(unknowns, semantics), unknowns(unknowns),
        path(Term::constant(unknowns.graph, true)) {
    before.undefined = after.undefined = !path;
    std::vector<Trace> traces;
    for (mlir::Block &block : first)
      traces.push_back(record(block, block.isEntryBlock() ? "" : "a branch"));
    computations.isSecond = true;
    for (auto [block, trace] : llvm::zip_equal(second, traces))
      follow(block, trace);
  }

  Computations computations;
  /// Their outputs are those that are not computed in the same way.
  Program before, after;
  /// What each output is.
  std::vector<std::string> labels;
  /// Why the bodies cannot be compared, if they cannot.
  std::string problem;

private:
  struct Event;
  /// One block of the first body.
  struct Trace {
    Term isReached;
    Tensors arguments;
    std::vector<Event> events = {};
    /// The next event for the second body to meet.
    std::size_t next = 0;
  };
  struct Event {
    mlir::Operation *op;
    Term path, returns;
    Tensors operands, results = {};
    std::vector<Trace> blocks = {};
  };

  void giveUp(const std::string &reason) {
    if (problem.empty())
      problem = reason;
  }

  /// `owner` is what decides when the block runs, and is empty for the entry.
  Trace record(mlir::Block &block, const std::string &owner) {
    Trace trace{owner.empty() ? path.truth(true) : unknowns.truth(owner), {}};
    for (const mlir::BlockArgument argument : block.getArguments())
      trace.arguments.push_back(unknowns.value(
          argument.getType(),
          owner.empty() ? "%arg" + std::to_string(argument.getArgNumber())
                        : owner,
          owner.empty() ? Origin::Argument : Origin::Event));
    enter(block, trace);
    return trace;
  }

  void follow(mlir::Block &block, Trace &trace) {
    enter(block, trace);
    for (const Event &left : llvm::drop_begin(trace.events, trace.next))
      if (!mlir::wouldOpBeTriviallyDead(left.op))
        giveUp(quotedName(left.op) + " has no semantics, and is gone or moved");
  }

  void enter(mlir::Block &block, Trace &trace) {
    const llvm::SaveAndRestore outerPath(path, path && trace.isReached);
    const llvm::SaveAndRestore outerTrace(current, &trace);
    define(block.getArguments(), trace.arguments);
    for (mlir::Operation &op : block)
      run(&op);
  }

  void define(mlir::ValueRange defined, const Tensors &tensors) {
    for (auto [value, tensor] : llvm::zip(defined, tensors))
      values[value] = tensor;
  }

  Tensors operandsOf(mlir::Operation *op) {
    Tensors operands;
    for (const mlir::Value operand : op->getOperands())
      if (const auto found = values.find(operand); found != values.end())
        operands.push_back(found->second);
      else
        giveUp(quotedName(op) + " uses a value that is not defined before it");
    return operands;
  }

  Program &own() { return computations.isSecond ? after : before; }

  void run(mlir::Operation *op) {
    const Tensors operands = operandsOf(op);
    if (!problem.empty())
      return;
    if (nameOf(op) == "scf.if" && op->isRegistered())
      return define(op->getResults(), branch(op, operands[0].lane(0)));
    const std::optional<Program> step = computations.apply(op, operands, path);
    if (!step)
      return computations.isSecond ? meet(op, operands) : note(op, operands);
    own().undefined = own().undefined || (path && step->undefined);
    own().fastMath |= step->fastMath;
    own().regroups |= step->regroups;
    define(op->getResults(), step->outputs);
  }

  Tensors branch(mlir::Operation *op, const Lane &condition) {
    own().undefined = own().undefined || (path && condition.poison);
    const Term start = path, isTaken[] = {condition.value, !condition.value};
    Term goesOn = path.truth(false);
    bool mayStop = false;
    Tensors results;
    for (auto [region, taken] : llvm::zip_equal(op->getRegions(), isTaken)) {
      const Term entry = path = start && taken;
      if (!region.empty() && taken.node != taken.truth(false).node) {
        for (mlir::Operation &inner : region.front().without_terminator())
          run(&inner);
        const Tensors given = operandsOf(&region.front().back());
        if (results.empty())
          results = given;
        else
          for (auto [result, other] : llvm::zip(results, given))
            result = select(condition.value, result, other);
      }
      mayStop |= path.node != entry.node;
      goesOn = goesOn || path;
    }
    path = mayStop ? goesOn : start;
    return results;
  }

  /// What follows a call or an assertion excuses nothing before it.
  Term whetherItReturns(mlir::Operation *op) {
    if (nameOf(op) == "cf.assert")
      return unknowns.truth(quotedName(op));
    const bool mayStop = op->getNumRegions() > 0 ||
                         !llvm::isa<mlir::MemoryEffectOpInterface>(op);
    return mayStop && !mlir::wouldOpBeTriviallyDead(op)
               ? unknowns.truth(quotedName(op), Origin::Return)
               : path.truth(true);
  }

  void note(mlir::Operation *op, const Tensors &operands) {
    const std::string name = quotedName(op);
    Event event{op, path, whetherItReturns(op), operands};
    for (mlir::Region &region : op->getRegions())
      for (mlir::Block &block : region)
        event.blocks.push_back(record(block, name));
    for (const mlir::Type type : op->getResultTypes())
      event.results.push_back(unknowns.value(type, name, Origin::Event));
    leave(op, current->events.emplace_back(std::move(event)));
  }

  void meet(mlir::Operation *op, const Tensors &operands) {
    std::vector<Event> &events = current->events;
    const auto isIt = [&](const Event &event) {
      return areOfOneKind(event.op, op);
    };
    // A read that nothing needs may be gone.
    const auto isGone = [&](const Event &event) {
      return mlir::wouldOpBeTriviallyDead(event.op) &&
             (!isIt(event) || (event.op->use_empty() && !op->use_empty()));
    };
    while (current->next < events.size() && isGone(events[current->next]))
      ++current->next;
    if (current->next == events.size() || !isIt(events[current->next])) {
      const bool isLater =
          llvm::any_of(llvm::drop_begin(events, current->next), isIt);
      return giveUp(isLater
                        ? quotedName(events[current->next].op) +
                              " has no semantics, and is gone or moved"
                        : quotedName(op) + " has no semantics, and is new or "
                                           "changed");
    }
    Event &event = events[current->next++];
    compare(event, operands);
    auto trace = event.blocks.begin();
    for (mlir::Region &region : op->getRegions())
      for (mlir::Block &block : region)
        follow(block, *trace++);
    leave(op, event);
  }

  void leave(mlir::Operation *op, const Event &event) {
    define(op->getResults(), event.results);
    path = path && event.returns;
  }

  void compare(const Event &event, const Tensors &operands) {
    mlir::Operation *op = event.op;
    const bool isReturn =
        op == &op->getBlock()->back() && op->getNumSuccessors() == 0;
    // Only its semantics could tell that other operands do something else.
    const Term matters =
        isReturn ? path.truth(true) : unknowns.truth(quotedName(op));
    observe("whether " + quotedName(op) + " runs", matters,
            {{}, {Lane::of(event.path)}}, {{}, {Lane::of(path)}});
    for (auto [i, was, is] : llvm::enumerate(event.operands, operands))
      observe(isReturn
                  ? "result " + std::to_string(i)
                  : "operand " + std::to_string(i) + " of " + quotedName(op),
              event.path && matters, was, is);
  }

  void observe(const std::string &label, Term where, const Tensor &was,
               const Tensor &is) {
    if (nodesOf(was) == nodesOf(is))
      return;
    const Term zero = was.lane(0).value.like(0);
    const Tensor nothing{was.shape, {Lane::of(zero)}};
    labels.push_back(label);
    before.outputs.push_back(select(where, was, nothing));
    after.outputs.push_back(select(where, is, nothing));
  }

  Unknowns &unknowns;
  llvm::DenseMap<mlir::Value, Tensor> values;
  /// Where the op at hand runs.
  Term path;
  Trace *current = nullptr;
};

} // namespace dagmatch::check::detail
