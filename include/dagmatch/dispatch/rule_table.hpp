// The rules of one or more sets in one context, behind their decision tree.
#pragma once

#include "dagmatch/dispatch/roots.hpp"

#include "llvm/ADT/IntrusiveRefCntPtr.h"

namespace dagmatch::detail {

class RuleTable;
using SharedTable = llvm::IntrusiveRefCntPtr<const RuleTable>;

/// What the rules of a table point into.
struct KeptAlive {
  virtual ~KeptAlive() = default;
};

template <class T>
struct Kept final : KeptAlive {
  explicit Kept(const T &value) : value(value) {}
  T value;
};

class RuleTable : public llvm::ThreadSafeRefCountedBase<RuleTable> {
public:
  DAGMATCH_COLD RuleTable(mlir::MLIRContext *context, std::size_t capacity)
      : context(context), rules(arena.make<const BoundRule *>(capacity)),
        roots(context, arena) {}
  DAGMATCH_COLD ~RuleTable() { delete kept; }
  RuleTable(const RuleTable &) = delete;
  RuleTable &operator=(const RuleTable &) = delete;

  DAGMATCH_COLD Symbols bind(llvm::ArrayRef<SymbolSpec> specs) {
    return {context, specs, arena.make<Symbol>(specs.size())};
  }

  /// Binds and adds a rule, unless it has a wrong name in it.
  DAGMATCH_COLD void add(const RuleCode &code, const void *object, Rows rows,
                         const Symbols &ofBinding) {
    if (code.checkNames && !code.checkNames(context, *code.info)) {
      sound = false;
      return;
    }
    BoundRule &rule = *arena.make<BoundRule>();
    rule.run = code.apply;
    rule.rule = object;
    rule.code = &code;
    rule.rows = rows;
    rule.ofBinding = ofBinding;
    rule.ofPattern = bind(code.symbols);
    rule.resolved = {ofBinding.data(), rule.ofPattern.data()};
    add(rule);
  }

  /// An insertion sort by priority: stable, and linear if all are equal.
  void add(const BoundRule &rule) {
    std::size_t at = size++;
    for (; at > 0 &&
           rules[at - 1]->code->info->priority < rule.code->info->priority;
         --at)
      rules[at] = rules[at - 1];
    rules[at] = &rule;
  }

  mlir::MLIRContext *const context;
  Arena arena;
  const KeptAlive *kept = nullptr;
  bool patternPerRule = false;
  /// Binding reported no error.
  bool sound = true;
  /// In the order in which they are tried.
  const BoundRule **const rules;
  std::size_t size = 0;
  Roots roots;
};

} // namespace dagmatch::detail
