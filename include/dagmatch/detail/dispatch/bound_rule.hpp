// A rule in one context, as the rest of the library calls it without knowing
// its type, and lists of such rules.
#pragma once

#include "dagmatch/detail/match/state.hpp"
#include "dagmatch/detail/replace/attempt.hpp"
#include "dagmatch/detail/rule/info.hpp"

namespace dagmatch {

struct Miss;

namespace detail {

/// A place in the decision tree. Each ends in a jump to the next, and the last
/// is a rule.
struct Dispatch {
  /// Succeeds if a rule fired. `last` is the op that the place before looked
  /// at.
  using Run = mlir::LogicalResult(const Dispatch &self, mlir::Operation *root,
                                  Driver, mlir::Operation *last);
  Run *run = nullptr;

  DAGMATCH_INLINE mlir::LogicalResult operator()(mlir::Operation *root,
                                                 Driver driver,
                                                 mlir::Operation *last) const {
    return run(*this, root, driver, last);
  }
};

struct BoundRule;
struct Candidates;
struct Case;

/// The two sides of a rule. Only those that hold data are read.
struct Trees {
  const void *pattern = nullptr;
  const void *replacement = nullptr;
};

/// What a rule needs before it has a context.
struct RuleCode {
  const RuleInfo *info = nullptr;
  llvm::ArrayRef<NameSpec> internedNames;
  llvm::ArrayRef<PrototypeSpec> prototypes;
  Dispatch::Run *apply = nullptr;
  /// What `apply` calls after a match. It returns null if the rule fired, and
  /// otherwise why not.
  const char *(*replace)(const BoundRule &, Attempt &,
                         const CapturedRoot &) = nullptr;
  /// Null if the C++ compiler has checked all that can be checked.
  bool (*checkInContext)(mlir::MLIRContext *, const RuleInfo &, Rows) = nullptr;

  /// For the decision tree, if the rule tests a constant, an enum or a type.
  /// The second gives the attribute of the constant behind a value, or null.
  const Dispatch *(*makeSieve)(mlir::MLIRContext *, Arena &,
                               const llvm::SmallVector<const Case *, 0> &) =
      nullptr;
  mlir::Attribute (*constantBehind)(const InternedName *binding,
                                    mlir::Value) = nullptr;

  /// Both are null unless the set was `explained()`. The first is false if the
  /// rule would fire.
  bool (*explain)(const BoundRule &, mlir::Operation *root, Supervisor *,
                  Miss &) = nullptr;
  void (*describeMiss)(mlir::Diagnostic &, const Candidates *,
                       mlir::Operation *root, Supervisor *) = nullptr;
};

struct BoundRule : Dispatch {
  Resolved resolved;
  Trees trees;
  const RuleCode *code = nullptr;
  Rows rows;
  BoundReplacement replacement;
  /// Counted only under `RuleOptions::profile`.
  mutable std::atomic<std::uint64_t> attempts = 0, nanoseconds = 0;
};

/// Rules in the order in which they are tried. Null is the empty list, and
/// lists share their tails.
struct Candidates : Dispatch {
  const BoundRule *rule = nullptr;
  const Candidates *next = nullptr;
};

inline mlir::LogicalResult tryNone(const Dispatch &, mlir::Operation *, Driver,
                                   mlir::Operation *) {
  return mlir::failure();
}

inline mlir::LogicalResult tryEach(const Dispatch &self, mlir::Operation *root,
                                   Driver driver, mlir::Operation *last) {
  for (auto *list = static_cast<const Candidates *>(&self); list;
       list = list->next)
    if (mlir::succeeded((*list->rule)(root, driver, last)))
      return mlir::success();
  return mlir::failure();
}

/// `list` with `rule` at its head, once.
DAGMATCH_COLD inline const Candidates *
prepend(Arena &arena, const BoundRule &rule, const Candidates *list) {
  if (list && list->rule == &rule)
    return list;
  return &arena.make<Candidates>(Candidates{{tryEach}, &rule, list});
}

/// The leaf that tries `list`.
inline const Dispatch *leafFor(const Candidates *list) {
  static constexpr Dispatch none = {tryNone};
  if (!list)
    return &none;
  if (!list->next)
    return list->rule;
  return list;
}

} // namespace detail
} // namespace dagmatch
