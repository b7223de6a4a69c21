// The type of every pattern, and what can be done with one.
#pragma once

#include "dagmatch/detail/syntax/node.hpp"
#include "dagmatch/detail/syntax/well_formed.hpp"
#include "dagmatch/pattern/subject.hpp"
#include "dagmatch/support/verdict.hpp"

namespace dagmatch {

namespace detail {

template <class Head, class... Children>
class Pattern;

template <class T>
inline constexpr bool isPattern = isRefusal<T>;
template <class... Parts>
inline constexpr bool isPattern<Pattern<Parts...>> = true;

template <class Head, class... Children>
class Builder;

template <class T>
inline constexpr bool isExpression = isPattern<T>;
template <class... Parts>
inline constexpr bool isExpression<Builder<Parts...>> = true;

/// An op with arguments that are not all patterns. See replace/applied.hpp.
template <class Head, class... Arguments>
struct Applied;

/// The guard that tests the fold `E`. See algebra/folds.hpp.
template <class E>
struct ConditionOf;

struct BindingBase {};
struct NoBinding;

} // namespace detail

/// Any expression made of `var`, `_` and the `m_` factories.
template <class T>
concept PatternLike = detail::isPattern<T>;

/// What `binding(...)` returns, or a class derived from that.
template <class T>
concept DialectBinding = std::derived_from<T, detail::BindingBase>;

template <class P, class Binding>
class Matcher;

namespace detail {

/// The return type of a factory: the pattern, or a refusal of it.
template <class... Parts>
using Make = Assembled<Pattern, Parts...>;

using AllOfHead = PlainHead<Kind::AllOf, "m_AllOf">;

struct TypeOfHead
    : PlainHead<Kind::Project, "ofType", Sort::Value, Sort::Type> {
  static mlir::Type project(mlir::Value value) { return value.getType(); }
};

/// What reading `P` from a match gives, if it can be read.
template <class P>
struct ReadOf {
  using Type = Absorber;
};
template <class Head, class... Children>
  requires requires { typename Head::Read; }
struct ReadOf<Pattern<Head, Children...>> {
  using Type = typename Head::Read;
};
template <class P>
using Read = typename ReadOf<P>::Type;

template <class Function, class... Arguments>
inline constexpr unsigned guardFlags =
    std::is_invocable_r_v<Verdict, const Function &, Arguments...>
        ? Opaque | MayDecline
        : Uncallable;

template <Name Description, class Function, unsigned Flags>
struct GuardHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .label = "where",
                                          .text = Description.text,
                                          .flags = Flags});
  DAGMATCH_INLINE Verdict test(auto, const auto &...captures) const {
    return function(captures...);
  }
  [[no_unique_address]] Function function;
};

template <Name Description, class Function, class... Captures>
using Guard = Make<
    GuardHead<Description, Function, guardFlags<Function, Read<Captures>...>>,
    Captures...>;

// Defined in match/, which knows how to run a pattern.
template <class P, class Binding>
struct Compiled;
template <class P, class Binding, class Root>
struct Uses;

template <class P, class Binding>
using MatcherFor = Checked<Compiled<P, Binding>, Matcher<P, Binding>>;

/// A pattern. Its methods are API and its name is not: hold one in `auto`.
template <class Head, class... Children>
class Pattern : public Node<Head, Children...> {
  using Base = Node<Head, Children...>;
  template <class Binding, class Root>
  using Uses = detail::Uses<Pattern, Binding, Root>;

public:
  using Base::Base;
  static constexpr Finding finding = checkPattern(Base::syntax);

  /// Captures what this pattern matches, while still matching inside it.
  template <PatternLike Capture>
  constexpr Make<AllOfHead, Pattern, Capture> as(const Capture &capture) const {
    return {AllOfHead(), *this, capture};
  }

  /// Also requires the value's type to match `type`.
  template <PatternLike Type>
  constexpr Make<AllOfHead, Pattern, Make<TypeOfHead, Type>>
  ofType(const Type &type) const {
    using TypeOf = Make<TypeOfHead, Type>;
    if constexpr (isRefusal<TypeOf>)
      return {};
    else
      return {AllOfHead(), *this, TypeOf(TypeOfHead(), type)};
  }

  /// Also requires `guard(captures...)`. It runs after this pattern and every
  /// other mention of those captures have matched, perhaps more than once.
  template <Name Description = "", class Function, PatternLike... Captures>
  constexpr Make<AllOfHead, Pattern, Guard<Description, Function, Captures...>>
  where(Function guard, const Captures &...captures) const {
    using Guard = Guard<Description, Function, Captures...>;
    using GuardHead = GuardHead<Description, Function,
                                guardFlags<Function, Read<Captures>...>>;
    if constexpr (isRefusal<Guard>)
      return {};
    else
      return {AllOfHead(), *this, Guard(GuardHead{guard}, captures...)};
  }

  /// Also requires a fold, such as `isPowerOf2(c)`, to hold of each element.
  template <class E, class Guard = typename ConditionOf<E>::Type>
    requires isExpression<E>
  constexpr Make<AllOfHead, Pattern, Guard> where(const E &condition) const {
    if constexpr (isRefusal<Guard>)
      return {};
    else
      return {AllOfHead(), *this, ConditionOf<E>::make(condition)};
  }

  /// This op with more clauses, or on the right side with more parts.
  template <class... More>
    requires(Head::info.kind == Kind::Op)
  constexpr typename Applied<Head, Children..., More...>::Type
  with(const More &...more) const {
    using Whole = Applied<Head, Children..., More...>;
    if constexpr (isRefusal<typename Whole::Type>)
      return {};
    else
      return this->withChildren(
          [&](const auto &...own) { return Whole::make(own..., more...); });
  }

  /// Resolves ops by meaning, and constants, through `binding`.
  template <DialectBinding Binding>
  constexpr MatcherFor<Pattern, Binding> in(const Binding &) const {
    return {*this};
  }
  template <std::derived_from<Absorber> RefusedBinding>
  constexpr Absorber in(const RefusedBinding &) const {
    return {};
  }

  // A pattern with no op by meaning needs no binding. See `Matcher` for these.

  template <class Root, class Binding = NoBinding>
  typename Uses<Binding, Root>::Match match(const Root &root) const {
    if constexpr (isRefusal<MatcherFor<Pattern, Binding>>)
      return {};
    else
      return MatcherFor<Pattern, Binding>(*this).match(root);
  }

  template <class Root, class Binding = NoBinding>
  typename Uses<Binding, Root>::Explanation explain(const Root &root) const {
    if constexpr (isRefusal<MatcherFor<Pattern, Binding>>)
      return {};
    else
      return MatcherFor<Pattern, Binding>(*this).explain(root);
  }

  template <class Binding = NoBinding>
  typename Uses<Binding, void>::Bound bind(mlir::MLIRContext *context) const {
    if constexpr (isRefusal<MatcherFor<Pattern, Binding>>)
      return {};
    else
      return MatcherFor<Pattern, Binding>(*this).bind(context);
  }
};

/// A factory for the patterns with one head and any number of children.
template <class Head>
struct Combinator {
  template <PatternLike... Children>
  constexpr Make<Head, Children...>
  operator()(const Children &...children) const {
    return {Head(), children...};
  }
};

// Our `Function`s are variables. Under -fvisibility-inlines-hidden, an inline
// function would hide the pattern's type, and g++ would warn in each class that
// holds one.

/// A leaf that applies a function of ours.
template <Name Label, Sort S, const auto &Function>
struct PredicateHead : PlainHead<Kind::Test, Label, S> {
  static bool test(const Subject<S> &subject) { return Function(subject); }
};

template <Name Label, Sort S, const auto &Function>
using Predicate = Pattern<PredicateHead<Label, S, Function>>;

/// Steps from a `From` to the `To` that `Function` gives; null is a miss.
template <Name Label, Sort From, Sort To, const auto &Function>
struct ProjectHead : PlainHead<Kind::Project, Label, From, To> {
  static Subject<To> project(const Subject<From> &subject) {
    return Function(subject);
  }
};

template <Name Label, Sort From, Sort To, const auto &Function>
using Projection = Combinator<ProjectHead<Label, From, To, Function>>;

} // namespace detail
} // namespace dagmatch
