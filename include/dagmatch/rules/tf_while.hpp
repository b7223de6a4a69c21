// TensorFlow's loop, which names its functions, to TensorFlow Lite's, which
// holds regions. Neither dialect needs to be registered.
#pragma once

#include "dagmatch/dagmatch.hpp"
#include "dagmatch/rules/tf/carried_values.hpp"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace dagmatch {
namespace packs::tf {

inline Verdict canCallFromLoop(mlir::Operation *loop, mlir::func::FuncOp cond,
                               mlir::func::FuncOp body) {
  const unsigned carried = loop->getNumOperands();
  if (loop->getNumResults() != carried || loop->getNumRegions() ||
      loop->getNumSuccessors())
    return decline("a loop needs one result for each operand, and no regions");
  if (cond.getNumArguments() != carried || cond.getNumResults() != 1)
    return decline("'cond' must take the loop's operands and return one value");
  if (body.getNumArguments() != carried || body.getNumResults() != carried)
    return decline("'body' must take and return the loop's operands");
  if (!mlir::SymbolTable::getNearestSymbolTable(loop))
    return decline("MLIR cannot resolve a call under a one-region op of an "
                   "unknown dialect; register that dialect");
  return true;
}

/// A region that yields what `function` returns for its arguments.
constexpr auto regionCalling(const auto &name, const auto &function) {
  using mlir::func::FuncOp;
  constexpr auto inputs = [](FuncOp f) { return f.getArgumentTypes(); };
  constexpr auto results = [](FuncOp f) { return f.getResultTypes(); };
  // [region]
  return b_Region(b_Compute(inputs, function),
                  b_Op<"tfl.yield">(b_Op<mlir::func::CallOp>(
                      b_Args, b_Attr<"callee">(name),
                      b_Type(b_Compute(results, function)))));
  // [/region]
}

} // namespace packs::tf

/// `tf.While` to a `tfl.while` whose regions call its two functions. `tables`
/// must outlive the rule.
inline auto legalizeTfWhile(mlir::SymbolTableCollection &tables) {
  using namespace mlir;
  using packs::tf::regionCalling;
  constexpr auto carried = var<"carried", ValueRange>;
  constexpr auto isStateless = var<"isStateless", BoolAttr>;
  constexpr auto cond = var<"cond", func::FuncOp>;
  constexpr auto body = var<"body", func::FuncOp>;
  constexpr auto condName = var<"condName", FlatSymbolRefAttr>;
  constexpr auto bodyName = var<"bodyName", FlatSymbolRefAttr>;
  return rule<"while">(
             m_Op<"tf.While">(carried, m_Attr<"is_stateless">(isStateless),
                              m_Attr<"cond">(condName),
                              m_Attr<"body">(bodyName),
                              m_Symbol<"cond">(tables, cond),
                              m_Symbol<"body">(tables, body)),
             b_Op<"tfl.while">(carried, b_Property<"is_stateless">(isStateless),
                               regionCalling(condName, cond),
                               regionCalling(bodyName, body)))
      .where(packs::tf::canCallFromLoop, rootOp, cond, body);
}

/// Removes each value that a `tfl.while` passes through unchanged, or carries
/// though nothing reads it.
inline constexpr auto pruneTflWhile = [] {
  using packs::tf::CarriedValues;
  constexpr auto cond = var<"cond", mlir::Block *>;
  constexpr auto body = var<"body", mlir::Block *>;
  constexpr auto yields = m_Terminator(m_Op<"tfl.yield">());
  constexpr auto find = [](mlir::Operation *loop, mlir::Block *cond,
                           mlir::Block *body) {
    return CarriedValues(loop, cond, body).canPrune();
  };
  constexpr auto prune = [](mlir::PatternRewriter &rewriter,
                            mlir::Operation *loop, mlir::Block *cond,
                            mlir::Block *body) {
    CarriedValues(loop, cond, body).prune(rewriter);
  };
  return rule<"prune-while">(m_Op<"tfl.while">(m_Region<0>(cond, yields),
                                               m_Region<1>(body, yields)),
                             b_Rewrite(prune, rootOp, cond, body))
      .where(find, rootOp, cond, body);
}();

} // namespace dagmatch
