// One DRR pattern as a rule.
#pragma once

#include "result_patterns.hpp"
#include "source_pattern.hpp"

namespace dagmatch::drr {

struct Rule {
  const llvm::Record *def = nullptr;
  /// As DRR knows it, and as a variable.
  std::string name, variable;
  /// The name of the op at its root.
  std::string root;
  int benefit = 0;
  Code pattern, replacement;
  std::vector<Code> marks;
  std::vector<std::vector<Code>> guards;
  /// An earlier rule that leaves it nothing, or that is its mirror image.
  const Rule *shadow = nullptr, *twin = nullptr;

  Code code() const {
    Code whole = call("rule<" + quoted(name) + ">", {pattern, replacement});
    llvm::append_range(whole.arguments, marks);
    for (const std::vector<Code> &guard : guards)
      whole = whole.then("where", guard);
    return whole;
  }
};

class RuleWriter {
public:
  /// With `freesOrder`, ops that commute match in either order.
  RuleWriter(const llvm::Record &def, tblgen::RecordOperatorMap &ops,
             Declarations &declarations, bool freesOrder)
      : def(def), pattern(&def, &ops), scope(declarations, def),
        freesOrder(freesOrder) {
    TermReader reader(def, ops);
    reader.read(root, def.getValueAsDag("sourcePattern"));
    for (auto [terms, field] : {std::pair(&results, "resultPatterns"),
                                {&supplements, "supplementalPatterns"}}) {
      const llvm::ListInit &list = *def.getValueAsListInit(field);
      terms->resize(list.size());
      for (auto [term, init] : llvm::zip_equal(*terms, list))
        reader.read(term, init);
    }
  }

  Rule write() {
    SourcePattern source(scope, root, pattern);
    // It reports each name that is bound twice.
    tblgen::SymbolInfoMap symbols(def.getLoc());
    pattern.collectSourcePatternBoundSymbols(symbols);
    pattern.collectResultPatternBoundSymbols(symbols);
    for (const Term &result : llvm::concat<Term>(results, supplements))
      result.walk([&](const Term &term) { scope.reserve(term.name); });

    Rule rule;
    rule.def = &def;
    rule.name = def.getName();
    rule.root = root.op->getOperationName();
    rule.benefit = pattern.getBenefit();
    if (rule.benefit < 0 || rule.benefit >= UINT16_MAX)
      scope.fail("a benefit must be from 0 to 65,534");
    const std::vector<const Term *> located = locatedTerms();
    ResultPatterns replacement(scope, root, results, supplements);
    rule.replacement =
        replacement.write([&] { return locationOf(located); },
                          freesOrder || located.empty() ||
                              (located.size() == 1 && located[0]->op));
    rule.pattern = source.write([&](const Term &op) {
      return !freesOrder || (&op == &root && onlyReorders());
    });
    rule.guards = source.guards;
    if (rule.benefit != 1)
      rule.marks.push_back(
          word("priority<" + llvm::Twine(rule.benefit - 1) + ">"));
    if (replacement.builds && mayMoveEffects())
      rule.marks.push_back(word("movesEffects"));
    rule.variable = scope.declarations.names.fresh(
        camelCase(def.isAnonymous() ? description() : rule.name), "Rule");
    if (def.isAnonymous())
      rule.name = rule.variable;
    return rule;
  }

private:
  /// DRR fuses the root's location with those of the first of these. It lists
  /// the op behind each native call too, and does not count it.
  std::vector<const Term *> locatedTerms() const {
    std::vector<const Term *> listed;
    std::size_t ops = 0;
    const std::function<void(const Term &)> add = [&](const Term &term) {
      for (const Term &argument : term.arguments) {
        add(argument);
        // The two of an `either` follow all that is under them.
        if (argument.startsEither)
          continue;
        const Term *first = &argument - (argument.position > 0 &&
                                         (&argument - 1)->startsEither);
        for (; first <= &argument; ++first)
          if (first->op || first->isNative())
            listed.push_back(first);
      }
      ops += term.op && &term != &root;
    };
    add(root);
    listed.resize(ops);
    return listed;
  }

  Code locationOf(llvm::ArrayRef<const Term *> located) {
    std::vector<Code> sources = {word("rootOp")};
    for (const Term *term : located)
      sources.push_back(term->op && !hasOneResult(*term->op)
                            ? scope.opCapture(*term)
                            : scope.capture(*term, "mlir::Value"));
    return sources.size() == 1 ? sources[0] : call("b_Fused", sources);
  }

  /// DRR rebuilds at the root whatever the matched ops do.
  bool mayMoveEffects() const {
    const auto isPure = [](const tblgen::Trait &trait) {
      return trait.getDef().getName() == "NoMemoryEffect";
    };
    bool may = false;
    root.walk([&](const Term &term) {
      may |= term.op && &term != &root &&
             llvm::none_of(term.op->getTraits(), isPure);
    });
    return may;
  }

  /// Such a rule would undo itself if it matched in either order.
  bool onlyReorders() const {
    const auto isOperand = [&](const Term &use) {
      return use.slot >= Slot::Attribute ||
             (!use.isDag() &&
              llvm::any_of(root.arguments, [&](const Term &old) {
                return old.name == use.name;
              }));
    };
    return !results.empty() && results.back().op == root.op &&
           llvm::all_of(results.back().arguments, isOperand);
  }

  /// For a pattern that has no name.
  std::string description() const {
    const auto nameOf = [](const Term &term) {
      llvm::StringRef name = term.op->getCppClassName();
      name.consume_back("Op");
      return name.str();
    };
    std::string matched = nameOf(root);
    if (const auto inner =
            llvm::find_if(root.arguments, std::mem_fn(&Term::op));
        inner != root.arguments.end())
      matched += " of " + nameOf(*inner);
    return results.empty()     ? "erase " + matched
           : results.back().op ? matched + " to " + nameOf(results.back())
                               : "fold " + matched;
  }

  const llvm::Record &def;
  tblgen::Pattern pattern;
  Scope scope;
  bool freesOrder;
  Term root;
  std::vector<Term> results, supplements;
};

} // namespace dagmatch::drr
