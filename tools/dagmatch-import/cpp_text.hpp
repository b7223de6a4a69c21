// The little that is read of a C++ snippet, to make it look written by hand.
#pragma once

#include "code.hpp"
#include "names.hpp"

#include <llvm/Support/Regex.h>

namespace dagmatch::drr {

/// `text`, with all that is in brackets or quotes blanked out.
inline std::string outermost(llvm::StringRef text) {
  std::string seen = text.str();
  int depth = 0;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const bool wasQuoted = quote;
    if (quote && c == '\\' && i + 1 < text.size())
      seen[i++] = ' ';
    else if (quote ? c == quote : c == '"' || c == '\'')
      quote = quote ? 0 : c;
    depth -= !wasQuoted && llvm::StringRef(")]}").contains(c);
    if (depth > 0 || wasQuoted)
      seen[i] = ' ';
    depth += !wasQuoted && llvm::StringRef("([{").contains(c);
  }
  return seen;
}

inline llvm::StringRef withoutParentheses(llvm::StringRef text) {
  for (text = text.trim();
       text.starts_with("(") && outermost(text).find(')') + 1 == text.size();)
    text = text.drop_front().drop_back().trim();
  return text;
}

/// The operands of `text`, if its outermost operators are all `op`.
inline llvm::SmallVector<llvm::StringRef> splitAt(llvm::StringRef text,
                                                  llvm::StringRef op) {
  const std::string seen = outermost(text);
  if (seen.find('?') != seen.npos ||
      (op == "&&" && seen.find("||") != seen.npos))
    return {text};
  llvm::SmallVector<llvm::StringRef> parts;
  for (std::size_t start = 0, end = 0; end != seen.npos; start = end + 2)
    parts.push_back(text.slice(start, end = seen.find(op, start)).trim());
  return parts;
}

/// Whether `text` is sure to be a `bool`, and not something that only converts
/// to one in a condition.
inline bool looksBoolean(llvm::StringRef text) {
  static const llvm::Regex sign(
      "^!|==|!=|&&|\\|\\||<=|>=| < | > |^true$|^false$|"
      "(^|[.>:])(isa<.*>|(is|has)[A-Z_][A-Za-z0-9_]*|"
      "[a-z]*_of|[a-z_]*empty|succeeded|matchPattern)"
      "\\( *\\)$");
  return sign.match(outermost(text));
}

/// `start`, `text` and a semicolon, in a function's body.
inline std::string statementOf(llvm::StringRef start, llvm::StringRef text) {
  std::string lines = "  " + start.str();
  // A comment in the snippet would swallow the semicolon.
  const char *end = text.rsplit('\n').second.contains("//") ||
                            (!text.contains('\n') && text.contains("//"))
                        ? "\n  ;\n"
                        : ";\n";
  if (lines.size() + text.size() < lineWidth || text.contains("//"))
    return lines + text.str() + end;
  const llvm::StringRef op = splitAt(text, "||").size() > 1 ? "||" : "&&";
  const std::string separator =
      " " + op.str() + "\n" + std::string(lines.size(), ' ');
  return lines + llvm::join(splitAt(text, op), separator) + end;
}

/// `::mlir::Value` reads better as `mlir::Value`, and is as safe.
inline std::string withoutRootScopes(llvm::StringRef text) {
  std::string shorter;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const llvm::StringRef rest = text.drop_front(i);
    if ((rest.starts_with("::mlir::") || rest.starts_with("::llvm::") ||
         rest.starts_with("::std::")) &&
        (i == 0 || (!isInWord(text[i - 1]) && text[i - 1] != '>')) &&
        !text.take_front(i).contains('"'))
      i += 2;
    shorter += text[i];
  }
  return shorter;
}

} // namespace dagmatch::drr
