// Proves every elementwise rule that ships, and checks what cannot be proved.
#pragma once

#include "session.hpp"

#include <llvm/Support/LineIterator.h>

namespace dagmatch::test {

class RuleProofs {
public:
  /// `path` has a line for each rule: its set, its name, and `type=status` for
  /// each type on which it fires.
  RuleProofs(Session &session, std::string path)
      : session(session), path(std::move(path)) {
    if (const auto file = llvm::MemoryBuffer::getFile(this->path))
      for (llvm::line_iterator line(**file); !line.is_at_end(); ++line) {
        const auto [set, rest] = line->split(' ');
        recorded[set.str() + ' ' + rest.split(' ').first.str()] = *line;
      }
  }

  bool run(bool records) {
    std::vector<std::string> lines;
    for (const Pack &pack : shippedPacks())
      for (const RuleInfo *rule : pack.set.rules) {
        const std::string key = pack.name.str() + ' ' + rule->name;
        std::string &line = recorded.try_emplace(key, key).first->second;
        if (session.wants(key)) {
          line = key + examine(pack, *rule, line);
          if (!session.isQuick)
            (outs() << line << '\n').flush();
        }
        lines.push_back(line);
      }
    isSound &= integers.print("integer", 95);
    isSound &= floats.print("float", 90);
    if (records && isSound) {
      std::error_code error;
      llvm::raw_fd_ostream(path, error) << llvm::join(lines, "\n") << '\n';
      isSound = !error;
    }
    return isSound;
  }

private:
  /// Pairs of a rule and a type on which it fires.
  struct Tally {
    unsigned proved = 0, asTried = 0, pairs = 0;
    bool hasFloor = true;

    void add(Outcome outcome) {
      ++pairs;
      proved += outcome == Outcome::Proved;
      asTried += outcome == Outcome::ProvedAsTried;
    }

    bool print(llvm::StringRef kind, unsigned percent) const {
      outs() << llvm::formatv("{0} pairs: {1} in all, {2} proved, {3} proved "
                              "as tried, {4} not proved\n",
                              kind, pairs, proved, asTried,
                              pairs - proved - asTried);
      return !hasFloor || 100 * proved >= percent * pairs;
    }
  };

  static llvm::StringRef wordFor(Outcome outcome) {
    switch (outcome) {
    case Outcome::Proved:
      return "proved";
    case Outcome::ProvedAsTried:
      return "proved-as-tried";
    case Outcome::Exhaustive:
      return "exhaustive";
    case Outcome::Sampled:
      return "sampled";
    case Outcome::Counterexample:
      return "inexact";
    default:
      return "";
    }
  }

  static bool wasProved(llvm::StringRef line, llvm::StringRef type) {
    return (line + " ").str().find((" " + type + "=proved ").str()) !=
           std::string::npos;
  }

  std::string examine(const Pack &pack, const RuleInfo &rule,
                      llvm::StringRef before) {
    Prover &prover = session.prover;
    if (!isElementwise(pack, rule, prover.semantics))
      return session.isQuick ? ""
                             : statusOf(prover.checkOne(pack.set, rule,
                                                        {"i8", "ui32", "f32"}));
    std::vector<llvm::StringRef> types = {"i1",  "i8",  "i16",  "i32",
                                          "i64", "f16", "bf16", "f32"};
    types.insert(llvm::find(types, "f16"), pack.moreTypes.begin(),
                 pack.moreTypes.end());
    // A cast needs a type to go to, also where that is not itself under proof.
    const std::vector<llvm::StringRef> targets = types;
    // CI does not wait for a proof that falls short.
    if (session.isQuick)
      llvm::erase_if(types, [&](llvm::StringRef type) {
        return !llvm::is_contained({"i1", "i32", "ui32", "f16"}, type) ||
               !wasProved(before, type);
      });
    integers.hasFloor = floats.hasFloor =
        session.only.empty() && !session.isQuick;

    const llvm::SaveAndRestore attempts(
        prover.effort.attempts, pack.forms ? pack.forms(rule, session.isQuick)
                                           : prover.effort.attempts);
    const Report report = prover.proveOne(pack.set, rule, types, targets);
    std::string status;
    for (const Finding &finding : report.findings) {
      const bool isProved = finding.outcome == Outcome::Proved ||
                            finding.outcome == Outcome::ProvedAsTried;
      if (finding.outcome > Outcome::Unknown ||
          (session.isQuick && finding.outcome != Outcome::Proved)) {
        outs() << report;
        isSound = false;
        return "";
      }
      if (finding.programs == 0)
        continue;
      // That would count i64 twice.
      if (finding.type != "index")
        (llvm::StringRef(finding.type).contains('i') ? integers : floats)
            .add(finding.outcome);
      if (finding.outcome != Outcome::Proved)
        outs() << "  " << rule.name << " on " << finding.type << ": "
               << finding.detail << '\n';
      status += isProved
                    ? " " + finding.type + "=" + wordFor(finding.outcome).str()
                    : statusOf(prover.checkOne(pack.set, rule, {finding.type}));
    }
    if (status.empty() && !session.isQuick)
      status = statusOf(prover.checkOne(pack.set, rule, {"complex<f32>"}));
    return status;
  }

  std::string statusOf(const Report &report) {
    const std::string text = report.str();
    if (const llvm::StringRef verdict = llvm::StringRef(text).split('\n').first;
        verdict.contains("is wrong") || verdict.contains("exceeds its bound")) {
      outs() << report;
      isSound = false;
    }
    std::string status;
    for (const Finding &finding : report.findings)
      if (!wordFor(finding.outcome).empty())
        status += " " + finding.type + "=" + wordFor(finding.outcome).str();
    return status;
  }

  Session &session;
  std::string path;
  std::map<std::string, std::string> recorded;
  Tally integers, floats;
  bool isSound = true;
};

/// A width with no answer is reported, and only a wrong rule fails.
inline bool proveAtEveryWidth(Session &session) {
  const Subject &set = shipped("simplifyByFacts");
  bool isSound = true;
  for (const RuleInfo *rule : set.rules)
    if (session.wants(rule->name)) {
      const Report report = session.prover.proveOne(set, *rule, everyWidth);
      (outs() << report).flush();
      isSound &= llvm::all_of(report.findings, [](const Finding &finding) {
        return finding.outcome <= Outcome::Unknown;
      });
    }
  return isSound;
}

} // namespace dagmatch::test
