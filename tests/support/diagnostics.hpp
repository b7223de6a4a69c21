// Collects what a context reports.
#pragma once

#include <mlir/IR/Diagnostics.h>

namespace dagmatch::test {

struct Diagnostics {
  explicit Diagnostics(mlir::MLIRContext *context)
      : handler(context, [this](mlir::Diagnostic &diagnostic) {
          messages.push_back(diagnostic.str());
        }) {}

  /// How many of them hold `part`.
  std::size_t count(llvm::StringRef part) const {
    return llvm::count_if(messages, [&](llvm::StringRef message) {
      return message.contains(part);
    });
  }

  std::vector<std::string> messages;
  mlir::ScopedDiagnosticHandler handler;
};

} // namespace dagmatch::test
