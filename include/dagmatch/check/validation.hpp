// What a `Validator` found.
#pragma once

#include "dagmatch/check/report.hpp"

#include <llvm/Support/FormatVariadic.h>

namespace dagmatch::check {

/// Whether one function, or one rewrite in it, keeps the meaning.
struct Verdict {
  /// The function, such as "@inner::@f", and its location as text.
  std::string function, location = {};
  /// Such as "pattern 'AddIAddConstant'" or "fold of arith.addi". Empty if
  /// two functions were compared.
  std::string step = {};
  /// `Proved`, `Unknown`, `Counterexample`, or `Invalid` for IR that does not
  /// verify.
  Outcome outcome = Outcome::Unknown;
  /// The counterexample, or why there is no proof.
  std::string detail = {};
  /// A short function that went wrong, before and after the step.
  std::string listing = {};

  bool isWrong() const { return outcome >= Outcome::Counterexample; }

  std::string str() const {
    const char *word = outcome == Outcome::Proved ? "proved"
                       : isWrong()                ? "wrong"
                                                  : "unknown";
    return (location.empty() ? "" : location + ": ") + word + ": " +
           (step.empty() ? "" : step + " in ") + function +
           (detail.empty() ? "" : ": " + detail) + '\n' + listing;
  }
};

/// It is true only if all of its verdicts are proved.
struct Validation {
  std::vector<Verdict> verdicts = {};

  std::size_t proved() const {
    return std::ranges::count(verdicts, Outcome::Proved, &Verdict::outcome);
  }
  std::size_t wrong() const {
    return std::ranges::count_if(verdicts, &Verdict::isWrong);
  }
  std::size_t unknown() const { return verdicts.size() - proved() - wrong(); }
  explicit operator bool() const { return proved() == verdicts.size(); }

  /// Such as "12 proved, 1 wrong, 0 unknown".
  std::string summary() const {
    return llvm::formatv("{0} proved, {1} wrong, {2} unknown", proved(),
                         wrong(), unknown());
  }

  /// Each verdict that is not proved, and then the summary.
  std::string str() const {
    std::string text;
    for (const Verdict &verdict : verdicts)
      if (verdict.outcome != Outcome::Proved)
        text += verdict.str();
    return text + summary() + '\n';
  }
};

/// Lets a test framework print a validation that failed.
inline std::ostream &operator<<(std::ostream &stream, const Validation &found) {
  return stream << found.str();
}

} // namespace dagmatch::check
