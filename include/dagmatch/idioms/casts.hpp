// tensor.cast and memref.cast change only what a type states about a value. A
// cast that states more than was known is a run-time check, and must not be
// folded away.
#pragma once

#include "dagmatch/pattern/captures.hpp"
#include "dagmatch/pattern/leaves.hpp"
#include "dagmatch/pattern/logic.hpp"
#include "dagmatch/pattern/ops.hpp"
#include "dagmatch/pattern/rearranged.hpp"

namespace dagmatch {
namespace packs {

/// What a tensor or memref type states.
struct TypeFacts {
  explicit TypeFacts(mlir::ShapedType type) : isRanked(type.hasRank()) {
    if (isRanked)
      numbers.assign(type.getShape().begin(), type.getShape().end());
    if (auto tensor = llvm::dyn_cast<mlir::RankedTensorType>(type))
      opaque = tensor.getEncoding();
    if (auto memref = llvm::dyn_cast<mlir::MemRefType>(type)) {
      if (!appendStridesAndOffset(memref, numbers))
        opaque = memref.getLayout();
      isContiguous = memref.getLayout().isIdentity();
      hasUnstatedStrides = isContiguous && memref.getRank() > 1 &&
                           llvm::any_of(memref.getShape().drop_front(),
                                        mlir::ShapedType::isDynamic);
    }
  }

  bool isRanked;
  /// Sizes, then strides and offset. Any may be dynamic.
  llvm::SmallVector<int64_t> numbers;
  /// An encoding or layout whose meaning we do not know.
  mlir::Attribute opaque;
  /// `memref<?x?xf32>` is contiguous, which its dynamic strides do not show.
  bool isContiguous = false, hasUnstatedStrides = false;
};

} // namespace packs

/// Whether a value that has all the `known` types is sure to have `type`: each
/// static rank, size, stride and offset of it is stated by one of them.
inline bool isImpliedBy(mlir::Type type, llvm::ArrayRef<mlir::Type> known) {
  if (!llvm::isa<mlir::ShapedType>(type) ||
      !llvm::all_of(known, llvm::IsaPred<mlir::ShapedType>))
    return false;
  const packs::TypeFacts wanted(llvm::cast<mlir::ShapedType>(type));
  llvm::SmallVector<int64_t> missing = wanted.numbers;
  bool lacksRank = wanted.isRanked, lacksStrides = wanted.hasUnstatedStrides;
  for (mlir::Type other : known) {
    const packs::TypeFacts given(llvm::cast<mlir::ShapedType>(other));
    if (given.opaque != wanted.opaque)
      return false;
    if (!given.isRanked || given.numbers.size() != missing.size())
      continue;
    lacksRank = false;
    lacksStrides = lacksStrides && !given.isContiguous;
    for (auto [number, stated] : llvm::zip_equal(missing, given.numbers))
      if (number == stated)
        number = mlir::ShapedType::kDynamic;
  }
  return !lacksRank && !lacksStrides &&
         llvm::all_of(missing, mlir::ShapedType::isDynamic);
}

namespace packs {

/// Whether one end of a cast states all that the other does, and more.
template <bool SourceStatesMore>
bool isOneWayCast(mlir::Operation *cast) {
  if (cast->getNumOperands() != 1 || cast->getNumResults() != 1 ||
      !cast->getOperand(0))
    return false;
  mlir::Type from = cast->getOperand(0).getType();
  mlir::Type to = cast->getResult(0).getType();
  return from != to &&
         (SourceStatesMore ? isImpliedBy(to, from) : isImpliedBy(from, to));
}

} // namespace packs

/// A `tensor.cast` or `memref.cast` of `source`.
template <PatternLike Source>
constexpr auto m_ShapeCast(const Source &source) {
  return m_AnyOf(m_Op<"tensor.cast">(source), m_Op<"memref.cast">(source));
}

/// A shape cast that only forgets, as from `4xf32` to `?xf32`. It cannot fail,
/// so a consumer may read its source.
template <PatternLike Source>
constexpr auto m_ForgettingCast(const Source &source) {
  return m_AllOf(m_ShapeCast(source),
                 m_If<"a cast that only forgets">(packs::isOneWayCast<true>));
}

/// A shape cast that only checks, as from `?xf32` to `4xf32`.
template <PatternLike Source>
constexpr auto m_RefiningCast(const Source &source) {
  return m_AllOf(m_ShapeCast(source),
                 m_If<"a cast that only checks">(packs::isOneWayCast<false>));
}

/// `source` behind any number of shape casts, or none.
template <PatternLike Source>
constexpr auto m_ThroughShapeCasts(const Source &source) {
  return m_Through(m_ShapeCast(_), source);
}

} // namespace dagmatch
