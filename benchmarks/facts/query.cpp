// Matches a remainder whose operands are both known not to be negative.
#include "harness/harness.hpp"

#include <dagmatch/facts.hpp>
#include <llvm/ADT/TypeSwitch.h>

using namespace mlir;
using namespace mlir::arith;
using namespace bench;
using llvm::ConstantRange, llvm::KnownBits;

std::vector<Workload> bench::makeWorkloads(ModuleOp input) {
  Workload known{"known"}, unknown{"unknown"};
  for (int copy = 0; copy < 100; ++copy)
    input.walk([&](RemSIOp op) {
      const bool isKnown = op->hasAttr("known");
      Workload &workload = isKnown ? known : unknown;
      workload.ops.push_back(op);
      workload.expected.push_back(isKnown ? Found{op.getLhs(), op.getRhs()}
                                          : Found());
    });
  return {known, unknown};
}

namespace {

constexpr int maxDepth = 6;

// The hand-written analyses take scalars of arith, and just the ops of the
// input.
KnownBits bitsOf(Value value, int depth = maxDepth) {
  const unsigned width = value.getType().getIntOrFloatBitWidth();
  Operation *op = value.getDefiningOp();
  if (auto constant = dyn_cast_if_present<ConstantOp>(op))
    return KnownBits::makeConstant(
        cast<IntegerAttr>(constant.getValue()).getValue());
  if (!op || depth == 0)
    return {width};
  const auto of = [&](int i) { return bitsOf(op->getOperand(i), depth - 1); };
  return llvm::TypeSwitch<Operation *, KnownBits>(op)
      .Case([&](AddIOp add) {
        return KnownBits::computeForAddSub(
            true, add.hasNoSignedWrap(), add.hasNoUnsignedWrap(), of(0), of(1));
      })
      .Case([&](MulIOp) { return KnownBits::mul(of(0), of(1)); })
      .Case([&](AndIOp) { return of(0) & of(1); })
      .Case([&](OrIOp) { return of(0) | of(1); })
      .Case([&](ShLIOp) { return KnownBits::shl(of(0), of(1)); })
      .Case([&](ShRUIOp) { return KnownBits::lshr(of(0), of(1)); })
      .Case([&](RemUIOp) { return KnownBits::urem(of(0), of(1)); })
      .Case([&](MaxSIOp) { return KnownBits::smax(of(0), of(1)); })
      .Case([&](ExtUIOp) { return of(0).zext(width); })
      .Case([&](ExtSIOp) { return of(0).sext(width); })
      .Case([&](SelectOp) { return of(1).intersectWith(of(2)); })
      .Default([&](Operation *) { return KnownBits(width); });
}

ConstantRange rangeOf(Value value, int depth = maxDepth) {
  const unsigned width = value.getType().getIntOrFloatBitWidth();
  Operation *op = value.getDefiningOp();
  if (auto constant = dyn_cast_if_present<ConstantOp>(op))
    return cast<IntegerAttr>(constant.getValue()).getValue();
  if (!op || depth == 0)
    return ConstantRange::getFull(width);
  const auto of = [&](int i) { return rangeOf(op->getOperand(i), depth - 1); };
  return llvm::TypeSwitch<Operation *, ConstantRange>(op)
      .Case([&](AddIOp) { return of(0).add(of(1)); })
      .Case([&](MulIOp) { return of(0).multiply(of(1)); })
      .Case([&](AndIOp) { return of(0).binaryAnd(of(1)); })
      .Case([&](OrIOp) { return of(0).binaryOr(of(1)); })
      .Case([&](ShLIOp) { return of(0).shl(of(1)); })
      .Case([&](ShRUIOp) { return of(0).lshr(of(1)); })
      .Case([&](RemUIOp) { return of(0).urem(of(1)); })
      .Case([&](MaxSIOp) { return of(0).smax(of(1)); })
      .Case([&](ExtUIOp) { return of(0).zeroExtend(width); })
      .Case([&](ExtSIOp) { return of(0).signExtend(width); })
      .Case([&](SelectOp) { return of(1).unionWith(of(2)); })
      .Default([&](Operation *) { return ConstantRange::getFull(width); });
}

template <bool AsksRanges>
Found byHand(Operation *op) {
  const auto isKnown = [](Value value) {
    return bitsOf(value).isNonNegative() ||
           (AsksRanges && rangeOf(value).isAllNonNegative());
  };
  auto rest = dyn_cast<RemSIOp>(op);
  return rest && isKnown(rest.getLhs()) && isKnown(rest.getRhs())
             ? Found{rest.getLhs(), rest.getRhs()}
             : Found();
}

auto ours(MLIRContext *context) {
  using namespace dagmatch;
  using namespace dagmatch::infix;
  static constexpr auto x = var<"x">;
  static constexpr auto y = var<"y">;
  constexpr auto pattern =
      dagmatch::m_Op<RemSIOp>(x, y).where(isNonNegative(x) && isNonNegative(y));
  return [bound = pattern.in(dialects::Arith).bind(context)](Operation *op) {
    const auto match = bound.match(op);
    return match ? Found{match[x], match[y]} : Found();
  };
}

const Enter entries[] = {{"facts", "hand", stateless<byHand<true>>},
                         {"facts", "hand_bits", stateless<byHand<false>>},
                         {"facts", "dagmatch", ours}};

} // namespace
