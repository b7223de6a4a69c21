// Chooses the op of a binding that spells a meaning, and builds constants.
#pragma once

#include "dagmatch/detail/fold/widths.hpp"
#include "dagmatch/detail/replace/op_draft.hpp"
#include "dagmatch/pattern/binding.hpp"

namespace dagmatch::detail {

/// The ops that spell one meaning, in one attempt.
struct Spellers {
  llvm::ArrayRef<Prototype> prototypes;
  /// The match took the unsigned form of its ops.
  bool readsUnsigned = false;

  /// The one for operands of this type. Where several dialects have one, it is
  /// that of the root's. If none is left, or several, the draft declines.
  DAGMATCH_NOINLINE const Prototype &choose(Draft &draft,
                                            mlir::Type operand) const {
    const Prototype *chosen = nullptr;
    const Domain domain = domainOf(operand);
    const auto findOnly = [&](const auto &isWanted) {
      int found = 0;
      for (const Prototype &each : prototypes)
        if (suits(each.row(), domain) && isWanted(each.row())) {
          chosen = &each;
          ++found;
        }
      return found == 1;
    };
    const auto isInRootsDialect = [&](const Row &row) {
      return llvm::StringRef(row.op).split('.').first ==
             draft.root->getName().getDialectNamespace();
    };
    if (!findOnly([](const Row &) { return true; }) &&
        !findOnly(isInRootsDialect) &&
        !findOnly([&](const Row &row) { return row.domain == Domain::Bools; }))
      draft.decline(chosen
                        ? "the binding has several ops for a new one; mark "
                          "its rows with ifFloat and ifInteger, or use b_Op"
                        : "the binding has no op for a new one on this type");
    return chosen ? *chosen : prototypes.front();
  }

private:
  DAGMATCH_INLINE bool suits(const Row &row, Domain domain) const {
    return includes(row.domain, domain) &&
           row.signedness !=
               (readsUnsigned ? Signedness::Signed : Signedness::Unsigned);
  }
};

/// The attribute that the row's `when` asks of an op of this name. Null if its
/// dialect has no such case.
DAGMATCH_NOINLINE inline mlir::Attribute caseOf(mlir::OperationName op,
                                                const Row &row) {
  mlir::Builder builder(op.getIdentifier().getContext());
  if (const mlir::Attribute made =
          row.makeCase ? row.makeCase(op, row) : nullptr;
      made || !*row.keyword || row.makeCase)
    return made;
  // A registered op may have a class for its enum, which its default shows.
  const mlir::Attribute initial =
      op.isRegistered() ? defaultOf(op, row.attribute) : nullptr;
  return initial && isEnumCase(initial, row.keyword)
             ? initial
             : builder.getStringAttr(row.keyword);
}

/// Sets the attribute that the row's `when` asks for.
DAGMATCH_NOINLINE inline void setCase(OpDraft &op, const Row &row) {
  if (op.draft.declined())
    return;
  if (const mlir::Attribute made = caseOf(op.opName, row))
    op.setAttribute(row.attribute, made);
  else if (!*row.keyword)
    op.setInteger(row.attribute, row.enumValue);
  else
    op.draft.decline("the dialect does not have this case of its enum");
  op.moveToProperties(row.attribute);
}

/// The type of `a` and `b` broadcast together, or null. Their ranks are equal.
DAGMATCH_COLD inline mlir::Type broadcastOf(mlir::Type a, mlir::Type b) {
  auto left = llvm::dyn_cast_if_present<mlir::RankedTensorType>(a);
  auto right = llvm::dyn_cast<mlir::RankedTensorType>(b);
  if (!left || !right || left.getRank() != right.getRank())
    return {};
  llvm::SmallVector<std::int64_t> sizes;
  for (const auto [one, other] : llvm::zip(left.getShape(), right.getShape())) {
    if (one != other && one > 1 && other > 1)
      return {};
    sizes.push_back(one == 1 || (one < 0 && other != 1) ? other : one);
  }
  return left.clone(sizes);
}

/// Gives an op by meaning the result type that its operands call for. Those of
/// a select begin after its condition.
template <bool MayBroadcast>
DAGMATCH_NOINLINE void inferType(OpDraft &op, Yield yield, const Row &row,
                                 llvm::ArrayRef<mlir::Value> alike) {
  if (op.draft.declined() || op.hasResultTypes || alike.empty() ||
      llvm::is_contained(op.operands, nullptr))
    return;
  const bool broadcasts = MayBroadcast && row.broadcasts;
  mlir::Type type = alike.front().getType();
  for (const mlir::Value other : alike.drop_front())
    if (broadcasts ? elementTypeOf(other.getType()) != elementTypeOf(type)
                   : other.getType() != type)
      return op.draft.decline("the operands of a new op differ in type");
  if constexpr (MayBroadcast)
    for (const mlir::Value other : op.operands)
      if (broadcasts && other.getType() != type &&
          !(type = broadcastOf(type, other.getType())))
        return op.draft.decline("the operands of a new op do not broadcast");
  op.hasResultTypes = true;
  op.types.push_back(
      yield == Yield::Truth
          ? withElement(type, mlir::IntegerType::get(op.draft.context(), 1))
          : type);
}

/// `value` as an attribute of this type, which has its element type if it has
/// one. Null if the draft has declined.
DAGMATCH_NOINLINE inline mlir::Attribute
attributeOf(Draft &draft, Folded &value, mlir::Type type, bool readsUnsigned) {
  if (!value.type && type)
    value.convertTo(NumberFormat::of(elementTypeOf(type), readsUnsigned));
  if (value.fault || !type)
    draft.decline(value.fault
                      ? value.fault
                      : "a literal has no type where it stands; give it "
                        "one with b_Constant");
  if (draft.declined())
    return {};
  const auto shape = value.isUniform ? std::nullopt : shapeOf(type);
  const bool linesUp = !shape || (shape->size() > 1 ? *shape == value.shape
                                                    : value.shape.empty());
  if (const mlir::Attribute made =
          linesUp ? value.asAttributeOf(type) : nullptr)
    return made;
  draft.decline(elementCountOf(type)
                    ? "a new constant has another shape than its place"
                    : "a new constant would need a dynamic shape");
  return {};
}

/// The type that `value` has where it stands beside a `like`, which may be
/// null.
inline mlir::Type typeBeside(mlir::Type like, const Folded &value,
                             mlir::MLIRContext *context) {
  if (like && value.type && like != value.type)
    return withElement(like, elementTypeOf(value.type));
  if (like || value.type || value.isUniform)
    return like ? like : value.type;
  return mlir::RankedTensorType::get(
      std::ssize(value.elements),
      mlir::IntegerType::get(context, value.format.width));
}

/// Builds the binding's constant op. Null if the draft has declined.
DAGMATCH_NOINLINE inline mlir::Value buildConstant(Draft &draft,
                                                   Spellers constants,
                                                   Folded &value,
                                                   mlir::Type like) {
  mlir::Type type = typeBeside(like, value, draft.context());
  mlir::Attribute stored =
      attributeOf(draft, value, type, constants.readsUnsigned);
  // `like` has been converted, and the constants of the match have not.
  if (LLVM_UNLIKELY(draft.conversion) && value.type && type != like)
    if ((stored = draft.convertedAttribute(stored, /*isValue=*/true)))
      type = llvm::cast<mlir::TypedAttr>(stored).getType();
  if (!stored)
    return {};
  const Prototype &prototype = constants.choose(draft, type);
  OpDraft op(draft, prototype);
  op.types.push_back(type);
  op.setAttribute(prototype.row().attribute, stored);
  op.moveToProperties(prototype.row().attribute);
  // Its verdict does not hang on its number, so all of one type share a form.
  op.form = {};
  op.form.add(value.isUniform);
  op.recall();
  return soleResult(op.create());
}

/// Builds the operands that the row's `thenZeros` asks for.
DAGMATCH_COLD inline void appendZeros(OpDraft &op, const Row &row,
                                      Spellers constants) {
  for (int i = 0; i < row.extraOperands && !op.draft.declined(); ++i) {
    Folded zero(0);
    op.operands.push_back(buildConstant(
        op.draft, constants, zero,
        op.operands[0] ? row.typeOfExtra(op.operands[0].getType()) : nullptr));
  }
}

/// The folds among the operands of a new op. They wait for its other operands,
/// from which they take their types.
template <std::size_t Count>
class LateConstants {
public:
  /// Leaves a gap in `operands`.
  void add(llvm::SmallVectorImpl<mlir::Value> &operands, const auto &compute) {
    entries[size++].emplace(operands.size(), compute);
    operands.emplace_back();
  }

  /// `otherwise` is the type for a literal with no operand beside it.
  void fill(Draft &draft, Spellers constants, const NodeInfo &op, bool isSelect,
            llvm::MutableArrayRef<mlir::Value> operands, mlir::Type otherwise) {
    mlir::Type like;
    for (std::size_t i = isSelect; i < operands.size() && !like; ++i)
      like = operands[i] ? operands[i].getType() : nullptr;
    for (std::size_t i = 0; i < size && !like; ++i)
      if (entries[i]->place >= isSelect)
        like = draft.convertedType(entries[i]->value.type);
    like = like ? like : otherwise;
    for (std::size_t i = 0; i < size; ++i) {
      auto &[place, value] = *entries[i];
      const bool isLiteral = !value.type && value.isUniform;
      mlir::Type type = isLiteral || (op.flags & PerElement) ? like : nullptr;
      if (isSelect && place == 0 && type)
        type = withElement(type, mlir::IntegerType::get(draft.context(), 1));
      operands[place] = buildConstant(draft, constants, value, type);
    }
  }

private:
  struct Entry {
    Entry(std::size_t place, const auto &compute)
        : place(place), value(compute()) {}
    std::size_t place;
    Folded value;
  };
  std::array<std::optional<Entry>, Count> entries;
  std::size_t size = 0;
};

} // namespace dagmatch::detail
