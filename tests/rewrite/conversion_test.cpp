// Under dialect conversion, whatever stands for a value gives the converted
// one.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/driver/conversion.hpp>

using namespace mlir;
using namespace dagmatch;
using test::Ir;

namespace {

constexpr auto c = var<"c", Constant>;
constexpr auto producer = var<"producer", Operation *>;

/// Widens i8 to i32, with `use` as the rule for `old.use`.
LogicalResult widen(Ir &ir, const auto &use) {
  TypeConverter converter;
  converter.addConversion(
      [&](Type) -> Type { return IntegerType::get(&ir.context, 32); });
  ConversionTarget target(ir.context);
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) { return converter.isLegal(op); });
  RewritePatternSet patterns(&ir.context);
  const auto constant =
      rule<"constant">(m_Op<arith::ConstantOp>(), b_Op<"new.constant">());
  populateConversion(rules(constant, use).in(dialects::Arith).bind(&ir.context),
                     converter, patterns);
  const ScopedDiagnosticHandler quiet(&ir.context, [](Diagnostic &) {});
  return applyFullConversion(*ir.module, target, std::move(patterns));
}

const char *const program = R"(
  %c = arith.constant 7 : i8
  %use = "old.use"(%c) : (i8) -> i8)";

void checkGetsConverted(const auto &capture, const auto &replacement) {
  Ir ir(program);
  CHECK(
      succeeded(widen(ir, rule<"use">(m_Op<"old.use">(capture), replacement))));
  Operation *use = ir.all("new.use").at(0);
  CHECK(use->getOperand(0) == ir.all("new.constant").at(0)->getResult(0));
  CHECK(use->getResult(0).getType().isInteger(32));
}

} // namespace

TEST_CASE("a captured constant or op is converted where it stands for values") {
  checkGetsConverted(c, b_Op<"new.use">(c, b_Type(c)));
  checkGetsConverted(producer,
                     b_Op<"new.use">(b_Values(producer), b_Type(producer)));
}

TEST_CASE("a converted result of the root is still the root's") {
  constexpr auto self = var<"self">;
  Ir byOp(program), byValue(program);
  CHECK(failed(widen(byOp, rule<"use">(m_Op<"old.use">().as(producer),
                                       b_Op<"new.use">(producer)))));
  CHECK(failed(widen(byValue, rule<"use">(m_Op<"old.use">().as(self),
                                          b_Op<"new.use">(self)))));
  CHECK(byOp.all("old.use").size() == 1);
}
