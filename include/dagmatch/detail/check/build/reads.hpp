// What a rule can tell about the IR that it matches. What it cannot tell apart
// need not be built twice.
#pragma once

#include "dagmatch/detail/check/build/freedom.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

namespace dagmatch::check::detail {

inline bool hasLabel(const Syntax &node,
                     std::initializer_list<llvm::StringRef> labels) {
  return llvm::is_contained(labels, llvm::StringRef(node.info->label));
}

/// Whether `node`, of a pattern or a replacement, is a user's code that reads
/// the match.
inline bool isLambda(const Syntax &node) {
  if (node.kind == Kind::Function)
    return (node.info->flags & dagmatch::detail::Opaque) && node.arity > 0 &&
           !hasLabel(node, {"b_Create"});
  return (node.kind == Kind::Test || node.kind == Kind::Relation) &&
         hasLabel(node, {"where", "m_If", "m_Mlir", "m_Related"}) &&
         !node.info->condition;
}

inline bool isName(const Syntax &node) {
  return node.kind == Kind::Capture || node.kind == Kind::Root;
}

/// The root goes by the names "rootOp" and "rootValue".
struct Reads {
  Reads() = default;
  Reads(const Syntax &pattern, const Syntax &replacement) {
    anyNode(pattern, [&](const Syntax &node) {
      seesShapes |=
          freedomOf(node).freedom == Freedom::Shapes ||
          (node.info->condition && anyNode(*node.info->condition, readsShape));
      noteLambda(node);
      return false;
    });
    anyNode(replacement, [&](const Syntax &node) {
      seesShapes |= readsShape(node);
      sharesFlags |= hasLabel(node, {"b_SharedFlags"});
      dropsWrappedFlags |= hasLabel(node, {"b_SharedFlags", "b_FlagsOf"});
      noteLambda(node);
      return false;
    });
    noteKept(replacement);
  }

  /// The names that a lambda is given.
  std::set<std::string> byLambdas;
  /// The names whose ops stay, or lend their attributes to new ones.
  std::set<std::string> kept;
  bool hasLambda = false, seesShapes = false, updatesRoot = false;
  /// New ops get the flags that all matched ops have.
  bool sharesFlags = false;
  /// The flags of new ops depend on whether a fold overflows.
  bool dropsWrappedFlags = false;

private:
  static bool readsShape(const Syntax &node) {
    return hasLabel(node, {"sizesOf", "rankOf", "countOf", "b_Shaped",
                           "b_MemRef", "m_Type"});
  }

  void noteLambda(const Syntax &node) {
    if (!isLambda(node))
      return;
    hasLambda = true;
    anyNode(node, [&](const Syntax &part) {
      if (isName(part))
        byLambdas.insert(part.name());
      return false;
    });
  }

  void noteKept(const Syntax &node) {
    if (isName(node))
      kept.insert(node.name());
    if (node.kind == Kind::BuildUpdate) {
      updatesRoot = true;
      if (!anyNode(node, [](const Syntax &part) {
            return hasLabel(part, {"b_Operands"});
          }))
        kept.insert("rootOp");
    }
    if (node.kind != Kind::Fold && !hasLabel(node, {"b_Type"}))
      for (int i = hasLabel(node, {"b_At"}); i < node.arity; ++i)
        noteKept(node[i]);
  }
};

} // namespace dagmatch::check::detail
