// What binding a pattern to a context buys: names that compare by address, and
// tests on attributes that remember their answers.
#pragma once

#include "dagmatch/support/ir.hpp"

#include <atomic>

namespace dagmatch::detail {

/// A name that a pattern or binding needs, as known at compile time.
struct SymbolSpec {
  const char *text = "";
  /// It names an op that may be erased when unused.
  bool pureOp = false;
};

/// The answer of a yes-or-no test: with which readings of signless integers it
/// passes.
enum Reading : unsigned { AsSigned = 1, AsUnsigned = 2, EitherWay = 3 };

/// The answer for an attribute that is not there. It has neither reading.
inline constexpr unsigned absent = 4;

/// A pure function of an attribute, with a result below 8. It gives `absent`
/// only for an attribute that is as good as none.
using AttributeTest = unsigned (*)(mlir::Attribute);

/// A name in one context, with the answers of the one test that uses it.
///
/// An op is known by its `StringAttr`, since an `OperationName` dangles when
/// its dialect is loaded later. Attributes are uniqued and immutable, so their
/// address decides a test. One word holds both address and answer, so threads
/// share the cache without a lock.
class Symbol {
public:
  mlir::StringAttr name;

  bool names(mlir::Operation *op) const {
    return op->getName().getIdentifier() == name;
  }

  DAGMATCH_OUTLINE mlir::Attribute readFrom(mlir::Operation *op) const {
    if (op->isRegistered())
      return attributeOfRegistered(op, name);
    // `getAttr` would search the properties by string.
    const mlir::Attribute found = findIn(propertiesOfUnregistered(op));
    return found ? found : findIn(op->getRawDictionaryAttrs());
  }

  /// `test(readFrom(op))`, or `absent`. An unregistered op has its attributes
  /// in dictionaries, whose addresses decide the answer and spare the search.
  DAGMATCH_OUTLINE unsigned ask(mlir::Operation *op, AttributeTest test) const {
    if (op->isRegistered())
      return askRegistered(op, test);
    const mlir::Attribute properties = propertiesOfUnregistered(op);
    std::uintptr_t answer = properties ? probe(properties).known : absent;
    if (answer == absent)
      answer = probe(op->getRawDictionaryAttrs()).known;
    return LLVM_LIKELY(answer < answerLimit) ? answer
                                             : learnUnregistered(op, test);
  }

  /// `Test(attribute)`, or 0 for null. It is most often the very attribute that
  /// passed first.
  template <AttributeTest Test>
  DAGMATCH_INLINE unsigned answerFor(mlir::Attribute attribute) const {
    if (LLVM_LIKELY(firstPassed.load(std::memory_order_relaxed) ==
                    addressOf(attribute)))
      return EitherWay;
    return attribute ? learn(attribute, Test) : 0;
  }

private:
  static constexpr unsigned capacity = 8;
  static constexpr unsigned answerLimit = 8;
  static_assert(alignof(mlir::AttributeStorage) >= answerLimit);

  DAGMATCH_INLINE mlir::Attribute findIn(mlir::Attribute holder) const {
    if (auto dictionary =
            llvm::dyn_cast_if_present<mlir::DictionaryAttr>(holder))
      for (const mlir::NamedAttribute &named : dictionary.getValue())
        if (named.getName() == name)
          return named.getValue();
    return {};
  }

  DAGMATCH_OUTLINE unsigned askRegistered(mlir::Operation *op,
                                          AttributeTest test) const {
    const mlir::Attribute found = attributeOfRegistered(op, name);
    if (!found)
      return absent;
    // What is remembered of a dictionary is about its entry.
    return llvm::isa<mlir::DictionaryAttr>(found) ? test(found)
                                                  : learn(found, test);
  }

  DAGMATCH_OUTLINE unsigned learnUnregistered(mlir::Operation *op,
                                              AttributeTest test) const {
    const unsigned answer = learnOfEntry(propertiesOfUnregistered(op), test);
    return answer != absent ? answer
                            : learnOfEntry(op->getRawDictionaryAttrs(), test);
  }

  unsigned learnOfEntry(mlir::Attribute holder, AttributeTest test) const {
    if (!llvm::isa_and_present<mlir::DictionaryAttr>(holder))
      return absent;
    const auto [slot, known] = probe(holder);
    return known < answerLimit ? known
                               : store(slot, holder, findIn(holder), test);
  }

  static std::uintptr_t addressOf(mlir::Attribute attribute) {
    return reinterpret_cast<std::uintptr_t>(attribute.getAsOpaquePointer());
  }

  struct Probe {
    unsigned slot;
    /// The answer, if it is below the limit.
    std::uintptr_t known;
  };

  DAGMATCH_INLINE Probe probe(mlir::Attribute key) const {
    const std::uintptr_t address = addressOf(key);
    unsigned slot = address / answerLimit % capacity;
    for (unsigned tries = 0; tries < capacity; ++tries) {
      const std::uintptr_t entry =
          answers[slot].load(std::memory_order_relaxed);
      if (LLVM_LIKELY((entry ^ address) < answerLimit) || !entry)
        return {slot, entry ^ address};
      slot = (slot + 1) % capacity;
    }
    return {slot, answerLimit};
  }

  DAGMATCH_OUTLINE unsigned learn(mlir::Attribute attribute,
                                  AttributeTest test) const {
    const auto [slot, known] = probe(attribute);
    return known < answerLimit ? known
                               : store(slot, attribute, attribute, test);
  }

  DAGMATCH_OUTLINE unsigned store(unsigned slot, mlir::Attribute key,
                                  mlir::Attribute tested,
                                  AttributeTest test) const {
    const unsigned answer = tested ? test(tested) : absent;
    // The blob behind a resource can be replaced.
    if (tested && llvm::isa<mlir::DenseResourceElementsAttr>(tested))
      return answer;
    answers[slot].store(addressOf(key) | answer, std::memory_order_relaxed);
    if (answer == EitherWay &&
        firstPassed.load(std::memory_order_relaxed) == none)
      firstPassed.store(addressOf(key), std::memory_order_relaxed);
    return answer;
  }

  /// No attribute's address, not even a null one's.
  static constexpr std::uintptr_t none = 1;
  mutable std::atomic<std::uintptr_t> firstPassed = none;
  mutable std::atomic<std::uintptr_t> answers[capacity] = {};
};

/// Stands in for a `Symbol` in a match that has no context.
struct Spelled {
  llvm::StringRef name;

  bool names(mlir::Operation *op) const {
    return op->getName().getStringRef() == name;
  }

  mlir::Attribute readFrom(mlir::Operation *op) const {
    return op->isRegistered() ? attributeOfRegistered(op, name)
                              : op->getAttr(name);
  }

  unsigned ask(mlir::Operation *op, AttributeTest test) const {
    const mlir::Attribute found = readFrom(op);
    return found ? test(found) : absent;
  }

  template <AttributeTest Test>
  unsigned answerFor(mlir::Attribute attribute) const {
    return attribute ? Test(attribute) : 0;
  }
};

/// The symbols of one pattern or binding in one context. Its owner provides
/// their storage.
class Symbols {
public:
  Symbols() = default;
  DAGMATCH_COLD Symbols(mlir::MLIRContext *context,
                        llvm::ArrayRef<SymbolSpec> specs, Symbol *storage)
      : specs(specs), symbols(storage) {
    for (std::size_t i = 0; i < specs.size(); ++i)
      symbols[i].name = mlir::StringAttr::get(context, specs[i].text);
  }

  const Symbol *data() const { return symbols; }

  bool declaresPure(mlir::Operation *op) const {
    for (std::size_t i = 0; i < specs.size(); ++i)
      if (specs[i].pureOp && symbols[i].names(op))
        return true;
    return false;
  }

private:
  llvm::ArrayRef<SymbolSpec> specs;
  Symbol *symbols = nullptr;
};

} // namespace dagmatch::detail
