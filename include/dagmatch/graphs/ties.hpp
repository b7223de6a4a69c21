// Ties between values that are one computation and not one op. JAX runs no CSE
// before it prints a program, so whatever is written twice is there twice.
#pragma once

#include "dagmatch/detail/match/execute_leaves.hpp"

#include "mlir/IR/OperationSupport.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace dagmatch {
namespace detail {

/// Compares two computations from their results upwards.
class ComputationComparer {
public:
  /// Past this many pairs of distinct ops, the two count as different.
  static constexpr int maxPairs = 64;

  explicit ComputationComparer(Rows rows) : rows(rows) {}

  bool areSame(mlir::Value a, mlir::Value b) {
    if (a == b || llvm::is_contained(known, std::pair(a, b)))
      return true;
    auto first = llvm::dyn_cast_if_present<mlir::OpResult>(a);
    auto second = llvm::dyn_cast_if_present<mlir::OpResult>(b);
    if (!first || !second || a.getType() != b.getType() ||
        first.getResultNumber() != second.getResultNumber() ||
        first.getOwner()->getName() != second.getOwner()->getName() ||
        ++pairs > maxPairs)
      return false;
    // This notes each pair of results, and of block arguments, in `known`.
    const std::size_t before = known.size();
    const bool same = mlir::OperationEquivalence::isEquivalentTo(
        first.getOwner(), second.getOwner(),
        [&](mlir::Value x, mlir::Value y) {
          return mlir::success(areSame(x, y));
        },
        [&](mlir::Value x, mlir::Value y) { known.emplace_back(x, y); },
        mlir::OperationEquivalence::IgnoreLocations);
    if (same && isPure(first.getOwner()))
      return true;
    known.truncate(before);
    return false;
  }

private:
  bool isPure(mlir::Operation *op) const {
    const auto isListed = [&](mlir::Operation *each) {
      const Key name = keyOf(each->getName().getIdentifier().data());
      return llvm::any_of(rows, [&](const Row &row) {
        return row.opKey == name && (!row.conditional || row.holds(each));
      });
    };
    return (op->isRegistered() && mlir::isMemoryEffectFree(op)) || isListed(op);
  }

  Rows rows;
  llvm::SmallVector<std::pair<mlir::Value, mlir::Value>> known;
  int pairs = 0;
};

inline bool isSameComputation(Rows rows, mlir::Value a, mlir::Value b) {
  return ComputationComparer(rows).areSame(a, b);
}

/// `value` without the converts that only widen a float, and any identities
/// after those.
template <class D>
mlir::Value behindUpcasts(D &dialect, mlir::Value value) {
  mlir::Value at = value;
  for (int i = 0; i < maxWrappers; ++i) {
    mlir::Operation *op = soleDefinition(at);
    const mlir::Value source = at = soleOperand(op);
    if (source && Spellings<D, m_Identity>::holds(dialect, op))
      continue;
    if (!source || !isConvert(dialect, op) || !isWorkingFloat(source.getType()))
      break;
    const mlir::Type from = elementTypeOf(source.getType()),
                     to = elementTypeOf(value.getType());
    if (from != to &&
        (!isWorkingFloat(to) || storedWidth(to) <= storedWidth(from)))
      break;
    value = source;
  }
  return value;
}

template <class D>
struct NamesInFrame {
  /// What a name binds where it is offered `value`.
  static AlignedValue named(D &dialect, AlignedValue value) {
    if (!value.alignment.isAnyPrecision())
      return value;
    return {behindUpcasts(dialect, value.value),
            value.alignment.inAnyPrecision(false)};
  }

  /// With `loosely`, upcasts and repeated computations make no difference.
  static bool areTied(D &dialect, AlignedValue a, AlignedValue b,
                      bool loosely) {
    if (!a.value || !b.value)
      return false;
    const auto areAlike = [&] {
      return (a.value == b.value ||
              (loosely &&
               isSameComputation(D::BindingType::rows, a.value, b.value))) &&
             a.alignment.agrees(b.alignment, a.value.getType());
    };
    if (a.alignment.isExact() || b.alignment.isExact())
      return a.alignment.isDirect() && b.alignment.isDirect() && areAlike();
    if (haveSameElements(dialect, a, b))
      return true;
    if (!loosely)
      return false;
    a = sourceOf(dialect, a);
    b = sourceOf(dialect, b);
    return areAlike();
  }

  /// `value` behind all wrappers and upcasts.
  static AlignedValue sourceOf(D &dialect, AlignedValue value) {
    for (int i = 0; i < maxWrappers; ++i) {
      value.value = behindUpcasts(dialect, value.value);
      if (!stepBehind(dialect, value))
        break;
    }
    return value;
  }
};

struct SameAsHead
    : PlainHead<Kind::Test, "m_SameAs", Sort::Value, Sort::Any, Identifies> {
  static constexpr bool takesDialect = true;
  template <class D>
  static Verdict test(D &, mlir::Value value, mlir::Value other) {
    if (isSameComputation(D::BindingType::rows, value, other))
      return true;
    return decline(
        "it is another computation, has effects, or is too long to compare");
  }
};

} // namespace detail

/// The value `other`, or a copy of the pure ops that compute it. At most 64
/// pairs of ops are compared.
template <Name Other>
constexpr auto
m_SameAs(detail::Pattern<detail::CaptureHead<Other, mlir::Value>> other) {
  return detail::Pattern<detail::SameAsHead, decltype(other)>();
}

} // namespace dagmatch
