// Follows a match that is being explained, and keeps the failure that came
// after the most progress. An ordinary match has no trace.
#pragma once

#include "dagmatch/detail/match/alignment.hpp"
#include "dagmatch/detail/syntax/syntax.hpp"
#include "dagmatch/pattern/constant.hpp"

namespace dagmatch::detail {

/// The subject of a node, whatever its sort. At most one of the first group is
/// set, besides `op`.
struct TracedSubject {
  mlir::Value value;
  mlir::Attribute attribute;
  mlir::Type type;
  mlir::Region *region = nullptr;
  mlir::Block *block = nullptr;
  std::optional<std::size_t> values;
  /// The op to point at.
  mlir::Operation *op = nullptr;

  TracedSubject() = default;
  TracedSubject(mlir::Value v)
      : value(v), op(v ? v.getDefiningOp() : nullptr) {}
  TracedSubject(AlignedValue aligned) : TracedSubject(aligned.value) {}
  TracedSubject(mlir::Operation *op) : op(op) {}
  TracedSubject(mlir::Attribute attribute) : attribute(attribute) {}
  TracedSubject(const Constant &c) : attribute(c.attribute()), op(c.op()) {}
  TracedSubject(mlir::Type type) : type(type) {}
  TracedSubject(mlir::Region *region) : region(region) {}
  TracedSubject(mlir::Block *block) : block(block) {}
  TracedSubject(mlir::ValueRange range) : values(range.size()) {}
};

class Trace {
public:
  struct Frame {
    const Syntax *syntax;
    TracedSubject subject;
    /// Which operand of its parent's op it was offered, or -1.
    int operand = -1;
    /// Why it failed, if more is known than that it did.
    const char *reason = "";
    unsigned start = 0;
  };

  /// Grows with each node entered and each op recognised, and shrinks again on
  /// backtracking.
  unsigned progress = 0;
  static constexpr unsigned ofOp = 8;
  /// Above 0 inside a negation or wrapper, where failing is no fault.
  int muted = 0;
  /// The path from the root to the deepest failure.
  llvm::SmallVector<Frame, 0> deepest;
  unsigned deepestProgress = 0;

  void advance(unsigned amount) { progress += amount; }
  void see(const TracedSubject &subject) { path.back().subject = subject; }
  void blame(const char *reason) { path.back().reason = reason; }

  DAGMATCH_COLD void enter(const Syntax &syntax, const TracedSubject &subject) {
    Frame frame{&syntax, subject};
    frame.start = progress;
    // Or a pattern with more alternatives would seem to come closer.
    progress += !syntax.isLogic() && !syntax.traits.qualifies;
    mlir::Operation *user = path.empty() || path.back().syntax->kind != Kind::Op
                                ? nullptr
                                : path.back().subject.op;
    for (unsigned i = user && subject.value ? user->getNumOperands() : 0;
         i-- > 0;)
      if (user->getOperand(i) == subject.value)
        frame.operand = static_cast<int>(i);
    path.push_back(frame);
  }

  DAGMATCH_COLD bool leave(bool matched) {
    if (!matched) {
      if (!muted && (progress > deepestProgress || deepest.empty())) {
        deepestProgress = progress;
        deepest = path;
      }
      progress = path.back().start;
    }
    path.pop_back();
    return matched;
  }

private:
  llvm::SmallVector<Frame, 0> path;
};

} // namespace dagmatch::detail
