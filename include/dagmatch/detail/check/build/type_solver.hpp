// Gives each part of a sketch an element type. Values that no op ties together
// take each of the types under check by themselves.
#pragma once

#include "dagmatch/detail/check/build/sketch.hpp"

#include <bit>

namespace dagmatch::check::detail {

class TypeSolver {
public:
  /// `line` is the type under check, with the shape that values get.
  TypeSolver(Sketch &sketch, OpCatalog &catalog, Choices &choices,
             mlir::Type line)
      : sketch(sketch), catalog(catalog), choices(choices), line(line) {}

  /// False if no valid IR has the line's type where these choices put it.
  bool solve() {
    for (Part *part : sketch.parts)
      part->types = (TypeSet(1) << catalog.elementTypes.size()) - 1;
    // A conversion could give any type, so it never brings in one that is not
    // under check.
    if (!narrow(/*withConversions=*/false))
      return false;
    for (Part *part : sketch.parts)
      if (converts(*part)) {
        preferListed(*part);
        for (Part *operand : part->operands)
          preferListed(*operand);
      }
    if (!narrow())
      return false;
    Part &anchor = findAnchor();
    anchor.types &= bitOf(mlir::getElementTypeOrSelf(line));
    if (!anchor.types || !narrow() || !passTypeTests())
      return false;
    for (Part *part : sketch.parts) {
      if (std::has_single_bit(part->types))
        continue;
      preferListed(*part);
      for (std::size_t skips = choices.choose(std::popcount(part->types));
           skips > 0; --skips)
        part->types &= part->types - 1;
      part->types = TypeSet(1) << std::countr_zero(part->types);
      if (!narrow())
        return false;
    }
    const TypeSet others =
        catalog.listed & ~anchor.types & ~(TypeSet(1) << catalog.truth);
    for (const Part *part : sketch.parts)
      if (catalog.boundOnTypes && (part->types & others))
        sketch.coverage.bounds.insert(catalog.boundOnTypes);
    return true;
  }

  /// The uses of its op that the types of `part` and its operands still allow.
  std::vector<const Typing *> typingsOf(const Part &part) {
    std::vector<const Typing *> found;
    for (const Typing &typing :
         catalog.typingsOf(*part.ops[0], part.operands.size(), line)) {
      bool fits = part.types >> typing.types.back() & 1;
      for (std::size_t i = 0; fits && i < part.operands.size(); ++i)
        fits = part.operands[i]->types >> typing.types[i] & 1;
      if (fits)
        found.push_back(&typing);
    }
    return found;
  }

private:
  TypeSet bitOf(mlir::Type element) const {
    return TypeSet(1) << catalog.placeOf(element);
  }

  bool converts(const Part &part) const {
    return !part.ops.empty() && catalog.traitsOf(*part.ops[0]).converts;
  }

  void preferListed(Part &part) const {
    if (part.types & catalog.listed)
      part.types &= catalog.listed;
  }

  /// The part that has the type of the report's line: the first free value that
  /// can be a number, or else the first constant or op.
  Part &findAnchor() const {
    const TypeSet numbers = catalog.listed & ~(TypeSet(1) << catalog.truth);
    const auto rank = [&](const Part *part) {
      return std::array{!(part->types & numbers),
                        !(part->types & catalog.listed), !part->isLeaf(),
                        part->isConstant};
    };
    return **std::ranges::min_element(sketch.parts, {}, rank);
  }

  bool passTypeTests() {
    for (const auto &[part, test] : sketch.typeTests) {
      TypeSet passing = 0;
      for (auto [place, type] : llvm::enumerate(catalog.elementTypes))
        passing |= TypeSet(catalog.typeTests.at(test)(type)) << place;
      preferListed(part->self());
      limit(part->self(), passing);
      if (!narrow()) {
        sketch.coverage.refusal = test;
        return false;
      }
    }
    return true;
  }

  /// Drops the types that some op rules out, until none is left to drop.
  bool narrow(bool withConversions = true) {
    for (hasChanged = true; std::exchange(hasChanged, false);) {
      for (Part *part : sketch.parts)
        if (part->secondOf && !part->secondOf->ops.empty())
          narrowSecondResult(*part);
        else if (!part->ops.empty() && (withConversions || !converts(*part)))
          narrowOp(*part);
      for (const auto &[name, part] : sketch.typeNames) {
        Part &first = sketch.typeNames.lower_bound(name)->second->self();
        limit(first, part->self().types);
        limit(part->self(), first.types);
      }
    }
    return llvm::all_of(sketch.parts,
                        [](const Part *part) { return part->types != 0; });
  }

  void limit(Part &part, TypeSet allowed) {
    hasChanged |= (part.types & ~allowed) != 0;
    part.types &= allowed;
  }

  void narrowOp(Part &part) {
    std::vector<TypeSet> allowed(part.operands.size() + 1);
    for (const Typing *typing : typingsOf(part))
      for (std::size_t i = 0; i < allowed.size(); ++i)
        allowed[i] |= TypeSet(1) << typing->types[i];
    for (std::size_t i = 0; i < part.operands.size(); ++i)
      limit(*part.operands[i], allowed[i]);
    limit(part, allowed.back());
  }

  void narrowSecondResult(Part &part) {
    TypeSet firsts = 0, seconds = 0;
    for (const Typing *typing : typingsOf(*part.secondOf))
      if (typing->second && (part.types >> *typing->second & 1)) {
        firsts |= TypeSet(1) << typing->types.back();
        seconds |= TypeSet(1) << *typing->second;
      }
    limit(*part.secondOf, firsts);
    limit(part, seconds);
  }

  Sketch &sketch;
  OpCatalog &catalog;
  Choices &choices;
  mlir::Type line;
  bool hasChanged = false;
};

} // namespace dagmatch::check::detail
