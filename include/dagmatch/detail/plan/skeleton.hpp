// Rules that differ only in which ops and literals they name share one matcher.
// It is compiled from their *skeleton*, a pattern whose heads say where those
// stand in the rule's own. Binding a rule fills them in, and a match compares
// with a word from a table in place of one from the code.
#pragma once

#include "dagmatch/detail/plan/compiled.hpp"

namespace dagmatch::detail {

/// Larger trees are seldom alike.
inline constexpr int maxSkeletonSize = 32;

/// All that a skeleton knows of an op or a literal.
struct Anonymous {
  /// Of the first node with its head, in the rule's own tree. With -1, the head
  /// stays.
  int position = -1;
  Kind kind = Kind::Op;
  Sort sort = Sort::Op;
  unsigned flags = 0;
  /// How many operands it has, if that is known and it has one result.
  int operands = -1;
};

struct NewOp;

template <Anonymous Known>
struct AnonymousHead {
  using Class = void;
  using Read = NewOp;
  static constexpr AttributeTest test = nullptr;
  static constexpr NodeInfo info = [] {
    NodeInfo info = keyed({.kind = Known.kind,
                           .sort = Known.sort,
                           .inner = Sort::Value,
                           .flags = Known.flags,
                           .detail = Known.position,
                           .position = Known.position});
    info.name = info.identity;
    if (Known.operands >= 0) {
      info.minOperands = info.maxOperands = Known.operands;
      info.minResults = info.maxResults = 1;
    }
    return info;
  }();
};

/// Whether lowering needs no more of the op's name than that it differs from
/// the others in `root`.
constexpr bool canBeAnonymous(const Syntax &op, const Syntax &root, Rows rows) {
  const unsigned way = op.flags & (ByClass | ByName);
  if (!way || (op.flags & Segmented))
    return false;
  for (const Row &row : rows)
    if (row.opKey == op.info->name &&
        (way == ByName || isWrapper(row.meaningKey)))
      return false;
  return !anyNode(root, [way](const Syntax &node) {
    return node.kind == Kind::Unpack ||
           (node.kind == Kind::Op && !(node.flags & way));
  });
}

constexpr Anonymous anonymous(const Syntax &node, const Syntax &root,
                              Rows rows) {
  const NodeInfo &info = *node.info;
  if (node.kind == Kind::Op
          ? !canBeAnonymous(node, root, rows)
          : node.kind != Kind::Literal && node.kind != Kind::BuildOp)
    return {};
  Anonymous known{positionOf(info.identity, root), node.kind, node.sort};
  // A new op is known by its prototype alone.
  if (node.kind == Kind::BuildOp)
    return known;
  known.flags = info.flags & (ByClass | ByName | PerElement | Commutative);
  known.flags =
      (node.flags & InOrder ? known.flags & ~Commutative : known.flags) |
      InternsName;
  known.operands = hasShape(info, info.minOperands) ? info.minOperands : -1;
  return known;
}

template <class Head, Anonymous Known>
struct HeadOr
    : std::conditional<(Known.position < 0), Head, AnonymousHead<Known>> {};

/// Of `Tree`, which is a part of `Root`. Most leaves are captures, for which
/// `Root` is `void`, so that all rules share that answer.
template <class Tree, class Root, class Binding>
struct Skeleton {
  using Type = Tree;
};
template <template <class, class...> class Tree, class Head, class... Children,
          template <class, class...> class Root, class... Parts, class Binding>
struct Skeleton<Tree<Head, Children...>, Root<Parts...>, Binding> {
  template <class Child>
  using Part =
      typename Skeleton<Child,
                        std::conditional_t<Child::syntax.kind == Kind::Capture,
                                           void, Root<Parts...>>,
                        Binding>::Type;
  using Type =
      Tree<typename HeadOr<Head, anonymous(Tree<Head, Children...>::syntax,
                                           Root<Parts...>::syntax,
                                           Binding::rows)>::type,
           Part<Children>...>;
};

/// The plan that a rule with pattern `P` runs.
template <class P, class Binding>
struct SkeletonPlan {
  using Type = Compiled<P, Binding>;
};
template <class P, class Binding>
  requires(P::stateless && P::syntax.size <= maxSkeletonSize)
struct SkeletonPlan<P, Binding> {
  using Shared = Compiled<typename Skeleton<P, P, Binding>::Type, Binding>;
  // An error should name the op.
  using Type = std::conditional_t<Shared::finding.fault == Fault::None, Shared,
                                  Compiled<P, Binding>>;
};

} // namespace dagmatch::detail
