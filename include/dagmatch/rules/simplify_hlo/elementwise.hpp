// Identities of arithmetic, comparisons, selects and tuples.
#pragma once

#include "dagmatch/rules/simplify_hlo/words.hpp"

namespace dagmatch::packs::simplify_hlo {

inline constexpr auto known = m_Const.as(x);
inline constexpr auto unknown = m_Unless(m_Const).as(y);
inline constexpr auto integer = x.ofType(integers);

constexpr auto constantFirst(auto... meaning) {
  return m_AnyOf(meaning(known, unknown, m_InOrder)...);
}

inline bool unpacksInOrder(mlir::ValueRange elements, mlir::Value tuple) {
  constexpr auto element = op<"get_tuple_element">(x, m_Attr<"index">(axis));
  return llvm::all_of(llvm::enumerate(elements), [&](auto each) {
    const auto match = element.match(each.value());
    return match && match[x] == tuple &&
           std::cmp_equal(match[axis], each.index());
  });
}

// clang-format off
inline constexpr auto arithmeticRules = rules(
    // For floats, -0.0 + 0.0 is not -0.0, and NaN * 0.0 is not zero.
    rule<"add-zero">(m_AnyOf(integer + 0_c, x + -0.0_c), x),
    rule<"subtract-zero">(x - 0_c, x),
    rule<"subtract-itself">(integer - x, 0_c),
    rule<"multiply-one">(x * 1_c, x),
    rule<"multiply-zero">(_.ofType(integers) * (0_c).as(y), y),
    rule<"and-zero">(_ & (0_c).as(y), y),
    rule<"and-ones">(x & m_AllOnes, x),
    rule<"or-zero">(x | 0_c, x),
    rule<"or-ones">(_ | m_AllOnes.as(y), y),
    rule<"xor-zero">(x ^ 0_c, x),
    rule<"xor-itself">(x ^ x, 0_c),
    rule<"convert-to-same">(m_Convert(x), x),
    rule<"complex-of-parts">(m_Complex(m_Real(x), m_Imag(x)), x),
    rule<"real-of-complex">(m_Real(m_Complex(x, _)), x),
    rule<"imag-of-complex">(m_Imag(m_Complex(_, y)), y));

inline constexpr auto conditionRules = rules(
    rule<"always-true">(m_AnyOf(integer == x, integer <= x), 1_c),
    rule<"always-false">(m_AnyOf(integer != x, integer < x), 0_c),
    rule<"is-true">(m_AnyOf(x != 0_c, x == 1_c), x),
    rule<"select-same">(m_Select(_, x, x), x),
    rule<"select-true">(m_Select(1_c, x, _), x),
    rule<"select-false">(m_Select(0_c, _, y), y),
    rule<"select-constants">(m_Select(c0, c1, c2), fold(m_Select(c0, c1, c2))),
    rule<"select-not">(m_Select(!p, x, y), b_Update(b_Operands(p, y, x))),
    rule<"select-broadcast-not">(m_Select(m_OneUse(m_BroadcastInDim(!p, broadcasting(dims))).as(item), x, y),
                                 b_Update(b_Operands(broadcast(p, dims, b_Type(item)), y, x))));

inline constexpr auto constantsLast = rules(
    rule<"constant-last">(constantFirst(m_Add, m_Mul, m_Max, m_Min, m_And, m_Or, m_Xor, m_Eq, m_Ne), b_Update(b_Operands(y, x))),
    rule<"constant-less">(m_Lt(known, unknown, m_InOrder), y > x),
    rule<"constant-at-most">(m_Le(known, unknown, m_InOrder), y >= x),
    rule<"constant-greater">(m_Gt(known, unknown, m_InOrder), y < x),
    rule<"constant-at-least">(m_Ge(known, unknown, m_InOrder), y <= x));

inline constexpr auto tupleRules = rules(
    rule<"element-of-tuple">(op<"get_tuple_element">(op<"tuple">(parts), m_Attr<"index">(axis)), b_Pick(parts, axis)),
    rule<"tuple-of-elements">(op<"tuple">(m_AllOf(parts, m_Values(op<"get_tuple_element">(x), m_Rest), m_EveryValue(op<"get_tuple_element">()))), x)
        .where<"in order">(unpacksInOrder, parts, x));
// clang-format on

} // namespace dagmatch::packs::simplify_hlo
