// dot and dot_general, as a matrix product between transposes and reshapes.
#pragma once

#include "dagmatch/rules/hlo_to_tf/op_reader.hpp"
#include "dagmatch/rules/hlo_to_tf/tf_builder.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// The three roles of the axes of one operand.
struct DotOperand {
  Dims batch, summed, free;
};

struct Dot {
  DotOperand lhs, rhs;
  Dims shape;
  /// The element type in which a kernel computes it.
  mlir::Type element;
};

/// The result type may differ from the operands'. Null if no kernel serves.
inline mlir::Type dotKernelType(mlir::Type lhs, mlir::Type rhs,
                                mlir::Type result) {
  mlir::Builder b(result.getContext());
  auto any = [&](auto holds) {
    return holds(lhs) || holds(rhs) || holds(result);
  };
  auto has = [&](Types types) {
    return any([&](mlir::Type type) { return isIn(type, types); });
  };
  if (isIn(result, Bool))
    return has(Numeric) ? mlir::Type() : b.getI64Type();
  // The low bits of a sum of products depend only on the operands' low bits.
  if (isIn(result, Integer))
    return has(Float | Complex)
               ? mlir::Type()
               : b.getIntegerType(std::max(widthOf(result), 32U));
  if (has(Complex) && !isIn(result, Complex))
    return {};
  if (lhs.isBF16() && rhs.isBF16() && result.isBF16())
    return result;
  // tf.BatchMatMulV3 has no f16 kernel, and tf.MatMul's accumulates in f16.
  mlir::Type part = any([](mlir::Type type) { return partOf(type).isF64(); })
                        ? mlir::Type(b.getF64Type())
                        : b.getF32Type();
  return has(Complex) ? mlir::ComplexType::get(part) : part;
}

/// TensorFlow's CPU kernels multiply in the full precision of their type, which
/// meets each of these. MHLO's PACKED_NIBBLE changes what the operands mean.
inline void requireKnownPrecision(OpReader &reader) {
  mlir::Attribute stated = reader.attribute("precision_config");
  auto list = llvm::dyn_cast_if_present<mlir::ArrayAttr>(stated);
  auto isMet = [](mlir::Attribute precision) {
    return llvm::is_contained<llvm::StringRef>(
        {"DEFAULT", "HIGH", "HIGHEST"}, parseEnum(precision, "precision"));
  };
  reader.require(!stated || (list && llvm::all_of(list, isMet)),
                 "precision_config must list DEFAULT, HIGH or HIGHEST");
}

/// One letter for each axis of a tf.Einsum.
inline constexpr llvm::StringLiteral axisLetters = "abcdefghijklmnopqrstuvwxyz";

inline Declinable<Dot> checkDot(OpReader &reader, Value x, Value y,
                                const DotAxes &axes) {
  requireKnownPrecision(reader);
  DimsRef xShape = reader.shape(x), yShape = reader.shape(y);
  Dims xTaken = join({axes.lhsBatch, axes.lhsSummed});
  Dims yTaken = join({axes.rhsBatch, axes.rhsSummed});
  if (!reader.areAxes<"dot_dimension_numbers">(xTaken, x) ||
      !reader.areAxes<"dot_dimension_numbers">(yTaken, y))
    return reader.give(Dot());
  reader.require(axes.lhsBatch.size() == axes.rhsBatch.size() &&
                     mayEqual(pick(xShape, xTaken), pick(yShape, yTaken)),
                 "its operands differ in their batch or contracted sizes");

  Dot dot{
      {axes.lhsBatch, axes.lhsSummed, otherAxes(rankOf(x), xTaken)},
      {axes.rhsBatch, axes.rhsSummed, otherAxes(rankOf(y), yTaken)},
      pick(xShape, axes.lhsBatch),
      dotKernelType(elementOf(x), elementOf(y), elementOf(reader.result()))};
  for (auto [size, axis] : llvm::zip(dot.shape, axes.rhsBatch))
    size = size == dynamicSize ? yShape[axis] : size;
  dot.shape =
      join({dot.shape, pick(xShape, dot.lhs.free), pick(yShape, dot.rhs.free)});
  reader.requireRanked(reader.result());
  reader.requireResultShape(dot.shape);
  reader.require(bool(dot.element),
                 "its result type cannot hold the products of its operands");
  if (!isStatic(xShape) || !isStatic(yShape))
    reader.requireKernelRank<"tf.Einsum">(rankOf(x) + std::ssize(dot.rhs.free),
                                          axisLetters.size());
  return reader.give(dot);
}

inline Declinable<Dot> readDot(mlir::Operation *op, Value x, Value y) {
  OpReader reader(op);
  for (Value operand : {x, y})
    reader.require(llvm::is_contained({1U, 2U}, reader.shape(operand).size()),
                   "its operands must be vectors or matrices");
  return checkDot(reader, x, y, {{}, {}, {rankOf(x) - 1}, {0}});
}

inline Declinable<Dot> readDotGeneral(mlir::Operation *op, Value x, Value y) {
  OpReader reader(op);
  auto axes = parseDotAxes(findAttr(op, "dot_dimension_numbers"));
  reader.require(axes.has_value(),
                 "dot_dimension_numbers is missing or malformed");
  reader.require(!findAttr(op, "algorithm"),
                 "TensorFlow cannot choose the 'algorithm' of a product");
  return checkDot(reader, x, y, axes.value_or(DotAxes()));
}

/// Gives `x` the axes (batch..., rows, columns), or the last two swapped where
/// that saves a transpose. Says whether they are.
inline std::pair<Value, bool> asMatrices(Builder &b, Value x, DimsRef batch,
                                         DimsRef rows, DimsRef columns) {
  bool swapped = !llvm::is_sorted(join({batch, rows, columns})) &&
                 llvm::is_sorted(join({batch, columns, rows}));
  if (swapped)
    std::swap(rows, columns);
  DimsRef shape = shapeOf(x);
  x = transpose(b, x, join({batch, rows, columns}));
  if (rows.size() != 1 || columns.size() != 1)
    x = reshape(b, x,
                join({pick(shape, batch), product(pick(shape, rows)),
                      product(pick(shape, columns))}));
  return {x, swapped};
}

/// For dynamic sizes, which a constant reshape cannot merge or split.
inline Value emitEinsum(Builder &b, Value x, Value y, const Dot &dot) {
  // Unlike the matrix products, tf.Einsum accumulates bf16 in bf16.
  mlir::Type element = dot.element.isBF16() ? b.getF32Type() : dot.element;
  x = castTo(b, x, element);
  y = castTo(b, y, element);
  std::string lhs(axisLetters.take_front(rankOf(x))), rhs(rankOf(y), ' ');
  std::string result;
  for (std::int64_t axis : join({dot.lhs.batch, dot.lhs.free}))
    result += lhs[axis];
  for (auto [left, right] : llvm::zip(join({dot.lhs.batch, dot.lhs.summed}),
                                      join({dot.rhs.batch, dot.rhs.summed})))
    rhs[right] = lhs[left];
  for (auto [i, axis] : llvm::enumerate(dot.rhs.free))
    result += rhs[axis] = axisLetters[lhs.size() + i];
  return shaped(b, "tf.Einsum", {x, y}, dot.shape,
                b.getNamedAttr("equation", b.getStringAttr(lhs + "," + rhs +
                                                           "->" + result)));
}

inline Value emitDot(Builder &b, Value x, Value y, const Dot &dot) {
  bool areMatrices = dot.lhs.free.size() == 1 && dot.lhs.summed.size() == 1 &&
                     dot.rhs.free.size() == 1;
  if (!areMatrices && !(isStatic(shapeOf(x)) && isStatic(shapeOf(y))))
    return emitEinsum(b, x, y, dot);

  x = castTo(b, x, dot.element);
  y = castTo(b, y, dot.element);
  auto [lhs, lhsSwapped] =
      asMatrices(b, x, dot.lhs.batch, dot.lhs.free, dot.lhs.summed);
  auto [rhs, rhsSwapped] =
      asMatrices(b, y, dot.rhs.batch, dot.rhs.summed, dot.rhs.free);
  std::size_t batch = dot.lhs.batch.size();
  Dims shape = join({DimsRef(dot.shape).take_front(batch),
                     shapeOf(lhs)[batch + lhsSwapped],
                     shapeOf(rhs)[batch + !rhsSwapped]});
  // The adjoint that tf.BatchMatMulV3 offers also conjugates.
  if (batch && isIn(dot.element, Complex))
    for (auto [matrices, swapped] :
         {std::pair(&lhs, lhsSwapped), std::pair(&rhs, rhsSwapped)})
      if (swapped)
        *matrices = apply(b, "tf.Conj", *matrices);
  Value product =
      shaped(b, batch ? "tf.BatchMatMulV3" : "tf.MatMul", {lhs, rhs}, shape,
             {b.getNamedAttr(batch ? "adj_x" : "transpose_a",
                             b.getBoolAttr(lhsSwapped)),
              b.getNamedAttr(batch ? "adj_y" : "transpose_b",
                             b.getBoolAttr(rhsSwapped))});
  return reshape(b, product, dot.shape);
}

} // namespace dagmatch::packs::hlo_to_tf
