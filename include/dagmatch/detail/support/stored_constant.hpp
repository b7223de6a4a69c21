// The attribute of a constant op need not have the type of its result.
#pragma once

#include "dagmatch/detail/support/interned_name.hpp"
#include "dagmatch/detail/support/raw_elements.hpp"

#include "mlir/IR/OpDefinition.h"

namespace dagmatch::detail {

/// Truncates or sign-extends, as the LLVM dialect does. Dialects differ on how
/// a set top bit of an i1 or of an unsigned integer is extended.
DAGMATCH_COLD inline mlir::Attribute resizedIntegers(mlir::TypedAttr stored,
                                                     mlir::Type element) {
  const unsigned width = storedWidth(element);
  const bool isSigned = readsAsSigned(elementTypeOf(stored.getType()), false);
  bool isInDoubt = false;
  const auto resize = [&](const llvm::APInt &bits) {
    isInDoubt |= !isSigned && bits.isNegative() && width > bits.getBitWidth();
    return bits.sextOrTrunc(width);
  };
  mlir::Attribute resized;
  if (auto scalar = llvm::dyn_cast<mlir::IntegerAttr>(stored))
    resized = mlir::IntegerAttr::get(element, resize(scalar.getValue()));
  else if (auto dense = llvm::dyn_cast<mlir::DenseIntElementsAttr>(stored))
    resized = dense.mapValues(element, resize);
  return isInDoubt ? nullptr : resized;
}

DAGMATCH_COLD inline mlir::Attribute inOtherType(mlir::Type type,
                                                 mlir::Attribute stored) {
  if (!holdsNumbers(stored))
    return stored;
  const auto typed = llvm::cast<mlir::TypedAttr>(stored);
  const mlir::Type from = elementTypeOf(typed.getType());
  const mlir::Type to = elementTypeOf(type);
  // A dialect's own integer type means the number. In a tensor it may be
  // quantized, where a stored 1 stands for 0.5.
  if (from == to || (!storedWidth(to) && !llvm::isa<mlir::TensorType>(type)))
    return stored;
  if (from.isIntOrIndex() && to.isIntOrIndex())
    return resizedIntegers(typed, to);
  // Between integers and floats, it may be the bits that are meant.
  auto real = llvm::dyn_cast<mlir::FloatAttr>(stored);
  if (!real || !semanticsOf(to) ||
      !isExactIn(RawElements(stored).number(0, false), to, false))
    return {};
  return mlir::FloatAttr::get(to, real.getValueAsDouble());
}

/// Whether `stored` holds numbers of the very type of `result`.
DAGMATCH_INLINE bool hasTypeOf(mlir::Value result, mlir::Attribute stored) {
  // The classes are quicker to ask than the interface.
  mlir::Type type;
  if (llvm::isa<DenseNumbersAttr>(stored))
    type = llvm::cast<DenseNumbersAttr>(stored).getType();
  else if (llvm::isa<mlir::IntegerAttr>(stored))
    type = llvm::cast<mlir::IntegerAttr>(stored).getType();
  else if (llvm::isa<mlir::FloatAttr>(stored))
    type = llvm::cast<mlir::FloatAttr>(stored).getType();
  return type == result.getType();
}

/// What `stored` is as the constant `result`; null if that is in doubt.
DAGMATCH_INLINE mlir::Attribute inTypeOf(mlir::Value result,
                                         mlir::Attribute stored) {
  return LLVM_LIKELY(hasTypeOf(result, stored))
             ? stored
             : inOtherType(result.getType(), stored);
}

/// The attribute of any registered constant op, whatever the binding.
DAGMATCH_NOINLINE inline mlir::Attribute foldedAttribute(mlir::Operation *op) {
  llvm::SmallVector<mlir::OpFoldResult, 1> folded;
  if (!op || !op->hasTrait<mlir::OpTrait::ConstantLike>() ||
      mlir::failed(op->fold({}, folded)) || folded.size() != 1)
    return {};
  return llvm::dyn_cast_if_present<mlir::Attribute>(folded[0]);
}

/// The same, in the type of the op's result.
DAGMATCH_COLD inline mlir::Attribute foldConstant(mlir::Operation *op) {
  const mlir::Attribute stored = foldedAttribute(op);
  return stored ? inTypeOf(op->getResult(0), stored) : nullptr;
}

inline constexpr unsigned foldsToItsAttribute = 1;

/// No attribute, unless the op's name is known to begin its properties with
/// one.
DAGMATCH_INLINE mlir::Attribute firstWordOfProperties(mlir::Operation *op) {
  const void *word = nullptr;
  if (op->getPropertiesStorageSize() > 0)
    std::memcpy(&word, op->getPropertiesStorage().as<void *>(), sizeof(word));
  return mlir::Attribute::getFromOpaquePointer(word);
}

DAGMATCH_COLD inline mlir::Attribute foldAndRemember(mlir::Operation *op,
                                                     const InternedName &seen) {
  const mlir::Attribute folded = foldConstant(op);
  if (folded && op->getName().getAttributeNames().size() == 1 &&
      folded == firstWordOfProperties(op))
    seen.remember(op->getName().getIdentifier(), foldsToItsAttribute);
  return folded;
}

/// `foldConstant`, which costs some 400 instructions. Nearly each constant op
/// folds to its only attribute, and `seen` remembers by name which have done
/// so.
DAGMATCH_INLINE mlir::Attribute foldConstant(mlir::Operation *op,
                                             const InternedName &seen) {
  if (seen.remembers(op->getName().getIdentifier(), foldsToItsAttribute))
    if (const mlir::Attribute stored = firstWordOfProperties(op);
        stored && hasTypeOf(op->getResult(0), stored))
      return stored;
  return foldAndRemember(op, seen);
}

} // namespace dagmatch::detail
