// One decision tree for the rules that share a root. A fork looks up the kind
// of one op near the root in a table, and a leaf tries the few rules that are
// still possible, in the order of their priority.
//
// It is built when the rules are bound, not at compile time: its keys are
// addresses in the context, and sets from different units, with some rules
// disabled, must become one tree.
#pragma once

#include "dagmatch/dispatch/fork.hpp"
#include "dagmatch/dispatch/roots.hpp"

namespace dagmatch::detail {

DAGMATCH_ON_DEMAND
class TreeBuilder {
public:
  /// Puts forks between each root and its rules.
  DAGMATCH_COLD static void build(mlir::MLIRContext *context, Arena &arena,
                                  Roots &roots) {
    for (Root *root = roots.other.next; root; root = root->next)
      if (root->rules->next)
        root->entry = TreeBuilder(context, arena).growUnder(*root);
  }

private:
  /// The most forks on the way to a leaf.
  static constexpr int maxForks = 7;
  /// The most cases that a tree holds for each that it starts with.
  static constexpr std::size_t maxGrowth = 32;

  using Cases = llvm::SmallVector<const Silhouette *, 0>;

  struct Branch {
    mlir::StringAttr name;
    const Dispatch *value = nullptr;
    Branch *next = nullptr;
  };

  TreeBuilder(mlir::MLIRContext *context, Arena &arena)
      : context(context), arena(arena) {}

  DAGMATCH_COLD const Dispatch *growUnder(const Root &root) {
    Silhouettes<>::List silhouettes;
    for (const Candidates *list = root.rules; list; list = list->next)
      silhouettes.append(Silhouettes<>::of(*list->rule));
    Cases all;
    for (const Silhouette &silhouette : silhouettes)
      all.push_back(&silhouette);
    const Cases cases = select(all, 0, root.name);
    return grow(cases, 1, cases.size() * maxGrowth);
  }

  /// A case that is silent on a path goes down every branch, so `budget` bounds
  /// how many cases may be handed down in all.
  DAGMATCH_COLD const Dispatch *grow(const Cases &cases, int depth,
                                     std::size_t budget) {
    const bool several =
        !cases.empty() && cases.front()->rule != cases.back()->rule;
    const Path path = several && depth <= maxForks ? bestPath(cases, depth) : 0;
    if (!path)
      return leafOf(cases);
    // The first has no name, and is for every other op.
    Branch other;
    addBranches(other, cases, path);
    std::size_t handedDown = 1;
    for (const Branch *branch = &other; branch; branch = branch->next)
      handedDown += select(cases, path, branch->name).size();
    if (handedDown > budget)
      return leafOf(cases);

    tested[depth] = path;
    for (Branch *branch = &other; branch; branch = branch->next) {
      const Cases rest = select(cases, path, branch->name);
      branch->value = grow(rest, depth + 1, rest.size() * budget / handedDown);
    }
    Fork *fork = arena.make<Fork>();
    fork->run = Fork::wayTo(path, tested[depth - 1]);
    fork->branches.build(arena, other.next, other.value);
    fork->otherwise = other.value;
    fork->path = path;
    return fork;
  }

  DAGMATCH_COLD const Dispatch *leafOf(const Cases &cases) {
    const Candidates *list = nullptr;
    for (std::size_t i = cases.size(); i-- > 0;)
      list = prepend(arena, *cases[i]->rule, list);
    return leafFor(list);
  }

  /// Of the untested paths one step beyond a tested one, that on which most
  /// cases have a demand. 0 if there is none.
  DAGMATCH_COLD Path bestPath(const Cases &cases, int depth) const {
    constexpr Path paths = 1 << 3 * maxPathSteps;
    bool isTested[paths] = {};
    for (int i = 0; i < depth; ++i)
      isTested[tested[i]] = true;
    unsigned demands[paths] = {};
    Path best = 0;
    for (const Silhouette *silhouette : cases)
      for (int i = 0; i < silhouette->size; ++i)
        if (const Path path = silhouette->paths[i];
            !isTested[path] && isTested[prefixOf(path)] &&
            ++demands[path] > demands[best])
          best = path;
    return best;
  }

  DAGMATCH_COLD void addBranches(Branch &first, const Cases &cases, Path path) {
    const auto add = [&](const char *text) {
      const auto name = mlir::StringAttr::get(context, text);
      Branch *branch = &first;
      while (branch->name != name && branch->next)
        branch = branch->next;
      if (branch->name != name)
        (branch->next = arena.make<Branch>())->name = name;
    };
    for (const Silhouette *silhouette : cases)
      if (const Syntax *op = silhouette->at(path))
        forEachName(*op, silhouette->rule->rows, add);
  }

  /// The cases that an op of this name at `path` leaves possible.
  DAGMATCH_COLD static Cases select(const Cases &cases, Path path,
                                    mlir::StringAttr name) {
    const Key key = name ? keyOf(name.data()) : 0;
    Cases selected;
    for (const Silhouette *silhouette : cases)
      if (const Syntax *op = silhouette->at(path);
          !op || (name && admits(*op, key, silhouette->rule->rows)))
        selected.push_back(silhouette);
    return selected;
  }

  mlir::MLIRContext *context;
  Arena &arena;
  /// The paths of the forks above, after the root's own.
  Path tested[maxForks + 1] = {};
};

} // namespace dagmatch::detail
