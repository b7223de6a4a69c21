// What a project needs for the rules that it has: the combinators that
// dagmatch-import writes, and the validator. docs/adopting.md quotes this file.
#include "support/greedy.hpp"
#include "support/ir.hpp"

#include <dagmatch/check/validator.hpp>

using namespace mlir;
using namespace dagmatch;
using arith::AddIOp, arith::MulIOp, arith::SubIOp;
using test::contains;
using test::Ir;

namespace {

constexpr auto x = var<"x">;
constexpr auto y = var<"y">;

const char *const program = R"(
  func.func @f(%a: i8, %b: i8, %u: ui8, %s: si8) -> i8 {
    %two = arith.constant 2 : i8
    %sum = arith.addi %a, %b : i8
    %diff = arith.subi %sum, %b {my.note} : i8
    %mix = "my.mix"(%u, %two, %s) : (ui8, i8, si8) -> i8
    return %diff : i8
  })";

Value lastOperand(Operation *op) { return op->getOperands().back(); }

Value doubled(PatternRewriter &rewriter, Location location, Value value) {
  OperationState state(location, AddIOp::getOperationName(), {value, value},
                       value.getType());
  return rewriter.create(state)->getResult(0);
}

template <int Links>
constexpr auto chainFrom(auto last) {
  constexpr char name[] = {'v', char('a' + Links / 16), char('a' + Links % 16),
                           0};
  constexpr auto next = var<name>;
  if constexpr (Links == 0)
    return last;
  else
    return b_Let(next, b_Op<MulIOp>(last, last), chainFrom<Links - 1>(next));
}

constexpr auto cancel = rule<"cancel">(m_Op<SubIOp>(m_Op<AddIOp>(x, y), y), x);
constexpr auto forget = rule<"forget">(m_Op<SubIOp>(x, _), x);

} // namespace

TEST_CASE("patterns for the constraints of ODS") {
  Ir ir(program);
  Operation *two = ir["two"], *mix = ir["mix"];
  CHECK(m_ConstantAttr(m_Isa<IntegerAttr>).match(two));
  CHECK(m_ConstantAttr(m_AttrType(m_Type<"i8">)).match(two));
  CHECK_FALSE(m_ConstantAttr(m_AttrType(m_Type<"i32">)).match(two));
  CHECK_FALSE(m_ConstantAttr(m_Isa<IntegerAttr>).match(mix));
  CHECK(_.ofType(m_SignlessInteger).match(two));
  CHECK(_.ofType(m_UnsignedInteger).match(mix->getOperand(0)));
  CHECK(_.ofType(m_SignedInteger).match(mix->getOperand(2)));
  CHECK_FALSE(_.ofType(m_SignedInteger).match(two));
  CHECK(m_Op<"my.mix">(m_Either(x, m_Const), _).match(mix));
  CHECK(m_Op<"my.mix">(m_Either(m_Const, x), _).match(mix));
  CHECK_FALSE(m_Op<"my.mix">(m_Const, m_Either(x, y)).match(mix));
  CHECK(m_Via<"last">(lastOperand, x).match(mix)[x] == mix->getOperand(2));
  CHECK_FALSE(m_Via<"last">(lastOperand, m_Const).match(mix));
}

TEST_CASE("steps, locations, and helpers that take a rewriter") {
  Ir ir(program);
  const Location sum = ir["sum"]->getLoc(), diff = ir["diff"]->getLoc();
  const auto first = b_At("mine", b_Op<"my.log">(x, b_Type()));
  const auto second = b_At(b_Fused("why", rootOp, x), b_Call(doubled, x));
  const auto steps = b_Do(first, second);
  CHECK(ir.rewrite(rules(rule<"both">(m_Op<SubIOp>(x, _), steps)).in()) == 1);
  const auto text = [&](StringRef word) {
    return StringAttr::get(&ir.context, word);
  };
  CHECK(ir.all("my.log")[0]->getLoc() == Location(NameLoc::get(text("mine"))));
  CHECK(ir.all("arith.addi").back()->getLoc() ==
        FusedLoc::get({diff, sum}, text("why"), &ir.context));
}

TEST_CASE("the root's attributes can be dropped, as DRR does") {
  constexpr auto set =
      rules(rule<"product">(m_Op<SubIOp>(x, y), b_Op<MulIOp>(x, y)));
  Ir kept(program), dropped(program);
  CHECK(kept.rewrite(set.in()) == 1);
  CHECK(dropped.rewrite(set.in(), {.inheritsAttributes = false}) == 1);
  CHECK(contains(kept.print(), "my.note"));
  CHECK_FALSE(contains(dropped.print(), "my.note"));
}

// It would not compile in a day if each link doubled the size of the type.
TEST_CASE("a long chain of b_Let") {
  Ir ir(program);
  constexpr auto power = rule<"power">(m_Op<SubIOp>(x, _), chainFrom<32>(x));
  CHECK(ir.rewrite(rules(power).in()) == 1);
  CHECK(ir.all("arith.muli").size() == 32);
}

TEST_CASE("the validator compares two modules") {
  Ir ir(program);
  const OwningOpRef<ModuleOp> before = ir.module->clone();
  const ModuleOp after = *ir.module;
  CHECK(ir.rewrite(rules(cancel).in()) == 1);
  // [compare]
  check::Validator validator;
  CHECK(validator.compare(*before, after)); // Prints what is not proved.
  // [/compare]

  ir.all("func.return")[0]->setOperand(0, ir.value("two"));
  const check::Validation found = validator.compare(*before, after);
  CHECK_FALSE(found);
  CHECK(found.summary() == "0 proved, 1 wrong, 0 unknown");
  const check::Verdict verdict = found.verdicts.front();
  CHECK(verdict.function == "@f");
  CHECK(verdict.outcome == check::Outcome::Counterexample);
  CHECK(contains(verdict.detail, "and is 2"));
  CHECK(contains(found.str(), verdict.str()));
  std::ostringstream printed;
  printed << found;
  CHECK(printed.str() == found.str());
}

TEST_CASE("the validator names the pattern that went wrong") {
  Ir ir(R"(
    func.func @f(%a: i8, %b: i8) -> i8 {
      %same = arith.ori %a, %a : i8
      %diff = arith.subi %same, %b : i8
      return %diff : i8
    })");
  const ModuleOp module = *ir.module;
  RewritePatternSet patterns(&ir.context);
  patterns.add<AsPattern<forget>>(&ir.context);
  check::Validator validator;
  int heard = 0;
  validator.listener = [&](const check::Verdict &) { ++heard; };
  // [watch]
  const check::Validation found = validator.watch(module, [&] {
    REQUIRE(succeeded(test::applyGreedily(module, std::move(patterns))));
  });
  // [/watch]
  CHECK(found.proved() == 1);
  CHECK(found.wrong() == 1);
  CHECK(found.unknown() == 0);
  CHECK(heard == 2);
  const check::Verdict wrong =
      *llvm::find_if(found.verdicts, std::mem_fn(&check::Verdict::isWrong));
  CHECK(wrong.isWrong());
  CHECK(wrong.step == "pattern 'forget'");
  CHECK(contains(wrong.location, ":4:"));
  CHECK(contains(wrong.listing, "arith.subi"));
}

TEST_CASE(
    "the validator takes the meanings of other ops, and an index's width") {
  const auto module = [](const char *op, const char *type) {
    return llvm::formatv(R"(func.func @f(%a: {1}) -> {1} {{
      %big = arith.constant 4294967296 : {1}
      %r = "{0}"(%a, %big) : ({1}, {1}) -> {1}
      return %r : {1}
    })",
                         op, type)
        .str();
  };
  Ir ir("module @a {" + module("my.plus", "i64") + "} module @b {" +
        module("arith.addi", "i64") + "} module @c {" +
        module("arith.addi", "index") + "} module @d {" +
        module("arith.subi", "index") + "}");
  const std::vector<Operation *> f = ir.all("func.func");
  check::Validator validator;
  validator.solver.seconds = 20;
  CHECK(validator.compare(f[0], f[1]).unknown() == 1);
  validator.learn(binding(means<m_Add, "my.plus">()));
  CHECK(validator.compare(f[0], f[1]));

  CHECK(validator.compare(f[2], f[3]).wrong() == 1);
  validator.indexWidth = 32;
  CHECK(validator.compare(f[2], f[3]));
  CHECK(validator.semantics.defines("my.plus"));
}
