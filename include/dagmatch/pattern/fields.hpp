// The fields of a structured attribute, such as
// `#stablehlo.dot<lhs_contracting_dimensions = [1]>`, registered or not.
// Include this header on its own.
#pragma once

#include "dagmatch/pattern/pattern.hpp"
#include "dagmatch/support/attribute_text.hpp"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/StringSwitch.h"

namespace dagmatch {
namespace detail {

/// The fields of those of HLO's attributes whose printers leave some out.
inline llvm::ArrayRef<llvm::StringRef> hloFieldsOf(mlir::Attribute whole,
                                                   llvm::StringRef mnemonic) {
  static constexpr llvm::StringRef
      dot[] = {"lhs_batching_dimensions", "rhs_batching_dimensions",
               "lhs_contracting_dimensions", "rhs_contracting_dimensions"},
      gather[] = {"offset_dims",           "collapsed_slice_dims",
                  "operand_batching_dims", "start_indices_batching_dims",
                  "start_index_map",       "index_vector_dim"},
      scatter[] = {
          "update_window_dims",           "inserted_window_dims",
          "input_batching_dims",          "scatter_indices_batching_dims",
          "scatter_dims_to_operand_dims", "index_vector_dim"};
  auto opaque = llvm::dyn_cast<mlir::OpaqueAttr>(whole);
  const llvm::StringRef dialect = opaque ? opaque.getDialectNamespace().strref()
                                         : whole.getDialect().getNamespace();
  using Names = llvm::ArrayRef<llvm::StringRef>;
  if (dialect != "stablehlo" && dialect != "mhlo")
    return {};
  return llvm::StringSwitch<Names>(mnemonic)
      .Case("dot", Names(dot))
      .Case("gather", Names(gather))
      .Case("scatter", Names(scatter))
      .Default({});
}

/// Whether `name` is likelier a slip for `field` than the name of a sibling,
/// as `lhs_dims` is of `rhs_dims`.
inline bool isSlipFor(llvm::StringRef name, llvm::StringRef field) {
  const std::size_t longer = std::max(name.size(), field.size());
  const std::size_t gap = longer - std::min(name.size(), field.size());
  const std::size_t edits = name.edit_distance(field);
  return name.take_front() == field.take_front() &&
         (edits == gap || edits <= std::max<std::size_t>(2, longer / 4));
}

/// The list or the number that `name` has in `mnemonic<name = value, ...>`.
/// Printers leave out an empty list and a zero. Null for any other text, and
/// for a name that is no field.
inline mlir::Attribute fieldOf(mlir::Attribute whole, llvm::StringRef name,
                               bool isList) {
  AttributeText text(whole);
  const llvm::StringRef mnemonic = text.word();
  if (mnemonic.empty() || !text.skip("<"))
    return {};
  bool isGiven = false, seemsMisspelt = false;
  llvm::SmallVector<std::int64_t> list;
  std::int64_t number = 0;
  for (bool more = true; !text.skip(">"); more = text.skip(",")) {
    const llvm::StringRef key = text.word();
    if (!more || key.empty() || !text.skip("="))
      return {};
    llvm::SmallVector<std::int64_t> other;
    const bool isRead = key != name
                            ? !text.word().empty() || text.readList(other)
                        : isList ? text.readList(list)
                                 : !text.word().getAsInteger(10, number);
    if (!isRead)
      return {};
    isGiven |= key == name;
    seemsMisspelt |= isSlipFor(name, key);
  }
  mlir::Builder builder(whole.getContext());
  const auto known = hloFieldsOf(whole, mnemonic);
  const bool isField =
      known.empty() ? !seemsMisspelt : llvm::is_contained(known, name);
  if (!text.atEnd() || !(isGiven || isField))
    return {};
  if (isList)
    return builder.getDenseI64ArrayAttr(list);
  return builder.getI64IntegerAttr(number);
}

template <Name Field, bool IsList>
struct FieldHead {
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Project,
             .sort = Sort::Attribute,
             .inner = Sort::Attribute,
             .label = IsList ? "m_ListField" : "m_IntegerField",
             .text = Field.text});
  static mlir::Attribute project(mlir::Attribute whole) {
    return fieldOf(whole, Field.text, IsList);
  }
};

} // namespace detail

/// In `m_Attr`: the field as a `DenseI64ArrayAttr`, empty if it is left out.
template <Name Field>
inline constexpr detail::Combinator<detail::FieldHead<Field, true>>
    m_ListField{};

/// In `m_Attr`: the field as an integer, 0 if it is left out.
template <Name Field>
inline constexpr detail::Combinator<detail::FieldHead<Field, false>>
    m_IntegerField{};

} // namespace dagmatch
