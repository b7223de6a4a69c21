// One use of each name for facts about values. Expected values are worked out
// by hand.
#include "support/ir.hpp"

#include <dagmatch/check/prover.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/facts.hpp>
#include <dagmatch/rule/print.hpp>
#include <dagmatch/rules/plain_floors.hpp>
#include <dagmatch/rules/simplify_by_facts.hpp>

#include <llvm/Support/FormatVariadic.h>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;
using namespace dagmatch::infix;
using dialects::Arith;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto c = var<"c", Constant>;

// clang-format off
// [facts]
constexpr auto plain = rule<"unsigned">(m_Op<RemSIOp>(x, y), b_Op<RemUIOp>(x, y)).where(isNonNegative(x) && isNonNegative(y));
constexpr auto disjoint = rule<"disjoint">(m_Op<AddIOp>(x, y), x ^ y).where(noCommonBits(x, y));
constexpr auto mask = rule<"mask">(x & c, x).where(maskedIsZero(x, ~c));
// [/facts]
// clang-format on

const char *const program = R"(
  %any, %byte, %real = "my.input"() : () -> (i32, i8, f32)
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %c8 = arith.constant 8 : i32
  %c255 = arith.constant 255 : i32
  %low = arith.extui %byte : i8 to i32
  %signed = arith.extsi %byte : i8 to i32
  %high = arith.shli %any, %c8 : i32
  %bit = arith.shli %c1, %any : i32
  %some = arith.andi %bit, %any : i32
  %zero = arith.cmpi eq, %any, %c0 : i32
  %guarded = arith.select %zero, %c1, %any : i32
  %whole = arith.sitofp %any : i32 to f32
  %square = arith.mulf %whole, %whole : f32
  %size = math.absf %real : f32
  %rest = arith.remsi %low, %c255 : i32
  %signedRest = arith.remsi %low, %signed : i32
  %joined = arith.addi %high, %low : i32
  %carried = arith.addi %high, %signed : i32
  %kept = arith.andi %low, %c255 : i32
  %cut = arith.andi %signed, %c255 : i32
  "my.use"(%rest, %signedRest, %joined, %carried, %kept, %cut) : (i32, i32, i32, i32, i32, i32) -> ()
)";

/// Those of `names` of which the fact about `x` is known.
std::string among(const Replacement auto &fact,
                  llvm::ArrayRef<const char *> names) {
  const Ir ir(program);
  std::vector<std::string> known;
  for (const char *name : names)
    if (x.where(fact).in(Arith).match(ir.value(name)))
      known.emplace_back(name);
  return llvm::join(known, " ");
}

} // namespace

TEST_CASE("a rule fires where its fact is known, and nowhere else") {
  Ir ir(program);
  CHECK(ir.rewrite(rules(plain, disjoint, mask).in(Arith)) == 3);
  std::vector<std::string> used;
  for (const Value value : ir.all("my.use")[0]->getOperands())
    used.push_back(value.getDefiningOp()->getName().stripDialect().str());
  CHECK(llvm::join(used, " ") == "remui remsi xori addi extui andi");
  // [widths]
  CHECK(check::proveRule(mask, dialects::Arith, check::everyWidth));
  // [/widths]
}

TEST_CASE("facts about integers") {
  const auto integers = {"low", "signed", "high", "bit", "some", "guarded"};
  CHECK(among(isNonNegative(x), integers) == "low");
  CHECK(among(isNonZero(x), integers) == "bit guarded");
  CHECK(among(hasSingleBit(x), integers) == "bit");
  CHECK(among(hasAtMostOneBit(x), integers) == "bit some");
  CHECK(among(isAtLeast(x, -128_c), integers) == "low signed");
  CHECK(among(isAtMost(x, 254_c), integers) == "signed");
  CHECK(among(isWithin(x, 0_c, 255_c), integers) == "low");
  CHECK(among(hasSignBits(x, 25_c), integers) == "signed");
  CHECK(among(cannotOverflowSigned(x * x), integers) == "low signed");
  CHECK(among(cannotOverflowUnsigned(x + 1_c), {"low", "signed"}) == "low");
  CHECK(among(!isNonNegative(x) || widthOf(x) == 8_c, {"low", "signed"}) ==
        "signed");
  static_assert(OverflowingStep<decltype(x - y)>);
}

TEST_CASE("a fact gives an op its flags") {
  Ir ir(program);
  ir.rewrite(rules(rule<"flags">(x + y, (x + y).with(b_Nsw, b_Nuw))
                       .where(noCommonBits(x, y)))
                 .in(Arith));
  CHECK(llvm::StringRef(ir.print()).count("overflow<nsw, nuw>") == 1);
}

TEST_CASE("facts about floats") {
  const auto floats = {"whole", "square", "size"};
  CHECK(among(isNeverNaN(x), floats) == "whole square");
  CHECK(among(isNeverInfinite(x), floats) == "whole");
  CHECK(among(isNeverNegativeZero(x), floats) == "whole size");
}

TEST_CASE("a fact prints, and an explanation says which is not known") {
  CHECK(contains(toText(mask.pattern()), ".where(maskedIsZero(x, ~c))"));
  const Ir ir(program);
  CHECK(plain.pattern().explain(ir["signedRest"])->reason ==
        "isNonNegative(y) is not known");
}

TEST_CASE("an op joins through its binding") {
  const Ir ir(R"(
    %any = "my.input"() : () -> i8
    %top = arith.constant 64 : i8
    %shifted = "my.shift"(%top, %any) : (i8, i8) -> i8
  )");
  constexpr auto small = x.where(isAtMost(x, 64_c));
  CHECK(small.in(binding(means<m_LShr, "my.shift">(undefinedOutOfRange)))
            .match(ir.value("shifted")));
  CHECK_FALSE(small.in(binding(means<m_LShr, "my.shift">()))
                  .match(ir.value("shifted")));
}

TEST_CASE("a query looks through broadcasts, and no deeper than its bound") {
  std::string text = R"(
    %any = "my.input"() : () -> tensor<ui8>
    %wide = "stablehlo.convert"(%any) : (tensor<ui8>) -> tensor<i32>
    %v0 = "stablehlo.broadcast_in_dim"(%wide) {broadcast_dimensions = array<i64>} : (tensor<i32>) -> tensor<4xi32>
  )";
  for (int i = 0; i < 6; ++i)
    text += llvm::formatv("%v{1} = \"stablehlo.add\"(%v{0}, %v{0}) : "
                          "(tensor<4xi32>, tensor<4xi32>) -> tensor<4xi32>\n",
                          i, i + 1);
  const Ir ir(text);
  constexpr auto known = x.where(isNonNegative(x)).in(dialects::StableHlo);
  CHECK(known.match(ir.value("v5")));
  CHECK_FALSE(known.match(ir.value("v6")));
}

TEST_CASE("the rules that ship use facts") {
  Ir ir(program);
  ir.rewrite(rules(plainFloors, simplifyByFacts).in(Arith));
  CHECK(ir.all("arith.remui").size() == 1);
}
