// A replacement in the making. New ops wait in a block of their own, and enter
// the IR only when nothing can decline any more. So a rule either rewrites
// wholly or leaves the IR untouched.
#pragma once

#include "dagmatch/detail/replace/attempt.hpp"
#include "dagmatch/detail/replace/locations.hpp"

namespace dagmatch::detail {

/// The blocks of a matched region, which move once the draft is accepted.
struct Move {
  mlir::Region *source = nullptr;

  /// For `b_Move`: the new op that takes them, and its region. Until that op is
  /// created, its draft stands for it.
  mlir::Operation *taker = nullptr;
  const void *takerDraft = nullptr;
  unsigned region = 0;

  /// For `b_Inline`: the block that its ops go to, the new op that they follow,
  /// and the values for its arguments.
  mlir::Block *into = nullptr;
  mlir::Operation *after = nullptr;
  llvm::SmallVector<mlir::Value, 0> arguments = {};
  /// Ops that are built from now on may use the inlined values.
  bool isInScope = false;
};

/// What a draft holds and does only if its replacement moves regions.
struct Moves {
  llvm::SmallVector<Move, 0> list;
  /// Carries them out, once the new ops are in the IR.
  void (*run)(Draft &, mlir::Operation *before);
};

class Draft {
public:
  explicit Draft(Attempt &attempt)
      : attempt(attempt), root(attempt.root), conversion(attempt.conversion()) {
  }
  Draft(const Draft &) = delete;
  Draft &operator=(const Draft &) = delete;

  bool declined() const { return attempt.reason != nullptr; }

  /// The first reason stands.
  void decline(const char *why) {
    attempt.reason = attempt.reason ? attempt.reason : why;
  }

  mlir::MLIRContext *context() const { return attempt.rule.context; }

  mlir::Location location() {
    if (!place)
      place = fusedLocation(context(), root, attempt.matched);
    return place;
  }

  /// Matched values as the driver wants them used.
  mlir::ValueRange converted(mlir::ValueRange values) {
    return LLVM_UNLIKELY(conversion) ? convert(values) : values;
  }
  mlir::Value converted(mlir::Value value) {
    return LLVM_UNLIKELY(conversion) ? convert(value).front() : value;
  }

  /// The type that a replacement of the matched `value` must have.
  mlir::Type convertedTypeOf(mlir::Value value) {
    if (LLVM_LIKELY(!conversion))
      return value.getType();
    const mlir::Type type = conversion->convertedTypeOf(value);
    if (!type)
      decline("a type cannot be converted");
    return type ? type : value.getType();
  }

  /// A captured type, as the driver wants it used.
  mlir::Type convertedType(mlir::Type type) {
    if (LLVM_LIKELY(!conversion) || !type)
      return type;
    const mlir::Type converted = conversion->convertType(type);
    if (!converted)
      decline("a type cannot be converted");
    return converted ? converted : type;
  }

  /// The same for a captured attribute, which may be the value of a constant.
  mlir::Attribute convertedAttribute(mlir::Attribute attribute, bool isValue) {
    if (LLVM_LIKELY(!conversion) || !attribute)
      return attribute;
    const mlir::Attribute converted =
        conversion->convertAttribute(attribute, isValue);
    if (!converted)
      decline("an attribute cannot be converted");
    return converted;
  }

  /// Declines unless the signature of `block` can be converted.
  void checkConvertible(mlir::Block &block) {
    for (const mlir::Value argument : block.getArguments())
      convertedTypeOf(argument);
  }

  /// Declines unless an op that is built now can use `values`.
  DAGMATCH_INLINE void checkUsable(llvm::ArrayRef<mlir::Value> values) {
    if (LLVM_UNLIKELY(checkInScope || root->getNumResults() != 1))
      return checkEachUsable(values);
    const mlir::Value result = root->getResult(0);
    for (const mlir::Value value : values)
      if (LLVM_UNLIKELY(!value || value == result))
        return checkEachUsable(values);
  }

  /// The new ops. Many a replacement has none.
  mlir::Block &ops() { return block ? *block : block.emplace(); }
  bool hasOps() { return block && !block->empty(); }

  /// The block at whose end the next new op goes.
  mlir::Block &insertionBlock() { return innerBlock ? *innerBlock : ops(); }

  /// Runs the tests that need all of the new ops.
  DAGMATCH_INLINE bool passesChecks() {
    if (LLVM_UNLIKELY(usesRoot || needsVerifier || !checks.empty()))
      runChecks();
    return !declined();
  }

  /// Call this for each new op that is not of a known form. Only such a one can
  /// take over the effect of a matched op.
  void mayBuildEffect() {
    if (watchEffects)
      std::exchange(watchEffects, nullptr)(*this);
  }

  Attempt &attempt;
  mlir::Operation *const root;
  Conversion *const conversion;

  /// The location of new ops. Null until one is needed, or `b_At` gives one.
  mlir::LocationAttr place;

  /// The block of the `b_Region` that is being built, if any.
  mlir::Block *innerBlock = nullptr;

  /// The `Reading`s under which one of its folds has overflowed.
  unsigned wrapped = 0;
  /// Some new op is not known to verify. If all do, these forms are remembered.
  bool needsVerifier = false;
  llvm::SmallVector<KnownForm, 0> newForms;

  // The replacement's plan sets those of these that it needs.
  void (*checkInScope)(Draft &, mlir::Value) = nullptr;
  void (*watchEffects)(Draft &) = nullptr;
  Moves *moves = nullptr;
  /// Runs the same rule on another root, short of changing the IR.
  llvm::function_ref<void(mlir::Operation *)> rehearseAt;
  llvm::SmallVector<DraftCheck, 3> checks;
  /// Matched ops that have effects, or may.
  llvm::SmallVector<mlir::Operation *> effectful;

private:
  DAGMATCH_NOINLINE void checkEachUsable(llvm::ArrayRef<mlir::Value> values) {
    for (const mlir::Value value : values)
      if (!value)
        return decline("the replacement would lack a value");
    for (const mlir::Value value : values)
      if (isResultOf(root, value))
        usesRoot = true;
      else if (checkInScope)
        checkInScope(*this, value);
  }

  DAGMATCH_NOINLINE void runChecks() {
    if (usesRoot)
      decline("the replacement would use a result of the root");
    for (std::size_t i = checks.size(); i > 0 && !declined(); --i)
      checks[i - 1](*this);
    if (needsVerifier && attempt.rule.verify && !declined())
      attempt.rule.verify(*this);
  }

  DAGMATCH_COLD mlir::ValueRange convert(mlir::ValueRange values) {
    // Converted, a result of the root would get past `checkUsable`.
    for (std::size_t i = 0; i < values.size(); ++i)
      if (declined() || !values[i] || values[i].getDefiningOp() == root)
        return values;
    const mlir::ValueRange converted = conversion->convert(values);
    if (converted.size() == values.size())
      return converted;
    decline("a captured value cannot be converted");
    return values;
  }

  /// A type that does not fit tells more, so this is reported after that.
  bool usesRoot = false;
  std::optional<mlir::Block> block;
};

} // namespace dagmatch::detail
