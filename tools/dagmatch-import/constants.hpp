// A `ConstantAttr` or an enum case: as a C++ literal where a rule can spell it
// so.
#pragma once

#include "snippets.hpp"

namespace dagmatch::drr {

struct Literal {
  enum class Kind : std::uint8_t { Enum, Integer, Truth, String };
  Kind kind;
  std::string text;
  /// Of a number, as MLIR prints it.
  std::string type = {};
  /// The op stores nothing but attributes of its kind and type there.
  bool isDeclared = false;
};

/// The enum that `attribute` holds, if `m_Enum` can read it.
inline const llvm::Record *enumOf(const llvm::Record &attribute) {
  if (attribute.isSubClassOf("EnumAttrInfo"))
    return &attribute;
  if (!attribute.isSubClassOf("EnumAttr"))
    return nullptr;
  const llvm::StringRef format =
      attribute.getValueAsOptionalString("assemblyFormat").value_or("");
  return format == "$value" || format == "`<` $value `>`"
             ? attribute.getValueAsDef("enum")
             : nullptr;
}

inline std::optional<Literal> caseOf(const llvm::Record &enumeration,
                                     llvm::StringRef symbol,
                                     Declarations &declarations) {
  const auto isIt = [&](const llvm::Record *each) {
    return each->getValueAsString("symbol") == symbol;
  };
  if (!isIdentifier(symbol) ||
      llvm::none_of(enumeration.getValueAsListOfDefs("enumerants"), isIt))
    return std::nullopt;
  const std::string type = (enumeration.getValueAsString("cppNamespace") +
                            "::" + enumeration.getValueAsString("className"))
                               .str();
  return Literal{Literal::Kind::Enum,
                 declarations.shortName(type) + "::" + symbol.str(), "", true};
}

inline std::optional<Literal> integerOf(const llvm::Record &attribute,
                                        llvm::StringRef text) {
  const llvm::Record *type = attribute.getValueAsOptionalDef("valueType");
  std::int32_t number = 0;
  if (!type || attribute.isSubClassOf("EnumAttrInfo") ||
      text.getAsInteger(10, number) || text != std::to_string(number))
    return std::nullopt;
  if (type->getName() == "Index")
    return Literal{Literal::Kind::Integer, text.str(), "index"};
  const llvm::StringRef prefix = type->isSubClassOf("I")    ? "i"
                                 : type->isSubClassOf("SI") ? "si"
                                 : type->isSubClassOf("UI") ? "ui"
                                                            : "";
  if (prefix.empty() ||
      tblgen::Attribute(&attribute).getStorageType() != "::mlir::IntegerAttr")
    return std::nullopt;
  const std::int64_t width = type->getValueAsInt("bitwidth");
  const bool fits = width == 1 ? prefix == "i" && (number == 0 || number == 1)
                               : llvm::isIntN(width, number) &&
                                     (number >= 0 || prefix != "ui");
  if (!fits)
    return std::nullopt;
  return Literal{Literal::Kind::Integer, text.str(),
                 prefix.str() + std::to_string(width)};
}

/// Nothing if only its own C++ tells what `leaf` is.
inline std::optional<Literal> literalOf(const Term &leaf,
                                        Declarations &declarations) {
  const tblgen::NamedAttribute *named = leaf.declaredAttribute();
  // The base of an enum is the integer that stores it.
  const llvm::Record *declared = named ? &named->attr.getDef() : nullptr;
  while (declared && !enumOf(*declared) &&
         declared->getValueAsOptionalDef("baseAttr"))
    declared = declared->getValueAsDef("baseAttr");
  const llvm::Record *enumeration = declared ? enumOf(*declared) : nullptr;
  if (leaf.isA("EnumCase") && enumeration)
    return llvm::is_contained(enumeration->getValueAsListOfDefs("enumerants"),
                              leaf.def)
               ? caseOf(*enumeration, leaf.def->getValueAsString("symbol"),
                        declarations)
               : std::nullopt;
  if (!leaf.isA("ConstantAttr"))
    return std::nullopt;

  const llvm::Record &attribute = *leaf.def->getValueAsDef("attr");
  const llvm::StringRef text = leaf.def->getValueAsString("value").trim();
  static const llvm::Regex qualified("^[A-Za-z0-9_:]+$");
  static const llvm::Regex plainString("^\"[^\"\\]*\"$");
  std::optional<Literal> literal;
  if (enumeration && &attribute == declared && qualified.match(text))
    return caseOf(*enumeration, text.rsplit("::").second, declarations);
  if (attribute.getName() == "BoolAttr" && (text == "true" || text == "false"))
    literal = {Literal::Kind::Truth, text.str(), "i1"};
  else if (attribute.getName() == "StrAttr" && plainString.match(text))
    literal = {Literal::Kind::String, quoted(text.drop_front().drop_back())};
  else
    literal = integerOf(attribute, text);
  if (literal)
    literal->isDeclared = &attribute == declared;
  return literal;
}

/// The C++ that builds the `ConstantAttr` or enum case `leaf`, if it has any.
inline std::optional<Snippet> builderOf(const Term &leaf) {
  const bool isCase = leaf.isA("EnumCase");
  const llvm::Record *def = isCase ? leaf.def : leaf.def->getValueAsDef("attr");
  if (!def->isSubClassOf("Attr") || !tblgen::Attribute(def).isConstBuildable())
    return std::nullopt;
  const std::string value = isCase ? std::to_string(def->getValueAsInt("value"))
                                   : leaf.def->getValueAsString("value").str();
  const llvm::SmallVector<llvm::StringRef> words = wordsIn(value);
  const std::string name =
      !leaf.def->isAnonymous()
          ? leaf.def->getName().str()
          : (def->isAnonymous() ? "attr" : def->getName()).str() + " " +
                (words.empty() ? "" : words.back().str());
  return Snippet{"make " + name,
                 replaced(tblgen::Attribute(def).getConstBuilderTemplate(),
                          "$0", replaced(value, "$", "$$"))};
}

} // namespace dagmatch::drr
