// What ops compute, by op name. A formula builds terms, and so can be both
// evaluated and proved. A kernel in C++ can only be run.
#pragma once

#include "dagmatch/detail/check/encode/op_traits.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringMap.h>
#include <mlir/IR/Operation.h>

#include <concepts>
#include <functional>
#include <type_traits>
#include <vector>

namespace dagmatch::check {

/// One element of each operand of an op.
using Operands = llvm::ArrayRef<const Element *>;

/// Computes an op's one result. No operand is poison, undefined or open in
/// its sign: the evaluator deals with those.
using Kernel = std::function<Element(Operands)>;

/// An op whose operands and one result all have elements we can compute with.
struct Signature {
  mlir::Operation *op;
  llvm::SmallVector<ElementType, 3> operands;
  ElementType result;

  bool hasEqualOperands(std::size_t count) const {
    return operands.size() == count && llvm::all_equal(operands);
  }

  /// Whether `word` stands in an enum or flags attribute. The attribute is
  /// read as text, which is all there is of one from an unregistered dialect.
  bool says(llvm::StringRef attribute, llvm::StringRef word) const {
    mlir::Attribute value = detail::findAttr(op, attribute);
    if (!value)
      return false;
    std::string text;
    llvm::raw_string_ostream stream(text);
    value.print(stream);
    llvm::SmallVector<llvm::StringRef> words;
    llvm::SplitString(text, words, "<>,\" \t\r\n");
    return llvm::is_contained(words, word);
  }

  // Not API.
  /// Which result is asked for, of an op that has several.
  unsigned resultIndex = 0;
};

/// Gives the kernel for an op, or null if it does not cover these types or
/// attributes.
using Definition = std::function<Kernel(const Signature &)>;

namespace detail {

/// What an op gives for one element, if no operand is poison.
struct Result {
  // Implicit, since most ops are defined everywhere.
  Result(Term value)
      : value(value), poison(value.truth(false)), undefined(poison) {}

  Result poisonIf(Term condition) const {
    Result result = *this;
    result.poison = poison || condition;
    return result;
  }
  Result undefinedIf(Term condition) const {
    Result result = *this;
    result.undefined = undefined || condition;
    return result;
  }

  Term value, poison;
  /// This one counts even if an operand is poison.
  Term undefined;
};

using Lanes = llvm::ArrayRef<Lane>;
using Formula = std::function<Result(Lanes)>;
/// Gives the formula for an op, or null if it does not cover it.
using Formulation = std::function<Formula(const Signature &)>;

/// Calls `kernel` with all operands packed into one term. The two bits above
/// its result hold the state.
inline Formula formulaOf(Kernel kernel, const Signature &signature) {
  mlir::Operation *op = signature.op;
  const std::string name = op->getName().getStringRef().str();
  const std::string key =
      name + printed(allAttrs(op)) + printed(op->getPropertiesAsAttribute()) +
      printed(mlir::FunctionType::get(op->getContext(), op->getOperandTypes(),
                                      op->getResultTypes()));
  const ElementType type = signature.result;
  const auto run = [=, types = signature.operands](const llvm::APInt &packed) {
    llvm::SmallVector<Element, 3> values;
    unsigned first = 0;
    for (ElementType each : types) {
      values.emplace_back(packed.extractBits(each.width, first), each);
      first += each.width;
    }
    const Element result = kernel(
        llvm::to_vector(llvm::make_pointer_range(std::as_const(values))));
    if (result.state != Element::State::Defined)
      return llvm::APInt(type.width + 2, static_cast<unsigned>(result.state))
             << type.width;
    if (result.bits.getBitWidth() != type.width)
      llvm::report_fatal_error(llvm::Twine("dagmatch: the semantics of ") +
                                   name + " gave a result of the wrong width",
                               /*gen_crash_diag=*/false);
    return result.bits.zext(type.width + 2);
  };
  // An op with no operands is given one lane, for its graph.
  return [=](Lanes operands) {
    Term packed = operands[0].value, isPoisoned = operands[0].poison;
    for (const Lane &operand : operands.drop_front()) {
      packed = concat(operand.value, packed);
      isPoisoned = isPoisoned || operand.poison;
    }
    const Term whole = call(key, {name, run}, packed, type.width + 2);
    const Term state = extract(whole, type.width, integerType(2, true));
    const auto is = [&](Element::State which) {
      return state == state.like(static_cast<int>(which));
    };
    Term value = extract(whole, 0, type);
    if (type.isFloat())
      value = select(choose(is(eitherZero)), value.like(-0.0), value);
    return Result(value)
        .poisonIf(is(poison))
        .undefinedIf(is(undefined) && !isPoisoned);
  };
}

/// The parameter types that a plain function may have, and what each accepts.
template <class T>
struct Parameter;
template <>
struct Parameter<bool> {
  static bool accepts(ElementType type) { return type.isBool(); }
  static bool read(const Element &element) { return element.bits.isOne(); }
};
template <>
struct Parameter<llvm::APInt> {
  static bool accepts(ElementType type) { return type.isInteger(); }
  static const llvm::APInt &read(const Element &element) {
    return element.bits;
  }
};
template <>
struct Parameter<llvm::APSInt> : Parameter<llvm::APInt> {
  static llvm::APSInt read(const Element &element) {
    return element.asInteger();
  }
};
template <>
struct Parameter<llvm::APFloat> {
  static bool accepts(ElementType type) { return type.isFloat(); }
  static llvm::APFloat read(const Element &element) {
    return element.asFloat();
  }
};
template <>
struct Parameter<double> {
  static bool accepts(ElementType type) {
    return type.isFloat() && type.width <= 64;
  }
  static double read(const Element &element) {
    return roundTo(llvm::APFloat::IEEEdouble(), element.asFloat())
        .convertToDouble();
  }
};

template <class Result, class... Ts, std::size_t... Is>
Element call(Result (*function)(Ts...), Operands operands,
             std::index_sequence<Is...>) {
  auto result =
      function(Parameter<std::remove_cvref_t<Ts>>::read(*operands[Is])...);
  if constexpr (std::same_as<Result, double>)
    return roundTo(*operands[0]->type.format, llvm::APFloat(result));
  else
    return result;
}

// Takes a pointer and not the lambda, to be instantiated once a signature.
template <class Result, class... Ts>
Definition fromFunction(Result (*function)(Ts...)) {
  return [function](const Signature &signature) -> Kernel {
    if (!signature.hasEqualOperands(sizeof...(Ts)))
      return nullptr;
    ElementType type = signature.operands[0];
    if (!(Parameter<std::remove_cvref_t<Ts>>::accepts(type) && ...) ||
        signature.result != (std::same_as<Result, bool> ? ElementType{} : type))
      return nullptr;
    return [function](Operands operands) {
      return call(function, operands, std::index_sequence_for<Ts...>{});
    };
  };
}

} // namespace detail

/// A function, or a lambda without captures, of operands that have one type.
/// Its parameters say which types it covers: `bool`, `APInt`, `APSInt` (with
/// the type's signedness), `APFloat`, or `double` (rounded afterwards). It
/// returns the same, `bool`, or an `Element`.
template <class F>
concept PlainFunction =
    !std::invocable<F, const Signature &> &&
    requires(F function) { detail::fromFunction(+function); };

/// A table from op name to meaning.
class Semantics {
public:
  /// Ops that have no kernel, since they only pass on or hold an element.
  enum class Role : std::uint8_t {
    Compute,
    /// Holds a scalar or a splat in its `value` attribute.
    Constant,
    /// Changes only the shape of its first operand.
    Reshape,
    /// Takes a condition and two values, and ignores poison in the other one.
    Select
  };

  /// Adds a meaning to `name`. The latest one that covers an op is used.
  Semantics &define(llvm::StringRef name, Definition definition) {
    traitsFor(name).mixesTypes = true;
    traitsFor(name).isAlias = false;
    traitsFor(name).covers.reset();
    return formulate(name,
                     [definition = std::move(definition)](
                         const Signature &signature) -> detail::Formula {
                       Kernel kernel = signature.op->getNumResults() == 1
                                           ? definition(signature)
                                           : nullptr;
                       return kernel ? detail::formulaOf(std::move(kernel),
                                                         signature)
                                     : nullptr;
                     });
  }
  template <PlainFunction F>
  Semantics &define(llvm::StringRef name, F function) {
    define(name, detail::fromFunction(+function));
    // It sees no attribute, so it covers no op that has one.
    traitsFor(name).covers.emplace();
    return *this;
  }

  template <class F>
    requires requires(const F &formula, Semantics &table) {
      formula.addTo(table);
    }
  Semantics &define(const F &formula) {
    formula.addTo(*this);
    return *this;
  }
  Semantics &define(llvm::StringRef name, Role role) {
    entries[name].role = role;
    entries[name].traits.shape = {};
    return *this;
  }

  /// Gives `name` the meaning that `original` has now. An op of that name has
  /// none if it sets an attribute or a property that `original` does not have.
  Semantics &alias(llvm::StringRef name, llvm::StringRef original) {
    twin(name, original).traitsFor(name).isAlias = true;
    return *this;
  }

  /// The attribute dictionaries, such as `{mode = "up"}`, that the checker
  /// tries on an op whose pattern leaves them open.
  Semantics &vary(llvm::StringRef name, std::vector<std::string> variants) {
    entries[name].variants = std::move(variants);
    return *this;
  }

  // Not API.
  /// An alias of which we know that it has the attributes of `original`.
  Semantics &twin(llvm::StringRef name, llvm::StringRef original) {
    Entry copy = entries.lookup(original);
    copy.original = identityOf(original);
    entries[name] = std::move(copy);
    return *this;
  }

  Semantics &formulate(llvm::StringRef name, detail::Formulation formulation) {
    entries[name].original.clear();
    entries[name].definitions.push_back(std::move(formulation));
    return *this;
  }

  detail::OpTraits &traitsFor(llvm::StringRef name) {
    return entries[name].traits;
  }
  const detail::OpTraits &traitsOf(llvm::StringRef name) const {
    auto entry = entries.find(name);
    return entry == entries.end() ? unknown : entry->second.traits;
  }

  llvm::ArrayRef<std::string> variantsOf(llvm::StringRef name) const {
    auto entry = entries.find(name);
    if (entry == entries.end())
      return {};
    return entry->second.variants;
  }

  /// The same for ops with the same definitions.
  std::string identityOf(llvm::StringRef name) const {
    auto entry = entries.find(name);
    if (entry == entries.end() || !entry->second.original.empty())
      return entry == entries.end() ? name.str() : entry->second.original;
    return name.str() + "/" + std::to_string(entry->second.definitions.size());
  }

  bool defines(llvm::StringRef name) const {
    auto entry = entries.find(name);
    return entry != entries.end() && (!entry->second.definitions.empty() ||
                                      entry->second.role != Role::Compute ||
                                      entry->second.traits.shape.compute);
  }

  Role roleOf(llvm::StringRef name) const {
    auto entry = entries.find(name);
    return entry == entries.end() ? Role::Compute : entry->second.role;
  }

  /// Null if no definition covers the op.
  detail::Formula formulaFor(const Signature &signature) const {
    return formulaFor(signature.op->getName().getStringRef(), signature);
  }
  detail::Formula formulaFor(llvm::StringRef name,
                             const Signature &signature) const {
    auto entry = entries.find(name);
    if (entry == entries.end())
      return nullptr;
    for (const detail::Formulation &definition :
         llvm::reverse(entry->second.definitions))
      if (detail::Formula formula = definition(signature))
        return formula;
    return nullptr;
  }

  std::vector<std::string> names() const {
    std::vector<std::string> names;
    for (const auto &entry : entries)
      names.push_back(entry.getKey().str());
    llvm::sort(names);
    return names;
  }

private:
  struct Entry {
    Role role = Role::Compute;
    std::vector<detail::Formulation> definitions;
    detail::OpTraits traits;
    std::vector<std::string> variants;
    /// Of an alias.
    std::string original;
  };
  llvm::StringMap<Entry> entries;
  detail::OpTraits unknown;
};

} // namespace dagmatch::check
