// The binding of sharding constraints, as Shardy and GSPMD write them. It is
// used beside another: `dialects::StableHlo | dialects::Sharding`.
#pragma once

#include "dagmatch/detail/dialects/hlo_rows.hpp"

namespace dagmatch {
namespace detail {
struct ShardingBinding
    : decltype(binding(means<m_Identity, "sdy.sharding_constraint">(),
                       means<m_Identity, "sdy.reshard">(),
                       means<m_Identity, "stablehlo.custom_call">(
                           Calls<"call_target_name", "Sharding">()))){};
} // namespace detail

namespace dialects {
/// Lets formulas look through sharding constraints. A replacement drops those
/// inside its match, unless `b_Outline` takes them along.
inline constexpr detail::ShardingBinding Sharding{};
} // namespace dialects
} // namespace dagmatch
