// HLO's attributes in each of their spellings, whether or not the dialect that
// defines them is loaded.
#pragma once

#include "dagmatch/rules/hlo_to_tf/types.hpp"
#include "dagmatch/support/attribute_text.hpp"
#include "dagmatch/support/dimensions.hpp"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringSwitch.h"

#include <string>

namespace dagmatch::detail::hlo_to_tf {

/// The highest rank of a tensor in TensorFlow.
inline constexpr std::int64_t maxRank = 254;

inline std::optional<Dims> parseDims(mlir::Attribute attribute) {
  const DimensionList listed(attribute);
  if (!listed || listed.size() > maxRank)
    return std::nullopt;
  Dims dims(listed.size());
  for (std::size_t i = 0; i < listed.size(); ++i)
    dims[i] = listed[i];
  return dims;
}

/// Reads `#stablehlo<comparison_type FLOAT>`, or the oldest spelling, "FLOAT".
/// Gives the empty string for anything else.
inline std::string parseEnum(mlir::Attribute attribute, llvm::StringRef name) {
  if (auto string = llvm::dyn_cast_if_present<mlir::StringAttr>(attribute))
    return string.str();
  AttributeText text(attribute);
  if (text.word() != name)
    return {};
  llvm::StringRef value = text.word();
  return text.atEnd() ? value.str() : std::string();
}

struct DotAxes {
  Dims lhsBatch, rhsBatch, lhsSummed, rhsSummed;
};

/// Reads `#stablehlo.dot<lhs_contracting_dimensions = [1], ...>`.
inline std::optional<DotAxes> parseDotAxes(mlir::Attribute attribute) {
  AttributeText text(attribute);
  if (text.word() != "dot" || !text.skip("<"))
    return std::nullopt;
  DotAxes axes;
  llvm::SmallVector<Dims *, 4> seen;
  for (bool more = true; !text.skip(">"); more = text.skip(",")) {
    Dims *list = llvm::StringSwitch<Dims *>(text.word())
                     .Case("lhs_batching_dimensions", &axes.lhsBatch)
                     .Case("rhs_batching_dimensions", &axes.rhsBatch)
                     .Case("lhs_contracting_dimensions", &axes.lhsSummed)
                     .Case("rhs_contracting_dimensions", &axes.rhsSummed)
                     .Default(nullptr);
    if (!more || !list || llvm::is_contained(seen, list) || !text.skip("=") ||
        !text.readList(*list))
      return std::nullopt;
    seen.push_back(list);
  }
  return text.atEnd() ? std::optional(axes) : std::nullopt;
}

} // namespace dagmatch::detail::hlo_to_tf
