// One quantity in the several ways that people write it.
#pragma once

#include "dagmatch/detail/graphs/abbreviation.hpp"
#include "dagmatch/graphs/reductions.hpp"
#include "dagmatch/graphs/tensor_ops.hpp"
#include "dagmatch/pattern/constants.hpp"

namespace dagmatch {
namespace detail {

struct AnyPrecisionHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Elementwise,
                                          .sort = Sort::Value,
                                          .inner = Sort::Value,
                                          .label = "m_AnyPrecision",
                                          .inAnyPrecision = true});
};
inline constexpr Combinator<AnyPrecisionHead> inAnyPrecision{};

struct CastsBackHead : PlainHead<Kind::Test, "castsBackTo", Sort::Value> {
  static Verdict test(mlir::Value cast, mlir::Value input) {
    if (isWorkingFloat(cast.getType()) &&
        elementTypeOf(cast.getType()) == elementTypeOf(input.getType()))
      return true;
    return decline("it does not give the input's element type");
  }
};

inline constexpr auto wrappedOrNot = [](const auto &wrapper, const auto &inner,
                                        const auto &...others) {
  return m_AnyOf(wrapper(inner, others...), inner);
};

inline constexpr auto castBackOrNot = [](auto input, const auto &formula) {
  const auto computed = inAnyPrecision(formula);
  const Pattern<CastsBackHead, decltype(input)> castsBack;
  return m_AnyOf(m_AllOf(m_Convert(computed), castsBack), computed);
};

inline constexpr auto squareSpellings = [](const auto &x) {
  return m_AnyOf(m_Mul(x, x), m_Square(x), m_Pow(x, m_About<2>));
};

inline constexpr auto quotientSpellings = [](const auto &a, const auto &b) {
  return m_AnyOf(m_Div(a, b), m_Mul(a, m_Div(m_About<1>, b)));
};

inline constexpr auto overRootSpellings = [](const auto &a, const auto &b) {
  const auto root = m_AnyOf(m_Sqrt(b), m_Pow(b, m_About<0.5>));
  const auto inverse =
      m_AnyOf(m_Rsqrt(b), m_Pow(b, m_About<-0.5>), m_Div(m_About<1>, root));
  return m_AnyOf(m_Mul(a, inverse), m_Div(a, root));
};

inline constexpr auto varianceSpellings = [](const auto &x, const auto &axes) {
  constexpr auto square = [](const auto &of) {
    return abbreviated<squareSpellings>(of);
  };
  const auto mean = m_Mean(x, axes);
  const auto centred = m_Mean(square(m_Sub(x, mean)), axes);
  const auto moments = m_Sub(m_Mean(square(x), axes), square(mean));
  return m_AnyOf(centred, m_Select(m_About<1>, centred, _),
                 wrappedOrNot(m_Max, moments, m_About<0>));
};

} // namespace detail

/// `wrapper(inner, others...)`, or else `inner` alone: `m_Optional(m_Convert,
/// x)`, `m_Optional(m_Add, product, bias)`.
template <class Wrapper, PatternLike Inner, PatternLike... Others>
  requires std::invocable<Wrapper, Inner, Others...>
constexpr auto m_Optional(const Wrapper &wrapper, const Inner &inner,
                          const Others &...others) {
  return detail::abbreviated<detail::wrappedOrNot>(wrapper, inner, others...);
}

/// As `m_Elementwise`, for a formula in the capture `input`, whatever floats of
/// 16 bits or more it is computed in. Converts between those are looked
/// through, a name binds what stands before an upcast, and the root may be a
/// convert back to the type of `input`. A name also ties copies of one
/// computation, as `m_SameAs` does, and a reduction may take a transposed
/// operand.
template <Name Input, PatternLike Formula>
constexpr auto
m_AnyPrecision(detail::Pattern<detail::CaptureHead<Input, mlir::Value>> input,
               const Formula &formula) {
  return detail::abbreviated<detail::castBackOrNot>(input, formula);
}

/// The pattern in `Variable`, as a type that is no longer than that name. Debug
/// information spells out each use of a large pattern otherwise.
template <const auto &Variable>
inline constexpr auto m_Named =
    detail::abbreviated<detail::valueOfVariable<Variable>>();

// Each of these holds its argument more than once. Where that is a pattern with
// alternatives, two copies may match in different ways; tie it with a name.

/// `square(x)`, `x * x` or `pow(x, 2)`.
constexpr auto m_Squared(const PatternLike auto &x) {
  return detail::abbreviated<detail::squareSpellings>(x);
}

/// `a / b` or `a * (1 / b)`.
constexpr auto m_Over(const PatternLike auto &a, const PatternLike auto &b) {
  return detail::abbreviated<detail::quotientSpellings>(a, b);
}

/// `a / sqrt(b)`, or `a` times `rsqrt(b)`, `1 / sqrt(b)` or `pow(b, -0.5)`.
constexpr auto m_OverRoot(const PatternLike auto &a,
                          const PatternLike auto &b) {
  return detail::abbreviated<detail::overRootSpellings>(a, b);
}

/// The mean square of `x - mean(x)`, or `mean(x * x) - mean(x) * mean(x)`. It
/// may be clamped at 0, or guarded as `jnp.var` does.
constexpr auto m_Variance(const PatternLike auto &x,
                          const PatternLike auto &axes) {
  return detail::abbreviated<detail::varianceSpellings>(x, axes);
}

} // namespace dagmatch
