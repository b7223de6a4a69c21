// The kinds of node, and the one table that says how each is checked and
// lowered. A new kind needs a row here and, if it is matched, an `Executor`
// beside its combinator. Leaving either out is a compile error.
#pragma once

namespace dagmatch::detail {

/// How a node is matched. A new combinator is nearly always a new head of an
/// existing kind.
enum class Kind : unsigned char {
  /// Matches anything. As a clause, it carries a flag to its op.
  Wildcard,
  Capture,
  /// An op; its children are operands and clauses.
  Op,
  /// A function of the subject and of the captures that its children read.
  Test,
  /// A test of a constant or attribute alone, whose answer can be remembered.
  Literal,
  /// A test between a constant and the captured constant that its child reads.
  Relation,
  /// Holds if integers are read as signed.
  Signed,
  /// Steps to another subject, which all children match.
  Project,
  /// Children match the values of a range, in order.
  List,
  /// Children match some value of a range, and the ranges around it.
  Splice,
  /// Children match the ops of a block, in order.
  Sequence,
  Some,
  Every,
  AllOf,
  AnyOf,
  Unless,
  Through,
  Regroup,
  /// One operand of a `Regroup`.
  Factor,
  Elementwise,
  /// A formula behind the broadcasts that spread its reductions back.
  Spread,
  /// Takes its subject apart into some values and then some attributes, which
  /// its children match in order: `m_ReduceSum(x, axes)`.
  Unpack,
  /// Another root of an `m_Together`.
  Beside,
  Exclusive,

  // These only read a match.
  Maybe,
  Root,

  // These are in replacements.
  BuildOp,
  BuildPart,
  BuildValues,
  /// Changes the root, and keeps what its parts do not name.
  BuildUpdate,
  Function,
  /// A literal, or a step in computing a constant.
  Fold,
};

/// Where a node may stand.
enum class Usage : unsigned char {
  /// The value is not a `Kind`.
  None,
  Matched,
  /// As an argument of a guard or a replacement, as `maybe(x)` does.
  Read,
  Built,
};

/// What a node does with its children.
enum class ChildUse : unsigned char {
  None,
  /// They match its own subject, in the order written: `m_AllOf(p, q)`.
  Logic,
  /// They match subjects of the sort `NodeInfo::inner`: `m_Parent(p)`.
  Inner,
  /// They match a list of values, and one may take a range: `m_Args(x, rest)`.
  Listed,
  /// They are captures, which it reads and does not bind: `where(f, x)`.
  Arguments,
};

/// Which children match in a scope of their own, from which no name comes out.
enum class Locals : unsigned char { None, First, All };

/// What a node chooses among.
enum class Options : unsigned char {
  None,
  /// Its children. That is a choice point only if it can be retried.
  Children,
  /// Things in the IR, such as users. That is a choice point.
  Items,
  /// The places along one chain, which the limit on choice points leaves out.
  Stops,
};

struct KindTraits {
  Usage usage = Usage::None;
  ChildUse children = ChildUse::None;
  Locals locals = Locals::None;
  Options options = Options::None;
  /// It gives a wrong answer while a capture that it reads is unbound, so it
  /// may have to run after the rest of its scope.
  bool waits = false;
  /// It lists one op in the match.
  bool listsOp = false;
  /// It only qualifies its first child, as `p.as(x)` does `p`.
  bool qualifies = false;
};

#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wswitch"
// clang-format off
constexpr KindTraits traitsOf(Kind kind) {
  using enum Kind;
  using U = Usage;
  using C = ChildUse;
  using L = Locals;
  using O = Options;
  switch (kind) {
  //                        usage       children      locals    options      waits  listsOp qualifies
  case Wildcard:    return {U::Matched, C::None,      L::None,  O::None,     false, false,  false};
  case Capture:     return {U::Matched, C::None,      L::None,  O::None,     false, false,  false};
  case Op:          return {U::Matched, C::Listed,    L::None,  O::None,     false, true,   false};
  case Test:        return {U::Matched, C::Arguments, L::None,  O::None,     true,  false,  false};
  case Literal:     return {U::Matched, C::None,      L::None,  O::None,     false, false,  false};
  case Relation:    return {U::Matched, C::Arguments, L::None,  O::None,     true,  true,   false};
  case Signed:      return {U::Matched, C::None,      L::None,  O::None,     false, false,  false};
  case Project:     return {U::Matched, C::Inner,     L::None,  O::None,     false, false,  false};
  case List:        return {U::Matched, C::Listed,    L::None,  O::None,     false, false,  false};
  case Splice:      return {U::Matched, C::Listed,    L::None,  O::Items,    false, false,  false};
  case Sequence:    return {U::Matched, C::Inner,     L::None,  O::None,     false, false,  false};
  case Some:        return {U::Matched, C::Inner,     L::None,  O::Items,    false, false,  false};
  case Every:       return {U::Matched, C::Inner,     L::All,   O::None,     true,  false,  false};
  case AllOf:       return {U::Matched, C::Logic,     L::None,  O::None,     false, false,  true};
  case AnyOf:       return {U::Matched, C::Logic,     L::None,  O::Children, false, false,  false};
  case Unless:      return {U::Matched, C::Logic,     L::All,   O::None,     true,  false,  false};
  case Through:     return {U::Matched, C::Inner,     L::First, O::Stops,    false, false,  false};
  case Regroup:     return {U::Matched, C::Inner,     L::First, O::Items,    false, false,  false};
  case Factor:      return {U::Matched, C::Inner,     L::None,  O::Items,    false, false,  false};
  case Elementwise: return {U::Matched, C::Inner,     L::None,  O::None,     false, false,  true};
  case Spread:      return {U::Matched, C::Inner,     L::None,  O::None,     false, false,  false};
  case Unpack:      return {U::Matched, C::Inner,     L::None,  O::None,     false, true,   false};
  case Beside:      return {U::Matched, C::Inner,     L::None,  O::Items,    false, false,  false};
  case Exclusive:   return {U::Matched, C::Logic,     L::None,  O::None,     false, false,  true};
  case Maybe:       return {U::Read,    C::Arguments};
  case Root:        return {U::Read};
  case BuildOp:
  case BuildPart:
  case BuildValues:
  case BuildUpdate:
  case Function:
  case Fold:        return {U::Built};
  }
  return {};
}
// clang-format on
#pragma GCC diagnostic pop

inline constexpr int kindCount = [] {
  int count = 0;
  while (traitsOf(static_cast<Kind>(count)).usage != Usage::None)
    ++count;
  return count;
}();

constexpr bool isLogic(Kind kind) {
  return traitsOf(kind).children == ChildUse::Logic;
}

} // namespace dagmatch::detail
