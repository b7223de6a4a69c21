// The offsets, sizes and strides of an op such as `tensor.extract_slice`.
// Capture each with `var<"offsets", MixedList>`. Include this header on its
// own.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

#include "mlir/Interfaces/ViewLikeInterface.h"

namespace dagmatch {
namespace detail {

using Sliced = mlir::OffsetSizeAndStrideOpInterface;

template <auto Numbers, auto Values>
MixedList mixedListOf(mlir::Operation *op) {
  auto sliced = op->isRegistered() ? llvm::dyn_cast<Sliced>(op) : nullptr;
  if (!sliced)
    return {};
  return {(sliced.*Numbers)(), (sliced.*Values)(), op->getContext()};
}

inline constexpr auto offsetsOfSlice =
    &mixedListOf<&Sliced::getStaticOffsets, &Sliced::getOffsets>;
inline constexpr auto sizesOfSlice =
    &mixedListOf<&Sliced::getStaticSizes, &Sliced::getSizes>;
inline constexpr auto stridesOfSlice =
    &mixedListOf<&Sliced::getStaticStrides, &Sliced::getStrides>;

template <Name Label, const auto &Function>
using MixedClause = Projection<Label, Sort::Clause, Sort::Mixed, Function>;

} // namespace detail

/// Clauses: the op's static and dynamic entries, as one list.
inline constexpr detail::MixedClause<"m_Offsets", detail::offsetsOfSlice>
    m_Offsets{};
inline constexpr detail::MixedClause<"m_Sizes", detail::sizesOfSlice> m_Sizes{};
inline constexpr detail::MixedClause<"m_Strides", detail::stridesOfSlice>
    m_Strides{};

} // namespace dagmatch
