// Whether each fact is known. check/decide/symbolic_facts.hpp states the same
// facts as terms.
#pragma once

#include "dagmatch/detail/facts/bits.hpp"
#include "dagmatch/detail/facts/float_classes.hpp"

namespace dagmatch::detail {

/// A captured value, and the binding in which its ops are read.
struct ValueInBinding : mlir::Value {
  const Vocabulary *vocabulary;
};

/// A value or a fold that a fact speaks of.
class FactOperand {
public:
  FactOperand(const OnTarget<ValueInBinding> &given)
      : value(given.leaf), vocabulary(given.leaf.vocabulary),
        target(&given.target), type(target->lower(value.getType())),
        format(NumberFormat::of(elementTypeOf(type), false)) {}

  FactOperand(Folded given)
      : type(given.type), format(given.format), constant(std::move(given)) {
    format.width = constant->fault ? 0 : format.width;
  }

  unsigned width() const { return format.width; }
  bool isInteger() const { return format.width && !format.real; }
  bool isFloat() const { return format.width && format.real; }

  KnownBits bits() const {
    if (constant)
      return bitsOfElements(*constant, width());
    Walk walk(*vocabulary, *target);
    return BitAnalysis(walk).of(value);
  }

  ConstantRange range() const {
    if (constant)
      return rangeOfElements(*constant, width());
    Walk walk(*vocabulary, *target);
    return RangeAnalysis(walk).of(value);
  }

  bool hasAtMostOneBit() const {
    if (constant)
      return eachHasAtMostOneBit(*constant);
    Walk walk(*vocabulary, *target);
    return BitAnalysis(walk).hasAtMostOneBit(value);
  }

  bool isNever(FPClassTest unwanted) const {
    if (constant)
      return !(classesOfElements(*constant) & unwanted);
    Walk walk(*vocabulary, *target);
    return !(FloatAnalysis(walk).of(value) & unwanted);
  }

  /// Its least and its greatest integer.
  std::pair<llvm::APSInt, llvm::APSInt> ends(bool signlessIsUnsigned) const {
    const bool isSigned =
        constant ? format.isSigned
                 : readsAsSigned(elementTypeOf(type), signlessIsUnsigned);
    const KnownBits known = bits();
    const ConstantRange all = range().intersectWith(
        ConstantRange::fromKnownBits(known, isSigned),
        isSigned ? ConstantRange::Signed : ConstantRange::Unsigned);
    return {llvm::APSInt(isSigned ? all.getSignedMin() : all.getUnsignedMin(),
                         !isSigned),
            llvm::APSInt(isSigned ? all.getSignedMax() : all.getUnsignedMax(),
                         !isSigned)};
  }

  /// It makes a value beside it read as unsigned.
  bool isUnsignedConstant() const {
    return constant && type && !format.isSigned;
  }

  /// Whether both are integers of one type, once a plain number has taken that
  /// of the other.
  friend bool areLikeIntegers(FactOperand &a, FactOperand &b) {
    a.placeBeside(b);
    b.placeBeside(a);
    return a.isInteger() && b.isInteger() && a.type &&
           elementTypeOf(a.type) == elementTypeOf(b.type);
  }

private:
  void placeBeside(const FactOperand &other) {
    if (!constant || type || !other.type)
      return;
    constant->convertTo(other.format);
    constant->type = other.type;
    *this = std::move(*constant);
  }

  mlir::Value value;
  const Vocabulary *vocabulary = nullptr;
  IndexTarget *target = nullptr;
  mlir::Type type;
  /// The width is 0 if nothing can be known of it.
  NumberFormat format;
  std::optional<Folded> constant;
};

/// A sum, difference or product that is asked about, and not computed.
struct Uncomputed {
  FoldOp op;
  FactOperand a, b;
};

namespace knowing {

inline constexpr auto isNonNegative = [](const FactOperand &x) {
  if (x.isFloat())
    return x.isNever(~llvm::fcPositive);
  return x.isInteger() &&
         (x.bits().isNonNegative() || x.range().isAllNonNegative());
};

inline constexpr auto isNonZero = [](const FactOperand &x) {
  if (x.isFloat())
    return x.isNever(llvm::fcZero);
  return x.isInteger() &&
         (!x.range().contains(llvm::APInt::getZero(x.width())) ||
          x.bits().isNonZero());
};

inline constexpr auto hasAtMostOneBit = [](const FactOperand &x) {
  return x.isInteger() && x.hasAtMostOneBit();
};

inline constexpr auto hasSingleBit = [](const FactOperand &x) {
  return hasAtMostOneBit(x) && isNonZero(x);
};

inline constexpr auto noCommonBits = [](FactOperand a, FactOperand b) {
  if (!areLikeIntegers(a, b))
    return false;
  const llvm::APInt clear = a.bits().Zero | b.bits().Zero;
  return clear.isAllOnes() ||
         (clear | a.range().toKnownBits().Zero | b.range().toKnownBits().Zero)
             .isAllOnes();
};

/// Whether no element of one operand is greater than any of the next. An `i1`
/// has no order here, since its 1 is -1 to a signed op.
template <class... Operands>
bool areInOrder(const Operands &...operands) {
  if (!((operands.isInteger() && operands.width() > 1) && ...))
    return false;
  const bool isUnsigned = (operands.isUnsignedConstant() || ...);
  const std::array ends = {operands.ends(isUnsigned)...};
  return llvm::all_of(llvm::zip(ends, llvm::drop_begin(ends)), [](auto pair) {
    const auto &[lower, upper] = pair;
    return llvm::APSInt::compareValues(lower.second, upper.first) <= 0;
  });
}

inline constexpr auto isAtLeast = [](const FactOperand &x,
                                     const FactOperand &low) {
  return areInOrder(low, x);
};
inline constexpr auto isAtMost = [](const FactOperand &x,
                                    const FactOperand &high) {
  return areInOrder(x, high);
};
inline constexpr auto isWithin =
    [](const FactOperand &x, const FactOperand &low, const FactOperand &high) {
      return areInOrder(low, x, high);
    };

inline constexpr auto hasSignBits = [](const FactOperand &x,
                                       const FactOperand &count) {
  if (!x.isInteger())
    return false;
  const unsigned ofBits = x.bits().countMinSignBits(),
                 ofRange = x.width() + 1 - x.range().getMinSignedBits();
  return areInOrder(count, FactOperand(Folded(std::max(ofBits, ofRange))));
};

template <bool IsSigned>
inline constexpr auto cannotOverflow = [](Uncomputed step) {
  if (!areLikeIntegers(step.a, step.b))
    return false;
  const auto widened = [](const ConstantRange &range) {
    const unsigned width = 2 * range.getBitWidth() + 1;
    return IsSigned ? range.signExtend(width) : range.zeroExtend(width);
  };
  const ConstantRange a = widened(step.a.range()), b = widened(step.b.range());
  return widened(ConstantRange::getFull(step.a.width()))
      .contains(step.op == FoldOp::Add   ? a.add(b)
                : step.op == FoldOp::Sub ? a.sub(b)
                                         : a.multiply(b));
};

template <FPClassTest Unwanted>
inline constexpr auto isNever = [](const FactOperand &x) {
  return x.isInteger() || (x.isFloat() && x.isNever(Unwanted));
};

} // namespace knowing
} // namespace dagmatch::detail
