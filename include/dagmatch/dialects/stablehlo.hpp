// The binding of StableHLO, registered or in generic form.
#pragma once

#include "dagmatch/detail/dialects/hlo_rows.hpp"

namespace dagmatch {
namespace detail {
struct StableHloBinding : HloRows<"stablehlo."> {};
} // namespace detail

namespace dialects {
/// The ops of StableHLO, by name, registered or in generic form.
inline constexpr detail::StableHloBinding StableHlo{};
} // namespace dialects
} // namespace dagmatch
