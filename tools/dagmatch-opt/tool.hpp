// What dagmatch-opt knows besides its own passes.
#pragma once

#include <mlir/IR/DialectRegistry.h>

namespace dagmatch::opt {

/// Adds the upstream dialects that the passes and their tests use.
void registerDialects(mlir::DialectRegistry &registry);

/// Registers canonicalize and cse. Not inline or symbol-dce: they would erase a
/// function that only the `<{...}>` of an unregistered op names.
void registerUpstreamPasses();

} // namespace dagmatch::opt
