// The C++ for all patterns of a file.
#pragma once

#include "overlap.hpp"

#include <llvm/Support/Path.h>

namespace dagmatch::drr {

/// Where `def` is written, after the comment that stands above it.
inline std::string originOf(const llvm::Record &def) {
  const llvm::SMLoc where = def.getLoc().front();
  const llvm::MemoryBuffer &file = *llvm::SrcMgr.getMemoryBuffer(
      llvm::SrcMgr.FindBufferContainingLoc(where));
  std::string text =
      comment((" " + llvm::sys::path::filename(file.getBufferIdentifier()) +
               ":" + llvm::Twine(llvm::SrcMgr.FindLineNumber(where)))
                  .str());
  llvm::StringRef above(file.getBufferStart(),
                        where.getPointer() - file.getBufferStart());
  std::string own;
  while (above.contains('\n')) {
    above = above.rsplit('\n').first;
    llvm::StringRef line = above.drop_front(above.rfind('\n') + 1).trim();
    if (!line.consume_front("//") || line.starts_with("==="))
      break;
    own.insert(0, comment(line));
  }
  return own + text;
}

/// A name that C++ cannot take could not stand in `patterns.add<...>` either.
inline bool hasClass(const llvm::Record &def) {
  return !def.isAnonymous() && isIdentifier(def.getName());
}

class OutputFile {
public:
  OutputFile(const llvm::RecordKeeper &records, bool freesOrder) {
    // A function's name must avoid the snippets that come after it too.
    translate(records, freesOrder);
    declarations = Declarations(declarations.usedBySnippets);
    translate(records, freesOrder);

    auto tried = llvm::to_vector(llvm::make_pointer_range(rules));
    llvm::sort(tried, [](const Rule *a, const Rule *b) {
      return std::pair(-a->benefit, a) < std::pair(-b->benefit, b);
    });
    findOverlaps(tried, freesOrder);
    source = llvm::sys::path::filename(records.getInputFilename());
  }

  void warn() const {
    for (const Rule &rule : rules)
      if (rule.shadow)
        llvm::PrintWarning(rule.def->getLoc(),
                           "this pattern can never fire beside '" +
                               rule.shadow->name +
                               "', and is left out of the set");
  }

  std::string text() const {
    const std::string space =
        "imported_" + llvm::convertToSnakeFromCamelCase(
                          camelCase(llvm::sys::path::stem(source)));
    auto written = llvm::to_vector(llvm::make_pointer_range(rules));
    llvm::sort(written, [](const Rule *a, const Rule *b) {
      return a->def->getID() < b->def->getID();
    });
    std::string text;
    llvm::raw_string_ostream out(text);
    out << comment(" Imported from " + source + ", and yours to edit.")
        << "// Include it after the headers of its dialects and of "
           "dagmatch.\n\n"
        << "namespace " << space << " {\n\n"
        << declarations.functions << names() << '\n';
    for (const Rule *rule : written)
      out << definitionOf(*rule) << '\n';
    for (const auto &[name, members] : sets())
      out << statement("constexpr auto " + name + " =", call("rules", members));
    out << R"(
// As in DRR. Without the first, the rules share one decision tree.
constexpr RuleOptions options = {.patternPerRule = true,
                                 .inheritsAttributes = false};

// For patterns.add<...>(context).
namespace classes {
)" << classes(written)
        << "} // namespace classes\n\n} // namespace " << space << "\n\n"
        << "using namespace " << space << "::classes;\n\n"
        << "[[maybe_unused]] void "
           "populateWithGenerated(mlir::RewritePatternSet "
           "&patterns) {\n  namespace imported = "
        << space << ";\n";
    for (const auto &[name, members] : sets())
      out << "  imported::" << name
          << ".in().populate(patterns, imported::options);\n";
    return text + "}\n";
  }

private:
  void translate(const llvm::RecordKeeper &records, bool freesOrder) {
    rules.clear();
    const auto defs = records.getAllDerivedDefinitionsIfDefined("Pattern");
    // A class would hide a rule of its name.
    for (const llvm::Record *def : defs)
      if (hasClass(*def) && llvm::isLower(def->getName()[0]))
        declarations.names.reserve(def->getName());
    for (const llvm::Record *def : defs)
      rules.push_back(RuleWriter(*def, ops, declarations, freesOrder).write());
    if (rules.empty())
      llvm::PrintFatalError("'" + records.getInputFilename() +
                            "' has no Pattern to import");
  }

  std::string names() const {
    std::set<std::string> used;
    for (const Rule &rule : rules)
      if (const Code code = rule.code(); !rule.twin)
        Code::walk(code, [&](const Code &part) {
          used.insert(part.head.substr(0, part.head.find('<')));
        });
    std::string text = "using namespace ::dagmatch;\n";
    // MLIR and many passes have matchers with such names, which would hide
    // ours.
    for (const std::string &name : used)
      if (name.starts_with("m_"))
        text += "using dagmatch::" + name + ";\n";
    for (const auto &[full, name] : declarations.classes)
      text += "using " + full + ";\n";
    text += '\n';
    for (const auto &[name, variable] : declarations.captures)
      if (used.contains(name))
        text += statement("constexpr auto " + name + " =", word(variable));
    return text;
  }

  static std::string definitionOf(const Rule &rule) {
    std::string text = originOf(*rule.def);
    if (rule.twin)
      return text + comment(" " + rule.name + " is " + rule.twin->variable +
                            " in another order.");
    if (rule.shadow)
      text += comment(" Not in the set: " + rule.shadow->variable +
                      " takes all that it matches.");
    return text +
           statement("constexpr auto " + rule.variable + " =", rule.code());
  }

  /// Among equal benefits DRR tries its patterns by name.
  std::vector<std::pair<std::string, std::vector<Code>>> sets() const {
    constexpr std::size_t mostInASet = 512;
    std::vector<std::pair<std::string, std::vector<Code>>> all = {{"all", {}}};
    for (const Rule &rule : rules) {
      if (all.back().second.size() == mostInASet)
        all.push_back({"all_" + std::to_string(all.size() + 1), {}});
      if (!rule.twin && !rule.shadow)
        all.back().second.push_back(word(rule.variable));
    }
    std::erase_if(all, [](const auto &set) { return set.second.empty(); });
    return all;
  }

  static std::string classes(llvm::ArrayRef<const Rule *> rules) {
    std::string text;
    for (const Rule *rule : rules)
      if (hasClass(*rule->def))
        text += statement("using " + rule->name + " =",
                          word("AsPattern<" +
                               (rule->twin ? rule->twin : rule)->variable +
                               ", options>"));
    return text;
  }

  tblgen::RecordOperatorMap ops;
  Declarations declarations;
  std::vector<Rule> rules;
  std::string source;
};

} // namespace dagmatch::drr
