// sort and top_k, argmax and argmin, and the reductions that need a loop.
#pragma once

#include "dagmatch/graphs/shapes.hpp"
#include "dagmatch/rules/hlo_to_tf/authoring.hpp"
#include "dagmatch/rules/hlo_to_tf/general_reduce.hpp"
#include "dagmatch/rules/hlo_to_tf/sort.hpp"

namespace dagmatch {
namespace packs::hlo_to_tf {

/// As JAX writes it: a NaN wins, and so does the lower position in a tie.
template <Name RuleName, Extreme which, auto beats>
constexpr auto argExtreme() {
  constexpr auto a = var<"a">;
  constexpr auto b = var<"b">;
  constexpr auto i = var<"i">;
  constexpr auto j = var<"j">;
  constexpr auto wins = var<"wins">;
  constexpr auto iota = var<"iota", mlir::Operation *>;
  constexpr auto along = var<"along", mlir::DenseI64ArrayAttr>;
  // A simplifier narrows an iota to one dimension, and one of size 1 to zeros.
  constexpr auto counts = m_AnyOf(m_Iota(), hlo<"dynamic_iota">(_)).as(iota);
  constexpr auto positions =
      m_AnyOf(counts, m_Along(counts, along), m_Splat<0>);
  // It also knows that no integer is a NaN.
  constexpr auto better =
      m_AnyOf(m_Or(beats(a, b), m_Ne(a, a)),
              beats(a.ofType(m_ElementType(m_Isa<mlir::IntegerType>)), b));
  constexpr auto body = m_Region<0>(
      m_Args(a, i, b, j),
      m_Yields(m_Select(better.as(wins), a, b),
               m_Select(m_Or(wins, m_And(m_Eq(a, b), m_Lt(i, j))), i, j)));
  return variadicMapping<RuleName, 1>(
      m_AllOf(hlo<"reduce">(x, positions, known, m_Splat<0>), body),
      b_Values(b_Unused, b_Call<"tf.ArgMax or tf.ArgMin">(
                             emitArgExtreme<which>, rootOp, x,
                             read(readArgExtreme<which>, x, maybe(iota),
                                  maybe(along), known))));
}

inline constexpr auto orderingRules =
    rules(argExtreme<"argmax", Extreme::Maximum, m_Gt>(),
          argExtreme<"argmin", Extreme::Minimum, m_Lt>(),
          variadicMapping<"reduce-in-loop", 1>(
              anyHlo<"reduce">(),
              emitAll<"its body in a tf.WhileRegion", emitLoopedReduce>(
                  read(readLoopedAxes))),
          variadicMapping<"map", 1>(anyHlo<"map">(),
                                    emitAll<"its body on tensors", emitMap>())
              .where<"elementwise">(isElementwiseMap, rootOp),
          variadicMapping<"sort", 1>(
              anyHlo<"sort">(),
              emitAll<"tf.TopKV2 for each key", emitSort>(read(readSort))),
          variadicMapping<"top-k", 0>(
              m_AnyOf(m_Op<"chlo.top_k">(x), m_Op<"mhlo.topk">(x)),
              emitAll<"tf.TopKV2", emitTopK>(x, read(readTopK, x))));

} // namespace packs::hlo_to_tf

/// sort, top_k, argmax, argmin, map, and each reduce that `mapHloToTf` leaves.
inline constexpr auto mapHloOrdering = packs::hlo_to_tf::orderingRules;

} // namespace dagmatch
