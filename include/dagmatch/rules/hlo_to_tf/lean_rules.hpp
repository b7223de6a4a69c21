// Leaves out the broadcasts that TensorFlow's ops do themselves. Users are
// mapped before their producers, so these rules see a broadcast that is still
// HLO under users that are not.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/broadcasts.hpp"
#include "dagmatch/rules/hlo_to_tf/data_movement.hpp"
#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"

namespace dagmatch {
namespace packs::hlo_to_tf {

inline bool broadcastsOperands(mlir::Operation *op) {
  static constexpr llvm::StringLiteral sortedNames[] = {
      "AddV2",      "Atan2",        "BitwiseAnd", "BitwiseOr",  "BitwiseXor",
      "Complex",    "Div",          "Equal",      "FloorDiv",   "FloorMod",
      "Greater",    "GreaterEqual", "LeftShift",  "Less",       "LessEqual",
      "LogicalAnd", "LogicalOr",    "Maximum",    "Minimum",    "Mod",
      "Mul",        "NotEqual",     "Pow",        "RightShift", "SelectV2",
      "Sub"};
  llvm::StringRef name = op->getName().getStringRef();
  return name.consume_front("tf.") && op->getNumResults() == 1 &&
         std::binary_search(std::begin(sortedNames), std::end(sortedNames),
                            name);
}

inline std::optional<DimsRef> staticShapeOf(Value value) {
  auto type = llvm::dyn_cast<mlir::RankedTensorType>(value.getType());
  if (!type || !type.hasStaticShape())
    return std::nullopt;
  return type.getShape();
}

/// Whether the user would give the same with an operand of `shape` at `use`.
inline bool absorbs(mlir::OpOperand &use, DimsRef shape) {
  mlir::Operation *user = use.getOwner();
  if (!broadcastsOperands(user))
    return false;
  std::optional<DimsRef> result = staticShapeOf(user->getResult(0));
  if (!result || std::ssize(*result) > maxBroadcastRank)
    return false;
  std::optional<Dims> joint = Dims(shape);
  for (mlir::OpOperand &other : user->getOpOperands()) {
    if (&other == &use)
      continue;
    std::optional<DimsRef> sizes = staticShapeOf(other.get());
    if (!sizes || !(joint = broadcastShapes(*joint, *sizes)))
      return false;
  }
  return DimsRef(*joint) == *result;
}

/// The least of a broadcast that TensorFlow would stretch to the whole: its
/// operand's axes in place, and 1 for the axes between and after them.
inline Declinable<Broadcast> withoutStretching(mlir::Operation *op,
                                               DimsRef from, Broadcast whole) {
  std::int64_t rank = std::ssize(whole.shape);
  std::int64_t first = from.empty() ? rank : *llvm::min_element(whole.axes);
  Broadcast least{whole.axes, Dims(rank - first, 1)};
  for (auto [axis, size] : llvm::zip(least.axes, from))
    least.shape[axis -= first] = size;
  if (isStatic(from) && least.shape != whole.shape &&
      llvm::any_of(op->getResult(0).getUses(), [&](mlir::OpOperand &use) {
        return absorbs(use, least.shape);
      }))
    return least;
  return decline("no user broadcasts by itself");
}

inline Declinable<Broadcast> readNeedlessBroadcast(mlir::Operation *op,
                                                   Value x) {
  Declinable<Broadcast> whole = readBroadcastInDim(op, x);
  return whole ? withoutStretching(op, shapeOf(x), *whole) : whole;
}

inline Declinable<Broadcast> readNeedlessIota(mlir::Operation *op) {
  Declinable<Broadcast> whole = readIota(op);
  return whole ? withoutStretching(op, pick(whole->shape, whole->axes), *whole)
               : whole;
}

/// Gives `least` to each user that can take it, and its broadcast to the rest.
inline void replaceWithLeast(mlir::PatternRewriter &rewriter,
                             mlir::Operation *op, Value least) {
  Value whole = op->getResult(0);
  for (mlir::OpOperand &use : llvm::make_early_inc_range(whole.getUses()))
    if (absorbs(use, shapeOf(least)))
      rewriter.modifyOpInPlace(use.getOwner(), [&] { use.set(least); });
  if (whole.use_empty())
    return rewriter.eraseOp(op);
  Builder b(op->getLoc(), rewriter);
  rewriter.replaceOp(op, broadcastTo(b, least, shapeOf(whole)));
}

inline Verdict selectsFromBroadcast(mlir::Operation *op) {
  return rankOf(op->getResult(0)) <= maxBroadcastRank &&
         llvm::all_of(op->getOperands(),
                      [](Value value) { return bool(staticShapeOf(value)); }) &&
         llvm::any_of(op->getOperands(), [](Value value) {
           mlir::Operation *source = value.getDefiningOp();
           return source &&
                  source->getName().stripDialect() == "broadcast_in_dim";
         });
}

inline constexpr auto leanRules = [] {
  constexpr auto condition = var<"condition">;
  return rules(
      mapping<"needless-broadcast">(
          m_BroadcastInDim(x), b_Rewrite(replaceWithLeast, rootOp,
                                         b_Call<"tf.Transpose, tf.Reshape">(
                                             emitBroadcastInDim, x,
                                             read(readNeedlessBroadcast, x)))),
      mapping<"needless-iota-broadcast">(
          m_Iota(m_Operands()),
          b_Rewrite(
              replaceWithLeast, rootOp,
              b_Call<"tf.Range">(emitIota, rootValue, read(readNeedlessIota)))),
      rule<"select-from-broadcast">(m_Select(condition, x, y),
                                    b_Op<"tf.SelectV2">(condition, x, y))
          .where<describe<AnyType>>(takes<AnyType>, rootOp)
          .where<"some operand a broadcast">(selectsFromBroadcast, rootOp));
}();

} // namespace packs::hlo_to_tf

/// Merge it before `mapHloToTf`, and apply the two with `applyOnce`.
inline constexpr auto dropHloBroadcasts = packs::hlo_to_tf::leanRules;

} // namespace dagmatch
