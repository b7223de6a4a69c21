// A list of dimensions, in either of the ways that attributes spell one.
#pragma once

#include "dagmatch/support/compat.hpp"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"

#include <cstring>

namespace dagmatch::helpers {

/// Reads `array<i64: 1, 2>`, or the older `dense<[1, 2]> : tensor<2xi64>`, in
/// place. It is false for any other attribute, and for null.
class DimensionList {
public:
  explicit DimensionList(mlir::Attribute attribute) {
    if (auto array = llvm::dyn_cast_if_present<mlir::DenseArrayAttr>(attribute))
      take(array.getElementType(), array.getRawData(), array.getSize());
    else if (auto dense =
                 llvm::dyn_cast_if_present<DenseNumbersAttr>(attribute);
             dense && dense.getType().getRank() <= 1)
      take(dense.getElementType(), dense.getRawData(), dense.size());
  }

  explicit operator bool() const { return valid; }

  /// A splat can claim any size at no cost, so bound it before a loop.
  std::size_t size() const { return count; }

  std::int64_t operator[](std::size_t index) const {
    std::int64_t number = 0;
    std::memcpy(&number, bytes + index * stride, sizeof(number));
    return number;
  }

  /// A copy of all its numbers.
  llvm::SmallVector<std::int64_t> toVector() const {
    llvm::SmallVector<std::int64_t> numbers;
    for (std::size_t i = 0; i < count; ++i)
      numbers.push_back((*this)[i]);
    return numbers;
  }

private:
  void take(mlir::Type type, llvm::ArrayRef<char> raw, std::size_t size) {
    auto integer = llvm::dyn_cast<mlir::IntegerType>(type);
    valid = integer && integer.getWidth() == 64 && integer.isSignless();
    bytes = raw.data();
    count = valid ? size : 0;
    stride = raw.size() > sizeof(std::int64_t) ? sizeof(std::int64_t) : 0;
  }

  const char *bytes = nullptr;
  std::size_t count = 0;
  std::size_t stride = 0;
  bool valid = false;
};

} // namespace dagmatch::helpers
