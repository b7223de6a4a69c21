// The idioms as a careful engineer writes them: dyn_cast, early exits, the
// shape before the constants, and the constants on raw bits.
#pragma once

#include "harness/harness.hpp"
#include "idioms/constants.hpp"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Math/IR/Math.h>

namespace bench::hand {

using namespace mlir;
using namespace mlir::arith;

bool isConstant(Value value, auto number) {
  auto constant = value.getDefiningOp<ConstantOp>();
  return constant && by_bits::isSplat(constant.getValue(), number);
}

inline CmpFOp comparison(Value value, CmpFPredicate predicate) {
  auto op = value.getDefiningOp<CmpFOp>();
  return op && op.getPredicate() == predicate ? op : nullptr;
}

inline CmpIOp comparison(Value value, CmpIPredicate predicate) {
  auto op = value.getDefiningOp<CmpIOp>();
  return op && op.getPredicate() == predicate ? op : nullptr;
}

inline Found matchRound(Operation *op) {
  auto select = dyn_cast<SelectOp>(op);
  if (!select)
    return {};
  auto up = select.getCondition().getDefiningOp<OrIOp>();
  if (!up)
    return {};
  auto floor = select.getFalseValue().getDefiningOp<math::FloorOp>();
  auto next = select.getTrueValue().getDefiningOp<AddFOp>();
  if (!floor || !next || next.getLhs() != floor)
    return {};
  Value x = floor.getOperand();
  auto above = comparison(up.getLhs(), CmpFPredicate::OGT);
  auto oddTie = up.getRhs().getDefiningOp<AndIOp>();
  if (!above || !oddTie)
    return {};
  auto fraction = above.getLhs().getDefiningOp<SubFOp>();
  if (!fraction || fraction.getLhs() != x || fraction.getRhs() != floor)
    return {};
  auto tie = comparison(oddTie.getLhs(), CmpFPredicate::OEQ);
  auto odd = comparison(oddTie.getRhs(), CmpFPredicate::OEQ);
  if (!tie || !odd || tie.getLhs() != fraction)
    return {};
  auto parity = odd.getLhs().getDefiningOp<SubFOp>();
  if (!parity || parity.getLhs() != floor)
    return {};
  auto even = parity.getRhs().getDefiningOp<MulFOp>();
  if (!even)
    return {};
  auto pairs = even.getRhs().getDefiningOp<math::FloorOp>();
  if (!pairs)
    return {};
  auto halved = pairs.getOperand().getDefiningOp<MulFOp>();
  if (halved && halved.getRhs() == x && isConstant(halved.getLhs(), half) &&
      isConstant(above.getRhs(), half) && isConstant(tie.getRhs(), half) &&
      isConstant(odd.getRhs(), one) && isConstant(next.getRhs(), one) &&
      isConstant(even.getLhs(), two))
    return {x};
  return {};
}

inline Found matchFloorMod(Operation *op) {
  auto select = dyn_cast<SelectOp>(op);
  if (!select)
    return {};
  auto adjust = select.getCondition().getDefiningOp<AndIOp>();
  if (!adjust)
    return {};
  auto rem = select.getFalseValue().getDefiningOp<RemFOp>();
  auto sum = select.getTrueValue().getDefiningOp<AddFOp>();
  if (!rem || !sum || sum.getLhs() != rem || sum.getRhs() != rem.getRhs())
    return {};
  auto signsDiffer = comparison(adjust.getLhs(), CmpIPredicate::ne);
  auto inexact = comparison(adjust.getRhs(), CmpFPredicate::UNE);
  if (!signsDiffer || !inexact || inexact.getLhs() != rem)
    return {};
  auto remNegative = comparison(signsDiffer.getLhs(), CmpFPredicate::OLT);
  auto yNegative = comparison(signsDiffer.getRhs(), CmpFPredicate::OLT);
  if (remNegative && yNegative && remNegative.getLhs() == rem &&
      yNegative.getLhs() == rem.getRhs() &&
      isConstant(inexact.getRhs(), zero) &&
      isConstant(remNegative.getRhs(), zero) &&
      isConstant(yNegative.getRhs(), zero))
    return {rem.getLhs(), rem.getRhs()};
  return {};
}

inline Found matchFloorDiv(Operation *op) {
  auto select = dyn_cast<SelectOp>(op);
  if (!select)
    return {};
  auto adjust = select.getCondition().getDefiningOp<AndIOp>();
  if (!adjust)
    return {};
  auto quotient = select.getFalseValue().getDefiningOp<DivSIOp>();
  auto lower = select.getTrueValue().getDefiningOp<AddIOp>();
  if (!quotient || !lower || lower.getLhs() != quotient)
    return {};
  Value x = quotient.getLhs(), y = quotient.getRhs();
  auto inexact = comparison(adjust.getLhs(), CmpIPredicate::ne);
  auto signsDiffer = comparison(adjust.getRhs(), CmpIPredicate::ne);
  if (!inexact || !signsDiffer || inexact.getLhs() != x)
    return {};
  auto product = inexact.getRhs().getDefiningOp<MulIOp>();
  if (!product || product.getLhs() != quotient || product.getRhs() != y)
    return {};
  auto xNegative = comparison(signsDiffer.getLhs(), CmpIPredicate::slt);
  auto yNegative = comparison(signsDiffer.getRhs(), CmpIPredicate::slt);
  if (xNegative && yNegative && xNegative.getLhs() == x &&
      yNegative.getLhs() == y && isConstant(xNegative.getRhs(), 0) &&
      isConstant(yNegative.getRhs(), 0) && isConstant(lower.getRhs(), -1))
    return {x, y};
  return {};
}

inline Found matchAddSub(Operation *op) {
  auto difference = dyn_cast<SubIOp>(op);
  if (!difference)
    return {};
  auto sum = difference.getLhs().getDefiningOp<AddIOp>();
  if (sum && sum.getLhs() == difference.getRhs())
    return {sum.getLhs(), sum.getRhs()};
  return {};
}

} // namespace bench::hand
