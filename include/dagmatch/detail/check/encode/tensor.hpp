// A value of a program: a shape, and a term for each element.
#pragma once

#include "dagmatch/detail/check/terms/term.hpp"

#include <numeric>

namespace dagmatch::check::detail {

/// Sizes, an index, or a list of axes.
using Shape = llvm::SmallVector<std::int64_t, 4>;
using ShapeRef = llvm::ArrayRef<std::int64_t>;

inline std::int64_t sizeOf(ShapeRef shape) {
  return std::accumulate(shape.begin(), shape.end(), std::int64_t(1),
                         std::multiplies<>());
}

/// A scalar has the shape of a tensor of rank 0. Nothing if it is dynamic.
inline std::optional<Shape> shapeOf(mlir::Type type) {
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  if (!shaped)
    return Shape();
  return shaped.hasStaticShape() ? std::optional(Shape(shaped.getShape()))
                                 : std::nullopt;
}

/// One element.
struct Lane {
  Term value;
  /// Where this holds, `value` means nothing.
  Term poison;
  /// The fast-math flags of the op that gave it, and what that op computes
  /// without them. A user that has the same flag may take it apart.
  unsigned fastMath = 0;
  Node *strict = nullptr;

  static Lane of(Term value) { return {value, value.truth(false)}; }
};

struct Tensor {
  Shape shape;
  /// In row-major order. A single one stands for all elements.
  std::vector<Lane> lanes;

  std::int64_t rank() const { return std::ssize(shape); }
  const Lane &lane(std::size_t position) const {
    return lanes[lanes.size() == 1 ? 0 : position];
  }
  const Lane &at(ShapeRef index) const {
    std::int64_t position = 0;
    for (auto [size, i] : llvm::zip_equal(shape, index))
      position = position * size + i;
    return lane(position);
  }
};

inline void forEachIndex(ShapeRef shape,
                         llvm::function_ref<void(ShapeRef)> visit) {
  Shape index(shape.size());
  for (std::int64_t left = sizeOf(shape); left > 0; --left) {
    visit(index);
    for (std::size_t axis = shape.size();
         axis-- > 0 && ++index[axis] == shape[axis];)
      index[axis] = 0;
  }
}

inline Tensor generate(ShapeRef shape, llvm::function_ref<Lane(ShapeRef)> at) {
  Tensor tensor{Shape(shape), {}};
  forEachIndex(shape,
               [&](ShapeRef index) { tensor.lanes.push_back(at(index)); });
  return tensor;
}

/// The entries of `list` at `positions`.
inline Shape gather(ShapeRef list, ShapeRef positions) {
  Shape picked;
  for (std::int64_t position : positions)
    picked.push_back(list[position]);
  return picked;
}

inline Shape joined(ShapeRef first, ShapeRef second) {
  Shape both(first);
  llvm::append_range(both, second);
  return both;
}

inline std::string commaSeparated(ShapeRef list) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  llvm::interleaveComma(list, stream);
  return text;
}

/// The shape to which NumPy would broadcast both, if they fit at all.
inline Shape commonShape(ShapeRef a, ShapeRef b) {
  Shape common(a.size() < b.size() ? b : a);
  for (auto [size, left, right] :
       llvm::zip(llvm::reverse(common), llvm::reverse(a), llvm::reverse(b)))
    size = left == 1 ? right : left;
  return common;
}

/// The axes below `rank` that are not among `axes`, in order.
inline Shape otherAxes(std::int64_t rank, ShapeRef axes = {}) {
  Shape others;
  for (std::int64_t axis = 0; axis < rank; ++axis)
    if (!llvm::is_contained(axes, axis))
      others.push_back(axis);
  return others;
}

/// Whether `axes` are distinct, and each is below `rank`.
inline bool areAxes(ShapeRef axes, std::int64_t rank) {
  return std::ssize(otherAxes(rank, axes)) + std::ssize(axes) == rank;
}

} // namespace dagmatch::check::detail
