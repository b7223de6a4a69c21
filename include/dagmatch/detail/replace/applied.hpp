// An op whose arguments are not all patterns: `m_Add(x, 1)` is still a pattern,
// and `m_Add(x, b_Op<...>())` builds.
#pragma once

#include "dagmatch/pattern/ops.hpp"
#include "dagmatch/replace/builder.hpp"

namespace dagmatch::detail {

template <class T>
concept PlainNumber = std::is_arithmetic_v<T>;

template <class T>
using Operand = std::conditional_t<PlainNumber<T>, Pattern<SplatOfHead>, T>;

template <class T>
constexpr Operand<T> asOperand(const T &given) {
  if constexpr (PlainNumber<T>)
    return m_SplatOf(given);
  else
    return given;
}

template <class Head, class... Arguments>
struct Applied {
  using Type = RefusalOf<ForeignOperandOf<Head>>;
};

template <class Head, class... Arguments>
  requires((isPattern<Operand<Arguments>> && ...) &&
           !foldsAttributes<Arguments...>)
struct Applied<Head, Arguments...> {
  using Type = Make<Head, Operand<Arguments>...>;
  static constexpr Type make(const Arguments &...arguments) {
    return {Head(), asOperand(arguments)...};
  }
};

template <class Head, class... Arguments>
  requires((Head::info.flags & ByMeaning) != 0 &&
           !foldsAttributes<Arguments...> &&
           (isExpression<Operand<Arguments>> && ...) &&
           !(isPattern<Operand<Arguments>> && ...))
struct Applied<Head, Arguments...> {
  using Type = Build<BuildMeaningHead<Head>, Operand<Arguments>...>;
  static constexpr Type make(const Arguments &...arguments) {
    return {BuildMeaningHead<Head>(), asArgument(asOperand(arguments))...};
  }
};

struct AttributeFoldHead
    : PlainHead<Kind::Fold, "fold", Sort::Constant, Sort::Any, MayDecline> {
  using Read = Folded;
  static Folded apply(Folded value) { return value; }
};

/// A captured attribute is no value, so as an operand it is a fold.
template <class T>
constexpr auto asTerm(const T &given) {
  if constexpr (AttributeName<T>)
    return Builder<AttributeFoldHead, T>();
  else
    return given;
}

template <class Head, class... Arguments>
  requires((Head::info.flags & ByMeaning) != 0 && foldsAttributes<Arguments...>)
struct Applied<Head, Arguments...> {
  using Whole = Applied<Head, decltype(asTerm(std::declval<Arguments>()))...>;
  using Type = typename Whole::Type;
  static constexpr Type make(const Arguments &...arguments) {
    return Whole::make(asTerm(arguments)...);
  }
};

} // namespace dagmatch::detail
