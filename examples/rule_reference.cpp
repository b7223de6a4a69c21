// Prints docs/rules.md. A rule is a value, so its documentation can be read off
// it, with no context and none of its matching code compiled.
#include <dagmatch/rule/print.hpp>
#include <dagmatch/rules/fold_casts.hpp>
#include <dagmatch/rules/hlo_to_tf.hpp>
#include <dagmatch/rules/raise_arith_idioms.hpp>
#include <dagmatch/rules/tf_executor.hpp>
#include <dagmatch/rules/tf_while.hpp>

using namespace dagmatch;
using llvm::outs;

static void printRow(llvm::StringRef name, llvm::StringRef pattern,
                     llvm::StringRef replacement, bool isExact) {
  outs() << "| " << name << " | `" << pattern << "` | `" << replacement
         << "` | " << (isExact ? "yes" : "**no**") << " |\n";
}

static void printSet(llvm::StringRef name, llvm::StringRef header,
                     const RuleLike auto &set) {
  outs() << "\n## `" << name << "`\n\nIn `dagmatch/rules/" << header
         << "`.\n\n| Rule | Pattern | Replacement | Exact |\n"
            "|---|---|---|---|\n";
  set.forEach([](const auto &rule) {
    printRow(rule.name(), toText(rule.pattern()), toText(rule.replacement()),
             rule.isExact());
  });
}

int main() {
  outs() << R"(# Rule reference

Generated from the rules by `build/bin/example-rule_reference > docs/rules.md`.

Of the rules that match an op, the first fires. `%0 = ...;` names a part that a
pattern uses twice, `where` is a guard, and `b_Call` and `b_Compute` are C++
functions. [HLO to TensorFlow](hlo-to-tf.md#inexact-rules) says how its inexact
rules differ.
)";
  printSet("raiseHloIdioms", "hlo_to_tf.hpp", raiseHloIdioms);
  printSet("mapHloToTf", "hlo_to_tf.hpp", mapHloToTf);
  printSet("raiseArithIdioms", "raise_arith_idioms.hpp", raiseArithIdioms);
  printSet("foldCasts", "fold_casts.hpp", foldCasts);
  printSet("tfExecutorToFunctional", "tf_executor.hpp", tfExecutorToFunctional);
  printSet("pruneTflWhile", "tf_while.hpp", pruneTflWhile);
}
