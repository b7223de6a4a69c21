// Divisions with XLA's results. TensorFlow stops at an integer divisor of zero,
// so it gets 1 there, and a select puts XLA's value in the quotient's place.
#pragma once

#include "dagmatch/facts.hpp"
#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/compositions.hpp"

namespace dagmatch::packs::hlo_to_tf {

inline bool isSafeDivisor(Value divisor) {
  constexpr auto nonZero = y.where(isNonZero(y)).in(dialects::Hlo);
  return bool(nonZero.match(divisor));
}

/// `divide(y)`, but `atZero()` where `y` is zero.
inline Value guardDivisor(Builder &b, Value y,
                          llvm::function_ref<Value(Value)> divide,
                          llvm::function_ref<Value()> atZero) {
  Value isZero = test(b, "tf.Equal", y, integer(b, y, 0));
  Value result = divide(select(b, isZero, integer(b, y, 1), y));
  return select(b, isZero, atZero(), result);
}

inline Value guardIfNeeded(Builder &b, Value y,
                           llvm::function_ref<Value(Value)> divide,
                           llvm::function_ref<Value()> atZero) {
  return !isIn(y, Integer) || isSafeDivisor(y)
             ? divide(y)
             : guardDivisor(b, y, divide, atZero);
}

inline Value allOnes(Builder &b, Value like) {
  return integer(b, like, llvm::maxUIntN(widthOf(elementOf(like))));
}

inline Value emitIntegerQuotient(Builder &b, Value x, Value y) {
  return guardDivisor(
      b, y, [&](Value safe) { return apply(b, "tf.Div", {x, safe}); },
      [&] { return allOnes(b, x); });
}

/// tf.Mod has no kernel for unsigned integers.
inline Value emitRemainder(Builder &b, Value x, Value y) {
  auto divide = [&](Value safe) {
    return apply(b, isIn(x, Unsigned) ? "tf.FloorMod" : "tf.Mod", {x, safe});
  };
  return guardDivisor(b, y, divide, [&] { return x; });
}

/// Nor has it one below 32 bits. A remainder is exact in any type that holds
/// the operands.
inline Value emitNarrowRemainder(Builder &b, Value x, Value y) {
  mlir::Type wide =
      isIn(x, Float) ? mlir::Type(b.getF32Type()) : b.getI32Type();
  auto divide = [&](Value safe) {
    Value rest =
        apply(b, "tf.Mod", {castTo(b, x, wide), castTo(b, safe, wide)});
    return castTo(b, rest, elementOf(x));
  };
  return guardIfNeeded(b, y, divide, [&] { return x; });
}

inline Value emitFloorMod(Builder &b, Value x, Value y) {
  return guardIfNeeded(
      b, y, [&](Value safe) { return apply(b, "tf.FloorMod", {x, safe}); },
      [&] { return x; });
}

/// For a divisor of zero the idiom has a quotient of -1 and a remainder of `x`.
/// It takes 1 off if it finds that their signs differ, which it tells either by
/// `sign` or by `< 0`.
inline Value emitIntegerFloorDiv(Builder &b, Value x, Value y,
                                 std::optional<Value> sign) {
  auto atZero = [&] {
    Value differs =
        test(b, sign ? "tf.NotEqual" : "tf.Less", x, integer(b, x, 0));
    return apply(b, "tf.Sub",
                 {allOnes(b, x), castTo(b, differs, elementOf(x))});
  };
  return guardIfNeeded(
      b, y, [&](Value safe) { return apply(b, "tf.FloorDiv", {x, safe}); },
      atZero);
}

/// The end of NumPy's `x // y`. tf.FloorMod changes the remainder just where
/// that is not zero and has the other sign than `y`.
inline Value emitFloatFloorDiv(Builder &b, Value quotient, Value rest,
                               Value y) {
  Value isHigh =
      test(b, "tf.NotEqual", apply(b, "tf.FloorMod", {rest, y}), rest);
  return emitRoundAwayFromZero(
      b, apply(b, "tf.Sub", {quotient, castTo(b, isHigh, elementOf(y))}));
}

} // namespace dagmatch::packs::hlo_to_tf
