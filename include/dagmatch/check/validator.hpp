// The validator: proves that one piece of IR refines another, however it was
// rewritten. This is the one header to include.
#pragma once

#include "dagmatch/check/formula.hpp"
#include "dagmatch/detail/check/semantics/meanings.hpp"
#include "dagmatch/detail/check/semantics/standard.hpp"
#include "dagmatch/detail/check/validate/watcher.hpp"

namespace dagmatch::check {
namespace detail {

/// Also the ops with which real programs give a scalar a shape.
inline Semantics semanticsOfPrograms() {
  Semantics table = standardSemantics();
  for (const char *name :
       {"vector.broadcast", "vector.shape_cast", "tensor.splat",
        "tensor.collapse_shape", "tensor.expand_shape"})
    table.define(name, Semantics::Role::Reshape);
  return table;
}

} // namespace detail

/// Checks patterns, folds and passes in plain C++, on the IR that they rewrite.
class Validator {
public:
  /// Whether each function at or under `after` refines its namesake in
  /// `before`. Both verify, and have one context.
  Validation compare(mlir::Operation *before, mlir::Operation *after) {
    detail::BodyJudge bodies(semantics, solver, oracle, indexWidth);
    const detail::Contents first(before, before), second(after, after);
    Validation found;
    for (const auto &[path, function] : first.functions) {
      mlir::Operation *other = second.functions.lookup(path);
      const Finding finding =
          other ? bodies.decide(function->getRegion(0), other->getRegion(0))
                : Finding{.outcome = Outcome::Unknown,
                          .detail = "it is missing from the second"};
      add(found, {path, detail::placeOf(other ? other : function), "",
                  finding.outcome, finding.detail});
    }
    for (const auto &[path, function] : second.functions)
      if (!first.functions.contains(path))
        add(found, {.function = path,
                    .location = detail::placeOf(function),
                    .detail = "it is missing from the first"});
    if (first.rest() != second.rest() || found.verdicts.empty())
      add(found, {.function = "the module",
                  .location = detail::placeOf(after),
                  .detail = found.verdicts.empty()
                                ? "it has no function to compare"
                                : "the ops outside its functions differ"});
    return found;
  }

  /// Calls `transform`, which runs passes or applies patterns under `top`, and
  /// decides each pattern and fold that changes a function. Meanwhile the
  /// context has one thread, and its action handler is replaced by ours.
  Validation watch(mlir::Operation *top, llvm::function_ref<void()> transform) {
    mlir::MLIRContext *context = top->getContext();
    const bool hadThreads = context->isMultithreadingEnabled();
    if (hadThreads)
      context->disableMultithreading();
    detail::BodyJudge bodies(semantics, solver, oracle, indexWidth);
    Validation found;
    const auto report = [&](const Verdict &verdict) { add(found, verdict); };
    detail::Watcher watcher(top, bodies, report);
    context->registerActionHandler(
        std::bind_front(&detail::Watcher::handle, &watcher));
    transform();
    context->registerActionHandler(nullptr);
    watcher.finish();
    if (hadThreads)
      context->enableMultithreading();
    return found;
  }

  /// Gives the ops of `binding` the meanings of their rows, as a proof does.
  template <DialectBinding Binding>
  Validator &learn(const Binding &) {
    if (auto more = detail::withRows(semantics, Binding::rows))
      semantics = std::move(*more);
    return *this;
  }

  /// Define your other ops here.
  Semantics semantics = detail::semanticsOfPrograms();
  Solver solver;
  /// MLIR's folders take an `index` to have 64 bits.
  unsigned indexWidth = 64;
  /// Hears of each verdict at once.
  std::function<void(const Verdict &)> listener;

private:
  void add(Validation &found, const Verdict &verdict) const {
    found.verdicts.push_back(verdict);
    if (listener)
      listener(verdict);
  }

  detail::Oracle oracle;
};

} // namespace dagmatch::check
