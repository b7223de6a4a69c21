// Keeps the type of a large formula short. Debug information spells out each
// template argument, so a combinator that repeats its arguments would make the
// name of a layer norm megabytes long, and an object file gigabytes.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch::detail {

/// The pattern `Recipe(arguments...)`, as a type that names each argument once.
template <const auto &Recipe, class... Arguments>
struct Abbreviated : std::invoke_result_t<decltype(Recipe), Arguments...> {};

template <const auto &Recipe, class... Arguments>
inline constexpr bool isPattern<Abbreviated<Recipe, Arguments...>> = true;

template <const auto &Recipe, class... Arguments>
constexpr auto abbreviated(const Arguments &...arguments) {
  if constexpr (isRefusal<decltype(Recipe(arguments...))>)
    return Recipe(arguments...);
  else
    return Abbreviated<Recipe, Arguments...>{Recipe(arguments...)};
}

template <const auto &Variable>
inline constexpr auto valueOfVariable = [] { return Variable; };

} // namespace dagmatch::detail
