// The binding of MHLO, registered or in generic form.
#pragma once

#include "dagmatch/detail/dialects/hlo_rows.hpp"

namespace dagmatch {
namespace detail {
struct MhloBinding : HloRows<"mhlo."> {};
} // namespace detail

namespace dialects {
/// The ops of MHLO, by name, registered or in generic form.
inline constexpr detail::MhloBinding Mhlo{};
} // namespace dialects
} // namespace dagmatch
