// The binding of CHLO's functions, and of its broadcasting ops where they
// broadcast as NumPy does. Their operands may have fewer dimensions than their
// result. CHLO is used beside another dialect: `dialects::StableHlo |
// dialects::Chlo`.
#pragma once

#include "dagmatch/detail/dialects/hlo_rows.hpp"

namespace dagmatch {
namespace detail {
// `jax.export` writes `chlo.erf` as a composite, and XLA as a custom call.
using ChloFunctions = decltype(binding(
    means<Meaning<"m_Erf", 1>{}, "stablehlo.composite">(
        Calls<"name", "chlo.erf">()),
    means<Meaning<"m_Erf", 1>{}, "stablehlo.custom_call">(
        Calls<"call_target_name", "mhlo.erf">()),
    realFunction<"m_Square", "chlo.square">, realFunction<"m_Erf", "chlo.erf">,
    realFunction<"m_Erfc", "chlo.erfc">,
    realFunction<"m_ErfInv", "chlo.erf_inv">, realFunction<"m_Tan", "chlo.tan">,
    realFunction<"m_Asin", "chlo.asin">, realFunction<"m_Acos", "chlo.acos">,
    realFunction<"m_Atan", "chlo.atan">, realFunction<"m_Sinh", "chlo.sinh">,
    realFunction<"m_Cosh", "chlo.cosh">, realFunction<"m_Asinh", "chlo.asinh">,
    realFunction<"m_Acosh", "chlo.acosh">,
    realFunction<"m_Atanh", "chlo.atanh">,
    realFunction<"m_Lgamma", "chlo.lgamma">,
    realFunction<"m_Digamma", "chlo.digamma">));

struct ChloBinding
    : decltype(BinaryHloRows<"chlo.broadcast_", TrailingBroadcast>() |
               ChloFunctions() |
               binding(
                   means<m_Select, "chlo.broadcast_select">(),
                   means<m_ConstantOp, "chlo.constant">(storedIn<"value">))){};
} // namespace detail

namespace dialects {
/// CHLO's functions, and its `broadcast_*` ops where they broadcast as NumPy
/// does.
inline constexpr detail::ChloBinding Chlo{};
} // namespace dialects
} // namespace dagmatch
