// A value together with how it is broadcast on its way to the root, which is
// what lets `m_Elementwise` tell "the same elements" from "the same value".
#pragma once

#include "dagmatch/detail/support/ir.hpp"
#include "dagmatch/support/dimensions.hpp"

namespace dagmatch::detail {

/// For each dimension of a value, the dimension of the root that it runs along.
/// Both count from the last, so NumPy's broadcasting changes nothing.
class Alignment {
public:
  static constexpr unsigned maxRank = 15;

  /// No wrapper that changes shapes lies between the value and the root.
  bool isDirect() const { return !(bits & indirect); }
  bool operator==(const Alignment &) const = default;

  /// Converts between floats are wrappers too, as in `m_AnyPrecision`.
  bool isAnyPrecision() const { return bits & anyPrecision; }
  Alignment inAnyPrecision(bool is = true) const {
    return Alignment(is ? bits | anyPrecision : bits & ~anyPrecision);
  }

  /// A reduction above the value runs over sizes that the root may not have. A
  /// broadcast would change how many elements it takes, so none is tied
  /// through.
  bool isExact() const { return bits & exact; }
  Alignment exactly() const { return Alignment(bits | exact); }

  /// With the two modes above as `other` has them.
  Alignment inModeOf(Alignment other) const {
    return Alignment(bits | (other.bits & (anyPrecision | exact)));
  }

  /// `axes` has an axis of the root, or -1, for each dimension, from the first.
  static Alignment along(llvm::ArrayRef<std::int64_t> axes, std::size_t rank) {
    Alignment alignment(indirect);
    for (std::size_t i = 0; i < axes.size(); ++i)
      if (axes[i] >= 0)
        alignment.set(axes.size() - 1 - i, rank - 1 - axes[i]);
    return alignment;
  }

  unsigned operator[](unsigned dimension) const {
    return dimension < maxRank ? dimension ^ ((bits >> 4 * dimension) & 15)
                               : dimension;
  }

  /// The alignment of what a NumPy-style broadcast takes.
  Alignment behindBroadcast() const { return Alignment(bits | indirect); }

  /// The alignment of `source`, whose dimensions `op` puts at `dimensions`.
  DAGMATCH_NOINLINE std::optional<Alignment>
  behindBroadcast(llvm::ArrayRef<std::int64_t> source,
                  llvm::ArrayRef<std::int64_t> result,
                  mlir::Attribute dimensions) const {
    const DimensionList listed(dimensions);
    if (result.size() > maxRank || source.size() > result.size() || !listed ||
        listed.size() != source.size())
      return std::nullopt;
    Alignment behind(indirect);
    unsigned taken = 0;
    for (std::size_t i = 0; i < source.size(); ++i) {
      const auto to = static_cast<std::size_t>(listed[i]);
      if (to >= result.size() || (taken >> to & 1))
        return std::nullopt;
      taken |= 1U << to;
      behind.set(source.size() - 1 - i, (*this)[result.size() - 1 - to]);
    }
    return behind;
  }

  /// The alignment of what a transpose of that rank takes.
  DAGMATCH_NOINLINE std::optional<Alignment>
  behindTranspose(std::size_t rank, mlir::Attribute permutation) const {
    const DimensionList listed(permutation);
    if (rank > maxRank || !listed || listed.size() != rank)
      return std::nullopt;
    Alignment behind(indirect);
    unsigned taken = 0;
    for (std::size_t i = 0; i < rank; ++i) {
      const auto from = static_cast<std::size_t>(listed[i]);
      if (from >= rank || (taken >> from & 1))
        return std::nullopt;
      taken |= 1U << from;
      behind.set(rank - 1 - from, (*this)[rank - 1 - i]);
    }
    return behind;
  }

  /// The alignment of `source`, if a reshape only adds or drops dimensions
  /// of 1.
  DAGMATCH_NOINLINE std::optional<Alignment>
  behindReshape(llvm::ArrayRef<std::int64_t> source,
                llvm::ArrayRef<std::int64_t> result) const {
    // One unknown size follows from the others, and two do not.
    if (source.size() > maxRank || result.size() > maxRank ||
        llvm::count(result, mlir::ShapedType::kDynamic) > 1)
      return std::nullopt;
    Alignment behind(indirect);
    for (std::size_t from = 0, to = 0;; ++from, ++to) {
      while (from < source.size() && fromLast(source, from) == 1)
        ++from;
      while (to < result.size() && fromLast(result, to) == 1)
        ++to;
      if (from == source.size() && to == result.size())
        return behind;
      if (from == source.size() || to == result.size() ||
          fromLast(source, from) != fromLast(result, to))
        return std::nullopt;
      behind.set(from, (*this)[to]);
    }
  }

  /// Whether a value of `type` has the same elements under both alignments.
  bool agrees(Alignment other, mlir::Type type) const {
    if ((bits | indirect) == (other.bits | indirect))
      return true;
    const auto shape = shapeOf(type);
    for (unsigned i = 0; shape && i < shape->size(); ++i)
      if (fromLast(*shape, i) != 1 && (*this)[i] != other[i])
        return false;
    return shape.has_value();
  }

  Alignment() = default;

private:
  static constexpr std::uint64_t indirect = std::uint64_t{1} << 63;
  static constexpr std::uint64_t anyPrecision = indirect >> 1,
                                 exact = indirect >> 2;
  explicit Alignment(std::uint64_t bits) : bits(bits) {}

  void set(std::size_t dimension, unsigned root) {
    bits |= static_cast<std::uint64_t>(dimension ^ root) << 4 * dimension;
  }

  static std::int64_t fromLast(llvm::ArrayRef<std::int64_t> shape,
                               std::size_t index) {
    return shape[shape.size() - 1 - index];
  }

  /// Four bits a dimension, each exclusive-ored with its own index.
  std::uint64_t bits = 0;
};

/// In `m_Add(x, broadcast(y))`, `y` and the dimensions that it runs along.
struct AlignedValue {
  mlir::Value value;
  Alignment alignment;

  bool operator==(const AlignedValue &) const = default;
};

DAGMATCH_INLINE AlignedValue withAlignment(mlir::Value value) {
  return {value, {}};
}
DAGMATCH_INLINE AlignedValue withAlignment(AlignedValue aligned) {
  return aligned;
}
DAGMATCH_INLINE AlignedValue withAlignment(mlir::Operation *op) {
  return {soleResult(op), {}};
}

} // namespace dagmatch::detail
