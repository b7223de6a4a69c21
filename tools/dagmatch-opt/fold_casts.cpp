// --fold-casts
#include "passes.hpp"
#include "rule_pass.hpp"

#include <dagmatch/rules/fold_casts.hpp>

using namespace mlir;

namespace dagmatch::opt {
namespace {

/// The ops that depend on a use cycle, as graph regions and unreachable blocks
/// allow. Folding would move their operands round it forever.
DenseSet<Operation *> findOpsBehindCycles(Operation *top) {
  DenseMap<Operation *, unsigned> waiting;
  SmallVector<Operation *> ready;
  top->walk([&](Operation *op) {
    if (unsigned count =
            llvm::count_if(op->getOperands(), llvm::IsaPred<OpResult>))
      waiting[op] = count;
    else
      ready.push_back(op);
  });
  while (!ready.empty())
    for (OpOperand &use : ready.pop_back_val()->getUses())
      if (--waiting[use.getOwner()] == 0)
        ready.push_back(use.getOwner());
  DenseSet<Operation *> stuck;
  for (auto [op, count] : waiting)
    if (count > 0)
      stuck.insert(op);
  return stuck;
}

/// Applies rules, and nothing else, until none fires. MLIR's greedy driver
/// would also run the ops' own folders, and memref.cast's drops checks.
class Fixpoint final : RewriterBase::Listener {
public:
  void run(Operation *top, const BoundRules &rules) {
    PatternRewriter rewriter(top->getContext());
    rewriter.setListener(this);
    frozen = findOpsBehindCycles(top);
    // Another round finds the producers that have lost all users but one.
    for (bool changed = true; std::exchange(changed, false);) {
      top->walk([&](Operation *op) { add(op); });
      // Producers first, or each cast of a chain would walk all of it.
      std::reverse(worklist.begin(), worklist.end());
      while (!worklist.empty())
        if (Operation *op = worklist.pop_back_val(); pending.erase(op))
          changed |= succeeded(rules.apply(op, rewriter));
    }
  }

private:
  void add(Operation *op) {
    if (!frozen.contains(op) && pending.insert(op).second)
      worklist.push_back(op);
  }

  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) final {
    add(op);
  }
  void notifyOperationModified(Operation *op) final { add(op); }
  void notifyOperationErased(Operation *op) final {
    pending.erase(op);
    frozen.erase(op);
  }

  SmallVector<Operation *> worklist;
  DenseSet<Operation *> pending, frozen;
};

struct FoldCasts : RulePass<FoldCasts> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FoldCasts)
  static constexpr StringLiteral argument = "fold-casts";
  static constexpr StringLiteral description =
      "Fold tensor and memref casts where no run-time check is lost";

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect, memref::MemRefDialect,
                    tensor::TensorDialect>();
  }

  LogicalResult run(ModuleOp module) {
    const BoundRules rules = bind(foldCasts.in());
    if (failed(rules.status()))
      return failure();
    Fixpoint().run(module, rules);
    explainRemaining(rules);
    return success();
  }
};

} // namespace

void registerFoldCastsPass() { PassRegistration<FoldCasts>(); }

} // namespace dagmatch::opt
