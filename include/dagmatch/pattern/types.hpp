// Types, for `pattern.ofType(...)`. Capture one with `var<"t", mlir::Type>`.
#pragma once

#include "dagmatch/pattern/pattern.hpp"

namespace dagmatch {
namespace detail {

template <class First, class... Rest>
struct IsaHead {
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Test,
             .sort = sortOf<First>,
             .label = "m_Isa",
             .detail = typeKey<std::tuple<First, Rest...>>});
  static bool test(const Subject<sortOf<First>> &subject) {
    return (isA<First>(subject) || ... || isA<Rest>(subject));
  }
};

template <int Rank>
struct RankHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .sort = Sort::Type,
                                          .label = "m_Rank",
                                          .index = Rank});
  static bool test(mlir::Type type) {
    auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
    return shaped && shaped.hasRank() && shaped.getRank() == Rank;
  }
};

/// Whether `type` is printed as `text`, but for spaces.
DAGMATCH_COLD inline bool printsAs(mlir::Type type, llvm::StringRef text) {
  std::string printed, wanted = text.str();
  llvm::raw_string_ostream(printed) << type;
  std::erase(printed, ' ');
  std::erase(wanted, ' ');
  return printed == wanted;
}

template <Name Text>
struct ExactTypeHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .sort = Sort::Type,
                                          .label = "m_Type",
                                          .text = Text.text,
                                          .flags = InternsName});
  static bool test(mlir::Type type) { return printsAs(type, Text.text); }
};

inline constexpr auto hasStaticShape = [](mlir::Type type) {
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  return shaped && shaped.hasStaticShape();
};

inline constexpr auto isSignlessType = [](mlir::Type type) {
  return type.isSignlessInteger();
};
inline constexpr auto isSignedType = [](mlir::Type type) {
  return type.isSignedInteger();
};
inline constexpr auto isUnsignedType = [](mlir::Type type) {
  return type.isUnsignedInteger();
};

inline constexpr auto toElementType = &elementTypeOf;

inline mlir::Attribute asAttribute(mlir::Type type, std::int64_t number) {
  return mlir::IntegerAttr::get(mlir::IndexType::get(type.getContext()),
                                number);
}

inline constexpr auto toWidth = [](mlir::Type type) {
  const unsigned width = storedWidth(elementTypeOf(type));
  return width ? asAttribute(type, width) : nullptr;
};

inline constexpr auto toElementCount = [](mlir::Type type) {
  const std::optional<std::int64_t> count = elementCountOf(type);
  return count ? asAttribute(type, *count) : nullptr;
};

using SignedTest = Pattern<PlainHead<Kind::Signed, "m_Signed", Sort::Value>>;

} // namespace detail

/// A type, attribute, value or op of one of these classes or interfaces.
template <Capturable First, Capturable... Rest>
  requires((detail::sortOf<First> == detail::sortOf<Rest>) && ...)
inline constexpr detail::Pattern<detail::IsaHead<First, Rest...>> m_Isa{};

/// The type that MLIR prints so, as in `m_Type<"vector<4xf32>">`. In a
/// replacement it is that type.
template <Name Text>
inline constexpr detail::Pattern<detail::ExactTypeHead<Text>> m_Type{};

/// An integer type of any width, written as `i8`, `si8` or `ui8` is.
inline constexpr detail::Predicate<"m_SignlessInteger", detail::Sort::Type,
                                   detail::isSignlessType>
    m_SignlessInteger{};
inline constexpr detail::Predicate<"m_SignedInteger", detail::Sort::Type,
                                   detail::isSignedType>
    m_SignedInteger{};
inline constexpr detail::Predicate<"m_UnsignedInteger", detail::Sort::Type,
                                   detail::isUnsignedType>
    m_UnsignedInteger{};

/// A type whose element type matches. A scalar type is its own element type.
inline constexpr detail::Projection<"m_ElementType", detail::Sort::Type,
                                    detail::Sort::Type, detail::toElementType>
    m_ElementType{};

/// A type whose elements have this many bits, as in `m_Width(m_Splat<1>)`. An
/// index has 64.
inline constexpr detail::Projection<"m_Width", detail::Sort::Type,
                                    detail::Sort::Attribute, detail::toWidth>
    m_Width{};

/// A tensor or vector type that is known to have this many elements.
inline constexpr detail::Projection<"m_ElementCount", detail::Sort::Type,
                                    detail::Sort::Attribute,
                                    detail::toElementCount>
    m_ElementCount{};

/// A shaped type of this rank.
template <unsigned Rank>
inline constexpr detail::Pattern<detail::RankHead<Rank>> m_Rank{};

/// A shaped type with no dynamic dimension.
inline constexpr detail::Predicate<"m_StaticShape", detail::Sort::Type,
                                   detail::hasStaticShape>
    m_StaticShape{};

/// Matches `pattern` only where its value, or what it compares if it is `m_Lt`
/// or the like, is not of an unsigned type, and the match has taken the signed
/// form of ops by meaning. Floats count as signed.
template <PatternLike P>
constexpr detail::Make<detail::AllOfHead, P, detail::SignedTest>
m_Signed(const P &pattern) {
  return {detail::AllOfHead(), pattern, detail::SignedTest()};
}

} // namespace dagmatch
