// Where two operands of an outlined match are one value, the IR does not tell
// which use stands for which. The rule itself does: it is rehearsed on the new
// function with each choice, until it finds every argument in its own place.
#pragma once

#include "dagmatch/detail/graphs/slice.hpp"
#include "dagmatch/detail/replace/op_draft.hpp"

namespace dagmatch::detail {

class RoleSearch {
public:
  /// `body` holds a copy of `slice`, and `call` is the op that would name it.
  RoleSearch(const OpDraft &call, const Slice &slice, mlir::Block &body)
      : call(call), slice(slice), body(body) {}

  /// Leaves the best choice in `body`, and adds it to `signature`.
  void run(llvm::SmallVectorImpl<std::uintptr_t> &signature) {
    unshareWrappers();
    listChoices();
    std::size_t count = 1;
    for (const Choice &choice : choices)
      count = std::min(count * choice.options.size(), maxRehearsals + 1);
    std::size_t bestNumber = 0;
    int best = -1;
    const int perfect = static_cast<int>(slice.givenCount);
    for (std::size_t i = 0; i < count && best < perfect; ++i) {
      choose(i);
      score = -1;
      call.draft.rehearseAt(root());
      bestNumber = score > best ? i : bestNumber;
      best = std::max(best, score);
    }
    // Short of perfect after all choices, the pattern ties the two operands.
    if (best < perfect &&
        (best < 0 ? slice.repeatsAnInput() : count > maxRehearsals))
      call.draft.decline(
          "two operands are one value, and their uses cannot be told apart");
    choose(bestNumber);
    signature.push_back(bestNumber);
    for (mlir::Operation *constant : constants)
      if (constant->use_empty())
        constant->erase();
      else
        signature.push_back(mlir::OperationEquivalence::computeHash(
            constant, mlir::OperationEquivalence::ignoreHashValue,
            mlir::OperationEquivalence::ignoreHashValue,
            mlir::OperationEquivalence::IgnoreLocations));
  }

  /// `other` is what a rehearsal would build. It must be the same op.
  void judge(const OpDraft &other) {
    if (other.operands.size() != slice.givenCount ||
        other.form.hash != call.form.hash ||
        other.attributes != call.attributes ||
        other.unregisteredProperties != call.unregisteredProperties)
      return;
    score = 0;
    for (auto [operand, argument] :
         llvm::zip(other.operands, body.getArguments()))
      score += operand == argument;
  }

private:
  static constexpr std::size_t maxRehearsals = 4096;

  struct Choice {
    mlir::OpOperand *use;
    llvm::SmallVector<mlir::Value, 3> options;
  };

  mlir::Operation *root() const {
    mlir::Operation &end = body.back();
    return end.getNumOperands() ? end.getOperand(0).getDefiningOp()
                                : end.getPrevNode();
  }

  /// One broadcast of an argument may serve two roles.
  void unshareWrappers() {
    for (mlir::Operation &op :
         llvm::make_early_inc_range(llvm::reverse(body))) {
      mlir::Value source = soleResult(&op);
      while (source && slice.isWrapper(source.getDefiningOp()))
        source = source.getDefiningOp()->getOperand(0);
      auto argument = llvm::dyn_cast_if_present<mlir::BlockArgument>(source);
      if (!argument || slice.twinsOf(argument.getArgNumber()).empty())
        continue;
      while (!op.use_empty() && !op.hasOneUse()) {
        mlir::IRMapping clones;
        mlir::Operation *copy = op.clone(clones);
        restoreProperties(clones);
        body.getOperations().insertAfter(op.getIterator(), copy);
        op.use_begin()->set(copy->getResult(0));
      }
    }
  }

  void listChoices() {
    for (unsigned i = 0; i < slice.givenCount; ++i) {
      llvm::SmallVector<mlir::Value, 3> options = {body.getArgument(i)};
      for (const std::size_t twin : slice.twinsOf(i))
        options.push_back(body.getArgument(twin));
      // It may also be a number of the formula.
      if (slice.isConstantUsedTwice(i)) {
        mlir::IRMapping clones;
        constants.push_back(slice.inputs[i].getDefiningOp()->clone(clones));
        restoreProperties(clones);
        body.push_front(constants.back());
        options.push_back(constants.back()->getResult(0));
      }
      for (mlir::OpOperand &use : body.getArgument(i).getUses())
        choices.push_back({&use, options});
    }
  }

  /// Each digit of `number` picks for one use.
  void choose(std::size_t number) {
    for (const Choice &choice : choices) {
      choice.use->set(choice.options[number % choice.options.size()]);
      number /= choice.options.size();
    }
  }

  const OpDraft &call;
  const Slice &slice;
  mlir::Block &body;
  llvm::SmallVector<Choice> choices;
  llvm::SmallVector<mlir::Operation *> constants;
  /// How many operands the last rehearsal found in their places.
  int score = -1;
};

} // namespace dagmatch::detail
