// A pattern with its alternatives chosen and its logic stripped. This comes
// before any IR is built, since a late mention of a name may show that it must
// be a constant or an op.
#pragma once

#include "dagmatch/check/choices.hpp"
#include "dagmatch/syntax/syntax.hpp"

#include <set>
#include <string>

namespace dagmatch::check::detail {

using dagmatch::detail::Kind, dagmatch::detail::Sort, dagmatch::detail::Syntax;

/// An `m_AnyOf`, and which of its children.
using Alternative = std::pair<const Syntax *, std::size_t>;

/// How much a node says about the value that it matches, least first.
enum class Detail : std::uint8_t {
  None,
  Test,
  Name,
  NamedConstant,
  Constant,
  Op
};

/// Equal sub-patterns have one `Syntax`, so they take the same alternatives.
class Outline {
public:
  void decide(const Syntax &node, Choices &choices) {
    if (!cores.try_emplace(&node, &node).second || node.kind == Kind::Unless)
      return;
    if (node.kind == Kind::AnyOf) {
      const std::size_t index = choices.choose(node.arity);
      alternatives.emplace(&node, index);
      decide(*node.children[index], choices);
      cores[&node] = &coreOf(*node.children[index]);
      return;
    }
    for (int i = 0; i < node.arity; ++i)
      if (node[i].sort != Sort::Clause)
        decide(node[i], choices);
    if (node.kind == Kind::Relation)
      constantNames.insert(node[0].name());
    if (node.kind == Kind::Elementwise || node.kind == Kind::Factor)
      cores[&node] = &coreOf(node[0]);
    if (node.kind == Kind::AllOf)
      cores[&node] = &unite(node);
  }

  /// The part of `node` to build.
  const Syntax &coreOf(const Syntax &node) const {
    const auto known = cores.find(&node);
    return known == cores.end() ? node : *known->second;
  }

  /// What a capture must be, if the pattern says.
  const Syntax *definitionOf(const Syntax &capture) const {
    const auto known = definitions.find(&capture);
    return known == definitions.end() ? nullptr : known->second;
  }

  Detail detailOf(const Syntax &node) const {
    const Syntax &core = resolve(node);
    if (core.kind == Kind::Unless || core.kind == Kind::Wildcard)
      return Detail::None;
    if (core.kind == Kind::Capture)
      return core.sort == Sort::Constant ? Detail::NamedConstant : Detail::Name;
    if (core.sort == Sort::Constant || core.kind == Kind::Relation)
      return Detail::Constant;
    return core.kind == Kind::Op || core.kind == Kind::Through ||
                   core.kind == Kind::Regroup
               ? Detail::Op
               : Detail::Test;
  }

  /// Whether all uses of `node` can be one value with no loss of generality.
  /// Two uses of `m_Neg(_)` cannot.
  bool isShared(const Syntax &node) const {
    if (node.kind != Kind::Op)
      return node.kind == Kind::Capture;
    for (int i = 0; i < node.arity; ++i) {
      const Syntax &child = coreOf(node[i]);
      if (child.sort != Sort::Clause && !isShared(child) &&
          !(child.info->flags & dagmatch::detail::HasLiteral))
        return false;
    }
    return node.values > 0;
  }

  std::set<Alternative> alternatives;
  /// The captures that some relation reads as a constant.
  std::set<std::string> constantNames;

private:
  const Syntax &resolve(const Syntax &node) const {
    const Syntax *definition = definitionOf(coreOf(node));
    return definition ? resolve(*definition) : coreOf(node);
  }

  /// Defines the names of an `m_AllOf` as its most detailed part. Returns one
  /// of them, or else that part.
  const Syntax &unite(const Syntax &all) {
    const Syntax *best = &coreOf(all[0]);
    for (int i = 1; i < all.arity; ++i)
      if (detailOf(all[i]) > detailOf(*best))
        best = &coreOf(all[i]);
    for (int i = 0; i < all.arity; ++i) {
      const Syntax &name = resolve(all[i]);
      if (name.kind != Kind::Capture || &name == &resolve(*best))
        continue;
      definitions[&name] = best;
      best = &name;
    }
    return *best;
  }

  std::map<const Syntax *, const Syntax *> cores, definitions;
};

} // namespace dagmatch::check::detail
