// A pass that stock mlir-opt can load:
//
//   mlir-opt --load-pass-plugin=build/lib/example-plugin.so
//            --pass-pipeline='builtin.module(cancel-add-sub)' FILE
#include <dagmatch/dagmatch.hpp>
#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Tools/Plugins/PassPlugin.h>

using namespace mlir;
using namespace dagmatch;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

// The sum matches in either order, so this also covers (y + x) - y.
constexpr auto cancel = rules(
    rule<"add-sub">(m_Op<arith::SubIOp>(m_Op<arith::AddIOp>(x, y), y), x));

struct CancelAddSub : PassWrapper<CancelAddSub, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CancelAddSub)
  StringRef getArgument() const override { return "cancel-add-sub"; }
  StringRef getDescription() const override { return "Turn (x + y) - y to x"; }
  void runOnOperation() override {
    cancel.in().bind(&getContext()).applyOnce(getOperation());
  }
};

} // namespace

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "cancel-add-sub", "1",
          [] { PassRegistration<CancelAddSub>(); }};
}
