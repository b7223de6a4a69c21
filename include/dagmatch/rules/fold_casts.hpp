// Folds tensor and memref casts wherever no run-time check is lost, and what
// static shapes and splats make constant. Apply the rules to a fixpoint.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/idioms/casts.hpp"
#include "dagmatch/rules/casts/rebuilding.hpp"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace dagmatch {
namespace packs::casts {

inline Verdict isNeedless(mlir::Type middle, mlir::Value source,
                          mlir::Type result,
                          std::optional<mlir::Type> earlier) {
  if (!isImpliedBy(middle,
                   {source.getType(), result, earlier.value_or(result)}))
    return decline("the inner cast checks something that nothing else does");
  if (!canCast(source.getType(), result))
    return decline("no single cast joins these types");
  return true;
}

/// A `dim` takes no value of rank 0.
inline constexpr auto hasDimensions = m_Unless(m_Rank<0>);

inline bool haveCompatibleShapes(mlir::Value a, mlir::Value b) {
  return mlir::succeeded(mlir::verifyCompatibleShape(a.getType(), b.getType()));
}

inline bool sliceFits(mlir::Operation *op, mlir::Value source) {
  auto slice = llvm::cast<mlir::tensor::ExtractSliceOp>(op);
  return isInBounds(slice, slice.getStaticSizes(), source.getType());
}

inline bool areInOneBlock(mlir::Operation *a, mlir::Operation *b) {
  return a->getBlock() == b->getBlock();
}

inline Declinable<mlir::Attribute> staticSize(mlir::ShapedType type,
                                              int64_t index) {
  if (!type.hasRank() || index < 0 || index >= type.getRank() ||
      type.isDynamicDim(index))
    return decline("the type does not state that size");
  return mlir::Attribute(
      mlir::Builder(type.getContext()).getIndexAttr(type.getDimSize(index)));
}

inline Declinable<mlir::Attribute> splatAs(Constant splat, mlir::Type type) {
  auto dense = llvm::dyn_cast<mlir::SplatElementsAttr>(splat.attribute());
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  if (!dense || dense.getElementType() != mlir::getElementTypeOrSelf(type) ||
      (shaped && !shaped.hasStaticShape()))
    return decline("no constant has this type");
  const mlir::Attribute value = shaped ? dense.resizeSplat(shaped)
                                       : dense.getSplatValue<mlir::Attribute>();
  if (!mlir::arith::ConstantOp::isBuildableWith(value, type))
    return decline("arith.constant does not take this type");
  return value;
}

inline constexpr auto x = var<"x">;
inline constexpr auto type = var<"type", mlir::Type>;

inline constexpr auto middle = var<"middle", mlir::Type>;
inline constexpr auto earlier = var<"earlier", mlir::Type>;
// If x is itself a cast, it still has the type that it was cast from.
inline constexpr auto source = m_AnyOf(_, m_ShapeCast(_.ofType(earlier))).as(x);
inline constexpr auto chains =
    rules(rule<"no-op-cast">(m_ShapeCast(x.ofType(type)).ofType(type), x),
          rule<"cast-of-cast">(
              m_ShapeCast(m_ShapeCast(source).ofType(middle)).ofType(type),
              b_Call(castTo, x, type))
              .where(isNeedless, middle, x, type, maybe(earlier)));

inline constexpr auto intoConsumers = [] {
  using namespace mlir;
  constexpr auto cast = var<"cast">;
  constexpr auto other = var<"other">;
  constexpr auto forgotten = m_ForgettingCast(x).as(cast);
  constexpr auto measured = m_ForgettingCast(x.ofType(hasDimensions)).as(cast);
  constexpr auto readX = b_Call(cloneWith, rootOp, cast, x);
  return rules(rule<"dim-of-cast">(m_AnyOf(m_Op<tensor::DimOp>(measured, _),
                                           m_Op<memref::DimOp>(measured, _)),
                                   readX),
               rule<"access-of-cast">(
                   m_AnyOf(m_Op<tensor::ExtractOp>(forgotten, m_Rest),
                           m_Op<memref::LoadOp>(forgotten, m_Rest),
                           m_Op<memref::StoreOp>(_, forgotten, m_Rest),
                           m_Op<memref::DeallocOp>(forgotten)),
                   readX),
               rule<"copy-of-cast">(
                   m_Op<memref::CopyOp>(forgotten, other, m_Commutative), readX)
                   .where<"compatible shapes">(haveCompatibleShapes, x, other),
               rule<"slice-of-cast">(m_Op<tensor::ExtractSliceOp>(
                                         forgotten, m_Rest, m_Rest, m_Rest),
                                     readX)
                   .where<"in bounds">(sliceFits, rootOp, x),
               rule<"write-into-cast">(
                   writesInto(forgotten).ofType(type),
                   b_Call(castTo, b_Call(cloneOnto, rootOp, x), type)));
}();

inline constexpr auto intoProducers = [] {
  using namespace mlir;
  constexpr auto producer = var<"producer", Operation *>;
  constexpr auto castOf = [](auto operand) {
    return m_RefiningCast(m_OneUse(operand)).ofType(type);
  };
  return rules(
      // The cast moves to the destination, and checks the same there.
      rule<"cast-of-write">(
          castOf(writesInto(x).as(producer)),
          b_Call(cloneOnto, producer, b_Call(castTo, x, type)))
          .where<"in one block">(areInOneBlock, producer, rootOp),
      rule<"cast-of-sized">(
          castOf(m_Isa<tensor::EmptyOp, tensor::ExtractSliceOp>.as(producer)),
          b_Call(cloneAs, producer, type))
          .where<"in one block">(areInOneBlock, producer, rootOp)
          .where(hasSizesOf, producer, type));
}();

inline constexpr auto constants = [] {
  using namespace mlir;
  constexpr auto shape = var<"shape", ShapedType>;
  constexpr auto index = var<"index", int64_t>;
  constexpr auto c = var<"c", Constant>;
  constexpr auto splat = m_AnySplat.as(c);
  constexpr auto constant = [](auto value) {
    return b_Op<arith::ConstantOp>(b_Attr<"value">(value));
  };
  return rules(
      rule<"static-dim">(m_AnyOf(m_Op<tensor::DimOp>(_.ofType(shape), index),
                                 m_Op<memref::DimOp>(_.ofType(shape), index)),
                         constant(b_Compute(staticSize, shape, index))),
      rule<"part-of-splat">(
          m_AnyOf(m_Op<tensor::ExtractOp>(splat, m_Rest),
                  m_Op<tensor::ExtractSliceOp>(splat, m_Rest, m_Rest, m_Rest),
                  m_Op<"vector.extract">(splat, m_Rest),
                  m_Op<"vector.extract_strided_slice">(splat))
              .ofType(type),
          constant(b_Compute(splatAs, c, type))));
}();

} // namespace packs::casts

/// Needs no binding, and a context that has loaded arith, memref and tensor.
inline constexpr auto foldCasts =
    rules(packs::casts::chains, packs::casts::constants,
          packs::casts::intoConsumers, packs::casts::intoProducers);

} // namespace dagmatch
