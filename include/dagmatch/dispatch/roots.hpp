// The top of the decision tree: the rules that each op name may be the root of.
#pragma once

#include "dagmatch/dispatch/bound_rule.hpp"
#include "dagmatch/support/name_table.hpp"

namespace dagmatch::detail {

/// Calls `add` with each name that an op which matches `op` may have.
void forEachName(const Syntax &op, Rows rows, const auto &add) {
  if (!(op.flags & ByMeaning))
    return add(op.info->text);
  for (const Row &row : rows)
    if (spells(row, op))
      add(row.op);
}

/// The rules for the ops of one name.
struct Root {
  /// Null stands for every name that has no `Root` of its own.
  mlir::StringAttr name;
  const Candidates *rules = nullptr;
  /// Tries them.
  const Dispatch *entry = nullptr;
  const Root *value = this;
  Root *next = nullptr;
};

class Roots : public Dispatch {
public:
  Roots(mlir::MLIRContext *context, Arena &arena)
      : Dispatch{enter}, context(context), arena(arena) {}

  /// `rules` are in the order in which they are to be tried.
  DAGMATCH_COLD void build(const BoundRule *const *rules, std::size_t count) {
    while (count-- > 0) {
      const BoundRule &rule = *rules[count];
      if (!addUnderNames(rule, *rule.code->info->pattern))
        for (Root *root = &other; root; root = root->next)
          root->rules = prepend(arena, rule, root->rules);
    }
    for (Root *root = &other; root; root = root->next)
      root->entry = leafFor(root->rules);
    table.build(arena, other.next, &other);
  }

  DAGMATCH_INLINE const Root &of(mlir::Operation *op) const {
    const mlir::StringAttr name = op->getName().getIdentifier();
    const Root &root = table[name];
    return root.name == name ? root : other;
  }

  /// The head of the list of all.
  Root other;

private:
  static mlir::LogicalResult enter(const Dispatch &self, mlir::Operation *op,
                                   Driver driver, mlir::Operation *) {
    return (*static_cast<const Roots &>(self).of(op).entry)(op, driver, op);
  }

  /// False if `node` may match an op of any name.
  DAGMATCH_COLD bool addUnderNames(const BoundRule &rule, const Syntax &node) {
    if (node.kind == Kind::Op) {
      forEachName(node, rule.rows, [&](const char *name) { add(rule, name); });
      return true;
    }
    if (node.kind == Kind::Elementwise || node.kind == Kind::Regroup)
      return addUnderNames(rule, node[0]);
    // One conjunct decides, and so does one alternative that takes any op.
    const bool decisive = node.kind == Kind::AllOf;
    if (!decisive && node.kind != Kind::AnyOf)
      return false;
    for (int i = 0; i < node.arity; ++i)
      if (addUnderNames(rule, node[i]) == decisive)
        return decisive;
    return !decisive;
  }

  DAGMATCH_COLD void add(const BoundRule &rule, const char *text) {
    const auto name = mlir::StringAttr::get(context, text);
    Root *root = &other;
    while (root->name != name && root->next)
      root = root->next;
    if (root->name != name) {
      root = root->next = arena.make<Root>();
      root->name = name;
      root->rules = other.rules;
    }
    root->rules = prepend(arena, rule, root->rules);
  }

  mlir::MLIRContext *context;
  Arena &arena;
  NameTable<Root> table;
};

} // namespace dagmatch::detail
