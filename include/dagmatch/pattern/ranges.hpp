// Variadic and optional operands. Among an op's operands, one pattern may stand
// for a range: it takes what the others leave. For a class with operand
// segments, each pattern stands for one ODS operand group. Capture a range with
// `var<"inputs", mlir::ValueRange>`.
#pragma once

#include "dagmatch/detail/pattern/quantifier.hpp"
#include "dagmatch/pattern/logic.hpp"

namespace dagmatch {
namespace detail {

/// Matches the values that `Function` gives against a list of patterns.
template <Name Label, Sort From, const auto &Function>
struct ListHead : PlainHead<Kind::List, Label, From, Sort::Value> {
  static std::optional<mlir::ValueRange> list(const Subject<From> &subject) {
    return Function(subject);
  }
};

inline constexpr auto sameValues =
    [](mlir::ValueRange values) -> mlir::ValueRange { return values; };
inline constexpr auto operandsOf = [](mlir::Operation *op) -> mlir::ValueRange {
  return op->getOperands();
};
inline constexpr auto resultsOf = [](mlir::Operation *op) -> mlir::ValueRange {
  return op->getResults();
};

using ValuesHead = ListHead<"m_Values", Sort::Values, sameValues>;

/// Each child has a place of its own, as the groups of a segmented op do.
struct SpliceHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Splice,
                                          .sort = Sort::Values,
                                          .inner = Sort::Value,
                                          .label = "m_Splice",
                                          .flags = Segmented,
                                          .index = 3});
};

template <class P>
concept RangePattern = PatternLike<P> && P::syntax.sort == Sort::Values;

struct ValueCursor {
  static constexpr Sort from = Sort::Values, to = Sort::Value;
  static Option first(mlir::ValueRange values) { return next(values, 0); }
  static Option next(mlir::ValueRange values, Option option) {
    return option < values.size() ? option + 1 : 0;
  }
  static mlir::Value item(mlir::ValueRange values, Option option) {
    return values[option - 1];
  }
};

} // namespace detail

/// Any number of values.
inline constexpr detail::Pattern<
    detail::PlainHead<detail::Kind::Wildcard, "m_Rest", detail::Sort::Values>>
    m_Rest{};

/// A range of exactly these values.
inline constexpr detail::Combinator<detail::ValuesHead> m_Values{};

/// A range that is empty, or is one value that matches `pattern`.
template <PatternLike P>
constexpr detail::Make<detail::AnyOfHead, detail::Make<detail::ValuesHead, P>,
                       detail::Pattern<detail::ValuesHead>>
m_Optional(const P &pattern) {
  return {detail::AnyOfHead(), m_Values(pattern), m_Values()};
}

/// Two values side by side, in either order.
template <PatternLike A, PatternLike B>
constexpr detail::Make<detail::AnyOfHead,
                       detail::Make<detail::ValuesHead, A, B>,
                       detail::Make<detail::ValuesHead, B, A>>
m_Either(const A &a, const B &b) {
  return {detail::AnyOfHead(), m_Values(a, b), m_Values(b, a)};
}

/// A range in which some value matches `pattern`, and those around it `before`
/// and `after`.
template <detail::RangePattern Before, PatternLike P,
          detail::RangePattern After>
  requires(!detail::RangePattern<P>)
constexpr detail::Make<detail::SpliceHead, Before, P, After>
m_Splice(const Before &before, const P &pattern, const After &after) {
  return {detail::SpliceHead(), before, pattern, after};
}

/// A range in which some value matches.
inline constexpr detail::Some<"m_SomeValue", detail::ValueCursor> m_SomeValue{};
/// A range in which every value matches.
inline constexpr detail::Every<"m_EveryValue", detail::ValueCursor>
    m_EveryValue{};

/// Clause: the op has exactly these operands. `m_Operands()` means none.
inline constexpr detail::Combinator<
    detail::ListHead<"m_Operands", detail::Sort::Clause, detail::operandsOf>>
    m_Operands{};

/// Clause: the op has exactly these results.
inline constexpr detail::Combinator<
    detail::ListHead<"m_Results", detail::Sort::Clause, detail::resultsOf>>
    m_Results{};

} // namespace dagmatch
