// dagmatch-opt: mlir-opt with dagmatch's passes, for files as JAX, TensorFlow
// and text editors write them.
#include "passes.hpp"
#include "tool.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/ToolOutputFile.h>
#include <llvm/Support/WithColor.h>
#include <mlir/IR/Diagnostics.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Support/FileUtilities.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

using namespace mlir;
using llvm::MemoryBuffer;

namespace {

constexpr llvm::StringLiteral toolName = "dagmatch-opt";

LogicalResult fail(const Twine &message) {
  llvm::WithColor::error(llvm::errs(), toolName) << message << "\n";
  return failure();
}

/// MLIR's lexer takes a byte-order mark for a stray character. Returns the text
/// as UTF-8 without one, or null if it is in no encoding that we can convert.
std::unique_ptr<MemoryBuffer> decode(std::unique_ptr<MemoryBuffer> input) {
  StringRef text = input->getBuffer();
  std::string converted;
  if (text.starts_with(StringRef("\xFF\xFE\0\0", 4)) ||
      text.starts_with(StringRef("\0\0\xFE\xFF", 4)))
    return nullptr; // UTF-32
  if (ArrayRef bytes(text.data(), text.size());
      llvm::hasUTF16ByteOrderMark(bytes)) {
    if (bytes.size() % 2 != 0 ||
        !llvm::convertUTF16ToUTF8String(bytes, converted))
      return nullptr;
    text = converted;
  } else if (!text.consume_front("\xEF\xBB\xBF")) {
    return input;
  }
  return MemoryBuffer::getMemBufferCopy(text, input->getBufferIdentifier());
}

/// The HLO dialect whose custom syntax stops the parser, if that is what does.
/// Asking the parser keeps comments and strings from being taken for ops.
std::optional<StringRef> findUnreadableDialect(const MemoryBuffer &input,
                                               DialectRegistry &registry) {
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  std::optional<StringRef> found;
  ScopedDiagnosticHandler handler(&context, [&](Diagnostic &diagnostic) {
    std::string message = diagnostic.str();
    for (StringRef dialect : {"stablehlo", "chlo", "mhlo"})
      if (StringRef(message).starts_with(
              ("Dialect `" + dialect + "' not found for custom op").str()))
        found = dialect;
  });
  Block block;
  (void)parseSourceString(input.getBuffer(), &block,
                          ParserConfig(&context, /*verifyAfterParse=*/false));
  return found;
}

void explainCustomSyntax(StringRef dialect) {
  llvm::WithColor::note(llvm::errs(), toolName)
      << "this build has no " << dialect
      << " dialect, so it reads those ops in MLIR's generic form only. To get "
         "that form:\n"
         "  from JAX:    jax.jit(f).lower(*args).compiler_ir().operation"
         ".get_asm(print_generic_op_form=True)\n"
         "  from a file: "
      << (dialect == "mhlo" ? "mlir-hlo-opt" : "stablehlo-opt")
      << " --mlir-print-op-generic FILE\n";
}

LogicalResult run(int argc, char **argv, StringRef inputName,
                  StringRef outputName, DialectRegistry &registry) {
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (!llvm::cl::getRegisteredOptions()
           .lookup("allow-unregistered-dialect")
           ->getNumOccurrences())
    config.allowUnregisteredDialects(true);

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

  // The output is opened only on success, since it may be the input file.
  std::string result;
  llvm::raw_string_ostream stream(result);
  bool toStdout = outputName == "-";
  if (failed(MlirOptMain(toStdout ? llvm::outs()
                                  : static_cast<raw_ostream &>(stream),
                         MemoryBuffer::getMemBuffer(input->getMemBufferRef()),
                         registry, config))) {
    if (auto dialect = findUnreadableDialect(*input, registry))
      explainCustomSyntax(*dialect);
    return failure();
  }
  if (toStdout)
    return success();
  auto output = openOutputFile(outputName, &error);
  if (!output)
    return fail(error);
  output->os() << result;
  output->keep();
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
