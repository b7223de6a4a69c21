// Which function of a module calls or names which. MLIR's own symbol-use walk
// gives up at an unregistered op with a region and does not see the properties
// of unregistered ops, and both are everywhere in generic HLO.
#pragma once

#include "dagmatch/rules/inliner/data_size.hpp"
#include "dagmatch/support/compat.hpp"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/ADT/StringExtras.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

#include <cstdint>
#include <vector>

namespace dagmatch::packs {

struct CallGraphNode {
  mlir::func::FuncOp function;
  /// The calls that may be inlined, in order, and the function that each calls.
  std::vector<mlir::Operation *> calls;
  std::vector<CallGraphNode *> callees;
  /// Functions that this one needs to stay, for any other reference.
  std::vector<CallGraphNode *> named;
  std::uint64_t opCount = 0;
  /// The size of its large attributes, which each copy of it prints again.
  std::uint64_t dataBytes = 0;
  /// The most regions between the function's body and one of `calls`.
  unsigned callNesting = 0;
  bool inlinable = false;
};

} // namespace dagmatch::packs

template <>
struct llvm::GraphTraits<dagmatch::packs::CallGraphNode *> {
  using NodeRef = dagmatch::packs::CallGraphNode *;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef node) { return node; }
  static auto child_begin(NodeRef node) { return node->callees.begin(); }
  static auto child_end(NodeRef node) { return node->callees.end(); }
};

namespace dagmatch::packs {

class CallGraph {
public:
  using CallFilter = llvm::function_ref<bool(mlir::func::CallOp)>;

  CallGraph(mlir::ModuleOp module, CallFilter only) : only(only) {
    for (auto function : module.getOps<mlir::func::FuncOp>())
      nodes.emplace_back().function = function;
    for (CallGraphNode &node : nodes) {
      byName[node.function.getSymName()] = &node;
      node.inlinable = canBeInlined(node.function);
      if (!node.function.isPrivate())
        outside.named.push_back(&node);
    }

    addNames(outside, module);
    for (mlir::Operation &op : module.getOps())
      if (!mlir::isa<mlir::func::FuncOp>(op))
        scan(outside, &op);
    for (CallGraphNode &node : nodes)
      scan(node, node.function);
    if (only)
      keepUncalled();
    sortAndBreakCycles();
  }
  CallGraph(const CallGraph &) = delete;
  CallGraph &operator=(const CallGraph &) = delete;

  /// Every function, each after the inlinable functions that it calls.
  llvm::ArrayRef<CallGraphNode *> calleesFirst() const { return sorted; }

  /// The functions that are visible, or named from outside any function.
  llvm::ArrayRef<CallGraphNode *> roots() const { return outside.named; }

private:
  static bool canBeInlined(mlir::func::FuncOp function) {
    return function.isPrivate() && function.getBody().hasOneBlock() &&
           !findAttr(function, "no_inline") && !function.front().empty() &&
           mlir::isa<mlir::func::ReturnOp>(function.front().back());
  }

  /// Whether the op means something else in another function: an affine op's
  /// operands may stop being symbols, and a stack slot would live longer.
  static bool isTiedToItsFunction(mlir::Operation *op) {
    if (op->getName().getDialectNamespace() == "affine")
      return true;
    auto interface = mlir::dyn_cast<mlir::MemoryEffectOpInterface>(op);
    if (!interface)
      return false;
    llvm::SmallVector<mlir::MemoryEffects::EffectInstance> effects;
    interface.getEffectsOnResource(
        mlir::SideEffects::AutomaticAllocationScopeResource::get(), effects);
    return !effects.empty();
  }

  /// Inlining drops a call's attributes, so one that has any of note stays.
  static bool isPlainCall(mlir::func::CallOp call, mlir::func::FuncOp callee) {
    auto annotates = [&](llvm::StringRef name) {
      auto list = findAttr<mlir::ArrayAttr>(call, name);
      return list && llvm::any_of(list, [&](mlir::Attribute entry) {
               return entry != mlir::DictionaryAttr::get(call.getContext());
             });
    };
    return call->getDiscardableAttrs().empty() &&
           !findAttr(call, "no_inline") && !annotates("arg_attrs") &&
           !annotates("res_attrs") &&
           call.getCalleeType() == callee.getFunctionType();
  }

  void scan(CallGraphNode &node, mlir::Operation *root) {
    // In a graph region a call can take its own result. If the callee hands
    // that back, no value is left to stand for the result.
    llvm::DenseSet<mlir::Operation *> earlierCalls;
    auto comesFromLaterCall = [&](mlir::Value value) {
      auto call = value.getDefiningOp<mlir::func::CallOp>();
      return call && !earlierCalls.contains(call);
    };

    root->walk<mlir::WalkOrder::PreOrder>([&](mlir::Operation *op) {
      ++node.opCount;
      node.inlinable = node.inlinable && !isTiedToItsFunction(op);
      if (auto call = mlir::dyn_cast<mlir::func::CallOp>(op)) {
        CallGraphNode *callee = byName.lookup(call.getCallee());
        bool inCycle = llvm::any_of(op->getOperands(), comesFromLaterCall);
        earlierCalls.insert(op);
        if (callee && &node != &outside && !inCycle &&
            isPlainCall(call, callee->function) && (!only || only(call))) {
          addCall(node, op, callee);
          return mlir::WalkResult::advance();
        }
      }
      addNames(node, op);
      // Names inside another symbol table are that table's own.
      if (!op->hasTrait<mlir::OpTrait::SymbolTable>())
        return mlir::WalkResult::advance();
      node.inlinable = false;
      return mlir::WalkResult::skip();
    });
  }

  static void addCall(CallGraphNode &node, mlir::Operation *call,
                      CallGraphNode *callee) {
    node.calls.push_back(call);
    node.callees.push_back(callee);
    unsigned nesting = 0;
    while ((call = call->getParentOp()) != node.function)
      ++nesting;
    node.callNesting = std::max(node.callNesting, nesting);
  }

  void addNames(CallGraphNode &node, mlir::Operation *op) {
    for (mlir::Attribute attribute :
         {mlir::Attribute(op->getRawDictionaryAttrs()),
          op->getPropertiesAsAttribute()}) {
      if (!attribute)
        continue;
      node.dataBytes = llvm::SaturatingAdd(node.dataBytes, dataSize(attribute));
      addNames(node, attribute);
    }
    for (mlir::Type type : op->getResultTypes())
      addNames(node, type);
    for (mlir::Region &region : op->getRegions())
      for (mlir::Block &block : region)
        for (mlir::Type type : block.getArgumentTypes())
          addNames(node, type);
  }

  void addNames(CallGraphNode &node, mlir::Attribute attribute) {
    if (!scanned.insert({&node, attribute.getAsOpaquePointer()}).second)
      return;
    if (auto symbol = mlir::dyn_cast<mlir::SymbolRefAttr>(attribute))
      return addName(node, symbol.getRootReference());
    if (auto opaque = mlir::dyn_cast<mlir::OpaqueAttr>(attribute))
      return addNamesInText(node, opaque.getAttrData());
    addNamesWithin(node, attribute);
  }

  void addNames(CallGraphNode &node, mlir::Type type) {
    if (!scanned.insert({&node, type.getAsOpaquePointer()}).second)
      return;
    if (auto opaque = mlir::dyn_cast<mlir::OpaqueType>(type))
      return addNamesInText(node, opaque.getTypeData());
    addNamesWithin(node, type);
  }

  template <class AttributeOrType>
  void addNamesWithin(CallGraphNode &node, AttributeOrType outer) {
    outer.walkImmediateSubElements(
        [&](mlir::Attribute inner) { addNames(node, inner); },
        [&](mlir::Type inner) { addNames(node, inner); });
  }

  /// A type or attribute of an unregistered dialect, like `#tf_type.func<@f,
  /// {}>`, is only text to MLIR.
  void addNamesInText(CallGraphNode &node, llvm::StringRef text) {
    while (!(text = text.split('@').second).empty()) {
      llvm::StringRef name = text.take_while([](char c) {
        return llvm::isAlnum(c) || c == '_' || c == '$' || c == '.';
      });
      if (text.starts_with("\""))
        name = text.drop_front().split('"').first;
      // A name with escapes could be any: keeping too much does no harm.
      if (name.contains('\\') && !std::exchange(keepsAll, true))
        for (CallGraphNode &any : nodes)
          outside.named.push_back(&any);
      addName(node, name);
    }
  }

  void addName(CallGraphNode &node, llvm::StringRef name) {
    if (CallGraphNode *named = byName.lookup(name))
      node.named.push_back(named);
  }

  /// A filter also spares each function that none of its calls names.
  void keepUncalled() {
    llvm::DenseSet<CallGraphNode *> called;
    for (CallGraphNode &node : nodes)
      called.insert(node.callees.begin(), node.callees.end());
    for (CallGraphNode &node : nodes)
      if (!called.contains(&node))
        outside.named.push_back(&node);
  }

  void sortAndBreakCycles() {
    CallGraphNode entry;
    for (CallGraphNode &node : nodes)
      entry.callees.push_back(&node);
    for (auto group = llvm::scc_begin(&entry); !group.isAtEnd(); ++group)
      for (CallGraphNode *node : *group) {
        node->inlinable = node->inlinable && !group.hasCycle();
        if (node != &entry)
          sorted.push_back(node);
      }
  }

  CallFilter only;
  std::vector<CallGraphNode> nodes;
  CallGraphNode outside;
  std::vector<CallGraphNode *> sorted;
  llvm::DenseMap<llvm::StringRef, CallGraphNode *> byName;
  llvm::DenseSet<std::pair<CallGraphNode *, const void *>> scanned;
  DataSize dataSize;
  bool keepsAll = false;
};

} // namespace dagmatch::packs
