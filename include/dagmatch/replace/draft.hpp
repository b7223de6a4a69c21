// A replacement in the making. New ops are built in a block of their own and
// enter the IR only when all is known to fit, so a rule either rewrites wholly
// or leaves the IR untouched.
#pragma once

#include "dagmatch/support/ir.hpp"
#include "dagmatch/support/preorder.hpp"

#include "mlir/IR/ImplicitLocOpBuilder.h"
#include "mlir/IR/PatternMatch.h"

namespace dagmatch::detail {

/// What a draft needs from the dialect conversion driver. See conversion.hpp.
class Conversion {
public:
  virtual mlir::ValueRange convert(mlir::ValueRange values) = 0;
  /// Null if it cannot be converted.
  virtual mlir::Type convert(mlir::Type type) = 0;
  virtual void convertSignatures(mlir::Region &region) = 0;

protected:
  ~Conversion() = default;
};

class Draft;

/// Takes the blocks of a matched region. It waits until all is known to fit.
/// See region_builders.hpp.
struct Move {
  // NOLINTNEXTLINE(*-equals-default): clang would compile each subclass
  // eagerly.
  virtual ~Move() {}
  /// Declines unless the blocks can leave.
  virtual void check(Draft &draft) const = 0;
  virtual void run(Draft &draft, mlir::RewriterBase &rewriter) const = 0;

  mlir::Region *source = nullptr;
  /// The block whose ops it inlines, if it does.
  mlir::Block *inlined = nullptr;
  /// The new op that takes the region, and until that is built, its state.
  mlir::Operation *taker = nullptr;
  const mlir::OperationState *takerState = nullptr;
  Move *earlier = nullptr;
};

class Draft {
public:
  DAGMATCH_COLD Draft(mlir::Operation *root,
                      llvm::ArrayRef<mlir::Operation *> matched,
                      Conversion *conversion)
      : root(root), conversion(conversion),
        builder(fusedLocation(root, matched), root->getContext()) {
    builder.setInsertionPointToEnd(&scratch);
  }
  DAGMATCH_COLD ~Draft() {
    while (moves)
      delete std::exchange(moves, moves->earlier);
  }
  Draft(const Draft &) = delete;
  Draft &operator=(const Draft &) = delete;

  bool declined() const { return reason != nullptr; }

  /// The first reason stands.
  void decline(const char *why) { reason = reason ? reason : why; }

  /// The values as the driver wants them used.
  DAGMATCH_COLD mlir::ValueRange current(mlir::ValueRange values) {
    if (!conversion || declined())
      return values;
    // Converted, a result of the root would get past `checkUsable`.
    for (std::size_t i = 0; i < values.size(); ++i)
      if (!values[i] || values[i].getDefiningOp() == root)
        return values;
    const mlir::ValueRange converted = conversion->convert(values);
    if (converted.size() == values.size())
      return converted;
    decline("a captured value cannot be converted");
    return values;
  }

  /// The type that a replacement of a value of `type` must have.
  mlir::Type current(mlir::Type type) {
    const mlir::Type converted = conversion ? conversion->convert(type) : type;
    if (!converted)
      decline("a type cannot be converted");
    return converted ? converted : type;
  }

  /// Declines unless `values` can stand for the root's results.
  DAGMATCH_COLD void checkFit(llvm::ArrayRef<mlir::Value> values) {
    if (values.size() != root->getNumResults())
      decline("the replacement has another number of results than the root");
    for (unsigned i = 0; i < values.size() && !declined(); ++i) {
      const mlir::Type type = root->getResult(i).getType();
      if (!values[i] || values[i].getType() != current(type))
        decline("the replacement has another type than the root");
      else if (values[i].getDefiningOp() == root)
        decline("the root would replace itself");
      else if (diesWithRoot(values[i]))
        decline("the replacement is defined inside the root");
    }
    for (mlir::Operation &top : scratch)
      for (mlir::Operation *op = &top; op; op = nextInPreorder(op, &top))
        for (unsigned i = 0; i < op->getNumOperands(); ++i)
          checkUsable(op->getOperand(i));
    for (const Move *move = moves; move; move = move->earlier)
      move->check(*this);
  }

  /// Declines unless `value` will still be there when the root is gone.
  DAGMATCH_COLD void checkUsable(mlir::Value value) {
    if (!value || value.getDefiningOp() == root)
      decline("a new op would use a result of the root, or no value");
    else if (diesWithRoot(value))
      decline("a new op would use a value from inside the root");
  }

  /// Attributes with a dialect prefix, such as `mhlo.sharding`, describe the
  /// root's results. They go to the new op that gives those, unless it has its
  /// own. No other discardable attribute is carried over.
  DAGMATCH_COLD void inheritAttributes(llvm::ArrayRef<mlir::Value> values) {
    mlir::Operation *last = scratch.empty() ? nullptr : &scratch.back();
    if (!last || last->getNumResults() != values.size())
      return;
    for (unsigned i = 0; i < values.size(); ++i)
      if (values[i] != last->getResult(i))
        return;
    for (const mlir::NamedAttribute named : root->getRawDictionaryAttrs())
      if (named.getName().getValue().contains('.') &&
          !last->getDiscardableAttr(named.getName()))
        last->setDiscardableAttr(named.getName(), named.getValue());
  }

  /// Moves the new ops before the root, telling the driver of each.
  DAGMATCH_COLD void insert(mlir::RewriterBase &rewriter) {
    rewriter.setInsertionPoint(root);
    mlir::OpBuilder::Listener *listener = rewriter.getListener();
    while (!scratch.empty()) {
      mlir::Operation *top = &scratch.front();
      top->remove();
      rewriter.insert(top);
      for (mlir::Operation *op = top;
           listener && (op = nextInPreorder(op, top));)
        listener->notifyOperationInserted(op, {});
    }
    // Backwards, so that two blocks inlined at one place keep their order.
    for (const Move *move = moves; move; move = move->earlier)
      move->run(*this, rewriter);
  }

  DAGMATCH_COLD bool diesWithRoot(mlir::Value value) const {
    mlir::Block *block =
        root->getNumRegions() ? value.getParentBlock() : nullptr;
    for (const Move *move = moves; move; move = move->earlier)
      if (move->inlined == block && value.getDefiningOp())
        return false;
    mlir::Operation *owner = block ? block->getParentOp() : nullptr;
    return owner && root->isAncestor(owner);
  }

  mlir::Operation *const root;
  Conversion *const conversion;
  mlir::Block scratch;
  mlir::ImplicitLocOpBuilder builder;
  /// The latest, which owns those before it.
  Move *moves = nullptr;
  const char *reason = nullptr;

private:
  /// Without a bound, folding a long chain would take quadratic space.
  static constexpr std::size_t maxFusedLocations = 256;

  static std::size_t locationsIn(mlir::Operation *op) {
    auto fused = llvm::dyn_cast<mlir::FusedLoc>(op->getLoc());
    return fused ? fused.getLocations().size() : 1;
  }

  static mlir::Location fusedLocation(mlir::Operation *root,
                                      llvm::ArrayRef<mlir::Operation *> ops) {
    llvm::SmallVector<mlir::Location, 8> locations;
    locations.push_back(root->getLoc());
    std::size_t count = locationsIn(root);
    for (mlir::Operation *op : ops)
      if (op != root && (count += locationsIn(op)) <= maxFusedLocations)
        locations.push_back(op->getLoc());
    return locations.size() == 1
               ? locations[0]
               : mlir::FusedLoc::get(root->getContext(), locations);
  }
};

} // namespace dagmatch::detail
