// Raises spelled-out idioms on arith and math to the ops that mean them.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/facts.hpp"
#include "dagmatch/idioms/floor_div.hpp"
#include "dagmatch/idioms/round.hpp"

namespace dagmatch {
namespace packs {

/// The round idiom differs from `math.roundeven` only where `-1 + 1` gives 0.0
/// and not -0.0, so that addition must be free to give either.
inline Verdict ignoresSignOfZero(mlir::Operation *select) {
  auto add = select->getOperand(1).getDefiningOp<mlir::arith::AddFOp>();
  if (add &&
      bitEnumContainsAll(add.getFastmath(), mlir::arith::FastMathFlags::nsz))
    return true;
  return decline("it gives 0.0 where math.roundeven gives -0.0, and its "
                 "arith.addf lacks nsz");
}

/// Floor division once a simplifier has dropped the test of a sign that it
/// knew.
inline constexpr auto floorDivOfKnownSign = [] {
  using namespace infix;
  using idioms::x, idioms::y;
  constexpr auto isInexact = m_AnyOf(x % y != 0_c, x != x / y * y);
  constexpr auto lessOneIf = [](auto condition) {
    return division::onSignedIntegers(
        division::decrementIf(condition, x / y, x / y));
  };
  constexpr auto isNegative = [](auto v) {
    return m_AnyOf(v < 0_c, (v < 0_c) != 0_c);
  };
  constexpr auto isNot = [](auto v) {
    return m_AnyOf(v >= 0_c, (v < 0_c) != m_AllOnes, (v < 0_c) ^ m_AllOnes);
  };
  constexpr auto floored = b_Op<mlir::arith::FloorDivSIOp>(x, y);
  // clang-format off
  return rules(
      rule<"floor-div-of-non-negative">(lessOneIf(isInexact & isNegative(y)), floored).where(isNonNegative(x)),
      rule<"floor-div-by-non-negative">(lessOneIf(isInexact & isNegative(x)), floored).where(isNonNegative(y)),
      rule<"floor-div-of-negative">(lessOneIf(isInexact & isNot(y)), floored).where(isAtMost(x, -1_c)),
      rule<"floor-div-by-negative">(lessOneIf(isInexact & isNot(x)), floored).where(isAtMost(y, -1_c)),
      rule<"floor-div-of-opposite">(lessOneIf(isInexact), floored)
          .where((isNonNegative(x) && isAtMost(y, -1_c)) || (isAtMost(x, -1_c) && isNonNegative(y))));
  // clang-format on
}();

} // namespace packs

/// Bind it with `dialects::Arith`, in a context that has loaded arith and math.
inline constexpr auto raiseArithIdioms = [] {
  using idioms::x, idioms::y;
  constexpr auto roundEven = b_Op<mlir::math::RoundEvenOp>(x);
  return rules(
      rule<"floor-div">(idioms::integerFloorDiv,
                        b_Op<mlir::arith::FloorDivSIOp>(x, y)),
      packs::floorDivOfKnownSign,
      rule<"round-nsz">(idioms::roundToEven, roundEven)
          .where(packs::ignoresSignOfZero, rootOp),
      rule<"round">(idioms::roundToEven, roundEven, withinUlps<0>, onRequest));
}();

} // namespace dagmatch
