// Looks through a dialect's broadcasts, reshapes and converts: to find a
// constant, and to see whether two values have the same elements.
#pragma once

#include "dagmatch/match/alignment.hpp"
#include "dagmatch/match/spellings.hpp"
#include "dagmatch/plan/operand_order.hpp"

namespace dagmatch::detail {

/// How many wrappers in a row are looked through. The bound also ends cycles.
inline constexpr int maxWrappers = 32;

/// The operand of an op that has exactly one, else null.
DAGMATCH_INLINE mlir::Value soleOperand(mlir::Operation *op) {
  return op && op->getNumOperands() == 1 ? op->getOperand(0) : mlir::Value();
}

/// Out of line, since a binding may have many rows for it.
template <class D>
DAGMATCH_OUTLINE bool isConvert(D &dialect, mlir::Operation *op) {
  return Spellings<D, m_Convert>::holds(dialect, op);
}

/// Steps behind one wrapper that keeps every element as it is.
template <class D>
DAGMATCH_OUTLINE bool unwrap(D &dialect, AlignedValue *moved) {
  AlignedValue &aligned = *moved;
  mlir::Operation *op = soleDefinition(aligned.value);
  const mlir::Value operand = soleOperand(op);
  if (!operand)
    return false;
  std::optional<Alignment> behind;
  const auto from = shapeOf(operand.getType());
  const auto to = shapeOf(aligned.value.getType());
  if (elementTypeOf(operand.getType()) !=
      elementTypeOf(aligned.value.getType()))
    return false;
  if (const mlir::Attribute dimensions =
          Spellings<D, m_BroadcastInDim>::stored(dialect, op)) {
    if (from && to)
      behind = aligned.alignment.behindBroadcast(*from, *to, dimensions);
  } else if (const mlir::Attribute permutation =
                 Spellings<D, m_Transpose>::stored(dialect, op)) {
    if (from && to && from->size() == to->size())
      behind = aligned.alignment.behindTranspose(from->size(), permutation);
  } else if (Spellings<D, m_Broadcast>::holds(dialect, op)) {
    behind = aligned.alignment.behindBroadcast();
  } else if (Spellings<D, m_Reshape>::holds(dialect, op)) {
    if (from && to)
      behind = aligned.alignment.behindReshape(*from, *to);
  } else if (isConvert(dialect, op)) {
    if (operand.getType() == aligned.value.getType())
      behind = aligned.alignment;
  }
  if (behind)
    aligned = {operand, *behind};
  return behind.has_value();
}

template <class D>
AlignedValue unwrapAll([[maybe_unused]] D &dialect, AlignedValue aligned) {
  if constexpr (hasShapeWrappers(D::BindingType::rows))
    for (int i = 0; i < maxWrappers && unwrap(dialect, &aligned); ++i) {
    }
  return aligned;
}

/// The attribute of any registered constant op, whatever the binding.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD mlir::Attribute foldConstant(mlir::Operation *op) {
  llvm::SmallVector<mlir::OpFoldResult, 1> folded;
  if (!op->hasTrait<mlir::OpTrait::ConstantLike>() ||
      mlir::failed(op->fold({}, folded)) || folded.size() != 1)
    return {};
  return llvm::dyn_cast_if_present<mlir::Attribute>(folded[0]);
}

/// Whether the elements of `op`'s result are those of its attribute. Under a
/// quantized type they are not: the stored 1 may stand for 0.5.
DAGMATCH_OUTLINE inline bool meansWhatItStores(mlir::Operation *op,
                                               mlir::Attribute stored) {
  const mlir::Type result = op->getResult(0).getType();
  mlir::Type type;
  if (auto dense = llvm::dyn_cast<mlir::DenseIntOrFPElementsAttr>(stored))
    type = dense.getType();
  else if (auto blob = llvm::dyn_cast<mlir::DenseResourceElementsAttr>(stored))
    type = blob.getType();
  return !type || type == result || !llvm::isa<mlir::TensorType>(result) ||
         elementTypeOf(type) == elementTypeOf(result);
}

/// Whether converts from the constant's type through `types` keep its number.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool survives(const Constant &constant,
                            llvm::ArrayRef<const void *> types) {
  const std::optional<Number> number = constant.splat();
  // Extending an i1 gives 1 in one op and -1 in another.
  if (!number || RawElements(constant.attribute()).bitWidth() == 1)
    return false;
  for (const void *pointer : types)
    if (const auto type = mlir::Type::getFromOpaquePointer(pointer);
        type.isInteger(1) ||
        !isExactIn(*number, type, constant.readsUnsigned()))
      return false;
  return true;
}

template <class D>
DAGMATCH_OUTLINE Constant findConstant(D &dialect, mlir::Value use) {
  mlir::Operation *op = soleDefinition(use);
  const void *converted[maxWrappers + 1];
  std::size_t converts = 0;
  for (int i = 0; op && i <= maxWrappers; ++i) {
    if (op->getNumOperands() == 0) {
      dialect.readingMattered |= converts != 0;
      mlir::Attribute stored = Spellings<D, m_ConstantOp>::stored(dialect, op);
      const Constant constant(stored ? stored : foldConstant(op), use, op,
                              dialect.readsUnsigned());
      return constant && meansWhatItStores(op, constant.attribute()) &&
                     (converts == 0 ||
                      survives(constant, {converted, converts}))
                 ? constant
                 : Constant();
    }
    const mlir::Value operand = soleOperand(op);
    if (!operand)
      break;
    if (isConvert(dialect, op)) {
      const mlir::Type type = elementTypeOf(op->getResult(0).getType());
      if (type != elementTypeOf(operand.getType()))
        converted[converts++] = type.getAsOpaquePointer();
    } else if (!Spellings<D, m_BroadcastInDim>::holds(dialect, op) &&
               !Spellings<D, m_Broadcast>::holds(dialect, op) &&
               !Spellings<D, m_Reshape>::holds(dialect, op)) {
      break;
    }
    op = soleDefinition(operand);
  }
  return {};
}

/// Whether element `i` of one constant's attribute lands on element `i` of the
/// other's. Both values are fully unwrapped.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool lineUp(const Constant &a, AlignedValue alignedA,
                          const Constant &b, AlignedValue alignedB) {
  const auto shapeA = shapeOf(alignedA.value.getType());
  return a.op() == soleDefinition(alignedA.value) &&
         b.op() == soleDefinition(alignedB.value) && shapeA &&
         shapeA == shapeOf(alignedB.value.getType()) &&
         alignedA.alignment.agrees(alignedB.alignment,
                                   alignedA.value.getType());
}

/// Whether two values agree element for element at the root.
template <class D>
DAGMATCH_OUTLINE bool haveSameElements(D &dialect, AlignedValue a,
                                       AlignedValue b) {
  for (int i = 0; i < maxWrappers; ++i) {
    a = unwrapAll(dialect, a);
    b = unwrapAll(dialect, b);
    if (a.value == b.value)
      return a.alignment.agrees(b.alignment, a.value.getType());
    const Constant left = findConstant(dialect, a.value);
    const Constant right = findConstant(dialect, b.value);
    if (left && right)
      return areSameSplat(left, right) ||
             (left.attribute() == right.attribute() &&
              lineUp(left, a, right, b));
    // One conversion, written twice.
    mlir::Operation *first = soleDefinition(a.value);
    mlir::Operation *second = soleDefinition(b.value);
    if (!soleOperand(first) || !soleOperand(second) ||
        first->getName() != second->getName() || !isConvert(dialect, first) ||
        first->getRawDictionaryAttrs() != second->getRawDictionaryAttrs() ||
        first->hashProperties() != second->hashProperties() ||
        elementTypeOf(a.value.getType()) != elementTypeOf(b.value.getType()))
      return false;
    a.value = first->getOperand(0);
    b.value = second->getOperand(0);
  }
  return false;
}

/// Whether both are constants, and `relates` holds element for element.
template <class D>
DAGMATCH_OUTLINE bool areRelated(D &dialect, AlignedValue a, AlignedValue b,
                                 bool (*relates)(Number, Number, mlir::Type)) {
  const Constant left = findConstant(dialect, a.value);
  const Constant right = findConstant(dialect, b.value);
  if (!left || !right)
    return false;
  const mlir::Type type = elementTypeOf(left.type());
  const RawElements these(left.attribute()), those(right.attribute());
  if (!these.size() || !those.size())
    return false;
  if (these.size() > 1 && those.size() > 1 &&
      (these.size() != those.size() ||
       !lineUp(left, unwrapAll(dialect, a), right, unwrapAll(dialect, b))))
    return false;
  for (std::size_t i = 0; i < std::max(these.size(), those.size()); ++i)
    if (!relates(these.number(i % these.size(), dialect.readsUnsigned()),
                 those.number(i % those.size(), dialect.readsUnsigned()), type))
      return false;
  return true;
}

} // namespace dagmatch::detail
