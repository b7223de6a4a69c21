// Fusions with several roots, with named sizes, and into a function.
#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/graphs.hpp>
#include <dagmatch/graphs/outliner.hpp>

#include <mlir/Parser/Parser.h>

using namespace mlir;
using namespace dagmatch;
using namespace dagmatch::infix;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto z = var<"z">;
constexpr auto axes = var<"axes", DenseI64ArrayAttr>;

// [divmod]
constexpr auto divmod =
    rule<"divmod">(m_Together(x / y, x % y), b_Op<"my.divmod">(x, y));
// [/divmod]

// [sizes]
constexpr auto weights = m_Shape(dim<"inputs">, dim<"outputs">);
constexpr auto twoProducts = rule<"two-products">(
    m_Together(m_Dot(x, y.ofType(weights)), m_Dot(x, z.ofType(weights))),
    b_Op<"my.dot_twice">(x, y, z));
// [/sizes]

constexpr auto meanSquare =
    rule<"mean-square">(m_ReduceSum(x * m_SameAs(x), axes) / m_SizeOf(x, axes),
                        b_Op<"my.mean_square">(x, b_Attr<"axes">(axes)));

// [outline]
constexpr auto multiplyAdd(Outliner &outliner) {
  return rule<"multiply-add">(
      m_Exclusive(x * y + z),
      b_Op<func::CallOp>(x, y, z,
                         b_Outline<"callee">(outliner, "multiply_add")));
}
// [/outline]

const char *const program = R"(
!v = tensor<4xf32>
!m = tensor<4x4xf32>
func.func @f(%a: !v, %b: !v, %u: !m, %w: !m) -> (!v, tensor<f32>) {
  %q = "stablehlo.divide"(%a, %b) : (!v, !v) -> !v
  %r = "stablehlo.remainder"(%a, %b) : (!v, !v) -> !v
  %qu = "stablehlo.dot"(%q, %u) : (!v, !m) -> !v
  %qw = "stablehlo.dot"(%q, %w) : (!v, !m) -> !v
  %product = "stablehlo.multiply"(%qu, %qw) : (!v, !v) -> !v
  %sum = "stablehlo.add"(%product, %r) : (!v, !v) -> !v
  %d = "stablehlo.subtract"(%a, %b) : (!v, !v) -> !v
  %again = "stablehlo.subtract"(%a, %b) : (!v, !v) -> !v
  %square = "stablehlo.multiply"(%d, %again) : (!v, !v) -> !v
  %0 = "stablehlo.constant"() {value = dense<0.0> : tensor<f32>} : () -> tensor<f32>
  %4 = "stablehlo.constant"() {value = dense<4.0> : tensor<f32>} : () -> tensor<f32>
  %total = "stablehlo.reduce"(%square, %0) ({
  ^bb0(%s: tensor<f32>, %t: tensor<f32>):
    %st = "stablehlo.add"(%s, %t) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    "stablehlo.return"(%st) : (tensor<f32>) -> ()
  }) {dimensions = array<i64: 0>} : (!v, tensor<f32>) -> tensor<f32>
  %mean = "stablehlo.divide"(%total, %4) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %sum, %mean : !v, tensor<f32>
})";

} // namespace

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<func::FuncDialect>();
  auto module = parseSourceString<ModuleOp>(program, &context);
  if (!module)
    return 1;
  Outliner outliner;
  const size_t fused =
      rules(divmod, twoProducts, meanSquare, multiplyAdd(outliner))
          .in(dialects::StableHlo)
          .bind(&context)
          .applyOnce(*module);
  llvm::outs() << *module << "\n";
  return fused != 4;
}
