// Rules of one skeleton share their code, and a bound set remembers what it has
// learnt of ops. Neither may leak from one rule, or one op, to another.
#include "support/diagnostics.hpp"
#include "support/ir.hpp"

#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

using namespace mlir;
using namespace mlir::arith;
using namespace dagmatch;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

std::string nameOfOperand(Operation *user, unsigned index) {
  Operation *op = user->getOperand(index).getDefiningOp();
  return op->getName().getStringRef().str();
}

} // namespace

TEST_CASE("rules that differ only in their ops and numbers keep them apart") {
  Ir ir(R"(
    %x = "my.input"() : () -> i8
    %one = arith.constant 1 : i8
    %two = arith.constant 2 : i8
    %a = arith.subi %x, %one : i8
    %b = arith.subi %x, %two : i8
    %c = arith.remsi %x, %one : i8
    %d = arith.remsi %x, %two : i8
    "my.use"(%a, %b, %c, %d) : (i8, i8, i8, i8) -> ())");
  constexpr auto set =
      rules(rule<"a">(m_Op<SubIOp>(x, m_Splat<1>), b_Op<OrIOp>(x, x)),
            rule<"b">(m_Op<SubIOp>(x, m_Splat<2>), b_Op<AndIOp>(x, x)),
            rule<"d">(m_Op<RemSIOp>(x, m_Splat<2>), b_Op<XOrIOp>(x, x)));
  CHECK(ir.rewrite(set.in()) == 3);
  Operation *use = ir.all("my.use")[0];
  CHECK(nameOfOperand(use, 0) == "arith.ori");
  CHECK(nameOfOperand(use, 1) == "arith.andi");
  CHECK(nameOfOperand(use, 2) == "arith.remsi");
  CHECK(nameOfOperand(use, 3) == "arith.xori");
}

TEST_CASE("an op that commutes lends that to no other of its shape") {
  Ir ir(R"(
    %x = "my.input"() : () -> i8
    %zero = arith.constant 0 : i8
    %sum = arith.addi %zero, %x : i8
    %difference = arith.subi %zero, %x : i8
    "my.use"(%sum, %difference) : (i8, i8) -> ())");
  CHECK(ir.rewrite(rules(rule<"add">(m_Op<AddIOp>(x, m_Splat<0>), x),
                         rule<"sub">(m_Op<SubIOp>(x, m_Splat<0>), x))
                       .in()) == 1);
  CHECK(nameOfOperand(ir.all("my.use")[0], 1) == "arith.subi");
}

TEST_CASE("an explanation names the ops of the rule, not of its skeleton") {
  Ir ir(R"(
    %x = "my.input"() : () -> i8
    %inner = arith.ori %x, %x : i8
    %r = arith.subi %inner, %x : i8)");
  const auto miss = rules(rule<"r">(m_Op<SubIOp>(m_Op<AddIOp>(x, y), y), x))
                        .in()
                        .explain(ir["r"]);
  CHECK(contains(miss ? miss->message() : "", "arith.addi"));
}

TEST_CASE("that one op is pure says nothing of a volatile one of its name") {
  auto ir = Ir::with<LLVM::LLVMDialect>(R"(
    %p = "my.input"() : () -> !llvm.ptr
    %x = "my.input"() : () -> i8
    %kept = llvm.load volatile %p : !llvm.ptr -> i8
    %a = "my.first"(%x, %kept) : (i8, i8) -> i8
    %plain = llvm.load %p : !llvm.ptr -> i8
    %b = "my.first"(%x, %plain) : (i8, i8) -> i8
    "my.use"(%a, %b) : (i8, i8) -> ())");
  CHECK(ir.rewrite(rules(rule<"r">(m_Op<"my.first">(x, _), x)).in()) == 2);
  const auto loads = ir.all("llvm.load");
  CHECK((loads.size() == 1 && cast<LLVM::LoadOp>(loads[0]).getVolatile_()));
}

TEST_CASE("that an op has verified on one type says nothing of another") {
  Ir ir(R"(
    %i = "my.input"() : () -> i8
    %f = "my.input"() : () -> f32
    %a = "my.old"(%i) : (i8) -> i8
    %b = "my.old"(%f) : (f32) -> f32
    %c = "my.old"(%i) : (i8) -> i8
    "my.use"(%a, %b, %c) : (i8, f32, i8) -> ())");
  const test::Diagnostics reported(&ir.context);
  CHECK(ir.rewrite(
            rules(rule<"r">(m_Op<"my.old">(x), b_Op<AddIOp>(x, x))).in()) == 2);
  CHECK(nameOfOperand(ir.all("my.use")[0], 1) == "my.old");
  CHECK(reported.count("does not verify") == 1);
}
