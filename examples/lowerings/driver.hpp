// What both lowerings do around their rules.
#pragma once

#include <mlir/IR/BuiltinOps.h>
#include <mlir/IR/Verifier.h>
#include <mlir/Parser/Parser.h>

/// Lowers the file that the program was given, or else `sample`, and prints it.
inline int lowerAndPrint(llvm::ArrayRef<char *> arguments,
                         llvm::StringRef sample, mlir::MLIRContext &context,
                         mlir::LogicalResult (*lower)(mlir::ModuleOp)) {
  auto module =
      arguments.size() > 1
          ? mlir::parseSourceFile<mlir::ModuleOp>(arguments[1], &context)
          : mlir::parseSourceString<mlir::ModuleOp>(sample, &context);
  if (!module || mlir::failed(lower(*module)) ||
      mlir::failed(mlir::verify(*module)))
    return 1;
  llvm::outs() << *module << "\n";
  return 0;
}
