// Expected values follow from IEEE 754 and two's complement, or from APFloat.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/dialects/stablehlo.hpp>

using namespace mlir;
using namespace dagmatch;
using test::Ir;

namespace {

constexpr auto y = var<"y">;

/// Matches `arith.constant <attribute>`, one-shot and twice bound, since a
/// bound matcher remembers its answer.
bool matches(const auto &pattern, const std::string &attribute) {
  Ir ir("%c = arith.constant " + attribute);
  const auto bound = pattern.in(dialects::Arith).bind(&ir.context);
  const bool matched = static_cast<bool>(pattern.match(ir["c"]));
  CHECK(static_cast<bool>(bound.match(ir["c"])) == matched);
  CHECK(static_cast<bool>(bound.match(ir["c"])) == matched);
  return matched;
}

bool isMarked(Operation *op) { return op->hasAttr("marked"); }

std::string hloConstant(const std::string &name, const std::string &elements,
                        const std::string &type) {
  return "%" + name + " = \"stablehlo.constant\"() {value = dense<" + elements +
         "> : tensor<" + type + ">} : () -> tensor<" + type + ">\n";
}

/// Whether `number : from`, converted to `to` and broadcast, is found as
/// that number.
bool survives(double number, const std::string &text, const std::string &from,
              const std::string &to) {
  const Ir ir(hloConstant("c", text, from) +
              "%v = \"stablehlo.convert\"(%c) : (tensor<" + from +
              ">) -> tensor<" + to +
              ">\n%b = \"stablehlo.broadcast\"(%v) : (tensor<" + to +
              ">) -> tensor<4x" + to + ">");
  return static_cast<bool>(
      m_SplatOf(number).in(dialects::StableHlo).match(ir["b"]));
}

} // namespace

TEST_CASE("a literal matches in every integer and float width") {
  for (const std::string &type :
       std::vector<std::string>{"f4E2M1FN", "f8E4M3FN", "f8E5M2FNUZ", "f16",
                                "bf16", "tf32", "f32", "f64", "f80", "f128"}) {
    if (LLVM_VERSION_MAJOR < 20 && type == "f4E2M1FN")
      continue;
    CAPTURE(type);
    CHECK(matches(m_Splat<-1.5>, "-1.5 : " + type));
    CHECK(matches(m_Splat<-1.5>, "dense<-1.5> : tensor<3x" + type + ">"));
    CHECK_FALSE(matches(m_Splat<-1.5>, "1.5 : " + type));
  }
  for (const std::string &type : std::vector<std::string>{
           "i3", "i8", "i24", "i64", "index", "i65", "i128", "i200"}) {
    CAPTURE(type);
    CHECK(matches(m_Splat<-4>, "-4 : " + type));
    CHECK(matches(m_Splat<-4>, "dense<-4> : vector<2x" + type + ">"));
    CHECK_FALSE(matches(m_Splat<-4>, "-3 : " + type));
    CHECK(matches(m_AllOnes, "-1 : " + type));
    CHECK_FALSE(matches(m_AllOnes, "3 : " + type));
  }
  CHECK(matches(m_Splat<1>, "dense<true> : tensor<9xi1>"));
  CHECK(matches(m_AllOnes, "true"));
}

TEST_CASE("a literal is never rounded to fit") {
  CHECK_FALSE(matches(m_Splat<257>, "256.0 : bf16"));
  CHECK_FALSE(matches(m_Splat<257>, "1 : i8"));
  CHECK_FALSE(matches(m_Splat<255>, "-1 : i8"));
  CHECK_FALSE(matches(m_Splat<0.1>, "0.1 : f32"));
  CHECK(matches(m_Splat<0.1F>, "0.1 : f32"));
  CHECK_FALSE(matches(m_Splat<1>, "18446744073709551617 : i128"));
  CHECK_FALSE(matches(m_Splat<1>, "0x3FFF0000000000000000000000000001 : f128"));
  CHECK(matches(m_Splat<0x1p100>, "1267650600228229401496703205376 : i128"));
  CHECK(matches(m_Splat<INT64_MIN>, "-9223372036854775808 : i64"));
  CHECK_FALSE(matches(m_Splat<INT64_MAX>, "9223372036854775806 : i64"));
}

TEST_CASE("every 16-bit float reads as APFloat reads it") {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  Builder builder(&context);
  int wrong = 0;
  for (FloatType type : {builder.getF16Type(), builder.getBF16Type()})
    for (unsigned bits = 0; bits < 1 << 16; ++bits) {
      const APFloat value(type.getFloatSemantics(), APInt(16, bits));
      const Number read = dagmatch::detail::ElementFormat(type).read(
          reinterpret_cast<const char *>(&bits), false);
      wrong += value.isNaN()
                   ? !read.isNaN()
                   : !APFloat(read.toDouble())
                          .bitwiseIsEqual(APFloat(value.convertToDouble()));
    }
  CHECK(wrong == 0);
}

TEST_CASE("each matcher treats -0.0 and NaN as it says") {
  CHECK_FALSE(matches(m_Splat<0>, "-0.0 : f32"));
  CHECK(matches(m_Splat<-0.0>, "-0.0 : f32"));
  CHECK_FALSE(matches(m_Splat<-0.0>, "0 : i32"));
  CHECK(matches(m_AnyZero, "dense<[0.0, -0.0]> : tensor<2xf32>"));
  CHECK_FALSE(matches(m_Negative, "-0.0 : f32"));
  CHECK_FALSE(matches(m_Positive, "0x7FC00000 : f32"));
  CHECK_FALSE(matches(m_NeverZero, "0x7FC00000 : f32"));
  CHECK(matches(m_Positive, "0x7FFF0000000000000000000000000000 : f128"));
}

TEST_CASE("constants are told apart by shape and type") {
  const std::string pair = "dense<[1, -2]> : tensor<2xi8>";
  CHECK(matches(m_Const, pair));
  CHECK(matches(m_NeverZero, pair));
  CHECK_FALSE(matches(m_Positive, pair));
  CHECK_FALSE(matches(m_AnySplat, pair));
  CHECK_FALSE(matches(m_AnyZero, "dense<[false, true]> : tensor<2xi1>"));
  CHECK_FALSE(matches(m_AnySplat, "dense<> : tensor<0xi8>"));
  CHECK_FALSE(matches(m_AnySplat, "dense<(1.0, 0.0)> : tensor<complex<f32>>"));
  CHECK(matches(m_Scalar, "dense<1> : tensor<i8>"));
  CHECK_FALSE(matches(m_Scalar, "dense<1> : tensor<1xi8>"));
  CHECK(matches(m_Index, "1 : index"));
  CHECK_FALSE(matches(m_Index, "1 : i64"));

  const Ir ir(
      "%whole = arith.constant -7.0 : f32\n%half = arith.constant 0.5 : f32");
  constexpr auto whole = var<"whole", int64_t>;
  CHECK(whole.match(ir["whole"])[whole] == -7);
  CHECK_FALSE(whole.match(ir["half"]));
}

TEST_CASE("a constant is found through converts that keep its number") {
  CHECK(survives(3, "3", "i32", "f32"));
  CHECK(survives(-128, "-128", "i64", "i8"));
  CHECK(survives(0.5, "0.5", "f64", "f8E4M3FN"));
  CHECK_FALSE(survives(128, "128", "i64", "i8"));
  CHECK_FALSE(survives(-1, "-1", "i32", "ui32"));
  CHECK_FALSE(survives(257, "257", "i32", "bf16"));
  CHECK_FALSE(survives(0.5, "0.5", "f32", "i32"));
  CHECK_FALSE(survives(1e5, "1.0e5", "f32", "f16"));
  CHECK_FALSE(survives(-0.0, "-0.0", "f32", "f8E5M2FNUZ"));
}

TEST_CASE("sign-of and reciprocal-of relate two constants") {
  const auto relates = [](const auto &relation, const std::string &of,
                          const std::string &other) {
    const Ir ir(
        hloConstant("a", other, "2xf32") + hloConstant("b", of, "2xf32") +
        "%r = \"test.pair\"(%a, %b) : (tensor<2xf32>, tensor<2xf32>) -> i1");
    return static_cast<bool>(
        m_Op<"test.pair">(relation, y).in(dialects::StableHlo).match(ir["r"]));
  };
  CHECK(relates(m_SignOf(y), "[3.0, 7.0]", "1.0"));
  CHECK(relates(m_SignOf(y), "[3.0, -7.0]", "[1.0, -1.0]"));
  CHECK_FALSE(relates(m_SignOf(y), "[3.0, -7.0]", "1.0"));
  CHECK_FALSE(relates(m_SignOf(y), "-0.0", "-1.0"));
  CHECK(relates(m_ReciprocalOf(y), "-4.0", "-0.25"));
  CHECK(relates(m_ReciprocalOf(y), "3.0", "0x3EAAAAAB"));
  CHECK_FALSE(relates(m_ReciprocalOf(y), "3.0", "0x3EAAAAAA"));
  CHECK_FALSE(relates(m_ReciprocalOf(y), "0.0", "0x7F800000"));
}

TEST_CASE("a comparison of unsigned types is not signed") {
  const auto isSigned = [](const std::string &element) {
    const std::string type = "tensor<" + element + ">";
    const Ir ir("%a = \"t.in\"() : () -> " + type +
                "\n%less = \"stablehlo.compare\"(%a, %a) "
                "{comparison_direction = \"LT\"} : (" +
                type + ", " + type + ") -> tensor<i1>");
    return static_cast<bool>(
        m_Signed(m_Lt(_, _)).in(dialects::StableHlo).match(ir["less"]));
  };
  CHECK(isSigned("i8"));
  CHECK_FALSE(isSigned("ui8"));
}

TEST_CASE("the stored integer of a quantized constant is not its number") {
  const Ir ir(R"(
    %half = "stablehlo.constant"() {value = dense<1> : tensor<i8>} : () -> tensor<!quant.uniform<i8:f32, 0.5>>
  )");
  CHECK_FALSE(m_Splat<1>.in(dialects::StableHlo).match(ir["half"]));
  CHECK_FALSE(m_AnySplat.in(dialects::StableHlo).match(ir["half"]));
}

TEST_CASE("an attribute is a constant only if it holds numbers") {
  const Ir ir(
      R"(%op = "t.op"() {whole = 1, many = dense<[1, 2]> : tensor<2xi8>, text = "1", flag} : () -> i1)");
  CHECK(m_Attr<"whole">(m_Const).match(ir["op"]));
  CHECK(m_Attr<"many">(m_Const).match(ir["op"]));
  CHECK_FALSE(m_Attr<"text">(m_Const).match(ir["op"]));
  CHECK_FALSE(m_Attr<"flag">(var<"c", Constant>).match(ir["op"]));
}

TEST_CASE("-1 reads as 255 only if an op in the match has its unsigned form") {
  static constexpr auto Toy =
      binding(means<m_ConstantOp, arith::ConstantOp>(storedIn<"value">),
              means<m_Add, "t.add">(),
              means<m_Div, "t.add">(provided<isMarked>, ifUnsigned),
              means<m_Div, "t.udiv">(ifUnsigned));
  const Ir ir(R"(
    %c = arith.constant -1 : i8
    %udiv = "t.udiv"(%c, %c) : (i8, i8) -> i8
    %marked = "t.add"(%c, %c) {marked} : (i8, i8) -> i8
    %sum = "t.add"(%udiv, %c) : (i8, i8) -> i8)");
  CHECK(m_Div(_, m_Splat<255>).in(Toy).match(ir["marked"]));
  // The first alternative meets an unsigned op, and the second holds none.
  constexpr auto operand = m_AnyOf(m_Div(_, m_Splat<1>), _);
  CHECK_FALSE(m_Add(operand, m_Splat<255>).in(Toy).match(ir["sum"]));
}

TEST_CASE("a bound matcher tells apart ops whose dictionaries are alike") {
  const auto compare = [](const std::string &name,
                          const std::string &attributes) {
    return "%" + name + " = \"stablehlo.compare\"(%a, %a) " + attributes +
           " : (tensor<f32>, tensor<f32>) -> tensor<i1>\n";
  };
  std::string text =
      "%a = \"t.in\"() : () -> tensor<f32>\n" +
      compare("property", R"(<{comparison_direction = "EQ"}>)") +
      compare("plain", R"({comparison_direction = "EQ"})") +
      compare("split",
              R"(<{compare_type = "FLOAT"}> {comparison_direction = "EQ"})") +
      compare("none", R"(<{compare_type = "FLOAT"}>)") +
      compare(
          "total",
          R"(<{comparison_direction = "EQ"}> {compare_type = "TOTALORDER"})") +
      compare(
          "shadowed",
          R"(<{comparison_direction = "NE"}> {comparison_direction = "EQ"})");
  // More than a matcher remembers.
  for (int i = 0; i < 20; ++i)
    text += compare("n" + std::to_string(i),
                    "{comparison_direction = \"" +
                        std::string(i % 2 ? "EQ" : "NE") +
                        "\", id = " + std::to_string(i) + "}");
  Ir ir(text);
  const auto equal = m_Eq(_, _).in(dialects::StableHlo).bind(&ir.context);
  for (int round = 0; round < 2; ++round) {
    for (const char *name : {"property", "plain", "split"})
      CHECK_MESSAGE(equal.match(ir[name]), name);
    for (const char *name : {"none", "total", "shadowed"})
      CHECK_FALSE_MESSAGE(equal.match(ir[name]), name);
    for (int i = 0; i < 20; ++i)
      CHECK(bool(equal.match(ir["n" + std::to_string(i)])) == (i % 2 == 1));
  }
}
