// The meanings that only the HLO bindings spell. Operands are as in StableHLO.
#pragma once

#include "dagmatch/pattern/meanings.hpp"

namespace dagmatch {

/// Lower bound, value, upper bound.
inline constexpr Meaning<"m_Clamp", 3> m_Clamp{};
/// Any comparison, whatever its direction and order.
inline constexpr Meaning<"m_Compare", 2> m_Compare{};
/// StableHLO's `complex`, `imag`, `is_finite`, `logistic` and `real`.
inline constexpr Meaning<"m_Complex", 2> m_Complex{};
inline constexpr Meaning<"m_Imag", 1> m_Imag{};
inline constexpr Meaning<"m_IsFinite", 1> m_IsFinite{};
inline constexpr Meaning<"m_Logistic", 1> m_Logistic{};
inline constexpr Meaning<"m_Real", 1> m_Real{};

/// StableHLO's `bitcast_convert`, `concatenate`, `dot`, `dot_general`,
/// `torch_index_select`, `iota` and `pad`.
inline constexpr Meaning<"m_Bitcast", 1, Algebra::None> m_Bitcast{};
inline constexpr Meaning<"m_Concatenate", variadic, Algebra::None>
    m_Concatenate{};
inline constexpr Meaning<"m_Dot", 2, Algebra::None> m_Dot{};
inline constexpr Meaning<"m_DotGeneral", 2, Algebra::None> m_DotGeneral{};
inline constexpr Meaning<"m_IndexSelect", 2, Algebra::None> m_IndexSelect{};
inline constexpr Meaning<"m_Iota", 0, Algebra::None> m_Iota{};
inline constexpr Meaning<"m_Pad", 2, Algebra::None> m_Pad{};
/// StableHLO's `batch_norm_training` and `get_dimension_size`.
inline constexpr Meaning<"m_BatchNormTraining", 3, Algebra::None>
    m_BatchNormTraining{};
inline constexpr Meaning<"m_DimensionSize", 1, Algebra::None> m_DimensionSize{};
/// A reduction of one operand, and its initial value.
inline constexpr Meaning<"m_Reduce", 2, Algebra::None> m_Reduce{};
/// Ends a region with one value.
inline constexpr Meaning<"m_Return", 1, Algebra::None> m_Return{};
/// StableHLO's `reverse` and `slice`.
inline constexpr Meaning<"m_Reverse", 1, Algebra::None> m_Reverse{};
inline constexpr Meaning<"m_Slice", 1, Algebra::None> m_Slice{};

} // namespace dagmatch
