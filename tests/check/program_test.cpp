// The evaluator, on what no real system can judge: poison, undefined behaviour
// and refusals. The expected values are those of LLVM's language reference and
// the StableHLO specification. tests/conformance/semantics covers the rest.
#include "dagmatch/detail/check/decide/compare.hpp"
#include "dagmatch/detail/check/semantics/standard.hpp"
#include "dagmatch/detail/check/terms/smt.hpp"

#include <doctest/doctest.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>

#include <set>

using namespace dagmatch::check;
using namespace dagmatch::check::detail;

namespace {

struct Evaluator {
  mlir::MLIRContext context{mlir::MLIRContext::Threading::DISABLED};
  Semantics semantics = standardSemantics();

  Evaluator() {
    context.allowUnregisteredDialects();
    context.loadDialect<mlir::arith::ArithDialect, mlir::func::FuncDialect>();
  }

  /// `body` reads %x and %y and defines %r, all of type T.
  mlir::Block &parse(const std::string &type, const std::string &body) {
    modules.push_back(mlir::parseSourceString<mlir::ModuleOp>(
        "!T = " + type + " func.func @f(%x: !T, %y: !T) -> !T {" + body +
            "\nreturn %r : !T }",
        &context));
    if (!modules.back())
      llvm::report_fatal_error("the test's IR does not parse");
    return modules.back()->getBody()->front().getRegion(0).front();
  }

  std::string run(const std::string &type, const std::string &body, double x,
                  double y) {
    Graph graph;
    mlir::Block &block = parse(type, body);
    Refinement claim(graph, {block, block}, semantics);
    if (claim.verdict)
      return claim.verdict->detail;
    ElementType element = claim.inputs[0].type;
    claim.assign({fromDouble(element, x), fromDouble(element, y)});
    return Refinement::behaviours(claim.before);
  }

  Finding compareBodies(const std::string &type, const std::string &before,
                        const std::string &after) {
    Graph graph;
    LandmarkCache landmarks;
    const std::string names[] = {"x", "y"};
    Refinement claim(graph, {parse(type, before), parse(type, after), names},
                     semantics);
    return Comparison(claim, landmarks).run();
  }

  std::vector<mlir::OwningOpRef<mlir::ModuleOp>> modules;
};

std::string named(const std::string &op) {
  return "%r = \"" + op + "\"(%x, %y) : (!T, !T) -> !T";
}

} // namespace

TEST_CASE_FIXTURE(Evaluator, "overflow flags turn overflow into poison") {
  auto with = [&](const std::string &op, const std::string &flag, int x,
                  int y) {
    return run("i8", "%r = " + op + " %x, %y overflow<" + flag + "> : i8", x,
               y);
  };
  CHECK(with("arith.addi", "none", 127, 1) == "-128");
  CHECK(with("arith.addi", "nsw", 127, 1) == "poison");
  CHECK(with("arith.addi", "nuw", 127, 1) == "-128");
  CHECK(with("arith.addi", "nuw", -1, 1) == "poison");
  CHECK(with("arith.addi", "nsw, nuw", -1, 1) == "poison");
  CHECK(with("arith.subi", "nuw", 0, 1) == "poison");
  CHECK(with("arith.muli", "nsw", -64, 2) == "-128");
  CHECK(with("arith.muli", "nsw", 64, 2) == "poison");
  CHECK(with("arith.shli", "nsw", 1, 7) == "poison");
  CHECK(with("arith.shli", "nuw", 1, 7) == "-128");
  CHECK(with("arith.shli", "none", 0, 8) == "poison");
}

TEST_CASE_FIXTURE(Evaluator, "division is undefined where its dialect says") {
  for (const char *op : {"arith.divsi", "arith.divui", "arith.remsi",
                         "arith.remui", "arith.floordivsi", "tf.FloorMod"})
    CHECK_MESSAGE(run("i8", named(op), 1, 0) == "undefined", std::string(op));
  CHECK(run("i8", named("stablehlo.divide"), 5, 0) == "-1");
  CHECK(run("i8", named("mhlo.remainder"), 5, 0) == "5");
  CHECK(run("i8", named("arith.divsi"), -128, -1) == "undefined");
  CHECK(run("i8", named("arith.remsi"), -128, -1) == "undefined");
  CHECK(run("i8", named("arith.divui"), -128, -1) == "0");
  CHECK(run("f32", named("arith.divf"), 1, 0) == "+Inf");
}

TEST_CASE_FIXTURE(Evaluator,
                  "a select drops poison but not undefined behaviour") {
  auto selectFrom = [&](const std::string &op, int x, int y) {
    return run("i8", "%v = " + op + R"( %x, %y : i8
                     %c = arith.cmpi slt, %x, %y : i8
                     %r = arith.select %c, %x, %v : i8)",
               x, y);
  };
  CHECK(selectFrom("arith.shrui", 1, 9) == "1");
  CHECK(selectFrom("arith.shrui", 10, 9) == "poison");
  CHECK(selectFrom("arith.divsi", -1, 0) == "undefined");
}

TEST_CASE_FIXTURE(Evaluator, "fast-math flags leave results open") {
  CHECK(run("f32", "%r = arith.divf %x, %y fastmath<nnan> : f32", 0, 0) ==
        "poison");
  CHECK(run("f32", "%r = arith.divf %x, %y fastmath<ninf> : f32", 1, 0) ==
        "poison");
  CHECK(run("f32", "%r = arith.divf %x, %y fastmath<nnan> : f32", 1, 2) ==
        "0.5");
  std::string zero = "%z = arith.subf %x, %x fastmath<nsz> : f32\n";
  CHECK(run("f32", zero + "%r = arith.mulf %y, %z : f32", 1, 2) ==
        "0.0 or -0.0");
  CHECK(run("f32", zero + "%r = arith.addf %y, %z : f32", 1, 2) == "2.0");
  CHECK(run("f32", zero + "%r = arith.divf %y, %z : f32", 1, 2) ==
        "+Inf or -Inf");
}

TEST_CASE_FIXTURE(Evaluator, "what cannot be evaluated is named") {
  CHECK(run("i8", named("my.avg"), 1, 2) ==
        "no semantics for my.avg : (i8, i8) -> i8");
  CHECK(run("i8", named("tf.LogicalAnd"), 1, 2) ==
        "no semantics for tf.LogicalAnd : (i8, i8) -> i8");
  CHECK(run("i8", R"(%r = "tf.AddV2"(%x) : (i8) -> i8)", 1, 2) ==
        "no semantics for tf.AddV2 : (i8) -> i8");
  CHECK(run("none", named("my.avg"), 1, 2) == "no semantics for the type none");

  std::string unknown = R"(%s = "my.unknown"(%x) : (!T) -> !T)";
  CHECK(run("i8", unknown + "%r = arith.addi %x, %y : i8", 1, 2) == "3");
  CHECK(run("i8", unknown + "%r = arith.addi %s, %y : i8", 1, 2)
            .starts_with("no semantics for my.unknown"));
}

TEST_CASE_FIXTURE(Evaluator, "a division by poison is undefined") {
  const auto afterShift = [&](const std::string &use, int x) {
    return run("i8", "%p = arith.shli %x, %y : i8 %r = " + use + " : i8", x, 8);
  };
  CHECK(afterShift("arith.divui %x, %p", 1) == "undefined");
  CHECK(afterShift("arith.remsi %x, %p", 1) == "undefined");
  CHECK(afterShift("arith.divsi %p, %x", 1) == "poison");
  // The dividend could be the least integer.
  CHECK(afterShift("arith.divsi %p, %x", -1) == "undefined");
}

TEST_CASE_FIXTURE(Evaluator, "users add semantics, and the latest wins") {
  using llvm::APSInt;
  semantics.define("my.avg", [](const APSInt &a, const APSInt &b) {
    return (a & b) + ((a ^ b) >> 1);
  });
  CHECK(run("i8", named("my.avg"), -100, 20) == "-40");
  CHECK(run("ui8", named("my.avg"), 156, 20) == "88");
  semantics.define("stablehlo.add", [](double a, double) { return a; });
  CHECK(run("f16", named("stablehlo.add"), 1, 2) == "1.0");
  CHECK(run("i8", named("stablehlo.add"), 1, 2) == "3");
}

TEST_CASE_FIXTURE(Evaluator, "a rewrite may define more, but not less") {
  std::string plain = "%r = arith.addi %x, %y : !T";
  std::string nsw = "%r = arith.addi %x, %y overflow<nsw> : !T";
  Finding dropped = compareBodies("i8", nsw, plain);
  CHECK(dropped.outcome == Outcome::Exhaustive);
  CHECK(dropped.inputs == 65536 - 128 * 128);
  CHECK(compareBodies("i32", nsw, plain).outcome == Outcome::Sampled);
  CHECK(
      compareBodies("i8", plain, nsw).detail ==
      "with x = 1, y = 127 the pattern gives -128 and the replacement poison");
  CHECK(compareBodies("i64", plain, nsw).outcome == Outcome::Counterexample);

  std::string never = "%z = arith.constant 0 : i4 %r = arith.divui %x, %z : i4";
  CHECK(compareBodies("i4", never, plain).outcome == Outcome::NeverFired);
}

TEST_CASE("inputs are complete or repeatable") {
  ElementType i5{5, nullptr, ElementType::Kind::Signed};
  ElementType f32{32, &llvm::APFloat::IEEEsingle(), ElementType::Kind::Float};
  using Seen = std::multiset<std::pair<std::uint64_t, std::uint64_t>>;
  auto collect = [](Seen &seen) {
    return [&seen](llvm::ArrayRef<Element> pair) {
      seen.emplace(pair[0].bits.getZExtValue(), pair[1].bits.getZExtValue());
      return true;
    };
  };
  Seen all, first, again, other;
  forAllInputs({i5, ElementType{}}, collect(all));
  CHECK(all.size() == 64);
  CHECK(std::set(all.begin(), all.end()).size() == 64);

  forSampledInputs({f32, f32}, 4096, 1, collect(first));
  forSampledInputs({f32, f32}, 4096, 1, collect(again));
  forSampledInputs({f32, f32}, 4096, 2, collect(other));
  CHECK(first.size() == 4096);
  CHECK(first == again);
  CHECK(first != other);
  CHECK(first.contains({0x80000000, 0x7F800000})); // -0.0 and infinity
}

TEST_CASE("what a solver is told of a division holds on every input") {
  const ElementType f8{8, &llvm::APFloat::Float8E5M2(),
                       ElementType::Kind::Float};
  for (ElementType type : {integerType(1, false), integerType(6, false),
                           integerType(6, true), f8}) {
    Graph graph;
    const Term a = Term::variable(graph, type.width),
               b = Term::variable(graph, type.width);
    const Term x = a.as(type), y = b.as(type);
    const Term facts =
        factsAbout(graph, (x % y).node, /*withProduct=*/true) &&
        factsAbout(graph, (x * y % y).node, /*withProduct=*/true);
    Evaluation evaluation(facts);
    unsigned holds = 0;
    forAllInputs({type, type}, [&](llvm::ArrayRef<Element> pair) {
      a.node->bits = pair[0].bits;
      b.node->bits = pair[1].bits;
      evaluation.first();
      holds += facts.node->bits.isOne();
      return true;
    });
    CHECK(holds == 1U << 2 * type.width);
  }
}
