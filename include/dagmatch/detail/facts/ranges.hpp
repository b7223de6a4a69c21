// The range that holds each element of an integer value that is not poison.
#pragma once

#include "dagmatch/detail/facts/definition.hpp"

#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Operator.h"

namespace dagmatch::detail {

using llvm::ConstantRange;

inline ConstantRange rangeOfElements(const Folded &constant, unsigned width) {
  if (constant.fault || constant.elements.empty() ||
      constant.format.width != width)
    return ConstantRange::getFull(width);
  ConstantRange range(constant.elements.front());
  for (const llvm::APInt &element : llvm::drop_begin(constant.elements))
    range = range.unionWith(element);
  return range;
}

/// The same numbers in `width` bits, if they all fit.
inline std::optional<ConstantRange> keepNumbers(const ConstantRange &range,
                                                bool wasSigned, unsigned width,
                                                bool isSigned) {
  const bool mayBeNegative = wasSigned && !range.isAllNonNegative();
  if (mayBeNegative ? !isSigned || range.getMinSignedBits() > width
                    : range.getActiveBits() + isSigned > width)
    return std::nullopt;
  return wasSigned ? range.sextOrTrunc(width) : range.zextOrTrunc(width);
}

class RangeAnalysis {
public:
  explicit RangeAnalysis(Walk &walk) : walk(walk) {}

  /// `value` holds integers.
  ConstantRange of(mlir::Value value, int depth = maxFactDepth) {
    return of(walk.sourceOf(value, depth), depth);
  }

  ConstantRange of(const Definition &source, int depth) {
    const unsigned width = walk.widthOf(source.value);
    ConstantRange range = source.stored    ? ofConstant(source, width)
                          : source.meaning ? byMeaning(source, width, depth - 1)
                          : source.op ? byInterface(source, width, depth - 1)
                                      : ConstantRange::getFull(width);
    // It is always poison, which nothing should be built on.
    return range.isEmptySet() ? ConstantRange::getFull(width) : range;
  }

  /// Whether the meaning says what the op gives. Dialects differ on a shift by
  /// the width or more, on a quotient that does not exist, and on whether the
  /// sum of two `i1` wraps.
  DAGMATCH_INLINE bool followsMeaning(const Definition &source, unsigned width,
                                      int depth) {
    switch (source.meaning) {
    case meaningOf<m_Shl>:
    case meaningOf<m_AShr>:
    case meaningOf<m_LShr>:
      return source.row->isUndefinedOutOfRange ||
             of(source.operand(1), depth).getUnsignedMax().ult(width);
    case meaningOf<m_Div>:
    case meaningOf<m_Rem>:
      return source.row->isUndefinedOutOfRange || hasQuotient(source, depth);
    case meaningOf<m_And>:
    case meaningOf<m_Or>:
    case meaningOf<m_Xor>:
    case meaningOf<m_Not>:
      return true;
    case meaningOf<m_SExt>:
    case meaningOf<m_ZExt>:
    case meaningOf<m_Trunc>: {
      const unsigned from = walk.widthOf(source.operand(0));
      return from && (source.meaning == meaningOf<m_Trunc> ? from >= width
                                                           : from <= width);
    }
    default:
      return width > 1 || source.bearing == Bearing::Chooses;
    }
  }

private:
  ConstantRange ofConstant(const Definition &source, unsigned width) {
    if (const std::optional<llvm::APInt> scalar = Walk::scalarOf(source, width))
      return *scalar;
    return rangeOfElements(walk.elementsOf(source), width);
  }

  bool hasQuotient(const Definition &source, int depth) {
    const ConstantRange divisor = of(source.operand(1), depth);
    const unsigned width = divisor.getBitWidth();
    return !divisor.contains(llvm::APInt::getZero(width)) &&
           !(source.isSigned(source.value) &&
             divisor.contains(llvm::APInt::getAllOnes(width)) &&
             of(source.operand(0), depth).getSignedMin().isMinSignedValue());
  }

  ConstantRange byMeaning(const Definition &source, unsigned width, int depth) {
    ConstantRange any = ConstantRange::getFull(width);
    if (!followsMeaning(source, width, depth))
      return any;
    if (source.bearing == Bearing::Chooses)
      return ofChoices(source, width, depth);
    const bool isSigned = source.isSigned(source.value);
    if (source.meaning == meaningOf<m_Iota>)
      return ofPositions(source.value, width, isSigned).value_or(any);
    if (!walk.widthOf(source.operand(0)))
      return any;
    const ConstantRange a = of(source.operand(0), depth);
    switch (source.meaning) {
    case meaningOf<m_SExt>:
      return a.sextOrTrunc(width);
    case meaningOf<m_ZExt>:
    case meaningOf<m_Trunc>:
      return a.zextOrTrunc(width);
    case meaningOf<m_Convert>:
      return keepNumbers(a, source.isSigned(source.operand(0)), width, isSigned)
          .value_or(any);
    case meaningOf<m_Neg>:
      return ConstantRange(llvm::APInt::getZero(width)).sub(a);
    case meaningOf<m_Not>:
      return a.binaryNot();
    case meaningOf<m_Abs>:
      return isSigned ? a.abs() : a;
    case meaningOf<m_Clamp>: {
      const ConstantRange b = of(source.operand(1), depth),
                          c = of(source.operand(2), depth);
      return isSigned ? a.smax(b).smin(c) : a.umax(b).umin(c);
    }
    default:
      return source.bearing == Bearing::Computes &&
                     source.row->meaning->minOperands == 2
                 ? combine(source, a, of(source.operand(1), depth), isSigned)
                 : any;
    }
  }

  static ConstantRange combine(const Definition &source, const ConstantRange &a,
                               const ConstantRange &b, bool isSigned) {
    const auto noWrap = [&] {
      using Wrapping = llvm::OverflowingBinaryOperator;
      const unsigned flags = source.flags<WrapKind>();
      return (flags & 1 ? unsigned{Wrapping::NoSignedWrap} : 0U) |
             (flags & 2 ? unsigned{Wrapping::NoUnsignedWrap} : 0U);
    };
    const auto amounts = [&] {
      const unsigned width = b.getBitWidth();
      return b.intersectWith(
          {llvm::APInt::getZero(width), llvm::APInt(width, width)},
          ConstantRange::Unsigned);
    };
    // clang-format off
    switch (source.meaning) {
    case meaningOf<m_Add>:  return a.addWithNoWrap(b, noWrap());
    case meaningOf<m_Sub>:  return a.subWithNoWrap(b, noWrap());
    case meaningOf<m_Mul>:  return a.multiplyWithNoWrap(b, noWrap());
    case meaningOf<m_Div>:  return isSigned ? a.sdiv(b) : a.udiv(b);
    case meaningOf<m_Rem>:  return isSigned ? a.srem(b) : a.urem(b);
    case meaningOf<m_Max>:  return isSigned ? a.smax(b) : a.umax(b);
    case meaningOf<m_Min>:  return isSigned ? a.smin(b) : a.umin(b);
    case meaningOf<m_And>:  return a.binaryAnd(b);
    case meaningOf<m_Or>:   return a.binaryOr(b);
    case meaningOf<m_Xor>:  return a.binaryXor(b);
    case meaningOf<m_Shl>:  return a.shl(amounts());
    case meaningOf<m_AShr>: return a.ashr(amounts());
    case meaningOf<m_LShr>: return a.lshr(amounts());
    default:                return ConstantRange::getFull(a.getBitWidth());
    }
    // clang-format on
  }

  static std::optional<ConstantRange>
  ofPositions(mlir::Value iota, unsigned width, bool isSigned) {
    const auto sizes = shapeOf(iota.getType());
    if (!sizes || sizes->empty() || *llvm::min_element(*sizes) < 1)
      return std::nullopt;
    return keepNumbers(
        {llvm::APInt::getZero(64), llvm::APInt(64, *llvm::max_element(*sizes))},
        false, width, isSigned);
  }

  ConstantRange ofChoices(const Definition &source, unsigned width, int depth) {
    const Definition condition = source.meaning == meaningOf<m_Select>
                                     ? walk.definitionOf(source.operand(0))
                                     : Definition();
    ConstantRange all = ConstantRange::getEmpty(width);
    for (const auto [place, choice] : llvm::enumerate(source.choices())) {
      all =
          all.unionWith(where(condition, /*holds=*/place == 0, choice, depth));
      if (all.isFullSet())
        break;
    }
    return all;
  }

  static std::optional<llvm::CmpInst::Predicate>
  predicateOf(const Definition &comparison) {
    using enum llvm::CmpInst::Predicate;
    const auto either = [&](auto ifSigned, auto ifUnsigned) {
      return comparison.isSigned(comparison.operand(0)) ? ifSigned : ifUnsigned;
    };
    // clang-format off
    switch (comparison.meaning) {
    case meaningOf<m_Eq>: return ICMP_EQ;
    case meaningOf<m_Ne>: return ICMP_NE;
    case meaningOf<m_Lt>: return either(ICMP_SLT, ICMP_ULT);
    case meaningOf<m_Le>: return either(ICMP_SLE, ICMP_ULE);
    case meaningOf<m_Gt>: return either(ICMP_SGT, ICMP_UGT);
    case meaningOf<m_Ge>: return either(ICMP_SGE, ICMP_UGE);
    default:              return std::nullopt;
    }
    // clang-format on
  }

  /// That of `value` where `condition` is as `holds` says, which tells more if
  /// it compares that very value.
  ConstantRange where(const Definition &condition, bool holds,
                      mlir::Value value, int depth) {
    ConstantRange range = of(value, depth);
    auto predicate = predicateOf(condition);
    if (!predicate)
      return range;
    const bool isFirst = condition.operand(0) == value;
    const mlir::Value other = condition.operand(isFirst);
    if (condition.operand(!isFirst) != value ||
        elementTypeOf(other.getType()) != elementTypeOf(value.getType()))
      return range;
    if (!isFirst)
      predicate = llvm::CmpInst::getSwappedPredicate(*predicate);
    if (!holds)
      predicate = llvm::CmpInst::getInversePredicate(*predicate);
    return range.intersectWith(
        ConstantRange::makeAllowedICmpRegion(*predicate, of(other, depth)));
  }

  /// The interface has an `index` in 64 bits, whatever the target.
  mlir::IntegerValueRange forInterface(mlir::Value operand, int depth) {
    using Ranges = mlir::ConstantIntRanges;
    const unsigned width = walk.widthOf(operand);
    const unsigned stored = Ranges::getStorageBitwidth(operand.getType());
    ConstantRange range =
        width && stored ? of(operand, depth) : ConstantRange::getFull(1);
    if (!width || !stored || (width != stored && !range.isAllNonNegative()))
      return mlir::IntegerValueRange::getMaxRange(operand);
    range = range.zextOrTrunc(stored);
    return Ranges(range.getUnsignedMin(), range.getUnsignedMax(),
                  range.getSignedMin(), range.getSignedMax());
  }

  ConstantRange byInterface(const Definition &source, unsigned width,
                            int depth) {
    ConstantRange range = ConstantRange::getFull(width);
    // MLIR gives the least integer a positive quotient there.
    if (source.op->getName().stripDialect().starts_with("ceildivs") ||
        llvm::is_contained(source.op->getOperands(), nullptr))
      return range;
    auto inferring = llvm::cast<mlir::InferIntRangeInterface>(source.op);
    const unsigned stored =
        mlir::ConstantIntRanges::getStorageBitwidth(source.value.getType());
    if (stored < width)
      return range;
    llvm::SmallVector<mlir::IntegerValueRange, 2> operands;
    for (const mlir::Value operand : source.op->getOperands())
      operands.push_back(forInterface(operand, depth));
    inferring.inferResultRangesFromOptional(
        operands, [&](mlir::Value value, const mlir::IntegerValueRange &given) {
          if (value != source.value || given.isUninitialized() ||
              given.getValue().umin().getBitWidth() != stored)
            return;
          const mlir::ConstantIntRanges &ends = given.getValue();
          range = ConstantRange::getNonEmpty(ends.umin(), ends.umax() + 1)
                      .intersectWith(ConstantRange::getNonEmpty(
                          ends.smin(), ends.smax() + 1))
                      .zextOrTrunc(width);
        });
    return range;
  }

  Walk &walk;
};

} // namespace dagmatch::detail
