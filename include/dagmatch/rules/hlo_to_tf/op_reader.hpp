// Nothing verifies an op of an unregistered dialect, so the rules do it as they
// read one.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/rules/hlo_to_tf/attribute_readers.hpp"

#include "mlir/IR/Operation.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/MathExtras.h"

namespace dagmatch::packs::hlo_to_tf {

inline Verdict isTfTensor(mlir::Type type) {
  if (!llvm::isa<mlir::RankedTensorType, mlir::UnrankedTensorType>(type))
    return decline("its operands and result must be tensors");
  if (!isIn(type, AnyType))
    return decline("TensorFlow has no arithmetic on this element type");
  auto ranked = llvm::dyn_cast<mlir::RankedTensorType>(type);
  if (!ranked)
    return true;
  if (ranked.getEncoding())
    return decline("TensorFlow's tensors have no encoding");
  std::int64_t size = 1;
  bool overflows = false;
  for (std::int64_t extent : ranked.getShape())
    overflows |= extent > 0 && llvm::MulOverflow(size, extent, size);
  if (overflows || std::ssize(ranked.getShape()) > maxRank)
    return decline("the shape is too large for TensorFlow");
  return true;
}

inline bool isHlo(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  return name.starts_with("stablehlo.") || name.starts_with("mhlo.") ||
         name.starts_with("chlo.");
}

/// HLO, and what JAX writes beside it that TensorFlow cannot read either.
inline bool needsMapping(mlir::Operation *op) {
  llvm::StringRef name = op->getName().getStringRef();
  return isHlo(op) || name.starts_with("sdy.") || name.starts_with("mpmd.") ||
         name.starts_with("vhlo.");
}

/// Whether the regions of `op` are a part of it, as a reducer or a comparator
/// is, and not a part of the program, as a loop's body is.
inline bool ownsItsRegions(mlir::Operation *op) {
  return isHlo(op) && !llvm::is_contained({"while", "if", "case"},
                                          op->getName().stripDialect());
}

/// Whether a block of `op` ends in an op with regions. The rules drop or rename
/// a terminator, and would lose those.
inline bool endsInRegions(mlir::Operation *op) {
  for (mlir::Region &region : op->getRegions())
    for (mlir::Block &block : region)
      if (!block.empty() && block.back().getNumRegions())
        return true;
  return false;
}

/// Whether `op` asks for a tolerance, or for the highest accuracy.
inline bool asksForAccuracy(mlir::Operation *op) {
  mlir::Attribute accuracy =
      op->getNumOperands() == 1 ? findAttr(op, "result_accuracy") : nullptr;
  return accuracy &&
         !llvm::StringRef(mlir::debugString(accuracy)).contains("DEFAULT");
}

/// Whether `op` is a part of the program, and takes and gives only what
/// TensorFlow can hold.
inline Verdict hasTfValues(mlir::Operation *op) {
  if (op->getNumSuccessors() != 0)
    return decline("it must have no successor");
  if (endsInRegions(op))
    return decline("its body must end in a return with no regions");
  if (asksForAccuracy(op))
    return decline("TensorFlow cannot promise a 'result_accuracy'");
  for (auto *outer = op->getParentOp(); outer; outer = outer->getParentOp())
    if (ownsItsRegions(outer))
      return decline("it is a part of the HLO op around it");
  // Most ops have one type throughout.
  mlir::Type checked;
  auto check = [&](mlir::Value value) {
    mlir::Type type = value.getType();
    return std::exchange(checked, type) == type ? Verdict(true)
                                                : isTfTensor(type);
  };
  for (mlir::Value operand : op->getOperands()) {
    // Possible in a graph region.
    if (operand.getDefiningOp() == op)
      return decline("it uses its own result");
    if (Verdict verdict = check(operand); !verdict)
      return verdict;
  }
  for (mlir::Value result : op->getResults())
    if (Verdict verdict = check(result); !verdict)
      return verdict;
  return true;
}

/// What every rule asks first. The other functions here rely on it.
inline Verdict hasTfTensors(mlir::Operation *op) {
  if (op->getNumResults() != 1 || op->getNumSuccessors() != 0)
    return decline("it must have one result and no successor");
  if (op->getNumRegions() != op->getName().getStringRef().ends_with(".reduce"))
    return decline("it has the wrong number of regions");
  return hasTfValues(op);
}

/// The same for an op that may have several results.
template <unsigned regions>
Verdict hasTfResults(mlir::Operation *op) {
  if (op->getNumResults() == 0)
    return decline("it must have a result");
  if (op->getNumRegions() != regions)
    return decline("it has the wrong number of regions");
  return hasTfValues(op);
}

/// Reads attributes and checks constraints, and keeps the first fault. A faulty
/// attribute reads as something that is safe to index with, so that the caller
/// needs no early returns.
class OpReader {
public:
  explicit OpReader(mlir::Operation *op) : op(op) {}

  bool require(bool holds, const char *reason) {
    if (!holds && state)
      state = decline(reason);
    return holds;
  }

  /// For a reason that is put together at compile time.
  template <Name Reason>
  bool require(bool holds) {
    return require(holds, Reason.text);
  }

  template <Name Attribute>
  std::int64_t integer() {
    auto value = findAttr<mlir::IntegerAttr>(op, Attribute.text);
    bool found = value && value.getType().isSignlessInteger(64);
    require<Attribute + " is missing or is not an i64">(found);
    return found ? value.getInt() : 0;
  }

  template <Name Attribute>
  Dims list() {
    std::optional<Dims> values = parseDims(findAttr(op, Attribute.text));
    require<Attribute + " is missing or is not a list of i64">(bool(values));
    return values.value_or(Dims());
  }

  /// A list of `count` entries, which are all 1 if it is left out.
  template <Name Attribute>
  Dims factors(std::size_t count) {
    Dims values = findAttr(op, Attribute.text) ? list<Attribute>() : Dims();
    bool fits = (values.empty() || values.size() == count) &&
                llvm::all_of(values, [](std::int64_t value) {
                  return value > 0 && llvm::isInt<32>(value);
                });
    require<Attribute + " needs one positive i32 for each dimension">(fits);
    return fits && !values.empty() ? values : Dims(count, 1);
  }

  /// A list with one entry for each axis of `value`.
  template <Name Attribute>
  Dims perAxis(mlir::Value value) {
    Dims values = list<Attribute>();
    require<Attribute + " needs one entry for each dimension">(
        values.size() == shape(value).size());
    values.resize(rankOf(value));
    return values;
  }

  /// Checks that these are distinct axes of `value`.
  template <Name Attribute>
  bool areAxes(DimsRef axes, mlir::Value value) {
    std::int64_t rank = std::ssize(shape(value));
    return llvm::all_of(axes, [&](std::int64_t axis) {
      return require<Attribute + " is out of range">(0 <= axis &&
                                                     axis < rank) &&
             require<Attribute + " repeats a dimension">(
                 llvm::count(axes, axis) == 1);
    });
  }

  template <Name Attribute>
  Dims axes(mlir::Value value) {
    Dims values = list<Attribute>();
    return areAxes<Attribute>(values, value) ? values : Dims();
  }

  template <Name Attribute>
  std::optional<std::int64_t> axis(mlir::Value value) {
    std::int64_t axis = integer<Attribute>();
    return areAxes<Attribute>(axis, value) ? std::optional(axis) : std::nullopt;
  }

  void requireRanked(mlir::Value value) {
    require(tensorOf(value).hasRank(), "its tensors must be ranked");
  }

  DimsRef shape(mlir::Value value) {
    requireRanked(value);
    return shapeOf(value);
  }

  void requireStaticResult() {
    require(tensorOf(result()).hasStaticShape(),
            "the result must have a static shape");
  }

  DimsRef staticResultShape() {
    requireStaticResult();
    return shapeOf(result());
  }

  template <Name Kernel>
  void requireKernelRank(std::int64_t rank, std::int64_t limit) {
    require<Kernel + " has no kernel for so high a rank">(rank <= limit);
  }

  /// Checks that the operands and the result have one element type.
  void requireOneElementType() {
    for (mlir::Value operand : op->getOperands())
      require(elementOf(operand) == elementOf(result()),
              "its operands and result differ in element type");
  }

  void requireResultShape(DimsRef shape) {
    require(!tensorOf(result()).hasRank() || mayEqual(shapeOf(result()), shape),
            "the result's shape does not follow from the operands");
  }

  mlir::Attribute attribute(llvm::StringRef name) const {
    return findAttr(op, name);
  }

  mlir::Value result() const { return op->getResult(0); }
  Verdict verdict() const { return state; }

  /// `value`, unless there was a fault.
  template <class T>
  Declinable<T> give(T value) const {
    return state ? Declinable<T>(std::move(value)) : Declinable<T>(state);
  }

private:
  mlir::Operation *op;
  Verdict state = true;
};

} // namespace dagmatch::packs::hlo_to_tf
