// The program of docs/tutorial.md: from a first match to a checked rule in a
// pass. It exits with 0 if every step does what the page says.
// [include]
#include <dagmatch/algebra.hpp>
#include <dagmatch/dialects/arith.hpp>

using namespace mlir;
using namespace dagmatch;
// [/include]

#include <dagmatch/check/prover.hpp>
#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Parser/Parser.h>
#include <mlir/Pass/Pass.h>
#include <mlir/Pass/PassManager.h>

namespace {

constexpr StringLiteral program = R"(
  // [program]
  func.func @f(%a: i8, %b: i8) -> i8 {
    %sum = arith.addi %a, %b : i8
    %difference = arith.subi %sum, %b : i8
    %two = arith.constant 2 : i8
    %twice = arith.muli %two, %difference : i8
    return %twice : i8
  }
  // [/program]
)";

// [pattern]
constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

// (x + y) - x, with the sum in either order, in any dialect.
constexpr auto addThenSub = m_Sub(m_Add(x, y), x);

Value whatIsLeft(Operation *op) {
  if (auto match = addThenSub.in(dialects::Arith).match(op))
    return match[y];
  return {};
}
// [/pattern]

// [explain]
void sayWhyNot(Operation *op) {
  if (auto miss = m_Mul(addThenSub, m_Splat<4>).in(dialects::Arith).explain(op))
    miss->emit();
}
// [/explain]

// [rules]
using namespace dagmatch::infix;

constexpr auto c = var<"c", Constant>;
constexpr auto integers = m_ElementType(m_Isa<IntegerType>);

constexpr auto cancel = rule<"cancel">((x.ofType(integers) + y) - x, y);
constexpr auto shift =
    rule<"shift">(x.ofType(integers) * c, x << log2(c)).where(isPowerOf2(c));
constexpr auto simplify = rules(cancel, shift);
// [/rules]

// [check]
bool rulesAreRight() {
  constexpr auto careless = rule<"careless">(addThenSub, y);
  const auto report = check::checkRule(careless, dialects::Arith, {"f16"});
  llvm::outs() << report.str();
  return !report && check::checkRule(cancel, dialects::Arith, {"i8", "i64"}) &&
         check::checkRule(shift, dialects::Arith, {"i8", "i64"});
}
// [/check]

// [prove]
bool cancelIsProved() {
  return bool(check::proveRule(cancel, dialects::Arith, {"i64"}));
}
// [/prove]

// [pass]
struct Simplify : PassWrapper<Simplify, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Simplify)

  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }

  void runOnOperation() override {
    simplify.in(dialects::Arith).bind(&getContext()).applyOnce(getOperation());
  }
};
// [/pass]

// [dialect]
constexpr auto Dsp =
    binding(means<m_ConstantOp, "dsp.literal">(storedIn<"value">),
            means<m_Add, "dsp.add">(), means<m_Sub, "dsp.sub">(),
            means<m_Mul, "dsp.mul">(), means<m_Shl, "dsp.shl">());
constexpr auto meanOfOne = rule<"mean-of-one">(m_Op<"dsp.mean">(x, x), x);
constexpr auto simplifyDsp = rules(simplify, meanOfOne);

std::size_t simplifyIn(ModuleOp module) {
  return simplifyDsp.in(Dsp).bind(module.getContext()).applyOnce(module);
}

bool dspRulesAreProved() {
  check::Prover prover;
  prover.semantics.define(
      check::formula(m_Op<"dsp.mean">(x, y), (x & y) + ((x ^ y) >> 1_c)));
  return llvm::all_of(prover.proveEach(simplifyDsp, Dsp, {"i16"}),
                      [](const check::Report &each) { return bool(each); });
}
// [/dialect]

constexpr StringLiteral dspProgram = R"(
  %x = "dsp.sample"() : () -> i16
  %mean = "dsp.mean"(%x, %x) : (i16, i16) -> i16
  %four = "dsp.literal"() {value = 4 : i16} : () -> i16
  %loud = "dsp.mul"(%four, %mean) : (i16, i16) -> i16
  "dsp.play"(%loud) : (i16) -> ())";

} // namespace

int main() {
  MLIRContext context;
  context.loadDialect<arith::ArithDialect, func::FuncDialect>();
  const ScopedDiagnosticHandler print(&context, [](Diagnostic &diagnostic) {
    llvm::outs() << diagnostic.getLocation() << ": " << diagnostic << '\n';
  });
  auto module = parseSourceString<ModuleOp>(program, &context);
  Block &body = (*module->getOps<func::FuncOp>().begin()).front();
  const Value a = body.getArgument(0);

  const bool matched = whatIsLeft(body.front().getNextNode()) == a;
  sayWhyNot(body.back().getPrevNode());

  PassManager passes(&context);
  passes.addPass(std::make_unique<Simplify>());
  const bool ran = succeeded(passes.run(*module));
  module->print(llvm::outs());
  const bool simplified =
      llvm::hasNItems(body, 3) &&
      m_Op<arith::ShLIOp>(m_Specific(a), 1_c).match(body.back().getPrevNode());
  context.allowUnregisteredDialects();
  auto dsp = parseSourceString<ModuleOp>(dspProgram, &context);
  const bool isRight = rulesAreRight() && cancelIsProved() &&
                       simplifyIn(*dsp) == 2 && dspRulesAreProved();
  return matched && ran && simplified && isRight ? 0 : 1;
}
