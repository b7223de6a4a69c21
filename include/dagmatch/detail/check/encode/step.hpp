// One elementwise op on one element. Poison and fast-math flags work alike for
// all ops, so they are handled here and not in each formula.
#pragma once

#include "dagmatch/detail/check/encode/fast_math.hpp"

namespace dagmatch::check::detail {

struct Step {
  /// Null for a select, which ignores poison in the value that it drops.
  Formula formula;
  ElementType type;
  unsigned fastMath = 0;
  /// Whether it may give what its flags allow it to be rewritten to.
  bool isInPattern = false;

  /// Adds the inputs on which the op has no meaning to `undefined`.
  Lane apply(Lanes operands, Term &undefined) const {
    if (!formula) {
      const Term condition = operands[0].value;
      return {select(condition, operands[1].value, operands[2].value),
              operands[0].poison ||
                  select(condition, operands[1].poison, operands[2].poison)};
    }
    llvm::SmallVector<Lane, 3> read(operands);
    for (Lane &lane : read)
      lane = underFlags(lane);
    const Result result = formula(read);
    undefined = undefined || result.undefined;

    Lane lane{result.value.as(type), result.poison, fastMath};
    if (fastMath) {
      const Term strict = formula(operands).value;
      lane.strict = strict.node;
      if (isInPattern)
        for (Term form : Rewrites(strict, fastMath, operands).list())
          lane.value = select(choose(form.truth(true)), form, lane.value);
    }
    for (const Lane &operand : read)
      lane.poison = lane.poison || operand.poison;
    return underFlags(lane);
  }

private:
  /// These three flags speak of operands and results alike.
  Lane underFlags(Lane lane) const {
    const Term value = lane.value;
    if (!value.type.isFloat())
      return lane;
    if (fastMath & NoNaNs)
      lane.poison = lane.poison || isNaN(value);
    if (fastMath & NoInfinities)
      lane.poison = lane.poison || isInfinite(value);
    if (fastMath & NoSignedZeros)
      lane.value = select(choose(isZero(value)), -value, value);
    return lane;
  }
};

} // namespace dagmatch::check::detail
