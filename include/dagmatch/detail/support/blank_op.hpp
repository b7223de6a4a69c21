// What only an instance of a registered op can tell about its kind.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/OpDefinition.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/Threading.h"

#include <optional>

namespace dagmatch::detail {

/// For a hook that wants to emit an error which nobody needs to see.
inline mlir::InFlightDiagnostic unreportedError(mlir::Location location) {
  mlir::InFlightDiagnostic diagnostic = mlir::emitError(location);
  diagnostic.abandon();
  return diagnostic;
}

/// What a new op has for an attribute or a native property, or null.
DAGMATCH_COLD inline mlir::Attribute defaultOf(mlir::OperationName op,
                                               llvm::StringRef name) {
  const mlir::OwningOpRef<mlir::Operation *> blank = mlir::Operation::create(
      mlir::OperationState(mlir::UnknownLoc::get(op.getContext()), op));
  const auto properties = llvm::dyn_cast_if_present<mlir::DictionaryAttr>(
      blank.get()->getPropertiesAsAttribute());
  return properties ? properties.get(name) : nullptr;
}

/// What the verifier says of the op that `state` describes, after its name.
DAGMATCH_COLD inline std::string complaintAbout(mlir::OperationState &state) {
  std::string complaint;
  // Other threads may report to the same context meanwhile.
  const mlir::ScopedDiagnosticHandler handler(
      state.getContext(), [&](mlir::Diagnostic &diagnostic) {
        if (diagnostic.getLocation() != state.location)
          return mlir::failure();
        complaint = llvm::StringRef(diagnostic.str()).split("' op ").second;
        return mlir::success();
      });
  const mlir::OwningOpRef<mlir::Operation *> op =
      mlir::Operation::create(state);
  static_cast<void>(state.name.verifyInvariants(op.get()));
  return complaint;
}

struct OperandCount {
  int least = 0;
  bool orMore = false;
};

/// g++ and clang give `NOperands<2>` different ids, so an MLIR that the other
/// one built denies the trait. This asks the verifier of an op with no operand,
/// which ODS has count regions, results, successors and operands first.
DAGMATCH_COLD inline std::optional<OperandCount>
operandCountOf(mlir::RegisteredOperationName name) {
  using namespace mlir::OpTrait;
  if (name.hasTrait<ZeroOperands>() || name.hasTrait<VariadicOperands>())
    return OperandCount{0, name.hasTrait<VariadicOperands>()};
  if (name.hasTrait<OneOperand>())
    return OperandCount{1};
  if (!name.hasTrait<OpInvariants>())
    return std::nullopt;
  mlir::MLIRContext *context = name.getContext();
  mlir::Block successor;
  const std::string place = "blank " + std::to_string(llvm::get_threadid());
  mlir::OperationState state(
      mlir::NameLoc::get(mlir::StringAttr::get(context, place)), name);
  constexpr int maxParts = 64;
  for (int parts = 0; parts < maxParts; ++parts) {
    const std::string complaint = complaintAbout(state);
    llvm::StringRef text = complaint;
    if (text.contains("region"))
      state.addRegion();
    else if (text.contains("result"))
      state.addTypes(mlir::NoneType::get(context));
    else if (text.contains("successor"))
      state.addSuccessors(&successor);
    else if (int least = 0;
             text.consume_front("expected ") && !text.consumeInteger(10, least))
      return OperandCount{least, text.contains("or more")};
    else
      break;
  }
  return std::nullopt;
}

} // namespace dagmatch::detail
