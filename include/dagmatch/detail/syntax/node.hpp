// What patterns and replacements share: a head, children, and their `Syntax`.
#pragma once

#include "dagmatch/detail/syntax/syntax.hpp"

#include "llvm/Support/Casting.h"

#include <boost/hana/basic_tuple.hpp>
#include <boost/hana/unpack.hpp>

#include <tuple>

namespace dagmatch::detail {

struct NoParts {
  constexpr NoParts() = default;
  constexpr NoParts(const auto &...) {}
};

template <class Head, class Type>
bool passesTypeTest(Type type) {
  return static_cast<bool>(Head::test(type));
}

template <class Head, class Attribute>
unsigned isOfItsClass(Attribute attribute) {
  return llvm::isa<typename Head::Read>(attribute);
}

template <class Head>
inline constexpr LeafTest leafTestOf = {};
template <class Head>
  requires(Head::info.kind == Kind::Literal)
inline constexpr LeafTest leafTestOf<Head> = {Head::test};
template <class Head>
  requires(Head::info.kind == Kind::Capture &&
           Head::info.sort == Sort::Attribute &&
           (Head::info.flags & Narrows) != 0)
inline constexpr LeafTest leafTestOf<Head> = {isOfItsClass<Head>};
template <class Head>
  requires(Head::info.kind == Kind::Test && Head::info.sort == Sort::Type &&
           !(Head::info.flags & Opaque))
inline constexpr LeafTest leafTestOf<Head> = {nullptr, passesTypeTest<Head>};

/// Structure lives in the type. The object holds only guards and run-time
/// values, so most nodes are empty and cost nothing to copy or to evaluate.
template <class Head, class... Children>
class Node {
  static constexpr const Syntax *childSyntax[] = {&Children::syntax...,
                                                  nullptr};

public:
  using HeadType = Head;
  template <std::size_t I>
  using Child = std::tuple_element_t<I, std::tuple<Children...>>;

  static constexpr Syntax syntax =
      describe(Head::info, childSyntax, sizeof...(Children), leafTestOf<Head>);
  static constexpr bool stateless = std::is_empty_v<Head> &&
                                    std::is_default_constructible_v<Head> &&
                                    (Children::stateless && ...);

  constexpr Node() = default;
  constexpr Node(const Head &head, const Children &...children)
      : parts(head, children...) {}

  constexpr std::conditional_t<stateless, Head, const Head &> head() const {
    if constexpr (stateless)
      return {};
    else
      return boost::hana::at_c<0>(parts);
  }

  template <std::size_t I>
  constexpr std::conditional_t<stateless, Child<I>, const Child<I> &>
  child() const {
    if constexpr (stateless)
      return {};
    else
      return boost::hana::at_c<I + 1>(parts);
  }

  /// Returns `function(children...)`.
  constexpr auto withChildren(const auto &function) const {
    if constexpr (stateless)
      return function(Children()...);
    else
      return boost::hana::unpack(
          parts, [&](const Head &, const Children &...children) {
            return function(children...);
          });
  }

private:
  std::conditional_t<stateless, NoParts,
                     boost::hana::basic_tuple<Head, Children...>>
      parts;
};

/// A head with nothing to it but its description.
template <Kind K, Name Label, Sort S = Sort::Any, Sort Inner = Sort::Any,
          unsigned Flags = 0>
struct PlainHead {
  static constexpr NodeInfo info = keyed({.kind = K,
                                          .sort = S,
                                          .inner = Inner,
                                          .label = Label.text,
                                          .flags = Flags});
};

} // namespace dagmatch::detail
