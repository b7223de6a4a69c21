// One use of each replacement, and of rules, bindings and the shipped packs.
// docs/reference.md and docs/bindings.md quote this file.
#include "support/ir.hpp"

#include <dagmatch/dialects/arith.hpp>
#include <dagmatch/dialects/hlo.hpp>
#include <dagmatch/driver/conversion.hpp>
#include <dagmatch/rule/print.hpp>

using namespace mlir;
using namespace dagmatch;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;
constexpr auto region = var<"region", Region *>;
constexpr auto block = var<"block", Block *>;

const char *const program = R"(
  %a = "my.input"() : () -> f32
  %old = "my.old"(%a) ({
  ^bb0(%i: f32):
    %inner = math.sqrt %i : f32
    "my.yield"(%inner) : (f32) -> ()
  }) : (f32) -> f32
  "my.use"(%old) : (f32) -> ()
)";

/// The program after replacing `my.old`, on one line.
std::string after(const Replacement auto &replacement) {
  constexpr auto always = [](Value, Region *, Block *) { return true; };
  Ir ir(program);
  ir.rewrite(
      rules(rule<"r">(m_Op<"my.old">(x, m_Region(region, block)), replacement)
                .where(always, x, region, block))
          .in());
  return ir.print();
}

Declinable<Type> typeOf(Value value) {
  if (!isa<FloatType>(value.getType()))
    return decline("it is not a float");
  return value.getType();
}

Value absolute(ImplicitLocOpBuilder &builder, Value value) {
  return builder.createOrFold<math::AbsFOp>(value);
}

void bypass(PatternRewriter &rewriter, Operation *op, Value value) {
  rewriter.replaceOp(op, value);
}

Verdict isFloat(Value value) {
  const Declinable<Type> type = typeOf(value);
  return type ? Verdict(true) : type.declined();
}

// [binding]
constexpr Meaning<"m_Gelu", 1> m_Gelu;
constexpr Meaning<"m_Stack", variadic, Algebra::None> m_Stack;

bool isExact(Operation *op) { return !op->hasAttr("approximate"); }

constexpr auto Toy = binding(
    means<m_ConstantOp, "toy.literal">(storedIn<"data">),
    means<m_BroadcastInDim, "toy.expand">(storedIn<"axes">),
    means<m_Add, "toy.add">(), means<m_Mul, arith::MulFOp>(),
    means<m_Div, "toy.sdiv">(ifSigned), means<m_Div, "toy.udiv">(ifUnsigned),
    means<m_Lt, "toy.compare">(when<"order", "less">()),
    means<m_Gt, "toy.compare">(when<"order", "greater">()),
    means<m_Gelu, "toy.gelu">(provided<isExact>),
    means<m_Stack, "toy.stack">());
// [/binding]

static_assert(DialectBinding<decltype(Toy | dialects::Arith)>);
static_assert(RowCondition<std::decay_t<decltype(ifSigned)>>);
static_assert(RuleMark<std::decay_t<decltype(convertsTypes)>>);

/// Has `binding` spell each meaning. One that it lacks does not compile.
template <auto Binding, auto... Meanings>
constexpr bool spellsAll =
    ((static_cast<void>(Meanings().in(Binding)), true) && ...);

} // namespace

// clang-format off
TEST_CASE("replacements") {
  // [replacements]
  CHECK(contains(after(x), "\"my.use\"(%0)"));                           // a captured value
  CHECK(contains(after(b_Op<"my.new">(x)), "(f32) -> f32"));             // has the root's types
  CHECK(contains(after(b_Op<"my.new">(b_Op<math::ExpOp>(x))), "math.exp")); // a class infers its own
  CHECK(contains(after(b_Op<"my.new">(b_Op<"my.in">(b_Type(x)))), "my.in")); // copied from a value
  CHECK(contains(after(b_Op<"my.new">(b_Type(b_Compute(typeOf, x)))), "my.new")); // computed; may decline
  CHECK(contains(after(b_Op<"my.new">(b_Attr<"axis">(1))), "{axis = 1 : i64}"));
  CHECK(contains(after(b_Op<"my.new">(b_Property<"on">(true))), "<{on = true}>"));
  CHECK(contains(after(b_Values(x)), "\"my.use\"(%0)"));                 // several values, or none
  CHECK(contains(after(b_Call(absolute, x)), "math.absf"));              // a function with a builder
  CHECK(contains(after(b_Rewrite(bypass, rootOp, x)), "\"my.use\"(%0)")); // one with the rewriter
  CHECK(contains(after(b_Op<"my.new">(b_Move(region))), "math.sqrt %arg0"));
  CHECK(contains(after(b_Inline(block, x)), "math.sqrt %0"));            // gives what the block yields
  CHECK(contains(after(b_Op<"my.new">(b_Region(x, b_Op<"my.end">(b_Args, b_Arg<0>)))), "(%arg0, %arg0)"));
  // [/replacements]
}

TEST_CASE("rules") {
  Ir ir(program);
  MLIRContext *context = &ir.context;
  RewritePatternSet patterns(context);
  PatternRewriter rewriter(context);
  const TypeConverter converter;
  // [rules]
  constexpr Rule drop = rule<"drop">(m_Op<"my.old">(x, m_Pure), x, priority<1>, inexact).where(isFloat, x);
  constexpr RuleSet set = rules(drop);                                   // of rules and other sets
  constexpr RulesIn ready = set.in();                                    // or in(binding)
  ready.populate(patterns);                                              // an mlir::RewritePatternSet
  CHECK(ready.explain(ir["a"])->reason == "no rule has this op as its root");

  const RuleOptions options = {.disabled = {}, .exact = false, .patternPerRule = false};
  const BoundRules bound = ready.explained().bind(context, options);
  CHECK(succeeded(bound.status()));                                      // no misspelt op or attribute
  CHECK_FALSE(bound.explain(ir["old"]));                                 // nothing: a rule would fire
  bound.merge(ready.bind(context)).populate(patterns);                   // two sets, one decision tree
  populateConversion(bound, converter, patterns);                        // driver/conversion.hpp
  CHECK(failed(bound.apply(ir["a"], rewriter)));                         // one op
  CHECK(bound.applyOnce(*ir.module) == 1);                               // each op once, users first
  const RuleHits hits = bound.hits().front();
  CHECK((hits.rule == "drop" && hits.count == 1));
  set.forEach([](const RuleLike auto &each) {                            // rule/print.hpp
    CHECK(toText(each) == each.name().str() + ": " + toText(each.pattern()) + " => " + toText(each.replacement()));
    CHECK_FALSE(each.isExact());
  });
  // [/rules]
  CHECK(patterns.getNativePatterns().size() == 3);
  CHECK(set.size == 1);
  CHECK(contains(toGraphviz(drop), "drop"));
  CHECK(StringRef(decline("why").reason()) == "why");
  constexpr Name name = "my.old";
  CHECK_FALSE(m_Op<name>().match(ir["a"]));
}
// clang-format on

TEST_CASE("bindings") {
  const Ir ir(R"(
    %two = "toy.literal"() {data = dense<2.0> : tensor<f32>} : () -> tensor<f32>
    %wide = "toy.expand"(%two) {axes = array<i64>} : (tensor<f32>) -> tensor<2xf32>
    %gelu = "toy.gelu"(%wide) : (tensor<2xf32>) -> tensor<2xf32>
    %more = "toy.compare"(%wide, %gelu) {order = "greater"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
    %stack = "toy.stack"(%more, %more) : (tensor<2xi1>, tensor<2xi1>) -> tensor<2x2xi1>
  )");
  CHECK(m_Lt(m_Gelu(x), m_Splat<2>).in(Toy).match(ir["more"]));
  CHECK(m_Stack(y, y).in(Toy).match(ir["stack"]));

  static_assert(
      spellsAll<dialects::Arith, m_Add, m_Sub, m_Mul, m_Div, m_Rem, m_Pow,
                m_Max, m_Min, m_Neg, m_Abs, m_Floor, m_Ceil, m_RoundEven,
                m_RoundAway, m_Sqrt, m_Rsqrt, m_Exp, m_Expm1, m_Log, m_Log1p,
                m_Sin, m_Cos, m_Tanh, m_Atan2, m_And, m_Or, m_Xor, m_Shl,
                m_AShr, m_LShr, m_Eq, m_Ne, m_Lt, m_Le, m_Gt, m_Ge, m_Select,
                m_Convert, m_ConstantOp>);
  static_assert(
      spellsAll<dialects::Hlo, m_Sign, m_Not, m_Broadcast, m_BroadcastInDim,
                m_Reshape, m_Bitcast, m_Clamp, m_Compare, m_Complex,
                m_Concatenate, m_Dot, m_DotGeneral, m_Imag, m_IndexSelect,
                m_Iota, m_IsFinite, m_Logistic, m_Pad, m_Real, m_Reduce,
                m_Return, m_Reverse, m_Slice, m_Transpose>);
  static_assert(spellsAll<dialects::StableHlo, m_Add> &&
                spellsAll<dialects::Mhlo, m_Add> &&
                spellsAll<dialects::Chlo, m_Add>);
}
