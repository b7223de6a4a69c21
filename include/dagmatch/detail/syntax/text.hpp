// A syntax tree as compact text, with shared nodes written once.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"
#include "dagmatch/detail/syntax/syntax.hpp"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/raw_ostream.h"

#include <charconv>
#include <string>

namespace dagmatch::detail {

inline void printNumber(llvm::raw_ostream &stream, Number number) {
  if (const std::optional<std::int64_t> whole = number.toInteger()) {
    stream << *whole;
  } else if (number.isZero()) {
    stream << "-0.0";
  } else {
    char digits[32];
    const char *end =
        std::to_chars(digits, std::end(digits), number.toDouble()).ptr;
    stream << llvm::StringRef(digits, end - digits);
  }
}

inline std::string textOf(const Syntax &node);

/// A node without its children, as its author wrote it.
DAGMATCH_COLD inline std::string headOf(const Syntax &node) {
  const NodeInfo &info = *node.info;
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (info.flags & HasLiteral)
    printNumber(stream, info.literal);
  else if (info.flags & Rounds)
    printNumber(stream << "about ", info.literal);
  else if (!info.literal.isZero() && info.sort == Sort::Value &&
           node.kind != Kind::Fold) {
    printNumber(stream << info.label << '<', info.literal);
    stream << '>';
  } else if (info.condition)
    stream << info.label << '(' << textOf(*info.condition) << ')';
  else if (node.kind == Kind::Capture || (info.flags & (ByName | ByClass)))
    stream << llvm::StringRef(info.text).split("##").first;
  else if (*info.text)
    stream << info.label << "<\"" << info.text << "\">";
  else if (info.index >= 0 && !(info.flags & Segmented))
    stream << info.label << '<' << info.index << '>';
  else
    stream << info.label;
  return stream.str();
}

/// Skips the nodes that users do not write.
inline const Syntax &asWritten(const Syntax &node) {
  return node.kind == Kind::Factor || node.kind == Kind::Beside ? node[0]
                                                                : node;
}

/// The distinct nodes of some trees, children first.
class SharedNodes {
public:
  struct Entry {
    const Syntax *node;
    int places = 1;
  };

  DAGMATCH_COLD void add(const Syntax &written) {
    const Syntax &node = asWritten(written);
    if (const int index = find(node); index >= 0) {
      ++entries[index].places;
      return;
    }
    for (int i = 0; i < node.arity; ++i)
      add(node[i]);
    entries.push_back({&node});
  }

  /// Nodes of one type have one `Syntax`, so its address is its identity.
  int find(const Syntax &node) const {
    int index = static_cast<int>(entries.size());
    while (index-- > 0 && entries[index].node != &asWritten(node)) {
    }
    return index;
  }

  llvm::SmallVector<Entry, 0> entries;
};

/// Prints `%0 = shared; %1 = shared; root`.
class TextPrinter {
public:
  DAGMATCH_COLD TextPrinter(llvm::raw_ostream &stream, const Syntax &root)
      : stream(stream) {
    nodes.add(root);
    for (const auto &entry : nodes.entries) {
      if (entry.places < 2 || entry.node->arity == 0)
        continue;
      stream << '%' << named.size() << " = ";
      print(*entry.node);
      stream << "; ";
      named.push_back(entry.node);
    }
    print(root);
  }

private:
  DAGMATCH_COLD void print(const Syntax &written) {
    const Syntax &node = asWritten(written);
    if (const auto *name = llvm::find(named, &node); name != named.end()) {
      stream << '%' << (name - named.begin());
      return;
    }
    // `p.where(...)` is stored as all of `p` and the guard.
    if (node.kind == Kind::AllOf && node.arity == 2 &&
        llvm::StringRef(node[1].info->label) == "where") {
      print(node[0]);
      stream << '.';
      return print(node[1]);
    }
    if (node.info->flags & Operator)
      return printOperator(node);
    stream << headOf(node);
    if (node.info->condition)
      return;
    for (int i = 0; i < node.arity; ++i) {
      stream << (i ? ", " : "(");
      print(node[i]);
    }
    stream << (node.arity ? ")" : "");
  }

  void printOperator(const Syntax &node) {
    for (int i = 0; i < node.arity; ++i) {
      const bool isNested =
          (node[i].info->flags & Operator) && node[i].arity > 1;
      const char *space = i > 0 ? " " : "";
      if (i + 1 == node.arity)
        stream << space << node.info->label << space;
      stream << (isNested ? "(" : "");
      print(node[i]);
      stream << (isNested ? ")" : "");
    }
  }

  llvm::raw_ostream &stream;
  SharedNodes nodes;
  llvm::SmallVector<const Syntax *, 0> named;
};

inline std::string textOf(const Syntax &node) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  const TextPrinter printer(stream, node);
  return stream.str();
}

} // namespace dagmatch::detail
