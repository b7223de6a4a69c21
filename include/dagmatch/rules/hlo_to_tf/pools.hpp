// The windows that TensorFlow has an op for: pools and cumulative sums.
#pragma once

#include "dagmatch/rules/hlo_to_tf/reduce_window.hpp"

namespace dagmatch::packs::hlo_to_tf {

struct Scan {
  std::int64_t axis = 0;
  bool isSum = true, runsBackwards = false;
};

/// A window as long as its axis, padded so that it grows by one at each place.
inline Declinable<Scan> readScan(mlir::Operation *op, Value x,
                                 const Known &init) {
  llvm::StringRef combiner = soleOpName(op->getRegion(0));
  bool isSum = combiner == "add";
  if (!isIn(x, Numeric) || (!isSum && combiner != "multiply"))
    return decline("it is no sum or product of numbers");
  auto reduction = readWindowReduction(op, init);
  if (!reduction)
    return reduction.declined();
  Dims axes = activeAxes(reduction->window);
  if (axes.size() == 1 && reduction->startsAtIdentity) {
    const Slide &slide = reduction->window[axes.front()];
    if (slide.size == slide.input && slide.stride == 1 && slide.dilation == 1 &&
        slide.padsOutwards() && std::min(slide.low, slide.high) == 0 &&
        slide.low + slide.high == slide.size - 1)
      return Scan{axes.front(), isSum, slide.low == 0};
  }
  return decline("it is no cumulative sum or product");
}

inline Value emitScan(Builder &b, Value result, Value x, Scan scan) {
  x = inWideFloat(b, castTo(b, x, elementOf(result)));
  return build(b, scan.isSum ? "tf.Cumsum" : "tf.Cumprod",
               {x, index(b, scan.axis)}, x.getType(),
               b.getNamedAttr("reverse", b.getBoolAttr(scan.runsBackwards)));
}

/// A tensor seen as a batch of images.
struct Pool {
  /// How many axes of size 1 go in front of its own.
  std::int64_t addedAxes = 0;
  /// The axes of that as batch, space and features.
  Dims order;
  /// Over the spatial axes.
  Window window;
};

/// Declines unless some pool of at most `maxSpace` spatial axes has `window`.
inline Declinable<Pool> asPool(Window window, std::int64_t maxSpace) {
  std::int64_t active = std::ssize(activeAxes(window));
  std::int64_t rank =
      std::max({std::int64_t(4), std::int64_t(window.size()), active + 2});
  bool fits = llvm::all_of(window, [](const Slide &slide) {
    return slide.padsOutwards() && slide.dilation == 1 && slide.input != 0 &&
           slide.count() != 0 && std::max(slide.low, slide.high) < slide.size &&
           (slide.input == dynamicSize ? slide.isIdle()
                                       : llvm::isInt<32>(slide.paddedInput()));
  });
  if (!fits || active == 0 || rank > maxSpace + 2)
    return decline("TensorFlow has no pool with this window");
  Pool pool{rank - std::ssize(window), {}, {}};
  window.insert(window.begin(), pool.addedAxes, Slide());
  Dims idle = otherAxes(rank, activeAxes(window));
  Dims space = otherAxes(rank, {idle.front(), idle.back()});
  pool.order = join({idle.front(), space, idle.back()});
  for (std::int64_t axis : space)
    pool.window.push_back(window[axis]);
  return pool;
}

inline Value toImages(Builder &b, Value x, const Pool &pool) {
  for (std::int64_t i = 0; i < pool.addedAxes; ++i)
    x = insertAxis(b, x, 0);
  return transpose(b, x, pool.order);
}

inline Value fromImages(Builder &b, Value x, const Pool &pool) {
  return dropAxes(b, arrange(b, x, pool.order), otherAxes(pool.addedAxes));
}

inline auto poolAttributes(Builder &b, const Window &window) {
  auto attributes = slidingAttributes(b, window);
  attributes.push_back(imageList(b, "ksize", each<&Slide::size>(window)));
  return attributes;
}

inline Value poolImages(Builder &b, llvm::StringRef name, Value images,
                        const Window &window) {
  DimsRef shape = shapeOf(images);
  return shaped(
      b, name, images,
      join({shape.front(), each<&Slide::count>(window), shape.back()}),
      poolAttributes(b, window));
}

template <Types types>
Declinable<Pool> readMaxPool(mlir::Operation *op, Value x, const Known &init) {
  mlir::Type element = elementOf(op->getResult(0));
  if (!isIn(x, types) || elementOf(x) != element ||
      (isIn(x, Unsigned) && widthOf(element) > 16) ||
      soleOpName(op->getRegion(0)) != "maximum")
    return decline("it is no maximum on a type that tf.MaxPool takes");
  auto reduction = readWindowReduction(op, init);
  if (!reduction)
    return reduction.declined();
  if (!reduction->startsAtIdentity)
    return decline("it does not start from the far end of its type");
  return asPool(reduction->window, element.isF32() || element.isBF16() ? 3 : 2);
}

inline Value emitMaxPool(Builder &b, Value x, Value init, Pool pool) {
  x = toImages(b, x, pool);
  if (!holdsForAll<&Slide::padsSame>(pool.window))
    x = padFor(b, x, init, pool.window, 1);
  llvm::StringRef name = rankOf(x) == 4 ? "tf.MaxPool" : "tf.MaxPool3D";
  return fromImages(b, poolImages(b, name, x, pool.window), pool);
}

/// `root` divides the result of the reduce_window `sum` by `divisor`.
inline Declinable<Pool> readMeanPool(mlir::Operation *root,
                                     mlir::Operation *sum, Value x,
                                     const Known &init,
                                     const Constant &divisor) {
  if (Verdict verdict = hasTfResults<1>(sum); !verdict)
    return verdict;
  auto reduction = readWindowReduction(sum, init);
  if (!reduction)
    return reduction.declined();
  mlir::Type type = sum->getResult(0).getType();
  if (reduction->combiner != "add" || !reduction->startsAtIdentity ||
      !isIn(x, Float) || elementOf(x) != elementOf(sum->getResult(0)) ||
      root->getResult(0).getType() != type || divisor.type() != type ||
      divisor.splat() != Number(product(each<&Slide::size>(reduction->window))))
    return decline("it is no mean over a window of floats");
  return asPool(reduction->window, 2);
}

/// tf.AvgPool would leave its own padding out of the count.
inline Value emitMeanPool(Builder &b, Value x, Pool pool) {
  x = toImages(b, inWideFloat(b, x), pool);
  if (pads(pool.window))
    x = padFor(b, x, zeroOf(b, elementOf(x)), pool.window, 1);
  return fromImages(b, poolImages(b, "tf.AvgPool", x, pool.window), pool);
}

/// The caller has matched a body that selects the first greatest element.
inline Declinable<Pool> readMaxPoolGradient(mlir::Operation *op, Value x,
                                            Value source, Value init,
                                            const Known &known) {
  auto window = readSelectAndScatter(op, x, source, init);
  if (!window)
    return window.declined();
  if (soleOpName(op->getRegion(1)) != "add" || !isIn(x, WideFloat) ||
      elementOf(x) != elementOf(op->getResult(0)) ||
      !isIdentity(known, Combiner::Add))
    return decline("it does not add up floats from zero");
  auto pool = asPool(*window, 2);
  if (pool && pads(pool->window) &&
      !holdsForAll<&Slide::padsSame>(pool->window))
    return decline("tf.MaxPoolGrad cannot pad in this way on a CPU");
  return pool;
}

inline Values emitMaxPoolGradient(Builder &b, mlir::Operation *, Value x,
                                  Value source, const Pool &pool) {
  x = toImages(b, x, pool);
  Value gradient = build(b, "tf.MaxPoolGrad",
                         {x, poolImages(b, "tf.MaxPool", x, pool.window),
                          toImages(b, source, pool)},
                         x.getType(), poolAttributes(b, pool.window));
  return {fromImages(b, gradient, pool)};
}

} // namespace dagmatch::packs::hlo_to_tf
