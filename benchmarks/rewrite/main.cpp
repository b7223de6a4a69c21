// Usage: bench-rewrite FAMILY INPUT
//
// Checks that all contenders leave the same IR, and prints the nanoseconds that
// each takes for an op marked `root`. Under callgrind it dumps one profile for
// each, labelled with the number of those.
#include "rewrite/contenders.hpp"

#include <llvm/Support/FormatVariadic.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Complex/IR/Complex.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Index/IR/IndexDialect.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Transforms/GreedyPatternRewriteDriver.h>
#include <mlir/Transforms/WalkPatternRewriteDriver.h>
#include <valgrind/callgrind.h>

#include <ctime>
#include <map>

using namespace mlir;
using namespace bench;

std::vector<Rewriter> &bench::rewriters(const std::string &family) {
  static std::map<std::string, std::vector<Rewriter>> all;
  return all[family];
}

static FrozenRewritePatternSet freeze(MLIRContext *context,
                                      const Populate &populate) {
  RewritePatternSet patterns(context);
  populate(patterns);
  return patterns;
}

Rewriter bench::underWalkDriver(const std::string &name, Populate populate,
                                bool sweeps) {
  return {"walk/" + name, [=](MLIRContext *context) -> Run {
            return [=, patterns = freeze(context, populate)](Operation *top) {
              walkAndApplyPatterns(top, patterns);
              if (sweeps)
                for (Operation &op : llvm::make_early_inc_range(
                         llvm::reverse(top->getRegion(0).front())))
                  if (isOpTriviallyDead(&op))
                    op.erase();
            };
          }};
}

Rewriter bench::underGreedyDriver(const std::string &name, Populate populate,
                                  bool isDefault) {
  GreedyRewriteConfig config;
  if (!isDefault)
    config.setRegionSimplificationLevel(GreedySimplifyRegionLevel::Disabled);
  return {(isDefault ? "greedy_default/" : "greedy/") + name,
          [=](MLIRContext *context) -> Run {
            return [=, patterns = freeze(context, populate)](Operation *top) {
              static_cast<void>(applyPatternsGreedily(top, patterns, config));
            };
          }};
}

namespace {

/// What a function computes, and with how many ops. The greedy driver merges
/// and moves constants, so they count only as operands. With `located`, each op
/// must also come from the same lines of the input.
llvm::hash_code fingerprint(func::FuncOp function, bool located) {
  DenseMap<Value, llvm::hash_code> known;
  for (BlockArgument argument : function.getArguments())
    known[argument] = argument.getArgNumber();
  llvm::hash_code all = 0;
  for (Operation &op : function.front()) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    stream << op.getName() << op.getAttrDictionary();
    llvm::interleaveComma(op.getResultTypes(), stream);
    // A sum, since contenders fuse locations in different orders.
    size_t lines = 0;
    op.getLoc()->walk([&](Location part) {
      if (auto place = dyn_cast<FileLineColLoc>(part); place && located)
        lines += place.getLine();
      return WalkResult::advance();
    });
    llvm::hash_code code = llvm::hash_combine(text, lines);
    for (Value operand : op.getOperands())
      code = llvm::hash_combine(code, known.at(operand));
    for (OpResult result : op.getResults())
      known[result] = llvm::hash_combine(code, result.getResultNumber());
    if (located || !isa<arith::ConstantOp>(op))
      all = llvm::hash_combine(all, code);
  }
  return all;
}

} // namespace

int main(int argc, char **argv) {
  if (argc != 3 || rewriters(argv[1]).empty()) {
    llvm::errs() << "usage: " << argv[0] << " FAMILY INPUT\n";
    return 2;
  }
  std::optional<llvm::hash_code> expected[2];
  for (const Rewriter &rewriter : rewriters(argv[1])) {
    MLIRContext context(MLIRContext::Threading::DISABLED);
    context.allowUnregisteredDialects();
    context.loadDialect<arith::ArithDialect, complex::ComplexDialect,
                        func::FuncDialect, index::IndexDialect>();
    auto module = parseSourceFile<ModuleOp>(argv[2], &context);
    if (!module)
      return 1;
    auto function = *module->getOps<func::FuncOp>().begin();
    size_t roots = 0;
    function.walk([&](Operation *op) { roots += !!op->removeAttr("root"); });
    const std::string label =
        llvm::formatv("{0}/{1} {2}", argv[1], rewriter.name, roots);
    const Run run = rewriter.prepare(&context);

    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_ZERO_STATS;
    const std::clock_t start = std::clock();
    run(function);
    const std::clock_t time = std::clock() - start;
    CALLGRIND_DUMP_STATS_AT(label.c_str());
    CALLGRIND_STOP_INSTRUMENTATION;

    llvm::outs() << llvm::formatv("{0}/{1} {2:f0}\n", argv[1], rewriter.name,
                                  1e9 * time / CLOCKS_PER_SEC / roots);

    // The greedy driver's folders make some of the rewrites, with no location.
    const bool folds = StringRef(rewriter.name).starts_with("greedy");
    for (const bool located : {false, !folds}) {
      const llvm::hash_code left = fingerprint(function, located);
      expected[located] = expected[located].value_or(left);
      if (failed(verify(function)) || left != expected[located]) {
        llvm::errs() << rewriter.name << " leaves other IR than the first\n";
        return 1;
      }
    }
  }
}
