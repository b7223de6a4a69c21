// What is known of an op besides what it computes: which uses of it are valid,
// and in which ways they can differ.
#pragma once

#include "dagmatch/detail/check/encode/shape_op.hpp"

#include <string>
#include <vector>

namespace dagmatch::check::detail {

/// Which operands of an elementwise op may have another shape than its result.
enum class Broadcasts : std::uint8_t {
  None,
  /// Those in `OpTraits::scalarOperands`, as values of no shaped type.
  PlainScalars,
  /// The same, as tensors of rank 0.
  Scalars,
  Any,
  /// Any in a replacement, and none in the instances of a pattern.
  Unstated
};

struct OpTraits {
  /// Whether operand `index` may have the shape `own` beside such a result.
  bool allowsShape(std::size_t index, ShapeRef own, ShapeRef result) const {
    if (own == result)
      return true;
    if (broadcasts < Broadcasts::Any)
      return own.empty() && (scalarOperands >> index & 1);
    return own.size() <= result.size() &&
           llvm::all_of(llvm::zip(llvm::reverse(own), llvm::reverse(result)),
                        [](auto sizes) {
                          const auto [mine, its] = sizes;
                          return mine == 1 || mine == its;
                        });
  }

  /// Its dialect has poison, so its operands may be poison.
  bool hasPoison = true;
  Broadcasts broadcasts = Broadcasts::Unstated;
  /// A bit for each operand.
  unsigned scalarOperands = 0;
  /// The type of its operand does not follow from that of its result.
  bool converts = false;
  /// Its operands may differ in type.
  bool mixesTypes = false;
  /// The `Types` that its specification allows for its last operand, where no
  /// verifier may be there to ask. Zero if they are not known.
  unsigned takes = 0;
  /// A user has given it the meaning of another op.
  bool isAlias = false;
  /// The attributes that its semantics read, if it has none with any other.
  std::optional<std::vector<std::string>> covers = {};
  /// How many of its last operands must be zeros, and are not computed with.
  unsigned extraOperands = 0;
  /// Attribute dictionaries that each allow the op more behaviours. The one at
  /// `bits - 1` has that set of flags, as the dialect's enum numbers them.
  std::vector<std::string> flags = {};
  /// An attribute that changes its meaning, and that no instance has.
  const char *unmodelled = nullptr;
  /// Which of its uses are built, if not all are.
  const char *bounds = nullptr;
  /// Set if it is not elementwise.
  ShapeSemantics shape = {};
};

} // namespace dagmatch::check::detail
