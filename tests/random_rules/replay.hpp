// A copy of the IR that learns of changes only as a listener.
#pragma once

#include <mlir/IR/PatternMatch.h>

#include <map>

namespace programs {

class Replay : public mlir::RewriterBase::Listener {
public:
  explicit Replay(mlir::Operation *top) {
    top->walk([&](mlir::Operation *op) { notifyOperationModified(op); });
    top->walk([&](mlir::Block *block) { blocks[block] = block->getParent(); });
  }

  bool operator==(const Replay &other) const {
    return ops == other.ops && blocks == other.blocks;
  }

private:
  void notifyOperationModified(mlir::Operation *op) override {
    std::vector<const void *> &facts = ops[op];
    facts = {op->getBlock(), op->getName().getAsOpaquePointer(),
             op->getAttrDictionary().getAsOpaquePointer(),
             op->getLoc().getAsOpaquePointer()};
    for (const mlir::Value operand : op->getOperands())
      facts.push_back(operand.getAsOpaquePointer());
  }
  void notifyOperationInserted(mlir::Operation *op,
                               mlir::OpBuilder::InsertPoint) override {
    notifyOperationModified(op);
  }
  void notifyOperationErased(mlir::Operation *op) override { ops.erase(op); }
  void notifyBlockInserted(mlir::Block *block, mlir::Region *,
                           mlir::Region::iterator) override {
    blocks[block] = block->getParent();
  }
  void notifyBlockErased(mlir::Block *block) override { blocks.erase(block); }

  std::map<mlir::Operation *, std::vector<const void *>> ops;
  std::map<mlir::Block *, mlir::Region *> blocks;
};

} // namespace programs
