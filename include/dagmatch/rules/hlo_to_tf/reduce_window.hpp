// reduce_window and select_and_scatter for any window and body.
#pragma once

#include "dagmatch/rules/hlo_to_tf/scatter.hpp"
#include "dagmatch/rules/hlo_to_tf/window.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// Reads a window over all axes of `x`, whose places have the shape of
/// `places`.
inline Window readWindowOver(OpReader &reader, Value x, Value places) {
  reader.require(rankOf(x) == 0 || reader.attribute("window_dimensions"),
                 "window_dimensions is missing");
  Window window = readWindow<"base_dilations", "window_dilations">(
      reader, reader.shape(x), reader.factors<"window_dimensions">(rankOf(x)));
  double size = 1;
  for (const Slide &slide : window)
    size *= slide.size;
  reader.require(size < 0x1p62, "the window is too large for TensorFlow");
  reader.require(mayEqual(each<&Slide::count>(window), reader.shape(places)),
                 "the number of windows does not follow from the operands");
  requirePaddable(reader, x, window);
  reader.requireKernelRank<"tf.StridedSlice">(rankOf(x), 8);
  return window;
}

/// The axes on which a window does anything.
inline Dims activeAxes(const Window &window) {
  Dims axes;
  for (auto [axis, slide] : llvm::enumerate(window))
    if (!slide.isIdle())
      axes.push_back(axis);
  return axes;
}

struct WindowReduction {
  Window window;
  /// The name of the body's one op, if it is associative and commutes.
  llvm::StringRef combiner;
  /// Whether the initial value is known to change nothing under that op.
  bool startsAtIdentity = false;
};

inline Declinable<WindowReduction> readWindowReduction(mlir::Operation *op,
                                                       const Known &init) {
  OpReader reader(op);
  if (!requireReducer(reader, op))
    return reader.verdict();
  WindowReduction reduction{
      readWindowOver(reader, op->getOperand(0), reader.result()), {}};
  if (isEmpty(reader.result()) ||
      llvm::is_contained(each<&Slide::count>(reduction.window), 0))
    for (Value result : op->getResults())
      reader.require(isStatic(shapeOf(result)),
                     "an empty result must have a static shape");
  llvm::StringRef name = soleOpName(op->getRegion(0));
  if (!llvm::is_contained(
          {"add", "and", "maximum", "minimum", "multiply", "or", "xor"}, name))
    return reader.give(reduction);
  reduction.combiner = name;
  reduction.startsAtIdentity =
      isIdentity(init, combinerOf(soleOpOf(op->getRegion(0))));
  // The specification pads with the initial value, where XLA pads with nothing.
  bool counts = llvm::is_contained({"add", "multiply", "xor"}, name);
  reader.require(!counts || reduction.startsAtIdentity ||
                     !pads(reduction.window),
                 "with padding, the initial value must be the body's identity");
  return reader.give(reduction);
}

/// Reduces the windows along one axis in a logarithmic number of steps: `run`
/// holds those of `width` elements, and each bit of the size takes one run.
inline Value reduceByDoubling(Builder &b, Value run, std::int64_t axis,
                              const Slide &slide,
                              llvm::function_ref<Value(Value, Value)> step) {
  Value total;
  std::int64_t covered = 0;
  auto take = [&](std::int64_t width) {
    Value part = trimAlong(b, run, axis, covered * slide.dilation,
                           (slide.size - covered - width) * slide.dilation,
                           slide.stride);
    total = total ? step(total, part) : part;
    covered += width;
  };
  for (std::int64_t width = 1; covered < slide.size; width *= 2) {
    // A longer run would serve only once.
    if (slide.size - covered <= 3 * width) {
      while (covered < slide.size)
        take(width);
      break;
    }
    if (slide.size & width)
      take(width);
    std::int64_t shift = width * slide.dilation;
    Value early = trimAlong(b, run, axis, 0, shift);
    run = step(early, trimAlong(b, run, axis, shift, 0));
  }
  return total;
}

/// For each axis of `x`, at how many elements an unpadded window could start.
inline Value roomFor(Builder &b, Value x, const Window &window) {
  Dims room;
  if (isStatic(shapeOf(x))) {
    for (const Slide &slide : window)
      room.push_back(slide.input - slide.span() + 1);
    return indices(b, room);
  }
  for (const Slide &slide : window)
    room.push_back(1 - slide.span());
  Value left = apply(b, "tf.AddV2", {shapeVector(b, x), indices(b, room)});
  return apply(b, "tf.Maximum", {left, index(b, 0)});
}

/// Loops over the elements of an unpadded window. `step` gets that element of
/// all windows of each of `inputs`.
inline Values forEachTap(
    Builder &b, const Values &inputs, const Window &window, const Values &start,
    llvm::function_ref<Values(const Values &taps, const Values &state)> step) {
  if (window.empty())
    return step(inputs, start);
  Dims sizes = each<&Slide::size>(window), weights;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis)
    weights.push_back(product(DimsRef(sizes).drop_front(axis + 1)));
  Value room = roomFor(b, inputs.front(), window);
  return repeat(
      b, index(b, product(sizes)), start, [&](Value i, const Values &state) {
        Value first = apply(b, "tf.FloorDiv", {i, indices(b, weights)});
        first = apply(b, "tf.FloorMod", {first, indices(b, sizes)});
        first = apply(b, "tf.Mul",
                      {first, indices(b, each<&Slide::dilation>(window))});
        Value end = apply(b, "tf.AddV2", {first, room});
        Value strides = indices(b, each<&Slide::stride>(window));
        Values taps;
        for (Value x : inputs)
          taps.push_back(shaped(b, "tf.StridedSlice", {x, first, end, strides},
                                each<&Slide::count>(window)));
        return step(taps, state);
      });
}

/// `scalar` for each place of an unpadded window over `x`.
inline Value spreadOverPlaces(Builder &b, Value scalar, Value x,
                              const Window &window) {
  Dims shape = each<&Slide::count>(window);
  if (isStatic(shape))
    return broadcastTo(b, scalar, shape);
  // The quotient, rounded up.
  Value sizes = apply(b, "tf.Neg", roomFor(b, x, window));
  sizes = apply(b, "tf.FloorDiv",
                {sizes, indices(b, each<&Slide::stride>(window))});
  sizes = apply(b, "tf.Neg", sizes);
  return shaped(b, "tf.BroadcastTo", {scalar, sizes}, shape);
}

/// For a body of one op, which lets the axes be reduced one after another.
inline Value reduceAxisByAxis(Builder &b, mlir::Operation *op, Value x,
                              Value init, WindowReduction reduction) {
  bool rounds = isIn(x, Float | Complex) && (reduction.combiner == "add" ||
                                             reduction.combiner == "multiply");
  if (rounds) {
    x = inWideFloat(b, x);
    init = inWideFloat(b, init);
  }
  llvm::StringRef name = soleOpOf(op->getRegion(0))->getName().getStringRef();
  auto step = [&](Value left, Value right) {
    return apply(b, name, {left, right});
  };
  x = padFor(b, x, init, reduction.window);
  for (std::int64_t axis : activeAxes(reduction.window))
    x = reduceByDoubling(b, x, axis, reduction.window[axis], step);
  // Even an identity of 0.0 changes a sum of -0.0.
  if (rounds && reduction.combiner == "add")
    return apply(b, "tf.AddV2", {x, init});
  return reduction.startsAtIdentity ? x : step(spreadLike(b, init, x), x);
}

inline Values emitReduceWindow(Builder &b, mlir::Operation *op,
                               const WindowReduction &reduction) {
  unsigned count = op->getNumResults();
  Values inits = promote(b, op, op->getOperands().take_back(count));
  if (isEmpty(op->getResult(0))) {
    for (auto [init, result] : llvm::zip(inits, op->getResults()))
      init = spreadLike(b, init, result);
    return inits;
  }
  Values inputs = promote(b, op, op->getOperands().take_front(count));
  if (!reduction.combiner.empty())
    return {reduceAxisByAxis(b, op, inputs[0], inits[0], reduction)};

  Window window;
  for (auto [x, init] : llvm::zip(inputs, inits)) {
    window = reduction.window;
    x = padFor(b, x, init, window);
    init = spreadOverPlaces(b, init, inputs.front(), window);
  }
  return forEachTap(b, inputs, window, inits,
                    [&](const Values &taps, const Values &state) {
                      return combine(b, op->getRegion(0), state, taps);
                    });
}

inline Declinable<Window> readSelectAndScatter(mlir::Operation *op, Value x,
                                               Value source, Value init) {
  OpReader reader(op);
  if (op->getNumResults() != 1)
    return decline("it must have one result");
  mlir::Type element = elementOf(x);
  reader.require(isScalar(init) && elementOf(init) == element &&
                     elementOf(source) == element,
                 "its operands differ in element type");
  reader.require(!reader.attribute("base_dilations") &&
                     !reader.attribute("window_dilations"),
                 "it takes no dilations");
  reader.requireRanked(reader.result());
  reader.requireResultShape(reader.shape(x));
  requireBody(reader, op->getRegion(0), {element, element},
              mlir::IntegerType::get(op->getContext(), 1));
  requireCombiner(reader, op->getRegion(1), source);
  Window window = readWindowOver(reader, x, source);
  reader.require(isEmpty(source) ||
                     !llvm::is_contained(each<&Slide::count>(window), 0),
                 "an empty source must have a static size");
  return reader.give(window);
}

/// Finds the position in the flattened operand that each window selects, and
/// scatters to those. Padding has the position -1, and is never selected.
inline Values emitSelectAndScatter(Builder &b, mlir::Operation *op, Value x,
                                   Value source, Value init,
                                   const Window &padded) {
  mlir::Type element = elementOf(op->getResult(0));
  Value result = spreadLike(b, castTo(b, init, element), x);
  if (isEmpty(x) || isEmpty(source))
    return {result};
  auto flatten = [&](Value value) {
    DimsRef shape = shapeOf(value);
    return reshapeAround(b, value,
                         isStatic(shape) ? product(shape) : dynamicSize);
  };
  auto unflatten = [&](Value value) {
    return shaped(b, "tf.Reshape", {value, shapeVector(b, x)}, shapeOf(x));
  };
  result = flatten(result);
  Value positions = unflatten(countTo(
      b, sizeAlong(b, result, 0, b.getI64Type()), shapeOf(result).front()));

  Value nowhere = index(b, -1), zero = zeroOf(b, elementOf(x));
  Window window = padded;
  Values inputs = {padFor(b, x, zero, window)};
  window = padded;
  inputs.push_back(padFor(b, positions, nowhere, window));
  Values start = {spreadOverPlaces(b, zero, inputs[0], window),
                  spreadOverPlaces(b, nowhere, inputs[0], window)};
  Values chosen = forEachTap(
      b, inputs, window, start, [&](const Values &taps, const Values &best) {
        Value keeps = combine(b, op->getRegion(0), best[0], taps[0]).front();
        keeps = test(b, "tf.LogicalAnd", keeps,
                     test(b, "tf.NotEqual", best[1], nowhere));
        keeps = test(b, "tf.LogicalOr", keeps,
                     test(b, "tf.Equal", taps[1], nowhere));
        return Values{select(b, keeps, best[0], taps[0]),
                      select(b, keeps, best[1], taps[1])};
      });
  Value coordinates = insertAxis(b, flatten(chosen[1]), 1);
  return {unflatten(scatterAnywhere(b, op->getRegion(1), {result}, coordinates,
                                    {flatten(castTo(b, source, element))},
                                    /*areUnique=*/false)
                        .front())};
}

} // namespace dagmatch::packs::hlo_to_tf
