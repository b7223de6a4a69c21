// What a rewrite needs from the driver that asks for it.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace dagmatch::detail {

struct BoundReplacement;

/// The dialect conversion driver's view of values and types.
class Conversion {
public:
  /// Empty if some value has no converted form, or several.
  virtual mlir::ValueRange convert(mlir::ValueRange values) = 0;
  /// Null if it has no converted type, or several.
  virtual mlir::Type convertedTypeOf(mlir::Value value) = 0;
  virtual mlir::Type convertType(mlir::Type type) = 0;
  /// Converts the types that it holds. That of its numbers is one only if it
  /// `isValue` of a constant op. Null if it has no converted form.
  virtual mlir::Attribute convertAttribute(mlir::Attribute attribute,
                                           bool isValue) = 0;
  virtual void convertSignatures(mlir::Region &region) = 0;

protected:
  ~Conversion() = default;
};

/// A driver's say in each rewrite, beyond what its rewriter's listener hears.
class Supervisor {
public:
  /// The last word before the IR changes. `forwarded` is the replacement, if
  /// that is one value which is already there.
  virtual bool allows(const BoundReplacement &, mlir::Operation * /*root*/,
                      mlir::Value /*forwarded*/) {
    return true;
  }

  /// Told of each op that a replacement puts at the root, or updates in place.
  virtual void noteBuilt(mlir::Operation *) {}

  Conversion *conversion = nullptr;
  /// The driver erases unused producers itself, or forbids a pattern to.
  bool keepsProducers = false;
  /// It needs no say in a rule that only forwards a captured value.
  bool ignoresForwarding = false;
  /// It copes with the erasure of any op, also the one after the root.
  bool hearsOfErasures = false;
  /// It need not be told of new and modified ops.
  bool hearsOnlyOfErasures = false;

protected:
  ~Supervisor() = default;
};

/// Who asks for a rewrite. It fits in two registers.
struct Driver {
  /// Null for a rehearsal, which stops before it changes the IR.
  mlir::PatternRewriter *rewriter = nullptr;
  Supervisor *supervisor = nullptr;

  bool hearsOfNewOps() const {
    return supervisor ? !supervisor->hearsOnlyOfErasures
                      : rewriter->getListener() != nullptr;
  }
};

} // namespace dagmatch::detail
