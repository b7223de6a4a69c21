// In hexadecimal, MLIR up to 22 has a bit for each element of an i1 constant.
// Later versions, and so JAX from 0.10 on, have a byte. We read both, and write
// lists, which every version reads.
#pragma once

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/MathExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <mlir/IR/Builders.h>

namespace dagmatch::opt {

/// Skips blanks and then `token`, if that comes next.
inline bool skip(llvm::StringRef &text, llvm::StringRef token) {
  text = text.ltrim();
  return text.consume_front(token);
}

using Shape = llvm::SmallVector<std::uint64_t>;

/// That of the type which `text` starts with, if it is a tensor or a vector of
/// i1.
inline std::optional<Shape> shapeOfBooleans(llvm::StringRef text) {
  if (!(skip(text, "tensor") || skip(text, "vector")) || !skip(text, "<"))
    return std::nullopt;
  Shape shape;
  while (!skip(text, "i1"))
    if (text.consumeInteger(10, shape.emplace_back()) || !skip(text, "x"))
      return std::nullopt;
  return skip(text, ">") || skip(text, ",") ? std::optional(shape)
                                            : std::nullopt;
}

inline std::uint64_t countOf(llvm::ArrayRef<std::uint64_t> shape) {
  std::uint64_t count = 1;
  for (const std::uint64_t size : shape)
    count = llvm::SaturatingMultiply(count, size);
  return count;
}

/// Calls `visit` with the digits of each `dense<"0x...">` of i1 in `text`.
inline void forEachHexOfBooleans(
    llvm::StringRef text,
    llvm::function_ref<void(llvm::StringRef digits, const Shape &)> visit) {
  auto takeName = [](llvm::StringRef &rest) {
    llvm::StringRef name = rest.take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_' || c == '$'; });
    rest = rest.drop_front(name.size());
    return name;
  };
  llvm::StringMap<std::optional<Shape>> aliases;
  for (llvm::StringRef rest = text; !rest.empty();) {
    rest = rest.substr(rest.find_first_of("!\""));
    if (rest.consume_front("!")) {
      if (llvm::StringRef name = takeName(rest); skip(rest, "="))
        aliases[name] = shapeOfBooleans(rest);
      continue;
    }
    const llvm::StringRef before = text.drop_back(rest.size()).rtrim();
    if (!rest.consume_front("\"") || !rest.consume_front("0x") ||
        !before.ends_with("<") ||
        !before.drop_back().rtrim().ends_with("dense"))
      continue;
    const llvm::StringRef digits = rest.substr(0, rest.find('"'));
    rest = rest.substr(digits.size() + 1);
    if (!skip(rest, ">") || !skip(rest, ":"))
      continue;
    const std::optional<Shape> shape = skip(rest, "!")
                                           ? aliases.lookup(takeName(rest))
                                           : shapeOfBooleans(rest);
    if (shape && countOf(*shape) != 0 && digits.size() % 2 == 0)
      visit(digits, *shape);
  }
}

/// The digits with a bit for each byte of `digits`, if those are all 0 or 1.
inline std::optional<std::string> packBits(llvm::StringRef digits) {
  std::string bytes;
  if (!llvm::tryGetFromHex(digits, bytes))
    return std::nullopt;
  std::vector<std::uint8_t> bits(llvm::divideCeil(bytes.size(), 8));
  for (auto [i, byte] : llvm::enumerate(llvm::arrayRefFromStringRef(bytes))) {
    if (byte > 1)
      return std::nullopt;
    bits[i / 8] |= byte << i % 8;
  }
  return llvm::toHex(bits);
}

/// Whether the MLIR that we run on has a bit for each i1.
inline bool mlirPacksBooleans() {
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  return mlir::Builder(&context)
             .getBoolVectorAttr({true, false})
             .getRawData()
             .size() == 1;
}

/// Packs each `dense<"0x0100...">` that has a byte for each i1. Blanks take up
/// the difference, so that diagnostics keep their columns.
inline std::unique_ptr<llvm::MemoryBuffer>
packBooleanConstants(std::unique_ptr<llvm::MemoryBuffer> input) {
  const llvm::StringRef text = input->getBuffer();
  std::string packed;
  forEachHexOfBooleans(text, [&](llvm::StringRef digits, const Shape &shape) {
    auto bits =
        digits.size() / 2 == countOf(shape) ? packBits(digits) : std::nullopt;
    if (!bits)
      return;
    bits->push_back('"');
    bits->resize(digits.size() + 1, ' ');
    if (packed.empty())
      packed = text;
    packed.replace(digits.data() - text.data(), bits->size(), *bits);
  });
  if (packed.empty())
    return input;
  return llvm::MemoryBuffer::getMemBufferCopy(packed,
                                              input->getBufferIdentifier());
}

/// Writes the elements from `next` on as a list of this shape.
inline void printBooleans(llvm::raw_ostream &stream,
                          llvm::ArrayRef<std::uint64_t> shape,
                          llvm::function_ref<bool()> next) {
  if (shape.empty()) {
    stream << (next() ? "true" : "false");
    return;
  }
  stream << '[';
  for (std::uint64_t i = 0; i < shape.front(); ++i)
    printBooleans(stream << (i ? ", " : ""), shape.drop_front(), next);
  stream << ']';
}

/// Prints MLIR's output `text` with lists for its i1 constants. MLIR's own
/// option for that would also spell out every weight of a model.
inline void printWithBooleanLists(llvm::raw_ostream &stream,
                                  llvm::StringRef text) {
  const char *printed = text.begin();
  forEachHexOfBooleans(text, [&](llvm::StringRef digits, const Shape &shape) {
    std::string bytes;
    if (!llvm::tryGetFromHex(digits, bytes) ||
        8 * bytes.size() < countOf(shape))
      return;
    const std::uint64_t stride = bytes.size() == countOf(shape) ? 8 : 1;
    const llvm::StringRef opening = "\"0x";
    stream << llvm::StringRef(printed, digits.begin() - printed)
                  .drop_back(opening.size());
    printBooleans(stream, shape, [&, bit = -stride]() mutable {
      bit += stride;
      return (bytes[bit / 8] >> bit % 8 & 1) != 0;
    });
    printed = digits.end() + 1;
  });
  stream << llvm::StringRef(printed, text.end() - printed);
}

} // namespace dagmatch::opt
