// What an ODS class offers to a rule that builds its op.
#pragma once

#include "dagmatch/detail/support/enum_attribute.hpp"
#include "dagmatch/detail/syntax/op_class.hpp"
#include "dagmatch/support/compat.hpp"

namespace dagmatch::detail {

/// Inference would need the regions, which only the op itself can hold.
template <class Op>
concept InfersTypes =
    requires(mlir::Operation *op, llvm::SmallVectorImpl<mlir::Type> &types) {
      Op::inferReturnTypes(op->getContext(), std::nullopt, op->getOperands(),
                           op->getRawDictionaryAttrs(),
                           op->getPropertiesStorage(), op->getRegions(), types);
    } && std::is_base_of_v<mlir::OpTrait::ZeroRegions<Op>, Op>;

/// The functions of a class, for code that is not a template. Each may be null.
struct ClassFunctions {
  bool (*inferTypes)(mlir::MLIRContext *, llvm::ArrayRef<mlir::Value> operands,
                     mlir::DictionaryAttr, PropertiesRef,
                     llvm::SmallVectorImpl<mlir::Type> &) = nullptr;
  void (*setProperty)(void *properties, llvm::StringRef name,
                      mlir::Attribute) = nullptr;
  /// It may check more than its traits and the constraints of its ODS.
  bool hasOwnVerifier = true;
};

template <class Op>
bool inferTypesOf(mlir::MLIRContext *context,
                  llvm::ArrayRef<mlir::Value> operands,
                  mlir::DictionaryAttr attributes, PropertiesRef properties,
                  llvm::SmallVectorImpl<mlir::Type> &types) {
  return mlir::succeeded(Op::inferReturnTypes(
      context, std::nullopt, operands, attributes, properties, {}, types));
}

template <class Op>
void setPropertyOf(void *properties, llvm::StringRef name,
                   mlir::Attribute value) {
  Op::setInherentAttr(*static_cast<typename Op::Properties *>(properties), name,
                      value);
}

template <class Op>
inline constexpr ClassFunctions classFunctions = [] {
  ClassFunctions functions;
  if constexpr (InfersTypes<Op>)
    functions.inferTypes = inferTypesOf<Op>;
  if constexpr (HasProperties<Op>)
    functions.setProperty = setPropertyOf<Op>;
  functions.hasOwnVerifier = !requires {
    { &Op::verify } -> std::same_as<mlir::LogicalResult (mlir::OpState::*)()>;
  };
  return functions;
}();

template <class Op, class... Operands>
concept BuildsFrom =
    requires(mlir::OpBuilder &builder, mlir::OperationState &state) {
      Op::build(builder, state, mlir::Type(), Operands()...);
    };

/// The attribute without which an `Op` never verifies, or "". A class shows
/// that only by the names of its accessors, so this knows the usual ones. An
/// optional attribute has a remover, and one with a default shows in the
/// class's builders or in its `populateDefaultProperties`.
template <class Op>
constexpr const char *requiredAttributeOf() {
  if constexpr (HasProperties<Op>) {
    constexpr bool hasDefaults = requires { &Op::populateDefaultProperties; };
    if (
        requires(Op op) { op.getPredicateAttr(); } &&
        !requires(Op op) { op.removePredicateAttr(); } &&
        (!hasDefaults ||
         (describeClass<Op>(Kind::BuildOp, "").maxOperands == 2 &&
          !BuildsFrom<Op, mlir::Value, mlir::Value>)))
      return "predicate";
    if (
        requires(Op op) { op.getValueAttr(); } &&
        !requires(Op op) { op.removeValueAttr(); } && !hasDefaults)
      return "value";
    if (
        requires(Op op) { op.getCalleeAttr(); } &&
        !requires(Op op) { op.removeCalleeAttr(); } && !hasDefaults)
      return "callee";
  }
  return "";
}

} // namespace dagmatch::detail
