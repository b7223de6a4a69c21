// Constants. Each is found through the binding's broadcasts, reshapes,
// transposes and value-preserving converts, and is compared exactly: 257 is not
// a bf16 256. A scalar counts as a splat. Capture one with `var<"c",
// Constant>`.
#pragma once

#include "dagmatch/detail/support/interned_name.hpp"
#include "dagmatch/pattern/captures.hpp"

namespace dagmatch {
namespace detail {

DAGMATCH_NOINLINE inline bool isSplatOf(const Constant &constant,
                                        Number number) {
  return constant.splat() == number;
}

/// What a literal asks of each element: `holds`, or else to equal `number`.
struct NumberTest {
  bool (*holds)(Number) = nullptr;
  Number number = {};

  /// The readings with which the element in `bytes` passes.
  DAGMATCH_INLINE unsigned readingsOf(const ElementFormat &format,
                                      const char *bytes) const {
    if (!format.isSignless())
      return passes(format.read(bytes, false)) ? EitherWay : 0U;
    const unsigned asUnsigned =
        passes(format.readInteger(bytes, false)) ? EitherWay : 0U;
    // The readings differ only if the top bit is set.
    if (!bitAt(bytes, format.width - 1))
      return asUnsigned;
    return (asUnsigned & AsUnsigned) |
           (passes(format.readInteger(bytes, true)) ? AsSigned : 0U);
  }
  DAGMATCH_INLINE bool passes(Number element) const {
    return holds ? holds(element) : element == number;
  }
};

DAGMATCH_NOINLINE inline unsigned readingsOfEach(mlir::Attribute attribute,
                                                 const NumberTest &test) {
  const RawElements elements(attribute);
  unsigned readings = elements.size() == 0 ? 0U : EitherWay;
  for (std::size_t i = 0; readings && i < elements.size(); ++i) {
    const Number asSigned = elements.number(i, false);
    if (!test.passes(asSigned))
      readings &= AsUnsigned;
    if (!test.passes(asSigned.negative ? elements.number(i, true) : asSigned))
      readings &= AsSigned;
    // An index of 2^32 is zero on some targets.
    if (test.holds && llvm::isa<mlir::IndexType>(elements.type()))
      readings &=
          (test.holds(elements.narrowNumber(i, false)) ? AsSigned : 0U) |
          (test.holds(elements.narrowNumber(i, true)) ? AsUnsigned : 0U);
  }
  return readings;
}

/// The readings with which all elements pass. A dense splat needs no loop.
DAGMATCH_NOINLINE inline unsigned readingsWhere(mlir::Attribute attribute,
                                                const NumberTest &test) {
  auto dense = llvm::dyn_cast<DenseNumbersAttr>(attribute);
  if (!dense)
    return readingsOfEach(attribute, test);
  const ElementFormat format(elementTypeOf(dense.getType()));
  const llvm::ArrayRef<char> raw = dense.getRawData();
  if (raw.empty() || raw.size() * 8 != format.width ||
      llvm::isa<mlir::IndexType>(format.type))
    return readingsOfEach(attribute, test);
  return test.readingsOf(format, raw.data());
}

template <Number Value>
struct SplatHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Literal,
                                          .sort = Sort::Constant,
                                          .label = "m_Splat",
                                          .flags = InternsName | HasLiteral,
                                          .literal = Value});
  static unsigned test(mlir::Attribute attribute) {
    static constexpr NumberTest equality = {nullptr, Value};
    return readingsWhere(attribute, equality);
  }
};

/// Whether `attribute` is a float splat of `wanted`, rounded to its type at
/// once or by way of f32, as producers do. It may not round to zero or
/// overflow.
DAGMATCH_COLD inline bool isRoundedFrom(mlir::Attribute attribute,
                                        double wanted) {
  const RawElements elements(attribute);
  const llvm::fltSemantics *real =
      elements.size() == 1 ? semanticsOf(elements.type()) : nullptr;
  const auto roundsToIt = [&](double source) {
    llvm::APFloat rounded(source);
    bool lossy = false;
    const auto status =
        rounded.convert(*real, llvm::APFloat::rmNearestTiesToEven, &lossy);
    if ((status & llvm::APFloat::opOverflow) || (lossy && rounded.isZero()))
      return false;
    rounded.convert(llvm::APFloat::IEEEdouble(),
                    llvm::APFloat::rmNearestTiesToEven, &lossy);
    return elements.number(0, false) == rounded.convertToDouble();
  };
  return real &&
         (roundsToIt(wanted) ||
          (elements.bitWidth() < 32 && roundsToIt(static_cast<float>(wanted))));
}

template <Number Value>
struct NearHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Literal,
                                          .sort = Sort::Constant,
                                          .label = "m_Near",
                                          .flags = InternsName | Rounds,
                                          .literal = Value});
  static unsigned test(mlir::Attribute attribute) {
    return isRoundedFrom(attribute, Value.toDouble()) ? EitherWay : 0U;
  }
};

template <Name Label, const auto &Holds>
struct EachNumberHead
    : PlainHead<Kind::Literal, Label, Sort::Constant, Sort::Any, InternsName> {
  static unsigned test(mlir::Attribute attribute) {
    static constexpr NumberTest predicate = {Holds};
    return readingsWhere(attribute, predicate);
  }
};

struct SplatOfHead
    : PlainHead<Kind::Test, "m_SplatOf", Sort::Constant, Sort::Any, Opaque> {
  bool test(const Constant &constant) const {
    return isSplatOf(constant, number);
  }
  Number number;
};

inline constexpr auto isZero = [](Number n) { return n.isZero(); };
inline constexpr auto isPositive = [](Number n) { return n.isPositive(); };
inline constexpr auto isNegative = [](Number n) { return n.isNegative(); };
inline constexpr auto isNonZero = [](Number n) {
  return n.isPositive() || n.isNegative();
};

inline constexpr auto isConstant = [](const Constant &) { return true; };
inline constexpr auto isSplat = [](const Constant &c) {
  return c.splat().has_value();
};

inline constexpr auto isScalar = [](const Constant &constant) {
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(constant.type());
  return (!shaped || (shaped.hasRank() && shaped.getRank() == 0)) &&
         isSplat(constant);
};

inline constexpr auto isIndex = [](const Constant &c) {
  return c.type().isIndex() && isSplat(c);
};

inline constexpr auto isAllOnes = [](const Constant &constant) {
  const mlir::Type type = elementTypeOf(constant.type());
  const RawElements elements(constant.attribute());
  // Through a convert it is the number that is kept, not the bits.
  if (!type.isIntOrIndex() || elements.size() != 1 || elements.type() != type)
    return type.isIntOrIndex() && isSplatOf(constant, -1);
  const char *bytes = elements.bytes(0);
  const unsigned whole = elements.bitWidth() / 8,
                 rest = elements.bitWidth() % 8;
  for (unsigned i = 0; i < whole; ++i)
    if (bytes[i] != '\xff')
      return false;
  return rest == 0 || (~bytes[whole] & ((1 << rest) - 1)) == 0;
};

struct SignOfHead : PlainHead<Kind::Relation, "m_SignOf", Sort::Value> {
  static bool relates(Number sign, Number of, mlir::Type) {
    if (of.isZero())
      return sign == of;
    return !of.isNaN() && sign == Number(of.negative ? -1 : 1);
  }
};

struct ReciprocalOfHead
    : PlainHead<Kind::Relation, "m_ReciprocalOf", Sort::Value> {
  static bool relates(Number reciprocal, Number of, mlir::Type type) {
    if (of.form != Number::Form::Exact || of.isZero())
      return false;
    if (of.mantissa == 1)
      return reciprocal == Number(of.negative, 1, -of.exponent);
    const llvm::fltSemantics *real = semanticsOf(type);
    if (!real || storedWidth(type) > 64)
      return false;
    llvm::APFloat quotient(1.0 / of.toDouble());
    bool rounded = false;
    quotient.convert(*real, llvm::APFloat::rmNearestTiesToEven, &rounded);
    return quotient.isNormal() && reciprocal == quotient.convertToDouble();
  }
};

template <Name Description, const auto &Relates>
struct RelatedHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Relation,
                                          .sort = Sort::Value,
                                          .label = "m_Related",
                                          .text = Description.text,
                                          .detail = typeKey<RelatedHead>});
  static bool relates(Number number, Number other, mlir::Type) {
    return Relates(number, other);
  }
};

template <Name Label, const auto &Function>
using ConstantTest = Predicate<Label, Sort::Constant, Function>;

template <Name Label, const auto &Holds>
using EachNumber = Pattern<EachNumberHead<Label, Holds>>;

} // namespace detail

/// Any constant. In `m_Attr`, an integer, a float, or dense or resource
/// elements.
inline constexpr detail::ConstantTest<"m_Const", detail::isConstant> m_Const{};
/// An integer or float constant whose elements are all the same.
inline constexpr detail::ConstantTest<"m_AnySplat", detail::isSplat>
    m_AnySplat{};
/// An integer or float constant that is not shaped, or has rank 0.
inline constexpr detail::ConstantTest<"m_Scalar", detail::isScalar> m_Scalar{};
/// A constant of `index` type.
inline constexpr detail::ConstantTest<"m_Index", detail::isIndex> m_Index{};
/// An integer splat with every bit set, of any signedness.
inline constexpr detail::ConstantTest<"m_AllOnes", detail::isAllOnes>
    m_AllOnes{};

/// A splat of exactly this number, in any integer or float type. `m_Splat<0>`
/// does not match -0.0, which is `m_Splat<-0.0>`.
template <Number Value>
inline constexpr detail::Pattern<detail::SplatHead<Value>> m_Splat{};

/// A float splat of this number, rounded to the constant's own type.
template <Number Value>
inline constexpr detail::Pattern<detail::NearHead<Value>> m_Near{};

/// `m_Splat` of a number that is known only at run time.
constexpr detail::Pattern<detail::SplatOfHead> m_SplatOf(Number value) {
  return {{{}, value}};
}

/// Every element is 0, 0.0 or -0.0.
inline constexpr detail::EachNumber<"m_AnyZero", detail::isZero> m_AnyZero{};
/// Every element is above zero.
inline constexpr detail::EachNumber<"m_Positive", detail::isPositive>
    m_Positive{};
/// Every element is below zero, which -0.0 is not.
inline constexpr detail::EachNumber<"m_Negative", detail::isNegative>
    m_Negative{};
/// Every element is above or below zero: none is a zero or NaN.
inline constexpr detail::EachNumber<"m_NeverZero", detail::isNonZero>
    m_NeverZero{};

/// A constant that is the sign of the constant value `of`, element for element.
/// The sign of -0.0 is -0.0, and NaN has none.
template <Name Of>
constexpr auto
m_SignOf(detail::Pattern<detail::CaptureHead<Of, mlir::Value>> of) {
  return detail::Pattern<detail::SignOfHead, decltype(of)>();
}

/// A constant that is `1 / of`, correctly rounded, element for element. Past 64
/// bits only exact reciprocals match. Zeros have none.
template <Name Of>
constexpr auto
m_ReciprocalOf(detail::Pattern<detail::CaptureHead<Of, mlir::Value>> of) {
  return detail::Pattern<detail::ReciprocalOfHead, decltype(of)>();
}

/// A constant for which `Relates(element, element of the constant other)` holds
/// throughout.
template <Name Description, const auto &Relates, Name Other>
  requires std::predicate<decltype(Relates), Number, Number>
constexpr auto
m_Related(detail::Pattern<detail::CaptureHead<Other, mlir::Value>> other) {
  return detail::Pattern<detail::RelatedHead<Description, Relates>,
                         decltype(other)>();
}

} // namespace dagmatch
