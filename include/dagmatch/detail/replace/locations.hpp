// The location that a new op gets.
#pragma once

#include "dagmatch/detail/support/ir.hpp"

#include "mlir/IR/Operation.h"

namespace dagmatch::detail {

/// Without a bound, folding a long chain would take quadratic space.
inline constexpr std::size_t maxFusedLocations = 256;

/// Leaves out what is unknown, and takes fused locations apart.
DAGMATCH_NOINLINE inline mlir::Location
flattened(mlir::MLIRContext *context,
          llvm::ArrayRef<mlir::Location> locations) {
  llvm::SmallVector<mlir::Location, 8> kept;
  std::size_t count = 0;
  for (const mlir::Location location : locations) {
    auto fused = llvm::dyn_cast<mlir::FusedLoc>(location);
    count += fused ? fused.getLocations().size() : 1;
    if (count <= maxFusedLocations || kept.empty())
      kept.push_back(location);
  }
  return kept.size() == 1 ? kept.front() : mlir::FusedLoc::get(context, kept);
}

/// The location of `root`, fused with those of `matched`.
DAGMATCH_NOINLINE inline mlir::Location
fusedLocation(mlir::MLIRContext *context, mlir::Operation *root,
              llvm::ArrayRef<mlir::Operation *> matched) {
  llvm::SmallVector<mlir::Location, 8> locations;
  locations.push_back(root->getLoc());
  for (mlir::Operation *op : matched)
    if (!isListed(locations, op->getLoc()))
      locations.push_back(op->getLoc());
  if (locations.size() == 1)
    return locations.front();
  for (const mlir::Location location : locations)
    if (llvm::isa<mlir::FusedLoc, mlir::UnknownLoc>(location))
      return flattened(context, locations);
  // This form takes the list as it is.
  return mlir::FusedLoc::get(context, locations, mlir::Attribute());
}

} // namespace dagmatch::detail
