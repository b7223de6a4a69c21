// A replacement in one context, and one attempt to apply it.
#pragma once

#include "dagmatch/detail/replace/driver.hpp"
#include "dagmatch/detail/replace/hit_count.hpp"
#include "dagmatch/detail/replace/known_forms.hpp"
#include "dagmatch/detail/replace/prototype.hpp"
#include "dagmatch/detail/replace/pure_ops.hpp"

#include <atomic>

namespace dagmatch::detail {

DAGMATCH_INLINE bool isResultOf(mlir::Operation *op, mlir::Value value) {
  return op->getNumResults() == 1 ? value == op->getResult(0)
                                  : value.getDefiningOp() == op;
}

class Draft;

/// A test of a whole draft, which declines it if it fails.
using DraftCheck = void (*)(Draft &);

/// The part of a bound rule that its replacement uses.
struct BoundReplacement {
  const char *name = "";
  mlir::MLIRContext *context = nullptr;
  /// In the order of the replacement's plan.
  const Prototype *prototypes = nullptr;
  const PureOps *pureOps = nullptr;
  /// Null unless new ops are to be verified.
  DraftCheck verify = nullptr;
  KnownForms *knownForms = nullptr;
  bool inheritsAttributes = true;
  mutable std::atomic<bool> hasWarned = false;
  /// The name of an op whose regions are known to be no graphs.
  mutable std::atomic<const void *> orderedParent = nullptr;
  mutable HitCount hits;
};

/// One attempt to rewrite a root that has matched.
struct Attempt : Driver {
  const BoundReplacement &rule;
  mlir::Operation *root;
  /// The ops that the pattern matched, and those for which it says `m_Pure`.
  llvm::ArrayRef<mlir::Operation *> matched = {};
  llvm::ArrayRef<mlir::Operation *> declaredPure = {};
  /// Why the replacement declined.
  const char *reason = nullptr;

  Conversion *conversion() const {
    return supervisor ? supervisor->conversion : nullptr;
  }
};

} // namespace dagmatch::detail
