// One form of a pattern as a graph of values, before types, shapes or IR. What
// several sub-patterns say of one value is gathered in one part.
#pragma once

#include "dagmatch/detail/check/build/choices.hpp"
#include "dagmatch/detail/check/build/op_catalog.hpp"

#include <deque>

namespace dagmatch::check::detail {

/// An `m_AnyOf`, and which of its children.
using Alternative = std::pair<const Syntax *, std::size_t>;

/// A free value, a constant, or a result of an op.
struct Part {
  /// The part that it has been merged into, or else itself.
  Part &self() { return merged ? merged->self() : *this; }

  bool isLeaf() const { return ops.empty() && !secondOf; }

  /// Every node of the pattern that matches it.
  std::vector<const Syntax *> mentions;
  /// Those that are ops, and the clauses of those.
  std::vector<const Syntax *> ops, clauses;
  std::vector<Part *> operands;
  bool listsOperands = false;
  /// Set if it is the second result of the op of that part.
  Part *secondOf = nullptr;

  bool isConstant = false;
  /// The numbers that a constant may be, but for rounding, if they are few.
  std::vector<double> numbers;
  /// The constant that it is related to.
  Part *related = nullptr;
  /// The reduction of which it is the number of terms.
  Part *counted = nullptr;

  /// Of a reduction by meaning: the op of its body, and whether its result is
  /// broadcast back.
  const char *combiner = nullptr;
  bool spreads = false;

  // The later stages fill these in.
  TypeSet types = 0;
  const Typing *typing = nullptr;
  /// The rule can tell which flags its op has, or a lambda can reach it.
  bool isSeen = false, isReachedByLambda = false;
  /// It has another shape than the ops that use it.
  bool isOdd = false;
  /// Its op commutes, and is built with its operands in the other order.
  bool isSwapped = false;
  bool movesElements = false;
  mlir::Value value;

  Part *merged = nullptr;
};

class Sketch {
public:
  explicit Sketch(Choices &choices) : choices(choices) {}

  Part &add() { return storage.emplace_back(); }

  Part &named(const std::string &name) {
    Part *&part = names[name];
    return (part = part ? &part->self() : &add())->self();
  }

  /// Says that the op of `given` has these operands.
  void setOperands(Part &given, std::vector<Part *> operands) {
    Part &part = given.self();
    if (!std::exchange(part.listsOperands, true)) {
      part.operands = std::move(operands);
      return;
    }
    isPossible &= operands.size() == part.operands.size();
    // Two patterns for one op need not match its operands in one order.
    if (operands.size() == 2 && llvm::any_of(part.ops, commutes) &&
        choices.choose(2))
      std::swap(operands[0], operands[1]);
    for (auto [mine, other] : llvm::zip(std::vector(part.operands), operands))
      merge(*mine, *other);
  }

  /// Says that both are one value.
  void merge(Part &first, Part &second) {
    Part &kept = first.self(), &gone = second.self();
    if (&kept == &gone)
      return;
    gone.merged = &kept;
    llvm::append_range(kept.mentions, gone.mentions);
    llvm::append_range(kept.ops, gone.ops);
    llvm::append_range(kept.clauses, gone.clauses);
    kept.isConstant |= gone.isConstant;
    kept.spreads |= gone.spreads;
    if (kept.numbers.empty())
      kept.numbers = gone.numbers;
    kept.combiner = kept.combiner ? kept.combiner : gone.combiner;
    kept.related = kept.related ? kept.related : gone.related;
    kept.counted = kept.counted ? kept.counted : gone.counted;
    if (kept.secondOf && gone.secondOf)
      merge(*kept.secondOf, *gone.secondOf);
    kept.secondOf = kept.secondOf ? kept.secondOf : gone.secondOf;
    if (gone.listsOperands)
      setOperands(kept, gone.operands);
  }

  /// Lists the parts, once all have been merged.
  void settle() {
    for (Part *&root : roots)
      visit(root);
    for (auto &[name, part] : names)
      part = &part->self();
    for (Part *part : parts)
      for (Part **other : {&part->related, &part->counted})
        *other = *other ? &(*other)->self() : nullptr;
  }

  /// The first is the root of the match.
  std::vector<Part *> roots;
  /// Operands come before their users.
  std::vector<Part *> parts;
  std::map<std::string, Part *> names;
  /// The values whose types are named, by that name.
  std::multimap<std::string, Part *> typeNames;
  /// What is asked of the element types of values.
  std::vector<std::pair<Part *, const Syntax *>> typeTests;
  std::set<Alternative> alternatives;
  Coverage coverage;
  /// The pattern can tell one op from two equal ones.
  bool keepsOpsApart = false;
  /// False if the choices contradict each other.
  bool isPossible = true;

private:
  static bool commutes(const Syntax *op) {
    return op->flags &
           (dagmatch::detail::Commutative | dagmatch::detail::Mirrored);
  }

  void visit(Part *&part) {
    part = &part->self();
    if (!entered.insert(part).second) {
      // A name that stands inside what it captures.
      isPossible &= llvm::is_contained(parts, part);
      return;
    }
    if (part->secondOf)
      visit(part->secondOf);
    for (Part *&operand : part->operands)
      visit(operand);
    parts.push_back(part);
  }

  Choices &choices;
  std::deque<Part> storage;
  std::set<Part *> entered;
};

} // namespace dagmatch::check::detail
