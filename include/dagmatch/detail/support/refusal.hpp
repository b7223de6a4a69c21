// Every compile error that the library gives.
//
// A check returns its fault as data, and the function that the user called then
// has `Refusal<fault, "name">` as its *return type*. The assertions are in
// its destructor, which the user's own line is the first to need, so the error
// quotes no pattern type and no frame of ours. For that to hold, our functions
// must not make a temporary refusal. A refusal absorbs whatever is done with
// it, so that one mistake gives one error.
#pragma once

#include "dagmatch/support/name.hpp"

#include <type_traits>

namespace dagmatch::detail {

enum class Fault : unsigned char {
  None,
  OperandCount,
  TwoRanges,
  ResultIndex,
  RegionIndex,
  UnboundCapture,
  OptionalCapture,
  NameReused,
  WrongSort,
  UnusedCapture,
  CaptureInWrapper,
  BindingLacks,
  MalformedOpName,
  GuardSignature,
  FunctionSignature,
  NoResultType,
  RegionCount,
  MissingAttribute,
  AttributeType,
  PatternInReplacement,
  ForeignOperand,
  NotConstant,
  NotATest,
  MisplacedFact,
  OnlyAtTop,
  MalformedLiteral,
  NoSharedName,
  RootsNotAtTop,
  NeedsOneRoot,
  DuplicateRule,
  ShadowedRule,
  EndlessRule,
  UnstatedFreedom,
  TooManyNodes,
  TooManyCaptures,
  TooManyChoices,
  TooManyRules,
};

/// A fault, and the name of the op, capture or rule that has it.
struct Finding {
  Fault fault = Fault::None;
  const char *name = "";
  /// The rule in which it stands, if that is known.
  const char *rule = "";

  constexpr Finding in(const char *owner) const {
    return {fault, name, keyOf(name) == keyOf(owner) ? "" : owner};
  }
};

/// Takes part in any expression that a pattern, match or rule could.
struct Absorber {
  constexpr Absorber(const auto &...) {}
  template <class T>
  constexpr operator T() const {
    // This never runs: the program has already failed to compile.
    if constexpr (requires { T(); })
      return T();
    else
      __builtin_unreachable();
  }
  constexpr Absorber operator[](const auto &) const { return {}; }
  constexpr const Absorber *operator->() const { return this; }
  template <Name = "">
  constexpr Absorber where(const auto &...) const {
    return {};
  }
  constexpr Absorber as(const auto &) const { return {}; }
  constexpr Absorber with(const auto &...) const { return {}; }
  constexpr Absorber ofType(const auto &) const { return {}; }
  constexpr Absorber in(const auto &...) const { return {}; }
  constexpr Absorber bind(const auto &...) const { return {}; }
  constexpr Absorber match(const auto &) const { return {}; }
  constexpr Absorber explain(const auto &) const { return {}; }
  constexpr Absorber explained() const { return {}; }
  constexpr Absorber merge(const auto &) const { return {}; }
  constexpr Absorber apply(const auto &...) const { return {}; }
  constexpr Absorber applyOnce(const auto &) const { return {}; }
  constexpr Absorber applyToFixpoint(const auto &...) const { return {}; }
  constexpr Absorber status() const { return {}; }
  constexpr Absorber hits() const { return {}; }
  constexpr Absorber costs() const { return {}; }
  constexpr void forEach(const auto &) const {}
  constexpr void populate(const auto &...) const {}
};

// clang-format off
template <Fault F, Name Culprit, class Base = Absorber>
struct Refusal : Base {
  constexpr Refusal(const auto &...) {}

  constexpr ~Refusal() {
    using enum Fault;
    static_assert(F != OperandCount,
      "dagmatch: this op does not take that number of operands; give one pattern for each operand, or none");
    static_assert(F != TwoRanges,
      "dagmatch: a list has two patterns of variable length; keep one, or name the op by its ODS class");
    static_assert(F != ResultIndex,
      "dagmatch: this op has no result with that index; count results from 0");
    static_assert(F != RegionIndex,
      "dagmatch: this op has no such region; remove the region pattern, or count regions from 0");
    static_assert(F != UnboundCapture,
      "dagmatch: this capture is read but the pattern does not bind it; put it in the pattern, or correct its name");
    static_assert(F != OptionalCapture,
      "dagmatch: this capture is bound only in some alternatives, or under m_Unless or m_Every; read it as maybe(capture)");
    static_assert(F != NameReused,
      "dagmatch: this name stands for two kinds of thing; give one of them another name");
    static_assert(F != WrongSort,
      "dagmatch: this pattern is of the wrong kind for its place; put attributes in m_Attr, types in ofType and blocks in m_Region");
    static_assert(F != UnusedCapture,
      "dagmatch: this capture stands in one place and is never read; use the name that it should equal, or write _ if any value will do and tie a repeated sub-pattern with as()");
    static_assert(F != CaptureInWrapper,
      "dagmatch: a pattern that is matched repeatedly holds this capture; write _ in its place");
    static_assert(F != BindingLacks,
      "dagmatch: the dialect binding has no op with this meaning; add a row with means<...>(), or pass a binding to in()");
    static_assert(F != MalformedOpName,
      "dagmatch: this op name is malformed; write it as dialect.op");
    static_assert(F != GuardSignature,
      "dagmatch: the guard cannot be called with these captures; take one parameter of each capture's type, and return bool or Verdict");
    static_assert(F != FunctionSignature,
      "dagmatch: the function cannot be called with these arguments; take the builder or rewriter if it gets one, then one parameter for each");
    static_assert(F != NoResultType,
      "dagmatch: the result type of this nested op cannot be inferred; add b_Type(...) to it");
    static_assert(F != RegionCount,
      "dagmatch: this op has another number of regions; give one b_Region or b_Move for each");
    static_assert(F != MissingAttribute,
      "dagmatch: this op needs its predicate, value or callee; give it with b_Attr");
    static_assert(F != AttributeType,
      "dagmatch: b_Attr does not take this type; give an attribute, constant, fold(), type, bool, integer, enum or string");
    static_assert(F != PatternInReplacement,
      "dagmatch: a replacement cannot match; write b_Op in place of m_Op, or capture what matched with as()");
    static_assert(F != ForeignOperand,
      "dagmatch: an operand of this op is no pattern; wrap one of MLIR's matchers in m_Mlir(), and a C++ value in m_Specific()");
    static_assert(F != NotConstant,
      "dagmatch: a fold cannot compute with this; capture it as a Constant, or ask for its widthOf() or sizesOf()");
    static_assert(F != NotATest,
      "dagmatch: this guard gives a number, not true or false; compare it with something");
    static_assert(F != MisplacedFact,
      "dagmatch: a fact may be true and not known, so it has no value; ask it in where(), under nothing but &&, || and !");
    static_assert(F != OnlyAtTop,
      "dagmatch: this stands for the root or its result; make it the whole replacement, or for b_Unused one of its b_Values");
    static_assert(F != MalformedLiteral,
      "dagmatch: this literal is octal, binary, too long or too far from 1; write it as m_Splat<...>");
    static_assert(F != NoSharedName,
      "dagmatch: this root of m_Together shares no value with those before it, so it cannot be found; name an operand that both use");
    static_assert(F != RootsNotAtTop,
      "dagmatch: m_Together is inside another pattern; make it the whole pattern, with only guards and m_Exclusive around it");
    static_assert(F != NeedsOneRoot,
      "dagmatch: this works on one root, and the pattern has several; build new ops with b_Op, and give one value for each result of each root");
    static_assert(F != DuplicateRule,
      "dagmatch: two rules have this name; rename one");
    static_assert(F != ShadowedRule,
      "dagmatch: this rule never fires, as an earlier one matches all that it does; move it up, or raise its priority");
    static_assert(F != EndlessRule,
      "dagmatch: this rule's replacement matches its own pattern, so it would never stop; add a guard, or mark it convertsTypes");
    static_assert(F != UnstatedFreedom,
      "dagmatch: a combinator of this rule does not say what it leaves free, so no check could cover it");
    static_assert(F != TooManyNodes,
      "dagmatch: this pattern has more than 1024 nodes with shared ones counted once, is more than 300 deep, or matches over 16384 ops; match part of it in a guard or a second rule");
    static_assert(F != TooManyCaptures,
      "dagmatch: this pattern has more than 64 captures and late guards; write _ for those that are not needed");
    static_assert(F != TooManyChoices,
      "dagmatch: this pattern has more than 16 choice points that can be retried; fix an operand order with m_InOrder, or split it");
    static_assert(F != TooManyRules,
      "dagmatch: this set has more than 512 rules; bind smaller sets and merge() them");
  }
};
// clang-format on

template <class T>
inline constexpr bool isRefusal = std::is_same_v<T, Absorber>;
template <Fault F, Name Culprit, class Base>
inline constexpr bool isRefusal<Refusal<F, Culprit, Base>> = true;

/// `m_Not`, or `m_Not in rule flip`.
template <class Check>
consteval auto culpritOf() {
  constexpr Finding found = Check::finding;
  constexpr const char *joint = *found.rule ? " in rule " : "";
  constexpr Name<textLength(found.name) + textLength(joint) + 1> start(
      found.name, joint);
  return Name<textLength(start.text) + textLength(found.rule) + 1>(start.text,
                                                                   found.rule);
}

template <class Check, class Base = Absorber>
using RefusalOf = Refusal<Check::finding.fault, culpritOf<Check>(), Base>;

template <bool Sound>
struct Judgement {
  template <class Check, class Result, class Base>
  using Type = Result;
};
template <>
struct Judgement<false> {
  template <class Check, class Result, class Base>
  using Type = RefusalOf<Check, Base>;
};

/// `Result`, unless `Check::finding` holds a fault.
template <class Check, class Result = Check, class Base = Absorber>
using Checked =
    typename Judgement<Check::finding.fault ==
                       Fault::None>::template Type<Check, Result, Base>;

template <class First, class... Rest>
struct FirstRefusal : FirstRefusal<Rest...> {};
template <class First, class... Rest>
  requires isRefusal<First>
struct FirstRefusal<First, Rest...> {
  using Type = First;
};

template <template <class...> class Whole, class... Parts>
struct Assembly {
  using Type = Checked<Whole<Parts...>>;
};
template <template <class...> class Whole, class... Parts>
  requires(isRefusal<Parts> || ...)
struct Assembly<Whole, Parts...> : FirstRefusal<Parts...> {};

/// `Whole<Parts...>`, unless it or one of its parts is refused.
template <template <class...> class Whole, class... Parts>
using Assembled = typename Assembly<Whole, Parts...>::Type;

} // namespace dagmatch::detail
