// Operators for the ops by meaning, and literals: `(x + c0) * 2_c`. Opt in with
// `using namespace dagmatch::infix`, which brings in the folds too.
#pragma once

#include "dagmatch/algebra/types.hpp"

#include <string_view>

namespace dagmatch {
namespace detail {

/// A return type that is not deduced keeps a refusal at the user's line.
template <auto M, class... Operands>
using OperatorResult = decltype(M(asTerm(std::declval<const Operands &>())...));

/// A decimal whose digits and power of ten are exact doubles, so that one
/// division or product rounds it correctly; or a whole number, also in hex.
/// NaN for any other text.
consteval Number parseLiteral(std::string_view text) {
  const Number refused(false, 1, 0, Number::Form::NaN);
  const bool isHex = text.starts_with("0x") || text.starts_with("0X");
  const std::uint64_t base = isHex ? 16 : 10;
  const std::size_t end = text.find_first_of(isHex ? "pP" : "eE");
  std::uint64_t digits = 0;
  int scale = 0;
  bool inFraction = false;
  for (const char c : text.substr(0, end).substr(isHex ? 2 : 0)) {
    inFraction |= c == '.';
    if (c == '.' || c == '\'')
      continue;
    const std::uint64_t digit = c <= '9' ? c - '0' : (c | ' ') - 'a' + 10;
    if (digit >= base || digits > (~std::uint64_t{0} - digit) / base)
      return refused;
    digits = digits * base + digit;
    scale -= inFraction;
  }
  if (end == std::string_view::npos && !inFraction)
    return text.size() > 1 && text[0] == '0' && !isHex ? refused
                                                       : Number(digits);
  int exponent = 0;
  for (std::size_t i = end; i < text.size() && exponent < 100; ++i)
    if ('0' <= text[i] && text[i] <= '9')
      exponent = exponent * 10 + (text[i] - '0');
  scale += text.find('-') == std::string_view::npos ? exponent : -exponent;
  if (isHex || digits >> 53 || scale < -22 || scale > 22)
    return refused;
  double power = 1;
  for (int i = 0; i < scale || i < -scale; ++i)
    power *= 10;
  const auto exact = static_cast<double>(digits);
  return scale < 0 ? exact / power : exact * power;
}

template <char... Text>
struct ParsedLiteral {
  static constexpr char text[] = {Text..., '\0'};
  static constexpr Number value = parseLiteral(text);
  static constexpr Finding finding = {
      value.isNaN() ? Fault::MalformedLiteral : Fault::None, text};
};

constexpr Number negated(Number number) {
  number.negative = !number.negative;
  return number;
}

} // namespace detail

namespace infix {

using namespace folds;

/// `2_c` is `m_Splat<2>`.
template <char... Text>
constexpr detail::Checked<
    detail::ParsedLiteral<Text...>,
    detail::Pattern<detail::SplatHead<detail::ParsedLiteral<Text...>::value>>>
operator""_c() {
  return {};
}

/// `-1_c` is a literal, and no negation.
template <Number Value>
constexpr auto operator-(const detail::Pattern<detail::SplatHead<Value>> &) {
  return m_Splat<detail::negated(Value)>;
}

// The operators differ only in their meaning. A refusal stays one, and is not
// made again here.
#define DAGMATCH_UNARY(symbol, meaning)                                        \
  template <Replacement A>                                                     \
  constexpr detail::OperatorResult<meaning, A> operator symbol(const A &a) {   \
    if constexpr (detail::isRefusal<detail::OperatorResult<meaning, A>>)       \
      return {};                                                               \
    else                                                                       \
      return meaning(detail::asTerm(a));                                       \
  }
#define DAGMATCH_BINARY(symbol, meaning)                                       \
  template <FoldOperand A, FoldOperand B>                                      \
    requires(Replacement<A> || Replacement<B>)                                 \
  constexpr detail::OperatorResult<meaning, A, B> operator symbol(             \
      const A &a, const B &b) {                                                \
    if constexpr (detail::isRefusal<detail::OperatorResult<meaning, A, B>>)    \
      return {};                                                               \
    else                                                                       \
      return meaning(detail::asTerm(a), detail::asTerm(b));                    \
  }

DAGMATCH_UNARY(-, m_Neg)
DAGMATCH_UNARY(~, m_Not)
DAGMATCH_UNARY(!, m_Not)
DAGMATCH_BINARY(+, m_Add)
DAGMATCH_BINARY(-, m_Sub)
DAGMATCH_BINARY(*, m_Mul)
DAGMATCH_BINARY(/, m_Div)
DAGMATCH_BINARY(%, m_Rem)
DAGMATCH_BINARY(&, m_And)
DAGMATCH_BINARY(|, m_Or)
DAGMATCH_BINARY(^, m_Xor)
DAGMATCH_BINARY(<<, m_Shl)
DAGMATCH_BINARY(>>, m_AShr)
DAGMATCH_BINARY(==, m_Eq)
DAGMATCH_BINARY(!=, m_Ne)
DAGMATCH_BINARY(<, m_Lt)
DAGMATCH_BINARY(<=, m_Le)
DAGMATCH_BINARY(>, m_Gt)
DAGMATCH_BINARY(>=, m_Ge)
DAGMATCH_BINARY(&&, m_And)
DAGMATCH_BINARY(||, m_Or)

#undef DAGMATCH_UNARY
#undef DAGMATCH_BINARY

} // namespace infix
} // namespace dagmatch
