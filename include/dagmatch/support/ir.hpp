// Small questions to the IR that are safe on null values and unverified ops.
#pragma once

#include "dagmatch/support/compat.hpp"
#include "dagmatch/support/inlining.hpp"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallString.h"

namespace dagmatch::detail {

/// The op of which `value` is result 0, else null.
DAGMATCH_INLINE mlir::Operation *ownerOfFirstResult(mlir::Value value) {
#ifdef DAGMATCH_KNOWN_LAYOUT
  // `getDefiningOp` is two calls into libMLIR, and a match makes one per node.
  using Result = mlir::detail::InlineOpResult;
  static_assert(sizeof(Result) == 2 * sizeof(void *));
  mlir::detail::ValueImpl *impl = value.getImpl();
  if (LLVM_UNLIKELY(!impl) ||
      LLVM_UNLIKELY(impl->getKind() != Result::Kind::InlineOpResult))
    return nullptr;
  auto *op =
      reinterpret_cast<mlir::Operation *>(static_cast<Result *>(impl) + 1);
  assert(op == value.getDefiningOp() && "define DAGMATCH_PORTABLE");
  return op;
#else
  auto result = llvm::dyn_cast_if_present<mlir::OpResult>(value);
  return result && result.getResultNumber() == 0 ? result.getOwner() : nullptr;
#endif
}

/// The op whose only result is `value`, else null.
DAGMATCH_INLINE mlir::Operation *soleDefinition(mlir::Value value) {
  mlir::Operation *op = ownerOfFirstResult(value);
  return op && op->getNumResults() == 1 ? op : nullptr;
}

DAGMATCH_INLINE mlir::Value soleResult(mlir::Operation *op) {
  return op && op->getNumResults() == 1 ? op->getResult(0) : mlir::Value();
}

/// The `<{...}>` of an unregistered op, or null.
DAGMATCH_INLINE mlir::Attribute propertiesOfUnregistered(mlir::Operation *op) {
#ifdef DAGMATCH_KNOWN_LAYOUT
  const auto *stored = op->getPropertiesStorage().as<mlir::Attribute *>();
  assert(!stored || *stored == op->getPropertiesAsAttribute());
  return stored ? *stored : nullptr;
#else
  return op->getPropertiesAsAttribute();
#endif
}

/// A property that is not stored as an attribute, such as the `overflowFlags`
/// of an `llvm.mul`, as the generic form prints it. That builds a dictionary.
DAGMATCH_COLD inline mlir::Attribute nativeProperty(mlir::Operation *op,
                                                    llvm::StringRef name) {
  // A dialect's prefix, as in `mhlo.sharding`, marks a discardable attribute.
  if (!op->getPropertiesStorageSize() || name.contains('.'))
    return {};
  const auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
      op->getPropertiesAsAttribute());
  return properties ? properties.get(name) : nullptr;
}

/// As `getAttr`, and sees native properties too.
DAGMATCH_OUTLINE inline mlir::Attribute
attributeOfRegistered(mlir::Operation *op, llvm::StringRef name) {
  if (op->getPropertiesStorageSize())
    if (const std::optional<mlir::Attribute> own = op->getInherentAttr(name))
      return *own;
  const mlir::Attribute discardable = op->getDiscardableAttr(name);
  return discardable ? discardable : nativeProperty(op, name);
}

/// The element type of a shaped type, or the type itself.
DAGMATCH_OUTLINE inline mlir::Type elementTypeOf(mlir::Type type) {
  // The class is five times quicker to ask than the interface.
  if (auto tensor = llvm::dyn_cast<mlir::RankedTensorType>(type))
    return tensor.getElementType();
  return mlir::getElementTypeOrSelf(type);
}

/// The dimensions of a ranked tensor or a vector.
DAGMATCH_OUTLINE inline std::optional<llvm::ArrayRef<std::int64_t>>
shapeOf(mlir::Type type) {
  if (auto tensor = llvm::dyn_cast<mlir::RankedTensorType>(type))
    return tensor.getShape();
  if (auto vector = llvm::dyn_cast<mlir::VectorType>(type))
    return vector.getShape();
  return std::nullopt;
}

/// Whether `attribute` is the enum case `keyword`: a string, or an enum
/// attribute such as `#stablehlo<comparison_direction LT>`, registered or not.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool isEnumCase(mlir::Attribute attribute,
                              llvm::StringRef keyword) {
  if (auto string = llvm::dyn_cast<mlir::StringAttr>(attribute))
    return string.getValue() == keyword;
  llvm::SmallString<64> printed;
  llvm::StringRef text;
  if (auto opaque = llvm::dyn_cast<mlir::OpaqueAttr>(attribute)) {
    text = opaque.getAttrData();
  } else if (attribute.getDialect().getNamespace() != "builtin") {
    llvm::raw_svector_ostream stream(printed);
    attribute.print(stream);
    text = printed;
  }
  constexpr llvm::StringLiteral space = " \t\r\n";
  text = text.rtrim("> \t\r\n");
  if (!text.consume_back(keyword))
    return false;
  // What is left must be a mnemonic, not a longer word or a list of flags.
  const bool separate =
      text.empty() || text.back() == '<' || space.contains(text.back());
  return separate && text.find_first_of(",|=:[\"") == llvm::StringRef::npos;
}

} // namespace dagmatch::detail
