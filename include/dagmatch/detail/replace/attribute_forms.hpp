// Gives a number or a list the form of attribute that its op declares.
#pragma once

#include "dagmatch/detail/replace/by_meaning.hpp"

namespace dagmatch::detail {

inline bool holdsItsValue(const OpDraft &op) {
  return op.opName.hasTrait<mlir::OpTrait::ConstantLike>();
}

/// `list` as dense elements, an `array<...>` or an `ArrayAttr` of `element`.
/// Null for a form that there is not.
DAGMATCH_COLD inline std::array<mlir::Attribute, 3>
formsOf(Folded list, mlir::Type element) {
  list.convertTo(NumberFormat::of(element, false));
  if (list.fault)
    return {};
  const auto dense = llvm::cast<mlir::DenseElementsAttr>(list.asAttributeOf(
      mlir::RankedTensorType::get(std::ssize(list.elements), element)));
  llvm::SmallVector<char> bytes;
  llvm::SmallVector<mlir::Attribute> entries;
  for (const llvm::APInt &bits : list.elements) {
    const auto *first = reinterpret_cast<const char *>(bits.getRawData());
    bytes.append(first, first + (bits.getBitWidth() + 7) / 8);
    entries.push_back(mlir::IntegerAttr::get(element, bits));
  }
  return {element.isIndex()
              ? nullptr
              : mlir::DenseArrayAttr::get(element, entries.size(), bytes),
          mlir::ArrayAttr::get(element.getContext(), entries), dense};
}

/// The first form that the op takes, from `array<i64: ...>` on.
DAGMATCH_NOINLINE inline void setList(OpDraft &op, llvm::StringRef name,
                                      const Folded &list) {
  mlir::Builder b(op.draft.context());
  llvm::SmallVector<std::int64_t> numbers;
  for (const llvm::APInt &bits : list.elements)
    numbers.push_back(bits.getSExtValue());
  if (op.trySetAttribute(name, b.getDenseI64ArrayAttr(numbers)))
    return;
  const mlir::Type elements[] = {b.getI64Type(),   b.getI32Type(),
                                 b.getIndexType(), b.getI16Type(),
                                 b.getI8Type(),    b.getI1Type()};
  for (const mlir::Type element : elements)
    for (const mlir::Attribute form : formsOf(list, element))
      if (form && op.trySetAttribute(name, form))
        return;
  op.draft.decline(attributeDoesNotFit);
}

/// As an f64, or else as an f32 if that is the same number.
DAGMATCH_COLD inline void setReal(OpDraft &op, llvm::StringRef name,
                                  const Folded &real) {
  mlir::Builder b(op.draft.context());
  for (const mlir::Type type :
       {mlir::Type(b.getF64Type()), mlir::Type(b.getF32Type())}) {
    Folded value = real;
    value.convertTo(NumberFormat::of(type, false));
    if (!value.fault && op.trySetAttribute(name, value.asAttributeOf(type)))
      return;
  }
  op.draft.decline(attributeDoesNotFit);
}

/// For numbers whose own type, if they have one, the op does not take.
DAGMATCH_NOINLINE inline void setNumbers(OpDraft &op, llvm::StringRef name,
                                         Folded value) {
  const auto sizes = value.type ? shapeOf(value.type) : std::nullopt;
  const bool isList = !value.isUniform || (sizes && !sizes->empty());
  const bool hasLength = !isList || !sizes ||
                         (sizes->size() == 1 && 0 <= sizes->front() &&
                          sizes->front() <= maxListLength);
  if (value.fault || !hasLength || (isList && value.format.real))
    return op.draft.decline(attributeDoesNotFit);
  if (value.format.real)
    return setReal(op, name, value);
  if (value.format == truthFormat && !isList)
    return op.setTruth(name, value.isTrue());
  value.convertTo({});
  if (value.fault)
    return op.draft.decline(value.fault);
  if (!isList)
    return op.setInteger(name, value[0].getSExtValue());
  if (std::exchange(value.isUniform, false))
    value.elements.assign(sizes->front(), llvm::APInt(value.elements[0]));
  setList(op, name, value);
}

/// `given` as it is, or else its numbers in a form that the op takes. Null
/// leaves it out.
DAGMATCH_NOINLINE inline void setInSomeForm(OpDraft &op, llvm::StringRef name,
                                            mlir::Attribute given) {
  if (given && !op.draft.declined() && !op.trySetAttribute(name, given))
    setNumbers(op, name, given);
}

/// For an attribute that the match has captured, or computed from one.
DAGMATCH_NOINLINE inline void setCaptured(OpDraft &op, llvm::StringRef name,
                                          mlir::Attribute given) {
  if (LLVM_UNLIKELY(op.draft.conversion))
    given = op.draft.convertedAttribute(given, holdsItsValue(op));
  setInSomeForm(op, name, given);
}

DAGMATCH_NOINLINE inline void setFolded(OpDraft &op, llvm::StringRef name,
                                        Folded value) {
  if (value.type)
    setCaptured(op, name, attributeOf(op.draft, value, value.type, false));
  else
    setNumbers(op, name, std::move(value));
}

} // namespace dagmatch::detail
