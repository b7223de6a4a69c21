// The source pattern and the constraints of a DRR pattern, as a pattern of
// ours.
#pragma once

#include "constants.hpp"
#include "scope.hpp"

namespace dagmatch::drr {

/// Both patterns on one subject, in the way that reads best.
inline Code both(Code first, const Code &second) {
  if (first.is("_") || second.is("_"))
    return first.is("_") ? second : first;
  if (second.head == "_") {
    llvm::append_range(first.methods, second.methods);
    return first;
  }
  if (first.head == "_")
    return both(second, first);
  return second.isCapture && second.methods.empty()
             ? first.then("as", {second})
             : combined("m_AllOf", {first, second});
}

class SourcePattern {
public:
  /// Reads what the tests need. The pattern itself is written last.
  SourcePattern(Scope &scope, const Term &root, const tblgen::Pattern &pattern)
      : scope(scope), root(root) {
    root.walk([&](const Term &term) {
      check(term);
      scope.bind(term);
    });
    testedLate = scope.tied;
    root.walk([&](const Term &term) { addGuardOn(term); });
    for (const tblgen::AppliedConstraint &applied : pattern.getConstraints())
      add(applied);
  }

  /// `keepsOrder` is asked of each op that commutes.
  Code write(llvm::function_ref<bool(const Term &)> keepsOrder) {
    this->keepsOrder = keepsOrder;
    return value(root, Detail::Whole);
  }

  /// The arguments of each `.where`, in DRR's order.
  std::vector<std::vector<Code>> guards;

private:
  /// DRR settles an `either` on the shapes alone, before any tie or constraint.
  enum class Detail : std::uint8_t { Shape, Whole };

  void check(const Term &term) const {
    if (term.slot == Slot::Top && !term.op)
      scope.fail("the root of a source pattern must be an op");
    if (term.text() || term.is("replaceWithValue") || term.hasReturnType ||
        !term.location.empty())
      scope.fail("'" + term.init->getAsString() + "' is no source pattern");
    if (term.isDag() && term.slot != Slot::Top &&
        term.slot != (term.is("variadic") ? Slot::Values : Slot::Value))
      scope.fail("'" + term.init->getAsString() +
                 "' cannot match this kind of argument");
    if (term.startsEither &&
        (term.slot != Slot::Value || (&term + 1)->slot != Slot::Value))
      scope.fail("'either' takes two single operands");
    if (term.isDag() || llvm::isa<llvm::UnsetInit>(term.init))
      return;
    const Slot held = heldBy(term);
    // mlir-tblgen 22 crashes on that.
    if (held == Slot::Property && term.slot == Slot::Argument)
      scope.fail("native code cannot bind a property");
    if (!term.isA(held == Slot::Attribute  ? "AttrConstraint"
                  : held == Slot::Property ? "PropConstraint"
                                           : "TypeConstraint"))
      scope.fail("'" + term.init->getAsString() +
                 "' is no constraint on this kind of argument");
  }

  /// Whether the op's own verifier does not ensure the constraint of `leaf`.
  static bool asksMore(const Term &leaf) {
    if (leaf.isDag() || !leaf.def)
      return false;
    if (const tblgen::NamedAttribute *declared = leaf.declaredAttribute())
      return leaf.def != &declared->attr.getDef();
    return !leaf.owner->op || leaf.slot == Slot::Property ||
           leaf.def !=
               &leaf.owner->op->getOperand(leaf.operand).constraint.getDef();
  }

  /// Whether its constraint is asked of what stands for an absent attribute.
  static bool judgesAbsence(const Term &leaf) {
    if (!leaf.def || !mayBeAbsent(leaf))
      return false;
    const std::string text = leaf.leaf().getConditionTemplate();
    return !defaultOf(leaf).empty() || text.find("!$_self") != text.npos ||
           text.find("$_self") == text.npos;
  }

  void addGuardOn(const Term &leaf) {
    if (leaf.isDag())
      return;
    if (heldBy(leaf) == Slot::Property ? !leaf.def : !judgesAbsence(leaf))
      return;
    const std::string text = leaf.leaf().getConditionTemplate();
    if (withoutParentheses(text) != "true")
      guards.push_back(
          scope.snippets.guard({scope.snippets.nameFor(*leaf.def, text),
                                text,
                                {},
                                scope.pass(leaf)}));
  }

  void add(const tblgen::AppliedConstraint &applied) {
    const llvm::Record &def = applied.constraint.getDef();
    const bool isOfType = def.isSubClassOf("TypeConstraint");
    if (def.isSubClassOf("AttrConstraint") ||
        (isOfType && applied.entities.size() != 1))
      scope.fail("a constraint on several entities must be a plain Constraint, "
                 "and one on a type takes one value");
    const llvm::StringRef self = isOfType ? applied.entities[0] : applied.self;
    for (const llvm::StringRef symbol : applied.entities)
      testedLate.insert(tblgen::SymbolInfoMap::getValuePackName(symbol));
    int index = -1;
    const llvm::StringRef name =
        tblgen::SymbolInfoMap::getValuePackName(self, &index);
    if (!name.empty())
      testedLate.insert(name);

    if ((isOfType || def.getName() == "HasNoUseOf") &&
        isOneValue(scope.binderOf(name), index)) {
      Code &tests =
          lateTests.try_emplace({name.str(), std::max(index, 0)}, word("_"))
              .first->second;
      tests = both(tests, isOfType ? ofType(def) : word("m_Uses<0>"));
      return;
    }
    Snippet snippet{"", applied.constraint.getConditionTemplate()};
    snippet.name = scope.snippets.nameFor(def, snippet.text);
    if (!self.empty())
      snippet.self = scope.pass(self);
    if (isOfType)
      snippet.self->access += ".getType()";
    else
      for (const llvm::StringRef symbol : applied.entities)
        snippet.positional.push_back(scope.pass(symbol));
    guards.push_back(scope.snippets.guard(snippet));
  }

  static bool isOneValue(const Term &term, int index) {
    if (!term.op)
      return heldBy(term) == Slot::Value;
    return term.op->getNumVariableLengthResults() == 0 &&
           (index < 0 ? hasOneResult(*term.op)
                      : index < term.op->getNumResults());
  }

  Code lateTestOf(const Term &term, int result, Detail detail) const {
    const auto found = lateTests.find({term.name.str(), result});
    return found == lateTests.end() || detail == Detail::Shape ||
                   &scope.binderOf(term.name) != &term
               ? word("_")
               : found->second;
  }

  Code ofType(const llvm::Record &constraint) {
    const Code type = scope.constraints.patternFor(constraint, true);
    return type.is("_") ? type : word("_").then("ofType", {type});
  }

  Code named(const Code &pattern, const std::optional<Code> &capture,
             Detail detail) const {
    return capture && detail == Detail::Whole ? both(pattern, *capture)
                                              : pattern;
  }

  Code value(const Term &term, Detail detail) {
    Code pattern = word("_");
    if (term.op) {
      pattern = named(op(term, detail), scope.opCaptureIfRead(term), detail);
      if (!hasOneResult(*term.op) && term.slot != Slot::Top)
        pattern = call(term.index < 0
                           ? "m_AnyResult"
                           : "m_Result<" + std::to_string(term.index) + ">",
                       {pattern});
    } else if (term.isDag()) {
      pattern = nativeMatch(term, detail);
    } else if (asksMore(term)) {
      pattern = ofType(*term.def);
    }
    pattern = named(pattern, scope.captureIfRead(term), detail);
    return term.op && !hasOneResult(*term.op)
               ? pattern
               : both(pattern, lateTestOf(term, 0, detail));
  }

  Code operand(const Term &term, Detail detail) {
    if (term.slot == Slot::Value)
      return value(term, detail);
    if (asksMore(term))
      scope.fail("an operand of variable length can have no constraint");
    const Code name = named(word("_"), scope.captureIfRead(term), detail);
    if (term.is("variadic")) {
      std::vector<Code> values;
      for (const Term &each : term.arguments)
        values.push_back(value(each, detail));
      return both(call("m_Values", values), name);
    }
    return name.is("_")                ? word("m_Rest")
           : term.slot == Slot::Values ? name
                                       : call("m_Optional", {name});
  }

  /// The patterns that one attribute must match.
  std::vector<Code> attribute(const Term &leaf, Detail detail) {
    std::vector<Code> tests;
    if (const std::optional<Literal> literal =
            judgesAbsence(leaf) ? std::nullopt
                                : literalOf(leaf, scope.declarations);
        literal && (literal->isDeclared || !literal->type.empty())) {
      const std::string number = literal->text == "true"    ? "1"
                                 : literal->text == "false" ? "0"
                                                            : literal->text;
      tests.push_back(literal->type.empty()
                          ? call("m_Enum<" + literal->text + ">", {})
                          : word("m_Splat<" + number + ">"));
      if (!literal->isDeclared)
        tests.push_back(call("m_AttrType",
                             {word("m_Type<" + quoted(literal->type) + ">")}));
    } else if (leaf.def && !judgesAbsence(leaf) &&
               (asksMore(leaf) || mayBeAbsent(leaf))) {
      tests = conjunctsOf(scope.constraints.patternFor(*leaf.def, false));
    }
    if (const std::optional<Code> capture = scope.captureIfRead(leaf);
        capture && detail == Detail::Whole)
      tests.push_back(*capture);
    return tests;
  }

  std::vector<Code> clausesOf(const Term &term, Detail detail) {
    std::vector<Code> clauses;
    for (const Term &leaf : term.arguments) {
      if (leaf.slot != Slot::Attribute)
        continue;
      const std::vector<Code> tests = attribute(leaf, detail);
      const bool isOptional =
          mayBeAbsent(leaf) && (!leaf.def || judgesAbsence(leaf));
      if (!tests.empty())
        clauses.push_back(call((isOptional ? "m_OptionalAttr<" : "m_Attr<") +
                                   quoted(leaf.declaredName()) + ">",
                               tests));
    }
    std::vector<Code> results;
    for (int i = 0; !hasOneResult(*term.op) && i < term.op->getNumResults();
         ++i)
      results.push_back(lateTestOf(term, i, detail));
    if (!llvm::all_of(results, [](const Code &each) { return each.is("_"); }))
      clauses.push_back(call("m_Results", results));
    return clauses;
  }

  Code op(const Term &term, Detail detail) {
    std::vector<Code> operands;
    std::vector<const Term *> eithers;
    for (const Term &each : term.arguments) {
      if (each.slot < Slot::Attribute)
        operands.push_back(operand(each, detail));
      if (each.startsEither)
        eithers.push_back(&each);
    }
    std::vector<Code> clauses = clausesOf(term, detail);
    const bool isFixed = term.op->getNumVariableLengthOperands() == 0;
    if (eithers.size() == 1 && isFixed && !isSettled(*eithers[0], detail)) {
      const auto pair = operands.begin() + eithers[0]->operand;
      if (operands.size() == 2)
        return opWith(term, operands, clauses, /*isInOrder=*/false);
      *pair = call("m_Either", {pair[0], pair[1]});
      operands.erase(pair + 1);
      eithers.clear();
    }
    const bool isInOrder = !commutes(*term.op) || keepsOrder(term);
    std::vector<Code> alternatives;
    for (std::size_t swaps = 0; swaps < 1U << eithers.size(); ++swaps) {
      std::vector<Code> order = operands, unless;
      for (auto [i, first] : llvm::enumerate(eithers))
        if (swaps >> i & 1) {
          std::swap(order[first->operand], order[first->operand + 1]);
          if (isSettled(*first, detail))
            unless.push_back(call("m_Unless", {asWritten(*first)}));
        }
      unless.insert(unless.begin(), opWith(term, order, clauses, isInOrder));
      alternatives.push_back(combined("m_AllOf", unless));
    }
    return combined("m_AnyOf", alternatives);
  }

  /// Whether DRR could take the written order of an `either`, and then fail
  /// where the other would match.
  bool isSettled(const Term &first, Detail detail) const {
    bool isTested = false;
    for (const Term *each : {&first, &first + 1})
      each->walk([&](const Term &part) {
        isTested |= testedLate.contains(part.name);
      });
    const Term &second = *(&first + 1);
    const bool areApart = first.op && second.op && first.op != second.op;
    return isTested && !areApart && detail == Detail::Whole &&
           keepsOrder(*first.owner);
  }

  /// The op of an `either`, with the shapes of its two operands as written.
  Code asWritten(const Term &first) {
    std::vector<Code> operands;
    for (const Term &each : first.owner->arguments)
      if (&each == &first || &each == &first + 1)
        operands.push_back(value(each, Detail::Shape));
      else if (each.slot < Slot::Attribute)
        operands.push_back(word(each.slot == Slot::Value ? "_" : "m_Rest"));
    return opWith(*first.owner, operands, {}, /*isInOrder=*/true);
  }

  Code opWith(const Term &term, std::vector<Code> operands,
              llvm::ArrayRef<Code> clauses, bool isInOrder) {
    const tblgen::Operator &op = *term.op;
    std::vector<Code> steps;
    if (op.getNumVariableLengthOperands() > 1 &&
        !op.getTrait("::mlir::OpTrait::AttrSizedOperandSegments"))
      steps = groupsOf(term, std::exchange(operands, {}));
    const bool orderMatters = !llvm::all_equal(operands) &&
                              std::ssize(operands) == op.getNumOperands();
    Code pattern = call(
        "m_Op<" + scope.declarations.shortName(classOf(op)) + ">", operands);
    llvm::append_range(pattern.arguments, clauses);
    if (orderMatters && isInOrder == commutes(op))
      pattern.arguments.push_back(
          word(isInOrder ? "m_InOrder" : "m_Commutative"));
    pattern.commutes = !isInOrder && operands.size() == 2;
    steps.insert(steps.begin(), pattern);
    return combined("m_AllOf", steps);
  }

  /// Only its class knows where the groups of such an op begin.
  std::vector<Code> groupsOf(const Term &term, llvm::ArrayRef<Code> operands) {
    std::vector<Code> steps;
    for (auto [i, pattern] : llvm::enumerate(operands)) {
      if (pattern.is("_") || pattern.is("m_Rest"))
        continue;
      const tblgen::NamedTypeConstraint &group = term.op->getOperand(i);
      const Snippet getter = {"get " + group.name.str(),
                              "llvm::cast<" + classOf(*term.op) +
                                  ">($_self).getODSOperands(" +
                                  std::to_string(i) + ")",
                              {},
                              Passed{word("_"), "mlir::Operation *", "op"}};
      const auto end = [](llvm::StringRef text) {
        return statementOf("return ", text);
      };
      steps.push_back(call(
          "m_Via<" + quoted(group.name) + ">",
          {scope.snippets.ofSelf(getter, "mlir::ValueRange", end),
           group.isVariableLength() ? pattern : call("m_Values", {pattern})}));
    }
    return steps;
  }

  Code nativeMatch(const Term &term, Detail detail) {
    const bool isConstant = term.is("ConstantLikeMatcher") &&
                            term.arguments.size() == 1 &&
                            heldBy(term.arguments[0]) == Slot::Attribute;
    if (isConstant)
      return call("m_ConstantAttr", attribute(term.arguments[0], detail));
    const std::string label = quoted(snippetOf(term).name);
    std::vector<Code> steps;
    for (const Term &output : term.arguments) {
      std::vector<Code> step = heldBy(output) == Slot::Attribute
                                   ? attribute(output, detail)
                                   : conjunctsOf(value(output, detail));
      if (step.empty())
        continue;
      step.insert(step.begin(), outputOf(term, &output));
      steps.push_back(call("m_Via<" + label + ">", step));
    }
    if (steps.empty())
      steps.push_back(call("m_If<" + label + ">", {outputOf(term, nullptr)}));
    return call("m_AnyResult", {combined("m_AllOf", steps)});
  }

  Snippet snippetOf(const Term &native) const {
    const std::string text = native.def->getValueAsString("expression").str();
    return {scope.snippets.nameFor(*native.def, text),
            text,
            {},
            Passed{word("_"), "mlir::Operation *", "op"}};
  }

  /// A function that runs `native`, and gives `wanted` or else its success.
  Code outputOf(const Term &native, const Term *wanted) {
    Snippet snippet = snippetOf(native);
    Names locals;
    for (const llvm::StringRef used : wordsIn(snippet.text + " op rewriter"))
      locals.reserve(used);
    std::string declared, result = "bool", given;
    for (const Term &output : native.arguments) {
      const std::string type =
          heldBy(output) == Slot::Value ? "mlir::Value" : "mlir::Attribute";
      const std::string name = locals.fresh("found");
      declared += "  " + type + " " + name + ";\n";
      snippet.locals.push_back(name);
      if (&output == wanted)
        std::tie(result, given) = std::pair(type, name);
    }
    return scope.snippets.ofSelf(snippet, result, [&](llvm::StringRef text) {
      if (!wanted)
        return declared +
               statementOf("return ", "mlir::succeeded(" + text.str() + ")");
      return declared + "  if (mlir::failed(" + text.str() +
             "))\n    return {};\n  return " + given + ";\n";
    });
  }

  Scope &scope;
  const Term &root;
  llvm::function_ref<bool(const Term &)> keepsOrder;
  /// The names in a tie or a constraint.
  llvm::StringSet<> testedLate;
  /// What constraints ask of one result of a name.
  std::map<std::pair<std::string, int>, Code> lateTests;
};

} // namespace dagmatch::drr
