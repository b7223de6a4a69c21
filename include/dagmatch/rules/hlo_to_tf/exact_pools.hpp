// Max pools of floats and their gradients, with HLO's results on every input.
// On floats, tf.MaxPool loses NaN, -infinity and the sign of zero.
#pragma once

#include "dagmatch/rules/hlo_to_tf/pools.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// Declines unless tf.MaxPool, which takes no 3-D images of integers, can do
/// it.
inline Declinable<Pool> readExactMaxPool(mlir::Operation *op, Value x,
                                         const Known &init) {
  auto pool = readMaxPool<Float>(op, x, init);
  if (pool && pool->window.size() == 3 &&
      (llvm::count(shapeOf(x), dynamicSize) > 1 || isEmpty(x) ||
       !isStatic(each<&Slide::input>(pool->window))))
    return decline("in three dimensions, only the batch size may be dynamic");
  return pool;
}

/// Pools 3-D images in two steps: each plane, and then across the planes.
inline Value poolIntegers(Builder &b, Value x, Window window) {
  if (!holdsForAll<&Slide::padsSame>(window)) {
    Value least =
        integer(b, x, std::uint64_t(1) << (widthOf(elementOf(x)) - 1));
    x = padFor(b, x, least, window, 1);
  }
  if (window.size() == 2)
    return poolImages(b, "tf.MaxPool", x, window);
  const Dims shape(shapeOf(x)), counts = each<&Slide::count>(window);
  const std::int64_t batch = shape.front(), features = shape.back();
  const std::int64_t planes = batch == dynamicSize ? batch : batch * shape[1];
  x = reshapeAround(b, x, {planes, shape[2], shape[3], features});
  x = poolImages(b, "tf.MaxPool", x, {window[1], window[2]});
  const Slide plane = {counts[1] * counts[2]};
  x = reshapeAround(b, x, {batch, shape[1], plane.input, features});
  x = poolImages(b, "tf.MaxPool", x, {window[0], plane});
  return reshapeAround(b, x, join({batch, counts, features}));
}

/// Flips all other bits where the sign is set. That turns the bits of floats
/// into integers of the same order, and back.
inline Value flipNegatives(Builder &b, Value bits) {
  const unsigned width = widthOf(elementOf(bits));
  Value signs = apply(b, "tf.RightShift", {bits, integer(b, bits, width - 1)});
  Value mask = apply(b, "tf.BitwiseAnd",
                     {signs, integer(b, bits, llvm::maxIntN(width))});
  return apply(b, "tf.BitwiseXor", {bits, mask});
}

/// Pools integers in the order of the floats, where -infinity is the least and
/// every NaN is above infinity. `rectified` is set if `x` comes from a ReLU.
inline Value emitExactMaxPool(Builder &b, Value x,
                              std::optional<Value> rectified,
                              const Pool &pool) {
  auto element = llvm::cast<mlir::FloatType>(elementOf(x));
  auto poolBits = [&](Value bits) {
    return fromImages(b, poolIntegers(b, toImages(b, bits, pool), pool.window),
                      pool);
  };
  // Only a NaN can have its sign set then.
  if (rectified)
    return bitcastTo(
        b, poolBits(bitcastTo(b, apply(b, "tf.Abs", x), signedLike(element))),
        element);
  Value keys = flipNegatives(b, bitcastTo(b, x, signedLike(element)));
  // The keys of negative NaNs are the least, and wrap round to the top.
  Value nans =
      integer(b, keys, llvm::maxUIntN(element.getFPMantissaWidth() - 1));
  keys = poolBits(apply(b, "tf.Sub", {keys, nans}));
  return bitcastTo(b, flipNegatives(b, apply(b, "tf.AddV2", {keys, nans})),
                   element);
}

/// tf.MaxPoolGrad selects as HLO does unless it meets a NaN.
inline Values emitExactMaxPoolGradient(Builder &b, mlir::Operation *op, Value x,
                                       Value source, Value init,
                                       const Pool &pool, const Window &window) {
  Value greatest = reduce(b, "tf.Max", x, otherAxes(rankOf(x)));
  return {branch(
      b, apply(b, "tf.IsNan", greatest, b.getI1Type()), op->getResult(0),
      [&] {
        return emitSelectAndScatter(b, op, x, source, init, window).front();
      },
      [&] { return emitMaxPoolGradient(b, op, x, source, pool).front(); })};
}

} // namespace dagmatch::packs::hlo_to_tf
