// Makes a named function of a C++ snippet with placeholders.
#pragma once

#include "declarations.hpp"
#include "term.hpp"

#include <mlir/TableGen/Format.h>

namespace dagmatch::drr {

/// How a placeholder of a snippet gets what DRR would put there.
struct Passed {
  /// What the rule hands to the function, and the parameter that takes it.
  Code argument;
  std::string type, name;
  /// What the placeholder becomes. `@` stands for the parameter.
  std::string access = "@";
};

struct Snippet {
  /// What its function should be called.
  std::string name;
  std::string text;
  /// For `$0` and on, and for `$_self`.
  std::vector<Passed> positional = {};
  std::optional<Passed> self = {};
  /// In place of `positional`: variables of the function itself.
  std::vector<std::string> locals = {};
};

inline std::string replaced(llvm::StringRef text, llvm::StringRef from,
                            llvm::StringRef to) {
  return llvm::join(llvm::split(text, from), to);
}

class Snippets {
public:
  Snippets(Declarations &declarations, const llvm::Record &pattern)
      : declarations(declarations), pattern(pattern) {}

  /// The name of the record, or of its class, or else what it says or calls.
  std::string nameFor(const llvm::Record &def, llvm::StringRef text) const {
    if (!def.isAnonymous())
      return def.getName().str();
    const llvm::StringRef base =
        def.getDirectSuperClasses().front().first->getName();
    if (!mentions("NativeCodeCall NativeCodeCallVoid Constraint AttrConstraint "
                  "TypeConstraint PropConstraint Attr Type CPred And Or",
                  base))
      return base.str();
    if (const llvm::RecordVal *field = def.getValue("summary"))
      if (const auto *summary =
              llvm::dyn_cast<llvm::StringInit>(field->getValue());
          summary && !summary->getValue().empty() &&
          wordsIn(summary->getValue()).size() <= 5)
        return summary->getValue().str();
    llvm::SmallVector<llvm::StringRef, 3> called;
    static const llvm::Regex firstCall("([A-Za-z_][A-Za-z0-9_]*)(<[^(]*>)?\\(");
    const bool isTest = !def.isSubClassOf("NativeCodeCall");
    if (firstCall.match(text, &called))
      return (isTest ? "test " : "call ") + called[1].str();
    return (isTest ? "test for " : "value for ") +
           (pattern.isAnonymous() ? "rule" : pattern.getName().str());
  }

  /// The arguments of a `.where`.
  std::vector<Code> guard(const Snippet &snippet) {
    Draft draft = fillIn(snippet, /*keepsSelf=*/false);
    if (draft.needsRewriter())
      draft.declareRewriter(draft.passRoot() + "->getContext()");
    draft.function.result = "bool";
    draft.function.body += statementOf("return ", asBool(draft.text));
    return finish(snippet, draft);
  }

  /// A function of `$_self` alone, whose body `end` completes from the text.
  Code ofSelf(const Snippet &snippet, llvm::StringRef result,
              llvm::function_ref<std::string(llvm::StringRef)> end) {
    Draft draft = fillIn(snippet, /*keepsSelf=*/true);
    if (Parameter &self = draft.function.parameters[0]; draft.needsRewriter()) {
      self.name = self.name.empty() ? "self" : self.name;
      draft.declareRewriter(
          self.name + (self.type.ends_with('*') ? "->" : ".") + "getContext()");
    }
    draft.function.result = result;
    draft.function.body += end(draft.text);
    draft.key += end("");
    return finish(snippet, draft).front();
  }

  Code leaf(const Snippet &snippet, llvm::StringRef description) {
    const auto end = [](llvm::StringRef text) {
      return statementOf("return ", asBool(text));
    };
    return call("m_If<" + quoted(description) + ">",
                {ofSelf(snippet, "bool", end)});
  }

  /// An expression of a replacement, which gives a `result`.
  Code expression(const Snippet &snippet, llvm::StringRef result) {
    Draft draft = fillIn(snippet, /*keepsSelf=*/false);
    const bool builds = draft.needsRewriter() || result == "void" ||
                        mentions(draft.text, draft.location);
    if (builds) {
      const auto ifUsed = [&](const std::string &name) {
        return mentions(draft.text, name) ? name : "";
      };
      draft.function.parameters.insert(
          draft.function.parameters.begin(),
          {{"mlir::PatternRewriter &", ifUsed("rewriter")},
           {"mlir::Location", ifUsed(draft.location)}});
    }
    draft.function.result = result;
    draft.function.body = statementOf(result == "void" ? "" : "return ",
                                      withoutParentheses(draft.text));
    return call(builds ? "b_Call" : "b_Compute", finish(snippet, draft));
  }

  /// What DRR would put for `passed`, as an expression of a replacement.
  Code expression(const Passed &passed, llvm::StringRef name) {
    return passed.access == "@"
               ? passed.argument
               : expression({"get " + name.str(), "$0", {passed}}, "auto");
  }

private:
  struct Draft {
    bool needsRewriter() const { return mentions(text, "rewriter"); }

    void declareRewriter(const std::string &context) {
      function.body = "  mlir::PatternRewriter rewriter(" + context + ");\n";
    }

    std::string passRoot(llvm::StringRef name = "") {
      arguments.push_back(word("rootOp"));
      function.parameters.push_back(
          {"mlir::Operation *",
           name.empty() ? names.fresh("root") : name.str()});
      return function.parameters.back().name;
    }

    Function function;
    std::vector<Code> arguments;
    std::string text, location, key;
    Names names;
  };

  static std::string asBool(llvm::StringRef text) {
    text = withoutParentheses(text);
    return looksBoolean(text) || text.contains("//")
               ? text.str()
               : "bool(" + text.str() + ")";
  }

  /// No snippet has these characters.
  static std::string markOf(std::size_t index) {
    return '\1' + std::to_string(index) + '\2';
  }

  Draft fillIn(const Snippet &snippet, bool keepsSelf) {
    Draft draft;
    draft.key = snippet.name + '\0' + snippet.text;
    for (const llvm::StringRef used : wordsIn(snippet.text)) {
      draft.names.reserve(used);
      declarations.usedBySnippets.insert(used);
    }
    draft.names.reserve("rewriter");
    // A snippet may know the names in the code that DRR generates.
    draft.location =
        mentions(snippet.text, "odsLoc") ? "odsLoc" : draft.names.fresh("loc");

    std::vector<Passed> all = snippet.positional;
    std::vector<std::string> marks = snippet.locals;
    for (std::size_t i = 0; i < all.size(); ++i)
      marks.push_back(markOf(i));
    tblgen::FmtContext context;
    context.withBuilder("rewriter").addSubst("_loc", draft.location);
    if (snippet.self) {
      context.withSelf(markOf(all.size()));
      all.push_back(*snippet.self);
    }
    draft.text = tblgen::tgfmt(snippet.text, &context, llvm::ArrayRef(marks));
    if (llvm::StringRef(draft.text).contains("<no-subst-found>"))
      llvm::PrintFatalError(pattern.getLoc(),
                            "a placeholder stands for nothing in: " +
                                snippet.text);
    for (auto [index, passed] : llvm::enumerate(all))
      pass(draft, passed, markOf(index), keepsSelf);
    if (!keepsSelf && mentions(snippet.text, "op0"))
      draft.passRoot("op0");
    draft.text = withoutRootScopes(llvm::StringRef(draft.text).trim());
    return draft;
  }

  static void pass(Draft &draft, const Passed &passed, const std::string &mark,
                   bool isNeeded) {
    const bool isUsed = llvm::StringRef(draft.text).contains(mark);
    // An argument that builds ops must be evaluated all the same.
    if (!isUsed && !isNeeded && passed.argument.isCapture)
      return;
    const std::size_t place =
        passed.argument.isCapture && passed.access != "@"
            ? llvm::find(draft.arguments, passed.argument) -
                  draft.arguments.begin()
            : draft.arguments.size();
    if (place == draft.arguments.size()) {
      draft.arguments.push_back(passed.argument);
      draft.function.parameters.push_back(
          {passed.type, isUsed ? draft.names.fresh(passed.name, "Arg") : ""});
    }
    const std::string &name = draft.function.parameters[place].name;
    if (passed.type == "auto")
      for (const char *access : {".", "->"})
        draft.text = markTemplates(draft.text, mark + access);
    draft.text = replaced(draft.text, mark, replaced(passed.access, "@", name));
    draft.key +=
        mark + std::to_string(place) + passed.type + '\0' + passed.access;
  }

  /// C++ must be told of a member template after `prefix`, whose type it does
  /// not know yet.
  static std::string markTemplates(llvm::StringRef text,
                                   const std::string &prefix) {
    std::string marked;
    for (const llvm::StringRef part : llvm::split(text, prefix)) {
      if (part.data() != text.data())
        marked +=
            prefix +
            (part.drop_while(isInWord).starts_with("<") ? "template " : "");
      marked += part;
    }
    return marked;
  }

  std::vector<Code> finish(const Snippet &snippet, Draft &draft) {
    draft.arguments.insert(
        draft.arguments.begin(),
        declarations.declare(snippet.name, draft.key + draft.function.result,
                             draft.function));
    return draft.arguments;
  }

  Declarations &declarations;
  const llvm::Record &pattern;
};

} // namespace dagmatch::drr
