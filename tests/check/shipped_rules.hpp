// The rule sets that ship, each in its binding.
#pragma once

#include "dagmatch/detail/check/build/checked_rule.hpp"

namespace dagmatch::test {

/// A set, and what its proofs and its search for loops need to know of it.
struct Pack {
  llvm::StringRef name;
  check::detail::Subject set;
  /// The types to prove it on, besides signless integers and floats.
  std::vector<llvm::StringRef> moreTypes = {};
  /// How many forms of a rule to prove, in CI or in a full run. Null for all.
  unsigned (*forms)(const detail::RuleInfo &, bool isQuick) = nullptr;
  /// Files under tests/lit, with the ops of which no instance can be built.
  std::vector<const char *> examples = {};
  /// Even so, the search for loops leaves some rules untried.
  bool hasUntriedRules = false;
};

/// First those of docs/rules.md, in its order.
llvm::ArrayRef<Pack> shippedPacks();

inline const check::detail::Subject &shipped(llvm::StringRef name) {
  return llvm::find_if(shippedPacks(),
                       [&](const Pack &pack) { return pack.name == name; })
      ->set;
}

} // namespace dagmatch::test
