// Enters the hand-written matchers for StableHLO.
#include "idioms/hand_by_name.hpp"

using namespace bench;

namespace {

template <bool Broadcasts,
          Found (ByName<Broadcasts>::*Method)(mlir::Operation *) const>
constexpr auto withNames = [](mlir::MLIRContext *context) {
  return [names = ByName<Broadcasts>(context)](mlir::Operation *op) {
    return (names.*Method)(op);
  };
};

const Enter entries[] = {
    {"round_by_name", "hand", withNames<false, &ByName<false>::matchRound>},
    {"floor_mod_by_name", "hand",
     withNames<false, &ByName<false>::matchFloorMod>},
    {"floor_div_by_name", "hand",
     withNames<false, &ByName<false>::matchFloorDiv>},
    {"round_jax", "hand", withNames<true, &ByName<true>::matchRound>},
    {"floor_mod_jax", "hand", withNames<true, &ByName<true>::matchFloorMod>},
};

} // namespace
