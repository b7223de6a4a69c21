// scatter, which drops each update that is out of range, and
// dynamic_update_slice, which moves its update to lie within the operand.
#pragma once

#include "dagmatch/rules/hlo_to_tf/gather.hpp"
#include "dagmatch/rules/hlo_to_tf/scalar_body.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_loop.hpp"

namespace dagmatch::packs::hlo_to_tf {

inline Value scatterAt(Builder &b, llvm::StringRef name, Value x,
                       Value coordinates, Value updates) {
  return build(b, name, {x, coordinates, updates}, x.getType());
}

/// TensorFlow's kernels lose NaN, and pick either zero. So floats go as
/// integers of the same order, with NaN as the one that always wins.
inline Value scatterExtreme(Builder &b, bool isMax, Value x, Value coordinates,
                            Value updates) {
  mlir::Type element = elementOf(x);
  auto key = [&](Value value) {
    if (!isIn(element, Float))
      return isIn(element, Bool) ? castTo(b, value, b.getI8Type()) : value;
    Value ordered = totalOrderKey(b, value);
    std::uint64_t winner =
        llvm::maxIntN(widthOf(element)) + std::uint64_t(!isMax);
    return select(b, apply(b, "tf.IsNan", value, b.getI1Type()),
                  integer(b, ordered, winner), ordered);
  };
  Value keys = key(x);
  keys = scatterAt(b, isMax ? "tf.TensorScatterMax" : "tf.TensorScatterMin",
                   keys, coordinates, key(updates));
  if (!isIn(element, Float))
    return castTo(b, keys, element);
  // The key of a key is the float's own bits.
  return bitcastTo(b, totalOrderKey(b, bitcastTo(b, keys, element)), element);
}

/// The scatter of one TF op, if `body` has one, and else null.
inline Value scatterByKernel(Builder &b, mlir::Region &body, Value x,
                             Value coordinates, Value updates) {
  if (body.front().back().getOperand(0) == body.getArgument(1))
    return scatterAt(b, "tf.TensorScatterUpdate", x, coordinates, updates);
  llvm::StringRef name = soleOpName(body);
  if (isIn(x, Bool))
    name = llvm::StringSwitch<llvm::StringRef>(name)
               .Case("add", "maximum")
               .Case("or", "maximum")
               .Case("multiply", "minimum")
               .Case("and", "minimum")
               .Default(name);
  if (name == "add" || name == "subtract")
    return scatterAt(
        b, name == "add" ? "tf.TensorScatterAdd" : "tf.TensorScatterSub", x,
        coordinates, updates);
  if ((name == "maximum" || name == "minimum") && !isIn(x, Complex))
    return scatterExtreme(b, name == "maximum", x, coordinates, updates);
  return {};
}

/// Combines `updates` into `targets` by `body`, at coordinates that are in
/// range and have at least two axes.
inline Values scatterInRange(Builder &b, mlir::Region &body,
                             const Values &targets, Value coordinates,
                             const Values &updates, bool areUnique) {
  if (targets.size() == 1)
    if (Value done =
            scatterByKernel(b, body, targets[0], coordinates, updates[0]))
      return {done};
  if (areUnique) {
    Values old;
    for (Value target : targets)
      old.push_back(gatherAt(b, target, coordinates));
    Values results = combine(b, body, old, updates);
    for (auto [result, target] : llvm::zip(results, targets))
      result =
          scatterAt(b, "tf.TensorScatterUpdate", target, coordinates, result);
    return results;
  }
  // Two updates may meet, so they take turns: a loop for each axis of points.
  Value count = sizeAlong(b, coordinates, 0, b.getI64Type());
  bool isInnermost = rankOf(coordinates) == 2;
  return repeat(b, count, targets, [&](Value i, const Values &state) {
    if (isInnermost)
      i = reshape(b, i, 1);
    Values some;
    for (Value update : updates)
      some.push_back(gatherAlong(b, update, i, 0));
    return scatterInRange(b, body, state, gatherAlong(b, coordinates, i, 0),
                          some, isInnermost);
  });
}

/// As `scatterInRange`, for any coordinates, on which TensorFlow would fail.
/// Those out of range go to a margin, which is then cut off.
inline Values scatterAnywhere(Builder &b, mlir::Region &body,
                              const Values &inputs, Value coordinates,
                              const Values &updates, bool areUnique) {
  Values targets = inputs;
  Value x = targets.front();
  mlir::Type element = elementOf(coordinates);
  std::int64_t columns = shapeOf(coordinates).back();
  // As an unsigned number, a negative coordinate is too large as well.
  Value sizes = sizesAlong(b, x, otherAxes(columns));
  coordinates = apply(b, "tf.Minimum",
                      {castTo(b, coordinates, unsignedLike(element)),
                       castTo(b, sizes, unsignedLike(element))});
  coordinates = castTo(b, coordinates, element);

  Dims none(rankOf(x), 0), margin = none, cut = none;
  std::fill_n(margin.begin(), columns, 1);
  std::fill_n(cut.begin(), columns, -1);
  for (Value &target : targets)
    target = padEdges(b, target, zeroOf(b, elementOf(target)), none, margin);
  targets = scatterInRange(b, body, targets, coordinates, updates, areUnique);
  for (Value &target : targets)
    target = cropEdges(b, target, none, cut);
  return targets;
}

struct Scattering {
  IndexMap map;
  bool areUnique = false;
  /// Whether the indices are a constant, with which every update is in range.
  bool isInRange = false;
};

inline Declinable<Scattering> readScatter(mlir::Operation *op,
                                          const Known &known) {
  OpReader reader(op);
  unsigned count = op->getNumResults();
  if (op->getNumOperands() != 2 * count + 1)
    return decline(
        "it needs indices, and an input and updates for each result");
  mlir::ValueRange inputs = op->getOperands().take_front(count);
  mlir::ValueRange updates = op->getOperands().take_back(count);
  Value x = inputs.front(), starts = op->getOperand(count);
  Values sameShape(inputs);
  llvm::append_range(sameShape, op->getResults());
  requireOneShape(reader, sameShape);
  requireOneShape(reader, updates);
  reader.require(elementsOf(inputs) == elementsOf(updates),
                 "its inputs and updates differ in element type");
  for (mlir::ValueRange values : {inputs, updates})
    for (Value value : values)
      reader.require(shapeOf(value) == shapeOf(values.front()),
                     "its operands differ in which sizes are dynamic");
  IndexMap map = readIndexMap<"scatter_dimension_numbers">(
      reader,
      {"scatter", "update_window_dims", "inserted_window_dims",
       "input_batching_dims", "scatter_indices_batching_dims",
       "scatter_dims_to_operand_dims"},
      x, starts, updates.front());
  if (!requireCombiner(reader, op->getRegion(0), inputs))
    return reader.verdict();
  requireCoordinates(reader, starts, map);
  reader.requireKernelRank<"tf.PadV2">(rankOf(x), 6);
  reader.requireKernelRank<"tf.SelectV2">(rankOf(updates.front()) + 1,
                                          maxSelectRank);

  // The least number of starts that an axis has room for.
  double room =
      isStatic(shapeOf(x)) && isStatic(shapeOf(updates.front())) ? 0x1p31 : 0;
  for (std::int64_t axis : map.startAxes)
    if (std::int64_t window = map.windowAxisOf[axis]; room > 0)
      room = std::min<double>(
          room, shapeOf(x)[axis] + 1 -
                    (window < 0 ? 1 : shapeOf(updates.front())[window]));
  auto unique = findAttr<mlir::BoolAttr>(op, "unique_indices");
  return reader.give(Scattering{map, unique && unique.getValue(),
                                count == 1 && isBelow(known, room)});
}

inline Values emitScatter(Builder &b, mlir::Operation *op,
                          const Scattering &scatter) {
  const IndexMap &map = scatter.map;
  unsigned count = op->getNumResults();
  Values targets = promote(b, op, op->getOperands().take_front(count));
  Value slices = op->getOperands().back();
  if (isEmpty(targets.front()) || isEmpty(slices))
    return targets;
  Values updates = promote(b, op, op->getOperands().take_back(count));

  Value starts = asIndices(b, op->getOperand(count), targets.front());
  Value coordinates = coordinatesOf(
      b, startsLast(b, starts, map), map, shapeOf(slices),
      [&](std::int64_t axis) {
        return sizeAlong(b, slices, map.windowAxisOf[axis], elementOf(starts));
      });
  for (auto [target, update] : llvm::zip(targets, updates)) {
    target = transpose(b, target, map.operandOrder());
    update = transpose(b, update, map.sliceOrder());
  }

  // TensorFlow needs a list of points, and each needs a coordinate.
  if (rankOf(coordinates) == 1) {
    coordinates = insertAxis(b, coordinates, 0);
    for (Value &update : updates)
      update = insertAxis(b, update, 0);
  }
  bool lacksAxis = map.coordinateAxes().empty();
  if (lacksAxis) {
    Dims none(rankOf(coordinates), 0), column = none;
    column.back() = 1;
    coordinates = padEdges(b, coordinates, integer(b, starts, 0), none, column);
    for (Value &target : targets)
      target = insertAxis(b, target, 0);
  }

  auto *scatterAll =
      scatter.isInRange || lacksAxis ? scatterInRange : scatterAnywhere;
  targets = scatterAll(b, op->getRegion(0), targets, coordinates, updates,
                       scatter.areUnique);
  for (Value &target : targets)
    target = arrange(b, lacksAxis ? dropAxes(b, target, 0) : target,
                     map.operandOrder());
  return targets;
}

/// As a scatter of one slice, with a start along each axis that it may not
/// fill.
inline Declinable<IndexMap> readDynamicUpdate(mlir::Operation *op, Value x,
                                              Value update,
                                              mlir::ValueRange starts) {
  OpReader reader(op);
  requireStarts(reader, x, starts, reader.shape(update));
  reader.requireResultShape(shapeOf(x));
  reader.require(elementOf(update) == elementOf(x),
                 "its operand and update differ in element type");
  if (!reader.verdict())
    return reader.verdict();
  IndexMap map;
  map.windowAxisOf = otherAxes(rankOf(x));
  map.classifyRest(shapeOf(x), shapeOf(update));
  std::swap(map.startAxes, map.partAxes);
  reader.requireKernelRank<"tf.TensorScatterUpdate">(std::ssize(map.startAxes),
                                                     maxCoordinates);
  return reader.give(map);
}

inline Value emitDynamicUpdate(Builder &b, Value x, Value update,
                               mlir::ValueRange starts, const IndexMap &map) {
  if (map.startAxes.empty())
    return update;
  if (isEmpty(update))
    return x;
  Values needed;
  for (std::int64_t axis : map.startAxes)
    needed.push_back(starts[axis]);
  Value first =
      clampStarts(b, asIndices(b, pack(b, needed), x), x, map.startAxes,
                  pick(shapeOf(update), map.startAxes),
                  [&] { return sizesAlong(b, update, map.startAxes); });
  Value coordinates =
      coordinatesOf(b, first, map, shapeOf(update), [&](std::int64_t axis) {
        return sizeAlong(b, update, axis, elementOf(first));
      });
  Dims order = map.operandOrder();
  x = transpose(b, x, order);
  return arrange(b,
                 scatterAt(b, "tf.TensorScatterUpdate", x, coordinates,
                           transpose(b, update, order)),
                 order);
}

} // namespace dagmatch::packs::hlo_to_tf
