// Folds on lists of integers. A list is an `array<...>`, an `ArrayAttr` of
// integers, a constant of rank 1 or of a shape type, or one of these folds.
// Arithmetic and comparisons work on each entry.
#pragma once

#include "dagmatch/algebra/folds.hpp"
#include "dagmatch/detail/fold/list_folds.hpp"
#include "dagmatch/detail/support/stored_constant.hpp"
#include "dagmatch/pattern/ranges.hpp"

namespace dagmatch {
namespace detail {

/// The entries of a mixed list, as ODS builders take them.
using Entries = llvm::SmallVector<mlir::OpFoldResult>;

template <class E>
concept MixedExpression =
    std::same_as<Read<E>, MixedList> || std::same_as<Read<E>, Entries>;

struct PickHead
    : PlainHead<Kind::Function, "b_Pick", Sort::Values, Sort::Any, MayDecline> {
  using Read = llvm::SmallVector<mlir::Value>;
  template <class Given>
  static Read evaluate(Draft &draft, const Given &given,
                       const IntegerList &places) {
    // A range is not copied, since it may be long.
    if constexpr (std::is_same_v<Given, mlir::ValueRange>)
      return pickFrom(draft, given, places);
    else
      return pickFrom(draft, ValuesBuildHead::evaluate(draft, given), places);
  }

  static Read pickFrom(Draft &draft, mlir::ValueRange all,
                       const IntegerList &places) {
    Read picked;
    for (const std::int64_t place : places)
      if (0 <= place && place < std::ssize(all))
        picked.push_back(all[place]);
    if (places.fault || picked.size() != places.size())
      draft.decline("the range has no value at such a place");
    return picked;
  }
};

inline constexpr auto integersIn =
    [](mlir::ValueRange values) -> mlir::Attribute {
  llvm::SmallVector<std::int64_t> numbers;
  for (const mlir::Value value : values) {
    const mlir::Attribute stored =
        PlainName{"value"}.readFrom(value.getDefiningOp());
    const IntegerList list(stored ? inTypeOf(value, stored) : stored);
    if (list.fault || !list.isScalar)
      return {};
    numbers.push_back(list.front());
  }
  return values.empty() ? nullptr
                        : mlir::DenseI64ArrayAttr::get(
                              values.front().getContext(), numbers);
};

} // namespace detail

namespace folds {

/// The sizes of a value or type, or those at some axes. Undefined if one of
/// them is dynamic.
constexpr auto sizesOf(const Replacement auto &subject) {
  return detail::foldWith<"sizesOf", detail::computing::sizesOf>(subject);
}
constexpr auto sizesOf(const Replacement auto &subject,
                       const FoldOperand auto &axes) {
  return detail::foldWith<"sizesOf", detail::computing::sizesOf>(subject, axes);
}

/// The number of dimensions of a value or a type.
constexpr auto rankOf(const Replacement auto &subject) {
  return detail::foldWith<"rankOf", detail::computing::rankOf>(subject);
}

/// How many elements a value or type has.
constexpr auto countOf(const Replacement auto &subject) {
  return detail::foldWith<"countOf", detail::computing::countOf>(subject);
}

/// Of a list, a range of values or a `MixedList`.
constexpr auto lengthOf(const Replacement auto &list) {
  return detail::foldWith<"lengthOf", detail::computing::lengthOf>(list);
}

/// These numbers and lists, one after another.
constexpr auto listOf(const FoldOperand auto &...parts) {
  return detail::foldWith<"listOf", detail::computing::listOf>(parts...);
}

/// From 0 to `count - 1`.
constexpr auto indices(const FoldOperand auto &count) {
  return detail::foldWith<"indices", detail::computing::indices>(count);
}

/// `list[i]` for each `i` in `places`. This composes two permutations.
constexpr auto pick(const Replacement auto &list,
                    const FoldOperand auto &places) {
  return detail::foldWith<"pick", detail::computing::pick>(list, places);
}

/// `list`, with `numbers` at `places`.
constexpr auto put(const Replacement auto &list, const FoldOperand auto &places,
                   const FoldOperand auto &numbers) {
  return detail::foldWith<"put", detail::computing::put>(list, places, numbers);
}

/// The entries at which `mask`, such as `sizes != 1_c`, is true.
constexpr auto keep(const Replacement auto &list,
                    const Replacement auto &mask) {
  return detail::foldWith<"keep", detail::computing::keep>(list, mask);
}

/// The permutation that undoes this one.
constexpr auto inverse(const Replacement auto &permutation) {
  return detail::foldWith<"inverse", detail::computing::inverse>(permutation);
}

/// Whether it is 0, 1, 2 and so on.
constexpr auto isIdentity(const Replacement auto &list) {
  return detail::foldWith<"isIdentity", detail::computing::isIdentity,
                          detail::GivesTruth>(list);
}

/// Whether no entry is less than the one before it.
constexpr auto isSorted(const Replacement auto &list) {
  return detail::foldWith<"isSorted", detail::computing::isSorted,
                          detail::GivesTruth>(list);
}

/// Whether the list has no entry.
constexpr auto isEmpty(const Replacement auto &list) {
  return detail::foldWith<"isEmpty", detail::computing::isEmpty,
                          detail::GivesTruth>(list);
}

/// An entry of the list for `b_Shaped`.
inline constexpr auto dynamicSize = m_Splat<mlir::ShapedType::kDynamic>;

} // namespace folds

/// The values at one place of a range, or at a list of places.
template <Replacement Values, FoldOperand Places>
  requires(!detail::MixedExpression<Values>)
constexpr detail::Build<detail::PickHead, Values, detail::WholeFold<Places>>
b_Pick(Values values, Places places) {
  return {detail::PickHead(), detail::asArgument(values), folds::fold(places)};
}

/// A range of one or more scalar integer constants, each the `value` of its op.
/// `list` matches their numbers, as an `array<i64: ...>`.
constexpr auto m_Integers(const PatternLike auto &list) {
  return m_AllOf(
      m_EveryValue(m_ConstantOp()),
      detail::Projection<"m_Integers", detail::Sort::Values,
                         detail::Sort::Attribute, detail::integersIn>()(list));
}

} // namespace dagmatch
