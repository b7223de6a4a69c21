// Reads a set of flags of any dialect. Each has a class of its own for them, so
// their words are all that they share.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"

#include <array>

namespace dagmatch::detail {

/// In the order of the bits of arith's enums.
inline constexpr std::array overflowWords = {"nsw", "nuw"};
inline constexpr std::array fastMathWords = {
    "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"};

/// A bit for each of `words` that `flags`, which may be null, is printed with.
DAGMATCH_COLD inline unsigned wordsIn(mlir::Attribute flags,
                                      llvm::ArrayRef<const char *> words) {
  std::string text;
  if (flags)
    llvm::raw_string_ostream(text) << flags;
  llvm::SmallVector<llvm::StringRef> found;
  llvm::SplitString(text, found, "<>,|\" \t\r\n");
  unsigned bits = 0;
  for (const auto [bit, word] : llvm::enumerate(words))
    bits |= unsigned(llvm::is_contained(found, word) ||
                     llvm::is_contained(found, "fast"))
            << bit;
  return bits;
}

inline std::string spellFlags(unsigned bits,
                              llvm::ArrayRef<const char *> words) {
  llvm::SmallVector<llvm::StringRef> chosen;
  for (const auto [bit, word] : llvm::enumerate(words))
    if (bits >> bit & 1)
      chosen.push_back(word);
  return llvm::join(chosen, ",");
}

/// The LLVM dialect has an integer in their place, with the same bits.
inline unsigned overflowBitsIn(mlir::Attribute flags) {
  auto integer = llvm::dyn_cast_if_present<mlir::IntegerAttr>(flags);
  return integer ? integer.getValue().getLoBits(2).getZExtValue()
                 : wordsIn(flags, overflowWords);
}

} // namespace dagmatch::detail
