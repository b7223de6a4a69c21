// Reads a tf_device.replicate, and makes one replica's copy of its body.
#pragma once

#include "dagmatch/dagmatch.hpp"

#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"

namespace dagmatch::packs::tf {

/// The most ops that one tf_device.replicate may expand to.
inline constexpr uint64_t maxReplicatedOps = 1'000'000;

/// A view of a tf_device.replicate with one block that ends in a terminator.
class Replicas {
public:
  Replicas(mlir::Operation *op, int64_t n)
      : op(op), body(op->getRegion(0).front()),
        devices(findAttr<mlir::DictionaryAttr>(op, "devices")),
        count(std::min<uint64_t>(n, maxReplicatedOps + 1)) {}

  /// Nothing else may be called unless this holds.
  Verdict canExpand() const {
    uint64_t ops = 0;
    body.walk([&](mlir::Operation *) { ++ops; });
    if (count == 0 || count * ops > maxReplicatedOps)
      return decline("'n' must be at least 1, and give at most 1,000,000 ops");
    if (!operandsFit())
      return decline("each replicated argument needs n operands of its type, "
                     "then each packed argument one");
    mlir::TypeRange returned = body.back().getOperandTypes();
    if (op->getNumResults() != count * returned.size() ||
        llvm::any_of(op->getResults(), [&](mlir::OpResult result) {
          return result.getType() != returned[result.getResultNumber() / count];
        }))
      return decline("each returned value needs n results of its type");
    if (findAttr(op, "devices") && !devicesFit())
      return decline("'devices' must map each alias to n strings");
    mlir::WalkResult ordinals = body.walk([&](mlir::Operation *inner) {
      for (unsigned i = 0; isOrdinal(inner) && i < count; ++i)
        if (!ordinal(inner, i))
          return mlir::WalkResult::interrupt();
      return mlir::WalkResult::advance();
    });
    if (ordinals.wasInterrupted())
      return decline("a device ordinal needs one tensor<i64> result, and its "
                     "logical core among 'devices'");
    return true;
  }

  /// Fills the empty region `target` with the body as `replica` runs it.
  void cloneInto(mlir::PatternRewriter &rewriter, mlir::Region &target,
                 unsigned replica) const {
    mlir::IRMapping mapping;
    for (mlir::BlockArgument argument : body.getArguments())
      mapping.map(argument, operandFor(argument.getArgNumber(), replica));
    rewriter.cloneRegionBefore(op->getRegion(0), target, target.end(), mapping);
    dagmatch::restoreProperties(mapping);
    target.walk(
        [&](mlir::Operation *inner) { specialize(rewriter, inner, replica); });
  }

private:
  static bool isOrdinal(mlir::Operation *inner) {
    return inner->getName().getStringRef() == "tf._TPUDeviceOrdinalPlaceholder";
  }

  /// With o operands and a arguments, of which r are replicated,
  /// o = r * n + (a - r). So older spellings of the segment sizes need no
  /// reading.
  uint64_t replicatedArguments() const {
    uint64_t extra = op->getNumOperands() - body.getNumArguments();
    return count == 1 ? 0 : extra / (count - 1);
  }

  mlir::Value operandFor(unsigned argument, unsigned replica) const {
    uint64_t replicated = replicatedArguments();
    return op->getOperand(argument < replicated
                              ? argument * count + replica
                              : replicated * (count - 1) + argument);
  }

  bool operandsFit() const {
    uint64_t arguments = body.getNumArguments();
    if (op->getNumOperands() < arguments || replicatedArguments() > arguments ||
        op->getNumOperands() != replicatedArguments() * (count - 1) + arguments)
      return false;
    if (auto segments =
            findAttr<mlir::DenseI32ArrayAttr>(op, "operandSegmentSizes");
        segments && count > 1 &&
        (segments.size() != 2 ||
         uint64_t(segments[0]) != replicatedArguments() * count ||
         uint64_t(segments[1]) != arguments - replicatedArguments()))
      return false;
    for (mlir::BlockArgument argument : body.getArguments()) {
      unsigned index = argument.getArgNumber();
      for (unsigned i = 0; i < (index < replicatedArguments() ? count : 1); ++i)
        if (operandFor(index, i).getType() != argument.getType())
          return false;
    }
    return true;
  }

  bool devicesFit() const {
    return devices && llvm::all_of(devices, [&](mlir::NamedAttribute alias) {
             auto names = llvm::dyn_cast<mlir::ArrayAttr>(alias.getValue());
             return names && names.size() == count &&
                    llvm::all_of(names, llvm::IsaPred<mlir::StringAttr>);
           });
  }

  /// The device that `alias` stands for in `replica`; null if it is no alias.
  mlir::StringAttr device(llvm::StringRef alias, unsigned replica) const {
    auto names = devices ? devices.getAs<mlir::ArrayAttr>(alias) : nullptr;
    return names ? llvm::cast<mlir::StringAttr>(names[replica]) : nullptr;
  }

  /// The value of an ordinal placeholder: 3 on "/job:w/device:TPU:3".
  mlir::Attribute ordinal(mlir::Operation *placeholder,
                          unsigned replica) const {
    auto type = mlir::RankedTensorType::get({}, mlir::Builder(op).getI64Type());
    auto core = findAttr<mlir::IntegerAttr>(placeholder, "logical_core");
    // Older producers have no such attribute, and mean core 0.
    uint64_t index = core ? core.getValue().getLimitedValue() : 0;
    mlir::StringAttr name =
        device("TPU_REPLICATED_CORE_" + std::to_string(index), replica);
    int64_t value = 0;
    if (placeholder->getNumResults() != 1 || placeholder->getNumRegions() ||
        placeholder->getNumSuccessors() ||
        placeholder->getResult(0).getType() != type || !name ||
        name.getValue().rsplit(':').second.getAsInteger(10, value))
      return nullptr;
    return mlir::DenseElementsAttr::get(type, value);
  }

  void specialize(mlir::PatternRewriter &rewriter, mlir::Operation *inner,
                  unsigned replica) const {
    llvm::StringRef name = inner->getName().getStringRef();
    if (name == "tf_device.launch") {
      if (auto alias = findAttr<mlir::StringAttr>(inner, "device"))
        if (mlir::StringAttr real = device(alias, replica))
          storeAttr(inner, "device", real);
    } else if (name == "tf.EnqueueTPUEmbeddingSparseTensorBatch" ||
               name == "tf.EnqueueTPUEmbeddingRaggedTensorBatch" ||
               name == "tf.EnqueueTPUEmbeddingArbitraryTensorBatch") {
      storeAttr(inner, "_xla_replica_id", rewriter.getI64IntegerAttr(replica));
    } else if (isOrdinal(inner)) {
      mlir::OperationState constant(inner->getLoc(), "tf.Const");
      constant.addTypes(inner->getResultTypes());
      constant.propertiesAttr = rewriter.getDictionaryAttr(
          rewriter.getNamedAttr("value", ordinal(inner, replica)));
      rewriter.setInsertionPoint(inner);
      rewriter.replaceOp(inner, rewriter.create(constant));
    }
  }

  mlir::Operation *op;
  mlir::Block &body;
  mlir::DictionaryAttr devices;
  uint64_t count;
};

} // namespace dagmatch::packs::tf
