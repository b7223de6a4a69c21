// Lowers TOSA's elementwise ops on static shapes to `linalg.generic`.
// `./dev conformance lowerings` compares it with MLIR's own pass.
#include "driver.hpp"

#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/driver/conversion.hpp>

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/Tosa/IR/TosaOps.h>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::infix;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto xs = var<"xs", ValueRange>;
constexpr auto low = var<"low", Attribute>;
constexpr auto high = var<"high", Attribute>;
constexpr auto values = var<"values", Attribute>;

/// An operand stays at 0 along each dimension in which it is broadcast.
Attribute indexingMaps(ArrayRef<Value> operands, Value result) {
  Builder b(result.getContext());
  const auto rank =
      static_cast<unsigned>(cast<ShapedType>(result.getType()).getRank());
  SmallVector<AffineMap> maps;
  for (const Value operand : operands) {
    SmallVector<AffineExpr> indices;
    for (const auto [axis, size] :
         llvm::enumerate(cast<ShapedType>(operand.getType()).getShape()))
      indices.push_back(size == 1 ? b.getAffineConstantExpr(0)
                                  : b.getAffineDimExpr(axis));
    maps.push_back(AffineMap::get(rank, 0, indices, b.getContext()));
  }
  maps.push_back(b.getMultiDimIdentityMap(rank));
  return b.getAffineMapArrayAttr(maps);
}

Attribute allParallel(Value result) {
  MLIRContext *context = result.getContext();
  const SmallVector<Attribute> loops(
      cast<ShapedType>(result.getType()).getRank(),
      linalg::IteratorTypeAttr::get(context, utils::IteratorType::parallel));
  return ArrayAttr::get(context, loops);
}

// clang-format off
// [rules]
template <Name RuleName>
constexpr auto generic(auto op, auto inputs, auto element) {
  return rule<RuleName>(op.ofType(m_StaticShape), b_Op<linalg::GenericOp>(
      inputs, b_Op<tensor::EmptyOp>(b_Type(rootValue)),
      b_Attr<"indexing_maps">(b_Compute(indexingMaps, b_Values(inputs), rootValue)),
      b_Attr<"iterator_types">(b_Compute(allParallel, rootValue)),
      b_Region(b_ElementOf(inputs, rootValue), b_Op<linalg::YieldOp>(element))));
}

template <Name Op>
constexpr auto each(auto element, auto... clauses) { return generic<Op>(m_Op<"tosa." + Op>(xs, clauses...), xs, element); }

// Each body is by meaning, and so serves floats and integers alike.
constexpr auto a = b_Arg<0>;
constexpr auto b = b_Arg<1>;
constexpr auto keepsNaN = m_Attr<"nan_mode">(m_Enum<"PROPAGATE">());
constexpr auto arithmetic = rules(
    each<"add">(a + b), each<"sub">(a - b), each<"intdiv">(a / b), each<"abs">(m_Abs(a)),
    each<"maximum">(m_Max(a, b), keepsNaN), each<"minimum">(m_Min(a, b), keepsNaN),
    each<"clamp">(m_Max(m_Min(a, fold(high)), fold(low)), keepsNaN, m_Attr<"min_val">(low), m_Attr<"max_val">(high)));
// [/rules]

constexpr auto floats = m_ElementType(m_Isa<FloatType>);
constexpr auto withZeros = rules(
    generic<"mul">(m_Op<"tosa.mul">(x, y, 0_c), b_Values(x, y), a * b).where(widthOf(x) == widthOf(rootValue)),
    generic<"negate">(m_Op<"tosa.negate">(x.ofType(floats), _, _), x, -a));

constexpr auto functions = rules(
    each<"floor">(m_Floor(a)), each<"ceil">(m_Ceil(a)), each<"exp">(m_Exp(a)), each<"log">(m_Log(a)),
    each<"reciprocal">(1_c / a), each<"sigmoid">(1_c / (1_c + m_Exp(-a))));

template <Name Op>
constexpr auto logic(auto element) {
  return generic<Op>(m_AnyOf(m_Op<"tosa.bitwise_" + Op>(xs), m_Op<"tosa.logical_" + Op>(xs)), xs, element);
}

constexpr auto bits = rules(
    logic<"and">(a & b), logic<"or">(a | b), logic<"xor">(a ^ b), logic<"not">(a ^ m_AllOnes),
    each<"logical_left_shift">(a << b), each<"logical_right_shift">(m_LShr(a, b)),
    each<"arithmetic_right_shift">(a >> b, m_Attr<"round">(0_c)));

constexpr auto choices = rules(
    each<"equal">(a == b), each<"greater">(a > b), each<"greater_equal">(a >= b),
    each<"select">(m_Select(a, b, b_Arg<2>)));

constexpr auto lowering = rules(
    arithmetic, withZeros, functions, bits, choices,
    rule<"const">(m_Op<"tosa.const">(m_Attr<"values">(values)), b_Op<arith::ConstantOp>(b_Attr<"value">(values))));
// clang-format on

LogicalResult lower(ModuleOp module) {
  MLIRContext *context = module.getContext();
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  ConversionTarget target(*context);
  target.addIllegalDialect<tosa::TosaDialect>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  RewritePatternSet patterns(context);
  populateConversion(lowering.in(dialects::Arith).bind(context), converter,
                     patterns);
  return applyPartialConversion(module, target, std::move(patterns));
}

constexpr StringLiteral sample = R"(
  func.func @f(%x: tensor<2x3xf32>, %bias: tensor<1x3xf32>) -> tensor<2x3xf32> {
    %sum = tosa.add %x, %bias : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    %r = tosa.clamp %sum {min_val = 0.0 : f32, max_val = 6.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return %r : tensor<2x3xf32>
  })";

} // namespace

int main(int argc, char **argv) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<func::FuncDialect, linalg::LinalgDialect,
                      math::MathDialect, tosa::TosaDialect>();
  return lowerAndPrint({argv, argv + argc}, sample, context, lower);
}
