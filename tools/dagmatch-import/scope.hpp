// The names of one pattern, and the captures that stand for them. A term gets a
// capture when something first reads it, so what nothing reads stays `_`.
#pragma once

#include "constraints.hpp"

#include <llvm/ADT/StringMap.h>

namespace dagmatch::drr {

inline std::string classOf(const tblgen::Operator &op) {
  return withoutRootScopes(op.getQualCppClassName());
}

/// Whether a valid op can lack the attribute that `term` stands for. One with a
/// default has it from the start, unless it is optional too.
inline bool mayBeAbsent(const Term &term) {
  const tblgen::NamedAttribute *declared = term.declaredAttribute();
  return declared && declared->attr.isOptional();
}

/// What DRR binds if the attribute is absent. Empty for null.
inline std::string defaultOf(const Term &term) {
  const tblgen::Attribute &attribute = term.declaredAttribute()->attr;
  if (!attribute.hasDefaultValue() ||
      attribute.getStorageType() == "::mlir::UnitAttr")
    return "";
  tblgen::FmtContext context;
  return tblgen::tgfmt(attribute.getConstBuilderTemplate(),
                       &context.withBuilder("rewriter"),
                       attribute.getDefaultValue());
}

/// What the name of a source term stands for.
inline Slot heldBy(const Term &term) {
  if (term.slot != Slot::Argument)
    return term.slot;
  return term.leaf().isPropMatcher() ? Slot::Property
         : term.leaf().isAttrMatcher() || term.leaf().isConstantAttr()
             ? Slot::Attribute
             : Slot::Value;
}

class Scope {
public:
  Scope(Declarations &declarations, const llvm::Record &pattern)
      : declarations(declarations), snippets(declarations, pattern),
        constraints(declarations, snippets), pattern(pattern) {}

  [[noreturn]] void fail(const llvm::Twine &message) const {
    llvm::PrintFatalError(pattern.getLoc(), message);
  }

  /// The first term of a name stands for all.
  void bind(const Term &term) {
    if (!term.name.empty() && !binders.try_emplace(term.name, &term).second)
      tied.insert(term.name);
    reserve(term.name);
  }

  /// Keeps the names that are made up from being this one.
  void reserve(llvm::StringRef name) { localNames.reserve(name); }

  const Term &binderOf(llvm::StringRef name) const {
    const Term *binder = binders.lookup(name);
    if (!binder)
      fail("nothing binds $" + name + " before it is used");
    return *binder;
  }

  /// The capture of the value, range or attribute that `term` is.
  Code capture(const Term &term, llvm::StringRef type) {
    Code &known = captures[&term];
    if (known.head.empty())
      known = declarations.capture(term.op && !hasOneResult(*term.op)
                                       ? nameOf(term, true)
                                       : nameOf(term),
                                   type);
    return known;
  }

  Code opCapture(const Term &term) {
    Code &known = opCaptures[&term];
    if (known.head.empty())
      known = declarations.capture(nameOf(term, hasOneResult(*term.op)),
                                   classOf(*term.op));
    return known;
  }

  Code captureOfLeaf(const Term &term) { return capture(term, typeOf(term)); }

  /// What has been read of `term`, if anything.
  std::optional<Code> captureIfRead(const Term &term) {
    const Term &binder = term.name.empty() ? term : binderOf(term.name);
    if (tied.contains(term.name))
      return captureOfLeaf(binder);
    return lookUp(captures, binder);
  }
  std::optional<Code> opCaptureIfRead(const Term &term) const {
    return lookUp(opCaptures, term);
  }

  /// For a snippet. `index` picks one result of an op.
  Passed pass(const Term &term, int index = -1) {
    if (const auto found = computed.find(&term); found != computed.end())
      return picked(found->second, index);
    if (term.op)
      return passResults(term, index);
    const std::string name = term.name.empty() ? "given" : term.name.str();
    const Term &owner = *term.owner;
    // Only the op gives a range of operands, or a property, in DRR's type.
    if (heldBy(term) == Slot::Values)
      return passOp(owner,
                    "@.getODSOperands(" + llvm::Twine(term.operand) + ")");
    if (heldBy(term) == Slot::Property)
      return passOp(owner, "@.getProperties()." +
                               owner.op->getGetterName(term.declaredName()) +
                               "()");
    const std::string type = typeOf(term);
    if (term.slot != Slot::OptionalValue && !mayBeAbsent(term))
      return {captureOfLeaf(term), type, name};
    const std::string absent = mayBeAbsent(term) ? defaultOf(term) : "";
    return {call("maybe", {captureOfLeaf(term)}), "std::optional<" + type + ">",
            name,
            "@.value_or(" + (absent.empty() ? type + "()" : absent) + ")"};
  }

  Passed pass(llvm::StringRef symbol) {
    int index = -1;
    const llvm::StringRef name =
        tblgen::SymbolInfoMap::getValuePackName(symbol, &index);
    return pass(binderOf(name), index);
  }

  /// For where a replacement wants values.
  Code valuesOf(const Term &term, int index = -1) {
    const auto one = [&](const Code &all) {
      return index < 0 ? all
                       : call("b_Result<" + llvm::Twine(index) + ">", {all});
    };
    if (const auto found = computed.find(&term); found != computed.end())
      return found->second.type == "mlir::ValueRange"
                 ? one(found->second.argument)
                 : found->second.argument;
    if (!term.op && heldBy(term) >= Slot::Attribute)
      fail("$" + term.name + " is no value, and stands where one is wanted");
    if (!term.op)
      return term.slot == Slot::OptionalValue ? pass(term).argument
                                              : captureOfLeaf(term);
    checkResult(term, index);
    if (hasOneResult(*term.op))
      return capture(term, "mlir::Value");
    if (term.op->getNumResults() == 1)
      return opCapture(term);
    return index < 0 || term.op->getNumVariableLengthResults() == 0
               ? one(opCapture(term))
               : snippets.expression(passResults(term, index), "results");
  }

  Declarations &declarations;
  Snippets snippets;
  Constraints constraints;
  /// The names that stand in several places of the source pattern.
  llvm::StringSet<> tied;
  /// The terms that native code gives, and that no capture of the match holds.
  std::map<const Term *, Passed> computed;

private:
  using Captures = std::map<const Term *, Code>;

  static std::optional<Code> lookUp(const Captures &all, const Term &term) {
    const auto found = all.find(&term);
    return found == all.end() ? std::nullopt : std::optional(found->second);
  }

  static std::string typeOf(const Term &term) {
    if (const tblgen::NamedAttribute *declared = term.declaredAttribute())
      return withoutRootScopes(declared->attr.getStorageType());
    return heldBy(term) == Slot::Attribute ? "mlir::Attribute"
           : heldBy(term) == Slot::Values  ? "mlir::ValueRange"
                                           : "mlir::Value";
  }

  /// Its own, unless it has none or that `isTaken` by another capture of it.
  std::string nameOf(const Term &term, bool isTaken = false) {
    if (!term.name.empty() && !isTaken)
      return term.name.str();
    if (!term.op)
      return localNames.fresh(term.is("ConstantLikeMatcher") ? "constant"
                              : term.isDag()                 ? "found"
                              : term.owner->op ? camelCase(term.declaredName())
                                               : "given");
    llvm::StringRef name = term.op->getCppClassName();
    name.consume_back("Op");
    return localNames.fresh(camelCase(name), "Op");
  }

  static Passed picked(Passed passed, int index) {
    if (index >= 0 && passed.type == "mlir::ValueRange")
      passed.access = "@[" + std::to_string(index) + "]";
    return passed;
  }

  Passed passOp(const Term &term, const llvm::Twine &access) {
    const Code op = opCapture(term);
    return {op, classOf(*term.op), op.head, access.str()};
  }

  void checkResult(const Term &term, int index) const {
    if (index >= term.op->getNumResults())
      fail("'" + term.op->getOperationName() + "' has no result " +
           llvm::Twine(index));
  }

  Passed passResults(const Term &term, int index) {
    checkResult(term, index);
    const tblgen::Operator &op = *term.op;
    if (hasOneResult(op)) {
      const Code value = capture(term, "mlir::Value");
      return {value, "mlir::Value",
              term.name.empty() ? value.head : term.name.str()};
    }
    std::vector<std::string> results;
    for (int i = 0; i < op.getNumResults(); ++i)
      if (index < 0 || index == i)
        results.push_back("@.getODSResults(" + std::to_string(i) + ")" +
                          (op.getResult(i).isVariadic() ? "" : "[0]"));
    return passOp(term, results.empty() ? "@" : llvm::join(results, ", "));
  }

  const llvm::Record &pattern;
  llvm::StringMap<const Term *> binders;
  Captures captures, opCaptures;
  Names localNames;
};

} // namespace dagmatch::drr
