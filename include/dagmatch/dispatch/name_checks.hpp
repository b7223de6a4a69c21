// The faults in a rule's names that only a context can show.
#pragma once

#include "dagmatch/rule/rule.hpp"

#include "mlir/IR/Dialect.h"

namespace dagmatch::detail {

DAGMATCH_ON_DEMAND
DAGMATCH_COLD void reportAtBind(mlir::MLIRContext *context,
                                const llvm::Twine &message) {
  mlir::emitError(mlir::UnknownLoc::get(context), "dagmatch: " + message);
}

/// Reports the first misspelt op or attribute under `node`, and returns false
/// if there is one. `owner` is the op that a clause at `node` is about.
DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool
checkNames(mlir::MLIRContext *context, const char *rule, const Syntax &node,
           std::optional<mlir::RegisteredOperationName> owner = {}) {
  const llvm::StringRef text = node.info->text;
  // These forms are for discardable attributes, which any op may have.
  if ((node.info->flags & NamesAttribute) && owner && !text.contains('.') &&
      !text.starts_with("_") &&
      !llvm::is_contained(owner->getAttributeNames(),
                          mlir::StringAttr::get(context, text))) {
    reportAtBind(context, llvm::Twine("rule '") + rule + "': '" +
                              owner->getStringRef() + "' has no attribute '" +
                              text + "'; correct the name");
    return false;
  }
  if (const Syntax &op = principal(node); op.info->flags & (ByName | ByClass)) {
    const llvm::StringRef name = op.info->text;
    owner = mlir::RegisteredOperationName::lookup(name, context);
    const mlir::Dialect *dialect =
        context->getLoadedDialect(name.split('.').first);
    if (!owner && dialect && !dialect->allowsUnknownOperations()) {
      reportAtBind(context, llvm::Twine("rule '") + rule + "': dialect '" +
                                dialect->getNamespace() + "' has no op '" +
                                name + "'; correct the name");
      return false;
    }
  } else if (!isLogic(node.kind)) {
    owner.reset();
  }
  for (int i = 0; i < node.arity; ++i)
    if (!checkNames(context, rule, node[i],
                    node[i].sort == Sort::Clause ? owner : std::nullopt))
      return false;
  return true;
}

DAGMATCH_ON_DEMAND
DAGMATCH_COLD bool checkNamesOfRule(mlir::MLIRContext *context,
                                    const RuleInfo &rule) {
  return checkNames(context, rule.name, *rule.pattern) &&
         checkNames(context, rule.name, *rule.replacement);
}

/// Whether `node` names an op or attribute by a string.
constexpr bool hasStrings(const Syntax &node) {
  for (int i = 0; i < node.arity; ++i)
    if (hasStrings(node[i]))
      return true;
  return node.info->flags & (ByName | NamesAttribute);
}

} // namespace dagmatch::detail
