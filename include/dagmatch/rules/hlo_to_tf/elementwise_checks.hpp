// The guards of the elementwise rules: the constraints of the StableHLO
// specification, and the types and ranks that TensorFlow's kernels take.
#pragma once

#include "dagmatch/rules/hlo_to_tf/compositions.hpp"
#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"

#include <functional>

namespace dagmatch::packs::hlo_to_tf {

/// How the result's element type follows from the operands'.
enum class Gives { Same, Truth, Part, ComplexOf, Any };

inline bool gives(Gives kind, mlir::Type operand, mlir::Type result) {
  switch (kind) {
  case Gives::Same:
    return result == operand;
  case Gives::Truth:
    return isIn(result, Bool);
  case Gives::Part:
    return result == partOf(operand);
  case Gives::ComplexOf:
    return isIn(result, Complex) && partOf(result) == operand;
  default:
    return true;
  }
}

inline bool isScalar(Value value) {
  return tensorOf(value).hasRank() && rankOf(value) == 0;
}

/// The shapes of a TF or CHLO op, whose operands broadcast.
inline void requireBroadcast(OpReader &reader, mlir::ValueRange operands) {
  std::optional<Dims> shape = Dims();
  bool isRanked = true;
  for (Value operand : operands) {
    isRanked &= tensorOf(operand).hasRank();
    shape = broadcastShapes(*shape, shapeOf(operand));
    if (!reader.require(bool(shape), "its operands' shapes do not broadcast"))
      return;
  }
  if (isRanked)
    reader.requireResultShape(*shape);
  // The kernels merge neighbouring axes that broadcast alike. An unknown size
  // may be 1 in just one operand, which splits such a run in three.
  bool mergesEnough =
      llvm::count_if(operands, std::not_fn(isScalar)) <= 1 ||
      (2 * llvm::count(*shape, dynamicSize) + 1 <= maxBroadcastRank &&
       llvm::all_of(operands, [&](Value operand) {
         return isScalar(operand) || shapeOf(operand) == DimsRef(*shape);
       }));
  if (!mergesEnough)
    reader.requireKernelRank<"broadcasting">(std::ssize(*shape),
                                             maxBroadcastRank);
}

inline Verdict checkElementwise(mlir::Operation *op, Types types, Gives kind) {
  if (Verdict verdict = hasTfTensors(op); !verdict)
    return verdict;
  OpReader reader(op);
  llvm::StringRef name = op->getName().stripDialect();
  bool broadcasts = name.consume_front("broadcast_");
  bool isSelect = name == "select", isClamp = name == "clamp";
  mlir::Type element = elementOf(op->getOperands().back());

  llvm::SmallVector<mlir::Type, 4> sameShape = {reader.result().getType()};
  for (auto [i, operand] : llvm::enumerate(op->getOperands())) {
    if (isSelect && i == 0)
      reader.require(isIn(operand, Bool), "its condition must be of i1");
    else
      reader.require(elementOf(operand) == element,
                     "its operands differ in element type");
    bool mayBeScalar = (isSelect && i == 0) || (isClamp && i != 1);
    if (!mayBeScalar || !isScalar(operand))
      sameShape.push_back(operand.getType());
  }
  if (broadcasts)
    requireBroadcast(reader, op->getOperands());
  else
    reader.require(llvm::all_equal(sameShape) ||
                       mlir::succeeded(mlir::verifyCompatibleShapes(sameShape)),
                   "its operands and result differ in shape");
  reader.require(isIn(element, types),
                 "it is not defined on this element type");
  reader.require(gives(kind, element, elementOf(reader.result())),
                 "the result's element type does not follow from the operands");
  return reader.verdict();
}

/// The guard of a well-formed op on one of `types`.
template <Types types, Gives kind = Gives::Same>
Verdict takes(mlir::Operation *op) {
  return checkElementwise(op, types, kind);
}

/// For a composition whose selects broadcast.
inline Verdict fitsSelect(mlir::Operation *op) {
  OpReader reader(op);
  reader.requireKernelRank<"tf.SelectV2">(rankOf(reader.result()),
                                          maxSelectRank);
  return reader.verdict();
}

/// Elements of different widths add or drop a last axis.
inline Verdict isBitcast(mlir::Operation *op, Value x) {
  OpReader reader(op);
  Value wide = x, narrow = reader.result();
  if (widthOf(elementOf(wide)) < widthOf(elementOf(narrow)))
    std::swap(wide, narrow);
  reader.require(!isIn(narrow, Bool),
                 "TensorFlow stores an i1 in a whole byte");
  reader.require(isIn(wide, Complex) == isIn(narrow, Complex),
                 "it mixes complex and other types");
  Dims shape(reader.shape(wide));
  if (unsigned n = widthOf(elementOf(wide)) / widthOf(elementOf(narrow)); n > 1)
    shape.push_back(n);
  reader.require(mayEqual(shape, reader.shape(narrow)),
                 "the result's shape does not follow from the operands");
  return reader.verdict();
}

struct Comparison {
  llvm::StringRef tfOp;
  bool isTotal;
};

inline Declinable<Comparison> readComparison(mlir::Operation *op, Value x) {
  OpReader reader(op);
  auto tfOp = llvm::StringSwitch<llvm::StringRef>(
                  parseEnum(findAttr(op, "comparison_direction"),
                            "comparison_direction"))
                  .Case("EQ", "tf.Equal")
                  .Case("NE", "tf.NotEqual")
                  .Case("GE", "tf.GreaterEqual")
                  .Case("GT", "tf.Greater")
                  .Case("LE", "tf.LessEqual")
                  .Case("LT", "tf.Less")
                  .Default("");
  reader.require(!tfOp.empty(), "comparison_direction is missing or unknown");

  mlir::Attribute stated = findAttr(op, "compare_type");
  std::string order = stated ? parseEnum(stated, "comparison_type") : "NOTYPE";
  const char *natural = isIn(x, Signed)            ? "SIGNED"
                        : isIn(x, Bool | Unsigned) ? "UNSIGNED"
                                                   : "FLOAT";
  bool isTotal = order == "TOTALORDER" && isIn(x, Float);
  reader.require(isTotal || order == natural || order == "NOTYPE",
                 "compare_type does not suit the element type");
  return reader.give(Comparison{tfOp, isTotal});
}

inline Value emitComparison(Builder &b, Value x, Value y, Comparison how) {
  if (how.isTotal) {
    x = totalOrderKey(b, x);
    y = totalOrderKey(b, y);
  }
  return compare(b, how.tfOp, x, y);
}

} // namespace dagmatch::packs::hlo_to_tf
