#include "input_file.hpp"

#include "boolean_constants.hpp"
#include "bytecode_ops.hpp"
#include "nesting.hpp"

#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/WithColor.h>
#include <mlir/Bytecode/BytecodeReader.h>
#include <mlir/IR/Diagnostics.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Support/FileUtilities.h>

using namespace mlir;
using dagmatch::opt::InputFile;
using llvm::MemoryBuffer;

namespace {

/// MLIR's lexer takes a byte-order mark for a stray character. Returns the text
/// as UTF-8 without one, or null if LLVM cannot convert it.
std::unique_ptr<MemoryBuffer> decode(std::unique_ptr<MemoryBuffer> input) {
  StringRef text = input->getBuffer();
  std::string converted;
  if (ArrayRef bytes(text.data(), text.size());
      llvm::hasUTF16ByteOrderMark(bytes)) {
    if (!llvm::convertUTF16ToUTF8String(bytes, converted))
      return nullptr;
    text = converted;
  } else if (!text.consume_front("\xEF\xBB\xBF")) {
    return input;
  }
  return MemoryBuffer::getMemBufferCopy(text, input->getBufferIdentifier());
}

/// The dialect of JAX's whose own syntax or encoding stops the parser, if that
/// is what does. Asking the parser keeps comments and strings from being taken
/// for ops.
std::optional<StringRef> findUnreadableDialect(const MemoryBuffer &input,
                                               DialectRegistry &registry) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  std::optional<StringRef> found;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    const std::string message = diagnostic.str();
    auto has = [&](const Twine &text) {
      return StringRef(message).contains(text.str());
    };
    for (StringRef name : {"stablehlo", "chlo", "mhlo", "vhlo", "sdy", "mpmd"})
      if ((has("custom op '" + name + ".") &&
           (has("' is unknown") || has("' not found for"))) ||
          has("dialect '" + name + "' does not implement the bytecode"))
        found = name;
  });
  Block block;
  (void)parseSourceString(input.getBuffer(), &block,
                          ParserConfig(&context, /*verifyAfterParse=*/false));
  return found;
}

} // namespace

std::nullptr_t InputFile::fail(const Twine &message) const {
  llvm::WithColor::error(llvm::errs(), toolName) << message << "\n";
  return nullptr;
}

void InputFile::explainGenericForm(const Twine &cause) const {
  llvm::WithColor::note(llvm::errs(), toolName)
      << cause
      << ". To get MLIR's generic form:\n"
         "  with your JAX:  dagmatch-generic "
      << name
      << " > generic.mlir\n"
         "  with StableHLO: stablehlo-opt --mlir-print-op-generic, or "
         "mlir-hlo-opt for MHLO\n";
}

/// Refuses the binary files that MLIR would misread, or quote as if text.
LogicalResult InputFile::checkBinary(const MemoryBuffer &input) const {
  auto refuse = [&](const Twine &what, const Twine &cause) {
    fail("'" + name + "' is " + what);
    explainGenericForm(cause);
    return failure();
  };
  if (!isBytecode(input)) {
    // The magic number of bytecode is not UTF-8, so no text has it.
    StringRef embedded = input.getBuffer().split("ML\xEFR").second;
    return embedded.substr(1).starts_with("StableHLO_v")
               ? refuse("a serialized jax.export artifact",
                        "only JAX can unpack it")
               : success();
  }
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  for (StringRef op : opsRegisteredByWriter(input.getBuffer())) {
    StringRef dialect = op.split('.').first;
    context.getOrLoadDialect(dialect);
    if (!context.isOperationRegistered(op))
      return refuse("bytecode that only the " + dialect + " dialect can read",
                    "this build does not have '" + op + "'");
  }
  return success();
}

std::unique_ptr<MemoryBuffer> InputFile::read() const {
  std::string error;
  std::unique_ptr<MemoryBuffer> input = openInputFile(name, &error);
  if (!input)
    return fail(error);
  input = decode(std::move(input));
  if (!input)
    return fail("'" + name +
                "' starts with a byte-order mark, but is neither UTF-8 nor "
                "valid UTF-16; save it as UTF-8");
  if (failed(checkBinary(*input)))
    return nullptr;
  if (isBytecode(*input) ? bytecodeNestsTooDeeply(*input, registry)
                         : nestsTooDeeply(input->getBuffer()))
    return fail("'" + name + "' is past the limit on nesting: more than " +
                Twine(maxNesting) + " levels of regions or brackets");
  if (!isBytecode(*input) && mlirPacksBooleans())
    input = packBooleanConstants(std::move(input));
  return input;
}

void InputFile::explainFailure(const MemoryBuffer &input) const {
  if (auto dialect = findUnreadableDialect(input, registry))
    explainGenericForm("this build has no " + *dialect + " dialect");
}
