// What is looked up once, when a rule is bound, about an op that it builds.
#pragma once

#include "dagmatch/detail/pattern/row.hpp"
#include "dagmatch/detail/replace/class_traits.hpp"
#include "dagmatch/detail/support/arena.hpp"
#include "dagmatch/detail/support/blank_op.hpp"
#include "dagmatch/support/compat.hpp"
#include "dagmatch/support/name.hpp"

#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/Operation.h"

#include <atomic>

namespace dagmatch::detail {

/// Asks the op's own constraint on that attribute, and reports nothing.
DAGMATCH_NOINLINE inline bool takesAttribute(mlir::OperationName op,
                                             mlir::StringAttr name,
                                             mlir::Attribute value,
                                             mlir::Location location) {
  mlir::NamedAttrList alone;
  alone.append(name, value);
  return mlir::succeeded(
      op.verifyInherentAttrs(alone, [&] { return unreportedError(location); }));
}

/// What the traits of an op say about building it.
struct BuildFacts {
  BuildFacts() = default;
  DAGMATCH_COLD explicit BuildFacts(mlir::OperationName op,
                                    bool hasOwnVerifier = true) {
    using namespace mlir::OpTrait;
    isTerminator = op.hasTrait<IsTerminator>();
    isElementwise = op.hasTrait<Elementwise>() || op.hasTrait<ConstantLike>() ||
                    op.hasTrait<SameOperandsAndResultType>();
    isSimple = !isTerminator && op.hasTrait<ZeroRegions>() &&
               op.hasTrait<ZeroSuccessors>() &&
               (isElementwise || !hasOwnVerifier);
  }

  bool isTerminator = false;
  bool isElementwise = false;
  /// Its `Form` decides whether it verifies. The verifier of another op may
  /// look at where its operands come from, or at the ops around it.
  bool isSimple = false;
};

/// An op that a replacement builds, as known at compile time.
struct PrototypeSpec {
  const char *name = "";
  Key key = 0;
  const NodeInfo *info = nullptr;
  /// Set if it is one of the ways to spell a meaning.
  const Row *row = nullptr;
};

/// An op's name, and its properties with their default values. Making either
/// costs about as much as creating the op.
class Prototype {
public:
  DAGMATCH_COLD void bind(const PrototypeSpec &described,
                          mlir::MLIRContext *context, Arena &arena) {
    spec = &described;
    if (spec->info->functions)
      functions = *spec->info->functions;
    known = lookUp(context);
    empty = mlir::DictionaryAttr::get(context);
    isRegistered = known && known->isRegistered();
    registeredOps = context->getRegisteredOperations().size();
    if (isRegistered)
      facts = BuildFacts(*known, functions.hasOwnVerifier);
    // They are never destroyed, since their context may be gone by then.
    if (isRegistered && known->getOpPropertyByteSize()) {
      defaults = arena.allocate(known->getOpPropertyByteSize());
      known->initOpProperties(propertiesAt(*known, defaults),
                              propertiesAt(*known, nullptr));
    }
  }

  /// Stands for `op` as it is now, while that is not erased.
  void copy(mlir::Operation *op) {
    known = op->getName();
    empty = mlir::DictionaryAttr::get(op->getContext());
    isRegistered = true;
    facts = BuildFacts(*known);
    if (op->isRegistered() && op->getPropertiesStorageSize())
      defaults = op->getPropertiesStorage().as<void *>();
  }

  const Row &row() const { return *spec->row; }
  int extraOperands() const { return spec->row ? spec->row->extraOperands : 0; }
  const NodeInfo &info() const { return *spec->info; }

  ClassFunctions functions;

  /// Nothing if the context does not allow such an op.
  std::optional<mlir::OperationName> name(mlir::MLIRContext *context) const {
    // The name of an unregistered op dangles once its dialect is loaded.
    const bool valid =
        known && (isRegistered ||
                  context->getRegisteredOperations().size() == registeredOps);
    return LLVM_LIKELY(valid) ? known : lookUp(context);
  }

  /// `op` is what `name` gave.
  bool isTerminator(mlir::OperationName op) const {
    return isRegistered || !op.isRegistered() ? facts.isTerminator
                                              : BuildFacts(op).isTerminator;
  }
  /// An op that was registered after binding does not count as such.
  bool isSimple() const { return facts.isSimple; }

  /// Whether its form also decides that it gives `result`. An op may infer a
  /// shape from a constant operand.
  bool alwaysGives(mlir::Type result) const {
    return facts.isElementwise || result.isIntOrIndexOrFloat();
  }

  /// Null if the op has none, or was not registered then.
  void *defaultProperties() const { return defaults; }
  mlir::DictionaryAttr emptyDictionary() const { return empty; }

  /// Whether the op takes `value` as its attribute of this index.
  bool accepts(mlir::OperationName op, unsigned index, mlir::Attribute value,
               mlir::Location location) const {
    std::atomic<const void *> *last =
        index < std::size(accepted) ? &accepted[index] : nullptr;
    if (last && last->load(std::memory_order_relaxed) == value.getImpl())
      return true;
    if (!takesAttribute(op, op.getAttributeNames()[index], value, location))
      return false;
    if (last)
      last->store(value.getImpl(), std::memory_order_relaxed);
    return true;
  }

private:
  DAGMATCH_COLD std::optional<mlir::OperationName>
  lookUp(mlir::MLIRContext *context) const {
    const llvm::StringRef text = spec->name;
    if (auto registered = mlir::RegisteredOperationName::lookup(text, context))
      return registered;
    const mlir::Dialect *dialect =
        context->getLoadedDialect(text.split('.').first);
    if ((spec->info->flags & ByClass) ||
        !(dialect ? dialect->allowsUnknownOperations()
                  : context->allowsUnregisteredDialects()))
      return std::nullopt;
    return mlir::OperationName(text, context);
  }

  const PrototypeSpec *spec = nullptr;
  std::optional<mlir::OperationName> known;
  bool isRegistered = false;
  BuildFacts facts;
  void *defaults = nullptr;
  mlir::DictionaryAttr empty;
  /// The last value that each of its first attributes took.
  mutable std::atomic<const void *> accepted[4] = {};
  /// How many ops the context knew then.
  std::size_t registeredOps = 0;
};

} // namespace dagmatch::detail
