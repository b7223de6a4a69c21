// Counts the rewrites of one rule that have stayed in the IR.
#pragma once

#include "dagmatch/detail/support/inlining.hpp"

#include "mlir/IR/PatternMatch.h"
#include "llvm/Support/Threading.h"

#include <atomic>
#include <forward_list>
#include <mutex>

namespace dagmatch::detail {

class HitCount {
public:
  /// Call this before the rewrite changes the IR.
  DAGMATCH_INLINE void add(mlir::PatternRewriter &rewriter) {
    counted.fetch_add(1, std::memory_order_relaxed);
    if (LLVM_UNLIKELY(rewriter.canRecoverFromRewriteFailure()))
      leaveReceipt(rewriter);
  }

  DAGMATCH_COLD std::uint64_t total() {
    const std::lock_guard<std::mutex> lock(mutex);
    std::uint64_t stayed = counted.load();
    for (Receipts &each : returned)
      stayed -= each.region.getBlocks().size();
    return stayed;
  }

private:
  /// Dialect conversion tells nobody of a rollback, but it puts back what the
  /// rewrite erased. So each rewrite erases an empty block of ours.
  DAGMATCH_COLD void leaveReceipt(mlir::PatternRewriter &rewriter) {
    const std::lock_guard<std::mutex> lock(mutex);
    const std::uint64_t thread = llvm::get_threadid();
    Receipts *own = nullptr;
    for (Receipts &each : returned)
      own = each.thread == thread ? &each : own;
    own = own ? own : &returned.emplace_front();
    own->thread = thread;
    rewriter.eraseBlock(&own->region.emplaceBlock());
  }

  std::atomic<std::uint64_t> counted = 0;
  std::mutex mutex;
  /// One region a thread, since a rollback takes no lock.
  struct Receipts {
    std::uint64_t thread = 0;
    mlir::Region region;
  };
  std::forward_list<Receipts> returned;
};

} // namespace dagmatch::detail
