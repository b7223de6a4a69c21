// What an ODS class offers to a rule that builds its op.
#pragma once

#include "dagmatch/detail/syntax/op_class.hpp"
#include "dagmatch/support/compat.hpp"

namespace dagmatch::detail {

template <class Op>
concept HasProperties = requires(typename Op::Properties &properties) {
  Op::setInherentAttr(properties, "", mlir::Attribute());
};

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
  return functions;
}();

/// Converts to any member of a class's properties. If that is the attribute for
/// `Enum`, it also makes the attribute of one case.
template <class Enum>
struct EnumProbe {
  template <class Member>
  operator Member() const {
    if constexpr (std::derived_from<Member, mlir::Attribute> &&
                  requires(Member member) {
                    { member.getValue() } -> std::same_as<Enum>;
                    Member::get(context, value);
                  })
      *made = Member::get(context, value);
    return Member();
  }
  mlir::MLIRContext *context;
  Enum value;
  mlir::Attribute *made;
};

template <class Properties, class Probe, class... More>
void probeEachMember(const Probe &probe, const More &...more) {
  if constexpr (requires { Properties{probe, probe, more...}; })
    probeEachMember<Properties>(probe, probe, more...);
  else if constexpr (requires { Properties{probe, more...}; })
    static_cast<void>(Properties{probe, more...});
}

/// The attribute in which an `Op` stores `value`; null if it has none. Nothing
/// leads from an enum to its attribute's class, but the properties have a
/// member of that class.
template <class Op, class Enum>
mlir::Attribute enumAttributeOf([[maybe_unused]] mlir::MLIRContext *context,
                                [[maybe_unused]] Enum value) {
  mlir::Attribute made;
  if constexpr (HasProperties<Op>)
    probeEachMember<typename Op::Properties>(
        EnumProbe<Enum>{context, value, &made});
  return made;
}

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
