// Reads an attribute of a dialect whose classes we do not have.
#pragma once

#include "dagmatch/support/compat.hpp"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"

#include <string>

namespace dagmatch::helpers {

/// The words, numbers and punctuation of a dialect's attribute. Its text is the
/// one thing that a loaded and an unknown dialect have in common.
class AttributeText {
public:
  explicit AttributeText(mlir::Attribute attribute) {
    if (auto opaque = llvm::dyn_cast_if_present<mlir::OpaqueAttr>(attribute)) {
      rest = opaque.getAttrData();
    } else if (attribute) {
      llvm::raw_string_ostream(printed) << attribute;
      // Drop the dialect from `#dialect.name<...>` or `#dialect<...>`.
      rest = llvm::StringRef(printed).drop_until(
          [](char c) { return c == '.' || c == '<'; });
      if (!rest.consume_front(".") && rest.consume_front("<"))
        rest.consume_back(">");
    }
  }
  AttributeText(const AttributeText &) = delete;

  /// The next word or number, or else nothing.
  llvm::StringRef word() {
    skipBlanks();
    llvm::StringRef word = rest.take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == '-'; });
    rest = rest.drop_front(word.size());
    return word;
  }

  /// Skips `punctuation`, if that comes next.
  bool skip(llvm::StringRef punctuation) {
    skipBlanks();
    return rest.consume_front(punctuation);
  }

  /// Reads `[1, 2]`.
  bool readList(llvm::SmallVectorImpl<std::int64_t> &list) {
    if (!skip("["))
      return false;
    while (!skip("]"))
      if ((!list.empty() && !skip(",")) ||
          word().getAsInteger(10, list.emplace_back()))
        return false;
    return true;
  }

  /// Whether only blanks and comments are left.
  bool atEnd() {
    skipBlanks();
    return rest.empty();
  }

private:
  void skipBlanks() {
    while ((rest = rest.drop_while(llvm::isSpace)).starts_with("//"))
      rest = rest.split('\n').second;
  }

  std::string printed;
  llvm::StringRef rest;
};

} // namespace dagmatch::helpers
