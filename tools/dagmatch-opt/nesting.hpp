// MLIR recurses over regions, attributes and types, so deep input would
// overflow its stack.
#pragma once

#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/thread.h>
#include <mlir/Bytecode/BytecodeReader.h>
#include <mlir/IR/AsmState.h>
#include <mlir/IR/Diagnostics.h>
#include <mlir/IR/Operation.h>

namespace dagmatch::opt {

inline constexpr int maxNesting = 1000;

/// Whether more than `maxNesting` brackets of one kind are open somewhere.
inline bool nestsTooDeeply(llvm::StringRef text) {
  constexpr llvm::StringLiteral opening = "{([<", closing = "})]>";
  int open[opening.size()] = {};
  for (std::size_t i = 0; i < text.size(); ++i) {
    const llvm::StringRef rest = text.drop_front(i);
    if (rest.starts_with("//")) {
      i +=
          rest.take_until([](char c) { return c == '\n' || c == '\r'; }).size();
    } else if (rest.front() == '"') {
      for (++i; i < text.size() && text[i] != '"' && text[i] != '\n'; ++i)
        i += text[i] == '\\';
    } else if (rest.starts_with("->") || rest.starts_with("<=")) {
      ++i;
    } else if (opening.contains(rest.front())) {
      if (++open[opening.find(rest.front())] > maxNesting)
        return true;
    } else if (closing.contains(rest.front())) {
      int &count = open[closing.find(rest.front())];
      count -= count > 0;
    }
  }
  return false;
}

inline bool nestsTooDeeply(mlir::Block &top) {
  std::vector<std::pair<mlir::Block *, int>> pending = {{&top, 0}};
  while (!pending.empty()) {
    const auto [block, depth] = pending.back();
    pending.pop_back();
    for (mlir::Operation &op : *block)
      for (mlir::Region &region : op.getRegions()) {
        if (depth == maxNesting)
          return true;
        for (mlir::Block &inner : region)
          pending.emplace_back(&inner, depth + 1);
      }
  }
  return false;
}

/// Bytecode shows its depth only to MLIR's reader. That runs on a stack with
/// room for as many levels as the file could hold.
inline bool bytecodeNestsTooDeeply(const llvm::MemoryBuffer &input,
                                   const mlir::DialectRegistry &registry) {
  constexpr std::size_t leastStack = 8 << 20, mostStack = 1 << 30,
                        perByte = 256;
  const std::optional<unsigned> stack =
      std::min(mostStack, leastStack + perByte * input.getBufferSize());
  bool isTooDeep = false;
  llvm::thread(stack, [&] {
    mlir::MLIRContext context(registry, mlir::MLIRContext::Threading::DISABLED);
    context.allowUnregisteredDialects();
    // The real run reports a damaged file.
    const mlir::ScopedDiagnosticHandler quiet(&context,
                                              [](mlir::Diagnostic &) {});
    mlir::Block top;
    const mlir::ParserConfig config(&context, /*verifyAfterParse=*/false);
    isTooDeep = mlir::succeeded(mlir::readBytecodeFile(input, &top, config)) &&
                nestsTooDeeply(top);
  }).join();
  return isTooDeep;
}

} // namespace dagmatch::opt
