// A term is a typed node with C++'s operators, so that `a < b` builds the
// signed, unsigned or float comparison that the type calls for.
#pragma once

#include "dagmatch/detail/check/terms/graph.hpp"

namespace dagmatch::check::detail {

inline ElementType integerType(unsigned width, bool isUnsigned) {
  using Kind = ElementType::Kind;
  return {width, nullptr, isUnsigned ? Kind::Unsigned : Kind::Signed};
}

inline ElementType floatType(const llvm::fltSemantics &format) {
  return {llvm::APFloat::getSizeInBits(format), &format,
          ElementType::Kind::Float};
}

inline constexpr ElementType truthType = {};

struct Term {
  Graph *graph = nullptr;
  Node *node = nullptr;
  /// The node of a complex number holds its bits.
  ElementType type;

  static Term constant(Graph &graph, const Element &value) {
    const ElementType type = value.type;
    return {&graph,
            graph.constant(value.bits, type.isFloat() ? type.format : nullptr),
            type};
  }
  /// Bits that an evaluation sets, or that a solver looks for.
  static Term variable(Graph &graph, unsigned width) {
    return Term{&graph, nullptr, {}}.apply(Primitive::Variable,
                                           integerType(width, true));
  }

  /// `primitive` on this term and up to two more.
  Term apply(Primitive primitive, ElementType result, Node *second = nullptr,
             Node *third = nullptr,
             llvm::RoundingMode rounding = llvm::APFloat::rmNearestTiesToEven,
             const Function *function = nullptr) const {
    return {graph,
            graph->add({{},
                        primitive,
                        result.isFloat() ? result.format : nullptr,
                        rounding,
                        {node, second, third},
                        function,
                        llvm::APInt(result.width, 0)}),
            result};
  }

  /// Constants of this term's type.
  Term like(double number) const {
    return constant(*graph, fromDouble(type, number));
  }
  Term like(const llvm::APInt &bits) const {
    return constant(*graph, {bits, type});
  }
  Term truth(bool holds) const { return constant(*graph, holds); }

  /// The same bits in another type.
  Term as(ElementType to) const {
    if (to == type)
      return *this;
    Term bits = type.isFloat()
                    ? apply(Primitive::ToBits, integerType(type.width, true))
                    : *this;
    return to.isFloat() ? bits.apply(Primitive::FromBits, to)
                        : Term{graph, bits.node, to};
  }
  Term asSigned() const { return as(integerType(type.width, false)); }
  Term asUnsigned() const { return as(integerType(type.width, true)); }

  /// An integer, truncated or extended as its signedness says.
  Term resized(unsigned width) const {
    if (width == type.width)
      return *this;
    return apply(width < type.width  ? Primitive::Trunc
                 : type.isUnsigned() ? Primitive::ZExt
                                     : Primitive::SExt,
                 integerType(width, type.isUnsigned()));
  }

  bool isConstant() const { return Graph::isConstant(node); }
  /// Of a constant, or from the latest evaluation.
  Element value() const { return {node->bits, type}; }
};

/// Of three primitives, the one for the type of `a`.
inline Primitive byType(Term a, Primitive ifSigned, Primitive ifUnsigned,
                        Primitive ifFloat) {
  return a.type.isFloat()      ? ifFloat
         : a.type.isUnsigned() ? ifUnsigned
                               : ifSigned;
}

inline Term binary(Primitive primitive, Term a, Term b) {
  assert(a.type.width == b.type.width && a.node->format == b.node->format);
  return a.apply(primitive, a.type, b.node);
}
inline Term relation(Primitive primitive, Term a, Term b) {
  assert(a.type.width == b.type.width && a.node->format == b.node->format);
  return a.apply(primitive, truthType, b.node);
}

inline Term operator-(Term a) {
  return a.type.isFloat() ? a.apply(Primitive::FNeg, a.type)
                          : binary(Primitive::Sub, a.like(0), a);
}
inline Term operator+(Term a, Term b) {
  return binary(a.type.isFloat() ? Primitive::FAdd : Primitive::Add, a, b);
}
inline Term operator-(Term a, Term b) {
  return a.type.isFloat() ? a + -b : binary(Primitive::Sub, a, b);
}
inline Term operator*(Term a, Term b) {
  return binary(a.type.isFloat() ? Primitive::FMul : Primitive::Mul, a, b);
}
inline Term operator/(Term a, Term b) {
  using enum Primitive;
  return binary(byType(a, SDiv, UDiv, FDiv), a, b);
}
inline Term operator%(Term a, Term b) {
  using enum Primitive;
  return binary(byType(a, SRem, URem, FMod), a, b);
}

inline Term operator&(Term a, Term b) { return binary(Primitive::And, a, b); }
inline Term operator|(Term a, Term b) { return binary(Primitive::Or, a, b); }
inline Term operator^(Term a, Term b) { return binary(Primitive::Xor, a, b); }
inline Term operator~(Term a) { return a ^ a.like(-1); }
/// A shift reads its amount as unsigned, and can shift every bit out.
inline Term operator<<(Term a, Term b) { return binary(Primitive::Shl, a, b); }
inline Term operator>>(Term a, Term b) {
  return binary(a.type.isUnsigned() ? Primitive::LShr : Primitive::AShr, a, b);
}

inline Term operator!(Term a) { return ~a; }
inline Term operator&&(Term a, Term b) { return a & b; }
inline Term operator||(Term a, Term b) { return a | b; }
inline Term implies(Term a, Term b) {
  return a.node == b.node ? a.truth(true) : !a || b;
}

inline Term operator==(Term a, Term b) {
  return relation(a.type.isFloat() ? Primitive::FEqual : Primitive::Equal, a,
                  b);
}
inline Term operator!=(Term a, Term b) { return !(a == b); }
inline Term operator<(Term a, Term b) {
  using enum Primitive;
  return relation(byType(a, SLess, ULess, FLess), a, b);
}
inline Term operator>(Term a, Term b) { return b < a; }
inline Term operator<=(Term a, Term b) {
  return a.type.isFloat() ? a < b || a == b : !(b < a);
}
inline Term operator>=(Term a, Term b) { return b <= a; }

inline Term select(Term condition, Term ifTrue, Term ifFalse) {
  return condition.apply(Primitive::Select, ifTrue.type, ifTrue.node,
                         ifFalse.node);
}

/// Either truth value where `isOpen`, and false elsewhere.
inline Term choose(Term isOpen) {
  return isOpen.apply(Primitive::Choice, truthType);
}

/// `function` on the bits of `argument`. Equal keys mean the same function.
inline Term call(const std::string &key, Function function, Term argument,
                 unsigned width) {
  return argument.asUnsigned().apply(
      Primitive::Call, integerType(width, true), nullptr, nullptr,
      llvm::APFloat::rmNearestTiesToEven,
      argument.graph->function(key, std::move(function)));
}

/// The bits of `high` above those of `low`.
inline Term concat(Term high, Term low) {
  const unsigned width = high.type.width + low.type.width;
  const Term upper = high.asUnsigned().resized(width);
  return upper << upper.like(low.type.width) | low.asUnsigned().resized(width);
}

/// The `type` whose bits start at bit `first` of `whole`.
inline Term extract(Term whole, unsigned first, ElementType type) {
  const Term bits = whole.asUnsigned();
  return (bits >> bits.like(first)).resized(type.width).as(type);
}

inline Term realOf(Term z) { return extract(z, 0, z.type.part()); }
inline Term imagOf(Term z) {
  return extract(z, z.type.width / 2, z.type.part());
}

inline Term isZero(Term a) { return a == a.like(0); }
inline Term isNaN(Term a) { return a != a; }
/// True of -0.0, and false of a NaN.
inline Term isNegative(Term a) {
  return a.type.isFloat() ? a.apply(Primitive::FIsNegative, truthType)
                          : a < a.like(0);
}
inline Term abs(Term a) {
  return a.type.isFloat() ? a.apply(Primitive::FAbs, a.type)
                          : select(isNegative(a), -a, a);
}
inline Term largestLike(Term a) {
  return a.like(llvm::APFloat::getLargest(*a.type.format).bitcastToAPInt());
}
inline Term isFinite(Term a) { return abs(a) <= largestLike(a); }
inline Term isInfinite(Term a) { return abs(a) > largestLike(a); }

/// Whether the bits are equal, so -0.0 is not 0.0. All NaNs are alike.
inline Term isSame(Term a, Term b) {
  if (a.type.isComplex())
    return isSame(realOf(a), realOf(b)) && isSame(imagOf(a), imagOf(b));
  return a.type.isFloat() ? relation(Primitive::FSame, a, b) : a == b;
}

inline Term fusedMultiplyAdd(Term a, Term b, Term c) {
  return a.apply(Primitive::Fma, a.type, b.node, c.node);
}

template <llvm::RoundingMode Mode>
Term roundToIntegral(Term a) {
  return a.apply(Primitive::FRound, a.type, nullptr, nullptr, Mode);
}

} // namespace dagmatch::check::detail
