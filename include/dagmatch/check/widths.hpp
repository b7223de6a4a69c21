// Checks and proofs at each integer width.
#pragma once

#include <llvm/ADT/StringRef.h>

namespace dagmatch::check {

/// In place of a list of types, or as one entry of it: i1, i2, and so on to
/// i64.
inline constexpr llvm::StringRef everyWidth = "i1..i64";

} // namespace dagmatch::check
