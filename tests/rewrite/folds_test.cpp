// The edges of folds, literals and updates. Expected values are worked out by
// hand, from two's complement and IEEE 754.
#include "support/ir.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith_flags.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/rule/print.hpp>

#include <mlir/Dialect/SCF/IR/SCF.h>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::infix;
using dialects::Arith;
using dialects::StableHlo;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto a = var<"a", Constant>;
constexpr auto b = var<"b", Constant>;

template <Name Op>
constexpr auto folding(auto expression) {
  return rule<Op>(m_Op<Op>(a, b), fold(expression));
}

template <Name Op>
constexpr auto literal(auto number) {
  return rule<Op>(m_Op<Op>(), number);
}

constexpr auto computing = rules(
    folding<"t.div">(a / b), folding<"t.rem">(a % b), folding<"t.shl">(a << b),
    folding<"t.lshr">(m_LShr(a, b)), folding<"t.max">(m_Max(a, b)),
    folding<"t.distance">(m_Abs(a - b)), folding<"t.log">(log2(a) + b * 0_c),
    folding<"t.smaller">(m_Select(a < b, a, ~b)),
    folding<"t.offset">(a + b + 200), folding<"t.half">((a + b) * (1_c / 2_c)),
    literal<"t.200">(200_c), literal<"t.minus">(-1_c),
    literal<"t.ones">(m_AllOnes), literal<"t.tenth">(0.1_c),
    literal<"t.near">(m_Near<0.1>), literal<"t.zero">(-0.0_c));

/// The constant that replaces `op` on two constants, or "declines".
std::string result(const std::string &op, const std::string &type,
                   const std::string &left = "",
                   const std::string &right = "") {
  const auto constant = [&](const std::string &name, const std::string &value) {
    return name + R"( = "stablehlo.constant"() {value = )" + value + " : " +
           type + "} : () -> " + type + "\n";
  };
  Ir ir(left.empty()
            ? "%r = \"" + op + "\"() : () -> " + type
            : constant("%a", left) + constant("%b", right) + "%r = \"" + op +
                  "\"(%a, %b) : (" + type + ", " + type + ") -> " + type);
  if (!ir.rewrite(computing.in(StableHlo)))
    return "declines";
  return StringRef(ir.print())
      .rsplit("value = ")
      .second.split(" :")
      .first.split('}')
      .first.str();
}

} // namespace

// clang-format off
TEST_CASE("an integer fold has the constant's own width and signedness") {
  CHECK(result("t.div", "i8", "-7", "2") == "-3");
  CHECK(result("t.div", "ui8", "249", "2") == "124");
  CHECK(result("t.rem", "i8", "-7", "2") == "-1");
  CHECK(result("t.shl", "i8", "3", "7") == "-128");
  CHECK(result("t.lshr", "i8", "-128", "7") == "1");
  CHECK(result("t.max", "i3", "-4", "3") == "3");
  CHECK(result("t.distance", "i8", "-100", "28") == "-128");
  CHECK(result("t.div", "i128", "36893488147419103232", "2") == "18446744073709551616");
  CHECK(result("t.log", "index", "4096", "5") == "12");
  CHECK(result("t.offset", "i16", "1", "2") == "203");
}

TEST_CASE("a fold works on each element") {
  CHECK(result("t.div", "tensor<2x2xi8>", "dense<[[8, 9], [-9, 1]]>", "dense<3>") == "dense<[[2, 3], [-3, 0]]>");
  CHECK(result("t.smaller", "vector<2xi8>", "dense<[1, 9]>", "dense<5>") == "dense<[1, -6]>");
  CHECK(result("t.max", "tensor<2xi1>", "dense<[true, false]>", "dense<false>") == "dense<[true, false]>");
  CHECK(result("t.div", "tensor<0xi8>", "dense<>", "dense<>") == "dense<>");
}

TEST_CASE("a float fold rounds in the constant's own type") {
  CHECK(result("t.div", "bf16", "1.0", "3.0") == "3.339840e-01");
  CHECK(result("t.max", "f32", "-0.0", "0.0") == "0.000000e+00");
  CHECK(result("t.log", "f16", "0.25", "1.0") == "-2.000000e+00");
  CHECK(result("t.rem", "tensor<1xf64>", "dense<-7.5>", "dense<2.0>") == "dense<-1.500000e+00>");
}

TEST_CASE("an undefined fold declines") {
  CHECK(result("t.div", "i8", "1", "0") == "declines");
  CHECK(result("t.div", "i8", "-128", "-1") == "declines");
  CHECK(result("t.rem", "vector<2xi8>", "dense<1>", "dense<[1, 0]>") == "declines");
  CHECK(result("t.shl", "i8", "1", "8") == "declines");
  CHECK(result("t.shl", "i8", "1", "-1") == "declines");
  CHECK(result("t.shl", "f32", "1.0", "1.0") == "declines");
  CHECK(result("t.log", "i8", "6", "0") == "declines");
  CHECK(result("t.log", "i8", "-128", "0") == "declines");
  CHECK(result("t.div", "f32", "1.0", "0.0") == "declines");
  CHECK(result("t.distance", "f32", "0x7F800000", "0x7F800000") == "declines");
  CHECK(result("t.offset", "i8", "1", "2") == "declines");
  CHECK(result("t.half", "f32", "1.0", "2.0") == "declines");
  CHECK(result("t.max", "tensor<complex<f32>>", "dense<(1.0, 2.0)>", "dense<(1.0, 2.0)>") == "declines");
}

TEST_CASE("a literal builds just the constant that it would match") {
  CHECK(result("t.200", "ui8") == "200");
  CHECK(result("t.200", "tensor<2xf16>") == "dense<2.000000e+02>");
  CHECK(result("t.ones", "ui8") == "255");
  CHECK(result("t.ones", "i1") == "true");
  CHECK(result("t.tenth", "f64") == "1.000000e-01");
  CHECK(result("t.near", "bf16") == "1.000980e-01");
  CHECK(result("t.zero", "f32") == "-0.000000e+00");
  for (const auto &[op, type] : {std::pair("t.200", "i8"), {"t.minus", "ui8"}, {"t.minus", "i1"}, {"t.ones", "f32"},
                                 {"t.tenth", "f32"}, {"t.near", "i32"}, {"t.zero", "i32"}, {"t.200", "tensor<?xi32>"},
                                 {"t.200", "tensor<*xi32>"}, {"t.200", "memref<2xi32>"}, {"t.200", "!t.number"}})
    CHECK_MESSAGE(result(op, type) == "declines", (std::string(op) + " " + type));
}

TEST_CASE("literals are read exactly") {
  static_assert(std::is_same_v<decltype(0x7f_c), decltype(1'27_c)>);
  static_assert(decltype(1.25e-3_c)::syntax.info->literal == Number(1.25e-3));
  static_assert(decltype(-3e2_c)::syntax.info->literal == Number(-300));
  CHECK(toText(fold((a + b) * -a <= 0.5_c)) == "fold(((a + b) * -a) <= 0.5)");
}

TEST_CASE("an op by meaning takes the signedness of the match, and the operands' type") {
  Ir ir(R"(
    %i, %f, %t = "my.input"() : () -> (i32, f32, tensor<2xf32>)
    %u = arith.divui %i, %i : i32
    %s = arith.divsi %i, %i : i32
    %r = arith.divf %f, %f : f32
    %h = "stablehlo.divide"(%t, %t) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>)");
  CHECK(ir.rewrite(rules(rule<"r">(x / y, m_Select(x < y, 0_c, x % y))).in(Arith | StableHlo)) == 4);
  for (const char *op : {"cmpi ult", "remui", "cmpi slt", "remsi", "cmpf olt", "remf",
                         "<{comparison_direction = #stablehlo<comparison_direction LT>}>", "-> tensor<2xi1>"})
    CHECK_MESSAGE(contains(ir.print(), op), std::string(op));
}

TEST_CASE("an op by meaning declines where the binding has none, or several") {
  Ir ir(R"(
    %i, %f = "my.input"() : () -> (i32, f32)
    %a = "my.negate"(%i) : (i32) -> i32
    %b = "my.mask"(%f) : (f32) -> f32
    %c = "my.mixed"(%i, %f) : (i32, f32) -> f32
    %d = "my.convert"(%i) : (i32) -> i8)");
  CHECK(ir.rewrite(rules(rule<"a">(m_Op<"my.negate">(x), -x), rule<"b">(m_Op<"my.mask">(x), x & x),
                         rule<"c">(m_Op<"my.mixed">(x, y), x + y),
                         rule<"d">(m_Op<"my.convert">(x), m_Convert(x))).in(Arith)) == 0);
}

TEST_CASE("a constant behind a broadcast folds only as a splat") {
  Ir ir(R"(
    %row = "stablehlo.constant"() {value = dense<[1, 2]> : tensor<2xi8>} : () -> tensor<2xi8>
    %one = "stablehlo.constant"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
    %rows = "stablehlo.broadcast"(%row) : (tensor<2xi8>) -> tensor<1x2xi8>
    %ones = "stablehlo.broadcast"(%one) : (tensor<i8>) -> tensor<1x2xi8>
    %wide = "stablehlo.convert"(%ones) : (tensor<1x2xi8>) -> tensor<1x2xf32>
    %a = "t.max"(%rows, %ones) : (tensor<1x2xi8>, tensor<1x2xi8>) -> tensor<1x2xi8>
    %b = "t.offset"(%wide, %wide) : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>)");
  CHECK(ir.rewrite(computing.in(StableHlo)) == 1);
  CHECK(contains(ir.print(), "dense<2.020000e+02> : tensor<1x2xf32>"));
}

TEST_CASE("an update keeps regions and flags, and needs a change") {
  auto ir = Ir::with<scf::SCFDialect>(R"(
    %p, %i = "my.input"() : () -> (i1, i32)
    %q = "my.same"(%p) : (i1) -> i1
    %j = "my.same"(%i) : (i32) -> i32
    scf.if %q { "my.effect"() : () -> () }
    %sum = arith.addi %j, %i overflow<nuw> {note} : i32
    %kept = arith.subi %i, %i : i32
    %short = arith.muli %i, %i : i32)");
  constexpr auto same = m_Op<"my.same">(x, m_Pure);
  CHECK(ir.rewrite(rules(rule<"if">(m_Op<scf::IfOp>(same), b_Update(b_Operand<0>(x))),
                         rule<"add">(m_Op<arith::AddIOp>(same, y), b_Update(b_Operands(x, y))),
                         rule<"sub">(m_Op<arith::SubIOp>(x, y), b_Update(b_Operands(y, x), b_AttrsOf(rootOp))),
                         rule<"mul">(m_Op<arith::MulIOp>(x, _), b_Update(b_Operands(x)))).in()) == 2);
  CHECK(contains(ir.print(), "scf.if %0#0 {\n    \"my.effect\""));
  CHECK(contains(ir.print(), "arith.addi %0#1, %0#1 overflow<nuw> {note}"));
  CHECK(ir.all("my.same").empty());
}
// clang-format on
