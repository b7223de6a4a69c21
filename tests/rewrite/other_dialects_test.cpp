// Rules on a dialect that stores things in its own way. The values of the LLVM
// dialect's constants are those that `mlir-translate` prints.
#include "support/diagnostics.hpp"
#include "support/ir.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/driver/conversion.hpp>
#include <dagmatch/pattern/fields.hpp>

#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::folds;
using namespace dagmatch::infix;
using dialects::Arith;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto c = var<"c", Constant>;
constexpr auto d = var<"d", Constant>;

/// The number that `llvm.mlir.constant` followed by `text` is read as.
std::optional<Number> numberOf(const std::string &text) {
  auto ir = Ir::with<LLVM::LLVMDialect>("%c = llvm.mlir.constant" + text);
  const auto found = m_AllOf(c, m_Const).match(ir.value("c"));
  return found ? found[c].splat() : std::nullopt;
}

/// What `my.old` on two constants of `index` becomes, or "" if it stays.
std::string onIndex(const auto &each, std::int64_t left, std::int64_t right) {
  Ir ir("%a = arith.constant " + std::to_string(left) + " : index\n" +
        "%b = arith.constant " + std::to_string(right) + R"( : index
        %r = "my.old"(%a, %b) : (index, index) -> index
        "my.use"(%r) : (index) -> ())");
  if (!ir.rewrite(rules(each).in(Arith)))
    return "";
  auto number = ir.all("my.use")[0]
                    ->getOperand(0)
                    .getDefiningOp<arith::ConstantIndexOp>();
  return std::to_string(number.value());
}

} // namespace

TEST_CASE("a constant is read in the type of its result") {
  CHECK(numberOf("(255 : i32) : i8") == Number(-1));
  CHECK(numberOf("(256 : i32) : i8") == Number(0));
  CHECK(numberOf("(-2 : i8) : i64") == Number(-2));
  CHECK(numberOf("(4 : index) : i64") == Number(4));
  CHECK(numberOf("(dense<1> : vector<2xi8>) : vector<2xi8>") == Number(1));
  // The i8 holds the float's bits, which are 56.
  CHECK_FALSE(numberOf("(1.0 : f8E4M3FN) : i8"));

  Ir ir(R"(
    %half = "stablehlo.constant"() {value = 0.5 : f64} : () -> f32
    %tenth = "stablehlo.constant"() {value = 0.1 : f64} : () -> f32
    %true = "stablehlo.constant"() {value = true} : () -> i8
    %dense = "stablehlo.constant"() {value = dense<[256, 0]> : tensor<2xi16>} : () -> tensor<2xi8>)");
  CHECK(m_Splat<0.5>.in(dialects::StableHlo).match(ir.value("half")));
  CHECK_FALSE(m_Splat<0.1>.in(dialects::StableHlo).match(ir.value("tenth")));
  CHECK_FALSE(m_Const.in(dialects::StableHlo).match(ir.value("true")));
  CHECK(m_Splat<0>.in(dialects::StableHlo).match(ir.value("dense")));
}

TEST_CASE("a fold on index holds at 32 bits as at 64, or declines") {
  constexpr std::int64_t big = std::int64_t{1} << 32;
  constexpr auto old = m_Op<"my.old">(c, d);
  CHECK(onIndex(rule<"r">(old, fold(c + d)), big, 3) == "4294967299");
  CHECK(onIndex(rule<"r">(old, fold(c / d)), 12, 4) == "3");
  CHECK(onIndex(rule<"r">(old, fold(c / d)), big, 4).empty());
  CHECK(onIndex(rule<"r">(old, fold(c << d)), 1, 31) == "2147483648");
  CHECK(onIndex(rule<"r">(old, fold(c << d)), 1, 32).empty());
  CHECK(onIndex(rule<"r">(old, fold(m_Max(c, d))), big, 1).empty());
  CHECK(onIndex(rule<"r">(old, c).where(c > d), 2, 1) == "2");
  CHECK(onIndex(rule<"r">(old, c).where(c > d), big / 2, 1).empty());
  CHECK(onIndex(rule<"r">(old, c).where(d < widthOf(c)), 7, 31) == "7");
  CHECK(onIndex(rule<"r">(old, c).where(d < widthOf(c)), 7, 40).empty());
  constexpr auto fits = rule<"r">(old, c).where(~overflowsSigned(c * d));
  CHECK(onIndex(fits, 1 << 15, 1 << 15) == "32768");
  CHECK(onIndex(fits, 1 << 16, 1 << 15).empty());
  constexpr auto positive = rule<"r">(m_Op<"my.old">(c, m_Positive), c);
  CHECK(onIndex(positive, 7, big / 2 - 1) == "7");
  CHECK(onIndex(positive, 7, big / 2).empty());
  CHECK(onIndex(rule<"r">(m_Op<"my.old">(c, m_NeverZero), c), 7, big).empty());
}

TEST_CASE("a misspelt field is not one that was left out") {
  Ir ir(R"(
    %dot = "my.op"() {a = #stablehlo.dot<lhs_batching_dimensions = [0]>} : () -> f32
    %own = "my.op"() {a = #my.layout<rhs_tile_sizes = [8], lanes = 2>} : () -> f32)");
  const auto reads = [&](const char *name, const auto &field) {
    return bool(m_Attr<"a">(field).match(ir[name]));
  };
  CHECK(reads("dot", m_ListField<"rhs_batching_dimensions">(_)));
  CHECK_FALSE(reads("dot", m_ListField<"lhs_batch_dimensions">(_)));
  CHECK_FALSE(reads("dot", m_ListField<"batch">(_)));
  CHECK(reads("own", m_ListField<"lhs_tile_sizes">(_)));
  CHECK_FALSE(reads("own", m_ListField<"rhs_tiles">(_)));
  CHECK_FALSE(reads("own", m_IntegerField<"lane">(_)));
}

TEST_CASE("b_AttrsOf gives a property its place, or declines") {
  const auto after = [](const std::string &flags, const auto &replacement) {
    auto ir = Ir::with<LLVM::LLVMDialect>(R"(%a = "my.input"() : () -> i8
      %r = llvm.add %a, %a )" + flags + " : i8");
    ir.rewrite(rules(rule<"r">(m_Op<LLVM::AddOp>(x, y), replacement)).in());
    return ir.print();
  };
  constexpr auto bitwise = b_Op<LLVM::XOrOp>(x, y, b_AttrsOf(rootOp));
  CHECK(contains(
      after("overflow<nsw>", b_Op<LLVM::SubOp>(x, y, b_AttrsOf(rootOp))),
      "llvm.sub %0, %0 overflow<nsw> : i8"));
  CHECK(contains(after("overflow<nsw>", bitwise), "llvm.add"));
  CHECK_FALSE(contains(after("", bitwise), "llvm.add"));
  CHECK_FALSE(contains(after("", bitwise), "overflow"));
}

TEST_CASE("b_Shaped keeps an encoding, or declines") {
  const auto after = [](const auto &sizes) {
    Ir ir(R"(%a = "my.input"() : () -> tensor<4xf32, "layout">
             "my.old"(%a) : (tensor<4xf32, "layout">) -> ())");
    ir.rewrite(
        rules(rule<"r">(m_Op<"my.old">(x), b_Op<"my.new">(b_Op<"my.in">(
                                               b_Type(b_Shaped(sizes, x))))))
            .in());
    return ir.print();
  };
  CHECK(contains(after(sizesOf(x)),
                 R"("my.in"() : () -> tensor<4xf32, "layout">)"));
  CHECK(contains(after(listOf(2_c, 2_c)), "my.old"));
}

TEST_CASE("no branch loses its successor") {
  auto ir = Ir::with<LLVM::LLVMDialect, cf::ControlFlowDialect>(R"(
    func.func @f(%a: i32) -> i32 {
      cf.br ^next(%a : i32)
    ^next(%r: i32):
      return %r : i32
    })");
  const BoundRules bound =
      rules(rule<"r">(m_Op<cf::BranchOp>(x), b_Op<"my.br">(x)))
          .in()
          .bind(&ir.context);
  ConversionTarget target(ir.context);
  target.markUnknownOpDynamicallyLegal(
      [](Operation *op) { return !isa<cf::BranchOp>(op); });
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  RewritePatternSet patterns(&ir.context);
  populateConversion(bound, converter, patterns);
  CHECK(
      succeeded(applyFullConversion(*ir.module, target, std::move(patterns))));
  CHECK(ir.all("my.br")[0]->getNumSuccessors() == 1);
  CHECK(succeeded(verify(*ir.module)));
}
