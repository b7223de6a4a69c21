// Rules on dialects that store lists, flags and successors in their own ways.
// The expected text is what `mlir-opt` prints for such ops.
#include "support/diagnostics.hpp"
#include "support/ir.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith_flags.hpp>
#include <dagmatch/dialects/index.hpp>
#include <dagmatch/dialects/llvm.hpp>
#include <dagmatch/dialects/spirv.hpp>
#include <dagmatch/dialects/tosa.hpp>
#include <dagmatch/driver/conversion.hpp>
#include <dagmatch/pattern/successors.hpp>

#include <mlir/Dialect/ControlFlow/IR/ControlFlowOps.h>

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
constexpr auto d = var<"d", Constant>;
constexpr auto p = var<"p", Attribute>;
constexpr auto q = var<"q", Attribute>;
constexpr auto t = var<"t", Type>;

Ir parse(const std::string &text) {
  return Ir::with<LLVM::LLVMDialect, tosa::TosaDialect, cf::ControlFlowDialect,
                  index::IndexDialect, spirv::SPIRVDialect>(text);
}

/// The text of `before` once `each` has fired, or "" if it has not.
std::string after(const std::string &before, const auto &each,
                  const auto &...binding) {
  Ir ir = parse(before);
  return ir.rewrite(rules(each).in(binding...)) ? ir.print() : "";
}

std::string refusalOf(const auto &ready) {
  Ir ir = parse("");
  const test::Diagnostics reported(&ir.context);
  return failed(ready.bind(&ir.context).status()) ? reported.messages.back()
                                                  : "";
}

/// Converts `index` to `i32`, has no conversion for `f80`, and makes the ops of
/// `my` and `cf` illegal. Gives the IR, or else the error and its notes.
std::string converted(const std::string &before, const auto &each) {
  Ir ir = parse(before);
  TypeConverter types;
  types.addConversion([](Type type) -> Type {
    return type.isIndex() ? IntegerType::get(type.getContext(), 32)
           : type.isF80() ? nullptr
                          : type;
  });
  const auto cast = [](OpBuilder &b, Type type, ValueRange in,
                       Location at) -> Value {
    return b.create(at, b.getStringAttr("other.cast"), in, type)->getResult(0);
  };
  types.addSourceMaterialization(cast);
  types.addTargetMaterialization(cast);
  ConversionTarget target(ir.context);
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return !llvm::is_contained({"my", "cf"},
                               op->getName().getDialectNamespace());
  });
  RewritePatternSet patterns(&ir.context);
  populateConversion(rules(each).in(Arith).bind(&ir.context), types, patterns);
  std::string errors;
  const ScopedDiagnosticHandler handler(&ir.context, [&](Diagnostic &error) {
    errors += error.str();
    for (const Diagnostic &note : error.getNotes())
      errors += note.str();
  });
  return succeeded(
             applyPartialConversion(*ir.module, target, std::move(patterns))) &&
                 succeeded(verify(*ir.module))
             ? ir.print()
             : errors;
}

const std::string integers = R"(
    %x = "other.in"() : () -> i8
    %y = "other.in"() : () -> i8
)";

} // namespace

TEST_SUITE_BEGIN("the ops of MLIR 22" * doctest::skip(LLVM_VERSION_MAJOR < 22));

TEST_CASE("a list is read in each of MLIR's forms") {
  const auto isOneZero = [](const std::string &list) {
    return !after("\"my.old\"() {order = " + list + "} : () -> ()",
                  rule<"r">(m_Op<"my.old">(m_Attr<"order">(p)), b_Values())
                      .where(p == listOf(1_c, 0_c)))
                .empty();
  };
  for (const char *list :
       {"array<i64: 1, 0>", "array<i32: 1, 0>", "array<i8: 1, 0>",
        "array<i1: true, false>", "[1, 0]", "[1 : index, 0 : ui8]",
        "dense<[1, 0]> : vector<2xi16>"})
    CHECK(isOneZero(list));
  for (const char *other : {"array<i16: 1, 1>", "array<f32: 1.0, 0.0>",
                            "[1, 0.0]", "[1, [0]]", "[]"})
    CHECK_FALSE(isOneZero(other));

  CHECK_FALSE(
      after(
          R"(%s = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
                       "my.old"(%s) : (!tosa.shape<2>) -> ())",
          rule<"r">(m_Op<"my.old">(c), b_Values())
              .where(holds(c == 1_c) && lengthOf(c) == 2_c))
          .empty());
}

TEST_CASE("numbers take the form that the op declares") {
  const std::string old = R"(
    %x = "other.in"() : () -> tensor<2x3xf32>
    %r = "my.old"(%x) {a = [1, 0], b = array<i64: 0, 1>} : (tensor<2x3xf32>) -> tensor<3x2xf32>)";
  constexpr auto both = m_Op<"my.old">(x, m_Attr<"a">(p), m_Attr<"b">(q));
  CHECK(
      contains(after(old, rule<"r">(both, b_Op<"tosa.transpose">(
                                              x, b_Attr<"perms">(pick(p, q))))),
               "array<i32: 1, 0>"));
  CHECK(contains(
      after(old, rule<"r">(m_Op<"my.old">(x, m_Attr<"a">(p)),
                           b_Op<"tosa.transpose">(x, b_Attr<"perms">(p)))),
      "array<i32: 1, 0>"));
  CHECK(contains(
      after(old, rule<"r">(both, b_Op<"my.new">(
                                     x, b_Attr<"top">(fold(m_Max(p, q)))))),
      "array<i64: 1, 1>"));

  const std::string disjoint = integers + "%r = llvm.or disjoint %x, %y : i8";
  CHECK(contains(
      after(integers + "%r = llvm.add %x, %y : i8",
            rule<"r">(m_Op<LLVM::AddOp>(x, y),
                      b_Op<LLVM::OrOp>(x, y, b_Attr<"isDisjoint">(true)))),
      "llvm.or disjoint"));
  CHECK(contains(
      after(disjoint, rule<"r">(m_Op<LLVM::OrOp>(),
                                b_Update(b_Attr<"isDisjoint">(false)))),
      "llvm.or %0"));
}

TEST_CASE("flags pass between dialects") {
  const std::string nsw = integers + "%r = llvm.add %x, %y overflow<nsw> : i8";
  CHECK(contains(
      after(nsw, rule<"r">(m_Op<LLVM::AddOp>(x, y, m_Nsw),
                           b_Op<arith::SubIOp>(x, y, b_FlagsOf(rootOp)))),
      "overflow<nsw>"));
  CHECK(after(nsw, rule<"r">(m_Op<LLVM::AddOp>(x, _, m_Nuw), x)).empty());
  CHECK(contains(after(integers + "%r = arith.muli %x, %y overflow<nuw> : i8",
                       rule<"r">(m_Op<arith::MulIOp>(x, y),
                                 b_Op<"llvm.mul">(x, y, b_SharedFlags))),
                 "llvm.mul %0, %1 overflow<nuw>"));
  CHECK(contains(
      after(nsw,
            rule<"r">(m_Op<LLVM::AddOp>(x, y),
                      b_Op<LLVM::SubOp>(x, y,
                                        b_Attr<"overflowFlags">(
                                            LLVM::IntegerOverflowFlags::nuw)))),
      "llvm.sub %0, %1 overflow<nuw>"));
  CHECK_FALSE(after(integers + "%r = spirv.IAdd %x, %y {no_signed_wrap} : i8",
                    rule<"r">(m_Add(x, _, m_Nsw), x), dialects::Spirv)
                  .empty());

  const std::string floats = R"(%x = "other.in"() : () -> f32
                                %r = arith.negf %x fastmath<nnan,reassoc> : f32)";
  const std::string lowered =
      after(floats, rule<"r">(m_Op<arith::NegFOp>(x),
                              b_Op<LLVM::FNegOp>(x, b_SharedFlags)));
  CHECK(contains(lowered, "#llvm.fastmath<nnan, reassoc>"));
  CHECK_FALSE(
      after(lowered,
            rule<"r">(m_Neg(x, m_FastMath<arith::FastMathFlags::reassoc>), x),
            dialects::Llvm)
          .empty());
  CHECK(after(lowered,
              rule<"r">(m_Neg(x, m_FastMath<arith::FastMathFlags::ninf>), x),
              dialects::Llvm)
            .empty());
}

TEST_CASE("a branch skips only a block that no other needs") {
  const auto program = [](const std::string &returned) {
    return R"(func.func @f(%a: i8) -> i8 {
        cf.br ^middle
      ^middle:
        %b = arith.addi %a, %a : i8
        cf.br ^end(%a : i8)
      ^end(%c: i8):
        return )" +
           returned + " : i8 }";
  };
  constexpr auto next = var<"next", Block *>;
  constexpr auto skip =
      rule<"skip">(m_Op<cf::BranchOp>(m_Successor<0>(m_Terminator(m_AllOf(
                       m_Successor<0>(next), m_SuccessorOperands<0>(xs))))),
                   b_Op<cf::BranchOp>(xs, b_Successors(next)));
  CHECK(
      contains(after(program("%c"), skip), "i8 {\n    cf.br ^bb2(%arg0 : i8)"));
  CHECK(after(program("%b"), skip).empty());
}

TEST_CASE("a conversion reaches types, constants and successors") {
  const std::string old = R"(
    %x = "other.in"() : () -> index
    %c = arith.constant 8 : index
    %r = "my.old"(%x, %c) {of = index, axis = 1 : index, f = (index) -> f32} : (index, index) -> index)";
  CHECK(contains(converted(old, rule<"r">(m_Op<"my.old">(x, c), x << log2(c))),
                 "arith.constant 3 : i32"));
  CHECK(contains(
      converted(old,
                rule<"r">(m_Op<"my.old">(x, _).ofType(t),
                          b_Op<"other.new">(x, b_Type(t), b_AttrsOf(rootOp)))),
      "{axis = 1 : index, f = (i32) -> f32, of = i32} : (i32) -> i32"));
  CHECK(contains(
      converted(R"(%r = "my.old"() {value = 4294967296 : index} : () -> index)",
                rule<"r">(m_Op<"my.old">(m_Attr<"value">(p)),
                          b_Op<arith::ConstantOp>(b_Attr<"value">(p)))),
      "rule 'r' found no conversion of a constant of index to i32"));
  CHECK(contains(converted(R"(%r = "my.old"() : () -> f80)",
                           rule<"r">(m_Op<"my.old">(), b_Op<"other.new">())),
                 "no conversion of f80, the type of result 0 of 'my.old'"));

  const std::string branch = R"(func.func @f(%a: index, %p: i1) {
      cf.cond_br %p, ^end(%a : index), ^end(%a : index)
    ^end(%b: index):
      return })";
  constexpr auto ys = var<"ys", ValueRange>;
  CHECK(contains(converted(branch, rule<"r">(m_Op<cf::CondBranchOp>(x, xs, ys),
                                             b_Op<LLVM::CondBrOp>(x, xs, ys))),
                 "^bb1(%1: i32)"));
  CHECK(contains(
      converted(branch, rule<"r">(m_Op<cf::CondBranchOp>(_, xs, m_Rest),
                                  b_Op<LLVM::BrOp>(xs))),
      "does not verify"));
}

TEST_CASE("a rule that can never fire is refused") {
  CHECK(contains(refusalOf(rules(rule<"r">(x * 1_c, x))
                               .in(binding(means<m_Mul, tosa::MulOp>()))),
                 "m_Mul has 2 operand(s), and 'tosa.mul' takes 3"));
  CHECK(contains(refusalOf(rules(rule<"r">(m_And(x, _, m_Nsw), x)).in(Arith)),
                 "has no 'overflowFlags' in this binding"));
  CHECK(contains(
      refusalOf(rules(rule<"r">(m_Op<tosa::AbsOp>(x, m_Exact), x)).in()),
      "has no attribute 'isExact'"));
  constexpr auto entries = var<"entries", ArrayAttr>;
  CHECK(contains(refusalOf(rules(rule<"r">(m_Op<"tosa.transpose">(
                                               x, m_Attr<"perms">(entries)),
                                           x)
                                     .where(isIdentity(entries)))
                               .in()),
                 "such as array<i32: 1>"));
  CHECK(contains(refusalOf(rules(rule<"r">(m_Op<"my.old">(x),
                                           b_Op<"tosa.reverse">(
                                               x, b_Attr<"axis">("first"))))
                               .in()),
                 "such as 1 : i32"));
  CHECK(contains(refusalOf(rules(rule<"r">(m_Op<"my.old">(x.ofType(
                                               m_Type<"memref<4xf32, 0>">)),
                                           x))
                               .in()),
                 "is printed as 'memref<4xf32>'"));
  CHECK(
      refusalOf(
          rules(rule<"r">(m_Op<"my.old">(x.ofType(m_Type<"!llvm.ptr<1>">)), x))
              .in())
          .empty());
}

TEST_CASE("an explanation gives the first reason") {
  Ir ir = parse(R"(%x = "other.in"() : () -> tensor<?x4xf32>
                   %r = "my.old"(%x) {axes = [0, 1]} : (tensor<?x4xf32>) -> tensor<?x4xf32>)");
  const auto miss = rules(rule<"r">(m_Op<"my.old">(x, m_Attr<"axes">(p)), x)
                              .where(isSorted(keep(p, sizesOf(x, p) != 1_c))))
                        .in()
                        .explain(ir["r"]);
  CHECK((miss && miss->reason == "a size is dynamic"));
}

TEST_CASE("one rule by meaning serves each binding") {
  constexpr auto regroup = rule<"r">((x * c) * d > y, x * fold(c * d) > y);
  CHECK(contains(after(integers + R"(%c = llvm.mlir.constant(3 : i8) : i8
                                     %a = llvm.mul %x, %c : i8
                                     %b = llvm.mul %c, %a : i8
                                     %r = llvm.icmp "ult" %y, %b : i8)",
                       regroup, dialects::Llvm),
                 "llvm.icmp \"ugt\""));
  CHECK(contains(after(integers + R"(%c = spirv.Constant 3 : i8
                                     %a = spirv.IMul %x, %c : i8
                                     %b = spirv.IMul %c, %a : i8
                                     %r = spirv.SLessThan %y, %b : i8)",
                       regroup, dialects::Spirv),
                 "spirv.Constant 9 : i8"));
  CHECK(contains(after(R"(%x = "other.in"() : () -> index
                          %c = index.constant 3
                          %a = index.mul %x, %c
                          %b = index.mul %c, %a
                          %r = index.cmp slt(%x, %b))",
                       regroup, dialects::Index),
                 "index.cmp sgt"));
  CHECK(contains(after(R"(%x = "other.in"() : () -> tensor<4xi32>
      %y = "other.in"() : () -> tensor<1xi32>
      %c = "tosa.const"() {values = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
      %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
      %a = tosa.mul %x, %c, %zero : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi32>
      %b = tosa.mul %c, %a, %zero : (tensor<1xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
      %r = tosa.greater %b, %y : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi1>)",
                       regroup, dialects::Tosa),
                 "dense<9> : tensor<4xi32>"));
}

TEST_CASE("a row does not hold where its op means something else") {
  CHECK(after(R"(%x = "other.in"() : () -> ui8
                 %r = spirv.SDiv %x, %x : ui8)",
              rule<"r">(x / x, x), dialects::Spirv)
            .empty());
  // At run time, x may have one element and y four.
  CHECK(after(R"(%x = "other.in"() : () -> tensor<?xi32>
                 %y = "other.in"() : () -> tensor<?xi32>
                 %a = tosa.add %x, %y : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
                 %r = tosa.sub %a, %y : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>)",
              rule<"r">(x + y - y, x), dialects::Tosa)
            .empty());
}

TEST_SUITE_END();
