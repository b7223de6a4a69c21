// The twelve peepholes in dagmatch, with ops by class and by name. They match
// either operand order, and splats as well as scalars.
#include "rewrite/contenders.hpp"

#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/arith.hpp>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;

namespace {

constexpr auto a = var<"a">;
constexpr auto b = var<"b">;
constexpr auto p = var<"p">;
constexpr auto c0 = var<"c0", IntegerAttr>;
constexpr auto c1 = var<"c1", IntegerAttr>;
constexpr auto order = var<"order", CmpIPredicateAttr>;
constexpr auto narrow = var<"narrow", Type>;

constexpr auto sumOf = [](IntegerAttr a, IntegerAttr b) {
  return IntegerAttr::get(a.getType(), a.getValue() + b.getValue());
};
constexpr auto zeroOf = [](Value like) {
  return Builder(like.getContext()).getZeroAttr(like.getType());
};
constexpr auto inverse = [](CmpIPredicateAttr predicate) {
  return invertPredicate(predicate.getValue());
};

template <class Op>
constexpr Name<Op::getOperationName().size() + 1>
    nameOf(Op::getOperationName().data(), "");

/// One text for both ways of naming an op.
template <bool ByName>
struct Peepholes {
  template <class Op>
  static constexpr auto m(auto... arguments) {
    if constexpr (ByName)
      return m_Op<nameOf<Op>>(arguments...);
    else
      return m_Op<Op>(arguments...);
  }

  template <class Op>
  static constexpr auto top(auto... arguments) {
    if constexpr (ByName)
      return b_Op<nameOf<Op>>(arguments...);
    else
      return b_Op<Op>(arguments...);
  }

  /// An op by name infers no type.
  template <class Op>
  static constexpr auto inner(auto like, auto... arguments) {
    if constexpr (ByName)
      return top<Op>(arguments..., b_Type(like));
    else
      return top<Op>(arguments...);
  }

  static constexpr auto all() {
    constexpr auto integer = [](auto c) {
      return m<ConstantOp>(m_Attr<"value">(c));
    };
    constexpr auto constant = [](auto value) {
      return inner<ConstantOp>(rootValue, b_Attr<"value">(value));
    };
    constexpr auto isEqual = m_Enum<CmpIPredicate::eq>();
    return rules(
        rule<"select-not">(m<SelectOp>(m<XOrIOp>(p, m_AllOnes), a, b),
                           top<SelectOp>(p, b, a)),
        rule<"mul-negated">(m<MulFOp>(m<NegFOp>(a), m<NegFOp>(b)),
                            top<MulFOp>(a, b)),
        rule<"and-extended">(m<AndIOp>(m<ExtUIOp>(a.ofType(narrow)),
                                       m<ExtUIOp>(b.ofType(narrow))),
                             top<ExtUIOp>(inner<AndIOp>(a, a, b))),
        rule<"add-add">(m<AddIOp>(m<AddIOp>(a, integer(c0)), integer(c1)),
                        top<AddIOp>(a, constant(b_Compute(sumOf, c0, c1)))),
        rule<"sub-add">(m<SubIOp>(m<AddIOp>(a, b), a), b),
        rule<"not-compare">(
            m<XOrIOp>(m<CmpIOp>(a, b, m_Attr<"predicate">(order)), m_AllOnes),
            top<CmpIOp>(a, b, b_Attr<"predicate">(b_Compute(inverse, order)))),
        rule<"add-negated">(m<AddIOp>(a, m<MulIOp>(b, m_AllOnes)),
                            top<SubIOp>(a, b)),
        rule<"neg-neg">(m<NegFOp>(m<NegFOp>(a)), a),
        rule<"extend-extended">(m<ExtSIOp>(m<ExtUIOp>(a)), top<ExtUIOp>(a)),
        rule<"select-select">(m<SelectOp>(p, m<SelectOp>(p, a, _), b),
                              top<SelectOp>(p, a, b)),
        rule<"sub-sub">(m<SubIOp>(m<SubIOp>(a, b), a),
                        top<SubIOp>(constant(b_Compute(zeroOf, b)), b)),
        rule<"compare-extended">(
            m<CmpIOp>(m<ExtSIOp>(a.ofType(narrow)),
                      m<ExtSIOp>(b.ofType(narrow)),
                      m_Attr<"predicate">(isEqual, order)),
            top<CmpIOp>(a, b, b_Attr<"predicate">(order))));
  }
};

[[maybe_unused]] const bool entered[] = {
    bench::enterRules("rewrite", "dagmatch",
                      Peepholes<false>::all().in(dialects::Arith)),
    bench::enterRules("rewrite", "dagmatch_plain",
                      Peepholes<false>::all().in()),
    bench::enterRules("rewrite", "dagmatch_by_name",
                      Peepholes<true>::all().in(dialects::Arith))};

} // namespace
