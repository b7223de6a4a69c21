// What a row of pattern/meanings.hpp says besides a name and an operand count.
#pragma once

#include "dagmatch/detail/syntax/syntax.hpp"

namespace dagmatch::detail {

/// How the result type of an op by meaning follows from its operands.
enum class Yield : unsigned {
  Unknown = 0,
  /// It is built with their type. One that is matched may have another, as the
  /// absolute value of a complex number has.
  TheirType = HasResultTypes,
  AlwaysTheirType = HasResultTypes | KeepsType,
  Truth = HasResultTypes | GivesTruth,
};

// clang-format off
/// What a meaning computes on constants.
enum class FoldOp : unsigned char {
  None,
  Add, Sub, Mul, Div, Rem, Min, Max, Shl, AShr, LShr,
  And, Or, Xor,
  Eq, Ne, Lt, Le, Gt, Ge,
  Neg, Abs, Not, Select,
};

/// Null for one that is written as a call.
constexpr const char *operatorOf(FoldOp op) {
  constexpr const char *symbols[] = {
      nullptr,
      "+", "-", "*", "/", "%", nullptr, nullptr, "<<", ">>", nullptr,
      "&", "|", "^",
      "==", "!=", "<", "<=", ">", ">=",
      "-", nullptr, "~", nullptr};
  return symbols[static_cast<int>(op)];
}
// clang-format on

constexpr bool isBitwise(FoldOp op) {
  return FoldOp::And <= op && op <= FoldOp::Xor;
}
constexpr bool isComparison(FoldOp op) {
  return FoldOp::Eq <= op && op <= FoldOp::Ge;
}
constexpr bool isShift(FoldOp op) {
  return FoldOp::Shl <= op && op <= FoldOp::LShr;
}

} // namespace dagmatch::detail
