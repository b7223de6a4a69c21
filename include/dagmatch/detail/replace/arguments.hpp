// Reads what an expression gave as values, or as types.
#pragma once

#include "dagmatch/detail/replace/draft.hpp"
#include "dagmatch/replace/builder.hpp"

namespace dagmatch::detail {

/// Appends what an expression gave as operands or results.
template <class T>
void appendValues(llvm::SmallVectorImpl<mlir::Value> &values, const T &given) {
  if constexpr (std::is_same_v<T, NewOp>) {
    if (const mlir::Value sole = soleResult(given.op))
      values.push_back(sole);
    else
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
    mlir::Operation *op = T(given);
    for (unsigned i = 0; op && i < op->getNumResults(); ++i)
      values.push_back(op->getResult(i));
  } else {
    values.append(given.begin(), given.end());
  }
}

/// Appends a type, some types, or the types of some values.
template <class T>
void appendTypes(Draft &draft, llvm::SmallVectorImpl<mlir::Type> &types,
                 const T &given) {
  if constexpr (std::is_convertible_v<T, mlir::Type>) {
    types.push_back(given);
  } else if constexpr (requires { mlir::Type(*given.begin()); }) {
    types.append(given.begin(), given.end());
  } else {
    llvm::SmallVector<mlir::Value> values;
    appendValues(values, given);
    // A result of the root is the one value that comes unconverted.
    for (const mlir::Value value : values)
      types.push_back(!value ? mlir::Type()
                      : value.getDefiningOp() == draft.root
                          ? draft.convertedTypeOf(value)
                          : value.getType());
  }
  if (llvm::is_contained(types, mlir::Type()))
    draft.decline("a computed type is null");
}

} // namespace dagmatch::detail
