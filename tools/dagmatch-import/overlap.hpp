// Finds the rules that another makes needless.
#pragma once

#include "rule.hpp"

namespace dagmatch::drr {

/// Whether one pattern matches all that another does. A set refuses a rule
/// that is shadowed so, and DRR does not.
class Covering {
public:
  bool covers(const Code &general, const Code &specific) {
    const std::vector<Code> wanted = partsOf(general),
                            given = partsOf(specific);
    return llvm::all_of(wanted, [&](const Code &part) {
      if (part.isCapture)
        return isTiedAlike(part, given);
      return llvm::any_of(
          given, [&](const Code &each) { return attempt(part, each); });
    });
  }

private:
  /// All that one subject must match.
  static std::vector<Code> partsOf(Code pattern) {
    std::vector<Code> parts;
    for (const Code &method : std::exchange(pattern.methods, {}))
      parts.push_back(method.head == "as" ? method.arguments[0] : method);
    if (pattern.head == "m_AllOf")
      for (const Code &part : pattern.arguments)
        llvm::append_range(parts, partsOf(part));
    else if (pattern.head != "_" && pattern.head != "m_Rest")
      parts.push_back(pattern);
    return parts;
  }

  bool isTiedAlike(const Code &capture, llvm::ArrayRef<Code> given) {
    const auto other = llvm::find_if(given, std::mem_fn(&Code::isCapture));
    const std::string name = other == given.end() ? "" : other->head;
    const auto [entry, isNew] = ties.try_emplace(capture.head, name);
    return isNew || (!name.empty() && entry->second == name);
  }

  bool attempt(const Code &general, const Code &specific) {
    Covering trial = *this;
    if (!trial.coversPart(general, specific))
      return false;
    *this = trial;
    return true;
  }

  bool coversPart(const Code &general, const Code &specific) {
    if (specific.head == "m_AnyOf")
      return llvm::all_of(specific.arguments, [&](const Code &each) {
        return Covering(*this).covers(general, each);
      });
    if (general.head == "m_AnyOf")
      return llvm::any_of(general.arguments, [&](const Code &each) {
        return Covering(*this).covers(each, specific);
      });
    if (general.head != specific.head)
      return false;
    if (general.head.starts_with("m_Op<"))
      return coversOp(general, specific);
    const bool isStep = general.head.starts_with("m_Attr") ||
                        mentions("ofType m_ElementType m_ConstantAttr "
                                 "m_AnyResult",
                                 general.head);
    return isStep ? covers(call("m_AllOf", general.arguments),
                           call("m_AllOf", specific.arguments))
                  : general == specific && isClosed(general);
  }

  static bool isClosed(const Code &pattern) {
    bool closed = true;
    Code::walk(pattern, [&](const Code &part) {
      closed &= !part.isCapture && !part.head.starts_with("m_If") &&
                !part.head.starts_with("m_Via");
    });
    return closed;
  }

  static bool isClause(const Code &argument) {
    return mentions("m_Attr m_OptionalAttr m_Results m_InOrder m_Commutative",
                    wordsIn(argument.head)[0]);
  }

  bool coversOp(const Code &general, const Code &specific) {
    if (specific.commutes && !general.commutes)
      return false;
    Code swapped = general;
    if (general.commutes)
      std::swap(swapped.arguments[0], swapped.arguments[1]);
    for (const Code *order : {&general, &std::as_const(swapped)})
      if (Covering trial = *this; trial.coversArguments(*order, specific)) {
        *this = trial;
        return true;
      }
    return false;
  }

  bool coversArguments(const Code &general, const Code &specific) {
    const auto operands =
        llvm::make_filter_range(specific.arguments, std::not_fn(isClause));
    auto next = operands.begin();
    return llvm::all_of(general.arguments, [&](const Code &part) {
      if (!isClause(part))
        return next != operands.end() && covers(part, *next++);
      return !part.isCall || covers(part, call("m_AllOf", specific.arguments));
    });
  }

  std::map<std::string, std::string> ties;
};

/// The text of `rule` but for its name, with its captures numbered.
inline std::string shapeOf(Code rule) {
  std::map<std::string, std::size_t> numbers;
  rule.head.clear();
  Code::walk(rule, [&](Code &part) {
    if (part.isCapture)
      part.head = std::to_string(
          numbers.try_emplace(part.head, numbers.size()).first->second);
  });
  return inOneLine(rule);
}

/// The shapes of `rule` in each order of the operands that commute.
inline llvm::StringSet<> mirrorImagesOf(const Code &rule) {
  constexpr int mostSwaps = 10;
  int count = 0;
  Code::walk(rule, [&](const Code &part) { count += part.commutes; });
  llvm::StringSet<> shapes;
  for (unsigned swaps = 0; swaps < 1U << std::min(count, mostSwaps); ++swaps) {
    Code image = rule;
    unsigned left = swaps;
    Code::walk(image, [&](Code &part) {
      if (part.commutes && std::exchange(left, left / 2) % 2)
        std::swap(part.arguments[0], part.arguments[1]);
    });
    shapes.insert(shapeOf(image));
  }
  return shapes;
}

/// `rules` are in the order in which DRR tries them.
inline void findOverlaps(llvm::ArrayRef<Rule *> rules, bool dropsMirrors) {
  llvm::StringMap<const Rule *> images;
  llvm::StringMap<std::vector<const Rule *>> unguardedByRoot;
  for (Rule *rule : rules) {
    if ((rule->twin = images.lookup(shapeOf(rule->code()))))
      continue;
    std::vector<const Rule *> &earlier = unguardedByRoot[rule->root];
    for (const Rule *other : earlier)
      if (!rule->shadow && Covering().covers(other->pattern, rule->pattern))
        rule->shadow = other;
    if (rule->guards.empty() && !rule->shadow)
      earlier.push_back(rule);
    if (dropsMirrors)
      for (const auto &shape : mirrorImagesOf(rule->code()))
        images.try_emplace(shape.getKey(), rule);
  }
}

} // namespace dagmatch::drr
