// The type of every replacement expression. The factories are in builders.hpp.
#pragma once

#include "dagmatch/pattern/captures.hpp"

namespace dagmatch {
namespace detail {

/// An op that a replacement has built.
struct NewOp {
  mlir::Operation *op = nullptr;
  operator mlir::Value() const { return soleResult(op); }
};

constexpr bool isRead(const Syntax &node) {
  return node.kind == Kind::Capture || node.kind == Kind::Maybe ||
         node.kind == Kind::Root;
}

constexpr bool isBuilder(const Syntax &node) {
  return node.traits.usage == Usage::Built;
}

/// Whether `holds` for `node` or anything under it.
constexpr bool anyNode(const Syntax &node, auto holds) {
  for (int i = 0; i < node.arity; ++i)
    if (anyNode(node[i], holds))
      return true;
  return holds(node);
}

/// Whether `node` can stand where values are wanted.
constexpr bool givesValues(const Syntax &node) {
  return node.sort != Sort::Clause &&
         (node.sort == Sort::Values || fits(Sort::Value, node.sort));
}

/// Whether the value of child `index` is dropped or handed on, so that an op
/// there needs no result types: a statement of a region or of a `b_Let`.
constexpr bool isStatement(const Syntax &node, int index) {
  return node.info->inner == Sort::Block ||
         ((node.info->flags & DefinesName) && index > 1);
}

constexpr int regionsGivenTo(const Syntax &op) {
  int regions = 0;
  for (int i = 0; i < op.arity; ++i)
    regions += (op[i].info->flags & GivesRegion) != 0;
  return regions;
}

/// What the class of a new op tells of its regions and attributes. Its
/// `detail` is the key of an attribute that it needs.
constexpr Finding checkParts(const Syntax &op) {
  const int regions = regionsGivenTo(op);
  bool lacksAttribute = op.info->detail != keyOf("") && (op.flags & ByClass);
  for (int i = 0; i < op.arity; ++i)
    lacksAttribute &= op[i].info->name != op.info->detail;
  if (regions < op.info->minRegions || regions > op.info->maxRegions)
    return {Fault::RegionCount, op.name()};
  if (lacksAttribute)
    return {Fault::MissingAttribute, op.name()};
  return {};
}

constexpr Finding checkBuilder(const Syntax &node) {
  const bool isOp = node.kind == Kind::BuildOp;
  for (int i = 0; i < node.arity; ++i) {
    const Syntax &child = node[i];
    const bool isPart = child.kind == Kind::BuildPart;
    if (!isRead(child) && !isBuilder(child))
      return {Fault::PatternInReplacement, principal(child).name()};
    if ((isPart && !isOp) ||
        (!isPart && node.info->inner == Sort::Value && !givesValues(child)))
      return {Fault::WrongSort, principal(child).name()};
    if (child.kind == Kind::BuildOp && !(child.flags & HasResultTypes) &&
        !isStatement(node, i))
      return {Fault::NoResultType, child.name()};
  }
  if ((node.info->flags & Uncallable) && (node.info->flags & NamesAttribute))
    return {Fault::AttributeType, node.name()};
  if (node.info->flags & Uncallable)
    return {Fault::FunctionSignature,
            node.arity ? node[0].name() : node.name()};
  if (!isOp)
    return {};
  const Finding operands = checkOperands(node);
  return operands.fault != Fault::None ? operands : checkParts(node);
}

/// A replacement expression.
template <class Head, class... Children>
class Builder : public Node<Head, Children...> {
  using Base = Node<Head, Children...>;

public:
  using Base::Base;
  static constexpr Finding finding = checkBuilder(Base::syntax);
};

template <class T>
inline constexpr bool isExpression = isPattern<T>;
template <class... Parts>
inline constexpr bool isExpression<Builder<Parts...>> = true;

template <class... Parts>
struct ReadOf<Builder<Parts...>> {
  using Type = typename Builder<Parts...>::HeadType::Read;
};

/// The sort of a C++ value in a replacement. All that is not values is data.
template <class T>
inline constexpr Sort sortOfResult =
    std::is_convertible_v<T, mlir::Value> ? Sort::Value
    : std::is_convertible_v<const T &, mlir::ValueRange> ||
            std::is_convertible_v<T, mlir::ResultRange> ||
            std::is_convertible_v<T, mlir::Operation *>
        ? Sort::Values
        : Sort::Attribute;

template <class T>
struct GivenHead {
  using Read = T;
  static constexpr NodeInfo info =
      keyed({.kind = Kind::Function,
             .sort = sortOfResult<T>,
             .label = "given",
             .flags = Opaque,
             .detail = std::is_enum_v<T> ? keyOf("enum") : 0});
  T evaluate(auto &) const { return value; }
  T value;
};

/// An argument of a `b_` factory: an expression, or a C++ value wrapped in one.
template <class T>
using Argument = std::conditional_t<isExpression<T>, T, Builder<GivenHead<T>>>;

template <class T>
constexpr Argument<T> asArgument(const T &argument) {
  if constexpr (isExpression<T>)
    return argument;
  else
    return {GivenHead<T>{argument}};
}

/// The return type of a factory: the expression, or a refusal of it.
template <class Head, class... Arguments>
using Build = Assembled<Builder, Head, Argument<Arguments>...>;

} // namespace detail

/// What a rule can replace its root with: a capture, or a `b_` expression.
template <class T>
concept Replacement = detail::isExpression<T>;

} // namespace dagmatch
