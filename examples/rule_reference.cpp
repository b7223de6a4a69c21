// Prints docs/rules.md. A rule is a value, so its documentation can be read off
// it, with no context and none of its matching code compiled.
#include <dagmatch/rule/print.hpp>
#include <dagmatch/rules/fold_arith.hpp>
#include <dagmatch/rules/fold_casts.hpp>
#include <dagmatch/rules/hlo_models_to_tf.hpp>
#include <dagmatch/rules/plain_floors.hpp>
#include <dagmatch/rules/raise_arith_idioms.hpp>
#include <dagmatch/rules/raise_ml_idioms.hpp>
#include <dagmatch/rules/simplify_by_facts.hpp>
#include <dagmatch/rules/simplify_hlo.hpp>
#include <dagmatch/rules/tf_executor.hpp>
#include <dagmatch/rules/tf_islands.hpp>
#include <dagmatch/rules/tf_while.hpp>

#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>

using namespace dagmatch;
using llvm::outs, llvm::StringRef;

/// What `./dev prove --record` found. A line has a set, a rule, and a
/// `type=status` for each type on which that fired.
static StringRef results;

/// The types of each status, as in "proved: i8, i16; sampled: i32".
static std::string evidenceFor(StringRef set, StringRef rule) {
  llvm::SmallVector<StringRef> entries;
  const std::string start = (set + " " + rule + " ").str();
  llvm::SplitString(results.split(start).second.split('\n').first, entries);
  llvm::MapVector<StringRef, std::vector<StringRef>> types;
  for (StringRef entry : entries)
    types[entry.split('=').second].push_back(entry.split('=').first);
  std::vector<std::string> groups;
  for (const auto &[status, list] : types)
    groups.push_back(
        llvm::join(llvm::to_vector(llvm::split(status, '-')), " ") + ": " +
        llvm::join(list, ", "));
  return groups.empty() ? "tests only" : llvm::join(groups, "; ");
}

static void printRow(StringRef set, StringRef name, StringRef pattern,
                     StringRef replacement, bool isExact) {
  // A bar would end the cell, also inside backticks.
  const auto cell = [](StringRef text) {
    return llvm::join(llvm::to_vector(llvm::split(text, '|')), "\\|");
  };
  outs() << "| " << name << " | `" << cell(pattern) << "` | `"
         << cell(replacement) << "` | " << (isExact ? "yes" : "**no**") << " | "
         << evidenceFor(set, name) << " |\n";
}

static void printSet(StringRef name, StringRef header,
                     const RuleLike auto &set) {
  outs() << "\n## `" << name << "`\n\nIn `dagmatch/rules/" << header
         << "`.\n\n| Rule | Pattern | Replacement | Exact | Evidence |\n"
            "|---|---|---|---|---|\n";
  set.forEach([&](const auto &rule) {
    printRow(name, rule.name(), toText(rule.pattern()),
             toText(rule.replacement()), rule.isExact());
  });
}

int main(int argc, char **argv) {
  const char *path = argc > 1 ? argv[1] : "tests/prove/results.txt";
  const auto file = llvm::MemoryBuffer::getFile(path);
  if (!file) {
    llvm::errs() << path << ": " << file.getError().message() << "\n";
    return 1;
  }
  results = (*file)->getBuffer();

  outs() << R"(# Rule reference

Generated from the rules by `build/bin/example-rule_reference > docs/rules.md`.

Of the rules that match an op, the first fires. `%0 = ...;` names a part that a
pattern uses twice, `where` is a guard, and `b_Call` and `b_Compute` are C++
functions. [HLO to TensorFlow](hlo-to-tf.md#inexact-rules) says how its inexact
rules differ.

The evidence is what `./dev prove --record` found. A rule is
[proved](proofs.md#reading-a-report), or proved as tried, or else
[checked](checking.md#reading-a-report): exhaustive, sampled, or inexact as
marked. An inexact rule is proved to keep to its bound. "Tests only" means that
the checker has no instance of its pattern, or no semantics for its ops.
)";
  printSet("raiseHloIdioms", "hlo_to_tf.hpp", raiseHloIdioms);
  printSet("mapHloToTf", "hlo_to_tf.hpp", mapHloToTf);
  printSet("mapHloFunctions", "hlo_to_tf/function_rules.hpp", mapHloFunctions);
  printSet("mapHloConvolutions", "hlo_to_tf/convolution_rules.hpp",
           mapHloConvolutions);
  printSet("mapHloWindows", "hlo_to_tf/window_rules.hpp", mapHloWindows);
  printSet("mapHloIndexing", "hlo_to_tf/indexing_rules.hpp", mapHloIndexing);
  printSet("mapHloOrdering", "hlo_to_tf/ordering_rules.hpp", mapHloOrdering);
  printSet("mapHloControlFlow", "hlo_to_tf/control_flow_rules.hpp",
           mapHloControlFlow);
  printSet("mapHloDynamicShapes", "hlo_to_tf/dynamic_shape_rules.hpp",
           mapHloDynamicShapes);
  printSet("dropHloBroadcasts", "hlo_to_tf/lean_rules.hpp", dropHloBroadcasts);
  printSet("raiseArithIdioms", "raise_arith_idioms.hpp", raiseArithIdioms);
  printSet("plainFloors", "plain_floors.hpp", plainFloors);
  printSet("simplifyByFacts", "simplify_by_facts.hpp", simplifyByFacts);
  printSet("simplifyArith", "simplify_arith.hpp", simplifyArith);
  printSet("foldArith", "fold_arith.hpp", foldArith);
  printSet("simplifyHlo", "simplify_hlo.hpp", simplifyHlo);
  printSet("foldCasts", "fold_casts.hpp", foldCasts);
  printSet("tfExecutorToFunctional", "tf_executor.hpp", tfExecutorToFunctional);
  printSet("pruneTflWhile", "tf_while.hpp", pruneTflWhile);
  mlir::SymbolTableCollection tables;
  printSet("legalizeTfWhile", "tf_while.hpp", legalizeTfWhile(tables));
  printSet("callHloDecompositions", "hlo_to_tf/composite_rules.hpp",
           callHloDecompositions(tables));
  printSet("breakUpTfIslands", "tf_islands.hpp", breakUpTfIslands);
  printSet("tfParallelExecuteToIslands", "tf_islands.hpp",
           tfParallelExecuteToIslands);
  printSet("tfReplicateToIslands", "tf_islands.hpp", tfReplicateToIslands);
  // Written out, each of these patterns would fill a page.
  outs() << "\n## `raiseMlIdioms`\n\nIn `dagmatch/rules/raise_ml_idioms.hpp`. "
            "[Its page](ml-idioms.md) describes the patterns. The rules "
            "are:\n\n";
  Outliner outliner;
  using namespace packs::composites;
  rules(softmaxes(outliner), norms(outliner), activations(outliner))
      .forEach([](const auto &rule) { outs() << "- " << rule.name() << '\n'; });
}
