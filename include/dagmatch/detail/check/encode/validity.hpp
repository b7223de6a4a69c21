// Which uses of an op its semantics speak of, and which are not valid at all.
#pragma once

#include "dagmatch/check/semantics.hpp"

#include <mlir/AsmParser/AsmParser.h>
#include <mlir/IR/OwningOpRef.h>

namespace dagmatch::check::detail {

/// Empty if `text` is no dictionary in this context.
inline mlir::DictionaryAttr parseDictionary(llvm::StringRef text,
                                            mlir::MLIRContext *context) {
  auto parsed = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
      mlir::parseAttribute(text, context));
  return parsed ? parsed : mlir::DictionaryAttr::get(context);
}

/// The attributes of `op`, and its properties as attributes.
inline mlir::NamedAttrList settingsOf(mlir::Operation *op) {
  mlir::NamedAttrList all = allAttrs(op);
  if (auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
          op->getPropertiesAsAttribute()))
    for (const mlir::NamedAttribute each : properties)
      all.set(each.getName(), each.getValue());
  return all;
}

/// Where a constant op has its value.
inline llvm::StringRef valueNameOf(mlir::Operation *op) {
  const mlir::NamedAttrList all = settingsOf(op);
  return all.getAttrs().size() == 1 ? all.begin()->getName().getValue()
                                    : "value";
}

/// Something that the op sets, and that its semantics would ignore.
inline llvm::StringRef strangeAttributeOf(mlir::Operation *op,
                                          const Semantics &semantics) {
  const llvm::StringRef name = op->getName().getStringRef();
  const OpTraits &traits = semantics.traitsOf(name);
  if ((!traits.isAlias && !traits.covers) || traits.shape.compute ||
      semantics.roleOf(name) == Semantics::Role::Constant)
    return {};
  const mlir::OwningOpRef<mlir::Operation *> plain =
      mlir::Operation::create({op->getLoc(), op->getName()});
  const mlir::NamedAttrList defaults = settingsOf(*plain);
  for (const mlir::NamedAttribute each : settingsOf(op)) {
    const auto valueIn = [&](const std::string &text) {
      return parseDictionary(text, op->getContext()).get(each.getName());
    };
    const auto isIt = [&](const std::string &text) {
      return valueIn(text) == each.getValue();
    };
    // A formula reads a variant itself, and refuses one that it does not know.
    if (defaults.get(each.getName()) != each.getValue() &&
        (!traits.covers ||
         !llvm::is_contained(*traits.covers, each.getName().getValue())) &&
        llvm::none_of(semantics.variantsOf(name), valueIn) &&
        (!traits.isAlias || llvm::none_of(traits.flags, isIt)))
      return each.getName();
  }
  return {};
}

inline bool hasTypesOfSelect(const Signature &signature) {
  return llvm::ArrayRef(signature.operands)
      .equals({truthType, signature.result, signature.result});
}

/// A product may be of a wider type than its operands.
inline bool hasTypesOfShapeOp(const Signature &signature,
                              const OpTraits &traits) {
  const std::size_t count = signature.operands.size();
  if (traits.shape.arity >= 0 && std::cmp_not_equal(traits.shape.arity, count))
    return false;
  const ElementType result = signature.result;
  for (auto [i, type] : llvm::enumerate(signature.operands))
    if (type != result && !traits.shape.isParameter(i, count) &&
        !(traits.converts && type.kind == result.kind &&
          type.width < result.width && !type.isBool()))
      return false;
  return true;
}

/// Whether some definition covers the op on these types.
inline bool hasSemantics(const Signature &signature,
                         const Semantics &semantics) {
  const llvm::StringRef name = signature.op->getName().getStringRef();
  const OpTraits &traits = semantics.traitsOf(name);
  if (traits.shape.compute)
    return hasTypesOfShapeOp(signature, traits);
  if (semantics.roleOf(name) == Semantics::Role::Select)
    return hasTypesOfSelect(signature);
  return semantics.formulaFor(signature) != nullptr;
}

/// False if the op's specification is known to forbid these types.
inline bool hasAllowedTypes(const Signature &signature,
                            const Semantics &semantics) {
  const unsigned takes =
      semantics.traitsOf(signature.op->getName().getStringRef()).takes;
  const ElementType type =
      signature.operands.empty() ? signature.result : signature.operands.back();
  // These are the types on which a valid op may lack a formula.
  const bool isBeyondUs =
      type.isComplex() || type.width > 64 ||
      (signature.operands.size() == 1 && signature.result.isComplex());
  return !takes || (isAmong(type, takes) &&
                    (isBeyondUs || hasSemantics(signature, semantics)));
}

} // namespace dagmatch::check::detail
