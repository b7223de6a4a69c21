// The fields of a structured attribute, such as
// `#stablehlo.dot<lhs_contracting_dimensions = [1]>`, registered or not.
// Include this header on its own.
#pragma once

#include "dagmatch/pattern/pattern.hpp"
#include "dagmatch/support/attribute_text.hpp"

#include "mlir/IR/Builders.h"

namespace dagmatch {
namespace detail {

/// The list or the number that `name` has in `mnemonic<name = value, ...>`.
/// Printers leave out an empty list and a zero. Null for any other text.
inline mlir::Attribute fieldOf(mlir::Attribute whole, llvm::StringRef name,
                               bool isList) {
  AttributeText text(whole);
  if (text.word().empty() || !text.skip("<"))
    return {};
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
  }
  mlir::Builder builder(whole.getContext());
  if (!text.atEnd())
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
