// What binding a pattern to a context buys: names that compare by address, and
// tests on attributes that remember their answers.
#pragma once

#include "dagmatch/detail/support/ir.hpp"

#include <atomic>
#include <cstring>

namespace dagmatch::detail {

/// A name that a pattern or binding needs, as known at compile time.
struct NameSpec {
  const char *text = "";
  /// In a skeleton, it stands for the node at this position of a rule's own
  /// pattern.
  int position = -1;
};

/// The answer of a yes-or-no test: with which readings of signless integers it
/// passes.
enum Reading : unsigned { AsSigned = 1, AsUnsigned = 2, EitherWay = 3 };

/// The answer for an attribute that is not there. It has neither reading.
inline constexpr unsigned absent = 4;

/// A pure function of an attribute, with a result below 8. It gives `absent`
/// only for an attribute that is as good as none.
using AttributeTest = unsigned (*)(mlir::Attribute);

/// An op that several tests will ask about. If it is unregistered, the
/// dictionaries that hold its attributes are looked up once for all of them.
struct AskedOp {
  DAGMATCH_INLINE AskedOp(mlir::Operation *op) : op(op) {
    if (op->isRegistered())
      return;
    properties = propertiesOfUnregistered(op);
    attributes = op->getRawDictionaryAttrs();
  }
  operator mlir::Operation *() const { return op; }

  mlir::Operation *op;
  mlir::Attribute properties;
  mlir::Attribute attributes;
};

/// A name in one context, with the answers of the one test that uses it.
///
/// An op is known by its `StringAttr`, since an `OperationName` dangles when
/// its dialect is loaded later. Attributes are uniqued and immutable, so their
/// address decides a test. One word holds both address and answer, so threads
/// share the cache without a lock.
class InternedName {
public:
  mlir::StringAttr name;
  /// What a skeleton leaves out: the class of an op, or the test of a literal.
  mlir::TypeID classId;
  AttributeTest ownTest = nullptr;

  bool names(mlir::Operation *op) const {
    return op->getName().getIdentifier() == name;
  }

  DAGMATCH_INLINE mlir::Attribute readFrom(mlir::Operation *op) const {
    return op->isRegistered() ? attributeOfRegistered(op, name)
                              : attributeOfUnregistered(op, name);
  }

  /// `test(readFrom(op))`, or `absent`. The addresses of an unregistered op's
  /// dictionaries decide the answer, and spare the search.
  DAGMATCH_INLINE unsigned ask(const AskedOp &op, AttributeTest test) const {
    std::uintptr_t answer = op.properties ? recall(op.properties) : absent;
    if (answer == absent)
      answer = op.attributes ? recall(op.attributes) : answerLimit;
    return LLVM_LIKELY(answer < answerLimit) ? answer : learnOfOp(op, test);
  }

  /// Whether `attribute` is the first that passed the test either way. Most
  /// that pass are.
  DAGMATCH_INLINE bool passedFirst(mlir::Attribute attribute) const {
    return firstPassed.load(std::memory_order_relaxed) == addressOf(attribute);
  }

  /// `Test(attribute)`, or 0 for null. A null `Test` is `ownTest`.
  template <AttributeTest Test>
  DAGMATCH_INLINE unsigned answerFor(mlir::Attribute attribute) const {
    const std::uintptr_t known = recall(attribute);
    return LLVM_LIKELY(known < answerLimit) ? known : learn(attribute, Test);
  }

  /// For an answer that `key` decides, but that no test of it can find.
  DAGMATCH_INLINE bool remembers(mlir::Attribute key, unsigned answer) const {
    return recall(key) == answer;
  }
  void remember(mlir::Attribute key, unsigned answer) const {
    answers[homeOf(key)].store(addressOf(key) | answer,
                               std::memory_order_relaxed);
  }

  /// `test(type)`. Types are uniqued and immutable too.
  DAGMATCH_INLINE bool passes(mlir::Type type, bool (*test)(mlir::Type)) const {
    const auto key =
        mlir::Attribute::getFromOpaquePointer(type.getAsOpaquePointer());
    if (const std::uintptr_t known = recall(key);
        LLVM_LIKELY(known < answerLimit))
      return known;
    const bool answer = test(type);
    remember(key, answer);
    return answer;
  }

private:
  static constexpr unsigned capacity = 16;
  static constexpr unsigned answerLimit = 8;
  static_assert(alignof(mlir::AttributeStorage) >= answerLimit);

  static std::uintptr_t addressOf(mlir::Attribute attribute) {
    return reinterpret_cast<std::uintptr_t>(attribute.getAsOpaquePointer());
  }

  static unsigned homeOf(mlir::Attribute key) {
    return static_cast<std::uint32_t>(addressOf(key) * 0x61c88647U) >> 28;
  }

  /// The answer for `key` if it is below the limit, from one look at a slot.
  DAGMATCH_INLINE std::uintptr_t recall(mlir::Attribute key) const {
    return answers[homeOf(key)].load(std::memory_order_relaxed) ^
           addressOf(key);
  }

  DAGMATCH_NOINLINE unsigned learnOfOp(mlir::Operation *op,
                                       AttributeTest test) const {
    if (!op->isRegistered()) {
      const unsigned answer = learnOfEntry(propertiesOfUnregistered(op), test);
      return answer != absent ? answer
                              : learnOfEntry(op->getRawDictionaryAttrs(), test);
    }
    const mlir::Attribute found = attributeOfRegistered(op, name);
    if (!found)
      return absent;
    // What is remembered of a dictionary is about its entry.
    return llvm::isa<mlir::DictionaryAttr>(found) ? test(found)
                                                  : learn(found, test);
  }

  unsigned learnOfEntry(mlir::Attribute holder, AttributeTest test) const {
    if (!llvm::isa_and_present<mlir::DictionaryAttr>(holder))
      return absent;
    const auto [slot, known] = probe(holder);
    return known < answerLimit
               ? known
               : store(slot, holder, entryOf(holder, name), test);
  }

  DAGMATCH_NOINLINE unsigned learn(mlir::Attribute attribute,
                                   AttributeTest test) const {
    if (!attribute)
      return 0;
    const auto [slot, known] = probe(attribute);
    return known < answerLimit
               ? known
               : store(slot, attribute, attribute, test ? test : ownTest);
  }

  struct Probe {
    unsigned slot;
    /// The answer, if it is below the limit.
    std::uintptr_t known;
  };

  DAGMATCH_INLINE Probe probe(mlir::Attribute key) const {
    const std::uintptr_t address = addressOf(key);
    unsigned slot = homeOf(key);
    for (unsigned tries = 0; tries < capacity; ++tries) {
      const std::uintptr_t entry =
          answers[slot].load(std::memory_order_relaxed);
      if (LLVM_LIKELY((entry ^ address) < answerLimit) || !entry)
        return {slot, entry ^ address};
      slot = (slot + 1) % capacity;
    }
    return {slot, answerLimit};
  }

  DAGMATCH_NOINLINE unsigned store(unsigned slot, mlir::Attribute key,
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

/// Stands in for an `InternedName` in a match that has no context.
struct PlainName {
  llvm::StringRef name;

  /// Inline, where the name is a constant, this compares whole words.
  DAGMATCH_INLINE bool names(mlir::Operation *op) const {
    const llvm::StringRef found = op->getName().getStringRef();
    return found.size() == name.size() &&
           std::memcmp(found.data(), name.data(), name.size()) == 0;
  }

  DAGMATCH_INLINE mlir::Attribute readFrom(mlir::Operation *op) const {
    return op->isRegistered() ? attributeOfRegistered(op, name)
                              : attributeOfUnregistered(op, name);
  }

  DAGMATCH_NOINLINE unsigned ask(mlir::Operation *op,
                                 AttributeTest test) const {
    const mlir::Attribute found = readFrom(op);
    return found ? test(found) : absent;
  }

  static bool passedFirst(mlir::Attribute) { return false; }
  static bool passes(mlir::Type type, bool (*test)(mlir::Type)) {
    return test(type);
  }

  template <AttributeTest Test>
  static DAGMATCH_INLINE unsigned answerFor(mlir::Attribute attribute) {
    return attribute ? Test(attribute) : 0;
  }
};

/// The interned names of one pattern or binding in one context. Its owner
/// provides their storage.
class InternedNames {
public:
  InternedNames() = default;
  DAGMATCH_COLD InternedNames(mlir::MLIRContext *context,
                              llvm::ArrayRef<NameSpec> specs,
                              InternedName *storage)
      : internedNames(storage) {
    for (std::size_t i = 0; i < specs.size(); ++i)
      internedNames[i].name = mlir::StringAttr::get(context, specs[i].text);
  }

  const InternedName *data() const { return internedNames; }

private:
  InternedName *internedNames = nullptr;
};

} // namespace dagmatch::detail
