// Numbers as a model's author writes them: `jnp.sqrt(2 / jnp.pi)` reaches us as
// ops on constants, each of which rounds.
#pragma once

#include "dagmatch/detail/graphs/unpack.hpp"
#include "dagmatch/dialects/hlo_meanings.hpp"
#include "dagmatch/graphs/ties.hpp"
#include "dagmatch/pattern/logic.hpp"

#include <cmath>

namespace dagmatch {
namespace detail {

/// A number, and how far rounding may have moved it from what was meant.
struct Approximation {
  double value = 0;
  double error = 0;

  bool mayBe(double wanted) const {
    return value == wanted || std::abs(value - wanted) <= error;
  }

  Approximation reciprocal() const {
    return {1 / value, error / (value * value)};
  }

  /// With half a unit in the last place of `type` more. No one writes all the
  /// digits of an f64, so that counts as an f32.
  Approximation roundedTo(mlir::Type type) const {
    const llvm::fltSemantics *real = semanticsOf(elementTypeOf(type));
    if (!real || !std::isnormal(value))
      return *this;
    const int bits = std::min(llvm::APFloat::semanticsPrecision(*real), 23U);
    return {value, error + std::ldexp(1, std::ilogb(value) - bits)};
  }
};

/// Works out a splat that is a constant, or a little float arithmetic on
/// constants. A comparison gives 0 or 1.
template <class D>
class Calculator {
public:
  static std::optional<Approximation> valueOf(D &dialect, mlir::Value value) {
    return Calculator(dialect).compute(value);
  }

private:
  explicit Calculator(D &dialect) : dialect(dialect) {}

  std::optional<Approximation> compute(mlir::Value value) {
    mlir::Operation *op = soleDefinition(value);
    if (!op || --budget < 0)
      return std::nullopt;
    const mlir::Type type = value.getType();
    if (op->getNumOperands() == 0) {
      const Constant constant = findConstant(dialect, value);
      const std::optional<Number> number =
          constant ? constant.splat() : std::nullopt;
      return number ? std::optional(
                          Approximation{number->toDouble()}.roundedTo(type))
                    : std::nullopt;
    }
    if (mayBeWrapper(dialect, op) &&
        (onlyMovesElements(dialect, op) || isOp<m_Slice>(dialect, op)))
      return compute(op->getOperand(0));
    // This spares a search of all that lies behind an ordinary tensor.
    const auto shape = shapeOf(type);
    if (shape && !shape->empty() && !isConvert(dialect, op) &&
        !llvm::all_of(op->getOperands(), [&](mlir::Value operand) {
          return mayBeConstantOrWrapper(dialect, operand);
        }))
      return std::nullopt;
    const auto a = compute(op->getOperand(0));
    const auto b =
        a && op->getNumOperands() == 2 ? compute(op->getOperand(1)) : a;
    if (!b)
      return std::nullopt;
    if (isOp<m_Gt>(dialect, op) &&
        std::abs(a->value - b->value) > a->error + b->error)
      return Approximation{a->value > b->value ? 1.0 : 0.0};
    // Every type of number holds these two.
    if (isConvert(dialect, op) && (a->value == 0 || a->value == 1) &&
        isWorkingFloat(op->getOperand(0).getType()) &&
        elementTypeOf(type).isInteger() && storedWidth(elementTypeOf(type)) > 1)
      return Approximation{a->value};
    const auto result = isWorkingFloat(type) ? apply(op, *a, *b) : std::nullopt;
    return result ? std::optional(result->roundedTo(type)) : result;
  }

  std::optional<Approximation> apply(mlir::Operation *op, Approximation a,
                                     Approximation b) {
    if (isConvert(dialect, op))
      return convert(a, elementTypeOf(op->getOperand(0).getType()),
                     elementTypeOf(op->getResult(0).getType()));
    if (isOp<m_Neg>(dialect, op))
      return Approximation{-a.value, a.error};
    if (isOp<m_Sub>(dialect, op))
      return Approximation{a.value - b.value, a.error + b.error};
    if (const bool divides = isOp<m_Div>(dialect, op);
        divides || isOp<m_Mul>(dialect, op)) {
      b = divides ? b.reciprocal() : b;
      return Approximation{a.value * b.value, std::abs(a.value) * b.error +
                                                  std::abs(b.value) * a.error};
    }
    if (const bool inverts = isOp<m_Rsqrt>(dialect, op);
        inverts || isOp<m_Sqrt>(dialect, op)) {
      const Approximation root = {std::sqrt(a.value),
                                  a.error / (2 * std::sqrt(a.value))};
      return inverts ? root.reciprocal() : root;
    }
    return std::nullopt;
  }

  /// The number itself changes here, since it may overflow or vanish.
  static std::optional<Approximation> convert(Approximation a, mlir::Type from,
                                              mlir::Type to) {
    // Extending an i1 gives 1 in one op and -1 in another.
    if (from.isInteger(1))
      return std::nullopt;
    llvm::APFloat number(a.value);
    bool lossy = false;
    for (const llvm::fltSemantics *real :
         {semanticsOf(to), &llvm::APFloat::IEEEdouble()})
      number.convert(*real, llvm::APFloat::rmNearestTiesToEven, &lossy);
    return Approximation{number.convertToDouble(), a.error};
  }

  D &dialect;
  /// In ops. It also ends cycles.
  int budget = 48;
};

/// An op that multiplies `operand` by a computed number, or divides it by one.
struct Scaling {
  mlir::Operation *op = nullptr;
  AlignedValue operand;
  Approximation factor;
};

/// The scaling at `value` or, with `looksThrough`, behind its wrappers.
template <class D>
std::optional<Scaling> findScaling(D &dialect, AlignedValue value,
                                   bool looksThrough) {
  bool divides = false;
  mlir::Operation *op =
      findBehind(dialect, value, looksThrough, [&](mlir::Operation *each) {
        return isOp<m_Mul>(dialect, each) ||
               (divides = isOp<m_Div>(dialect, each));
      });
  if (!op || !isWorkingFloat(value.value.getType()))
    return std::nullopt;
  for (int side = 1; side >= int{divides}; --side)
    if (const auto number =
            Calculator<D>::valueOf(dialect, op->getOperand(side)))
      return Scaling{op,
                     {op->getOperand(1 - side), value.alignment},
                     divides ? number->reciprocal() : *number};
  return std::nullopt;
}

inline mlir::Attribute asAttribute(mlir::Value near, Approximation number) {
  return mlir::FloatAttr::get(mlir::Float64Type::get(near.getContext()),
                              number.value);
}

inline constexpr const char *isNoNumber =
    "it is not a number that constants give";

template <Name Label, Number Value, bool OrLess>
struct AboutHead {
  static constexpr NodeInfo info = keyed({.kind = Kind::Test,
                                          .sort = Sort::Value,
                                          .label = Label.text,
                                          .flags = OrLess ? 0U : Rounds,
                                          .literal = Value});
  static constexpr bool takesDialect = true;
  template <class D>
  static Verdict test(D &dialect, mlir::Value value) {
    const auto number = Calculator<D>::valueOf(dialect, value);
    if (!number)
      return decline(isNoNumber);
    if (number->mayBe(Value.toDouble()) ||
        (OrLess && number->value < Value.toDouble()))
      return true;
    return decline("it is another number");
  }
};

struct ComputedHead : UnpackHead<"m_Computed", 0> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    const auto number = Calculator<D>::valueOf(dialect, subject.value);
    if (!number)
      return decline(isNoNumber);
    parts.attributes = {asAttribute(subject.value, *number)};
    return true;
  }
};

struct ScaledHead : UnpackHead<"m_Scaled", 1, PerElement, m_Mul, m_Div> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    const auto scaling = findScaling(dialect, subject, parts.inFormula);
    if (!scaling)
      return false;
    parts.ops = {scaling->op};
    parts.values = {scaling->operand};
    parts.attributes = {asAttribute(subject.value, scaling->factor)};
    return true;
  }
};

template <class D>
DAGMATCH_NOINLINE Verdict isScaledBy(D &dialect, AlignedValue subject,
                                     Unpacked &parts, double factor) {
  const auto scaling = findScaling(dialect, subject, parts.inFormula);
  if (!scaling)
    return false;
  parts.ops = {scaling->op};
  parts.values = {scaling->operand};
  return scaling->factor.mayBe(factor)
             ? Verdict(true)
             : decline("its factor is another number");
}

template <Number Factor>
struct TimesHead {
  static constexpr NodeInfo info = [] {
    NodeInfo info = UnpackHead<"m_Times", 1, PerElement, m_Mul, m_Div>::info;
    info.literal = Factor;
    return keyed(info);
  }();
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    return isScaledBy(dialect, subject, parts, Factor.toDouble());
  }
};

} // namespace detail

/// A splat that is this number but for rounding. It may be computed from
/// constants by `-`, `*`, `/`, square roots and converts.
template <Number Value>
inline constexpr detail::Pattern<detail::AboutHead<"m_About", Value, false>>
    m_About{};

/// As `m_About`, or any number below.
template <Number Value>
inline constexpr detail::Pattern<detail::AboutHead<"m_AtMost", Value, true>>
    m_AtMost{};

/// Any such splat. `number` matches it as an f64 `FloatAttr`.
template <PatternLike N>
constexpr detail::Make<detail::ComputedHead, N> m_Computed(const N &number) {
  return {detail::ComputedHead(), number};
}

/// `value` times such a number, or over its reciprocal.
template <PatternLike P, PatternLike N>
constexpr detail::Make<detail::ScaledHead, P, N> m_Scaled(const P &value,
                                                          const N &factor) {
  return {detail::ScaledHead(), value, factor};
}

/// `m_Scaled` by about `Factor`.
template <Number Factor, PatternLike P>
constexpr detail::Make<detail::TimesHead<Factor>, P> m_Times(const P &value) {
  return {detail::TimesHead<Factor>(), value};
}

/// `Factor * a * b`, grouped in any way.
template <Number Factor, PatternLike A, PatternLike B>
constexpr auto m_Times(const A &a, const B &b) {
  return m_AnyOf(m_Mul(m_Times<Factor>(a), b), m_Mul(a, m_Times<Factor>(b)),
                 m_Times<Factor>(m_Mul(a, b)));
}

} // namespace dagmatch
