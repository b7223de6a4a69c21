// Proofs of rules with facts, and at every width.
#include "dagmatch/check/prover.hpp"
#include "dagmatch/dialects/stablehlo.hpp"
#include "dagmatch/facts.hpp"

#include <doctest/doctest.h>

using namespace dagmatch;
using namespace dagmatch::infix;
using namespace mlir::arith;
using check::Outcome;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto c = var<"c", Constant>;

/// Expects a proof of each rule whose name starts with "right", and else a
/// counterexample.
void proveOrRefute(const auto &set, const auto &binding,
                   llvm::ArrayRef<llvm::StringRef> types) {
  for (const check::Report &report :
       check::Prover().proveEach(set, binding, types))
    CHECK_MESSAGE((report.rule.starts_with("right")
                       ? report.passed()
                       : report.has(Outcome::Counterexample)),
                  report);
}

} // namespace

TEST_CASE("a proof assumes what a fact states, and no more") {
  constexpr auto unsignedRest = b_Op<RemUIOp>(x, y);
  // clang-format off
  proveOrRefute(rules(
      rule<"right-signs">(m_Op<RemSIOp>(x, y), unsignedRest).where(isNonNegative(x) && isNonNegative(y)),
      rule<"one-sign">(m_Op<RemSIOp>(x, y), unsignedRest).where(isNonNegative(x)),
      rule<"either-sign">(m_Op<RemSIOp>(x, y), unsignedRest).where(isNonNegative(x) || isNonNegative(y)),
      rule<"right-disjoint">(x + y, x ^ y).where(noCommonBits(x, y)),
      rule<"right-mask">(x & c, x).where(maskedIsZero(x, ~c)),
      rule<"other-mask">(x & c, x).where(maskedIsZero(x, c)),
      rule<"not-known">(x < 0_c, m_AllOnes).where(!isNonNegative(x)),
      rule<"right-not-unknown">(x < 0_c, 0_c).where(!!isNonNegative(x)),
      rule<"right-either">(x * c, 0_c).where(c == 0_c || isWithin(x, 0_c, 0_c)),
      rule<"right-single">(m_Op<DivUIOp>(x, x), 1_c).where(hasSingleBit(x)),
      rule<"single-may-be-least">(x > 0_c, m_AllOnes).where(hasSingleBit(x)),
      rule<"may-be-zero">(x != 0_c, m_AllOnes).where(hasAtMostOneBit(x)),
      rule<"right-sign-bits">((x << 2_c) >> 2_c, x).where(hasSignBits(x, 3_c)),
      rule<"few-sign-bits">((x << 2_c) >> 2_c, x).where(hasSignBits(x, 2_c)),
      rule<"right-carry">(m_Op<MaxUIOp>((x + y), x), x + y).where(cannotOverflowUnsigned(x + y)),
      rule<"other-overflow">(m_Op<MaxUIOp>((x + y), x), x + y).where(cannotOverflowSigned(x + y)),
      rule<"right-bound">(m_Op<MinUIOp>(x, c), x).where(isAtMost(x, asUnsigned(c))),
      rule<"signed-bound">(m_Op<MinUIOp>(x, c), x).where(isAtMost(x, c)),
      // Of two operands that commute, the fact is about the one that has the name.
      rule<"other-operand">(m_Op<MaxUIOp>(x, _), x).where(isWithin(x, 0_c, 0_c)),
      // A value that is not zero may still be poison, by which no op may divide.
      rule<"poison-divisor">(y != 0_c, b_Op<DivUIOp>(y, y, b_Type(y)) != 0_c).where(isNonZero(y))), dialects::Arith, {"i8", "vector<2xi16>", "index"});
  // clang-format on
}

TEST_CASE("facts on floats") {
  proveOrRefute(
      rules(rule<"right-zero">(x + 0_c, x).where(isNeverNegativeZero(x)),
            rule<"right-finite">(x - x, 0_c)
                .where(isNeverNaN(x) && isNeverInfinite(x)),
            rule<"infinite">(x - x, 0_c).where(isNeverNaN(x)),
            rule<"nan">(x - x, 0_c).where(isNeverInfinite(x))),
      dialects::StableHlo, {"f16"});
}

TEST_CASE(
    "the checker tries a rule with facts on the inputs of which they hold") {
  const auto reports = check::Checker().checkEach(
      rules(rule<"right">(x + y, x ^ y).where(noCommonBits(x, y)),
            rule<"wrong">(x + y, x ^ y).where(isNonZero(x))),
      dialects::Arith, {"i4", "i32"});
  CHECK(reports[0]);
  // Each bit is set in neither, in one or in the other.
  CHECK(reports[0].findings[0].inputs % (3 * 3 * 3 * 3) == 0);
  CHECK(reports[1].has(Outcome::Counterexample));
}

TEST_CASE("facts that contradict each other prove nothing") {
  const check::Report report = proveRule(
      rule<"r">(x + y, y).where(isAtLeast(x, 2_c) && isAtMost(x, 1_c)),
      dialects::Arith, {"i8"});
  CHECK_FALSE(report);
  CHECK(llvm::StringRef(report.str()).contains("its facts hold of no values"));
}

TEST_CASE("a report at every width names those that differ") {
  const auto reports = check::Prover().proveEach(
      rules(rule<"right">(x + y, x ^ y).where(noCommonBits(x, y)),
            rule<"at-one">(x + x, x << 1_c),
            rule<"at-37">(x ^ y, x | y)
                .where(widthOf(x) == 37_c || noCommonBits(x, y)),
            rule<"to-37">(m_Trunc(m_SExt(x)), m_ZExt(x))
                .where(widthOf(rootValue) == 37_c)),
      dialects::Arith, check::everyWidth);
  CHECK(reports[0].str() ==
        "rule 'right' is proved\n  i1..i64: proved, 64 programs\n");
  // A shift by the width is poison.
  for (const char *line : {"  i1: counterexample", "  i2..i64: proved"})
    CHECK_MESSAGE(llvm::StringRef(reports[1].str()).contains(line), reports[1]);
  for (const auto &[index, finding] : llvm::enumerate(reports[2].findings))
    CHECK(finding.outcome ==
          (index + 1 == 37 ? Outcome::Counterexample : Outcome::Proved));
  for (const char *line :
       {"  i1..i36: proved", "  i37: counterexample", "  i38..i64: proved"})
    CHECK_MESSAGE(llvm::StringRef(reports[2].str()).contains(line), reports[2]);
  CHECK_MESSAGE(reports[3].has(Outcome::Counterexample), reports[3]);
}
