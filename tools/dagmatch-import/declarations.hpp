// What the rules of one file share: functions, classes and captures.
#pragma once

#include "cpp_text.hpp"

#include <map>

namespace dagmatch::drr {

struct Parameter {
  std::string type;
  /// Empty if the body has no use for it.
  std::string name = {};
};

struct Function {
  std::string result;
  std::vector<Parameter> parameters = {};
  std::string body = {};
};

class Declarations {
public:
  /// No function may hide a name that some snippet uses.
  explicit Declarations(llvm::StringSet<> usedBySnippets = {})
      : usedBySnippets(std::move(usedBySnippets)) {
    for (const llvm::StringRef name :
         wordsIn("_ all classes maybe movesEffects options priority rootOp "
                 "rule rules "
                 "var AsPattern RuleOptions"))
      names.reserve(name);
  }

  /// The name of `function`. Those with one `key` are one.
  Code declare(llvm::StringRef wanted, const std::string &key,
               const Function &function) {
    std::string &name = functionNames[key];
    if (name.empty()) {
      name = names.fresh(camelCase(wanted), "Of", usedBySnippets);
      functions += textOf(name, function) + '\n';
    }
    return word(name);
  }

  Code capture(llvm::StringRef wanted, llvm::StringRef type) {
    std::string &name = captureNames[{wanted.str(), type.str()}];
    if (name.empty()) {
      name = names.fresh(wanted,
                         type == "mlir::Value"        ? "Value"
                         : type == "mlir::ValueRange" ? "Range"
                         : type.ends_with("Attr") || type.ends_with("Attribute")
                             ? "Attr"
                             : "Op");
      captures[name] = "var<" + quoted(name) +
                       (type == "mlir::Value" ? "" : ", " + shortName(type)) +
                       ">";
    }
    return {.head = name, .isCapture = true};
  }

  /// How a rule spells a class: without its namespace, unless another has that
  /// name.
  std::string shortName(llvm::StringRef spelt) {
    const std::string full = withoutRootScopes(spelt.trim());
    const llvm::StringRef last = llvm::StringRef(full).rsplit("::").second;
    if (!classes.contains(full) && names.isFree(last) && llvm::isUpper(last[0]))
      classes[full] = names.fresh(last);
    const auto found = classes.find(full);
    return found == classes.end() ? full : found->second;
  }

  Names names;
  llvm::StringSet<> usedBySnippets;
  /// Their definitions, each before those that call it.
  std::string functions;
  /// From a full name to a short one, and from a capture to its `var`.
  std::map<std::string, std::string> classes, captures;

private:
  /// A template could not be passed to a rule, so it is written as a lambda.
  static std::string textOf(const std::string &name, const Function &function) {
    std::vector<Code> parameters;
    for (const auto &[type, own] : function.parameters) {
      const bool hugs =
          own.empty() || type.ends_with('*') || type.ends_with('&');
      parameters.push_back(word(type + (hugs ? "" : " ") + own));
    }
    const bool isGeneric =
        llvm::any_of(function.parameters,
                     [](const Parameter &each) { return each.type == "auto"; });
    std::string text = isGeneric ? "constexpr auto " + name + " = "
                                 : "static " + function.result + " ";
    const std::string end = isGeneric && function.result != "auto"
                                ? " -> " + function.result + " {"
                                : " {";
    if (!isGeneric && text.size() + name.size() > lineWidth / 2)
      text.back() = '\n';
    Layout(text).add(call(isGeneric ? "[]" : name, parameters), end.size());
    const llvm::StringRef body = llvm::StringRef(function.body).trim();
    const bool isShort =
        !body.contains('\n') && text.find('\n') == text.npos &&
        text.size() + end.size() + body.size() + 4 <= lineWidth;
    return text + end +
           (isShort ? " " + body.str() + " " : '\n' + function.body) +
           (isGeneric ? "};\n" : "}\n");
  }

  std::map<std::string, std::string> functionNames;
  std::map<std::pair<std::string, std::string>, std::string> captureNames;
};

} // namespace dagmatch::drr
