// A look-up by op name that is one multiplication and one load.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"

#include "mlir/IR/BuiltinAttributes.h"

#include <bit>

namespace dagmatch::detail {

/// A map from names to `T`. Add the names, then `freeze` it into a perfect
/// hash.
template <class T>
class NameTable {
public:
  struct Entry {
    /// Null in the fallback.
    mlir::StringAttr name;
    T value;
  };

  /// The value for `name`. A new name starts with that of the fallback.
  DAGMATCH_COLD T &add(mlir::StringAttr name) {
    for (Entry &entry : all)
      if (entry.name == name)
        return entry.value;
    all.push_back({name, fallback()});
    return all.back().value;
  }

  /// The fallback, then each name in the order added.
  llvm::MutableArrayRef<Entry> entries() { return all; }
  llvm::ArrayRef<Entry> entries() const { return all; }
  const T &fallback() const { return all.front().value; }

  DAGMATCH_COLD void freeze() {
    for (std::size_t size = std::bit_ceil(6 * all.size());; size *= 2)
      for (int tries = 0; tries < 32; ++tries, multiplier *= seed)
        if (fillsWithoutCollision(size))
          return;
  }

  /// The entry for `name`, if it has one. It compares no names, so any other
  /// name gets the fallback or, by chance, some other entry.
  DAGMATCH_INLINE const Entry &guess(mlir::StringAttr name) const {
    return slots[indexOf(name)];
  }

  DAGMATCH_INLINE const T &operator[](mlir::StringAttr name) const {
    const Entry &entry = guess(name);
    return entry.name == name ? entry.value : fallback();
  }

private:
  static constexpr std::uint64_t seed = 0x9e3779b97f4a7c15ULL;

  DAGMATCH_INLINE std::size_t indexOf(mlir::StringAttr name) const {
    const auto address =
        reinterpret_cast<std::uintptr_t>(name.getAsOpaquePointer());
    return address * multiplier >> 40 & mask;
  }

  DAGMATCH_COLD bool fillsWithoutCollision(std::size_t size) {
    slots.clear();
    while (slots.size() < size)
      slots.push_back(all.front());
    mask = size - 1;
    for (const Entry &entry : entries().drop_front())
      if (std::exchange(slots[indexOf(entry.name)], entry).name)
        return false;
    return true;
  }

  llvm::SmallVector<Entry, 0> slots;
  std::uint64_t multiplier = seed;
  std::uint64_t mask = 0;
  llvm::SmallVector<Entry, 0> all = {Entry()};
};

} // namespace dagmatch::detail
