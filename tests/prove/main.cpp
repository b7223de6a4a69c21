// What `./dev prove` runs.
#include "encoding.hpp"
#include "idioms.hpp"
#include "mutants.hpp"
#include "rules.hpp"

#include <llvm/Support/CommandLine.h>

#include <chrono>

using namespace dagmatch::test;
namespace cl = llvm::cl;

int main(int argc, char **argv) {
  cl::OptionCategory ours("Options");
  cl::list<std::string> parts(
      cl::Positional,
      cl::desc("[encoding] [rules] [widths] [mutants] [idioms]"),
      cl::cat(ours));
  cl::opt<bool> quick("quick", cl::desc("Run only what CI does"),
                      cl::cat(ours));
  cl::opt<bool> record("record", cl::desc("Update tests/prove/results.txt"),
                       cl::cat(ours));
  cl::opt<std::string> only(
      "only", cl::desc("Take only rules and ops whose names match this"),
      cl::cat(ours));
  cl::opt<unsigned> seconds("seconds", cl::desc("The time limit of a query"),
                            cl::init(15), cl::cat(ours));
  cl::HideUnrelatedOptions(ours);
  cl::ParseCommandLineOptions(
      argc, argv, "Proves the rules that ship, and tests the prover.\n");
  for (const std::string &part : parts)
    if (!llvm::is_contained(
            {"encoding", "rules", "widths", "mutants", "idioms"},
            llvm::StringRef(part))) {
      llvm::errs() << "there is no part '" << part << "'; see --help\n";
      return 2;
    }
  if (quick && record) {
    llvm::errs() << "--record needs a full run, so it cannot go with --quick\n";
    return 2;
  }

  Session session{{}, quick, only};
  session.prover.solver.seconds = seconds;
  const std::string folder = DAGMATCH_SOURCE_DIR "/tests/prove/";
  bool passed = true;
  const auto run = [&](llvm::StringRef name, llvm::function_ref<bool()> body) {
    if (parts.empty() ? name == "widths" || (quick && name == "mutants")
                      : !llvm::is_contained(parts, name))
      return;
    outs() << "== " << name << '\n';
    const auto start = std::chrono::steady_clock::now();
    const std::size_t queries = session.prover.oracle.queries();
    const bool isSound = body();
    const std::chrono::duration<double> time =
        std::chrono::steady_clock::now() - start;
    outs() << llvm::formatv("{0} {1}, with {2} queries in {3:F0} s\n", name,
                            isSound ? "passed" : "FAILED",
                            session.prover.oracle.queries() - queries,
                            time.count());
    outs().flush();
    passed &= isSound;
  };
  run("encoding", [&] { return EncodingTest(session).run(); });
  run("rules",
      [&] { return RuleProofs(session, folder + "results.txt").run(record); });
  run("widths", [&] { return proveAtEveryWidth(session); });
  run("mutants", [&] {
    return MutationTest(session, folder + "equivalent_mutants.txt").run();
  });
  run("idioms", [&] { return proveIdioms(session); });
  if (!session.hasSelected) {
    llvm::errs() << "nothing was selected\n";
    return 2;
  }
  return passed ? 0 : 1;
}
