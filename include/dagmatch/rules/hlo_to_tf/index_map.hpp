// What gather and scatter share: both pair each element of one tensor, the
// *slices*, with an element of the operand. TensorFlow's ops take a list of
// coordinates for some leading axes, and copy the other axes whole.
#pragma once

#include "dagmatch/rules/hlo_to_tf/tf_sizes.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// The most coordinates that tf.GatherNd and the scatters take.
inline constexpr std::int64_t maxCoordinates = 7;

struct IndexMap {
  /// The axis of the indices along which one start lies, or their rank.
  std::int64_t vectorAxis = 0;
  /// The axes of the slices that the indices' other axes become.
  Dims pointAxes;
  /// Axes of the operand, and the places in `pointAxes` that they pair with.
  Dims batchAxes, batchPoints;
  /// The axes of the operand that the indices give a start for.
  Dims startAxes;
  /// Other axes of the operand, of which a slice may take only the beginning.
  Dims partAxes;
  /// The remaining axes of the operand.
  Dims wholeAxes;
  /// For each axis of the operand, its axis in the slices, or `none`.
  Dims windowAxisOf;
  static constexpr std::int64_t none = -1;

  Dims coordinateAxes() const { return join({batchAxes, startAxes, partAxes}); }

  /// The operand's axes in the order that TensorFlow needs.
  Dims operandOrder() const { return join({coordinateAxes(), wholeAxes}); }

  /// The axes of the slices that stand for these axes of the operand.
  Dims windowAxesOf(DimsRef axes) const {
    Dims kept = pick(windowAxisOf, axes);
    llvm::erase(kept, none);
    return kept;
  }

  /// The slices' axes in the order that TensorFlow needs.
  Dims sliceOrder() const {
    return join({pointAxes, windowAxesOf(operandOrder())});
  }

  /// Sorts the axes that are in no other list into part and whole ones.
  void classifyRest(DimsRef operand, DimsRef slices) {
    for (std::int64_t axis :
         otherAxes(std::ssize(operand), join({batchAxes, startAxes}))) {
      bool isWhole = windowAxisOf[axis] != none &&
                     operand[axis] != dynamicSize &&
                     operand[axis] == slices[windowAxisOf[axis]];
      (isWhole ? wholeAxes : partAxes).push_back(axis);
    }
  }
};

/// What gather and scatter call the same six fields.
struct IndexFieldNames {
  llvm::StringRef mnemonic, window, collapsed, batch, indexBatch, starts;
};

/// Reads and checks the dimension numbers in `Attribute`.
template <Name Attribute>
IndexMap readIndexMap(OpReader &reader, const IndexFieldNames &names, Value x,
                      Value starts, Value slices) {
  IndexMap map;
  Dims window, collapsed, indexBatch;
  AttributeText text(reader.attribute(Attribute.text));
  reader.require<Attribute + " is missing or malformed">(
      text.word() == names.mnemonic && text.skip("<") &&
      parseFields(text, {{names.window, &window},
                         {names.collapsed, &collapsed},
                         {names.batch, &map.batchAxes},
                         {names.indexBatch, &indexBatch},
                         {names.starts, &map.startAxes},
                         {"index_vector_dim", nullptr, &map.vectorAxis}}));
  DimsRef shape = reader.shape(x), sliced = reader.shape(slices);
  DimsRef given = reader.shape(starts);
  Dims dropped = join({collapsed, map.batchAxes});
  reader.require(isIn(starts, Integer), "the indices must be integers");
  reader.areAxes<Attribute>(window, slices);
  reader.areAxes<Attribute>(dropped, x);
  reader.areAxes<Attribute>(join({map.startAxes, map.batchAxes}), x);
  reader.areAxes<Attribute>(indexBatch, starts);
  reader.require<Attribute + " does not fit the ranks of the operands">(
      llvm::is_sorted(window) &&
      window.size() + dropped.size() == shape.size() && 0 <= map.vectorAxis &&
      map.vectorAxis <= rankOf(starts) &&
      indexBatch.size() == map.batchAxes.size() &&
      !llvm::is_contained(indexBatch, map.vectorAxis));
  if (!reader.verdict())
    return {};

  map.pointAxes = otherAxes(rankOf(slices), window);
  reader.require(
      (map.vectorAxis < rankOf(starts) ? given[map.vectorAxis] : 1) ==
          std::ssize(map.startAxes),
      "the indices need one entry for each dimension that they index");
  reader.require(
      mayEqual(pick(sliced, map.pointAxes),
               pick(given, otherAxes(rankOf(starts), map.vectorAxis))) &&
          mayEqual(pick(shape, map.batchAxes), pick(given, indexBatch)),
      "the shape of the indices does not fit the other tensors");
  for (std::int64_t axis : indexBatch)
    map.batchPoints.push_back(axis - (axis > map.vectorAxis));
  map.windowAxisOf.assign(shape.size(), IndexMap::none);
  for (auto [axis, to] : llvm::zip(otherAxes(rankOf(x), dropped), window)) {
    map.windowAxisOf[axis] = to;
    reader.require(shape[axis] == dynamicSize || sliced[to] <= shape[axis],
                   "a slice is larger than the operand");
  }
  map.classifyRest(shape, sliced);
  reader.requireKernelRank<"tf.GatherNd">(std::ssize(map.coordinateAxes()),
                                          maxCoordinates);
  return map;
}

/// The indices with each start along their last axis.
inline Value startsLast(Builder &b, Value starts, const IndexMap &map) {
  if (map.vectorAxis == rankOf(starts))
    return insertAxis(b, starts, map.vectorAxis);
  return transpose(
      b, starts,
      join({otherAxes(rankOf(starts), map.vectorAxis), map.vectorAxis}));
}

/// Moves starts so that slices of `sizes` lie within `x` along `axes`. Where
/// one of those is dynamic, `sizeVector` gives them all.
inline Value clampStarts(Builder &b, Value starts, Value x, DimsRef axes,
                         DimsRef sizes,
                         llvm::function_ref<Value()> sizeVector = nullptr) {
  Dims limits = pick(shapeOf(x), axes);
  Value last;
  if (isStatic(limits) && isStatic(sizes)) {
    for (auto [limit, size] : llvm::zip(limits, sizes))
      limit -= size;
    if (llvm::all_equal(limits) && !limits.empty())
      return shaped(
          b, "tf.ClipByValue",
          {starts, integer(b, starts, 0), integer(b, starts, limits.front())},
          shapeOf(starts));
    last = integers(b, elementOf(starts), limits, std::ssize(limits));
  } else {
    last = apply(b, "tf.Sub",
                 {sizesAlong(b, x, axes),
                  isStatic(sizes) ? indices(b, sizes) : sizeVector()});
    last = castTo(b, last, elementOf(starts));
    if (rankOf(starts) == 0)
      last = dropAxes(b, last, 0);
  }
  return apply(b, "tf.Minimum",
               {apply(b, "tf.Maximum", {starts, integer(b, starts, 0)}), last});
}

/// Gives the size of an axis as a scalar. It is called only for a dynamic one.
using SizeAtRunTime = llvm::function_ref<Value(std::int64_t axis)>;

/// Adds 0, 1 and so on along `axis` to one column of `coordinates`.
inline Value countAlong(Builder &b, Value coordinates, std::int64_t axis,
                        std::int64_t column, std::int64_t size,
                        llvm::function_ref<Value()> sizeAtRunTime) {
  // Past this many entries a constant is computed, to keep the output small.
  constexpr std::int64_t maxListed = 64;
  if (size == 1)
    return coordinates;
  mlir::Type element = elementOf(coordinates);
  std::int64_t columns = shapeOf(coordinates).back();
  Dims shape = join({size, Dims(rankOf(coordinates) - axis - 2, 1), columns});
  if (size != dynamicSize && size <= maxListed / columns) {
    Dims steps(size * columns, 0);
    for (std::int64_t i = 0; i < size; ++i)
      steps[i * columns + column] = i;
    return apply(b, "tf.AddV2",
                 {coordinates, integers(b, element, steps, shape)});
  }
  Value limit = size == dynamicSize ? castTo(b, sizeAtRunTime(), element)
                                    : integers(b, element, size, {});
  shape.back() = 1;
  Value steps = reshapeAround(b, countTo(b, limit, size), shape);
  Dims unit(columns, 0);
  unit[column] = 1;
  if (columns > 1)
    steps = apply(b, "tf.Mul", {steps, integers(b, element, unit, columns)});
  return apply(b, "tf.AddV2", {coordinates, steps});
}

/// From `startsLast`, the coordinates along `map.coordinateAxes()` for each
/// place in slices of the shape `sliced`, in `map.sliceOrder()`.
inline Value coordinatesOf(Builder &b, Value starts, const IndexMap &map,
                           DimsRef sliced, SizeAtRunTime sizeOfSlice) {
  Dims before(rankOf(starts), 0), after = before;
  before.back() = std::ssize(map.batchAxes);
  after.back() = std::ssize(map.partAxes);
  Value coordinates = starts;
  if (before.back() || after.back()) {
    Value zeros = integer(b, starts, 0);
    coordinates = padEdges(b, starts, zeros, before, after);
  }
  for (auto [column, axis] : llvm::enumerate(map.batchPoints))
    coordinates = countAlong(
        b, coordinates, axis, column, shapeOf(starts)[axis], [&, axis = axis] {
          return sizeAlong(b, starts, axis, elementOf(starts));
        });
  for (auto [column, axis] : llvm::enumerate(map.coordinateAxes())) {
    std::int64_t window = map.windowAxisOf[axis];
    if (window == IndexMap::none)
      continue;
    std::int64_t last = rankOf(coordinates) - 1;
    coordinates = countAlong(b, insertAxis(b, coordinates, last), last, column,
                             sliced[window],
                             [&, axis = axis] { return sizeOfSlice(axis); });
  }
  return coordinates;
}

/// Checks that `coordinatesOf` has a kernel for indices of this rank.
inline void requireCoordinates(OpReader &reader, Value starts,
                               const IndexMap &map) {
  if (!map.batchAxes.empty() || !map.partAxes.empty())
    reader.requireKernelRank<"tf.PadV2">(
        rankOf(starts) + (map.vectorAxis == rankOf(starts)), 6);
}

inline Value gatherAt(Builder &b, Value x, Value coordinates) {
  DimsRef points = shapeOf(coordinates);
  return shaped(
      b, "tf.GatherNd", {x, coordinates},
      join({points.drop_back(), shapeOf(x).drop_front(points.back())}));
}

} // namespace dagmatch::packs::hlo_to_tf
