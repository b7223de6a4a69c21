// The custom call that JAX writes for a window of symbolic size, as in a
// cumulative sum along a symbolic axis.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/scalar_body.hpp"

namespace dagmatch::packs::hlo_to_tf {

/// The elements of a short list of sizes. Those that only the run tells are
/// `dynamicSize`.
inline Dims knownEntriesOf(Value list, int depth = 8) {
  constexpr std::int64_t longest = 16;
  const std::int64_t count = elementCountOf(list.getType()).value_or(0);
  if (count > longest)
    return {};
  constexpr auto parts = var<"parts", mlir::ValueRange>;
  constexpr auto joined = m_AnyOf(
      m_Concatenate(parts, m_Attr<"dimension">(m_Splat<0>)), m_Reshape(parts));
  Dims entries;
  if (const auto match = known.in(dialects::Hlo).match(list)) {
    if (const auto splat = match[known].splat())
      entries.assign(count, splat->toInteger().value_or(dynamicSize));
    else if (auto dense = llvm::dyn_cast<mlir::DenseIntElementsAttr>(
                 match[known].attribute());
             dense && match[known].op() == list.getDefiningOp())
      for (const llvm::APInt &entry : dense)
        entries.push_back(entry.trySExtValue().value_or(dynamicSize));
  } else if (const auto match = joined.in(dialects::Hlo).match(list);
             match && depth > 0 && std::ssize(match[parts]) <= count) {
    for (const Value part : match[parts])
      if (std::ssize(entries) <= count)
        llvm::append_range(entries, knownEntriesOf(part, depth - 1));
  }
  return std::ssize(entries) == count ? entries : Dims(count, dynamicSize);
}

struct DynamicWindow {
  std::int64_t axis = 0;
  bool isSum = true;
};

/// The operands are the input, its initial value, the window's sizes, strides
/// and two dilations, and the padding.
inline Declinable<DynamicWindow>
readDynamicWindow(mlir::Operation *op, Value x, const Known &init,
                  mlir::SymbolTableCollection *tables) {
  OpReader reader(op);
  auto names = findAttr<mlir::ArrayAttr>(op, "called_computations");
  auto name = names && names.size() == 1
                  ? llvm::dyn_cast<mlir::SymbolRefAttr>(names[0])
                  : nullptr;
  mlir::Operation *scope = op->getParentWithTrait<mlir::OpTrait::SymbolTable>();
  mlir::Operation *reducer =
      name && scope ? tables->lookupSymbolIn(scope, name) : nullptr;
  llvm::StringRef combiner = reducer && reducer->getNumRegions() == 1
                                 ? soleOpName(reducer->getRegion(0))
                                 : "";
  const bool isSum = combiner == "add";
  if (!isIn(x, Numeric) || (!isSum && combiner != "multiply") ||
      !isIdentity(init, isSum ? Combiner::Add : Combiner::Multiply))
    return decline("it is no sum or product of numbers");
  const std::int64_t rank = std::ssize(reader.shape(x));
  reader.require(elementOf(x) == elementOf(reader.result()) &&
                     elementOf(x) == elementOf(op->getOperand(1)) &&
                     isScalar(op->getOperand(1)) &&
                     std::ssize(reader.shape(reader.result())) == rank,
                 "its operands and result differ in type");
  reader.requireKernelRank<"tf.PadV2">(rank, 6);
  for (const auto [i, list] : llvm::enumerate(op->getOperands().drop_front(2)))
    reader.require(isIn(list, Integer) &&
                       reader.shape(list) ==
                           DimsRef(i < 4 ? Dims{rank} : Dims{rank, 2}),
                   "it needs one integer, or one pair, for each dimension");
  if (!reader.verdict())
    return reader.verdict();
  for (const Value steps : op->getOperands().slice(3, 3))
    reader.require(knownEntriesOf(steps) == Dims(rank, 1),
                   "its strides and dilations must be 1");
  const Dims sizes = knownEntriesOf(op->getOperand(2)),
             padding = knownEntriesOf(op->getOperand(6));
  Dims axes;
  for (std::int64_t axis = 0; axis < rank; ++axis)
    if (sizes[axis] != 1 || padding[2 * axis] || padding[2 * axis + 1])
      axes.push_back(axis);
  if (!reader.require(axes.size() == 1, "its window must run along one axis"))
    return reader.verdict();
  return reader.give(DynamicWindow{axes.front(), isSum});
}

/// Nothing says that the window is as long as its axis, so this takes any. In
/// blocks as long as it, a window is the end of one and the start of the next.
inline Value emitDynamicWindow(Builder &b, Value result, Value x, Value init,
                               Value sizes, Value padding,
                               DynamicWindow window) {
  const std::int64_t rank = rankOf(x), axis = window.axis;
  const auto times = [&](DimsRef mask, Value scalar) {
    return apply(b, "tf.Mul", {indices(b, mask), scalar});
  };
  const auto plus = [&](Value p, Value q) {
    return apply(b, "tf.AddV2", {p, q});
  };
  Dims unit(rank, 0), shape(shapeOf(x));
  unit[axis] = 1;
  shape[axis] = dynamicSize;
  x = inWideFloat(b, x);
  init = inWideFloat(b, init);
  padding = castTo(b, padding, b.getI64Type());
  Value length =
      gatherAlong(b, castTo(b, sizes, b.getI64Type()), index(b, axis), 0);
  Value low = gatherAlong(b, padding, index(b, 0), 1);
  Value high = gatherAlong(b, padding, index(b, 1), 1);
  Value padded = plus(shapeVector(b, x), plus(low, high));

  // One block more than the padded input fills.
  Value extent = gatherAlong(b, padded, index(b, axis), 0);
  Value spare =
      apply(b, "tf.Sub", {length, apply(b, "tf.FloorMod", {extent, length})});
  Value filled =
      padByVectors(b, x, init, low, plus(high, times(unit, spare)), shape);
  Value count = plus(apply(b, "tf.FloorDiv", {extent, length}), index(b, 1));
  Values extents;
  for (std::int64_t i = 0; i < rank; ++i)
    if (i == axis)
      extents.append({count, length});
    else
      extents.push_back(sizeAlong(b, x, i, b.getI64Type()));
  Value blocks =
      shaped(b, "tf.Reshape", {filled, shaped(b, "tf.Pack", extents, rank + 1)},
             join({DimsRef(shape).take_front(axis), dynamicSize,
                   DimsRef(shape).drop_front(axis)}));

  Value places = apply(
      b, "tf.Maximum",
      {plus(padded, times(unit, apply(b, "tf.Sub", {index(b, 1), length}))),
       index(b, 0)});
  const auto part = [&](bool isEnd, Value first) {
    Value runs = build(b, window.isSum ? "tf.Cumsum" : "tf.Cumprod",
                       {blocks, index(b, axis + 1)}, blocks.getType(),
                       {b.getNamedAttr("exclusive", b.getBoolAttr(!isEnd)),
                        b.getNamedAttr("reverse", b.getBoolAttr(isEnd))});
    runs = shaped(b, "tf.Reshape", {runs, shapeVector(b, filled)}, shape);
    return shaped(b, "tf.Slice", {runs, first, places}, shapeOf(result));
  };
  Value ends = part(true, indices(b, Dims(rank, 0)));
  return apply(b, window.isSum ? "tf.AddV2" : "tf.Mul",
               {ends, part(false, times(unit, length))});
}

inline auto dynamicWindow(mlir::SymbolTableCollection &tables) {
  constexpr auto init = var<"init">;
  constexpr auto sizes = var<"sizes">;
  constexpr auto padding = var<"padding">;
  return mapping<"dynamic-window">(
      m_AllOf(anyHlo<"custom_call">(x, m_AllOf(init, known), sizes, _, _, _,
                                    padding),
              m_Attr<"call_target_name">(
                  m_Enum<"stablehlo.dynamic_reduce_window">())),
      emit<"tf.Cumsum or tf.Cumprod, on blocks", emitDynamicWindow>(
          rootValue, x, init, sizes, padding,
          read(readDynamicWindow, x, known, &tables)));
}

} // namespace dagmatch::packs::hlo_to_tf
