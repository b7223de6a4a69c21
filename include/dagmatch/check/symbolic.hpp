// What a rule's syntax tells a prover: whether its constants can be variables,
// what it assumes of them, and whether it can see flags at all.
#pragma once

#include "dagmatch/check/trial.hpp"

namespace dagmatch::check::detail {

/// Whether the rule has C++ code that reads the match.
inline bool hasLambda(const RuleInfo &rule) {
  return (rule.pattern->flags & dagmatch::detail::Opaque) ||
         anyUnder(*rule.pattern,
                  [](const Syntax &node) {
                    return llvm::StringRef(node.info->label) == "m_Related";
                  }) ||
         anyUnder(*rule.replacement, [](const Syntax &node) {
           return node.kind == Kind::Function && node.arity > 0;
         });
}

/// Whether `node` of a replacement does more than build ops from values and
/// types. This lists what is harmless, so that a new kind of node is not.
inline bool looksInside(const Syntax &node) {
  if (node.kind == Kind::Capture)
    return node.sort != Sort::Value && node.sort != Sort::Type;
  if (node.kind == Kind::Function)
    return node.arity > 0;
  return !llvm::is_contained(
      {"b_Op", "b_Type", "b_Attr", "b_Property", "b_Values", "maybe"},
      llvm::StringRef(node.info->label));
}

/// If not, a proof with no flags will do: a flag only lets the pattern give
/// more.
inline bool canSeeFlags(const RuleInfo &rule) {
  const auto reachesOp = [](const Syntax &node) {
    if (node.sort == Sort::Clause && node.kind != Kind::Wildcard)
      return llvm::StringRef(node.info->text) != "predicate";
    return isNamed(node) && anyUnder(node, [](const Syntax &part) {
             return part.kind == Kind::Op;
           });
  };
  return (rule.pattern->flags & dagmatch::detail::Opaque) ||
         anyUnder(*rule.pattern, reachesOp) ||
         anyUnder(*rule.replacement, looksInside);
}

/// Whether the rule treats all values of a constant alike, but for the tests
/// and expressions that `SymbolicConstants` knows.
inline bool canBeSymbolic(const RuleInfo &rule) {
  return !hasLambda(rule) && !anyUnder(*rule.pattern, [](const Syntax &node) {
    return node.kind == Kind::Relation;
  }) && !anyUnder(*rule.replacement, looksInside);
}

/// A variable for each open constant of an instance.
class SymbolicConstants {
public:
  SymbolicConstants(Graph &graph, const Instance &instance)
      : assumption(Term::constant(graph, true)), instance(instance) {
    for (const OpenConstant &constant : instance.constants) {
      const Term bits =
          variables.emplace_back(Term::variable(graph, constant.type().width));
      for (const Syntax *mention : constant.mentions)
        assume(*mention, instance.isUnsigned && constant.type().isInteger()
                             ? bits
                             : bits.as(constant.type()));
    }
  }

  /// Holds of all constants on which the rule fires.
  Term assumption;
  /// And of no others, as far as their values decide.
  bool isAssumptionExact = true;

  /// Gives the variables the values that the instance has, or the reverse.
  void readInstance() const {
    for (auto [variable, constant] :
         llvm::zip_equal(variables, instance.constants))
      variable.node->bits = constant.value().bits;
    Evaluation(assumption).first();
  }
  void writeInstance() const {
    for (auto [variable, constant] :
         llvm::zip_equal(variables, instance.constants))
      constant.set({variable.node->bits, constant.type()});
  }

  /// The blocks of `trial`, with the variables in place of the constants.
  BlockPair generalize(const Trial &trial) const {
    BlockPair blocks = trial.blocks();
    for (auto [variable, constant] :
         llvm::zip_equal(variables, instance.constants)) {
      blocks.symbols[constant.op] = variable;
      for (mlir::Operation &op : trial.after())
        if (&op == trial.twinOf(constant.op) &&
            op.getAttrDictionary() == constant.op->getAttrDictionary())
          blocks.symbols[&op] = variable;
    }
    return blocks;
  }

private:
  void assume(const Syntax &test, Term value) {
    const llvm::StringRef label = test.info->label;
    const Term zero = value.like(0);
    if (label == "m_Positive")
      assumption = assumption && value > zero;
    else if (label == "m_Negative")
      assumption = assumption && value < zero;
    else if (label == "m_NeverZero")
      assumption = assumption && (value < zero || value > zero);
    else if (test.kind == Kind::Unless ||
             (test.info->flags & dagmatch::detail::Narrows))
      isAssumptionExact = false;
    else if (test.sort == Sort::Constant)
      isAssumptionExact &= llvm::is_contained(
          {"var", "m_Const", "m_AnySplat", "m_Scalar", "m_Index"}, label);
  }

  const Instance &instance;
  std::vector<Term> variables;
};

} // namespace dagmatch::check::detail
