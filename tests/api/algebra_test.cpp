// One use of each name for rules that read like algebra.
// Expected values are worked out by hand.
#include "support/ir.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith_flags.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/idioms/floor_div.hpp>
#include <dagmatch/idioms/floor_mod.hpp>
#include <dagmatch/idioms/round.hpp>
#include <dagmatch/pattern/fields.hpp>
#include <dagmatch/pattern/slices.hpp>
#include <dagmatch/rule/print.hpp>

#include <llvm/Support/FormatVariadic.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::infix;
using dialects::Arith;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto item = var<"item">;
constexpr auto c0 = var<"c0", Constant>;
constexpr auto c1 = var<"c1", Constant>;
constexpr auto dims = var<"dims", Attribute>;
constexpr auto all = var<"all", ValueRange>;

const char *const program = R"(
  %x, %y = "my.input"() : () -> (i8, tensor<2x1x3xf32>)
  %c0 = arith.constant 100 : i8
  %c1 = arith.constant 64 : i8
  %old = "my.old"(%x, %y, %c0, %c1) <{dims = array<i64: 2, 0, 1>}> : (i8, tensor<2x1x3xf32>, i8, i8) -> i8
  "my.use"(%old) : (i8) -> ()
)";

/// The program after replacing `my.old`.
std::string after(const Replacement auto &replacement) {
  constexpr auto old =
      m_Op<"my.old">(m_AllOf(all, m_Values(x, y, c0, c1)), m_Attr<"dims">(dims))
          .where([](const auto &...) { return true; }, all, x, y, c0, c1, dims);
  Ir ir(program);
  ir.rewrite(rules(rule<"r">(old, replacement)).in(Arith));
  return ir.print();
}

/// What each fold gives, as an attribute is printed. One rule serves them all.
template <class... Folds>
std::vector<std::string> valuesOf(const Folds &...folds) {
  std::vector<std::string> values;
  const std::string text = after(b_Op<"my.new">(
      b_Op<"my.value">(b_Attr<"is">(fold(folds)), b_Type(x))...));
  for (StringRef rest = StringRef(text).split("{is = ").second; !rest.empty();
       rest = rest.split("{is = ").second)
    values.push_back(rest.split('}').first.str());
  return values;
}

using Texts = std::vector<std::string>;

} // namespace

// clang-format off
TEST_CASE("one rule serves arith and StableHLO") {
  // [shift]
  constexpr auto integers = m_ElementType(m_Isa<IntegerType>);
  constexpr auto shift = rule<"shift">(x.ofType(integers) * c0, x << log2(c0)).where(isPowerOf2(c0));
  // [/shift]
  CHECK(contains(toText(shift), ".where(isPowerOf2(c0)) => m_Shl(x, log2(c0))"));
  Ir ir(R"(
    %v, %t = "my.input"() : () -> (vector<2xi8>, tensor<3xui32>)
    %c = arith.constant dense<[4, 64]> : vector<2xi8>
    %a = arith.muli %c, %v : vector<2xi8>
    %d = "stablehlo.constant"() <{value = dense<8> : tensor<3xui32>}> : () -> tensor<3xui32>
    %b = "stablehlo.multiply"(%t, %d) : (tensor<3xui32>, tensor<3xui32>) -> tensor<3xui32>)");
  CHECK(ir.rewrite(rules(shift).in(Arith | dialects::StableHlo)) == 2);
  CHECK(contains(ir.print(), "arith.constant dense<[2, 6]> : vector<2xi8>"));
  CHECK(contains(ir.print(), R"("stablehlo.constant"() <{value = dense<3> : tensor<3xui32>}>)"));
  CHECK((ir.all("arith.shli").size() == 1 && ir.all("stablehlo.shift_left").size() == 1));
}

TEST_CASE("folds") {
  static_assert(FoldOperand<int> && FoldOperand<decltype(c0 + 1_c)>);
  // c0 is 100 and c1 is 64, both i8. y is a tensor<2x1x3xf32>.
  CHECK(valuesOf(c0 + c1, c0 % c1, c0 >> 2_c, m_Min(c0, c1), log2(c1))       // ops by meaning
        == Texts{"-92 : i8", "36 : i8", "25 : i8", "64 : i8", "6 : i8"});
  CHECK(valuesOf(isPowerOf2(c1) && c0 > c1, holds(c0 / 0_c == 1_c), asUnsigned(-c0) > c1)
        == Texts{"true", "false", "true"});
  CHECK(valuesOf(overflowsSigned(c0 + c1), overflowsUnsigned(c0 + c1), widthOf(x), precisionOf(y))
        == Texts{"true", "false", "8 : i64", "24 : i64"});
  // dims is [2, 0, 1], and all is a range of four values.
  CHECK(valuesOf(sizesOf(y), sizesOf(y, dims), rankOf(y), countOf(y), lengthOf(all))
        == Texts{"array<i64: 2, 1, 3>", "array<i64: 3, 2, 1>", "3 : i64", "6 : i64", "4 : i64"});
  CHECK(valuesOf(pick(dims, dims), inverse(dims), keep(dims, dims > 0_c), put(dims, 0_c, 7_c))
        == Texts{"array<i64: 1, 2, 0>", "array<i64: 1, 2, 0>", "array<i64: 2, 1>", "array<i64: 7, 0, 1>"});
  CHECK(valuesOf(listOf(indices(2_c), c1) + 1_c, isIdentity(dims), isSorted(indices(3_c)), isEmpty(listOf()))
        == Texts{"array<i64: 1, 2, 65>", "false", "true", "true"});
}

TEST_CASE("resizing") {
  Ir ir(R"(
    %narrow = arith.constant -2 : i8
    %wide = arith.constant 300 : i16
    %old:3 = "my.old"(%narrow, %wide) : (i8, i16) -> (i16, i16, i8))");
  CHECK(ir.rewrite(rules(rule<"r">(m_Op<"my.old">(c0, c1),
      b_Values(signExtend(c0, c1), zeroExtend(c0, c1), truncate(c1, c0)))).in(Arith)) == 1);
  for (const char *constant : {"constant -2 : i16", "constant 254 : i16", "constant 44 : i8"})
    CHECK(contains(ir.print(), constant));
}

TEST_CASE("replacements") {
  CHECK(contains(after(m_Max(x, 7_c) - x), "arith.maxsi %0#0, %c7_i8"));     // by meaning, with a literal
  CHECK(contains(after(b_Op<"my.new">(b_Constant(0.5_c, y))), "dense<5.000000e-01> : tensor<2x1x3xf32>"));
  CHECK(contains(after(b_Result<1>(b_Op<arith::MulSIExtendedOp>(x, x))), "\"my.use\"(%high)"));
  CHECK(contains(after(b_Create<arith::SubIOp>(x, c0)), "arith.subi"));      // by an ODS builder
  CHECK(contains(after(b_Update(b_Operands(x), b_Attr<"on">(true))), "(%0#0) <{dims = array<i64: 2, 0, 1>}> {on"));
  CHECK(contains(after(b_Update(b_Operand<0>(1_c))), "\"my.old\"(%c1_i8, %0#1,"));
  CHECK(contains(after(b_Op<"my.new">(b_AttrsOf(rootOp))), "\"my.new\"() <{dims"));
  CHECK(contains(after(b_Op<"my.new">(b_Pick(all, listOf(1_c, 0_c)))), "(%0#1, %0#0)"));
  CHECK(contains(after(b_Op<"my.new">(b_Filter(item, all, widthOf(item) > 8_c))), "\"my.new\"(%0#1)"));
  CHECK(contains(after(b_Op<"my.new">(b_Map(item, all, item + item))), "arith.addf %0#1, %0#1"));
  CHECK(contains(after(b_Op<"my.new">(b_Op<"my.in">(b_Type(b_Shaped(listOf(dynamicSize, 4_c), y))))), "tensor<?x4xf32>"));
  CHECK(contains(after(b_Values(b_Unused)), "my.old"));
}

TEST_CASE("patterns") {
  auto ir = Ir::with<tensor::TensorDialect>(R"(
    %a, %t, %i = "my.input"() : () -> (i32, tensor<8x4xf32>, index)
    %two = arith.constant 2 : i32
    %tenth = arith.constant 0.1 : bf16
    %sum = arith.addi %a, %two overflow<nsw, nuw> : i32
    %square = arith.mulf %tenth, %tenth fastmath<nnan,ninf> : bf16
    %list = "my.list"(%two, %sum, %two) {layout = #my.layout<tiles = [8, 4], lanes = 2>} : (i32, i32, i32) -> i32
    %pair = "my.pair"(%two, %two) : (i32, i32) -> i32
    %row = tensor.extract_slice %t[%i, 0] [1, 4] [1, 1] : tensor<8x4xf32> to tensor<4xf32>)");
  Operation *sum = ir["sum"], *square = ir["square"], *tenth = ir["tenth"];
  Operation *list = ir["list"], *pair = ir["pair"], *row = ir["row"];
  constexpr auto mixed = var<"mixed", MixedList>;
  CHECK((x + 2_c).with(m_Nsw, m_Nuw).in(Arith).match(sum));                  // dialects/arith_flags.hpp
  CHECK_FALSE(m_Exact.match(sum));
  CHECK(m_FastMath<arith::FastMathFlags::nnan>.match(square));               // these flags, and perhaps more
  CHECK(m_Near<0.1>.match(tenth));                                           // rounded to its own type
  CHECK(_.ofType(m_AllOf(m_Width(32_c), m_ElementCount(4_c))).match(row));
  CHECK(m_Operands(m_Splice(all, m_Op<arith::AddIOp>(), m_Rest)).match(list)[all].size() == 1);
  CHECK(m_Operands(m_Integers(dims)).where(dims == 2_c).in(Arith).match(pair)); // constants as a list
  CHECK(m_Attr<"layout">(m_ListField<"tiles">(dims), m_IntegerField<"lanes">(2_c))  // pattern/fields.hpp
            .where(dims == listOf(8_c, 4_c)).match(list));
  CHECK(m_Offsets(mixed).match(row)[mixed].entries().size() == 2);           // pattern/slices.hpp
  CHECK_FALSE(m_AllOf(m_Sizes(mixed), m_Strides(mixed)).match(row));
}

TEST_CASE("flags") {
  Ir ir(R"(
    %a = "my.input"() : () -> i32
    %inner = arith.subi %a, %a overflow<nsw> : i32
    %outer = arith.muli %inner, %a overflow<nsw, nuw> : i32)");
  constexpr auto both = b_Op<"my.new">((x + y).with(b_SharedFlags), m_Shl(x, y, b_FlagsOf(rootOp)));
  CHECK(ir.rewrite(rules(rule<"r">((x - y) * x, both)).in(Arith)) == 1);
  CHECK(contains(ir.print(), "arith.addi %0, %0 overflow<nsw> :"));
  CHECK(contains(ir.print(), "arith.shli %0, %0 overflow<nsw, nuw> :"));
}

TEST_CASE("a binding says which op builds a meaning") {
  constexpr auto toy = binding(means<m_Add, "toy.fadd">(ifFloat), means<m_Add, "toy.iadd">(ifInteger));
  Ir ir(R"(
    %a, %b = "my.input"() : () -> (i32, f32)
    %c = "my.twice"(%a) : (i32) -> i32
    %d = "my.twice"(%b) : (f32) -> f32)");
  CHECK(ir.rewrite(rules(rule<"r">(m_Op<"my.twice">(x), x + x)).in(toy)) == 2);
  CHECK(contains(ir.print(), R"("toy.iadd"(%0#0, %0#0))"));
  CHECK(contains(ir.print(), R"("toy.fadd"(%0#1, %0#1))"));
}
// clang-format on

TEST_CASE("idioms take patterns") {
  const auto floorMod = [](const std::string &name, const std::string &of) {
    return llvm::formatv(R"(
      %r{0} = arith.remsi {1}, %n : i32
      %some{0} = arith.cmpi ne, %r{0}, %zero : i32
      %below{0} = arith.cmpi slt, %r{0}, %zero : i32
      %opposed{0} = arith.cmpi ne, %below{0}, %negative : i1
      %fix{0} = arith.andi %some{0}, %opposed{0} : i1
      %fixed{0} = arith.addi %r{0}, %n : i32
      %{0} = arith.select %fix{0}, %fixed{0}, %r{0} : i32)",
                         name, of)
        .str();
  };
  Ir ir(R"(
    %a = "my.input"() : () -> i32
    %n = "my.input"() : () -> i32
    %zero = arith.constant 0 : i32
    %one = arith.constant 1 : i32
    %next = arith.addi %a, %one : i32
    %negative = arith.cmpi slt, %n, %zero : i32)" +
        floorMod("first", "%next") + floorMod("second", "%a") +
        "\n%step = arith.subi %first, %second : i32");
  using namespace idioms;
  constexpr auto a = var<"a">;
  constexpr auto n = var<"n">;
  const auto match =
      (floorModOf(a + 1_c, n) - floorModOf(a, n)).in(Arith).match(ir["step"]);
  REQUIRE(match);
  CHECK((match[a] == ir.value("a") && match[n] == ir.value("n")));
  CHECK_FALSE(floorModOf(a + 1_c, n).in(Arith).match(ir["second"]));
  static_assert(std::is_same_v<decltype(roundToEvenOf(idioms::x)),
                               std::remove_const_t<decltype(roundToEven)>>);
  CHECK(contains(toText(floorDivOf(a + 1_c, n)), "m_Add(a, 1)"));
  CHECK(contains(toText(floatFloorDivOf(-a, n)), "m_Neg(a)"));
  CHECK(contains(toText(integerFloorDivOf(a, 3_c)),
                 "m_AllOf(3, integer divisor)"));
}
