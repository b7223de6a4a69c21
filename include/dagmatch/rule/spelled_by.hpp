// The part of a rule set that a binding has the ops for. Include this header on
// its own.
#pragma once

#include "dagmatch/rule/rule_set.hpp"

#include <boost/hana/filter.hpp>
#include <boost/hana/flatten.hpp>
#include <boost/hana/is_empty.hpp>
#include <boost/hana/tuple.hpp>

namespace dagmatch {
namespace detail {

template <class... Parts>
constexpr auto rulesOf(const Rule<Parts...> &rule) {
  return boost::hana::make_tuple(rule);
}
template <class... Members>
constexpr auto rulesOf(const RuleSet<Members...> &set) {
  return set.withMembers([](const Members &...each) {
    return boost::hana::flatten(boost::hana::make_tuple(rulesOf(each)...));
  });
}

} // namespace detail

/// The rules of `set` without those that need a meaning which `binding` lacks.
/// If that is all of them, binding the result is the usual compile error.
template <class... Members, DialectBinding Binding>
constexpr auto spelledBy(const RuleSet<Members...> &set,
                         const Binding & /*binding*/) {
  namespace hana = boost::hana;
  const auto kept = hana::filter(detail::rulesOf(set), []<class R>(const R &) {
    return hana::bool_c<detail::MemberIn<R, Binding>::finding.fault !=
                        detail::Fault::BindingLacks>;
  });
  if constexpr (decltype(hana::is_empty(kept))::value)
    return set;
  else
    return hana::unpack(kept,
                        [](const auto &...each) { return rules(each...); });
}

} // namespace dagmatch
