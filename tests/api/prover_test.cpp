// The prover proves right rules, refutes wrong ones, and says what it left
// open.
#include "dagmatch/algebra.hpp"
#include "dagmatch/check/prover.hpp"
#include "dagmatch/check/termination.hpp"
#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/dialects/stablehlo.hpp"

#include <doctest/doctest.h>
#include <mlir/Parser/Parser.h>

using namespace dagmatch;
using check::Outcome;
using dialects::Arith;
namespace arith = mlir::arith;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto c = var<"c">;
constexpr auto cancel = rule<"cancel">(m_Sub(m_Add(x, y), y), x);

bool says(const auto &report, llvm::StringRef text) {
  const bool found = llvm::StringRef(report.str()).contains(text);
  if (!found)
    MESSAGE(report.str());
  return found;
}

} // namespace

TEST_CASE("one line proves a rule, or refutes it") {
  // [prove]
  CHECK(proveRule(cancel, Arith, {"i1", "i32", "i64"}));
  // [/prove]
  const check::Report report = proveRule(cancel, Arith, {"i64", "f32"});
  CHECK_FALSE(report);
  CHECK(report.findings[0].outcome == Outcome::Proved);
  CHECK(report.findings[1].outcome == Outcome::Counterexample);
}

TEST_CASE("a solver finds the one input that sampling misses") {
  // 1234567 has an inverse modulo 2^32.
  constexpr auto needle = rule<"needle">(
      m_Select(m_Eq(m_Mul(x, m_Splat<1234567>), m_Splat<1>), m_Splat<0>, x), x);
  CHECK(says(checkRule(needle, Arith, {"i32"}), "i32: sampled"));
  CHECK(says(proveRule(needle, Arith, {"i32"}),
             "the pattern gives 0 and the replacement"));
}

TEST_CASE("a proof covers all constants, unless a lambda reads them") {
  const auto floorAt = [](auto bound) {
    return rule<"floor">(
        m_Op<arith::MaxSIOp>(m_Op<arith::MinSIOp>(_, m_Splat<0>), bound.as(c)),
        c);
  };
  const check::Report all = proveRule(floorAt(m_Positive), Arith, {"i64"});
  CHECK(all.findings[0].outcome == Outcome::Proved);
  CHECK_FALSE(all.hasOpaqueLambda);
  CHECK(says(proveRule(floorAt(m_NeverZero), Arith, {"i64"}),
             "for the constant c = -"));

  constexpr auto n = var<"n", int64_t>;
  const check::Report tried =
      proveRule(floorAt(n).where([](int64_t n) { return n > 0; }, n), Arith,
                {"i4", "i12"});
  CHECK((!tried.passed() && tried.hasOpaqueLambda));
  CHECK(tried.findings[0].outcome == Outcome::Proved);
  CHECK(tried.findings[1].outcome == Outcome::ProvedAsTried);
  CHECK(says(tried, "a lambda is opaque, so the constants were sampled"));
}

TEST_CASE("what is not proved is unknown, with the reason") {
  check::Prover prover;
  prover.solver =
      check::Solver{.program = prover.solver.program, .seconds = 60};
  prover.solver.cache.clear();
  prover.semantics.define("my.copy", [](const llvm::APInt &a) { return a; });
  const std::vector<check::Report> reports =
      prover.proveEach(rules(rule<"copy">(m_Op<"my.copy">(x), x), cancel,
                             rule<"loose">(m_Neg(m_Neg(x)), x, inexact)),
                       Arith, {"i8", "f8E4M3FN"});
  CHECK(reports[0].has(Outcome::Unknown));
  CHECK(says(reports[0], "what my.copy computes, which is opaque to a solver"));
  CHECK(reports[1].findings[0].outcome == Outcome::Proved);
  CHECK(says(reports[2], "states no bound to prove"));
  CHECK(says(prover.prove(
                 rule<"twice">(m_Mul(x, m_Splat<2>), b_Op<arith::AddFOp>(x, x)),
                 Arith, {"f8E4M3FN"}),
             "unknown: SMT-LIB does not have this float format"));
}

TEST_CASE("an inexact rule has a worst error, and may state a bound") {
  // Adding 0.0 changes -0.0 to 0.0, and nothing else.
  constexpr auto plusZero =
      rule<"plus-zero">(m_Add(x, m_Splat<0>), x, withinUlps<0>);
  CHECK(proveRule(plusZero, Arith, {"f16", "f32"}));
  CHECK_FALSE(plusZero.isExact());
  CHECK(says(checkRule(plusZero, Arith, {"f16"}),
             "is inexact within 0 ULP, as marked"));

  // Above 1, an f16 has steps of 2^-10. The product is that many of them off.
  const auto nearOne = [](auto mark) {
    return rule<"near-one">(m_Mul(x, m_Splat<1 + 0x1p-8>), x, mark);
  };
  const check::Report overflows = checkRule(nearOne(inexact), Arith, {"f16"});
  CHECK((overflows.passed() && !overflows.bound));
  CHECK(overflows.findings[0].error == check::Finding::unbounded);
  CHECK(says(overflows, "the pattern gives +Inf"));

  const auto lowBits = [](auto mark) {
    return rule<"low-bits">(m_Or(x, m_Splat<7>), x, mark);
  };
  const check::Report kept = checkRule(lowBits(withinUlps<7>), Arith, {"i8"});
  CHECK((kept.passed() && kept.bound == 7 && kept.findings[0].error == 7));
  CHECK(proveRule(lowBits(withinUlps<7>), Arith, {"i64"}));
  CHECK(says(checkRule(lowBits(withinUlps<6>), Arith, {"i8"}),
             "exceeds its bound"));
  CHECK(says(proveRule(lowBits(withinUlps<6>), Arith, {"i64"}),
             "exceeds its bound"));
}

TEST_CASE("rules that loop together are found") {
  constexpr auto factor =
      rule<"factor">(m_Add(m_Mul(x, c), m_Mul(y, c)),
                     b_Op<arith::MulIOp>(b_Op<arith::AddIOp>(x, y), c));
  constexpr auto expand = rule<"expand">(
      m_Mul(m_Add(x, y), c), b_Op<arith::AddIOp>(b_Op<arith::MulIOp>(x, c),
                                                 b_Op<arith::MulIOp>(y, c)));
  CHECK(checkTermination(rules(factor, cancel), Arith, {"i32"}));
  const check::LoopReport report =
      checkTermination(rules(factor, expand), Arith, {"i32"});
  CHECK((!report.passed() && report.untried.empty() && report.programs > 0));
  REQUIRE(report.loops.size() == 1);
  const check::Loop &loop = report.loops[0];
  CHECK((loop.repeats && loop.rules.size() == 2));
  CHECK(llvm::StringRef(loop.listing).contains("by 'expand' becomes"));
}

TEST_CASE("a loop may need two rules to overlap, or never repeat") {
  constexpr auto wrap = rule<"wrap">(m_Op<"my.f">(x), b_Op<"my.g">(x));
  constexpr auto grow = rule<"grow">(m_Op<"my.g">(m_Op<"my.h">(x).as(y)),
                                     b_Op<"my.k">(b_Op<"my.f">(y, b_Type(x))));
  const check::LoopReport growing =
      checkTermination(rules(wrap, grow), Arith, {"i8"});
  REQUIRE(growing.loops.size() == 1);
  CHECK_FALSE(growing.loops[0].repeats);

  // Each rule alone gives IR on which neither fires.
  constexpr auto left =
      rule<"left">(m_Op<"my.f">(m_Op<"my.a">(_).as(x), y), b_Op<"my.g">(x, y));
  constexpr auto right =
      rule<"right">(m_Op<"my.g">(x, m_Op<"my.b">(_).as(y)), b_Op<"my.f">(x, y));
  CHECK(says(checkTermination(rules(left, right), Arith, {"i8"}),
             "can fire in a cycle"));
}

TEST_CASE("a rule of which no instance can be built needs an example") {
  constexpr auto all = var<"all", mlir::ValueRange>;
  constexpr auto set =
      rules(rule<"rename">(m_Op<"my.old">(all, m_Pure), b_Op<"my.new">(all)));
  CHECK(says(checkTermination(set, Arith, {"i8"}), "'rename' never fired"));

  check::Checker checker;
  const auto example = mlir::parseSourceString<mlir::ModuleOp>(
      R"(%0 = "my.old"() : () -> i8  "my.use"(%0) : (i8) -> ())",
      &checker.context);
  CHECK(checkTermination(checker, set, Arith, {}, {example.get()}));
}

TEST_CASE("a formula says what an op computes") {
  using namespace dagmatch::infix;
  constexpr auto a = var<"a">;
  constexpr auto b = var<"b">;
  static_assert(check::FormulaPart<decltype(a / b)>);
  const check::OpFormula ratio = check::formula(m_Op<"my.ratio">(a, b), a / b);
  check::Prover prover;
  prover.semantics.define(ratio.undefinedIf(b == 0_c).poisonIf(a % b != 0_c));
  CHECK(prover.prove(rule<"undo">(m_Op<"my.ratio">(a, a), 1_c),
                     dialects::StableHlo, {"i8"}));
}
