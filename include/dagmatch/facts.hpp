// Guards on what is known of a value: `.where(isNonNegative(x))`. A fact holds
// of each element that is not poison. It is found by looking at the ops that
// define the value, and is false if they do not show it.
#pragma once

#include "dagmatch/algebra.hpp"
#include "dagmatch/detail/facts/guard.hpp"

namespace dagmatch {

/// `a + b`, `a - b` or `a * b`, of values and folds.
template <class T>
concept OverflowingStep =
    Replacement<T> && (T::syntax.info->name == m_Add.info.name ||
                       T::syntax.info->name == m_Sub.info.name ||
                       T::syntax.info->name == m_Mul.info.name);

/// The top bit of an integer is clear, whatever its type. A float is 0.0 or
/// greater, and so neither NaN nor -0.0.
constexpr auto isNonNegative(const Replacement auto &x) {
  return detail::factWith<"isNonNegative", detail::knowing::isNonNegative>(x);
}

/// An integer or a float is not zero. It may be NaN.
constexpr auto isNonZero(const Replacement auto &x) {
  return detail::factWith<"isNonZero", detail::knowing::isNonZero>(x);
}

/// An integer is a power of two if it is read as unsigned; or that, or zero.
constexpr auto hasSingleBit(const Replacement auto &x) {
  return detail::factWith<"hasSingleBit", detail::knowing::hasSingleBit>(x);
}
constexpr auto hasAtMostOneBit(const Replacement auto &x) {
  return detail::factWith<"hasAtMostOneBit", detail::knowing::hasAtMostOneBit>(
      x);
}

/// `(a & b) == 0`, on integers of one type.
constexpr auto noCommonBits(const Replacement auto &a,
                            const Replacement auto &b) {
  return detail::factWith<"noCommonBits", detail::knowing::noCommonBits>(a, b);
}
constexpr auto maskedIsZero(const Replacement auto &x,
                            const FoldOperand auto &mask) {
  return detail::factWith<"maskedIsZero", detail::knowing::noCommonBits>(x,
                                                                         mask);
}

/// An integer lies within bounds, which are included and may be values too. A
/// signless value is read as signed, unless some bound is an unsigned constant,
/// such as `asUnsigned(c)`. No bound of an `i1` is known.
constexpr auto isAtLeast(const Replacement auto &x,
                         const FoldOperand auto &low) {
  return detail::factWith<"isAtLeast", detail::knowing::isAtLeast>(x, low);
}
constexpr auto isAtMost(const Replacement auto &x,
                        const FoldOperand auto &high) {
  return detail::factWith<"isAtMost", detail::knowing::isAtMost>(x, high);
}
constexpr auto isWithin(const Replacement auto &x, const FoldOperand auto &low,
                        const FoldOperand auto &high) {
  return detail::factWith<"isWithin", detail::knowing::isWithin>(x, low, high);
}

/// The top `count` bits of an integer are all the same.
constexpr auto hasSignBits(const Replacement auto &x,
                           const FoldOperand auto &count) {
  return detail::factWith<"hasSignBits", detail::knowing::hasSignBits>(x,
                                                                       count);
}

/// The exact result fits the type of its integers, if they are read as signed,
/// or as unsigned: `cannotOverflowSigned(x + y)`.
constexpr auto cannotOverflowSigned(const OverflowingStep auto &step) {
  return detail::factWith<"cannotOverflowSigned",
                          detail::knowing::cannotOverflow<true>>(
      detail::uncomputed(detail::asFold(step)));
}
constexpr auto cannotOverflowUnsigned(const OverflowingStep auto &step) {
  return detail::factWith<"cannotOverflowUnsigned",
                          detail::knowing::cannotOverflow<false>>(
      detail::uncomputed(detail::asFold(step)));
}

/// Of a float. Each holds of every integer.
constexpr auto isNeverNaN(const Replacement auto &x) {
  return detail::factWith<"isNeverNaN", detail::knowing::isNever<llvm::fcNan>>(
      x);
}
constexpr auto isNeverInfinite(const Replacement auto &x) {
  return detail::factWith<"isNeverInfinite",
                          detail::knowing::isNever<llvm::fcInf>>(x);
}
constexpr auto isNeverNegativeZero(const Replacement auto &x) {
  return detail::factWith<"isNeverNegativeZero",
                          detail::knowing::isNever<llvm::fcNegZero>>(x);
}

} // namespace dagmatch
