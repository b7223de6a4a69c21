// One op of a replacement, as its arguments fill it in.
#pragma once

#include "dagmatch/replace/builder.hpp"
#include "dagmatch/replace/draft.hpp"

namespace dagmatch::detail {

/// Appends what an expression gave as operands or results.
template <class T>
void appendValues(llvm::SmallVectorImpl<mlir::Value> &values, const T &given) {
  if constexpr (std::is_same_v<T, NewOp>) {
    appendValues(values, given.op);
  } else if constexpr (std::is_same_v<T, Constant>) {
    values.push_back(given.value());
  } else if constexpr (requires { given.has_value(); }) {
    if (given)
      appendValues(values, *given);
  } else if constexpr (std::is_convertible_v<T, mlir::Value> &&
                       !std::is_base_of_v<mlir::OpState, T>) {
    values.push_back(given);
  } else if constexpr (std::is_convertible_v<T, mlir::Operation *>) {
    if (mlir::Operation *op = T(given))
      values.append(op->result_begin(), op->result_end());
  } else {
    values.append(given.begin(), given.end());
  }
}

/// Appends a type, some types, or the types of some values.
template <class T>
DAGMATCH_COLD void appendTypes(Draft &draft,
                               llvm::SmallVectorImpl<mlir::Type> &types,
                               const T &given) {
  if constexpr (std::is_convertible_v<T, mlir::Type>) {
    types.push_back(given);
  } else if constexpr (requires { mlir::Type(*given.begin()); }) {
    types.append(given.begin(), given.end());
  } else {
    llvm::SmallVector<mlir::Value> values;
    appendValues(values, given);
    for (const mlir::Value value : values)
      types.push_back(!value ? mlir::Type()
                      : value.getDefiningOp() == draft.root
                          ? draft.current(value.getType())
                          : value.getType());
  }
  if (llvm::is_contained(types, mlir::Type()))
    draft.decline("a computed type is null");
}

class OpDraft {
public:
  /// Infers the result types of an op that lacks only those.
  using Inference = bool (*)(mlir::Operation *,
                             llvm::SmallVectorImpl<mlir::Type> &);

  DAGMATCH_COLD OpDraft(Draft &draft, llvm::StringRef name)
      : draft(draft), state(draft.builder.getLoc(), name) {}
  DAGMATCH_COLD ~OpDraft() = default;
  OpDraft(const OpDraft &) = delete;
  OpDraft &operator=(const OpDraft &) = delete;

  /// Each argument is one operand group. Returns its size.
  template <class T>
  DAGMATCH_COLD std::int32_t addOperands(const T &given) {
    const std::size_t before = state.operands.size();
    appendValues(state.operands, given);
    return static_cast<std::int32_t>(state.operands.size() - before);
  }

  /// `sizes` has one for each argument, and -1 for those that are no group.
  DAGMATCH_ON_DEMAND
  void setSegments(llvm::ArrayRef<std::int32_t> sizes) {
    llvm::SmallVector<std::int32_t> groups;
    for (const std::int32_t size : sizes)
      if (size >= 0)
        groups.push_back(size);
    state.attributes.set("operandSegmentSizes",
                         draft.builder.getDenseI32ArrayAttr(groups));
  }

  /// Null and an empty optional leave the attribute out.
  template <class T>
  void setAttribute(llvm::StringRef name, const T &given) {
    if constexpr (std::is_convertible_v<T, mlir::Attribute>) {
      if (const mlir::Attribute attribute = given)
        state.attributes.set(name, attribute);
    } else if constexpr (std::is_same_v<T, Constant>) {
      setAttribute(name, given.attribute());
    } else if constexpr (requires { given.has_value(); }) {
      if (given)
        setAttribute(name, *given);
    } else if constexpr (std::is_same_v<T, bool>) {
      setAttribute(name, draft.builder.getBoolAttr(given));
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      setInteger(name, static_cast<std::int64_t>(given));
    } else if constexpr (std::is_convertible_v<T, mlir::Type>) {
      setAttribute(name, mlir::TypeAttr::get(given));
    } else {
      setAttribute(name, draft.builder.getStringAttr(given));
    }
  }

  DAGMATCH_ON_DEMAND
  DAGMATCH_COLD void checkAttributes() {
    if (!attributesFit())
      draft.decline(
          "an attribute of a new op is not of the kind that it takes");
  }

  DAGMATCH_ON_DEMAND
  DAGMATCH_COLD NewOp create(const NodeInfo &info, Inference infer,
                             bool replacesRoot) {
    checkCanExist(info);
    if (draft.declined())
      return {};
    if (!typed && infer)
      inferTypes(infer);
    else if (!typed && replacesRoot && info.maxResults > 0)
      for (unsigned i = 0; i < draft.root->getNumResults(); ++i)
        state.types.push_back(
            draft.current(draft.root->getResult(i).getType()));
    if (draft.declined())
      return {};
    mlir::Operation *op = draft.builder.create(state);
    for (Move *move = draft.moves; move; move = move->earlier)
      if (!move->taker && move->takerState == &state)
        move->taker = op;
    return {op};
  }

  Draft &draft;
  mlir::OperationState state;
  /// `b_Type` has given the result types.
  bool typed = false;

private:
  void checkCanExist(const NodeInfo &info) {
    const mlir::Dialect *dialect = state.name.getDialect();
    const auto operands = static_cast<int>(state.operands.size());
    if (!state.name.isRegistered() &&
        ((info.flags & ByClass) ||
         !(dialect ? dialect->allowsUnknownOperations()
                   : draft.root->getContext()->allowsUnregisteredDialects())))
      draft.decline("the dialect of a new op is not loaded; list it among the "
                    "pass's dependent dialects");
    bool complete =
        operands >= info.minOperands && operands <= info.maxOperands;
    for (const mlir::Value operand : state.operands)
      complete &= operand != nullptr;
    if (!complete)
      draft.decline("a new op would lack an operand, or have too many");
  }

  /// Takes the first of i64, i32, i16, i8 and index that the op accepts.
  DAGMATCH_ON_DEMAND
  DAGMATCH_COLD void setInteger(llvm::StringRef name, std::int64_t value) {
    mlir::Builder &builder = draft.builder;
    for (const unsigned width : {64, 32, 16, 8}) {
      if (!llvm::isIntN(width, value))
        continue;
      state.attributes.set(
          name, builder.getIntegerAttr(builder.getIntegerType(width), value));
      if (attributesFit())
        return;
    }
    state.attributes.set(name, builder.getIndexAttr(value));
  }

  DAGMATCH_ON_DEMAND
  bool attributesFit() {
    const auto quietly = [&] {
      mlir::InFlightDiagnostic diagnostic = mlir::emitError(state.location);
      diagnostic.abandon();
      return diagnostic;
    };
    return state.attributes.empty() || !state.name.isRegistered() ||
           mlir::succeeded(
               state.name.verifyInherentAttrs(state.attributes, quietly));
  }

  /// Inference reads properties, which only an op can make from attributes.
  /// That op would take the bodies of any regions, so classes with regions
  /// infer nothing.
  void inferTypes(Inference infer) {
    mlir::Operation *untyped = mlir::Operation::create(state);
    if (!infer(untyped, state.types))
      draft.decline("the result type of a new op cannot be inferred");
    untyped->destroy();
  }
};

} // namespace dagmatch::detail
