// The ops of the TF dialect that are not elementwise. Their sizes and axes are
// operands, which must be constant.
#pragma once

#include "dagmatch/detail/check/semantics/conversions.hpp"

namespace dagmatch::check::detail {

/// Which zero wins depends on the type and on whether the loop is vectorized.
template <Term (*Extreme)(Term, Term)>
Term tfExtreme(Term a, Term b) {
  return withOpenZero(a, b, Extreme(a, b));
}

/// A negative axis counts from the end.
inline Shape tfAxes(ShapeOp &op, std::size_t operand, std::int64_t rank) {
  Shape axes = op.constant(operand);
  for (std::int64_t &axis : axes)
    axis += axis < 0 ? rank : 0;
  return axes;
}

inline MaybeTensor tfReshape(ShapeOp &op) {
  Shape shape = op.constant(1);
  // One size may be -1, and so makes the product negative.
  if (auto *open = llvm::find(shape, -1);
      open != shape.end() && sizeOf(shape) != 0)
    *open = sizeOf(op.operands[0].shape) / -sizeOf(shape);
  return reshaped(op.operands[0], shape);
}

inline MaybeTensor tfExpandDims(ShapeOp &op) {
  const Tensor &x = op.operands[0];
  const Shape axis = tfAxes(op, 1, x.rank() + 1);
  if (axis.size() != 1 || !areAxes(axis, x.rank() + 1))
    return std::nullopt;
  Shape shape = x.shape;
  shape.insert(shape.begin() + axis[0], 1);
  return reshaped(x, shape);
}

inline MaybeTensor tfConcat(ShapeOp &op) {
  if (op.operands.size() < 3)
    return std::nullopt;
  const Shape axis = tfAxes(op, op.operands.size() - 1, op.operands[0].rank());
  return axis.size() == 1 ? concatenated(op.operands.drop_back(), axis[0])
                          : std::nullopt;
}

inline MaybeTensor tfSlice(ShapeOp &op) {
  const Tensor &x = op.operands[0];
  Shape begins = op.constant(1), ends = op.constant(2);
  for (auto [size, begin, end] : llvm::zip(x.shape, begins, ends))
    end = end == -1 ? size : begin + end;
  return sliced(x, begins, ends, Shape(x.rank(), 1));
}

inline MaybeTensor tfStridedSlice(ShapeOp &op) {
  const Tensor &x = op.operands[0];
  Shape begins = op.constant(1), ends = op.constant(2),
        strides = op.constant(3);
  op.isBeyondUs |= op.number("ellipsis_mask") || op.number("new_axis_mask") ||
                   op.number("shrink_axis_mask") ||
                   !haveOneEntryPerAxis(x, {begins, ends, strides}) ||
                   llvm::any_of(strides, [](std::int64_t n) { return n < 0; });
  for (std::int64_t axis = 0; axis < x.rank() && !op.isBeyondUs; ++axis) {
    const std::int64_t size = x.shape[axis];
    const auto within = [&](std::int64_t bound) {
      return std::clamp<std::int64_t>(bound < 0 ? bound + size : bound, 0,
                                      size);
    };
    begins[axis] =
        op.number("begin_mask") >> axis & 1 ? 0 : within(begins[axis]);
    ends[axis] = op.number("end_mask") >> axis & 1 ? size : within(ends[axis]);
    ends[axis] = std::max(begins[axis], ends[axis]);
  }
  return sliced(x, begins, ends, strides);
}

inline MaybeTensor tfPad(ShapeOp &op) {
  Shape edges[2];
  for (auto [i, amount] : llvm::enumerate(op.constant(1))) {
    if (amount < 0)
      return std::nullopt;
    edges[i % 2].push_back(amount);
  }
  return padded(op.operands[0], op.operands[2], edges[0], edges[1],
                Shape(edges[0].size()));
}

/// The least value of the type of `like`, or the greatest.
inline Term limitLike(Term like, bool isLeast) {
  using llvm::APSInt;
  const ElementType type = like.type;
  if (type.isFloat())
    return like.like(isLeast ? -HUGE_VAL : HUGE_VAL);
  return like.like(isLeast
                       ? APSInt::getMinValue(type.width, type.isUnsigned())
                       : APSInt::getMaxValue(type.width, type.isUnsigned()));
}

inline MaybeTensor tfReduce(ShapeOp &op, Term start,
                            Term (*combine)(Term, Term)) {
  const Tensor &x = op.operands[0];
  const Shape axes = tfAxes(op, 1, x.rank());
  op.isBeyondUs |= start.type.isComplex();
  MaybeTensor result =
      reduced(x, axes, Lane::of(start), [&](const Lane &a, const Lane &b) {
        return Lane{combine(a.value, b.value), a.poison || b.poison};
      });
  if (!result || !op.number("keep_dims"))
    return result;
  Shape shape = x.shape;
  for (std::int64_t axis : axes)
    shape[axis] = 1;
  return reshaped(*result, shape);
}

inline MaybeTensor tfProduct(ShapeOp &op, bool swapsX, bool swapsY) {
  const Tensor &x = op.operands[0], &y = op.operands[1];
  const std::int64_t batch = x.rank() - 2;
  if (batch < 0 || y.rank() < 2)
    return std::nullopt;
  op.regroups = true;
  // The batch axes could also broadcast.
  op.isBeyondUs |=
      op.zero.type.isComplex() ||
      ShapeRef(x.shape).drop_back(2) != ShapeRef(y.shape).drop_back(2);
  if (op.isBeyondUs)
    return std::nullopt;
  return contracted({x, otherAxes(batch), {batch + !swapsX}},
                    {y, otherAxes(batch), {batch + swapsY}}, op.zero);
}

inline Tensor tfIntegers(ShapeOp &op, ShapeRef values) {
  return generate(std::ssize(values), [&](ShapeRef index) {
    return Lane::of(op.zero.like(static_cast<double>(values[index[0]])));
  });
}

inline MaybeTensor tfRange(ShapeOp &op) {
  const Shape bounds =
      joined(joined(op.constant(0), op.constant(1)), op.constant(2));
  op.isBeyondUs |= bounds.size() != 3 || bounds[2] < 1;
  if (op.isBeyondUs)
    return std::nullopt;
  Shape values;
  // One element too many is enough to show that the type is wrong.
  for (std::int64_t n = bounds[0];
       n < bounds[1] && std::ssize(values) <= sizeOf(op.shape); n += bounds[2])
    values.push_back(n);
  return tfIntegers(op, values);
}

inline void defineTensorFlowShapes(Semantics &table) {
  const auto define = [&](const std::string &op, int arity,
                          MaybeTensor (*compute)(ShapeOp &)) {
    table.traitsFor("tf." + op).shape = {
        arity, compute, nullptr,
        [](std::size_t i, std::size_t) { return i > 0; }};
  };
  const auto setParameters =
      [&](const std::string &op,
          bool (*isParameter)(std::size_t, std::size_t)) {
        table.traitsFor("tf." + op).shape.isParameter = isParameter;
      };
  define("BroadcastTo", 2,
         [](ShapeOp &op) { return broadcast(op.operands[0], op.constant(1)); });
  define("Reshape", 2, tfReshape);
  define("ExpandDims", 2, tfExpandDims);
  define("Transpose", 2, [](ShapeOp &op) {
    return transposed(op.operands[0], op.constant(1));
  });
  define("ReverseV2", 2, [](ShapeOp &op) {
    return reversed(op.operands[0], tfAxes(op, 1, op.operands[0].rank()));
  });
  define("ConcatV2", -1, tfConcat);
  define("Slice", 3, tfSlice);
  define("StridedSlice", 4, tfStridedSlice);
  define("PadV2", 3, tfPad);
  define("Range", 3, tfRange);
  define("Shape", 1, [](ShapeOp &op) -> MaybeTensor {
    return tfIntegers(op, op.operands[0].shape);
  });

  define("Sum", 2, [](ShapeOp &op) {
    op.regroups = true;
    return tfReduce(op, op.zero, plus);
  });
  define("Prod", 2, [](ShapeOp &op) {
    op.regroups = true;
    return tfReduce(op, op.zero.like(1), times);
  });
  define("Max", 2, [](ShapeOp &op) {
    return tfReduce(op, limitLike(op.zero, true), tfExtreme<maximum>);
  });
  define("Min", 2, [](ShapeOp &op) {
    return tfReduce(op, limitLike(op.zero, false), tfExtreme<minimum>);
  });
  define("Any", 2, [](ShapeOp &op) {
    return op.zero.type.isBool() ? tfReduce(op, op.zero, bitOr) : std::nullopt;
  });
  define("All", 2, [](ShapeOp &op) {
    return op.zero.type.isBool() ? tfReduce(op, !op.zero, bitAnd)
                                 : std::nullopt;
  });

  define("MatMul", 2, [](ShapeOp &op) {
    return op.operands[0].rank() == 2 ? tfProduct(op, op.number("transpose_a"),
                                                  op.number("transpose_b"))
                                      : std::nullopt;
  });
  define("BatchMatMulV3", 2, [](ShapeOp &op) {
    return tfProduct(op, op.number("adj_x"), op.number("adj_y"));
  });

  setParameters("ConcatV2", [](std::size_t i, std::size_t count) {
    return i + 1 == count;
  });
  setParameters("PadV2", [](std::size_t i, std::size_t) { return i == 1; });
  setParameters("Shape", [](std::size_t, std::size_t) { return true; });
  for (const char *op : {"MatMul", "BatchMatMulV3"})
    setParameters(op, ShapeSemantics().isParameter);
}

} // namespace dagmatch::check::detail
