// Edits lists in which each entry is a number or a value, such as the offsets
// of a slice. `b_Create` hands the result to an ODS builder. Include this
// header on its own.
#pragma once

#include "dagmatch/algebra/lists.hpp"

namespace dagmatch {
namespace detail {

template <Name Label>
struct MixedHead
    : PlainHead<Kind::Function, Label, Sort::Attribute, Sort::Any, MayDecline> {
  using Read = Entries;

protected:
  /// Of a mixed list, of values, or of a fold.
  template <class T>
  static Entries entriesOf(Draft &draft, const T &given) {
    Entries entries;
    if constexpr (std::is_same_v<T, MixedList>) {
      entries = given.entries();
      for (mlir::OpFoldResult &entry : entries)
        if (const auto value = llvm::dyn_cast<mlir::Value>(entry))
          entry = draft.converted(value);
    } else if constexpr (std::is_same_v<T, Entries>) {
      entries = given;
    } else if constexpr (std::is_convertible_v<T, Folded>) {
      const IntegerList numbers = given;
      if (numbers.fault)
        draft.decline(numbers.fault);
      for (const std::int64_t number : numbers)
        entries.push_back(mlir::Builder(draft.context()).getIndexAttr(number));
    } else {
      llvm::append_range(entries, ValuesBuildHead::evaluate(draft, given));
    }
    return entries;
  }

  static bool areAmong(Draft &draft, const IntegerList &places,
                       const Entries &entries) {
    if (places.fault || !llvm::all_of(places, [&](std::int64_t place) {
          return 0 <= place && place < std::ssize(entries);
        }))
      draft.decline("the list has no entry at such a place");
    return !draft.declined();
  }
};

struct EntriesHead : MixedHead<"b_Entries"> {
  static Read evaluate(Draft &draft, const auto &...parts) {
    Entries all;
    (all.append(entriesOf(draft, parts)), ...);
    return all;
  }
};

struct PickEntriesHead : MixedHead<"b_Pick"> {
  static Read evaluate(Draft &draft, const auto &list,
                       const IntegerList &places) {
    const Entries all = entriesOf(draft, list);
    Entries picked;
    if (areAmong(draft, places, all))
      for (const std::int64_t place : places)
        picked.push_back(all[place]);
    return picked;
  }
};

struct PutEntriesHead : MixedHead<"b_Put"> {
  static Read evaluate(Draft &draft, const auto &list,
                       const IntegerList &places, const auto &given) {
    Entries all = entriesOf(draft, list);
    const Entries others = entriesOf(draft, given);
    if (others.size() != places.size())
      draft.decline("the places and the entries do not pair up");
    if (areAmong(draft, places, all))
      for (const auto [place, entry] : llvm::zip(places, others))
        all[place] = entry;
    return all;
  }
};

} // namespace detail

/// One mixed list of these mixed lists, values, literals and folds, in order.
template <Replacement... Parts>
constexpr detail::Build<detail::EntriesHead, Parts...>
b_Entries(Parts... parts) {
  return {detail::EntriesHead(), detail::asArgument(parts)...};
}

/// The entries of a mixed list at one place, or at a list of places.
template <detail::MixedExpression List, FoldOperand Places>
constexpr detail::Build<detail::PickEntriesHead, List,
                        detail::WholeFold<Places>>
b_Pick(List list, Places places) {
  return {detail::PickEntriesHead(), list, folds::fold(places)};
}

/// A mixed list with other entries, as `b_Entries` takes them, at `places`.
template <detail::MixedExpression List, FoldOperand Places, Replacement Others>
constexpr detail::Build<detail::PutEntriesHead, List, detail::WholeFold<Places>,
                        Others>
b_Put(List list, Places places, Others others) {
  return {detail::PutEntriesHead(), list, folds::fold(places),
          detail::asArgument(others)};
}

} // namespace dagmatch
