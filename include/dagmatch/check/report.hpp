// What the rule checker found, and how sure that is.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/raw_ostream.h>

#include <cstdint>
#include <optional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

namespace dagmatch::check {

/// In rising order: of two findings for one type, the later one stands.
enum class Outcome : std::uint8_t {
  NeverFired,
  /// By a solver, for all that the pattern matches, within the stated bounds.
  Proved,
  /// By a solver, but only for some of what the pattern matches. That is no
  /// proof of the rule.
  ProvedAsTried,
  Exhaustive,
  Sampled,
  /// A solver neither proved it nor found a counterexample.
  Unknown,
  CannotCheck,
  Counterexample,
  /// The replacement is not valid IR, or an inexact one is less defined.
  Invalid
};

/// The outcome for one rule on one element type.
struct Finding {
  std::string type = {};
  Outcome outcome = Outcome::NeverFired;
  /// The programs that the rule rewrote.
  std::uint64_t programs = 0;
  /// The inputs compared, leaving out those on which a program was undefined.
  std::uint64_t inputs = 0;
  /// The counterexample, the bounds of a proof, or why there is neither.
  std::string detail = {};
  /// The IR that went wrong, before and after.
  std::string listing = {};
  /// The worst error of an inexact rule, in units in the last place.
  std::uint64_t error = 0;

  /// The error between a number and a NaN, an infinity or poison.
  static constexpr std::uint64_t unbounded = UINT64_MAX;

  // Not API.
  bool isOfEveryWidth = false;

  void merge(const Finding &other) {
    programs += other.programs;
    inputs += other.inputs;
    if (std::pair(other.outcome, other.error) > std::pair(outcome, error)) {
      outcome = other.outcome;
      detail = other.detail;
      listing = other.listing;
      error = other.error;
    }
  }
};

/// The outcome for one rule.
struct Report {
  std::string rule;
  bool isInexact = false;
  std::vector<Finding> findings = {};
  /// The children of all `m_AnyOf`, and those in which the rule fired.
  std::size_t alternatives = 0, alternativesFired = 0;
  /// The error that `withinUlps` allows.
  std::optional<std::uint64_t> bound = {};
  /// A guard or the replacement has a lambda, and this is a report of proofs.
  bool hasOpaqueLambda = false;

  /// The text of the first alternative in which it did not fire.
  std::string untriedAlternative = {};

  bool has(Outcome outcome) const {
    return llvm::is_contained(
        llvm::map_range(findings, [](const Finding &f) { return f.outcome; }),
        outcome);
  }

  /// An exact rule must fire and have no counterexample. An inexact rule must
  /// have one, or its mark hides nothing, and none past its bound; or else be
  /// proved to keep to that bound. Neither may be beyond checking, proved only
  /// in part, or have an alternative that never fired.
  bool passed() const { return problem().empty(); }
  explicit operator bool() const { return passed(); }

  std::string str() const {
    std::string text = "rule '" + rule + "' ";
    text += passed() ? success() : problem().str();
    if (alternatives > 0 && !has(Outcome::Counterexample))
      text += ", in " + std::to_string(alternativesFired) + " of " +
              std::to_string(alternatives) + " alternatives";
    text += hasOpaqueLambda ? "; its lambdas are opaque\n" : "\n";
    if (problem() == untried)
      text += "  never fired: " + untriedAlternative + '\n';
    bool listed = passed();
    for (const Finding &finding : lines()) {
      text += "  " + finding.type + ": " + describe(finding) + '\n';
      if (!finding.listing.empty() && !std::exchange(listed, true))
        text += finding.listing;
    }
    return text;
  }

private:
  static constexpr llvm::StringLiteral untried = "fired only in part";

  /// The findings, with one for each run of widths that agree.
  std::vector<Finding> lines() const {
    std::vector<Finding> merged;
    for (const Finding &next : findings) {
      Finding *run = merged.empty() ? nullptr : &merged.back();
      if (!run || !run->isOfEveryWidth || !next.isOfEveryWidth ||
          run->outcome != next.outcome) {
        merged.push_back(next);
        continue;
      }
      const std::size_t dots = run->type.find("..");
      // A counterexample is that of the first width.
      if (dots == std::string::npos && run->outcome >= Outcome::Counterexample)
        run->detail = "on " + run->type + ", " + run->detail;
      run->type = run->type.substr(0, dots) + ".." + next.type;
      run->detail = run->detail.empty() ? next.detail : run->detail;
      run->programs += next.programs;
      run->inputs += next.inputs;
      run->error = std::max(run->error, next.error);
    }
    return merged;
  }

  std::string success() const {
    const std::string within =
        bound ? " within " + std::to_string(*bound) + " ULP" : "";
    if (has(Outcome::Proved))
      return "is proved" + within;
    return isInexact ? "is inexact" + within + ", as marked" : "passed";
  }

  llvm::StringRef problem() const {
    if (has(Outcome::Invalid) || (has(Outcome::Counterexample) && !isInexact))
      return "is wrong";
    if (bound && llvm::any_of(findings, [&](const Finding &f) {
          return f.error > *bound;
        }))
      return "exceeds its bound";
    if (has(Outcome::CannotCheck))
      return "could not be checked";
    if (has(Outcome::Unknown) || has(Outcome::ProvedAsTried))
      return "is not proved";
    if (llvm::all_of(findings, [](const Finding &f) {
          return f.outcome == Outcome::NeverFired;
        }))
      return "never fired";
    if (alternativesFired < alternatives)
      return untried;
    return isInexact && !has(Outcome::Counterexample) && !has(Outcome::Proved)
               ? "is marked inexact, but has no counterexample"
               : "";
  }

  std::string describe(const Finding &finding) const {
    const std::string programs =
        std::to_string(finding.programs) +
        (finding.programs == 1 ? " program" : " programs");
    const std::string counts =
        std::to_string(finding.inputs) + " inputs of " + programs;
    const std::string error = finding.error == Finding::unbounded
                                  ? "unbounded"
                                  : std::to_string(finding.error) + " ULP";
    switch (finding.outcome) {
    case Outcome::NeverFired:
      return "never fired" +
             (finding.detail.empty() ? "" : ": " + finding.detail);
    case Outcome::Proved:
      return "proved, " + programs +
             (finding.detail.empty() ? "" : ", for " + finding.detail);
    case Outcome::ProvedAsTried:
      return "proved for " + programs + ", not for all: " + finding.detail;
    case Outcome::Unknown:
      return "unknown: " + finding.detail;
    case Outcome::Exhaustive:
      return "checked exhaustively, " + counts;
    case Outcome::Sampled:
      return "sampled, " + counts;
    case Outcome::CannotCheck:
      return "cannot check: " + finding.detail;
    case Outcome::Counterexample:
      return "counterexample: " + finding.detail +
             (isInexact ? "; the worst error found is " + error : "");
    case Outcome::Invalid:
      return finding.detail;
    }
    llvm_unreachable("unknown outcome");
  }
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &stream,
                                     const Report &report) {
  return stream << report.str();
}

/// Lets a test framework print the report of a failed check.
inline std::ostream &operator<<(std::ostream &stream, const Report &report) {
  return stream << report.str();
}

} // namespace dagmatch::check
