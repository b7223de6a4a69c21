// dagmatch-import: translates a DRR file into rules, once.
#include "output_file.hpp"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/InitLLVM.h>
#include <llvm/Support/PrettyStackTrace.h>
#include <llvm/TableGen/Main.h>

int main(int argc, char **argv) {
  const llvm::InitLLVM initLlvm(argc, argv);
  llvm::setBugReportMsg("Please report this crash to dagmatch.\n");
  llvm::cl::opt<bool> anyOrder(
      "any-order",
      llvm::cl::desc("Let ops that commute match in either order, and drop the "
                     "mirrored rules"));
  llvm::cl::ParseCommandLineOptions(
      argc, argv, "Translates a DRR file into dagmatch's rules\n");
  // It reads the file, and writes the output only if this returns false.
  return llvm::TableGenMain(argv[0], [&](llvm::raw_ostream &stream,
                                         const llvm::RecordKeeper &records) {
    const dagmatch::drr::OutputFile file(records, anyOrder);
    file.warn();
    stream << file.text();
    return false;
  });
}
