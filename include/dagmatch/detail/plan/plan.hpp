// The plan: what lowering decides about a pattern, as flat arrays. The matcher
// reads it in constant expressions, so none of it is interpreted at run time.
#pragma once

#include "dagmatch/detail/support/interned_name.hpp"
#include "dagmatch/detail/syntax/syntax.hpp"

namespace dagmatch::detail {

/// With each shared sub-pattern counted once for each state of its captures.
inline constexpr int maxNodes = 1024;
/// A match lists its ops on the stack.
inline constexpr int maxListedOps = 16384;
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

/// Where a node stands. Its parent reads this to offer it a subject.
struct StepPlace {
  /// What it is offered; `Any` for whatever the root is offered.
  Sort slot = Sort::Any;
  int parent = -1;
  /// Children are adjacent, in the order written.
  int firstChild = -1;
  /// The child that runs at this one's turn: `turn` of the first child is the
  /// index of the child that runs first.
  int turn = 0;
  /// Its index in its parent's list of values; negative counts from the end.
  int position = 0;
  /// It is an alternative that needs an op which the binding lacks.
  bool dropped = false;
  /// It is a condition on each op of a tree, as `p` and `q` are in
  /// `m_Regrouped(m_AllOf(p, q), ...)`.
  bool testsTreeOp = false;
  /// That condition only counts uses, of which the tree's top may have any.
  bool skippedAtTreeTop = false;
};

/// What a node does with captures.
struct Naming {
  /// The capture that it is a mention of.
  int capture = -1;
  Role role = Role::Bind;
  /// The captures that are first bound under it.
  Mask fresh = 0;
};

/// Read by an op pattern.
struct Ordering {
  Order order = Order::AsWritten;
  /// The child whose kind of op decides the order.
  int peekAt = -1;
};

/// Read inside `m_Elementwise`, which looks through broadcasts.
struct Broadcasts {
  /// A name here ties values that have the same elements.
  bool tiesElements = false;
  /// Its subject is an `AlignedValue`.
  bool aligned = false;
  /// It misses if a broadcast lies between it and the root, since it names a
  /// thing that cannot carry an alignment: `m_Add(m_Neg(x).as(op), y)`.
  bool needsDirect = false;
};

/// Read by `Stage::Defer`, as for the negation in `m_Sub(m_Unless(x), x)`.
struct Deferral {
  /// The hidden capture that holds its subject until it runs.
  int subject = -1;
  /// The step at whose end it runs.
  int scope = -1;
  /// The captures that are bound whenever it is reached.
  Mask certain = 0;
};

/// Read by the uses of a shared sub-pattern, such as `p` in `m_Sub(p, p)`.
struct Sharing {
  /// The slot that holds the value which the first use matched.
  int memo = -1;
  bool readsMemo = false;
  bool writesMemo = false;
  /// The step whose code a later use calls for any other value.
  int code = -1;
};

/// In a large pattern, the uses of a sub-pattern that are reached with the same
/// captures bound all call the code of the first.
struct Call {
  /// That first step, also for itself; -1 if no other calls it.
  int callee = -1;
  /// The entries of the trail that are this use's own.
  int firstEntry = 0;
  int entries = 0;
};

/// Read by a later root of an `m_Together`.
struct Joining {
  /// The captured values among whose users it is sought.
  Mask anchors = 0;
  /// The hidden captures of the roots before it.
  Mask earlierRoots = 0;
};

/// Read by a `Choice`: the entries of the trail that it retries. Entries are
/// numbered in the order in which a match reaches them.
struct Retries {
  /// Its own entry, if something later may send the match back to it; else -1.
  int own = -1;
  /// The entries of the choices inside it that are still open.
  int begin = 0;
  int end = 0;
  /// Its options may differ in whether they hold a witness to the reading.
  bool mayWitness = false;
};

/// One node of the pattern, and what lowering has decided about it.
struct Step {
  const Syntax *syntax = nullptr;
  Kind kind = Kind::Wildcard;
  Stage stage = Stage::Direct;
  /// The index of its op name, attribute name or remembered test.
  int interned = -1;
  /// Where it lists its op, if every match runs it once; else -1.
  int opSlot = -1;
  /// It negates an op whose spelling depends on the reading.
  bool readsBothWays = false;
  StepPlace place = {};
  Naming naming = {};
  Ordering operands = {};
  Broadcasts broadcasts = {};
  Deferral deferral = {};
  Sharing sharing = {};
  Call call = {};
  Joining joining = {};
  /// Its own choice, if it makes one.
  Retries choice = {};
  /// Read by `Stage::Enclose`: the choices that end with it, and whether
  /// deferred steps run once it has matched.
  Retries enclosure = {};
  bool settles = false;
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
struct Layout {
  Finding finding;
  int steps = 0;
  int captures = 0;
  int internedNames = 0;
  int memos = 0;
  int trail = 0;
  int opSlots = 0;
  /// The most choice points that are ever pending.
  int choices = 0;
  /// The captures that every match binds.
  Mask bound = 0;
  /// Which captures are bound is only known at run time.
  bool tracksPresence = false;
  bool tracksAlignment = false;
  /// A match that fails with integers read as signed may hold as unsigned.
  bool readsTwice = false;
  /// It must know whether it holds a witness; see `Dialect::lacksWitness`.
  bool tracksWitness = false;
  /// Some op pattern has the clause `m_Pure`.
  bool listsPure = false;
  bool sharesCode = false;
  /// It must know the shape in which a formula's values are aligned.
  bool hasFrame = false;
  /// The hidden captures that hold each root but the first.
  Mask otherRoots = 0;
  /// The captures that name something matched, as `x` does in `p.as(x)`.
  Mask innerNames = 0;

  constexpr void refuse(Fault fault, const char *name) {
    if (finding.fault == Fault::None)
      finding = {fault, name};
  }
};

template <int Size>
struct Plan : Layout {
  Step step[Size];
  CaptureInfo capture[Size < maxCaptures ? Size + 1 : maxCaptures + 1];
  NameSpec interned[Size];
};

/// A plan of any size, so that the code that makes one is not a template.
struct PlanRef {
  Layout &layout;
  Step *step;
  CaptureInfo *capture;
  NameSpec *interned;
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
