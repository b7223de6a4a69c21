// Memory for what binding builds, all of which is freed at once.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Allocator.h"

namespace dagmatch::detail {

class Arena {
public:
  Arena() = default;
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena() {
    for (const Cleanup &cleanup : cleanups)
      cleanup.destroy(cleanup.object);
  }

  template <class T, class... Arguments>
  T &make(const Arguments &...arguments) {
    T *object = new (allocate(sizeof(T))) T(arguments...);
    if constexpr (!std::is_trivially_destructible_v<T>)
      cleanups.push_back(
          {object, [](void *made) { static_cast<T *>(made)->~T(); }});
    return *object;
  }

  /// `count` value-initialized objects.
  template <class T>
    requires std::is_trivially_destructible_v<T>
  T *makeArray(std::size_t count) {
    return new (allocate(count * sizeof(T))) T[count]();
  }

  DAGMATCH_COLD void *allocate(std::size_t size) {
    return allocator.Allocate(size, alignof(std::max_align_t));
  }

private:
  struct Cleanup {
    void *object;
    void (*destroy)(void *);
  };

  llvm::BumpPtrAllocator allocator;
  llvm::SmallVector<Cleanup, 0> cleanups;
};

} // namespace dagmatch::detail
