// Whether one pattern matches all that another does. It answers yes only when
// sure, since a yes is a compile error.
#pragma once

#include "dagmatch/detail/plan/plan.hpp"
#include "dagmatch/pattern/binding.hpp"

namespace dagmatch::detail {

/// What follows treats a pattern as a tree, and must leave out such a one.
constexpr bool isHuge(const Syntax &root) {
  return root.size > maxNodes || root.depth > maxDepth;
}

/// Whether `holds` for all children of `node`, or else for any.
constexpr bool forChildren(bool all, const Syntax &node, auto holds) {
  for (int i = 0; i < node.arity; ++i)
    if (holds(node[i]) != all)
      return !all;
  return all;
}

class Subsumption {
public:
  constexpr explicit Subsumption(Rows rows = {}) : rows(rows) {}

  /// `specific` is a pattern, or a replacement read as the pattern of its ops.
  constexpr bool covers(const Syntax &general, const Syntax &specific) {
    if (general.kind == Kind::Wildcard)
      return true;
    if (general.kind == Kind::Capture)
      return coversByName(general, specific);
    if (specific.kind == Kind::AnyOf)
      return forChildren(true, specific, [&](const Syntax &alternative) {
        return Subsumption(*this).covers(general, alternative) &&
               alone(general);
      });
    if (general.info->isFinal)
      return false;
    if (general.kind == Kind::AnyOf || general.kind == Kind::AllOf)
      return forChildren(
          general.kind == Kind::AllOf, general,
          [&](const Syntax &part) { return attempt(part, specific); });
    if (specific.kind == Kind::AllOf)
      return forChildren(false, specific, [&](const Syntax &part) {
        return attempt(general, part);
      });
    if (general.kind == Kind::Op)
      return coversOp(general, specific);
    // Anything else must be written the same, with no name to tie.
    if (general.kind == Kind::Unless || general.kind == Kind::Every ||
        general.kind == Kind::Through || general.kind == Kind::Regroup ||
        general.kind == Kind::Exclusive || general.kind == Kind::Beside ||
        general.ranges + specific.ranges > 0)
      return general.hash == specific.hash && isClosed(general);
    if ((general.info->flags & Opaque) || general.arity != specific.arity ||
        general.info->identity != specific.info->identity)
      return false;
    for (int i = 0; i < general.arity; ++i)
      if (!covers(general[i], specific[i]))
        return false;
    return true;
  }

private:
  /// Whether it has no capture and no user code.
  static constexpr bool isClosed(const Syntax &node) {
    return node.kind != Kind::Capture && !(node.flags & Opaque) &&
           forChildren(true, node, isClosed);
  }

  /// Marks the names in `general` as tied to nothing known.
  constexpr bool alone(const Syntax &general) {
    if (general.kind == Kind::Capture && count < capacity)
      ties[count++] = {general.info->name, 0};
    return forChildren(true, general,
                       [&](const Syntax &part) { return alone(part); });
  }

  constexpr bool attempt(const Syntax &general, const Syntax &specific) {
    const int mark = count;
    const bool covered = covers(general, specific);
    count = covered ? count : mark;
    return covered;
  }

  /// A name's second mention is covered only if `specific` ties it too.
  constexpr bool coversByName(const Syntax &name, const Syntax &specific) {
    const bool needsProof = (name.flags & Narrows) ||
                            name.sort == Sort::Constant ||
                            name.sort == Sort::Op || name.sort == Sort::Block;
    if (needsProof && (specific.kind != Kind::Capture ||
                       specific.info->detail != name.info->detail))
      return false;
    // Two equal constants are one `Constant`, and not one value.
    const Key entity =
        specific.kind == Kind::Capture && specific.sort == name.sort
            ? specific.hash
            : 0;
    for (int i = 0; i < count; ++i)
      if (ties[i].name == name.info->name)
        return entity != 0 && ties[i].entity == entity;
    if (count == capacity)
      return false;
    ties[count++] = {name.info->name, entity};
    return true;
  }

  constexpr bool coversName(const Syntax &general,
                            const Syntax &specific) const {
    if (general.info->name == specific.info->name)
      return !(general.flags & ByClass) || !(specific.flags & ByName) ||
             specific.kind == Kind::BuildOp;
    for (const Row &row : rows)
      if (row.meaningKey == general.info->name && !row.conditional &&
          row.opKey == specific.info->name)
        return true;
    return false;
  }

  constexpr bool coversOp(const Syntax &general, const Syntax &specific) {
    if ((specific.kind != Kind::Op && specific.kind != Kind::BuildOp) ||
        !coversName(general, specific))
      return false;
    // `specific` may match in orders that `general` does not try.
    const unsigned loose = Commutative | Mirrored;
    if (specific.kind == Kind::Op && !(specific.flags & InOrder) &&
        (general.flags & InOrder || (specific.flags & loose & ~general.flags)))
      return false;
    const bool swaps =
        (general.flags & (Commutative | InOrder)) == Commutative &&
        general.values == 2 && general.ranges == 0;
    const int mark = count;
    for (int swap = 0; swap <= swaps; ++swap, count = mark)
      if (coversArguments(general, specific, swap))
        return true;
    return false;
  }

  constexpr bool coversArguments(const Syntax &general, const Syntax &specific,
                                 int swap) {
    const bool listsOperands = general.values + general.ranges > 0;
    if (listsOperands && (general.values != specific.values ||
                          general.ranges != specific.ranges))
      return false;
    for (int i = 0, operand = 0; i < general.arity; ++i) {
      const Syntax &part = general[i];
      if (part.sort != Sort::Clause) {
        const Syntax &other = operandAt(specific, operand++ ^ swap);
        if ((part.sort == Sort::Values) != (other.sort == Sort::Values) ||
            !covers(part, other))
          return false;
      } else if (part.kind != Kind::Wildcard &&
                 !forChildren(false, specific, [&](const Syntax &clause) {
                   return clause.sort == Sort::Clause && attempt(part, clause);
                 })) {
        return false;
      }
    }
    return true;
  }

  static constexpr const Syntax &operandAt(const Syntax &op, int position) {
    int i = 0;
    while (op[i].sort == Sort::Clause || position-- > 0)
      ++i;
    return op[i];
  }

  struct Tie {
    Key name = 0;
    /// The capture of `specific` that it stands for, or 0.
    Key entity = 0;
  };
  static constexpr int capacity = 16;
  Rows rows;
  Tie ties[capacity];
  int count = 0;
};

/// One bit for each op and leaf that any match must contain or, if not
/// `certain`, that one may. It rules out most pairs of rules at once. The bit
/// depends on `depth`, which counts the ops above.
constexpr Mask fingerprint(const Syntax &node, bool certain, Key depth = 0) {
  Mask mask = 0;
  if (node.kind == Kind::Op || node.kind == Kind::Literal)
    mask = bit(static_cast<int>(
        mix(node.kind == Kind::Op ? node.info->name : node.hash, depth) % 64));
  for (int i = 0; i < node.arity && !(certain && node.kind == Kind::AnyOf); ++i)
    mask |= fingerprint(node[i], certain, depth + (node.kind == Kind::Op));
  return mask;
}

} // namespace dagmatch::detail
