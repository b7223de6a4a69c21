// The packs of identities. tests/lit/ and the conformance suite run each
// rule.
#include "support/ir.hpp"

#include <dagmatch/rules/fold_arith.hpp>
#include <dagmatch/rules/simplify_hlo.hpp>

#include <llvm/ADT/StringSet.h>

using namespace dagmatch;

TEST_CASE("the simplifiers have only exact rules, whose names differ") {
  const auto check = [](const RuleLike auto &set) {
    llvm::StringSet<> names;
    set.forEach([&](const RuleLike auto &each) {
      CHECK_MESSAGE(each.isExact(), std::string(each.name()));
      names.insert(each.name());
    });
    CHECK(names.size() == set.size);
  };
  check(foldArith);
  check(simplifyArith);
  check(simplifyHlo);
}
