// The rule sets that ship, each in its binding.
#pragma once

#include "dagmatch/check/subject.hpp"

namespace dagmatch::test {

struct Pack {
  llvm::StringRef name;
  check::detail::Subject set;
};

/// In the order of docs/rules.md.
llvm::ArrayRef<Pack> shippedPacks();

inline const check::detail::Subject &shipped(llvm::StringRef name) {
  return llvm::find_if(shippedPacks(),
                       [&](const Pack &pack) { return pack.name == name; })
      ->set;
}

} // namespace dagmatch::test
