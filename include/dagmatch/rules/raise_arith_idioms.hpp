// Raises spelled-out idioms on arith and math to the ops that mean them.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/arith.hpp"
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

} // namespace packs

/// Bind it with `dialects::Arith`, in a context that has loaded arith and math.
inline constexpr auto raiseArithIdioms = [] {
  using idioms::x, idioms::y;
  constexpr auto roundEven = b_Op<mlir::math::RoundEvenOp>(x);
  return rules(
      rule<"floor-div">(idioms::integerFloorDiv,
                        b_Op<mlir::arith::FloorDivSIOp>(x, y)),
      rule<"round-nsz">(idioms::roundToEven, roundEven)
          .where(packs::ignoresSignOfZero, rootOp),
      rule<"round">(idioms::roundToEven, roundEven, withinUlps<0>, onRequest));
}();

} // namespace dagmatch
