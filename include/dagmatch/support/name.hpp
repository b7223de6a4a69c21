// Strings as template arguments, and the hashes that stand for them in
// constant evaluation, where comparing characters is slow.
#pragma once

#include <cstddef>
#include <cstdint>

namespace dagmatch {

/// A string literal as a template argument: the `"x"` of `var<"x">`.
template <std::size_t Size>
struct Name {
  constexpr Name(const char (&literal)[Size]) : Name(literal, "") {}

  /// The first `Size - 1` characters of `head` followed by `tail`.
  constexpr Name(const char *head, const char *tail) {
    for (std::size_t i = 0; i + 1 < Size; ++i)
      text[i] = *head ? *head++ : *tail++;
    // clang shows the name as text only if its end has been written too.
    text[Size - 1] = '\0';
  }

  char text[Size] = {};
};

// Without it, LLVM's -Wctad-maybe-unsupported warns of each name.
template <std::size_t Size>
Name(const char (&)[Size]) -> Name<Size>;

template <std::size_t A, std::size_t B>
constexpr Name<A + B - 1> operator+(const Name<A> &head,
                                    const char (&tail)[B]) {
  return {head.text, tail};
}
template <std::size_t A, std::size_t B>
constexpr Name<A + B - 1> operator+(const char (&head)[A],
                                    const Name<B> &tail) {
  return {head, tail.text};
}

namespace detail {

using Key = std::uint64_t;

constexpr Key mix(Key seed, Key value) {
  const Key product = (seed ^ value) * 0x9e3779b97f4a7c15ULL + value;
  return product ^ (product >> 29);
}

constexpr Key keyOf(const char *text) {
  Key key = 0xcbf29ce484222325ULL;
  for (; *text; ++text)
    key = (key ^ static_cast<unsigned char>(*text)) * 0x100000001b3ULL;
  return key;
}

template <class T>
constexpr Key keyOfType() {
  return keyOf(__PRETTY_FUNCTION__);
}

template <class T>
inline constexpr Key typeKey = keyOfType<T>();

constexpr std::size_t textLength(const char *text) {
  std::size_t length = 0;
  while (text[length])
    ++length;
  return length;
}

/// Whether `name` has the form `dialect.op`.
constexpr bool isOpName(const char *name) {
  bool dotted = false;
  char previous = '.';
  for (; *name; previous = *name++) {
    if (*name <= ' ' || *name == '"' || (*name == '.' && previous == '.'))
      return false;
    dotted |= *name == '.';
  }
  return dotted && previous != '.';
}

} // namespace detail
} // namespace dagmatch
