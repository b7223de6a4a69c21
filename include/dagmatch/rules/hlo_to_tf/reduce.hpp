// reduce, for the bodies that TensorFlow has a reduction for.
#pragma once

#include "dagmatch/rules/hlo_to_tf/compositions.hpp"
#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"

#include <limits>

namespace dagmatch::packs::hlo_to_tf {

enum class Combiner { Add, Multiply, Minimum, Maximum, And, Or };

struct Reduction {
  Combiner combiner;
  Dims axes;
  mlir::Type element;
  /// False if the initial value is known to change nothing.
  bool needsInit;
  Known init;
};

/// For an op that the rule's pattern has matched.
inline Combiner combinerOf(mlir::Operation *step) {
  llvm::StringRef name = step->getName().stripDialect();
  name.consume_front("broadcast_");
  return llvm::StringSwitch<Combiner>(name)
      .Case("add", Combiner::Add)
      .Case("multiply", Combiner::Multiply)
      .Case("minimum", Combiner::Minimum)
      .Case("maximum", Combiner::Maximum)
      .Case("and", Combiner::And)
      .Default(Combiner::Or);
}

inline bool isFloatExtreme(Value x, mlir::Operation *step) {
  return isIn(x, Float) &&
         llvm::is_contained({Combiner::Minimum, Combiner::Maximum},
                            combinerOf(step));
}

inline Number identityOf(Combiner combiner, mlir::Type element) {
  constexpr double infinity = std::numeric_limits<double>::infinity();
  unsigned width = widthOf(element);
  bool isSigned = isIn(element, Signed), isFloat = isIn(element, Float);
  switch (combiner) {
  case Combiner::Multiply:
    return 1;
  case Combiner::Maximum:
    return isFloat ? Number(-infinity)
                   : Number(isSigned ? llvm::minIntN(width) : 0);
  case Combiner::Minimum:
    return isFloat ? Number(infinity) : llvm::maxUIntN(width - isSigned);
  case Combiner::And:
    return isSigned ? Number(-1) : llvm::maxUIntN(width);
  default:
    return 0;
  }
}

inline Declinable<Reduction> readReduction(mlir::Operation *op, Value x,
                                           Value init, const Known &known,
                                           mlir::Operation *step) {
  Combiner combiner = combinerOf(step);
  OpReader reader(op);
  mlir::Type element = elementOf(reader.result());
  Dims axes = reader.axes<"dimensions">(x);
  reader.requireResultShape(pick(shapeOf(x), otherAxes(rankOf(x), axes)));
  reader.require(reader.shape(init).empty() && elementOf(init) == elementOf(x),
                 "the initial value must be a scalar of the operand's type");

  // The body may work in a wider type of the same kind.
  bool promotes =
      llvm::any_of(std::array{Bool, Integer, Float, Complex}, [&](Types kind) {
        return isIn(x, kind) && isIn(element, kind);
      });
  reader.require(promotes && widthOf(elementOf(x)) <= widthOf(element),
                 "the result's type cannot hold the operand's elements");
  reader.require(step->getNumRegions() == 0 && step->getNumSuccessors() == 0,
                 "the op in its body must have no region and no successor");
  mlir::Type scalar = mlir::RankedTensorType::get({}, element);
  for (mlir::Type type :
       {step->getOperand(0).getType(), step->getOperand(1).getType(),
        step->getResult(0).getType()})
    reader.require(type == scalar,
                   "the body must work on scalars of the result's type");

  if (combiner == Combiner::And || combiner == Combiner::Or)
    reader.require(isIn(element, Bool | Integer), "its body needs integers");
  else if (combiner != Combiner::Add && combiner != Combiner::Multiply)
    reader.require(!isIn(element, Complex),
                   "TensorFlow has no minimum or maximum of complex numbers");
  reader.requireKernelRank<"tf.SelectV2">(rankOf(reader.result()),
                                          maxSelectRank);
  bool isIdentity = known && known->splat() == identityOf(combiner, element);
  return reader.give(Reduction{combiner, axes, element, !isIdentity, known});
}

inline Value reduce(Builder &b, llvm::StringRef name, Value x, DimsRef axes) {
  if (axes.empty())
    return x;
  return shaped(b, name, {x, indices(b, axes)},
                pick(shapeOf(x), otherAxes(rankOf(x), axes)));
}

/// Spreads the bits over a new axis, where "and" is a minimum and "or" a
/// maximum, and adds them up again.
inline Value reduceBits(Builder &b, bool isAnd, Value x, DimsRef axes) {
  mlir::Type element = elementOf(x), bits = unsignedLike(element);
  llvm::SmallVector<llvm::APInt> masks;
  for (unsigned bit = 0; bit < widthOf(bits); ++bit)
    masks.push_back(llvm::APInt::getOneBitSet(widthOf(bits), bit));
  Value mask = constant(
      b, mlir::DenseElementsAttr::get(
             mlir::RankedTensorType::get(std::ssize(masks), bits), masks));
  x = insertAxis(b, castTo(b, x, bits), rankOf(x));
  x = reduce(b, isAnd ? "tf.Min" : "tf.Max",
             apply(b, "tf.BitwiseAnd", {x, mask}), axes);
  // The minimum of nothing has every bit set.
  if (isAnd)
    x = apply(b, "tf.BitwiseAnd", {x, mask});
  return castTo(b, reduce(b, "tf.Sum", x, rankOf(x) - 1), element);
}

/// Of -0.0 and +0.0, tf.Min and tf.Max pick either. Where the result is a zero,
/// the right one has the least bits: as signed for a minimum, else as unsigned.
inline Value fixSignOfZero(Builder &b, bool isMax, Value extreme, Value x,
                           DimsRef axes) {
  mlir::Type element = elementOf(x);
  Value bits =
      bitcastTo(b, x, isMax ? unsignedLike(element) : signedLike(element));
  Value zero = bitcastTo(b, reduce(b, "tf.Min", bits, axes), element);
  return select(b, test(b, "tf.Equal", extreme, real(b, x, 0)), zero, extreme);
}

/// tf.Sum starts from +0.0, which would undo an initial value of -0.0 where all
/// elements are -0.0 too.
inline Value keepNegativeZero(Builder &b, Value sum, Value x, Value init,
                              DimsRef axes) {
  Value bits = bitcastTo(b, x, unsignedLike(elementOf(x)));
  Value signBit =
      integer(b, bits, std::uint64_t(1) << (widthOf(elementOf(x)) - 1));
  return select(b,
                reduce(b, "tf.All", test(b, "tf.Equal", bits, signBit), axes),
                init, sum);
}

template <bool keepsSignOfZero>
Value emitReduce(Builder &b, Value x, Value init, const Reduction &reduction) {
  using enum Combiner;
  Combiner combiner = reduction.combiner;
  DimsRef axes = reduction.axes;
  // tf.Sum accumulates in the element type: in f16, a sum of ones ends at 2048.
  bool widens = isIn(reduction.element, NarrowFloat) &&
                (combiner == Add || combiner == Multiply);
  mlir::Type element = widens ? b.getF32Type() : reduction.element;
  x = castTo(b, x, element);
  auto withInit = [&](llvm::StringRef name, Value reduced) {
    return reduction.needsInit
               ? apply(b, name, {reduced, castTo(b, init, element)})
               : reduced;
  };

  if (isIn(x, Bool))
    return combiner == Add || combiner == Maximum || combiner == Or
               ? withInit("tf.LogicalOr", reduce(b, "tf.Any", x, axes))
               : withInit("tf.LogicalAnd", reduce(b, "tf.All", x, axes));
  if (combiner == Add && reduction.needsInit && isIn(x, Float))
    return keepNegativeZero(b,
                            withInit("tf.AddV2", reduce(b, "tf.Sum", x, axes)),
                            x, castTo(b, init, element), axes);
  if (combiner == Add)
    return withInit("tf.AddV2", reduce(b, "tf.Sum", x, axes));
  if (combiner == Multiply)
    return withInit("tf.Mul", reduce(b, "tf.Prod", x, axes));
  if (combiner == And || combiner == Or)
    return withInit(combiner == And ? "tf.BitwiseAnd" : "tf.BitwiseOr",
                    reduceBits(b, combiner == And, x, axes));

  bool isMax = combiner == Maximum;
  Value extreme = reduce(b, isMax ? "tf.Max" : "tf.Min", x, axes);
  if (!keepsSignOfZero || !isIn(x, Float))
    return withInit(isMax ? "tf.Maximum" : "tf.Minimum", extreme);
  // An initial value beyond zero leaves no zero among the results.
  if (!reduction.init || !reduction.init->all([&](Number n) {
        return isMax ? n.isPositive() : n.isNegative();
      }))
    extreme = fixSignOfZero(b, isMax, extreme, x, axes);
  if (!reduction.needsInit)
    return extreme;
  init = castTo(b, init, element);
  return isMax ? extremeOf<Extreme::Maximum>(b, extreme, init, reduction.init)
               : extremeOf<Extreme::Minimum>(b, extreme, init, reduction.init);
}

} // namespace dagmatch::packs::hlo_to_tf
