// dagmatch-check: proves that a file refines another, or that each rewrite of a
// pass pipeline keeps the meaning.
#include "passes.hpp"
#include "split_file.hpp"
#include "tool.hpp"

#include <dagmatch/check/validator.hpp>
#include <dagmatch/dialects/index.hpp>
#include <dagmatch/dialects/llvm.hpp>
#include <dagmatch/dialects/spirv.hpp>
#include <dagmatch/dialects/tosa.hpp>

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/CrashRecoveryContext.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Support/WithColor.h>
#include <mlir/InitAllDialects.h>
#include <mlir/InitAllExtensions.h>
#include <mlir/InitAllPasses.h>
#include <mlir/Interfaces/DataLayoutInterfaces.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

#include <chrono>

using namespace mlir;
using namespace dagmatch;
using opt::SplitFile;
namespace cl = llvm::cl;

namespace {

constexpr llvm::StringLiteral toolName = "dagmatch-check";
constexpr llvm::StringLiteral overview =
    R"(Proves that rewritten IR keeps its meaning

  dagmatch-check before.mlir after.mlir     compares each function with its namesake
  dagmatch-check --canonicalize test.mlir   checks each pattern and fold of the passes

  The status is 0 if all is proved, 1 if something is wrong, 2 if something is
  unknown, and 3 for bad input.
)";

enum Status : std::uint8_t { AllProved, SomeWrong, SomeUnknown, BadInput };

cl::OptionCategory category("dagmatch-check");
cl::list<std::string> fileNames(cl::Positional, cl::OneOrMore,
                                cl::desc("<file> [<rewritten file>]"));
cl::opt<unsigned>
    seconds("seconds", cl::init(check::Solver().seconds),
            cl::desc("For each query of the solver, or 0 for no limit"),
            cl::cat(category));
cl::opt<bool> listsProved("list-proved", cl::desc("Print what is proved too"),
                          cl::cat(category));

class Run {
public:
  explicit Run(DialectRegistry &registry) : registry(registry) {
    validator.learn(dialects::Index).learn(dialects::Llvm);
    validator.learn(dialects::Spirv).learn(dialects::Tosa);
    validator.solver.seconds = seconds;
    validator.listener = std::bind_front(&Run::hear, this);
  }

  Status checkFiles() {
    MLIRContext context(registry, MLIRContext::Threading::DISABLED);
    const std::unique_ptr<PassManager> passes = passesIn(context);
    if (!passes)
      return BadInput;
    if (fileNames.size() != (passes->empty() ? 2 : 1))
      return refuse("give two files, or one file and some passes");
    std::deque<SplitFile> files;
    for (const std::string &name : fileNames)
      if (!files
               .emplace_back(opt::InputFile{toolName, name, registry},
                             config.inputSplitMarker())
               .whole)
        return BadInput;
    const std::size_t parts = files.front().parts.size();
    if (parts != files.back().parts.size())
      return refuse("the two files are split into different numbers of parts");

    std::size_t unchecked = 0;
    for (std::size_t part = 0; part < parts; ++part) {
      // A test may well make a pass crash, and the others are still of use.
      LogicalResult status = failure();
      if (!llvm::CrashRecoveryContext().RunSafely(
              [&] { status = checkPart(files, part); }))
        refuse("a crash in the part of '" + fileNames[0] + "' from line " +
               Twine(files[0].parts[part].linesBefore + 1));
      unchecked += failed(status);
    }
    llvm::outs() << all.summary();
    if (unchecked > 0)
      llvm::outs() << "; " << unchecked << " of " << parts << " parts failed";
    llvm::outs() << '\n';
    return all.wrong() > 0 ? SomeWrong
           : unchecked > 0 ? BadInput
           : all           ? AllProved
                           : SomeUnknown;
  }

private:
  using Clock = std::chrono::steady_clock;

  std::unique_ptr<PassManager> passesIn(MLIRContext &context) const {
    auto passes = std::make_unique<PassManager>(
        &context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
    return succeeded(config.setupPassPipeline(*passes)) ? std::move(passes)
                                                        : nullptr;
  }

  LogicalResult checkPart(const std::deque<SplitFile> &files,
                          std::size_t part) {
    MLIRContext context(registry, MLIRContext::Threading::DISABLED);
    context.allowUnregisteredDialects();
    OwningOpRef first = files.front().parse(part, context);
    if (!first)
      return failure();
    validator.indexWidth =
        DataLayout(*first).getTypeSizeInBits(IndexType::get(&context));
    if (files.size() == 2) {
      OwningOpRef second = files.back().parse(part, context);
      const bool areBlank =
          second && first->getBody()->empty() && second->getBody()->empty();
      // A blank part is skipped, but two blank files prove nothing.
      const bool isLastChance =
          part + 1 == files[0].parts.size() && all.verdicts.empty();
      if (second && (!areBlank || isLastChance))
        validator.compare(*first, *second);
      return success(bool(second));
    }
    llvm::SourceMgr sources;
    const SourceMgrDiagnosticHandler handler(sources, &context);
    LogicalResult status = success();
    validator.watch(*first, [&] { status = passesIn(context)->run(*first); });
    return status;
  }

  void hear(const check::Verdict &verdict) {
    all.verdicts.push_back({"", "", "", verdict.outcome});
    if (listsProved || verdict.outcome != check::Outcome::Proved)
      (llvm::outs() << verdict.str()).flush();
    if (Clock::now() - lastProgress < std::chrono::seconds(5))
      return;
    lastProgress = Clock::now();
    llvm::WithColor::note(llvm::errs(), toolName)
        << all.summary() << " so far, at " << verdict.function << '\n';
  }

  static Status refuse(const Twine &message) {
    llvm::WithColor::error(llvm::errs(), toolName) << message << '\n';
    return BadInput;
  }

  DialectRegistry &registry;
  const MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  check::Validator validator;
  check::Validation all;
  Clock::time_point lastProgress = Clock::now();
};

} // namespace

int main(int argc, char **argv) {
  const llvm::InitLLVM initLlvm(argc, argv);
  llvm::setBugReportMsg("Please report this crash to dagmatch.\n");
  DialectRegistry registry;
  registerAllDialects(registry);
  registerAllExtensions(registry);
  opt::registerDialects(registry);
  registerAllPasses();
  opt::registerPasses();
  // The passes and the plugins are named as for mlir-opt.
  MlirOptMainConfig::registerCLOptions(registry);
  cl::HideUnrelatedOptions(category);
  for (const StringRef name :
       {"pass-pipeline", "load-dialect-plugin", "load-pass-plugin"})
    cl::getRegisteredOptions().lookup(name)->setHiddenFlag(cl::NotHidden);
  if (!cl::ParseCommandLineOptions(argc, argv, overview, &llvm::errs()))
    return BadInput;
  llvm::CrashRecoveryContext::Enable();
  return Run(registry).checkFiles();
}
