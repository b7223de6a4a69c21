// A rule's folds as terms over one element of each constant, so that one proof
// covers all their values. Each function mirrors the one that computes the
// fold, and a proof checks on samples that they agree.
#pragma once

#include "dagmatch/detail/check/build/instance.hpp"
#include "dagmatch/detail/check/semantics/arith.hpp"
#include "dagmatch/detail/check/semantics/math.hpp"
#include "dagmatch/detail/fold/folded.hpp"
#include "dagmatch/detail/fold/widths.hpp"

namespace dagmatch::check::detail {

struct FoldTerm {
  Term value;
  Term isDefined, wrapsSigned, wrapsUnsigned;
  /// A number or a truth value that takes the type of what it meets.
  bool isPlain = false;
  dagmatch::detail::Fit fit = dagmatch::detail::Fit::Exact;
  /// It is of the type `index`.
  bool isIndex = false;
};

class FoldEncoder {
public:
  using FoldOp = dagmatch::detail::FoldOp;
  using Encoded = std::optional<FoldTerm>;

  /// `elementOf` gives the bits of this element of a constant, and `elsewhere`
  /// a truth value that stands for something that holds of another element.
  FoldEncoder(Graph &graph, const Instance &instance, unsigned indexWidth,
              llvm::function_ref<std::optional<Term>(mlir::Value)> elementOf,
              llvm::function_ref<Term()> elsewhere)
      : no(Term::constant(graph, false)), instance(instance),
        indexWidth(indexWidth), elementOf(elementOf), elsewhere(elsewhere) {}

  /// Nothing if some part of it has no term, as a list has none.
  Encoded encode(const Syntax &node) const {
    using dagmatch::detail::Fit;
    const llvm::StringRef label = node.info->label;
    if (node.kind == Kind::Capture)
      return node.sort == Sort::Constant ? constant(valueNamed(node))
                                         : std::nullopt;
    if (node.kind != Kind::Fold)
      return std::nullopt;
    if (node.arity == 0 && (node.info->flags & dagmatch::detail::HasLiteral ||
                            hasLabel(node, {"m_Near", "m_AllOnes"})))
      return literal(node.info->literal, label == "m_Near"      ? Fit::Rounded
                                         : label == "m_AllOnes" ? Fit::AllOnes
                                                                : Fit::Exact);
    if (hasLabel(node, {"widthOf", "precisionOf", "rankOf", "countOf",
                        "greatestOf", "leastOf"}))
      return measure(label, node[0]);
    if (hasLabel(node, {"signExtend", "zeroExtend", "truncate"}))
      return resize(label, encode(node[0]), node[1]);
    llvm::SmallVector<FoldTerm, 3> operands;
    for (int i = 0; i < node.arity; ++i)
      if (const Encoded operand = encode(node[i]))
        operands.push_back(*operand);
    if (std::ssize(operands) != node.arity)
      return std::nullopt;
    const auto op = FoldOp(node.info->detail);
    return op == FoldOp::None
               ? (node.arity == 1 ? applyNamed(label, operands[0])
                                  : std::nullopt)
           : node.arity == 1 ? applyUnary(op, operands[0])
           : node.arity == 2
               ? applyBinary(op, operands[0], operands[1])
               : applySelect(operands[0], operands[1], operands[2]);
  }

  /// An element of `value`, read as the match reads it.
  Encoded constant(mlir::Value value) const {
    const std::optional<Term> bits = value ? elementOf(value) : std::nullopt;
    if (!bits)
      return std::nullopt;
    const ElementType type = *typeOf(value.getType(), instance.isUnsigned);
    FoldTerm term =
        leaf(type.isFloat() ? bits->as(type)
                            : bits->asUnsigned().resized(type.width).as(type));
    term.isIndex = mlir::getElementTypeOrSelf(value).isIndex();
    return term;
  }

  /// Gives both one type. A plain number takes that of a constant.
  static void unify(FoldTerm &a, FoldTerm &b, bool keepsTruth) {
    const ElementType left = a.value.type, right = b.value.type;
    if (!a.isPlain && !b.isPlain) {
      if (left.width != right.width || left.format != right.format ||
          a.isIndex != b.isIndex) {
        b = a = undefined(a);
      } else if (left.isUnsigned() || right.isUnsigned()) {
        a.value = a.value.asUnsigned();
        b.value = b.value.asUnsigned();
      }
    } else if (!a.isPlain || !b.isPlain) {
      convertTo(a.isPlain ? a : b, a.isPlain ? right : left);
    } else if (!keepsTruth || left != right) {
      const ElementType plain = left.isFloat()    ? left
                                : right.isFloat() ? right
                                                  : plainType();
      convertTo(a, plain);
      convertTo(b, plain);
    }
  }

private:
  FoldTerm leaf(Term value, bool isPlain = false) const {
    return {value, !no, no, no, isPlain};
  }
  FoldTerm truth(Term holds, Term isDefined) const {
    return {holds, isDefined, no, no, true};
  }

  static FoldTerm undefined(FoldTerm term) {
    term.isDefined = term.value.truth(false);
    return term;
  }

  FoldTerm
  literal(Number number,
          dagmatch::detail::Fit fit = dagmatch::detail::Fit::Exact) const {
    const auto folded = dagmatch::detail::Folded::ofLiteral(number, fit);
    if (folded.fault)
      return undefined(leaf(no, true));
    FoldTerm term =
        leaf(Term::constant(*no.graph,
                            {folded[0], folded.format.real
                                            ? floatType(*folded.format.real)
                                            : plainType()}),
             true);
    term.fit = fit;
    return term;
  }

  static ElementType plainType() { return integerType(64, false); }

  mlir::Value valueNamed(const Syntax &read) const {
    const auto found = isName(read) ? instance.captures.find(read.name())
                                    : instance.captures.end();
    return found == instance.captures.end() ? nullptr : found->second;
  }

  std::optional<ElementType> typeOf(mlir::Type type, bool isUnsigned) const {
    std::optional<ElementType> element = ElementType::of(type, indexWidth);
    if (element && isUnsigned &&
        mlir::getElementTypeOrSelf(type).isSignlessIntOrIndex())
      element->kind = ElementType::Kind::Unsigned;
    return element;
  }

  Encoded measure(llvm::StringRef label, const Syntax &of) const {
    const mlir::Value value = valueNamed(of);
    if (label == "rankOf" || label == "countOf") {
      if (!value || of.sort == Sort::Type ||
          !llvm::isa<mlir::ShapedType>(value.getType()))
        return std::nullopt;
      const Shape shape = *shapeOf(value.getType());
      return literal(label == "rankOf" ? std::ssize(shape) : sizeOf(shape));
    }
    const Encoded fold = value ? std::nullopt : encode(of);
    if (!value && (!fold || fold->isPlain))
      return std::nullopt;
    const ElementType type =
        value ? *typeOf(value.getType(), false) : fold->value.type;
    if (type.isComplex() || (label == "precisionOf" && !type.isFloat()))
      return undefined(literal(0));
    if (label == "greatestOf" || label == "leastOf") {
      if (!value)
        return std::nullopt;
      FoldTerm limit = leaf(
          Term::constant(*no.graph, {dagmatch::detail::computing::limitOf(
                                         formatOf(type), label == "leastOf"),
                                     type}));
      limit.isIndex = mlir::getElementTypeOrSelf(value).isIndex();
      return limit;
    }
    FoldTerm size = literal(
        label == "widthOf" ? type.width
                           : llvm::APFloat::semanticsPrecision(*type.format));
    size.isDefined = fold ? fold->isDefined : size.isDefined;
    return size;
  }

  Encoded resize(llvm::StringRef label, Encoded a, const Syntax &like) const {
    const mlir::Value value = valueNamed(like);
    if (!a || !value)
      return std::nullopt;
    const ElementType from = a->value.type,
                      to = *typeOf(value.getType(),
                                   from.isUnsigned() && !from.isBool());
    if ((a->isPlain && label != "truncate") || !from.isInteger() ||
        !to.isInteger() ||
        (label == "truncate" ? to.width > from.width : to.width < from.width))
      return undefined(*a);
    a->value =
        (label == "signExtend" ? a->value.asSigned() : a->value.asUnsigned())
            .resized(to.width)
            .as(to);
    a->isIndex = mlir::getElementTypeOrSelf(value).isIndex();
    a->isPlain = false;
    a->fit = dagmatch::detail::Fit::Exact;
    return a;
  }

  static dagmatch::detail::NumberFormat formatOf(ElementType type) {
    return {type.width, !type.isUnsigned(), type.format};
  }

  /// Gives `a` another type, and makes it undefined where that lacks its
  /// number.
  static void convertTo(FoldTerm &a, ElementType to) {
    const Term from = a.value;
    if (from.isConstant()) {
      llvm::APInt bits = from.node->bits;
      const bool fits =
          reformat(bits, formatOf(from.type), formatOf(to),
                   std::exchange(a.fit, dagmatch::detail::Fit::Exact));
      a.value = Term::constant(*from.graph, {bits, to});
      a.isDefined = a.isDefined && from.truth(fits);
      return;
    }
    const Result there = convert(from, to),
                 back = convert(there.value, from.type);
    a.value = there.value;
    a.isDefined = a.isDefined && !there.poison && !back.poison &&
                  back.value == from &&
                  isNegative(there.value) == isNegative(from);
  }

  /// `value`, which comes from `a` and `b`.
  static FoldTerm joined(Term value, const FoldTerm &a, const FoldTerm &b) {
    return {value,
            a.isDefined && b.isDefined,
            a.wrapsSigned || b.wrapsSigned,
            a.wrapsUnsigned || b.wrapsUnsigned,
            a.isPlain && b.isPlain,
            a.fit,
            a.isIndex || b.isIndex};
  }

  /// Whether `x` is a positive power of two, and its exponent in 64 bits.
  static std::pair<Term, Term> exponentOf(Term x) {
    const Term bits = x.asUnsigned();
    const auto isOneBit = [](Term a) {
      return !isZero(a) && isZero(a & (a - a.like(1)));
    };
    const auto placeOf = [](Term bit) {
      Term place = Term::constant(*bit.graph, fromDouble(plainType(), 0));
      for (unsigned i = 1; i < bit.type.width; ++i)
        place = select(
            bit == bit.like(llvm::APInt::getOneBitSet(bit.type.width, i)),
            place.like(i), place);
      return place;
    };
    if (x.type.isInteger())
      return {x > x.like(0) && isOneBit(bits), placeOf(bits)};
    const int fraction =
        static_cast<int>(llvm::APFloat::semanticsPrecision(*x.type.format)) - 1;
    const int least = llvm::APFloat::semanticsMinExponent(*x.type.format);
    const Term field = (bits >> bits.like(fraction)).resized(64).asSigned();
    const Term hasNoFraction =
        isZero(bits << bits.like(x.type.width - fraction));
    return {x > x.like(0) && isFinite(x) &&
                select(isZero(field), isOneBit(bits), hasNoFraction),
            select(isZero(field), placeOf(bits) + field.like(least - fraction),
                   field + field.like(least - 1))};
  }

  Encoded applyNamed(llvm::StringRef label, FoldTerm a) const {
    const Term x = a.value;
    if (label == "fold")
      return a;
    if (label == "holds")
      return truth(a.isDefined && !isZero(x.asUnsigned()) && !elsewhere(), !no);
    if (label == "overflowsSigned" || label == "overflowsUnsigned")
      return truth(
          (label == "overflowsSigned" ? a.wrapsSigned : a.wrapsUnsigned) ||
              elsewhere(),
          a.isDefined);
    if (label == "isPowerOf2")
      return FoldTerm{exponentOf(x).first, a.isDefined, a.wrapsSigned,
                      a.wrapsUnsigned, true};
    if (label == "log2") {
      const auto [isPower, exponent] = exponentOf(x);
      a.isDefined = a.isDefined && isPower;
      a.value = exponent;
      if (x.type.isFloat())
        convertTo(a, x.type);
      else
        a.value = exponent.resized(x.type.width).as(x.type);
      return a;
    }
    if (label == "asUnsigned") {
      a.value = x.type.isFloat() ? x
                : a.isPlain      ? x.asSigned()
                                 : x.asUnsigned();
      return a;
    }
    const std::optional<Term> count = countBits(label, x.asUnsigned());
    if (!count)
      return std::nullopt;
    a.value = count->as(x.type);
    return x.type.isFloat() || a.isPlain ? undefined(a) : a;
  }

  Encoded applyUnary(FoldOp op, FoldTerm a) const {
    const Term x = a.value;
    if (op == FoldOp::Not) {
      a.value = x.type.isFloat() ? x : ~x;
      return x.type.isFloat() || a.fit == dagmatch::detail::Fit::AllOnes
                 ? undefined(a)
                 : a;
    }
    if (x.type.isFloat() || (op == FoldOp::Abs && x.type.isUnsigned())) {
      a.value = op == FoldOp::Neg ? -x : abs(x);
      return a;
    }
    const Encoded negated = applyBinary(FoldOp::Sub, literal(0), a);
    return op == FoldOp::Neg ? negated : applyBinary(FoldOp::Max, *negated, a);
  }

  Encoded compare(FoldOp op, FoldTerm a, FoldTerm b) const {
    if (a.value.type.isFloat() || b.value.type.isFloat() || a.fit != b.fit)
      unify(a, b, false);
    // Integers compare by value, whatever their widths.
    const unsigned width = std::max(a.value.type.width, b.value.type.width) + 1;
    const auto widened = [&](Term x) {
      return x.type.isFloat() ? x : x.resized(width).asSigned();
    };
    const Term x = widened(a.value), y = widened(b.value);
    return truth(op == FoldOp::Eq   ? x == y
                 : op == FoldOp::Ne ? x != y
                 : op == FoldOp::Lt ? x < y
                 : op == FoldOp::Gt ? x > y
                 : op == FoldOp::Le ? x <= y
                                    : x >= y,
                 a.isDefined && b.isDefined);
  }

  static Binary functionOf(FoldOp op) {
    // clang-format off
    switch (op) {
    case FoldOp::Add:  return plus;
    case FoldOp::Sub:  return minus;
    case FoldOp::Mul:  return times;
    case FoldOp::Div:  return quotient;
    case FoldOp::Rem:  return rest;
    case FoldOp::Min:  return minimum;
    case FoldOp::Max:  return maximum;
    case FoldOp::And:  return bitAnd;
    case FoldOp::Or:   return bitOr;
    case FoldOp::Xor:  return bitXor;
    case FoldOp::Shl:  return [](Term x, Term y) { return x << y; };
    case FoldOp::AShr: return [](Term x, Term y) { return x.asSigned() >> y; };
    case FoldOp::LShr: return [](Term x, Term y) { return x.asUnsigned() >> y; };
    default:           return nullptr;
    }
    // clang-format on
  }

  Encoded applyBinary(FoldOp op, FoldTerm a, FoldTerm b) const {
    if (isComparison(op))
      return compare(op, a, b);
    const Binary function = functionOf(op);
    if (!function)
      return std::nullopt;
    unify(a, b, isBitwise(op));
    const Term x = a.value, y = b.value;
    if (x.type.isFloat() && (isBitwise(op) || isShift(op)))
      return undefined(a);
    FoldTerm result = joined(function(x, y).as(x.type), a, b);
    const auto require = [&](Term condition) {
      result.isDefined = result.isDefined && condition;
    };
    if (x.type.isFloat()) {
      require(!isNaN(result.value) && (op == FoldOp::Div ? !isZero(y) : !no));
      return result;
    }
    if (isShift(op))
      require(!isPastWidth(y));
    if (op == FoldOp::Div || op == FoldOp::Rem)
      require(!isZero(y) &&
              (x.type.isUnsigned() ? !no
                                   : x != x.like(llvm::APInt::getSignedMinValue(
                                              x.type.width)) ||
                                         y != y.like(-1)));
    if (llvm::is_contained({FoldOp::Add, FoldOp::Sub, FoldOp::Mul, FoldOp::Shl},
                           op)) {
      const auto wraps = [&](Term p, Term q) {
        return op == FoldOp::Shl
                   ? (p << q >> q) != p
                   : overflows(function, p, q,
                               op == FoldOp::Mul ? p.type.width : 1);
      };
      result.wrapsSigned =
          result.wrapsSigned || wraps(x.asSigned(), y.asSigned());
      result.wrapsUnsigned =
          result.wrapsUnsigned || wraps(x.asUnsigned(), y.asUnsigned());
    }
    // Plain numbers are exact.
    if (result.isPlain) {
      require(!result.wrapsSigned && (op == FoldOp::Div ? isZero(x % y) : !no));
      result.wrapsSigned = result.wrapsUnsigned = no;
    }
    return result;
  }

  static Encoded applySelect(const FoldTerm &condition, FoldTerm a,
                             FoldTerm b) {
    unify(a, b, true);
    if (!condition.value.type.isBool())
      return undefined(a);
    FoldTerm result = joined(select(condition.value, a.value, b.value), a, b);
    result.isDefined = result.isDefined && condition.isDefined;
    result.wrapsSigned = result.wrapsSigned || condition.wrapsSigned;
    result.wrapsUnsigned = result.wrapsUnsigned || condition.wrapsUnsigned;
    return result;
  }

  Term no;
  const Instance &instance;
  unsigned indexWidth;
  llvm::function_ref<std::optional<Term>(mlir::Value)> elementOf;
  llvm::function_ref<Term()> elsewhere;
};

} // namespace dagmatch::check::detail
