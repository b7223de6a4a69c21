// The plan of each pattern type, made once.
#pragma once

#include "dagmatch/detail/plan/lower.hpp"

#include <array>

namespace dagmatch::detail {

constexpr bool isTooLarge(const Syntax &root) {
  return root.ops > maxListedOps || root.depth > maxDepth;
}

/// How many steps the plan of `root` has room for.
constexpr int roomFor(const Syntax &root) {
  return isTooLarge(root) ? 1 : std::min(root.size, maxNodes);
}

template <int Size, bool SharesCode>
consteval Plan<Size> lower(const Syntax &root, Rows rows) {
  Plan<Size> plan;
  // g++ 12 would share a plain local array between evaluations.
  std::array<Summary, 2 * Size> summaries;
  std::array<Lowered, SharesCode ? Size : 1> lowered;
  if (isTooLarge(root))
    plan.refuse(Fault::TooManyNodes, principal(root).name());
  else
    Lowering(root, rows, {plan, plan.step, plan.capture, plan.interned},
             summaries.data(), lowered.data());
  return plan;
}

/// The plan of pattern `P` in one binding.
template <class P, class Binding>
struct Compiled {
  using PatternType = P;
  using BindingType = Binding;
  static constexpr auto plan =
      lower<roomFor(P::syntax), sharesCodeIn(P::syntax)>(P::syntax,
                                                         Binding::rows);
  static constexpr Finding finding = plan.finding;
};

} // namespace dagmatch::detail
