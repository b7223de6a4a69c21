// Floor division and its remainder on integers, where one cheaper op will do.
#pragma once

#include "dagmatch/facts.hpp"
#include "dagmatch/idioms/floor_div.hpp"
#include "dagmatch/idioms/floor_mod.hpp"

namespace dagmatch {

/// By meaning, for any binding that spells the idioms. Merge it before the
/// rules that raise them. Flooring is truncating where no sign differs.
inline constexpr auto plainFloors = [] {
  using namespace infix;
  using idioms::x, idioms::y;
  constexpr auto power = var<"power", Constant>;
  constexpr auto integers =
      m_ElementType(m_Isa<mlir::IntegerType, mlir::IndexType>);
  constexpr auto arePositive = isNonNegative(x) && isAtLeast(y, 1_c);
  return rules(
      rule<"floor-div-shift">(idioms::integerFloorDivOf(x, power),
                              x >> log2(power))
          .where(isPowerOf2(power)),
      rule<"floor-div-plain">(idioms::integerFloorDiv, x / y)
          .where(arePositive),
      rule<"floor-mod-mask">(idioms::floorModOf(x, power).ofType(integers),
                             x & fold(power - 1_c))
          .where(isPowerOf2(power)),
      rule<"floor-mod-plain">(idioms::floorMod, x % y).where(arePositive));
}();

} // namespace dagmatch
