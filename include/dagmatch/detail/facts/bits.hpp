// The bits that all elements of an integer value share, unless they are poison.
#pragma once

#include "dagmatch/detail/facts/ranges.hpp"

#include "llvm/Support/KnownBits.h"

namespace dagmatch::detail {

using llvm::KnownBits;

inline KnownBits bitsOfElements(const Folded &constant, unsigned width) {
  if (constant.fault || constant.elements.empty() ||
      constant.format.width != width)
    return {width};
  KnownBits bits = KnownBits::makeConstant(constant.elements.front());
  for (const llvm::APInt &element : llvm::drop_begin(constant.elements))
    bits = bits.intersectWith(KnownBits::makeConstant(element));
  return bits;
}

inline bool eachHasAtMostOneBit(const Folded &constant) {
  return !constant.fault &&
         llvm::all_of(constant.elements, [](const llvm::APInt &element) {
           return element.popcount() <= 1;
         });
}

class BitAnalysis {
public:
  explicit BitAnalysis(Walk &walk) : walk(walk), ranges(walk) {}

  /// `value` holds integers.
  KnownBits of(mlir::Value value, int depth = maxFactDepth) {
    const Definition source = walk.sourceOf(value, depth);
    const unsigned width = walk.widthOf(value);
    if (source.stored) {
      const std::optional<llvm::APInt> scalar = Walk::scalarOf(source, width);
      return scalar ? KnownBits::makeConstant(*scalar)
                    : bitsOfElements(walk.elementsOf(source), width);
    }
    if (!source.op)
      return {width};
    if (!source.meaning || source.meaning == meaningOf<m_Iota> ||
        source.meaning == meaningOf<m_Clamp>)
      return ranges.of(source, depth).toKnownBits();
    if (!ranges.followsMeaning(source, width, depth - 1))
      return {width};
    KnownBits bits = byMeaning(source, width, depth - 1);
    // It is always poison, which nothing should be built on.
    if (bits.hasConflict())
      bits.resetAll();
    return bits;
  }

  /// Whether each element is zero or a power of two, which neither shared bits
  /// nor a range can tell.
  bool hasAtMostOneBit(mlir::Value value, int depth = maxFactDepth) {
    const Definition source = walk.sourceOf(value, depth);
    const auto has = [&](mlir::Value operand) {
      return hasAtMostOneBit(operand, depth - 1);
    };
    if (source.stored)
      return eachHasAtMostOneBit(walk.elementsOf(source));
    if (source.bearing == Bearing::Chooses)
      return llvm::all_of(source.choices(), has);
    if (ranges.followsMeaning(source, walk.widthOf(value), depth - 1))
      switch (source.meaning) {
      case meaningOf<m_Shl>:
      case meaningOf<m_LShr>:
      case meaningOf<m_ZExt>:
      case meaningOf<m_Trunc>:
        return has(source.operand(0));
      case meaningOf<m_Max>:
      case meaningOf<m_Min>:
        return has(source.operand(0)) && has(source.operand(1));
      case meaningOf<m_And>:
        return has(source.operand(0)) || has(source.operand(1));
      default:
        break;
      }
    return of(value, depth).countMaxPopulation() <= 1;
  }

private:
  KnownBits byMeaning(const Definition &source, unsigned width, int depth) {
    if (source.bearing == Bearing::Chooses)
      return ofChoices(source, depth);
    if (!walk.widthOf(source.operand(0)))
      return {width};
    KnownBits a = of(source.operand(0), depth);
    switch (source.meaning) {
    case meaningOf<m_SExt>:
      return a.sext(width);
    case meaningOf<m_ZExt>:
    case meaningOf<m_Trunc>:
      return a.zextOrTrunc(width);
    case meaningOf<m_Convert>: {
      const bool wasSigned = source.isSigned(source.operand(0));
      if (!keepNumbers(ConstantRange::fromKnownBits(a, wasSigned), wasSigned,
                       width, source.isSigned(source.value)))
        return {width};
      return wasSigned ? a.sextOrTrunc(width) : a.zextOrTrunc(width);
    }
    case meaningOf<m_Neg>:
      return KnownBits::computeForAddSub(
          false, false, false,
          KnownBits::makeConstant(llvm::APInt::getZero(width)), a);
    case meaningOf<m_Not>:
      std::swap(a.Zero, a.One);
      return a;
    case meaningOf<m_Abs>:
      return source.isSigned(source.value) ? a.abs() : a;
    default:
      return source.bearing == Bearing::Computes &&
                     source.row->meaning->minOperands == 2
                 ? combine(source, a, of(source.operand(1), depth))
                 : KnownBits(width);
    }
  }

  static KnownBits combine(const Definition &source, const KnownBits &a,
                           const KnownBits &b) {
    using Bits = KnownBits;
    const auto sum = [&](bool adds) {
      const unsigned flags = source.flags<WrapKind>();
      return Bits::computeForAddSub(adds, flags & 1, flags & 2, a, b);
    };
    const auto isSigned = [&] { return source.isSigned(source.value); };
    // clang-format off
    switch (source.meaning) {
    case meaningOf<m_Add>:  return sum(true);
    case meaningOf<m_Sub>:  return sum(false);
    case meaningOf<m_Mul>:  return Bits::mul(a, b);
    case meaningOf<m_Div>:  return isSigned() ? Bits::sdiv(a, b) : Bits::udiv(a, b);
    case meaningOf<m_Rem>:  return isSigned() ? Bits::srem(a, b) : Bits::urem(a, b);
    case meaningOf<m_Max>:  return isSigned() ? Bits::smax(a, b) : Bits::umax(a, b);
    case meaningOf<m_Min>:  return isSigned() ? Bits::smin(a, b) : Bits::umin(a, b);
    case meaningOf<m_And>:  return a & b;
    case meaningOf<m_Or>:   return a | b;
    case meaningOf<m_Xor>:  return a ^ b;
    case meaningOf<m_Shl>:  return Bits::shl(a, b);
    case meaningOf<m_AShr>: return Bits::ashr(a, b);
    case meaningOf<m_LShr>: return Bits::lshr(a, b);
    default:                return {a.getBitWidth()};
    }
    // clang-format on
  }

  KnownBits ofChoices(const Definition &source, int depth) {
    KnownBits shared = of(source.choices().front(), depth);
    for (const mlir::Value choice : source.choices().drop_front())
      if (!shared.isUnknown())
        shared = shared.intersectWith(of(choice, depth));
    return shared;
  }

  Walk &walk;
  RangeAnalysis ranges;
};

} // namespace dagmatch::detail
