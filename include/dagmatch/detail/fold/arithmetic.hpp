// Arithmetic on constants, element for element and in their own width.
#pragma once

#include "dagmatch/detail/fold/folded.hpp"
#include "dagmatch/detail/pattern/meaning_row.hpp"

namespace dagmatch::detail {

/// Gives `result` the number and the layout of elements that it has together
/// with `other`, and the fault of either.
inline void spreadOver(Folded &result, const Folded &other) {
  result.fault = result.fault ? result.fault : other.fault;
  result.wrapped |= other.wrapped;
  if (result.fault || other.isUniform)
    return;
  if (result.isUniform) {
    const llvm::APInt each = result[0];
    result.elements.assign(other.elements.size(), each);
    result.isUniform = false;
    result.shape = other.shape;
  } else if (result.elements.size() != other.elements.size() ||
             result.shape != other.shape) {
    result.fault = "the operands of a fold differ in shape";
  }
}

/// Gives both one format. A plain number takes that of a constant.
inline void unify(Folded &a, Folded &b, bool keepsTruth) {
  if (a.type && b.type) {
    if (a.type != b.type && elementTypeOf(a.type) != elementTypeOf(b.type))
      a.fault = "the operands of a fold differ in type";
    a.format.isSigned &= b.format.isSigned;
    a.type = b.isUniform ? a.type : b.type;
  } else if (a.type) {
    b.convertTo(a.format);
  } else if (b.type) {
    a.convertTo(b.format);
    a.type = b.type;
  } else if (!keepsTruth || a.format != b.format) {
    const NumberFormat plain = a.format.real   ? a.format
                               : b.format.real ? b.format
                                               : NumberFormat();
    a.convertTo(plain);
    b.convertTo(plain);
  }
}

/// `a op b`, or nothing if that is undefined. Notes in `wrapped` how it does.
DAGMATCH_INLINE std::optional<llvm::APInt>
combineIntegers(FoldOp op, const llvm::APInt &a, const llvm::APInt &b,
                bool isSigned, unsigned char &wrapped) {
  using llvm::APInt;
  using Checked = APInt (APInt::*)(const APInt &, bool &) const;
  const auto wrapping = [&](Checked asSigned, Checked asUnsigned) {
    bool overflows[2] = {};
    static_cast<void>((a.*asUnsigned)(b, overflows[1]));
    APInt result = (a.*asSigned)(b, overflows[0]);
    wrapped |=
        (overflows[0] ? AsSigned : 0U) | (overflows[1] ? AsUnsigned : 0U);
    return result;
  };
  if (op == FoldOp::Div || op == FoldOp::Rem)
    if (b.isZero() || (isSigned && a.isMinSignedValue() && b.isAllOnes()))
      return std::nullopt;
  if (isShift(op) && b.uge(a.getBitWidth()))
    return std::nullopt;
  // clang-format off
  switch (op) {
  case FoldOp::Add:  return wrapping(&APInt::sadd_ov, &APInt::uadd_ov);
  case FoldOp::Sub:  return wrapping(&APInt::ssub_ov, &APInt::usub_ov);
  case FoldOp::Mul:  return wrapping(&APInt::smul_ov, &APInt::umul_ov);
  case FoldOp::Shl:  return wrapping(&APInt::sshl_ov, &APInt::ushl_ov);
  case FoldOp::Div:  return isSigned ? a.sdiv(b) : a.udiv(b);
  case FoldOp::Rem:  return isSigned ? a.srem(b) : a.urem(b);
  case FoldOp::Min:  return (isSigned ? a.slt(b) : a.ult(b)) ? a : b;
  case FoldOp::Max:  return (isSigned ? a.slt(b) : a.ult(b)) ? b : a;
  case FoldOp::AShr: return a.ashr(b);
  case FoldOp::LShr: return a.lshr(b);
  case FoldOp::And:  return a & b;
  case FoldOp::Or:   return a | b;
  case FoldOp::Xor:  return a ^ b;
  default:           return std::nullopt;
  }
  // clang-format on
}

/// Rounds to nearest. Targets differ in which NaN they give, so that counts as
/// undefined, as does a division by zero.
DAGMATCH_NOINLINE inline std::optional<llvm::APInt>
combineFloats(FoldOp op, llvm::APFloat a, const llvm::APFloat &b) {
  if (op == FoldOp::Div && b.isZero())
    return std::nullopt;
  // clang-format off
  switch (op) {
  case FoldOp::Add: a = a + b; break;
  case FoldOp::Sub: a = a - b; break;
  case FoldOp::Mul: a = a * b; break;
  case FoldOp::Div: a = a / b; break;
  case FoldOp::Rem: a.mod(b); break;
  case FoldOp::Min: a = llvm::minimum(a, b); break;
  case FoldOp::Max: a = llvm::maximum(a, b); break;
  default: return std::nullopt;
  }
  // clang-format on
  return a.isNaN() ? std::nullopt : std::optional(a.bitcastToAPInt());
}

/// Makes `a` the result of `a op b`.
DAGMATCH_NOINLINE inline void combine(FoldOp op, Folded &a, Folded &b) {
  if (!a.fault && !b.fault)
    unify(a, b, isBitwise(op));
  spreadOver(a, b);
  const llvm::fltSemantics *real = a.format.real;
  for (std::size_t i = 0; !a.fault && i < a.elements.size(); ++i) {
    llvm::APInt &bits = a.elements[i];
    std::optional<llvm::APInt> result =
        real ? combineFloats(op, {*real, bits}, {*real, b[i]})
             : combineIntegers(op, bits, b[i], a.format.isSigned, a.wrapped);
    // Plain numbers are exact: `1 / 2` must not be 0 beside a float.
    if (!result ||
        (!a.type && !real && op == FoldOp::Div && *result * b[i] != bits))
      a.fault = "a fold is undefined for these constants";
    else
      bits = std::move(*result);
  }
  if (!a.type && (std::exchange(a.wrapped, 0) & AsSigned) && !a.fault)
    a.fault = "a fold on plain numbers overflows";
}

/// Integers compare by value, whatever their widths.
DAGMATCH_NOINLINE inline Folded compare(FoldOp op, Folded &a, Folded &b) {
  using llvm::APFloat;
  if (!a.fault && !b.fault &&
      (a.format.real || b.format.real || a.fit != b.fit))
    unify(a, b, false);
  Folded result = Folded::ofTruth(false);
  spreadOver(result, a);
  spreadOver(result, b);
  result.wrapped = 0;
  for (std::size_t i = 0; !result.fault && i < result.elements.size(); ++i) {
    bool isLess = false, isEqual = false, isGreater = false;
    if (const llvm::fltSemantics *real = a.format.real) {
      const APFloat left(*real, a[i]), right(*real, b[i]);
      isLess = left<right, isEqual = left == right, isGreater = left> right;
    } else {
      const int order =
          llvm::APSInt::compareValues(llvm::APSInt(a[i], !a.format.isSigned),
                                      llvm::APSInt(b[i], !b.format.isSigned));
      isLess = order < 0, isEqual = order == 0, isGreater = order > 0;
    }
    const bool answers[] = {isEqual,           !isEqual,  isLess,
                            isLess || isEqual, isGreater, isGreater || isEqual};
    result.elements[i] =
        answers[static_cast<int>(op) - static_cast<int>(FoldOp::Eq)];
  }
  return result;
}

DAGMATCH_NOINLINE inline Folded applyUnary(FoldOp op, Folded a) {
  if (a.fault)
    return a;
  if (op == FoldOp::Not) {
    for (llvm::APInt &bits : a.elements)
      bits.flipAllBits();
    return a.format.real || a.fit == Fit::AllOnes
               ? Folded::undefined("a fold is undefined for these constants")
               : a;
  }
  if (const llvm::fltSemantics *real = a.format.real) {
    for (llvm::APInt &bits : a.elements) {
      const llvm::APFloat number(*real, bits);
      bits = (op == FoldOp::Neg ? -number : abs(number)).bitcastToAPInt();
    }
    return a;
  }
  if (op == FoldOp::Abs && !a.format.isSigned)
    return a;
  Folded negated(0);
  combine(FoldOp::Sub, negated, a);
  if (op == FoldOp::Abs)
    combine(FoldOp::Max, negated, a);
  return negated;
}

DAGMATCH_NOINLINE inline Folded choose(const Folded &condition, Folded a,
                                       Folded b) {
  if (!a.fault && !b.fault)
    unify(a, b, true);
  spreadOver(a, b);
  spreadOver(a, condition);
  if (!a.fault && condition.format.width != 1)
    a.fault = "the condition of a fold is not true or false";
  for (std::size_t i = 0; !a.fault && i < a.elements.size(); ++i)
    if (condition[i].isZero())
      a.elements[i] = b[i];
  return a;
}

/// The function of the fold that stands for an op by meaning.
template <FoldOp Op>
struct Arithmetic {
  Folded operator()(Folded a) const { return applyUnary(Op, std::move(a)); }
  Folded operator()(Folded a, Folded b) const {
    if constexpr (isComparison(Op))
      return compare(Op, a, b);
    combine(Op, a, b);
    return a;
  }
  Folded operator()(const Folded &condition, Folded a, Folded b) const {
    return choose(condition, std::move(a), std::move(b));
  }
};

template <FoldOp Op>
inline constexpr Arithmetic<Op> arithmetic{};

} // namespace dagmatch::detail
