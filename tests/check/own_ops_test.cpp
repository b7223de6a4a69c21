// Proofs on ops whose semantics come from a row, a formula or another dialect.
#include <dagmatch/algebra.hpp>
#include <dagmatch/check/prover.hpp>
#include <dagmatch/dialects/arith_flags.hpp>
#include <dagmatch/dialects/llvm.hpp>

#include <doctest/doctest.h>

using namespace dagmatch;
using namespace dagmatch::infix;
using check::formula;
using check::Outcome;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto c = var<"c", Constant>;
constexpr auto amount = var<"amount", mlir::Attribute>;

constexpr auto Toy =
    binding(means<m_ConstantOp, "toy.literal">(storedIn<"data">),
            means<m_Add, "toy.add">(), means<m_Sub, "toy.sub">(),
            means<m_Mul, "toy.mul">(), means<m_Div, "toy.sdiv">(ifSigned),
            means<m_Div, "toy.udiv">(ifUnsigned), means<m_Shl, "toy.shl">(),
            means<m_LShr, "toy.shr">(), means<m_Select, "toy.pick">(),
            means<m_Lt, "toy.compare">(when<"order", "less">()),
            means<m_Ge, "toy.compare">(when<"order", "not_less">()));

} // namespace

TEST_CASE("a row gives semantics") {
  CHECK(proveRule(
      rule<"r">(x * c, x << trailingZeros(c)).where(popCount(c) == 1_c), Toy,
      {"i8"}));
  CHECK(proveRule(rule<"r">(m_Select(x < y, x, y), m_Select(x >= y, y, x)), Toy,
                  {"i8"}));
  CHECK(proveRule(rule<"r">(m_Select(x < y, x, y), m_Select(x >= y, x, y)), Toy,
                  {"i8"})
            .has(Outcome::Counterexample));
  // Only the unsigned division is a shift.
  CHECK(proveRule(rule<"r">(x / 2_c, m_LShr(x, 1_c)), Toy, {"i8"})
            .has(Outcome::Counterexample));
  // The row does not say what a division by zero gives.
  CHECK_FALSE(proveRule(rule<"r">(x / x, 1_c), Toy, {"i8"}));
  CHECK(proveRule(rule<"r">(_ < c, 0_c).where(c == leastOf(c) && c < 0_c), Toy,
                  {"i8"}));
}

TEST_CASE("a formula gives semantics") {
  // [formulas]
  check::Prover prover;
  prover.semantics
      .define(formula(m_Op<"toy.strict_add">(x, y), x + y)
                  .poisonIf(overflowsSigned(x + y)))
      .define(formula(m_Op<"toy.ratio">(x, y), x / y).undefinedIf(y == 0_c))
      .define(formula(m_Op<"toy.scale">(x, m_Attr<"by">(amount)), x << amount));
  // [/formulas]
  CHECK(prover.prove(rule<"r">(m_Op<"toy.strict_add">(x, y), x + y), Toy,
                     {"i16"}));
  CHECK(
      prover.prove(rule<"r">(x + y, b_Op<"toy.strict_add">(x, y)), Toy, {"i16"})
          .has(Outcome::Counterexample));
  CHECK(prover.prove(rule<"r">(m_Op<"toy.ratio">(x, x), 1_c), Toy, {"i8"}));
  CHECK(prover.prove(rule<"r">(x * 4_c, b_Op<"toy.scale">(x, b_Attr<"by">(2))),
                     Toy, {"i8"}));
  CHECK(prover
            .prove(rule<"r">(x * 4_c, b_Op<"toy.scale">(x, b_Attr<"by">(3))),
                   Toy, {"i8"})
            .has(Outcome::Counterexample));
}

TEST_CASE("an attribute that the semantics do not cover cannot be checked") {
  check::Checker checker;
  checker.semantics.define(
      "toy.plus",
      [](const llvm::APInt &a, const llvm::APInt &b) { return a + b; });
  CHECK(checker
            .check(rule<"r">(x * 2_c, m_Add(x, x, b_Attr<"saturate">(true))),
                   Toy, {"i8"})
            .has(Outcome::CannotCheck));
  CHECK(checker
            .check(rule<"r">(x + y,
                             b_Op<"toy.plus">(x, y, b_Attr<"saturate">(true))),
                   Toy, {"i8"})
            .has(Outcome::CannotCheck));
}

TEST_CASE("the flags of the LLVM dialect are proved" *
          doctest::skip(LLVM_VERSION_MAJOR < 22)) {
  using dialects::Llvm;
  CHECK(proveRule(rule<"r">(m_Or(x, y, m_Disjoint), x + y), Llvm, {"i8"}));
  CHECK(proveRule(rule<"r">(m_Add(x, 1_c, m_Nsw) > x, 1_c), Llvm, {"i8"})
            .has(Outcome::Counterexample));
  CHECK(proveRule(rule<"r">(m_Signed(m_Add(x, 1_c, m_Nsw) > x), 1_c), Llvm,
                  {"i8"}));
  CHECK(proveRule(rule<"r">(x - y, m_Add(x, 0_c - y, b_SharedFlags)), Llvm,
                  {"i8"})
            .has(Outcome::Counterexample));
  CHECK(proveRule(
      rule<"r">(m_Sub(x, x, m_FastMath<mlir::arith::FastMathFlags::nnan>), 0_c),
      Llvm, {"f16"}));
}
