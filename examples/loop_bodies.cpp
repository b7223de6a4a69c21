// Recognises loops by their bodies: a linalg.generic that is a matmul, and an
// scf.for that is a sum.
#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/arith.hpp>

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Linalg/IR/Linalg.h>
#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Tensor/IR/Tensor.h>
#include <mlir/Parser/Parser.h>

using namespace mlir;
using namespace dagmatch;

namespace {

bool iteratesAsMatmul(linalg::GenericOp op) {
  using enum utils::IteratorType;
  return isRowMajorMatmul(op.getIndexingMaps()) &&
         llvm::equal(op.getIteratorTypesArray(),
                     std::array{parallel, parallel, reduction});
}

// [matmul]
constexpr auto a = var<"a">;
constexpr auto b = var<"b">;
constexpr auto total = var<"total">;

constexpr auto matmul = m_Op<linalg::GenericOp>(
    m_Values(_, _), m_Values(_), // Two inputs, one output.
    m_Region<0>(m_Args(a, b, total), m_Ops(_, _),
                m_Yields(m_Add(total, m_Mul(a, b)))));
// [/matmul]

constexpr auto i = var<"i">;
constexpr auto elements = var<"elements">;
constexpr auto element =
    m_Op<tensor::ExtractOp>(m_DefinedOutside(rootOp).as(elements), i);

constexpr auto sum = m_Op<scf::ForOp>(
    _, _, m_Splat<1>, m_AnyZero, // Bounds, step, and the starting total.
    m_Region<0>(m_Args(i, total), m_Ops(_, _),
                m_Yields(m_Add(total, element))));

constexpr llvm::StringLiteral program = R"(
#a = affine_map<(i, j, k) -> (i, k)>
#b = affine_map<(i, j, k) -> (k, j)>
#c = affine_map<(i, j, k) -> (i, j)>
#plain = {indexing_maps = [#a, #b, #c],
          iterator_types = ["parallel", "parallel", "reduction"]}
#swapped = {indexing_maps = [#b, #a, #c],
            iterator_types = ["parallel", "parallel", "reduction"]}
!m = tensor<4x4xf32>

func.func @main(%m: !m, %v: tensor<?xf32>, %n: index) {
  linalg.generic #plain ins(%m, %m : !m, !m) outs(%m : !m) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.mulf %b, %a : f32
    %1 = arith.addf %0, %c : f32
    linalg.yield %1 : f32
  } -> !m loc("the plain product")
  linalg.generic #swapped ins(%m, %m : !m, !m) outs(%m : !m) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.mulf %a, %b : f32
    %1 = arith.addf %c, %0 : f32
    linalg.yield %1 : f32
  } -> !m loc("the product with other maps")
  linalg.generic #plain ins(%m, %m : !m, !m) outs(%m : !m) {
  ^bb0(%a: f32, %b: f32, %c: f32):
    %0 = arith.mulf %a, %c : f32
    %1 = arith.addf %b, %0 : f32
    linalg.yield %1 : f32
  } -> !m loc("the product with its total")

  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %0 = tensor.extract %v[%i] : tensor<?xf32>
    %1 = arith.addf %0, %s : f32
    scf.yield %1 : f32
  } loc("the loop over elements")
  scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> f32 {
    %0 = tensor.extract %v[%c0] : tensor<?xf32>
    %1 = arith.addf %s, %0 : f32
    scf.yield %1 : f32
  } loc("the loop over one element")
  return
})";

} // namespace

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<arith::ArithDialect, func::FuncDialect,
                      linalg::LinalgDialect, scf::SCFDialect,
                      tensor::TensorDialect>();
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(program, &context);
  if (!module)
    return 1;

  std::string found;
  auto nameOf = [](Operation *op) {
    return cast<NameLoc>(op->getLoc()).getName().str();
  };
  module->walk([&](Operation *op) {
    if (matmul.in(dialects::Arith).match(op) &&
        iteratesAsMatmul(cast<linalg::GenericOp>(op)))
      found += nameOf(op) + " is a matmul\n";
    if (sum.in(dialects::Arith).match(op))
      found += nameOf(op) + " is a sum\n";
  });
  llvm::outs() << found;
  return found != "the plain product is a matmul\n"
                  "the loop over elements is a sum\n";
}
