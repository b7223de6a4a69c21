// reduce of several operands, or with a body that TensorFlow has no op for.
#pragma once

#include "dagmatch/rules/hlo_to_tf/scalar_body.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_loop.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// The reduced axes, in order.
inline Declinable<Dims> readReducedAxes(mlir::Operation *op) {
  OpReader reader(op);
  if (!requireReducer(reader, op))
    return reader.verdict();
  Value x = op->getOperand(0);
  Dims axes = reader.axes<"dimensions">(x);
  llvm::sort(axes);
  reader.requireResultShape(pick(shapeOf(x), otherAxes(rankOf(x), axes)));
  return reader.give(axes);
}

/// Whether the rule `reduce` has a TF op for this body.
inline bool hasTfReduction(mlir::Region &body) {
  llvm::StringRef name = soleOpName(body);
  return llvm::is_contained({"add", "and", "multiply", "or"}, name) ||
         (llvm::is_contained({"maximum", "minimum"}, name) &&
          !isIn(body.getArgument(0), Complex));
}

inline Declinable<Dims> readLoopedAxes(mlir::Operation *op) {
  if (hasTfReduction(op->getRegion(0)))
    return decline("TensorFlow has a reduction for its body");
  return readReducedAxes(op);
}

/// A loop for each of `axes`, from which `done` earlier ones are gone. It takes
/// the elements in order, so the body need not even be associative.
inline Values reduceInLoops(Builder &b, mlir::Region &body,
                            const Values &inputs, DimsRef axes,
                            const Values &start, std::int64_t done = 0) {
  if (axes.empty())
    return combine(b, body, start, inputs);
  std::int64_t axis = axes.front() - done;
  Value count = sizeAlong(b, inputs.front(), axis, b.getI64Type());
  return repeat(b, count, start, [&](Value i, const Values &state) {
    Values rows;
    for (Value x : inputs)
      rows.push_back(gatherAlong(b, x, i, axis));
    return reduceInLoops(b, body, rows, axes.drop_front(), state, done + 1);
  });
}

inline Values emitLoopedReduce(Builder &b, mlir::Operation *op,
                               const Dims &axes) {
  unsigned count = op->getNumResults();
  Value x = op->getOperand(0);
  Values start = promote(b, op, op->getOperands().take_back(count));
  if (Dims kept = otherAxes(rankOf(x), axes); !kept.empty())
    for (Value &init : start)
      init = shaped(b, "tf.BroadcastTo", {init, sizesAlong(b, x, kept)},
                    pick(shapeOf(x), kept));
  if (isEmpty(x))
    return start;
  return reduceInLoops(b, op->getRegion(0),
                       promote(b, op, op->getOperands().take_front(count)),
                       axes, start);
}

/// Whether `iota` counts along `axis` of `x`. If it is broadcast, its
/// dimensions of more than one element run `along` those axes. With no iota,
/// the positions are all 0.
inline bool countsAlong(std::int64_t axis, Value x,
                        std::optional<mlir::Operation *> iota,
                        std::optional<mlir::DenseI64ArrayAttr> along) {
  if (!iota)
    return shapeOf(x)[axis] == 1;
  OpReader counter(*iota);
  const auto own = hasTfTensors(*iota)
                       ? counter.axis<"iota_dimension">(counter.result())
                       : std::nullopt;
  if (!own || !counter.verdict() || !along)
    return counter.verdict() && own == axis;
  DimsRef shape = shapeOf(counter.result());
  // An unknown size could be a 1 that is broadcast.
  return shape[*own] != 1 && shape[*own] != dynamicSize &&
         (*along)[*own - llvm::count(shape.take_front(*own), 1)] == axis;
}

/// The axis of a reduce whose body has matched that of argmax or argmin.
template <Extreme which>
Declinable<std::int64_t> readArgExtreme(
    mlir::Operation *op, Value x, std::optional<mlir::Operation *> iota,
    std::optional<mlir::DenseI64ArrayAttr> along, const Known &init) {
  Declinable<Dims> axes = readReducedAxes(op);
  if (!axes)
    return axes.declined();
  OpReader reader(op);
  Value positions = op->getOperand(1);
  reader.require(axes->size() == 1 &&
                     countsAlong(axes->front(), x, iota, along),
                 "its second operand does not count along the reduced axis");
  if (!reader.verdict())
    return reader.verdict();
  std::int64_t axis = axes->front();
  reader.require(
      isIn(x, Bool | Integer | Float) &&
          elementsOf(op->getResults()) == elementsOf({x, positions}) &&
          isIdentity(init, which == Extreme::Maximum ? Combiner::Maximum
                                                     : Combiner::Minimum),
      "it does not start from the far end of its type");
  std::int64_t size = shapeOf(x)[axis];
  reader.require(
      isIn(positions, Integer) && size != 0 &&
          (size == dynamicSize
               ? widthOf(elementOf(positions)) >= 32
               : llvm::isIntN(widthOf(elementOf(positions)), size - 1)),
      "the positions do not fit their type");
  reader.requireKernelRank<"tf.ArgMax">(rankOf(x), size == dynamicSize ? 6 : 7);
  return reader.give(axis);
}

/// The position of the first NaN, or else of the first extreme. tf.ArgMax finds
/// neither NaN nor -infinity, so on floats it looks for the first hit.
template <Extreme which>
Value emitArgExtreme(Builder &b, mlir::Operation *op, Value x,
                     std::int64_t axis) {
  bool isMax = which == Extreme::Maximum;
  bool mayBeEmpty = shapeOf(x)[axis] == dynamicSize;
  Value along = index(b, axis);
  if (isIn(x, Float) || (mayBeEmpty && !isIn(x, Bool))) {
    Dims shape(shapeOf(x));
    shape[axis] = 1;
    Value extreme = shaped(b, isMax ? "tf.Max" : "tf.Min", {x, along}, shape,
                           b.getNamedAttr("keep_dims", b.getBoolAttr(true)));
    Value hits = test(b, "tf.Equal", x, extreme);
    x = isIn(x, Float) ? test(b, "tf.LogicalOr", hits,
                              apply(b, "tf.IsNan", x, b.getI1Type()))
                       : hits;
    isMax = true;
  }
  // The kernel fails on an empty axis. One more element, which never wins.
  if (mayBeEmpty) {
    Dims before(rankOf(x), 0), after = before;
    after[axis] = 1;
    x = padEdges(b, x, integer(b, x, !isMax), before, after);
  }
  Value result = op->getResult(1);
  mlir::Type element =
      isIn(result, WideSigned) ? elementOf(result) : b.getI64Type();
  Value position =
      build(b, isMax ? "tf.ArgMax" : "tf.ArgMin", {x, along},
            mlir::RankedTensorType::get(
                pick(shapeOf(x), otherAxes(rankOf(x), axis)), element));
  return castLike(b, position, result);
}

inline Verdict isElementwiseMap(mlir::Operation *op) {
  OpReader reader(op);
  if (op->getNumOperands() == 0 || op->getNumResults() != 1)
    return decline("it must have an operand and one result");
  Values all(op->getOperands());
  all.push_back(reader.result());
  requireOneShape(reader, all);
  reader.require(reader.list<"dimensions">() == otherAxes(rankOf(all.front())),
                 "dimensions must name each dimension in order");
  requireBody(reader, op->getRegion(0), elementsOf(op->getOperands()),
              elementOf(reader.result()));
  return reader.verdict();
}

inline Values emitMap(Builder &b, mlir::Operation *op) {
  return LiftedBody(b, op->getRegion(0), op->getOperands()).results();
}

} // namespace dagmatch::packs::hlo_to_tf
