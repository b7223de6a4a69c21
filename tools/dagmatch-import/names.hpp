// Turns the text of a file into C++ names and strings, and into nothing else.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Support/Format.h>
#include <llvm/Support/raw_ostream.h>

namespace dagmatch::drr {

inline bool isInWord(char c) { return llvm::isAlnum(c) || c == '_'; }

/// The names and numbers in `text`.
inline llvm::SmallVector<llvm::StringRef> wordsIn(llvm::StringRef text) {
  llvm::SmallVector<llvm::StringRef> words;
  while (!(text = text.drop_until(isInWord)).empty()) {
    words.push_back(text.take_while(isInWord));
    text = text.drop_front(words.back().size());
  }
  return words;
}

inline bool mentions(llvm::StringRef text, llvm::StringRef word) {
  return llvm::is_contained(wordsIn(text), word);
}

inline std::string quoted(llvm::StringRef text) {
  std::string literal;
  llvm::raw_string_ostream(literal).write_escaped(text);
  // Two of these may start a trigraph.
  for (std::size_t at = 0; (at = literal.find("??", at)) != literal.npos;)
    literal.insert(++at, "\\");
  return '"' + literal + '"';
}

/// One line, which no character ends early or carries on to the next.
inline std::string comment(llvm::StringRef text) {
  std::string line = "//" + text.str();
  std::ranges::replace_if(
      line, [](unsigned char c) { return c < ' ' && c != '\t'; }, ' ');
  line = llvm::StringRef(line).rtrim().str();
  const bool joinsNext = line.ends_with('\\') || line.ends_with("?\?/");
  return line + (joinsNext ? ".\n" : "\n");
}

/// `HLO_PredTensor` and "is not zero" give `hloPredTensor` and `isNotZero`.
inline std::string camelCase(llvm::StringRef text) {
  std::string name;
  while (!(text = text.drop_until(llvm::isAlnum)).empty()) {
    const llvm::StringRef part = text.take_while(llvm::isAlnum);
    text = text.drop_front(part.size());
    if (!name.empty())
      name += llvm::toUpper(part[0]) + part.drop_front().str();
    else if (part == part.upper())
      name = part.lower();
    else
      name = llvm::toLower(part[0]) + part.drop_front().str();
  }
  return name.empty() || llvm::isDigit(name[0]) ? "n" + name : name;
}

inline bool isKeyword(llvm::StringRef name) {
  return mentions(
      "alignas alignof and and_eq asm auto bitand bitor bool break case catch "
      "char char8_t char16_t char32_t class co_await co_return co_yield compl "
      "concept const const_cast consteval constexpr constinit continue "
      "decltype default delete do double dynamic_cast else enum explicit "
      "export extern false float for friend goto if inline int long mutable "
      "namespace new noexcept not not_eq nullptr operator or or_eq private "
      "protected public register reinterpret_cast requires return short signed "
      "sizeof static static_assert static_cast struct switch template this "
      "thread_local throw true try typedef typeid typename typeof union "
      "unsigned using virtual void volatile wchar_t while xor xor_eq "
      // Macros that a unit is likely to have.
      "errno linux unix stdin stdout stderr NULL EOF NAN INFINITY",
      name);
}

inline bool isIdentifier(llvm::StringRef name) {
  return !name.empty() && !llvm::isDigit(name[0]) &&
         llvm::all_of(name, isInWord) && !isKeyword(name);
}

/// The names of one scope.
class Names {
public:
  void reserve(llvm::StringRef name) { taken.insert(name); }

  bool isFree(llvm::StringRef name) const {
    return isIdentifier(name) && !taken.contains(name) &&
           !name.starts_with("m_") && !name.starts_with("b_");
  }

  /// `wanted` if it is free and not among `avoided`, or else with a suffix.
  std::string fresh(llvm::StringRef wanted, llvm::StringRef suffix = "",
                    const llvm::StringSet<> &avoided = {}) {
    const auto fits = [&](llvm::StringRef name) {
      return isFree(name) && !avoided.contains(name);
    };
    std::string name = wanted.str();
    const std::string stem = camelCase(wanted) + suffix.str();
    for (int count = 1; !fits(name); ++count)
      name = count == 1 ? stem : stem + std::to_string(count);
    reserve(name);
    return name;
  }

private:
  llvm::StringSet<> taken;
};

} // namespace dagmatch::drr
