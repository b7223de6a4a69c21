// Says why a rule failed, but only if the conversion then does. Another pattern
// may yet convert the op, or it may be allowed to stay.
#pragma once

#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"

#include <mutex>

namespace dagmatch::detail {

/// Attaches notes to the driver's "failed to legalize". Threads share it.
class FailureNotes {
public:
  void add(mlir::Operation *op, std::string note) {
    // The latest handler is asked first, so this one comes as late as it can.
    std::call_once(isListening, [&] {
      handler.emplace(op->getContext(), [this](mlir::Diagnostic &diagnostic) {
        annotate(diagnostic);
        return mlir::failure();
      });
    });
    const std::lock_guard<std::mutex> lock(mutex);
    notes[op->getLoc()] = {op->getName().getIdentifier(), std::move(note)};
  }

private:
  void annotate(mlir::Diagnostic &diagnostic) {
    const std::lock_guard<std::mutex> lock(mutex);
    const auto found = notes.find(diagnostic.getLocation());
    if (found != notes.end() &&
        diagnostic.str().starts_with("failed to legalize operation '" +
                                     found->second.op.str() + "'"))
      diagnostic.attachNote() << found->second.text;
  }

  struct Note {
    mlir::StringAttr op;
    std::string text;
  };
  std::once_flag isListening;
  std::mutex mutex;
  llvm::DenseMap<mlir::Location, Note> notes;
  std::optional<mlir::ScopedDiagnosticHandler> handler;
};

} // namespace dagmatch::detail
