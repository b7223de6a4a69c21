// A context holds an attribute once, but a file holds it once for each op that
// has it. So counting ops does not bound what inlining adds to a file.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/MathExtras.h>
#include <mlir/IR/BuiltinAttributes.h>

#include <cstdint>

namespace dagmatch::packs {

/// About how many bytes of constants and text an attribute holds.
class DataSize {
public:
  std::uint64_t operator()(mlir::Attribute attribute) {
    if (auto known = sizes.find(attribute); known != sizes.end())
      return known->second;
    std::uint64_t bytes = ownBytes(attribute);
    if (bytes < partOfAnyOp)
      bytes = 0;
    attribute.walkImmediateSubElements(
        [&](mlir::Attribute inner) {
          bytes = llvm::SaturatingAdd(bytes, (*this)(inner));
        },
        [](mlir::Type) {});
    return sizes[attribute] = bytes;
  }

private:
  /// Smaller attributes are covered by counting their op.
  static constexpr std::uint64_t partOfAnyOp = 256;

  static std::uint64_t ownBytes(mlir::Attribute attribute) {
    return llvm::TypeSwitch<mlir::Attribute, std::uint64_t>(attribute)
        .Case([](mlir::DenseStringElementsAttr strings) {
          std::uint64_t bytes = 0;
          for (llvm::StringRef text : strings.getRawStringData())
            bytes += text.size() + 1;
          return bytes;
        })
        .Case<mlir::DenseElementsAttr, mlir::DenseArrayAttr>(
            [](auto dense) { return dense.getRawData().size(); })
        .Case([](mlir::StringAttr text) { return text.size(); })
        .Case([](mlir::OpaqueAttr text) { return text.getAttrData().size(); })
        .Case([](mlir::ArrayAttr list) { return list.size(); })
        .Default([](mlir::Attribute) { return 0; });
  }

  llvm::DenseMap<mlir::Attribute, std::uint64_t> sizes;
};

} // namespace dagmatch::packs
