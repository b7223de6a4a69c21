// The faults of a rule that only a context can show: names that its dialects do
// not have, and demands that their ops can never meet.
#pragma once

#include "dagmatch/detail/dispatch/leaf_tests.hpp"
#include "dagmatch/detail/support/blank_op.hpp"

#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OwningOpRef.h"

namespace dagmatch::detail {

DAGMATCH_COLD inline void reportAtBind(mlir::MLIRContext *context,
                                       const llvm::Twine &message) {
  mlir::emitError(mlir::UnknownLoc::get(context), "dagmatch: " + message);
}

class ContextChecker {
public:
  ContextChecker(mlir::MLIRContext *context, const char *rule)
      : context(context), rule(rule) {}

  /// Reports the first fault under `node`, and returns false if there is one.
  /// `owner` is the op that a clause at `node` is about.
  DAGMATCH_COLD bool
  check(const Syntax &node,
        std::optional<mlir::RegisteredOperationName> owner = {}) const {
    if (isLarge(node) && !owner && !met.isNew(node))
      return true;
    if ((node.info->flags & NamesAttribute) && owner &&
        !checkAttribute(node, *owner))
      return false;
    if (const Syntax &op = principal(node);
        op.info->flags & (ByName | ByClass)) {
      owner = mlir::RegisteredOperationName::lookup(op.info->text, context);
      if (&op == &node && !(owner ? checkShape(op, *owner) : checkUnknown(op)))
        return false;
    } else if (!node.isLogic()) {
      owner.reset();
    }
    for (int i = 0; i < node.arity; ++i)
      if ((node.kind == Kind::Op && !checkOperand(node[i])) ||
          !check(node[i], node[i].sort == Sort::Clause ? owner : std::nullopt))
        return false;
    return true;
  }

private:
  bool refuse(llvm::StringRef op, const llvm::Twine &fault) const {
    reportAtBind(context,
                 llvm::Twine("rule '") + rule + "': '" + op + "' " + fault);
    return false;
  }

  static bool givesEnum(const Syntax &part) {
    return part.kind == Kind::BuildPart &&
           (part.info->flags & NamesAttribute) &&
           part[0].info->detail == keyOf("enum");
  }

  static bool isDialects(mlir::Attribute attribute) {
    return attribute && attribute.getDialect().getNamespace() != "builtin";
  }

  bool checkUnknown(const Syntax &op) const {
    const llvm::StringRef name = op.info->text;
    const mlir::Dialect *dialect =
        context->getLoadedDialect(name.split('.').first);
    if (!dialect || dialect->allowsUnknownOperations())
      return true;
    reportAtBind(context, llvm::Twine("rule '") + rule + "': dialect '" +
                              dialect->getNamespace() + "' has no op '" + name +
                              "'; correct the name");
    return false;
  }

  /// What the compiler checks of an op by class, for one by name.
  bool checkShape(const Syntax &op, mlir::RegisteredOperationName name) const {
    const bool listsOperands = op.values > 0 || op.kind == Kind::BuildOp;
    if (const auto count = listsOperands ? operandCountOf(name) : std::nullopt;
        count && !count->orMore &&
        (op.ranges ? op.values > count->least : op.values != count->least))
      return refuse(name.getStringRef(), "takes " + llvm::Twine(count->least) +
                                             " operand(s); give one for each");
    for (int i = 0; i < op.arity; ++i) {
      if ((op.flags & ByName) && givesEnum(op[i]) &&
          isDialects(defaultOf(name, op[i].info->text)))
        return refuse(name.getStringRef(),
                      "has an attribute class for this enum; name the op by "
                      "its class, or give the attribute");
      if ((op[i].info->flags & (SelectsRegion | GivesRegion)) &&
          name.hasTrait<mlir::OpTrait::ZeroRegions>())
        return refuse(name.getStringRef(), "has no region; remove it");
    }
    return true;
  }

  bool checkOperand(const Syntax &operand) const {
    const Syntax &op = principal(operand);
    const auto name =
        mlir::RegisteredOperationName::lookup(op.info->text, context);
    return op.kind != Kind::Op || !name ||
           !name->hasTrait<mlir::OpTrait::ZeroResults>() ||
           refuse(op.info->text, "has no result, so it is never an operand");
  }

  bool checkAttribute(const Syntax &node,
                      mlir::RegisteredOperationName op) const {
    const llvm::StringRef name = node.info->text;
    // These forms are for discardable attributes, which any op may have.
    if (name.contains('.') || name.starts_with("_"))
      return true;
    const bool isAttribute = llvm::is_contained(
        op.getAttributeNames(), mlir::StringAttr::get(context, name));
    const mlir::Attribute initial = defaultOf(op, name);
    if (!isAttribute && !initial)
      return refuse(op.getStringRef(),
                    "has no attribute '" + name + "'; correct the name");
    if (!isAttribute && node.kind == Kind::BuildPart)
      return refuse(op.getStringRef(),
                    "keeps '" + name +
                        "' as a native property; build it with b_Create");
    for (int i = 0; isAttribute && i < node.arity; ++i)
      if (!checkValue(node[i], op, name))
        return false;
    return true;
  }

  /// Asks the op's own constraint about an attribute that `value` would match.
  bool checkValue(const Syntax &value, mlir::RegisteredOperationName op,
                  llvm::StringRef name) const {
    mlir::Builder builder(context);
    const auto takes = [&](mlir::Attribute attribute) {
      return takesAttribute(op, builder.getStringAttr(name), attribute,
                            builder.getUnknownLoc());
    };
    if (isKeyword(value) && !takes(builder.getUnitAttr()) &&
        (takes(builder.getI64IntegerAttr(1)) ||
         takes(builder.getI32IntegerAttr(1))))
      return refuse(op.getStringRef(),
                    "stores '" + name +
                        "' as an integer; give m_Enum a case of the C++ enum");
    if (value.sort == Sort::Constant && isDialects(defaultOf(op, name)))
      return refuse(op.getStringRef(),
                    "does not store '" + name + "' as a number; use m_Enum");
    return true;
  }

  mlir::MLIRContext *context;
  const char *rule;
  mutable MetNodes met;
};

DAGMATCH_COLD inline bool checkInContext(mlir::MLIRContext *context,
                                         const RuleInfo &rule) {
  const ContextChecker checker(context, rule.name);
  return checker.check(*rule.pattern) && checker.check(*rule.replacement);
}

/// Whether the rule names an op or attribute by a string.
constexpr bool needsContextToCheck(const RuleInfo &rule) {
  const auto hasString = [](const Syntax &node) {
    return (node.info->flags & (ByName | NamesAttribute)) != 0;
  };
  return anyNode(*rule.pattern, hasString) ||
         anyNode(*rule.replacement, hasString);
}

} // namespace dagmatch::detail
