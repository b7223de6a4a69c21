// Small questions to the IR that are safe on null values and unverified ops.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"
#include "dagmatch/support/compat.hpp"
#include "dagmatch/support/shaped_types.hpp"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SmallString.h"

#include <array>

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

/// `llvm::is_contained` for short lists. That one is unrolled, which is slower
/// here, and ten times as much to compile.
template <class T>
DAGMATCH_INLINE bool isListed(const auto &list, T wanted) {
  for (const T each : list)
    if (each == wanted)
      return true;
  return false;
}

/// These forms are for discardable attributes, which any op may have.
inline bool isDiscardableName(llvm::StringRef name) {
  return name.contains('.') || name.starts_with("_");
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

/// Null unless `holder` is a dictionary with an entry of that name.
DAGMATCH_INLINE mlir::Attribute entryOf(mlir::Attribute holder, auto name) {
  if (auto dictionary = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(holder))
    for (const mlir::NamedAttribute &named : dictionary.getValue())
      if (named.getName() == name)
        return named.getValue();
  return {};
}

/// The attribute of an unregistered op whose name, a `StringAttr` or a string,
/// is `name`. `getAttr` would make three calls, and compare text in any case.
template <class Key>
DAGMATCH_INLINE mlir::Attribute attributeOfUnregistered(mlir::Operation *op,
                                                        Key name) {
  const mlir::Attribute found = entryOf(propertiesOfUnregistered(op), name);
  return found ? found : entryOf(op->getRawDictionaryAttrs(), name);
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
DAGMATCH_NOINLINE inline mlir::Attribute
attributeOfRegistered(mlir::Operation *op, llvm::StringRef name) {
  if (op->getPropertiesStorageSize())
    if (const std::optional<mlir::Attribute> own = op->getInherentAttr(name))
      return *own;
  const mlir::Attribute discardable = op->getDiscardableAttr(name);
  return discardable ? discardable : nativeProperty(op, name);
}

/// Whether `text` ends in the word `keyword`, after nothing but a mnemonic:
/// `comparison_direction LT`, and not `mode = LT` or `GT|LT`.
inline bool spellsCase(llvm::StringRef text, llvm::StringRef keyword) {
  const auto isSpace = [](unsigned char c) { return c <= ' '; };
  while (!text.empty() && (isSpace(text.back()) || text.back() == '>'))
    text = text.drop_back();
  if (!text.consume_back(keyword) ||
      !(text.empty() || text.back() == '<' || isSpace(text.back())))
    return false;
  static constexpr auto isPunctuation = [] {
    std::array<bool, 256> table = {};
    for (const unsigned char c : {',', '|', '=', ':', '[', '"'})
      table[c] = true;
    return table;
  }();
  bool punctuated = false;
  for (const unsigned char c : text)
    punctuated |= isPunctuation[c];
  return !punctuated;
}

DAGMATCH_COLD inline bool printsAsCase(mlir::Attribute attribute,
                                       llvm::StringRef keyword) {
  if (attribute.getDialect().getNamespace() == "builtin")
    return false;
  llvm::SmallString<64> text;
  llvm::raw_svector_ostream stream(text);
  attribute.print(stream);
  return spellsCase(text, keyword);
}

/// Whether `attribute` is the enum case `keyword`: a string, or an enum
/// attribute such as `#stablehlo<comparison_direction LT>`, registered or not.
DAGMATCH_NOINLINE inline bool isEnumCase(mlir::Attribute attribute,
                                         llvm::StringRef keyword) {
  if (auto opaque = llvm::dyn_cast<mlir::OpaqueAttr>(attribute))
    return spellsCase(opaque.getAttrData(), keyword);
  if (auto string = llvm::dyn_cast<mlir::StringAttr>(attribute))
    return string.getValue() == keyword;
  return printsAsCase(attribute, keyword);
}

} // namespace dagmatch::detail
