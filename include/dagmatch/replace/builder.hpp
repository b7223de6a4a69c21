// The type of every replacement expression. The factories are in builders.hpp.
#pragma once

#include "dagmatch/detail/replace/algebra_heads.hpp"

namespace dagmatch {
namespace detail {

constexpr bool isRead(const Syntax &node) {
  return node.kind == Kind::Capture || node.kind == Kind::Maybe ||
         node.kind == Kind::Root;
}

constexpr bool isBuilder(const Syntax &node) {
  return node.traits.usage == Usage::Built;
}

/// Of all folds, only a fact of facts.hpp looks into values.
constexpr bool isFact(const Syntax &node) {
  return node.kind == Kind::Fold && node.info->inner == Sort::Value;
}

constexpr bool hasFact(const Syntax &tree) {
  return (tree.flags & MayDecline) && anyNode(tree, isFact);
}

/// Whether `node` can stand where values are wanted.
constexpr bool givesValues(const Syntax &node) {
  return node.sort != Sort::Clause &&
         (node.sort == Sort::Values || fits(Sort::Value, node.sort));
}

/// How many of its first children are names that it defines for its last.
constexpr int namesDefinedBy(const Syntax &node) {
  return !(node.info->flags & DefinesName)         ? 0
         : node.info->detail == keyOf("two names") ? 2
                                                   : 1;
}

/// Whether it gives what its last child does, as `b_Do` and `b_At` do.
constexpr bool isSequence(const Syntax &node) {
  return node.info->detail == keyOf("sequence");
}

/// Whether the value of child `index` is dropped or handed on, so that an op
/// there needs no result types: a statement of a region or of a `b_Let`.
constexpr bool isStatement(const Syntax &node, int index) {
  return node.info->inner == Sort::Block || isSequence(node) ||
         ((node.info->flags & (DefinesName | Iterates)) == DefinesName &&
          index > 1);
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
  bool lacksAttribute = op.info->detail != keyOf("") &&
                        (op.flags & (ByClass | CopiesAttributes)) == ByClass;
  for (int i = 0; i < op.arity; ++i)
    lacksAttribute &= op[i].info->name != op.info->detail;
  if (regions < op.info->minRegions || regions > op.info->maxRegions)
    return {Fault::RegionCount, op.name()};
  if (lacksAttribute)
    return {Fault::MissingAttribute, op.name()};
  return {};
}

/// Folds are written by functions that cannot refuse, so the expression that
/// takes one checks all of it.
constexpr Finding checkFold(const Syntax &node) {
  for (int i = 0; i < node.arity; ++i) {
    const Syntax &child = node[i];
    if (child.kind == Kind::Fold) {
      if (const Finding inner = checkFold(child); inner.fault != Fault::None)
        return inner;
    } else if ((!isRead(child) && child.kind != Kind::Function) ||
               ((node.info->flags & Uncallable) && givesValues(child) &&
                child.sort != Sort::Constant)) {
      return {Fault::NotConstant, principal(child).name()};
    }
  }
  if (node.info->flags & Uncallable)
    return {Fault::NotConstant, node.name()};
  return {};
}

constexpr Finding checkBuilder(const Syntax &node) {
  if (node.kind == Kind::Fold)
    return checkFold(node);
  const bool isOp = node.kind == Kind::BuildOp;
  for (int i = 0; i < node.arity; ++i) {
    const Syntax &child = node[i];
    const bool isPart = child.kind == Kind::BuildPart;
    if (!isRead(child) && !isBuilder(child))
      return {Fault::PatternInReplacement, principal(child).name()};
    // These were patterns, or folds, and nothing has checked them yet.
    if (child.kind == Kind::Fold || (child.info->flags & ByMeaning))
      if (const Finding inner = checkBuilder(child); inner.fault != Fault::None)
        return inner;
    if (child.kind == Kind::BuildUpdate ||
        ((child.info->flags & LeavesOut) && node.kind != Kind::BuildValues))
      return {Fault::OnlyAtTop, child.name()};
    if (isPart ? !isOp && node.kind != Kind::BuildUpdate &&
                     !(node.info->flags & CopiesAttributes)
               : node.kind == Kind::BuildUpdate ||
                     (node.info->inner == Sort::Value && !givesValues(child)))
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

  /// This op with more parts.
  template <class... More>
    requires(Head::info.kind == Kind::BuildOp)
  constexpr Assembled<detail::Builder, Head, Children..., More...>
  with(const More &...more) const {
    using Whole = Assembled<detail::Builder, Head, Children..., More...>;
    if constexpr (isRefusal<Whole>)
      return {};
    else
      return this->withChildren(
          [&](const auto &...own) { return Whole(Head(), own..., more...); });
  }
};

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

/// For the check of an attribute when its rule is bound.
template <class T>
inline constexpr Key kindOfGiven =
    keyOf(std::is_enum_v<T>                 ? "enum"
          : std::is_same_v<T, bool>         ? "truth"
          : std::is_integral_v<T>           ? "integer"
          : std::is_same_v<T, const char *> ? "text"
                                            : "");

template <class T>
struct GivenHead {
  using Read = T;
  static constexpr NodeInfo info = keyed({.kind = Kind::Function,
                                          .sort = sortOfResult<T>,
                                          .label = "given",
                                          .flags = Opaque,
                                          .detail = kindOfGiven<T>});
  T evaluate(auto &) const { return value; }
  T value;
};

/// What an argument of a `b_` factory stands for. A C++ value is wrapped in an
/// expression, and the pattern of a literal or of an op by meaning builds it.
template <class T>
struct ArgumentOf {
  using Type = std::conditional_t<isExpression<T>, T, Builder<GivenHead<T>>>;
};
template <class Head, class... Children>
  requires requires { typename BuildingHead<Head>::Type; }
struct ArgumentOf<Pattern<Head, Children...>> {
  using Type = Builder<typename BuildingHead<Head>::Type,
                       typename ArgumentOf<Children>::Type...>;
};
template <class T>
using Argument = typename ArgumentOf<T>::Type;

/// `from` as a tree of the same form, with other heads.
template <class To, class From>
constexpr To withHeadsOf(const From &from) {
  if constexpr (std::is_same_v<To, From>) {
    return from;
  } else if constexpr (To::stateless) {
    return {};
  } else if constexpr (From::syntax.arity == 0) {
    return {{{}, from.head().number}};
  } else {
    return [&]<std::size_t... I>(std::index_sequence<I...>) {
      return To({}, withHeadsOf<typename To::template Child<I>>(
                        from.template child<I>())...);
    }(std::make_index_sequence<From::syntax.arity>());
  }
}

template <class T>
constexpr Argument<T> asArgument(const T &argument) {
  if constexpr (isExpression<T>)
    return withHeadsOf<Argument<T>>(argument);
  else
    return {GivenHead<T>{argument}};
}

/// The return type of a factory: the expression, or a refusal of it.
template <class Head, class... Arguments>
using Build = Assembled<Builder, Head, Argument<Arguments>...>;

} // namespace detail

/// What a rule can replace its root with: a capture, a `b_` expression, a fold,
/// a literal or an op by meaning.
template <class T>
concept Replacement = detail::isExpression<T>;

} // namespace dagmatch
