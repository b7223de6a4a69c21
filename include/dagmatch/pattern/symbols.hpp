// From a call or an attribute to the function that it names.
#pragma once

#include "dagmatch/pattern/attributes.hpp"

#include "mlir/IR/SymbolTable.h"

namespace dagmatch {
namespace detail {

template <Name Attribute>
struct SymbolHead {
  static constexpr NodeInfo info =
      describeAttributeClause("m_Symbol", Attribute.text, Sort::Op, Opaque);
  mlir::Operation *project(mlir::Operation *op, const auto &interned) const {
    auto name =
        llvm::dyn_cast_if_present<mlir::SymbolRefAttr>(interned.readFrom(op));
    // MLIR's own search gives up at an unregistered op with one region.
    mlir::Operation *scope =
        op->getParentWithTrait<mlir::OpTrait::SymbolTable>();
    return name && scope ? tables->lookupSymbolIn(scope, name) : nullptr;
  }
  mlir::SymbolTableCollection *tables;
};

} // namespace detail

/// Clause: the op that this attribute names matches, as in
/// `m_Symbol<"callee">(tables, function)`. `tables` makes it a hash look-up.
/// Keep it alive and current while the pattern is in use, and pass a
/// `LockedSymbolTableCollection` if threads share it.
template <Name Attribute, PatternLike... Patterns>
constexpr detail::Make<detail::SymbolHead<Attribute>, Patterns...>
m_Symbol(mlir::SymbolTableCollection &tables, const Patterns &...patterns) {
  return {detail::SymbolHead<Attribute>{&tables}, patterns...};
}

} // namespace dagmatch
