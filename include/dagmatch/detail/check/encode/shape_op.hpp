// What the semantics of an op that is not elementwise are written with: one
// function that computes it, and one that invents an instance of it.
#pragma once

#include "dagmatch/detail/check/build/choices.hpp"
#include "dagmatch/detail/check/encode/layout.hpp"
#include "dagmatch/support/compat.hpp"

#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/Operation.h>

namespace dagmatch::check::detail {

using dagmatch::detail::allAttrs, dagmatch::detail::findAttr,
    dagmatch::detail::storeAttr;

/// An op with its operands evaluated.
struct ShapeOp {
  mlir::Operation *op;
  llvm::ArrayRef<Tensor> operands;
  /// What the type of its result says.
  Shape shape;
  /// The zero of its result's element type.
  Term zero;
  /// Runs its region. Null if it has none.
  Combine body = nullptr;

  /// It uses a feature that has no semantics, and so may well be right.
  bool isBeyondUs = false;
  /// It adds or multiplies floats in an order that is not specified.
  bool regroups = false;

  /// A list of integers, or a single one. Empty if the attribute is absent.
  Shape list(llvm::StringRef name) {
    const mlir::Attribute value = findAttr(op, name);
    if (auto array = llvm::dyn_cast_if_present<mlir::DenseI64ArrayAttr>(value))
      return Shape(array.asArrayRef());
    if (auto integer = llvm::dyn_cast_if_present<mlir::IntegerAttr>(value))
      return {integer.getValue().getSExtValue()};
    Shape entries;
    if (auto dense =
            llvm::dyn_cast_if_present<mlir::DenseIntElementsAttr>(value))
      for (const llvm::APInt &entry : dense)
        entries.push_back(entry.getSExtValue());
    else
      isBeyondUs |= bool(value);
    return entries;
  }

  /// An integer or boolean attribute, whose default is 0.
  std::int64_t number(llvm::StringRef name) {
    const Shape entries = list(name);
    isBeyondUs |= entries.size() > 1;
    return entries.empty() ? 0 : entries[0];
  }

  /// The elements of an operand that must be constant integers.
  Shape constant(std::size_t operand) {
    const Tensor &tensor = operands[operand];
    Shape entries;
    for (std::int64_t i = 0; i < sizeOf(tensor.shape); ++i) {
      const Term entry = tensor.lane(i).value;
      if (entry.isConstant() && entry.type.isInteger())
        entries.push_back(entry.resized(64).node->bits.getSExtValue());
      else
        isBeyondUs = true;
    }
    return entries;
  }
};

/// An entry of an attribute dictionary.
inline std::string listEntry(const std::string &name, ShapeRef list) {
  return name + " = array<i64" + (list.empty() ? "" : ": ") +
         commaSeparated(list) + ">";
}

/// A valid use of an op, given the shape of its first operand.
struct Sample {
  Shape result;
  /// The entries of its attribute dictionary, as text.
  std::string attributes = {};
  /// The shapes of the operands after the first.
  std::vector<Shape> others = {};
  /// The op of its dialect that its region applies to two elements.
  const char *combiner = nullptr;
};

/// The shapes that instances are built with. A proof covers all of them.
struct ShapeBounds {
  static constexpr std::int64_t maxRank = 3;

  std::int64_t maxSize(std::int64_t rank) const {
    return isNarrow && rank >= maxRank ? 2 : 3;
  }

  std::string text() const {
    return std::string("static shapes of rank 0 to 3, with sizes 1 to 3") +
           (isNarrow ? " (1 or 2 at rank 3)" : "") + " or one empty axis";
  }

  /// Equal sizes let a mix-up of axes keep its type, so they get a full share.
  Shape pick(Choices &choices) const {
    enum Family : std::uint8_t { Uneven, Cube, Line, Empty };
    const auto family = static_cast<Family>(choices.choose(4));
    if (family == Line) {
      const std::int64_t size = choices.pick(Shape{3, 2, 1, 0});
      return size ? Shape{size} : Shape();
    }
    const std::int64_t rank = family == Empty ? choices.between(1, maxRank)
                                              : choices.between(2, maxRank);
    const std::int64_t largest = maxSize(rank);
    if (family == Cube)
      return Shape(rank, choices.between(1, largest));
    Shape shape(rank, 2);
    if (family == Empty) {
      shape[choices.choose(rank)] = 0;
      return shape;
    }
    for (std::int64_t &size : llvm::drop_end(shape))
      size = choices.between(1, largest);
    const bool isEven = llvm::all_equal(llvm::drop_end(shape));
    shape.back() = choices.between(1, largest - isEven);
    shape.back() += isEven && shape.back() >= shape[0];
    return shape;
  }

  /// Some op has so many attributes that all sizes would take too long.
  bool isNarrow = false;
};

/// What a `Sample` is made from.
struct Sampler {
  Choices &choices;
  ShapeBounds bounds;
  Shape first;
  std::size_t operands;
  llvm::StringRef dialect;

  std::int64_t rank() const { return std::ssize(first); }
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return choices.between(low, high);
  }

  /// For a new axis of a tensor of this rank.
  std::int64_t size(std::int64_t rank) {
    return between(1, bounds.maxSize(rank));
  }

  /// How many axes to add to `rank` of them.
  std::int64_t moreAxes(std::int64_t rank) {
    return between(0, std::max<std::int64_t>(ShapeBounds::maxRank - rank, 0));
  }

  /// `count` of the axes below `rank`, in any order.
  Shape someAxes(std::int64_t count, std::int64_t rank) {
    Shape axes;
    while (std::ssize(axes) < count)
      axes.push_back(choices.pick(otherAxes(rank, axes)));
    return axes;
  }
};

struct ShapeSemantics {
  /// How many operands it takes, or -1 for any number.
  int arity = 0;
  /// Gives nothing for an op that is ill-formed.
  MaybeTensor (*compute)(ShapeOp &) = nullptr;
  /// Gives nothing if the first operand will not do. Null for an op that is
  /// checked only in replacements.
  std::optional<Sample> (*sample)(Sampler &) = nullptr;
  /// Whether an operand gives sizes or axes. The others hold elements of the
  /// result's type.
  bool (*isParameter)(std::size_t operand, std::size_t count) =
      [](std::size_t, std::size_t) { return false; };
  /// Its samples are many for each shape.
  bool isRich = false;
};

} // namespace dagmatch::check::detail
