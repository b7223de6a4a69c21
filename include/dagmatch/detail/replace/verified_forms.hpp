// Remembers which new ops have verified, so that few need the verifier.
#pragma once

#include <atomic>
#include <cstdint>

namespace dagmatch::detail {

/// A hash of all that the verifier of a simple op looks at: its name, its
/// parent's, its types and its attributes. Each is uniqued in its context.
struct Form {
  void add(std::uint64_t part) {
    hash = (hash ^ part) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  void add(const void *uniqued) {
    add(reinterpret_cast<std::uintptr_t>(uniqued));
  }

  std::uint64_t hash = 1;
};

/// Threads share it. A form that loses its slot to another is verified again.
class VerifiedForms {
public:
  bool contains(Form form) const {
    return slots[form.hash % size].load(std::memory_order_relaxed) == form.hash;
  }
  void insert(Form form) {
    slots[form.hash % size].store(form.hash, std::memory_order_relaxed);
  }

private:
  static constexpr unsigned size = 512;
  std::atomic<std::uint64_t> slots[size] = {};
};

} // namespace dagmatch::detail
