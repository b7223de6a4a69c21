// dagmatch-opt: mlir-opt with dagmatch's passes, for files as JAX, TensorFlow
// and text editors write them.
#include "boolean_constants.hpp"
#include "input_file.hpp"
#include "passes.hpp"
#include "portable_bytecode.hpp"
#include "tool.hpp"
#include "write_file.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/WithColor.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

#include <csignal>

using namespace mlir;
using llvm::MemoryBuffer;

namespace {

constexpr llvm::StringLiteral toolName = "dagmatch-opt";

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

  const dagmatch::opt::InputFile file{toolName, inputName, registry};
  const std::unique_ptr<MemoryBuffer> input = file.read();
  if (!input)
    return failure();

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
    file.explainFailure(*input);
    return failure();
  }
  if (toStdout)
    return success();
#ifdef SIGXFSZ
  // Makes a limit on file size a write error, and not a crash.
  std::signal(SIGXFSZ, SIG_IGN);
#endif
  const std::error_code fault = dagmatch::opt::writeFile(outputName, result);
  if (fault)
    llvm::WithColor::error(llvm::errs(), toolName)
        << "cannot write '" << outputName << "': " << fault.message() << "\n";
  return failure(bool(fault));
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
