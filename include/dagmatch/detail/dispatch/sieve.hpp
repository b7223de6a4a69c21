// The part of the decision tree that tells rules apart by a constant, an enum
// or a type.
//
// A fork for each would copy the rules that ask nothing there into all of its
// branches: 64 rules `x + c` would need 64 times 64 leaves for the two places
// of `c`. So each subject has a filter that gives the cases which it leaves
// possible, as a bit mask, and a sieve intersects those.
#pragma once

#include "dagmatch/detail/dispatch/demands.hpp"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

namespace dagmatch::detail {

/// The cases that one subject near the root leaves possible.
class Filter {
public:
  using Word = std::uint64_t;

  DAGMATCH_COLD Filter(mlir::MLIRContext *context, Arena &arena,
                       const Cases &cases, const Demand &subject,
                       const BoundRule &rule)
      : subject(subject), rule(rule), words(llvm::divideCeil(cases.size(), 64)),
        masks(firstTest * words) {
    if (subject.attribute)
      attribute.name =
          mlir::StringAttr::get(context, subject.attribute->info->text);
    for (std::size_t i = 0; i < cases.size(); ++i)
      masks[classify(*cases[i]) * words + i / 64] |= Word{1} << i % 64;
    for (std::size_t i = 0; i < masks.size(); ++i)
      masks[i] |= masks[i % words];
    for (std::size_t i = 0; i < masks.size(); ++i)
      masks[several * words + i % words] |= masks[i];
    memoMask = std::bit_ceil(2 * tests.size() + 128) - 1;
    memo = arena.makeArray<std::atomic<Word>>(memoMask + 1);
  }

  bool isAbout(const Demand &demand, const BoundRule &of) const {
    return demand.path == subject.path && demand.aspect == subject.aspect &&
           (!demand.attribute ||
            demand.attribute->info->name == subject.attribute->info->name) &&
           // Each binding finds constants in its own way.
           (demand.aspect != Aspect::Constant ||
            of.code->constantBehind == rule.code->constantBehind);
  }

  /// One test is quicker made by the rule.
  bool isWorthAsking() const { return tests.size() > 1; }

  /// Null if no test passes.
  DAGMATCH_INLINE const Word *survivors(mlir::Operation *root) const {
    const void *found = read(root);
    const unsigned outcome = found ? outcomeOf(found) : none;
    return outcome == none ? nullptr : &masks[outcome * words];
  }

  /// The cases that make no test here.
  const Word *indifferent() const { return masks.data(); }

private:
  /// An outcome is one of these two, or the one test that passes.
  static constexpr unsigned none = 0, several = 1, firstTest = 2;
  static constexpr int outcomeBits = 16;

  static Key keyOfNumber(Number number) {
    const Key kind = Key(number.form) << 1 | Key(number.negative);
    // A `DenseMap` keeps the largest keys for itself.
    return mix(mix(number.mantissa, number.exponent), kind) >> 1;
  }

  /// An enum's text ends in its keyword, so both end in the same word.
  static Key keyOfLastWord(llvm::StringRef text) {
    const auto isLetter = [](char c) { return llvm::isAlnum(c) || c == '_'; };
    while (!text.empty() && !isLetter(text.back()))
      text = text.drop_back();
    Key key = 0;
    for (; !text.empty() && isLetter(text.back()); text = text.drop_back())
      key = mix(key, text.back());
    return key >> 1;
  }

  unsigned outcomeOfKeyword(mlir::Attribute attribute) const {
    if (auto string = llvm::dyn_cast<mlir::StringAttr>(attribute))
      return keywords.lookup(keyOfLastWord(string.getValue()));
    if (auto opaque = llvm::dyn_cast<mlir::OpaqueAttr>(attribute))
      return keywords.lookup(keyOfLastWord(opaque.getAttrData()));
    if (attribute.getDialect().getNamespace() == "builtin")
      return none;
    llvm::SmallString<64> printed;
    llvm::raw_svector_ostream(printed) << attribute;
    return keywords.lookup(keyOfLastWord(printed));
  }

  /// The outcome that `each` needs; `none` if it passes with any.
  unsigned classify(const Case &each) {
    for (const Demand &demand : each.demands())
      if (isAbout(demand, *each.rule))
        return outcomeFor(*demand.test);
    return none;
  }

  unsigned outcomeFor(const Syntax &leaf) {
    for (unsigned i = 0; i < tests.size(); ++i)
      if (tests[i]->info == leaf.info)
        return firstTest + i;
    const unsigned outcome = firstTest + tests.size();
    if (outcome >> outcomeBits)
      return none;
    tests.push_back(&leaf);
    hasFunctions |= !isNumber(leaf) && !isKeyword(leaf);
    if (isNumber(leaf) || isKeyword(leaf)) {
      auto &table = isNumber(leaf) ? numbers : keywords;
      const Key key = isNumber(leaf) ? keyOfNumber(leaf.info->literal)
                                     : keyOfLastWord(leaf.info->text);
      if (auto [entry, isNew] = table.try_emplace(key, outcome); !isNew)
        entry->second = several;
    }
    masks.resize(masks.size() + words);
    return outcome;
  }

  /// The attribute or type, or null.
  DAGMATCH_INLINE const void *read(mlir::Operation *op) const {
    mlir::Value value;
    for (Path rest = subject.path; rest; rest >>= 3) {
      const unsigned operand = (rest & 7) - 1;
      if (!op || operand >= op->getNumOperands())
        return nullptr;
      value = op->getOperand(operand);
      op = ownerOfFirstResult(value);
    }
    if (LLVM_LIKELY(subject.aspect == Aspect::Constant && value))
      return op ? constantBehind(value) : nullptr;
    return readOther(op, value);
  }

  DAGMATCH_INLINE const void *constantBehind(mlir::Value value) const {
    return rule.code->constantBehind(rule.resolved.binding, value)
        .getAsOpaquePointer();
  }

  DAGMATCH_NOINLINE const void *readOther(mlir::Operation *op,
                                          mlir::Value value) const {
    if (subject.aspect == Aspect::Attribute)
      return op ? attribute.readFrom(op).getAsOpaquePointer() : nullptr;
    value = subject.path ? value : soleResult(op);
    if (!value)
      return nullptr;
    if (subject.aspect == Aspect::Constant)
      return constantBehind(value);
    return (subject.aspect == Aspect::Type ? value.getType()
                                           : elementTypeOf(value.getType()))
        .getAsOpaquePointer();
  }

  /// Attributes and types are uniqued, so an address decides. One word holds it
  /// and its outcome, so threads share the memo without a lock.
  DAGMATCH_INLINE unsigned outcomeOf(const void *found) const {
    const Word address = reinterpret_cast<std::uintptr_t>(found);
    std::atomic<Word> &slot = memo[mix(address, 0) >> 32 & memoMask];
    const Word known = slot.load(std::memory_order_relaxed);
    if (LLVM_LIKELY(known >> outcomeBits == address))
      return known & ((1U << outcomeBits) - 1);
    return learn(found, slot);
  }

  DAGMATCH_NOINLINE unsigned learn(const void *found,
                                   std::atomic<Word> &slot) const {
    unsigned outcome = none;
    const auto passes = [&](unsigned test) {
      outcome = outcome == none || outcome == test ? test : several;
    };
    const auto stored = mlir::Attribute::getFromOpaquePointer(found);
    for (unsigned i = 0; hasFunctions && i < tests.size(); ++i)
      if (const LeafTest &test = tests[i]->test;
          test.ofType
              ? test.ofType(mlir::Type::getFromOpaquePointer(found))
              : !isNumber(*tests[i]) && (test.ofAttribute(stored) & EitherWay))
        passes(firstTest + i);
    if (const unsigned test =
            keywords.empty() ? none : outcomeOfKeyword(stored))
      passes(test);
    if (!numbers.empty()) {
      const RawElements elements(stored);
      for (bool asUnsigned = false; elements.size(); asUnsigned = true) {
        const Number first = elements.number(0, asUnsigned);
        if (const unsigned test = numbers.lookup(keyOfNumber(first)))
          passes(test);
        if (asUnsigned || !first.negative)
          break;
      }
      // The blob behind a resource can be replaced.
      if (llvm::isa<mlir::DenseResourceElementsAttr>(stored))
        return outcome;
    }
    const Word address = reinterpret_cast<std::uintptr_t>(found);
    if (address >> (64 - outcomeBits) == 0)
      slot.store(address << outcomeBits | outcome, std::memory_order_relaxed);
    return outcome;
  }

  Demand subject;
  const BoundRule &rule;
  InternedName attribute;
  llvm::SmallVector<const Syntax *, 0> tests;
  bool hasFunctions = false;
  /// The outcomes of the tests that need no call.
  llvm::DenseMap<Key, unsigned> numbers, keywords;
  /// A mask of this many words for each outcome.
  std::size_t words;
  llvm::SmallVector<Word, 0> masks;
  std::atomic<Word> *memo = nullptr;
  std::size_t memoMask = 0;
};

/// Tries the rules whose cases pass all filters, in their order.
class Sieve : public Dispatch {
public:
  /// Null if no subject tells `cases` apart.
  DAGMATCH_COLD static const Dispatch *of(mlir::MLIRContext *context,
                                          Arena &arena, const Cases &cases) {
    llvm::SmallVector<const Filter *, 0> filters;
    for (const Case *each : cases)
      for (const Demand &demand : each->demands()) {
        bool isNew = demand.aspect != Aspect::OpName;
        for (const Filter *filter : filters)
          isNew = isNew && !filter->isAbout(demand, *each->rule);
        if (isNew)
          filters.push_back(&arena.make<Filter>(context, std::ref(arena), cases,
                                                demand, *each->rule));
      }
    Sieve &sieve = arena.make<Sieve>();
    sieve.run = sift;
    for (const Filter *filter : filters)
      if (filter->isWorthAsking() && sieve.filters.size() < maxFilters)
        sieve.filters.push_back(filter);
    if (sieve.filters.empty())
      return nullptr;
    for (const Case *each : cases) {
      const std::size_t index = sieve.rules.size();
      bool isTested = false;
      for (const Filter *filter : sieve.filters)
        isTested |= !(filter->indifferent()[index / 64] >> index % 64 & 1);
      sieve.testsEachCase &= isTested;
      sieve.rules.push_back(each->rule);
    }
    return &sieve;
  }

private:
  /// It takes no more, since each costs about as much as trying a rule.
  static constexpr std::size_t maxFilters = 8;

  static mlir::LogicalResult sift(const Dispatch &self, mlir::Operation *root,
                                  Driver driver, mlir::Operation *last) {
    const auto &sieve = static_cast<const Sieve &>(self);
    const Filter::Word *masks[maxFilters];
    const Filter::Word **next = masks;
    bool mayMatch = !sieve.testsEachCase;
    for (const Filter *filter : sieve.filters)
      mayMatch |= (*next++ = filter->survivors(root)) != nullptr;
    return mayMatch ? sieve.trySurvivors(masks, root, driver, last)
                    : mlir::failure();
  }

  DAGMATCH_NOINLINE mlir::LogicalResult
  trySurvivors(const Filter::Word *const *masks, mlir::Operation *root,
               Driver driver, mlir::Operation *last) const {
    const BoundRule *tried = nullptr;
    for (std::size_t word = 0; word * 64 < rules.size(); ++word) {
      Filter::Word alive = ~Filter::Word{0};
      for (std::size_t i = 0; i < filters.size() && alive; ++i)
        alive &= (masks[i] ? masks[i] : filters[i]->indifferent())[word];
      for (; alive; alive &= alive - 1) {
        const BoundRule *rule = rules[word * 64 + std::countr_zero(alive)];
        if (std::exchange(tried, rule) != rule &&
            mlir::succeeded((*rule)(root, driver, last)))
          return mlir::success();
      }
    }
    return mlir::failure();
  }

  llvm::SmallVector<const Filter *, 0> filters;
  /// The rule of each case. The cases of one rule are adjacent.
  llvm::SmallVector<const BoundRule *, 0> rules;
  /// No case is left if no test passes, as on most misses.
  bool testsEachCase = true;
};

} // namespace dagmatch::detail
