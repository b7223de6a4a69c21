// Folds are proved for all constants. Each wrong rule here is right for nearly
// all of them.
#include "dagmatch/algebra.hpp"
#include "dagmatch/check/prover.hpp"
#include "dagmatch/dialects/arith_flags.hpp"

#include <doctest/doctest.h>

using namespace dagmatch;
using namespace dagmatch::infix;
using check::Outcome;

TEST_CASE("folds and their guards are symbolic") {
  constexpr auto x = var<"x">;
  constexpr auto a = var<"a", Constant>;
  constexpr auto b = var<"b", Constant>;
  constexpr auto set = rules(
      rule<"shift">(x * a, x << log2(a)).where(isPowerOf2(a)),
      rule<"sum">((x + a) + b, (x + fold(a + b)).with(b_SharedFlags)),
      rule<"rare">((x & a) & b, x & a).where((a & b) == a || a - b == 123457_c),
      rule<"negated">(x + x * a, (x - x).with(b_SharedFlags)).where(a == -1_c),
      rule<"flag">(x - a, (x + fold(~a) + 1_c).with(b_SharedFlags)));
  check::Prover prover;
  const auto reports = prover.proveEach(set, dialects::Arith, {"i32"});
  const Outcome expected[] = {Outcome::Proved, Outcome::Proved,
                              Outcome::Counterexample, Outcome::Proved,
                              Outcome::Counterexample};
  for (const auto &[report, outcome] : llvm::zip_equal(reports, expected))
    CHECK_MESSAGE(report.has(outcome), report);
}
