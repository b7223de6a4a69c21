// Each rule builds its own constants, and JAX computes a shape anew for each op
// that needs it. MLIR's CSE leaves both alone, since it knows nothing of an
// unregistered op.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace dagmatch {
namespace packs::hlo_to_tf {

/// Compares ops by what they compute.
struct SameComputation : llvm::DenseMapInfo<mlir::Operation *> {
  using Equivalence = mlir::OperationEquivalence;

  static unsigned getHashValue(mlir::Operation *op) {
    return Equivalence::computeHash(op, Equivalence::directHashValue,
                                    Equivalence::ignoreHashValue,
                                    Equivalence::IgnoreLocations);
  }

  static bool isEqual(mlir::Operation *a, mlir::Operation *b) {
    const auto isOp = [](mlir::Operation *op) {
      return op != getEmptyKey() && op != getTombstoneKey();
    };
    return a == b ||
           (isOp(a) && isOp(b) &&
            Equivalence::isEquivalentTo(a, b, Equivalence::IgnoreLocations));
  }
};

class ConstantSharing {
public:
  explicit ConstantSharing(mlir::MLIRContext *context)
      : constant("tf.Const", context) {
    for (const char *name :
         {"tf.Cast", "tf.ConcatV2", "tf.Range", "tf.Reshape", "tf.Shape"})
      sizeOps.emplace_back(name, context);
  }

  /// Returns how many ops it erased.
  std::size_t run(mlir::Operation *top) {
    Visible visible;
    visitRegionsOf(top, visible);
    return erased;
  }

private:
  using Visible = llvm::DenseSet<mlir::Operation *, SameComputation>;

  bool isShared(mlir::Operation &op) const {
    if (op.getNumResults() != 1 || op.getNumRegions() != 0)
      return false;
    if (op.getName() == constant)
      return op.getNumOperands() == 0;
    if (!llvm::is_contained(sizeOps, op.getName()))
      return false;
    auto type =
        llvm::dyn_cast<mlir::RankedTensorType>(op.getResult(0).getType());
    // In a graph region an operand could be replaced while this op is a key.
    return type && type.getRank() <= 1 && type.getElementType().isInteger() &&
           llvm::all_of(op.getOperands(), [&](mlir::Value operand) {
             mlir::Operation *source = operand.getDefiningOp();
             return !source || source->getBlock() != op.getBlock() ||
                    source->isBeforeInBlock(&op);
           });
  }

  void visitRegionsOf(mlir::Operation *op, Visible &above) {
    // Of an unknown op, the regions may be isolated from what is above.
    bool seesAbove =
        llvm::is_contained({"tf.WhileRegion", "tf.IfRegion", "tf.CaseRegion"},
                           op->getName().getStringRef());
    for (mlir::Region &region : op->getRegions())
      for (mlir::Block &block : region) {
        Visible own;
        visit(block, seesAbove ? above : own);
      }
  }

  void visit(mlir::Block &block, Visible &visible) {
    llvm::SmallVector<mlir::Operation *> added;
    for (mlir::Operation &op : llvm::make_early_inc_range(block)) {
      if (op.getNumRegions())
        visitRegionsOf(&op, visible);
      if (!isShared(op))
        continue;
      auto [first, isNew] = visible.insert(&op);
      if (isNew) {
        added.push_back(&op);
        continue;
      }
      op.replaceAllUsesWith(*first);
      op.erase();
      ++erased;
    }
    for (mlir::Operation *op : added)
      visible.erase(op);
  }

  mlir::OperationName constant;
  llvm::SmallVector<mlir::OperationName> sizeOps;
  std::size_t erased = 0;
};

} // namespace packs::hlo_to_tf

/// Replaces each tf.Const under `top`, and each op that computes a list of
/// sizes, with an equal one that comes before it in its block or around it.
/// Returns how many it erased.
inline std::size_t shareTfConstants(mlir::Operation *top) {
  return packs::hlo_to_tf::ConstantSharing(top->getContext()).run(top);
}

} // namespace dagmatch
