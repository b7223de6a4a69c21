// while, if and case, and the ops that only hand values on.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"

namespace dagmatch {
namespace packs::hlo_to_tf {

inline bool isHloNamed(mlir::Operation *op, llvm::StringRef name) {
  return op && isHlo(op) && op->getName().stripDialect() == name;
}

inline void requireRegion(OpReader &reader, mlir::Region &region,
                          mlir::TypeRange arguments, mlir::TypeRange results) {
  if (!reader.require(region.hasOneBlock() && !region.front().empty() &&
                          isHloNamed(&region.front().back(), "return") &&
                          region.front().back().getNumResults() == 0,
                      "each region must be one block that ends in a return"))
    return;
  reader.require(
      llvm::equal(region.getArgumentTypes(), arguments) &&
          llvm::equal(region.front().back().getOperandTypes(), results),
      "a region takes or gives other types than it must");
}

inline mlir::Type scalarInteger(mlir::Operation *op, unsigned width) {
  return mlir::RankedTensorType::get(
      {}, mlir::IntegerType::get(op->getContext(), width));
}

inline Verdict givesItsOperandTypes(mlir::Operation *op) {
  if (!llvm::equal(op->getOperandTypes(), op->getResultTypes()))
    return decline("it needs a result like each operand");
  return true;
}

inline Verdict isLoop(mlir::Operation *op) {
  if (op->getNumRegions() != 2)
    return decline("it has the wrong number of regions");
  OpReader reader(op);
  mlir::TypeRange types = op->getResultTypes();

  requireRegion(reader, op->getRegion(0), types, scalarInteger(op, 1));
  requireRegion(reader, op->getRegion(1), types, types);
  return reader.verdict();
}

/// An `if` chooses by an i1, and a `case` by an i32.
template <unsigned width>
Verdict isBranch(mlir::Operation *op, Value choice) {
  OpReader reader(op);
  reader.require(width == 1 ? op->getNumRegions() == 2 : op->getNumRegions(),
                 "it has the wrong number of regions");
  reader.require(choice.getType() == scalarInteger(op, width),
                 "it must choose by a scalar of i1 or i32");
  for (mlir::Region &region : op->getRegions())
    requireRegion(reader, region, {}, op->getResultTypes());
  return reader.verdict();
}

/// Gives the operands and regions of `op` to a `TfOp`. That is never marked
/// stateless, since a region may hold an op of which nothing is known.
template <Name TfOp>
void moveRegionsTo(mlir::PatternRewriter &rewriter, mlir::Operation *op) {
  mlir::OperationState state(op->getLoc(), TfOp.text, op->getOperands(),
                             op->getResultTypes());
  for (mlir::NamedAttribute attribute : op->getRawDictionaryAttrs())
    if (attribute.getName().getValue().contains('.'))
      state.attributes.push_back(attribute);
  state.addAttribute("is_stateless", rewriter.getBoolAttr(false));
  // Without this, TensorFlow takes a size to stay what it was at the start.
  if (isHloNamed(op, "while") && !llvm::all_of(op->getResults(), [](Value v) {
        return tensorOf(v).hasStaticShape();
      }))
    state.addAttribute("shape_invariant", rewriter.getUnitAttr());
  for (unsigned i = 0; i < op->getNumRegions(); ++i)
    state.addRegion();
  mlir::Operation *moved = rewriter.create(state);
  for (auto [from, to] : llvm::zip(op->getRegions(), moved->getRegions())) {
    rewriter.inlineRegionBefore(from, to, to.end());
    mlir::Operation *last = &to.front().back();
    rewriter.setInsertionPoint(last);
    rewriter.create(mlir::OperationState(last->getLoc(), "tf.Yield",
                                         last->getOperands(), {}));
    rewriter.eraseOp(last);
  }
  rewriter.replaceOp(op, moved->getResults());
}

template <Name RuleName, Name TfOp>
constexpr auto regionOp(auto pattern) {
  return rule<RuleName>(pattern, b_Rewrite(moveRegionsTo<TfOp>, rootOp))
      .template where<describe<AnyType>>(hasTfValues, rootOp);
}

/// What a get_tuple_element reads, through tuples within tuples.
inline Declinable<Value> readTupleElement(mlir::Operation *op) {
  // Bounds the work on one op, and ends a cycle.
  constexpr int maxSteps = 256;
  llvm::SmallVector<mlir::Operation *> readers = {op};
  Value value = op->getOperand(0);
  for (int step = 0; step < maxSteps && !readers.empty(); ++step) {
    mlir::Operation *source = value.getDefiningOp();
    if (isHloNamed(source, "get_tuple_element") &&
        source->getNumOperands() == 1) {
      readers.push_back(source);
      value = source->getOperand(0);
      continue;
    }
    auto position =
        findAttr<mlir::IntegerAttr>(readers.pop_back_val(), "index");
    if (!isHloNamed(source, "tuple"))
      return decline(
          "TensorFlow has no tuples, and no op here builds this one");
    if (!position || position.getValue().uge(source->getNumOperands()))
      return decline("index is missing or out of range");
    value = source->getOperand(position.getValue().getZExtValue());
    if (readers.empty())
      return value;
  }
  return decline("its tuples are nested too deeply");
}

inline bool hasNoRegions(mlir::Operation *op) { return !op->getNumRegions(); }

inline constexpr auto controlFlowRules = [] {
  constexpr auto values = var<"values", mlir::ValueRange>;
  return rules(
      regionOp<"while", "tf.WhileRegion">(anyHlo<"while">())
          .where<"carrying its operands">(givesItsOperandTypes, rootOp)
          .where<"well-formed">(isLoop, rootOp),
      regionOp<"if", "tf.IfRegion">(anyHlo<"if">(x))
          .where<"well-formed">(isBranch<1>, rootOp, x),
      regionOp<"case", "tf.CaseRegion">(anyHlo<"case">(x))
          .where<"well-formed">(isBranch<32>, rootOp, x),
      rule<"optimization-barrier">(hlo<"optimization_barrier">(values),
                                   b_Op<"tf.IdentityN">(values))
          .where<describe<AnyType>>(hasTfResults<0>, rootOp)
          .where<"well-formed">(givesItsOperandTypes, rootOp),
      rule<"tuple-element">(
          hlo<"get_tuple_element">(m_AnyOf(anyHlo<"tuple">(m_Pure), _)),
          read(readTupleElement))
          .where<"no regions">(hasNoRegions, rootOp),
      rule<"unused-tuple">(m_AllOf(anyHlo<"tuple">(), m_Uses<0>), b_Unused)
          .where<"no regions">(hasNoRegions, rootOp));
}();

} // namespace packs::hlo_to_tf

/// while, if and case as TensorFlow's region ops, and tuples and barriers.
inline constexpr auto mapHloControlFlow = packs::hlo_to_tf::controlFlowRules;

} // namespace dagmatch
