// Whatever goes wrong with a solver, the rule is not proved.
#include "dagmatch/check/prover.hpp"
#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/arith.hpp"

#include <doctest/doctest.h>

using namespace dagmatch;
using check::Outcome;
namespace fs = llvm::sys::fs;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto cancel = rule<"cancel">(m_Sub(m_Add(x, y), y), x);

/// A prover whose solver is a shell script.
struct Scripted : check::Prover {
  explicit Scripted(llvm::StringRef body) {
    llvm::SmallString<128> path;
    int descriptor = 0;
    REQUIRE_FALSE(fs::createTemporaryFile("solver", "sh", descriptor, path));
    llvm::raw_fd_ostream(descriptor, /*shouldClose=*/true) << "#!/bin/sh\n"
                                                           << body << '\n';
    REQUIRE_FALSE(fs::setPermissions(path, fs::owner_all));
    remover.setFile(path);
    solver.program = path.str();
  }
  llvm::FileRemover remover;
};

std::string whyUnknown(check::Prover &prover) {
  const check::Report report = prover.prove(cancel, dialects::Arith, {"i32"});
  CHECK_FALSE(report);
  CHECK(report.findings[0].outcome == Outcome::Unknown);
  return report.findings[0].detail;
}

} // namespace

TEST_CASE("no solver is no proof") {
  check::Prover prover;
  for (const char *program : {"no-such-solver", "/no/such/solver", "/", ""}) {
    prover.solver.program = program;
    CHECK_FALSE(whyUnknown(prover).empty());
    // Not even where both sides are one term.
    CHECK_FALSE(
        prover.prove(rule<"same">(m_And(x, x), x), dialects::Arith, {"i8"}));
  }
}

TEST_CASE("a solver that hangs, crashes or rambles proves nothing") {
  const std::pair<const char *, const char *> scripts[] = {
      {"exec sleep 60", "gave no answer in 1 s"},
      {"echo unsat; exec sleep 60", "gave no answer in 1 s"},
      {"echo unsat; kill -KILL $$", "failed"},
      {"echo unsat; exit 1", "exited with status 1"},
      {"echo '(error \"line 2\")'; echo unsat", "said '(error"},
      {"echo unsat; echo '(error \"line 9\")' >&2", "said 'unsat"},
      {"echo unknown", "said 'unknown'"},
      {"echo unsatisfied", "said 'unsatisfied'"},
      {"true", "said ''"},
      {"echo sat", "does not confirm"},
      {"echo sat; echo '(define-fun v0 () (_ BitVec 32) #x123456789abc)'",
       "does not confirm"}};
  for (auto [script, reason] : scripts) {
    Scripted prover(script);
    prover.solver.seconds = llvm::StringRef(script).contains("sleep") ? 1 : 60;
    CHECK(whyUnknown(prover).c_str() == doctest::Contains(reason));
  }
}

TEST_CASE("no text of a rule reaches the solver") {
  Scripted prover(
      "if grep -q hostile \"$2\"; then echo leaked; else echo unknown; fi");
  prover.semantics.define("my.hostile", [](const llvm::APInt &a) { return a; })
      .vary("my.hostile", {"{note = \"hostile) (assert false\"}"});
  constexpr auto named = var<"hostile) (assert false">;
  const check::Report report =
      prover.prove(rule<"hostile">(m_Op<"my.hostile">(named), named),
                   dialects::Arith, {"i8"});
  CHECK_MESSAGE(
      llvm::StringRef(report.findings[0].detail).contains("said 'unknown'"),
      report);
}

TEST_CASE("an answer that was kept is not asked for again") {
  llvm::SmallString<128> folder;
  REQUIRE_FALSE(fs::createUniqueDirectory("answers", folder));
  const std::string log = (folder + "/asked").str();
  Scripted first("echo >> " + log + "; echo unsat");
  check::Prover second;
  first.solver.cache = folder.str();
  second.solver = first.solver;
  CHECK(first.prove(cancel, dialects::Arith, {"i32"}));
  CHECK_FALSE(fs::remove(log, /*IgnoreNonExisting=*/false));
  CHECK(second.prove(cancel, dialects::Arith, {"i32"}));
  CHECK_FALSE(fs::exists(log));
  CHECK(second.prove(cancel, dialects::Arith, {"i64"}));
  CHECK(fs::exists(log));
  CHECK_FALSE(fs::remove_directories(folder));
}
