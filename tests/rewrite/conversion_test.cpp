// Under dialect conversion, whatever stands for a value gives the converted
// one.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/rewrite/conversion.hpp>

using namespace mlir;
using namespace dagmatch;
using test::Ir;

namespace {

constexpr auto c = var<"c", Constant>;
constexpr auto producer = var<"producer", Operation *>;

/// Widens i8 to i32, and returns the operand of the op `new.use`.
Value usedAfter(Ir &ir, const auto &use) {
  TypeConverter converter;
  converter.addConversion(
      [&](Type) -> Type { return IntegerType::get(&ir.context, 32); });
  ConversionTarget target(ir.context);
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) { return converter.isLegal(op); });
  RewritePatternSet patterns(&ir.context);
  const auto widen =
      rule<"widen">(m_Op<arith::ConstantOp>(), b_Op<"new.constant">());
  populateConversion(rules(widen, use).in(dialects::Arith).bind(&ir.context),
                     converter, patterns);
  CHECK(
      succeeded(applyFullConversion(*ir.module, target, std::move(patterns))));
  const auto uses = ir.all("new.use");
  return uses.size() == 1 ? uses[0]->getOperand(0) : Value();
}

void checkGetsConverted(const auto &use) {
  Ir ir(R"(%c = arith.constant 7 : i8
           "old.use"(%c) : (i8) -> ())");
  const Value used = usedAfter(ir, use);
  CHECK(used == ir.all("new.constant").at(0)->getResult(0));
}

} // namespace

TEST_CASE("a captured constant or op is converted where it is an operand") {
  checkGetsConverted(rule<"use">(m_Op<"old.use">(c), b_Op<"new.use">(c)));
  checkGetsConverted(rule<"use">(m_Op<"old.use">(producer),
                                 b_Op<"new.use">(b_Values(producer))));
}
