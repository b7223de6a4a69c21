// Benchmarks in which the IR really changes. Each contender gets a fresh copy
// of one program, and all must leave the same ops.
#pragma once

#include <mlir/IR/PatternMatch.h>

#include <functional>
#include <string>
#include <vector>

namespace bench {

/// What is measured. It is made outside the measurement.
using Run = std::function<void(mlir::Operation *function)>;

struct Rewriter {
  /// As in "walk/drr": the driver, then whose rules run under it.
  std::string name;
  std::function<Run(mlir::MLIRContext *)> prepare;
};

using Populate = std::function<void(mlir::RewritePatternSet &)>;

/// With `sweeps`, a walk that erases dead ops follows.
Rewriter underWalkDriver(const std::string &name, Populate populate,
                         bool sweeps);
/// By default it also simplifies regions, which a program of one block can do
/// without.
Rewriter underGreedyDriver(const std::string &name, Populate populate,
                           bool isDefault);

/// One family's contenders. A unit adds its own while the program starts.
std::vector<Rewriter> &rewriters(const std::string &family);

/// Enters a dagmatch set under each driver.
bool enterRules(const std::string &family, const std::string &name, auto set) {
  const auto populate = [=](mlir::RewritePatternSet &patterns) {
    set.populate(patterns);
  };
  const auto once = [=](mlir::MLIRContext *context) -> Run {
    return [bound = set.bind(context)](mlir::Operation *function) {
      bound.applyOnce(function);
    };
  };
  const auto fixpoint = [=](mlir::MLIRContext *context) -> Run {
    return [bound = set.bind(context)](mlir::Operation *function) {
      static_cast<void>(bound.applyToFixpoint(function));
    };
  };
  std::vector<Rewriter> &all = rewriters(family);
  all.push_back(underWalkDriver(name, populate, false));
  for (const bool isDefault : {false, true})
    all.push_back(underGreedyDriver(name, populate, isDefault));
  all.push_back({"once/" + name, once});
  all.push_back({"fixpoint/" + name, fixpoint});
  return true;
}

} // namespace bench
