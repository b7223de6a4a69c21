// Elementwise ops as a function of one number, which can be run and compared
// with another.
#pragma once

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <cmath>

namespace dagmatch::detail {

/// Each step is one value, and the first is the result. A truth is 0 or 1.
class ScalarProgram {
public:
  using Operator = double (*)(double, double, double);
  using Function = double (*)(double);

  struct Step {
    /// Null for a constant, and for the input.
    Operator apply = nullptr;
    std::array<unsigned, 3> operands = {};
    double constant = 0;
    bool isComparison = false;

    bool operator==(const Step &) const = default;
  };

  bool operator==(const ScalarProgram &) const = default;

  /// Whether it may be `function`, at the cost of one run.
  bool mayCompute(Function function) const {
    llvm::SmallVector<double, 128> values(steps.size());
    return agreesAt(function, -0.8125, values);
  }

  /// Whether it is `function` at each sample. Each comparison must go both
  /// ways or meet its bound, else some part of the program would not have been
  /// tried.
  bool computes(Function function) const {
    llvm::SmallVector<double, 128> values(steps.size());
    llvm::SmallVector<unsigned, 128> outcomes(steps.size());
    const auto agrees = [&](double x) {
      const bool isClose = agreesAt(function, x, values);
      for (auto [outcome, value, step] : llvm::zip(outcomes, values, steps))
        outcome |= values[step.operands[0]] == values[step.operands[1]] ? 3
                   : value == 0                                         ? 1
                                                                        : 2;
      return isClose;
    };
    for (double x = 0; x < 0x1p128; x += x < 8 ? 1.0 / 64 : x / 4)
      if (!agrees(x) || !agrees(-x))
        return false;
    return llvm::all_of_zip(steps, outcomes,
                            [](const Step &step, unsigned seen) {
                              return !step.isComparison || seen == 3;
                            });
  }

  llvm::SmallVector<Step, 16> steps;
  /// The steps that have an operator, the result first.
  llvm::SmallVector<unsigned, 16> order;
  unsigned input = 0;

private:
  /// The polynomials for an `erf` of f32 are good to about half of this.
  static constexpr double tolerance = 1e-6;

  bool agreesAt(Function function, double x,
                llvm::MutableArrayRef<double> values) const {
    for (auto [value, step] : llvm::zip(values, steps))
      value = step.constant;
    values[input] = x;
    for (const unsigned index : llvm::reverse(order)) {
      const auto [a, b, c] = steps[index].operands;
      values[index] = steps[index].apply(values[a], values[b], values[c]);
    }
    // As in `x * erf(x)`, the input may scale an error.
    return std::abs(values.front() - function(x)) <=
           tolerance * std::max(1.0, std::abs(x));
  }
};

} // namespace dagmatch::detail
