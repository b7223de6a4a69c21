// All the semantics that ship with the library.
#pragma once

#include "dagmatch/detail/check/encode/fast_math.hpp"
#include "dagmatch/detail/check/semantics/arith.hpp"
#include "dagmatch/detail/check/semantics/functions.hpp"
#include "dagmatch/detail/check/semantics/hlo.hpp"
#include "dagmatch/detail/check/semantics/like_arith.hpp"
#include "dagmatch/detail/check/semantics/math.hpp"
#include "dagmatch/detail/check/semantics/tf.hpp"

namespace dagmatch::check::detail {

/// The ops of arith, math, LLVM, index, SPIR-V, TOSA, StableHLO, MHLO, CHLO and
/// TF.
inline Semantics standardSemantics() {
  Semantics table;
  defineArith(table);
  defineMath(table);
  for (const std::string &name : table.names()) {
    table.traitsFor(name).broadcasts = Broadcasts::None;
    if (name.starts_with("math.") ? !llvm::is_contained(integerMathOps, name)
                                  : name.ends_with('f'))
      varyFastMath(table.traitsFor(name));
  }
  table.traitsFor("arith.select").broadcasts = Broadcasts::PlainScalars;
  table.traitsFor("arith.select").scalarOperands = 1;
  defineLlvm(table);
  defineIndex(table);
  defineSpirvAndTosa(table);
  defineHlo(table);
  defineTensorFlow(table);
  defineFunctions(table);
  return table;
}

} // namespace dagmatch::check::detail
