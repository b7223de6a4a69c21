// The operands of the idioms.
#pragma once

#include "dagmatch/pattern/captures.hpp"

namespace dagmatch::idioms {

/// The number that is rounded, or the dividend.
inline constexpr auto x = var<"x">;
/// The divisor.
inline constexpr auto y = var<"y">;

} // namespace dagmatch::idioms

namespace dagmatch::detail {

template <Key K>
inline constexpr auto nameFromKey = [] {
  char text[] = "operand ................";
  for (int i = 0; i < 16; ++i)
    text[8 + i] = "0123456789abcdef"[(K >> 4 * i) & 15];
  return Name(text);
}();

/// An operand of an idiom, which mentions it many times. All mentions but one
/// are a `Named`, and that one is `placed`. `Salt` tells apart the operands
/// that are written the same, as two `_` are.
template <class P, Key Salt>
struct IdiomOperand {
  static constexpr bool isName =
      P::syntax.kind == Kind::Capture && std::is_same_v<Read<P>, mlir::Value>;
  using Fresh =
      Pattern<CaptureHead<nameFromKey<mix(Salt, P::syntax.hash)>, mlir::Value>>;
  using Named = std::conditional_t<isName, P, Fresh>;

  static constexpr auto placed(const P &pattern) {
    if constexpr (isName)
      return pattern;
    else
      return pattern.as(Fresh());
  }
};

} // namespace dagmatch::detail
