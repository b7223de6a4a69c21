// Rules with their types erased, so that the checker is no template and a pack
// can be compiled apart from it.
#pragma once

#include "dagmatch/driver/rules_in.hpp"

#include <functional>

namespace dagmatch::check::detail {

using dagmatch::detail::RuleInfo, dagmatch::detail::Rows;

/// A set of rules in one binding.
struct Subject {
  std::vector<const RuleInfo *> rules;
  Rows rows;
  std::function<BoundRules(mlir::MLIRContext *, const RuleOptions &)> bind;

  BoundRules bindOnly(const RuleInfo &rule, mlir::MLIRContext *context) const {
    // The checker verifies the result itself, to report what is wrong.
    RuleOptions options = {.exact = false, .verify = false};
    for (const RuleInfo *other : rules)
      if (other != &rule)
        options.disabled.emplace_back(other->name);
    return bind(context, options);
  }
};

template <class Set, class Binding>
using SetIn = decltype(std::declval<const Set &>().in(Binding()));

/// Empty for a set with a fault, which has had its one compile error by then.
template <class Set, class Binding>
Subject subjectOf(const Set &set, const Binding &binding) {
  Subject subject{{}, Binding::rows, nullptr};
  if constexpr (!dagmatch::detail::isRefusal<SetIn<Set, Binding>>) {
    set.forEach([&](const auto &rule) { subject.rules.push_back(&rule.info); });
    subject.bind = [ready = set.in(binding)](mlir::MLIRContext *context,
                                             const RuleOptions &options) {
      return ready.bind(context, options);
    };
  }
  return subject;
}

template <class In, class Result>
struct Passing {
  using Type = Result;
};
template <auto Fault, Name Culprit, class Base, class Result>
struct Passing<dagmatch::detail::Refusal<Fault, Culprit, Base>, Result> {
  using Type = dagmatch::detail::Refusal<Fault, Culprit, Result>;
};

/// `Result`, or the compile error that `set.in(binding)` would give.
template <class Set, class Binding, class Result>
using IfSound = typename Passing<SetIn<Set, Binding>, Result>::Type;

} // namespace dagmatch::check::detail
