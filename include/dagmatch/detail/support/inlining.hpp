// Hints on what to inline, and on what to compile at all. A matcher is a tree
// of small templates that must collapse into one function, and its rare paths
// must stay out of that function.
#pragma once

#include "llvm/Support/Compiler.h"

// Forced inlining only slows an unoptimized build down.
#ifdef __OPTIMIZE__
#define DAGMATCH_INLINE LLVM_ATTRIBUTE_ALWAYS_INLINE
#else
#define DAGMATCH_INLINE inline
#endif

// For the code of one step of a pattern, which has one caller. g++ inlines that
// unasked. If forced, it optimizes each subtree again at every level above it.
#ifdef __clang__
#define DAGMATCH_STEP DAGMATCH_INLINE
#else
#define DAGMATCH_STEP inline
#endif

#define DAGMATCH_NOINLINE LLVM_ATTRIBUTE_NOINLINE

// For code that runs when rules are bound or explained, or whose time goes to
// MLIR's own calls: small and quick to compile matters more there than fast.
#if defined(__clang__)
#define DAGMATCH_COLD __attribute__((noinline, cold, minsize))
#elif defined(__GNUC__)
#define DAGMATCH_COLD __attribute__((noinline, cold))
#else
#define DAGMATCH_COLD
#endif

// For a loop over a few operands. Unrolled, it would be slower and larger.
#ifdef __GNUC__
#define DAGMATCH_SHORT_LOOP _Pragma("GCC unroll 1")
#else
#define DAGMATCH_SHORT_LOOP
#endif
