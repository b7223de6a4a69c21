// --legalize-tf-while
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/passes/legalize_tf_while.hpp>

using namespace mlir;

namespace dagmatch::opt {
namespace {

class LegalizeTfWhile : public RulePass<LegalizeTfWhile> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LegalizeTfWhile)
  static constexpr llvm::StringLiteral argument = "legalize-tf-while";
  static constexpr llvm::StringLiteral description =
      "Turn tf.While into tfl.while";

  LegalizeTfWhile() = default;
  LegalizeTfWhile(const LegalizeTfWhile &other) : RulePass(other) {}

  LogicalResult run(ModuleOp module) {
    using enum passes::LoopCleanup;
    return passes::legalizeTfWhile(module, optionsWith(),
                                   prune             ? Prune
                                   : inlineFunctions ? Inline
                                                     : None);
  }

private:
  Option<bool> inlineFunctions{
      *this, "inline",
      llvm::cl::desc("Inline the condition and the body, and drop them")};
  Option<bool> prune{*this, "prune",
                     llvm::cl::desc("Inline, then remove the carried values "
                                    "that are passed through or unused")};
};

} // namespace

void registerLegalizeTfWhilePass() { PassRegistration<LegalizeTfWhile>(); }

} // namespace dagmatch::opt
