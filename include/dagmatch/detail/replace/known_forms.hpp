// Remembers how new ops have turned out, so that few need type inference, the
// verifier or a look at their effects.
#pragma once

#include "mlir/IR/Types.h"

#include <atomic>

namespace dagmatch::detail {

/// A hash of all that MLIR looks at in a simple op: its name, its parent's, its
/// types and its attributes. Each is uniqued in its context.
struct Form {
  void add(std::uint64_t part) { hash = (hash + part) * 0x9e3779b97f4a7c15; }
  void add(const void *uniqued) {
    add(reinterpret_cast<std::uintptr_t>(uniqued));
  }

  std::uint64_t hash = 1;
};

/// An op of this form has verified, has no effect, and has one result.
struct KnownForm {
  Form form;
  mlir::Type result;
};

/// Threads share it. A form has two slots, and is learnt again if it loses its
/// own to another.
class KnownForms {
public:
  /// Null if the form is not known.
  mlir::Type resultOf(Form form) const {
    const mlir::Type type = resultIn(homeOf(form), form);
    return LLVM_LIKELY(type) ? type : resultIn(homeOf(form) ^ 1, form);
  }

  void insert(KnownForm known) {
    const std::size_t home = homeOf(known.form);
    Slot &slot = slots[slots[home].type.load() ? home ^ 1 : home];
    const void *type = known.result.getAsOpaquePointer();
    slot.type.store(type, std::memory_order_relaxed);
    slot.seal.store(sealOf(known.form, type), std::memory_order_relaxed);
  }

private:
  static std::size_t homeOf(Form form) { return form.hash >> (64 - bits); }

  mlir::Type resultIn(std::size_t place, Form form) const {
    const void *type = slots[place].type.load(std::memory_order_relaxed);
    const bool fits =
        slots[place].seal.load(std::memory_order_relaxed) == sealOf(form, type);
    return mlir::Type::getFromOpaquePointer(fits ? type : nullptr);
  }

  /// It depends on both, so a slot that two threads have written fits no form.
  static std::uint64_t sealOf(Form form, const void *type) {
    return form.hash ^ reinterpret_cast<std::uintptr_t>(type);
  }

  struct Slot {
    std::atomic<std::uint64_t> seal = 0;
    std::atomic<const void *> type = nullptr;
  };
  static constexpr unsigned bits = 9;
  Slot slots[1 << bits];
};

} // namespace dagmatch::detail
