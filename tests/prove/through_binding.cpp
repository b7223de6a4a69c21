// Proves the simplifier through one binding, and the idioms that it can spell.
// CMake compiles this file once for each, as all in one would take too long.
#include <dagmatch/check/prover.hpp>
#include <dagmatch/dialects/index.hpp>
#include <dagmatch/dialects/llvm.hpp>
#include <dagmatch/dialects/spirv.hpp>
#include <dagmatch/dialects/tosa.hpp>
#include <dagmatch/idioms/floor_div.hpp>
#include <dagmatch/idioms/floor_mod.hpp>
#include <dagmatch/idioms/round.hpp>
#include <dagmatch/rule/spelled_by.hpp>
#include <dagmatch/rules/fold_arith.hpp>

using namespace dagmatch;
using namespace dagmatch::infix;
using check::Outcome;

namespace {

struct IndexAndArith : decltype(dialects::Index | dialects::Arith) {};
[[maybe_unused]] constexpr auto Llvm = dialects::Llvm;
[[maybe_unused]] constexpr auto Spirv = dialects::Spirv;
[[maybe_unused]] constexpr auto Tosa = dialects::Tosa;
[[maybe_unused]] constexpr IndexAndArith Index;

using idioms::x, idioms::y;
constexpr auto idiomRules = rules(
    rule<"floor-div">(idioms::integerFloorDiv, b_Op<"arith.floordivsi">(x, y)),
    rule<"floor-mod">(idioms::floorMod.ofType(packs::simplify_arith::integers),
                      x - b_Op<"arith.floordivsi">(x, y, b_Type(x)) * y),
    rule<"round">(idioms::roundToEven, b_Op<mlir::math::RoundEvenOp>(x),
                  withinUlps<0>));

/// False if a rule is wrong, or none is proved. Rules on arith's own ops have
/// their proofs elsewhere.
bool prove(check::Prover &prover, const auto &set,
           llvm::ArrayRef<llvm::StringRef> types) {
  const auto subject = check::detail::subjectOf</*Explains=*/false>(
      spelledBy(set, BINDING), BINDING);
  std::map<Outcome, unsigned> pairs;
  bool isSound = true;
  for (const detail::RuleInfo *rule : subject.rules) {
    if (anyNode(*rule->pattern, [](const detail::Syntax &node) {
          return node.flags & (detail::ByClass | detail::ByName);
        }))
      continue;
    const check::Report report = prover.proveOne(subject, *rule, types);
    for (const check::Finding &finding : report.findings) {
      pairs[finding.outcome] += finding.programs > 0;
      isSound &= finding.outcome <= Outcome::Unknown;
    }
    if (!report)
      (llvm::outs() << report).flush();
  }
  llvm::outs() << pairs[Outcome::Proved]
               << " pairs of a rule and a type proved, "
               << pairs[Outcome::ProvedAsTried] << " as tried, "
               << pairs[Outcome::Unknown] << " with no answer\n";
  return isSound && pairs[Outcome::Proved] + pairs[Outcome::ProvedAsTried] > 0;
}

} // namespace

int main(int argc, char **argv) {
  const std::vector<llvm::StringRef> types(argv + 1, argv + argc);
  check::Prover prover;
  prover.solver.seconds = 5;
  const bool simplifies = prove(prover, simplifyArith, types);
  const bool folds = prove(prover, foldArith, types);
  // An idiom has thousands of forms.
  prover.effort.attempts = 32;
  return !(prove(prover, idiomRules, types) && simplifies && folds);
}
