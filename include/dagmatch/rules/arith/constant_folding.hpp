// Computes an op of arith or math on constants, by MLIR's folder.
#pragma once

#include "dagmatch/dagmatch.hpp"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace dagmatch::packs::simplify_arith {

template <Name... Ops>
inline constexpr auto anyOp = m_AnyOf(m_Op<Ops>()...);

/// tests/check/arith_folders_test.cpp compares each of these folders with the
/// checker's semantics. Those of `remf`, `maxnumf`, `minnumf` and `atan2` are
/// wrong in some version of MLIR, and other functions vary with the host.
inline constexpr auto hasTrustedFolder =
    anyOp<"arith.addi", "arith.subi", "arith.muli", "arith.divsi",
          "arith.divui", "arith.floordivsi", "arith.ceildivsi",
          "arith.ceildivui", "arith.remsi", "arith.remui", "arith.andi",
          "arith.ori", "arith.xori", "arith.shli", "arith.shrsi", "arith.shrui",
          "arith.maxsi", "arith.maxui", "arith.minsi", "arith.minui",
          "arith.addui_extended", "arith.mulsi_extended",
          "arith.mului_extended", "arith.addf", "arith.subf", "arith.mulf",
          "arith.divf", "arith.negf", "arith.maximumf", "arith.minimumf",
          "arith.cmpi", "arith.cmpf", "arith.select", "arith.extsi",
          "arith.extui", "arith.trunci", "arith.extf", "arith.truncf",
          "arith.sitofp", "arith.uitofp", "arith.fptosi", "arith.fptoui",
          "arith.index_cast", "arith.index_castui", "arith.bitcast",
          "math.absi", "math.absf", "math.floor", "math.ceil", "math.trunc",
          "math.round", "math.roundeven", "math.copysign", "math.sqrt">;

using Constants = llvm::SmallVector<mlir::TypedAttr, 2>;

inline mlir::TypedAttr constantOf(mlir::Value value) {
  auto op = value.getDefiningOp<mlir::arith::ConstantOp>();
  return op && llvm::isa<mlir::IntegerAttr, mlir::FloatAttr, DenseNumbersAttr>(
                   op.getValue())
             ? op.getValue()
             : nullptr;
}

/// `type` on a target whose `index` is the type `index`.
inline mlir::Type onTarget(mlir::Type index, mlir::Type type) {
  if (!elementTypeOf(type).isIndex())
    return type;
  auto shaped = llvm::dyn_cast<mlir::ShapedType>(type);
  return shaped ? mlir::Type(shaped.clone(index)) : index;
}

inline mlir::TypedAttr onTarget(mlir::Type index, mlir::TypedAttr constant) {
  if (onTarget(index, constant.getType()) == constant.getType())
    return constant;
  const auto narrow = [&](const llvm::APInt &bits) {
    return bits.trunc(index.getIntOrFloatBitWidth());
  };
  if (auto scalar = llvm::dyn_cast<mlir::IntegerAttr>(constant))
    return mlir::IntegerAttr::get(index, narrow(scalar.getValue()));
  return llvm::cast<mlir::TypedAttr>(
      llvm::cast<mlir::DenseIntElementsAttr>(constant).mapValues(index,
                                                                 narrow));
}

inline llvm::SmallVector<mlir::Value>
buildConstants(mlir::ImplicitLocOpBuilder &b, const Constants &constants) {
  llvm::SmallVector<mlir::Value> values;
  for (const mlir::TypedAttr constant : constants)
    values.push_back(mlir::arith::ConstantOp::materialize(
        b, constant, constant.getType(), b.getLoc()));
  return values;
}

/// Folds a copy, since a folder may change its op. Empty if it does not fold.
inline Constants foldOn(mlir::Type index, mlir::Operation *op) {
  Constants operands;
  for (const mlir::Value operand : op->getOperands())
    operands.push_back(onTarget(index, constantOf(operand)));
  mlir::Block scratch;
  mlir::ImplicitLocOpBuilder b(op->getLoc(), op->getContext());
  b.setInsertionPointToEnd(&scratch);
  const auto values = buildConstants(b, operands);
  mlir::Operation *copy = b.clone(*op);
  copy->setOperands(values);
  for (mlir::Value result : copy->getResults())
    result.setType(onTarget(index, result.getType()));

  llvm::SmallVector<mlir::OpFoldResult> folded;
  if (mlir::failed(
          copy->fold(llvm::to_vector_of<mlir::Attribute>(operands), folded)))
    return {};
  Constants results;
  for (auto [each, type] : llvm::zip(folded, copy->getResultTypes())) {
    auto value = llvm::dyn_cast<mlir::Value>(each);
    results.push_back(value ? constantOf(value)
                            : llvm::dyn_cast<mlir::TypedAttr>(
                                  llvm::cast<mlir::Attribute>(each)));
    if (!results.back() || results.back().getType() != type)
      return {};
  }
  return results;
}

inline Declinable<Constants> foldedResults(mlir::Operation *op) {
  mlir::Builder b(op->getContext());
  const mlir::Type wide = b.getIndexType(), narrow = b.getI32Type();
  const Constants results = foldOn(wide, op);
  if (results.empty())
    return decline("its result is undefined, or MLIR does not compute it");
  const auto narrowed = [&](mlir::TypedAttr each) {
    return onTarget(narrow, each);
  };
  const auto isIndex = [](mlir::Type type) {
    return elementTypeOf(type).isIndex();
  };
  if ((llvm::any_of(op->getOperandTypes(), isIndex) ||
       llvm::any_of(op->getResultTypes(), isIndex)) &&
      !llvm::equal(foldOn(narrow, op), llvm::map_range(results, narrowed)))
    return decline("it has another result where an index has 32 bits");
  return results;
}

inline bool takesConstants(mlir::Operation *op) {
  return op->isRegistered() && !findAttr(op, "roundingmode") &&
         llvm::all_of(op->getOperands(), constantOf);
}

inline constexpr auto constantFolding =
    rule<"constants">(
        hasTrustedFolder,
        b_Call<"constants">(buildConstants, b_Compute(foldedResults, rootOp)))
        .where<"on constants">(takesConstants, rootOp);

} // namespace dagmatch::packs::simplify_arith
