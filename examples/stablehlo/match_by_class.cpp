// With the real StableHLO dialect, ops can be matched and built by class, and
// classes mix with meanings. Built if DAGMATCH_STABLEHLO_BUILD_DIR is set.
#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/stablehlo.hpp>

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>
#include <stablehlo/dialect/StablehloOps.h>

using namespace dagmatch;
using namespace mlir;

constexpr auto x = var<"x">;
constexpr auto denominator = m_Op<stablehlo::AddOp>(
    m_Splat<1>, m_Op<stablehlo::ExpOp>(m_Neg(x)), m_Commutative);
constexpr auto fuseLogistic =
    rules(rule<"logistic">(m_Op<stablehlo::DivOp>(m_Splat<1>, denominator),
                           b_Op<stablehlo::LogisticOp>(x), inexact));

constexpr const char *program = R"mlir(
  func.func @sigmoid(%x: tensor<4xf32>) -> tensor<4xf32> {
    %c = stablehlo.constant dense<1.0> : tensor<f32>
    %one = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<f32>) -> tensor<4xf32>
    %0 = stablehlo.negate %x : tensor<4xf32>
    %1 = stablehlo.exponential %0 : tensor<4xf32>
    %2 = stablehlo.add %1, %one : tensor<4xf32>
    %3 = stablehlo.divide %one, %2 : tensor<4xf32>
    return %3 : tensor<4xf32>
  })mlir";

int main() {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, stablehlo::StablehloDialect>();
  auto module = parseSourceString<ModuleOp>(program, &context);
  if (!module)
    return 1;
  fuseLogistic.in(dialects::StableHlo).bind(&context).applyOnce(*module);
  auto function = cast<func::FuncOp>(module->getBody()->front());
  llvm::outs() << function << "\n";
  const bool fused = isa<stablehlo::LogisticOp>(function.front().front());
  return fused && succeeded(verify(function)) ? 0 : 1;
}
