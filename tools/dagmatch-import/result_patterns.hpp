// The result and supplemental patterns of a DRR pattern, as one replacement.
#pragma once

#include "constants.hpp"
#include "scope.hpp"

#include <llvm/Support/SaveAndRestore.h>

#include <set>

namespace dagmatch::drr {

class ResultPatterns {
public:
  ResultPatterns(Scope &scope, const Term &root, llvm::ArrayRef<Term> results,
                 llvm::ArrayRef<Term> supplements)
      : scope(scope), root(root), results(results), supplements(supplements) {
    for (const Term &pattern : llvm::concat<const Term>(results, supplements))
      pattern.walk([&](const Term &term) {
        if (!term.isDag() && !term.name.empty())
          uses[term.name].push_back(&term);
      });
  }

  /// `usual` gives the location of a new op that is told none. It `isImplied`
  /// if a rule gives the same by itself.
  Code write(llvm::function_ref<Code()> usual, bool isImplied) {
    usualLocation = usual;
    const std::vector<int> firsts = firstResultsReplaced();
    // Those that are evaluated at the end need no names.
    std::size_t tail = results.size();
    while (supplements.empty() && tail > 0 && firsts[tail - 1] >= 0 &&
           !isUsed(results[tail - 1]) && valuesGivenBy(results[tail - 1]) > 0 &&
           (tail == results.size() || !namesAPart(results[tail])))
      --tail;
    std::vector<Code> values;
    for (auto [i, result, first] : llvm::enumerate(results, firsts)) {
      const Place place = {first,
                           i == tail && first == 0 && i + 1 == results.size()};
      if (first < 0)
        addStep(result);
      else
        values.push_back(i < tail ? stepFor(result, place)
                                  : expression(result, place));
    }
    for (const Term &supplement : supplements)
      addStep(supplement);

    Code whole = values.size() == 1 ? values[0] : call("b_Values", values);
    for (const Step &step : llvm::reverse(steps))
      whole = step.before(whole);
    return locatesOps && !isImplied ? call("b_At", {usual(), whole}) : whole;
  }

  /// Whether it may build an op.
  bool builds = false;

private:
  /// Which of the root's results a term replaces, if any.
  struct Place {
    int first;
    bool isWhole;
  };
  static constexpr Place nested = {-1, false};

  struct Step {
    std::optional<Code> name;
    Code code;

    Code before(const Code &rest) const {
      Code whole = name ? call("b_Let", {*name, code}) : call("b_Do", {code});
      llvm::append_range(whole.arguments,
                         rest.is("b_Do") ? rest.arguments : std::vector{rest});
      return whole;
    }
  };

  static int valuesGivenBy(const Term &term) {
    if (term.isNative())
      return static_cast<int>(term.def->getValueAsInt("numReturns"));
    return term.op && term.index < 0 ? term.op->getNumResults() : 1;
  }

  /// The last values replace the root. -1 for a pattern that gives none of
  /// them.
  std::vector<int> firstResultsReplaced() const {
    std::vector<int> firsts(results.size(), -1);
    int left = root.op->getNumResults();
    for (std::size_t i = results.size(); i-- > 0 && left > 0;)
      firsts[i] = left -= valuesGivenBy(results[i]);
    if (left != 0)
      scope.fail(left > 0 ? "the result patterns give too few values"
                          : "one op gives both auxiliary and replacing values");
    return firsts;
  }

  bool isUsed(const Term &term) const {
    return term.isDag() && uses.contains(term.name);
  }

  /// Then the ops before that part must be steps too, to be built before it.
  bool namesAPart(const Term &pattern) const {
    bool found = false;
    pattern.walk(
        [&](const Term &term) { found |= &term != &pattern && isUsed(term); });
    return found;
  }

  void addStep(const Term &pattern) {
    if (isUsed(pattern)) {
      stepFor(pattern, nested);
    } else if (pattern.op || pattern.isNative()) {
      const Code code = made(pattern, nested);
      steps.push_back({std::nullopt, code});
    }
  }

  /// Evaluates `term` now, and returns what stands for it later.
  Code stepFor(const Term &term, Place place) {
    if (!term.op && !term.isNative())
      return expression(term, place);
    const std::string type = term.op ? "" : typeGivenBy(term, place);
    const Code code = made(term, place);
    scope.bind(term);
    if (valuesGivenBy(term) == 0 && !term.op) {
      steps.push_back({std::nullopt, code});
      return call("b_Values", {});
    }
    if (type == "auto") {
      // Only values can be named. Other data is computed at each use.
      scope.computed[&term] = {code, type, term.name.str()};
      return code;
    }
    const bool isRange = !term.op && type != "mlir::Value";
    const std::string held = isRange ? "mlir::ValueRange" : "mlir::Value";
    const Code name = term.op && !hasOneResult(*term.op)
                          ? scope.opCapture(term)
                          : scope.capture(term, held);
    steps.push_back({name, code});
    if (!term.op)
      scope.computed[&term] = {name, held, name.head};
    return scope.valuesOf(term, term.index);
  }

  Code expression(const Term &term, Place place) {
    if (term.is("replaceWithValue")) {
      if (term.arguments.size() != 1)
        scope.fail("'replaceWithValue' takes one argument");
      return expression(term.arguments[0], place);
    }
    if (term.is("variadic"))
      return call("b_Values", expressions(term.arguments));
    if (!term.isDag())
      return leaf(term);
    const bool givesValues = term.op || typeGivenBy(term, place) != "auto";
    if (isUsed(term) || (hoists && givesValues && term.slot != Slot::Top))
      return stepFor(term, place);
    const Code code = made(term, place);
    return term.index < 0
               ? code
               : call("b_Result<" + llvm::Twine(term.index) + ">", {code});
  }

  std::vector<Code> expressions(llvm::ArrayRef<Term> terms) {
    std::vector<Code> all;
    for (const Term &term : terms)
      all.push_back(expression(term, nested));
    return all;
  }

  /// An op, or a call of native code.
  Code made(const Term &term, Place place) {
    if (term.slot == Slot::Top)
      hoists = namesAPart(term);
    const llvm::StringRef text =
        term.op ? "" : term.def->getValueAsString("expression");
    const bool needsLocation =
        term.op || text.contains("$_loc") || mentions(text, "odsLoc");
    const bool isLocated = !term.location.empty();
    // A directive holds for its own op, and not for those under it.
    const bool goesBack = isUnderDirective && needsLocation;
    const llvm::SaveAndRestore outer(
        isUnderDirective, isLocated || (isUnderDirective && !goesBack));
    const Code code = term.op ? op(term, place) : native(term, place);
    builds |= term.op || code.head == "b_Call";
    locatesOps |= needsLocation && !isLocated && !goesBack;
    return isLocated  ? call("b_At", {locationOf(term), code})
           : goesBack ? call("b_At", {usualLocation(), code})
                      : code;
  }

  Code locationOf(const Term &term) {
    std::vector<Code> sources;
    for (const Term &source : term.location)
      sources.push_back(
          source.text() ? word(quoted(source.text()->getValue()))
                        : scope.snippets.expression(pass(source), source.name));
    return sources.size() == 1 ? sources[0] : call("b_Fused", sources);
  }

  Passed pass(const Term &term) {
    if (!term.isDag() && !term.def)
      return scope.pass(binderOf(term), term.index);
    const std::string name = term.name.empty() ? "given" : term.name.str();
    if (term.op && !isUsed(term) && !hoists) {
      // A snippet gets the op itself.
      const Code code = made(term, nested), op = scope.opCapture(term);
      return {call("b_Let", {op, code, op}), classOf(*term.op), name};
    }
    const Code code = expression(term, nested);
    if (term.op && hasOneResult(*term.op))
      return {code, "mlir::Value", name,
              "@.getDefiningOp<" + classOf(*term.op) + ">()"};
    return {code, term.op ? classOf(*term.op) : "auto", name};
  }

  const Term &binderOf(const Term &use) const {
    if (use.text() || use.name.empty())
      scope.fail("'" + use.init->getAsString() +
                 "' is no argument of a result");
    return scope.binderOf(use.name);
  }

  /// The C++ type that DRR converts the result of native code to. It is `auto`
  /// for what may be no value.
  std::string typeGivenBy(const Term &native, Place place) const {
    const llvm::StringRef text = native.def->getValueAsString("expression");
    const std::int64_t count = native.def->getValueAsInt("numReturns");
    std::set<Slot> slots = {native.slot};
    if (native.isDag())
      for (const Term *use : uses.lookup(native.name))
        slots.insert(use->slot == Slot::Type || use->slot == Slot::Top
                         ? Slot::Value
                         : use->slot);
    const bool isVariadic = place.first >= 0 && count == 1 &&
                            root.op->getResult(place.first).isVariableLength();
    if (count == 0)
      return "void";
    if (count > 1 || slots.contains(Slot::Values) || isVariadic ||
        (place.first >= 0 && text.trim().starts_with("{")))
      return "llvm::SmallVector<mlir::Value>";
    if (place.first >= 0 || slots.contains(Slot::Value) ||
        slots.contains(Slot::OptionalValue))
      return "mlir::Value";
    const bool isData = slots.contains(Slot::Attribute) ||
                        slots.contains(Slot::Property) ||
                        slots.contains(Slot::Type);
    return !isData && isUsed(native) &&
                   (text.contains("_loc") || text.contains("create"))
               ? "mlir::Value"
               : "auto";
  }

  Code native(const Term &term, Place place) {
    Snippet snippet{"", term.def->getValueAsString("expression").str()};
    snippet.name = scope.snippets.nameFor(*term.def, snippet.text);
    for (const Term &argument : term.arguments)
      snippet.positional.push_back(pass(argument));
    if (!term.isDag() && !term.name.empty())
      snippet.self = scope.pass(scope.binderOf(term.name), term.index);
    std::string type = typeGivenBy(term, place);
    if (type.starts_with("llvm::SmallVector") &&
        !llvm::StringRef(snippet.text).trim().starts_with("{"))
      snippet.text =
          term.slot == Slot::Values
              ? "llvm::to_vector_of<mlir::Value>(" + snippet.text + ")"
              : type + "{" + snippet.text + "}";
    // What an auxiliary pattern gives is dropped.
    if (type == "auto" && term.slot == Slot::Top && !isUsed(term)) {
      snippet.text = "static_cast<void>(" + snippet.text + ")";
      type = "void";
    }
    return scope.snippets.expression(snippet, type);
  }

  Code leaf(const Term &term) {
    if (term.isNative())
      return native(term, nested);
    if (term.isA("ConstantProp"))
      return scope.snippets.expression(
          {"get " + term.declaredName().str(),
           replaced(term.def->getValueAsString("value"), "$", "$$")},
          withoutRootScopes(
              term.leaf().getAsConstantProp().getInterfaceType()));
    if (term.isA("ConstantAttr") || term.isA("EnumCase"))
      return constant(term);
    const Term &binder = binderOf(term);
    if (term.slot >= Slot::Attribute && term.slot != Slot::Type)
      return scope.snippets.expression(scope.pass(binder, term.index),
                                       term.name);
    return scope.valuesOf(binder, term.index);
  }

  Code constant(const Term &term) {
    const std::optional<Snippet> snippet = builderOf(term);
    if (term.slot < Slot::Attribute)
      scope.fail("an attribute stands for a value; build a constant op of it");
    if (!snippet)
      scope.fail("'" + term.init->getAsString() + "' has no constBuilderCall");
    return scope.snippets.expression(*snippet, "auto");
  }

  /// Whether its class works out its result types from ODS's own constraints.
  static bool infersTypes(const tblgen::Operator &op) {
    return op.getNumResults() == 0 || op.allResultTypesKnown();
  }

  /// Whether DRR calls a builder that takes each argument by itself, and that
  /// may do more than `b_Op` does.
  static bool needsOwnBuilder(const Term &term, Place place) {
    const tblgen::Operator &op = *term.op;
    if (term.hasReturnType || (place.first >= 0 && term.index < 0) ||
        op.getTrait("::mlir::OpTrait::FirstAttrDerivedResultType"))
      return false;
    const auto takesAsMany = [&](const tblgen::Builder &builder) {
      return std::ssize(builder.getParameters()) == op.getNumArgs();
    };
    // Such a builder also takes an attribute as its C++ value.
    const auto isComputedData = [](const Term &argument) {
      return argument.slot == Slot::Attribute && argument.isNative();
    };
    return !infersTypes(op) ||
           (!op.getTrait("::mlir::OpTrait::SameOperandsAndResultType") &&
            (llvm::any_of(op.getBuilders(), takesAsMany) ||
             llvm::any_of(term.arguments, isComputedData)));
  }

  Code op(const Term &term, Place place) {
    if (term.op->getNumRegions() > 0 || term.op->getNumSuccessors() > 0)
      scope.fail("'" + term.op->getOperationName() +
                 "' has regions or successors, which DRR leaves empty; write "
                 "this rule by hand, with b_Move or b_Region");
    const std::string type = scope.declarations.shortName(classOf(*term.op));
    const bool isCreated = needsOwnBuilder(term, place);
    Code code = call((isCreated ? "b_Create<" : "b_Op<") + type + ">", {});
    for (const Term &argument : term.arguments) {
      if (argument.startsEither)
        scope.fail("'either' is for a source pattern");
      if (argument.isDag() && !argument.isNative() &&
          argument.slot >= Slot::Attribute)
        scope.fail("only native code can compute an attribute or a property");
      code.arguments.push_back(isCreated ? forBuilder(argument)
                                         : part(argument, type));
    }
    code.commutes = commutes(*term.op) && term.op->getNumOperands() == 2 &&
                    term.arguments[1].operand == 1;
    if (const std::vector<Code> types = resultTypes(term, place);
        !isCreated && !types.empty())
      code.arguments.push_back(call("b_Type", types));
    return code;
  }

  Code forBuilder(const Term &argument) {
    return argument.slot == Slot::OptionalValue && !argument.def
               ? scope.snippets.expression(pass(argument), argument.name)
               : expression(argument, nested);
  }

  Code part(const Term &argument, const std::string &type) {
    if (argument.slot == Slot::OptionalValue && argument.isNative())
      return scope.snippets.expression(
          {"if present",
           "$0 ? std::optional($0) : std::nullopt",
           {{expression(argument, nested), "mlir::Value", "value"}}},
          "auto");
    if (argument.slot < Slot::Attribute)
      return expression(argument, nested);
    const llvm::StringRef name = argument.declaredName();
    if (argument.slot == Slot::Property)
      return call("b_Property<&" + type + "::Properties::" +
                      argument.owner->op->getSetterName(name) + ">",
                  {expression(argument, nested)});
    return call("b_Attr<" + quoted(name) + ">", {attribute(argument)});
  }

  Code attribute(const Term &argument) {
    if (const auto literal = literalOf(argument, scope.declarations);
        literal && literal->isDeclared)
      return word(literal->text);
    // An absent one is left out here too.
    if (!argument.def)
      if (const Term &binder = binderOf(argument);
          mayBeAbsent(binder) && defaultOf(binder).empty())
        return scope.pass(binder).argument;
    return expression(argument, nested);
  }

  /// Empty if the op gets the right ones by itself.
  std::vector<Code> resultTypes(const Term &term, Place place) {
    std::vector<Code> types;
    for (const Term &type : term.returnTypes)
      types.push_back(
          type.text()
              ? scope.snippets.expression(
                    {"get type", type.text()->getValue().str()}, "mlir::Type")
              : expression(type, nested));
    const tblgen::Operator &op = *term.op;
    if (term.hasReturnType || infersTypes(op))
      return types;
    if (place.first < 0 || term.index >= 0)
      return op.getTrait("::mlir::OpTrait::FirstAttrDerivedResultType")
                 ? std::vector{typeOfFirstAttribute(term)}
                 : types;
    if (place.isWhole && !op.getTrait("::mlir::InferTypeOpInterface::Trait"))
      return types;
    if (op.getNumResults() == root.op->getNumResults())
      return {word("rootOp")};
    for (int i = 0; i < op.getNumResults(); ++i)
      types.push_back(scope.valuesOf(root, place.first + i));
    return types;
  }

  Code typeOfFirstAttribute(const Term &term) {
    const auto first = llvm::find_if(term.arguments, [](const Term &each) {
      return each.slot == Slot::Attribute;
    });
    const bool holdsType = first->declaredAttribute()->attr.isTypeAttr();
    return scope.snippets.expression(
        {"type of attribute",
         holdsType ? "llvm::cast<mlir::TypeAttr>($0).getValue()"
                   : "llvm::cast<mlir::TypedAttr>($0).getType()",
         {{expression(*first, nested), "mlir::Attribute", "attribute"}}},
        "mlir::Type");
  }

  Scope &scope;
  const Term &root;
  llvm::ArrayRef<Term> results, supplements;
  llvm::function_ref<Code()> usualLocation;
  llvm::StringMap<std::vector<const Term *>> uses;
  std::vector<Step> steps;
  /// Each op of the present pattern is a step.
  bool hoists = false;
  bool locatesOps = false;
  /// The `b_At` around the present term is that of a `location`.
  bool isUnderDirective = false;
};

} // namespace dagmatch::drr
