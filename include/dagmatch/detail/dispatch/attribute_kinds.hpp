// Finds a rule that wants an attribute to be of a kind that its op never has.
// An op does not tell the kind, so it is shown an example of each.
#pragma once

#include "dagmatch/detail/dispatch/leaf_tests.hpp"

#include "mlir/IR/Builders.h"

namespace dagmatch::detail {

DAGMATCH_COLD inline llvm::SmallVector<mlir::Attribute>
exampleAttributes(mlir::MLIRContext *context) {
  mlir::Builder b(context);
  return {b.getI64IntegerAttr(1),
          b.getI32IntegerAttr(1),
          b.getI8IntegerAttr(1),
          b.getIndexAttr(1),
          b.getBoolAttr(true),
          b.getF32FloatAttr(1),
          b.getF64FloatAttr(1),
          b.getUnitAttr(),
          b.getStringAttr("a"),
          b.getArrayAttr({}),
          b.getDenseI64ArrayAttr({1}),
          b.getDenseI32ArrayAttr({1}),
          b.getI64TensorAttr({1}),
          b.getI32TensorAttr({1}),
          mlir::TypeAttr::get(b.getI32Type())};
}

/// Whether `value`, in an `m_Attr` or a `b_Attr`, is of the kind of `example`.
/// Nothing if that is not known.
DAGMATCH_COLD inline std::optional<bool>
isOfKind(const Syntax &value, mlir::Attribute example, bool isBuilt) {
  const Key given = value.kind == Kind::Function ? value.info->detail : 0;
  if (given == keyOf("text") || isKeyword(value))
    return llvm::isa<mlir::StringAttr>(example);
  if (given == keyOf("integer"))
    return llvm::isa<mlir::IntegerAttr>(example);
  if (given == keyOf("truth"))
    return llvm::isa<mlir::BoolAttr, mlir::UnitAttr>(example);
  if (!isBuilt && value.sort == Sort::Constant)
    return holdsNumbers(example);
  if (!isBuilt && value.kind == Kind::Capture && value.test.ofAttribute)
    return value.test.ofAttribute(example) != 0;
  return std::nullopt;
}

/// An example that `op` takes as its attribute `name`, if it takes none of the
/// kind of `value`. Null if it may.
DAGMATCH_COLD inline mlir::Attribute takenInPlaceOf(const Syntax &value,
                                                    bool isBuilt,
                                                    mlir::OperationName op,
                                                    llvm::StringRef name) {
  mlir::Builder b(op.getContext());
  mlir::Attribute other;
  bool hasExample = false;
  for (const mlir::Attribute example : exampleAttributes(op.getContext())) {
    const std::optional<bool> isAlike = isOfKind(value, example, isBuilt);
    if (!isAlike)
      return {};
    hasExample |= *isAlike;
    if (!takesAttribute(op, b.getStringAttr(name), example, b.getUnknownLoc()))
      continue;
    if (*isAlike)
      return {};
    other = other ? other : example;
  }
  return hasExample ? other : nullptr;
}

} // namespace dagmatch::detail
