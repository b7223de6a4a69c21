// The math dialect.
#pragma once

#include "dagmatch/check/semantics/common.hpp"

namespace dagmatch::check::detail {

inline Term copySign(Term magnitude, Term sign) {
  return select(isNegative(sign.asSigned()), -abs(magnitude), abs(magnitude));
}

inline void defineMath(Semantics &table) {
  defineApproximations(table, {"math.exp", "math.expm1", "math.log",
                               "math.log1p", "math.sqrt", "math.rsqrt",
                               "math.sin", "math.cos", "math.tan", "math.tanh",
                               "math.powf", "math.atan2", nullptr, "math.erf"});
  table.formulate("math.floor", on(Floats, floorOf))
      .formulate("math.ceil", on(Floats, ceilOf))
      .formulate("math.trunc", on(Floats, truncOf))
      .formulate("math.roundeven", on(Floats, roundEven))
      .formulate("math.round", on(Floats, roundAway))
      .formulate("math.absi",
                 on(Integers, [](Term a) { return abs(a.asSigned()); }))
      .formulate("math.copysign", on(Floats, copySign))
      .formulate("math.fma", on(Floats, fusedMultiplyAdd));
}

} // namespace dagmatch::check::detail
