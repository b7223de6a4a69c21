// The packs of identities. tests/lit/ and the conformance suite run each
// rule.
#include "support/ir.hpp"

#include <dagmatch/rules/fold_arith.hpp>
#include <dagmatch/rules/simplify_hlo.hpp>

using namespace dagmatch;

TEST_CASE("the simplifiers are sets of exact rules") {
  std::vector<llvm::StringRef> names;
  const auto note = [&](const RuleLike auto &each) {
    if (each.isExact())
      names.push_back(each.name());
  };
  foldArith.forEach(note);
  simplifyArith.forEach(note);
  simplifyHlo.forEach(note);
  CHECK(llvm::is_contained(names, "add-add"));
  CHECK(llvm::is_contained(names, "truncate-twice"));
  CHECK(llvm::is_contained(names, "transpose-twice"));
}
