// The C++ types that a capture can have, and what each is stored as.
#pragma once

#include "dagmatch/detail/syntax/syntax.hpp"
#include "dagmatch/pattern/constant.hpp"
#include "dagmatch/pattern/mixed_list.hpp"

namespace dagmatch {
namespace detail {

/// The type of what a pattern of sort `S` is matched against.
template <Sort S>
using Subject = std::tuple_element_t<
    static_cast<std::size_t>(S),
    std::tuple<std::nullptr_t, mlir::Value, mlir::Operation *,
               mlir::Operation *, mlir::ValueRange, mlir::Attribute, mlir::Type,
               Constant, mlir::Region *, mlir::Block *, MixedList>>;

template <class T>
consteval Sort sortOfType() {
  using std::derived_from, std::same_as;
  if constexpr (derived_from<T, mlir::Value>)
    return Sort::Value;
  else if constexpr (same_as<T, mlir::Operation *> ||
                     derived_from<T, mlir::OpState>)
    return Sort::Op;
  else if constexpr (same_as<T, mlir::ValueRange>)
    return Sort::Values;
  else if constexpr (derived_from<T, mlir::Attribute>)
    return Sort::Attribute;
  else if constexpr (derived_from<T, mlir::Type>)
    return Sort::Type;
  else if constexpr (same_as<T, Constant> || same_as<T, std::int64_t>)
    return Sort::Constant;
  else if constexpr (same_as<T, mlir::Region *>)
    return Sort::Region;
  else if constexpr (same_as<T, mlir::Block *>)
    return Sort::Block;
  else if constexpr (same_as<T, MixedList>)
    return Sort::Mixed;
  else
    return Sort::Any;
}

template <class T>
inline constexpr Sort sortOf = sortOfType<T>();

/// Whether `subject`, which is not null, is a `T`.
template <class T>
DAGMATCH_INLINE bool isA(const Subject<sortOf<T>> &subject) {
  if constexpr (std::same_as<T, Subject<sortOf<T>>>) {
    return true;
  } else if constexpr (std::same_as<T, std::int64_t>) {
    const std::optional<Number> number = subject.splat();
    return number && number->toInteger();
  } else if constexpr (sortOf<T> == Sort::Op) {
    // `isa` aborts on an unregistered op that has the class's name.
    return subject->isRegistered() && llvm::isa<T>(subject);
  } else {
    return llvm::isa<T>(subject);
  }
}

/// `subject` as the `T` that it is known to be.
template <class T>
DAGMATCH_INLINE T asA(const Subject<sortOf<T>> &subject) {
  if constexpr (std::same_as<T, Subject<sortOf<T>>>)
    return subject;
  else if constexpr (std::same_as<T, std::int64_t>)
    return subject.splat().value_or(0).toInteger().value_or(0);
  else
    return llvm::cast<T>(subject);
}

} // namespace detail

/// What a capture or a leaf's parameter can be: a value, op, attribute or type
/// or a class of one; `ValueRange`, `MixedList`, `Region *` or `Block *`; a
/// `Constant`, or `int64_t` for a splat of a whole number.
template <class T>
concept Capturable = detail::sortOf<T> != detail::Sort::Any;

} // namespace dagmatch
