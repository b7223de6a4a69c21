// A function of one number, known by its values and not by its spelling.
#pragma once

#include "dagmatch/detail/graphs/scalar_program.hpp"
#include "dagmatch/graphs/reshapes.hpp"
#include "dagmatch/graphs/spellings.hpp"

namespace dagmatch {
namespace detail {

#define DAGMATCH_OPERATOR(meaning, expression)                                 \
  if (isOp<meaning>(dialect, op))                                              \
    return []([[maybe_unused]] double a, [[maybe_unused]] double b,            \
              [[maybe_unused]] double c) -> double { return expression; };

/// What `op` does to each element, or null. No equality is among these, since
/// no sample would meet one.
template <class D>
ScalarProgram::Operator operatorOf(D &dialect, mlir::Operation *op) {
  DAGMATCH_OPERATOR(m_Mul, a * b)
  DAGMATCH_OPERATOR(m_Add, a + b)
  DAGMATCH_OPERATOR(m_Sub, a - b)
  DAGMATCH_OPERATOR(m_Div, a / b)
  DAGMATCH_OPERATOR(m_Pow, std::pow(a, b))
  DAGMATCH_OPERATOR(m_Max, std::isunordered(a, b) ? NAN : std::max(a, b))
  DAGMATCH_OPERATOR(m_Min, std::isunordered(a, b) ? NAN : std::min(a, b))
  DAGMATCH_OPERATOR(m_Lt, a < b)
  DAGMATCH_OPERATOR(m_Le, a <= b)
  DAGMATCH_OPERATOR(m_Gt, a > b)
  DAGMATCH_OPERATOR(m_Ge, a >= b)
  DAGMATCH_OPERATOR(m_Select, a != 0 ? b : c)
  DAGMATCH_OPERATOR(m_Clamp, std::min(std::max(b, a), c))
  DAGMATCH_OPERATOR(m_Neg, -a)
  DAGMATCH_OPERATOR(m_Abs, std::abs(a))
  DAGMATCH_OPERATOR(m_Sign, a > 0 ? 1 : a < 0 ? -1 : a)
  DAGMATCH_OPERATOR(m_Square, a * a)
  DAGMATCH_OPERATOR(m_Exp, std::exp(a))
  DAGMATCH_OPERATOR(m_Tanh, std::tanh(a))
  DAGMATCH_OPERATOR(m_Logistic, 1 / (1 + std::exp(-a)))
  DAGMATCH_OPERATOR(m_Erf, std::erf(a))
  DAGMATCH_OPERATOR(m_Erfc, std::erfc(a))
  return nullptr;
}

#undef DAGMATCH_OPERATOR

inline constexpr int maxProgramOps = 256;

/// Reads the elementwise ops behind a value into a program. It takes an op only
/// once it has all that use it, so it needs no order and stays within the ops
/// that would die with that value.
template <class D>
class ProgramReader {
public:
  /// A constant that is one of `named` but for rounding is read as that.
  ProgramReader(D &dialect, mlir::Value result, llvm::ArrayRef<double> named)
      : dialect(dialect), named(named) {
    stepOf(result);
  }

  /// Takes ops until all of them depend on one value, and returns that. Null if
  /// there is no such value further on.
  mlir::Value readToNextInput() {
    for (bool hasNewOperator = false;;) {
      auto *next = llvm::find_if(open, [&](const Open &each) {
        return each.apply && (ops.empty() || hasAllUses(each));
      });
      // Two values that cannot be taken will never meet.
      if (next == open.end() || ops.size() == maxProgramOps ||
          llvm::count_if(open, [](const Open &o) { return !o.apply; }) > 1)
        return nullptr;
      const Open taken = *next;
      open.erase(next);
      take(taken);
      hasNewOperator |= taken.apply != same;
      if (open.size() == 1 && hasNewOperator) {
        program.input = open.front().step;
        return open.front().value;
      }
    }
  }

  ScalarProgram program;
  llvm::SmallVector<mlir::Operation *, 16> ops;

private:
  /// A value that the program uses and does not compute.
  struct Open {
    mlir::Value value;
    ScalarProgram::Operator apply = nullptr;
    unsigned step = 0;
    int uses = 1;
  };

  static double same(double a, double, double) { return a; }

  bool hasAllUses(const Open &each) {
    int left = each.uses, budget = 4 * maxProgramOps;
    return llvm::all_of(each.value.getUsers(), [&](mlir::Operation *user) {
      return --budget > 0 &&
             (isOp<m_DimensionSize>(dialect, user) || left-- > 0);
    });
  }

  void take(const Open &taken) {
    mlir::Operation *op = taken.value.getDefiningOp();
    ScalarProgram::Step step{.apply = taken.apply,
                             .isComparison = isTruth(taken.value)};
    const unsigned count = taken.apply == same ? 1 : op->getNumOperands();
    for (unsigned i = 0; i < count; ++i)
      step.operands[i] = stepOf(op->getOperand(i));
    program.steps[taken.step] = step;
    program.order.push_back(taken.step);
    ops.push_back(op);
  }

  unsigned stepOf(mlir::Value value) {
    for (Open &each : open)
      if (each.value == value) {
        ++each.uses;
        return each.step;
      }
    const unsigned step = program.steps.size();
    const auto number = step && isWorkingFloat(value.getType())
                            ? Calculator<D>::valueOf(dialect, value)
                            : std::nullopt;
    program.steps.push_back({.constant = number ? meantBy(*number) : 0});
    if (!number)
      open.push_back({value, operatorBehind(value), step});
    return step;
  }

  double meantBy(Approximation number) const {
    for (const double each : named)
      if (const double alike = std::copysign(each, number.value);
          number.mayBe(alike))
        return alike;
    return number.value;
  }

  ScalarProgram::Operator operatorBehind(mlir::Value value) {
    mlir::Operation *op = soleDefinition(value);
    if (!op || !(isWorkingFloat(value.getType()) || isTruth(value)))
      return nullptr;
    if (mayBeWrapper(dialect, op) &&
        shapeOf(op->getOperand(0).getType()) != shapeOf(value.getType()))
      return nullptr;
    if (AlignedValue at = {value, Alignment().inAnyPrecision()};
        stepBehind(dialect, at))
      return isInOrder(at, value.getType()) ? same : nullptr;
    // Arithmetic on truths is logic.
    return isTruth(value) && (op->getNumOperands() != 2 || !op->getOperand(0) ||
                              isTruth(op->getOperand(0)))
               ? nullptr
               : operatorOf(dialect, op);
  }

  static bool isTruth(mlir::Value value) {
    return elementTypeOf(value.getType()).isInteger(1);
  }

  D &dialect;
  llvm::ArrayRef<double> named;
  llvm::SmallVector<Open, 8> open;
};

/// `program.computes(function)`, which the layers of a model ask again and
/// again.
template <ScalarProgram::Function Function>
bool isKnownToCompute(const ScalarProgram &program) {
  constexpr std::size_t remembered = 8;
  thread_local llvm::SmallVector<std::pair<ScalarProgram, bool>, 0> answers;
  for (const auto &[known, answer] : answers)
    if (known == program)
      return answer;
  if (answers.size() == remembered)
    answers.erase(answers.begin());
  return answers.emplace_back(program, program.computes(Function)).second;
}

template <ScalarProgram::Function Function, Number... Constants>
struct ComputesHead {
  static constexpr NodeInfo info = [] {
    NodeInfo info = UnpackHead<"m_Computes", 1, PerElement>::info;
    info.detail = typeKey<ComputesHead>;
    info.maxOps = maxProgramOps;
    return keyed(info);
  }();

  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    // Each op that is applied to the result alone, as a clamp, is a false
    // start.
    constexpr int maxInputs = 4;
    const std::array<double, sizeof...(Constants)> named = {
        Constants.toDouble()...};
    ProgramReader<D> reader(dialect, subject.value, named);
    for (int i = 0; i < maxInputs; ++i) {
      const mlir::Value input = reader.readToNextInput();
      if (!input)
        break;
      if (shapeOf(input.getType()) == shapeOf(subject.value.getType()) &&
          isWorkingFloat(input.getType()) &&
          reader.program.mayCompute(Function) &&
          isKnownToCompute<Function>(reader.program)) {
        parts.ops.assign(reader.ops);
        parts.values = {{input, subject.alignment}};
        return true;
      }
    }
    return false;
  }
};

} // namespace detail

/// Up to 256 elementwise ops on `input` and constants that compute `Function`,
/// however they are written: `m_Computes<std::erf>(x)` matches its polynomials.
/// A constant that is one of `Constants` but for rounding and sign counts as
/// that. Nothing else may use the ops, but for the last.
template <double (*Function)(double), Number... Constants, PatternLike P>
constexpr detail::Make<detail::ComputesHead<Function, Constants...>, P>
m_Computes(const P &input) {
  return {detail::ComputesHead<Function, Constants...>(), input};
}

} // namespace dagmatch
