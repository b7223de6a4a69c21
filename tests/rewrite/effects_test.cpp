// No effect is lost, repeated or reordered.
#include "support/diagnostics.hpp"
#include "support/ir.hpp"

#include <mlir/Dialect/MemRef/IR/MemRef.h>
#include <mlir/Dialect/SCF/IR/SCF.h>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;
using test::Diagnostics;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto p = var<"p">;
constexpr auto op = var<"op", Operation *>;

/// How often `each` fires on a negation, with `between` after its load.
std::size_t firesAcross(const std::string &between, const auto &each,
                        const std::string &after = "") {
  auto ir = Ir::with<memref::MemRefDialect, scf::SCFDialect>(R"(
    func.func private @unknown()
    func.func @f(%p: memref<f32>, %a: f32, %n: index) {
      %loaded = memref.load %p[] : memref<f32>
      )" + between + R"(
      %negated = arith.negf %loaded : f32
      )" + after + R"(
      return
    })");
  return ir.rewrite(rules(each).in());
}

const std::string store = "memref.store %a, %p[] : memref<f32>";
constexpr auto load = m_Op<memref::LoadOp>(p);

const char *const calls = R"(
  func.func private @launch() -> i32
  func.func private @first(i32, i32) -> i32
  func.func @f(%a: i32) -> i32 {
    %launched = call @launch() : () -> i32
    %first = call @first(%a, %launched) : (i32, i32) -> i32
    return %first : i32
  })";

bool callsFirst(Operation *call) {
  return cast<func::CallOp>(call).getCallee() == "first";
}

} // namespace

TEST_CASE("m_Pure speaks for the matched op alone") {
  Ir ir(calls);
  CHECK(ir.rewrite(rules(rule<"r">(m_Op<"func.call">(x, _, m_Pure), x)).in()) ==
        1);
  CHECK(ir.all("func.call").size() == 1);
}

TEST_CASE("a row with a condition speaks for the ops that meet it") {
  static constexpr Meaning<"m_First", 2> m_First;
  constexpr auto dialect =
      binding(means<m_First, "func.call">(provided<callsFirst>));
  Ir ir(calls);
  CHECK(ir.rewrite(rules(rule<"r">(m_First(x, _), x)).in(dialect)) == 1);
  CHECK(ir.all("func.call").size() == 1);
}

TEST_CASE("a load is rebuilt only where nothing between may write") {
  constexpr auto reload =
      rule<"r">(m_Op<NegFOp>(load), b_Op<memref::LoadOp>(p));
  CHECK(firesAcross("", reload, store) == 1);
  CHECK(firesAcross("%other = memref.load %p[] : memref<f32>", reload) == 1);
  CHECK(firesAcross(store, reload) == 0);
  CHECK(firesAcross("call @unknown() : () -> ()", reload) == 0);
  CHECK(firesAcross(R"("my.unknown"() : () -> ())", reload) == 0);
  const std::string loop = "scf.for %i = %n to %n step %n {";
  CHECK(firesAcross(loop + store + "}", reload) == 0);
  CHECK(firesAcross(loop, reload, store + "}") == 0);
  CHECK(firesAcross(loop, reload, "}") == 1);
}

TEST_CASE("a load may be fused or cloned, or just used") {
  constexpr auto clone = [](ImplicitLocOpBuilder &builder, Operation *old) {
    return builder.clone(*old)->getResults();
  };
  constexpr auto fused = rule<"r">(m_Op<NegFOp>(load), b_Op<"my.negload">(p));
  constexpr auto cloned = rule<"r">(m_Op<NegFOp>(op), b_Call(clone, op));
  CHECK(firesAcross("", fused) == 1);
  CHECK(firesAcross(store, fused) == 0);
  CHECK(firesAcross("", cloned) == 1);
  CHECK(firesAcross(store, cloned) == 0);
  CHECK(firesAcross(store, rule<"r">(m_Op<NegFOp>(m_Op<memref::LoadOp>().as(x)),
                                     b_Op<"my.negate">(x))) == 1);
  CHECK(firesAcross(store, rule<"r">(m_Op<NegFOp>(load),
                                     b_Op<memref::LoadOp>(p), movesEffects)) ==
        1);
}

TEST_CASE("a call is not made twice") {
  constexpr auto callee = var<"callee", Attribute>;
  Ir ir(calls);
  constexpr auto set = rules(rule<"r">(
      m_Op<func::CallOp>(_, m_Op<func::CallOp>(m_Attr<"callee">(callee))),
      b_Op<func::CallOp>(b_Attr<"callee">(callee))));
  CHECK(ir.rewrite(set.in()) == 0);
  CHECK(test::contains(set.in().explain(ir["first"])->reason, "twice"));
}

TEST_CASE("an unregistered op is not rebuilt past an unknown one") {
  const auto fires = [](const std::string &between) {
    Ir ir(R"(%p = "my.buffer"() : () -> i64
             %v = "my.load"(%p) : (i64) -> f32
             )" +
          between + "\n%n = arith.negf %v : f32");
    return ir.rewrite(
        rules(rule<"r">(m_Op<NegFOp>(m_Op<"my.load">(p)), b_Op<"my.load">(p)))
            .in());
  };
  CHECK(fires("") == 1);
  CHECK(fires(R"("my.store"(%p) : (i64) -> ())") == 0);
}

TEST_CASE("b_Let builds once what a repeated builder builds twice") {
  constexpr auto cell = [](Value like) {
    return MemRefType::get({}, like.getType());
  };
  constexpr auto buffer = b_Op<memref::AllocaOp>(b_Values(), b_Values(),
                                                 b_Type(b_Compute(cell, x)));
  const char *text = R"(func.func @f(%a: f32) -> (f32, f32) {
    %0 = "my.spill"(%a) : (f32) -> f32
    %1 = "my.spill"(%a) : (f32) -> f32
    return %0, %1 : f32, f32
  })";
  auto twice = Ir::with<memref::MemRefDialect>(text);
  const Diagnostics warned(&twice.context);
  twice.rewrite(rules(rule<"twice">(m_Op<"my.spill">(x),
                                    b_Values(b_Op<memref::StoreOp>(x, buffer),
                                             b_Op<memref::LoadOp>(buffer))))
                    .in());
  CHECK(warned.count("rule 'twice' builds 'memref.alloca' twice") == 1);
  CHECK(warned.count("b_Let") == 1);

  auto once = Ir::with<memref::MemRefDialect>(text);
  const Diagnostics quiet(&once.context);
  once.rewrite(rules(rule<"once">(m_Op<"my.spill">(x),
                                  b_Let(p, buffer, b_Op<memref::StoreOp>(x, p),
                                        b_Op<memref::LoadOp>(p))))
                   .in());
  CHECK(quiet.messages.empty());
  REQUIRE(once.all("memref.alloca").size() == 2);
  CHECK(once.all("memref.load")[0]->getOperand(0) ==
        once.all("memref.store")[0]->getOperand(1));
}
