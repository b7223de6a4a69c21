// Why a pattern did not match, in its author's words.
#pragma once

#include "dagmatch/detail/match/trace.hpp"
#include "dagmatch/pattern/print.hpp"

#include "mlir/IR/Diagnostics.h"

namespace dagmatch {

/// The failure that came closest to a match.
struct Miss {
  /// Of the offending op, or of the nearest one above it.
  mlir::Location location;
  /// Of the op or value at which the match began.
  mlir::Location root;
  /// The rule that came closest; empty for a lone pattern.
  std::string rule = {};
  /// From the root to the failure: `m_Select[0] > m_Or[1] > m_Gt[1]`. The
  /// numbers are the operands of the ops in the IR.
  std::string path = {};
  std::string expected = {};
  std::string found = {};
  /// What a guard or replacement gave to `decline`, or what else is known.
  std::string reason = {};
  /// Of two misses, the one with more came closer.
  unsigned progress = 0;
  /// What each op that matched adds to it. Any other node adds 1.
  static constexpr unsigned progressOfOp = detail::Trace::ofOp;

  /// All of it on one line.
  DAGMATCH_COLD std::string message() const {
    std::string text;
    llvm::raw_string_ostream stream(text);
    if (!rule.empty())
      stream << "rule '" << rule << "': ";
    if (!expected.empty())
      stream << "expected " << expected << ", found " << found
             << (reason.empty() ? "" : ": ");
    stream << reason;
    if (!path.empty())
      stream << " (at " << path << ')';
    return stream.str();
  }

  /// Emits it as a diagnostic at `location`.
  DAGMATCH_COLD void emit(mlir::DiagnosticSeverity severity =
                              mlir::DiagnosticSeverity::Remark) const {
    mlir::InFlightDiagnostic diagnostic =
        location.getContext()->getDiagEngine().emit(location, severity);
    diagnostic << message();
    if (root != location)
      diagnostic.attachNote(root) << "the match began here";
  }
};

namespace detail {

/// Prints `thing`, cut short: a constant may be megabytes long.
DAGMATCH_COLD inline void printBriefly(llvm::raw_ostream &stream,
                                       mlir::Attribute attribute) {
  constexpr std::size_t longest = 72;
  auto dense = llvm::dyn_cast<mlir::DenseElementsAttr>(attribute);
  if (dense && !dense.isSplat() && dense.size() > 8) {
    stream << "dense<...> : " << dense.getType();
    return;
  }
  std::string text;
  llvm::raw_string_ostream(text) << attribute;
  stream << llvm::StringRef(text).take_front(longest)
         << (text.size() > longest ? "..." : "");
}

DAGMATCH_COLD inline void printOp(llvm::raw_ostream &stream,
                                  mlir::Operation *op, bool inDetail) {
  stream << '\'';
  stream.write_escaped(op->getName().getStringRef()) << '\'';
  if (!inDetail)
    return;
  stream << " with " << op->getNumOperands() << " operand(s), "
         << op->getNumResults() << " result(s)";
  const auto properties = op->getPropertiesAsAttribute();
  for (auto dictionary :
       {llvm::dyn_cast_if_present<mlir::DictionaryAttr>(properties),
        op->getRawDictionaryAttrs()})
    for (const mlir::NamedAttribute named :
         dictionary ? dictionary.getValue().take_front(4)
                    : llvm::ArrayRef<mlir::NamedAttribute>()) {
      stream << ", ";
      stream.write_escaped(named.getName().getValue()) << " = ";
      printBriefly(stream, named.getValue());
    }
}

DAGMATCH_COLD inline std::string describeFound(const TracedSubject &subject) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  if (subject.attribute)
    printBriefly(stream, subject.attribute);
  else if (subject.type)
    stream << subject.type;
  else if (subject.values)
    stream << *subject.values << " value(s)";
  else if (subject.region && !subject.region->hasOneBlock())
    stream << "a region of " << llvm::range_size(*subject.region) << " blocks";
  else if (mlir::Block *block =
               subject.region ? &subject.region->front() : subject.block)
    stream << "a block with " << block->getNumArguments() << " argument(s) and "
           << llvm::range_size(*block) << " op(s)";
  else if (subject.op)
    printOp(stream, subject.op,
            !subject.value || subject.op->getNumResults() != 1);
  else if (auto argument =
               llvm::dyn_cast_if_present<mlir::BlockArgument>(subject.value))
    stream << "block argument " << argument.getArgNumber();
  else
    stream << "nothing";
  return stream.str();
}

DAGMATCH_COLD inline std::string describeExpected(const Syntax &node) {
  if (node.kind == Kind::Capture)
    return "'" + headOf(node) + "'";
  if (node.flags & HasLiteral)
    return "the constant " + headOf(node);
  if (node.kind == Kind::Op && node.values && !node.ranges)
    return headOf(node) + " with " + std::to_string(node.values) +
           " operand(s)";
  return node.size <= 6 ? textOf(node) : headOf(node) + "(...)";
}

DAGMATCH_COLD inline Miss missFrom(const Trace &trace, mlir::Location root) {
  Miss miss{root, root};
  miss.progress = trace.deepestProgress;
  const char *separator = "";
  for (const Trace::Frame &frame : trace.deepest) {
    if (frame.subject.op)
      miss.location = frame.subject.op->getLoc();
    if (frame.operand >= 0)
      miss.path += "[" + std::to_string(frame.operand) + "]";
    const Kind kind = frame.syntax->kind;
    if (&frame != &trace.deepest.back() && !isLogic(kind) &&
        kind != Kind::Elementwise && kind != Kind::Factor)
      miss.path += std::exchange(separator, " > ") + headOf(*frame.syntax);
  }
  const Trace::Frame &last = trace.deepest.back();
  miss.reason = last.reason;
  // A guard's own words say more than that a guard failed.
  const bool isGuard =
      last.syntax->kind == Kind::Test && last.syntax->info->sort == Sort::Any;
  if (!isGuard) {
    miss.expected = describeExpected(*last.syntax);
    miss.found = describeFound(last.subject);
  } else if (miss.reason.empty()) {
    miss.reason = "the guard " + textOf(*last.syntax) + " does not hold";
  }
  return miss;
}

/// A rule whose pattern matched, which is closer than any other miss.
DAGMATCH_COLD inline Miss declinedAt(mlir::Location root, const char *reason) {
  Miss miss{root, root};
  miss.reason = reason && *reason ? reason : "the replacement declined";
  miss.progress = ~0U;
  return miss;
}

} // namespace detail
} // namespace dagmatch
