// What the tf_executor dialect's verifier guarantees. Without that dialect its
// ops are unregistered, so nothing is guaranteed and the rules must check.
#pragma once

#include <mlir/IR/BuiltinTypes.h>
#include <mlir/IR/Operation.h>
#include <mlir/IR/SymbolTable.h>

#include <optional>

namespace dagmatch {

/// What is wrong with an op in a graph. `reason` reads on from "'name' op ".
struct GraphFault {
  mlir::Operation *op;
  const char *reason;
};

/// Whether `type` is `!tf_executor.control`, with or without that dialect.
inline bool isTfControl(mlir::Type type) {
  if (auto opaque = llvm::dyn_cast<mlir::OpaqueType>(type))
    return opaque.getDialectNamespace() == "tf_executor" &&
           opaque.getTypeData().trim() == "control";
  return type.getAbstractType().getName() == "tf_executor.control";
}

namespace packs::tf {

inline bool isNamed(mlir::Operation *op, llvm::StringRef name) {
  return op->getName().getStringRef() == name;
}

/// The one block of `op`, if it has no arguments and ends in `terminator`.
inline mlir::Block *plainBody(mlir::Operation *op, llvm::StringRef terminator) {
  if (op->getNumRegions() != 1 || !op->getRegion(0).hasOneBlock() ||
      op->getNumSuccessors())
    return nullptr;
  mlir::Block &body = op->getRegion(0).front();
  if (body.getNumArguments() || body.empty())
    return nullptr;
  mlir::Operation *last = &body.back();
  bool ends = isNamed(last, terminator) && !last->getNumResults() &&
              !last->getNumRegions();
  return ends ? &body : nullptr;
}

/// Whether `types` are those of `data`, followed by controls.
inline bool isDataThenControls(mlir::TypeRange types, mlir::TypeRange data) {
  return types.size() >= data.size() && llvm::none_of(data, isTfControl) &&
         llvm::equal(types.take_front(data.size()), data) &&
         llvm::all_of(types.drop_front(data.size()), isTfControl);
}

/// MLIR lets the region of an unregistered op use values in any order.
inline std::optional<GraphFault> findUseBeforeDef(mlir::Block &block) {
  for (mlir::Operation &op : block)
    for (mlir::Operation *user : op.getUsers())
      if (mlir::Operation *node = block.findAncestorOpInBlock(*user);
          !node || !op.isBeforeInBlock(node))
        return GraphFault{user, "uses a value before its definition"};
  return std::nullopt;
}

inline std::optional<GraphFault> findIslandFault(mlir::Operation *island) {
  mlir::Block *body = plainBody(island, "tf_executor.yield");
  if (!body)
    return GraphFault{island,
                      "needs one block, without arguments, that ends in a "
                      "tf_executor.yield"};
  if (!llvm::all_of(island->getOperandTypes(), isTfControl))
    return GraphFault{island, "takes only controls as operands"};
  if (island->getNumResults() != body->back().getNumOperands() + 1 ||
      !isDataThenControls(island->getResultTypes(),
                          body->back().getOperandTypes()))
    return GraphFault{island, "must return what it yields, then one control"};
  for (mlir::Operation &op : llvm::drop_end(*body)) {
    if (op.getName().getDialectNamespace() == "tf_executor" &&
        !isNamed(&op, "tf_executor.graph"))
      return GraphFault{&op, "cannot stand among the ops of an island"};
    if (llvm::any_of(op.getResultTypes(), isTfControl) ||
        llvm::isa<mlir::SymbolOpInterface>(op))
      return GraphFault{&op,
                        "cannot define a control or a symbol in an island"};
  }
  return findUseBeforeDef(*body);
}

inline std::optional<GraphFault> findNodeFault(mlir::Operation *node) {
  for (mlir::Value result : node->getResults())
    if (isTfControl(result.getType()))
      for (mlir::Operation *user : result.getUsers())
        if (user->getBlock() != node->getBlock())
          return GraphFault{user,
                            "uses a control, but is not a node of its graph"};
  if (isNamed(node, "tf_executor.island"))
    return findIslandFault(node);
  if (node->getName().getDialectNamespace() != "tf_executor" ||
      node->getNumRegions() || isNamed(node, "tf_executor.fetch") ||
      isNamed(node, "tf_executor.yield"))
    return GraphFault{node, "cannot be a node of a graph"};
  return std::nullopt;
}

} // namespace packs::tf

/// The first thing that is malformed in a `tf_executor.graph`, not counting
/// the graphs nested in it.
inline std::optional<GraphFault> findGraphFault(mlir::Operation *graph) {
  using namespace packs::tf;
  mlir::Block *body = plainBody(graph, "tf_executor.fetch");
  if (!body || graph->getNumOperands())
    return GraphFault{graph,
                      "needs no operands and one block, without arguments, "
                      "that ends in a tf_executor.fetch"};
  if (!isDataThenControls(body->back().getOperandTypes(),
                          graph->getResultTypes()))
    return GraphFault{&body->back(),
                      "must fetch the graph's results, then controls"};
  if (mlir::Operation *parent = graph->getParentOp();
      !parent || (!graph->getNextNode() &&
                  !parent->hasTrait<mlir::OpTrait::NoTerminator>()))
    return GraphFault{graph, "needs a terminator after it"};
  for (mlir::Operation *user : graph->getUsers())
    if (graph->isAncestor(user))
      return GraphFault{user, "uses a value before its definition"};
  for (mlir::Operation &node : llvm::drop_end(*body))
    if (auto fault = findNodeFault(&node))
      return fault;
  return findUseBeforeDef(*body);
}

} // namespace dagmatch
