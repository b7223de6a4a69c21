// Attributes of an op. Inside `m_Attr`, constant patterns such as `m_Splat<1>`
// and `var<"axis", int64_t>` test the attribute's number.
#pragma once

#include "dagmatch/pattern/logic.hpp"
#include "dagmatch/support/symbol.hpp"

namespace dagmatch {
namespace detail {

/// Describes a clause that starts from the attribute `name` of its op.
constexpr NodeInfo describeAttributeClause(const char *label, const char *name,
                                           Sort inner, unsigned flags = 0) {
  return keyed({.kind = Kind::Project,
                .sort = Sort::Clause,
                .inner = inner,
                .label = label,
                .text = name,
                .flags = UsesSymbol | NamesAttribute | flags});
}

template <Name Attribute>
struct AttrHead {
  static constexpr NodeInfo info =
      describeAttributeClause("m_Attr", Attribute.text, Sort::Attribute);
  static mlir::Attribute project(mlir::Operation *op, const auto &symbol) {
    return symbol.readFrom(op);
  }
};

template <Name Keyword>
struct KeywordHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Literal,
                                          .sort = Sort::Attribute,
                                          .label = "m_Enum",
                                          .text = Keyword.text,
                                          .flags = UsesSymbol});
  static unsigned test(mlir::Attribute attribute) {
    return isEnumCase(attribute, Keyword.text) ? EitherWay : 0U;
  }
};

/// Whether `attribute` is a case of an enum: stored as its number, or in a
/// dialect's own attribute, which only its text gives away.
template <class Enum>
DAGMATCH_OUTLINE bool holdsCase(mlir::Attribute attribute, Enum wanted) {
  using Bits = std::make_unsigned_t<Enum>;
  if (auto integer = llvm::dyn_cast<mlir::IntegerAttr>(attribute))
    return integer.getValue() == static_cast<Bits>(wanted);
  // ODS declares this beside each enum.
  if constexpr (requires { stringifyEnum(wanted); })
    return !llvm::isa<mlir::StringAttr>(attribute) &&
           isEnumCase(attribute, stringifyEnum(wanted));
  return false;
}

template <auto Case>
struct EnumHead {
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Literal,
             .sort = Sort::Attribute,
             .label = "m_Enum",
             .flags = UsesSymbol,
             .index = static_cast<int>(Case),
             .detail = typeKey<decltype(Case)>,
             .literal = static_cast<std::int64_t>(Case)});
  static unsigned test(mlir::Attribute attribute) {
    return holdsCase(attribute, Case) ? EitherWay : 0U;
  }
};

template <Name Attribute>
using NoAttr = Pattern<UnlessHead, Pattern<AttrHead<Attribute>>>;

} // namespace detail

/// Clause: the op has this attribute or property, and it matches the patterns.
template <Name Attribute, PatternLike... Patterns>
constexpr detail::Make<detail::AttrHead<Attribute>, Patterns...>
m_Attr(const Patterns &...patterns) {
  return {detail::AttrHead<Attribute>(), patterns...};
}

/// Clause: the op does not have this attribute.
template <Name Attribute>
constexpr detail::NoAttr<Attribute> m_NoAttr() {
  return {};
}

/// Clause: if the op has this attribute, it matches `pattern`.
template <Name Attribute, PatternLike P>
constexpr detail::Make<detail::AnyOfHead,
                       detail::Make<detail::AttrHead<Attribute>, P>,
                       detail::NoAttr<Attribute>>
m_OptionalAttr(const P &pattern) {
  return {detail::AnyOfHead(), m_Attr<Attribute>(pattern),
          m_NoAttr<Attribute>()};
}

/// Matches the string `Keyword`, or that case of a dialect's enum attribute,
/// registered or not.
template <Name Keyword>
constexpr detail::Pattern<detail::KeywordHead<Keyword>> m_Enum() {
  return {};
}

/// Matches a case of an ODS enum, in an integer attribute or in one such as
/// `#arith.overflow<nsw>`. A set of flags must be equal, not just contained.
template <auto Case>
  requires std::is_enum_v<decltype(Case)>
constexpr detail::Pattern<detail::EnumHead<Case>> m_Enum() {
  return {};
}

} // namespace dagmatch
