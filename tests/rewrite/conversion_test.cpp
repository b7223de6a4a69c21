// Rules under the dialect conversion driver.
#include "support/diagnostics.hpp"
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

constexpr auto x = var<"x">;

/// Converts until no op of the dialect "high" is left. Types stay unless
/// `addConversions` says otherwise.
LogicalResult lower(Ir &ir, const auto &set,
                    void (*addConversions)(TypeConverter &) = nullptr,
                    [[maybe_unused]] bool rollsBack = true) {
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  if (addConversions)
    addConversions(converter);
  ConversionTarget target(ir.context);
  target.markUnknownOpDynamicallyLegal([](Operation *op) {
    return op->getName().getDialectNamespace() != "high";
  });
  RewritePatternSet patterns(&ir.context);
  populateConversion(set.in().bind(&ir.context), converter, patterns);
  ConversionConfig config;
#if LLVM_VERSION_MAJOR >= 22
  config.allowPatternRollback = rollsBack;
#endif
  return applyFullConversion(*ir.module, target, std::move(patterns), config);
}

const char *const highOp = R"(%0 = "low.input"() : () -> i32
  %1 = "high.a"(%0) {fast} : (i32) -> i32
  "low.use"(%1) : (i32) -> ())";

constexpr auto fast = m_Op<"high.a">(x, m_Attr<"fast">());
constexpr auto wayOut = rule<"way-out">(m_Op<"high.a">(x), b_Op<"low.c">(x));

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

TEST_CASE("the next rule is tried if a result cannot be legalized") {
  Ir ir(highOp);
  // The region and its block must be rolled back too.
  constexpr auto deadEnd =
      b_Op<"high.b">(x, b_Region(x, b_Op<"low.end">(b_Args)));
  CHECK(succeeded(lower(ir, rules(rule<"dead-end">(fast, deadEnd), wayOut))));
  CHECK(ir.all("low.c").size() == 1);
  CHECK(ir.all("low.end").empty());
}

TEST_CASE("a rule lowers what another with its root has built") {
  constexpr auto set = rules(
      rule<"plain">(fast, b_Op<"high.a">(x)),
      rule<"lower">(m_Op<"high.a">(x, m_NoAttr<"fast">()),
                    b_Op<"low.c">(x, b_Region(x, b_Op<"low.end">(b_Args)))));
  for (const bool rollsBack : {true, false}) {
    Ir ir(highOp);
    CHECK(succeeded(lower(ir, set, nullptr, rollsBack)));
    CHECK(ir.all("low.use").at(0)->getOperand(0) ==
          ir.all("low.c").at(0)->getResult(0));
  }
}

TEST_CASE("a rule that declines leaves nothing behind without rollback") {
  constexpr auto never = []() -> Declinable<Value> { return decline("never"); };
  constexpr auto set =
      rules(rule<"declines">(fast, b_Op<"low.b">(b_Op<"low.d">(x, b_Type(x)),
                                                 b_Compute(never))),
            wayOut);
  Ir ir(highOp);
  CHECK(succeeded(lower(ir, set, nullptr, false)));
  CHECK(ir.module->getBody()->getOperations().size() == 3);
}

TEST_CASE("each rule is a pattern that declares the ops it builds") {
  Ir ir("");
  const TypeConverter converter;
  RewritePatternSet patterns(&ir.context);
  populateConversion(rules(rule<"first">(fast, b_Op<"high.b">(x)), wayOut)
                         .in()
                         .bind(&ir.context),
                     converter, patterns);
  REQUIRE(patterns.getNativePatterns().size() == 2);
  const RewritePattern &second = *patterns.getNativePatterns()[1];
  CHECK(second.getDebugName() == "way-out");
  CHECK(second.getGeneratedOps() ==
        ArrayRef(OperationName("low.c", &ir.context)));
}

TEST_CASE("a one-to-many conversion is refused by name") {
  const auto split = [](TypeConverter &converter) {
    converter.addConversion([](IntegerType type, SmallVectorImpl<Type> &parts) {
      parts.assign(2, IntegerType::get(type.getContext(), 16));
      return success();
    });
  };
  Ir ir(R"(%0 = "high.make"() : () -> i32)");
  const test::Diagnostics said(&ir.context);
  CHECK(failed(
      lower(ir, rules(rule<"make">(m_Op<"high.make">(), b_Op<"low.make">())),
            split)));
  CHECK(said.count("rule 'make' needs a one-to-one conversion of 'i32'") == 1);
  CHECK(ir.all("high.make").size() == 1);
}

#if LLVM_VERSION_MAJOR >= 22
TEST_CASE("a conversion by value gives the root's types too") {
  const auto narrowSmall = [](TypeConverter &converter) {
    converter.addConversion([](Value value) -> std::optional<Type> {
      Operation *op = value.getDefiningOp();
      if (!op || !op->hasAttr("my.small"))
        return std::nullopt;
      return IntegerType::get(value.getContext(), 32);
    });
  };
  constexpr auto set =
      rules(rule<"make">(m_Op<"high.make">(), b_Op<"low.make">()),
            rule<"use">(m_Op<"high.use">(x), b_Op<"low.use">(x)));
  Ir ir(R"(%0 = "high.make"() {my.small} : () -> i64
           "high.use"(%0) : (i64) -> ())");
  CHECK(succeeded(lower(ir, set, narrowSmall)));
  CHECK(ir.all("low.use").at(0)->getOperand(0).getType().isInteger(32));
}
#endif

TEST_CASE("a root that changes in place leaves its users alone") {
  Ir ir(R"(func.func @f(%a: i32, %b: i32) -> i32 {
    %sum = arith.addi %a, %a : i32
    %difference = arith.subi %sum, %b : i32
    return %difference : i32
  })");
  ConversionTarget target(ir.context);
  target.addDynamicallyLegalOp<arith::SubIOp>(
      [](arith::SubIOp op) { return !op.getLhs().getDefiningOp(); });
  RewritePatternSet patterns(&ir.context);
  constexpr auto y = var<"y">;
  rules(rule<"r">(m_Op<arith::SubIOp>(m_Op<arith::AddIOp>(x, x), y),
                  b_Op<arith::SubIOp>(x, y)))
      .in()
      .populate(patterns);
  CHECK(succeeded(
      applyPartialConversion(*ir.module, target, std::move(patterns))));
  CHECK(test::contains(ir.print(), "arith.subi %arg0, %arg1"));
}

TEST_CASE("a rewrite that is rolled back is no hit") {
  Ir ir(R"(%a = "low.input"() : () -> i32
           %b = "high.a"(%a) : (i32) -> i32
           %c = "high.b"(%b) : (i32) -> i32)");
  const BoundRules bound =
      rules(rule<"dead-end">(m_Op<"high.a">(x), b_Op<"high.stuck">(x)),
            rule<"first">(m_Op<"high.b">(x), b_Op<"high.c">(x)),
            rule<"second">(m_Op<"high.c">(x), b_Op<"low.c">(x)))
          .in()
          .bind(&ir.context);
  ConversionTarget target(ir.context);
  target.addLegalDialect("low");
  TypeConverter converter;
  converter.addConversion([](Type type) { return type; });
  RewritePatternSet patterns(&ir.context);
  populateConversion(bound, converter, patterns);
  CHECK(succeeded(
      applyPartialConversion(*ir.module, target, std::move(patterns))));
  CHECK(ir.all("high.a").size() == 1);
  for (const RuleHits &hits : bound.hits())
    CHECK(hits.count == (hits.rule != "dead-end"));
}
