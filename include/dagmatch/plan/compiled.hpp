// The plan of each pattern type, made once.
#pragma once

#include "dagmatch/plan/lower.hpp"

#include <array>

namespace dagmatch::detail {

constexpr bool isTooLarge(const Syntax &root) {
  return root.size > maxNodes || root.depth > maxDepth;
}

template <int Size>
consteval Plan<Size> lower(const Syntax &root, Rows rows) {
  Plan<Size> plan;
  // g++ 12 would share a plain local array between evaluations.
  std::array<Summary, 2 * Size> summaries;
  if (isTooLarge(root))
    plan.refuse(Fault::TooManyNodes, principal(root).name());
  else
    Lowering(root, rows, {plan, plan.step, plan.capture, plan.interned},
             summaries.data());
  return plan;
}

/// The plan of pattern `P` in one binding.
template <class P, class Binding>
struct Compiled {
  using PatternType = P;
  using BindingType = Binding;
  static constexpr auto plan =
      lower<isTooLarge(P::syntax) ? 1 : P::syntax.size>(P::syntax,
                                                        Binding::rows);
  static constexpr Finding finding = plan.finding;
};

} // namespace dagmatch::detail
