// Names for built values, rules with effects, the fixpoint driver, and options.
// docs/reference.md quotes this file.
#include "support/ir.hpp"

#include <dagmatch/rules/tf_islands.hpp>

#include <mlir/Dialect/MemRef/IR/MemRef.h>

using namespace mlir;
using namespace dagmatch;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

} // namespace

TEST_CASE("b_Let builds once what is used twice") {
  auto ir = Ir::with<memref::MemRefDialect>(R"(func.func @f(%a: f32) -> f32 {
    %spilled = "my.spill"(%a) : (f32) -> f32
    return %spilled : f32
  })");
  const auto type = MemRefType::get({}, Float32Type::get(&ir.context));
  // [let]
  constexpr auto buffer = var<"buffer">;
  const auto spill = rule<"spill">(
      m_Op<"my.spill">(x),
      b_Let(buffer,
            b_Op<memref::AllocaOp>(b_Values(), b_Values(), b_Type(type)),
            b_Op<memref::StoreOp>(x, buffer), b_Op<memref::LoadOp>(buffer)));
  // [/let]
  CHECK(ir.rewrite(rules(spill).in()) == 1);
  CHECK(ir.all("memref.alloca").size() == 1);
  CHECK(ir.all("memref.load").size() == 1);
}

TEST_CASE("movesEffects lets a load pass a store") {
  auto ir = Ir::with<memref::MemRefDialect>(R"(
    %m, %a = "my.input"() : () -> (memref<f32>, f32)
    %old = memref.load %m[] : memref<f32>
    memref.store %a, %m[] : memref<f32>
    %late = "my.late"(%old) : (f32) -> f32)");
  constexpr auto late = m_Op<"my.late">(m_Op<memref::LoadOp>(x));
  constexpr auto reload = b_Op<memref::LoadOp>(x);
  CHECK(ir.rewrite(rules(rule<"r">(late, reload)).in()) == 0);
  CHECK(ir.rewrite(rules(rule<"r">(late, reload, movesEffects)).in()) == 1);
}

TEST_CASE("a fixpoint, with the cost of each rule") {
  Ir ir(R"(
    %a = "my.input"() : () -> i32
    %b = "my.first"(%a, %a) : (i32, i32) -> i32
    "my.use"(%b) : (i32) -> ())");
  constexpr auto set =
      rules(rule<"step">(m_Op<"my.first">(x, y), b_Op<"my.second">(y, x)),
            rule<"end">(m_Op<"my.second">(x, _), x));
  // clang-format off
  // [fixpoint]
  const BoundRules bound = set.in().bind(&ir.context, {.verify = true, .profile = true});
  CHECK(*bound.applyToFixpoint(*ir.module, /*limit=*/100) == 2);         // until no rule fires
  for (const RuleCost &cost : bound.costs())                             // the most costly first
    CHECK(((cost.rule == "step" || cost.rule == "end") && cost.attempts == 1 && cost.hits == 1));
  // [/fixpoint]
  // clang-format on
  const auto costs = bound.costs();
  REQUIRE(costs.size() == 2);
  CHECK(costs[0].time >= costs[1].time);
  CHECK(contains(ir.print(), "\"my.use\"(%0)"));
}

TEST_CASE("the island packs") {
  Ir ir(R"(
    "tf_executor.graph"() ({
      %done = "tf_executor.island"() ({
        "tf.A"() : () -> ()
        "tf.B"() : () -> ()
        "tf_executor.yield"() : () -> ()
      }) : () -> !tf_executor.control
      "tf_executor.fetch"(%done) : (!tf_executor.control) -> ()
    }) : () -> ())");
  CHECK(ir.rewrite(
            rules(tfParallelExecuteToIslands, tfReplicateToIslands).in()) == 0);
  CHECK(ir.rewrite(rules(breakUpTfIslands).in()) == 1);
  CHECK(ir.all("tf_executor.island").size() == 2);
}

TEST_CASE(
    "a rule marked onRequest fires only if inexact results are asked for") {
  constexpr auto set = rules(rule<"pack">(m_Op<"my.a">(x), x, onRequest),
                             rule<"own">(m_Op<"my.b">(x), x, inexact));
  Ir ir("");
  CHECK(set.in().bind(&ir.context).hits().size() == 1);
  CHECK(set.in().bind(&ir.context, {.profile = true}).hits().size() == 1);
  CHECK(set.in().bind(&ir.context, {.exact = true}).hits().empty());
  CHECK(set.in().bind(&ir.context, {.exact = false}).hits().size() == 2);
}
