// The faults of a rule that only a context can show: names that its dialects do
// not have, and demands that their ops can never meet.
#pragma once

#include "dagmatch/detail/dispatch/attribute_kinds.hpp"
#include "dagmatch/detail/support/blank_op.hpp"
#include "dagmatch/pattern/types.hpp"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OwningOpRef.h"

namespace dagmatch::detail {

DAGMATCH_COLD inline void reportAtBind(mlir::MLIRContext *context,
                                       const llvm::Twine &message) {
  mlir::emitError(mlir::UnknownLoc::get(context), "dagmatch: " + message);
}

constexpr bool isExactType(const Syntax &node) {
  return *node.info->text && keyOf(node.info->label) == keyOf("m_Type");
}

class ContextChecker {
public:
  ContextChecker(mlir::MLIRContext *context, const char *rule, Rows rows)
      : context(context), rule(rule), rows(rows) {}

  /// Reports the first fault under `node`, and returns false if there is one.
  /// `owner` is the op that a clause at `node` is about.
  DAGMATCH_COLD bool
  check(const Syntax &node,
        std::optional<mlir::RegisteredOperationName> owner = {}) const {
    if (isLarge(node) && !owner && !met.isNew(node))
      return true;
    if (isExactType(node) && !checkType(node.info->text))
      return false;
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

  /// For the flags of the ops by meaning that every match of `node` has.
  DAGMATCH_COLD bool checkFlags(const Syntax &node) const {
    if (isLarge(node) || (node.kind != Kind::Op && !node.traits.qualifies))
      return true;
    for (int i = 0; i < node.arity; ++i) {
      const auto mayHaveIt = [&](const Row &row) {
        const auto op = mlir::RegisteredOperationName::lookup(row.op, context);
        return spells(row, node) && (!op || canHave(*op, node[i]));
      };
      if ((node.info->flags & ByMeaning) && node[i].info->isOpenTo &&
          llvm::none_of(rows, mayHaveIt))
        return refuse(node.name(), llvm::Twine("has no '") +
                                       node[i].info->text +
                                       "' in this binding; remove the clause");
      if (!checkFlags(node[i]))
        return false;
    }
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

  /// A type is matched by its text, so that must be the one that MLIR prints.
  bool checkType(llvm::StringRef text) const {
    // Parsing would load a dialect, which a running pass must not do.
    for (llvm::StringRef rest = text.split('!').second; !rest.empty();
         rest = rest.split('!').second)
      if (!context->getLoadedDialect(rest.substr(0, rest.find_first_of(".<"))))
        return true;
    const mlir::Type type = mlir::parseType(text, context);
    if (type && printsAs(type, text))
      return true;
    std::string printed;
    if (type)
      llvm::raw_string_ostream(printed) << type;
    return refuse(text, type ? "is printed as '" + printed + "'; write it so"
                             : "is no type");
  }

  /// Whether `op` can have the attribute or the property that `node` names.
  static bool canHave(mlir::OperationName op, const Syntax &node) {
    const llvm::StringRef name = node.info->text;
    return isDiscardableName(name) ||
           llvm::is_contained(op.getAttributeNames(), name) ||
           defaultOf(op, name) ||
           (node.info->isOpenTo && node.info->isOpenTo(op));
  }

  bool checkAttribute(const Syntax &node,
                      mlir::RegisteredOperationName op) const {
    const llvm::StringRef name = node.info->text;
    if (!canHave(op, node))
      return refuse(op.getStringRef(),
                    "has no attribute '" + name + "'; correct the name");
    const bool isAttribute = llvm::is_contained(op.getAttributeNames(), name);
    for (int i = 0; isAttribute && i < node.arity; ++i)
      if (!checkValue(node[i], node.kind == Kind::BuildPart, op, name))
        return false;
    return true;
  }

  bool checkValue(const Syntax &value, bool isBuilt,
                  mlir::RegisteredOperationName op,
                  llvm::StringRef name) const {
    if (!isBuilt && value.sort == Sort::Constant &&
        isDialects(defaultOf(op, name)))
      return refuse(op.getStringRef(),
                    "does not store '" + name + "' as a number; use m_Enum");
    const mlir::Attribute taken = takenInPlaceOf(value, isBuilt, op, name);
    if (!taken)
      return true;
    if (isKeyword(value) && llvm::isa<mlir::IntegerAttr>(taken))
      return refuse(op.getStringRef(),
                    "stores '" + name +
                        "' as an integer; give m_Enum a case of the C++ enum");
    std::string example;
    llvm::raw_string_ostream(example) << taken;
    return refuse(op.getStringRef(), "takes another kind of attribute as '" +
                                         name + "', such as " + example);
  }

  mlir::MLIRContext *context;
  const char *rule;
  Rows rows;
  mutable MetNodes met;
};

DAGMATCH_COLD inline bool checkInContext(mlir::MLIRContext *context,
                                         const RuleInfo &rule, Rows rows) {
  const ContextChecker checker(context, rule.name, rows);
  return checker.check(*rule.pattern) && checker.checkFlags(*rule.pattern) &&
         checker.check(*rule.replacement);
}

/// Reports each row whose registered op takes another number of operands than
/// its meaning, and so could never match.
DAGMATCH_COLD inline bool checkRows(mlir::MLIRContext *context, Rows rows) {
  bool isSound = true;
  for (const Row &row : rows) {
    const auto op =
        row.isKnownToFit
            ? std::nullopt
            : mlir::RegisteredOperationName::lookup(row.op, context);
    const int wanted = row.meaning->minOperands + row.extraOperands;
    if (!op || row.meaning->maxOperands == unlimited ||
        (wanted == 2 && op->hasTrait<mlir::OpTrait::NOperands<2>::Impl>()))
      continue;
    if (const auto count = operandCountOf(*op);
        count &&
        (count->orMore ? count->least > wanted : count->least != wanted)) {
      reportAtBind(context, llvm::Twine("the row of ") + row.meaning->label +
                                " has " + llvm::Twine(wanted) +
                                " operand(s), and '" + row.op + "' takes " +
                                llvm::Twine(count->least) + "; see thenZeros");
      isSound = false;
    }
  }
  return isSound;
}

constexpr bool needsContextToCheck(Rows rows) {
  for (const Row &row : rows)
    if (!row.isKnownToFit)
      return true;
  return false;
}

/// Whether the rule names an op, attribute or type by a string.
constexpr bool needsContextToCheck(const RuleInfo &rule) {
  const auto hasString = [](const Syntax &node) {
    return (node.info->flags & (ByName | NamesAttribute)) || isExactType(node);
  };
  return anyNode(*rule.pattern, hasString) ||
         anyNode(*rule.replacement, hasString);
}

} // namespace dagmatch::detail
