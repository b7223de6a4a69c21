// The plan: what lowering decides about a pattern, as flat arrays. The matcher
// reads it in constant expressions, so none of it is interpreted at run time.
#pragma once

#include "dagmatch/support/symbol.hpp"
#include "dagmatch/syntax/syntax.hpp"

namespace dagmatch::detail {

inline constexpr int maxNodes = 1024;
/// Within the compilers' default depth of recursion.
inline constexpr int maxDepth = 300;
inline constexpr int maxCaptures = 64;
/// A near miss can cost two to this power times a plain match.
inline constexpr int maxChoices = 16;

/// A set of captures, or of remembered sub-patterns.
using Mask = std::uint64_t;

constexpr Mask bit(int index) { return Mask{1} << index; }

/// What happens around a node's own test.
enum class Stage : unsigned char {
  Direct,
  /// It reads a capture that comes later, so it runs at the end of its scope.
  Defer,
  /// A shared sub-pattern, all of whose captures are bound by now.
  Repeat,
  /// It ends a scope of retries, or remembers its subject for a `Repeat`.
  Enclose,
};

/// What one mention of a capture does.
enum class Role : unsigned char {
  Bind,
  Tie,
  /// Only some alternatives have bound it.
  Either,
};

/// How an op's operands are paired with its operand patterns.
enum class Order : unsigned char {
  AsWritten,
  /// The kind of op behind one operand decides it.
  Peek,
  Search,
};

/// The entries of the trail that a choice retries. The entries of a pattern are
/// numbered in the order in which they are reached.
struct Retries {
  /// Its own entry, if something later may send the match back to it; else -1.
  int own = -1;
  /// The entries of the choices inside it that are still open.
  int begin = 0;
  int end = 0;
};

/// One node of the pattern. Children are adjacent, in the order written.
struct Step {
  const Syntax *syntax = nullptr;
  Kind kind = Kind::Wildcard;
  Stage stage = Stage::Direct;
  Role role = Role::Bind;
  Order order = Order::AsWritten;
  /// What it is offered; `Any` for whatever the root is offered.
  Sort slot = Sort::Any;
  /// Its subject comes with the broadcasts that lie between it and the root.
  bool viewed = false;
  /// It would name a value and forget those broadcasts, so there may be none.
  bool pinned = false;
  /// An alternative that needs an op which the binding lacks.
  bool dropped = false;
  /// It compares its subject with `memo` first, or stores it there.
  bool readsMemo = false;
  bool writesMemo = false;
  /// Deferred steps run when it has matched.
  bool settles = false;
  /// It is inside `m_Elementwise`.
  bool elementwise = false;
  int parent = -1;
  int firstChild = -1;
  /// Which sibling runs at this one's turn.
  int turn = 0;
  /// Its place in its parent's list; negative counts from the end.
  int position = 0;
  /// The capture that it binds or reads, or that holds its subject if deferred.
  int capture = -1;
  int symbol = -1;
  int memo = -1;
  /// Where it lists its op, if every match runs it once; else -1.
  int opSlot = -1;
  /// The child whose op kind decides the operand order.
  int peekAt = -1;
  /// Repeat: the step whose code it shares. Defer: the step that settles it.
  int link = -1;
  Retries choice = {};
  Retries enclosure = {};
  /// The captures that are first bound under it.
  Mask fresh = 0;
  /// If deferred: the captures that are bound whenever it is reached.
  Mask certain = 0;
};

struct CaptureInfo {
  const char *name = "";
  Key key = 0;
  Key identity = 0;
  Sort sort = Sort::Any;
  /// In how many places it stands, with identical sub-patterns merged.
  int places = 0;
  /// One of those binds it, and does not just read it.
  bool matched = false;
};

/// What holds for a plan as a whole.
struct Outline {
  Finding finding;
  int steps = 0;
  int captures = 0;
  int symbols = 0;
  int memos = 0;
  int trail = 0;
  int opSlots = 0;
  /// The captures that every match binds.
  Mask bound = 0;
  /// Which captures are bound is only known at run time.
  bool tracksPresence = false;
  bool usesViews = false;
  /// Some op is spelled differently for unsigned integers.
  bool splitsSignedness = false;
  /// Some op pattern has the clause `m_Pure`.
  bool listsPure = false;

  constexpr void refuse(Fault fault, const char *name) {
    if (finding.fault == Fault::None)
      finding = {fault, name};
  }
};

template <int Size>
struct Plan : Outline {
  Step step[Size];
  CaptureInfo capture[Size < maxCaptures ? Size + 1 : maxCaptures + 1];
  SymbolSpec symbol[Size];
};

/// A plan of any size, so that the code that makes one is not a template.
struct PlanRef {
  Outline &outline;
  Step *step;
  CaptureInfo *capture;
  SymbolSpec *symbol;
};

/// The index of the capture with this key, or -1.
constexpr int findCapture(const CaptureInfo *captures, int count, Key key) {
  while (count-- > 0 && captures[count].key != key) {
  }
  return count;
}

/// Whether `read`, which is a capture, `maybe` or the root, is safe where the
/// captures in `bound` are certain.
constexpr Finding checkRead(const Syntax &read, const CaptureInfo *captures,
                            int count, Mask bound) {
  const Syntax &capture = read.kind == Kind::Maybe ? read[0] : read;
  if (capture.kind == Kind::Root)
    return {};
  if (capture.kind != Kind::Capture)
    return {Fault::WrongSort, capture.name()};
  const int index = findCapture(captures, count, capture.info->name);
  if (index < 0 || !captures[index].matched)
    return {Fault::UnboundCapture, capture.name()};
  if (captures[index].identity != capture.info->identity)
    return {Fault::NameReused, capture.name()};
  if (read.kind != Kind::Maybe && !(bound & bit(index)))
    return {Fault::OptionalCapture, capture.name()};
  return {};
}

} // namespace dagmatch::detail
