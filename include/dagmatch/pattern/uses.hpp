// The uses and users of a value.
#pragma once

#include "dagmatch/detail/pattern/quantifier.hpp"

namespace dagmatch {
namespace detail {

template <int Count>
struct UsesHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .sort = Sort::Value,
                                          .label = "m_Uses",
                                          .flags = CountsUses,
                                          .index = Count});
  static bool test(mlir::Value value) {
    return llvm::hasNItems(value.use_begin(), value.use_end(), Count);
  }
};

struct UserCursor {
  static constexpr Sort from = Sort::Value, to = Sort::Op;
  static Option first(mlir::Value value) {
    return value.use_empty() ? 0 : optionAt(&*value.use_begin());
  }
  static Option next(mlir::Value, Option option) {
    return optionAt(static_cast<mlir::OpOperand *>(
        addressIn<mlir::OpOperand>(option)->getNextOperandUsingThisValue()));
  }
  static mlir::Operation *item(mlir::Value, Option option) {
    return addressIn<mlir::OpOperand>(option)->getOwner();
  }
};

} // namespace detail

/// A value with exactly this many uses. `x + x` uses `x` twice.
template <unsigned Count>
inline constexpr detail::Pattern<detail::UsesHead<Count>> m_Uses{};

/// Matches `pattern` on a value that has one use.
template <PatternLike P>
constexpr detail::Make<detail::AllOfHead, P,
                       detail::Pattern<detail::UsesHead<1>>>
m_OneUse(const P &pattern) {
  return {detail::AllOfHead(), pattern, m_Uses<1>};
}

/// A value with some user that matches.
inline constexpr detail::Some<"m_SomeUser", detail::UserCursor> m_SomeUser{};
/// A value whose users all match. An unused value does.
inline constexpr detail::Every<"m_EveryUser", detail::UserCursor> m_EveryUser{};

} // namespace dagmatch
