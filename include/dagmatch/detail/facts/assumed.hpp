// Lets the checker apply a rule as if its facts were known. The checker then
// judges the result only on the inputs of which they are true.
#pragma once

#include "dagmatch/detail/syntax/syntax.hpp"

#include "mlir/IR/Value.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace dagmatch::detail {

/// Takes a guard, and the value of each of its captures that has one.
using AssumesFacts =
    llvm::function_ref<bool(const NodeInfo &, llvm::ArrayRef<mlir::Value>)>;

/// Null outside the checker.
inline thread_local AssumesFacts assumesFacts;

} // namespace dagmatch::detail
