// The ops that lie between some inputs and the roots of a match.
#pragma once

#include "dagmatch/detail/graphs/unpack.hpp"
#include "dagmatch/detail/replace/effects.hpp"
#include "dagmatch/graphs/ties.hpp"

#include "mlir/IR/IRMapping.h"

namespace dagmatch::detail {

/// Besides the matched ops, it has the wrappers, constants and copies that they
/// use. If it cannot be cut out, the draft declines.
class Slice {
public:
  Slice(Draft &draft, Rows rows, llvm::ArrayRef<mlir::Value> given,
        llvm::ArrayRef<mlir::Operation *> roots)
      : inputs(given), givenCount(given.size()), draft(draft), rows(rows),
        roots(roots),
        matched(draft.attempt.matched.begin(), draft.attempt.matched.end()) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      numbers.try_emplace(inputs[i], numberOfInput(i));
      for (mlir::Operation *op = soleDefinition(inputs[i]);
           canUndo(op) && undone.try_emplace(op->getOperand(0), op).second;)
        op = soleDefinition(op->getOperand(0));
    }
    for (mlir::Operation *root : roots)
      add(root);
    for (mlir::Operation *root : roots)
      for (const mlir::Value result : root->getResults())
        note(numbers.lookup(result));
    for (const mlir::Value input : inputs)
      note(input.getType().getAsOpaquePointer());
    checkNothingIsBypassed();
  }

  /// The other given inputs that are the same value, or a copy of it.
  llvm::SmallVector<std::size_t> twinsOf(std::size_t input) const {
    llvm::SmallVector<std::size_t> twins;
    for (std::size_t i = 0; i < givenCount && input < givenCount; ++i)
      if (i != input && inputs[i].getType() == inputs[input].getType() &&
          isSameComputation(rows, inputs[i], inputs[input]))
        twins.push_back(i);
    return twins;
  }

  bool repeatsAnInput() const {
    return llvm::any_of(inputs, [&](mlir::Value input) {
      return llvm::count(inputs, input) > 1;
    });
  }

  bool isConstantUsedTwice(std::size_t input) const {
    mlir::Operation *op = soleDefinition(inputs[input]);
    return op && rowOf(op, m_ConstantOp.info) && !op->getNumOperands() &&
           uses.lookup(numberOfInput(input)) > 1;
  }

  /// Whether a use of some input might stand for something else.
  bool mayMixRoles() const {
    return llvm::any_of(llvm::seq(givenCount), [&](std::size_t i) {
      return !twinsOf(i).empty() || isConstantUsedTwice(i);
    });
  }

  bool isWrapper(mlir::Operation *op) const {
    const auto means = [&](const NodeInfo &meaning) {
      return rowOf(op, meaning);
    };
    return op && op->getNumOperands() && op->getNumResults() == 1 &&
           llvm::any_of(std::array{m_BroadcastInDim.info, m_Broadcast.info,
                                   m_Reshape.info, m_Transpose.info,
                                   m_Convert.info, m_Identity.info,
                                   DynamicBroadcast::info,
                                   DynamicReshape::info},
                        means);
  }

  /// Fills `body`, which has an argument for each input, and returns the values
  /// that stand for the roots' results.
  llvm::SmallVector<mlir::Value> cloneInto(mlir::Block &body) const {
    mlir::IRMapping clones;
    for (const auto &[value, number] : numbers)
      if (number < 0)
        clones.map(value, body.getArgument(-1 - number));
    for (const auto &[op, isUndone] : steps)
      body.push_back(isUndone ? inverseOf(op, clones) : op->clone(clones));
    restoreProperties(clones);
    llvm::SmallVector<mlir::Value> results;
    for (mlir::Operation *root : roots)
      for (const mlir::Value result : root->getResults())
        results.push_back(clones.lookup(result));
    return results;
  }

  /// Those given, then the sizes that its dynamic shapes are made of.
  llvm::SmallVector<mlir::Value> inputs;
  const std::size_t givenCount;
  /// The same for slices that differ only in their inputs and locations.
  llvm::SmallVector<std::uintptr_t, 256> signature;

private:
  static constexpr std::size_t maxOps = 1024;

  static int numberOfInput(std::size_t index) {
    return -1 - static_cast<int>(index);
  }

  void note(const void *address) {
    signature.push_back(reinterpret_cast<std::uintptr_t>(address));
  }
  void note(std::int64_t number) { signature.push_back(number); }
  void define(mlir::Value value) {
    numbers[value] = static_cast<int>(signature.size());
    note(value.getType().getAsOpaquePointer());
  }

  bool isPure(mlir::Operation *op) const {
    return effectOf(op, draft.attempt) == Effect::None;
  }

  /// An input that is also a result inside the match would stand in for that,
  /// and cut off the inputs behind it.
  void checkNothingIsBypassed() {
    bool isInside = false, isUnused = false;
    for (const mlir::Value input :
         llvm::ArrayRef(inputs).take_front(givenCount)) {
      mlir::Operation *op = input.getDefiningOp();
      isInside |= matched.contains(op) && op->getNumOperands() > 0;
      isUnused |= !uses.contains(numbers.lookup(input));
    }
    if (isInside && isUnused)
      draft.decline(
          "an operand of the new op is computed from another by the match");
  }

  /// Adds `op` after all that it uses.
  void add(mlir::Operation *op) {
    if (!entered.insert(op).second)
      return;
    if (entered.size() > maxOps ||
        (!isPure(op) && (op != draft.root || roots.size() > 1)))
      return draft.decline("the ops to outline are too many, or have effects");
    op->walk([&](mlir::Operation *user) {
      for (mlir::Value operand : user->getOperands())
        if (user == op || !operand ||
            !op->isAncestor(operand.getParentRegion()->getParentOp()))
          need(operand);
    });
    describe(op);
    steps.push_back({op, false});
  }

  void need(mlir::Value value) {
    if (draft.declined() || numbers.contains(value))
      return;
    mlir::Operation *op = value ? value.getDefiningOp() : nullptr;
    if (matched.contains(op)) {
      add(op);
    } else if (const auto index = inputLike(value)) {
      numbers[value] = numberOfInput(*index);
    } else if (mlir::Operation *wrapper = undone.lookup(value)) {
      undo(wrapper);
    } else if (leadsInside(value) ||
               (op && isSize(value) && isPure(op) &&
                llvm::all_of(op->getOperands(), isSize))) {
      add(op);
    } else if (isSize(value)) {
      numbers[value] = numberOfInput(inputs.size());
      inputs.push_back(value);
    }
    if (!numbers.contains(value))
      draft.decline(
          "the ops to outline need a value that is no operand of the new op");
  }

  /// Gets the operand of `wrapper` back from its result.
  void undo(mlir::Operation *wrapper) {
    const mlir::Value source = wrapper->getOperand(0);
    undone.erase(source);
    need(wrapper->getResult(0));
    const int number = numbers.lookup(wrapper->getResult(0));
    if (rowOf(wrapper, m_Identity.info)) {
      numbers[source] = number;
      return;
    }
    note(wrapper->getPropertiesAsAttribute().getAsOpaquePointer());
    note(wrapper->getRawDictionaryAttrs().getAsOpaquePointer());
    note(number);
    ++uses[number];
    define(source);
    steps.push_back({wrapper, true});
  }

  std::optional<std::size_t> inputLike(mlir::Value value) const {
    for (std::size_t i = 0; i < givenCount; ++i)
      if (isSameComputation(rows, value, inputs[i]))
        return i;
    return std::nullopt;
  }

  /// Whether pure ops lead, by their first operands, to a constant or to what
  /// is in the slice already. A wrapper has its source there.
  bool leadsInside(mlir::Value value) const {
    for (int i = 0; i < maxWrappers; ++i) {
      mlir::Operation *op = soleDefinition(value);
      if (!op || !isPure(op))
        return false;
      if (op->getNumOperands() == 0)
        return true;
      value = op->getOperand(0);
      if (numbers.contains(value) ||
          matched.contains(value ? value.getDefiningOp() : nullptr) ||
          undone.contains(value) || inputLike(value))
        return true;
    }
    return false;
  }

  /// A size, or a list of sizes.
  static bool isSize(mlir::Value value) {
    const auto shape = value ? shapeOf(value.getType()) : std::nullopt;
    if (!shape)
      return value && value.getType().isIndex();
    const mlir::Type element = elementTypeOf(value.getType());
    return element.isIntOrIndex() && !element.isInteger(1) &&
           (shape->empty() || (shape->size() == 1 && 0 <= shape->front() &&
                               shape->front() <= Alignment::maxRank));
  }

  void describe(mlir::Operation *op) {
    note(op->getName().getAsOpaquePointer());
    note(op->getPropertiesAsAttribute().getAsOpaquePointer());
    note(op->getRawDictionaryAttrs().getAsOpaquePointer());
    note(op->getNumOperands());
    for (const mlir::Value operand : op->getOperands()) {
      if (!numbers.contains(operand))
        draft.decline("the ops to outline are not in order");
      note(numbers.lookup(operand));
      ++uses[numbers.lookup(operand)];
    }
    note(op->getNumRegions());
    for (mlir::Region &region : op->getRegions()) {
      if (!region.hasOneBlock())
        return draft.decline(
            "an op to outline has a region that is not one block");
      note(region.getNumArguments());
      for (const mlir::Value argument : region.getArguments())
        define(argument);
      for (mlir::Operation &inner : region.front())
        describe(&inner);
      note(nullptr);
    }
    note(op->getNumResults());
    for (const mlir::Value result : op->getResults())
      define(result);
  }

  // An input may be a transpose or reshape of the value that some op uses, as
  // under `vmap`, or a sharding constraint on it. The function then gets that
  // value back from its argument.

  const Row *rowOf(mlir::Operation *op, const NodeInfo &meaning) const {
    for (const Row &row : rows)
      if (row.meaningKey == meaning.name &&
          op->getName().getStringRef() == row.op &&
          (!row.hasCase || row.holds(op)))
        return &row;
    return nullptr;
  }

  bool canUndo(mlir::Operation *op) const {
    const mlir::Value source = soleOperand(op);
    const auto shape = source ? shapeOf(source.getType()) : std::nullopt;
    if (const Row *row = shape ? rowOf(op, m_Transpose.info) : nullptr) {
      const auto axes = sortedAxes(findAttr(op, row->attribute), shape->size());
      return axes && axes->size() == shape->size();
    }
    // Only an argument can stand for what lies behind an identity.
    if (shape && source.getType() == op->getResult(0).getType() &&
        rowOf(op, m_Identity.info))
      return numbers.contains(op->getResult(0));
    return shape && rowOf(op, m_Reshape.info) &&
           elementCountOf(source.getType());
  }

  mlir::Operation *inverseOf(mlir::Operation *op,
                             mlir::IRMapping &clones) const {
    const mlir::Value source = op->getOperand(0);
    mlir::OperationState state(op->getLoc(), op->getName());
    state.addOperands(clones.lookup(op->getResult(0)));
    state.addTypes(source.getType());
    if (const Row *row = rowOf(op, m_Transpose.info)) {
      const mlir::Attribute stated = findAttr(op, row->attribute);
      const DimensionList forth(stated);
      Axes back(forth.size());
      for (std::size_t i = 0; i < forth.size(); ++i)
        back[forth[i]] = static_cast<std::int64_t>(i);
      mlir::Builder builder(op->getContext());
      state.addAttribute(
          row->attribute,
          llvm::isa<mlir::DenseArrayAttr>(stated)
              ? mlir::Attribute(builder.getDenseI64ArrayAttr(back))
              : builder.getI64TensorAttr(back));
    }
    mlir::Operation *inverse = mlir::Operation::create(state);
    clones.map(source, inverse->getResult(0));
    return inverse;
  }

  Draft &draft;
  Rows rows;
  llvm::ArrayRef<mlir::Operation *> roots;
  llvm::SmallPtrSet<mlir::Operation *, 32> matched, entered;
  /// Below 0 for an input, and else the value's place in `signature`.
  llvm::SmallDenseMap<mlir::Value, int, 64> numbers;
  /// How often the value of each number is used.
  llvm::SmallDenseMap<int, unsigned, 64> uses;
  /// The values that lie behind an input, each with the op that wraps it.
  llvm::SmallDenseMap<mlir::Value, mlir::Operation *> undone;
  /// Each op, and whether it is its inverse that the function needs.
  llvm::SmallVector<std::pair<mlir::Operation *, bool>, 32> steps;
};

} // namespace dagmatch::detail
