#include "rule_pass.hpp"

#include <llvm/Support/CommandLine.h>

namespace dagmatch::opt {

void printStatistics(llvm::StringRef pass, llvm::ArrayRef<RuleHits> hits) {
  const llvm::cl::Option *flag =
      llvm::cl::getRegisteredOptions().lookup("mlir-pass-statistics");
  if (!flag || flag->getNumOccurrences() == 0)
    return;
  // One write, since passes on sibling modules run at the same time.
  std::string text;
  llvm::raw_string_ostream stream(text);
  stream << pass << '\n';
  for (const auto &[rule, count] : hits)
    stream << "  (S) " << count << ' ' << rule << '\n';
  llvm::errs() << stream.str();
}

} // namespace dagmatch::opt
