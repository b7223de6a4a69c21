// What the rules of the StableHLO simplifier are written with.
#pragma once

#include "dagmatch/algebra.hpp"
#include "dagmatch/dialects/stablehlo.hpp"
#include "dagmatch/pattern/fields.hpp"

namespace dagmatch::packs::simplify_hlo {

using namespace infix;
using infix::operator|, folds::lengthOf;

inline constexpr auto x = var<"x">;
inline constexpr auto y = var<"y">;
inline constexpr auto p = var<"p">;
inline constexpr auto shape = var<"shape">;
inline constexpr auto item = var<"item">;
inline constexpr auto parts = var<"parts", mlir::ValueRange>;
inline constexpr auto c0 = var<"c0", Constant>;
inline constexpr auto c1 = var<"c1", Constant>;
inline constexpr auto c2 = var<"c2", Constant>;
inline constexpr auto axis = var<"axis", std::int64_t>;
inline constexpr auto dims = var<"dims", mlir::Attribute>;
inline constexpr auto inner = var<"inner", mlir::Attribute>;
inline constexpr auto low = var<"low", mlir::Attribute>;
inline constexpr auto high = var<"high", mlir::Attribute>;
inline constexpr auto sizes = var<"sizes", mlir::Attribute>;

inline constexpr auto integers = m_ElementType(m_Isa<mlir::IntegerType>);
inline constexpr auto empty = m_ElementCount(0_c);

inline constexpr Name prefix = "stablehlo.";

/// A pure op that has no meaning in the binding.
template <Name Op>
constexpr auto op(auto... arguments) {
  return m_Op<prefix + Op.text>(arguments..., m_Pure);
}

template <Name Op>
constexpr auto make(auto... arguments) {
  return b_Op<prefix + Op.text>(arguments...);
}

constexpr auto broadcasting(auto list) {
  return m_Attr<"broadcast_dimensions">(list);
}

constexpr auto broadcast(auto value, auto list, auto... more) {
  return m_BroadcastInDim(value, b_Property<"broadcast_dimensions">(list),
                          more...);
}

constexpr auto slice(auto value, auto start, auto limit, auto strides,
                     auto... more) {
  return m_Slice(value, b_Property<"start_indices">(fold(start)),
                 b_Property<"limit_indices">(fold(limit)),
                 b_Property<"strides">(fold(strides)), more...);
}

/// The slice of these sizes nearest to `start` that lies within `value`.
constexpr auto clampedSlice(auto value, auto start, auto extent, auto... more) {
  const auto first = m_Max(m_Min(fold(start), sizesOf(value) - extent), 0_c);
  return slice(value, first, first + extent, extent * 0_c + 1_c, more...);
}

} // namespace dagmatch::packs::simplify_hlo
