// Looks through a dialect's broadcasts, reshapes, transposes and converts: to
// find a constant, and to see whether two values have the same elements.
#pragma once

#include "dagmatch/detail/match/alignment.hpp"
#include "dagmatch/detail/match/rows.hpp"
#include "dagmatch/detail/plan/operand_order.hpp"
#include "dagmatch/detail/support/stored_constant.hpp"

namespace dagmatch::detail {

/// How many wrappers in a row are looked through. The bound also ends cycles.
inline constexpr int maxWrappers = 32;

/// The operand of an op that has exactly one, else null.
DAGMATCH_INLINE mlir::Value soleOperand(mlir::Operation *op) {
  return op && op->getNumOperands() == 1 ? op->getOperand(0) : mlir::Value();
}

template <class D>
inline constexpr bool hasDynamicWrappers =
    rowWith(D::BindingType::rows, DynamicBroadcast::info.name, -1) +
        rowWith(D::BindingType::rows, DynamicReshape::info.name, -1) >
    0;

/// Whether `op` has the name and the operands of a wrapper that takes a shape.
template <class D>
DAGMATCH_INLINE bool takesShape(D &dialect, mlir::Operation *op) {
  return hasDynamicWrappers<D> && op->getNumOperands() == 2 &&
         LLVM_UNLIKELY((Spellings<D, DynamicBroadcast{}>::names(dialect, op) ||
                        Spellings<D, DynamicReshape{}>::names(dialect, op))) &&
         op->getOperand(0);
}

/// False for most ops that are no wrapper, without a call.
DAGMATCH_INLINE bool mayBeWrapper(auto &dialect, mlir::Operation *op) {
  return soleOperand(op) || (op && takesShape(dialect, op));
}

DAGMATCH_INLINE bool mayBeConstantOrWrapper(auto &dialect, mlir::Value value) {
  mlir::Operation *op = ownerOfFirstResult(value);
  return op && (op->getNumOperands() <= 1 || takesShape(dialect, op));
}

template <class D>
DAGMATCH_NOINLINE bool isDynamicWrapper(D &dialect, mlir::Operation *op) {
  return Spellings<D, DynamicBroadcast{}>::holds(dialect, op) ||
         Spellings<D, DynamicReshape{}>::holds(dialect, op);
}

/// Whether `op`, which may be a wrapper, only repeats or reorders elements.
template <class D>
DAGMATCH_INLINE bool onlyMovesElements(D &dialect, mlir::Operation *op) {
  if (hasDynamicWrappers<D> && LLVM_UNLIKELY(op->getNumOperands() == 2))
    return isDynamicWrapper(dialect, op);
  return Spellings<D, m_BroadcastInDim>::holds(dialect, op) ||
         Spellings<D, m_Broadcast>::holds(dialect, op) ||
         Spellings<D, m_Reshape>::holds(dialect, op) ||
         Spellings<D, m_Transpose>::holds(dialect, op) ||
         Spellings<D, m_Identity>::holds(dialect, op);
}

/// Out of line, since a binding may have many rows for it.
template <class D>
DAGMATCH_NOINLINE bool isConvert(D &dialect, mlir::Operation *op) {
  return op->getNumOperands() == 1 &&
         Spellings<D, m_Convert>::holds(dialect, op);
}

/// Narrower floats quantize, and are more than a choice of precision.
inline bool isWorkingFloat(mlir::Type type) {
  const mlir::Type element = elementTypeOf(type);
  // A class is much quicker to ask than the interface.
  if (llvm::isa<mlir::Float32Type, mlir::BFloat16Type, mlir::Float16Type>(
          element))
    return true;
  auto real = llvm::dyn_cast<mlir::FloatType>(element);
  return real && real.getWidth() >= 16;
}

template <class D>
DAGMATCH_NOINLINE bool changesPrecision(D &dialect, mlir::Operation *op) {
  return isConvert(dialect, op) &&
         isWorkingFloat(op->getOperand(0).getType()) &&
         isWorkingFloat(op->getResult(0).getType());
}

/// The alignment of the operand of a wrapper that takes a shape.
template <class D>
DAGMATCH_NOINLINE std::optional<Alignment>
alignmentBehindDynamic(D &dialect, mlir::Operation *op, Alignment alignment) {
  const mlir::Attribute dimensions =
      Spellings<D, DynamicBroadcast{}>::stored(dialect, op);
  if (!dimensions && !Spellings<D, DynamicReshape{}>::holds(dialect, op))
    return std::nullopt;
  const auto from = shapeOf(op->getOperand(0).getType());
  const auto to = shapeOf(op->getResult(0).getType());
  if (!from || !to)
    return std::nullopt;
  return dimensions ? alignment.behindBroadcast(*from, *to, dimensions)
                    : alignment.behindReshape(*from, *to);
}

/// The alignment of the operand of `op`, if `op` is a wrapper that only moves
/// elements about, and its result has `alignment`.
template <class D>
DAGMATCH_INLINE std::optional<Alignment>
alignmentBehind(D &dialect, mlir::Operation *op, Alignment alignment) {
  if constexpr (hasDynamicWrappers<D>)
    if (LLVM_UNLIKELY(op->getNumOperands() == 2))
      return alignmentBehindDynamic(dialect, op, alignment);
  const mlir::Type source = op->getOperand(0).getType();
  const mlir::Type result = op->getResult(0).getType();
  if (Spellings<D, m_BroadcastInDim>::holds(dialect, op)) {
    if (const auto from = shapeOf(source), to = shapeOf(result); from && to)
      return alignment.behindBroadcast(
          *from, *to, Spellings<D, m_BroadcastInDim>::stored(dialect, op));
  } else if (Spellings<D, m_Transpose>::holds(dialect, op)) {
    if (const auto from = shapeOf(source), to = shapeOf(result);
        from && to && from->size() == to->size())
      return alignment.behindTranspose(
          from->size(), Spellings<D, m_Transpose>::stored(dialect, op));
  } else if (Spellings<D, m_Broadcast>::holds(dialect, op)) {
    return alignment.behindBroadcast();
  } else if (Spellings<D, m_Reshape>::holds(dialect, op)) {
    if (const auto from = shapeOf(source), to = shapeOf(result); from && to)
      return alignment.behindReshape(*from, *to);
  } else if (source == result &&
             (isConvert(dialect, op) ||
              Spellings<D, m_Identity>::holds(dialect, op))) {
    return alignment;
  }
  return std::nullopt;
}

template <class D>
DAGMATCH_NOINLINE AlignedValue unwrapAny(D &dialect, mlir::Operation *op,
                                         Alignment alignment) {
  const mlir::Value operand = op->getOperand(0);
  const std::optional<Alignment> behind =
      alignmentBehind(dialect, op, alignment);
  if (LLVM_UNLIKELY(!behind))
    return alignment.isAnyPrecision() && changesPrecision(dialect, op)
               ? AlignedValue{operand, alignment}
               : AlignedValue();
  if (elementTypeOf(operand.getType()) !=
      elementTypeOf(op->getResult(0).getType()))
    return {};
  return {operand, behind->inModeOf(alignment)};
}

/// The operand of `op` and its alignment, if `op` is a wrapper that keeps every
/// element as it is; else null. `mayBeWrapper` has passed `op`.
template <class D>
DAGMATCH_NOINLINE AlignedValue unwrap(D &dialect, mlir::Operation *op,
                                      Alignment alignment) {
  const mlir::Value operand = op->getOperand(0);
  // Most are broadcasts of a scalar, which has no dimension to place.
  if (Spellings<D, m_BroadcastInDim>::holds(dialect, op)) {
    const auto from = llvm::dyn_cast<mlir::RankedTensorType>(operand.getType());
    if (from && from.getShape().empty() &&
        from.getElementType() == elementTypeOf(op->getResult(0).getType()))
      return {operand, Alignment().behindBroadcast().inModeOf(alignment)};
  }
  return unwrapAny(dialect, op, alignment);
}

/// Moves `wrapped` behind one wrapper, if it has one.
template <class D>
DAGMATCH_INLINE bool stepBehind([[maybe_unused]] D &dialect,
                                [[maybe_unused]] AlignedValue &wrapped) {
  if constexpr (hasShapeWrappers(D::BindingType::rows))
    if (mlir::Operation *op = soleDefinition(wrapped.value);
        mayBeWrapper(dialect, op))
      if (const AlignedValue behind =
              callOnCopy<unwrap<D>>(dialect, op, wrapped.alignment);
          behind.value) {
        wrapped = behind;
        return true;
      }
  return false;
}

/// False only if no op that `isWanted` lies behind a wrapper of `value`. Most
/// searches fail, and this tells so without placing any axes.
DAGMATCH_INLINE bool mayLieBehind(auto &dialect, mlir::Value value,
                                  const auto &isWanted) {
  mlir::Operation *op = ownerOfFirstResult(value);
  for (int i = 0; i < maxWrappers && mayBeWrapper(dialect, op); ++i)
    if ((op = ownerOfFirstResult(op->getOperand(0))) && isWanted(op))
      return true;
  return false;
}

template <class D>
AlignedValue unwrapAll(D &dialect, AlignedValue wrapped) {
  for (int i = 0; i < maxWrappers && stepBehind(dialect, wrapped); ++i) {
  }
  return wrapped;
}

/// The elements of `op`, if the binding has it as a constant op; else null.
template <class D>
DAGMATCH_INLINE mlir::Attribute storedBy(D &dialect, mlir::Operation *op) {
  const mlir::Attribute stored =
      Spellings<D, m_ConstantOp>::stored(dialect, op);
  return stored ? inTypeOf(op->getResult(0), stored) : nullptr;
}

/// Whether each wrapper between a constant's op and its use keeps its number.
DAGMATCH_NOINLINE inline bool survivesConverts(const Constant &constant) {
  mlir::Value value = constant.value();
  for (mlir::Operation *op; (op = soleDefinition(value)) != constant.op();
       value = op->getOperand(0)) {
    const mlir::Type type = elementTypeOf(value.getType());
    const mlir::Type source = elementTypeOf(op->getOperand(0).getType());
    if (type == source)
      continue;
    const bool isUnsigned = constant.readsUnsigned();
    const RawElements elements(constant.attribute());
    // Extending an i1 gives 1 in one op and -1 in another.
    if (elements.size() != 1 || elements.bitWidth() == 1 || type.isInteger(1) ||
        !isExactIn(elements.number(0, isUnsigned), type, isUnsigned) ||
        (source.isIndex() &&
         !isExactIn(elements.number(0, isUnsigned), source, isUnsigned)))
      return false;
  }
  return true;
}

/// A constant op and its attribute, or two nulls. It comes back in registers,
/// where a `Constant` would not.
struct ConstantSource {
  mlir::Operation *op = nullptr;
  mlir::Attribute stored;
};

template <class D>
DAGMATCH_NOINLINE ConstantSource findSource(D &dialect, mlir::Value use) {
  mlir::Operation *op = soleDefinition(use);
  bool converted = false;
  for (int wrappers = 0; op && op->getNumOperands() != 0; ++wrappers) {
    if (LLVM_UNLIKELY(!mayBeWrapper(dialect, op) || wrappers == maxWrappers))
      return {};
    if (LLVM_UNLIKELY(!onlyMovesElements(dialect, op))) {
      if (!isConvert(dialect, op))
        return {};
      converted = dialect.readingMattered = true;
    }
    op = soleDefinition(op->getOperand(0));
  }
  if (!op)
    return {};
  mlir::Attribute stored = storedBy(dialect, op);
  if constexpr (D::bound)
    stored =
        stored
            ? stored
            : foldConstant(op, dialect.bindingNames[D::BindingType::nameCount]);
  else
    stored = stored ? stored : foldConstant(op);
  if (!stored || (converted && !survivesConverts(Constant(
                                   stored, use, op, dialect.readsUnsigned()))))
    return {};
  return {op, stored};
}

template <class D>
DAGMATCH_INLINE Constant findConstant(D &dialect, mlir::Value use) {
  const auto [op, stored] = findSource(dialect, use);
  return op ? Constant(stored, use, op, dialect.readsUnsigned()) : Constant();
}

/// Whether element `i` of one constant's attribute lands on element `i` of the
/// other's. Both values are fully unwrapped.
DAGMATCH_COLD inline bool lineUp(const Constant &a, AlignedValue alignedA,
                                 const Constant &b, AlignedValue alignedB) {
  const auto shapeA = shapeOf(alignedA.value.getType());
  return a.op() == soleDefinition(alignedA.value) &&
         b.op() == soleDefinition(alignedB.value) && shapeA &&
         shapeA == shapeOf(alignedB.value.getType()) &&
         alignedA.alignment.agrees(alignedB.alignment,
                                   alignedA.value.getType());
}

/// Rules out most pairs of values without a call.
template <class D>
DAGMATCH_INLINE bool mayHaveSameElements(D &dialect, mlir::Value a,
                                         mlir::Value b) {
  if constexpr (hasShapeWrappers(D::BindingType::rows))
    return a == b || mayBeConstantOrWrapper(dialect, a) ||
           mayBeConstantOrWrapper(dialect, b);
  else
    return mayBeConstantOrWrapper(dialect, a) &&
           mayBeConstantOrWrapper(dialect, b);
}

/// Whether two values agree element for element at the root.
template <class D>
DAGMATCH_NOINLINE bool haveSameElements(D &dialect, AlignedValue a,
                                        AlignedValue b) {
  for (int i = 0; i < maxWrappers; ++i) {
    // In turns, since most pairs meet after a step or two.
    for (int steps = 0, stuck = 0; stuck < 2; ++steps, std::swap(a, b)) {
      if (a.value == b.value &&
          a.alignment.agrees(b.alignment, a.value.getType()))
        return true;
      stuck = steps < 2 * maxWrappers && stepBehind(dialect, a) ? 0 : stuck + 1;
    }
    // One value that runs along different dimensions may yet be a splat.
    if (!mayBeConstantOrWrapper(dialect, a.value) ||
        !mayBeConstantOrWrapper(dialect, b.value))
      return false;
    const Constant left = findConstant(dialect, a.value);
    if (const Constant right = left ? findConstant(dialect, b.value) : left)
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
DAGMATCH_NOINLINE bool areRelated(D &dialect, AlignedValue a, AlignedValue b,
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
  const auto holdsBy = [&](auto read) {
    for (std::size_t i = 0; i < std::max(these.size(), those.size()); ++i)
      if (!relates((these.*read)(i % these.size(), dialect.readsUnsigned()),
                   (those.*read)(i % those.size(), dialect.readsUnsigned()),
                   type))
        return false;
    return true;
  };
  return holdsBy(&RawElements::number) &&
         (!type.isIndex() || holdsBy(&RawElements::narrowNumber));
}

} // namespace dagmatch::detail
