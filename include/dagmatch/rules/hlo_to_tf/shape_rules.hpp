// The mappings that are not elementwise.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/broadcasts.hpp"
#include "dagmatch/rules/hlo_to_tf/data_movement.hpp"
#include "dagmatch/rules/hlo_to_tf/dots.hpp"
#include "dagmatch/rules/hlo_to_tf/elementwise_checks.hpp"
#include "dagmatch/rules/hlo_to_tf/reduce.hpp"
#include "dagmatch/rules/hlo_to_tf/slice_and_pad.hpp"

namespace dagmatch::packs::hlo_to_tf {

inline constexpr auto dataMovementRules = [] {
  constexpr auto value = var<"value", mlir::Attribute>;
  constexpr auto parts = var<"parts", mlir::ValueRange>;
  constexpr auto fill = var<"fill">;
  return rules(
      mapping<"constant">(m_ConstantOp(m_Operands(), m_Attr<"value">(value)),
                          b_Op<"tf.Const">(b_Attr<"value">(value)))
          .where<"of the result's type">(isConstantOf, value, rootValue),
      mapping<"iota">(m_Iota(m_Operands()),
                      emit<"tf.Range, tf.BroadcastTo", emitIota>(
                          rootValue, read(readIota))),
      mapping<"bitcast-convert">(m_Bitcast(x), b_Op<"tf.Bitcast">(x))
          .where<"as many bits">(isBitcast, rootOp, x),
      mapping<"broadcast">(m_Broadcast(x),
                           emit<"tf.BroadcastTo", emitBroadcast>(
                               x, read(readBroadcastSizes, x))),
      mapping<"broadcast-in-dim">(
          m_BroadcastInDim(x),
          emit<"tf.Transpose, tf.Reshape, tf.BroadcastTo", emitBroadcastInDim>(
              x, read(readBroadcastInDim, x))),
      mapping<"reshape">(m_Reshape(x),
                         emit<"tf.Reshape", reshape>(x, read(readReshape, x))),
      mapping<"transpose">(m_Transpose(x), emit<"tf.Transpose", transpose>(
                                               x, read(readPermutation, x))),
      mapping<"reverse">(m_Reverse(x), emit<"tf.ReverseV2", emitReverse>(
                                           x, read(readReversedAxes, x))),
      mapping<"concatenate">(
          m_Concatenate(parts),
          emit<"tf.ConcatV2", emitConcatenate>(rootValue, parts,
                                               read(readConcatenationAxis))),
      mapping<"slice">(m_Slice(x), emit<"tf.StridedSlice", emitSlice>(
                                       x, read(readSlice, x))),
      mapping<"pad">(m_Pad(x, fill), emit<"tf.PadV2, tf.StridedSlice", emitPad>(
                                         x, fill, read(readPadding, x, fill))),
      mapping<"torch-index-select">(
          m_IndexSelect(x, m_AllOf(y, maybeKnown)),
          emit<"tf.GatherV2, on clamped indices", emitIndexSelect>(
              rootValue, x, y, maybe(known), read(readIndexSelect, x, y))));
}();

inline constexpr auto contractionRules =
    rules(mapping<"dot">(m_Dot(x, y), emit<"tf.MatMul or tf.Einsum", emitDot>(
                                          x, y, read(readDot, x, y))),
          mapping<"dot-general">(
              m_DotGeneral(x, y),
              emit<"tf.MatMul, tf.BatchMatMulV3 or tf.Einsum", emitDot>(
                  x, y, read(readDotGeneral, x, y))));

inline constexpr auto reductionRules = [] {
  constexpr auto a = var<"a">;
  constexpr auto b = var<"b">;
  constexpr auto init = var<"init">;
  constexpr auto step = var<"step", mlir::Operation *>;
  constexpr auto combine = m_AnyOf(m_Add(a, b), m_Mul(a, b), m_Min(a, b),
                                   m_Max(a, b), m_And(a, b), m_Or(a, b));
  constexpr auto reduction =
      m_Reduce(x, m_AllOf(init, maybeKnown),
               m_Region(m_Args(a, b), m_Wraps(combine.as(step)),
                        m_Terminator(m_Return(_))));
  constexpr auto how = read(readReduction, x, init, maybe(known), step);
  return rules(
      mapping<"reduce-float-extreme">(
          reduction, emit<"tf.Min or tf.Max", emitReduce<false>>(x, init, how),
          withinUlps<0>, onRequest)
          .where<"a minimum or maximum of floats">(isFloatExtreme, x, step),
      mapping<"reduce">(
          reduction, emit<"tf.Sum, tf.Prod, tf.Min, tf.Max, tf.All or tf.Any",
                          emitReduce<true>>(x, init, how)));
}();

inline constexpr auto shapeRules =
    rules(dataMovementRules, contractionRules, reductionRules);

} // namespace dagmatch::packs::hlo_to_tf
