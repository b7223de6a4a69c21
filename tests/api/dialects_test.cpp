// What a rule on any dialect may need: computed types, ranges, mixed lists,
// successors and flags.
#include "support/ir.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/algebra/mixed_lists.hpp>
#include <dagmatch/dialects/arith_flags.hpp>
#include <dagmatch/dialects/index.hpp>
#include <dagmatch/dialects/llvm.hpp>
#include <dagmatch/dialects/spirv.hpp>
#include <dagmatch/dialects/tosa.hpp>
#include <dagmatch/pattern/slices.hpp>
#include <dagmatch/pattern/successors.hpp>
#include <dagmatch/rule/spelled_by.hpp>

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
constexpr auto xs = var<"xs", ValueRange>;
constexpr auto c = var<"c", Constant>;

/// The type that `type` gives for an `x` of the type `given`, or "".
std::string typeFor(const std::string &given, const auto &type) {
  Ir ir("%x = \"my.in\"() : () -> " + given + "\n\"my.old\"(%x) : (" + given +
        ") -> ()");
  if (!ir.rewrite(
          rules(rule<"r">(m_Op<"my.old">(x),
                          b_Op<"my.new">(x, b_Op<"my.made">(b_Type(type)))))
              .in()))
    return "";
  std::string text;
  llvm::raw_string_ostream(text)
      << ir.all("my.made")[0]->getResult(0).getType();
  return text;
}

/// What `folded` is for the constant `given`, which has its type.
std::optional<Number> numberFor(const std::string &given, const auto &folded) {
  Ir ir("%c = arith.constant " + given + "\n%r = \"my.old\"(%c) : (" +
        given.substr(given.find(':') + 1) +
        ") -> i1\n\"my.use\"(%r) : (i1) -> ()");
  if (!ir.rewrite(rules(rule<"r">(m_Op<"my.old">(c), b_Op<"my.new">(folded)))
                      .in(Arith)))
    return std::nullopt;
  return c.match(ir.all("my.new")[0]->getOperand(0))[c].splat();
}

} // namespace

TEST_CASE("types are matched and computed") {
  Ir ir(R"(%v = "my.in"() : () -> vector<4xf32>)");
  CHECK(_.ofType(m_Type<"vector<4xf32>">).match(ir["v"]));
  CHECK_FALSE(
      _.ofType(m_Type<"vector<4xf16>">).bind(&ir.context).match(ir["v"]));

  CHECK(typeFor("i8", m_Type<"tuple<i1, f16>">) == "tuple<i1, f16>");
  CHECK(typeFor("i8", b_Int(widthOf(x) * 2_c)) == "i16");
  CHECK(typeFor("i8", b_Int(widthOf(x) - 8_c)).empty());
  CHECK(typeFor("tensor<2xi8>", b_ElementOf(x)) == "i8");
  CHECK(typeFor("vector<2xi8>", b_WithElement(x, b_Int(1_c))) ==
        "vector<2xi1>");
  CHECK(typeFor(R"(tensor<?xi8, "tiled">)", b_WithElement(x, b_Int(1_c))) ==
        R"(tensor<?xi1, "tiled">)");
  CHECK(
      typeFor("memref<2xi8, strided<[3]>, 1>", b_WithElement(x, b_Int(1_c))) ==
      "memref<2xi1, strided<[3]>, 1>");
  CHECK(typeFor("tensor<?x2xi8>", b_MemRef(x)) == "memref<?x2xi8>");
  CHECK(typeFor("memref<3x2xi8, 1>", b_MemRef(countOf(x), x)) ==
        "memref<6xi8, 1>");
  CHECK(typeFor("memref<3x2xi8, strided<[4, 1]>>", b_MemRef(countOf(x), x))
            .empty());
  CHECK(typeFor("memref<3x2xi8>", b_Shaped(sizesOf(x), x)) == "tensor<3x2xi8>");
}

TEST_CASE("folds count bits, and know the limits of a type") {
  CHECK(numberFor("40 : i8", leadingZeros(c)) == Number(2));
  CHECK(numberFor("40 : i8", trailingZeros(c)) == Number(3));
  CHECK(numberFor("0 : i8", trailingZeros(c)) == Number(8));
  CHECK(numberFor("-1 : i16", popCount(c)) == Number(16));
  // An index has 58 or 26.
  CHECK_FALSE(numberFor("40 : index", leadingZeros(c)));
  CHECK(numberFor("0 : i8", greatestOf(c)) == Number(127));
  CHECK(numberFor("0 : i8", leastOf(c)) == Number(-128));
  CHECK(numberFor("0.0 : f16", leastOf(c)) == Number(-65504));
  CHECK_FALSE(numberFor("0 : index", greatestOf(c)));
}

TEST_CASE("a range is combined, and an op is cloned") {
  Ir ir(R"(
    %a = "my.in"() : () -> i8
    %b = "my.in"() : () -> i8
    %sum = "my.sum"(%a, %b, %a) : (i8, i8, i8) -> i8
    %none = "my.sum"() : () -> i8
    %wideA = arith.extsi %a : i8 to i32
    %wideB = arith.extsi %b : i8 to i32
    %most = arith.maxsi %wideA, %wideB {my.note} : i32
    "my.use"(%sum, %none, %most) : (i8, i8, i32) -> ())");
  constexpr auto sum =
      rule<"sum">(m_Op<"my.sum">(xs), b_Reduce(x, y, xs, x + y));
  constexpr auto narrow = rule<"narrow">(
      m_Max(m_SExt(x), m_SExt(y)), m_SExt(b_Clone(rootOp, b_Operands(x, y))));
  CHECK(ir.rewrite(rules(sum, narrow).in(Arith)) == 2);
  Operation *use = ir.all("my.use")[0];
  CHECK(m_Add(m_Add(x, y), x).in(Arith).match(use->getOperand(0)));
  CHECK(m_SExt(m_Max(x, y, m_Attr<"my.note">()))
            .in(Arith)
            .match(use->getOperand(2)));
  CHECK_FALSE(m_AnyOf(m_ZExt(), m_Trunc()).in(Arith).match(use->getOperand(2)));
}

TEST_CASE("a mixed list is edited") {
  auto ir = Ir::with<tensor::TensorDialect>(R"(
    %t = "my.in"() : () -> tensor<8x8xf32>
    %i = "my.in"() : () -> index
    %s = tensor.extract_slice %t[%i, 1] [2, 2] [1, 3] : tensor<8x8xf32> to tensor<2x2xf32>
    %r = "my.flip"(%s, %i) : (tensor<2x2xf32>, index) -> tensor<2x2xf32>
    "my.use"(%r) : (tensor<2x2xf32>) -> ())");
  constexpr auto offsets = var<"offsets", MixedList>;
  constexpr auto strides = var<"strides", MixedList>;
  constexpr auto slice =
      m_AllOf(m_Op<tensor::ExtractSliceOp>(x, m_Rest, m_Rest, m_Rest),
              m_Offsets(offsets), m_Strides(strides));
  constexpr auto flipped = b_Pick(offsets, listOf(1_c, 0_c));
  constexpr auto sizes = b_Entries(2_c, lengthOf(offsets));
  constexpr auto steps = b_Put(strides, 0_c, y);
  CHECK(ir.rewrite(rules(rule<"r">(m_Op<"my.flip">(slice, y),
                                   b_Create<tensor::ExtractSliceOp>(
                                       x, flipped, sizes, steps)))
                       .in()) == 1);
  CHECK(contains(ir.print(), "%0[1, %1] [2, 2] [%1, 3]"));
}

TEST_CASE("a branch goes where a matched one does") {
  Ir ir(R"("my.function"() ({
      "my.jump"()[^empty] : () -> ()
    ^empty:
      "my.jump"()[^end] : () -> ()
    ^end:
      "my.end"() : () -> ()
    }) : () -> ())");
  constexpr auto next = var<"next", Block *>;
  constexpr auto toEmpty = m_Op<"my.jump">(
      m_Successor<0>(m_Ops(), m_Terminator(m_Successor<0>(next))));
  constexpr auto skip =
      rule<"skip">(toEmpty, b_Op<"my.goto">(b_Successors(next)));
  CHECK(ir.rewrite(rules(skip).in()) == 1);
  CHECK(ir.all("my.goto")[0]->getSuccessor(0) ==
        ir.all("my.end")[0]->getBlock());
  CHECK_FALSE(m_SuccessorOperands<0>(xs).match(ir.all("my.goto")[0]));
}

TEST_CASE("flags are found on any dialect") {
  Ir ir(
      R"(%r = "my.or"() {isDisjoint, overflowFlags = #my.wraps<nuw, nsw>, fastmathFlags = #my.math<fast>} : () -> i8)");
  CHECK(m_Disjoint.match(ir["r"]));
  CHECK_FALSE(m_NonNeg.match(ir["r"]));
  CHECK(m_AllOf(m_Nsw, m_Nuw, m_FastMath<arith::FastMathFlags::nnan>)
            .match(ir["r"]));
}

TEST_CASE("a row says what else its op takes") {
  Ir ir(R"(
    %v = "my.in"() : () -> tensor<4xi8>
    %w = "my.in"() : () -> tensor<1xi8>
    %zero = arith.constant dense<0> : tensor<4xi8>
    %plain = "my.scale"(%v, %w, %zero) : (tensor<4xi8>, tensor<1xi8>, tensor<4xi8>) -> tensor<4xi8>
    %shifted = "my.scale"(%v, %w, %v) : (tensor<4xi8>, tensor<1xi8>, tensor<4xi8>) -> tensor<4xi8>)");
  constexpr auto scale = means<m_Mul, "my.scale">(thenZeros<1>, broadcasting);
  constexpr auto logic = binding(means<m_And, "my.both">(ifBool),
                                 means<m_And, "my.mask">(ifIndex));
  CHECK((x * y).in(binding(scale) | logic).match(ir["plain"]));
  CHECK_FALSE((x * y).in(binding(scale) | logic).match(ir["shifted"]));
}

TEST_CASE("a set leaves out what a binding cannot spell") {
  constexpr auto set =
      rules(rule<"not">(~~x, x), rule<"select">(m_Select(_, x, x), x),
            rules(rule<"rem">(x % y % y, x % y), rule<"and">(x & x, x)));
  CHECK(decltype(spelledBy(set, dialects::Spirv))::size == 4);
  CHECK(decltype(spelledBy(set, dialects::Llvm))::size == 3);
  CHECK(decltype(spelledBy(set, dialects::Tosa))::size == 3);
  CHECK(decltype(spelledBy(set, dialects::Index))::size == 2);
}
