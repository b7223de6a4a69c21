// HLO's attributes in each of their spellings, whether or not the dialect that
// defines them is loaded.
#pragma once

#include "dagmatch/rules/hlo_to_tf/tf_types.hpp"
#include "dagmatch/support/attribute_fields.hpp"
#include "dagmatch/support/attribute_text.hpp"
#include "dagmatch/support/dimensions.hpp"

#include "mlir/IR/BuiltinAttributes.h"

#include <string>

namespace dagmatch::packs::hlo_to_tf {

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

} // namespace dagmatch::packs::hlo_to_tf
