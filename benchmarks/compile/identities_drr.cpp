#include "rewrite/identities_drr.hpp"
#include "compile/base.hpp"

void populate(mlir::RewritePatternSet &set) {
  bench::identities::populateWithGenerated(set);
}
