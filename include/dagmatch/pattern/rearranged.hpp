// One computation in many shapes: behind wrappers, regrouped, or with its
// broadcasts in different places.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch {
namespace detail {

using ThroughHead =
    PlainHead<Kind::Through, "m_Through", Sort::Value, Sort::Value>;
using RegroupHead =
    PlainHead<Kind::Regroup, "m_Regrouped", Sort::Value, Sort::Value>;
using FactorHead = PlainHead<Kind::Factor, "", Sort::Value, Sort::Value>;
using ElementwiseHead =
    PlainHead<Kind::Elementwise, "m_Elementwise", Sort::Value, Sort::Value>;

inline constexpr std::size_t maxFactors = 6;

} // namespace detail

/// Follows operand 0 of each op that matches `wrapper`, through a chain of any
/// length or none, and matches `source` at the far end or, failing that, at a
/// wrapper on the way. A cycle is a miss.
template <PatternLike Wrapper, PatternLike Source>
constexpr detail::Make<detail::ThroughHead, Wrapper, Source>
m_Through(const Wrapper &wrapper, const Source &source) {
  return {detail::ThroughHead(), wrapper, source};
}

/// Matches a tree of the binary ops that `op` matches, whose leaves are two to
/// six `factors` in any order and grouping: `m_Regrouped(m_Mul(), a, b, c)`.
/// A count of uses in `op`, as by `m_OneUse`, leaves out the top of the tree.
/// On floats, regrouping changes the rounding.
template <PatternLike Op, PatternLike... Factors>
  requires(sizeof...(Factors) >= 2 && sizeof...(Factors) <= detail::maxFactors)
constexpr detail::Make<detail::RegroupHead, Op,
                       detail::Make<detail::FactorHead, Factors>...>
m_Regrouped(const Op &op, const Factors &...factors) {
  return {detail::RegroupHead(), op,
          detail::Make<detail::FactorHead, Factors>(detail::FactorHead(),
                                                    factors)...};
}

/// Matches `formula` element for element. Under each elementwise op it looks
/// through broadcasts, transposes, reshapes that only add or drop unit
/// dimensions, and converts to the same type. A name ties two values that agree
/// in every element, such as a scalar and its broadcast, or two equal
/// constants.
///
/// A name binds an operand, as it stands, of an op that has no broadcast
/// between it and the root. If the name stands in no such place, it is a miss.
template <PatternLike Formula>
constexpr detail::Make<detail::ElementwiseHead, Formula>
m_Elementwise(const Formula &formula) {
  return {detail::ElementwiseHead(), formula};
}

} // namespace dagmatch
