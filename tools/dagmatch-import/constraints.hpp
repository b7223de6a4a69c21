// The patterns for ODS constraints on a type or an attribute.
#pragma once

#include "snippets.hpp"

namespace dagmatch::drr {

/// `combinator(parts...)`, where `_` is neutral or, in `m_AnyOf`, decides.
inline Code combined(llvm::StringRef combinator, llvm::ArrayRef<Code> parts) {
  std::vector<Code> kept;
  for (const Code &part : parts) {
    if (part.is("_") && combinator == "m_AnyOf")
      return part;
    if (part.is(combinator))
      llvm::append_range(kept, part.arguments);
    else if (!part.is("_") && !llvm::is_contained(kept, part))
      kept.push_back(part);
  }
  return kept.empty()       ? word("_")
         : kept.size() == 1 ? kept[0]
                            : call(combinator, kept);
}

/// As the arguments of a step such as `m_Attr`, which all must match.
inline std::vector<Code> conjunctsOf(const Code &pattern) {
  return pattern.is("m_AllOf") ? pattern.arguments
         : pattern.is("_")     ? std::vector<Code>()
                               : std::vector{pattern};
}

inline Code stepTo(llvm::StringRef step, const Code &pattern) {
  return pattern.is("_") ? pattern : call(step, conjunctsOf(pattern));
}

class Constraints {
public:
  Constraints(Declarations &declarations, Snippets &snippets)
      : declarations(declarations), snippets(snippets) {}

  /// Each part of MLIR's own constraints becomes a combinator, if there is one
  /// that means just the same. A user's own constraint becomes one function.
  Code patternFor(const llvm::Record &def, bool isOfType) {
    const tblgen::Constraint constraint(&def);
    if (constraint.getPredicate().isNull())
      return word("_");
    const llvm::Record &predicate = constraint.getPredicate().getDef();
    if (isStock(predicate, isOfType))
      return translate(predicate, isOfType);
    const std::string text = constraint.getConditionTemplate();
    return test(snippets.nameFor(def, text), text, constraint.getSummary(),
                isOfType);
  }

private:
  static std::vector<const llvm::Record *>
  childrenOf(const llvm::Record &predicate) {
    return predicate.getValueAsListOfDefs("children");
  }

  /// The predicate that `predicate` applies to the elements of a shaped type.
  static const llvm::Record *onElements(const llvm::Record &predicate) {
    const auto says = [&](llvm::StringRef field, llvm::StringRef text) {
      return predicate.getValueAsString(field) == text;
    };
    const std::string element =
        "::llvm::cast<::mlir::ShapedType>($_self).getElementType()";
    if (predicate.isSubClassOf("SubstLeaves") && says("pattern", "$_self") &&
        says("replacement", element))
      return childrenOf(predicate)[0];
    if (predicate.isSubClassOf("Concat") &&
        says("prefix", "[](::mlir::Type elementType) { return ") &&
        says("suffix", "; }(" + element + ")"))
      return childrenOf(*childrenOf(predicate)[0])[0];
    return nullptr;
  }

  static bool isLogic(const llvm::Record &predicate) {
    return predicate.isSubClassOf("And") || predicate.isSubClassOf("Neg") ||
           (predicate.isSubClassOf("Or") && !childrenOf(predicate).empty());
  }

  bool isStock(const llvm::Record &predicate, bool isOfType) {
    if (const llvm::Record *inner = isOfType ? onElements(predicate) : nullptr)
      return isStock(*inner, isOfType);
    if (isLogic(predicate))
      return llvm::all_of(childrenOf(predicate), [&](const llvm::Record *each) {
        return isStock(*each, isOfType);
      });
    const unsigned file =
        llvm::SrcMgr.FindBufferContainingLoc(predicate.getLoc().front());
    return known(tblgen::Pred(&predicate).getCondition(), isOfType) ||
           (file &&
            llvm::SrcMgr.getMemoryBuffer(file)->getBufferIdentifier().contains(
                "mlir/IR/"));
  }

  Code translate(const llvm::Record &predicate, bool isOfType) {
    if (const llvm::Record *inner = isOfType ? onElements(predicate) : nullptr)
      return stepTo("m_ElementType", translate(*inner, isOfType));
    if (!isLogic(predicate)) {
      const std::string text = tblgen::Pred(&predicate).getCondition();
      if (const std::optional<Code> pattern = known(text, isOfType))
        return *pattern;
      return test(snippets.nameFor(predicate, lastCallOf(text)), text, "",
                  isOfType);
    }
    std::vector<Code> parts;
    for (const llvm::Record *child : childrenOf(predicate))
      // `m_Rank` tests that too.
      if (child->getName() != "HasRankPred" ||
          !predicate.isSubClassOf("HasAnyRankOfPred"))
        parts.push_back(translate(*child, isOfType));
    return predicate.isSubClassOf("Neg")  ? call("m_Unless", parts)
           : predicate.isSubClassOf("Or") ? combined("m_AnyOf", parts)
                                          : combined("m_AllOf", parts);
  }

  static llvm::StringRef lastCallOf(llvm::StringRef text) {
    text = withoutParentheses(text);
    return text.drop_front(outermost(text).rfind('.') + 1);
  }

  Code test(const std::string &name, const std::string &text,
            llvm::StringRef summary, bool isOfType) {
    const Passed self = {word("_"), isOfType ? "mlir::Type" : "mlir::Attribute",
                         isOfType ? "type" : "attribute"};
    return snippets.leaf({name, text, {}, self},
                         summary.empty() ? name : summary);
  }

  /// The combinator for a condition on `$_self`, if there is one.
  std::optional<Code> known(llvm::StringRef condition, bool isOfType) {
    std::string text = withoutParentheses(condition).str();
    std::erase_if(text, llvm::isSpace);
    llvm::SmallVector<llvm::StringRef> found;
    const auto is = [&](const llvm::Twine &form) {
      return llvm::Regex(("^" + form + "$").str()).match(text, &found);
    };
    const std::string isa = "(::)?(llvm::|mlir::)?isa<([A-Za-z0-9_:]+)>";
    const std::string cast = "::llvm::cast<[A-Za-z:]+>\\(\\$_self\\)";
    const auto within = [&](llvm::StringRef step, const llvm::Twine &inner) {
      const std::optional<Code> pattern = known(inner.str(), true);
      return pattern ? std::optional(stepTo(step, *pattern)) : std::nullopt;
    };
    if (text == "true")
      return word("_");
    if (is(isa + "\\(\\$_self\\)"))
      return word("m_Isa<" + declarations.shortName(found[3]) + ">");
    if (!isOfType && is(cast + "\\.getType\\(\\)(\\..*)"))
      return within("m_AttrType", "$_self" + found[1]);
    if (!isOfType && is("(" + isa + ")\\(" + cast + "\\.getType\\(\\)\\)"))
      return within("m_AttrType", found[1] + "($_self)");
    if (!isOfType)
      return std::nullopt;

    if (is("\\$_self\\.getElementType\\(\\)(\\..*)"))
      return within("m_ElementType", "$_self" + found[1]);
    if (is("\\$_self\\.is(Signless|Signed|Unsigned)Integer\\(\\)"))
      return word("m_" + found[1] + "Integer");
    if (is("\\$_self\\.is(Signless|Signed|Unsigned)Integer\\(([0-9]+)\\)"))
      return exactly((found[1] == "Signed"     ? "si"
                      : found[1] == "Unsigned" ? "ui"
                                               : "i") +
                     found[2].str());
    if (is("\\$_self\\.is(B?F[0-9]+|Index)\\(\\)"))
      return exactly(found[1].lower());
    if (is("\\$_self\\.isInteger\\(([0-9]+)\\)"))
      return call("m_AnyOf", {exactly("i" + found[1].str()),
                              exactly("si" + found[1].str()),
                              exactly("ui" + found[1].str())});
    if (text == "$_self.isSignlessIntOrIndex()")
      return call("m_AnyOf", {word("m_SignlessInteger"), exactly("index")});
    if (is(cast + "\\.hasStaticShape\\(\\)"))
      return word("m_StaticShape");
    if (is(cast + "\\.getRank\\(\\)==([0-9]+)"))
      return word("m_Rank<" + found[1] + ">");
    if (is(cast + "\\.getRank\\(\\)(>0|>=1)"))
      return call("m_Unless", {word("m_Rank<0>")});
    return std::nullopt;
  }

  static Code exactly(const std::string &type) {
    return word("m_Type<" + quoted(type) + ">");
  }

  Declarations &declarations;
  Snippets &snippets;
};

} // namespace dagmatch::drr
