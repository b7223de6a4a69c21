// The ops that read or write at indices which are known only at run time.
#pragma once

#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/scatter.hpp"

namespace dagmatch {
namespace packs::hlo_to_tf {

inline constexpr auto indexingRules = [] {
  constexpr auto at = var<"at">;
  constexpr auto sizes = var<"sizes">;
  constexpr auto update = var<"update">;
  constexpr auto starts = var<"starts", mlir::ValueRange>;
  return rules(
      mapping<"gather">(
          m_AnyOf(hlo<"gather">(x, at), hlo<"dynamic_gather">(x, at, sizes)),
          emit<"tf.GatherV2 or tf.GatherNd, clamped", emitGather>(
              rootValue, x, at, maybe(sizes),
              read(readGather, x, at, maybe(sizes)))),
      variadicMapping<"scatter", 1>(
          hlo<"scatter">(_, maybeKnown, m_Rest),
          emitAll<"a tf.TensorScatter op, with a margin", emitScatter>(
              read(readScatter, maybe(known)))),
      mapping<"dynamic-slice">(
          hlo<"dynamic_slice">(x, starts),
          emit<"tf.Slice, clamped", emitDynamicSlice>(
              x, starts, read(readDynamicSlice, x, starts))),
      mapping<"dynamic-update-slice">(
          hlo<"dynamic_update_slice">(x, update, starts),
          emit<"tf.TensorScatterUpdate, clamped", emitDynamicUpdate>(
              x, update, starts, read(readDynamicUpdate, x, update, starts))));
}();

} // namespace packs::hlo_to_tf

/// gather, scatter, dynamic_slice and dynamic_update_slice.
inline constexpr auto mapHloIndexing = packs::hlo_to_tf::indexingRules;

} // namespace dagmatch
