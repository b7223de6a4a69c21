// Enters the hand-written code, and the round idiom tuned for speed alone.
#include "idioms/hand.hpp"

using namespace mlir;
using namespace mlir::arith;
using namespace bench;

namespace {

/// Compares TypeIDs, reads properties in place, finds a value's op from MLIR's
/// memory layout, and has a path for f32 that reads each distinct constant
/// once.
class TunedRound {
public:
  explicit TunedRound(MLIRContext *context)
      : f32(Float32Type::get(context)),
        greater(CmpFPredicateAttr::get(context, CmpFPredicate::OGT)),
        equal(CmpFPredicateAttr::get(context, CmpFPredicate::OEQ)) {}

  Found operator()(Operation *op) const {
    Operation *up, *next, *floor, *above, *oddTie, *fraction, *tie, *odd,
        *parity, *even, *pairs, *halved;
    if (!is<SelectOp>(op) || !(up = def<OrIOp>(op, 0)) ||
        !(next = def<AddFOp>(op, 1)) || !(floor = def<math::FloorOp>(op, 2)) ||
        !(above = comparison(up, 0, greater)) ||
        !(oddTie = def<AndIOp>(up, 1)) || !(fraction = def<SubFOp>(above, 0)) ||
        !(tie = comparison(oddTie, 0, equal)) ||
        !(odd = comparison(oddTie, 1, equal)) ||
        !(parity = def<SubFOp>(odd, 0)) || !(even = def<MulFOp>(parity, 1)) ||
        !(pairs = def<math::FloorOp>(even, 1)) ||
        !(halved = def<MulFOp>(pairs, 0)))
      return {};
    Value x = floor->getOperand(0), floored = op->getOperand(2);
    if (next->getOperand(0) != floored || parity->getOperand(0) != floored ||
        fraction->getOperand(1) != floored || fraction->getOperand(0) != x ||
        halved->getOperand(1) != x ||
        tie->getOperand(0) != above->getOperand(0))
      return {};

    auto tensor = dyn_cast<RankedTensorType>(x.getType());
    if (!tensor || tensor.getElementType() != f32)
      return hand::matchRound(op);
    // All six have the type of x, so equal constants are one attribute.
    Attribute aHalf = constant(above, 1), aOne = constant(next, 1);
    if (constant(tie, 1) == aHalf && constant(halved, 0) == aHalf &&
        constant(odd, 1) == aOne && holds(aHalf, 0.5f) && holds(aOne, 1.0f) &&
        holds(constant(even, 0), 2.0f))
      return {x};
    return {};
  }

private:
  template <typename Op>
  static bool is(Operation *op) {
    return op->getName().getTypeID() == TypeID::get<Op>();
  }

  /// An op's first result lies right before it.
  template <typename Op>
  static Operation *def(Operation *user, unsigned index) {
    mlir::detail::ValueImpl *value = user->getOperand(index).getImpl();
    if (value->getKind() != mlir::detail::ValueImpl::Kind::InlineOpResult)
      return nullptr;
    auto *op = reinterpret_cast<Operation *>(
        static_cast<mlir::detail::InlineOpResult *>(value) + 1);
    return is<Op>(op) ? op : nullptr;
  }

  static Operation *comparison(Operation *user, unsigned index,
                               Attribute predicate) {
    Operation *op = def<CmpFOp>(user, index);
    return op && CmpFOp(op).getProperties().predicate == predicate ? op
                                                                   : nullptr;
  }

  static Attribute constant(Operation *user, unsigned index) {
    Operation *op = def<ConstantOp>(user, index);
    return op ? ConstantOp(op).getProperties().value : Attribute();
  }

  static bool holds(Attribute attribute, float number) {
    auto dense = dyn_cast_if_present<DenseIntOrFPElementsAttr>(attribute);
    return dense && by_bits::holds(dense.getRawData(), number);
  }

  Type f32;
  Attribute greater, equal;
};

const Enter entries[] = {
    {"round", "hand", stateless<hand::matchRound>},
    {"round", "tuned",
     [](MLIRContext *context) { return TunedRound(context); }},
    {"floor_mod", "hand", stateless<hand::matchFloorMod>},
    {"floor_div", "hand", stateless<hand::matchFloorDiv>},
    {"add_sub", "hand", stateless<hand::matchAddSub>},
};

} // namespace
