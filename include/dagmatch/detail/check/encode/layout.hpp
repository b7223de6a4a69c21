// The operations that move or combine the elements of tensors, in no dialect's
// terms. Each gives nothing if its arguments do not fit together.
#pragma once

#include "dagmatch/detail/check/encode/tensor.hpp"

namespace dagmatch::check::detail {

using MaybeTensor = std::optional<Tensor>;

inline MaybeTensor reshaped(const Tensor &x, ShapeRef shape) {
  if (sizeOf(shape) != sizeOf(x.shape))
    return std::nullopt;
  return Tensor{Shape(shape), x.lanes};
}

/// Axis `i` of `x` becomes axis `axes[i]`, and is repeated if its size is 1.
inline MaybeTensor broadcast(const Tensor &x, ShapeRef shape, ShapeRef axes) {
  if (std::ssize(axes) != x.rank() || !areAxes(axes, std::ssize(shape)))
    return std::nullopt;
  for (auto [size, axis] : llvm::zip_equal(x.shape, axes))
    if (size != 1 && size != shape[axis])
      return std::nullopt;
  if (x.lanes.size() == 1)
    return Tensor{Shape(shape), x.lanes};
  return generate(shape, [&](ShapeRef index) {
    Shape source = gather(index, axes);
    for (auto [i, size] : llvm::zip_equal(source, x.shape))
      i = size == 1 ? 0 : i;
    return x.at(source);
  });
}

/// Aligns the last axes, as NumPy does.
inline MaybeTensor broadcast(const Tensor &x, ShapeRef shape) {
  const Shape all = otherAxes(std::ssize(shape));
  return broadcast(x, shape, ShapeRef(all).take_back(x.rank()));
}

inline MaybeTensor transposed(const Tensor &x, ShapeRef permutation) {
  if (std::ssize(permutation) != x.rank() || !areAxes(permutation, x.rank()))
    return std::nullopt;
  return generate(gather(x.shape, permutation), [&](ShapeRef index) {
    Shape source(x.rank());
    for (auto [i, axis] : llvm::zip_equal(index, permutation))
      source[axis] = i;
    return x.at(source);
  });
}

inline MaybeTensor reversed(const Tensor &x, ShapeRef axes) {
  if (!areAxes(axes, x.rank()))
    return std::nullopt;
  return generate(x.shape, [&](ShapeRef index) {
    Shape source(index);
    for (std::int64_t axis : axes)
      source[axis] = x.shape[axis] - 1 - index[axis];
    return x.at(source);
  });
}

inline bool haveOneEntryPerAxis(const Tensor &x,
                                std::initializer_list<ShapeRef> lists) {
  return llvm::all_of(
      lists, [&](ShapeRef list) { return std::ssize(list) == x.rank(); });
}

inline MaybeTensor sliced(const Tensor &x, ShapeRef begins, ShapeRef ends,
                          ShapeRef strides) {
  if (!haveOneEntryPerAxis(x, {begins, ends, strides}))
    return std::nullopt;
  Shape shape;
  for (auto [size, begin, end, stride] :
       llvm::zip_equal(x.shape, begins, ends, strides)) {
    if (stride < 1 || begin < 0 || end < begin || size < end)
      return std::nullopt;
    shape.push_back(begin == end ? 0 : (end - begin - 1) / stride + 1);
  }
  return generate(shape, [&](ShapeRef index) {
    Shape source;
    for (auto [i, begin, stride] : llvm::zip_equal(index, begins, strides))
      source.push_back(begin + i * stride);
    return x.at(source);
  });
}

/// A negative amount at an edge crops. `gaps` go between the elements.
inline MaybeTensor padded(const Tensor &x, const Tensor &fill, ShapeRef lows,
                          ShapeRef highs, ShapeRef gaps) {
  if (fill.rank() != 0 || !haveOneEntryPerAxis(x, {lows, highs, gaps}))
    return std::nullopt;
  Shape shape;
  for (auto [size, low, high, gap] :
       llvm::zip_equal(x.shape, lows, highs, gaps)) {
    shape.push_back(low + size + std::max<std::int64_t>(size - 1, 0) * gap +
                    high);
    if (gap < 0 || shape.back() < 0)
      return std::nullopt;
  }
  return generate(shape, [&](ShapeRef index) {
    Shape source;
    for (auto [i, size, low, gap] :
         llvm::zip_equal(index, x.shape, lows, gaps)) {
      source.push_back((i - low) / (gap + 1));
      if (i < low || (i - low) % (gap + 1) != 0 || source.back() >= size)
        return fill.lane(0);
    }
    return x.at(source);
  });
}

inline MaybeTensor concatenated(llvm::ArrayRef<Tensor> parts,
                                std::int64_t axis) {
  if (parts.empty() || !areAxes(axis, parts[0].rank()))
    return std::nullopt;
  Shape shape = parts[0].shape;
  const Shape others = otherAxes(parts[0].rank(), axis);
  for (const Tensor &part : parts.drop_front()) {
    if (part.rank() != parts[0].rank() ||
        gather(part.shape, others) != gather(shape, others))
      return std::nullopt;
    shape[axis] += part.shape[axis];
  }
  return generate(shape, [&](ShapeRef index) {
    Shape source(index);
    const Tensor *part = parts.begin();
    for (; source[axis] >= part->shape[axis]; ++part)
      source[axis] -= part->shape[axis];
    return part->at(source);
  });
}

using Combine = llvm::function_ref<Lane(const Lane &, const Lane &)>;

/// Combines `start` with the elements along `axes`, in order.
inline MaybeTensor reduced(const Tensor &x, ShapeRef axes, const Lane &start,
                           Combine combine) {
  if (!areAxes(axes, x.rank()))
    return std::nullopt;
  const Shape kept = otherAxes(x.rank(), axes);
  const Tensor arranged = *transposed(x, joined(kept, axes));
  return generate(gather(x.shape, kept), [&](ShapeRef index) {
    Lane total = start;
    forEachIndex(gather(x.shape, axes), [&](ShapeRef inner) {
      total = combine(total, arranged.at(joined(index, inner)));
    });
    return total;
  });
}

/// One operand of a product, and the roles of its axes.
struct Factor {
  const Tensor &tensor;
  Shape batch, summed;
};

/// The result has the batch axes, then the others of `x`, then those of `y`.
inline MaybeTensor contracted(const Factor &x, const Factor &y, Term zero) {
  const auto arrange = [](const Factor &factor) {
    const Shape free =
        otherAxes(factor.tensor.rank(), joined(factor.batch, factor.summed));
    return transposed(factor.tensor,
                      joined(joined(factor.batch, free), factor.summed));
  };
  const MaybeTensor left = arrange(x), right = arrange(y);
  if (!left || !right)
    return std::nullopt;
  const Shape batch = gather(x.tensor.shape, x.batch);
  const Shape summed = gather(x.tensor.shape, x.summed);
  if (batch != gather(y.tensor.shape, y.batch) ||
      summed != gather(y.tensor.shape, y.summed))
    return std::nullopt;
  const ShapeRef rows = ShapeRef(left->shape).drop_back(summed.size());
  const ShapeRef columns =
      ShapeRef(right->shape).drop_back(summed.size()).drop_front(batch.size());
  return generate(joined(rows, columns), [&](ShapeRef index) {
    const Shape column =
        joined(index.take_front(batch.size()), index.take_back(columns.size()));
    Lane total = Lane::of(zero);
    forEachIndex(summed, [&](ShapeRef inner) {
      const Lane &a = left->at(joined(index.take_front(rows.size()), inner));
      const Lane &b = right->at(joined(column, inner));
      total = {total.value + a.value * b.value,
               total.poison || a.poison || b.poison};
    });
    return total;
  });
}

} // namespace dagmatch::check::detail
