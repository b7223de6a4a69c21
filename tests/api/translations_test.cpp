// The rules of examples/translations/, which tests/lit/translations.test runs.
#include "support/ir.hpp"

#include <llvm/IR/PatternMatch.h>

namespace in_llvm {
using namespace llvm::PatternMatch;

inline llvm::Value *cancel(llvm::Value *root) {
  llvm::Value *x = nullptr, *y = nullptr, *sum = nullptr;
  // `y` is bound first, since a failed tie does not retry the sum.
  if (match(root, m_Sub(m_Value(sum), m_Value(y))) &&
      match(sum, m_OneUse(m_c_Add(m_Value(x), m_Specific(y)))))
    return x;
  return nullptr;
}

} // namespace in_llvm

using namespace mlir;
using namespace dagmatch;
using arith::AddIOp, arith::MulIOp, arith::SubIOp;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

constexpr auto cancel = rule<"cancel">(m_Op<SubIOp>(m_Op<AddIOp>(x, y), y), x);

constexpr auto flags = var<"flags", Attribute>;
constexpr auto twice =
    rule<"twice">(m_Op<MulIOp>(x, m_Splat<2>, m_Attr<"overflowFlags">(flags)),
                  b_Op<AddIOp>(x, x, b_Attr<"overflowFlags">(flags)));

Value cancelled(Value root) {
  auto match = m_Op<SubIOp>(m_OneUse(m_Op<AddIOp>(x, y)), y).match(root);
  return match ? match[x] : Value();
}

} // namespace

TEST_CASE("the translated rules fire") {
  test::Ir ir(R"(
    %a = "my.input"() : () -> i32
    %b = "my.input"() : () -> i32
    %two = arith.constant 2 : i32
    %sum = arith.addi %b, %a : i32
    %difference = arith.subi %sum, %b : i32
    %twice = arith.muli %two, %difference overflow<nsw> : i32
  )");
  CHECK(cancelled(ir.value("difference")) == ir.value("a"));
  CHECK(ir.rewrite(rules(cancel, twice).in()) == 2);
  CHECK(test::contains(ir.print(), "arith.addi %0, %0 overflow<nsw>"));
}
