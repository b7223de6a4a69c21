// What binding a pattern to a context buys: names that compare by address, and
// tests on attributes that remember their answers.
#pragma once

#include "dagmatch/support/inlining.hpp"

#include "mlir/IR/Operation.h"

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

/// A name in one context, with the answers of the one test that uses it.
///
/// An op is known by its `StringAttr`, since an `OperationName` dangles when
/// its dialect is loaded later.
class Symbol {
public:
  mlir::StringAttr name;

  bool names(mlir::Operation *op) const {
    return op->getName().getIdentifier() == name;
  }

  DAGMATCH_OUTLINE mlir::Attribute readFrom(mlir::Operation *op) const {
    if (op->isRegistered())
      return op->getAttr(name);
    // `getAttr` would search the properties by string.
    if (auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
            op->getPropertiesAsAttribute()))
      if (const mlir::Attribute found = findIn(properties))
        return found;
    return findIn(op->getRawDictionaryAttrs());
  }

  /// `test(attribute)`, a pure function with a result below 8. Attributes are
  /// uniqued and immutable, so their address decides it. One word holds both
  /// address and answer, so threads share the cache without a lock.
  template <unsigned (*Test)(mlir::Attribute)>
  DAGMATCH_INLINE unsigned ask(mlir::Attribute attribute) const {
    const std::uintptr_t answer = recall(homeOf(attribute), attribute);
    return LLVM_LIKELY(answer < answerLimit) ? answer : learn(attribute, Test);
  }

  /// Whether `attribute` passes in the way that `reading` selects. It is most
  /// often the very attribute that passed first.
  template <unsigned (*Test)(mlir::Attribute)>
  DAGMATCH_INLINE bool passes(mlir::Attribute attribute,
                              unsigned reading) const {
    return LLVM_LIKELY(firstPassed.load(std::memory_order_relaxed) ==
                       addressOf(attribute)) ||
           (attribute && (learn(attribute, Test) & reading));
  }

private:
  static constexpr unsigned capacity = 8;
  static constexpr unsigned answerLimit = 8;
  static_assert(alignof(mlir::AttributeStorage) >= answerLimit);

  DAGMATCH_INLINE mlir::Attribute
  findIn(mlir::DictionaryAttr attributes) const {
    for (const mlir::NamedAttribute &named : attributes.getValue())
      if (named.getName() == name)
        return named.getValue();
    return {};
  }

  static std::uintptr_t addressOf(mlir::Attribute attribute) {
    return reinterpret_cast<std::uintptr_t>(attribute.getAsOpaquePointer());
  }
  static unsigned homeOf(mlir::Attribute attribute) {
    return addressOf(attribute) / answerLimit % capacity;
  }
  std::uintptr_t recall(unsigned slot, mlir::Attribute attribute) const {
    return answers[slot].load(std::memory_order_relaxed) ^ addressOf(attribute);
  }

  DAGMATCH_OUTLINE unsigned learn(mlir::Attribute attribute,
                                  unsigned (*test)(mlir::Attribute)) const {
    unsigned slot = homeOf(attribute);
    for (unsigned probe = 0; probe < capacity; ++probe) {
      const std::uintptr_t answer = recall(slot, attribute);
      if (answer < answerLimit)
        return answer;
      if (answer == addressOf(attribute))
        break; // A free slot.
      slot = (slot + 1) % capacity;
    }
    const unsigned answer = test(attribute);
    // The blob behind a resource can be replaced.
    if (llvm::isa<mlir::DenseResourceElementsAttr>(attribute))
      return answer;
    answers[slot].store(addressOf(attribute) | answer,
                        std::memory_order_relaxed);
    if (answer == EitherWay &&
        firstPassed.load(std::memory_order_relaxed) == none)
      firstPassed.store(addressOf(attribute), std::memory_order_relaxed);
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
    return op->getAttr(name);
  }

  template <unsigned (*Test)(mlir::Attribute)>
  unsigned ask(mlir::Attribute attribute) const {
    return Test(attribute);
  }

  template <unsigned (*Test)(mlir::Attribute)>
  bool passes(mlir::Attribute attribute, unsigned reading) const {
    return attribute && (Test(attribute) & reading);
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
