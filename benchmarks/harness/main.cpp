// Usage: PROGRAM FAMILY INPUT [Google Benchmark's options]
//
// Checks every contender's answers, then times it. Under callgrind it dumps one
// profile for each contender and workload instead.
#include "harness/harness.hpp"

#include <benchmark/benchmark.h>
#include <llvm/Support/FormatVariadic.h>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Dialect/Math/IR/Math.h>
#include <mlir/Dialect/PDL/IR/PDL.h>
#include <mlir/Dialect/PDLInterp/IR/PDLInterp.h>
#include <mlir/Parser/Parser.h>
#include <valgrind/callgrind.h>

using namespace mlir;
using namespace bench;

std::vector<Contender> &bench::contenders() {
  static std::vector<Contender> all;
  return all;
}

void bench::callForEach(Matcher &matcher, ArrayRef<Operation *> ops) {
  for (Operation *op : ops)
    matcher.match(op);
}

namespace {

/// Enough matches in a pass for the cost of starting one to vanish.
constexpr size_t minimumMatches = 600;

bool answersAreRight(Matcher &matcher, const Workload &workload,
                     StringRef name) {
  for (auto [op, expected] : llvm::zip_equal(workload.ops, workload.expected))
    if (matcher.match(op) != expected) {
      op->emitError(name) << " gives the wrong answer";
      return false;
    }
  return true;
}

void measure(Matcher &matcher, const Workload &workload,
             const std::string &name) {
  std::vector<Operation *> ops;
  while (ops.size() < minimumMatches)
    llvm::append_range(ops, workload.ops);

  if (RUNNING_ON_VALGRIND) {
    std::string label = llvm::formatv("{0} {1}", name, ops.size());
    CALLGRIND_START_INSTRUMENTATION;
    CALLGRIND_ZERO_STATS;
    matcher.matchAll(ops);
    CALLGRIND_DUMP_STATS_AT(label.c_str());
    CALLGRIND_STOP_INSTRUMENTATION;
    return;
  }
  benchmark::RegisterBenchmark(name.c_str(),
                               [&matcher, ops](benchmark::State &state) {
                                 while (state.KeepRunningBatch(ops.size()))
                                   matcher.matchAll(ops);
                               });
}

} // namespace

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  if (argc != 3) {
    llvm::errs() << "usage: " << argv[0] << " FAMILY INPUT [--benchmark_...]\n";
    return 2;
  }
  MLIRContext context(MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  context.loadDialect<arith::ArithDialect, func::FuncDialect, math::MathDialect,
                      pdl::PDLDialect, pdl_interp::PDLInterpDialect>();
  auto input = parseSourceFile<ModuleOp>(argv[2], &context);
  if (!input)
    return 1;
  std::vector<Workload> workloads = makeWorkloads(*input);

  std::vector<std::unique_ptr<Matcher>> matchers;
  for (const Contender &contender : contenders()) {
    if (contender.family != argv[1])
      continue;
    Matcher &matcher = *matchers.emplace_back(contender.make(&context));
    for (const Workload &workload : workloads) {
      std::string name =
          contender.family + "/" + workload.name + "/" + contender.name;
      if (!answersAreRight(matcher, workload, name))
        return 1;
      if (workload.measured)
        measure(matcher, workload, name);
    }
  }
  if (matchers.empty()) {
    llvm::errs() << "there is no family " << argv[1] << "\n";
    return 2;
  }
  if (!RUNNING_ON_VALGRIND)
    benchmark::RunSpecifiedBenchmarks();
}
