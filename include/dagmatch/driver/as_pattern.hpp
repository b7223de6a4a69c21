// One rule as a class, for code that adds its patterns by name.
#pragma once

#include "dagmatch/driver/rules_in.hpp"

namespace dagmatch {
namespace detail {

/// The name of the only op that `pattern` can have as its root, or else "".
constexpr std::string_view soleRootOf(const Syntax &pattern) {
  const Syntax &root = principal(pattern);
  if (root.kind != Kind::AnyOf || root.arity == 0)
    return root.flags & (ByClass | ByName) ? root.name() : "";
  for (int i = 1; i < root.arity; ++i)
    if (soleRootOf(root[i]) != soleRootOf(root[0]))
      return "";
  return soleRootOf(root[0]);
}

} // namespace detail

/// For `patterns.add<AsPattern<rule>>(context)`. The rule needs no binding, and
/// has one op as its root. One `RuleOptions` may follow it.
template <const auto &OneRule, const RuleOptions &...Options>
  requires(!detail::soleRootOf(*OneRule.info.pattern).empty())
class AsPattern final : public mlir::RewritePattern {
public:
  /// Its benefit is the rule's priority, plus one.
  explicit AsPattern(mlir::MLIRContext *context)
      : RewritePattern(detail::soleRootOf(*OneRule.info.pattern),
                       std::max(OneRule.info.priority + 1, 0), context),
        bound(rules(OneRule).in().bind(context, Options...)) {
    setDebugName(OneRule.name());
  }

  // Not API.
  mlir::LogicalResult
  matchAndRewrite(mlir::Operation *op,
                  mlir::PatternRewriter &rewriter) const override {
    return bound.apply(op, rewriter);
  }

private:
  BoundRules bound;
};

} // namespace dagmatch
