// How a guard or a computed replacement says no, and why.
#pragma once

#include <concepts>
#include <optional>
#include <utility>

namespace dagmatch {

/// What a guard may return in place of `bool`, to give a reason.
class Verdict {
public:
  constexpr Verdict(bool accepted) : why(accepted ? nullptr : "") {}
  /// Declines, as `decline(reason)` does. It is a template so that `0` and
  /// other pointers still count as `bool`.
  template <std::same_as<char> Char>
  constexpr Verdict(const Char *reason) : why(reason ? reason : "") {}
  constexpr explicit operator bool() const { return why == nullptr; }

  /// Why it was declined; empty if no reason was given.
  constexpr const char *reason() const { return why ? why : ""; }

private:
  const char *why;
};

/// Declines. `reason` must outlive the rule, as a string literal does.
constexpr Verdict decline(const char *reason) { return reason; }

/// What the function of a `b_Compute` may return: a `T`, or `decline(reason)`.
template <class T>
class Declinable : public std::optional<T> {
public:
  Declinable(T value) : std::optional<T>(std::move(value)) {}
  Declinable(Verdict declined) : why(declined.reason()) {}
  /// A reason must not pass for `true`.
  template <std::same_as<char> Char>
    requires std::same_as<T, bool>
  Declinable(const Char *reason) : Declinable(decline(reason)) {}

  /// The refusal, for handing on to the caller. Only if there is no value.
  Verdict declined() const { return decline(why); }

private:
  const char *why = "";
};

} // namespace dagmatch
