// A pattern cannot reach across a call, and JAX puts parts of its idioms in
// private functions. MLIR's inliner leaves a call alone when the callee holds
// unregistered ops, and has no bound on growth; this one does both.
#pragma once

#include "dagmatch/rules/inliner/call_graph.hpp"
#include "dagmatch/support/compat.hpp"

#include <llvm/Support/MathExtras.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/IRMapping.h>

namespace dagmatch {

/// After inlining, a module of n ops has at most `factor * n + extraOps`. Its
/// large constants grow by at most 64 bytes for each of those.
struct InlineLimits {
  std::uint64_t factor = 32;
  std::uint64_t extraOps = 10'000;
  /// A function is not inlined if its own inlined calls lie under more regions
  /// than this, since MLIR recurses over regions.
  unsigned regionNesting = 64;
};

/// What `inlinePrivateFunctions` did.
struct InlineResult {
  std::uint64_t inlinedCalls = 0;
  std::uint64_t erasedFunctions = 0;
  /// Calls that only the limits kept from being inlined.
  std::uint64_t callsOverLimit = 0;
};

namespace packs {

struct CodeSize {
  std::uint64_t ops = 0;
  std::uint64_t dataBytes = 0;

  void add(CodeSize other) {
    ops = llvm::SaturatingAdd(ops, other.ops);
    dataBytes = llvm::SaturatingAdd(dataBytes, other.dataBytes);
  }
};

/// What inlining every function no larger than `largest` would do, counting
/// what is inlined into it in turn. Making a plan touches no IR.
class InlinePlan {
public:
  InlinePlan(const CallGraph &graph, CodeSize largest, unsigned maxNesting) {
    for (CallGraphNode *node : graph.calleesFirst()) {
      Entry entry{.size = {node->opCount, node->dataBytes},
                  .nesting = node->callNesting};
      for (CallGraphNode *callee : node->callees)
        if (Entry inner = entries.lookup(callee); inner.inlined) {
          entry.size.add(inner.size);
          entry.nesting =
              std::max(entry.nesting, node->callNesting + inner.nesting);
        }
      entry.inlined = node->inlinable && entry.size.ops <= largest.ops &&
                      entry.size.dataBytes <= largest.dataBytes &&
                      entry.nesting <= maxNesting;
      entries[node] = entry;
    }
    markKept(graph);
  }

  bool inlines(CallGraphNode *node) const {
    return entries.lookup(node).inlined;
  }
  bool keeps(CallGraphNode *node) const { return entries.lookup(node).kept; }

  /// A bound on both what is left and the work to get there.
  CodeSize cost() const { return keptSize; }

private:
  struct Entry {
    CodeSize size;
    unsigned nesting = 0;
    bool inlined = false;
    bool reached = false;
    bool kept = false;
  };

  void markKept(const CallGraph &graph) {
    std::vector<CallGraphNode *> pending;
    auto reach = [&](CallGraphNode *node, bool keep) {
      Entry &entry = entries[node];
      if (keep && !std::exchange(entry.kept, true))
        keptSize.add(entry.size);
      if (!std::exchange(entry.reached, true))
        pending.push_back(node);
    };
    for (CallGraphNode *root : graph.roots())
      reach(root, /*keep=*/true);
    while (!pending.empty()) {
      CallGraphNode *node = pending.back();
      pending.pop_back();
      for (CallGraphNode *named : node->named)
        reach(named, /*keep=*/true);
      for (CallGraphNode *callee : node->callees)
        reach(callee, /*keep=*/!inlines(callee));
    }
  }

  llvm::DenseMap<CallGraphNode *, Entry> entries;
  CodeSize keptSize;
};

/// Lowers the size of what is inlined until the result fits, so that the small
/// functions, where idioms hide, are the last to be given up.
inline InlinePlan planInlining(const CallGraph &graph, InlineLimits limits) {
  constexpr std::uint64_t bytesPerOp = 64;
  CodeSize budget;
  for (CallGraphNode *node : graph.calleesFirst())
    budget.add({node->opCount, node->dataBytes});
  budget.ops =
      llvm::SaturatingMultiplyAdd(limits.factor, budget.ops, limits.extraOps);
  budget.dataBytes =
      llvm::SaturatingMultiplyAdd(bytesPerOp, budget.ops, budget.dataBytes);
  for (CodeSize largest = budget;;) {
    InlinePlan plan(graph, largest, limits.regionNesting);
    if (plan.cost().ops > budget.ops && largest.ops > 0)
      largest.ops /= 2;
    else if (plan.cost().dataBytes > budget.dataBytes && largest.dataBytes > 0)
      largest.dataBytes /= 2;
    else
      return plan;
  }
}

/// Expands calls from the top down, so that each op is cloned straight to its
/// final place. The callees must still be as the graph saw them.
inline void inlineCallsIn(CallGraphNode *caller, const InlinePlan &plan,
                          InlineResult &result) {
  struct Task {
    mlir::Operation *call;
    CallGraphNode *callee;
    mlir::Operation *clonedReturn = nullptr;
  };
  std::vector<Task> stack;
  auto pushCalls = [&](CallGraphNode *node, const mlir::IRMapping &clones) {
    for (auto [call, callee] :
         llvm::zip(llvm::reverse(node->calls), llvm::reverse(node->callees)))
      if (plan.inlines(callee))
        stack.push_back({clones.lookupOrDefault(call), callee});
      else if (callee->inlinable)
        ++result.callsOverLimit;
  };

  pushCalls(caller, {});
  while (!stack.empty()) {
    auto [call, callee, clonedReturn] = stack.back();
    // Results are replaced after the calls within, so each use moves once.
    if (clonedReturn) {
      call->replaceAllUsesWith(clonedReturn->getOperands());
      clonedReturn->erase();
      call->erase();
      ++result.inlinedCalls;
      stack.pop_back();
      continue;
    }
    mlir::IRMapping clones;
    clones.map(callee->function.getArguments(), call->getOperands());
    mlir::Region body;
    callee->function.getBody().cloneInto(&body, clones);
    restoreProperties(clones);
    stack.back().clonedReturn = &body.front().back();
    call->getBlock()->getOperations().splice(call->getIterator(),
                                             body.front().getOperations());
    pushCalls(callee, clones);
  }
}

} // namespace packs

/// Inlines each `func.call` of a private function in `module` and the modules
/// within it, and erases the private functions that nothing needs any more. It
/// takes time linear in the size of the result. Inlined ops keep their
/// locations.
///
/// A call stays if it has discardable attributes, attributes on its operands or
/// results, or `no_inline`, or if its callee is recursive, has no body or
/// several blocks, holds affine ops, stack allocations or a symbol table, or is
/// too large for `limits`.
///
/// With `only`, just the calls that it accepts are inlined, and just their
/// callees may be erased.
inline InlineResult inlinePrivateFunctions(
    mlir::ModuleOp module, InlineLimits limits = {},
    llvm::function_ref<bool(mlir::func::CallOp)> only = nullptr) {
  InlineResult result;
  module->walk([&](mlir::ModuleOp scope) {
    packs::CallGraph graph(scope, only);
    packs::InlinePlan plan = packs::planInlining(graph, limits);
    // When its turn comes, a function has been cloned for the last time.
    for (packs::CallGraphNode *node : llvm::reverse(graph.calleesFirst())) {
      if (plan.keeps(node)) {
        packs::inlineCallsIn(node, plan, result);
      } else {
        node->function.erase();
        ++result.erasedFunctions;
      }
    }
  });
  return result;
}

} // namespace dagmatch
