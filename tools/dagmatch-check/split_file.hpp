// A file of IR, in the parts between its lines `// -----`.
#pragma once

#include "input_file.hpp"

#include <llvm/Support/SourceMgr.h>
#include <mlir/Bytecode/BytecodeReader.h>
#include <mlir/IR/BuiltinOps.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Support/ToolUtilities.h>

namespace dagmatch::opt {

struct SplitFile {
  struct Part {
    llvm::StringRef text;
    std::size_t linesBefore;
  };

  /// An empty `marker` stands for the usual one.
  SplitFile(InputFile file, llvm::StringRef marker)
      : file(file), whole(file.read()) {
    if (!whole)
      return;
    Part last = {whole->getBuffer().take_front(0), 0};
    const auto keep = [&](std::unique_ptr<llvm::MemoryBuffer> part,
                          const llvm::MemoryBufferRef &, llvm::raw_ostream &) {
      last.linesBefore +=
          std::count(last.text.begin(), part->getBufferStart(), '\n');
      last.text = part->getBuffer();
      parts.push_back(last);
      return mlir::success();
    };
    (void)mlir::splitAndProcessBuffer(
        llvm::MemoryBuffer::getMemBuffer(*whole), keep, llvm::nulls(),
        mlir::isBytecode(*whole) ? ""
        : marker.empty()         ? mlir::kDefaultSplitMarker
                                 : marker);
    if (parts.empty())
      parts.push_back(last);
  }

  /// Null after an error, which it has printed.
  mlir::OwningOpRef<mlir::ModuleOp> parse(std::size_t index,
                                          mlir::MLIRContext &context) const {
    // So that each location has the line of the file.
    const std::string blank(parts[index].linesBefore, '\n');
    const auto sources = std::make_shared<llvm::SourceMgr>();
    sources->AddNewSourceBuffer(
        llvm::MemoryBuffer::getMemBufferCopy(blank + parts[index].text.str(),
                                             whole->getBufferIdentifier()),
        {});
    const mlir::SourceMgrDiagnosticHandler handler(*sources, &context);
    auto module = mlir::parseSourceFile<mlir::ModuleOp>(sources, &context);
    if (!module)
      file.explainFailure(*sources->getMemoryBuffer(1));
    return module;
  }

  InputFile file;
  std::unique_ptr<llvm::MemoryBuffer> whole;
  std::vector<Part> parts;
};

} // namespace dagmatch::opt
