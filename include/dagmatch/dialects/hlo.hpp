// StableHLO, MHLO and CHLO in one binding, so that a rule is compiled once.
#pragma once

#include "dagmatch/dialects/chlo.hpp"
#include "dagmatch/dialects/mhlo.hpp"
#include "dagmatch/dialects/stablehlo.hpp"

namespace dagmatch {
namespace detail {
struct HloBinding
    : decltype(dialects::StableHlo | dialects::Mhlo | dialects::Chlo) {};
} // namespace detail

namespace dialects {
/// StableHLO, MHLO and CHLO together, so that a rule is compiled once.
inline constexpr detail::HloBinding Hlo{};
} // namespace dialects
} // namespace dagmatch
