// One rule set under the greedy driver, under the walk driver, and as an op's
// canonicalization patterns.
#include <dagmatch/dagmatch.hpp>

#include <mlir/Parser/Parser.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/Passes.h>
#if LLVM_VERSION_MAJOR >= 20
#include <mlir/Transforms/WalkPatternRewriteDriver.h>
#endif

using namespace mlir;
using namespace dagmatch;

namespace {

/// Runs its body on its operand, `count` times over. In ODS it would have
/// `let hasCanonicalizer = 1`.
struct RepeatOp : Op<RepeatOp, OpTrait::OneRegion, OpTrait::OneResult,
                     OpTrait::OneOperand> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(RepeatOp)
  using Op::Op;
  static constexpr StringLiteral getOperationName() { return "toy.repeat"; }
  static ArrayRef<StringRef> getAttributeNames() {
    static constexpr StringRef names[] = {"count"};
    return names;
  }
  static void getCanonicalizationPatterns(RewritePatternSet &, MLIRContext *);
};

struct ToyDialect : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ToyDialect)
  static StringRef getDialectNamespace() { return "toy"; }
  explicit ToyDialect(MLIRContext *context)
      : Dialect("toy", context, TypeID::get<ToyDialect>()) {
    addOperations<RepeatOp>();
    allowUnknownOperations();
  }
};

// [rules]
constexpr auto x = var<"x">;
constexpr auto body = var<"body", Block *>;

constexpr auto unroll =
    rules(rule<"never">(m_Op<RepeatOp>(x, m_Attr<"count">(m_Splat<0>)), x),
          rule<"once">(
              m_Op<RepeatOp>(x, m_Attr<"count">(m_Splat<1>), m_Region<0>(body)),
              b_Inline(body, x)));

void RepeatOp::getCanonicalizationPatterns(RewritePatternSet &patterns,
                                           MLIRContext *) {
  unroll.in().populate(patterns);
}
// [/rules]

LogicalResult canonicalize(ModuleOp module) {
  PassManager passes(module.getContext());
  passes.addPass(createCanonicalizerPass());
  return passes.run(module);
}

// MLIR 19 has no walk driver, and another name for the greedy one.
#if LLVM_VERSION_MAJOR >= 20
LogicalResult greedy(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  unroll.in().populate(patterns);
  return applyPatternsGreedily(module, std::move(patterns));
}

LogicalResult walk(ModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  unroll.in().populate(patterns);
  walkAndApplyPatterns(module, std::move(patterns));
  return success();
}
constexpr std::array drivers = {canonicalize, greedy, walk};
#else
constexpr std::array drivers = {canonicalize};
#endif

constexpr StringLiteral before = R"(
  %0 = "toy.read"() : () -> i32
  %1 = "toy.repeat"(%0) ({ ^bb0(%a: i32):
    %2 = "toy.repeat"(%a) ({ ^bb0(%b: i32):
      %3 = "toy.skipped"(%b) : (i32) -> i32
      "toy.yield"(%3) : (i32) -> ()
    }) {count = 0} : (i32) -> i32
    %4 = "toy.step"(%2) : (i32) -> i32
    "toy.yield"(%4) : (i32) -> ()
  }) {count = 1} : (i32) -> i32
  "toy.print"(%1) : (i32) -> ())";

constexpr StringLiteral after = R"(
  %0 = "toy.read"() : () -> i32
  %1 = "toy.step"(%0) : (i32) -> i32
  "toy.print"(%1) : (i32) -> ())";

} // namespace

int main() {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.loadDialect<ToyDialect>();
  auto expected = parseSourceString<ModuleOp>(after, &context);
  for (const auto driver : drivers) {
    auto module = parseSourceString<ModuleOp>(before, &context);
    if (!module || !expected || failed(driver(*module)))
      return 1;
    llvm::outs() << *module << "\n";
    if (!OperationEquivalence::isEquivalentTo(
            *module, *expected, OperationEquivalence::IgnoreLocations))
      return 1;
  }
}
