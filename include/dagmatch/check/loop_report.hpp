// What the search for rules that never stop found.
#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <ostream>
#include <string>
#include <vector>

namespace dagmatch::check {

/// Rules that did not stop, and the IR at each step.
struct Loop {
  /// The rules that take part, in the order in which they first fire.
  std::vector<std::string> rules;
  /// The IR came back to what it was. Otherwise it was still changing when the
  /// search gave up.
  bool repeats = false;
  /// The IR at each step of one turn.
  std::string listing;
};

/// What `checkTermination` found. It passes if there is no loop, and each rule
/// fired.
struct LoopReport {
  std::vector<Loop> loops;
  /// The rules that fired on no program, and of which nothing is known.
  std::vector<std::string> untried;
  /// How many programs the set was applied to.
  std::size_t programs = 0;

  bool passed() const { return loops.empty() && untried.empty(); }
  explicit operator bool() const { return passed(); }

  std::string str() const {
    std::string text =
        loops.empty()
            ? "the rules stop on " + std::to_string(programs) + " programs\n"
            : "";
    for (const Loop &loop : loops)
      text += "'" + llvm::join(loop.rules, "', '") + "' " +
              (loop.repeats ? "can fire in a cycle\n" : "can go on firing\n") +
              loop.listing;
    if (!untried.empty())
      text += "'" + llvm::join(untried, "', '") + "' never fired\n";
    return text;
  }
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &stream,
                                     const LoopReport &report) {
  return stream << report.str();
}

/// Lets a test framework print the report of a failed check.
inline std::ostream &operator<<(std::ostream &stream,
                                const LoopReport &report) {
  return stream << report.str();
}

} // namespace dagmatch::check
