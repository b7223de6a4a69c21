// GELU and SiLU. Each binds `x`.
#pragma once

#include "dagmatch/idioms/ml_names.hpp"

#include <numbers>

namespace dagmatch::packs::gates {

/// `Function` of `x` in any other spelling, as with `erf` expanded.
template <double (*Function)(double), Number... Constants>
inline constexpr auto otherwise =
    m_AllOf(m_AnyOf(m_Mul(), m_Div(), m_Add()),
            m_Computes<Function, Constants...>(idioms::ml::x));

inline double geluAt(double x) {
  return x / 2 * std::erfc(-x / std::numbers::sqrt2);
}
inline constexpr double tanhSlope =
                            std::numbers::sqrt2 * std::numbers::inv_sqrtpi,
                        cubeFactor = 0.044715;
inline double tanhGeluAt(double x) {
  return x / 2 * (1 + std::tanh(tanhSlope * (x + cubeFactor * x * x * x)));
}
inline double siluAt(double x) { return x / (1 + std::exp(-x)); }

} // namespace dagmatch::packs::gates

namespace dagmatch::idioms::ml {

/// `x / 2 * (1 + erf(x / sqrt(2)))`
inline constexpr auto gelu = [] {
  using namespace packs::gates;
  constexpr double c = 1 / std::numbers::sqrt2;
  constexpr auto negated =
      m_AnyOf(m_Times<c>(-x), -m_Times<c>(x), m_Times<-c>(x));
  constexpr auto gate =
      m_AnyOf(m_About<1> + m_Erf(m_Times<c>(x)), m_Erfc(negated));
  return m_AnyPrecision(
      x, m_AnyOf(m_Times<0.5>(x, gate), otherwise<geluAt, c, 1 / c>));
}();

/// `x / 2 * (1 + tanh(sqrt(2 / pi) * (x + 0.044715 * x ** 3)))`
inline constexpr auto tanhGelu = [] {
  using namespace packs::gates;
  constexpr double c = tanhSlope, k = cubeFactor;
  constexpr auto quadratic =
      m_AnyOf(m_Times<k>(x) * x, m_Times<k>(m_Squared(x)));
  constexpr auto cube = m_AnyOf(m_Squared(x) * x, m_Pow(x, m_About<3>));
  constexpr auto cubic = m_AnyOf(m_Times<k>(cube), quadratic * x);
  constexpr auto argument =
      m_AnyOf(m_Times<c>(x + cubic), m_Times<c>(x, m_About<1> + quadratic));
  return m_AnyPrecision(
      x, m_AnyOf(m_Times<0.5>(x, m_About<1> + m_Tanh(argument)),
                 otherwise<tanhGeluAt, c, k, c * k, 2 * c, 2 * c * k>));
}();

/// `x / (1 + exp(-x))`
inline constexpr auto silu = [] {
  using namespace packs::gates;
  return m_AnyPrecision(x, m_AnyOf(m_Over(x, m_About<1> + m_Exp(-x)),
                                   x * m_Logistic(x), otherwise<siluAt>));
}();

} // namespace dagmatch::idioms::ml
