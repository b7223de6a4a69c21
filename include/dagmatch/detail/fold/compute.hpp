// Computes a fold. If an `index` takes part, it does so at both of the widths
// that targets give that type, and is undefined unless the results agree.
#pragma once

#include "dagmatch/detail/fold/widths.hpp"

namespace dagmatch::detail {

/// The target for which a fold is being computed.
struct IndexTarget {
  /// Gives `type` as the target has it.
  DAGMATCH_INLINE mlir::Type lower(mlir::Type type) {
    if (!type || !llvm::isa<mlir::IndexType>(elementTypeOf(type)))
      return type;
    matters = true;
    return isNarrow
               ? withElement(type, mlir::IntegerType::get(type.getContext(),
                                                          narrowIndexWidth))
               : type;
  }

  DAGMATCH_NOINLINE void lower(Folded &value) {
    const mlir::Type type = lower(value.type);
    if (std::exchange(value.type, type) == type || value.fault)
      return;
    value.format.width = narrowIndexWidth;
    for (llvm::APInt &bits : value.elements)
      bits = bits.trunc(narrowIndexWidth);
  }

  bool isNarrow = false;
  /// The fold has read an `index`.
  bool matters = false;
};

/// A constant, attribute, value or type that a fold reads.
template <class Leaf>
struct OnTarget {
  operator Folded() const
    requires std::convertible_to<Leaf, Folded>
  {
    Folded value = leaf;
    target.lower(value);
    return value;
  }
  operator TypeOf() const
    requires std::convertible_to<Leaf, TypeOf>
  {
    return target.lower(TypeOf(leaf).type);
  }

  const Leaf &leaf;
  IndexTarget &target;
};

template <class Leaf>
concept MayHoldIndex =
    std::same_as<Leaf, Constant> || std::derived_from<Leaf, mlir::Attribute> ||
    std::derived_from<Leaf, mlir::Value> || std::derived_from<Leaf, mlir::Type>;

/// Reads the leaves of `node`, once, and gives its value as a function of the
/// target.
template <class E>
auto withLeavesRead(const E &node, const auto &read) {
  if constexpr (E::syntax.kind == Kind::Fold) {
    return node.withChildren([&](const auto &...children) {
      return [head = node.head(), ... parts = withLeavesRead(children, read)](
                 [[maybe_unused]] IndexTarget &target) {
        return head.apply(parts(target)...);
      };
    });
  } else {
    using Leaf = std::decay_t<decltype(read(node))>;
    return [leaf = read(node)]([[maybe_unused]] IndexTarget &target) {
      if constexpr (MayHoldIndex<Leaf>)
        return OnTarget<Leaf>{leaf, target};
      else
        return leaf;
    };
  }
}

DAGMATCH_COLD inline void
checkOnNarrowTarget(Folded &wide,
                    llvm::function_ref<Folded(IndexTarget &)> compute) {
  IndexTarget target = {.isNarrow = true};
  const Folded narrow = compute(target);
  Folded expected = wide;
  target.lower(expected);
  wide.wrapped |= narrow.wrapped;
  if (narrow.fault || narrow.format != expected.format ||
      narrow.elements != expected.elements)
    wide.fault = "a fold has another result where an index has 32 bits";
}

/// The value of the fold `node`. `read` gives that of a part which is no fold,
/// such as a capture.
template <class E>
Folded computeFold(const E &node, const auto &read) {
  const auto compute = withLeavesRead(node, read);
  IndexTarget target;
  Folded value = compute(target);
  if (LLVM_UNLIKELY(target.matters) && !value.fault)
    checkOnNarrowTarget(value, compute);
  return value;
}

} // namespace dagmatch::detail
