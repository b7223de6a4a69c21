// What jax.export writes for symbolic sizes: ops that take a shape as a value,
// and assertions about shapes.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"

#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"
#include "dagmatch/rules/hlo_to_tf/gather.hpp"

#include "llvm/ADT/SetVector.h"

namespace dagmatch {
namespace packs::hlo_to_tf {

/// Checks that each of `vectors` has an integer for each axis of the result.
inline void requireVectors(OpReader &reader, mlir::ValueRange vectors) {
  for (Value vector : vectors)
    reader.require(
        isIndexVector(vector, std::ssize(reader.shape(reader.result()))),
        "each list of sizes needs one integer for each dimension");
}

inline void requireElementOf(OpReader &reader, Value x) {
  reader.require(elementOf(x) == elementOf(reader.result()),
                 "its operand and result differ in element type");
}

/// In one of the two types that TensorFlow takes for sizes.
inline Value asSizes(Builder &b, Value vector) {
  return isIn(vector, WideSigned) ? vector : castTo(b, vector, b.getI64Type());
}

inline Declinable<std::int64_t> readMeasuredAxis(mlir::Operation *op, Value x) {
  OpReader reader(op);
  std::int64_t axis = reader.axis<"dimension">(x).value_or(0);
  reader.require(reader.shape(reader.result()).empty() &&
                     elementOf(reader.result()).isSignlessInteger(32),
                 "its result must be a scalar of i32");
  if (reader.verdict())
    reader.require(shapeOf(x)[axis] <= llvm::maxIntN(32),
                   "the size does not fit the result");
  return reader.give(axis);
}

inline Value emitDimensionSize(Builder &b, Value x, std::int64_t axis) {
  return sizeAlong(b, x, axis, b.getI32Type());
}

inline Verdict isDynamicReshape(mlir::Operation *op, Value x, Value sizes) {
  OpReader reader(op);
  requireVectors(reader, sizes);
  requireElementOf(reader, x);
  if (tensorOf(x).hasStaticShape() &&
      tensorOf(reader.result()).hasStaticShape())
    reader.require(product(shapeOf(x)) == product(shapeOf(reader.result())),
                   "it changes the number of elements");
  return reader.verdict();
}

inline Value emitDynamicReshape(Builder &b, Value result, Value x,
                                Value sizes) {
  return build(b, "tf.Reshape", {x, asSizes(b, sizes)}, result.getType());
}

inline Declinable<Dims> readDynamicBroadcast(mlir::Operation *op, Value x,
                                             Value sizes) {
  OpReader reader(op);
  requireVectors(reader, sizes);
  requireElementOf(reader, x);
  DimsRef to = shapeOf(reader.result());
  Dims axes = reader.perAxis<"broadcast_dimensions">(x);
  if (reader.areAxes<"broadcast_dimensions">(axes, reader.result()))
    for (auto [size, axis] : llvm::zip(shapeOf(x), axes))
      reader.require(size == 1 || mayEqual(size, to[axis]),
                     "the result's shape does not follow from the operands");

  return reader.give(axes);
}

/// Puts the axes of `x` at `axes` among `rank`, as TensorFlow counts them: from
/// the right.
inline Value alignAxes(Builder &b, Value x, DimsRef axes, std::int64_t rank) {
  x = transpose(b, x, sortingOrder(axes));
  std::int64_t first = axes.empty() ? rank : *llvm::min_element(axes);
  for (std::int64_t axis : otherAxes(rank, axes))
    if (axis > first)
      x = insertAxis(b, x, axis - first);
  return x;
}

inline Value emitDynamicBroadcast(Builder &b, Value result, Value x,
                                  Value sizes, const Dims &axes) {
  std::int64_t rank = rankOf(result);
  x = alignAxes(b, x, axes, rank);
  // Past the kernel's limit, expand one axis at a time.
  if (std::int64_t first = rank - rankOf(x); rank > maxBroadcastRank)
    for (std::int64_t axis = 0; axis < rankOf(x); ++axis) {
      Value both = shaped(
          b, "tf.ConcatV2",
          {shapeVector(b, x), castTo(b, sizes, b.getI64Type()), index(b, 0)},
          rankOf(x) + rank);
      Dims chosen = otherAxes(rankOf(x)), shape(shapeOf(x));
      chosen[axis] = rankOf(x) + first + axis;
      shape[axis] = shapeOf(result)[first + axis];
      x = shaped(b, "tf.BroadcastTo",
                 {x, gatherAlong(b, both, indices(b, chosen), 0)}, shape);
    }
  return build(b, "tf.BroadcastTo", {x, asSizes(b, sizes)}, result.getType());
}

/// Whether `user` can do without the broadcast `whole`. Its operands have one
/// shape at run time, so any other of that rank will give the result's.
inline bool canBroadcastItself(mlir::Operation *user, Value whole) {
  llvm::StringRef name = user->getName().stripDialect();
  if (!isHlo(user) || rankOf(whole) > maxBroadcastRank ||
      !llvm::is_contained({"add", "and", "compare", "divide", "maximum",
                           "minimum", "multiply", "or", "select", "subtract"},
                          name) ||
      user->getNumOperands() != (name == "select" ? 3U : 2U) ||
      !takes<AnyType, Gives::Any>(user))
    return false;
  // Real CHLO has its own attributes for a comparison.
  if (name == "compare" && user->getContext()->getLoadedDialect("chlo"))
    return false;
  return llvm::any_of(user->getOperands(), [&](Value other) {
    return other != whole && rankOf(other) == rankOf(whole) && rankOf(other);
  });
}

inline bool hasBroadcastingUser(Value whole) {
  return llvm::any_of(whole.getUsers(), [&](mlir::Operation *user) {
    return canBroadcastItself(user, whole);
  });
}

/// Makes each such user the CHLO op that broadcasts, which is mapped later.
inline void leaveBroadcastToUsers(mlir::PatternRewriter &rewriter, Value whole,
                                  Value x, Value sizes, const Dims &axes) {
  mlir::Operation *op = whole.getDefiningOp();
  Builder b(op->getLoc(), rewriter);
  Value least = alignAxes(b, x, axes, rankOf(whole));
  for (mlir::Operation *user : llvm::SetVector<mlir::Operation *>(
           whole.user_begin(), whole.user_end())) {
    if (!canBroadcastItself(user, whole))
      continue;
    mlir::OperationState state(
        user->getLoc(),
        ("chlo.broadcast_" + user->getName().stripDialect()).str());
    state.addTypes(user->getResultTypes());
    state.addOperands(user->getOperands());
    std::replace(state.operands.begin(), state.operands.end(), whole, least);
    state.attributes = user->getRawDictionaryAttrs();
    if (auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
            user->getPropertiesAsAttribute()))
      for (mlir::NamedAttribute property : properties)
        state.attributes.set(property.getName(), property.getValue());
    rewriter.setInsertionPoint(user);
    rewriter.replaceOp(user, rewriter.create(state));
  }
  if (whole.use_empty())
    return rewriter.eraseOp(op);
  rewriter.replaceOp(op, build(b, "tf.BroadcastTo", {least, asSizes(b, sizes)},
                               whole.getType()));
}

inline Declinable<std::int64_t> readDynamicIota(mlir::Operation *op,
                                                Value sizes) {
  OpReader reader(op);
  requireVectors(reader, sizes);
  auto axis = reader.axis<"iota_dimension">(reader.result());
  reader.require(isIn(reader.result(), Numeric), "it cannot count in i1");
  return reader.give(axis.value_or(0));
}

inline Value emitDynamicIota(Builder &b, Value result, Value sizes,
                             std::int64_t axis) {
  sizes = asSizes(b, sizes);
  Value counts = countTo(b, gatherAlong(b, sizes, index(b, axis), 0),
                         shapeOf(result)[axis]);
  counts = castTo(b, counts, elementOf(result));
  return rankOf(result) == 1
             ? counts
             : emitDynamicBroadcast(b, result, counts, sizes, {axis});
}

inline Verdict isDynamicSlice(mlir::Operation *op, Value x) {
  OpReader reader(op);
  requireVectors(reader, op->getOperands().drop_front());
  requireElementOf(reader, x);
  reader.require(std::ssize(reader.shape(x)) == rankOf(reader.result()),
                 "its operand and result differ in rank");
  reader.requireKernelRank<"tf.StridedSlice">(rankOf(x), 8);
  return reader.verdict();
}

inline Value emitRealDynamicSlice(Builder &b, Value result, Value x,
                                  mlir::ValueRange bounds) {
  Values operands = {x};
  bool areAlike = llvm::all_equal(bounds.getTypes());
  for (Value vector : bounds)
    operands.push_back(areAlike ? asSizes(b, vector)
                                : castTo(b, vector, b.getI64Type()));
  return rankOf(x) ? build(b, "tf.StridedSlice", operands, result.getType())
                   : x;
}

inline Verdict isDynamicPad(mlir::Operation *op, Value x, Value fill) {
  OpReader reader(op);
  requireVectors(reader, op->getOperands().drop_front(2));
  requireElementOf(reader, x);
  requireElementOf(reader, fill);
  reader.require(reader.shape(fill).empty(), "the padding must be a scalar");
  reader.require(std::ssize(reader.shape(x)) == rankOf(reader.result()),
                 "its operand and result differ in rank");
  reader.requireKernelRank<"tf.PadV2">(rankOf(x) + 1, 6);
  return reader.verdict();
}

/// Puts a gap after each element, and crops the last gap with the high edge.
inline Value emitDynamicPad(Builder &b, Value result, Value x, Value fill,
                            Value low, Value high, Value gaps,
                            const Known &knownGaps) {
  std::int64_t rank = rankOf(x);
  if (rank == 0)
    return x;
  for (Value *vector : {&low, &high})
    *vector = castTo(b, *vector, b.getI64Type());
  if (!isBelow(knownGaps, 1)) {
    gaps = castTo(b, gaps, b.getI64Type());
    Value hasElements = apply(b, "tf.Sign", shapeVector(b, x));
    high = apply(b, "tf.Sub", {high, apply(b, "tf.Mul", {gaps, hasElements})});
    for (std::int64_t axis = 0; axis < rank; ++axis) {
      Dims unit(rank, 0), pairs(2 * (rank + 1), 0);
      unit[axis] = pairs[2 * axis + 3] = 1;
      Value gap = gatherAlong(b, gaps, index(b, axis), 0);
      Value amounts =
          apply(b, "tf.Mul", {indices(b, pairs, {rank + 1, 2}), gap});
      Value spaced =
          shaped(b, "tf.PadV2", {insertAxis(b, x, axis + 1), amounts, fill},
                 Dims(rank + 1, dynamicSize));
      Value scale = apply(b, "tf.Mul", {indices(b, unit), gap});
      scale = apply(b, "tf.AddV2", {scale, index(b, 1)});
      x = shaped(b, "tf.Reshape",
                 {spaced, apply(b, "tf.Mul", {shapeVector(b, x), scale})},
                 Dims(rank, dynamicSize));
    }
  }
  return padByVectors(b, x, fill, low, high, shapeOf(result));
}

inline Verdict isAssertion(mlir::Operation *op, Value condition) {
  if (op->getNumResults() || op->getNumRegions())
    return decline("it must have no result and no region");
  if (Verdict verdict = hasTfValues(op); !verdict)
    return verdict;
  if (!isIn(condition, Bool) || !isScalar(condition))
    return decline("its condition must be a scalar of i1");
  return true;
}

/// tf.Assert prints its data: the message, and then the values that it cites.
inline Values emitAssertion(Builder &b, Value condition, mlir::ValueRange cited,
                            mlir::StringAttr message) {
  Values operands = {condition};
  // With the dialect loaded, its string type is a class that is not linked
  // here.
  if (!b.getContext()->getLoadedDialect("tf_type")) {
    auto type = mlir::RankedTensorType::get(
        {}, mlir::OpaqueType::get(b.getStringAttr("tf_type"), "string"));
    operands.push_back(constant(
        b, mlir::DenseStringElementsAttr::get(type, message.getValue())));
  }
  llvm::append_range(operands, cited);
  if (operands.size() == 1)
    operands.push_back(condition);
  static_cast<mlir::OpBuilder &>(b).create(
      mlir::OperationState(b.getLoc(), "tf.Assert", operands, {}));
  return {};
}

inline constexpr auto dynamicShapeRules = [] {
  constexpr auto sizes = var<"sizes">;
  constexpr auto fill = var<"fill">;
  constexpr auto low = var<"low">;
  constexpr auto high = var<"high">;
  constexpr auto gaps = var<"gaps">;
  constexpr auto values = var<"values", mlir::ValueRange>;
  constexpr auto message = var<"message", mlir::StringAttr>;
  return rules(
      mapping<"dimension-size">(
          hlo<"get_dimension_size">(x),
          emit<"tf.Shape", emitDimensionSize>(x, read(readMeasuredAxis, x))),
      mapping<"dynamic-reshape">(
          hlo<"dynamic_reshape">(x, sizes),
          emit<"tf.Reshape", emitDynamicReshape>(rootValue, x, sizes))
          .where<"well-formed">(isDynamicReshape, rootOp, x, sizes),
      mapping<"needless-dynamic-broadcast">(
          hlo<"dynamic_broadcast_in_dim">(x, sizes),
          b_Rewrite(leaveBroadcastToUsers, rootValue, x, sizes,
                    read(readDynamicBroadcast, x, sizes)))
          .where<"some user elementwise">(hasBroadcastingUser, rootValue),
      mapping<"dynamic-broadcast-in-dim">(
          hlo<"dynamic_broadcast_in_dim">(x, sizes),
          emit<"tf.BroadcastTo", emitDynamicBroadcast>(
              rootValue, x, sizes, read(readDynamicBroadcast, x, sizes))),
      mapping<"dynamic-iota">(
          hlo<"dynamic_iota">(sizes),
          emit<"tf.Range, tf.BroadcastTo", emitDynamicIota>(
              rootValue, sizes, read(readDynamicIota, sizes))),
      mapping<"real-dynamic-slice">(
          hlo<"real_dynamic_slice">(x, m_AllOf(values, m_Values(_, _, _))),
          emit<"tf.StridedSlice", emitRealDynamicSlice>(rootValue, x, values))
          .where<"well-formed">(isDynamicSlice, rootOp, x),
      mapping<"dynamic-pad">(
          hlo<"dynamic_pad">(x, fill, low, high, m_AllOf(gaps, maybeKnown)),
          emit<"tf.PadV2, tf.Slice", emitDynamicPad>(rootValue, x, fill, low,
                                                     high, gaps, maybe(known)))
          .where<"well-formed">(isDynamicPad, rootOp, x, fill),
      rule<"shape-assertion">(
          m_AllOf(anyHlo<"custom_call">(x, values),
                  m_Attr<"call_target_name">(m_Enum<"shape_assertion">()),
                  m_Attr<"error_message">(message)),
          b_Call<"tf.Assert">(emitAssertion, x, values, message))
          .where<"well-formed">(isAssertion, rootOp, x));
}();

} // namespace packs::hlo_to_tf

/// get_dimension_size, the ops that take sizes as values, and shape assertions.
inline constexpr auto mapHloDynamicShapes = packs::hlo_to_tf::dynamicShapeRules;

} // namespace dagmatch
