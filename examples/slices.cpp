// Rules on tensor slices, whose offsets are partly numbers and partly values.
#include <dagmatch/dagmatch.hpp>
#include <dagmatch/pattern/slices.hpp>

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/Parser/Parser.h>

using namespace mlir;
using namespace dagmatch;

namespace {

constexpr auto whole = var<"whole">;
constexpr auto type = var<"type", RankedTensorType>;
constexpr auto offsets = var<"offsets", MixedList>;
constexpr auto sizes = var<"sizes", MixedList>;
constexpr auto strides = var<"strides", MixedList>;
constexpr auto there =
    m_AllOf(m_Offsets(offsets), m_Sizes(sizes), m_Strides(strides));

constexpr auto part =
    m_Op<tensor::ExtractSliceOp>(whole, m_Rest, m_Rest, m_Rest, there);
constexpr auto putBack = rule<"put-back">(
    m_Op<tensor::InsertSliceOp>(part, whole, m_Rest, m_Rest, m_Rest, there),
    whole);
constexpr auto negateLess = rule<"negate-less">(
    m_Op<tensor::ExtractSliceOp>(m_OneUse(m_Op<arith::NegFOp>(whole)), m_Rest,
                                 m_Rest, m_Rest, there)
        .ofType(type),
    b_Op<arith::NegFOp>(b_Create<tensor::ExtractSliceOp>(type, whole, offsets,
                                                         sizes, strides)));

constexpr StringLiteral program = R"(
func.func @same(%t: tensor<8x8xf32>, %i: index) -> tensor<8x8xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%i, %c2] [4, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
  %1 = tensor.insert_slice %0 into %t[%i, 2] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
func.func @elsewhere(%t: tensor<8x8xf32>, %i: index) -> tensor<8x8xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.extract_slice %t[%i, %c2] [4, 4] [1, 1] : tensor<8x8xf32> to tensor<4x4xf32>
  %1 = tensor.insert_slice %0 into %t[2, %i] [4, 4] [1, 1] : tensor<4x4xf32> into tensor<8x8xf32>
  return %1 : tensor<8x8xf32>
}
func.func @negated(%t: tensor<8x8xf32>, %i: index) -> tensor<4xf32> {
  %0 = arith.negf %t : tensor<8x8xf32>
  %1 = tensor.extract_slice %0[%i, 2] [1, 4] [1, 1] : tensor<8x8xf32> to tensor<4xf32>
  return %1 : tensor<4xf32>
})";

} // namespace

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect,
                      tensor::TensorDialect>();
  auto module = parseSourceString<ModuleOp>(program, &context);
  if (!module)
    return 1;
  const BoundRules bound = rules(putBack, negateLess).in().bind(&context);
  bound.applyOnce(*module);
  module->print(llvm::outs());
  const auto firedOnce = [](const RuleHits &hits) { return hits.count == 1; };
  return !llvm::all_of(bound.hits(), firedOnce);
}
