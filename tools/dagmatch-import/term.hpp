// A DAG of a pattern, as a tree whose nodes know where they stand. TableGen
// shares equal DAGs, and leaves that to its reader.
#pragma once

#include <llvm/TableGen/Error.h>
#include <llvm/TableGen/Record.h>
#include <mlir/TableGen/Attribute.h>
#include <mlir/TableGen/Operator.h>
#include <mlir/TableGen/Pattern.h>

namespace dagmatch::drr {

namespace tblgen = mlir::tblgen;

/// What is wanted where a term stands.
enum class Slot : std::uint8_t {
  /// A whole source or result pattern.
  Top,
  Value,
  OptionalValue,
  Values,
  Attribute,
  Property,
  Type,
  /// Whatever the native code that takes it makes of it.
  Argument,
};

struct Term {
  bool isDag() const { return llvm::isa<llvm::DagInit>(init); }
  tblgen::DagLeaf leaf() const { return tblgen::DagLeaf(init); }
  bool is(llvm::StringRef name) const { return def && def->getName() == name; }
  bool isA(llvm::StringRef base) const {
    return def && def->isSubClassOf(base);
  }
  bool isNative() const { return isA("NativeCodeCall"); }
  const llvm::StringInit *text() const {
    return llvm::dyn_cast<llvm::StringInit>(init);
  }

  /// How its owner declares it, if that is an op.
  const tblgen::NamedAttribute *declaredAttribute() const {
    return owner && owner->op ? llvm::dyn_cast<tblgen::NamedAttribute *>(
                                    owner->op->getArg(position))
                              : nullptr;
  }
  llvm::StringRef declaredName() const {
    return owner->op->getArgName(position);
  }

  void walk(llvm::function_ref<void(const Term &)> visit) const {
    visit(*this);
    for (const auto *parts : {&arguments, &returnTypes, &location})
      for (const Term &part : *parts)
        part.walk(visit);
  }

  const llvm::Init *init = nullptr;
  /// The operator of a DAG, or the record that a leaf is. Null for a bare name.
  const llvm::Record *def = nullptr;
  const tblgen::Operator *op = nullptr;
  /// `$name__1` has the name "name" and the index 1, and `$_` no name.
  llvm::StringRef name;
  int index = -1;

  Slot slot = Slot::Top;
  const Term *owner = nullptr;
  /// Among the arguments of its owner, and among the operands.
  int position = 0, operand = 0;
  /// It and the next argument are those of an `either`.
  bool startsEither = false;

  std::vector<Term> arguments, returnTypes, location;
  bool hasReturnType = false;
};

class TermReader {
public:
  TermReader(const llvm::Record &pattern, tblgen::RecordOperatorMap &ops)
      : pattern(pattern), ops(ops) {}

  /// `term` must stay where it is, since its arguments point at it.
  void read(Term &term, const llvm::Init *init, llvm::StringRef name = "") {
    const auto *dag = llvm::dyn_cast<llvm::DagInit>(term.init = init);
    const auto *def =
        llvm::dyn_cast<llvm::DefInit>(dag ? dag->getOperator() : init);
    term.def = def ? def->getDef() : nullptr;
    name = dag ? dag->getNameStr() : name;
    if (name != "_")
      term.name = tblgen::SymbolInfoMap::getValuePackName(name, &term.index);
    if (!dag)
      return;
    if (term.isA("Op"))
      term.op = &tblgen::DagNode(dag).getDialectOp(&ops);
    else if (!term.isNative() && !term.is("variadic") &&
             !term.is("replaceWithValue"))
      fail("'" + dag->getOperator()->getAsString() + "' cannot stand here");

    std::vector<Given> given;
    for (const Given &each : argumentsOf(dag))
      add(term, each, given);
    if (term.op && std::ssize(given) != term.op->getNumArgs())
      fail("'" + term.op->getOperationName() + "' takes " +
           llvm::Twine(term.op->getNumArgs()) + " arguments, and is given " +
           llvm::Twine(given.size()));
    readEach(term, term.arguments, given, std::nullopt);
  }

private:
  struct Given {
    const llvm::Init *init;
    llvm::StringRef name;
    bool startsEither = false;
  };

  [[noreturn]] void fail(const llvm::Twine &message) const {
    llvm::PrintFatalError(pattern.getLoc(), message);
  }

  static std::vector<Given> argumentsOf(const llvm::DagInit *dag) {
    std::vector<Given> all;
    for (unsigned i = 0; i < dag->getNumArgs(); ++i)
      all.push_back({dag->getArg(i), dag->getArgNameStr(i)});
    return all;
  }

  /// Sets the directives apart from the true arguments.
  void add(Term &term, const Given &argument, std::vector<Given> &given) {
    const auto *dag = llvm::dyn_cast<llvm::DagInit>(argument.init);
    const std::string directive = dag ? dag->getOperator()->getAsString() : "";
    if (directive == "either") {
      if (!term.op || dag->getNumArgs() != 2)
        fail("'either' takes two operands of an op");
      llvm::append_range(given, argumentsOf(dag));
      given[given.size() - 2].startsEither = true;
    } else if (directive == "location") {
      if (!term.location.empty() || dag->getNumArgs() == 0)
        fail("'location' needs an argument, and can be given only once");
      readEach(term, term.location, argumentsOf(dag), Slot::Value);
    } else if (directive == "returnType") {
      if (!term.op || std::exchange(term.hasReturnType, true))
        fail("'returnType' is for an op, and can be given only once");
      readEach(term, term.returnTypes, argumentsOf(dag), Slot::Type);
    } else {
      given.push_back(argument);
    }
  }

  void readEach(const Term &owner, std::vector<Term> &terms,
                llvm::ArrayRef<Given> given, std::optional<Slot> slot) {
    terms.resize(given.size());
    int operands = 0;
    for (auto [position, term, each] : llvm::enumerate(terms, given)) {
      term.owner = slot ? nullptr : &owner;
      term.position = static_cast<int>(position);
      term.slot = slot ? *slot : slotOf(owner, term.position);
      term.operand = operands;
      operands += term.slot < Slot::Attribute;
      term.startsEither = each.startsEither;
      read(term, each.init, each.name);
    }
  }

  static Slot slotOf(const Term &owner, int position) {
    if (!owner.op)
      return owner.isNative()       ? Slot::Argument
             : owner.is("variadic") ? Slot::Value
                                    : owner.slot;
    const tblgen::Argument declared = owner.op->getArg(position);
    if (const auto *operand =
            llvm::dyn_cast<tblgen::NamedTypeConstraint *>(declared))
      return operand->isOptional()   ? Slot::OptionalValue
             : operand->isVariadic() ? Slot::Values
                                     : Slot::Value;
    return llvm::isa<tblgen::NamedAttribute *>(declared) ? Slot::Attribute
                                                         : Slot::Property;
  }

  const llvm::Record &pattern;
  tblgen::RecordOperatorMap &ops;
};

inline bool commutes(const tblgen::Operator &op) {
  return op.getTrait("::mlir::OpTrait::IsCommutative") &&
         op.getNumOperands() > 1 && op.getNumVariableLengthOperands() == 0;
}

inline bool hasOneResult(const tblgen::Operator &op) {
  return op.getNumResults() == 1 && op.getNumVariableLengthResults() == 0;
}

} // namespace dagmatch::drr
