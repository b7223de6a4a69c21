// Tells quickly that an op has no effect and may go once it is unused. MLIR
// takes some 800 instructions for that, nearly all to search the traits and
// interfaces of the op's name, so this remembers what they say.
#pragma once

#include "dagmatch/pattern/binding.hpp"

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include <atomic>
#include <bit>
#include <memory>

namespace dagmatch::detail {

using Effects = llvm::SmallVector<mlir::MemoryEffects::EffectInstance, 2>;

/// Threads share it. An entry is claimed once, and never changes its name.
class PureOps {
public:
  /// Each op that a binding gives a meaning is pure.
  DAGMATCH_COLD PureOps(mlir::MLIRContext *context, Rows rows)
      : rows(rows), mask(std::bit_ceil(2U * (rows.size + maxLearnt)) - 1),
        entries(new Entry[mask + 1]) {
    for (const Row &row : rows)
      if (!row.conditional)
        claim(mlir::StringAttr::get(context, row.op)).isBound = true;
  }

  /// Whether the binding has each op of that name.
  bool isBound(mlir::Operation *op) const {
    return find(op->getName().getIdentifier()).isBound;
  }

  /// A row with conditions speaks only for the ops that meet them.
  DAGMATCH_COLD bool isBoundOnCondition(mlir::Operation *op) const {
    for (const Row &row : rows)
      if (row.conditional && op->getName().getStringRef() == row.op &&
          row.holds(op))
        return true;
    return false;
  }

  /// False is no answer. The op itself is asked each time, since its effects
  /// may hang on its attributes, as those of a volatile access do.
  DAGMATCH_INLINE bool isKnownPure(mlir::Operation *op) const {
    const Entry &entry = find(op->getName().getIdentifier());
    if (entry.isBound)
      return true;
    const Model *model = entry.model.load(std::memory_order_relaxed);
    if (LLVM_UNLIKELY(!model) || op->getNumRegions())
      return false;
    Effects effects;
    model->getEffects(model, op, effects);
    return effects.empty();
  }

  /// Lets `isKnownPure` answer for other ops with the name of `op`.
  DAGMATCH_COLD void learn(mlir::Operation *op) const {
    const mlir::OperationName name = op->getName();
    if (!name.isRegistered() || find(name.getIdentifier()).name.load() ||
        learnt.load() >= maxLearnt || learnt++ >= maxLearnt)
      return;
    Entry &entry = claim(name.getIdentifier());
    if (!name.hasTrait<mlir::OpTrait::IsTerminator>() &&
        !name.hasInterface<mlir::SymbolOpInterface>())
      entry.model = name.getInterface<mlir::MemoryEffectOpInterface>();
  }

private:
  using Model = mlir::MemoryEffectOpInterface::Concept;
  static constexpr unsigned maxLearnt = 256;

  struct Entry {
    std::atomic<const void *> name = nullptr;
    std::atomic<const Model *> model = nullptr;
    bool isBound = false;
  };

  DAGMATCH_INLINE std::size_t homeOf(const void *name) const {
    return reinterpret_cast<std::uintptr_t>(name) * 0x61c88647U >> 20 & mask;
  }

  /// One that says nothing if `name` has none.
  DAGMATCH_INLINE const Entry &find(mlir::StringAttr name) const {
    static const Entry none;
    for (std::size_t i = homeOf(name.getAsOpaquePointer());;
         i = (i + 1) & mask) {
      const void *there = entries[i].name.load(std::memory_order_relaxed);
      if (LLVM_LIKELY(there == name.getAsOpaquePointer()))
        return entries[i];
      if (!there)
        return none;
    }
  }

  Entry &claim(mlir::StringAttr name) const {
    for (std::size_t i = homeOf(name.getAsOpaquePointer());; i = (i + 1) & mask)
      if (const void *there = nullptr; entries[i].name.compare_exchange_strong(
                                           there, name.getAsOpaquePointer()) ||
                                       there == name.getAsOpaquePointer())
        return entries[i];
  }

  Rows rows;
  std::size_t mask;
  std::unique_ptr<Entry[]> entries;
  mutable std::atomic<unsigned> learnt = 0;
};

} // namespace dagmatch::detail
