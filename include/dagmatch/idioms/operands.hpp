// The operands of the idioms.
#pragma once

#include "dagmatch/pattern/captures.hpp"

namespace dagmatch::idioms {

/// The number that is rounded, or the dividend.
inline constexpr auto x = var<"x">;
/// The divisor.
inline constexpr auto y = var<"y">;

} // namespace dagmatch::idioms
