// rules.td gives the same IR, locations included, through mlir-tblgen and
// through dagmatch-import.
#include <dagmatch/algebra.hpp>
#include <dagmatch/dagmatch.hpp>

#include <doctest/doctest.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>

#include <set>

using namespace mlir;

// clang-format off
#include "toy_dialect.h.inc"
#include "toy_enum.h.inc"
#define GET_OP_CLASSES
#include "toy_op.h.inc"
#include "toy_dialect.cpp.inc"
#include "toy_enum.cpp.inc"
#define GET_OP_CLASSES
#include "toy_op.cpp.inc"
// clang-format on

void toy::ToyDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "toy_op.cpp.inc" // NOLINT(readability-duplicate-include)
      >();
}

namespace {

Attribute addAttributes(PatternRewriter &rewriter, Attribute a, Attribute b) {
  const auto left = cast<IntegerAttr>(a), right = cast<IntegerAttr>(b);
  return rewriter.getIntegerAttr(left.getType(),
                                 left.getValue() + right.getValue());
}

bool areDistinct(OperandRange values) { return values[0] != values[1]; }

SmallVector<Value> joined(ValueRange first, ValueRange second) {
  return llvm::to_vector(llvm::concat<Value>(first, second));
}

LogicalResult matchScaled(Operation *op, Value &x, Attribute &by) {
  return success(matchPattern(
      op, m_Op<arith::MulIOp>(matchers::m_Any(&x), m_Constant(&by))));
}

toy::ReadOp buildRead(OpBuilder &builder, Location location, Value x) {
  return toy::ReadOp::create(builder, location, x.getType(), x);
}

SmallVector<Value> buildBoth(OpBuilder &builder, Location location, Value x) {
  return {buildRead(builder, location, x),
          toy::NegOp::create(builder, location, x)};
}

void mark(PatternRewriter &rewriter, Value value) {
  Operation *op = value.getDefiningOp();
  rewriter.modifyOpInPlace(
      op, [&] { op->setAttr("marked", rewriter.getUnitAttr()); });
}

} // namespace

namespace drr {
#include "rules_drr.inc"
} // namespace drr

#include "rules_imported.inc"

namespace {

struct Fired : RewriterBase::Listener {
  void notifyPatternEnd(const Pattern &pattern, LogicalResult status) override {
    if (succeeded(status))
      patterns.insert(&pattern);
  }
  std::set<const Pattern *> patterns;
};

struct Outcome {
  std::string text;
  std::size_t patterns, fired;
};

Outcome rewrittenBy(function_ref<void(RewritePatternSet &)> populate,
                    bool isTopDown = true) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context
      .loadDialect<arith::ArithDialect, func::FuncDialect, toy::ToyDialect>();
  OwningOpRef module = parseSourceFile<ModuleOp>(
      DAGMATCH_SOURCE_DIR "/tests/import/inputs.mlir", &context);
  REQUIRE(module);
  RewritePatternSet patterns(&context);
  populate(patterns);
  Outcome outcome = {"", patterns.getNativePatterns().size(), 0};
  Fired fired;
  CHECK(succeeded(applyPatternsGreedily(*module, std::move(patterns),
                                        GreedyRewriteConfig()
                                            .enableFolding(false)
                                            .setUseTopDownTraversal(isTopDown)
                                            .setListener(&fired))));
  CHECK(succeeded(verify(*module)));
  llvm::raw_string_ostream stream(outcome.text);
  module->print(stream, OpPrintingFlags().enableDebugInfo().useLocalScope());
  outcome.fired = fired.patterns.size();
  return outcome;
}

void checkSame(StringRef ours, StringRef theirs) {
  SmallVector<StringRef> ourLines, theirLines;
  ours.split(ourLines, '\n');
  theirs.split(theirLines, '\n');
  for (auto [our, their] : llvm::zip(ourLines, theirLines))
    CHECK(our.str() == their.str());
  CHECK(ourLines.size() == theirLines.size());
}

TEST_CASE("each feature of DRR gives the same IR") {
  for (const bool isTopDown : {true, false}) {
    const Outcome theirs = rewrittenBy(drr::populateWithGenerated, isTopDown);
    const Outcome ours = rewrittenBy(populateWithGenerated, isTopDown);
    checkSame(ours.text, theirs.text);
    // All but `Lowered`, which `Small` shadows.
    CHECK(theirs.fired == theirs.patterns - 1);
    CHECK(ours.fired == theirs.fired);
  }
}

TEST_CASE("a pattern can still be added by its name") {
  const auto add = []<class... Patterns>(RewritePatternSet &patterns) {
    patterns.add<Patterns...>(patterns.getContext());
  };
  const Outcome theirs = rewrittenBy([&](RewritePatternSet &patterns) {
    add.operator()<drr::Lowered, drr::Large, drr::EitherThenTest>(patterns);
  });
  const Outcome ours = rewrittenBy([&](RewritePatternSet &patterns) {
    add.operator()<Lowered, Large, EitherThenTest>(patterns);
  });
  checkSame(ours.text, theirs.text);
  CHECK(ours.fired == 3);
}

} // namespace
