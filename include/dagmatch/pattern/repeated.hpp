// The operands of a function that returns a pattern, and mentions them often.
#pragma once

#include "dagmatch/pattern/captures.hpp"

namespace dagmatch {
namespace detail {

/// The key differs between compilers, so only the role is printed.
template <Name Role, Key K>
inline constexpr auto nameFromKey = [] {
  char text[] = "##................";
  for (int i = 0; i < 16; ++i)
    text[2 + i] = "0123456789abcdef"[(K >> 4 * i) & 15];
  return Role + text;
}();

} // namespace detail

/// An operand `P` that a pattern function mentions many times. Only names tie,
/// so all mentions but one are `name`, and that one is `placed(pattern)`.
/// `Role` and the function's `Others` keep apart operands that are written the
/// same, as two `_` are.
template <Name Role, PatternLike P, PatternLike... Others>
class Repeated {
  static constexpr bool isName = P::syntax.kind == detail::Kind::Capture &&
                                 std::is_same_v<detail::Read<P>, mlir::Value>;
  static constexpr detail::Key key = [] {
    detail::Key key = detail::mix(detail::keyOf(Role.text), P::syntax.hash);
    ((key = detail::mix(key, Others::syntax.hash)), ...);
    return key;
  }();
  using Fresh = detail::Pattern<
      detail::CaptureHead<detail::nameFromKey<Role, key>, mlir::Value>>;

public:
  static constexpr std::conditional_t<isName, P, Fresh> name{};

  static constexpr auto placed(const P &pattern) {
    if constexpr (isName)
      return pattern;
    else
      return pattern.as(Fresh());
  }
};

} // namespace dagmatch
