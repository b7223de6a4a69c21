// One decision tree for the rules that share a root. A fork looks up the kind
// of one op near the root in a table. Below the forks, a sieve looks up
// constants, enums and types. A leaf tries the few rules that are still
// possible, in the order of their priority.
//
// It is built when the rules are bound, not at compile time: its keys are
// addresses in the context, and sets from different units, with some rules
// disabled, must become one tree.
#pragma once

#include "dagmatch/detail/dispatch/fork.hpp"
#include "dagmatch/detail/dispatch/roots.hpp"

namespace dagmatch::detail {

class TreeBuilder {
public:
  /// Puts forks between each root and its rules.
  DAGMATCH_COLD static void build(mlir::MLIRContext *context, Arena &arena,
                                  Roots &roots) {
    for (auto &[name, root] : roots.table.entries())
      if (name && root.rules->next)
        root.entry = TreeBuilder(context, arena).growUnder(name, root.rules);
  }

private:
  /// The most forks on the way to a leaf.
  static constexpr int maxForks = 7;
  /// The most cases that a tree holds for each that it starts with.
  static constexpr std::size_t maxGrowth = 32;
  /// Fewer rules than this are quicker tried than sifted.
  static constexpr int minSifted = 3;

  TreeBuilder(mlir::MLIRContext *context, Arena &arena)
      : context(context), arena(arena) {}

  DAGMATCH_COLD const Dispatch *growUnder(mlir::StringAttr name,
                                          const Candidates *rules) {
    CaseLister::List listed;
    for (; rules; rules = rules->next)
      listed.append(CaseLister::casesOf(*rules->rule));
    Cases all;
    for (const Case &each : listed)
      all.push_back(&each);
    const Cases cases = select(all, 0, name);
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
    Fork &fork = arena.make<Fork>();
    for (const Case *each : cases)
      if (const Syntax *op = each->opAt(path))
        forEachName(*op, each->rule->rows, [&](const char *name) {
          fork.branches.add(mlir::StringAttr::get(context, name));
        });
    llvm::SmallVector<Cases, 0> shares;
    std::size_t handedDown = 1;
    for (const auto &branch : fork.branches.entries())
      handedDown +=
          shares.emplace_back(select(cases, path, branch.name)).size();
    if (handedDown > budget)
      return leafOf(cases);

    tested[depth] = path;
    for (std::size_t i = 0; i < shares.size(); ++i)
      fork.branches.entries()[i].value =
          grow(shares[i], depth + 1, shares[i].size() * budget / handedDown);
    fork.run = Fork::wayTo(path, tested[depth - 1]);
    fork.path = path;
    fork.branches.freeze();
    return &fork;
  }

  DAGMATCH_COLD const Dispatch *leafOf(const Cases &cases) {
    const Candidates *list = nullptr;
    int rules = 0;
    decltype(RuleCode::makeSieve) makeSieve = nullptr;
    for (const Case *each : llvm::reverse(cases)) {
      rules += !list || list->rule != each->rule;
      list = prepend(arena, *each->rule, list);
      makeSieve = makeSieve ? makeSieve : each->rule->code->makeSieve;
    }
    const Dispatch *sieve = makeSieve && rules >= minSifted
                                ? makeSieve(context, arena, cases)
                                : nullptr;
    return sieve ? sieve : leafFor(list);
  }

  /// Of the untested paths one step beyond a tested one, that at which most
  /// cases demand an op. 0 if there is none.
  DAGMATCH_COLD Path bestPath(const Cases &cases, int depth) const {
    constexpr Path paths = 1 << 3 * maxPathSteps;
    bool isTested[paths] = {};
    for (int i = 0; i < depth; ++i)
      isTested[tested[i]] = true;
    unsigned counts[paths] = {};
    Path best = 0;
    for (const Case *each : cases)
      for (const Demand &demand : each->demands())
        if (demand.aspect == Aspect::OpName && !isTested[demand.path] &&
            isTested[prefixOf(demand.path)] &&
            ++counts[demand.path] > counts[best])
          best = demand.path;
    return best;
  }

  /// The cases that an op of this name at `path` leaves possible.
  DAGMATCH_COLD static Cases select(const Cases &cases, Path path,
                                    mlir::StringAttr name) {
    const Key key = name ? keyOf(name.data()) : 0;
    Cases selected;
    for (const Case *each : cases)
      if (const Syntax *op = each->opAt(path);
          !op || (name && admits(*op, key, each->rule->rows)))
        selected.push_back(each);
    return selected;
  }

  mlir::MLIRContext *context;
  Arena &arena;
  /// The paths of the forks above, after the root's own.
  Path tested[maxForks + 1] = {};
};

} // namespace dagmatch::detail
