// The ops of StableHLO that are not elementwise, after its specification. Each
// has a function that computes it, and one that invents a valid use of it.
#pragma once

#include "dagmatch/detail/check/semantics/conversions.hpp"
#include "dagmatch/support/attribute_fields.hpp"

namespace dagmatch::check::detail {

using MaybeSample = std::optional<Sample>;

inline MaybeTensor hloBroadcast(ShapeOp &op) {
  const Tensor &x = op.operands[0];
  return broadcast(x, joined(op.list("broadcast_sizes"), x.shape));
}
inline MaybeSample sampleBroadcast(Sampler &from) {
  Shape sizes(from.moreAxes(from.rank()));
  for (std::int64_t &size : sizes)
    size = from.size(from.rank() + std::ssize(sizes));
  return Sample{joined(sizes, from.first), listEntry("broadcast_sizes", sizes)};
}

inline MaybeTensor hloBroadcastInDim(ShapeOp &op) {
  return broadcast(op.operands[0], op.shape, op.list("broadcast_dimensions"));
}
inline MaybeSample sampleBroadcastInDim(Sampler &from) {
  Shape result(from.rank() + from.moreAxes(from.rank()), 1);
  const Shape axes = from.someAxes(from.rank(), std::ssize(result));
  for (auto [size, axis] : llvm::zip_equal(from.first, axes))
    result[axis] = size;
  for (std::int64_t &size : result)
    size = size == 1 ? from.size(std::ssize(result)) : size;
  return Sample{result, listEntry("broadcast_dimensions", axes)};
}

inline MaybeTensor hloReshape(ShapeOp &op) {
  return reshaped(op.operands[0], op.shape);
}
inline MaybeSample sampleReshape(Sampler &from) {
  std::int64_t left = sizeOf(from.first);
  Shape result(from.between(left != 1, ShapeBounds::maxRank), 2);
  if (left == 0)
    result[from.choices.choose(result.size())] = 0;
  for (std::size_t axis = 0; left > 0 && axis < result.size(); ++axis) {
    Shape divisors;
    for (std::int64_t size = left; size > 0; --size)
      if (left % size == 0)
        divisors.push_back(size);
    result[axis] =
        axis + 1 == result.size() ? left : from.choices.pick(divisors);
    left /= result[axis];
  }
  return Sample{result};
}

inline MaybeTensor hloTranspose(ShapeOp &op) {
  return transposed(op.operands[0], op.list("permutation"));
}
inline MaybeSample sampleTranspose(Sampler &from) {
  const Shape permutation = from.someAxes(from.rank(), from.rank());
  return Sample{gather(from.first, permutation),
                listEntry("permutation", permutation)};
}

inline MaybeTensor hloReverse(ShapeOp &op) {
  return reversed(op.operands[0], op.list("dimensions"));
}
inline MaybeSample sampleReverse(Sampler &from) {
  return Sample{
      from.first,
      listEntry("dimensions",
                from.someAxes(from.between(0, from.rank()), from.rank()))};
}

inline MaybeTensor hloSlice(ShapeOp &op) {
  return sliced(op.operands[0], op.list("start_indices"),
                op.list("limit_indices"), op.list("strides"));
}
inline MaybeSample sampleSlice(Sampler &from) {
  Shape begins, ends, strides, result;
  for (std::int64_t size : from.first) {
    const std::int64_t length = size - from.between(0, size);
    const std::int64_t begin = from.between(0, size - length),
                       end = begin + length;
    const std::int64_t stride = from.between(1, from.rank() == 1 ? 3 : 2);
    begins.push_back(begin);
    ends.push_back(end);
    strides.push_back(stride);
    result.push_back((end - begin + stride - 1) / stride);
  }
  return Sample{result, listEntry("start_indices", begins) + ", " +
                            listEntry("limit_indices", ends) + ", " +
                            listEntry("strides", strides)};
}

/// Each start is clamped, so that the slice lies within the operand.
inline MaybeTensor hloDynamicSlice(ShapeOp &op) {
  const Shape sizes = op.list("slice_sizes");
  if (op.operands.size() != sizes.size() + 1 ||
      !haveOneEntryPerAxis(op.operands[0], {sizes}))
    return std::nullopt;
  Tensor x = op.operands[0];
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    const Tensor &given = op.operands[axis + 1];
    const std::int64_t last = x.shape[axis] - sizes[axis];
    if (given.rank() != 0 || !given.lanes[0].value.type.isInteger() ||
        sizes[axis] < 0 || last < 0)
      return std::nullopt;
    const Term start = given.lanes[0].value.resized(65).asSigned();
    Shape shape = x.shape;
    shape[axis] = sizes[axis];
    x = generate(shape, [&](ShapeRef index) {
      Shape source(index);
      Lane lane = x.at(source);
      for (std::int64_t offset = 1; offset <= last; ++offset) {
        ++source[axis];
        const Term isReached = start >= start.like(static_cast<double>(offset));
        lane = {select(isReached, x.at(source).value, lane.value),
                select(isReached, x.at(source).poison, lane.poison)};
      }
      return lane;
    });
  }
  return x;
}

inline MaybeSample sampleDynamicSlice(Sampler &from) {
  if (from.operands != from.first.size() + 1)
    return std::nullopt;
  Shape sizes;
  for (std::int64_t size : from.first)
    sizes.push_back(size - from.between(0, size));
  return Sample{sizes, listEntry("slice_sizes", sizes),
                std::vector<Shape>(sizes.size())};
}

inline MaybeTensor hloPad(ShapeOp &op) {
  return padded(op.operands[0], op.operands[1], op.list("edge_padding_low"),
                op.list("edge_padding_high"), op.list("interior_padding"));
}
inline MaybeSample samplePad(Sampler &from) {
  Shape lows, highs, gaps, result;
  for (std::int64_t size : from.first) {
    const Shape amounts =
        from.rank() == 1 ? Shape{0, 1, -1, 2, -2} : Shape{0, 1, -1};
    lows.push_back(from.choices.pick(amounts));
    highs.push_back(from.choices.pick(amounts));
    gaps.push_back(from.between(0, from.rank() == 1 ? 2 : 1));
    result.push_back(lows.back() + size + highs.back() +
                     std::max<std::int64_t>(size - 1, 0) * gaps.back());
    if (result.back() < 0)
      return std::nullopt;
  }
  return Sample{result,
                listEntry("edge_padding_low", lows) + ", " +
                    listEntry("edge_padding_high", highs) + ", " +
                    listEntry("interior_padding", gaps),
                {Shape()}};
}

inline MaybeTensor hloConcatenate(ShapeOp &op) {
  return concatenated(op.operands, op.number("dimension"));
}
inline MaybeSample sampleConcatenate(Sampler &from) {
  if (from.rank() == 0)
    return std::nullopt;
  const std::int64_t axis = from.between(0, from.rank() - 1);
  Sample sample{from.first, "dimension = " + std::to_string(axis)};
  while (sample.others.size() + 1 < from.operands) {
    Shape &other = sample.others.emplace_back(from.first);
    other[axis] = from.between(0, from.bounds.maxSize(from.rank()));
    sample.result[axis] += other[axis];
  }
  return sample;
}

inline MaybeTensor hloIota(ShapeOp &op) {
  const std::int64_t axis = op.number("iota_dimension");
  op.isBeyondUs |= op.zero.type.isComplex();
  if (!areAxes(axis, std::ssize(op.shape)))
    return std::nullopt;
  return generate(op.shape, [&](ShapeRef index) {
    return Lane::of(op.zero.like(static_cast<double>(index[axis])));
  });
}
inline MaybeSample sampleIota(Sampler &from) {
  if (from.rank() == 0)
    return std::nullopt;
  return Sample{from.first, "iota_dimension = " + std::to_string(from.between(
                                                      0, from.rank() - 1))};
}

/// The initial value takes part once, as it does in XLA on a CPU.
inline MaybeTensor hloReduce(ShapeOp &op) {
  op.isBeyondUs |= !op.body;
  op.regroups = true;
  if (!op.body || op.operands[1].rank() != 0)
    return std::nullopt;
  return reduced(op.operands[0], op.list("dimensions"), op.operands[1].lane(0),
                 op.body);
}
inline MaybeSample sampleReduce(Sampler &from) {
  if (from.rank() == 0)
    return std::nullopt;
  const char *combiner = from.choices.pick(
      std::array{"add", "multiply", "maximum", "minimum", "and", "or"});
  const Shape axes = from.someAxes(from.between(1, from.rank()), from.rank());
  return Sample{gather(from.first, otherAxes(from.rank(), axes)),
                listEntry("dimensions", axes),
                {Shape()},
                combiner};
}

inline MaybeTensor hloProduct(ShapeOp &op, const Factor &x, const Factor &y) {
  op.regroups = true;
  op.isBeyondUs |= op.zero.type.isComplex() || op.zero.type.isBool() ||
                   findAttr(op.op, "algorithm");
  if (op.isBeyondUs)
    return std::nullopt;
  const auto widened = [&](Tensor tensor) {
    for (Lane &lane : tensor.lanes)
      lane.value = convert(lane.value, op.zero.type).value;
    return tensor;
  };
  return contracted({widened(x.tensor), x.batch, x.summed},
                    {widened(y.tensor), y.batch, y.summed}, op.zero);
}

inline MaybeTensor hloDot(ShapeOp &op) {
  const Tensor &x = op.operands[0];
  return hloProduct(op, {x, {}, {x.rank() - 1}}, {op.operands[1], {}, {0}});
}
inline MaybeSample sampleDot(Sampler &from) {
  if (from.rank() != 1 && from.rank() != 2)
    return std::nullopt;
  const Shape columns =
      from.choices.pick(std::vector<Shape>{{2}, {}, {3}, {1}, {0}});
  return Sample{joined(ShapeRef(from.first).drop_back(), columns),
                "",
                {joined(from.first.back(), columns)}};
}

inline MaybeTensor hloDotGeneral(ShapeOp &op) {
  const auto axes =
      dagmatch::detail::parseDotAxes(findAttr(op.op, "dot_dimension_numbers"));
  op.isBeyondUs |= !axes;
  if (!axes)
    return std::nullopt;
  return hloProduct(op,
                    {op.operands[0], Shape(ShapeRef(axes->lhsBatch)),
                     Shape(ShapeRef(axes->lhsSummed))},
                    {op.operands[1], Shape(ShapeRef(axes->rhsBatch)),
                     Shape(ShapeRef(axes->rhsSummed))});
}
inline MaybeSample sampleDotGeneral(Sampler &from) {
  const std::int64_t shared = from.between(0, from.rank());
  const std::int64_t batch = from.between(0, shared);
  Shape other(shared + from.moreAxes(shared));
  const Shape left = from.someAxes(shared, from.rank());
  const Shape right = from.someAxes(shared, std::ssize(other));
  for (auto [mine, its] : llvm::zip_equal(left, right))
    other[its] = from.first[mine];

  for (std::int64_t axis : otherAxes(std::ssize(other), right))
    other[axis] = from.size(std::ssize(other));
  const auto fields = [&](const std::string &side, ShapeRef axes) {
    return side + "_batching_dimensions = [" +
           commaSeparated(axes.take_front(batch)) + "], " + side +
           "_contracting_dimensions = [" +
           commaSeparated(axes.drop_front(batch)) + "]";
  };
  const Shape rows =
      joined(ShapeRef(left).take_front(batch), otherAxes(from.rank(), left));
  return Sample{joined(gather(from.first, rows),
                       gather(other, otherAxes(std::ssize(other), right))),
                "dot_dimension_numbers = #" + from.dialect.str() + ".dot<" +
                    fields("lhs", left) + ", " + fields("rhs", right) + ">",
                {other}};
}

inline void defineHloShapes(Semantics &table) {
  const auto define = [&](const std::string &op, ShapeSemantics semantics) {
    table.traitsFor("stablehlo." + op).shape = semantics;
  };
  define("broadcast", {1, hloBroadcast, sampleBroadcast});
  define("broadcast_in_dim", {1, hloBroadcastInDim, sampleBroadcastInDim});
  define("reshape", {1, hloReshape, sampleReshape});
  define("transpose", {1, hloTranspose, sampleTranspose});
  define("reverse", {1, hloReverse, sampleReverse});
  define("slice", {1, hloSlice, sampleSlice});
  define("pad", {2, hloPad, samplePad});
  define("concatenate", {-1, hloConcatenate, sampleConcatenate});
  define("iota", {0, hloIota, sampleIota});
  define("reduce", {2, hloReduce, sampleReduce});
  define("dot", {2, hloDot, sampleDot});
  define("dot_general", {2, hloDotGeneral, sampleDotGeneral});
  define("dynamic_slice", {-1, hloDynamicSlice, sampleDynamicSlice,
                           [](std::size_t i, std::size_t) { return i > 0; }});

  const auto traitsOf = [&](const std::string &op) -> OpTraits & {
    return table.traitsFor("stablehlo." + op);
  };
  for (const char *op : {"broadcast_in_dim", "slice", "pad", "concatenate",
                         "dot_general", "dynamic_slice"})
    traitsOf(op).shape.isRich = true;
  traitsOf("slice").bounds = "strides up to 2 (3 at rank 1)";
  traitsOf("pad").bounds = "padding of at most 1 (2 at rank 1)";
  for (const char *op : {"dot", "dot_general"}) {
    traitsOf(op).converts = true;
    traitsOf(op).bounds = "products in their operands' type or a wider one";
  }
}

} // namespace dagmatch::check::detail
