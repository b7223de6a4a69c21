// What the rewrites that are tuned by hand share.
#pragma once

#include "rewrite/contenders.hpp"

#include <llvm/ADT/TypeSwitch.h>

namespace bench {

/// A plain loop that calls `Derived::rewrite` on each of `Roots`. That reuses
/// the root where its kind stays, tells no listener, and erases the ops that it
/// matched without asking whether they are pure.
template <class Derived, class... Roots>
class TunedLoop {
public:
  // NOLINTNEXTLINE(*-crtp-constructor-accessibility): `Derived` inherits it.
  explicit TunedLoop(mlir::MLIRContext *context) : builder(context) {}

  void operator()(mlir::Operation *function) {
    for (mlir::Operation &op :
         llvm::make_early_inc_range(function->getRegion(0).front()))
      llvm::TypeSwitch<mlir::Operation *>(&op).template Case<Roots...>(
          [this](auto root) { static_cast<Derived *>(this)->rewrite(root); });
  }

  /// The same code as a pattern for each root. It goes round the rewriter, as
  /// no real pattern may, and so shows the most that the walk driver allows.
  static void addPatterns(mlir::RewritePatternSet &patterns) {
    patterns.add<Pattern<Roots>...>(patterns.getContext());
  }

protected:
  using Ops = std::initializer_list<mlir::Operation *>;

  template <class Op>
  static Op def(mlir::Value value) {
    return value.getDefiningOp<Op>();
  }

  /// Points the builder at `root`, and gives the new ops' location.
  mlir::Location begin(mlir::Operation *root, Ops matched) {
    llvm::SmallVector<mlir::Location, 4> locations = {root->getLoc()};
    for (mlir::Operation *op : matched)
      locations.push_back(op->getLoc());
    builder.setInsertionPoint(root);
    return builder.getFusedLoc(locations);
  }

  static void replace(mlir::Operation *root, mlir::Value value, Ops matched) {
    root->getResult(0).replaceAllUsesWith(value);
    root->erase();
    eraseUnused(matched);
  }

  static void update(mlir::Operation *root, mlir::Location location,
                     std::initializer_list<mlir::Value> operands, Ops matched) {
    root->setLoc(location);
    for (unsigned i = 0; mlir::Value operand : operands)
      root->setOperand(i++, operand);
    eraseUnused(matched);
  }

  mlir::OpBuilder builder;

private:
  template <class Op>
  struct Pattern final : mlir::OpRewritePattern<Op> {
    using mlir::OpRewritePattern<Op>::OpRewritePattern;
    mlir::LogicalResult
    matchAndRewrite(Op root, mlir::PatternRewriter &) const override {
      tuned->rewrite(root);
      return mlir::success();
    }
    std::unique_ptr<Derived> tuned =
        std::make_unique<Derived>(this->getContext());
  };

  static void eraseUnused(Ops matched) {
    mlir::Operation *previous = nullptr;
    for (mlir::Operation *op : matched)
      if (std::exchange(previous, op) != op && op->use_empty())
        op->erase();
  }
};

/// Enters DRR and tuned code under each driver that they suit.
template <class Tuned>
bool enterPeers(const std::string &family, const Populate &drr) {
  std::vector<Rewriter> &all = rewriters(family);
  all.push_back(underWalkDriver("drr", drr, true));
  all.push_back(underWalkDriver("tuned", Tuned::addPatterns, false));
  for (const bool isDefault : {false, true})
    all.push_back(underGreedyDriver("drr", drr, isDefault));
  all.push_back({"once/tuned",
                 [](mlir::MLIRContext *context) { return Tuned(context); }});
  return true;
}

} // namespace bench
