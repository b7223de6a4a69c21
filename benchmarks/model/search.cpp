// What a compiler does: walks a whole model and asks each op for the round,
// floor-mod and floor-div idioms. The model has none, and is repeated until it
// is larger than the cache.
#include "idioms/hand_by_name.hpp"

#include <dagmatch/dagmatch.hpp>
#include <dagmatch/dialects/stablehlo.hpp>
#include <dagmatch/idioms/floor_div.hpp>
#include <dagmatch/idioms/floor_mod.hpp>
#include <dagmatch/idioms/round.hpp>
#include <mlir/IR/IRMapping.h>

using namespace mlir;
using namespace bench;

std::vector<Workload> bench::makeWorkloads(ModuleOp input) {
  // At some 250 bytes each.
  constexpr std::size_t leastOps = 400'000;
  const OwningOpRef<ModuleOp> model = input.clone();
  Workload search{"search"};
  const auto list = [&](Operation *op) { search.ops.push_back(op); };
  input.walk(list);
  while (search.ops.size() < leastOps) {
    IRMapping clones;
    Operation *copy = model.get()->clone(clones);
    dagmatch::restoreProperties(clones);
    input.push_back(copy);
    copy->walk(list);
  }
  search.expected.resize(search.ops.size());
  return {search};
}

namespace {

template <class Find>
struct InWalk : Find {
  void applyToEach(ArrayRef<Operation *> ops) const {
    Operation *top = ops.front();
    while (top->getParentOp())
      top = top->getParentOp();
    top->walk([&](Operation *op) {
      if ((*this)(op).x)
        op->emitRemark("found");
    });
  }
};

template <class Find>
InWalk<Find> inWalk(Find find) {
  return {find};
}

auto bare(MLIRContext *) {
  return inWalk([](Operation *) { return Found(); });
}

auto byHand(MLIRContext *context) {
  return inWalk([names = ByName<true>(context)](Operation *op) {
    Found found = names.matchRound(op);
    found = found.x ? found : names.matchFloorMod(op);
    return found.x ? found : names.matchFloorDiv(op);
  });
}

auto ours(MLIRContext *context) {
  using namespace dagmatch::idioms;
  const auto bound = [=](auto pattern) {
    return pattern.in(dagmatch::dialects::StableHlo).bind(context);
  };
  return inWalk([round = bound(roundToEven), mod = bound(floorMod),
                 div = bound(integerFloorDiv)](Operation *op) -> Found {
    if (const auto match = round.match(op))
      return {match[x]};
    if (const auto match = mod.match(op))
      return {match[x]};
    if (const auto match = div.match(op))
      return {match[x]};
    return {};
  });
}

const Enter entries[] = {{"model", "bare_walk", bare},
                         {"model", "hand", byHand},
                         {"model", "dagmatch", ours}};

} // namespace
