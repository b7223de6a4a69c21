// reduce_window and select_and_scatter. The rules that give one TF op come
// first.
#pragma once

#include "dagmatch/facts.hpp"
#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/exact_pools.hpp"

namespace dagmatch {
namespace packs::hlo_to_tf {

inline constexpr auto windowRules = [] {
  constexpr auto a = var<"a">;
  constexpr auto b = var<"b">;
  constexpr auto init = var<"init">;
  constexpr auto source = var<"source">;
  constexpr auto rectified = var<"rectified">;
  constexpr auto sum = var<"sum", mlir::Operation *>;
  constexpr auto divisor = var<"divisor", Constant>;
  constexpr auto pool = hlo<"reduce_window">(x, m_AllOf(init, known));
  constexpr auto scan = hlo<"reduce_window">(x, known);
  constexpr auto gradient =
      m_AllOf(hlo<"select_and_scatter">(x, source, m_AllOf(init, known)),
              m_Region<0>(m_Args(a, b), m_Yields(m_Ge(a, b))));
  constexpr auto gradientPool =
      read(readMaxPoolGradient, x, source, init, known);
  return rules(
      variadicMapping<"cumulative", 1>(
          scan, emit<"tf.Cumsum or tf.Cumprod", emitScan>(
                    rootValue, x, read(readScan, x, known))),
      variadicMapping<"max-pool", 1>(
          pool, emit<"tf.MaxPool", emitMaxPool>(
                    x, init, read(readMaxPool<Integer>, x, known))),
      variadicMapping<"max-pool-float-inexact", 1>(
          pool,
          emit<"tf.MaxPool or tf.MaxPool3D", emitMaxPool>(
              x, init, read(readMaxPool<Float>, x, known)),
          onRequest),
      variadicMapping<"max-pool-finite", 1>(
          pool, emit<"tf.MaxPool or tf.MaxPool3D", emitMaxPool>(
                    x, init, read(readMaxPool<Float>, x, known)))
          .where(m_And(m_And(isNeverNaN(x), isNeverInfinite(x)),
                       isNeverNegativeZero(x))),
      variadicMapping<"max-pool-float", 1>(
          hlo<"reduce_window">(
              m_AllOf(x, m_AnyOf(m_Max(rectified, m_Splat<0>), _)), known),
          emit<"tf.MaxPool on integers of the same order", emitExactMaxPool>(
              x, maybe(rectified), read(readExactMaxPool, x, known))),
      mapping<"mean-pool">(m_Div(m_OneUse(scan.as(sum)), divisor),
                           emit<"tf.AvgPool", emitMeanPool>(
                               x, read(readMeanPool, sum, x, known, divisor))),
      variadicMapping<"reduce-window", 1>(
          hlo<"reduce_window">(_, maybeKnown, m_Rest),
          emitAll<"its body on slices, or in a loop", emitReduceWindow>(
              read(readWindowReduction, maybe(known)))),
      variadicMapping<"max-pool-gradient-inexact", 2>(
          gradient,
          emitAll<"tf.MaxPoolGrad", emitMaxPoolGradient>(x, source,
                                                         gradientPool),
          onRequest),
      variadicMapping<"max-pool-gradient", 2>(
          gradient,
          emitAll<"tf.MaxPoolGrad, or select-and-scatter if there is a NaN",
                  emitExactMaxPoolGradient>(
              x, source, init, gradientPool,
              read(readSelectAndScatter, x, source, init))),
      variadicMapping<"select-and-scatter", 2>(
          hlo<"select_and_scatter">(x, source, init),
          emitAll<"a loop over the window, and a scatter",
                  emitSelectAndScatter>(
              x, source, init, read(readSelectAndScatter, x, source, init))));
}();

} // namespace packs::hlo_to_tf

/// Pools, cumulative ops, and any other reduce_window or select_and_scatter.
inline constexpr auto mapHloWindows = packs::hlo_to_tf::windowRules;

} // namespace dagmatch
