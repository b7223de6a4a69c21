// One step up the use-def chain: what the op that defines a value means. The
// analyses are no templates, and see a binding only through this.
#pragma once

#include "dagmatch/detail/fold/compute.hpp"
#include "dagmatch/detail/match/wrappers.hpp"
#include "dagmatch/dialects/arith_flags.hpp"
#include "dagmatch/dialects/hlo_meanings.hpp"

#include "mlir/Interfaces/InferIntRangeInterface.h"

namespace dagmatch::detail {

/// How many ops in a row a query looks through, besides those that only move
/// elements, and how many in all.
inline constexpr int maxFactDepth = 6, maxFactSteps = 256;

template <auto M>
inline constexpr Key meaningOf = M.info.name;

/// What the operands of a meaning are to its result.
enum class Bearing : unsigned char {
  /// No analysis knows the meaning.
  None,
  /// Each element of the result is one of the first operand.
  Moves,
  /// Each is one of some operand, a select's condition aside.
  Chooses,
  /// All have the element type of the result.
  Computes,
  /// They may have other types.
  Other,
};

constexpr Bearing bearingOf(Key meaning) {
  const auto isAmong = [meaning](auto... listed) {
    return ((meaning == listed.info.name) || ...);
  };
  if (isAmong(m_Broadcast, m_BroadcastInDim, DynamicBroadcast(), m_Reshape,
              DynamicReshape(), m_Transpose, m_Slice, m_Reverse))
    return Bearing::Moves;
  if (isAmong(m_Select, m_Concatenate, m_Pad))
    return Bearing::Chooses;
  if (isAmong(m_Add, m_Sub, m_Mul, m_Div, m_Rem, m_Max, m_Min, m_Clamp, m_Neg,
              m_Abs, m_And, m_Or, m_Xor, m_Not, m_Shl, m_AShr, m_LShr, m_Floor,
              m_Ceil, m_RoundEven, m_RoundAway, m_Sqrt, m_Exp))
    return Bearing::Computes;
  return isAmong(m_SExt, m_ZExt, m_Trunc, m_Convert, m_Iota, m_Eq, m_Ne, m_Lt,
                 m_Le, m_Gt, m_Ge)
             ? Bearing::Other
             : Bearing::None;
}

struct FactRow {
  const Row *row = nullptr;
  Bearing bearing = Bearing::None;
};

/// The first of these rows that holds. A fold would nest too deep for some.
template <class D, int Begin, int End>
DAGMATCH_INLINE FactRow findRow(D dialect, mlir::Operation *op) {
  if constexpr (End - Begin > 1) {
    constexpr int middle = (Begin + End) / 2;
    const FactRow found = findRow<D, Begin, middle>(dialect, op);
    return found.row ? found : findRow<D, middle, End>(dialect, op);
  } else if constexpr (Begin < End) {
    constexpr const Row *row = D::BindingType::rows.rows + Begin;
    if constexpr (constexpr Bearing bearing = bearingOf(row->meaningKey);
                  bearing != Bearing::None) {
      dialect.reading =
          row->signedness == Signedness::Unsigned ? AsUnsigned : AsSigned;
      if (RowAt<typename D::BindingType, Begin>::holds(dialect, op))
        return {row, bearing};
    }
  }
  return {};
}

/// The ops of arith are known whatever the binding is.
template <class D>
DAGMATCH_NOINLINE FactRow rowOf(const InternedName *names,
                                mlir::Operation *op) {
  using Binding = typename D::BindingType;
  const FactRow found = findRow<D, 0, Binding::rows.size>(D{names}, op);
  if constexpr (!std::is_same_v<Binding, ArithBinding>)
    if (!found.row && op->isRegistered())
      return rowOf<Dialect<ArithBinding, false>>(nullptr, op);
  return found;
}

template <class D>
mlir::Attribute constantOf(const InternedName *names, mlir::Value value) {
  D dialect{names};
  if (const mlir::Attribute stored = storedBy(dialect, soleDefinition(value)))
    return stored;
  return findSource(dialect, value).stored;
}

/// A binding, with its type erased.
struct Vocabulary {
  template <class D>
  static Vocabulary of(const InternedName *names) {
    return {names, detail::rowOf<D>, detail::constantOf<D>};
  }

  const InternedName *names = nullptr;
  FactRow (*rowOf)(const InternedName *, mlir::Operation *) = nullptr;
  mlir::Attribute (*constantOf)(const InternedName *, mlir::Value) = nullptr;
};

struct Definition {
  mlir::Value operand(unsigned index) const { return op->getOperand(index); }

  /// Those of which each element of the result is one, if it `Chooses`.
  mlir::OperandRange choices() const {
    return op->getOperands().drop_front(meaning == meaningOf<m_Select>);
  }

  /// How it reads the integers of `value`, its result or an operand.
  bool isSigned(mlir::Value value) const {
    return row->signedness == Signedness::Either
               ? readsAsSigned(elementTypeOf(value.getType()), false)
               : row->signedness == Signedness::Signed;
  }

  template <class Flags>
  unsigned flags() const {
    return bitsIn<Flags>(FlagsHead<Flags>::project(op, PlainName{Flags::name}));
  }

  mlir::Value value;
  /// Null unless it has a meaning or infers ranges.
  mlir::Operation *op = nullptr;
  /// 0 unless the op is well formed for a meaning that some analysis knows.
  Key meaning = 0;
  const Row *row = nullptr;
  Bearing bearing = Bearing::None;
  /// Set if it is a constant.
  mlir::Attribute stored = {};
};

/// One query. Nothing outlives it, so nothing can go stale.
class Walk {
public:
  Walk(const Vocabulary &vocabulary, IndexTarget &target)
      : target(target), vocabulary(vocabulary) {}

  /// The bits of an element on the target; 0 unless it is an integer.
  DAGMATCH_INLINE unsigned widthOf(mlir::Value value) const {
    const mlir::Type element = elementTypeOf(value.getType());
    if (auto integer = llvm::dyn_cast<mlir::IntegerType>(element))
      return integer.getWidth();
    if (!llvm::isa<mlir::IndexType>(element))
      return 0;
    target.matters = true;
    return target.isNarrow ? narrowIndexWidth
                           : mlir::IndexType::kInternalStorageBitWidth;
  }

  /// That of `value`, or of what its elements were moved from. At a `depth` of
  /// 0 only a constant is found.
  DAGMATCH_INLINE Definition sourceOf(mlir::Value value, int depth) {
    Definition found = definitionOf(value);
    while (found.bearing == Bearing::Moves)
      found = definitionOf(found.operand(0));
    return depth > 0 || found.stored ? found : Definition{found.value};
  }

  DAGMATCH_INLINE Definition definitionOf(mlir::Value value) {
    if (--steps < 0)
      return {value};
    mlir::Operation *op = value.getDefiningOp();
    // An op may know the ranges of the arguments of its regions.
    if (!op)
      return byInterface(value, value.getParentBlock()->getParentOp());
    if (op->getNumOperands() == 0 && op->getNumResults() == 1)
      if (const mlir::Attribute stored =
              vocabulary.constantOf(vocabulary.names, value))
        return {.value = value, .stored = stored};
    const auto [row, bearing] = vocabulary.rowOf(vocabulary.names, op);
    if (!row || !isWellFormed(op, *row, bearing))
      return byInterface(value, op);
    return {value, op, row->meaningKey, row, bearing};
  }

  /// Most constants are scalars, and need no list of elements.
  static std::optional<llvm::APInt> scalarOf(const Definition &constant,
                                             unsigned width) {
    auto integer = llvm::dyn_cast<mlir::IntegerAttr>(constant.stored);
    if (!integer || integer.getType() != constant.value.getType())
      return std::nullopt;
    return integer.getValue().zextOrTrunc(width);
  }

  /// The elements of a constant, as the target has them.
  Folded elementsOf(const Definition &constant) {
    Folded elements(Constant(constant.stored, constant.value));
    if (target.isNarrow)
      target.lower(elements);
    steps -= static_cast<int>(
        std::min<std::size_t>(elements.elements.size() / 64, maxFactSteps));
    return elements;
  }

  IndexTarget &target;

private:
  static Definition byInterface(mlir::Value value, mlir::Operation *op) {
    const bool infers =
        op && op->getName().hasInterface<mlir::InferIntRangeInterface>();
    return {value, infers ? op : nullptr};
  }

  /// No verifier has seen an op that is not registered.
  static bool isWellFormed(mlir::Operation *op, const Row &row,
                           Bearing bearing) {
    const int count =
        static_cast<int>(op->getNumOperands()) - row.extraOperands;
    if (op->getNumResults() != 1 || count < row.meaning->minOperands ||
        count > row.meaning->maxOperands)
      return false;
    const mlir::Type type = op->getResult(0).getType();
    const int first = row.meaningKey == meaningOf<m_Select>,
              end = bearing == Bearing::Other   ? 0
                    : bearing == Bearing::Moves ? 1
                                                : count;
    for (int i = 0; i < count; ++i)
      if (const mlir::Value operand = op->getOperand(i);
          !operand || (first <= i && i < end && operand.getType() != type &&
                       elementTypeOf(operand.getType()) != elementTypeOf(type)))
        return false;
    return bearing != Bearing::Chooses || (count > 0 && !row.extraOperands);
  }

  const Vocabulary &vocabulary;
  int steps = maxFactSteps;
};

} // namespace dagmatch::detail
