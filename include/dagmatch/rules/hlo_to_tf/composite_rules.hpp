// composite, in which jax.export wraps the ops of CHLO.
#pragma once

#include "dagmatch/rules/hlo_to_tf/dynamic_window.hpp"

#include <mlir/Dialect/Func/IR/FuncOps.h>

namespace dagmatch {
namespace packs::hlo_to_tf {

inline Verdict isCallOf(mlir::Operation *op, mlir::func::FuncOp callee) {
  if (op->getNumRegions() || op->getNumSuccessors() ||
      !llvm::equal(op->getOperandTypes(), callee.getArgumentTypes()) ||
      !llvm::equal(op->getResultTypes(), callee.getResultTypes()))
    return decline("its decomposition has another signature");
  return true;
}

/// The CHLO op that a composite stands for, if some rule maps that more briefly
/// than its decomposition.
inline Declinable<mlir::StringAttr> readWrappedOp(mlir::Operation *op) {
  auto name = findAttr<mlir::StringAttr>(op, "name");
  if (!name ||
      !llvm::is_contained({"chlo.acos", "chlo.acosh", "chlo.asin", "chlo.asinh",
                           "chlo.atan", "chlo.atanh", "chlo.cosh", "chlo.erf",
                           "chlo.sinh", "chlo.top_k"},
                          name.getValue()))
    return decline("it wraps no known op of CHLO");
  return name;
}

inline Values emitWrappedOp(Builder &b, mlir::Operation *op,
                            mlir::StringAttr name) {
  mlir::OperationState state(b.getLoc(), name, op->getOperands(),
                             op->getResultTypes());
  if (auto attributes =
          findAttr<mlir::DictionaryAttr>(op, "composite_attributes"))
    state.attributes = attributes;
  return Values(static_cast<mlir::OpBuilder &>(b).create(state)->getResults());
}

} // namespace packs::hlo_to_tf

/// Makes each composite the CHLO op that it wraps, or a call of its
/// decomposition, and maps the custom calls that name a function. Apply it
/// before inlining, with `tables` to look the functions up in.
inline auto callHloDecompositions(mlir::SymbolTableCollection &tables) {
  namespace pack = packs::hlo_to_tf;
  constexpr auto operands = var<"operands", mlir::ValueRange>;
  constexpr auto name = var<"name", mlir::FlatSymbolRefAttr>;
  constexpr auto callee = var<"callee", mlir::func::FuncOp>;
  return rules(pack::variadicMapping<"composite-of-chlo", 0>(
                   pack::anyHlo<"composite">(),
                   pack::emitAll<"the op that it names", pack::emitWrappedOp>(
                       pack::read(pack::readWrappedOp))),
               rule<"composite">(
                   m_AllOf(pack::anyHlo<"composite">(operands),
                           m_Attr<"decomposition">(name),
                           m_Symbol<"decomposition">(tables, callee)),
                   b_Op<mlir::func::CallOp>(operands, b_Attr<"callee">(name)))
                   .where<"of its signature">(pack::isCallOf, rootOp, callee),
               pack::dynamicWindow(tables));
}

} // namespace dagmatch
