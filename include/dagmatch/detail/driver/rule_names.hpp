// The names of some rules, for a diagnostic.
#pragma once

#include "dagmatch/detail/support/ir.hpp"

#include "llvm/ADT/SmallVector.h"

#include <string>

namespace dagmatch::detail {

class RuleNames {
public:
  /// `name` is a rule's own string, which lives as long as the program.
  void add(const char *name) {
    if (!contains(name))
      names.push_back(name);
  }
  bool contains(const char *name) const { return isListed(names, name); }

  /// As in `'up', 'down'`.
  DAGMATCH_COLD std::string list() const {
    std::string text;
    for (const char *name : names)
      text.append(text.empty() ? "'" : ", '").append(name).append("'");
    return text;
  }

private:
  llvm::SmallVector<const char *, 0> names;
};

} // namespace dagmatch::detail
