// Enters the library's own idioms. They accept every operand order and several
// spellings, where each peer accepts only the one in the input.
#include "harness/harness.hpp"

#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/idioms/floor_div.hpp>
#include <dagmatch/idioms/floor_mod.hpp>
#include <dagmatch/idioms/round.hpp>

using namespace bench;
using namespace dagmatch::dialects;
using namespace dagmatch::idioms;

namespace {

template <class... Captures>
Found find(const auto &matcher, mlir::Operation *op) {
  if (auto match = matcher.match(op))
    return {match[Captures()]...};
  return {};
}

/// Enters `pattern.in(binding)`, both bound to the context and one-shot.
template <class... Captures>
bool enter(const char *family, auto matcher, Captures...) {
  [[maybe_unused]] const Enter bound(
      family, "dagmatch", [=](mlir::MLIRContext *context) {
        return [bound = matcher.bind(context)](mlir::Operation *op) {
          return find<Captures...>(bound, op);
        };
      });
  [[maybe_unused]] const Enter oneShot(
      family, "dagmatch_one_shot", [=](mlir::MLIRContext *) {
        return
            [=](mlir::Operation *op) { return find<Captures...>(matcher, op); };
      });
  return true;
}

constexpr auto addThenSub = dagmatch::m_Sub(dagmatch::m_Add(x, y), x);

const bool entries[] = {
    enter("round", roundToEven.in(Arith), x),
    enter("round_by_name", roundToEven.in(StableHlo), x),
    enter("floor_mod", floorMod.in(Arith), x, y),
    enter("floor_mod_by_name", floorMod.in(StableHlo), x, y),
    enter("floor_div", integerFloorDiv.in(Arith), x, y),
    enter("floor_div_by_name", integerFloorDiv.in(StableHlo), x, y),
    enter("round_jax", roundToEven.in(StableHlo), x),
    enter("floor_mod_jax", floorMod.in(StableHlo), x, y),
    enter("add_sub", addThenSub.in(Arith), x, y),
};

} // namespace
