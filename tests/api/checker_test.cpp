// The checker finds wrong rules, passes right ones, and says which it did.
#include "dagmatch/check/checker.hpp"
#include "dagmatch/dagmatch.hpp"
#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/dialects/stablehlo.hpp"

#include <doctest/doctest.h>

using namespace dagmatch;
using check::checkRule;
using dialects::Arith;
namespace arith = mlir::arith;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto c = var<"c">;
constexpr auto cancel = rule<"cancel">(m_Sub(m_Add(x, y), y), x);

bool says(const check::Report &report, llvm::StringRef text) {
  const bool found = llvm::StringRef(report.str()).contains(text);
  if (!found)
    MESSAGE(report.str());
  return found;
}

} // namespace

TEST_CASE(
    "a report tells exhaustive from sampled, and prints a counterexample") {
  // [one-line]
  CHECK(checkRule(cancel, Arith, {"i4", "i32"}));
  // [/one-line]
  const check::Report report =
      checkRule(cancel, dialects::StableHlo, {"i8", "i64", "f32"});
  CHECK_FALSE(report);
  CHECK(says(report,
             "rule 'cancel' is wrong\n"
             "  i8: checked exhaustively, 65536 inputs of 1 program\n"
             "  i64: sampled, 4096 inputs of 1 program\n"
             "  f32: counterexample: with x = -0.0, y = 0.0 the pattern "
             "gives 0.0 and the replacement -0.0\n"));
}

TEST_CASE("a rule that never fires, or cannot be evaluated, does not pass") {
  constexpr auto never = cancel.where([](mlir::Value) { return false; }, x);
  CHECK_FALSE(checkRule(never, Arith, {"i8"}));
  CHECK(says(checkRule(never, Arith, {"i8"}), "'cancel' never fired"));
  CHECK_FALSE(checkRule(cancel, Arith, {}));
  for (const char *type : {"none", "i8 i8", "tensor<?xf32>"}) {
    CHECK_FALSE(checkRule(cancel, Arith, {"i4", type}));
    CHECK(says(checkRule(cancel, Arith, {type}), "cannot check"));
  }
}

TEST_CASE("users add the semantics of their own ops") {
  constexpr auto twice = rule<"twice">(m_Op<"my.average">(x, x), x);
  CHECK(says(checkRule(twice, Arith, {"i8"}),
             "cannot check: no semantics for my.average"));

  // [semantics]
  check::Checker checker;
  checker.semantics.define("my.average",
                           [](const llvm::APSInt &a, const llvm::APSInt &b) {
                             return (a & b) + ((a ^ b) >> 1);
                           });
  CHECK(checker.check(twice, Arith, {"i8", "ui16"}));
  // [/semantics]

  checker.semantics.define("my.average",
                           [](const llvm::APSInt &a, const llvm::APSInt &b) {
                             return (a + b) >> 1;
                           });
  CHECK(says(checker.check(twice, Arith, {"i8"}),
             "x = 64 the pattern gives -64"));
}

TEST_CASE("each alternative is tried") {
  constexpr auto one = m_Splat<1>;
  const check::Report report = checkRule(
      rule<"identity">(m_AnyOf(m_Mul(x, one), m_Div(x, one), m_Or(x, x)), x),
      Arith, {"i8"});
  CHECK(report);
  CHECK(says(report, "in 3 of 3 alternatives"));
  CHECK(says(checkRule(rule<"identity">(
                           m_AnyOf(m_Mul(x, one), m_Or(x, x), m_Xor(x, x)), x),
                       Arith, {"i8"}),
             "arith.xori"));
}

TEST_CASE("both signednesses and each flag are tried") {
  CHECK(says(checkRule(rule<"max">(m_Select(m_Lt(x, y), y, x),
                                   b_Op<arith::MaxSIOp>(x, y)),
                       Arith, {"i4"}),
             "arith.cmpi u"));

  // Right only because of a flag that the pattern does not mention.
  constexpr auto hasNsw = [](mlir::Value sum) {
    return sum.getDefiningOp<arith::AddIOp>().hasNoSignedWrap();
  };
  constexpr auto average = rule<"average">(
      m_Op<arith::DivSIOp>(m_Add(x, x).as(y), m_Splat<2>).where(hasNsw, y), x);
  CHECK(checkRule(average, Arith, {"i8"}));
  CHECK_FALSE(checkRule(
      rule<"average">(m_Op<arith::DivSIOp>(m_Add(x, x), m_Splat<2>), x), Arith,
      {"i8"}));
}

TEST_CASE("open constants and wildcards are independent of each other") {
  CHECK(
      says(checkRule(rule<"abs">(
                         m_Op<arith::MaxSIOp>(m_Const.as(c), m_Splat<-100>), c),
                     Arith, {"i8"}),
           "for the constant c = -1"));
  CHECK_FALSE(
      checkRule(rule<"same">(m_Max(m_Const.as(c), m_Const), c), Arith, {"i4"}));
  CHECK_FALSE(checkRule(rule<"same">(m_Max(m_Add(_, _).as(y), m_Add(_, _)), y),
                        Arith, {"i4"}));
}

TEST_CASE("an inexact rule must have a counterexample") {
  constexpr auto marked = rule<"cancel">(m_Sub(m_Add(x, y), y), x, inexact);
  CHECK(checkRule(marked, Arith, {"f16"}));
  CHECK_FALSE(checkRule(marked, Arith, {"i4"}));
}

TEST_CASE("a replacement that does not verify is wrong") {
  const check::Report report = checkRule(
      rule<"float">(m_Add(x, y), b_Op<arith::MulFOp>(x, y, b_Type(x)), inexact),
      Arith, {"i8"});
  CHECK_FALSE(report);
  CHECK(says(report, "i8: the replacement does not verify"));
}

TEST_CASE(
    "a definition reads types and attributes, and may leave results open") {
  using namespace check;
  using llvm::APFloat, llvm::APInt;
  Checker checker;
  checker.effort =
      Effort{.attempts = 64, .inputs = 10'000, .samples = 100, .seed = 7};
  checker.context.loadDialect<arith::ArithDialect>();
  Semantics &semantics = checker.semantics;

  // Keeps a number, or with `mode = "wrap"` its low bit.
  const Definition narrow = [](const Signature &signature) -> Kernel {
    const ElementType type = signature.result;
    if (!signature.hasEqualOperands(1) || signature.operands[0] != type ||
        !signature.op->hasAttr("mode") || type.isBool() || type.isComplex())
      return nullptr;
    if (type.isFloat())
      return [type](Operands all) {
        return all[0]->asFloat() * APFloat(*type.format, 1);
      };
    if (type.isInteger() && type.isUnsigned() && signature.says("mode", "wrap"))
      return [](Operands all) {
        return all[0]->bits & APInt(all[0]->type.width, 1);
      };
    return [](Operands all) { return Element(all[0]->asInteger()); };
  };
  semantics.define("my.narrow", narrow)
      .vary("my.narrow", {"{mode = \"keep\"}", "{mode = \"wrap\"}"});
  const Report report =
      checker.check(rule<"drop">(m_Op<"my.narrow">(x, m_Attr<"mode">()), x),
                    Arith, {"i8", "f32", "ui8"});
  CHECK(report.rule == "drop");
  CHECK_FALSE((report.passed() || report.isInexact));
  CHECK(report.has(Outcome::Counterexample));
  CHECK(report.alternatives + report.alternativesFired == 0);
  const Finding &floats = report.findings[1],
                &unsignedBytes = report.findings[2];
  CHECK(floats.type == "f32");
  CHECK(floats.outcome == Outcome::Sampled);
  CHECK(floats.inputs == 100 * floats.programs);
  CHECK(unsignedBytes.detail.starts_with("with x = 2 the pattern gives 0"));
  CHECK(llvm::StringRef(unsignedBytes.listing).contains("wrap"));

  constexpr auto orPoison = [](const APInt &a) {
    return a.isZero() ? Element(poison) : a;
  };
  static_assert(PlainFunction<decltype(orPoison)>);
  semantics.define("my.poison", orPoison)
      .define("my.trap",
              [](const APInt &a) {
                constexpr Element::State trap = undefined;
                return a.isZero() ? Element(trap) : a;
              })
      .define(
          "my.zero",
          [](const APFloat &a) { return a.isZero() ? Element(eitherZero) : a; })
      .define("my.view", Semantics::Role::Reshape)
      .alias("my.copy", "my.view");
  const std::vector<Report> reports = checker.checkEach(
      rules(rule<"poison">(m_Op<"my.poison">(x), b_Op<"my.copy">(x)),
            rule<"zero">(m_Op<"my.zero">(x), x),
            rule<"trap">(m_Op<"my.view">(x), b_Op<"my.trap">(x))),
      Arith, {"i8"});
  CHECK(reports[0]);
  CHECK(reports[1].has(Outcome::CannotCheck));
  CHECK(says(reports[2],
             "x = 0 the pattern gives 0 and the replacement undefined"));
  CHECK(checker.check(rule<"zero">(m_Op<"my.zero">(x), x), Arith, {"f8E5M2"}));
}

TEST_CASE("a report names the alternative that never fired") {
  constexpr auto x = var<"x">;
  constexpr auto either =
      rule<"either">(m_AnyOf(m_Op<mlir::arith::AddIOp>(x, m_Splat<0>),
                             m_Op<mlir::arith::MulFOp>(x, m_Splat<1>)),
                     x);
  const check::Report report =
      check::checkRule(either, dialects::Arith, {"i4"});
  CHECK(!report);
  CHECK(llvm::StringRef(report.untriedAlternative).contains("arith.mulf"));
}
