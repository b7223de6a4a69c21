// A look-up by op name that is one multiplication and one load.
#pragma once

#include "dagmatch/support/arena.hpp"

#include "mlir/IR/BuiltinAttributes.h"

namespace dagmatch::detail {

/// A perfect hash of the names that it was built from. It compares no names, so
/// any other name gets the fallback or, by chance, the value of some entry.
template <class T>
class NameTable {
public:
  /// `entries` is a list with the fields `name`, `value` and `next`. No two
  /// names are the same, and no value is null.
  template <class Entry>
  DAGMATCH_COLD void build(Arena &arena, const Entry *entries,
                           const T *fallback) {
    std::size_t size = 2;
    for (const Entry *entry = entries; entry; entry = entry->next)
      size += 6;
    for (size = std::bit_ceil(size);; size *= 2) {
      slots = arena.make<const T *>(size);
      mask = size - 1;
      for (int tries = 0; tries < 32; ++tries, multiplier *= seed) {
        for (std::size_t i = 0; i < size; ++i)
          slots[i] = nullptr;
        const Entry *entry = entries;
        for (; entry && !slotOf(entry->name); entry = entry->next)
          slotOf(entry->name) = entry->value;
        if (entry)
          continue;
        for (std::size_t i = 0; i < size; ++i)
          slots[i] = slots[i] ? slots[i] : fallback;
        return;
      }
    }
  }

  DAGMATCH_INLINE const T &operator[](mlir::StringAttr name) const {
    return *slotOf(name);
  }

private:
  static constexpr std::uint64_t seed = 0x9e3779b97f4a7c15ULL;

  DAGMATCH_INLINE const T *&slotOf(mlir::StringAttr name) const {
    const auto address =
        reinterpret_cast<std::uintptr_t>(name.getAsOpaquePointer());
    return slots[address * multiplier >> 40 & mask];
  }

  const T **slots = nullptr;
  std::uint64_t multiplier = seed;
  std::uint64_t mask = 0;
};

} // namespace dagmatch::detail
