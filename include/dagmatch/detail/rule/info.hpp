// A rule as plain data.
#pragma once

#include "dagmatch/detail/plan/plan.hpp"

namespace dagmatch::detail {

enum MarkBit : unsigned {
  Inexact = 1,
  ConvertsTypes = 2,
  MovesEffects = 4,
  OnRequest = 8,
};

struct RuleInfo {
  const char *name = "";
  Key key = 0;
  const Syntax *pattern = nullptr;
  const Syntax *replacement = nullptr;
  int priority = 0;
  bool inexact = false;
  bool onRequest = false;
  bool convertsTypes = false;
  bool movesEffects = false;
  /// Fingerprints of what the pattern needs and of all that it mentions.
  Mask needs = 0;
  Mask mentions = 0;
  /// Negative if the rule states no bound on its error.
  int maxUlps = -1;

  /// Whether none of its author's code can stop it once its structure matches.
  constexpr bool isUnconditional() const {
    return !(pattern->flags & Opaque) && !(replacement->flags & MayDecline);
  }
};

} // namespace dagmatch::detail
