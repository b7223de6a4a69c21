// Reads a file of IR as JAX, TensorFlow and text editors write it.
#pragma once

#include <llvm/Support/MemoryBuffer.h>
#include <mlir/IR/DialectRegistry.h>
#include <mlir/Support/LLVM.h>

namespace dagmatch::opt {

struct InputFile {
  /// What MLIR's parser can take. Null after an error, which it has printed.
  std::unique_ptr<llvm::MemoryBuffer> read() const;

  /// Says how to convert it, if it failed to parse for lack of a dialect.
  void explainFailure(const llvm::MemoryBuffer &input) const;

  llvm::StringRef toolName, name;
  mlir::DialectRegistry &registry;

private:
  mlir::LogicalResult checkBinary(const llvm::MemoryBuffer &input) const;
  void explainGenericForm(const llvm::Twine &cause) const;
  std::nullptr_t fail(const llvm::Twine &message) const;
};

} // namespace dagmatch::opt
