// The HLO pack under MLIR's greedy driver. The lit tests run it in one pass.
#include "support/ir.hpp"

#include <dagmatch/rules/hlo_to_tf.hpp>
#include <dagmatch/rules/inline_private_functions.hpp>

#include <llvm/Support/MemoryBuffer.h>
#include <mlir/Pass/PassManager.h>
#include <mlir/Transforms/Passes.h>

using namespace mlir;
using namespace dagmatch;
using test::Ir;

namespace {

/// Offers its rules to the canonicalizer, which is the greedy driver under one
/// name in every version of MLIR.
struct Carrier : Dialect {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Carrier)
  static StringRef getDialectNamespace() { return "carrier"; }
  explicit Carrier(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<Carrier>()) {}
  void getCanonicalizationPatterns(RewritePatternSet &set) const override {
    rules->populate(set);
  }
  const BoundRules *rules = nullptr;
};

void applyGreedily(Ir &ir, const BoundRules &rules) {
  ir.context.getOrLoadDialect<Carrier>()->rules = &rules;
  PassManager passes(&ir.context);
  passes.addPass(createCanonicalizerPass());
  CHECK(succeeded(passes.run(*ir.module)));
}

} // namespace

TEST_CASE("the greedy driver raises and maps a JAX program") {
  const auto file = llvm::MemoryBuffer::getFile(DAGMATCH_SOURCE_DIR
                                                "/examples/jax/divmod.mlir");
  REQUIRE(file);
  for (const bool isExact : {true, false}) {
    Ir ir((*file)->getBuffer().str());
    inlinePrivateFunctions(*ir.module);
    const auto idioms = raiseHloIdioms.in(dialects::Hlo);
    applyGreedily(ir, isExact ? idioms.bind(&ir.context)
                              : idioms.bind(&ir.context, {.exact = false}));
    applyGreedily(ir, mapHloToTf.in(dialects::Hlo).bind(&ir.context));
    // It computes x // y, x % y, x // 3 and x % 3, on floats.
    CHECK(ir.all("tf.FloorDiv").size() == (isExact ? 0 : 2));
    CHECK(ir.all("tf.FloorMod").size() == (isExact ? 4 : 2));
    CHECK_FALSE(test::contains(ir.print(), "\"stablehlo."));
  }
}
