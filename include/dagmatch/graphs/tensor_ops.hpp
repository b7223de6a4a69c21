// More ops by meaning. A binding knows a meaning by its label, so its rows need
// not include this.
#pragma once

#include "dagmatch/pattern/meanings.hpp"

namespace dagmatch {

/// Value and shape. Its row says `storedIn`, as that of `m_BroadcastInDim`
/// does.
inline constexpr detail::DynamicBroadcast m_DynamicBroadcastInDim{};
/// Value and shape.
inline constexpr detail::DynamicReshape m_DynamicReshape{};

/// The one op. `m_Squared` has all spellings.
inline constexpr Meaning<"m_Square", 1> m_Square{};

/// CHLO's function of that name. `m_Erf` is also `math.erf`, and `m_Tan` also
/// the `tan` of StableHLO and MHLO.
inline constexpr Meaning<"m_Erf", 1> m_Erf{};
inline constexpr Meaning<"m_Erfc", 1> m_Erfc{};
inline constexpr Meaning<"m_ErfInv", 1> m_ErfInv{};
inline constexpr Meaning<"m_Tan", 1> m_Tan{};
inline constexpr Meaning<"m_Asin", 1> m_Asin{};
inline constexpr Meaning<"m_Acos", 1> m_Acos{};
inline constexpr Meaning<"m_Atan", 1> m_Atan{};
inline constexpr Meaning<"m_Sinh", 1> m_Sinh{};
inline constexpr Meaning<"m_Cosh", 1> m_Cosh{};
inline constexpr Meaning<"m_Asinh", 1> m_Asinh{};
inline constexpr Meaning<"m_Acosh", 1> m_Acosh{};
inline constexpr Meaning<"m_Atanh", 1> m_Atanh{};
inline constexpr Meaning<"m_Lgamma", 1> m_Lgamma{};
inline constexpr Meaning<"m_Digamma", 1> m_Digamma{};

} // namespace dagmatch
