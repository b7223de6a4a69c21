// A list in which each entry is a number or a value, as MLIR stores the
// offsets, sizes and strides of a slice.
#pragma once

#include "dagmatch/detail/support/ir.hpp"
#include "dagmatch/detail/support/stored_constant.hpp"

namespace dagmatch {

/// Two are equal if each entry is the same value or the same number, whether
/// that is written in place or as a constant: `[%i, %c2]` equals `[%i, 2]`.
class MixedList {
public:
  MixedList() = default;
  /// `values` has one for each `ShapedType::kDynamic` in `numbers`.
  MixedList(llvm::ArrayRef<std::int64_t> numbers, mlir::ValueRange values,
            mlir::MLIRContext *context)
      : numbers(numbers), values(values), context(context) {}

  explicit operator bool() const { return context != nullptr; }

  /// The entries as ODS builders take them, with constants as attributes.
  template <std::same_as<mlir::OpFoldResult> Entry = mlir::OpFoldResult>
  llvm::SmallVector<Entry> entries() const {
    llvm::SmallVector<Entry> all;
    std::size_t next = 0;
    for (const std::int64_t number : numbers)
      if (!mlir::ShapedType::isDynamic(number))
        all.push_back(
            mlir::IntegerAttr::get(mlir::IndexType::get(context), number));
      else if (next < values.size())
        all.push_back(folded<Entry>(values[next++]));
    return all;
  }

  template <std::same_as<MixedList> Other>
  bool operator==(const Other &other) const {
    return other.entries() == Other(*this).entries();
  }

private:
  template <class Entry>
  static Entry folded(mlir::Value value) {
    mlir::Operation *op = detail::soleDefinition(value);
    if (auto number = llvm::dyn_cast_if_present<mlir::IntegerAttr>(
            op ? detail::foldConstant(op) : nullptr))
      return number;
    return value;
  }

  llvm::ArrayRef<std::int64_t> numbers;
  mlir::ValueRange values;
  mlir::MLIRContext *context = nullptr;
};

} // namespace dagmatch
