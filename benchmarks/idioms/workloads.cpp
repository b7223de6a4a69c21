// Derives hits and misses from one function that computes an idiom.
#include "harness/harness.hpp"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/IRMapping.h>

using namespace mlir;
using namespace bench;

namespace {

Operation *rootOf(func::FuncOp function) {
  return function.front().back().getOperand(0).getDefiningOp();
}

void changeConstant(Operation *op) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  Builder builder(op);
  Attribute three = builder.getI32IntegerAttr(3);
  if (isa<FloatType>(type.getElementType()))
    three = builder.getF32FloatAttr(3);
  op->setAttr("value", DenseElementsAttr::get(type, three));
}

/// No idiom here compares with "greater or equal".
void changeComparison(Operation *op) {
  if (auto floats = dyn_cast<arith::CmpFOp>(op))
    floats.setPredicate(arith::CmpFPredicate::OGE);
  else if (auto integers = dyn_cast<arith::CmpIOp>(op))
    integers.setPredicate(arith::CmpIPredicate::sge);
  else
    op->setAttr("comparison_direction",
                parseAttribute("#stablehlo<comparison_direction GE>",
                               op->getContext()));
}

void changeOperand(Operation *op, unsigned index) {
  OpBuilder builder(op);
  OperationState unrelated(op->getLoc(),
                           UnrealizedConversionCastOp::getOperationName());
  unrelated.addTypes(op->getOperand(index).getType());
  op->setOperand(index, builder.create(unrelated)->getResult(0));
}

} // namespace

std::vector<Workload> bench::makeWorkloads(ModuleOp input) {
  auto idiom = *input.getOps<func::FuncOp>().begin();
  Operation *root = rootOf(idiom);
  auto addMiss = [&](Workload &workload, Operation *op, auto change) {
    IRMapping clones;
    func::FuncOp copy = idiom.clone(clones);
    input.push_back(copy);
    change(clones.lookup(op));
    workload.ops.push_back(rootOf(copy));
    workload.expected.emplace_back();
  };

  Found arguments{idiom.getArgument(0)};
  if (idiom.getNumArguments() > 1)
    arguments.y = idiom.getArgument(1);
  // A divisor that is no argument is marked. Any other would match as well, so
  // the ops that compute it stay as they are.
  SmallPtrSet<Operation *, 4> divisor;
  for (Operation &op : idiom.front())
    if (auto name = dyn_cast<NameLoc>(op.getLoc());
        name && name.getName() == "y")
      arguments.y = op.getResult(0);
  for (Operation *op = arguments.y ? arguments.y.getDefiningOp() : nullptr; op;
       op = op->getNumOperands() ? op->getOperand(0).getDefiningOp() : nullptr)
    divisor.insert(op);

  Workload hit{"hit", {root}, {arguments}};
  Workload otherOp{"other_op", {&idiom.front().front()}, {Found{}}};

  // The root is the right op, and its condition comes from the wrong one.
  Workload rootMiss{"root_miss"};
  addMiss(rootMiss, root, [](Operation *op) { changeOperand(op, 0); });

  // Each constant is wrong in turn, so that no order of checks is favoured.
  Workload nearMiss{"near_miss"};
  Workload everyChange{.name = "every_change", .measured = false};
  for (Operation &op : idiom.front().without_terminator()) {
    if (divisor.contains(&op))
      continue;
    if (op.hasAttr("value"))
      addMiss(nearMiss, &op, changeConstant);
    if (op.hasAttr("predicate") || op.hasAttr("comparison_direction"))
      addMiss(everyChange, &op, changeComparison);
    // An argument with one use may be anything; no other operand may.
    for (unsigned i = 0; i < op.getNumOperands(); ++i)
      if (Value old = op.getOperand(i); old.getDefiningOp() || !old.hasOneUse())
        addMiss(everyChange, &op, [=](Operation *op) { changeOperand(op, i); });
  }
  // With no constant to change, the root's last operand breaks a tie.
  if (nearMiss.ops.empty())
    addMiss(nearMiss, root,
            [](Operation *op) { changeOperand(op, op->getNumOperands() - 1); });
  return {hit, nearMiss, rootMiss, otherOp, everyChange};
}
