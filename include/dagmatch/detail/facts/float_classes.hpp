// The kinds of number that a float value may hold: NaN, and of either sign an
// infinity, a zero or another number. LLVM has its own rules for these only on
// LLVM IR.
#pragma once

#include "dagmatch/detail/facts/ranges.hpp"

#include "llvm/ADT/FloatingPointMode.h"

#include <array>

namespace dagmatch::detail {

using llvm::APFloat, llvm::FPClassTest;

inline constexpr FPClassTest aboveZero =
    llvm::fcPosNormal | llvm::fcPosSubnormal;
inline constexpr FPClassTest belowZero =
    llvm::fcNegNormal | llvm::fcNegSubnormal;

inline FPClassTest classOf(const APFloat &number) {
  if (number.isNaN())
    return llvm::fcNan;
  if (!number.isFiniteNonZero())
    return number.classify();
  return number.isNegative() ? belowZero : aboveZero;
}

inline FPClassTest classesOfElements(const Folded &constant) {
  if (constant.fault || !constant.format.real)
    return llvm::fcAllFlags;
  FPClassTest all = llvm::fcNone;
  for (const llvm::APInt &bits : constant.elements)
    all |= classOf({*constant.format.real, bits});
  return all;
}

/// What a function gives for each pair of classes. The least and the greatest
/// number of a class show all that arithmetic can make of it.
class ClassTable {
public:
  using Function = APFloat (*)(const APFloat &, const APFloat &);

  explicit ClassTable(Function function) {
    const llvm::fltSemantics &format = APFloat::IEEEsingle();
    llvm::SmallVector<APFloat, size> samples = {APFloat::getNaN(format)};
    for (const bool isNegative : {false, true})
      samples.append({APFloat::getZero(format, isNegative),
                      APFloat::getSmallest(format, isNegative),
                      APFloat::getLargest(format, isNegative),
                      APFloat::getInf(format, isNegative)});
    for (int i = 0; i < size; ++i) {
      classes[i] = classOf(samples[i]);
      for (int j = 0; j < size; ++j)
        results[i][j] = classOf(function(samples[i], samples[j]));
    }
  }

  FPClassTest operator()(FPClassTest a, FPClassTest b) const {
    FPClassTest all = llvm::fcNone;
    for (int i = 0; i < size; ++i)
      for (int j = 0; j < size && (a & classes[i]); ++j)
        all |= b & classes[j] ? results[i][j] : llvm::fcNone;
    return all;
  }

private:
  static constexpr int size = 9;
  std::array<FPClassTest, size> classes;
  std::array<std::array<FPClassTest, size>, size> results;
};

template <ClassTable::Function Function>
FPClassTest classesOf(FPClassTest a, FPClassTest b) {
  static const ClassTable table(Function);
  return table(a, b);
}

namespace on_floats {
inline APFloat add(const APFloat &a, const APFloat &b) { return a + b; }
inline APFloat multiply(const APFloat &a, const APFloat &b) { return a * b; }
inline APFloat divide(const APFloat &a, const APFloat &b) { return a / b; }
} // namespace on_floats

class FloatAnalysis {
public:
  explicit FloatAnalysis(Walk &walk) : walk(walk) {}

  /// `value` holds floats. Poison is of no class.
  FPClassTest of(mlir::Value value, int depth = maxFactDepth) {
    using mlir::arith::FastMathFlags;
    const Definition source = walk.sourceOf(value, depth);
    if (source.stored)
      return classesOfElements(walk.elementsOf(source));
    // Only of these ops is it known what their flags mean.
    if (!source.meaning || !hasAllClasses(value))
      return llvm::fcAllFlags;
    const auto flags = FastMathFlags(source.flags<FastMathKind>());
    // Any other flag lets the op give another result.
    FPClassTest classes =
        bitEnumContainsAll(FastMathFlags::nnan | FastMathFlags::ninf, flags)
            ? byMeaning(source, depth - 1)
            : llvm::fcAllFlags;
    if (bitEnumContainsAll(flags, FastMathFlags::nnan))
      classes &= ~llvm::fcNan;
    if (bitEnumContainsAll(flags, FastMathFlags::ninf))
      classes &= ~llvm::fcInf;
    return classes;
  }

private:
  /// Narrower formats may lack an infinity or -0.0, and give NaN in its place.
  static bool hasAllClasses(mlir::Value value) {
    auto real = llvm::dyn_cast<mlir::FloatType>(elementTypeOf(value.getType()));
    return real && real.getWidth() >= 16;
  }

  FPClassTest byMeaning(const Definition &source, int depth) {
    using namespace llvm;
    using namespace on_floats;
    const auto operand = [&](unsigned index) {
      return of(source.operand(index), depth);
    };
    if (source.bearing == Bearing::Chooses) {
      FPClassTest all = fcNone;
      for (const mlir::Value choice : source.choices())
        all |= all == fcAllFlags ? all : of(choice, depth);
      return all;
    }
    if (source.meaning == meaningOf<m_Convert>)
      return converted(source, depth);
    if (source.bearing != Bearing::Computes)
      return fcAllFlags;
    const FPClassTest a = operand(0);
    const auto ifAny = [a](FPClassTest some, FPClassTest then) {
      return a & some ? then : fcNone;
    };
    // clang-format off
    switch (source.meaning) {
    case meaningOf<m_Add>:  return classesOf<add>(a, operand(1));
    case meaningOf<m_Sub>:  return classesOf<add>(a, fneg(operand(1)));
    case meaningOf<m_Mul>:  return classesOf<multiply>(a, operand(1));
    case meaningOf<m_Div>:  return classesOf<divide>(a, operand(1));
    case meaningOf<m_Max>:  return classesOf<maximum>(a, operand(1));
    case meaningOf<m_Min>:  return classesOf<minimum>(a, operand(1));
    case meaningOf<m_Neg>:  return fneg(a);
    case meaningOf<m_Abs>:  return (a | fneg(a)) & ~fcNegative;
    case meaningOf<m_Exp>:  return (a & fcNan) | fcPositive;
    case meaningOf<m_Sqrt>: return (a & ~(belowZero | fcNegInf)) | ifAny(belowZero | fcNegInf, fcNan);
    case meaningOf<m_Floor>:
    case meaningOf<m_Ceil>:
    case meaningOf<m_RoundEven>:
    case meaningOf<m_RoundAway>: return a | ifAny(aboveZero, fcPosZero) | ifAny(belowZero, fcNegZero);
    case meaningOf<m_Clamp>: {
      const FPClassTest raised = classesOf<maximum>(a, operand(1));
      return classesOf<minimum>(raised, operand(2));
    }
    default: return fcAllFlags;
    }
    // clang-format on
  }

  /// A number that the new type lacks is taken to be rounded.
  FPClassTest converted(const Definition &source, int depth) {
    const mlir::Value from = source.operand(0);
    const llvm::fltSemantics &to =
        *semanticsOf(elementTypeOf(source.value.getType()));
    if (const llvm::fltSemantics *real =
            semanticsOf(elementTypeOf(from.getType()))) {
      const FPClassTest a = of(from, depth);
      const bool widens = APFloat::semanticsPrecision(to) >=
                              APFloat::semanticsPrecision(*real) &&
                          APFloat::semanticsMaxExponent(to) >=
                              APFloat::semanticsMaxExponent(*real);
      return widens ? a : classesOf<on_floats::multiply>(a, aboveZero);
    }
    const unsigned width = walk.widthOf(from);
    if (!width)
      return llvm::fcAllFlags;
    const ConstantRange range = RangeAnalysis(walk).of(from, depth);
    const bool isSigned = source.isSigned(from);
    const auto reach = [&](const llvm::APInt &end, llvm::RoundingMode outward) {
      APFloat number(to);
      number.convertFromAPInt(end, isSigned, outward);
      return classOf(number) | (number.isZero()       ? llvm::fcNone
                                : number.isNegative() ? belowZero
                                                      : aboveZero);
    };
    return reach(isSigned ? range.getSignedMin() : range.getUnsignedMin(),
                 APFloat::rmTowardNegative) |
           reach(isSigned ? range.getSignedMax() : range.getUnsignedMax(),
                 APFloat::rmTowardPositive) |
           (range.contains(llvm::APInt::getZero(width)) ? llvm::fcPosZero
                                                        : llvm::fcNone);
  }

  Walk &walk;
};

} // namespace dagmatch::detail
