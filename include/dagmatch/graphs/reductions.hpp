// Reductions by meaning, and the broadcasts that spread them back.
#pragma once

#include "dagmatch/dialects/hlo_meanings.hpp"
#include "dagmatch/graphs/computed.hpp"

namespace dagmatch {
namespace detail {

/// A reduction in the IR.
struct Reduced {
  mlir::Operation *op = nullptr;
  Shape shape;
  /// Its axes, sorted and as the op states them.
  Axes axes;
  mlir::Attribute stated;
  /// Of its result.
  Alignment alignment;

  bool reduces(std::size_t axis) const {
    return llvm::is_contained(axes, std::int64_t(axis));
  }
};

/// Whether `number` is how many elements `shape` has along `axes`.
inline bool isSizeOf(Approximation number, Shape shape, const Axes &axes) {
  double size = 1;
  for (const std::int64_t axis : axes) {
    if (mlir::ShapedType::isDynamic(shape[axis]))
      return false;
    size *= static_cast<double>(shape[axis]);
  }
  return number.mayBe(size);
}

/// Works out where the operand of a reduction lies in the formula's frame, and
/// hands it and the axes to `parts`.
class Placement {
public:
  static Verdict place(const Reduced &reduced, Unpacked &parts) {
    const auto frame = shapeOf(parts.frame);
    const auto result = shapeOf(reduced.op->getResult(0).getType());
    if (!frame || !result)
      return decline("a shape is unranked");
    Placement placement(reduced, *frame, parts);
    if (!placement.findKeptAxes(*result))
      return decline("its result has the wrong shape");
    const bool standsBare = reduced.alignment.isDirect() && *result == *frame;
    if (standsBare || placement.isInPlace())
      return placement.giveInPlace();
    // A tie with the transposed operand then tells whether the axes are right.
    if (reduced.alignment.isAnyPrecision() &&
        (placement.findTransposition() || placement.findAxesOfMask()))
      return placement.giveTransposed();
    return decline("it is not spread back over the axes that it reduces");
  }

private:
  Placement(const Reduced &reduced, Shape frame, Unpacked &parts)
      : reduced(reduced), shape(reduced.shape), frame(frame), parts(parts) {}

  bool findKeptAxes(Shape result) {
    const bool keepsRank = result.size() == shape.size();
    const auto axes = axesOf(result, reduced.alignment, frame.size());
    if (!axes ||
        (!keepsRank && result.size() + reduced.axes.size() != shape.size()))
      return false;
    for (std::size_t i = 0, next = 0; i < shape.size(); ++i) {
      to.push_back(reduced.reduces(i) ? -1 : (*axes)[next]);
      next += keepsRank || !reduced.reduces(i);
    }
    return true;
  }

  bool isInPlace() const {
    if (shape.size() != frame.size())
      return false;
    for (std::size_t i = 0; i < shape.size(); ++i)
      if ((to[i] >= 0 && to[i] != std::int64_t(i)) ||
          (frame[i] != shape[i] && !(reduced.reduces(i) && frame[i] == 1)))
        return false;
    return true;
  }

  Verdict giveInPlace() {
    Alignment alignment = Alignment().inModeOf(reduced.alignment);
    const auto isUnknown = [&](std::int64_t axis) {
      return mlir::ShapedType::isDynamic(shape[axis]);
    };
    if (shape != frame || llvm::any_of(reduced.axes, isUnknown))
      alignment = alignment.exactly();
    const mlir::Value operand = reduced.op->getOperand(0);
    parts.frame = operand.getType();
    return give(alignment, reduced.axes);
  }

  /// Gives the reduced dimensions, in order, the axes that are left.
  bool findTransposition() {
    std::size_t axis = 0;
    const auto skipTaken = [&] {
      while (axis < frame.size() &&
             (frame[axis] == 1 || llvm::is_contained(to, std::int64_t(axis))))
        ++axis;
      return axis < frame.size();
    };
    for (std::size_t i = 0; i < shape.size(); ++i) {
      if (shape[i] == 1)
        continue;
      if (reduced.reduces(i) && !mlir::ShapedType::isDynamic(shape[i]) &&
          skipTaken())
        to[i] = static_cast<std::int64_t>(axis);
      if (to[i] < 0 || frame[to[i]] != shape[i])
        return false;
    }
    return !skipTaken() &&
           std::max(shape.size(), frame.size()) <= Alignment::maxRank;
  }

  /// A mask may lack some of the frame's axes, such as the heads. Its reduced
  /// dimensions get the last axes that are left.
  bool findAxesOfMask() {
    if (!elementTypeOf(reduced.op->getResult(0).getType()).isInteger(1) ||
        std::max(shape.size(), frame.size()) > Alignment::maxRank)
      return false;
    for (const std::int64_t i : reduced.axes)
      to[i] = -1;
    std::int64_t axis = std::ssize(frame);
    for (const std::int64_t i : llvm::reverse(reduced.axes)) {
      while (--axis >= 0 &&
             (frame[axis] != shape[i] || llvm::is_contained(to, axis))) {
      }
      if (axis < 0)
        return false;
      to[i] = axis;
    }
    return true;
  }

  Verdict giveTransposed() {
    Axes axes;
    for (const std::int64_t axis : reduced.axes)
      axes.push_back(to[axis]);
    return give(Alignment::along(to, frame.size()).inModeOf(reduced.alignment),
                axes);
  }

  Verdict give(Alignment alignment, const Axes &axes) {
    parts.values = {{reduced.op->getOperand(0), alignment}};
    if (auto stated = llvm::dyn_cast<mlir::DenseI64ArrayAttr>(reduced.stated);
        stated && stated.asArrayRef() == Shape(axes))
      parts.attributes = {stated};
    else
      parts.lists = {withoutUnits(axes)};
    return true;
  }

  const Reduced &reduced;
  Shape shape, frame;
  Unpacked &parts;
  /// The frame's axis for each dimension of the operand, or -1.
  Axes to;
};

/// Whether combining with `value` changes nothing. `Sign` is that of the
/// identity: 0 for a sum, and -1 for a maximum, whose identity is the least.
template <int Sign, class D>
bool isNeutral(D &dialect, mlir::Value value) {
  const Constant constant = findConstant(dialect, value);
  const std::optional<Number> number =
      constant ? constant.splat() : std::nullopt;
  if (!number || Sign == 0)
    return number && number->isZero();
  auto integer =
      llvm::dyn_cast<mlir::IntegerType>(elementTypeOf(value.getType()));
  if (!integer || integer.getWidth() > 64)
    return *number == Number(Sign * std::numeric_limits<double>::infinity());
  const unsigned width = integer.getWidth();
  if (readsAsSigned(integer, dialect.readsUnsigned()))
    return *number ==
           Number(Sign < 0 ? llvm::minIntN(width) : llvm::maxIntN(width));
  return *number == Number(Sign < 0 ? 0 : llvm::maxUIntN(width));
}

/// For a miss at `value`, which may be a reduction all the same.
template <class D>
Verdict explainOther(D &dialect, AlignedValue value, Unpacked &parts) {
  if (const auto scaling = findScaling(dialect, value, true))
    value = scaling->operand;
  mlir::Operation *op =
      findBehind(dialect, value, true, [&](mlir::Operation *each) {
        return isOp<m_Reduce>(dialect, each);
      });
  if (!op)
    return false;
  parts.ops = {op};
  return decline("it is another kind of reduction");
}

/// It is the meaning that a binding's rows name, and the head of its pattern.
template <Name Label, auto Combine, int Sign>
struct Reduction {
  template <PatternLike P, PatternLike A>
  constexpr Make<Reduction, P, A> operator()(const P &operand,
                                             const A &axes) const {
    return {*this, operand, axes};
  }

  // Not API.
  static constexpr Meaning<Label, 2, Algebra::None> meaning = {};
  static constexpr NodeInfo info =
      UnpackHead<Label, 1, PerElement | ByMeaning, meaning, Combine>::info;

  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    bool looksThrough = parts.inFormula;
    // `jnp.max(x, initial=-inf)` applies its initial value once more.
    AlignedValue outer = subject;
    const auto combines = [&](mlir::Operation *op) {
      return isOp<Combine>(dialect, op);
    };
    if (mlir::Operation *op =
            Sign ? findBehind(dialect, outer, looksThrough, combines) : nullptr)
      for (const int side : {0, 1})
        if (parts.ops.empty() &&
            isNeutral<Sign>(dialect, op->getOperand(side))) {
          parts.ops.push_back(op);
          subject = {op->getOperand(1 - side), outer.alignment};
          looksThrough = true;
        }
    const Declinable<Reduced> reduced =
        find(dialect, subject, looksThrough, parts);
    if (parts.explains && parts.ops.empty())
      return explainOther(dialect, subject, parts);
    return reduced ? Placement::place(*reduced, parts) : reduced.declined();
  }

  template <class D>
  static Declinable<Reduced> find(D &dialect, AlignedValue value,
                                  bool looksThrough, Unpacked &parts) {
    mlir::Attribute listed;
    mlir::Operation *op =
        findBehind(dialect, value, looksThrough, [&](mlir::Operation *each) {
          return (listed = Spellings<D, meaning>::stored(dialect, each)) !=
                 nullptr;
        });
    if (!op || op->getNumOperands() == 0 || !op->getOperand(0))
      return decline("");
    parts.ops.push_back(op);
    const auto shape = shapeOf(op->getOperand(0).getType());
    const auto axes = shape ? sortedAxes(listed, shape->size()) : std::nullopt;
    if (!axes)
      return decline("its axes are not those of a ranked operand");
    if (op->getNumOperands() > 1 &&
        !isNeutral<Sign>(dialect, op->getOperand(1)))
      return decline("its initial value changes the result");
    return Reduced{op, *shape, *axes, listed, value.alignment};
  }
};

using Sum = Reduction<"m_ReduceSum", m_Add, 0>;

struct MeanHead : UnpackHead<"m_Mean", 1, PerElement, m_Div, m_Mul> {
  template <class D>
  static Verdict unpack(D &dialect, AlignedValue subject, Unpacked &parts) {
    const auto scaling = findScaling(dialect, subject, parts.inFormula);
    if (!scaling)
      return parts.explains ? explainOther(dialect, subject, parts) : false;
    parts.ops.push_back(scaling->op);
    const Declinable<Reduced> sum =
        Sum::find(dialect, scaling->operand, true, parts);
    if (!sum)
      return sum.declined();
    if (!isSizeOf(scaling->factor.reciprocal(), sum->shape, sum->axes))
      return decline("the sum is not divided by the number of its terms");
    return Placement::place(*sum, parts);
  }
};

struct SizeOfHead : PlainHead<Kind::Test, "m_SizeOf", Sort::Value> {
  static constexpr bool takesDialect = true;
  template <class D>
  static Verdict test(D &dialect, mlir::Value size, mlir::Value of,
                      mlir::Attribute listed) {
    const auto number = Calculator<D>::valueOf(dialect, size);
    const auto shape = shapeOf(of.getType());
    const auto axes = shape ? sortedAxes(listed, shape->size()) : std::nullopt;
    if (number && axes && isSizeOf(*number, *shape, *axes))
      return true;
    return decline(number ? "it is not the size of those axes" : isNoNumber);
  }
};

struct WithinHead : PlainHead<Kind::Test, "m_Within", Sort::Attribute> {
  static Verdict test(mlir::Attribute some,
                      std::optional<mlir::DenseI64ArrayAttr> all) {
    auto listed = llvm::dyn_cast<mlir::DenseI64ArrayAttr>(some);
    if (listed && llvm::all_of(listed.asArrayRef(), [&](std::int64_t axis) {
          return !all || llvm::is_contained(all->asArrayRef(), axis);
        }))
      return true;
    return decline("it has an axis that the other list lacks");
  }
};

using SpreadHead =
    PlainHead<Kind::Spread, "m_Spread", Sort::Value, Sort::Value>;

} // namespace detail

/// The sum, maximum or minimum of `operand`. `axes` matches those that it runs
/// over, as a sorted `DenseI64ArrayAttr`. A binding's row for one says
/// `storedIn<"attribute">`; a second operand of its op must be the identity.
///
/// Inside `m_Spread`, `m_Elementwise` or `m_AnyPrecision` it is found behind
/// broadcasts and reshapes, which must put each kept axis back in its place.
inline constexpr detail::Sum m_ReduceSum{};
inline constexpr detail::Reduction<"m_ReduceMax", m_Max, -1> m_ReduceMax{};
inline constexpr detail::Reduction<"m_ReduceMin", m_Min, 1> m_ReduceMin{};
/// The same for whether any, or all, of some truths hold.
inline constexpr detail::Reduction<"m_ReduceAny", m_Or, 0> m_ReduceAny{};
inline constexpr detail::Reduction<"m_ReduceAll", m_And, 1> m_ReduceAll{};

/// Axes, each of which is among the captured `axes`. Given `maybe(axes)`, any
/// will do where that is not bound.
template <PatternLike A>
constexpr detail::Make<detail::WithinHead, A> m_Within(const A &axes) {
  return {detail::WithinHead(), axes};
}

/// A float sum over the number of its terms, or times the reciprocal of that.
template <PatternLike P, PatternLike A>
constexpr detail::Make<detail::MeanHead, P, A> m_Mean(const P &operand,
                                                      const A &axes) {
  return {detail::MeanHead(), operand, axes};
}

/// A reduction, or an elementwise formula of some, spread back over the axes
/// that it reduces, or given size 1 along them.
template <PatternLike Formula>
constexpr detail::Make<detail::SpreadHead, Formula>
m_Spread(const Formula &formula) {
  return {detail::SpreadHead(), formula};
}

/// A number, as for `m_About`, that is how many elements the captured `value`
/// has along the captured `axes`.
template <PatternLike V, PatternLike A>
  requires(V::syntax.sort == detail::Sort::Value &&
           A::syntax.sort == detail::Sort::Attribute)
constexpr detail::Make<detail::SizeOfHead, V, A> m_SizeOf(const V &value,
                                                          const A &axes) {
  return {detail::SizeOfHead(), value, axes};
}

} // namespace dagmatch
