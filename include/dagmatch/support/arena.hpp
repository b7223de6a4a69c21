// Memory for what binding builds, all of which is freed at once.
#pragma once

#include "dagmatch/support/inlining.hpp"

#include "llvm/Support/Allocator.h"

namespace dagmatch::detail {

class Arena {
public:
  /// `count` value-initialized objects.
  template <class T>
    requires std::is_trivially_destructible_v<T>
  T *make(std::size_t count = 1) {
    return new (allocate(count * sizeof(T))) T[count]();
  }

private:
  DAGMATCH_COLD void *allocate(std::size_t size) {
    return allocator.Allocate(size, alignof(std::max_align_t));
  }

  llvm::BumpPtrAllocator allocator;
};

} // namespace dagmatch::detail
