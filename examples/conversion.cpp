// Dialect conversion with a change of type: fixed-point numbers with 16 bits of
// fraction become i32.
#include <dagmatch/dagmatch.hpp>
#include <dagmatch/driver/conversion.hpp>

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Parser/Parser.h>

using namespace mlir;
using namespace dagmatch;

namespace {

// [rules]
constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto results = var<"results", ValueRange>;

constexpr auto widen(auto value) {
  return b_Op<arith::ExtSIOp>(value, b_Type(m_Type<"i64">));
}
constexpr auto fractionBits = b_Op<arith::ConstantOp>(b_Attr<"value">(16));

// x and y are matched as !fixed.q16, and reach the replacement as i32.
constexpr auto lowering = rules(
    rule<"add">(m_Op<"fixed.add">(x, y), b_Op<arith::AddIOp>(x, y)),
    rule<"mul">(m_Op<"fixed.mul">(x, y),
                b_Op<arith::TruncIOp>(b_Op<arith::ShRSIOp>(
                    b_Op<arith::MulIOp>(widen(x), widen(y)), fractionBits))),
    rule<"return">(m_Op<func::ReturnOp>(results), b_Op<func::ReturnOp>(results),
                   convertsTypes));
// [/rules]

LogicalResult lower(ModuleOp module) {
  MLIRContext *context = module.getContext();
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  converter.addConversion([](OpaqueType type) -> Type {
    const bool isQ16 =
        type.getDialectNamespace() == "fixed" && type.getTypeData() == "q16";
    return isQ16 ? IntegerType::get(type.getContext(), 32) : Type();
  });

  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal([&](Operation *op) {
    auto function = dyn_cast<func::FuncOp>(op);
    return function ? converter.isSignatureLegal(function.getFunctionType())
                    : converter.isLegal(op);
  });

  // [apply]
  RewritePatternSet patterns(context);
  populateConversion(lowering.in().bind(context), converter, patterns);
  populateFunctionOpInterfaceTypeConversionPattern<func::FuncOp>(patterns,
                                                                 converter);
  return applyFullConversion(module, target, std::move(patterns));
  // [/apply]
}

constexpr StringLiteral before = R"(
  !q = !fixed.q16
  func.func @multiply_add(%a: !q, %b: !q) -> !q {
    %0 = "fixed.mul"(%a, %b) : (!q, !q) -> !q
    %1 = "fixed.add"(%0, %a) : (!q, !q) -> !q
    return %1 : !q
  })";

constexpr StringLiteral after = R"(
  func.func @multiply_add(%a: i32, %b: i32) -> i32 {
    %0 = arith.extsi %a : i32 to i64
    %1 = arith.extsi %b : i32 to i64
    %2 = arith.muli %0, %1 : i64
    %c16 = arith.constant 16 : i64
    %3 = arith.shrsi %2, %c16 : i64
    %4 = arith.trunci %3 : i64 to i32
    %5 = arith.addi %4, %a : i32
    return %5 : i32
  })";

} // namespace

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  auto module = parseSourceString<ModuleOp>(before, &context);
  auto expected = parseSourceString<ModuleOp>(after, &context);
  if (!module || !expected || failed(lower(*module)))
    return 1;
  llvm::outs() << *module << "\n";
  return !OperationEquivalence::isEquivalentTo(
      *module, *expected, OperationEquivalence::IgnoreLocations);
}
