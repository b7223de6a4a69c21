// Values that random inputs would miss, and at which a rule may change its
// behaviour: powers of two, the limits of each float format, and the rule's own
// constants. Each comes with its neighbours.
#pragma once

#include "dagmatch/check/element.hpp"

#include <llvm/ADT/SetVector.h>

#include <cmath>
#include <deque>
#include <vector>

namespace dagmatch::check::detail {

/// Collects distinct values of one type.
class Landmarks {
public:
  explicit Landmarks(ElementType type) : type(type) {}

  /// The powers of two, and where a conversion to each float format rounds.
  static std::vector<Element> of(ElementType type) {
    Landmarks all(type);
    if (type.isInteger())
      for (unsigned bit = 0; bit < type.width; ++bit)
        all.add({llvm::APInt::getOneBitSet(type.width, bit), type});
    if (type.isFloat()) {
      using llvm::APFloat;
      // Of wider formats, only the range of f64 is covered.
      const int least =
          std::max(ilogb(APFloat::getSmallest(*type.format)), -1074);
      const int greatest =
          std::min(ilogb(APFloat::getLargest(*type.format)), 1023);
      for (int exponent = least; exponent <= greatest; ++exponent)
        all.add(std::ldexp(1.0, exponent));
    }
    // The precision and the greatest exponent of f16, bf16, f32 and f64.
    for (auto [precision, top] :
         {std::pair(11, 15), {8, 127}, {24, 127}, {53, 1023}}) {
      const double half = std::ldexp(1.0, -precision);
      for (double value :
           {1 + half, 1 + 3 * half, 1 / half + 1, 1 / half + 3,
            std::ldexp(2 - 2 * half, top), std::ldexp(2 - half, top)})
        all.add(value);
    }
    return all.values();
  }

  /// Those of a program that has `constants`. With few, also their sums and
  /// differences: `x + 100 < 4096` changes at 3996.
  static std::vector<Element> near(llvm::ArrayRef<Element> constants,
                                   ElementType type) {
    Landmarks all(type);
    std::vector<Element> own;
    for (const Element &constant : constants.take_front(32)) {
      own.push_back(all.converted(constant));
      all.add(own.back());
    }
    for (std::size_t i = 0; i < own.size() && own.size() <= 6; ++i)
      for (const Element &other : llvm::ArrayRef(own).take_front(i)) {
        const Element &one = own[i];
        if (type.isInteger()) {
          all.add({one.bits + other.bits, type});
          all.add({one.bits - other.bits, type});
        } else if (type.isFloat()) {
          all.add({(one.asFloat() + other.asFloat()).bitcastToAPInt(), type});
          all.add({(one.asFloat() - other.asFloat()).bitcastToAPInt(), type});
        }
      }
    return all.values();
  }

private:
  Element converted(const Element &value) const {
    using llvm::APFloat;
    if (type.isInteger() && value.type.isInteger())
      return {value.asInteger().extOrTrunc(type.width), type};
    if (type.isFloat() && value.type.isFloat())
      return {roundTo(*type.format, value.asFloat()).bitcastToAPInt(), type};
    if (type.isFloat())
      return fromDouble(type,
                        value.bits.roundToDouble(!value.type.isUnsigned()));
    llvm::APSInt whole(type.width, type.isUnsigned());
    bool isExact = false;
    if (value.type.isFloat())
      value.asFloat().convertToInteger(whole, APFloat::rmTowardZero, &isExact);
    return {whole, type};
  }

  void add(double value) {
    const ElementType f64{64, &llvm::APFloat::IEEEdouble(),
                          ElementType::Kind::Float};
    add(converted(fromDouble(f64, value)));
  }

  /// Floats of one sign are in the order of their bits, as integers are.
  void add(const Element &value) {
    if (type.isComplex())
      return;
    const llvm::APInt negation =
        type.isFloat() ? (-value.asFloat()).bitcastToAPInt() : -value.bits;
    for (const llvm::APInt &centre : {value.bits, negation})
      for (const llvm::APInt &each : {centre, centre - 1, centre + 1})
        bits.insert(each);
  }

  std::vector<Element> values() const {
    std::vector<Element> all;
    for (const llvm::APInt &each : bits)
      all.emplace_back(each, type);
    return all;
  }

  ElementType type;
  llvm::SetVector<llvm::APInt> bits;
};

/// Remembers `Landmarks::of`, which for f64 lists 12,000 values.
class LandmarkCache {
public:
  llvm::ArrayRef<Element> of(ElementType type) {
    for (const auto &[key, values] : known)
      if (key == type)
        return values;
    return known.emplace_back(type, Landmarks::of(type)).second;
  }

private:
  std::deque<std::pair<ElementType, std::vector<Element>>> known;
};

} // namespace dagmatch::check::detail
