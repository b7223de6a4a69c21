// The inputs on which two programs are compared: all of them where that is
// affordable, and otherwise edge values and seeded random ones.
#pragma once

#include "dagmatch/check/semantics.hpp"

#include <llvm/ADT/STLFunctionalExtras.h>

#include <random>

namespace dagmatch::check::detail {

/// Inputs with at most this many bits in total are enumerated.
inline constexpr unsigned exhaustiveBits = 16;

/// Its output is fixed by the standard. That of the distributions is not, so
/// we take remainders, and a seed means the same everywhere.
using Random = std::mt19937_64;

inline void addIntegerEdges(ElementType type, std::vector<llvm::APInt> &bits) {
  double width = type.width;
  for (double value : {0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 7.0, -7.0, 10.0,
                       width - 1, width, width + 1})
    bits.push_back(fromDouble(type, value).bits);
  llvm::APInt max = llvm::APInt::getSignedMaxValue(type.width);
  bits.insert(bits.end(), {max, max - 1, ~max, ~max + 1});
}

inline void addFloatEdges(ElementType type, std::vector<llvm::APInt> &bits) {
  using llvm::APFloat;
  const llvm::fltSemantics &format = *type.format;
  std::vector<APFloat> values;
  // The powers of two are where conversions to integers overflow.
  for (double value : {0.0, 1.0, 2.0, 3.0, 0.1, 0.3, 0.5, 1.5, 2.5, 0x1p7,
                       0x1p8, 0x1p31, 0x1p63})
    values.push_back(roundTo(format, APFloat(value)));
  // Rounding by adding a half goes wrong on these two.
  APFloat belowHalf = roundTo(format, APFloat(0.5));
  belowHalf.next(/*nextDown=*/true);
  APFloat oddWithoutFraction =
      scalbn(APFloat(format, 1),
             static_cast<int>(APFloat::semanticsPrecision(format)) - 1,
             APFloat::rmNearestTiesToEven);
  oddWithoutFraction.next(/*nextDown=*/false);
  values.insert(values.end(),
                {belowHalf, oddWithoutFraction, APFloat::getSmallest(format),
                 APFloat::getSmallestNormalized(format),
                 APFloat::getLargest(format), APFloat::getInf(format),
                 APFloat::getQNaN(format)});
  for (const APFloat &value : values)
    bits.insert(bits.end(),
                {value.bitcastToAPInt(), (-value).bitcastToAPInt()});
}

/// The values at which rules tend to break, plainest first.
inline std::vector<Element> edgeValues(ElementType type) {
  std::vector<llvm::APInt> bits;
  if (type.isInteger())
    addIntegerEdges(type, bits);
  else
    addFloatEdges(type.isComplex() ? type.part() : type, bits);
  std::vector<Element> values;
  for (auto [i, value] : llvm::enumerate(bits)) {
    if (type.isComplex())
      values.emplace_back(bits[(7 * i + 2) % bits.size()].concat(value), type);
    else if (!llvm::is_contained(llvm::ArrayRef(bits).take_front(i), value))
      values.emplace_back(value, type);
  }
  return values;
}

/// Uniform bits alone would almost never give two floats of like magnitude.
inline Element randomValue(ElementType type, Random &random) {
  if (type.isComplex()) {
    llvm::APInt real = randomValue(type.part(), random).bits;
    return {randomValue(type.part(), random).bits.concat(real), type};
  }
  double small = static_cast<double>(random() % 4001) - 2000;
  switch (random() % 3) {
  case 0:
    return fromDouble(type, small / 100);
  case 1:
    return fromDouble(type, small / 2);
  default:
    llvm::SmallVector<std::uint64_t, 2> words((type.width + 63) / 64);
    for (std::uint64_t &word : words)
      word = random();
    return {llvm::APInt(type.width, words), type};
  }
}

inline unsigned totalWidth(llvm::ArrayRef<ElementType> types) {
  unsigned width = 0;
  for (ElementType type : types)
    width += type.width;
  return width;
}

/// Returns false to stop.
using InputVisitor = llvm::function_ref<bool(llvm::ArrayRef<Element>)>;

/// Visits every tuple of `types`, which total at most `exhaustiveBits`.
inline void forAllInputs(llvm::ArrayRef<ElementType> types,
                         InputVisitor visit) {
  assert(totalWidth(types) <= exhaustiveBits && "too many inputs");
  std::vector<Element> tuple;
  for (ElementType type : types)
    tuple.emplace_back(llvm::APInt(type.width, 0), type);
  while (visit(tuple)) {
    auto digit = tuple.rbegin();
    while (digit != tuple.rend() && (++digit->bits).isZero())
      ++digit;
    if (digit == tuple.rend())
      return;
  }
}

/// Visits at most `limit` tuples with one value from each of `lists`.
inline void forCombinations(llvm::ArrayRef<std::vector<Element>> lists,
                            std::uint64_t limit, InputVisitor visit) {
  std::vector<Element> tuple(lists.size(), poison);
  for (std::uint64_t n = 0; n < limit; ++n) {
    std::uint64_t rest = n;
    for (auto [value, list] : llvm::zip_equal(tuple, lists)) {
      value = list[rest % list.size()];
      rest /= list.size();
    }
    if (rest != 0 || !visit(tuple))
      return;
  }
}

/// Visits the first few thousand tuples of small whole numbers.
inline void forPlainInputs(llvm::ArrayRef<ElementType> types,
                           InputVisitor visit) {
  std::vector<std::vector<Element>> lists(types.size());
  for (auto [list, type] : llvm::zip_equal(lists, types))
    for (double number : {1, 2, 3, -1, 0})
      list.push_back(fromDouble(type, number));
  if (llvm::none_of(types, std::mem_fn(&ElementType::isComplex)))
    forCombinations(lists, 4096, visit);
}

/// Visits `count` tuples: every combination of edge values if those take at
/// most half of them, then a seeded mix of edge values and random ones.
inline void forSampledInputs(llvm::ArrayRef<ElementType> types,
                             std::uint64_t count, std::uint64_t seed,
                             InputVisitor visit) {
  std::vector<std::vector<Element>> edges;
  std::uint64_t combinations = 1;
  for (ElementType type : types) {
    edges.push_back(edgeValues(type));
    combinations = std::min(count, combinations * edges.back().size());
  }
  if (combinations > count / 2)
    combinations = 0;

  Random random(seed);
  std::vector<Element> tuple(types.size(), poison);
  for (std::uint64_t n = 0; n < count; ++n) {
    std::uint64_t rest = n;
    for (std::size_t i = 0; i < types.size(); ++i) {
      if (n < combinations) {
        tuple[i] = edges[i][rest % edges[i].size()];
        rest /= edges[i].size();
      } else if (n % 4 == 0 || random() % 4 == 0) {
        tuple[i] = edges[i][random() % edges[i].size()];
      } else {
        tuple[i] = randomValue(types[i], random);
      }
    }
    if (!visit(tuple))
      return;
  }
}

} // namespace dagmatch::check::detail
