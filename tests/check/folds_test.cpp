// Folds are proved for all constants. Each wrong rule here is right for nearly
// all of them.
#include "dagmatch/algebra.hpp"
#include "dagmatch/check/prover.hpp"
#include "dagmatch/dialects/arith_flags.hpp"
#include "dagmatch/dialects/stablehlo.hpp"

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

TEST_CASE("a select of constants is symbolic, also on unregistered ops") {
  constexpr auto p = var<"p", Constant>;
  constexpr auto a = var<"a", Constant>;
  constexpr auto b = var<"b", Constant>;
  const auto reports = check::Prover().proveEach(
      rules(rule<"rare">(m_Select(p, a, b), fold(m_Select(p, a, b + b - a)))
                .where(b - a == 0_c || b - a == 123457_c),
            rule<"right">(m_Select(p, a, b), fold(m_Select(p, a, b)))),
      dialects::StableHlo, {"i32"});
  CHECK_MESSAGE(reports[0].has(Outcome::Counterexample), reports[0]);
  CHECK_MESSAGE(reports[1].has(Outcome::Proved), reports[1]);
}

TEST_CASE("a lambda costs a proof nothing if the rule is right without it") {
  constexpr auto x = var<"x">;
  constexpr auto a = var<"a", Constant>;
  constexpr auto isPositive = [](Constant c) {
    return c.all([](Number n) { return n.isPositive(); });
  };
  const auto reports = check::Prover().proveEach(
      rules(rule<"needless">((x ^ a) ^ a, x).where(isPositive, a),
            rule<"needed">(m_Op<mlir::arith::MaxSIOp>(
                               m_Op<mlir::arith::MinSIOp>(_, 0_c), a),
                           a)
                .where(isPositive, a)),
      dialects::Arith, {"i32"});
  CHECK_MESSAGE(reports[0].has(Outcome::Proved), reports[0]);
  CHECK_MESSAGE(reports[1].has(Outcome::ProvedAsTried), reports[1]);
}

TEST_CASE("a symmetric pattern is proved for all constants") {
  constexpr auto x = var<"x">;
  constexpr auto a = var<"a", Constant>;
  constexpr auto b = var<"b", Constant>;
  const auto reports = check::Prover().proveEach(
      rules(rule<"right">((x & a) | (x & b), x & a).where((a & b) == b),
            rule<"wrong">((x & a) | (x & b), x & b).where((a & b) == b),
            rule<"typed">(x + a, x ^ a)
                .where(a == truncate(1_c, x) << (widthOf(x) - 1_c))),
      dialects::Arith, {"i32"});
  CHECK_MESSAGE(reports[0].passed(), reports[0]);
  CHECK_MESSAGE(reports[1].has(Outcome::Counterexample), reports[1]);
  CHECK_MESSAGE(reports[2].passed(), reports[2]);
}
