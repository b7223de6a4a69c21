// An expression of the output, and how it is laid out in lines.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/Twine.h>

#include <string>
#include <vector>

namespace dagmatch::drr {

inline constexpr std::size_t lineWidth = 80;

struct Code {
  /// A name or a literal, or else what is called.
  std::string head;
  std::vector<Code> arguments = {};
  /// The calls that follow it, such as `.as(x)`.
  std::vector<Code> methods = {};
  bool isCall = false;
  bool isCapture = false;
  /// An op whose first two arguments may trade places.
  bool commutes = false;

  bool operator==(const Code &) const = default;
  bool is(llvm::StringRef name) const {
    return head == name && methods.empty();
  }

  Code then(const llvm::Twine &method, std::vector<Code> given) const {
    Code longer = *this;
    longer.methods.push_back({method.str(), std::move(given), {}, true});
    return longer;
  }

  /// Calls `visit` on this, and on all within it.
  template <class Self>
  static void walk(Self &code, const auto &visit) {
    visit(code);
    for (auto *parts : {&code.arguments, &code.methods})
      for (Self &part : *parts)
        walk(part, visit);
  }
};

inline Code word(const llvm::Twine &text) { return {text.str()}; }

inline Code call(const llvm::Twine &function, std::vector<Code> arguments) {
  return {function.str(), std::move(arguments), {}, true};
}

inline std::string inOneLine(const Code &code) {
  std::string text = code.head;
  llvm::ListSeparator comma;
  text += code.isCall ? "(" : "";
  for (const Code &argument : code.arguments)
    text += llvm::StringRef(comma).str() + inOneLine(argument);
  text += code.isCall ? ")" : "";
  for (const Code &method : code.methods)
    text += "." + inOneLine(method);
  return text;
}

/// Appends expressions to a text, and breaks lines as LLVM's style does.
class Layout {
public:
  explicit Layout(std::string &text) : text(text) {}

  /// `after` characters will follow it on its last line.
  void add(const Code &code, std::size_t after) {
    const std::size_t start = column();
    if (tryLine("", code, after))
      return;
    text += code.head;
    if (code.isCall)
      addArguments(code, start, code.methods.empty() ? after : 0);
    for (const Code &method : code.methods) {
      const std::size_t rest = &method == &code.methods.back() ? after : 0;
      if (column() > start + 8)
        breakLine(start + 4);
      text += '.';
      add(method, rest);
    }
  }

private:
  std::size_t column() const { return text.size() - (text.rfind('\n') + 1); }
  void breakLine(std::size_t indent) {
    text += '\n' + std::string(indent, ' ');
  }

  bool tryLine(llvm::StringRef before, const Code &code, std::size_t after) {
    const std::string line = before.str() + inOneLine(code);
    if (column() + line.size() + after > lineWidth)
      return false;
    text += line;
    return true;
  }

  void addArguments(const Code &code, std::size_t start, std::size_t after) {
    text += '(';
    // Aligning would leave too little room.
    const auto isCramped = [&](const Code &argument) {
      return column() + inOneLine(argument).size() + 2 > lineWidth;
    };
    if (column() > start + 8 && llvm::any_of(code.arguments, isCramped))
      breakLine(start + 4);
    const std::size_t indent = column();
    bool mayShareLine = false;
    for (const Code &argument : code.arguments) {
      const bool isLast = &argument == &code.arguments.back();
      const std::size_t rest = isLast ? after + 1 : 1;
      // A chain of these would drift off the page.
      const bool continuesChain =
          isLast && code.head == "b_Let" && argument.head == "b_Let";
      if (continuesChain || !mayShareLine || !tryLine(" ", argument, rest)) {
        if (&argument != &code.arguments.front())
          breakLine(continuesChain ? start : indent);
        const std::size_t own = text.size();
        add(argument, rest);
        mayShareLine = text.find('\n', own) == text.npos;
      }
      text += isLast ? "" : ",";
    }
    text += ')';
  }

  std::string &text;
};

/// `start`, then `code` and a semicolon.
inline std::string statement(const llvm::Twine &start, const Code &code) {
  std::string text = start.str();
  const bool fits = text.size() + inOneLine(code).size() + 2 <= lineWidth;
  text += fits ? " " : "\n    ";
  Layout(text).add(code, 1);
  return text + ";\n";
}

} // namespace dagmatch::drr
