// Small changes to one op, such as a slip of the hand would make in a rule.
#pragma once

#include "session.hpp"

namespace dagmatch::test {

/// Changes `op`, or returns false if it does not apply to it.
struct Mutation {
  std::string name;
  std::function<bool(mlir::Operation *)> apply;
};

inline bool swapOperands(mlir::Operation *op) {
  const unsigned count = op->getNumOperands();
  if (count < 2)
    return false;
  const mlir::Value a = op->getOperand(count - 2),
                    b = op->getOperand(count - 1);
  op->setOperand(count - 2, b);
  op->setOperand(count - 1, a);
  return a != b && a.getType() == b.getType();
}

/// Gives the op its first operand twice, or skips it if it has only one.
inline bool replaceOperand(mlir::Operation *op) {
  const unsigned count = op->getNumOperands();
  if (count == 1 && op->getOperand(0).getType() == op->getResult(0).getType()) {
    op->getResult(0).replaceAllUsesWith(op->getOperand(0));
    return true;
  }
  if (count < 2)
    return false;
  const mlir::Value a = op->getOperand(count - 2),
                    b = op->getOperand(count - 1);
  op->setOperand(count - 1, a);
  return a != b && a.getType() == b.getType();
}

inline bool addOne(mlir::Operation *op) {
  const std::vector<Element> elements = elementsOf(op);
  if (elements.size() != 1)
    return false;
  const Element *value = elements.data();
  const Element one = fromDouble(value->type, 1);
  const llvm::APInt sum =
      value->type.isFloat()
          ? (value->asFloat() + one.asFloat()).bitcastToAPInt()
          : value->bits + 1;
  OpenConstant{"", op}.set(Element(sum, value->type));
  return true;
}

inline bool changePredicate(mlir::Operation *op) {
  mlir::Builder builder(op->getContext());
  if (auto predicate = op->getAttrOfType<mlir::IntegerAttr>("predicate")) {
    // Among integer predicates, this pairs eq with ne and lt with le.
    op->setAttr("predicate", builder.getI64IntegerAttr(predicate.getInt() ^ 1));
    return true;
  }
  const std::pair<const char *, const char *> pairs[] = {
      {"EQ", "NE"},
      {"LT", "LE"},
      {"GT", "GE"},
      {"tf.Equal", "tf.NotEqual"},
      {"tf.Less", "tf.LessEqual"},
      {"tf.Greater", "tf.GreaterEqual"}};
  for (auto [first, second] : pairs)
    for (auto [from, to] :
         {std::pair(first, second), std::pair(second, first)}) {
      if (Signature{op, {}, {}}.says("comparison_direction", from)) {
        op->setAttr("comparison_direction", builder.getStringAttr(to));
        return true;
      }
      if (op->getName().getStringRef() == from) {
        op->replaceAllUsesWith(mlir::OpBuilder(op).create(
            {op->getLoc(), to, op->getOperands(), op->getResultTypes()}));
        return true;
      }
    }
  return false;
}

/// Sets the flag that `dictionary` spells, if the op has such an attribute.
inline bool addFlag(mlir::Operation *op, const char *dictionary) {
  const mlir::NamedAttribute flag =
      *llvm::cast<mlir::DictionaryAttr>(
           mlir::parseAttribute(dictionary, op->getContext()))
           .begin();
  if (!llvm::is_contained(op->getName().getAttributeNames(), flag.getName()) ||
      op->getAttr(flag.getName()) == flag.getValue())
    return false;
  op->setAttr(flag.getName(), flag.getValue());
  return true;
}

inline bool dropFlags(mlir::Operation *op) {
  return addFlag(op, "{overflowFlags = #arith.overflow<none>}") ||
         addFlag(op, "{fastmath = #arith.fastmath<none>}") ||
         op->removeAttr("isExact");
}

/// A pattern errs by asking for too few flags, and a replacement by claiming
/// too many.
inline std::vector<Mutation> mutationsOf(bool isPattern) {
  std::vector<Mutation> all = {{"swap", swapOperands},
                               {"operand", replaceOperand},
                               {"constant", addOne},
                               {"predicate", changePredicate}};
  if (isPattern)
    all.push_back({"no-flags", dropFlags});
  else
    for (auto [name, flag] :
         {std::pair("nsw", "{overflowFlags = #arith.overflow<nsw>}"),
          std::pair("nuw", "{overflowFlags = #arith.overflow<nuw>}"),
          std::pair("exact", "{isExact}"),
          std::pair("nnan", "{fastmath = #arith.fastmath<nnan>}")})
      all.push_back({name, [flag = flag](mlir::Operation *op) {
                       return addFlag(op, flag);
                     }});
  return all;
}

} // namespace dagmatch::test
