// dagmatch-opt: mlir-opt with dagmatch's passes, for files as JAX, TensorFlow
// and text editors write them.
#include "boolean_constants.hpp"
#include "bytecode_ops.hpp"
#include "nesting.hpp"
#include "passes.hpp"
#include "portable_bytecode.hpp"
#include "tool.hpp"
#include "write_file.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/WithColor.h>
#include <mlir/Bytecode/BytecodeReader.h>
#include <mlir/IR/Diagnostics.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Support/FileUtilities.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

#include <csignal>

using namespace mlir;
using llvm::MemoryBuffer;

namespace {

constexpr llvm::StringLiteral toolName = "dagmatch-opt";

LogicalResult fail(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), toolName) << message << "\n";
  return failure();
}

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

void explainGenericForm(const Twine &cause, StringRef inputName) {
  llvm::WithColor::note(llvm::errs(), toolName)
      << cause
      << ". To get MLIR's generic form:\n"
         "  with your JAX:  dagmatch-generic "
      << inputName
      << " > generic.mlir\n"
         "  with StableHLO: stablehlo-opt --mlir-print-op-generic, or "
         "mlir-hlo-opt for MHLO\n";
}

/// Refuses the binary files that MLIR would misread, or quote as if text.
LogicalResult checkBinary(const MemoryBuffer &input, StringRef inputName,
                          DialectRegistry &registry) {
  auto refuse = [&](const Twine &what, const Twine &cause) {
    (void)fail("'" + inputName + "' is " + what);
    explainGenericForm(cause, inputName);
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
  for (StringRef op : dagmatch::opt::opsRegisteredByWriter(input.getBuffer())) {
    StringRef dialect = op.split('.').first;
    context.getOrLoadDialect(dialect);
    if (!context.isOperationRegistered(op))
      return refuse("bytecode that only the " + dialect + " dialect can read",
                    "this build does not have '" + op + "'");
  }
  return success();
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

LogicalResult run(int argc, char **argv, StringRef inputName,
                  StringRef outputName, DialectRegistry &registry) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (!llvm::cl::getRegisteredOptions()
           .lookup("allow-unregistered-dialect")
           ->getNumOccurrences())
    config.allowUnregisteredDialects(true);

  if (config.shouldEmitBytecode())
    dagmatch::opt::makeBytecodePortable(config);

  // These read no input.
  for (StringRef name : {"show-dialects", "list-passes"})
    if (auto *option = llvm::cl::getRegisteredOptions().lookup(name);
        option && option->getNumOccurrences())
      return MlirOptMain(argc, argv, inputName, outputName, registry);

  llvm::InitLLVM initLlvm(argc, argv);
  llvm::setBugReportMsg("Please report this crash to dagmatch.\n");
  if (inputName == "-" && llvm::sys::Process::StandardInIsUserInput())
    llvm::errs() << "(reading standard input; end it with ctrl-d)\n";

  std::string error;
  std::unique_ptr<MemoryBuffer> input = openInputFile(inputName, &error);
  if (!input)
    return fail(error);
  input = decode(std::move(input));
  if (!input)
    return fail("'" + inputName +
                "' starts with a byte-order mark, but is neither UTF-8 nor "
                "valid UTF-16; save it as UTF-8");
  if (failed(checkBinary(*input, inputName, registry)))
    return failure();
  if (isBytecode(*input)
          ? dagmatch::opt::bytecodeNestsTooDeeply(*input, registry)
          : dagmatch::opt::nestsTooDeeply(input->getBuffer()))
    return fail("'" + inputName + "' is past the limit on nesting: more than " +
                Twine(dagmatch::opt::maxNesting) +
                " levels of regions or brackets");
  if (!isBytecode(*input) && dagmatch::opt::mlirPacksBooleans())
    input = dagmatch::opt::packBooleanConstants(std::move(input));

  // The output is opened only on success, since it may be the input file.
  std::string printed, result;
  llvm::raw_string_ostream printedStream(printed), resultStream(result);
  const LogicalResult status = MlirOptMain(
      printedStream, MemoryBuffer::getMemBuffer(input->getMemBufferRef()),
      registry, config);
  const bool toStdout = outputName == "-";
  raw_ostream &stream =
      toStdout ? llvm::outs() : static_cast<raw_ostream &>(resultStream);
  if (config.shouldEmitBytecode())
    stream << printed;
  else
    dagmatch::opt::printWithBooleanLists(stream, printed);
  if (failed(status)) {
    if (auto dialect = findUnreadableDialect(*input, registry))
      explainGenericForm("this build has no " + *dialect + " dialect",
                         inputName);
    return failure();
  }
  if (toStdout)
    return success();
#ifdef SIGXFSZ
  // Makes a limit on file size a write error, and not a crash.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  if (std::error_code fault = dagmatch::opt::writeFile(outputName, result))
    return fail("cannot write '" + outputName + "': " + fault.message());
  return success();
}

} // namespace

int main(int argc, char **argv) {
  DialectRegistry registry;
  dagmatch::opt::registerDialects(registry);
  dagmatch::opt::registerUpstreamPasses();
  dagmatch::opt::registerPasses();
  auto [inputName, outputName] =
      registerAndParseCLIOptions(argc, argv, "dagmatch's passes\n", registry);
  return asMainReturnCode(run(argc, argv, inputName, outputName, registry));
}
