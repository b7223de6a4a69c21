// Tests the checker and the prover from outside. A generated rule is applied to
// wild programs, which are evaluated before and after. If one changes its
// result, the prover must not pass the rule, and the checker hardly ever.
#include "soundness/generated.hpp"

#include "dagmatch/check/prover.hpp"

#include <llvm/Support/CommandLine.h>
#include <mlir/Parser/Parser.h>

using namespace dagmatch;
using namespace check::detail;
using check::Finding, check::Outcome;
namespace cl = llvm::cl;

namespace {

struct Tally {
  unsigned rules = 0, fired = 0, programs = 0, wrong = 0, checked = 0,
           proved = 0;
};

/// Invalid, a counterexample, or what else was found; never fired if it is left
/// alone or is not valid to begin with.
Finding tryOn(mlir::Operation &program, const BoundRules &rule,
              const check::Semantics &semantics, LandmarkCache &landmarks) {
  if (mlir::failed(mlir::verify(&program)))
    return {};
  mlir::IRMapping clones;
  const auto copy = copyOf(&program, clones);
  mlir::Block &before = program.getRegion(0).front(),
              &after = copy.get()->getRegion(0).front();
  mlir::PatternRewriter rewriter(program.getContext());
  if (mlir::failed(
          rule.apply(after.back().getOperand(0).getDefiningOp(), rewriter)))
    return {};
  Graph graph;
  Refinement claim(graph, {before, after}, semantics);
  Finding finding = mlir::failed(mlir::verify(*copy))
                        ? Finding{.outcome = Outcome::Invalid}
                        : Comparison(claim, landmarks, {512, 1, true}).run();
  if (finding.outcome >= Outcome::Counterexample)
    finding.listing = listingOf(&program) + "    becomes\n" + listingOf(*copy);
  return finding;
}

void examine(mlir::Operation &wild, check::Prover &prover, Tally &tally) {
  std::vector<Number> numbers;
  for (const llvm::StringRef text :
       wild.getAttrOfType<mlir::ArrayAttr>("numbers")
           .getAsValueRange<mlir::StringAttr>())
    numbers.emplace_back(std::stod(text.str()));
  const auto types =
      llvm::to_vector(wild.getAttrOfType<mlir::ArrayAttr>("types")
                          .getAsValueRange<mlir::StringAttr>());
  const Subject set = test::soundness::skeletons.at(
      wild.getAttrOfType<mlir::IntegerAttr>("rule").getInt())(numbers.data());
  const BoundRules rule = set.bindOnly(*set.rules[0], &prover.context);
  const mlir::ScopedDiagnosticHandler silence(&prover.context,
                                              [](mlir::Diagnostic &) {});
  static LandmarkCache landmarks;
  Finding worst;
  for (mlir::Operation &program : wild.getRegion(0).front())
    if (worst.outcome < Outcome::Counterexample)
      worst.merge(tryOn(program, rule, prover.semantics, landmarks));
  ++tally.rules;
  tally.fired += worst.outcome != Outcome::NeverFired;
  tally.programs += worst.programs;
  if (worst.outcome < Outcome::Counterexample)
    return;
  ++tally.wrong;
  const check::Report checked = prover.checkEach(set, types)[0],
                      proved = prover.proveEach(set, types)[0];
  tally.checked += checked.passed();
  tally.proved += proved.passed();
  for (const check::Report &report : {checked, proved})
    if (report.passed())
      llvm::outs() << report << "  but for the numbers "
                   << wild.getAttr("numbers") << ", " << worst.detail << '\n'
                   << worst.listing;
}

} // namespace

int main(int argc, char **argv) {
  const cl::opt<std::string> path(cl::Positional, cl::Required,
                                  cl::desc("cases.mlir"));
  const cl::opt<unsigned> shards("shards", cl::init(1)), shard("shard");
  cl::ParseCommandLineOptions(argc, argv);
  const auto file = llvm::ExitOnError()(
      llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
  Tally tally;
  check::Prover prover;
  // A query that has no answer cannot pass a rule, so waiting shows nothing
  // more.
  prover.solver.seconds = 2;
  for (unsigned i = 0; const llvm::StringRef text :
                       llvm::split(file->getBuffer(), "// -----\n")) {
    if (i++ % shards != shard)
      continue;
    const auto module = mlir::parseSourceString<mlir::ModuleOp>(
        text.str(), {&prover.context, /*verifyAfterParse=*/false});
    if (!module)
      return 2;
    examine(module.get().getBody()->front(), prover, tally);
  }
  llvm::outs() << llvm::formatv(
      "{0} rules, of which {1} fired on {2} programs and {3} are wrong. Of "
      "those the checker passed {4}, and the prover {5}\n",
      tally.rules, tally.fired, tally.programs, tally.wrong, tally.checked,
      tally.proved);
  return tally.proved > 0 || 50 * tally.checked >= tally.wrong ||
         5 * tally.wrong < tally.rules;
}
