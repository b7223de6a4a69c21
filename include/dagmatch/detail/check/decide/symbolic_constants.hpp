// Variables in place of the open constants of an instance: what the rule
// assumes of them, and which constants it builds from them.
#pragma once

#include "dagmatch/detail/check/build/trial.hpp"
#include "dagmatch/detail/check/decide/symbolic_folds.hpp"

namespace dagmatch::check::detail {

class SymbolicConstants {
public:
  /// Unless elements move, one of each constant stands for all: a guard holds
  /// of each, and a fold computes each by itself.
  SymbolicConstants(Graph &graph, const RuleInfo &rule, const Reads &reads,
                    const Instance &instance)
      : assumption(Term::constant(graph, true)), isUniform(assumption),
        graph(graph), instance(instance) {
    for (const OpenConstant &constant : instance.constants) {
      std::vector<Term> &elements = variables.emplace_back();
      for (std::size_t i = 0; i < (instance.shapesMatter ? constant.lanes : 1);
           ++i)
        elements.push_back(Term::variable(graph, constant.type().width));
      lanes = std::max(lanes, elements.size());
    }
    for (const OpenConstant &constant : instance.constants)
      for (const Syntax *mention : constant.mentions)
        assumeTest(*mention, constant);
    for (const Syntax *test : instance.tests)
      assumeGuard(*test);
    addBuilt(*rule.replacement, /*isOperand=*/true);
    divideByOverflow(reads);
  }

  /// False if the replacement depends on a constant in a way that has no term.
  bool isUsable = true;
  /// Holds of all constants on which the rule fires.
  Term assumption;
  /// And of no others, as far as their values decide.
  bool isExact = true;
  /// A lambda reads the constants, and so is left out of the above.
  bool hasLambda = false;
  /// Holds where the elements that have no variable are like the one that has.
  Term isUniform;
  /// They divide the assumption, so that in each the new ops have one set of
  /// flags.
  std::vector<Term> cases;

  /// Gives the variables the values that the instance has, or the reverse.
  void readInstance() const {
    for (auto [elements, constant] :
         llvm::zip_equal(variables, instance.constants)) {
      const std::vector<Element> values = elementsOf(constant.op);
      for (auto [i, variable] : llvm::enumerate(elements))
        variable.node->bits = values[i % values.size()].bits;
    }
    for (const Term &each : otherElements)
      each.node->bits = 0;
  }

  void writeInstance() const {
    for (auto [elements, constant] :
         llvm::zip_equal(variables, instance.constants)) {
      std::vector<Element> values;
      for (const Term &variable : elements)
        values.emplace_back(variable.node->bits, constant.type());
      constant.set(values);
    }
  }

  /// Whether the assumption fails of the instance, and holds if its constants
  /// trade places.
  bool holdsOnlyInAnotherOrder() const {
    constexpr std::size_t mostToPermute = 6;
    auto order = llvm::to_vector(llvm::seq(variables.size()));
    bool isPermuted = false;
    do {
      readInstance();
      bool isAlike = true;
      for (const auto &[elements, place] : llvm::zip_equal(variables, order)) {
        const std::vector<Element> values =
            elementsOf(instance.constants[place].op);
        isAlike &= values[0].type.width == elements[0].type.width;
        for (std::size_t i = 0; isAlike && i < elements.size(); ++i)
          elements[i].node->bits = values[i % values.size()].bits;
      }
      Evaluation(assumption).first();
      if (isAlike && assumption.node->bits.isOne())
        return isPermuted;
      isPermuted = true;
    } while (order.size() <= mostToPermute &&
             std::next_permutation(order.begin(), order.end()));
    return false;
  }

  /// Whether each constant that `trial` built has the value of its term.
  bool foresees(const Trial &trial) const {
    const std::vector<mlir::Operation *> ops = newConstants(trial);
    if (!buildsFromVariables())
      return true;
    return ops.size() == built.size() &&
           llvm::all_of(llvm::zip(ops, built), [](const auto &pair) {
             const auto &[op, terms] = pair;
             const std::vector<Element> found = elementsOf(op);
             const std::size_t size =
                 sizeOf(*shapeOf(op->getResult(0).getType()));
             if (terms.empty())
               return true;
             Evaluation(terms).first();
             bool agrees =
                 !found.empty() && (terms.size() == 1 || terms.size() == size);
             for (std::size_t i = 0; agrees && i < size; ++i)
               agrees = llvm::APInt::isSameValue(
                            found[i % found.size()].bits,
                            terms[i % terms.size()].node->bits) &&
                        found[0].type.width == terms[0].type.width;
             return agrees;
           });
  }

  /// The blocks of `trial`, with the variables in place of the constants.
  BlockPair generalize(const Trial &trial) const {
    BlockPair blocks = trial.blocks();
    for (auto [elements, constant] :
         llvm::zip_equal(variables, instance.constants)) {
      blocks.symbols[constant.op] = elements;
      for (mlir::Operation &op : trial.after())
        if (&op == trial.twinOf(constant.op) &&
            allAttrs(&op) == allAttrs(constant.op))
          blocks.symbols[&op] = elements;
    }
    for (const auto &[op, terms] : llvm::zip(newConstants(trial), built))
      if (!terms.empty())
        blocks.symbols[op] = terms;
    return blocks;
  }

  /// What `trial` has built, but for the constants that have terms, and for
  /// flags if `cases` tell them apart.
  std::string structureOf(const Trial &trial) const {
    const Symbols symbols = generalize(trial).symbols;
    std::string text;
    llvm::raw_string_ostream stream(text);
    llvm::DenseMap<mlir::Value, std::size_t> numbers;
    for (const mlir::Value argument : trial.after().getArguments())
      numbers.try_emplace(argument, numbers.size());
    for (mlir::Operation &op : trial.after()) {
      stream << op.getName().getAsOpaquePointer();
      for (const mlir::Value operand : op.getOperands())
        stream << ' ' << numbers[operand];
      for (const mlir::Value result : op.getResults())
        numbers.try_emplace(result, numbers.size());
      for (const mlir::NamedAttribute each : settingsOf(&op))
        if (!symbols.contains(&op) &&
            (cases.size() == 1 ||
             (each.getName() != "overflowFlags" &&
              each.getName() != "isDisjoint" && each.getName() != "nonNeg" &&
              each.getName() != "isExact")))
          stream << ' ' << each.getValue().getAsOpaquePointer();
      stream << '\n';
    }
    return text;
  }

private:
  bool buildsFromVariables() const {
    return !llvm::all_of(built, std::mem_fn(&std::vector<Term>::empty));
  }

  /// Whether it is one of the zeros that a row adds, for which no fold stands.
  bool isExtra(mlir::OpOperand &use) const {
    mlir::Operation *user = use.getOwner();
    return llvm::any_of(instance.rows, [&](const Row &row) {
      return user->getName().getStringRef() == row.op &&
             use.getOperandNumber() + row.extraOperands >=
                 user->getNumOperands();
    });
  }

  std::vector<mlir::Operation *> newConstants(const Trial &trial) const {
    std::vector<mlir::Operation *> ops;
    for (mlir::Operation &op : llvm::drop_end(trial.after()))
      if (op.getNumOperands() == 0 && trial.isNew(&op) &&
          (op.use_empty() || !isExtra(*op.use_begin())))
        ops.push_back(&op);
    return ops;
  }

  const OpenConstant *openConstantOf(mlir::Value value) const {
    const auto found =
        llvm::find_if(instance.constants, [&](const OpenConstant &each) {
          return value && each.op == value.getDefiningOp();
        });
    return found == instance.constants.end() ? nullptr : &*found;
  }

  const OpenConstant *openConstantNamed(const Syntax &node) const {
    const auto found = node.kind == Kind::Capture && node.sort != Sort::Type
                           ? instance.captures.find(node.name())
                           : instance.captures.end();
    return found == instance.captures.end() ? nullptr
                                            : openConstantOf(found->second);
  }

  /// Whether `node` reads more of an open constant than its type.
  bool readsElements(const Syntax &node) const {
    if (hasLabel(node, {"widthOf", "precisionOf", "rankOf", "countOf",
                        "sizesOf", "greatestOf", "leastOf", "b_Type"}) &&
        node.arity == 1 && isName(node[0]))
      return false;
    for (int i = 0; i < node.arity; ++i)
      if (readsElements(node[i]))
        return true;
    return openConstantNamed(node) ||
           (node.info->condition && readsElements(*node.info->condition));
  }

  /// What `encode` gives for each element. A fold on an `index` is defined only
  /// where it gives the same on a target of 32 bits. Empty if it has no term.
  std::vector<FoldTerm> encodeEach(
      llvm::function_ref<FoldEncoder::Encoded(const FoldEncoder &)> encode) {
    std::vector<FoldTerm> terms;
    std::optional<Shape> denseShape;
    bool linesUp = true, isDense = false;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      bool readsVariable = false;
      const auto elementOf = [&](mlir::Value value) -> std::optional<Term> {
        if (const OpenConstant *open = openConstantOf(value)) {
          const std::vector<Term> &elements =
              variables[open - instance.constants.data()];
          isDense |= open->lanes > 1;
          if (elements.size() > 1) {
            readsVariable = true;
            linesUp &= denseShape.value_or(*shapeOf(value.getType())) ==
                       shapeOf(value.getType());
            denseShape = shapeOf(value.getType());
          }
          return elements[lane % elements.size()];
        }
        const std::vector<Element> fixed = elementsOf(value.getDefiningOp());
        return fixed.size() == 1
                   ? std::optional(Term::constant(graph, fixed[0]))
                   : std::nullopt;
      };
      const auto elsewhere = [&] {
        if (!isDense)
          return assumption.truth(false);
        isUniform =
            isUniform && !otherElements.emplace_back(Term::variable(graph, 1));
        return otherElements.back();
      };
      FoldEncoder::Encoded wide =
          encode(FoldEncoder(graph, instance, 64, elementOf, elsewhere));
      const FoldEncoder::Encoded narrow =
          hasIndex(instance.block())
              ? encode(FoldEncoder(graph, instance, 32, elementOf, elsewhere))
              : wide;
      if (!wide || !narrow || !linesUp)
        return {};
      const Term expected =
          wide->isIndex ? wide->value.resized(32) : wide->value;
      wide->isDefined =
          wide->isDefined && narrow->isDefined &&
          (expected.type == narrow->value.type ? isSame(expected, narrow->value)
                                               : expected.truth(false));
      wide->wrapsSigned = wide->wrapsSigned || narrow->wrapsSigned;
      wide->wrapsUnsigned = wide->wrapsUnsigned || narrow->wrapsUnsigned;
      terms.push_back(*wide);
      if (!readsVariable || std::ssize(terms) == sizeOf(*denseShape))
        break;
    }
    return terms;
  }

  void assumeEach(
      llvm::function_ref<FoldEncoder::Encoded(const FoldEncoder &)> encode) {
    const std::vector<FoldTerm> tests = encodeEach(encode);
    isExact &= !tests.empty();
    for (const FoldTerm &test : tests)
      assumption = assumption && test.isDefined && test.value;
  }

  /// The parts with facts are the precondition of the program. A fact that is
  /// assumed is true of any constants.
  void assumeBesideFacts(const Syntax &condition) {
    forEachConjunct(condition, [&](const Syntax &part) {
      if (!readsElements(part) || isFact(part))
        return;
      if (hasFact(part))
        isExact = false;
      else
        assumeEach(
            [&](const FoldEncoder &encoder) { return encoder.encode(part); });
    });
  }

  /// A guard with no term is left out, which only asks more of the rule.
  void assumeGuard(const Syntax &test) {
    if (asksFacts(&test))
      return assumeBesideFacts(*test.info->condition);
    if (test.info->condition && readsElements(test))
      return assumeEach([&](const FoldEncoder &encoder) {
        return encoder.encode(*test.info->condition);
      });
    const auto isConstant = [](const Syntax &node) {
      return node.sort == Sort::Constant;
    };
    // A lambda that is given a value is taken to read its type and its op.
    const bool readsValues =
        isLambda(test) ? anyNode(test,
                                 [&](const Syntax &node) {
                                   return node.sort != Sort::Value &&
                                          openConstantNamed(node);
                                 })
                       : readsElements(test) || (test.kind == Kind::Unless &&
                                                 anyNode(test, isConstant));
    isExact &= !readsValues;
    hasLambda |= readsValues && anyNode(test, isLambda);
  }

  /// Whether one element passes `test`, if that has a term.
  static std::optional<Term> passes(const Syntax &test, Term x,
                                    const FoldEncoder &encoder,
                                    mlir::Value other) {
    const Term zero = x.like(0);
    if (hasLabel(test,
                 {"m_Positive", "m_Negative", "m_NeverZero", "m_AnyZero"}))
      return hasLabel(test, {"m_AnyZero"})    ? x == zero
             : hasLabel(test, {"m_Positive"}) ? x > zero
             : hasLabel(test, {"m_Negative"}) ? x < zero
                                              : x < zero || x > zero;
    if (hasLabel(test, {"m_AllOnes"}))
      return x.type.isInteger() ? x == x.like(-1) : x.truth(false);
    if (test.info->flags & dagmatch::detail::HasLiteral) {
      const std::optional<std::int64_t> whole = test.info->literal.toInteger();
      const Term number = x.like(test.info->literal.toDouble());
      if (x.type.isFloat())
        return isSame(x, number) &&
               x.truth(Parameter<double>::read(number.value()) ==
                       test.info->literal.toDouble());
      const Term wide = x.resized(x.type.width + 64).asSigned();
      return whole
                 ? wide == wide.like(llvm::APInt(wide.type.width, *whole, true))
                 : x.truth(false);
    }
    const FoldEncoder::Encoded of = encoder.constant(other);
    if (!of || of->value.type != x.type ||
        !hasLabel(test, {"m_SignOf", "m_ReciprocalOf"}))
      return std::nullopt;
    const Term y = of->value;
    if (hasLabel(test, {"m_SignOf"}))
      return !isNaN(y) && isSame(x, signOf(y));
    if (x.type.isInteger())
      return x == y && abs(y) == y.like(1);
    return isFinite(x) && !isZero(x) && isSame(x, y.like(1) / y) &&
           (isNormal(x) || x * y == y.like(1));
  }

  void assumeTest(const Syntax &mention, const OpenConstant &constant) {
    const bool isNegated = mention.kind == Kind::Unless;
    const Syntax &test = isNegated ? mention[0] : mention;
    // These hold of all the values that the constant is given.
    if (!isNegated && !isLambda(test) &&
        (test.isLogic() ||
         (test.sort != Sort::Constant && test.sort != Sort::Attribute &&
          test.kind != Kind::Relation) ||
         hasLabel(test,
                  {"var", "m_Const", "m_AnySplat", "m_Scalar", "m_Index"}))) {
      // A name for a C++ number asks that the constant is one.
      isExact &= !(test.flags & dagmatch::detail::Narrows) ||
                 (constant.type().isInteger() && constant.type().width < 64);
      return;
    }
    if (hasLabel(test, {"where"}))
      return;
    hasLambda |= anyNode(test, isLambda);
    // Where a test fails, it may do so on another element.
    if (isNegated && constant.lanes > 1 &&
        variables[&constant - instance.constants.data()].size() > 1) {
      isExact = false;
      return;
    }
    assumeEach([&](const FoldEncoder &encoder) -> FoldEncoder::Encoded {
      FoldEncoder::Encoded x = encoder.constant(constant.op->getResult(0));
      const std::optional<Term> holds =
          passes(test, x->value, encoder, constant.other);
      if (!holds)
        return std::nullopt;
      x->isIndex = false;
      x->value = !isNegated ? *holds : !*holds || anotherElementFails(constant);
      return x;
    });
  }

  Term anotherElementFails(const OpenConstant &constant) {
    if (constant.lanes == 1)
      return assumption.truth(false);
    isUniform =
        isUniform && !otherElements.emplace_back(Term::variable(graph, 1));
    return otherElements.back();
  }

  /// In the order in which their ops are built: those of an op's own folds come
  /// after its other operands. With `isOperand`, `node` only gives values to
  /// ops.
  void addBuilt(const Syntax &node, bool isOperand) {
    if (!isOperand) {
      isUsable &= !readsElements(node);
      hasLambda |= isLambda(node) && readsElements(node);
    } else if (node.kind == Kind::Fold) {
      addFold(node);
    } else if (node.kind == Kind::Capture) {
      isUsable &= !openConstantNamed(node) ||
                  (node.sort != Sort::Attribute &&
                   !(node.flags & dagmatch::detail::Narrows));
    } else if (hasLabel(node, {"b_Constant"})) {
      addFold(node[0]);
    } else if (isLambda(node) ||
               (node.kind == Kind::BuildPart &&
                !hasLabel(node, {"b_Operand", "b_Operands", "b_FlagsOf"}))) {
      addBuilt(node, false);
    } else {
      for (const bool isLate : {false, true})
        for (int i = 0; i < node.arity; ++i)
          if (isLate ==
              (node.kind == Kind::BuildOp && node[i].kind == Kind::Fold))
            addBuilt(node[i], !hasLabel(node, {"b_Create"}) ||
                                  node[i].sort != Sort::Constant);
    }
  }

  void addFold(const Syntax &fold) {
    std::vector<Term> &elements = built.emplace_back();
    if (!readsElements(fold))
      return;
    const std::vector<FoldTerm> terms = encodeEach(
        [&](const FoldEncoder &encoder) { return encoder.encode(fold); });
    isUsable &= !terms.empty();
    for (const FoldTerm &term : terms) {
      assumption = assumption && term.isDefined;
      wraps.emplace_back(term.wrapsSigned, term.wrapsUnsigned);
      elements.push_back(term.value);
    }
  }

  /// Another element that overflows only takes flags away, which is safe.
  void divideByOverflow(const Reads &reads) {
    Term asSigned = assumption.truth(false), asUnsigned = asSigned;
    for (const auto &[one, other] : wraps) {
      asSigned = asSigned || one;
      asUnsigned = asUnsigned || other;
    }
    cases = {assumption};
    if (!reads.dropsWrappedFlags ||
        (asSigned.isConstant() && asUnsigned.isConstant()))
      return;
    cases.clear();
    for (const Term one : {!asSigned, asSigned})
      for (const Term other : {!asUnsigned, asUnsigned})
        cases.push_back(assumption && one && other);
  }

  Graph &graph;
  const Instance &instance;
  /// For each open constant, one for each element or one for all.
  std::vector<std::vector<Term>> variables;
  std::size_t lanes = 1;
  /// Each stands for something that holds of an element which has no variable.
  std::vector<Term> otherElements;
  /// The elements of each constant that the rule builds; none if that is fixed.
  std::vector<std::vector<Term>> built;
  std::vector<std::pair<Term, Term>> wraps;
};

} // namespace dagmatch::check::detail
