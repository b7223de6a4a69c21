// Writes a term as SMT-LIB with real numbers in place of its floats, for the
// rules that may regroup. What reals cannot express becomes an unknown, so a
// term that cannot be true here cannot be true on finite, unrounded numbers.
#pragma once

#include "dagmatch/detail/check/terms/smt.hpp"

namespace dagmatch::check::detail {

class RealWriter {
public:
  /// No choice is taken, and no divisor is zero.
  static Query write(Term goal) {
    RealWriter writer;
    for (const Node *node : nodesUnder(goal.node))
      if (node->format || node->width() == 1)
        writer.define(node);
    return {llvm::formatv("(set-logic ALL)\n{0}(assert {1})\n(check-sat)\n",
                          writer.text, nameOf(goal.node)),
            {}};
  }

private:
  static std::string nameOf(const Node *node) {
    return "t" + std::to_string(node->id);
  }

  static std::string spell(const llvm::APFloat &number) {
    const int precision = static_cast<int>(
        llvm::APFloat::semanticsPrecision(number.getSemantics()));
    const int exponent = number.isZero() ? 0 : ilogb(number) - precision + 1;
    llvm::APSInt whole(precision + 1, /*isUnsigned=*/true);
    bool isExact = false;
    scalbn(roundTo(llvm::APFloat::IEEEquad(), abs(number)), -exponent,
           llvm::APFloat::rmTowardZero)
        .convertToInteger(whole, llvm::APFloat::rmTowardZero, &isExact);
    const auto scale =
        llvm::APInt::getOneBitSet(std::abs(exponent) + 1, std::abs(exponent));
    return llvm::formatv("({0} 0.0 ({1} {2}.0 {3}.0))",
                         number.isNegative() ? '-' : '+',
                         exponent < 0 ? '/' : '*', llvm::toString(whole, 10),
                         llvm::toString(scale, 10, false));
  }

  /// Empty if it has no meaning on reals.
  std::string spellingOf(const Node *node) {
    using enum Primitive;
    std::vector<std::string> x;
    for (const Node *operand : node->inputs()) {
      if (!known.contains(operand))
        return "";
      x.push_back(nameOf(operand));
    }
    const auto call = [&](const char *function) {
      return "(" + (function + (" " + llvm::join(x, " "))) + ")";
    };
    // clang-format off
    switch (node->primitive) {
    case Constant:    return node->format ? spell(node->asFloat()) : node->bits.isOne() ? "true" : "false";
    case Choice:      return "false";
    case Select:      return call("ite");
    case And:         return call("and");
    case Or:          return call("or");
    case Xor:         return call("xor");
    case FAdd:        return call("+");
    case FMul:        return call("*");
    case FNeg:        return call("-");
    case FLess:       return call("<");
    case FEqual:
    case FSame:       return call("=");
    case Fma:         return llvm::formatv("(+ (* {0} {1}) {2})", x[0], x[1], x[2]);
    case FAbs:        return llvm::formatv("(ite (< {0} 0.0) (- {0}) {0})", x[0]);
    case FDiv:
      text += "(assert (distinct " + x[1] + " 0.0))\n";
      return call("/");
    default:          return "";
    }
    // clang-format on
  }

  void define(const Node *node) {
    // Whatever is computed from an infinity or a NaN is an unknown.
    if (node->primitive == Primitive::Constant && node->format &&
        !node->asFloat().isFinite())
      return;
    const std::string value = spellingOf(node),
                      sort = node->format ? " Real" : " Bool";
    text += value.empty() ? "(declare-const " + nameOf(node) + sort + ")\n"
                          : "(define-fun " + nameOf(node) + " ()" + sort + " " +
                                value + ")\n";
    known.insert(node);
  }

  std::string text;
  llvm::DenseSet<const Node *> known;
};

} // namespace dagmatch::check::detail
