// Folds on lists of integers: dimensions, sizes and permutations.
#pragma once

#include "dagmatch/detail/fold/widths.hpp"
#include "dagmatch/pattern/mixed_list.hpp"

#include "llvm/ADT/Sequence.h"

namespace dagmatch::detail {

/// The numbers of a fold's argument. A scalar is a list of one.
struct IntegerList : llvm::SmallVector<std::int64_t> {
  template <std::convertible_to<Folded> Given>
  IntegerList(const Given &given) {
    read(given);
  }

  const char *fault = nullptr;
  bool isScalar = false;

private:
  DAGMATCH_NOINLINE void read(Folded value) {
    const auto sizes = value.type ? shapeOf(value.type) : std::nullopt;
    isScalar = value.isUniform && (!sizes || sizes->empty());
    const std::int64_t length = isScalar          ? 1
                                : value.isUniform ? sizes->front()
                                                  : std::ssize(value.elements);
    if (!value.fault && (value.format.real || (sizes && sizes->size() > 1) ||
                         length < 0 || length > maxListLength))
      value.fault = "it is not a list of at most 65,536 integers";
    value.convertTo({});
    fault = value.fault;
    for (std::int64_t i = 0; !fault && i < length; ++i)
      push_back(value[i].getSExtValue());
  }
};

namespace computing {

inline Folded picked(llvm::ArrayRef<std::int64_t> from,
                     const IntegerList &places) {
  llvm::SmallVector<std::int64_t> numbers;
  for (const std::int64_t place : places) {
    if (place < 0 || place >= std::ssize(from))
      return Folded::undefined("an index is out of range");
    numbers.push_back(from[place]);
  }
  if (places.fault)
    return Folded::undefined(places.fault);
  return places.isScalar ? Folded(numbers.front()) : Folded::ofList(numbers);
}

inline Folded unlessFaulty(const IntegerList &list, Folded result) {
  return list.fault ? Folded::undefined(list.fault) : std::move(result);
}

/// Of a tensor, a vector or a memref.
inline std::optional<llvm::ArrayRef<std::int64_t>> sizesIn(TypeOf subject) {
  if (auto memref = llvm::dyn_cast_if_present<mlir::MemRefType>(subject.type))
    return memref.getShape();
  return subject.type ? shapeOf(subject.type) : std::nullopt;
}

struct SizesOf {
  Folded operator()(TypeOf subject, const IntegerList &axes) const {
    const auto sizes = sizesIn(subject);
    auto vector = llvm::dyn_cast_if_present<mlir::VectorType>(subject.type);
    if (!sizes || (vector && vector.isScalable()))
      return Folded::undefined("a type has no fixed shape");
    Folded result = picked(*sizes, axes);
    if (llvm::any_of(result.elements, std::mem_fn(&llvm::APInt::isNegative)))
      return Folded::undefined("a size is dynamic");
    return result;
  }
  Folded operator()(TypeOf subject) const {
    const auto sizes = sizesIn(subject);
    return (*this)(subject, Folded::ofList(llvm::seq<std::int64_t>(
                                sizes ? std::ssize(*sizes) : 0)));
  }
};
inline constexpr SizesOf sizesOf{};

inline constexpr auto rankOf = [](TypeOf subject) {
  const auto sizes = sizesIn(subject);
  return sizes ? Folded(std::ssize(*sizes))
               : Folded::undefined("a type has no rank");
};

inline constexpr auto countOf = [](TypeOf subject) {
  if (auto memref = llvm::dyn_cast_if_present<mlir::MemRefType>(subject.type))
    subject = mlir::RankedTensorType::get(
        memref.getShape(), mlir::IndexType::get(memref.getContext()));
  const auto count = subject.type ? elementCountOf(subject.type) : std::nullopt;
  return count ? Folded(*count) : Folded::undefined("a size is dynamic");
};

struct LengthOf {
  Folded operator()(const IntegerList &list) const {
    return unlessFaulty(list, std::ssize(list));
  }
  template <std::same_as<MixedList> Mixed>
  Folded operator()(const Mixed &list) const {
    return std::ssize(list.entries());
  }
  template <std::convertible_to<mlir::ValueRange> Values>
    requires(!std::derived_from<Values, mlir::Value>)
  Folded operator()(const Values &values) const {
    return static_cast<std::int64_t>(mlir::ValueRange(values).size());
  }
};
inline constexpr LengthOf lengthOf{};

inline constexpr auto listOf =
    [](const std::convertible_to<IntegerList> auto &...parts) {
      llvm::SmallVector<std::int64_t> all;
      for (const IntegerList &part :
           std::initializer_list<IntegerList>{parts...}) {
        if (part.fault)
          return Folded::undefined(part.fault);
        all.append(part);
      }
      return Folded::ofList(all);
    };

inline constexpr auto indices = [](const IntegerList &count) {
  if (count.fault)
    return Folded::undefined(count.fault);
  if (count.size() != 1 || count[0] < 0 || count[0] > maxListLength)
    return Folded::undefined("it is not a length");
  return Folded::ofList(llvm::seq(count[0]));
};

inline constexpr auto pick = [](const IntegerList &list,
                                const IntegerList &places) {
  return unlessFaulty(list, picked(list, places));
};

inline constexpr auto put = [](IntegerList list, const IntegerList &places,
                               const IntegerList &numbers) {
  for (const char *fault : {list.fault, places.fault, numbers.fault})
    if (fault)
      return Folded::undefined(fault);
  if (places.size() != numbers.size())
    return Folded::undefined("the places and the numbers do not pair up");
  llvm::SmallVector<bool> isTaken(list.size());
  for (const auto [place, number] : llvm::zip(places, numbers)) {
    if (place < 0 || place >= std::ssize(list) ||
        std::exchange(isTaken[place], true))
      return Folded::undefined("an index is out of range, or repeats");
    list[place] = number;
  }
  return Folded::ofList(list);
};

inline constexpr auto inverse = [](const IntegerList &permutation) {
  return put(permutation, permutation,
             Folded::ofList(llvm::seq<std::int64_t>(std::ssize(permutation))));
};

inline constexpr auto keep = [](const IntegerList &list,
                                const IntegerList &mask) {
  if (list.fault || mask.fault)
    return Folded::undefined(list.fault ? list.fault : mask.fault);
  if (mask.size() != list.size())
    return Folded::undefined("the mask does not fit the list");
  llvm::SmallVector<std::int64_t> kept;
  for (const auto [number, isKept] : llvm::zip(list, mask))
    if (isKept)
      kept.push_back(number);
  return Folded::ofList(kept);
};

inline constexpr auto isIdentity = [](const IntegerList &list) {
  return unlessFaulty(
      list, Folded::ofTruth(
                llvm::equal(list, llvm::seq<std::int64_t>(std::ssize(list)))));
};
inline constexpr auto isSorted = [](const IntegerList &list) {
  return unlessFaulty(list, Folded::ofTruth(llvm::is_sorted(list)));
};
inline constexpr auto isEmpty = [](const IntegerList &list) {
  return unlessFaulty(list, Folded::ofTruth(list.empty()));
};

} // namespace computing
} // namespace dagmatch::detail
