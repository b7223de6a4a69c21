// The top of the decision tree: the rules that each op name may be the root of.
#pragma once

#include "dagmatch/detail/dispatch/bound_rule.hpp"
#include "dagmatch/detail/support/name_table.hpp"

namespace dagmatch::detail {

/// Calls `add` with each name that an op which matches `op` may have.
DAGMATCH_COLD void forEachName(const Syntax &op, Rows rows, const auto &add) {
  if (!(op.flags & ByMeaning))
    return add(op.info->text);
  for (const Row &row : rows)
    if (spells(row, op))
      add(row.op);
}

/// Calls `add` with each name that a root which matches `node` may have. False
/// if it may have any name.
DAGMATCH_COLD bool forEachRootName(const Syntax &node, Rows rows,
                                   const auto &add) {
  if (node.kind == Kind::Op) {
    forEachName(node, rows, add);
    return true;
  }
  if (node.info->meanings[0]) {
    for (const Row &row : rows)
      if (isListed(node.info->meanings, row.meaningKey))
        add(row.op);
    return true;
  }
  if (node.kind == Kind::Elementwise || node.kind == Kind::Regroup ||
      node.kind == Kind::Exclusive)
    return forEachRootName(node[0], rows, add);
  // One conjunct decides, and so does one alternative that takes any op.
  const bool decisive = node.kind == Kind::AllOf;
  if (!decisive && node.kind != Kind::AnyOf)
    return false;
  for (int i = 0; i < node.arity; ++i)
    if (forEachRootName(node[i], rows, add) == decisive)
      return decisive;
  return !decisive;
}

/// The rules for the ops of one name.
struct Root {
  const Candidates *rules = nullptr;
  /// Tries them.
  const Dispatch *entry = nullptr;
};

struct Roots : Dispatch {
  Roots() : Dispatch{enter} {}

  /// `rules` are in the order in which they are to be tried.
  DAGMATCH_COLD void build(mlir::MLIRContext *context, Arena &arena,
                           llvm::ArrayRef<const BoundRule *> rules) {
    for (const BoundRule *rule : llvm::reverse(rules)) {
      const auto addTo = [&](Root &root) {
        root.rules = prepend(arena, *rule, root.rules);
      };
      if (!forEachRootName(
              *rule->code->info->pattern, rule->rows, [&](const char *name) {
                addTo(table.add(mlir::StringAttr::get(context, name)));
              }))
        for (auto &entry : table.entries())
          addTo(entry.value);
    }
    for (auto &entry : table.entries())
      entry.value.entry = leafFor(entry.value.rules);
  }

  DAGMATCH_INLINE const Root &of(mlir::Operation *op) const {
    return table[op->getName().getIdentifier()];
  }

  /// Its fallback has the rules for an op of any name.
  NameTable<Root> table;

private:
  static mlir::LogicalResult enter(const Dispatch &self, mlir::Operation *op,
                                   Driver driver, mlir::Operation *) {
    return (*static_cast<const Roots &>(self).of(op).entry)(op, driver, op);
  }
};

} // namespace dagmatch::detail
