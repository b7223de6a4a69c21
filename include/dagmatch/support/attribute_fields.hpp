// Reads all fields of a structured attribute, whether or not its dialect is
// loaded.
#pragma once

#include "dagmatch/support/attribute_text.hpp"

namespace dagmatch::helpers {

/// A field of a structured attribute. One that is left out keeps its value.
struct AttributeField {
  llvm::StringRef name;
  llvm::SmallVectorImpl<std::int64_t> *list = nullptr;
  std::int64_t *number = nullptr;
};

/// Reads the rest of `text` as `name = [1, 2], other = 3>`.
inline bool parseFields(AttributeText &text,
                        llvm::ArrayRef<AttributeField> fields) {
  // The highest rank of a tensor in TensorFlow.
  constexpr std::int64_t longest = 254;
  llvm::SmallVector<const AttributeField *> seen;
  for (bool more = true; !text.skip(">"); more = text.skip(",")) {
    const AttributeField *field = llvm::find_if(
        fields, [name = text.word()](const AttributeField &known) {
          return known.name == name;
        });
    if (!more || field == fields.end() || llvm::is_contained(seen, field) ||
        !text.skip("="))
      return false;
    if (field->list
            ? !text.readList(*field->list) || std::ssize(*field->list) > longest
            : text.word().getAsInteger(10, *field->number))
      return false;
    seen.push_back(field);
  }
  return text.atEnd();
}

/// The dimensions that a `dot_general` pairs up and that it sums over.
struct DotAxes {
  llvm::SmallVector<std::int64_t> lhsBatch, rhsBatch, lhsSummed, rhsSummed;
};

/// Reads `#stablehlo.dot<lhs_contracting_dimensions = [1], ...>`.
inline std::optional<DotAxes> parseDotAxes(mlir::Attribute attribute) {
  AttributeText text(attribute);
  DotAxes axes;
  if (text.word() == "dot" && text.skip("<") &&
      parseFields(text, {{"lhs_batching_dimensions", &axes.lhsBatch},
                         {"rhs_batching_dimensions", &axes.rhsBatch},
                         {"lhs_contracting_dimensions", &axes.lhsSummed},
                         {"rhs_contracting_dimensions", &axes.rhsSummed}}))
    return axes;
  return std::nullopt;
}

} // namespace dagmatch::helpers
