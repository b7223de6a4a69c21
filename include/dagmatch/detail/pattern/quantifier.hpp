// "Some" and "every" over anything that a cursor can walk.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch::detail {

/// A place in a walk: an address or a count from 1. 0 is the end. It is one
/// word so that a choice can be resumed without walking again.
using Option = std::uintptr_t;

inline Option optionAt(const void *address) {
  return reinterpret_cast<Option>(address);
}

template <class T>
T *addressIn(Option option) {
  return reinterpret_cast<T *>(option); // NOLINT(performance-no-int-to-ptr)
}

/// A `Cursor` has the sorts `from` and `to`, and the functions
/// `first(subject)`, `next(subject, option)` and `item(subject, option)`.
template <Kind K, Name Label, class Cursor>
struct QuantifierHead : PlainHead<K, Label, Cursor::from, Cursor::to>,
                        Cursor {};

template <Name Label, class Cursor>
using Some = Combinator<QuantifierHead<Kind::Some, Label, Cursor>>;

/// Names that only an "every" binds are local to each item.
template <Name Label, class Cursor>
struct Every {
  using Head = QuantifierHead<Kind::Every, Label, Cursor>;
  template <PatternLike P>
  constexpr Make<Head, P> operator()(const P &pattern) const {
    return {Head(), pattern};
  }
};

} // namespace dagmatch::detail
