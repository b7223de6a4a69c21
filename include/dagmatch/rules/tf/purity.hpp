// Which ops may run in any order that their operands allow.
#pragma once

#include "dagmatch/support/compat.hpp"

#include "mlir/IR/Operation.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace dagmatch::packs::tf {

/// Common ops that TensorFlow registers as stateless; the conformance suite
/// checks each. A missing name only costs a control edge.
// clang-format off
inline constexpr llvm::StringLiteral statelessOps[] = {
    "Abs", "Add", "AddN", "AddV2", "All", "Any", "ArgMax", "ArgMin", "AvgPool",
    "BatchMatMulV2", "BatchMatMulV3", "BiasAdd", "Bitcast", "BitwiseAnd",
    "BitwiseOr", "BitwiseXor", "BroadcastTo", "Cast", "Ceil", "ConcatV2",
    "Const", "Conv2D", "Cos", "Div", "Einsum", "Equal", "Erf", "Exp",
    "ExpandDims", "Fill", "Floor", "FloorDiv", "FloorMod", "GatherV2",
    "Greater", "GreaterEqual", "Identity", "IdentityN", "Less", "LessEqual",
    "Log", "LogicalAnd", "LogicalNot", "LogicalOr", "MatMul", "Max", "MaxPool",
    "Maximum", "Mean", "Min", "Minimum", "Mod", "Mul", "Neg", "NoOp",
    "NotEqual", "OneHot", "Pack", "Pad", "PadV2", "Pow", "Prod", "Range",
    "Rank", "RealDiv", "Relu", "Reshape", "Round", "Rsqrt", "Select",
    "SelectV2", "Shape", "Sigmoid", "Sign", "Sin", "Size", "Slice", "Softmax",
    "Split", "Sqrt", "Square", "Squeeze", "StridedSlice", "Sub", "Sum", "Tanh",
    "Tile", "TopKV2", "Transpose", "Unpack", "ZerosLike"};
// clang-format on

inline bool isKnownPure(mlir::Operation *op) {
  if (op->isRegistered())
    return mlir::isMemoryEffectFree(op);
  llvm::StringRef name = op->getName().getStringRef();
  if (!name.consume_front("tf.") || op->getNumRegions())
    return false;
  if (name == "While" || name == "If" || name == "Case") {
    auto isStateless = findAttr<mlir::BoolAttr>(op, "is_stateless");
    return isStateless && isStateless.getValue();
  }
  return llvm::is_contained(statelessOps, name);
}

} // namespace dagmatch::packs::tf
