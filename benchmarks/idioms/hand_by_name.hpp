// The idioms on unregistered StableHLO ops, by hand. Names and enum attributes
// are built once, so that each test compares two pointers.
#pragma once

#include "harness/harness.hpp"
#include "idioms/constants.hpp"

#include <mlir/IR/Operation.h>

namespace bench {

/// With `Broadcasts`, a constant or a divisor may be a scalar behind a
/// broadcast, as JAX writes them.
template <bool Broadcasts>
class ByName {
  using Attribute = mlir::Attribute;
  using Operation = mlir::Operation;
  using OperationName = mlir::OperationName;
  using StringAttr = mlir::StringAttr;
  using Value = mlir::Value;

public:
  explicit ByName(mlir::MLIRContext *context) : context(context) {}

  Found matchRound(Operation *op) const {
    Operation *up, *next, *floor, *above, *oddTie, *fraction, *tie, *odd,
        *parity, *even, *pairs, *halved;
    if (!is(op, selectOp, 3) || !(up = def(op, 0, orOp)) ||
        !(next = def(op, 1, addOp)) || !(floor = def(op, 2, floorOp, 1)) ||
        !(above = comparison(up, 0, gt)) || !(oddTie = def(up, 1, andOp)) ||
        !(fraction = def(above, 0, subtractOp)) ||
        !(tie = comparison(oddTie, 0, eq)) ||
        !(odd = comparison(oddTie, 1, eq)) ||
        !(parity = def(odd, 0, subtractOp)) ||
        !(even = def(parity, 1, multiplyOp)) ||
        !(pairs = def(even, 1, floorOp, 1)) ||
        !(halved = def(pairs, 0, multiplyOp)))
      return {};
    Value x = floor->getOperand(0), floored = op->getOperand(2);
    if (next->getOperand(0) == floored && parity->getOperand(0) == floored &&
        fraction->getOperand(1) == floored && fraction->getOperand(0) == x &&
        halved->getOperand(1) == x &&
        tie->getOperand(0) == above->getOperand(0) &&
        isConstant(halved, 0, half) && isConstant(above, 1, half) &&
        isConstant(tie, 1, half) && isConstant(odd, 1, one) &&
        isConstant(next, 1, one) && isConstant(even, 0, two))
      return {x};
    return {};
  }

  Found matchFloorMod(Operation *op) const {
    Operation *adjust, *sum, *rem, *signsDiffer, *inexact, *remNegative,
        *yNegative;
    if (!is(op, selectOp, 3) || !(adjust = def(op, 0, andOp)) ||
        !(sum = def(op, 1, addOp)) || !(rem = def(op, 2, remainderOp)) ||
        !(signsDiffer = comparison(adjust, 0, ne)) ||
        !(inexact = comparison(adjust, 1, ne)) ||
        !(remNegative = comparison(signsDiffer, 0, lt)) ||
        !(yNegative = comparison(signsDiffer, 1, lt, /*ofScalars=*/true)))
      return {};
    Value y = rem->getOperand(1), remainder = op->getOperand(2);
    if (sum->getOperand(0) == remainder &&
        inexact->getOperand(0) == remainder &&
        remNegative->getOperand(0) == remainder &&
        unbroadcast(sum->getOperand(1)) == unbroadcast(y) &&
        yNegative->getOperand(0) == unbroadcast(y) &&
        isConstant(inexact, 1, zero) && isConstant(remNegative, 1, zero) &&
        isConstant(yNegative, 1, zero))
      return {rem->getOperand(0), y};
    return {};
  }

  Found matchFloorDiv(Operation *op) const {
    Operation *adjust, *lower, *divide, *inexact, *signsDiffer, *product,
        *xNegative, *yNegative;
    if (!is(op, selectOp, 3) || !(adjust = def(op, 0, andOp)) ||
        !(lower = def(op, 1, addOp)) || !(divide = def(op, 2, divideOp)) ||
        !(inexact = comparison(adjust, 0, ne)) ||
        !(signsDiffer = comparison(adjust, 1, ne)) ||
        !(product = def(inexact, 1, multiplyOp)) ||
        !(xNegative = comparison(signsDiffer, 0, lt)) ||
        !(yNegative = comparison(signsDiffer, 1, lt)))
      return {};
    Value x = divide->getOperand(0), y = divide->getOperand(1),
          quotient = op->getOperand(2);
    if (lower->getOperand(0) == quotient &&
        product->getOperand(0) == quotient && inexact->getOperand(0) == x &&
        xNegative->getOperand(0) == x && product->getOperand(1) == y &&
        yNegative->getOperand(0) == y && isConstant(xNegative, 1, 0) &&
        isConstant(yNegative, 1, 0) && isConstant(lower, 1, -1))
      return {x, y};
    return {};
  }

private:
  /// Nothing has verified the operand count of an unregistered op.
  static bool is(Operation *op, OperationName name, unsigned operands) {
    return op->getName() == name && op->getNumOperands() == operands;
  }

  static Operation *def(Operation *user, unsigned index, OperationName name,
                        unsigned operands = 2) {
    return def(user->getOperand(index), name, operands);
  }

  static Operation *def(Value value, OperationName name, unsigned operands) {
    Operation *op = value.getDefiningOp();
    return op && is(op, name, operands) ? op : nullptr;
  }

  Value unbroadcast(Value value) const {
    Operation *op = Broadcasts ? def(value, broadcastOp, 1) : nullptr;
    auto source =
        op ? mlir::dyn_cast<mlir::RankedTensorType>(op->getOperand(0).getType())
           : nullptr;
    return source && source.getRank() == 0 ? op->getOperand(0) : value;
  }

  /// A look-up by StringAttr compares pointers, where getAttr compares text.
  static Attribute attribute(Operation *op, StringAttr name) {
    auto properties = mlir::dyn_cast_if_present<mlir::DictionaryAttr>(
        op->getPropertiesAsAttribute());
    return (properties ? properties : op->getRawDictionaryAttrs()).get(name);
  }

  Operation *comparison(Operation *user, unsigned index, Attribute wanted,
                        bool ofScalars = false) const {
    const Value value = user->getOperand(index);
    Operation *op = def(ofScalars ? unbroadcast(value) : value, compareOp, 2);
    return op && attribute(op, directionName) == wanted ? op : nullptr;
  }

  bool isConstant(Operation *user, unsigned index, auto number) const {
    Operation *op = def(unbroadcast(user->getOperand(index)), constantOp, 0);
    Attribute value = op ? attribute(op, valueName) : nullptr;
    return value && by_bits::isSplat(value, number);
  }

  OperationName named(const std::string &name) const {
    return {"stablehlo." + name, context};
  }

  Attribute direction(const std::string &name) const {
    return mlir::OpaqueAttr::get(StringAttr::get(context, "stablehlo"),
                                 "comparison_direction " + name,
                                 mlir::NoneType::get(context));
  }

  mlir::MLIRContext *context;
  OperationName addOp = named("add"), andOp = named("and"),
                broadcastOp = named("broadcast_in_dim"),
                compareOp = named("compare"), constantOp = named("constant"),
                divideOp = named("divide"), floorOp = named("floor"),
                multiplyOp = named("multiply"), orOp = named("or"),
                remainderOp = named("remainder"), selectOp = named("select"),
                subtractOp = named("subtract");
  Attribute eq = direction("EQ"), ne = direction("NE"), gt = direction("GT"),
            lt = direction("LT");
  StringAttr directionName = StringAttr::get(context, "comparison_direction"),
             valueName = StringAttr::get(context, "value");
};

} // namespace bench
