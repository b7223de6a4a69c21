// Hands the operands of an op, or other values, to a list of patterns.
#pragma once

#include "dagmatch/detail/match/alignment.hpp"
#include "dagmatch/detail/syntax/syntax.hpp"

namespace dagmatch::detail {

/// The `number`th order of `Count` things, as the place of the one at `index`.
template <int Count>
DAGMATCH_INLINE unsigned permute(unsigned number, unsigned index) {
  if constexpr (Count <= 2) {
    return index;
  } else {
    unsigned places[Count];
    for (unsigned i = 0; i < Count; ++i)
      places[i] = i;
    for (unsigned i = 0; i <= index; number /= Count - i++)
      std::swap(places[i], places[i + number % (Count - i)]);
    return places[index];
  }
}

/// An op's operands. `getOperands` would test that it has any.
struct OperandsOf {
  mlir::Operation *op;
  DAGMATCH_INLINE mlir::Value operator[](unsigned i) const {
    return op->getOperand(i);
  }
  std::size_t size() const { return op->getNumOperands(); }
  mlir::OperandRange slice(std::size_t start, std::size_t count) const {
    return op->getOperands().slice(start, count);
  }
};

/// Offers values to a list of `Fixed` single patterns and at most one range.
template <class Range, int Fixed>
struct Listed {
  Range values;
  mlir::Operation *op = nullptr;
  Alignment alignment = {};
  unsigned order = 0;

  DAGMATCH_INLINE Listed inOrder(unsigned number) const {
    return {values, op, alignment, number};
  }

  template <Sort Slot, int Position, bool Aligned>
  DAGMATCH_INLINE auto at() const {
    if constexpr (Slot == Sort::Op) {
      return op;
    } else if constexpr (Slot == Sort::Values) {
      return mlir::ValueRange(values.slice(Position, values.size() - Fixed));
    } else {
      const mlir::Value value =
          values[Position < 0 ? values.size() + Position
                              : permute<Fixed>(order, Position)];
      if constexpr (Aligned)
        return AlignedValue{value, alignment};
      else
        return value;
    }
  }
};

/// Offers two operands, which may change places.
struct Pair {
  DAGMATCH_INLINE Pair(OperandsOf operands, mlir::Operation *op,
                       Alignment alignment)
      : values{operands[0], operands[1]}, op(op), alignment(alignment) {}

  mlir::Value values[2];
  mlir::Operation *op;
  Alignment alignment;

  DAGMATCH_INLINE Pair inOrder(unsigned number) const {
    Pair ordered = *this;
    if (LLVM_UNLIKELY(number))
      std::swap(ordered.values[0], ordered.values[1]);
    return ordered;
  }

  template <Sort Slot, int Position, bool Aligned>
  DAGMATCH_INLINE auto at() const {
    if constexpr (Slot == Sort::Op)
      return op;
    else if constexpr (Aligned)
      return AlignedValue{values[Position], alignment};
    else
      return values[Position];
  }
};

/// Offers each ODS operand group of an op to one pattern.
template <class Op>
struct Grouped {
  mlir::Operation *op;

  template <Sort Slot, int Position, bool>
  DAGMATCH_INLINE auto at() const {
    if constexpr (Slot == Sort::Op) {
      return op;
    } else {
      const mlir::ValueRange group = Op(op).getODSOperands(Position);
      if constexpr (Slot == Sort::Values)
        return group;
      else
        return group.front();
    }
  }

  /// Whether the groups add up, and each single pattern gets a single value.
  template <class... Arguments>
  bool fits() const {
    const auto &sizes = Op(op).getProperties().operandSegmentSizes;
    constexpr Sort sorts[] = {Arguments::syntax.sort...};
    std::int64_t total = 0;
    for (int group = 0; const Sort sort : sorts) {
      if (sort == Sort::Clause)
        continue;
      const int size = sizes[group++];
      if (size < 0 || (size != 1 && sort != Sort::Values))
        return false;
      total += size;
    }
    return total == op->getNumOperands();
  }
};

template <class P>
DAGMATCH_INLINE bool countFits(std::size_t count) {
  constexpr std::size_t values = P::syntax.values;
  return P::syntax.ranges ? count >= values : count == values;
}

} // namespace dagmatch::detail
