// All that differs between the versions of MLIR that we support.
#pragma once

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Operation.h"
#include "llvm/Config/llvm-config.h"

#include <concepts>

#if LLVM_VERSION_MAJOR < 21
#include "mlir/IR/DialectResourceBlobManager.h"
#endif

// These versions are known to store result 0 right before its op, and the
// properties of an unregistered op as one attribute. Define DAGMATCH_PORTABLE
// to rely on no memory layout at all.
#if LLVM_VERSION_MAJOR >= 19 && LLVM_VERSION_MAJOR <= 22 &&                    \
    !defined(DAGMATCH_PORTABLE)
#define DAGMATCH_KNOWN_LAYOUT
#endif

namespace mlir {
class IRMapping;
} // namespace mlir

namespace dagmatch {

/// Call this after cloning unregistered ops. An older MLIR leaves the clones
/// without their `<{...}>` properties.
template <std::same_as<mlir::IRMapping> Mapping>
void restoreProperties([[maybe_unused]] const Mapping &clones) {
#if LLVM_VERSION_MAJOR < 22
  for (auto [original, clone] : clones.getOperationMap())
    if (!original->isRegistered() && original->getPropertiesStorage())
      clone->copyProperties(original->getPropertiesStorage());
#endif
}

} // namespace dagmatch

/// Plain functions on MLIR's IR, for the guards and builders of rules.
namespace dagmatch::helpers {

// The branches for MLIR 23 follow upstream's source, and have never been run.
#if LLVM_VERSION_MAJOR < 23
/// A `dense<...>` of anything but strings.
using DenseNumbersAttr = mlir::DenseIntOrFPElementsAttr;
#else
using DenseNumbersAttr = mlir::DenseTypedElementsAttr;
#endif

// MLIR is retiring the accessors that serve inherent and discardable attributes
// alike. These three are our only uses of them.

/// Null unless `op` has an attribute of this name and class.
template <class Attr = mlir::Attribute>
Attr findAttr(mlir::Operation *op, llvm::StringRef name) {
  return op->getAttrOfType<Attr>(name);
}

/// Sets the attribute, whether the op declares it or not.
inline void storeAttr(mlir::Operation *op, llvm::StringRef name,
                      mlir::Attribute value) {
  op->setAttr(name, value);
}

/// Those that the op declares, and those that it does not.
inline mlir::DictionaryAttr allAttrs(mlir::Operation *op) {
  return op->getAttrDictionary();
}

/// Appends the strides and the offset of `type`, if its layout is strided.
template <class MemRefType, class Numbers>
bool appendStridesAndOffset(MemRefType type, Numbers &numbers) {
  llvm::SmallVector<int64_t> strides;
  int64_t offset = 0;
#if LLVM_VERSION_MAJOR < 20
  if (mlir::failed(getStridesAndOffset(type, strides, offset)))
#else
  if (mlir::failed(type.getStridesAndOffset(strides, offset)))
#endif
    return false;
  numbers.append(strides);
  numbers.push_back(offset);
  return true;
}

} // namespace dagmatch::helpers

/// The helpers of the shipped packs, which see only what users see.
namespace dagmatch::packs {
using namespace helpers;
} // namespace dagmatch::packs

namespace dagmatch::detail {

using namespace helpers;

#if LLVM_VERSION_MAJOR < 23
using PropertiesRef = mlir::OpaqueProperties;

/// `storage` is null, or holds the properties of an op of that name.
inline PropertiesRef propertiesAt(mlir::OperationName, void *storage) {
  return PropertiesRef(storage);
}
#else
using PropertiesRef = mlir::PropertyRef;

inline PropertiesRef propertiesAt(mlir::OperationName name, void *storage) {
  return storage ? PropertiesRef(name.getOpPropertiesTypeID(), storage)
                 : PropertiesRef();
}
#endif

/// The bytes of a resource constant; none if the file left its blob out.
inline llvm::ArrayRef<char>
resourceData(mlir::DenseResourceElementsAttr resource) {
#if LLVM_VERSION_MAJOR < 21
  const mlir::AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  return blob ? blob->getData() : llvm::ArrayRef<char>();
#else
  return resource.getData();
#endif
}

/// What a conversion pattern gets for one operand.
#if LLVM_VERSION_MAJOR < 20
using ConvertedOperand = mlir::Value;
#else
using ConvertedOperand = mlir::ValueRange;
#endif

/// Appends the types that `value` converts to. From MLIR 22 on, they may depend
/// on more than its type.
template <class TypeConverter>
mlir::LogicalResult convertTypeOf(const TypeConverter &converter,
                                  mlir::Value value,
                                  llvm::SmallVectorImpl<mlir::Type> &types) {
#if LLVM_VERSION_MAJOR < 22
  return converter.convertType(value.getType(), types);
#else
  return converter.convertType(value, types);
#endif
}

} // namespace dagmatch::detail
