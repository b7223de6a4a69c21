// Makes `--emit-bytecode` readable by those who have the dialects that we lack.
// From version 5 on, bytecode holds properties in an encoding that only the op
// knows, and that changes between releases. Attributes have just one.
#pragma once

#include <mlir/Bytecode/Encoding.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>

namespace dagmatch::opt {

/// Moves the `<{...}>` of unregistered ops to their attributes.
class PropertiesToAttributes
    : public mlir::PassWrapper<PropertiesToAttributes, mlir::OperationPass<>> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PropertiesToAttributes)

  /// `mustMoveAll` if the bytecode's version has no room for properties.
  explicit PropertiesToAttributes(bool mustMoveAll)
      : mustMoveAll(mustMoveAll) {}

  void runOnOperation() override {
    const auto visit = [&](mlir::Operation *op) {
      if (op->isRegistered() || !op->getPropertiesAsAttribute() || move(op) ||
          !mustMoveAll)
        return mlir::WalkResult::advance();
      mlir::emitError(op->getLoc())
          << "cannot write bytecode that the dialect of '" << op->getName()
          << "' would read: only that knows how to encode its properties. "
             "Write "
             "text, or pass --emit-bytecode-version=6 for a reader that lacks "
             "the dialect too";
      return mlir::WalkResult::interrupt();
    };
    if (getOperation()->walk(visit).wasInterrupted())
      signalPassFailure();
  }

private:
  /// These dialects keep nothing but attributes in their properties.
  static bool move(mlir::Operation *op) {
    auto properties =
        llvm::dyn_cast<mlir::DictionaryAttr>(op->getPropertiesAsAttribute());
    if (!properties ||
        !llvm::is_contained({"stablehlo", "chlo", "mhlo", "sdy", "tf", "tfl",
                             "tf_device", "tf_executor", "tf_saved_model"},
                            op->getName().getDialectNamespace()))
      return false;
    static_cast<void>(op->setPropertiesFromAttribute({}, nullptr));
    for (const mlir::NamedAttribute named : properties)
      op->setDiscardableAttr(named.getName(), named.getValue());
    return true;
  }

  bool mustMoveAll;
};

inline void makeBytecodePortable(mlir::MlirOptMainConfig &config) {
  constexpr std::int64_t withProperties =
      mlir::bytecode::kNativePropertiesEncoding;
  const std::int64_t version =
      config.bytecodeVersionToEmit().value_or(withProperties - 1);
  config.setEmitBytecodeVersion(version);
  config.setPassPipelineSetupFn(
      [given = config, version](mlir::PassManager &passes) {
        if (mlir::failed(given.setupPassPipeline(passes)))
          return mlir::failure();
        passes.addPass(
            std::make_unique<PropertiesToAttributes>(version < withProperties));
        return mlir::success();
      });
}

} // namespace dagmatch::opt
