// How long the rule checker looks.
#pragma once

#include <cstdint>

namespace dagmatch::check {

/// For each rule and type.
struct Effort {
  /// The most programs to evaluate. A proof that has left nothing open goes on
  /// to 64 times as many.
  unsigned attempts = 1024;
  /// Past this many inputs, each further program gets only a few.
  std::uint64_t inputs = 1 << 20;
  /// Inputs for a program that has too many to try them all.
  std::uint64_t samples = 4096;
  std::uint64_t seed = 1;
};

} // namespace dagmatch::check
