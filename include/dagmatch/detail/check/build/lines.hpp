// The lines of a report: the type of each, and the types that the other values
// of its programs take.
#pragma once

#include "dagmatch/check/widths.hpp"
#include "dagmatch/detail/check/build/checked_rule.hpp"
#include "dagmatch/detail/check/build/instance_builder.hpp"

namespace dagmatch::check::detail {

class Lines {
public:
  struct Entry {
    std::string name;
    Line line;
    /// Null if the line cannot be checked, for the reason in `obstacle`.
    OpCatalog *catalog = nullptr;
    const char *obstacle = "";
  };

  /// A conversion may also give one of the element types `moreTargets`.
  Lines(mlir::MLIRContext *context, const Subject &set,
        const Semantics &semantics, llvm::ArrayRef<llvm::StringRef> names,
        llvm::ArrayRef<llvm::StringRef> moreTargets)
      : context(context), set(set), semantics(semantics) {
    for (const llvm::StringRef name : names)
      if (name == everyWidth)
        for (unsigned width = 1; width <= widest; ++width)
          entries.push_back({"i" + std::to_string(width),
                             {.type = mlir::IntegerType::get(context, width),
                              .isOfEveryWidth = true}});
      else
        entries.push_back({name.str(), {mlir::parseType(name, context)}});

    Types listed;
    for (const auto &[name, line, catalog, obstacle] : entries)
      if (!line.isOfEveryWidth && line.type && ElementType::of(line.type))
        listed.insert(mlir::getElementTypeOrSelf(line.type));
    for (const llvm::StringRef name : moreTargets)
      listed.insert(mlir::parseType(name, context));
    const bool hasEveryWidth = llvm::is_contained(names, everyWidth);
    OpCatalog *shared = addCatalog(listed);

    for (Entry &entry : entries) {
      const mlir::Type type = entry.line.type;
      if (!type || !ElementType::of(type) || !shapeOf(type)) {
        entry.obstacle = "this is not a statically shaped type of numbers";
        continue;
      }
      entry.catalog = hasEveryWidth ? addCatalogBeside(type, listed) : shared;
      if (!entry.catalog)
        entry.obstacle = "one check takes at most 30 element types";
    }
  }

  std::vector<Entry> entries;
  /// Never empty.
  std::deque<OpCatalog> catalogs;

private:
  using Types = llvm::SetVector<mlir::Type>;
  static constexpr unsigned widest = 64;

  /// Null if there are too many types.
  OpCatalog *addCatalog(const Types &types) {
    OpCatalog &catalog = catalogs.emplace_back(
        context, set.rows, semantics,
        types.getArrayRef().take_front(OpCatalog::maxListed));
    catalog.typeTests = set.storage->typeTests;
    return types.size() <= OpCatalog::maxListed ? &catalog : nullptr;
  }

  /// All pairs of widths would take minutes, and all triples hours.
  OpCatalog *addCatalogBeside(mlir::Type type, Types types) {
    const unsigned own = ElementType::of(type)->width;
    for (const unsigned width :
         {own, 1U, own / 2, own - 1, own + 1, 2 * own, widest})
      types.insert(
          mlir::IntegerType::get(context, std::clamp(width, 1U, widest)));
    OpCatalog *catalog = addCatalog(types);
    if (catalog)
      catalog->boundOnTypes = "other integers of 1 or 64 bits, half or twice "
                              "as wide, or one bit apart";
    return catalog;
  }

  mlir::MLIRContext *context;
  const Subject &set;
  const Semantics &semantics;
};

} // namespace dagmatch::check::detail
