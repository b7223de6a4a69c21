// The captures that the idioms of machine learning bind.
#pragma once

#include "dagmatch/algebra.hpp"
#include "dagmatch/graphs.hpp"

namespace dagmatch::idioms::ml {

using namespace infix;

/// A capture of a list of axes.
template <Name ListName>
inline constexpr auto axisList = var<ListName, mlir::DenseI64ArrayAttr>;

/// The input, and the axes of the result over which an idiom reduces.
inline constexpr auto x = var<"x">;
inline constexpr auto axes = axisList<"axes">;

// Read these with `maybe`, since a spelling may lack each.
inline constexpr auto epsilon = var<"epsilon", mlir::FloatAttr>;
inline constexpr auto scale = var<"scale">;
inline constexpr auto bias = var<"bias">;
inline constexpr auto mask = var<"mask">;

/// A value from which no broadcast was taken away. A softmax with a wrong
/// maximum is a right one of that difference, and so for a layer norm and an
/// RMS norm. To match that rest would hide the fault.
inline constexpr auto unshifted =
    m_Unless(_ - m_AnyOf(m_BroadcastInDim(), m_DynamicBroadcastInDim()));

} // namespace dagmatch::idioms::ml
