#include "compile/base.hpp"

#include <dagmatch/rules/simplify_arith.hpp>

void populate(mlir::RewritePatternSet &set) {
  dagmatch::simplifyArith.in(dagmatch::dialects::Arith).populate(set);
}
