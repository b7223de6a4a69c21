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
    const auto findOnly = [&](const auto &isWanted) {
      int found = 0;
      for (const Prototype &each : prototypes)
        if (suits(each.row(), operand) && isWanted(each.row())) {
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
        !findOnly(isInRootsDialect))
      draft.decline(chosen
                        ? "the binding has several ops for a new one; mark "
                          "its rows with ifFloat and ifInteger, or use b_Op"
                        : "the binding has no op for a new one on this type");
    return chosen ? *chosen : prototypes.front();
  }

private:
  DAGMATCH_INLINE bool suits(const Row &row, mlir::Type operand) const {
    if (row.signedness ==
        (readsUnsigned ? Signedness::Signed : Signedness::Unsigned))
      return false;
    if (row.domain == Domain::Any || !operand)
      return row.domain == Domain::Any;
    const mlir::Type element = elementTypeOf(operand);
    if (llvm::isa<mlir::IntegerType, mlir::IndexType>(element))
      return row.domain == Domain::Integers;
    return row.domain == Domain::Floats && llvm::isa<mlir::FloatType>(element);
  }
};

/// Sets the attribute that the row's `when` asks for.
DAGMATCH_NOINLINE inline void setCase(OpDraft &op, const Row &row) {
  if (op.draft.declined())
    return;
  mlir::MLIRContext *context = op.draft.context();
  if (!*row.keyword) {
    op.setInteger(row.attribute, row.enumValue);
  } else if (!row.makeCase) {
    op.setAttribute(row.attribute, mlir::StringAttr::get(context, row.keyword));
  } else {
    const mlir::Attribute parsed = row.makeCase(op.opName, row);
    if (!parsed)
      op.draft.decline("the dialect does not have this case of its enum");
    op.setAttribute(row.attribute, parsed);
  }
  op.moveToProperties(row.attribute);
}

/// Gives an op by meaning the result type that its operands call for. Those of
/// a select begin after its condition.
DAGMATCH_NOINLINE inline void inferType(OpDraft &op, Yield yield,
                                        llvm::ArrayRef<mlir::Value> alike) {
  if (op.draft.declined() || op.hasResultTypes || alike.empty() ||
      llvm::is_contained(op.operands, nullptr))
    return;
  const mlir::Type type = alike.front().getType();
  for (const mlir::Value other : alike.drop_front())
    if (other.getType() != type)
      op.draft.decline("the operands of a new op differ in type");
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
  const llvm::fltSemantics *real = value.format.real;
  const auto shape =
      llvm::isa<mlir::IntegerType>(type) ? std::nullopt : shapeOf(type);
  if (!shape && value.isUniform && !llvm::isa<mlir::ShapedType>(type)) {
    if (real)
      return mlir::FloatAttr::get(type, llvm::APFloat(*real, value[0]));
    return mlir::IntegerAttr::get(type, value[0]);
  }
  if (!shape || mlir::ShapedType::isDynamicShape(*shape))
    draft.decline("a new constant would need a dynamic shape");
  else if (!value.isUniform &&
           (elementCountOf(type) != std::ssize(value.elements) ||
            (shape->size() > 1 ? *shape != value.shape : !value.shape.empty())))
    draft.decline("a new constant has another shape than its place");
  if (draft.declined())
    return {};
  const auto shaped = llvm::cast<mlir::ShapedType>(type);
  // MLIR keeps the data of a splat even if it has no elements.
  if (llvm::is_contained(*shape, 0))
    value.elements.clear();
  if (!real)
    return mlir::DenseElementsAttr::get(shaped, value.elements);
  llvm::SmallVector<llvm::APFloat, 1> floats;
  for (const llvm::APInt &bits : value.elements)
    floats.emplace_back(*real, bits);
  return mlir::DenseElementsAttr::get(shaped, floats);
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
  const mlir::Type type = typeBeside(like, value, draft.context());
  const mlir::Attribute stored =
      attributeOf(draft, value, type, constants.readsUnsigned);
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
        like = entries[i]->value.type;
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

/// A constant as its own attribute, a list as an array, or a plain number.
DAGMATCH_NOINLINE inline void setFolded(OpDraft &op, llvm::StringRef name,
                                        Folded value) {
  mlir::Builder builder(op.draft.context());
  if (value.type || (value.format.real && value.isUniform)) {
    const mlir::Type type = value.type ? value.type : builder.getF64Type();
    return op.setAttribute(name, attributeOf(op.draft, value, type, false));
  }
  if (value.format == truthFormat && value.isUniform)
    return op.setAttribute(name, builder.getBoolAttr(value.isTrue()));
  value.convertTo({});
  if (value.fault)
    return op.draft.decline(value.fault);
  if (value.isUniform)
    return op.setInteger(name, value[0].getSExtValue());
  llvm::SmallVector<std::int64_t> numbers;
  for (const llvm::APInt &bits : value.elements)
    numbers.push_back(bits.getSExtValue());
  op.setAttribute(name, builder.getDenseI64ArrayAttr(numbers));
}

} // namespace dagmatch::detail
