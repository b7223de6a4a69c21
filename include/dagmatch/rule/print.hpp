// Replacements and rules as text and as Graphviz.
#pragma once

#include "dagmatch/pattern/graphviz.hpp"
#include "dagmatch/rule/rule.hpp"

namespace dagmatch {

template <class... Parts>
std::string toText(const detail::Builder<Parts...> &) {
  return detail::textOf(detail::Builder<Parts...>::syntax);
}

/// `name: pattern => replacement`, on one line.
template <class... Parts>
std::string toText(const Rule<Parts...> &rule) {
  return rule.name().str() + ": " + toText(rule.pattern()) + " => " +
         toText(rule.replacement());
}

/// Both sides in one graph, in which they share their captures.
template <class... Parts>
std::string toGraphviz(const Rule<Parts...> &rule) {
  constexpr const detail::RuleInfo &info = Rule<Parts...>::info;
  return detail::graphOf(rule.name(), {info.pattern, info.replacement});
}

} // namespace dagmatch
