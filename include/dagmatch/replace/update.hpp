// Replacements that keep most of a matched op: changing the root in place, and
// copying attributes to a new op.
#pragma once

#include "dagmatch/detail/replace/commit.hpp"
#include "dagmatch/detail/support/blank_op.hpp"
#include "dagmatch/replace/builders.hpp"

#include "llvm/Support/SaveAndRestore.h"

namespace dagmatch {
namespace detail {

/// Whether `op` would still know what each operand is for, with more or fewer.
inline bool takesAnyNumberOfOperands(mlir::Operation *op) {
  const auto name = op->getRegisteredInfo();
  const auto count = name ? operandCountOf(*name) : std::nullopt;
  return !name || (count && count->orMore &&
                   !op->hasTrait<mlir::OpTrait::AttrSizedOperandSegments>());
}

/// A draft of a matched op as it is, but for its types and its regions.
class OpCopy {
  struct Original : Prototype {
    explicit Original(mlir::Operation *source) { copy(source); }
  };
  Original original;

public:
  OpDraft op;

protected:
  DAGMATCH_NOINLINE OpCopy(Draft &draft, mlir::Operation *source)
      : original(source), op(draft, original) {
    llvm::append_range(op.operands, source->getOperands());
    op.attributes = source->getRawDictionaryAttrs();
    op.form.add(source->hashProperties());
    const mlir::Attribute properties =
        source->isRegistered() ? nullptr : propertiesOfUnregistered(source);
    op.unregisteredProperties =
        llvm::dyn_cast_if_present<mlir::DictionaryAttr>(properties);
    if (source->getNumSuccessors() || op.unregisteredProperties != properties)
      draft.decline("b_Update and b_Clone take no branch, and no op with "
                    "unnamed properties");
  }
};

/// The root, for the parts of a `b_Update` to change.
class RootUpdate : public OpCopy {
public:
  explicit RootUpdate(Draft &draft) : OpCopy(draft, draft.root) {
    llvm::append_range(op.types, draft.root->getResultTypes());
    if (draft.conversion)
      draft.decline(
          "b_Update changes no op under dialect conversion; use b_Clone");
  }

  DAGMATCH_NOINLINE bool commit() {
    Draft &draft = op.draft;
    mlir::Operation *root = draft.root;
    draft.checkUsable(op.operands);
    if (op.types.size() != root->getNumResults() || draft.moves)
      draft.decline("b_Update keeps the types and the regions of the root");
    else if (op.operands.size() != root->getNumOperands() &&
             !takesAnyNumberOfOperands(root))
      draft.decline("the root does not take that number of operands");
    else if (!draft.declined() && !op.differsFrom(root))
      draft.decline("the update would change nothing");
    if (draft.declined() || !draft.attempt.rewriter)
      return draft.passesChecks();
    // The verifier borrows the root's regions, for a model of the changed op.
    std::vector<mlir::Region> regions(root->getNumRegions());
    Moves loans = {{}, [](Draft &, mlir::Operation *) {}};
    op.regions = regions.data();
    for (mlir::Region &region : root->getRegions())
      loans.list.push_back({&region, nullptr, &op, op.regionCount++});
    const llvm::SaveAndRestore lent(draft.moves, &loans);
    op.recall();
    return commitInPlace(draft, op);
  }
};

struct UpdateHead : PlainHead<Kind::BuildUpdate, "b_Update", Sort::Values,
                              Sort::Any, MayDecline> {
  using Read = Absorber;
  using Update = RootUpdate;
};

struct OperandsPart : PartHead<"b_Operands", "", 0, Sort::Value> {
  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &...values) {
    const llvm::SmallVector<mlir::Value> old = std::exchange(op.operands, {});
    (appendValues(op.operands, evaluate.asValues(values)), ...);
    // The extra operands of a row stay, as a pattern by meaning lists none.
    constexpr Rows rows = std::remove_cvref_t<decltype(evaluate)>::rows;
    for (const Row &row : hasExtraOperands(rows) ? rows : Rows())
      if (row.extraOperands && op.opName.getStringRef() == row.op &&
          op.operands.size() + row.extraOperands == old.size())
        op.operands.append(old.end() - row.extraOperands, old.end());
  }
};

template <int Index>
struct OperandPart {
  using Read = Absorber;
  static constexpr NodeInfo info = keyed({.kind = Kind::BuildPart,
                                          .sort = Sort::Clause,
                                          .inner = Sort::Value,
                                          .label = "b_Operand",
                                          .index = Index});
  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &value) {
    if (Index >= op.operands.size())
      return op.draft.decline("the root has no such operand");
    llvm::SmallVector<mlir::Value, 1> given;
    appendValues(given,
                 evaluate.asValues(value, TypeOf(op.operands[Index]).type));
    op.operands[Index] = given.size() == 1 ? given.front() : nullptr;
  }
};

/// Between two registered ops. Where `op` cannot hold the property, only a
/// default may be lost.
DAGMATCH_NOINLINE inline void copyProperty(OpDraft &op, mlir::Operation *source,
                                           mlir::NamedAttribute named) {
  const bool isTaken =
      llvm::is_contained(op.opName.getAttributeNames(), named.getName())
          ? op.trySetAttribute(named.getName(), named.getValue())
          : op.trySetNativeProperty(named);
  if (!isTaken &&
      named.getValue() != defaultOf(source->getName(), named.getName()))
    op.draft.decline("a new op cannot hold a property that b_AttrsOf gives it");
}

/// Under dialect conversion, sets those attributes of `source` that change.
DAGMATCH_COLD inline void convertAttributes(OpDraft &op,
                                            mlir::Operation *source) {
  mlir::NamedAttrList all = source->getRawDictionaryAttrs();
  if (auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
          source->getPropertiesAsAttribute()))
    all.append(properties.getValue());
  for (const mlir::NamedAttribute named : all) {
    const bool isValue =
        holdsItsValue(op) && !source->getDiscardableAttr(named.getName());
    if (const mlir::Attribute converted =
            op.draft.convertedAttribute(named.getValue(), isValue);
        converted != named.getValue())
      op.setAttribute(named.getName(), converted);
  }
}

DAGMATCH_NOINLINE inline void copyAttributes(OpDraft &op,
                                             mlir::Operation *source) {
  if (op.draft.declined() || !source)
    return;
  if (source->isRegistered() && source->getName() == op.opName) {
    if (source->getPropertiesStorageSize())
      op.copyProperties(source);
  } else if (auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
                 source->getPropertiesAsAttribute())) {
    for (const mlir::NamedAttribute named : properties) {
      if (named.getName().getValue().ends_with("SegmentSizes"))
        continue;
      if (source->isRegistered() && op.opName.isRegistered()) {
        copyProperty(op, source, named);
      } else {
        op.setAttribute(named.getName(), named.getValue());
        op.moveToProperties(named.getName());
      }
    }
  }
  for (const mlir::NamedAttribute named : source->getRawDictionaryAttrs())
    op.setAttribute(named.getName(), named.getValue());
  if (LLVM_UNLIKELY(op.draft.conversion))
    convertAttributes(op, source);
}

struct AttrsOfPart : PartHead<"b_AttrsOf", "", CopiesAttributes> {
  template <class>
  static void addTo(OpDraft &op, const auto &evaluate, const auto &source) {
    copyAttributes(op, evaluate(source));
  }
};

} // namespace detail

/// A whole replacement: the root stays, with its regions, flags and attributes,
/// but for what these parts say (`b_Operands`, `b_Operand`, `b_Attr`). It
/// declines if that is no change.
template <Replacement... Parts>
constexpr detail::Build<detail::UpdateHead, Parts...> b_Update(Parts... parts) {
  return {detail::UpdateHead(), detail::asArgument(parts)...};
}

/// Part of a `b_Update` or a `b_Clone`: all of the operands.
template <Replacement... Values>
constexpr detail::Build<detail::OperandsPart, Values...>
b_Operands(Values... values) {
  return {detail::OperandsPart(), detail::asArgument(values)...};
}

/// Part of either: one operand. A literal takes the type of the old one.
template <unsigned Index, Replacement Value>
constexpr detail::Build<detail::OperandPart<Index>, Value>
b_Operand(Value value) {
  return {detail::OperandPart<Index>(), detail::asArgument(value)};
}

/// Part: all attributes and properties of a captured op, or of `rootOp`. A
/// `b_Attr` after it replaces one.
template <Replacement Op>
  requires(Op::syntax.sort == detail::Sort::Op)
constexpr detail::Build<detail::AttrsOfPart, Op> b_AttrsOf(Op op) {
  return {detail::AttrsOfPart(), op};
}

} // namespace dagmatch
