// The rules of one or more sets in one context, behind their decision tree.
#pragma once

#include "dagmatch/detail/dispatch/roots.hpp"
#include "dagmatch/detail/replace/verify.hpp"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace dagmatch::detail {

/// A binding in one context.
struct BoundBinding {
  Rows rows;
  const InternedName *internedNames;
  const PureOps *pureOps;
};

class RuleTable : public llvm::ThreadSafeRefCountedBase<RuleTable> {
public:
  explicit RuleTable(mlir::MLIRContext *context) : context(context) {}
  DAGMATCH_COLD ~RuleTable() = default;
  RuleTable(const RuleTable &) = delete;
  RuleTable &operator=(const RuleTable &) = delete;

  DAGMATCH_COLD BoundBinding bind(Rows rows, llvm::ArrayRef<NameSpec> specs) {
    return {rows, bind(specs), &arena.make<PureOps>(context, rows)};
  }

  /// Binds and adds a rule. Null if it has a fault, which is reported.
  DAGMATCH_COLD BoundRule *add(const RuleCode &code, Trees trees,
                               const BoundBinding &binding) {
    if (code.checkInContext &&
        !code.checkInContext(context, *code.info, binding.rows)) {
      sound = false;
      return nullptr;
    }
    auto *prototypes = arena.makeArray<Prototype>(code.prototypes.size());
    for (std::size_t i = 0; i < code.prototypes.size(); ++i)
      prototypes[i].bind(code.prototypes[i], context, arena);
    BoundRule &rule = arena.make<BoundRule>();
    rule.run = code.apply;
    rule.trees = trees;
    rule.code = &code;
    rule.rows = binding.rows;
    rule.resolved = {binding.internedNames,
                     bind(code.internedNames, code.info->pattern)};
    rule.replacement.name = code.info->name;
    rule.replacement.prototypes = prototypes;
    rule.replacement.pureOps = binding.pureOps;
    rule.replacement.verify = verifyDraft;
    rule.replacement.knownForms = &knownForms;
    rule.replacement.context = context;
    add(rule);
    return &rule;
  }

  /// Puts `rule` after all others of its priority or a higher one.
  DAGMATCH_COLD void add(const BoundRule &rule) {
    const auto outranks = [&](const BoundRule *other) {
      return other->code->info->priority >= rule.code->info->priority;
    };
    rules.insert(llvm::partition_point(rules, outranks), &rule);
  }

  mlir::MLIRContext *const context;
  /// It also keeps alive what the rules point into.
  Arena arena;
  bool patternPerRule = false;
  /// Binding reported no error.
  bool sound = true;
  /// In the order in which they are tried.
  llvm::SmallVector<const BoundRule *, 0> rules;
  Roots roots;

private:
  /// `pattern` has what the names of its skeleton stand for.
  DAGMATCH_COLD const InternedName *bind(llvm::ArrayRef<NameSpec> specs,
                                         const Syntax *pattern = nullptr) {
    auto *names = arena.makeArray<InternedName>(specs.size());
    for (std::size_t i = 0; i < specs.size(); ++i) {
      const char *text = specs[i].text;
      if (pattern && specs[i].position >= 0) {
        const Syntax &own = nodeAt(*pattern, specs[i].position);
        text = own.info->text;
        names[i].ownTest = own.test.ofAttribute;
        if (own.info->classId)
          names[i].classId = own.info->classId();
      }
      names[i].name = mlir::StringAttr::get(context, text);
    }
    return names;
  }

  KnownForms knownForms;
};

using SharedTable = llvm::IntrusiveRefCntPtr<const RuleTable>;

} // namespace dagmatch::detail
