// Attributes of an op. Inside `m_Attr`, constant patterns such as `m_Splat<1>`
// and `var<"axis", int64_t>` test the attribute's number.
#pragma once

#include "dagmatch/detail/support/stored_constant.hpp"
#include "dagmatch/pattern/logic.hpp"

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
                .flags = InternsName | NamesAttribute | flags});
}

template <Name Attribute>
struct AttrHead {
  static constexpr NodeInfo info =
      describeAttributeClause("m_Attr", Attribute.text, Sort::Attribute);
  DAGMATCH_NOINLINE static mlir::Attribute project(mlir::Operation *op,
                                                   const auto &interned) {
    return interned.readFrom(op);
  }
};

template <Name Keyword>
struct KeywordHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Literal,
                                          .sort = Sort::Attribute,
                                          .label = "m_Enum",
                                          .text = Keyword.text,
                                          .flags = InternsName});
  static unsigned test(mlir::Attribute attribute) {
    return isEnumCase(attribute, Keyword.text) ? EitherWay : 0U;
  }
};

/// The bits of an integer attribute. Attributes never change, so the rows of a
/// binding that ask about one can share a call.
DAGMATCH_NOINLINE LLVM_READNONE inline std::optional<std::uint64_t>
bitsOf(mlir::Attribute attribute) {
  auto integer = llvm::dyn_cast<mlir::IntegerAttr>(attribute);
  if (!integer)
    return std::nullopt;
  const llvm::APInt value = integer.getValue();
  return value.isSingleWord() ? std::optional(value.getZExtValue())
                              : std::nullopt;
}

/// A dialect's own attribute gives its case away only in its text.
template <class Enum>
DAGMATCH_COLD bool wrapsCase([[maybe_unused]] mlir::Attribute attribute,
                             [[maybe_unused]] Enum wanted) {
  // ODS declares this beside each enum.
  if constexpr (requires { stringifyEnum(wanted); })
    return !llvm::isa<mlir::StringAttr>(attribute) &&
           isEnumCase(attribute, stringifyEnum(wanted));
  return false;
}

template <auto Case>
struct EnumHead {
  using Enum = decltype(Case);
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Literal,
             .sort = Sort::Attribute,
             .label = "m_Enum",
             .flags = InternsName,
             .index = static_cast<int>(Case),
             .detail = typeKey<decltype(Case)>,
             .literal = static_cast<std::int64_t>(Case)});
  static DAGMATCH_INLINE unsigned test(mlir::Attribute attribute) {
    constexpr auto wanted =
        static_cast<std::make_unsigned_t<decltype(Case)>>(Case);
    const std::optional<std::uint64_t> bits = bitsOf(attribute);
    return (bits ? *bits == wanted : wrapsCase(attribute, Case)) ? EitherWay
                                                                 : 0U;
  }
};

inline constexpr auto typeOfAttribute = [](mlir::Attribute attribute) {
  auto typed = llvm::dyn_cast<mlir::TypedAttr>(attribute);
  return typed ? typed.getType() : nullptr;
};

inline constexpr auto attributeOfConstant = [](mlir::Value value) {
  return foldedAttribute(soleDefinition(value));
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

/// The result of a constant op whose attribute matches the patterns. Unlike
/// `m_Const` it takes any attribute, as it is stored, and looks through no op.
inline constexpr detail::Projection<"m_ConstantAttr", detail::Sort::Value,
                                    detail::Sort::Attribute,
                                    detail::attributeOfConstant>
    m_ConstantAttr{};

/// An attribute that has a type, such as a number, if that type matches.
inline constexpr detail::Projection<"m_AttrType", detail::Sort::Attribute,
                                    detail::Sort::Type, detail::typeOfAttribute>
    m_AttrType{};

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
