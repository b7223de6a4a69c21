// What the facts of a rule's guards state, as a term over the values of an
// instance. It says nothing of how an analysis would find them.
#pragma once

#include "dagmatch/detail/check/decide/symbolic_folds.hpp"
#include "dagmatch/detail/facts/assumed.hpp"
#include "dagmatch/replace/builder.hpp"

#include <llvm/Support/SaveAndRestore.h>
#include <mlir/IR/IRMapping.h>

namespace dagmatch::check::detail {

using dagmatch::detail::hasFact, dagmatch::detail::isFact;

inline bool asksFacts(const Syntax *test) {
  return test->info->condition && hasFact(*test->info->condition);
}

/// Calls `visit` on each part of a guard with facts that must hold by itself.
inline void forEachConjunct(const Syntax &condition,
                            llvm::function_ref<void(const Syntax &)> visit) {
  using dagmatch::detail::FoldOp;
  if (!hasFact(condition) || FoldOp(condition.info->detail) != FoldOp::And)
    return visit(condition);
  forEachConjunct(condition[0], visit);
  forEachConjunct(condition[1], visit);
}

/// While it lives, the facts of an instance are known in its copy.
class AssumedFacts {
public:
  AssumedFacts(const Instance &instance, const mlir::IRMapping &copy)
      : instance(instance), copy(copy),
        scope(dagmatch::detail::assumesFacts, *this) {}

  /// Whether the matcher has reached a guard of the instance, with each name
  /// where the instance has it. A precondition states no other.
  bool operator()(const dagmatch::detail::NodeInfo &guard,
                  llvm::ArrayRef<mlir::Value> values) const {
    return llvm::any_of(instance.tests, [&](const Syntax *test) {
      bool isSame = test->info->identity == guard.identity;
      for (int i = 0; isSame && i < test->arity; ++i) {
        const auto named = instance.captures.find((*test)[i].name());
        isSame =
            !values[i] || (named != instance.captures.end() &&
                           copy.lookupOrDefault(named->second) == values[i]);
      }
      return isSame;
    });
  }

private:
  const Instance &instance;
  const mlir::IRMapping &copy;
  llvm::SaveAndRestore<dagmatch::detail::AssumesFacts> scope;
};

/// For one element of each value. A fact is known of all elements alike, so any
/// of them may be paired.
class FactEncoder {
public:
  FactEncoder(Graph &graph, const Instance &instance, TensorOf tensorOf,
              unsigned indexWidth, std::size_t lane)
      : yes(Term::constant(graph, true)), instance(instance),
        tensorOf(tensorOf), indexWidth(indexWidth), lane(lane) {}

  /// True wherever `node` can have the truth value `wanted`. That a fact is not
  /// known tells nothing.
  Term mayBe(bool wanted, const Syntax &node) const {
    if (isFact(node))
      return wanted ? statedBy(node).value_or(yes) : yes;
    if (!hasFact(node)) {
      const FoldEncoder::Encoded test = fold(node);
      return test ? test->isDefined && (wanted ? test->value : !test->value)
                  : yes;
    }
    if (node.arity == 1)
      return mayBe(!wanted, node[0]);
    const Term a = mayBe(wanted, node[0]), b = mayBe(wanted, node[1]);
    return (FoldOp(node.info->detail) == FoldOp::And) == wanted ? a && b
                                                                : a || b;
  }

private:
  using FoldOp = dagmatch::detail::FoldOp;

  struct Operand : FoldTerm {
    Term poison;
    /// The element type of a value. Null for a fold.
    mlir::Type element = {};
  };

  const Lane *laneOf(mlir::Value value) const {
    const Tensor *tensor = tensorOf(value);
    return tensor && !tensor->lanes.empty()
               ? &tensor->lanes[lane % tensor->lanes.size()]
               : nullptr;
  }

  FoldEncoder::Encoded fold(const Syntax &node) const {
    bool readsOtherElements = false;
    const auto elementOf = [&](mlir::Value value) {
      const Lane *found = laneOf(value);
      return found ? std::optional(found->value) : std::nullopt;
    };
    const auto elsewhere = [&] {
      for (const OpenConstant &constant : instance.constants)
        readsOtherElements |= constant.lanes > 1;
      return !yes;
    };
    const FoldEncoder::Encoded term =
        FoldEncoder(*yes.graph, instance, indexWidth, elementOf, elsewhere)
            .encode(node);
    return readsOtherElements ? std::nullopt : term;
  }

  std::optional<Operand> operand(const Syntax &node) const {
    if (node.sort != Sort::Value) {
      const FoldEncoder::Encoded term = fold(node);
      return term ? std::optional(Operand{*term, !yes}) : std::nullopt;
    }
    const auto named = instance.captures.find(node.name());
    const Lane *found =
        named == instance.captures.end() ? nullptr : laneOf(named->second);
    if (!found)
      return std::nullopt;
    const mlir::Type element = mlir::getElementTypeOrSelf(named->second);
    Operand value{{found->value, yes, !yes, !yes}, found->poison, element};
    value.isIndex = element.isIndex();
    return value;
  }

  std::optional<Term> statedBy(const Syntax &fact) const {
    const bool hasStep =
        hasLabel(fact, {"cannotOverflowSigned", "cannotOverflowUnsigned"});
    const Syntax &parent = hasStep ? fact[0] : fact;
    llvm::SmallVector<Operand, 3> operands;
    for (int i = 0; i < parent.arity; ++i)
      if (const std::optional<Operand> each = operand(parent[i]))
        operands.push_back(*each);
    if (std::ssize(operands) != parent.arity)
      return std::nullopt;
    if (hasStep || hasLabel(fact, {"noCommonBits", "maskedIsZero"}))
      FoldEncoder::unify(operands[0], operands[1], /*keepsTruth=*/false);

    Term isDefined = yes, isPoison = !yes;
    bool areIntegers = true;
    for (const Operand &each : operands) {
      isDefined = isDefined && each.isDefined;
      isPoison = isPoison || each.poison;
      areIntegers &= each.value.type.isInteger();
    }
    const std::optional<Term> holds = areIntegers
                                          ? ofIntegers(fact, operands)
                                          : ofFloat(fact, operands[0].value);
    return holds ? isDefined && (isPoison || *holds) : !yes;
  }

  /// Nothing if the fact is never known of this type.
  static std::optional<Term> ofFloat(const Syntax &fact, Term x) {
    const llvm::StringRef name = fact.name();
    if (!x.type.isFloat())
      return std::nullopt;
    if (name == "isNonNegative")
      return !isNaN(x) && !isNegative(x);
    if (name == "isNonZero")
      return !isZero(x);
    if (name == "isNeverNaN")
      return !isNaN(x);
    if (name == "isNeverInfinite")
      return !isInfinite(x);
    if (name == "isNeverNegativeZero")
      return !(isZero(x) && isNegative(x));
    return std::nullopt;
  }

  Term ofIntegers(const Syntax &fact, llvm::ArrayRef<Operand> operands) const {
    const llvm::StringRef name = fact.name();
    const Term x = operands.front().value.asUnsigned(),
               y = operands.back().value.asUnsigned();
    const Term hasAtMostOneBit = isZero(x & (x - x.like(1)));
    if (name == "isNonNegative")
      return !isNegative(x.asSigned());
    if (name == "isNonZero")
      return !isZero(x);
    if (name == "hasAtMostOneBit")
      return hasAtMostOneBit;
    if (name == "hasSingleBit")
      return hasAtMostOneBit && !isZero(x);
    if (name == "noCommonBits" || name == "maskedIsZero")
      return isZero(x & y);
    if (name == "isAtMost")
      return areInOrder(operands);
    if (name == "isAtLeast")
      return areInOrder({operands[1], operands[0]});
    if (name == "isWithin")
      return areInOrder({operands[1], operands[0], operands[2]});
    if (name == "hasSignBits")
      return hasSignBits(x.asSigned(), operands[1]);
    if (name == "cannotOverflowSigned")
      return fits(fact[0], x.asSigned(), y.asSigned());
    if (name == "cannotOverflowUnsigned")
      return fits(fact[0], x, y);
    return yes;
  }

  static Term fits(const Syntax &step, Term x, Term y) {
    const auto op = FoldOp(step.info->detail);
    return op == FoldOp::Mul
               ? !overflows(times, x, y, x.type.width)
               : !overflows(op == FoldOp::Add ? plus : minus, x, y, 1);
  }

  Term areInOrder(llvm::ArrayRef<Operand> operands) const {
    unsigned width = 0;
    bool isUnsigned = false;
    for (const Operand &each : operands) {
      const ElementType type = each.value.type;
      if (type.width == 1)
        return !yes;
      width = std::max(width, type.width + 1);
      isUnsigned |= !each.element && !each.isPlain && type.isUnsigned();
    }
    const auto number = [&](const Operand &each) {
      const bool isSignless =
          each.element && each.element.isSignlessIntOrIndex();
      return (isUnsigned && isSignless ? each.value.asUnsigned() : each.value)
          .resized(width)
          .asSigned();
    };
    Term holds = yes;
    for (const auto &[lower, upper] :
         llvm::zip(operands, operands.drop_front()))
      holds = holds && number(lower) <= number(upper);
    return holds;
  }

  /// They survive a shift to the left by one less than their number.
  static Term hasSignBits(Term x, const Operand &count) {
    const unsigned width = x.type.width;
    const Term wanted =
        count.value.resized(std::max(count.value.type.width, 32U) + 1)
            .asSigned();
    const Term spare = (wanted - wanted.like(1)).resized(width).asSigned();
    return wanted <= wanted.like(1) ||
           (wanted <= wanted.like(width) && (x << spare >> spare) == x);
  }

  Term yes;
  const Instance &instance;
  TensorOf tensorOf;
  unsigned indexWidth;
  std::size_t lane;
};

/// Null if the instance has passed no guard with a fact.
inline Precondition preconditionOf(const Instance &instance) {
  if (llvm::none_of(instance.tests, asksFacts))
    return nullptr;
  return [&instance](Graph &graph, TensorOf tensorOf, unsigned indexWidth) {
    std::size_t lanes = 1;
    for (const auto &[name, value] : instance.captures)
      if (const Tensor *tensor = tensorOf(value))
        lanes = std::max(lanes, tensor->lanes.size());
    Term holds = Term::constant(graph, true);
    for (const Syntax *test :
         llvm::make_filter_range(instance.tests, asksFacts))
      forEachConjunct(*test->info->condition, [&](const Syntax &part) {
        for (std::size_t lane = 0; lane < lanes && hasFact(part); ++lane)
          holds =
              holds && FactEncoder(graph, instance, tensorOf, indexWidth, lane)
                           .mayBe(true, part);
      });
    return holds;
  };
}

} // namespace dagmatch::check::detail
