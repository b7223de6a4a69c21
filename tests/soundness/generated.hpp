// What the rules that generate.py writes are written with, and listed in.
#pragma once

#include "dagmatch/algebra.hpp"
#include "dagmatch/detail/check/build/checked_rule.hpp"
#include "dagmatch/dialects/arith.hpp"
#include "dagmatch/dialects/arith_flags.hpp"
#include "dagmatch/dialects/stablehlo.hpp"

#include <map>

namespace dagmatch::test::soundness {

using namespace mlir::arith;
using namespace folds;

inline constexpr auto x = var<"x">;
inline constexpr auto y = var<"y">;
inline constexpr auto z = var<"z">;
inline constexpr auto a = var<"a">;
inline constexpr auto b = var<"b">;
inline constexpr auto c = var<"c", Constant>;
inline constexpr auto d = var<"d", Constant>;
inline constexpr auto p = var<"p", mlir::Attribute>;

/// Makes a rule from two numbers.
using Skeleton = check::detail::Subject (*)(const Number *);
inline std::map<std::int64_t, Skeleton> skeletons;

inline bool add(std::int64_t index, Skeleton skeleton) {
  return skeletons.emplace(index, skeleton).second;
}

check::detail::Subject subject(const auto &rule, const auto &binding) {
  return check::detail::subjectOf</*Explains=*/false>(rules(rule), binding);
}

} // namespace dagmatch::test::soundness
