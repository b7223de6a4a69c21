// What lowering knows on its way into a node, and what it learns there. Nothing
// else bears on the node's code, so two uses that agree in it can share that.
#pragma once

#include "dagmatch/detail/plan/summary.hpp"

#include <algorithm>

namespace dagmatch::detail {

/// Whether the uses of a sub-pattern share their code, which makes each a call.
/// Small patterns are quicker without. `m_AnyPrecision` holds its formula
/// twice.
constexpr bool sharesCodeIn(const Syntax &root) {
  return isLarge(root) ||
         (root.size > maxWrittenOut / 8 && anyNode(root, isAnyPrecision));
}

/// What is known to have happened before a node.
struct Flow {
  Mask bound = 0;
  Mask perhapsBound = 0;
  Mask remembered = 0;
};

/// What is around a node.
struct Surroundings {
  /// The captures that the rest of its scope mentions, and may bind.
  Mask live = 0;
  Mask boundLater = 0;
  /// The captures that every match which passes through it binds.
  Mask certain = 0;
  bool inRepeat = false;
  /// It may run with either reading, so no memo holds for it.
  bool readsBothWays = false;
  /// Every match passes through it, and keeps what it lists.
  bool onSpine = false;

  bool operator==(const Surroundings &) const = default;
};

struct Outcome {
  /// It leaves entries in the trail, which weigh this many choice points.
  bool open = false;
  int openChoices = 0;
  /// The most choice points that are ever pending in it.
  int peak = 0;
  bool defers = false;

  constexpr void addInSequence(const Outcome &next) {
    peak = std::max(peak, openChoices + next.peak);
    openChoices += next.openChoices;
    open |= next.open;
    defers |= next.defers;
  }
  constexpr void addAlternative(const Outcome &other) {
    peak = std::max(peak, other.peak);
    openChoices = std::max(openChoices, other.openChoices);
    open |= other.open;
    defers |= other.defers;
  }
};

/// All of the above that concerns the captures of one sub-pattern.
struct Situation {
  Mask bound = 0;
  Mask perhapsBound = 0;
  Surroundings around;
  bool aligned = false;
  bool tiesElements = false;

  bool operator==(const Situation &) const = default;
};

/// A sub-pattern, as it was lowered in one situation.
struct Lowered {
  Situation situation;
  int step = -1;
  /// What it adds to the flow.
  Flow gain;
  Outcome outcome;
  /// The entry for the same sub-pattern in another situation, or -1.
  int previous = -1;
};

} // namespace dagmatch::detail
